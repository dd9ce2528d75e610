"""Monte Carlo search: try the likeliest moves on many imagined deals, and play each one on.

All moves meet the same deals and the same luck, so few playouts tell them apart. After each round
the worse half is dropped (sequential halving).

With no appraisal, playing on greedily would cost much and tell nothing. So the playouts are then
random, and stop at a change of the scores, which leaves the budget for many more deals.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from google.protobuf.message import Message

from gyoji_domain.bots import greedy
from gyoji_domain.bots.appraisal import Appraisal
from gyoji_domain.bots.imagining import ImaginedTable, Spent, after
from gyoji_domain.bots.trials import standing
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.numbers import any_of

_FIRST_DEALS = 3
_LONGEST_PLAYOUT = 200
_LONGEST_RANDOM_PLAYOUT = 1000
# Overruling greedy must raise the odds by this much. They stop at 1, so every turn ends.
_LEAST_GAIN = 0.003
# On a crowded table a playout compares far more moves than this, so fewer playouts are made.
_COMPARISONS_A_PLAYOUT = 80


def best_move(
    table: ImaginedTable, seat: int, options: Sequence[Message], playouts: int, rounds: int
) -> Message:
    """The best move found in at most so many playouts. A random one lasts at least `rounds`."""
    appraisal, moves = table.mind.appraisal, greedy.ranked(table, seat, options)
    # The order means little without an appraisal, so half the budget goes on trying them all.
    breadth = max(appraisal.breadth, playouts // _FIRST_DEALS // 2 * appraisal.goes_by_scores)
    del moves[max(1, min(breadth, playouts // _FIRST_DEALS)) :]
    trial = _Trial(appraisal, seat, moves, playouts, rounds)
    deals = _FIRST_DEALS
    with suppress(Spent):
        while len(trial.totals) > 1:
            for _ in range(deals):
                trial.play_each(table.mind.imagine())
            trial.drop_the_worse_half()
            alive = len(trial.totals)
            deals = max(1, trial.playouts // alive // max(1, math.ceil(math.log2(alive))))
    return moves[trial.standings()[0]]


class _Trial:
    """The moves still in the running, by their place in greedy's order, and the budget left."""

    def __init__(
        self, appraisal: Appraisal[Any], seat: int, moves: list[Message], playouts: int, rounds: int
    ) -> None:
        self.appraisal, self.seat, self.moves, self.rounds = appraisal, seat, moves, rounds
        self.totals = dict.fromkeys(range(len(moves)), 0.0)
        self.deals = 0
        self.playouts = playouts
        self.comparisons = playouts * _COMPARISONS_A_PLAYOUT

    def play_each(self, deal: ImaginedTable) -> None:
        """A deal counts only if every move gets to meet it."""
        self.playouts -= len(self.totals)
        if self.playouts < 0:
            raise Spent
        play_on = self._play_at_random if self.appraisal.goes_by_scores else self._play_on
        self.totals = {
            place: total + play_on(deal, self.moves[place]) for place, total in self.totals.items()
        }
        self.deals += 1

    def standings(self) -> list[int]:
        """Best first. Moves that always come to the same are one plan, so only one is named."""
        plans = {round(self.totals[place], 9): place for place in sorted(self.totals, reverse=True)}
        head_start = _LEAST_GAIN * self.deals
        return sorted(plans.values(), key=lambda p: -self.totals[p] - (0 if p else head_start))

    def drop_the_worse_half(self) -> None:
        kept = self.standings()[: max(2, (len(self.totals) + 1) // 2)]
        self.totals = {place: self.totals[place] for place in kept}

    def _play_on(self, deal: ImaginedTable, move: Message) -> float:
        """The seat's odds after this move and greedy play by all up to the horizon."""
        appraisal, horizon = self.appraisal, self.appraisal.horizon
        last_turn = math.inf if horizon is None else appraisal.turn(deal.state) + horizon
        table = after(deal, self.seat, move)
        ties = Stream(deal.chance.key, "ties")
        for _ in range(_LONGEST_PLAYOUT):
            state = table.state
            if state.outcome is not None:
                break
            if appraisal.turn(state) >= last_turn and not appraisal.unsettled(state):
                break
            mover = table.rules.waiting_for(state)[0]
            moves = greedy.options(table, mover)
            self.comparisons -= len(moves)
            if self.comparisons < 0:
                raise Spent
            table.play(mover, greedy.best_of(table, mover, moves, ties))
        return appraisal.odds(table.state, self.seat)

    def _play_at_random(self, deal: ImaginedTable, move: Message) -> float:
        """The seat's standing when the scores have next changed, with a bonus for a win."""
        rules, dice = deal.rules, Stream(deal.chance.key, "playout")
        scores, table = list(rules.scores_so_far(deal.state)), after(deal, self.seat, move)
        for made in range(_LONGEST_RANDOM_PLAYOUT):
            if (state := table.state).outcome is not None:
                result = 2 * self.appraisal.odds(state, self.seat) - 1
                return standing(rules, state, self.seat) + result
            if made % rules.seats == 0:  # Once a round, since asking can cost as much as a move.
                before, scores = scores, list(rules.scores_so_far(state))
                if scores != before and made >= self.rounds * rules.seats:
                    break
            waited = rules.waiting_for(state)
            mover = waited[dice.below(len(waited))] if len(waited) > 1 else waited[0]
            table.play(mover, any_of(rules.legal(state, mover), dice))
        return standing(rules, table.state, self.seat)
