"""Draw offers and takebacks, which need the consent of every other seat that is in (G4)."""

from copy import copy
from typing import Any

from google.protobuf.message import Message

from gyoji.api.common.v1.text_pb2 import Text
from gyoji.api.v1 import event_pb2 as events
from gyoji.api.v1.game_pb2 import OFFER_KIND_DRAW, OFFER_KIND_TAKEBACK, Offer
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.engine.errors import Refusal
from gyoji_domain.engine.match.actions.moves import CommandHandler
from gyoji_domain.engine.match.clocks import banks_back_at
from gyoji_domain.engine.match.match import Match, Past, replaced, take_effect
from gyoji_domain.engine.match.refusals import TOO_MANY_OFFERS
from gyoji_domain.engine.table import Table

OFFERS_PER_SEAT = 5


def offers_left(match: Match, seat: int) -> int:
    return OFFERS_PER_SEAT - match.offers_made[seat] if match.rules.seats > 1 else 0


class OfferDraw(CommandHandler):
    label = Text(en="Offer a draw", ja="引き分けを提案する")

    def check_move(self, match: Match, seat: int, move: Message) -> Refusal | None:
        if len(match.teams) == 1:
            return Refusal("NO_OPPONENT", "G8.3")
        return _check_offering(match, seat)

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        _make(match, table, Offer(kind=OFFER_KIND_DRAW, seat=commit.actor.seat), "G4.2")


class AskTakeback(CommandHandler):
    label = Text(en="Ask for a takeback", ja="待ったを申し込む")

    def check_move(self, match: Match, seat: int, move: Message) -> Refusal | None:
        if refusal := _check_offering(match, seat):
            return refusal
        return None if match.last_moves[seat] else Refusal("NOTHING_TO_TAKE_BACK", "G4.3")

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        seat = commit.actor.seat
        offer = Offer(kind=OFFER_KIND_TAKEBACK, seat=seat, before_version=match.last_moves[seat])
        _make(match, table, offer, "G4.3")


def _check_offering(match: Match, seat: int) -> Refusal | None:
    if match.rules.seats == 1:
        return Refusal("NOBODY_TO_ASK", "G4.1")
    if match.offer is not None:
        return Refusal("OFFER_STANDS", "G4.1")
    return None if offers_left(match, seat) else TOO_MANY_OFFERS


def _make(match: Match, table: Table[Any], offer: Offer, rule: str) -> None:
    offer.waiting_for.extend(seat for seat in match.seats_in if seat != offer.seat)
    cause = table.note(events.OfferMade(offer=offer), rule)
    if bots := [seat for seat in offer.waiting_for if match.creation.seats[seat].bot]:
        table.note(events.OfferAnswered(seat=bots[0]), "G4.1", cause=cause)


@take_effect.register
def _made(event: events.OfferMade, match: Match) -> None:
    match.offer, seat = copy(event.offer), event.offer.seat
    match.offers_made = replaced(match.offers_made, seat, match.offers_made[seat] + 1)


class _Answer(CommandHandler):
    def check_move(self, match: Match, seat: int, move: Message) -> Refusal | None:
        is_asked = match.offer is not None and seat in match.offer.waiting_for
        return None if is_asked else Refusal("NO_OFFER", "G4.1")

    def is_stale(self, match: Match, seat: int, expected_version: int) -> bool:
        may_be_for_another = match.offer is not None and expected_version < match.offer_closed_at
        return may_be_for_another or super().is_stale(match, seat, expected_version)


class Decline(_Answer):
    label = Text(en="Decline the offer", ja="提案を断る")

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        table.note(events.OfferAnswered(seat=commit.actor.seat), "G4.1")


class Accept(_Answer):
    label = Text(en="Accept the offer", ja="提案に同意する")
    looks_back = True

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        cause = table.note(events.OfferAnswered(seat=commit.actor.seat, accepted=True), "G4.1")
        if (offer := match.offer) is None or len(offer.waiting_for) > 1:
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


@take_effect.register
def _answered(event: events.OfferAnswered, match: Match) -> None:
    if event.accepted and match.offer is not None:
        match.offer = copy(match.offer)
        match.offer.waiting_for.remove(event.seat)
    else:
        match.close_offer()


@take_effect.register
def _taken_back(event: events.MovesTakenBack, match: Match) -> None:
    match.banks_ms = tuple(event.remaining_ms)
    match.outdate_moves()
    match.forget_the_position()
