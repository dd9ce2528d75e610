"""Real nodes beside what else goes on in a PostgreSQL: vacuums, poolers and replication."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psycopg
import pytest

from gyoji.store.v1.store_pb2 import StoredPack
from gyoji_client import Client
from gyoji_service.store import open_store
from gyoji_service.store.errors import Conflict
from gyoji_service.store.rows import Row
from tests.service.api import CONCEDE
from tests.service.faults.cluster import is_healthy, wait_until
from tests.support.pgbouncer import pgbouncer
from tests.support.postgres import Postgres
from tests.support.sdk_games import FLOCK, first, solitaire
from tests.support.servers import ServerProcess
from tests.support.terminal import gyoji


def play(address, moves=3):
    """A short game, whose last receipt is returned."""
    with Client(address, patience=0) as client:
        seat = solitaire(client, seed="restored", position=FLOCK, clock=600)
        for _ in range(moves):
            seat.play(first(seat.game))
        list(client.games())
        return seat.concede().receipt


def test_moves_go_on_throughout_a_vacuum(postgres, tmp_path):
    url = postgres.new_database()
    vacuums = "SELECT pid FROM pg_stat_progress_vacuum WHERE datname = current_database()"
    with (
        ServerProcess(tmp_path / "data", "--db", url) as node,
        psycopg.connect(url, autocommit=True) as vacuum,
        ThreadPoolExecutor() as pool,
    ):
        with open_store(None, url) as store:  # At ten pages a second, these take minutes.
            store.log.append([Row(f"pack:{n}", 1, StoredPack(kind="x" * 999)) for n in range(9999)])
        vacuum.execute("SET vacuum_cost_delay = 100; SET vacuum_cost_limit = 1")
        pool.submit(vacuum.execute, "VACUUM FREEZE gyoji_events")
        try:
            wait_until(lambda: postgres.run(url, vacuums))
            assert play(node.address).version == 6
            assert postgres.run(url, vacuums)
        finally:
            vacuum.cancel()


@pytest.mark.parametrize("mode", ["transaction", "session"])
def test_nodes_behind_pgbouncer_store_every_game_that_they_acknowledge(postgres, tmp_path, mode):
    direct, data = postgres.new_database(), tmp_path / "data"
    postgres.run(direct, "CREATE SCHEMA gyoji")  # The role's own, and so first in its path.
    with ExitStack() as stack:
        url = stack.enter_context(pgbouncer(postgres, direct, mode))
        nodes = [stack.enter_context(ServerProcess(data, "--db", url)) for _ in range(2)]
        with ThreadPoolExecutor(8) as pool:
            receipts = list(pool.map(play, [node.address for node in nodes] * 12))
        with Client(nodes[0].address) as one, Client(nodes[1].address) as other:
            seat = solitaire(one)
            watch = other.table(seat.game_id).watch()
            assert [next(watch).game.version for _ in range(2)] == [1, 2]
            seat.concede()
            assert next(watch).game.version == 3
        assert gyoji("store", "erase", seat.game_id, "--yes", "--data", data).status == 0
        assert not any("error" in node.log for node in nodes)
        if mode == "transaction":  # Whoever gets these sessions next finds nothing of ours.
            left = """SELECT name FROM pg_settings WHERE source = 'session'
                AND name NOT IN ('client_encoding', 'transaction_isolation')
                UNION SELECT name FROM pg_prepared_statements
                UNION SELECT pg_listening_channels()"""
            assert [postgres.run(url, left) for _ in range(20)] == [[]] * 20
    with open_store(None, direct) as store:
        stored = [store.games.load(receipt.game_id).hash for receipt in receipts]
    assert stored == [receipt.chain_hash for receipt in receipts]


@pytest.mark.parametrize("made_by", ["this release", "format 2"])
def test_a_publication_of_all_tables_stops_nothing(postgres, tmp_path, made_by):
    url, data = postgres.new_database(), tmp_path / "data"
    if made_by == "format 2":
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("gyoji_service.store.keys.STORE_FORMAT", 2)
            assert gyoji("store", "import", "nothing", "--data", data, "--db", url).status == 1
        postgres.run(
            url,
            "CREATE TABLE gyoji_uptime (beat_ms BIGINT, uptime_ms BIGINT)",
            """CREATE TABLE gyoji_progress
            (layout INTEGER, place BIGINT, last_row TEXT, unfinished BIGINT)""",
        )
    postgres.run(url, "CREATE PUBLICATION everything FOR ALL TABLES")
    with ServerProcess(data, "--db", url) as node:
        game_id = play(node.address).game_id
        assert gyoji("store", "erase", game_id, "--yes", "--data", data).status == 0
        assert is_healthy(node)
    assert gyoji("store", "reindex", "--data", data).status == 0


def test_more_writes_add_no_statements_to_the_statistics(tmp_path):
    with Postgres() as postgres:
        postgres.crash()
        postgres.start("-c shared_preload_libraries=pg_stat_statements")
        url = postgres.new_database()
        postgres.run(url, "CREATE EXTENSION pg_stat_statements")
        with ServerProcess(tmp_path / "data", "--db", url) as node:
            counts = []
            for games in (2, 10):
                writes = sum(play(node.address).version for _ in range(games))
                counts += postgres.run(url, "SELECT COUNT(*) FROM pg_stat_statements")[0]
    # The read models' statements differ by the number of games that they take in at once.
    assert counts[1] - counts[0] < writes / 6


def test_nodes_and_commands_start_although_the_first_host_is_silent(postgres, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        hosts = f"@127.0.0.1:{silent.getsockname()[1]},127.0.0.1:"
        url = postgres.new_database().replace("@127.0.0.1:", hosts)
        url += "?target_session_attrs=read-write"
        with ServerProcess(tmp_path / "data", "--db", url) as node:
            assert play(node.address).version == 6
            assert gyoji("judge", "add", "Ann", "--data", node.data).status == 0
        silent.setblocking(False)
        tries = 0
        with suppress(BlockingIOError):
            while True:
                silent.accept()[0].close()
                tries += 1
    assert tries == 2  # Once by each process, which then keeps to the host that answered.


@pytest.mark.parametrize("isolation", ["read committed", "repeatable read"])
async def test_a_move_that_waits_its_turn_behind_an_erasure_is_refused(
    shared_site, postgres, isolation
):
    url = shared_site.db
    name = url.rpartition("/")[2]
    postgres.run(url, f"ALTER DATABASE {name} SET default_transaction_isolation = '{isolation}'")
    async with shared_site.running() as api:
        player = await api.sheep()
        await player.move(CONCEDE)
    with (
        open_store(None, url) as store,
        psycopg.connect(url) as eraser,
        ThreadPoolExecutor() as pool,
    ):
        *_, last = store.log.rows(player.game_id)
        eraser.execute("SELECT gyoji_erase('', %s, 4, '', '', '{}', '{}')", [player.game_id])
        move = Row(player.game_id, 4, last.message, follows=last.message.link.hash)
        written = pool.submit(store.log.append, [move])
        wait_until(lambda: postgres.run(url, "SELECT 1 FROM pg_locks WHERE NOT granted"))
        eraser.commit()
        with pytest.raises(Conflict):
            written.result()
        assert store.log.last_row(player.game_id).originator_version == 1
