"""The store, on both databases."""

import asyncio
import sqlite3
import stat
from contextlib import closing

import pytest

from gyoji.store.v1.store_pb2 import RegistryChange, StoredPack
from gyoji_domain.audit.verify import verify_links
from gyoji_domain.games import GAMES
from gyoji_service.store import games, open_store
from gyoji_service.store.copying import copy_store
from gyoji_service.store.errors import Conflict, StoreError, StoreUnavailable
from gyoji_service.store.rows import Row
from gyoji_service.store.writer import Writer
from tests.service.api import CONCEDE, fails, take


def row(stream):
    return Row(f"pack:{stream}", 1, StoredPack(kind="test"))


async def test_queued_rows_go_in_one_transaction_and_a_conflict_fails_only_its_own(tmp_path, db):
    groups = []
    with open_store(tmp_path, db) as store:
        writer = Writer(store, groups.append)
        await asyncio.gather(*(writer.save(row(name)) for name in "abc"))
        results = await asyncio.gather(
            *(writer.save(row(name)) for name in "dbe"), return_exceptions=True
        )
        await writer.close()
        assert groups == [3, 2]
        assert [type(result) for result in results] == [type(None), Conflict, type(None)]
        assert [entry.originator_id for entry in store.log.page(0)] == [
            f"pack:{n}" for n in "abcde"
        ]


async def test_a_game_that_left_the_cache_carries_on_and_knows_its_retries(any_site):
    api = await any_site.start(cached_games=1)
    player = await api.sheep(seed="cold")
    move = {"expected_version": 2, "command": (await player.game()).legal_actions[0].command}
    moved = await player.SubmitCommand(request_id="1", **move)
    await api.sheep()
    assert player.game_id not in api.node.games.held
    assert await player.SubmitCommand(request_id="1", **move) == moved
    await player.finish()
    assert (await player.VerifyGame()).verdict.sound


@pytest.mark.parametrize("it_was_written", [False, True])
async def test_a_write_of_unknown_outcome_is_made_exactly_once(
    any_site, monkeypatch, it_was_written
):
    api = await any_site.start()
    player, log = await api.sheep(), api.node.store.log
    append = log.append

    def lose_the_reply(rows):
        if it_was_written:
            append(rows)
        raise StoreUnavailable("The connection broke.")

    with monkeypatch.context() as patch:
        patch.setattr(log, "append", lose_the_reply)
        with fails("UNAVAILABLE"):
            await player.SubmitCommand(request_id="1", command=CONCEDE)
    assert (await player.game()).version == 2 + it_was_written
    assert (await player.SubmitCommand(request_id="1", command=CONCEDE)).game.version == 3
    assert len(log.rows(player.game_id)) == 3


async def test_a_bug_in_the_rules_stores_nothing_and_tells_the_caller_nothing(site, monkeypatch):
    api = await site.start()
    player = await api.sheep(position={"sheep": {"hand": ["gain_three"]}})
    before = await player.game()
    decide = GAMES["sheep"].decide

    def fail_half_way(*arguments):
        decide(*arguments)
        raise RuntimeError("the top card is merge")

    with monkeypatch.context() as patch:
        patch.setattr(GAMES["sheep"], "decide", fail_half_way)
        with fails("INTERNAL") as caught:
            await player.move()
    assert "merge" not in caught.value.problem.message
    assert await player.game() == before


async def test_a_caller_who_gives_up_does_not_stop_the_commit(site):
    api = await site.start()
    player = await api.sheep()
    stream = player.WatchGame(after_version=2)
    await anext(stream)
    call = asyncio.create_task(player.SubmitCommand(command=CONCEDE))
    await asyncio.sleep(0)
    call.cancel()
    assert (await anext(stream)).game.version == 3


async def test_a_copy_verifies_and_plays_on_in_the_other_database(site, postgres, tmp_path):
    async with site.running() as api:
        unfinished, token = await api.sheep(policy={"listed": True}), site.judge()
        await (await api.animals())[0].move(CONCEDE)
    site.db = postgres.new_database()
    with open_store(site.data) as source, open_store(None, site.db) as target:
        copy_store(source, target, lambda *_: None)
        assert [*target.games.row_counts()] == [*source.games.row_counts()] != []
        for game in target.games.row_counts():
            assert verify_links(
                game, target.games.links(game), target.packs.get, "en", reveal=True
            ).sound
        with pytest.raises(StoreError, match="already holds"):
            copy_store(source, target, lambda *_: None)
    api = await site.start()
    assert [game.game_id for game in (await api.ListGames()).games] == [unfinished.game_id]
    await unfinished.at(api).as_(token).OpenGame()
    await unfinished.at(api).finish()


async def test_read_models_that_belong_to_another_log_are_rebuilt(site, tmp_path):
    async with site.running() as api:
        kept = await api.sheep(policy={"listed": True})
        with open_store(tmp_path / "backup") as backup:
            copy_store(api.node.store, backup, lambda *_: None)
        await api.sheep(policy={"listed": True})
        assert len((await api.ListGames()).games) == 2
    (tmp_path / "backup/gyoji.sqlite").replace(site.data / "gyoji.sqlite")
    api = await site.start()
    assert [game.game_id for game in (await api.ListGames()).games] == [kept.game_id]


async def test_a_node_with_other_keys_or_none_is_refused(any_site, tmp_path):
    async with any_site.running():
        pass
    secret = any_site.data / "keys/store.secret"
    for spoil, cause in (
        (lambda: secret.write_text("00" * 32), "belongs to another store"),
        (lambda: secret.write_text("zz"), "damaged"),
        (secret.unlink, "lacks store.secret"),
    ):
        spoil()
        with pytest.raises(StoreError, match=cause):
            await any_site.start()
    assert not secret.exists()


async def test_keys_and_the_store_are_their_owners_alone(site):
    await (await site.start()).ListGames()
    files = [*site.data.glob("keys/*"), *site.data.glob("gyoji.sqlite"), *site.data.glob("*-wal")]
    assert len(files) == 5
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}


def test_a_store_of_a_newer_format_is_refused(tmp_path, db):
    with open_store(tmp_path, db) as store:
        store.log.append([Row("registry", 1, RegistryChange(founded={"format": 4}))])
    with pytest.raises(StoreError, match=r"format 4.*Upgrade"), open_store(tmp_path, db):
        pass


def test_a_store_that_is_not_there_is_not_made_by_looking(tmp_path, db):
    with pytest.raises(StoreError, match="no store"), open_store(tmp_path, db, create=False):
        pass


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "gyoji.sqlite").write_text("Not a database. " * 100)
    with pytest.raises(StoreError, match=r"gyoji\.sqlite"), open_store(tmp_path):
        pass


def test_another_programs_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "gyoji.sqlite")) as other:
        other.execute("CREATE TABLE recipes (name)")
    before = (tmp_path / "gyoji.sqlite").read_bytes()
    with pytest.raises(StoreError, match="other program"), open_store(tmp_path):
        pass
    assert (tmp_path / "gyoji.sqlite").read_bytes() == before


async def test_a_copy_that_was_interrupted_cannot_be_served(site, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    async with site.running() as api:
        await api.sheep()
        with open_store(tmp_path / "copy") as target, pytest.raises(KeyboardInterrupt):
            copy_store(api.node.store, target, interrupt)
    site.db = f"sqlite:{tmp_path}/copy/gyoji.sqlite"
    with pytest.raises(StoreError, match="interrupted"):
        await site.start()


async def test_a_backup_from_before_a_key_was_rotated_still_opens(site, tmp_path):
    async with site.running() as api:
        with open_store(tmp_path / "backup") as backup:
            copy_store(api.node.store, backup, lambda *_: None)
        first = api.node.keys.signer.public_key
        api.node.keys.rotate()
    site.db = f"sqlite:{tmp_path}/backup/gyoji.sqlite"
    assert (await (await site.start()).CreateGame(sheep={})).receipt.public_key == first


@pytest.mark.parametrize("lost", ["its predecessor", "its predecessor's place"])
async def test_a_commit_is_stored_only_on_the_one_that_it_was_chained_to(any_site, lost):
    api = await any_site.start()
    player = await api.sheep()
    await player.move(CONCEDE)
    store = api.node.store
    *_, last = store.log.rows(player.game_id)
    version = 4 if lost == "its predecessor's place" else 5
    with pytest.raises(Conflict):
        store.log.append([Row(player.game_id, version, last.message, follows=b"another hash" * 2)])
    assert len(store.log.rows(player.game_id)) == 3
    store.log.append([Row(player.game_id, 4, last.message, follows=last.message.link.hash)])


async def test_watchers_who_resume_in_the_past_share_one_replay(site, monkeypatch):
    async with site.running() as api:
        player = await api.sheep(clock={"bank": {"seconds": 60}})
        judge = player.as_(site.judge())
        for version in range(3, 101):
            await judge.SwitchClock(paused=bool(version % 2))
    player, applied, apply = player.at(await site.start()), [], games.apply_commit
    monkeypatch.setattr(games, "apply_commit", lambda *both: applied.append(1) or apply(*both))

    async def resume(after):
        updates = await take(player.WatchGame(after_version=after), 100 - after)
        assert [update.game.version for update in updates] == list(range(after + 1, 101))

    await asyncio.gather(*(resume(90 - watcher % 10) for watcher in range(50)))
    assert 100 <= len(applied) < 5 * 100


async def test_the_cache_of_games_counts_their_cards_and_counts_shared_ones_once(site, monkeypatch):
    monkeypatch.setattr("gyoji_service.server.games.cache._GAMES_BYTES", 2**20)
    monkeypatch.setattr(GAMES["animals"], "memory_estimate", lambda _: 300_000)
    api = await site.start(cached_games=1000)
    for _ in range(10):
        await api.CreateGame(animals={})
    assert len(api.node.games.held) == 10
    for number in range(10):
        card = f"cards: [{{id: own-{number}, kind: field, terrain: sea, name: Own {number}}}]"
        pack = await api.PutPack(pack={"kind": "animals", "text": card})
        await api.CreateGame(animals={}, packs=[pack.hash])
    assert len(api.node.games.held) == 3


async def test_a_game_that_outlives_the_one_charged_for_its_cards_pays_for_them(site, monkeypatch):
    monkeypatch.setattr("gyoji_service.server.games.cache._GAMES_BYTES", 2**20)
    monkeypatch.setattr(GAMES["animals"], "memory_estimate", lambda _: 300_000)
    api, survivors = await site.start(cached_games=1000), []
    for size in range(1, 9):
        await api.CreateGame(animals={"battle_zone_size": size})
        survivors.append((await api.CreateGame(animals={"battle_zone_size": size})).game_id)
        for game_id in survivors:
            await api.GetGame(game_id=game_id)
    assert len({cached.head.match.rules for cached in api.node.games.held.values()}) <= 4
