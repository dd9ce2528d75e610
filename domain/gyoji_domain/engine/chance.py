"""The random function. docs/record-format.md specifies it, so nothing here may ever change."""

import hmac
import struct
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

_WORDS = 2**32
_NUMBERS = struct.Struct(">3I")
_BLOCK = struct.Struct(">8I")


class Stream:
    """An endless run of fair numbers that depends on its name and its key alone."""

    __slots__ = ("_blocks", "_name", "_words")

    def __init__(self, key: bytes, purpose: str, seat: int = 0, count: int = 0) -> None:
        self._name, self._blocks = (key, purpose, seat, count), 0
        self._words: list[int] = []
        """What is left of the last block, the next word last."""

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1."""
        # Words past the last whole multiple of the bound would favour small numbers.
        limit = _WORDS - _WORDS % bound
        word = (self._words or self._next_block()).pop()
        while word >= limit:
            word = (self._words or self._next_block()).pop()
        return word % bound

    def _next_block(self) -> list[int]:
        key, purpose, seat, count = self._name
        name = purpose.encode() + b"\0" + _NUMBERS.pack(seat, count, self._blocks)
        self._words = list(_BLOCK.unpack(hmac.digest(key, name, "sha256"))[::-1])
        self._blocks += 1
        return self._words

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """A Fisher–Yates shuffle, from the last place down."""
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order


class Chance:
    """A game's key, and how many streams of each purpose and seat it has used."""

    __slots__ = ("counts", "key")

    def __init__(self, key: bytes, counts: dict[tuple[str, int], int] | None = None) -> None:
        self.key = key
        self.counts = counts or {}

    def clone(self) -> "Chance":
        return Chance(self.key, self.counts.copy())

    def spend(self, purpose: str, seat: int) -> int:
        """The count of the next unused stream, which is used from now on."""
        used = self.counts.get((purpose, seat), 0)
        self.counts[purpose, seat] = used + 1
        return used
