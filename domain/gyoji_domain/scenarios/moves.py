"""Moves as a person writes them in a scenario: `attack lion zebra`, or the picks of a choice."""

import re
import shlex
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from gyoji.api.common.v1.choice_pb2 import Choice, Choose
from gyoji.api.common.v1.text_pb2 import Fault
from gyoji.api.v1.envelopes_pb2 import Command, Concede
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.actions.commands import check_command
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.reflection import parts
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.viewer import ALL_SEEING
from gyoji_domain.engine.voice import Voice
from gyoji_domain.parsing import closest, fold, quote

_MOST_READINGS = 400


def read_move(match: Match, seat: int, text: str) -> Command:
    """A command's name, or its start, and then its fields in order. Raises BadInput."""
    try:
        verb, *words = shlex.split(re.sub("[“”]", '"', " ".join(text.split())))
    except ValueError:
        raise BadInput("Write a command's name and its fields, and close every quote.") from None
    if fold(verb) == "concede" and not words:
        return Command(concede=Concede())
    name, fields = _command_named(match, verb)
    if len(words) > len(fields):
        usage = " ".join([name, *(field.name.upper() for field in fields)])
        raise BadInput(f"That is too many words for: {usage}. Put a name with spaces in quotes.")
    meanings = [_meanings(match, field, word) for field, word in zip(fields, words, strict=False)]
    readings = []
    if prod(map(len, meanings)) <= _MOST_READINGS:
        for values in product(*meanings):
            given = dict(zip((f.name for f in fields), values, strict=False))
            readings.append(wrap(Command(), match.rules.messages.Command(**{name: given})))
    if len(readings) != 1:
        readings = [command for command in readings if not check_command(match, seat, command)]
    if len(readings) != 1:
        word, ids = next(pair for pair in zip(words, meanings, strict=True) if len(pair[1]) > 1)
        listed = ", ".join(map(str, ids[:10]))
        raise BadInput(f"{quote(word)} could be several cards. Write one of their ids: {listed}.")
    return readings[0]


def read_picks(choice: Choice | None, words: Sequence[str]) -> Command:
    """A word that names no candidate is sent as it is, for the rules to refuse."""
    candidates = choice.candidates if choice else []
    ids = {candidate.id for candidate in candidates}
    picks: list[str] = []
    for word in words:
        named = [
            candidate.id
            for candidate in candidates
            if fold(word) in (fold(candidate.card_id), fold(candidate.label))
            and picks.count(candidate.id) < max(candidate.copies, 1)
        ]
        picks.append(named[0] if named and word not in ids else word)
    return Command(choose=Choose(picks=picks))


def _command_named(match: Match, verb: str) -> tuple[str, list[Any]]:
    """Its name, and the fields that one word each can fill."""
    game = match.rules.messages.Command.DESCRIPTOR
    known = {f.name: f.message_type for f in game.fields if f.message_type != Choose.DESCRIPTOR}
    named = [name for name in known if fold(name) == fold(verb)]
    named = named or [name for name in known if name.partition("_")[0] == fold(verb)]
    if len(named) != 1:
        message = f"There is no move {quote(verb)}. The moves are {', '.join(known)} and concede."
        raise BadInput(Fault(message=message, suggestion=closest(verb, known)))
    fields = known[named[0]].fields
    return named[0], [f for f in fields if not (f.message_type or f.enum_type or f.is_repeated)]


def _meanings(match: Match, field: Any, word: str) -> Sequence[object]:
    typed = fold(word)
    if field.type == FieldDescriptor.TYPE_STRING:
        return [_card_named(match, word, must_be_one=field.name in ("card", "card_id"))]
    if field.type == FieldDescriptor.TYPE_BOOL:
        if typed in ("true", "yes", fold(field.name), "false", "no"):
            return [typed not in ("false", "no")]
        raise BadInput(f"Expected yes or no for {field.name}, not {quote(word)}.")
    is_signed = field.cpp_type in (field.CPPTYPE_INT32, field.CPPTYPE_INT64)
    if word.removeprefix("-" * is_signed).isdecimal() and len(word) < 10:
        return [int(word)]
    if not field.name.endswith("_id"):
        raise BadInput(f"Expected a number for {field.name}, not {quote(word)}.")
    objects = [p for p in parts(match.rules.view(match.state, ALL_SEEING)) if hasattr(p, "id")]
    players = [player.id for player in objects if not hasattr(player, "card")]
    for seat, player in enumerate(players):
        if typed == fold(Voice("en", match.names).player(seat)):
            return [player]
    card = _card_named(match, word, must_be_one=True)
    if ids := [piece.id for piece in objects if getattr(piece, "card", "") == card]:
        return ids
    raise BadInput(f"No {quote(word)} is on the table.")


def _card_named(match: Match, word: str, *, must_be_one: bool) -> str:
    cards = _cards(match.rules)
    if card := cards.get(word) or cards.get(fold(word)):
        return card
    if not (must_be_one and cards) or word in _texts_in(match.rules.position(match.state)):
        return word  # A game need not have all its cards in a catalog.
    suggestion = closest(word, cards.values())
    raise BadInput(Fault(message=f"There is no card {quote(word)}.", suggestion=suggestion))


def _texts_in(position: Message) -> Iterator[str]:
    for part in parts(position):
        for field, value in part.ListFields():
            if field.type == FieldDescriptor.TYPE_STRING:
                yield from value if field.is_repeated else [value]


@lru_cache(maxsize=4)
def _cards(rules: AnyRules) -> dict[str, str]:
    """Card ids by id and by folded name. A scenario's own cards come last, so their names win."""
    cards = getattr(rules.catalog(), "cards", ())
    names = {fold(n): c.id for c in cards for n in (c.name.en, c.name.ja, c.id) if fold(n)}
    return names | {card.id: card.id for card in cards}
