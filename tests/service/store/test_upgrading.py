"""A store of an older format is upgraded by whatever first writes to it, and by nothing else."""

import shutil

import pytest

from gyoji_service.store import open_store
from gyoji_service.store.registry import STORE_FORMAT
from tests.released.saved import Saved
from tests.support.terminal import gyoji

OLD = Saved("format-1")
FINISHED = OLD.manifest["games"]["sheep-finished"]["id"]
RUNNING = OLD.manifest["games"]["sheep-in-mid-choice"]["id"]
RECORDS = OLD.folder.parent / "format-2/records"


@pytest.fixture
def old(any_site, tmp_path, monkeypatch):
    """A site whose store has format 1."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(OLD.folder / "store", any_site.data)
    if any_site.db:
        assert gyoji("store", "copy", any_site.db, "--data", any_site.data).status == 0
    return any_site


def run(site, command):
    return gyoji(*command, "--data", site.data, *(("--db", site.db) if site.db else ())).status


def format_of(data, db=None):
    with open_store(data, db) as store:
        return store.registry.format


def test_a_command_that_only_reads_or_is_refused_leaves_it_as_it_is(old, tmp_path):
    for command, status in [
        (("verify",), 0),
        (("key", "list"), 0),
        (("store", "copy", "backup"), 0),
        (("store", "reindex"), 0),
        (("store", "archive", "records", "--before", "2000-01-01"), 0),
        (("judge", "add", "Ann", "--for-host", "nobody"), 2),
        (("key", "revoke", "nobody"), 2),
        (("store", "erase", FINISHED), 2),
        (("store", "erase", RUNNING, "--yes"), 2),
        (("store", "erase", "nonesuch", "--yes"), 2),
        (("store", "import", OLD.folder / "records/sheep-2.gyoji"), 1),
    ]:
        assert (run(old, command), format_of(old.data, old.db)) == (status, 1), command
    assert format_of(tmp_path / "backup") == 1


def test_a_store_of_format_2_too_is_upgraded_only_by_a_write(any_site):
    saved = Saved("format-2")
    shutil.copytree(saved.folder / "store", any_site.data)
    if any_site.db:
        assert gyoji("store", "copy", any_site.db, "--data", any_site.data).status == 0
    game_id = saved.manifest["games"]["sheep-rewound"]["id"]
    for command, status, number in [
        (("store", "erase", game_id, "a" * 20, "--yes", "--unfinished"), 2, 2),
        (("judge", "revoke", "nobody"), 2, 2),
        (("store", "erase", game_id, "--yes", "--unfinished"), 0, 3),
    ]:
        assert (run(any_site, command), format_of(any_site.data, any_site.db)) == (status, number)


def test_a_server_that_lacks_the_keys_leaves_it_as_it_is(old):
    shutil.rmtree(old.data / "keys")
    assert run(old, ("serve", "--port", "0", "--http-port", "0")) == 2
    assert format_of(old.data, old.db) == 1


@pytest.mark.parametrize(
    "command",
    [
        ("key", "add", "newcomers"),
        ("store", "erase", FINISHED, "--yes"),
        ("store", "import", RECORDS / "sheep-rewound.gyoji"),
    ],
    ids=["key", "erase", "import"],
)
def test_a_command_that_writes_upgrades_it(old, command):
    assert run(old, command) == 0
    assert format_of(old.data, old.db) == STORE_FORMAT
    assert run(old, ("verify",)) == 0


@pytest.mark.parametrize("db", ["postgres"], indirect=True)
@pytest.mark.parametrize("schema", ["public", "club"])
async def test_what_format_1_kept_beside_the_log_goes_from_any_schema(old, postgres, schema):
    postgres.run(
        old.db,
        "CREATE SCHEMA club",
        f"CREATE TABLE {schema}.gyoji_heartbeat ()",
        f"CREATE TABLE IF NOT EXISTS {schema}.gyoji_games ()",
        # As an upgraded store leaves it, when an older dump is restored over that store.
        "UPDATE gyoji_uptime SET uptime_ms = 30000",
    )
    old.db += f"?options=-csearch_path%3D{schema}"
    api = await old.start()
    assert api.node.async_store.uptime.confirmed.uptime_ms == 0
    assert format_of(old.data, old.db) == STORE_FORMAT
    tables = postgres.run(old.db, "SELECT schemaname, tablename FROM pg_tables")
    assert {(schema, "gyoji_heartbeat"), ("club", "gyoji_games")}.isdisjoint(tables)
