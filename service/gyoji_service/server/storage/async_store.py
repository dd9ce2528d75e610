"""The store as the event loop uses it: on threads, and with a heartbeat that shows it is there."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from secrets import token_hex
from typing import Any, ParamSpec, TypeVar

import structlog

from gyoji.store.v1.store_pb2 import Probe
from gyoji_service.server.metrics import Metrics
from gyoji_service.store.errors import StoreUnavailable
from gyoji_service.store.rows import Row
from gyoji_service.store.snapshot import Instant
from gyoji_service.store.store import Store
from gyoji_service.store.uptime import Uptime
from gyoji_service.store.writer import Writer

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE_SECONDS = 5
"""A heartbeat that takes longer shows that the store hangs."""

_DOWN = "The database is down."

log = structlog.get_logger()


def unattended(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """A task whose failure is no news if its callers have all left."""
    task = asyncio.create_task(work)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    return task


class AsyncStore:
    """Work may take its time while the heartbeat goes on, and is given up if that stops."""

    def __init__(self, store: Store, now: Callable[[], int] | None, metrics: Metrics) -> None:
        self.store = store
        self.shared = store.database.shared
        self.uptime = Uptime(store, now)
        self._metrics = metrics
        self._writer = Writer(store, self._count)
        self._threads = ThreadPoolExecutor(6, "gyoji-store")
        self._waits: set[asyncio.Timeout] = set()
        self._beat: asyncio.Task[None] | None = None
        self._beating = True
        self._refuses_writes = False

    @property
    def healthy(self) -> bool:
        return self._beating and not self._refuses_writes

    def now(self) -> int:
        return self.uptime.now().time_ms

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        self._fail_fast()
        job = self._threads.submit(partial(work, *args, **kwargs))
        try:
            async with asyncio.timeout(None) as wait:
                self._waits.add(wait)
                try:
                    return await asyncio.wrap_future(job)
                finally:
                    self._waits.discard(wait)
        except TimeoutError:
            raise StoreUnavailable(_DOWN) from None

    async def save(self, row: Row) -> None:
        self._fail_fast()
        try:
            await self._writer.save(row)
        except StoreUnavailable as error:
            if not self._refuses_writes:
                log.error("the store refuses writes", cause=str(error))
            self._refuses_writes = True
            self.uptime.doubt()
            raise
        self._refuses_writes = False

    async def stamp(self) -> Instant:
        """The present, sure enough for a commit."""
        if not self.uptime.is_current:
            self._fail_fast()
            try:  # A store that was down may be back, but the caller should not wait to find out.
                await asyncio.wait_for(self.beat(), None if self._beating else 1)
            except TimeoutError:
                raise StoreUnavailable(_DOWN) from None
        return self.uptime.now()

    async def beat(self) -> None:
        """Show that moves can be made now. Whoever asks meanwhile shares the same heartbeat."""
        if self._beat is None or self._beat.done():
            self._beat = unattended(self._make_beat())
        await asyncio.shield(self._beat)

    async def close(self) -> None:
        if self._beat:
            self._beat.cancel()
        await self._writer.close()
        self._threads.shutdown(cancel_futures=True)

    async def _make_beat(self) -> None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                # While nobody can move there is no heartbeat, so to the clocks it is an outage.
                if self._refuses_writes:
                    await self._writer.save(Row(f"probe:{token_hex(8)}", 1, Probe()))
                    self._refuses_writes = False
                await self._writer.between_groups(self.uptime.beat)
                if not self.uptime.is_current:  # Its answer came too late to go by.
                    await self._writer.between_groups(self.uptime.beat)
        except TimeoutError:
            self._went_down(
                cause := f"It did not answer in {PATIENCE_SECONDS} seconds.", hangs=True
            )
            raise StoreUnavailable(cause) from None
        except StoreUnavailable as error:
            self._went_down(str(error), hangs=self.shared)
            raise
        if not self._beating:
            log.info("the store is back")
        self._beating = True

    def _went_down(self, cause: str, *, hangs: bool) -> None:
        if self._beating:
            log.error("the store is down", cause=cause)
        self._beating = False
        self.uptime.doubt()
        if hangs:
            self._writer.give_up(_DOWN)
            for wait in self._waits:
                if not wait.expired():
                    wait.reschedule(0)

    def _fail_fast(self) -> None:
        # A SQLite file that takes no heartbeat, as on a full disk, can still be read.
        if self.shared and not self._beating:
            raise StoreUnavailable(_DOWN)

    def _count(self, commits: int) -> None:
        self._metrics.groups.inc()
        self._metrics.commits.inc(commits)
