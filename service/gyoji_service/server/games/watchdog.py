"""Stopping a call that runs on for ever, as a mistake in a game's rules can make it."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

T = TypeVar("T")

_LOOK_EVERY_SECONDS = 0.25

_lock = threading.Lock()
_deadlines: dict[int, float] = {}
"""By thread."""


class _Overran(BaseException):
    """No `except Exception` in the rules can swallow it."""


def run_for_at_most(seconds: float, work: Callable[[], T]) -> T:
    """Raises TimeoutError, whose cause says where it was. Only Python code can be interrupted."""
    _start_watching()
    thread = threading.get_ident()
    try:
        try:
            _deadlines[thread] = time.monotonic() + seconds
            return work()
        finally:
            with _lock:
                _deadlines.pop(thread, None)
    except _Overran as overran:
        raise TimeoutError(f"The game's rules ran for more than {seconds:g} s.") from overran


@contextmanager
def unwatched() -> Iterator[None]:
    """Within such work, a part that is neither timed nor interrupted."""
    thread = threading.get_ident()
    with _lock:
        left = _deadlines.pop(thread, 0) - time.monotonic()
    try:
        yield
    finally:
        _deadlines[thread] = time.monotonic() + left


@cache
def _start_watching() -> None:
    threading.Thread(target=_watch, name="watchdog", daemon=True).start()


def _watch() -> None:
    # Signals reach only the main thread, and a server may be running in another.
    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
    while True:
        time.sleep(_LOOK_EVERY_SECONDS)
        with _lock:
            for thread, deadline in _deadlines.copy().items():
                if deadline < time.monotonic():
                    del _deadlines[thread]
                    interrupt(ctypes.c_ulong(thread), ctypes.py_object(_Overran))
