"""Stopping a call into a game's rules that runs on for ever, as a mistake in them can make it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from gyoji_domain.engine.boundary import CALLS, Call

SECONDS = 5.0
"""For one call. It can be that no other game is served meanwhile."""
SECONDS_IF_SUSPECT = 0.3
"""For a method that has just been stopped, so that asking again cannot hold the node for long."""

_SUSPECT_SECONDS = 600
_LOOK_SECONDS = 0.1


@contextmanager
def limiting_rules() -> Iterator[None]:
    done = threading.Event()
    threading.Thread(target=_watch, args=[done], name="time limit", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _watch(done: threading.Event) -> None:
    # Looks are counted, and not seconds, so that no call is blamed for a process that was frozen.
    looks: dict[Call, int] = {}
    suspects: TTLCache[object, bool] = TTLCache(1000, _SUSPECT_SECONDS)
    while not done.wait(_LOOK_SECONDS):
        calls = CALLS.copy()
        looks = {call: looks.get(call, -1) + 1 for call in calls.values()}
        for thread, call in calls.items():
            limit = SECONDS_IF_SUSPECT if call.function in suspects else SECONDS
            if looks[call] * _LOOK_SECONDS >= limit:
                suspects[call.function] = True
                call.stop(thread)
