"""What there is to know about one kind of action."""

from typing import Any, ClassVar

from gyoji.api.v1.record_pb2 import Action, Commit
from gyoji_domain.engine.errors import Refusal
from gyoji_domain.engine.match.match import Match, Past
from gyoji_domain.engine.table import Table

OFFICIALS = ("judge", "host")


class Handler:
    roles: ClassVar[tuple[str | None, ...]] = ()
    """Who may take it, as the members of `Actor`. None is the referee itself."""
    is_a_move: ClassVar[bool] = False
    """Whether the clocks count it as its seat's move."""
    looks_back: ClassVar[bool] = False
    """Whether deciding it can replay the game, which takes a while."""

    def check(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        """Why it is not allowed. Changes nothing. Raises BadInput for a bad deck or position."""
        return None

    def take_in(self, match: Match, commit: Commit) -> None:
        """Its effect beyond that of its events, which hold no token, invite or entropy."""

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        """Give its events. They change the match through `take_effect`."""

    def is_play(self, before: Match) -> bool:
        """Whether a rewind can take it back."""
        return False

    def survives_a_timeout(self, after: Match) -> bool:
        """Whether it still stands if it came so late that a timeout was recorded first."""
        return True

    def is_a_way_out(self, action: Action) -> bool:
        """Whether it helps a game to its end, so that no limit may block it."""
        return False


def by(commit: Commit) -> dict[str, Any]:
    """The fields in which an event names the official who acted."""
    return {"judge": commit.actor.judge, "host": commit.actor.host}
