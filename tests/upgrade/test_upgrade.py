"""A store that a release really served, upgraded by the steps in the manual.

Each version is installed in a clean environment, with the dependencies that it pinned.
"""

import json
import shutil
import time
from contextlib import nullcontext
from pathlib import Path

import pytest

from gyoji_client import Client
from tests.support.needs import program
from tests.support.postgres import Postgres
from tests.support.terminal import gyoji
from tests.upgrade import installations
from tests.upgrade.installations import GET_NODE, RELEASES, ROOT, run

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent


@pytest.fixture(scope="module", params=RELEASES)
def checkout(request, tmp_path_factory):
    return installations.check_out(RELEASES[request.param], tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="module")
def old(checkout, tmp_path_factory):
    return installations.in_a_clean_environment(tmp_path_factory.mktemp("old"), checkout)


@pytest.fixture(scope="module")
def new(checkout, tmp_path_factory):
    return installations.in_a_clean_environment(tmp_path_factory.mktemp("new"), checkout, ROOT)


@pytest.fixture(scope="module")
def typescript_program(checkout):
    package = installations.build_the_typescript_client(checkout)
    return program("node", GET_NODE), shutil.copy(HERE / "play.mjs", package)


@pytest.fixture(params=["sqlite", "postgres"])
def postgres(request):
    with Postgres() if request.param == "postgres" else nullcontext() as server:
        yield server


class Club:
    """It has a store that a release has served and stopped serving, and its backup."""

    def __init__(self, old, folder, url):
        self._old, self.db = old, ("--db", url) if url else ()
        self.data, self.backup, self.files = folder / "data", folder / "backup", folder / "files"
        self.store = ("--data", self.data, *self.db)
        self.files.mkdir()
        self._tokens = [old.gyoji(role, "add", "club", *self.store) for role in ("key", "judge")]
        launched = time.monotonic()
        with old.server(self.data, *self.db) as server, Client(server.address) as client:
            self.run("before", server)
            [self.key] = [key.public_key for key in client.signing_keys()]
        self.seconds_served = time.monotonic() - launched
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
        """Those of every game, of the two new ones, and the one that was exported before."""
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
    time.sleep(club.seconds_served)  # An outage so long that it would show if it were charged.
    launched = time.monotonic()
    with new.server(club.data, *club.db) as server:
        charged = club.seconds_charged(server)
        assert 0 <= charged <= club.seconds_served + time.monotonic() - launched
        club.run("after", server)
        assert run(*typescript_program, server.http_url).split() == ["FINISHED", "FINISHED"]
    club.verify_records()
    without_db = json.loads(new.gyoji("verify", "--json", "--data", club.data))
    assert without_db["games"] > len(club.tables)

    restored = club.backup, *(("--db", postgres.new_database()) if postgres else ())
    if postgres:
        old.gyoji("store", "copy", restored[-1], "--data", club.backup)
    with old.server(*restored) as server:
        club.run("back", server)
