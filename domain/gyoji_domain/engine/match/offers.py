"""Draw offers and takebacks, which need the consent of every other seat that is in (G4)."""

from typing import Any

from google.protobuf.message import Message

from gyoji.api.v1 import event_pb2 as events
from gyoji.api.v1.envelopes_pb2 import AcceptOffer, AskTakeback, DeclineOffer, OfferDraw
from gyoji.api.v1.game_pb2 import OFFER_KIND_DRAW, OFFER_KIND_TAKEBACK, Offer
from gyoji_domain.engine.errors import Refusal
from gyoji_domain.engine.match.clocks import banks_back_at
from gyoji_domain.engine.match.match import Match, Past
from gyoji_domain.engine.table import Table

OFFERS_PER_SEAT = 5
COMMANDS = (OfferDraw, AskTakeback, AcceptOffer, DeclineOffer)

TOO_MANY_OFFERS = Refusal("TOO_MANY_OFFERS", "G4.1")


def left(match: Match, seat: int) -> int:
    return OFFERS_PER_SEAT - match.offers_made[seat] if match.rules.seats > 1 else 0


def check(match: Match, seat: int, command: Message) -> Refusal | None:
    """For one of `COMMANDS`, in a running game."""
    if isinstance(command, AcceptOffer | DeclineOffer):
        is_asked = match.offer is not None and seat in match.offer.waiting_for
        return None if is_asked else Refusal("NO_OFFER", "G4.1")
    if match.rules.seats == 1:
        return Refusal("NOBODY_TO_ASK", "G4.1")
    if match.offer is not None:
        return Refusal("OFFER_STANDS", "G4.1")
    if not left(match, seat):
        return TOO_MANY_OFFERS
    if isinstance(command, AskTakeback) and not match.last_moves[seat]:
        return Refusal("NOTHING_TO_TAKE_BACK", "G4.3")
    return None


def decide(match: Match, table: Table[Any], seat: int, command: Message, past: Past) -> None:
    if (offer := match.offer) is None:
        _make(match, table, seat, command)
        return
    accepted = isinstance(command, AcceptOffer)
    cause = table.note(events.OfferAnswered(seat=seat, accepted=accepted), "G4.1")
    if not accepted or len(offer.waiting_for) > 1:
        return
    if offer.kind == OFFER_KIND_DRAW:
        table.end("DRAW_AGREED", "G4.2", draw=True, cause=cause)
    then = past(offer.before_version - 1)
    taken = events.MovesTakenBack(
        before_version=offer.before_version, remaining_ms=banks_back_at(then, match)
    )
    go_back(table, then, "G4.3", table.note(taken, "G4.3", cause=cause))


def go_back(table: Table[Any], then: Match, rule: str, cause: int) -> None:
    """What a takeback shares with a judge's rewind. Nobody may know what the decks now hold."""
    rules = then.rules
    rules.set_position(table, rules.position(then.state), rule, cause)
    rules.reshuffle(table, rule, cause)


def _make(match: Match, table: Table[Any], seat: int, command: Message) -> None:
    others = [other for other in match.seats_in if other != seat]
    offer, rule = Offer(kind=OFFER_KIND_DRAW, seat=seat, waiting_for=others), "G4.2"
    if isinstance(command, AskTakeback):
        offer.kind, offer.before_version, rule = OFFER_KIND_TAKEBACK, match.last_moves[seat], "G4.3"
    cause = table.note(events.OfferMade(offer=offer), rule)
    if bots := [other for other in others if match.creation.seats[other].bot]:
        table.note(events.OfferAnswered(seat=bots[0]), "G4.1", cause=cause)
