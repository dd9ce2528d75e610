"""`gyoji store import`, while real servers run. The records come from another store."""

import pytest

from gyoji.api.v1.game_pb2 import GAME_STATUS_RUNNING
from gyoji_client import Client
from gyoji_domain.audit.record_file import read_record, write_record
from gyoji_domain.audit.signatures import Signer
from gyoji_service.store import open_store
from gyoji_service.store.read_models import queries
from gyoji_service.store.read_models.projection import BOT_QUEUES
from gyoji_service.store.snapshot import Instant
from tests.released.saved import Saved
from tests.service.api import CONCEDE, Seat, connect, fails, take
from tests.service.store.retention.games import FOR_EVER, finished, personal_game, secret
from tests.support.terminal import gyoji

SAVED = Saved("format-1")
OLD = "animals-disputed-and-rewound"
EVERYTHING = {"all": True}


@pytest.fixture
def saved(tmp_path):
    def save(record):
        (file := tmp_path / f"{secret()}.gyoji").write_bytes(record)
        return file

    return save


async def test_a_released_record_is_watched_explained_and_exported_as_it_came(installation):
    file, game = SAVED.folder / "records" / f"{OLD}.gyoji", SAVED.games[OLD]
    assert installation.store("import", file, "--server-key", SAVED.manifest["keys"][0]).status == 0
    async with connect(installation.nodes[-1].address) as api:
        player = Seat(api, game["id"], game["tokens"][0])
        *_, last = await take(player.as_("").WatchGame(), game["version"])
        assert last.game.imported
        assert SAVED.manifest["pack"] in last.game.packs
        assert (bool(last.receipt.chain_hash), last.receipt.signature) == (True, b"")
        assert (await player.game(at_version=5, perspective=EVERYTHING)).version == 5
        assert (await player.ExplainEvent(sequence=20)).explanation.steps
        assert (await player.VerifyGame()).verdict.sound
        assert await player.record() == file.read_bytes()
    with Client(installation.nodes[0].address) as client:
        table = client.table(game["id"])
        assert (table.get().imported, table.receipts) == (True, [])


async def test_a_running_game_is_frozen_and_belongs_to_no_host_here(installation, site, saved):
    origin, name, word = await site.start(), secret()[-9:], secret()
    policy, clock = {"bar_spectators": True}, {"bank": {"seconds": 1}}
    judge = site.judge()
    there = await personal_game(origin, site.host(name), judge, word, policy=policy, clock=clock)
    by_a_bot = await origin.CreateGame(sheep={}, seats=[{"bot": "random"}], policy={"listed": True})
    await origin.node.bot_seats.close()
    files = []
    for seat in (there.as_(judge), Seat(origin, by_a_bot.game_id, judge)):
        await seat.OpenGame()
        files.append(saved(await seat.record()))
    namesake, judge = installation.grant("host", name), installation.grant("judge")

    assert installation.store("import", *files).status == 0

    async with connect(installation.nodes[-1].address) as api:
        here = there.at(api)
        game = await here.game()
        assert (game.status, game.clock.HasField("deadline")) == (GAME_STATUS_RUNNING, False)
        for write in (here.move(CONCEDE), here.as_(judge).OpenGame()):
            with fails("FAILED_PRECONDITION", "GAME_IMPORTED"):
                await write
        with fails("PERMISSION_DENIED"):
            await here.game(perspective=EVERYTHING)
        for outsider in ("", namesake):
            with fails("PERMISSION_DENIED"):
                await here.as_(outsider).game()
        assert await here.as_(judge).record() == files[0].read_bytes()
        assert not (await api.ListGames(token=namesake, own=True)).games
        assert by_a_bot.game_id not in str(await api.ListGames())
        assert word not in str(await api.ListDisputes(token=judge))
        with (
            open_store(installation.data, installation.db) as store,
            store.database.transaction() as sql,
        ):
            due = queries.lease_due_games(
                sql, Instant(2**60, 2**60), 0, 1000, dict.fromkeys(BOT_QUEUES, 9)
            )
        assert not {here.game_id, by_a_bot.game_id} & set(due)

        assert installation.store("erase", "--player", f"id {word}", "--yes").status == 0
        with fails("NOT_FOUND", "GAME_ERASED"):
            await here.game()
        own = await api.sheep(token=namesake)
        [news] = await take(api.WatchFeed(token=namesake), 1, "item")
        assert news.item.game.game_id == own.game_id


async def test_what_is_refused_leaves_the_rest_to_be_imported(installation, site, saved, tmp_path):
    origin = await site.start()
    good, other = [await (await finished(origin)).record() for _ in range(2)]
    record, stranger = read_record(other).record, Signer(bytes(32))
    del record.keys[:]
    record.keys.add(public_key=stranger.public_key)
    newer = write_record(record, stranger, stated_format=99)
    del record.links[1]
    faults = {
        saved(b"nonsense"): "not a Gyoji record",
        saved(write_record(record, stranger)): "not sound",
        saved(newer): "cannot check",
        tmp_path / "missing.gyoji": "No such file",
        saved(good): "already in this store",
    }
    done = installation.store("import", file := saved(good), *faults)
    assert (done.status, done.out.count("Imported")) == (1, 1)
    for (name, cause), line in zip(faults.items(), done.err.splitlines(), strict=True):
        assert (name.name in line, cause in line) == (True, True), line
    untrusted = installation.store("import", saved(other), "--server-key", stranger.public_key)
    assert (untrusted.status, untrusted.out) == (1, "")

    assert installation.store("archive", tmp_path / "old", "--before", FOR_EVER).status == 0
    assert (tmp_path / f"old/{read_record(good).record.game_id}.gyoji").read_bytes() == good
    again = installation.store("import", file)
    assert (again.status, "was erased" in again.err) == (1, True)


def test_records_can_found_a_store(tmp_path):
    records = sorted((SAVED.folder / "records").glob("sheep*.gyoji"))
    assert gyoji("store", "import", *records, "--data", tmp_path).status == 0
    assert f"{len(records)} of {len(records)}" in gyoji("verify", "--data", tmp_path).out
