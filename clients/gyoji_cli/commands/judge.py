"""`gyoji judge`: appointing judges, and all that a judge can do."""

from itertools import groupby
from operator import attrgetter
from typing import Annotated, Any

import typer

from gyoji.api.v1.envelopes_pb2 import Amendment
from gyoji.api.v1.game_pb2 import Game
from gyoji_cli.arguments import UINT32, AsJson, Lang, event_option, version_option
from gyoji_cli.auditing.printing import print_explanation
from gyoji_cli.commands.tokens import judge_tokens
from gyoji_cli.connecting import Token
from gyoji_cli.officials import SeatNumber, game_commands
from gyoji_cli.output import console, plain
from gyoji_cli.rendering.as_json import print_json, print_version
from gyoji_cli.rendering.disputes import show_disputes
from gyoji_cli.rendering.game import (
    show_commit,
    show_events,
    show_table,
    voice_of,
)
from gyoji_client import Client, Judge, Update
from gyoji_domain.engine.codec.envelopes import type_beside, wrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.voice import Voice
from gyoji_domain.parsing import read_message

app = typer.Typer(help="Appoint judges, and settle disputes. A judge's calls need their --token.")
app.add_typer(judge_tokens)

Reason = Annotated[str, typer.Option("--reason", help="Why. All who see the game can read it.")]
Settles = Annotated[
    int,
    typer.Option("--dispute", min=0, max=UINT32, metavar="N", help="The dispute that it settles."),
]
Seen = Annotated[int | None, version_option("Do nothing if anyone has moved since this version.")]


_ruling = game_commands(app, Client.judge, token=Token)


@_ruling
def open_(judge: Judge) -> Update:
    """Open a game's secrets to yourself. The players see that you did."""
    return judge.open()


@_ruling
def show(
    judge: Judge,
    at: Annotated[int, version_option("In the past.")] = 0,
    why: Annotated[int, event_option("Only explain this event.")] = 0,
    as_json: AsJson = False,
    lang: Lang = "en",
) -> None:
    """Show a game's history, table and disputes, with its secrets once it is opened."""
    if why and as_json:
        print_json(judge.explain(why))
        return
    if why:
        print_explanation(judge.explain(why), Voice(lang), judge.get().policy)
        return
    game = judge.get(at)
    events = [event for event in judge.events() if event.version <= game.version]
    if as_json:
        print_version(game, events)
        return
    voice = voice_of(game, lang)
    by_version = {version: list(own) for version, own in groupby(events, attrgetter("version"))}
    for commit in judge.commits():
        if commit.version <= game.version:
            show_commit(commit, voice)
            show_events(by_version.get(commit.version, ()))
    show_table(game, judge.cards(), lang)
    for number in range(len(game.seats)):
        console.print(f"--seat {number} is {plain(voice.player(number))}")
    show_disputes(judge.disputes(), judge)


@_ruling
def uphold(judge: Judge, reason: Reason, dispute: Settles = 0) -> Update:
    """Let a ruling stand."""
    return judge.uphold(reason=reason, dispute=dispute)


@_ruling
def rewind(
    judge: Judge,
    before: Annotated[int, version_option("The move to take back: v4, or 4.")],
    reason: Reason,
    dispute: Settles = 0,
    expected_version: Seen = None,
) -> Update:
    """Go back to just before a move, and reshuffle the decks."""
    return judge.rewind(before, reason=reason, dispute=dispute, expected_version=expected_version)


@_ruling
def amend(
    judge: Judge,
    changes: Annotated[
        list[str],
        typer.Argument(metavar="CHANGE...", help="Such as 'set_life: {seat: 0, life: 12}'."),
    ],
    reason: Reason,
    dispute: Settles = 0,
    expected_version: Seen = None,
) -> Update:
    """Change the position of a game that you have opened."""
    shape = _amendment_of(judge.get())
    amendments = [wrap(Amendment(), read_message(change, shape)) for change in changes]
    return judge.amend(
        *amendments, reason=reason, dispute=dispute, expected_version=expected_version
    )


@_ruling
def put_out(
    judge: Judge,
    seat: SeatNumber,
    reason: Reason,
    dispute: Settles = 0,
    expected_version: Seen = None,
) -> Update:
    """Put a seat out. The others play on if two or more are still in."""
    return judge.put_out(seat, reason=reason, dispute=dispute, expected_version=expected_version)


@_ruling
def result(
    judge: Judge,
    reason: Reason,
    winner: Annotated[
        list[int] | None, typer.Option(min=0, max=UINT32, metavar="SEAT", help="Who wins, from 0.")
    ] = None,
    draw: Annotated[bool, typer.Option("--draw", help="It is a draw.")] = False,
    all_lose: Annotated[bool, typer.Option("--all-lose", help="Everyone loses.")] = False,
    place: Annotated[
        list[int] | None,
        typer.Option(min=1, max=UINT32, metavar="N", help="A place for each seat in turn, from 1."),
    ] = None,
    dispute: Settles = 0,
    expected_version: Seen = None,
) -> Update:
    """End a game, or change its result."""
    if bool(winner) + draw + all_lose != 1 and not place:
        raise BadInput("Give one of --winner, --draw and --all-lose, or a --place for each seat.")
    return judge.set_result(
        *winner or (),
        draw=draw,
        all_lose=all_lose,
        places=place or (),
        reason=reason,
        dispute=dispute,
        expected_version=expected_version,
    )


def _amendment_of(game: Game) -> Any:
    try:
        return type_beside(game.options, Amendment)
    except KeyError:
        raise BadInput(
            f"The game {game.kind} takes no amendments. Rewind it, or set its result."
        ) from None
