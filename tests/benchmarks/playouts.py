"""Random playouts of any registered game, as one line of JSON.

    python tests/benchmarks/playouts.py animals --seconds 8

A decision is listing the legal actions, picking one uniformly and applying it. Dealing is timed
but not counted, and the first quarter of the time is discarded as warm-up. Games with starter
decks go round every pairing of the first four. Views and clones are taken of mid-game states.
"""

import argparse
import json
import time
from itertools import count, product
from random import Random

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji_domain.engine.table import dealt
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.games import GAMES

_DECKS = 4


def deals(rules):
    """Endless games, each just dealt."""
    names = [deck.name for deck in rules.starter_decks()][:_DECKS]
    decks = [rules.read_deck(Deck(name=name)) for name in names] or [[]]
    pairings = list(product(decks, repeat=rules.seats))
    for game in count():
        yield dealt(rules, game.to_bytes(32), pairings[game % len(pairings)])


def play_out(table, rng, most=1_000_000):
    """Play at random, and return how many decisions that took."""
    rules, state, decisions = table.rules, table.state, 0
    while state.outcome is None and decisions < most:
        seat = rules.waiting_for(state)[0]
        table.play(seat, rng.choice(rules.legal(state, seat)))
        decisions += 1
    return decisions


def measure(batch, seconds):
    """Run `batch`, which returns how many operations it did, for so long."""
    for length in (seconds / 4, seconds * 3 / 4):
        operations = batches = 0
        wall, cpu = time.perf_counter(), time.process_time()
        while not batches or time.perf_counter() - wall < length:
            operations += batch()
            batches += 1
    return {
        "per_s": round(operations / (time.perf_counter() - wall)),
        "cpu_us": round((time.process_time() - cpu) / operations * 1e6, 1),
        "ops_per_batch": round(operations / batches, 1),
    }


def benchmark(game, seconds):
    rules, rng = GAMES[game](), Random(0)
    tables = deals(rules)
    decisions = measure(lambda: play_out(next(tables), rng), seconds)
    middles = [next(tables) for _ in range(32)]
    for table in middles:
        play_out(table, rng, most=decisions["ops_per_batch"] // 2)
    seat = Viewer(0)

    def view(state):
        """Of a copy, since a state may keep what its first viewer saw."""
        return rules.view(state.clone(), seat)

    return {
        "engine": "gyoji",
        "game": game,
        "decisions": decisions,
        "clones": measure(lambda: len([t.state.clone() for t in middles]), seconds / 8),
        "views": measure(lambda: len([view(t.state) for t in middles]), seconds / 8),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time random playouts.")
    parser.add_argument("game", choices=list(GAMES))
    parser.add_argument("--seconds", type=float, default=8)
    arguments = parser.parse_args()
    print(json.dumps(benchmark(arguments.game, arguments.seconds)))
