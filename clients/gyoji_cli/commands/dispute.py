"""`gyoji dispute`."""

from typing import Annotated

import typer

from gyoji_cli.arguments import event_option, version_option
from gyoji_cli.connecting import GameId, SeatKey, Server, Token, connected
from gyoji_cli.rendering.disputes import show_disputes
from gyoji_client import Command
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.parsing import read_message


@connected(token=Token)
def dispute(
    server: Server,
    game_id: GameId,
    statement: Annotated[
        str, typer.Argument(metavar="STATEMENT", help="Your case, in quotes.")
    ] = "",
    event: Annotated[int | None, event_option("The event: e12, or 12.")] = None,
    refused: Annotated[
        str,
        typer.Option(
            metavar="COMMAND",
            help="Or the refused command, such as '{sheep: {play_card: {card_id: merge}}}'.",
        ),
    ] = "",
    at: Annotated[int, version_option("When it was refused.")] = 0,
    seat_key: SeatKey = "",
) -> None:
    """Dispute an event or a refusal, during or after a game. With neither, list its disputes."""
    if (event is not None) + bool(refused) != bool(statement):
        raise BadInput("A dispute needs a statement, and one of --event and --refused.")
    subject = read_message(refused, Command, "--refused") if refused else event
    token = server.token = server.token or server.saved_token(game_id)
    if subject is not None and not token:
        raise BadInput("No seat in that game is saved here. Give your seat's --token.")
    with server.connect(keep_receipts=subject is not None) as client:
        if subject is None:
            table = client.table(game_id)
            show_disputes(table.disputes(), table)
        else:
            seat = server.resume(client, game_id, seat_key)
            show_disputes([seat.dispute(subject, statement, at_version=at)], seat)
