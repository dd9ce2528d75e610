"""Fit a game's bots' weights to games that `greedy` plays. See CONTRIBUTING.md."""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from google.protobuf.message import Message
from numpy.typing import NDArray

from gyoji_domain.bots import STEPS_A_MOVE, greedy
from gyoji_domain.bots.appraisal import Appraisal, appraisal_of
from gyoji_domain.bots.imagining import Mind
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.match.seeds import seed_from_text
from gyoji_domain.engine.numbers import any_of
from gyoji_domain.engine.table import dealt
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.games import GAMES
from gyoji_domain.playtest.plan import Plan, make_plan, starter

HEADING = (
    "# The bots' weights, which only make sense together. "
    "`tools/fit_weights.py` rewrites this file.\n"
)
# Without some bad moves, the weights would never learn what makes them bad.
RANDOM_EVERY = 20
ONE_HELD_OUT_IN = 5
TRACE = 0.8
"""The λ of TD(λ): how much of a turn's target comes from beyond the next turn's estimate."""
PULL = 30.0
"""The ridge penalty, which holds a weight where it was unless the games say otherwise."""
NEWTON_STEPS = 15

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Played:
    turns: Array
    """A row of features for the start of each turn, as seat 0 sees it."""
    won: float


def move(appraisal: Appraisal[Any], state: Any, seat: int, stream: Stream) -> Message:
    """Mostly `greedy`'s, by this appraisal's weights. `choose` would use the shipped ones."""
    legal = appraisal.rules.legal(state, seat)
    if len(legal) == 1 or not stream.below(RANDOM_EVERY):
        return any_of(legal, stream)
    view = appraisal.rules.view(state, Viewer(seat))
    deal = Mind(appraisal, view, stream, STEPS_A_MOVE).imagine()
    moves = greedy.options(deal, seat)
    return greedy.ranked(deal, seat, moves)[0] if moves[1:] else moves[0]


def play(appraisal: Appraisal[Any], plan: Plan, number: int) -> Played:
    rules, key = appraisal.rules, seed_from_text(plan.seed_of(number))
    table = dealt(rules, key, [deck.cards if deck.name else () for deck in plan.pairing(number)])
    stream, rows, turn = Stream(key, "bots"), [], appraisal.turn(table.state)
    while (state := table.state).outcome is None:
        if appraisal.turn(state) != turn and not appraisal.unsettled(state):
            turn, row = appraisal.turn(state), dict.fromkeys(appraisal.weights, 0.0)
            for name, value in appraisal.features(state, 0):
                row[name] += value
            rows.append(list(row.values()))
        seat = rules.waiting_for(state)[0]
        table.play(seat, move(appraisal, state, seat, stream))
    turns = np.array(rows).reshape(len(rows), len(appraisal.weights))
    return Played(turns, appraisal.odds(state, 0))


def chances(turns: Array, weights: Array) -> Array:
    return np.asarray((1 + np.tanh(turns @ weights / 2)) / 2)


def targets(game: Played, weights: Array) -> list[float]:
    """For each turn, a blend of the later turns' estimates and the outcome."""
    found, target = [], game.won
    for estimate in chances(game.turns, weights)[::-1]:
        found.append(target)
        target = TRACE * target + (1 - TRACE) * estimate
    return found[::-1]


def fit(games: Sequence[Played], start: Array) -> Array:
    """Logistic regression by Newton's method, on targets that follow the weights as they move."""
    turns, weights = np.vstack([game.turns for game in games]), start
    for _ in range(NEWTON_STEPS):
        wanted = np.concatenate([targets(game, weights) for game in games])
        found = chances(turns, weights)
        slope = turns.T @ (found - wanted) + PULL * (weights - start)
        curve = (turns.T * found * (1 - found)) @ turns + PULL * np.eye(len(start))
        # Whole steps can overshoot where the start is far off.
        weights = weights - np.linalg.solve(curve, slope) / 2
    return weights


def log_loss(games: Sequence[Played], weights: Array) -> float:
    """How badly the weights foretell the outcomes. A coin scores 0.693."""
    losses = [np.logaddexp(0, g.turns @ weights) - g.won * (g.turns @ weights) for g in games]
    return float(np.concatenate(losses).mean())


def refit(game: str, games: int, rounds: int, seed: str) -> Mapping[str, float]:
    """Each round plays with the weights that the one before it fitted."""
    rules = GAMES[game]()
    appraisal = appraisal_of(rules)
    decks = [starter(rules, deck.name) for deck in rules.starter_decks()]
    for number in range(1, rounds + 1):
        plan = make_plan(rules, rules.built_in_packs(), ["greedy"], decks, f"{seed}/{number}")
        # The pairings take turns, so holding out the last games leaves out none of them.
        played = [play(appraisal, plan, n) for n in range(1, games + 1)]
        held_out = games // ONE_HELD_OUT_IN
        old = np.array(list(appraisal.weights.values()))
        new = fit(played[:-held_out], old).round(3)
        before, after = (log_loss(played[-held_out:], weights) for weights in (old, new))
        print(f"# Round {number}: log loss on {held_out} other games {before:.4f} -> {after:.4f}")
        appraisal.weights = dict(zip(appraisal.weights, new.tolist(), strict=True))
    return appraisal.weights


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=list(GAMES))
    parser.add_argument("--games", type=int, default=2000, help="in each round")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--seed", default="fit")
    parser.add_argument("--write", action="store_true", help="replace the game's weights.yaml")
    given = parser.parse_args(arguments)
    if given.games < ONE_HELD_OUT_IN or given.rounds < 1:
        parser.error(f"it takes at least {ONE_HELD_OUT_IN} games and one round")
    weights = refit(given.game, given.games, given.rounds, given.seed)
    text = yaml.safe_dump(dict(weights), sort_keys=False)
    if given.write:
        package = GAMES[given.game].__module__.rpartition(".")[0]
        Path(str(files(package) / "weights.yaml")).write_text(HEADING + text, "utf-8")
    else:
        print(text, end="")


if __name__ == "__main__":
    main()
