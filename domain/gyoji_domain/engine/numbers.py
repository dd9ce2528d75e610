"""Moves in which a whole number is left open, such as a bid or a raise."""

from collections.abc import Sequence
from copy import copy
from typing import cast

from google.protobuf.message import Message

from gyoji_domain.engine.chance import Stream

LARGEST = 2**31 - 1
"""Of a bound, either way from 0, so that every client's own numbers hold it."""


class AnyNumber:
    """For `legal` to list: a move whose `field` can be any number from `minimum` to `maximum`."""

    __slots__ = ("field", "maximum", "minimum", "move")

    def __init__(self, move: Message, field: str, minimum: int, maximum: int) -> None:
        if type(getattr(move, field, None)) is not int:
            raise TypeError(f"{type(move).__name__} has no whole number `{field}`.")
        if not -LARGEST <= minimum <= maximum <= LARGEST:
            raise ValueError(
                f"`{field}` cannot go from {minimum} to {maximum}: "
                f"the bounds must be in order, and within {LARGEST:,} of 0."
            )
        self.move, self.field, self.minimum, self.maximum = move, field, minimum, maximum
        self.move = self.at(min(max(getattr(move, field), minimum), maximum))
        """The move as it is listed: with the number that it came with, or the nearest bound."""

    def at(self, number: int) -> Message:
        """The move with that number."""
        move = copy(self.move)
        setattr(move, self.field, number)
        return move

    def allows(self, command: Message) -> bool:
        if type(command) is not type(self.move):
            return False
        number = getattr(command, self.field)
        return self.minimum <= number <= self.maximum and command == self.at(number)

    def spread(self, most: int) -> list[Message]:
        """The move with every number, or with so many of them from one bound to the other."""
        width = self.maximum - self.minimum
        gaps = min(width, most - 1)
        return [self.at(self.minimum + width * n // (gaps or 1)) for n in range(gaps + 1)]

    def __eq__(self, other: object) -> bool:
        return type(other) is AnyNumber and repr(self) == repr(other)

    def __repr__(self) -> str:
        move = f"{type(self.move).__name__}({str(self.move).strip()})"
        return f"AnyNumber({move}, {self.field!r}, {self.minimum}, {self.maximum})"


Listed = Message | AnyNumber
"""What `legal` lists."""


def as_they_stand(listed: Sequence[Listed]) -> Sequence[Message]:
    """A move for each entry. A list with no open number is given back as it is."""
    if AnyNumber not in map(type, listed):
        return cast(Sequence[Message], listed)
    return [each.move if isinstance(each, AnyNumber) else each for each in listed]


def spread_out(listed: Sequence[Listed], most: int) -> Sequence[Message]:
    """The moves, with each open number at up to so many of its values."""
    if AnyNumber not in map(type, listed):
        return cast(Sequence[Message], listed)
    return [m for e in listed for m in (e.spread(most) if isinstance(e, AnyNumber) else [e])]


def is_listed(command: Message, listed: Sequence[Listed]) -> bool:
    return command in listed or any(type(e) is AnyNumber and e.allows(command) for e in listed)


def any_of(listed: Sequence[Listed], stream: Stream) -> Message:
    """Any entry with equal chances, and then any of its numbers."""
    entry = listed[stream.below(len(listed))]
    if isinstance(entry, AnyNumber):
        return entry.at(entry.minimum + stream.below(entry.maximum - entry.minimum + 1))
    return entry
