"""Group commit: one writer makes durable, in one transaction, whatever has queued up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from gyoji_service.store.errors import Conflict, StoreUnavailable
from gyoji_service.store.rows import Row
from gyoji_service.store.store import Store

_GROUP_LIMIT = 256

_Entry = tuple[Row, asyncio.Future[None]]


class Writer:
    def __init__(self, store: Store, on_group: Callable[[int], None]) -> None:
        self._store = store
        self._on_group = on_group
        self._queue: list[_Entry] = []
        self._group: list[_Entry] = []
        self._thread = ThreadPoolExecutor(1, "gyoji-writer")
        self._draining: asyncio.Task[None] | None = None

    def save(self, row: Row) -> asyncio.Future[None]:
        """Done when the row is durable. Raises Conflict or StoreUnavailable."""
        saved = asyncio.get_running_loop().create_future()
        self._queue.append((row, saved))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return saved

    def give_up(self, cause: str) -> None:
        """Fail every row that waits. Those that are being written may still become durable."""
        for _, saved in (*self._group, *self._queue):
            if not saved.done():
                saved.set_exception(StoreUnavailable(cause))

    def between_groups(self, work: Callable[[], None]) -> asyncio.Future[None]:
        """Run something that must wait for as long as a write does."""
        return asyncio.wrap_future(self._thread.submit(work))

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown(cancel_futures=True)

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while queue := [entry for entry in self._queue if not entry[1].done()]:
            self._group, self._queue = queue[:_GROUP_LIMIT], queue[_GROUP_LIMIT:]
            rows = [row for row, _ in self._group]
            errors = await loop.run_in_executor(self._thread, self._write, rows)
            self._on_group(errors.count(None))
            for (_, saved), error in zip(self._group, errors, strict=True):
                if saved.done():
                    continue
                if error:
                    saved.set_exception(error)
                else:
                    saved.set_result(None)
        self._queue, self._group, self._draining = [], [], None

    def _write(self, rows: list[Row]) -> list[Exception | None]:
        try:
            self._store.log.append(rows)
        except Exception as error:
            # One conflict rolls back the whole group, and does not say whose it was.
            if isinstance(error, Conflict) and len(rows) > 1:
                half = len(rows) // 2
                return self._write(rows[:half]) + self._write(rows[half:])
            return [error] * len(rows)
        return [None] * len(rows)
