"""Starting a local game from what a person would write."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, TypeVar

from google.protobuf.json_format import ParseDict, ParseError
from google.protobuf.message import Message

from gyoji.api.common.v1.deck_pb2 import Deck, DeckEntry
from gyoji.api.v1.envelopes_pb2 import Options
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.games import game_named, rules_for
from gyoji_domain.local.game import LocalGame
from gyoji_domain.local.origin import Origin

M = TypeVar("M", bound=Message)
Written = Message | Mapping[str, Any]
"""A game's own message, or a dict of its fields."""


def deal(
    kind: str,
    seed: str | int,
    *,
    options: Written | None = None,
    decks: Sequence[Deck | str] = (),
    packs: Sequence[bytes] = (),
    position: Written | None = None,
) -> LocalGame:
    """A game that has just been dealt, as a server deals it for the same seed. Raises BadInput.

    `decks` go by seat, and a text names a starter deck. `packs` are compiled, and come on top of
    the built-in ones.
    """
    game = game_named(kind)
    packs = list(dict.fromkeys((*game.built_in_packs(), *packs)))
    chosen = _read(options or {}, game.messages.Options, "options")
    rules = rules_for(wrap(Options(), chosen), packs)
    start = None
    if position is not None:
        if decks:
            raise BadInput("A game that starts from a position takes no decks. Leave them out.")
        start = _read(position, type(rules.position(rules.new_state())), "position")
        rules.check_position(start)
    cards = _read_decks(rules, decks) if start is None else [[]] * rules.seats
    origin = Origin(rules, packs, str(seed), cards, start)
    return LocalGame(origin.table(), origin)


def _read(written: Written, shape: type[M], what: str) -> M:
    if isinstance(written, shape):
        return copy(written)
    if not isinstance(written, Mapping):
        raise BadInput(f"Give the {what} as a dict, or as a {shape.DESCRIPTOR.full_name}.")
    try:
        return ParseDict(dict(written), shape())
    except ParseError as error:
        raise BadInput(f"Cannot read the {what}: {error}") from None


def _read_decks(rules: AnyRules, decks: Sequence[Deck | str]) -> list[list[DeckEntry]]:
    starters = rules.starter_decks()
    decks = decks or [starters[0].name if starters else Deck()] * rules.seats
    if isinstance(decks, str) or len(decks) != rules.seats:
        raise BadInput(f"Give a list of {rules.seats} decks, one for each seat.")
    return [rules.read_deck(Deck(name=deck) if isinstance(deck, str) else deck) for deck in decks]
