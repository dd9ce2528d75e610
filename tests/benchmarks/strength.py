"""How strong the bots are, against their targets. Exits with 1 if a rate is under its target.

python -m tests.benchmarks.strength [CONTEST ...] [--games N] [--seed S] [--playouts N]

Two-player contests use mirrored starter decks in turn, and play each deal from both seats.
"""

import argparse
import sys
import time
from collections import defaultdict
from statistics import fmean, quantiles
from typing import NamedTuple
from unittest.mock import patch

from gyoji_domain.bots import choose
from gyoji_domain.games import GAMES
from gyoji_domain.playtest import playing
from gyoji_domain.playtest.plan import make_plan
from gyoji_domain.playtest.rates import Rate


class Contest(NamedTuple):
    game: str
    bots: tuple[str, ...]
    """The first is the one measured."""
    games: int
    target: float = 0.0


CONTESTS = {
    "sheep-greedy": Contest("sheep", ("greedy",), 300),
    "sheep-search": Contest("sheep", ("search",), 40, 0.7),
    "greedy-random": Contest("animals", ("greedy", "random"), 200, 0.9),
    "search-greedy": Contest("animals", ("search", "greedy"), 160, 0.6),
}


def measure(contest, games, seed, playouts):
    """The first bot's wins, and the CPU seconds of each move that it was asked to think about."""
    rules = GAMES[contest.game]()
    plans = [
        make_plan(rules, rules.built_in_packs(), bots, (), seed, playouts=playouts)
        for bots in (contest.bots, contest.bots[::-1])[: rules.seats]
    ]
    seconds = defaultdict(list)

    def timed(bot, *arguments):
        started = time.process_time()
        move = choose(bot, *arguments)
        seconds[bot].append(time.process_time() - started)
        return move

    wins = 0
    with patch.object(playing, "choose", timed):
        for game in range(games):
            deal, seat = divmod(game, rules.seats)
            result = playing.play(plans[seat], rules, deal + 1)
            if isinstance(result, playing.Failure):
                sys.exit(str(result))
            wins += seat in result.outcome.winners
    return Rate.of(wins, games), seconds[contest.bots[0]]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("contests", nargs="*", metavar="CONTEST", help=", ".join(CONTESTS))
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", default="strength")
    parser.add_argument("--playouts", type=int)
    given = parser.parse_args()
    if unknown := set(given.contests) - set(CONTESTS):
        parser.error(f"no such contest: {', '.join(sorted(unknown))}")
    missed = False
    for name in given.contests or CONTESTS:
        contest = CONTESTS[name]
        wins, seconds = measure(contest, given.games or contest.games, given.seed, given.playouts)
        missed |= wins.rate < contest.target
        target = f", target {contest.target:.0%}" if contest.target else ""
        print(
            f"{name}: {wins.count} of {wins.total}, {wins}{target}. CPU seconds a move: mean "
            f"{fmean(seconds):.4f}, 99th percentile {quantiles(seconds, n=100)[-1]:.4f}, "
            f"longest {max(seconds):.4f}.",
            flush=True,
        )
    sys.exit(missed)


if __name__ == "__main__":
    main()
