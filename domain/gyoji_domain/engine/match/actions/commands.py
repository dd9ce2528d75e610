"""The handlers of the actions that a seat sends as a `Command`."""

from gyoji.api.v1.envelopes_pb2 import Command
from gyoji_domain.engine.errors import Refusal
from gyoji_domain.engine.match.actions import moves, offers
from gyoji_domain.engine.match.match import Match

_MOVE = moves.Move()
_HANDLERS: dict[str | None, moves.CommandHandler] = {
    None: moves.EmptyCommand(),
    "concede": moves.Concede(),
    "offer_draw": offers.OfferDraw(),
    "ask_takeback": offers.AskTakeback(),
    "accept_offer": offers.Accept(),
    "decline_offer": offers.Decline(),
}


def handler_of_command(command: Command) -> moves.CommandHandler:
    return _HANDLERS.get(command.WhichOneof("kind"), _MOVE)


def check_command(match: Match, seat: int, command: Command) -> Refusal | None:
    """Why a seat may not give a command, clocks and staleness aside."""
    return handler_of_command(command).check_command(match, seat, command)


def is_stale(match: Match, seat: int, command: Command, expected_version: int) -> bool:
    return handler_of_command(command).is_stale(match, seat, expected_version)
