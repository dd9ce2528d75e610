"""A store that version 0.1.0 really served, upgraded by the steps in docs/operations.md.

Plain `pytest` does it on PostgreSQL, with both versions on the present dependencies. `make upgrade`
sets CLEAN_INSTALL, which adds SQLite and installs each version with its own.
"""

import json
import os
import shutil
import time
from contextlib import nullcontext
from pathlib import Path

import pytest

from gyoji_client import Client, Unavailable
from tests.clients.cli.terminal import gyoji
from tests.needs import program
from tests.postgres import Postgres
from tests.upgrade import installations
from tests.upgrade.installations import GET_NODE, ROOT, Installation, run

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
CLEAN = bool(os.environ.get("CLEAN_INSTALL"))
TABLES = "SELECT oid, relname FROM pg_class WHERE relname LIKE 'gyoji%' ORDER BY oid"


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    return installations.check_out_the_first_release(tmp_path_factory.mktemp("first-release"))


@pytest.fixture(scope="module")
def old(checkout, tmp_path_factory):
    if CLEAN:
        return installations.in_a_clean_environment(tmp_path_factory.mktemp("old"), checkout)
    return installations.on_the_present_dependencies(checkout)


@pytest.fixture(scope="module")
def new(checkout, tmp_path_factory):
    if CLEAN:
        return installations.in_a_clean_environment(tmp_path_factory.mktemp("new"), checkout, ROOT)
    return Installation()


@pytest.fixture(scope="module")
def typescript_program(checkout):
    package = installations.build_the_typescript_client(checkout, clean=CLEAN)
    return program("node", GET_NODE), shutil.copy(HERE / "play.mjs", package)


@pytest.fixture(params=["sqlite", "postgres"] if CLEAN else ["postgres"])
def postgres(request):
    with Postgres() if request.param == "postgres" else nullcontext() as server:
        yield server


class Club:
    """It has a store that 0.1.0 has served and stopped serving, and that version's backup."""

    def __init__(self, old, folder, url):
        self._old, self.db = old, ("--db", url) if url else ()
        self.data, self.backup, self.files = folder / "data", folder / "backup", folder / "files"
        self.store = ("--data", self.data, *self.db)
        self.files.mkdir()
        self._tokens = [old.gyoji(role, "add", "club", *self.store) for role in ("key", "judge")]
        with old.server(self.data, *self.db) as server, Client(server.address) as client:
            self.run("before", server)
            [self.key] = [key.public_key for key in client.signing_keys()]
        self.tables = json.loads((self.files / "notes.json").read_text())["tables"]
        old.gyoji("store", "copy", self.backup, *self.store)

    def run(self, stage, server):
        self._old.python(HERE / "club.py", stage, server.address, self.files, *self._tokens)

    def seconds_charged(self, server):
        """To the players of the timed game, since its last move."""
        table = self.tables["timed"]
        with Client(server.address) as client:
            left = client.table(table["id"]).get().clock.remaining
        had = [float(bank.removesuffix("s")) for bank in table["seen"][0]["banks"]]
        return round(sum(had) - sum(bank.ToMilliseconds() for bank in left) / 1000, 3)

    def verify_records(self):
        """Those of every game, of the two new ones, and the one that 0.1.0 exported."""
        records = list(self.files.glob("*.gyoji"))
        assert len(records) == len(self.tables) + 3
        for record in records:
            receipts = self.files / f"{record.name.partition('.')[0]}.jsonl"
            verdict = gyoji("verify", record, "--server-key", self.key, "--receipt", receipts)
            assert verdict.status == 0, verdict.out + verdict.err


@pytest.mark.timeout(1800)
def test_a_club_upgrades_plays_on_and_can_go_back(old, new, typescript_program, postgres, tmp_path):
    url = postgres and postgres.new_database()
    club = Club(old, tmp_path, url)

    assert json.loads(new.gyoji("verify", "--json", *club.store))["games"] == len(club.tables)
    launched = time.monotonic()
    with new.server(club.data, *club.db) as server:
        assert 0 <= club.seconds_charged(server) <= time.monotonic() - launched
        club.run("after", server)
        assert run(*typescript_program, server.http_url).split() == ["FINISHED", "FINISHED"]
    club.verify_records()

    tables = postgres and postgres.run(url, TABLES)
    refusal = old.gyoji("serve", "--port", "0", "--http-port", "0", *club.store, status=2)
    assert "A newer Gyoji has changed this store's format" in refusal
    assert tables == (postgres and postgres.run(url, TABLES))

    if postgres:
        restored = ("--db", postgres.new_database())
        old.gyoji("store", "copy", restored[1], "--data", club.backup)
        with old.server(club.data, *restored) as server:
            club.run("back", server)
            an_old_node_that_is_left_running_takes_no_move(
                club, server, new.server(club.data, *restored)
            )
    else:
        with old.server(club.backup) as server:
            club.run("back", server)


def an_old_node_that_is_left_running_takes_no_move(club, old_node, new_node):
    table = club.tables["unanswered"]
    with Client(old_node.address, patience=0) as client:
        seat = client.resume(table["id"], table["tokens"][0])
        with new_node:
            time.sleep(2.1)  # For two seconds it trusts its last heartbeat.
            with pytest.raises(Unavailable):
                seat.concede()
            with Client(new_node.address) as upgraded:
                assert upgraded.table(table["id"]).get().version == seat.game.version
