"""What each effect lets the player choose among. A menu follows from the open table alone."""

from collections.abc import Callable, Iterable, Mapping
from itertools import combinations, permutations
from typing import NamedTuple

from gyoji.api.common.v1.choice_pb2 import PLACE_DECK, PLACE_HAND, PLACE_STOCK, PLACE_TABLE, Place
from gyoji_domain.sheep.cards import RANKS
from gyoji_domain.sheep.messages import shared
from gyoji_domain.sheep.state import Question, SheepState

Picks = tuple[str, ...]


class Menu(NamedTuple):
    rule: str
    """The rule that shapes the menu or, if it has no answers, that leaves nothing to do."""
    copies: Mapping[str, int] = {}
    """The candidates, which are ranks or card ids, and how often each can be picked."""
    minimum: int = 0
    maximum: int = 0
    ordered: bool = False
    answers: tuple[Picks, ...] = ()
    """Every different answer, the largest first."""


def menu_for(state: SheepState, question: Question) -> Menu:
    if question.merging:
        worth = sum(question.merging)
        return _among("S5.6r", tuple(rank for rank in reversed(RANKS) if rank <= worth))
    return MENUS[question.card_id](state)


def place_of(question: Question) -> Place.ValueType:
    """Where the candidates lie."""
    return PLACE_STOCK if question.merging else _PLACES.get(question.card_id, PLACE_TABLE)


@shared
def _among(
    rule: str,
    things: tuple[int | str, ...],
    minimum: int = 1,
    maximum: int = 1,
    ordered: bool = False,
) -> Menu:
    """Like things must be next to each other, so that like answers come out equal (S2.7)."""
    ids = list(map(str, things))
    arrange = permutations if ordered else combinations
    answers = (picks for size in range(maximum, minimum - 1, -1) for picks in arrange(ids, size))
    copies = {pick: min(ids.count(pick), maximum) for pick in ids}
    return Menu(rule, copies, minimum, maximum, ordered, tuple(dict.fromkeys(answers)))


def why_idle(state: SheepState, otherwise: str = "S2.4") -> str:
    """The rule by which an effect finds no sheep to work on."""
    return otherwise if state.flock else "S3.3"


def _one_sheep(state: SheepState, rule: str) -> Menu:
    return _among(rule, tuple(state.flock)) if state.flock else Menu(why_idle(state))


def _one_parent(state: SheepState, rule: str) -> Menu:
    # In a full flock every pick has the same outcome, so none is asked for.
    return _one_sheep(state, rule) if state.free_places() else Menu("S1.2")


def _one_card(cards: Iterable[str], rule: str, if_none: str = "S2.4") -> Menu:
    different = tuple(sorted(set(cards)))
    return _among(rule, different) if different else Menu(if_none)


def _ones(state: SheepState) -> Menu:
    free = state.free_places()
    return _among("S5.3r", (1,) * free, 0, free) if free else Menu("S1.2")


def _promotable(state: SheepState) -> Menu:
    smaller = tuple(rank for rank in state.flock if rank < state.flock[0])
    return _among("S5.5r", smaller, 0, len(smaller)) if smaller else Menu(why_idle(state, "S5.5r"))


def _mergeable(state: SheepState) -> Menu:
    if len(state.flock) < 2:
        return Menu(why_idle(state, "S5.6r"))
    return _among("S5.6r", tuple(state.flock), 2, len(state.flock))


def _cullable(state: SheepState) -> Menu:
    surplus = len(state.flock) - 2
    if surplus < 1:
        return Menu(why_idle(state, "S5.11r"))
    return _among("S5.11r", tuple(state.flock), surplus, surplus)


def _buriable(state: SheepState) -> Menu:
    count = min(2, len(state.hand))
    if not count:
        return Menu("S5.15r")
    return _among("S5.15r", tuple(sorted(state.hand)), count, count, True)


MENUS: dict[str, Callable[[SheepState], Menu]] = {
    "duplicate": lambda state: _one_parent(state, "S5.1"),
    "gain_ones": _ones,
    "offspring": lambda state: _one_parent(state, "S5.4"),
    "promote": _promotable,
    "merge": _mergeable,
    "lose_one": lambda state: _one_sheep(state, "S5.7"),
    "lose_rank": lambda state: _one_sheep(state, "S5.10r"),
    "cull_to_two": _cullable,
    "discard_card": lambda state: _one_card(state.hand, "S5.13r"),
    "remove_card": lambda state: _one_card(state.hand, "S5.14", if_none="S5.14r"),
    "bury_cards": _buriable,
    "search_deck": lambda state: _one_card(state.deck, "S5.16r"),
    "shelter": lambda state: _one_sheep(state, "S5.19r"),
    "mimic": lambda state: _one_card(set(state.hand) - {"mimic"}, "S5.20r", if_none="S5.20r"),
}

_PLACES = {
    "gain_ones": PLACE_STOCK,
    "search_deck": PLACE_DECK,
    **dict.fromkeys(("discard_card", "remove_card", "bury_cards", "mimic"), PLACE_HAND),
}
