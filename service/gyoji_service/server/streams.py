"""The node's open streams: how many there may be, their heartbeats, and their end."""

import asyncio
import time
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager

from gyoji_service.server.context import Call
from gyoji_service.server.errors import ApiError, exhausted, unavailable
from gyoji_service.server.settings import Limits
from gyoji_service.server.shares import Pool

HEARTBEAT_SECONDS = 15


class ResponseStream:
    """It holds no queue: whoever serves it reads from the log at the pace of its reader."""

    def __init__(self, call: Call, streams: "ResponseStreams") -> None:
        self.call = call
        self.task = asyncio.current_task()
        self.wake = asyncio.Event()
        self.heartbeat_due = True
        self.active_at = time.monotonic()
        self.waiting = False
        self._streams = streams

    def sending(self) -> None:
        """Call this before each message."""
        if self._streams.draining:
            raise shutting_down()
        self.heartbeat_due = False
        self.active_at = time.monotonic()

    async def wait(self) -> None:
        """Until there may be something to send."""
        self.waiting = True
        await self.wake.wait()
        self.waiting = False
        self.wake.clear()
        if self._streams.draining:
            raise shutting_down()

    async def wait_until(self, deadline: float) -> bool:
        """The same for a unary call, which has no heartbeats. False once the deadline is past."""
        self.sending()
        try:
            async with asyncio.timeout_at(deadline):
                await self.wait()
        except TimeoutError:
            return False
        return asyncio.get_running_loop().time() < deadline


class ResponseStreams:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._stalled: set[ResponseStream] = set()
        self._places = Pool(limits.streams, self._too_many)
        self.open: set[ResponseStream] = set()
        self.draining = False

    @contextmanager
    def serving(self, call: Call, listeners: set[asyncio.Event]) -> Iterator[ResponseStream]:
        with self._places.holding(call.party):
            stream = ResponseStream(call, self)
            self.open.add(stream)
            listeners.add(stream.wake)
            try:
                yield stream
            finally:
                listeners.discard(stream.wake)
                self.open.discard(stream)

    def _too_many(self) -> ApiError:
        message = f"This node takes {self._limits.streams} streams, and has no more for you."
        return exhausted("TOO_MANY_STREAMS", f"{message} Close one, or try later.")

    def tick(self) -> None:
        """Send the heartbeats that are due, and cut off whoever has stopped reading."""
        now, suspects, self._stalled = time.monotonic(), self._stalled, set()
        for stream in self.open:
            quiet = now - stream.active_at
            if stream.waiting:
                if quiet >= HEARTBEAT_SECONDS:
                    stream.heartbeat_due = True
                    stream.wake.set()
            elif quiet >= self._limits.stalled_seconds and stream.task:
                # Twice running, since a stream that has just woken looks the same once.
                self._stalled.add(stream)
                if stream in suspects and not stream.call.cut_off:
                    stream.call.cut_off = True
                    stream.task.cancel()

    def drain(self) -> None:
        self.draining = True
        for stream in self.open:
            stream.wake.set()


def in_step() -> Awaitable[None]:
    """End a stage of a move: let the other moves that are under way get this far too.

    Each stage then runs over all of them while its code is in the processor's caches, their commits
    share a transaction, and their messages leave together. A move costs more without it.
    """
    return asyncio.sleep(0)


def shutting_down() -> ApiError:
    return unavailable("SHUTTING_DOWN", "This node is shutting down.")


def cut_off() -> ApiError:
    message = "You stopped reading this stream. Open it again from the last version that you have."
    return exhausted("STREAM_NOT_READ", message)
