"""Other processes, for work that is long or that a caller could make long."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from functools import partial
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from gyoji_service.server.errors import exhausted, unavailable
from gyoji_service.server.shares import Party, Turns, strangers_half

T = TypeVar("T")

_MEMORY_BYTES = 2 * 2**30


class Workers:
    """They start when first needed. Work and its results must pickle."""

    def __init__(self, at_once: int, seconds: float) -> None:
        self._at_once = at_once
        self._seconds = seconds
        self._turns = Turns(at_once)
        self._pools: dict[bool, Any] = {}
        """A pool starts all its processes at once, so strangers have a smaller one."""

    async def run(self, party: Party, work: Callable[[], T], rank: int = 0) -> T:
        try:
            return await self._turns.run(
                party, partial(self._start, work, party.is_a_stranger), rank
            )
        except (TimeoutError, MemoryError):
            raise exhausted(
                "TOO_MUCH_WORK",
                f"That takes over {self._seconds:g} seconds, or too much memory, for this server."
                " Do it on your own machine with the `gyoji` command.",
            ) from None
        except (ProcessExpired, BrokenExecutor):
            raise unavailable("WORKER_STOPPED", "One of the server's workers stopped.") from None

    def _start(self, work: Callable[[], T], for_a_stranger: bool) -> "Future[T]":
        pool = self._pools.get(for_a_stranger)
        if not (pool and pool.active):  # A worker that is killed can break its pool.
            _stop(pool)
            size = strangers_half(self._at_once) if for_a_stranger else self._at_once
            spawning: Any = multiprocessing.get_context("spawn")
            pool = ProcessPool(size, initializer=_settle_in, context=spawning)
            self._pools[for_a_stranger] = pool
        job: Future[T] = pool.schedule(work, timeout=self._seconds)
        return job

    def close(self) -> None:
        for pool in self._pools.values():
            _stop(pool)


def _stop(pool: Any) -> None:
    if pool:
        pool.stop()
        pool.join()


def _settle_in() -> None:
    """Give way to the server, leave Ctrl-C to it, and do not outlive it even after kill -9."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    if sys.platform == "linux":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        if most == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, most))
    threading.Thread(target=_follow_the_server, daemon=True).start()


def _follow_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
