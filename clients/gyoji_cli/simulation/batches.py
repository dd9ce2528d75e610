"""Sharing a playtest's games out among processes."""

import hashlib
import random
import signal
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from pebble import ProcessExpired, ProcessPool

from gyoji_cli.simulation.timed_bots import TimedBots
from gyoji_domain.playtest.own_bots import Bot, is_own
from gyoji_domain.playtest.plan import Plan
from gyoji_domain.playtest.playing import Failure, Result, play

# So many games are about a second's work: enough to be worth sending, and the bar still moves.
_BATCH_SIZES = {"random": 250, "greedy": 5, "search": 1}
_OWN_BOTS_BATCH = 5


@dataclass(frozen=True, slots=True)
class Batch:
    results: list[Result | Failure]
    started: float
    ended: float


@contextmanager
def batches(plan: Plan, games: int, jobs: int, bot_seconds: float) -> Iterator[Iterable[Batch]]:
    """Games 1 to `games`, in order. Enter before starting any thread, as this may fork."""
    sizes = [_BATCH_SIZES.get(bot, _OWN_BOTS_BATCH) for bot in plan.bots]
    size = max(1, min(games // (4 * jobs), *sizes))
    shares = [range(first, min(first + size, games + 1)) for first in range(1, games + 1, size)]
    with (
        TemporaryDirectory() as notes,
        ProcessPool(min(jobs, len(shares)), initializer=_start_process) as pool,
    ):
        bots = TimedBots(bot_seconds, Path(notes))
        try:
            yield pool.map(partial(_play, plan, bots), shares).result()
        except ProcessExpired as death:
            if any(map(is_own, plan.bots)):
                raise bots.why_it_ended(death.pid) from None
            raise OSError("A process that played games died. It may have lacked memory.") from None
        finally:
            pool.stop()  # type: ignore[no-untyped-call]


def busy_seconds(spans: Iterable[tuple[float, float]]) -> float:
    """How long at least one process was playing."""
    total, reached = 0.0, float("-inf")
    for started, ended in sorted(spans):
        total += max(0.0, ended - max(started, reached))
        reached = max(reached, ended)
    return total


def _start_process() -> None:
    sys.stdout = sys.stderr  # What a bot or a game prints must not get into the report.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A bot that is stuck would run no handler.


def _play(plan: Plan, bots: TimedBots, numbers: range) -> Batch:
    rules = plan.rules()
    started = time.perf_counter()
    results = [play(plan, rules, number, _own_bots(plan, bots, number)) for number in numbers]
    return Batch(results, started, time.perf_counter())


def _own_bots(plan: Plan, bots: TimedBots, number: int) -> dict[int, Bot]:
    own = {seat: bots.load(bot, seat, number) for seat, bot in enumerate(plan.bots) if is_own(bot)}
    if own:
        # So that a bot which uses `random` repeats its games. The seed would tell the deal.
        random.seed(hashlib.sha256(plan.seed_of(number).encode()).digest())
    return own
