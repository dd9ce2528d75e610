"""The requests of a stream, for a handler that also waits for other things."""

import asyncio
from collections.abc import AsyncIterator
from typing import Generic, TypeVar

from gyoji_service.server.storage.async_store import unattended

T = TypeVar("T")


class Inbox(Generic[T]):
    """It reads a little ahead, and sets `wake` when a request has come or the last has."""

    def __init__(self, requests: AsyncIterator[T], wake: asyncio.Event) -> None:
        self._waiting: asyncio.Queue[T] = asyncio.Queue(1)
        self._reading = unattended(self._read(requests, wake))
        self._reading.add_done_callback(lambda _: wake.set())

    def take(self) -> T | None:
        return None if self._waiting.empty() else self._waiting.get_nowait()

    def has_ended(self) -> bool:
        """Whether all that the caller will send is taken. Raises if a request was unreadable."""
        if has_ended := self._reading.done() and self._waiting.empty():
            self._reading.result()
        return has_ended

    def close(self) -> None:
        self._reading.cancel()

    async def _read(self, requests: AsyncIterator[T], wake: asyncio.Event) -> None:
        async for request in requests:
            await self._waiting.put(request)
            wake.set()
