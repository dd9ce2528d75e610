"""The table of a game that has no drawing of its own: its view's fields, by name."""

from collections.abc import Iterator
from typing import Any

from google.protobuf.message import Message
from rich.console import RenderableType

from gyoji.api.v1.game_pb2 import Game
from gyoji_cli.output import plain
from gyoji_cli.rendering.parts import Cards, grid, listed, readable_contents
from gyoji_domain.engine.reflection import is_map
from gyoji_domain.engine.voice import Voice

_SEATS = ("seat", "turn", "turn_seat")
"""Fields that hold a seat's number."""


def draw(game: Game, cards: Cards, voice: Voice) -> Iterator[RenderableType]:
    view = readable_contents(game.view)
    if view is None:
        yield voice.say("This table cannot be shown here.", "この盤面はここでは表示できません。")
        return
    words, rows = _Words(cards, voice, len(game.seats)), []
    for field, value in _shown(view):
        is_of_messages = field.is_repeated and field.message_type and not is_map(field)
        if not is_of_messages:
            rows.append((_name(field), words.value(field, value)))
            continue
        by_seat = len(value) == len(game.seats) and field.name in ("players", "seats", "hands")
        for place, item in enumerate(value):
            name = plain(voice.player(place)) if by_seat else f"{_name(field)} {place + 1}"
            rows.append((name, words.fields(item)))
    yield grid((f"[dim]{name}[/]", text) for name, text in rows)


class _Words:
    def __init__(self, cards: Cards, voice: Voice, seats: int) -> None:
        self._cards, self._voice, self._seats = cards, voice, seats

    def fields(self, message: Message) -> str:
        return "; ".join(f"{_name(f)}: {self.value(f, value)}" for f, value in _shown(message))

    def value(self, field: Any, value: Any) -> str:
        if is_map(field):
            values = field.message_type.fields[1]
            pairs = (f"{plain(str(k))}: {self._one(values, value[k])}" for k in sorted(value))
            return listed(self._voice, pairs)
        items = value if field.is_repeated else [value]
        return listed(self._voice, (self._one(field, item) for item in items))

    def _one(self, field: Any, item: Any) -> str:
        if field.message_type:
            return f"({self.fields(item)})"
        if field.enum_type and item in field.enum_type.values_by_number:
            return str(field.enum_type.values_by_number[item].name.lower())
        if isinstance(item, bool):
            return self._voice.say("yes", "はい") if item else self._voice.say("no", "いいえ")
        if field.name in _SEATS and item in range(self._seats):
            return plain(self._voice.player(int(item)))
        return self._cards.name(item) if isinstance(item, str) else plain(str(item))


def _shown(message: Message) -> Iterator[tuple[Any, Any]]:
    """The fields that are set, and numbers even at 0."""
    given = {field.name for field, _ in message.ListFields()}
    for field in message.DESCRIPTOR.fields:
        value = getattr(message, field.name)
        is_a_figure = type(value) in (int, float) and not (field.has_presence or field.enum_type)
        if field.name in given or is_a_figure:
            yield field, value


def _name(field: Any) -> str:
    return str(field.name.replace("_", " "))
