"""Long work that callers ask for, kept off the event loop and the store's threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

from gyoji_service.server.errors import too_busy
from gyoji_service.server.jobs.shared import SharedResults
from gyoji_service.server.jobs.workers import Workers
from gyoji_service.server.shares import Party, Pool, Turns

P = ParamSpec("P")
T = TypeVar("T")

_JOBS = 512
_AT_ONCE = 2
_SECONDS = 20
_RESULT_BYTES = 256 * 2**20
_UPLOADED_BYTES = 512 * 2**20


class JobQueue:
    def __init__(self) -> None:
        self._threads, self._turns = ThreadPoolExecutor(_AT_ONCE, "gyoji-jobs"), Turns(_AT_ONCE)
        self._workers = Workers(_AT_ONCE, _SECONDS)
        self.places = Pool(_JOBS, too_busy)
        self.uploads = Pool(_UPLOADED_BYTES, too_busy)
        """The bytes of large requests, for as long as their calls last."""
        self.results: SharedResults[Any] = SharedResults(_RESULT_BYTES)
        """Records, replays and timelines, while callers read them."""

    async def run(self, party: Party, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """On a thread: for work on stored games, whose size is limited."""
        with self.places.holding(party):
            start = partial(self._threads.submit, partial(work, *args, **kwargs))
            return await self._turns.run(party, start)

    async def isolate(
        self, party: Party, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """In a process, and stopped if it runs long: for work on a file that a caller sent."""
        with self.places.holding(party):
            return await self._workers.run(party, partial(work, *args, **kwargs))

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self._workers.close()
