"""What a few random games show of a game that says little about itself."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache, cached

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.numbers import any_of
from gyoji_domain.engine.racing import may_interrupt
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.table import dealt

_GAMES = 4
_LONGEST = 1000


@dataclass(frozen=True)
class TrialGame:
    state: Any
    """As it was left. A game that went on for too long has no outcome."""
    moves: int
    offered_an_interrupt: bool


@cached(LRUCache(64), key=lambda rules: (type(rules), rules.options.SerializeToString()))
def trial_games(rules: AnyRules) -> Sequence[TrialGame]:
    """Always the same ones, so they tell nothing of a game in play."""
    games = []
    for number in range(_GAMES):
        with suppress(Exception):  # As when it cannot be dealt without the players' own decks.
            games.append(_played(rules, bytes([number])))
    return games


def _played(rules: AnyRules, key: bytes) -> TrialGame:
    starters = [rules.read_deck(Deck(name=deck.name)) for deck in rules.starter_decks()[:1]]
    table, dice = dealt(rules, key, (starters or [[]]) * rules.seats), Stream(key, "trial")
    moves, offered = 0, False
    while table.state.outcome is None and moves < _LONGEST:
        waited = rules.waiting_for(table.state)
        others = may_interrupt(rules, table.state, waited, range(rules.seats))
        seat = [*waited, *others][dice.below(len(waited) + len(others))]
        table.play(seat, any_of(rules.legal(table.state, seat), dice))
        moves, offered = moves + 1, offered or bool(others)
    return TrialGame(table.state, moves, offered)
