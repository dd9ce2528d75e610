"""Taking turns at a few threads or processes."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from gyoji_service.server.shares.parties import Party, strangers_half

T = TypeVar("T")


class Turns:
    """The parties that wait go round one job at a time, so none waits behind another's queue."""

    def __init__(self, at_once: int) -> None:
        self._free, self._free_for_strangers = at_once, strangers_half(at_once)
        self._lines: dict[tuple[int, Party], deque[asyncio.Future[None]]] = {}

    async def run(self, party: Party, start: Callable[[], "Future[T]"], rank: int = 0) -> T:
        """Start a job when its turn comes. Jobs of a lower `rank` go first."""
        await self._wait(party, rank)
        try:
            job = asyncio.wrap_future(start())
        except BaseException:
            self._end_turn(party)
            raise
        # A job goes on when its caller leaves, so the turn lasts as long as the job.
        job.add_done_callback(lambda _: self._end_turn(party))
        # Its failure is then nobody's concern, but asyncio logs one that is never looked at.
        job.add_done_callback(lambda _: job.cancelled() or job.exception())
        return await asyncio.shield(job)

    async def _wait(self, party: Party, rank: int) -> None:
        turn = asyncio.get_running_loop().create_future()
        line = self._lines.setdefault((rank, party), deque())
        line.append(turn)
        self._give_out()
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._end_turn(party)
            elif turn in line:
                line.remove(turn)
            raise

    def _end_turn(self, party: Party) -> None:
        self._free += 1
        self._free_for_strangers += party.is_a_stranger
        self._give_out()

    def _give_out(self) -> None:
        while self._free:
            able = (k for k in self._lines if self._free_for_strangers or not k[1].is_a_stranger)
            if (first := min(able, key=lambda key: key[0], default=None)) is None:
                return
            line = self._lines.pop(first)
            if line and not (turn := line.popleft()).cancelled():
                self._free -= 1
                self._free_for_strangers -= first[1].is_a_stranger
                turn.set_result(None)
            if line:
                self._lines[first] = line  # At the back.
