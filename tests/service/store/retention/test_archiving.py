"""`gyoji store archive`, while real servers run."""

import asyncio
import signal
from datetime import timedelta, timezone

from gyoji_domain.audit.verify import verify_record
from tests.service.api import CONCEDE, connect, fails
from tests.service.store.retention.games import FOR_EVER, LONG_LIVED, finished
from tests.support.terminal import Terminal


async def test_only_what_is_old_and_settled_is_archived(installation, tmp_path):
    async with connect(installation.nodes[-1].address) as api:
        old, disputed = await finished(api), await finished(api)
        held, running = (
            await finished(api, policy={"hold_record": True}),
            await api.sheep(**LONG_LIVED),
        )
        await disputed.FileDispute(complaint={"sequence": 1, "statement": "Wrong."})
        unplayed = await api.CreateGame(sheep={})
        await api.CancelGame(game_id=unplayed.game_id, token=unplayed.organiser_token)
        record, ends_later = await old.record(), await api.sheep(**LONG_LIVED)
        [*_, joined] = (await ends_later.ListCommits()).commits
        date = joined.time.ToDatetime(timezone(timedelta(hours=9))) + timedelta(seconds=0.1)
        await asyncio.sleep(0.2)
        await ends_later.move(CONCEDE)

        assert installation.store("archive", tmp_path, "--before", "last May").status == 2
        done = installation.store("archive", tmp_path, "--before", date.isoformat())

        assert done.status == 0
        assert f"Kept {disputed.game_id}. It has an open dispute." in done.out
        assert f"Kept {held.game_id}. Its record is held." in done.out
        assert (tmp_path / f"{old.game_id}.gyoji").read_bytes() == record
        assert (tmp_path / f"{old.game_id}.gyoji").stat().st_mode & 0o077 == 0
        assert verify_record((tmp_path / f"unreleased/{unplayed.game_id}.gyoji").read_bytes()).sound
        for game_id in (old.game_id, unplayed.game_id):
            with fails("NOT_FOUND", "GAME_ERASED"):
                await api.GetGame(game_id=game_id)
        for seat in (disputed, held, running, ends_later):
            assert (await seat.VerifyGame()).verdict.sound
            assert not list(tmp_path.rglob(f"{seat.game_id}*"))


async def test_a_run_that_is_killed_can_be_repeated(installation, tmp_path):
    async with connect(installation.nodes[0].address) as api:
        seats = [await finished(api) for _ in range(6)]
        records = {f"{seat.game_id}.gyoji": await seat.record() for seat in seats}
    arguments = ["archive", tmp_path, "--before", FOR_EVER]
    with Terminal("store", *arguments, *installation.place) as run:
        run.read_until(seats[1].game_id)
        run.process.send_signal(signal.SIGKILL)
    assert installation.store(*arguments).status == 0
    assert {name: (tmp_path / name).read_bytes() for name in records} == records
    erased = installation.verify("--json")
    assert erased.status == 0
    assert all(seat.game_id in erased.out for seat in seats)
