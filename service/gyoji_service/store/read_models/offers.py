"""Following a game's standing offer by its commits alone, as G4.1 has it."""

from gyoji.api.v1.lobby_service_pb2 import GameSummary
from gyoji.api.v1.record_pb2 import Commit

_ENDS_AN_OFFER = ("game_ended", "seats_out", "seats_back", "moves_taken_back")
_ABOUT_AN_OFFER = ("offer_draw", "ask_takeback", "accept_offer", "decline_offer")


def follow(game: GameSummary, commit: Commit) -> None:
    command = commit.action.command.WhichOneof("kind")
    is_a_move = command not in (None, *_ABOUT_AN_OFFER)
    if is_a_move or commit.action.remedy.WhichOneof("kind") in ("rewind", "amend"):
        game.ClearField("offer")
        return
    for event in (stored.match for stored in commit.events):
        kind = event.WhichOneof("kind")
        if kind == "offer_made":
            game.offer.CopyFrom(event.offer_made.offer)
        elif kind == "offer_answered" and event.offer_answered.accepted:
            seat = event.offer_answered.seat
            game.offer.waiting_for[:] = [each for each in game.offer.waiting_for if each != seat]
        elif kind == "offer_answered" or kind in _ENDS_AN_OFFER:
            game.ClearField("offer")
