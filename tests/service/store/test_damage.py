"""Damage to one row, or to the index, spreads no further."""

import shutil
import sqlite3
from contextlib import closing
from unittest import mock

import psycopg
import pytest
from structlog.testing import capture_logs

from gyoji.api.v1.lobby_service_pb2 import FEED_KIND_ERASED
from gyoji_service.server.games.cached_game import RECENT_SNAPSHOTS
from gyoji_service.store import open_store
from gyoji_service.store.copying import copy_store
from gyoji_service.store.read_models import queries
from gyoji_service.store.read_models.index import Index
from gyoji_service.store.rows import COMMIT
from tests.released.saved import Saved
from tests.service.api import CONCEDE, Seat, fails, take
from tests.service.server.calls.test_catalog import PACK
from tests.support.terminal import gyoji

LISTED = {"policy": {"listed": True}}
DAMAGE = [
    "UPDATE {log} SET state = 'nonsense' WHERE {row} 2",
    "UPDATE {log} SET state = NULL WHERE {row} 1",
    "UPDATE {log} SET topic = 'pack.v1' WHERE {row} 3",
    "DELETE FROM {log} WHERE {row} 1",
    "DELETE FROM {log} WHERE {row} 2",
    "UPDATE {log} SET originator_version = 11 WHERE {row} 3",
]
STRAYING = [f"UPDATE {{log}} SET originator_id = '{name}'" for name in ("a" * 20, "no:game")]


def spoil(site, statement, stream):
    row = f"originator_id = '{stream}' AND originator_version ="
    if site.db:
        with psycopg.connect(site.db) as connection:
            connection.execute(statement.format(log="gyoji_events", row=row))
    else:
        with closing(sqlite3.connect(site.data / "gyoji.sqlite", isolation_level=None)) as file:
            file.execute(statement.format(log="stored_events", row=row))


def flags_of(site):
    return "--data", site.data, *(("--db", site.db) if site.db else ())


def reports(logs):
    return [line["game_id"] for line in logs if line["event"] == "a damaged game was set aside"]


async def test_damaged_games_are_set_aside_and_reported_once_and_the_rest_are_served(
    any_site, tmp_path
):
    async with any_site.running() as api:
        spoilt = [await api.sheep(**LISTED) for _ in DAMAGE]
        for player in spoilt:
            await player.move(CONCEDE)
        sound = await api.sheep(clock={"bank": {"seconds": 1}}, **LISTED)
    for statement, player in zip(DAMAGE, spoilt, strict=True):
        spoil(any_site, statement, player.game_id)
    with capture_logs() as logs:
        with open_store(any_site.data, any_site.db) as store:
            Index(store).rebuild()
        api = await any_site.start()
        for player in spoilt * 2:
            with fails("DATA_LOSS", "DAMAGED"):
                await player.at(api).game()
        await any_site.wait(1)
        await api.node.deadlines.attend()
    assert sorted(reports(logs)) == sorted(player.game_id for player in spoilt)
    [listed] = (await api.ListGames()).games
    assert (listed.game_id, listed.outcome.reason) == (sound.game_id, "TIMED_OUT")
    sample = api.node.metrics.registry.get_sample_value
    assert (sample("gyoji_damaged_games"), sample("gyoji_unfinished_games")) == (len(DAMAGE), 0)
    assert api.node.healthy
    with open_store(tmp_path / "copy") as copy:
        copy_store(api.node.store, copy, lambda *_: None)
        assert [*copy.games.row_counts()] == [*api.node.store.games.row_counts()]
        assert copy.games.load(sound.game_id).version == 3


@pytest.mark.parametrize("change", [*STRAYING, "DELETE FROM {log}"])
async def test_a_game_that_has_lost_its_last_row_is_not_served_as_a_shorter_one(any_site, change):
    async with any_site.running() as api:
        before, player = await api.sheep(**LISTED), await api.sheep(**LISTED)
        await player.move(CONCEDE)
        after = await api.sheep(**LISTED)
        await api.ListGames()
    spoil(any_site, change + " WHERE {row} 3", player.game_id)
    for _ in ("as it is", "reindexed", "twice"):
        async with any_site.running() as api:
            for call in (Seat.game, lambda seat: seat.move(CONCEDE), Seat.game):
                with fails("DATA_LOSS", "DAMAGED"):
                    await call(player.at(api))
            listed = [game.game_id for game in (await api.ListGames()).games]
            assert listed == [after.game_id, before.game_id]
            assert (await before.at(api).game()).version == 2
            Index(api.node.store).rebuild()


async def test_reindex_remembers_lost_rows_that_no_node_has_missed_until_all_are_back(any_site):
    async with any_site.running() as api:
        player, _ = seats = await api.animals(**LISTED)
        await seats[(await player.game()).waiting_for[0]].move()
        await player.move(CONCEDE)
        await api.sheep()
        await api.ListGames()
    for version in (4, 5):
        for statement in (f"CREATE TABLE kept{version} AS SELECT *", "DELETE"):
            spoil(any_site, f"{statement} FROM {{log}} WHERE {{row}} {version}", player.game_id)
    for version in (4, 5):
        assert "set aside: 1." in gyoji("store", "reindex", *flags_of(any_site)).out
        async with any_site.running() as api:
            with fails("DATA_LOSS", "DAMAGED"):
                await player.at(api).game()
        spoil(any_site, f"INSERT INTO {{log}} SELECT * FROM kept{version}", "")
    api = await any_site.start()
    assert [game.outcome.reason for game in (await api.ListGames()).games] == ["CONCEDED"]
    assert (await player.at(api).game()).version == 5


async def test_a_damaged_length_sets_no_sound_game_aside(any_site):
    async with any_site.running() as api:
        await api.sheep()
        await api.ListGames()
    with open_store(any_site.data, any_site.db) as store, store.database.transaction() as sql:
        sql.run("UPDATE gyoji_tallies SET version = version + 8")
    assert gyoji("store", "reindex", *flags_of(any_site)).out == "Rebuilt. Unfinished games: 1.\n"


async def test_lengths_that_cannot_be_read_stop_a_copy_and_are_named_by_verify(
    shared_site, postgres, tmp_path
):
    async with shared_site.running() as api:
        await api.sheep()
        await api.ListGames()
    postgres.run(shared_site.db, "ALTER TABLE gyoji_tallies RENAME version TO stuck")
    verified = gyoji("verify", *flags_of(shared_site))
    assert (verified.status, "No game's length is checked" in verified.err) == (0, True)
    assert gyoji("store", "copy", tmp_path / "copy", *flags_of(shared_site)).status == 2
    assert "interrupted" in gyoji("verify", "--data", tmp_path / "copy").err


@pytest.mark.parametrize(("change", "version"), [*zip(STRAYING * 2, (1, 2, 3, 3), strict=True)])
async def test_erasing_takes_a_row_whose_game_id_has_changed(any_site, change, version):
    async with any_site.running() as api:
        before, player = await api.sheep(), await api.sheep()
        await player.move(CONCEDE)
        after = await api.sheep()
        await api.ListGames()
    spoil(any_site, f"{change} WHERE {{row}} {version}", player.game_id)
    done = gyoji("store", "erase", player.game_id, "--yes", "--unfinished", *flags_of(any_site))
    assert f"Erased {player.game_id} at version 3" in done.out
    with open_store(any_site.data, any_site.db) as store:
        commits = [row.originator_id for row in store.log.scan() if row.topic == COMMIT]
    assert commits == [before.game_id] * 2 + [after.game_id] * 2


@pytest.mark.parametrize("lost", [[3], [1, 2, 3]])
async def test_a_hosted_game_that_has_lost_its_last_rows_can_be_erased(any_site, lost):
    async with any_site.running() as api:
        host = any_site.host()
        player = await api.sheep(token=host, labels={"who": "Ann"})
        await player.move(CONCEDE)
        await api.sheep()
        await api.ListGames()
    for version in lost:
        spoil(any_site, f"DELETE FROM {{log}} WHERE {{row}} {version}", player.game_id)
    gyoji("store", "erase", player.game_id, "--yes", "--unfinished", *flags_of(any_site))
    with open_store(any_site.data, any_site.db) as store:
        assert store.log.tombstone(player.game_id).version == lost[0] - 1
        with store.database.transaction() as sql:
            assert {item.kind for item in queries.feed(sql, "club", 0, 99)} == {FEED_KIND_ERASED}
    assert gyoji("verify", *flags_of(any_site)).status == 0


async def test_a_game_that_has_lost_its_only_row_is_set_aside_and_gives_up_its_place(any_site):
    async with any_site.running() as api:
        lost = await api.CreateGame(sheep={}, seats=[{"open": True}], **LISTED)
        await api.sheep(**LISTED)
        assert len((await api.ListGames()).games) == 2
    spoil(any_site, "DELETE FROM {log} WHERE {row} 1", lost.game_id)
    api = await any_site.start()
    with fails("DATA_LOSS", "DAMAGED"):
        await api.GetGame(game_id=lost.game_id)
    assert len((await api.ListGames()).games) == 1
    assert api.node.read_models.index.unfinished_games == 1


async def test_verify_and_a_copy_know_of_lost_last_rows_that_no_node_has_missed(any_site, tmp_path):
    async with any_site.running() as api:
        player, waiting = await api.sheep(), await api.CreateGame(sheep={})
        await player.move(CONCEDE)
        sound = await api.sheep()
        await api.ListGames()
    spoil(any_site, "DELETE FROM {log} WHERE {row} 3", player.game_id)
    spoil(any_site, "DELETE FROM {log} WHERE {row} 1", waiting.game_id)
    source, copy = flags_of(any_site), tmp_path / "copy"
    assert gyoji("store", "copy", copy, *source).status == 0
    for store in (source, ("--data", copy)):
        verified = gyoji("verify", *store)
        named = [game.game_id in verified.out for game in (player, waiting, sound)]
        assert (verified.status, named) == (1, [True, True, False])
    any_site.data, any_site.db = copy, None
    with fails("DATA_LOSS", "DAMAGED"):
        await player.at(await any_site.start()).game()


async def test_an_export_names_the_games_that_have_lost_their_last_rows(any_site, tmp_path):
    async with any_site.running() as api:
        ended, disputed, sound = games = [await api.sheep() for _ in range(3)]
        for player in games:
            await player.move(CONCEDE)
        await disputed.FileDispute(complaint={"sequence": 1, "statement": "Wrong."})
        await api.sheep()
        await api.ListGames()
    spoil(any_site, "DELETE FROM {log} WHERE {row} 3", ended.game_id)
    spoil(any_site, "DELETE FROM {log} WHERE {row} 4", disputed.game_id)
    done = gyoji("store", "export", tmp_path / "out", *flags_of(any_site))
    assert (done.status, [game.game_id in done.err for game in games]) == (1, [True, True, False])
    assert "Games exported: 1. Not released: 1." in done.out
    assert [file.stem for file in (tmp_path / "out").glob("*.gyoji")] == [sound.game_id]


@pytest.mark.parametrize("lost", [[1], [1, 2, 3]])
async def test_an_export_names_a_game_that_has_lost_its_first_row(any_site, tmp_path, lost):
    async with any_site.running() as api:
        await (ended := await api.sheep()).move(CONCEDE)
        await api.sheep()
        await api.ListGames()
    for version in lost:
        spoil(any_site, f"DELETE FROM {{log}} WHERE {{row}} {version}", ended.game_id)
    source = ("--data", any_site.data, *(("--db", any_site.db) if any_site.db else ()))
    done = gyoji("store", "export", tmp_path / "out", *source)
    assert (done.status, ended.game_id in done.err) == (1, True)


async def test_a_game_whose_rows_are_put_back_is_taken_up_again_and_no_other_is(any_site):
    async with any_site.running() as api:
        mended, cut = [await api.sheep(clock={"bank": {"seconds": 5}}, **LISTED) for _ in range(2)]
        await api.sheep()
        await api.ListGames()
    spoil(any_site, "CREATE TABLE kept AS SELECT * FROM {log} WHERE {row} 2", mended.game_id)
    spoil(any_site, "UPDATE {log} SET state = 'x' WHERE {row} 2", mended.game_id)
    spoil(any_site, "DELETE FROM {log} WHERE {row} 2", cut.game_id)
    async with any_site.running() as api:
        for player in (mended, cut):
            with fails("DATA_LOSS", "DAMAGED"):
                await player.at(api).game()
        await any_site.wait(6)
        await api.node.deadlines.hold_clocks_of_absent_games()
    spoil(
        any_site, "UPDATE {log} SET state = (SELECT state FROM kept) WHERE {row} 2", mended.game_id
    )
    api = await any_site.start()
    assert (await mended.at(api).game()).clock.remaining[0].seconds == 5
    await any_site.wait(5)
    await api.node.deadlines.attend()
    [listed] = (await api.ListGames()).games
    assert (listed.game_id, listed.outcome.reason) == (mended.game_id, "TIMED_OUT")
    with fails("DATA_LOSS", "DAMAGED"):
        await cut.at(api).game()


def test_an_older_row_whose_game_id_has_changed_is_traced_to_its_game(site):
    old = Saved("format-2")
    shutil.copytree(old.folder / "store", site.data)
    game_id = old.manifest["games"]["sheep-rewound"]["id"]
    with open_store(site.data) as store:
        last = store.games.load(game_id).version
    spoil(site, f"UPDATE {{log}} SET originator_id = '{'a' * 20}' WHERE {{row}} {last}", game_id)
    with open_store(site.data) as store:
        (index := Index(store)).catch_up()
        with store.database.transaction() as sql:
            assert set(queries.damaged_games(sql)) == {"a" * 20, game_id}
    assert index.damaged_games == 2


@pytest.mark.parametrize("statement", [DAMAGE[0], *DAMAGE[3:5]])
async def test_damage_to_a_game_in_memory_is_found_by_any_call_that_reads_the_row(site, statement):
    api = await site.start()
    readers = [
        lambda player: player.game(at_version=2),
        lambda player: player.events(),
        lambda player: player.record(),
        lambda player: player.ListCommits(),
        lambda player: take(player.WatchGame(), 2),
    ]
    for read in readers:
        player, _ = seats = await api.animals(**LISTED)
        for _ in range(RECENT_SNAPSHOTS):
            await seats[(await player.game()).waiting_for[0]].move()
        await player.move(CONCEDE)
        assert len((await api.ListGames()).games) == 1
        spoil(site, statement, player.game_id)
        with capture_logs() as logs:
            for call in (read, Seat.game, read):
                with fails("DATA_LOSS", "DAMAGED"):
                    await call(player)
                assert reports(logs) == [player.game_id]
        assert not (await api.ListGames()).games
    assert api.node.metrics.registry.get_sample_value("gyoji_rollbacks_total") == 0


async def test_a_game_keeps_its_listing_and_its_clock_when_its_pack_is_sent_again(site):
    pack = {"kind": "animals", "text": PACK.format(attack=1)}
    async with site.running() as api:
        name = (await api.PutPack(pack=pack)).hash
        player, _ = await api.animals(packs=[name], clock={"bank": {"seconds": 5}}, **LISTED)
    spoil(site, "UPDATE {log} SET state = 'x' WHERE {row} 1", f"pack:{name}")
    api = await site.start()
    await api.ListGames()
    with capture_logs() as logs:
        for _ in range(2):
            with fails("DATA_LOSS", "DAMAGED"):
                await player.at(api).game()
    assert [name in line["cause"] for line in logs if line["log_level"] == "error"] == [True]
    await site.wait(6)
    await api.node.deadlines.attend()
    await api.PutPack(pack=pack)
    assert [bank.seconds for bank in (await player.at(api).game()).clock.remaining] == [5, 5]
    await site.wait(5)
    await api.node.deadlines.attend()
    assert [game.outcome.reason for game in (await api.ListGames()).games] == ["TIMED_OUT"]


async def test_a_fault_of_the_machine_sets_no_game_aside(site):
    async with site.running() as api:
        player = await api.sheep(**LISTED)
    api = await site.start()
    for fault in (MemoryError, ImportError, OSError):
        with (
            mock.patch("gyoji_service.store.games.new_match", side_effect=fault),
            capture_logs(),  # Printed, each traceback would take seconds to draw.
            fails("INTERNAL"),
        ):
            await player.at(api).game()
    assert [game.game_id for game in (await api.ListGames()).games] == [player.game_id]


async def test_a_damaged_built_in_pack_is_stored_again_at_the_next_start(site):
    async with site.running() as api:
        player, _ = await api.animals()
        before = await player.game()
    spoil(site, "UPDATE {log} SET state = 'x' WHERE {row} 1", f"pack:{before.packs[0]}")
    assert await player.at(await site.start()).game() == before


@pytest.mark.parametrize("kept", [0.01, 0.5])
async def test_an_index_that_was_cut_short_is_rebuilt(site, kept):
    async with site.running() as api:
        player = await api.sheep(**LISTED)
        await api.ListGames()
    index = site.data / "gyoji.sqlite.index"
    index.write_bytes(index.read_bytes()[: int(index.stat().st_size * kept)])
    api = await site.start()
    assert [game.game_id for game in (await api.ListGames()).games] == [player.game_id]


async def test_a_node_whose_read_models_are_stuck_is_not_healthy(
    shared_site, postgres, monkeypatch
):
    monkeypatch.setattr("gyoji_service.server.storage.read_models.PATIENCE_SECONDS", 0)
    api = await shared_site.start()
    await api.node.room.count()
    assert api.node.healthy
    postgres.run(shared_site.db, "ALTER TABLE gyoji_games RENAME summary TO stuck")
    await api.sheep()
    with pytest.raises(OSError, match="summary"):
        await api.node.deadlines.attend()
    assert not api.node.healthy
    postgres.run(shared_site.db, "ALTER TABLE gyoji_games RENAME stuck TO summary")
    await api.node.deadlines.attend()
    assert api.node.healthy
