"""How often a side wins when the replay's curve gives it a certain chance, in fresh games."""

import argparse
import random
from statistics import fmean

from gyoji.api.v1.record_pb2 import Record
from gyoji_domain.audit.replay import OpenRecord
from gyoji_domain.games import GAMES
from gyoji_domain.replays.review import appraisal_for, curve
from tests.domain.audit.games import seated
from tests.support.replays import play_out

BANDS = 5


def forecasts(kind, bot, games):
    """For each turn of each game, the first seat's chance and what came of it."""
    decks = [deck.name for deck in GAMES[kind]().starter_decks()] or [""]
    for number in range(games):
        dice = random.Random(f"calibration {number}")
        seed = dice.randbytes(32)
        game = play_out(seated(kind, seed, decks=dice.choices(decks, k=2)), [bot] * 2, seed)
        record = OpenRecord(Record(), game.commits, game.packs, game.match, {})
        *turns, end = curve(record, appraisal_for(record))
        yield from ((turn.seats[0], end.seats[0]) for turn in turns)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=list(GAMES))
    parser.add_argument("--bot", default="greedy")
    parser.add_argument("--games", type=int, default=600)
    pairs = list(forecasts(**vars(parser.parse_args())))
    for band in range(BANDS):
        if within := [pair for pair in pairs if min(int(pair[0] * BANDS), BANDS - 1) == band]:
            said, won = map(fmean, zip(*within, strict=True))
            print(f"{len(within):6,} turns: the curve said {said:4.0%}, and {won:4.0%} were won")
    usual = fmean(won for _, won in pairs)
    error = fmean((said - won) ** 2 for said, won in pairs)
    blind = fmean((usual - won) ** 2 for _, won in pairs)
    print(f"Brier score {error:.3f}, against {blind:.3f} for always saying {usual:.0%}")


if __name__ == "__main__":
    main()
