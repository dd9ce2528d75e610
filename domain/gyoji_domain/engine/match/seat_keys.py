"""In a game with signed moves: each seat's key, and how old a version it may sign over.

This reads only who did what, and no game's rules, so that any checker can follow it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gyoji.api.v1.record_pb2 import Action, Commit

_KINDS: dict[str | None, str] = {
    "concede": "concession",
    "offer_draw": "offer",
    "ask_takeback": "offer",
    "accept_offer": "answer",
    "decline_offer": "answer",
    "join": "key",
    "rejoin": "key",
    "replace_key": "key",
}
# Whoever makes the writes on the right, they outdate an intent of the kind on the left.
_OUTDATED_BY = {
    "move": ("upset", "departure", "move"),
    "offer": ("upset", "departure", "move", "offer"),
    "answer": ("upset", "departure", "move", "offer"),
    "concession": ("upset",),
    "reveal": ("settling",),
}


@dataclass(frozen=True)
class SeatKeys:
    held: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """Each seat's public keys, the current one last."""
    replaceable: frozenset[int] = frozenset()
    """The seats that were given a new token or invite, and have not written since."""
    latest: Mapping[tuple[str, int | None], int] = field(default_factory=dict)
    """The version of the last write of each kind: by each seat, and under None by anyone."""

    def of(self, seat: int) -> str:
        return self.held.get(seat, ("",))[-1]

    def is_new(self, key: str) -> bool:
        return not any(key in keys for keys in self.held.values())

    def oldest_version(self, seat: int, action: Action, simultaneous: bool) -> int:
        """The oldest version over which the seat can have signed an action that comes next.

        The seat's own last write of a kind outdates that kind, so no intent can be used twice.
        """
        kind = _kind_of(action)
        marks: list[tuple[str, int | None]] = [(kind, seat)]
        for other in _OUTDATED_BY.get(kind, ()):
            # A simultaneous intent can cross the other seats' moves, but not its own seat's.
            marks.append((other, seat if other == "move" and simultaneous else None))
        if kind == "concession":  # It can cross one move of its own, but not be kept for later.
            marks.append(("move before", seat))
        return max(1, *(self.latest.get(mark, 0) for mark in marks))

    def after(self, commit: Commit) -> "SeatKeys":
        action, version = commit.action, commit.version
        held, replaceable, latest = self.held, self.replaceable, dict(self.latest)
        field_name = action.WhichOneof("kind")
        if commit.actor.HasField("seat"):
            seat, kind, key = commit.actor.seat, _kind_of(action), key_brought_by(action)
            if kind == "move":
                latest["move before", seat] = latest.get((kind, seat), 0)
            latest[kind, seat] = latest[kind, None] = version
            replaceable -= {seat}
            if key and key != self.of(seat):
                held = {**held, seat: (*held.get(seat, ()), key)}
        elif field_name in ("reissue", "reinvite"):
            replaceable |= {getattr(action, field_name).seat}
        happened = {event.match.WhichOneof("kind") for event in commit.events}
        if field_name == "remedy" or "moves_taken_back" in happened:
            latest["upset", None] = version
        if field_name in ("join", "time_out"):
            latest["settling", None] = version
        if "seats_out" in happened:
            latest["departure", None] = version
        return SeatKeys(held, replaceable, latest)


def key_brought_by(action: Action) -> str | None:
    """None for an action of a kind that brings no key."""
    name = action.WhichOneof("kind")
    if name in ("join", "rejoin"):
        return str(getattr(action, name).public_key)
    return action.replace_key if name == "replace_key" else None


def _kind_of(action: Action) -> str:
    name = action.WhichOneof("kind") or ""
    if name == "command":
        return _KINDS.get(action.command.WhichOneof("kind"), "move")
    return _KINDS.get(name, name)
