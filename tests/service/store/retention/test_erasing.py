"""`gyoji store erase`, while real servers run."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing

from google.protobuf.json_format import MessageToJson

from gyoji.api.v1.lobby_service_pb2 import FEED_KIND_ERASED, FEED_KIND_RELEASED
from gyoji_service.store import open_store
from gyoji_service.store.read_models import queries
from tests.released.saved import Saved
from tests.service.api import CONCEDE, connect, fails, take
from tests.service.store.retention.games import (
    LONG_LIVED,
    files_with,
    finished,
    personal_game,
    secret,
)
from tests.support.terminal import gyoji

OLD = Saved("format-1")


def tables_with(word, installation):
    """In PostgreSQL, whose files are its own business."""
    with (
        open_store(installation.data, installation.db) as store,
        store.database.transaction() as sql,
    ):
        tables = [t for (t,) in sql.run("SELECT tablename FROM pg_tables WHERE tablename ~ '^gyo'")]
        pattern = f"{word}|{word.encode().hex()}"
        return [t for t in tables if sql.run(f"SELECT 1 FROM {t} r WHERE r::text ~ ?", [pattern])]


def places_with(word, installation):
    if installation.db:
        return tables_with(word, installation)
    return files_with(word, installation.data)


def feed_in(folder, host):
    with open_store(folder) as store, store.database.transaction() as sql:
        return queries.feed(sql, host, 0, 100)


async def test_a_running_game_goes_and_nothing_else_is_disturbed(installation, tmp_path):
    name, word = secret()[-9:], secret()
    host, judge = installation.grant("host", name), installation.grant("judge")
    first, last = installation.nodes[0].address, installation.nodes[-1].address
    async with connect(first) as api, connect(last) as other:
        before = await api.sheep(token=host, **LONG_LIVED)
        doomed = await personal_game(api, host, judge, word, request_id=(request := secret()))
        after = await api.sheep(token=host, **LONG_LIVED)
        receipt = (await doomed.move()).receipt
        watch, bystander = doomed.at(other).WatchGame(), after.at(other).WatchGame()
        await take(watch, receipt.version)
        await take(bystander, 2)
        feed = other.WatchFeed(token=host)
        news = await until_the_end_of(feed, await finished(api, token=host))
        receipt = (await doomed.move()).receipt  # The log's last row.
        await take(watch, 1)
        assert len(places_with(word, installation)) >= 2

        for slip in ([], ["--yes"], ["--unfinished"], ["a" * 20, "--yes", "--unfinished"]):
            refusal = installation.store("erase", doomed.game_id, *slip)
            assert (refusal.status, "Erased" in refusal.out) == (2, False)
        assert (await doomed.game()).version == receipt.version
        done = installation.store("erase", doomed.game_id, "--yes", "--unfinished")
        assert (done.status, receipt.chain_hash.hex() in done.out) == (0, True)

        assert places_with(word, installation) == []
        for call in (
            take(watch, 1),
            doomed.game(),
            doomed.at(other).as_("").game(at_version=2),
            doomed.SubmitCommand(expected_version=receipt.version, command=CONCEDE),
            doomed.as_(judge).record(),
            doomed.ListCommits(),
            api.CreateGame(token=host, request_id=request, sheep={}),
        ):
            with fails("NOT_FOUND", "GAME_ERASED") as caught:
                await call
            left = caught.value.problem.tombstone
            assert (left.version, left.chain_hash) == (receipt.version, receipt.chain_hash)
        listed = await other.ListGames(token=host, own=True)
        assert len(listed.games) == 3
        assert doomed.game_id not in str(await other.ListDisputes(token=judge))

        # Other games' streams go on, and so does the feed, which tells of the erasure.
        await after.move()
        assert (await take(bystander, 1))[0].game.version == 3
        await before.move(CONCEDE)
        news += (later := await until_the_end_of(feed, before))
        assert (later[0].kind, later[0].game.game_id) == (FEED_KIND_ERASED, doomed.game_id)
        again = [m.item for m in await take(api.WatchFeed(token=host), len(news), "item")]
        held = next(item for item in news if item.game.game_id == doomed.game_id)
        [resumed] = await take(api.WatchFeed(token=host, after_cursor=held.cursor), 1, "item")
        assert resumed.item.position == held.position + 1

    assert word in str(news)
    assert word not in str(again)
    for old, new in zip(news, again, strict=True):
        assert (new.position, new.cursor) == (old.position, old.cursor)
        assert new.kind == FEED_KIND_ERASED if old.game.game_id == doomed.game_id else new == old
    assert installation.store("copy", tmp_path / "copy").status == 0
    assert gyoji("store", "reindex", "--data", tmp_path / "copy").status == 0
    assert [(i.cursor, i.kind) for i in feed_in(tmp_path / "copy", name)] == [
        (i.cursor, i.kind) for i in again
    ]
    verdict = gyoji("verify", "--data", tmp_path / "copy", "--json")
    assert verdict.status == 0
    assert doomed.game_id in [left["game_id"] for left in json.loads(verdict.out)["erased"]]
    assert installation.store("erase", doomed.game_id, "--yes").status == 0


async def until_the_end_of(feed, seat):
    items, last = [], (seat.game_id, FEED_KIND_RELEASED)
    while not (items and (items[-1].game.game_id, items[-1].kind) == last):
        items += [message.item for message in await take(feed, 1, "item")]
    return items


async def test_a_players_games_are_those_of_one_host(installation):
    player, names = secret(), [secret()[-9:] for _ in range(2)]
    ours, theirs = (installation.grant("host", name) for name in names)
    async with connect(installation.nodes[0].address) as api:
        planned = await finished(api, token=ours, seats=[{"player_id": player}])
        joined = await api.sit(
            await api.CreateGame(token=ours, sheep={}), 0, token=ours, player_id=player
        )
        await joined.move(CONCEDE)
        namesake = await finished(api, token=theirs, seats=[{"player_id": player}])
        neighbour = await finished(api, token=ours, seats=[{"player_id": "someone else"}])

        unclear = installation.store("erase", "--player", player, "--yes")
        assert (unclear.status, all(name in unclear.err for name in names)) == (2, True)
        done = installation.store("erase", "--player", player, "--host", names[0], "--yes")
        assert done.status == 0
        for seat in (planned, joined):
            with fails("NOT_FOUND", "GAME_ERASED"):
                await seat.game()
        assert (await namesake.game()).version == (await neighbour.game()).version == 3


async def test_no_move_that_was_answered_is_beyond_the_tombstone(installation):
    judge = installation.grant("judge")
    async with connect(installation.nodes[-1].address) as api:
        seat = await api.sheep(**LONG_LIVED)
        receipts = [(await seat.GetGame()).receipt]

        async def keep_writing():
            with fails("NOT_FOUND", "GAME_ERASED") as caught:
                while True:
                    receipts.append((await seat.as_(judge).ReissueToken(seat=0)).receipt)
                    await asyncio.sleep(0.01)
            return caught.value.problem.tombstone

        erasing = asyncio.to_thread(
            installation.store, "erase", seat.game_id, "--yes", "--unfinished"
        )
        left, done = await asyncio.gather(keep_writing(), erasing)
    assert done.status == 0
    assert (left.version, left.chain_hash) == (receipts[-1].version, receipts[-1].chain_hash)
    assert installation.verify().status == 0


async def test_a_receipt_gets_a_plain_answer(installation, tmp_path):
    async with connect(installation.nodes[0].address) as api:
        seat = await api.sheep(**LONG_LIVED)
        early, last = (await seat.GetGame()).receipt, (await seat.move(CONCEDE)).receipt

    def answer(receipt):
        (file := tmp_path / "kept.jsonl").write_text(MessageToJson(receipt, indent=None))
        result = installation.verify("--receipt", file)
        return result.status, result.out + result.err

    assert "was not erased" in answer(last)[1]
    installation.store("erase", seat.game_id, "--yes")
    assert (answer(last)[0], "agrees" in answer(last)[1]) == (0, True)
    assert (answer(early)[0], "earlier versions" in answer(early)[1]) == (2, True)
    last.version += 1
    assert (answer(last)[0], "signature" in answer(last)[1]) == (2, True)
    with open_store(installation.data, installation.db) as store:
        store.keys().signer.sign_receipt(last)
    assert (answer(last)[0], "contradicts" in answer(last)[1]) == (1, True)


def test_a_store_of_the_first_release_keeps_no_trace_even_in_a_free_page(tmp_path):
    data = shutil.copytree(OLD.folder / "store", tmp_path / "data")
    name, statement = "animals-disputed-and-rewound", "a slip of the finger"
    rows = "SELECT rowid, originator_id, originator_version FROM stored_events"
    with closing(sqlite3.connect(data / "gyoji.sqlite")) as file:
        # As on a machine whose SQLite does not wipe the pages that it frees.
        file.executescript(
            """PRAGMA secure_delete=OFF;
            CREATE TABLE stale AS SELECT * FROM stored_events; DROP TABLE stale"""
        )
        before = set(file.execute(rows))
    assert files_with(statement, data)

    assert gyoji("store", "erase", OLD.games[name]["id"], "--yes", "--data", data).status == 0

    assert files_with(statement, data) == files_with(name, data) == []
    with closing(sqlite3.connect(data / "gyoji.sqlite")) as file:
        after = set(file.execute(rows))
    assert {row for row in before if row[1] != OLD.games[name]["id"]} < after
    [(position, _, _)] = [row for row in after if row[1] == OLD.games[name]["id"]]
    assert position > max(before)[0]
    verdict = gyoji("verify", "--data", data)
    assert verdict.status == 0
    assert f"{len(OLD.games) - 1} of {len(OLD.games) - 1}" in verdict.out
    assert "Erased: 1." in verdict.out
