"""Results that are made once for all who want them, within a limit on their memory."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from gyoji_service.server.errors import too_busy
from gyoji_service.server.shares import Party, Pool

KEPT_SECONDS = 60
_OVERHEAD_BYTES = 64
_ENTRY_BYTES = 2**10


@dataclass(frozen=True)
class Parts:
    """Bytes take far less memory than live messages, and their size is known."""

    parts: Sequence[bytes]

    @property
    def size(self) -> int:
        return sum(map(len, self.parts)) + _OVERHEAD_BYTES * len(self.parts)


T = TypeVar("T", bound=Parts)


@dataclass
class _Entry(Generic[T]):
    result: T | None = None
    size: int = 0
    users: int = 0
    kept_seconds: int = KEPT_SECONDS
    making: asyncio.Lock = field(default_factory=asyncio.Lock)


class SharedResults(Generic[T]):
    """A result stays while it is used, and then for a minute unless its room is needed."""

    def __init__(self, limit_bytes: int) -> None:
        self._limit = limit_bytes
        self._in_use = Pool(limit_bytes, too_busy)
        self._size = 0
        self._entries: dict[Hashable, _Entry[T]] = {}
        self._unused: OrderedDict[Hashable, asyncio.TimerHandle] = OrderedDict()

    @asynccontextmanager
    async def using(
        self, party: Party, key: Hashable, make: Callable[[T | None], Awaitable[T]]
    ) -> AsyncIterator[T]:
        """Callers take turns at `make`, which gets the last result and returns it if it will do."""
        entry = self._entries.setdefault(key, _Entry())
        if expiry := self._unused.pop(key, None):
            expiry.cancel()
        entry.users += 1
        try:
            async with entry.making:
                result = await make(entry.result)
                if result is not entry.result:
                    self._keep(entry, result)
            with self._in_use.holding(party, result.size, shared=result):
                yield result
        finally:
            entry.users -= 1
            if not entry.users and entry.result is None:
                del self._entries[key]
            elif not entry.users:
                loop = asyncio.get_running_loop()
                self._unused[key] = loop.call_later(entry.kept_seconds, self._drop, key)

    def clear(self) -> None:
        """A result that is in use goes as soon as it no longer is."""
        for key in list(self._unused):
            self._drop(key)
        for entry in self._entries.values():
            entry.kept_seconds = 0

    def _keep(self, entry: _Entry[T], result: T) -> None:
        growth = result.size + _ENTRY_BYTES - entry.size
        while self._size + growth > self._limit:
            if not self._unused:
                raise too_busy()
            self._drop(next(iter(self._unused)))
        self._size += growth
        entry.result, entry.size = result, entry.size + growth

    def _drop(self, key: Hashable) -> None:
        self._unused.pop(key).cancel()
        self._size -= self._entries.pop(key).size
