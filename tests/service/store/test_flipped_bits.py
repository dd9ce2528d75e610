"""After any flipped bit in a row, a game is served as it was or set aside."""

import random
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from structlog.testing import capture_logs

from gyoji.store.v1.store_pb2 import StoredCommit
from gyoji_client import Client, GyojiError, Policy
from gyoji_service.store import open_store
from gyoji_service.store.errors import Damaged
from gyoji_service.store.read_models import queries
from gyoji_service.store.read_models.index import Index
from gyoji_service.store.retention.records import record_file
from gyoji_service.store.snapshot import summary_of
from tests.released.saved import Saved
from tests.service.api import CONCEDE
from tests.support.bits import change_row, flipped
from tests.support.sdk_games import solitaire
from tests.support.servers import ServerProcess
from tests.support.terminal import gyoji

OLD = Saved("format-2")
CHANGES = {
    "status": lambda row: setattr(row, "status", row.status ^ 1),
    "deadline_ms": lambda row: setattr(row, "deadline_ms", row.deadline_ms ^ 2**45),
    "imported": lambda row: setattr(row, "imported", True),
    "waiting_for": lambda row: row.waiting_for.append(1),
    "bot_to_move": lambda row: setattr(row, "bot_to_move", not row.bot_to_move),
}


def changing(field, *, as_format_2):
    def change(state):
        row = StoredCommit.FromString(state)
        CHANGES[field](row)
        if as_format_2:
            row.ClearField("checksum")
        return row.SerializeToString()

    return change


def as_served(store, keys, game_id):
    head = store.games.load(game_id)
    said = [summary_of(head.match), head.match.creation, record_file(store, keys, head.match)]
    for row in store.log.rows(game_id):
        if not row.has_checksum:  # Nothing else in such a row says what this was.
            row.message.ClearField("uptime_ms")
        said.append(row.message)
    return said


def flip_bits(site, game_id, flips):
    """Says how many of them were noticed."""
    dice, noticed = random.Random(game_id), 0
    with open_store(site.data, site.db) as store:
        keys = store.keys()
        before, versions = as_served(store, keys, game_id), store.games.load(game_id).version
        for _ in range(flips):
            row = (site.data, site.db, game_id, dice.randint(1, versions))
            state = change_row(*row, lambda state: flipped(state, dice))
            try:
                assert as_served(store, keys, game_id) == before
            except Damaged:
                noticed += 1
            change_row(*row, lambda _, state=state: state)
    return noticed


async def test_any_bit_of_a_row_that_is_written_today(any_site, monkeypatch):
    monkeypatch.setattr("gyoji_service.server.access.credentials.game_id", lambda *_: "b" * 20)
    async with any_site.running() as api:
        player = await api.sheep(seed="bits", clock={"bank": {"seconds": 60}})
        await any_site.wait(1)
        await player.move()
        await player.move(CONCEDE)
    flips = 100 if any_site.db else 1000
    assert flip_bits(any_site, player.game_id, flips) == flips


@pytest.mark.parametrize("origin", ["format-1", "format-2", "imported"])
def test_any_bit_of_a_row_that_has_no_checksum(site, origin):
    if origin == "imported":
        record = OLD.folder / "records/sheep-rewound.gyoji"
        game_id = gyoji("store", "import", record, "--data", site.data).out.split()[1]
        with closing(sqlite3.connect(site.data / "gyoji.sqlite")) as file, file:
            file.execute("UPDATE stored_events SET state = substr(state, 1, length(state) - 5)")
    else:
        shutil.copytree(Saved(origin).folder / "store", site.data)
        name = "sheep-in-mid-choice" if origin == "format-1" else "sheep-rewound"
        game_id = Saved(origin).manifest["games"][name]["id"]
    assert flip_bits(site, game_id, 500) > 450


async def test_any_bit_of_a_rows_topic_or_version(site):
    async with site.running() as api:
        player = await api.sheep()
        await player.move(CONCEDE)
        await player.FileDispute(complaint={"sequence": 1, "statement": "A fourth row."})
    topic = int.from_bytes(b"commit.v1")
    changes = [("topic = CAST(? AS TEXT)", (topic ^ 1 << bit).to_bytes(9)) for bit in range(72)]
    changes += [("originator_version = ?", 4 ^ 1 << bit) for bit in range(63)]
    with (
        open_store(site.data) as store,
        closing(sqlite3.connect(site.data / "gyoji.sqlite", isolation_level=None)) as file,
    ):
        last = f"WHERE rowid = {store.log.last_position()}"
        for change, value in changes:
            file.execute(f"UPDATE stored_events SET {change} {last}", [value])
            with pytest.raises(Damaged):
                store.games.load(player.game_id)
            assert [*store.games.row_counts()] == [player.game_id]
            file.execute(
                f"UPDATE stored_events SET topic = 'commit.v1', originator_version = 4 {last}"
            )


@pytest.mark.parametrize("place", [0, 1])
def test_a_flip_in_either_copy_of_a_last_rows_game_id_is_found(tmp_path, place):
    with ServerProcess(data := tmp_path / "data") as node, Client(node.address) as client:
        seat = solitaire(client)
        seat.concede()
        list(client.games())  # Which waits for the read models.
    with closing(sqlite3.connect(file := data / "gyoji.sqlite")) as database:
        database.execute("VACUUM")  # Leaves the row and its entry in the table's index.
    content = bytearray(file.read_bytes())
    copies = list(re.finditer(seat.game_id.encode() + b"\3", content))
    assert len(copies) == 2
    content[copies[place].end() - 2] |= 0x80
    file.write_bytes(content)
    verified = gyoji("verify", "--data", data)
    assert (verified.status, seat.game_id[:-1] in verified.out) == (1, True)
    for _ in ("as it is", "reindexed"):
        with ServerProcess(data) as node, Client(node.address) as client:
            try:
                served = client.table(seat.game_id).get().version
            except GyojiError as error:
                served = error.reason
        assert served in (3, "DAMAGED")
        assert gyoji("store", "reindex", "--data", data).status == 0


@pytest.mark.parametrize("as_format_2", [False, True])
def test_what_a_row_says_beside_its_commit_is_checked(tmp_path, db, as_format_2):
    data, flags = tmp_path / "data", ("--db", db) if db else ()
    with ServerProcess(data, *flags) as node, Client(node.address) as client:
        sound, *games = [solitaire(client, clock=600).game_id for _ in range(len(CHANGES) + 1)]
    for field, game_id in zip(CHANGES, games, strict=True):
        change_row(data, db, game_id, 2, changing(field, as_format_2=as_format_2))

    verified = gyoji("verify", "--data", data)
    assert (verified.status, f"1 of {len(games) + 1}" in verified.out) == (1, True)
    assert all(game_id in verified.out for game_id in games)
    with ServerProcess(data) as node, Client(node.address) as client:
        assert client.table(sound).get().version == 2
        for game_id in games:
            with pytest.raises(GyojiError, match="Row 2 of"):
                client.table(game_id).get()
        archived = gyoji("store", "archive", tmp_path, "--before", "9999-01-01", "--data", data)
    assert archived.status == 1
    assert all(f"Kept {game_id}. It is damaged" in archived.out for game_id in games)


def test_the_read_models_repeat_nothing_from_an_older_row_that_has_changed(tmp_path):
    data = shutil.copytree(OLD.folder / "store", tmp_path / "data")
    game_id = OLD.manifest["games"]["sheep-rewound"]["id"]
    with open_store(data) as store:
        name = store.games.load(game_id).match.names[0].encode()
        change_row(data, None, game_id, 2, lambda state: state.replace(name, name.swapcase()))
        Index(store).catch_up()
        with store.database.transaction() as sql:
            assert queries.damaged_games(sql) == [game_id]


def lobby(site):
    with open_store(site.data) as store, store.database.transaction() as sql:
        return [game for _, game in queries.lobby(sql, "", 0, ["sheep"], 0, 9)]


async def test_reindex_heals_a_stray_byte_anywhere_in_the_index(site):
    async with site.running() as api:
        player = await api.sheep(policy={"listed": True})
        await api.ListGames()
    [listed] = lobby(site)
    assert listed.game_id == player.game_id
    index, dice = site.data / "gyoji.sqlite.index", random.Random(1)
    whole = index.read_bytes()
    used = [place for place, byte in enumerate(whole) if byte]
    for place in [whole.index(player.game_id.encode()), *dice.sample(used, 150)]:
        index.write_bytes(whole[:place] + dice.choice([b"\xff", b"x", b"\1"]) + whole[place + 1 :])
        with capture_logs():
            assert gyoji("store", "reindex", "--data", site.data).status == 0, place
        assert lobby(site) == [listed]


@pytest.mark.parametrize(
    ("db", "change"),
    [
        ("sqlite", "gyoji_progress SET last_row = CAST(x'ff' AS TEXT)"),
        ("sqlite", "gyoji_progress SET place = 'x'"),
        ("sqlite", "gyoji_games SET summary = x'ff'"),
        ("postgres", r"gyoji_games SET summary = '\xff'"),
    ],
    indirect=["db"],
)
def test_a_running_node_heals_its_read_models(tmp_path, db, change):
    with ServerProcess(tmp_path / "data", *(("--db", db) if db else ())) as node:
        with Client(node.address) as client:
            seat = solitaire(client, policy=Policy(listed=True))
            listed = list(client.games())
            with open_store(node.data) as store, store.database.transaction() as sql:
                sql.run(f"UPDATE {change}")
            assert [game.game_id for game in listed] == [seat.game_id]
            assert list(client.games()) == listed
        assert "failed" not in node.log
