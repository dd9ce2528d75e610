"""Judging a game that has no appraisal, by the scores that it reports."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from cachetools import LRUCache, cached

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.common.v1.outcome_pb2 import Outcome
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.numbers import any_of
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.table import dealt
from gyoji_domain.engine.teams import with_partners

_TRIAL_GAMES = 4
_LONGEST_TRIAL = 1000


def standing(rules: AnyRules, state: Any, seat: int) -> float:
    """The lead of the seat's team, as a share of a usual lead at the end. More is better."""
    lead = _lead(rules, _scores(rules, state), seat)
    return lead / _usual_lead(rules) if lead else 0.0


def _scores(rules: AnyRules, state: Any) -> Sequence[int]:
    if rules.keeps_scores:
        return rules.scores_so_far(state)
    return state.outcome.scores if state.outcome else ()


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
    starters = [rules.read_deck(Deck(name=deck.name)) for deck in rules.starter_decks()[:1]]
    leads, agreement = [], 0.0
    for number in range(_TRIAL_GAMES):
        key = bytes([number])
        table, dice = dealt(rules, key, (starters or [[]]) * rules.seats), Stream(key, "trial")
        for _ in range(_LONGEST_TRIAL):
            if table.state.outcome is not None:
                break
            waited = rules.waiting_for(table.state)
            seat = waited[dice.below(len(waited))]
            table.play(seat, any_of(rules.legal(table.state, seat), dice))
        scores, outcome = _scores(rules, table.state), table.state.outcome or Outcome()
        for seat in range(rules.seats):
            leads.append(lead := _lead(rules, scores, seat))
            agreement += lead * _lead(rules, _merits(outcome, rules.seats), seat)
    size = fmean(map(abs, leads)) or 1.0
    has_rivals = len(rules.teams or range(rules.seats)) > 1
    return -size if agreement < 0 and has_rivals else size
