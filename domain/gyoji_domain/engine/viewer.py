"""Who is looking."""

from typing import NamedTuple


class Viewer(NamedTuple):
    """A seat, a spectator (no seat), or someone to whom every secret is open."""

    seat: int | None = None
    sees_all: bool = False
    hears_disputes: bool = False
    """Whether they may read what the other seats' disputes say."""
    hears_statements: bool = False
    """Whether they may read a dispute's statement, though not a command that it names."""
    sees_hands: bool = False
    """Whether they are shown every seat's hand, as a broadcast's viewers are."""

    def knows(self, seat: int) -> bool:
        """Whether this viewer may see that seat's hand."""
        return self.sees_all or self.seat == seat or self.sees_hands

    def knows_all_of(self, seat: int) -> bool:
        """Whether they may see all else that only that seat knows, such as what is in a deck."""
        return self.sees_all or self.seat == seat


SPECTATOR = Viewer()
ALL_SEEING = Viewer(sees_all=True)
BROADCAST = Viewer(sees_hands=True)
