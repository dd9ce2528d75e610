"""`gyoji play`."""

import shlex
import sys
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

from gyoji.api.v1.game_pb2 import GAME_STATUS_WAITING
from gyoji_cli.arguments import Encoding, Kind, Lang, Packs
from gyoji_cli.connecting import HostKey, SeatKey, Server, connected
from gyoji_cli.files import GameOptions
from gyoji_cli.output import console, plain
from gyoji_cli.playing.prompt import Prompt
from gyoji_cli.playing.seating import NewGame, Seating
from gyoji_cli.playing.typed import Leave
from gyoji_cli.setting_up import ClockText, PerTurn, ScenarioName, Seed, Signed, TurnLimit
from gyoji_client import Client, GyojiError, Seat, new_key
from gyoji_client.receipts import receipts_file
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.voice import Voice


@connected(key=HostKey)
def play(
    server: Server,
    kind: Kind,
    bot: Annotated[
        str, typer.Option(help="Who takes the other seats: random, greedy or search.")
    ] = "",
    deck: Annotated[
        str, typer.Option(metavar="NAME|FILE", help="Your deck. Default: a starter deck.")
    ] = "",
    bot_deck: Annotated[str, typer.Option(metavar="NAME|FILE", help="The bot's deck.")] = "",
    name: Annotated[str, typer.Option(help="Your name, which everyone sees.")] = "",
    new: Annotated[bool, typer.Option("--new", help="Do not resume an unfinished game.")] = False,
    listed: Annotated[
        bool, typer.Option("--listed", help="Put the game in the lobby, for anyone to join.")
    ] = False,
    join: Annotated[
        str,
        typer.Option(
            metavar="GAME_ID", help="Join or go back to this game. `any` takes an open one."
        ),
    ] = "",
    invite: Annotated[str, typer.Option(help="With --join: the seat's invite.")] = "",
    token: Annotated[str, typer.Option(help="With --join: a seat's token.")] = "",
    signed: Signed = False,
    seat_key: SeatKey = "",
    pack: Packs = None,
    option: GameOptions = None,
    scenario: ScenarioName = "",
    seed: Seed = None,
    clock: ClockText = "",
    turn_limit: TurnLimit = "",
    increment_per_turn: PerTurn = False,
    encoding: Encoding = "",
    lang: Lang = "en",
) -> None:
    """Play a game. The same command again, or a bare one, resumes it if it is unfinished."""
    wish = NewGame(
        bot,
        bot_deck,
        pack or (),
        option or (),
        scenario,
        seed,
        clock,
        listed,
        turn_limit,
        increment_per_turn,
        signed or bool(seat_key),
    )
    if join and (new or wish != NewGame(signed=wish.signed)):
        raise BadInput("A game that you join is already set up. Give only your deck and name.")
    if (invite or token) and join in ("", "any"):
        raise BadInput("Name the game too, with --join GAME_ID.")
    seating = Seating(server, kind, name, deck, encoding)
    prompt: Prompt | None = None
    if sys.stdin.isatty():
        with suppress(ImportError):
            import_module("readline")  # Gives `input` line editing.

    def find_seat(client: Client) -> Seat:
        if token:
            return seating.with_token(client, join, token, seat_key)
        key = seat_key or (new_key() if signed else "")
        if join:
            game_id = "" if join == "any" else join
            old = seating.resume(client, game_id) if game_id and not invite else None
            return old or seating.join(client, game_id, invite, key)
        # A puzzle is for trying again, and a designer's pack may have changed since.
        afresh = new or seed or scenario or pack
        old = None if afresh else seating.resume(client, wish=wish)
        return old or seating.create(client, wish, key)

    def sit(client: Client) -> Seat:
        nonlocal prompt
        seat = seating.resume(client) if seating.saved else None
        if seat is None:
            seat = find_seat(client)
            _welcome(seating, seat)
        prompt = Prompt(seat, lang, prompt.told if prompt else None)
        prompt.run()
        return seat

    try:
        seat = seating.server.stay(sit, keep_receipts=True)
    except (Leave, KeyboardInterrupt) as leaving:
        _farewell(seating)
        if isinstance(leaving, KeyboardInterrupt):
            raise
    except GyojiError as error:
        if error.reason == "UNKNOWN_TOKEN" and prompt:
            _point_to_the_way_back(seating, prompt.seat)
        raise
    else:
        seating.finish()
        _point_to_the_proof(seating, seat)


def _welcome(seating: Seating, seat: Seat) -> None:
    say, game, server = Voice(seating.server.language).say, seat.game, seating.server
    title = say("Resuming game", "再開する対局") if seating.resumed else say("Game", "対局")
    keys = say("Type a move's number, or help.", "手の番号か help を入力してください。")
    if seating.resumed:
        keys += say(" --new starts another game.", "新しい対局は --new で始められます。")
    console.print(f"{title} [bold]{plain(game.game_id)}[/]\n[dim]{keys}[/]", soft_wrap=True)
    if seat.key:
        told = say(
            "Your moves are signed. Your public key:", "手には署名が付きます。あなたの公開鍵:"
        )
        console.print(f"[dim]{told} {seat.public_key}[/]", soft_wrap=True)
    if game.status == GAME_STATUS_WAITING and seating.saved and seating.saved.invite:
        others = zip(game.seats[1:], seating.saved.invite.split(), strict=False)
        invites = [f"--invite={invite}" for other, invite in others if not other.taken]
        who = (
            "Each opponent joins with one of these"
            if invites[1:]
            else "Your opponent joins with this"
        )
        console.print(
            say(
                f"{who}. (To play a bot instead, use --bot greedy.)",
                "対戦相手は次のコマンドで参加できます。（ボットと遊ぶには --bot greedy）",
            )
        )
        signed = ["--signed"] * bool(seat.key)
        for invite in invites:
            _command("play", game.kind, "--join", game.game_id, invite, *signed, *server.flags())


def _farewell(seating: Seating) -> None:
    if saved := seating.saved:
        say = Voice(seating.server.language).say
        console.print(
            say("The game is kept. To carry on:", "対局は保存されています。再開するには:")
        )
        _command("play", saved.kind, "--join", saved.game_id, *seating.server.flags())


def _point_to_the_way_back(seating: Seating, seat: Seat) -> None:
    console.print()  # It can come in the middle of a prompt.
    console.print(
        Voice(seating.server.language).say(
            "Your seat's token was replaced. Ask the judge or host for the new one, and then:",
            "席のトークンが再発行されました。ジャッジかホストから受け取り、次を実行してください:",
        )
    )
    where = ("--join", seat.game_id, *seating.server.flags())
    _command("play", seat.game.kind, *where, "--token", "TOKEN")


def _point_to_the_proof(seating: Seating, seat: Seat) -> None:
    server, record = seating.server, f"{seat.game_id}.gyoji"
    console.print(Voice(server.language).say("\nTo check this game:", "\nこの対局を検証するには:"))
    _command("export", seat.game_id, *server.flags())
    receipts = receipts_file(server.seats.receipts_folder(), seat.game_id)
    key, own = seat.receipts[-1].public_key, f"{seat.number}={receipts}"
    _command("verify", record, "--server-key", key, "--receipt", own)


def _command(*words: str) -> None:
    console.print(f"  gyoji {plain(shlex.join(words))}", soft_wrap=True)
