"""Sharing a playtest's games out among processes."""

import hashlib
import multiprocessing
import os
import random
import signal
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from gyoji_cli.simulation.watchdog import Watchdog
from gyoji_domain.playtest.own_bots import Bot, BotFailed, is_own
from gyoji_domain.playtest.plan import Plan
from gyoji_domain.playtest.playing import Failure, Result, play

# So many games are about a second's work: enough to be worth sending, and the bar still moves.
_BATCH_SIZES = {"random": 250, "greedy": 5, "search": 1}
_OWN_BOTS_BATCH = 5
_SECONDS_BETWEEN_CHECKS = 0.1

_watchdog: Watchdog | None = None
"""In a worker that runs the user's own bots."""


@dataclass(frozen=True, slots=True)
class Batch:
    results: list[Result | Failure]
    started: float
    ended: float


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def batches(plan: Plan, games: int, jobs: int, bot_seconds: float) -> Iterator[Iterable[Batch]]:
    """Games 1 to `games`, in order. Enter before starting any thread, as this may fork."""
    sizes = [_BATCH_SIZES.get(bot, _OWN_BOTS_BATCH) for bot in plan.bots]
    size = max(1, min(games // (4 * jobs), *sizes))
    shares = [range(first, min(first + size, games + 1)) for first in range(1, games + 1, size)]
    jobs = min(jobs, len(shares))
    # The user's bot never runs in this process, where nothing could stop it.
    watchdog = Watchdog(plan.bots, bot_seconds, jobs) if any(map(is_own, plan.bots)) else None
    if jobs == 1 and not watchdog:
        yield map(partial(_play, plan), shares)
        return
    strangers = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(watchdog,))
    try:
        yield _finished(deque(pool.submit(_play, plan, share) for share in shares), watchdog)
    finally:
        # Killed, since a bot may be stuck, or have left a thread that keeps its process alive.
        for worker in set(multiprocessing.active_children()) - strangers:
            worker.kill()
        pool.shutdown(cancel_futures=True)


def _finished(futures: deque[Future[Batch]], watchdog: Watchdog | None) -> Iterator[Batch]:
    while futures:
        while watchdog and not wait([futures[0]], _SECONDS_BETWEEN_CHECKS).done:
            watchdog.check()
        try:
            yield futures.popleft().result()
        except BrokenExecutor:
            if watchdog is None:
                raise
            raise BotFailed(
                "A process that ran your bot died. The bot may have crashed it, or used up the"
                " memory."
            ) from None


def busy_seconds(spans: Iterable[tuple[float, float]]) -> float:
    """How long at least one process was playing."""
    total, reached = 0.0, float("-inf")
    for started, ended in sorted(spans):
        total += max(0.0, ended - max(started, reached))
        reached = max(reached, ended)
    return total


def _play(plan: Plan, numbers: range) -> Batch:
    rules = plan.rules()
    started = time.perf_counter()
    results = [play(plan, rules, number, _own_bots(plan, number)) for number in numbers]
    return Batch(results, started, time.perf_counter())


def _own_bots(plan: Plan, number: int) -> dict[int, Bot]:
    if _watchdog is None:
        return {}
    own = {seat: _watchdog.load(seat, number) for seat, bot in enumerate(plan.bots) if is_own(bot)}
    # So that a bot which uses `random` gives the same games again. The seed would tell the deal.
    random.seed(hashlib.sha256(plan.seed_of(number).encode()).digest())
    return own


def _start_worker(watchdog: Watchdog | None) -> None:
    """It stops quietly on Ctrl-C, and when the command has been killed."""
    global _watchdog
    _watchdog = watchdog
    if watchdog:
        watchdog.join()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
