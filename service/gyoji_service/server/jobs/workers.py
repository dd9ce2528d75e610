"""Other processes, for work that is long or that a caller could make long."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

from pebble import ProcessExpired, ProcessPool

from gyoji_service.server.errors import exhausted, unavailable

P = ParamSpec("P")
T = TypeVar("T")

_MEMORY_BYTES = 2 * 2**30


class Workers:
    """They start when first needed. Work and its results must pickle."""

    def __init__(self, at_once: int, seconds: float) -> None:
        self._at_once = at_once
        self._seconds = seconds
        self._pool: Any = None

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if not (self._pool and self._pool.active):  # A worker that is killed can break the pool.
            self.close()
            spawning: Any = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(self._at_once, initializer=_settle_in, context=spawning)
        job = self._pool.schedule(partial(work, *args, **kwargs), timeout=self._seconds)
        try:
            # Cancelling a job that has begun would kill its process, which is slow to replace.
            result: T = await asyncio.shield(asyncio.wrap_future(job))
            return result
        except (TimeoutError, MemoryError):
            raise exhausted(
                "TOO_MUCH_WORK",
                f"That takes over {self._seconds:g} seconds, or too much memory, for this server."
                " Do it on your own machine with the `gyoji` command.",
            ) from None
        except (ProcessExpired, BrokenExecutor):
            raise unavailable("WORKER_STOPPED", "One of the server's workers stopped.") from None
        finally:
            if not job.running():
                job.cancel()

    def close(self) -> None:
        if self._pool:
            self._pool.stop()
            self._pool.join()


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
