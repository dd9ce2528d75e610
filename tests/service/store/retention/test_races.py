"""Erasing and archiving at the worst moments, against nodes that are stepped by hand."""

import gc
import sqlite3
from contextlib import closing

import pytest
from structlog.testing import capture_logs

from gyoji_domain.audit.record_file import read_record
from gyoji_domain.engine.match.match import Match
from gyoji_service.store import open_store
from gyoji_service.store.copying import copy_store
from gyoji_service.store.errors import Conflict
from gyoji_service.store.read_models import index, queries
from gyoji_service.store.retention import archiving, erasing, saving
from gyoji_service.store.retention.erasing import Eraser
from tests.service.api import fails
from tests.service.store.retention.games import (
    LONG_LIVED,
    files_with,
    finished,
    personal_game,
    secret,
)
from tests.support.terminal import gyoji

FOR_EVER_MS = 2**50


@pytest.fixture(autouse=True)
def _no_wait_for_nodes(monkeypatch):
    monkeypatch.setattr(erasing, "_NOTICE_SECONDS", 0)


def erase(api, game_id):
    Eraser(api.node.store).erase(game_id, even_in_play=True)


def archive(api, folder):
    return list(archiving.archive(api.node.store, folder, FOR_EVER_MS))


async def test_a_node_that_has_not_heard_cannot_build_on_the_tombstone(any_site):
    """It is the first row, and holds the very hash that a second commit follows."""
    api = await any_site.start()
    created = await api.CreateGame(sheep={})
    erase(api, created.game_id)
    with fails("NOT_FOUND", "GAME_ERASED"):
        await api.sit(created, 0)
    assert api.node.store.log.last_row(created.game_id).originator_version == 1


async def test_an_erasure_that_is_overtaken_by_a_move_removes_nothing(any_site):
    api = await any_site.start()
    seat, eraser = await api.sheep(**LONG_LIVED), Eraser(api.node.store)
    end = eraser.end_of(seat.game_id)
    await seat.move()
    with pytest.raises(Conflict):
        eraser.erase_at(end)
    assert len(api.node.store.games.links(seat.game_id)) == 3


async def test_the_row_that_was_last_seen_may_be_erased(any_site, monkeypatch):
    api = await any_site.start()
    node, seat = api.node, await api.sheep(**LONG_LIVED)
    await node.log_tail.look()
    await node.read_models.catch_up()
    monkeypatch.setattr(index, "_reset", None)
    with capture_logs() as logs:
        erase(api, seat.game_id)
        await node.log_tail.look()
        await node.read_models.catch_up()
    assert (logs, node.read_models.index.unfinished_games) == ([], 0)


async def test_a_restore_is_noticed_though_an_erasure_follows_it(site, tmp_path):
    api = await site.start()
    seat, other = await api.sheep(**LONG_LIVED), await api.sheep(**LONG_LIVED)
    with (
        closing(sqlite3.connect(site.data / "gyoji.sqlite")) as live,
        closing(sqlite3.connect(tmp_path / "backup")) as backup,
    ):
        live.backup(backup)
        await other.move()
        await seat.move()
        await api.node.log_tail.look()
        backup.backup(live)
    erase(api, seat.game_id)
    with capture_logs() as logs:
        await api.node.log_tail.look()
    assert "as after a restore" in logs[0]["event"]
    assert seat.game_id not in api.node.games.game_ids()
    assert (await other.game()).version == 2


async def test_no_cache_keeps_the_game(site):
    api, word = await site.start(), secret()
    seat = await personal_game(api, site.host(), judge := site.judge(), word)
    await seat.as_(judge).OpenGame()
    await seat.as_(judge).record()
    await seat.ListCommits()
    await seat.game(at_version=2)

    def holders():
        gc.collect()
        matches = [m for m in gc.get_objects() if isinstance(m, Match) and word in m.names]
        return len(matches), len(api.node.jobs.results._entries)

    assert min(holders()) >= 2
    erase(api, seat.game_id)
    await api.node.log_tail.look()
    assert holders() == (0, 0)


async def test_a_damaged_game_can_be_erased_and_is_then_damage_no_more(site):
    api = await site.start()
    seat = await finished(api, token=site.host())
    with closing(sqlite3.connect(site.data / "gyoji.sqlite")) as file, file:
        file.execute(
            "UPDATE stored_events SET state = x'ff' WHERE originator_version = 3"
            " AND originator_id = ?",
            [seat.game_id],
        )
    assert gyoji("verify", "--data", site.data).status == 1
    erase(api, seat.game_id)
    await api.node.read_models.catch_up()
    assert api.node.read_models.index.damaged_games == 0
    assert gyoji("verify", "--data", site.data).status == 0


async def test_a_game_that_is_erased_during_a_copy_is_erased_in_it(any_site, tmp_path, monkeypatch):
    api, word = await any_site.start(), secret()
    source, host = api.node.store, any_site.host()
    seat = await personal_game(api, host, any_site.judge(), word)
    first_half = source.log.last_position()
    await seat.finish()
    await finished(api, token=host)
    whole_page = source.log.page
    monkeypatch.setattr("gyoji_service.store.copying.PAGE_ROWS", first_half)

    def erase_meanwhile(*_):
        monkeypatch.setattr(source.log, "page", whole_page)
        erase(api, seat.game_id)

    monkeypatch.setattr(source.log, "page", lambda start: whole_page(start, first_half))
    with open_store(tmp_path / "copy") as target:
        copy_store(source, target, erase_meanwhile)
        assert target.log.tombstone(seat.game_id) == source.log.tombstone(seat.game_id) is not None
        with target.database.transaction() as sql:
            copied = queries.feed(sql, "club", 0, 1000)
    await api.node.read_models.catch_up()
    assert copied == await api.node.read_models.query(queries.feed, "club", 0, 1000)
    assert files_with(word, tmp_path / "copy") == []


async def test_a_commit_between_the_export_and_the_removal_is_not_lost(
    any_site, tmp_path, monkeypatch
):
    api, folder = await any_site.start(), tmp_path / "archive"
    seat = await finished(api)
    store, stale = api.node.store, api.node.store.games.load(seat.game_id)
    await seat.as_(any_site.judge()).ApplyRemedy(remedy={"reason": "Late.", "uphold": {}})
    with monkeypatch.context() as then:
        then.setattr(store.games, "load", lambda _: stale)
        [result] = archive(api, folder)
    assert "changed" in result.kept_because
    assert len(store.games.links(seat.game_id)) == 4

    [result] = archive(api, folder)
    assert len(read_record(result.file.read_bytes()).record.links) == 4
    assert store.log.tombstone(seat.game_id).version == 4


async def test_nothing_goes_until_its_own_sound_record_is_on_disk(site, tmp_path, monkeypatch):
    api, folder = await site.start(), tmp_path / "archive"
    in_the_way, forged = await finished(api), await finished(api)
    folder.mkdir()
    (occupant := folder / f"{in_the_way.game_id}.gyoji").write_bytes(await forged.record())
    with closing(sqlite3.connect(site.data / "gyoji.sqlite")) as file, file:
        digest = api.node.store.games.links(forged.game_id)[1].hash
        where = "WHERE originator_id = ? AND originator_version = 2"
        [(row,)] = file.execute(f"SELECT state FROM stored_events {where}", [forged.game_id])
        changed = row.replace(digest, bytes(32))
        file.execute(f"UPDATE stored_events SET state = ? {where}", [changed, forged.game_id])

    first, second = archive(api, folder)
    assert (first.is_fault, "holds something else" in first.kept_because) == (True, True)
    assert (second.is_fault, "damaged" in second.kept_because) == (True, True)
    occupant.unlink()
    monkeypatch.setattr(saving, "write_durably", lambda file, data: file.write_bytes(data[:-1]))
    with pytest.raises(OSError, match="does not read back"):
        archive(api, folder)
    ends = [api.node.store.log.last_row(seat.game_id) for seat in (in_the_way, forged)]
    assert [row.originator_version for row in ends] == [3, 3]
