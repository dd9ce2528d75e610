"""The commands that `gyoji judge` and `gyoji host` share."""

from collections.abc import Callable
from inspect import signature
from typing import Annotated, Any

import typer

from gyoji_cli.arguments import UINT32, length_of_time
from gyoji_cli.connecting import GameId, Server, connected, with_parameters
from gyoji_cli.output import printable
from gyoji_cli.rendering.disputes import show_disputes
from gyoji_cli.rendering.game import show_events
from gyoji_client import Client, Host, Judge, Update
from gyoji_domain.engine.errors import BadInput

Act = Callable[..., Update | None]
SeatNumber = Annotated[int, typer.Option(min=0, max=UINT32, help="From 0.")]


def game_commands(
    app: typer.Typer, hold: Callable[[Client, str], Host], **credential: Any
) -> Callable[[Act], Act]:
    """Add the shared commands, and give a decorator that adds more.

    It makes a command of a function whose first parameter is the caller's hold on the game.
    """

    def add(act: Act) -> Act:
        def command(server: Server, game_id: GameId, **own: Any) -> None:
            with server.connect() as client:
                if update := act(hold(client, game_id), **own):
                    show_events(update.events)

        server, game_id, _ = signature(command).parameters.values()
        _, *own = signature(act).parameters.values()
        whole = connected(**credential)(with_parameters(command, server, game_id, *own))
        app.command(act.__name__.strip("_").replace("_", "-"), help=act.__doc__)(whole)
        return act

    app.command()(connected(**credential)(disputes))
    for act in (pause, resume, add_time, reinvite, reissue, release):
        add(act)
    return add


def disputes(
    server: Server, game_id: Annotated[str, typer.Argument(metavar="GAME_ID")] = ""
) -> None:
    """List the open disputes of all your games, or all of one game's with their events."""
    with server.connect() as client:
        if game_id:
            table = client.table(game_id)
            show_disputes(table.disputes(), table)
        else:
            show_disputes(list(client.open_disputes()))


def pause(
    game: Host,
    stop_play: Annotated[bool, typer.Option("--stop-play", help="Let nobody move either.")] = False,
) -> Update:
    """Stop a game's clocks."""
    return game.pause(stop_play=stop_play)


def resume(game: Host) -> Update:
    """Start a game's clocks, and play, again."""
    return game.resume()


def add_time(
    game: Host,
    seat: SeatNumber,
    time: Annotated[str, typer.Option("--time", metavar="TIME", help="Such as 90s or 5m.")],
) -> Update:
    """Give a seat more time."""
    return game.add_time(seat, length_of_time(time, "m"))


def reinvite(game: Host, seat: SeatNumber) -> None:
    """Print a new invite for a seat. Its old invite and token stop working."""
    print(printable(game.reinvite(seat)))


def reissue(game: Host, seat: SeatNumber) -> None:
    """Print a new token for a seat. The old one stops working."""
    print(printable(game.reissue(seat)))


def release(
    game: Host,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="For a judge: even though a dispute is open.")
    ] = False,
) -> Update:
    """Release the record of a finished game that holds it."""
    unsettled = [str(each.number) for each in game.disputes() if not each.HasField("settlement")]
    if unsettled and isinstance(game, Judge) and not anyway:
        raise BadInput(
            f"These disputes are still open: {', '.join(unsettled)}. Once the record is released,"
            " play cannot resume. Settle them first, or add --anyway."
        )
    return game.release()
