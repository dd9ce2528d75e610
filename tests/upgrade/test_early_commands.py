"""The new version's commands, run on a store of 0.1.0 before its server has been upgraded."""

import shutil
from pathlib import Path

from gyoji_service.store import open_store
from tests.clients.cli.terminal import gyoji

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
