"""Who is looking at a match, and what they may see of its disputes and the engine's own events."""

from collections.abc import Iterable
from typing import Any

from google.protobuf.message import Message

from gyoji.api.common.v1.outcome_pb2 import GameEnded
from gyoji.api.common.v1.table_pb2 import PositionReplaced, Shuffled
from gyoji.api.v1 import event_pb2 as events
from gyoji.api.v1.dispute_pb2 import Dispute
from gyoji.api.v1.game_pb2 import Perspective
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.viewer import ALL_SEEING, BROADCAST, SPECTATOR, Viewer
from gyoji_domain.engine.visibility import Visibility, only, public, showing

_OPEN_PARTS_OF_A_DISPUTE = frozenset(
    {"game_id", "number", "seat", "version", "settlement", "file_time", "player_names"}
)


def viewpoint(perspective: Perspective | None, match: Match) -> Viewer | None:
    """The viewer that a perspective asks for, rights aside. None for the default."""
    if perspective is None or not perspective.ByteSize():
        return None
    if perspective.HasField("seat"):
        return Viewer(seat_in(match, perspective.seat))
    if perspective.broadcast:
        if not match.creation.policy.HasField("broadcast_delay"):
            raise BadInput("This game has no broadcast, since it was created with no delay.")
        return BROADCAST
    return ALL_SEEING if perspective.all else SPECTATOR if perspective.spectator else None


def seat_in(match: Match, seat: int) -> int:
    if seat >= match.rules.seats:
        raise BadInput(f"There is no seat {seat}. Seats go from 0 to {match.rules.seats - 1}.")
    return seat


def redacted(rules: AnyRules, event: Message, viewer: Viewer) -> Any:
    """A bare event, the game's or the engine's, as that viewer may see it."""
    is_the_engines = type(event) in ENGINE_EVENTS.projections
    return (ENGINE_EVENTS if is_the_engines else rules).redact(event, viewer)


def is_public(rules: AnyRules, event: Message) -> bool:
    """Whether every viewer sees all of every event of this type."""
    kind = type(event)
    return ENGINE_EVENTS.projections.get(kind) is public or kind in rules.public_events


def show_disputes(disputes: Iterable[Dispute], viewer: Viewer) -> list[Dispute]:
    return [_dispute(dispute, viewer) for dispute in disputes]


def _dispute(dispute: Any, viewer: Viewer) -> Any:
    """A `Dispute` or a `DisputeFiled`, which have the same secrets."""
    if viewer.hears_disputes or viewer.knows_all_of(dispute.seat):
        return dispute
    shown = only(dispute, _OPEN_PARTS_OF_A_DISPUTE)
    if viewer.hears_statements:  # A refused command and its finding can name cards in a hand.
        shown.complaint.CopyFrom(only(dispute.complaint, frozenset({"statement", "sequence"})))
    return shown


ENGINE_EVENTS = Visibility(
    {
        events.GameCreated: public,
        events.PlayerJoined: public,
        events.KeyReplaced: public,
        events.EntropyRevealed: public,
        events.Conceded: public,
        events.TimedOut: public,
        GameEnded: public,
        events.DisputeFiled: _dispute,
        events.GameOpened: public,
        events.RemedyApplied: public,
        events.ClockSwitched: public,
        events.TokenReissued: public,
        events.RecordReleased: public,
        events.TimeAdded: public,
        events.InviteReissued: public,
        events.PlayerRejoined: public,
        events.SeatsForfeited: public,
        events.OfferMade: public,
        events.OfferAnswered: public,
        events.MovesTakenBack: public,
        events.SeatsOut: public,
        events.SeatsBack: public,
        events.RefereeMoved: public,
        Shuffled: showing("seat", "pile"),
        PositionReplaced: showing(),
    }
)
