"""Whom the use of something shared counts against, and how much of it each may have."""

from enum import Enum, auto
from typing import NamedTuple

_PARTS = 16
_ENOUGH_FOR_A_CLUB = 32


class Standing(Enum):
    STRANGER = auto()
    """An address, with all the tokens that cost it nothing."""
    GUEST = auto()
    """A seat or an organiser that a host has invited."""
    OFFICIAL = auto()
    """A host or a judge."""


class Party(NamedTuple):
    name: str
    standing: Standing = Standing.STRANGER

    @property
    def is_a_stranger(self) -> bool:
        return self.standing is Standing.STRANGER


def strangers_half(size: int) -> int:
    return max(1, size // 2)


def one_part(size: int) -> int:
    """What one stranger or guest may have. Of something small, that is up to a quarter."""
    return max(1, size // _PARTS, min(size // 4, _ENOUGH_FOR_A_CLUB))
