"""Sharing long work out among the machine's cores, in memory that does not grow with it."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from itertools import islice
from multiprocessing import get_context, resource_tracker
from typing import Annotated, Any, TypeVar

import typer
from pebble import ProcessExpired, ProcessPool
from rich.progress import Progress

from gyoji_cli.output import error_console

T = TypeVar("T")
R = TypeVar("R")

Jobs = Annotated[
    int | None, typer.Option(min=1, max=256, help="How many processes. Default: one for each core.")
]

_BATCH = 50


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_batches(work: Callable[[list[T]], R], items: Iterable[T], jobs: int | None) -> Iterator[R]:
    """Each batch's result, in order. Only a few batches are ever taken from `items` ahead."""
    rest, jobs = iter(items), jobs or usable_cores()
    batches = iter(lambda: list(islice(rest, _BATCH)), [])
    first = list(islice(batches, 2 * jobs))
    if len(first) <= 1:  # Not worth a process.
        yield from map(work, first)
        return
    # Not forked, since the caller may have a database open.
    spawning: Any = get_context("spawn")
    deaf = signal.SIGINT, signal.SIG_IGN
    pool: Any = ProcessPool(min(jobs, len(first)), 0, signal.signal, deaf, spawning)
    try:
        with _holding_back_ctrl_c():
            pending: deque[Future[R]] = deque(pool.schedule(work, [batch]) for batch in first)
        while pending:
            yield pending.popleft().result()
            pending.extend(pool.schedule(work, [batch]) for batch in islice(batches, 1))
    except ProcessExpired:
        raise OSError("One of the processes died. It may have lacked memory.") from None
    finally:
        pool.stop()
        pool.join()


def _holding_back_ctrl_c() -> ExitStack:
    """Processes inherit this, and so print no traceback if it comes while they start."""
    until = ExitStack()
    if hasattr(signal, "pthread_sigmask"):
        resource_tracker.ensure_running()  # Its start would let the signal through again.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        until.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
    return until


def progress_bar() -> Progress:
    return Progress(console=error_console, transient=True, disable=not error_console.is_terminal)
