"""Judging a game that has no appraisal, by the scores that it reports."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from cachetools import LRUCache, cached

from gyoji.api.common.v1.outcome_pb2 import Outcome
from gyoji_domain.bots.trials import trial_games
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.teams import with_partners

_MOVES_OF_A_SHORT_GAME = 120


def has_scores_in_reach(rules: AnyRules) -> bool:
    """Whether a short playout can come to a score: one so far, or that of a short game's end."""
    if rules.keeps_scores:
        return True
    lengths = [game.moves for game in trial_games(rules) if _scores(rules, game.state)]
    return bool(lengths) and fmean(lengths) <= _MOVES_OF_A_SHORT_GAME


def standing(rules: AnyRules, state: Any, seat: int) -> float:
    """The lead of the seat's team, as a share of a usual lead at the end. More is better."""
    lead = _lead(rules, _scores(rules, state), seat)
    return lead / _usual_lead(rules) if lead else 0.0


def _scores(rules: AnyRules, state: Any) -> Sequence[int]:
    """The final scores can count what was secret until then."""
    final: Sequence[int] = state.outcome.scores if state.outcome else ()
    return final or (rules.scores_so_far(state) if rules.keeps_scores else ())


def _lead(rules: AnyRules, figures: Sequence[int], seat: int) -> float:
    if not figures:
        return 0.0
    ours = with_partners(rules.teams, [seat])
    theirs = [figure for other, figure in enumerate(figures) if other not in ours]
    return fmean([figures[partner] for partner in ours]) - fmean(theirs or [0])


def _merits(outcome: Outcome, seats: int) -> list[int]:
    return [-place for place in outcome.places] or [s in outcome.winners for s in range(seats)]


@cached(LRUCache(64), key=lambda rules: (type(rules), rules.options.SerializeToString()))
def _usual_lead(rules: AnyRules) -> float:
    """From a few random games. It is negative where the lowest score wins, as in Hearts."""
    leads, agreement = [], 0.0
    for game in trial_games(rules):
        scores, outcome = _scores(rules, game.state), game.state.outcome or Outcome()
        for seat in range(rules.seats):
            leads.append(lead := _lead(rules, scores, seat))
            agreement += lead * _lead(rules, _merits(outcome, rules.seats), seat)
    size = fmean(map(abs, leads or [0])) or 1.0
    has_rivals = len(rules.teams or range(rules.seats)) > 1
    return -size if agreement < 0 and has_rivals else size
