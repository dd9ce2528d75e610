"""`gyoji store export`, while real servers run."""

import re

from gyoji_cli import cores
from gyoji_service.store import open_store
from tests.service.api import connect
from tests.service.store.retention.games import LONG_LIVED, finished


def rows_in(installation):
    with open_store(installation.data, installation.db, create=False) as store:
        return list(store.log.scan())


def unreleased(done):
    """How many in all, and how many that have ended. Other tests leave some in the same store."""
    counts = re.search(r"Not released: (\d+)\.\n(?:Of those, (\d+) have ended)?", done.out)
    return tuple(map(int, counts.groups(0)))


async def test_every_released_game_is_saved_and_nothing_changes(
    installation, tmp_path, monkeypatch
):
    monkeypatch.setattr(cores, "_BATCH", 2)  # So that several processes share it.
    others, others_ended = unreleased(installation.store("export", tmp_path / "earlier"))
    async with connect(installation.nodes[-1].address) as api:
        *released, erased, blocked = [await finished(api) for _ in range(7)]
        held = await finished(api, policy={"hold_record": True})
        running = await api.sheep(**LONG_LIVED)
        assert installation.store("erase", erased.game_id, "--yes").status == 0
        (tmp_path / f"{blocked.game_id}.gyoji").write_text("Mine.")
        before = rows_in(installation)

        done = installation.store("export", tmp_path, "--jobs", 2)

        assert rows_in(installation) == before
        assert (done.status, done.err.count("Left out")) == (1, 1)
        assert unreleased(done) == (others + 2, others_ended + 1)
        assert (tmp_path / f"{blocked.game_id}.gyoji").read_text() == "Mine."
        for seat in released:
            assert (tmp_path / f"{seat.game_id}.gyoji").read_bytes() == await seat.record()
        for seat in (held, running, erased):
            assert not list(tmp_path.rglob(f"{seat.game_id}*"))

        # A later run brings a record up to date.
        monkeypatch.undo()
        (tmp_path / f"{blocked.game_id}.gyoji").unlink()
        await released[0].FileDispute(complaint={"sequence": 1, "statement": "Wrong."})
        unchanged = tmp_path / f"{released[1].game_id}.gyoji"
        written = unchanged.stat().st_mtime_ns
        assert installation.store("export", tmp_path).status == 0
        assert unchanged.stat().st_mtime_ns == written
        for seat in (released[0], blocked):
            assert (tmp_path / f"{seat.game_id}.gyoji").read_bytes() == await seat.record()
