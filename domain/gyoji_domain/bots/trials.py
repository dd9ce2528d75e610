"""Judging a game that says little about itself: by its scores, and by a few random games."""

from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean
from typing import Any, NamedTuple

from cachetools import LRUCache, cached

from gyoji.api.common.v1.deck_pb2 import Deck, DeckEntry
from gyoji.api.common.v1.outcome_pb2 import Outcome
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.numbers import any_of
from gyoji_domain.engine.racing import may_interrupt
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.table import dealt
from gyoji_domain.engine.teams import with_partners

_GAMES = 4
_LONGEST = 1000
_MOVES_OF_A_SHORT_GAME = 120


class Findings(NamedTuple):
    usual_lead: float
    """At the end. It is negative where the lowest score wins, as in Hearts."""
    is_soon_scored: bool
    """Whether games end with scores, and soon enough for a short playout to come to them."""
    has_interrupts: bool


def standing(rules: AnyRules, state: Any, seat: int) -> float:
    """The lead of the seat's team, as a share of a usual lead at the end. More is better."""
    lead = _lead(rules, _scores(rules, state), seat)
    return lead / trials(rules).usual_lead if lead else 0.0


@cached(LRUCache(64), key=lambda rules: (type(rules), rules.options.SerializeToString()))
def trials(rules: AnyRules) -> Findings:
    """They are always the same games, so they tell nothing of one in play."""
    leads, lengths, agreement, has_interrupts = [], [], 0.0, False
    for number in range(_GAMES):
        with suppress(Exception):  # As when it cannot be dealt without the players' own decks.
            state, moves, offered_an_interrupt = _played(rules, bytes([number]))
            has_interrupts |= offered_an_interrupt
            if scores := _scores(rules, state):
                lengths.append(moves)
            for seat in range(rules.seats):
                leads.append(lead := _lead(rules, scores, seat))
                agreement += lead * _lead(rules, _merits(state.outcome or Outcome(), rules), seat)
    size = fmean(map(abs, leads or [0])) or 1.0
    has_rivals = len(rules.teams or range(rules.seats)) > 1
    is_soon_scored = bool(lengths) and fmean(lengths) <= _MOVES_OF_A_SHORT_GAME
    return Findings(-size if agreement < 0 and has_rivals else size, is_soon_scored, has_interrupts)


def _played(rules: AnyRules, key: bytes) -> tuple[Any, int, bool]:
    """A game that goes on for too long is left with no outcome."""
    table, dice = dealt(rules, key, usual_decks(rules)), Stream(key, "trial")
    moves, offered = 0, False
    while table.state.outcome is None and moves < _LONGEST:
        waited = rules.waiting_for(table.state)
        others = may_interrupt(rules, table.state, waited, range(rules.seats))
        seat = [*waited, *others][dice.below(len(waited) + len(others))]
        table.play(seat, any_of(rules.legal(table.state, seat), dice))
        moves, offered = moves + 1, offered or bool(others)
    return table.state, moves, offered


def usual_decks(rules: AnyRules) -> list[list[DeckEntry]]:
    """The first starter deck at every seat, in a game that has any."""
    starters = [rules.read_deck(Deck(name=deck.name)) for deck in rules.starter_decks()[:1]]
    return (starters or [[]]) * rules.seats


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


def _merits(outcome: Outcome, rules: AnyRules) -> list[int]:
    return [-p for p in outcome.places] or [s in outcome.winners for s in range(rules.seats)]
