"""The new version's commands, run on a store of 0.1.0 before its server has been upgraded."""

import shutil
from pathlib import Path

from gyoji_service.store import open_store
from tests.clients.cli.terminal import gyoji
from tests.postgres import Postgres

OLD_STORE = Path(__file__).parents[1] / "released/format-1/store"


def test_they_leave_the_store_and_its_backup_in_the_old_format(tmp_path):
    data, backup = shutil.copytree(OLD_STORE, tmp_path / "data"), tmp_path / "backup"
    gyoji("key", "add", "newcomers", "--data", data)
    refused = gyoji("judge", "add", "Ann", "--for-host", "newcomers", "--data", data)
    assert "Upgrade its server first" in refused.err
    assert not refused.out
    gyoji("store", "copy", backup, "--data", data)
    for folder in (data, backup):
        with open_store(folder, None) as store:
            assert store.registry.format == 1


def test_on_postgresql_only_an_upgrade_takes_the_heartbeat_from_the_old_nodes(tmp_path):
    """Without it they stop, and once restarted they charge the outage to the players."""
    data = shutil.copytree(OLD_STORE, tmp_path / "data")
    with Postgres() as postgres:
        url = postgres.new_database()
        assert gyoji("store", "copy", url, "--data", data).status == 0
        postgres.run(url, "CREATE TABLE gyoji_heartbeat (beat_ms BIGINT)")
        ports = ("--port", "0", "--http-port", "0")
        no_keys = gyoji("serve", *ports, "--data", tmp_path / "elsewhere", "--db", url)
        assert "it lacks store.secret" in no_keys.err
        assert postgres.run(url, "SELECT * FROM gyoji_heartbeat") == []
        assert gyoji("store", "reindex", "--data", data, "--db", url).status == 0
        assert postgres.run(url, "SELECT * FROM gyoji_heartbeat") == []
