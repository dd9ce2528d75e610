"""The ends of a deck that its owner has seen, which a rewind leaves as they lie (A1.12)."""

from typing import NamedTuple

SINCE_REVISION = 3


class Seen(NamedTuple):
    """So many cards at each end. The numbers follow from open facts alone."""

    top: int = 0
    bottom: int = 0


NOTHING = Seen()


def within(deck_size: int, top: int, bottom: int) -> Seen | None:
    """Once the two ends meet, the whole deck has been seen from the top."""
    top = max(0, top)
    if top + bottom >= deck_size:
        top, bottom = deck_size, 0
    return Seen(top, bottom) if top or bottom else None
