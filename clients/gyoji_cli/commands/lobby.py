"""`gyoji lobby`."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import islice
from typing import Annotated, Any, Literal

import typer

from gyoji.api.v1.game_pb2 import Seat, TimeControl
from gyoji.api.v1.lobby_service_pb2 import GameSummary, ListGamesResponse
from gyoji_cli.arguments import AsJson, Encoding, Kind, Packs, length_of_time, pairs
from gyoji_cli.connecting import GameId, HostKey, Server, Token, connected
from gyoji_cli.files import GameOptions
from gyoji_cli.output import enum_word, printable
from gyoji_cli.rendering.as_json import print_json
from gyoji_cli.rendering.game import unusual_terms
from gyoji_cli.seats import SavedSeat
from gyoji_cli.setting_up import (
    ClockText,
    PerTurn,
    ScenarioName,
    Seed,
    Setup,
    Signed,
    TurnLimit,
    kind_named,
    time_limits,
)
from gyoji_client import Client, Policy, SeatSetup
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.voice import Voice

_LONGEST_BANK = timedelta(days=365)
"""What a game has when only its turns are limited."""

app = typer.Typer(help="List, create and cancel games, and follow a host's feed.")

Labels = Annotated[
    list[str] | None, typer.Option("--label", metavar="NAME=VALUE", help="A host's own label.")
]


@app.command("list")
@connected(key=HostKey)
def list_games(
    server: Server,
    status: Annotated[Literal["waiting", "running", "finished"] | None, typer.Option()] = None,
    kind: Annotated[str, typer.Option(help="Only this kind of game.")] = "",
    own: Annotated[bool, typer.Option("--own", help="All the games of --host-key.")] = False,
    player: Annotated[str, typer.Option(metavar="ID", help="A host's id for a player.")] = "",
    label: Labels = None,
    waiting_for: Annotated[
        str, typer.Option(metavar="ID", help="Only games in which this player must act.")
    ] = "",
    game: Annotated[
        list[str] | None, typer.Option(metavar="GAME_ID", help="Only this game of the host's.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="The most games to list.")] = 50,
    as_json: AsJson = False,
) -> None:
    """List the lobby's games, or a host's own, newest first."""
    labels = dict(pairs(label, "--label"))
    with server.connect() as client:
        found = client.games(
            status=status,
            kind=kind,
            own=own,
            player_id=player,
            labels=labels,
            waiting_for_player=waiting_for,
            game_ids=game or None,
        )
        games = list(islice(found, limit))
    if as_json:
        print_json(ListGamesResponse(games=games))
    else:
        print("\n".join(_line(each, each.waiting_for) for each in games) or "No games.")


@app.command()
@connected(key=HostKey)
def create(
    server: Server,
    kind: Kind,
    listed: Annotated[bool, typer.Option("--listed", help="Show it in the lobby.")] = False,
    open_seat: Annotated[
        list[str] | None, typer.Option("--open", metavar="SEAT", help="Anyone may take this seat.")
    ] = None,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="SEAT=BOT", help="Give a seat to a bot.")
    ] = None,
    deck: Annotated[
        list[str] | None, typer.Option(metavar="SEAT=NAME|FILE", help="Tie a seat to a deck.")
    ] = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="SEAT=ID", help="A host's id for a seat's player.")
    ] = None,
    fixed_name: Annotated[
        list[str] | None, typer.Option("--name", metavar="SEAT=NAME", help="Fix a player's name.")
    ] = None,
    label: Labels = None,
    bar_spectators: Annotated[
        bool, typer.Option("--bar-spectators", help="Let no spectator see it.")
    ] = False,
    open_record: Annotated[
        bool, typer.Option("--open-record", help="Let spectators have the record.")
    ] = False,
    hold_record: Annotated[
        bool,
        typer.Option(
            "--hold-record", help="Release the record only when a judge or the host says."
        ),
    ] = False,
    release_at_end: Annotated[
        bool,
        typer.Option(
            "--release-at-end", help="Give players the record at the end, registered decks and all."
        ),
    ] = False,
    broadcast_delay: Annotated[
        str, typer.Option(metavar="TIME", help="Let spectators see every hand, this much later.")
    ] = "",
    hints: Annotated[bool, typer.Option("--hints", help="Allow hints.")] = False,
    signed: Signed = False,
    expires: Annotated[
        str, typer.Option(metavar="TIME", help="How long to wait for players. Default: 1d.")
    ] = "",
    forfeit_no_shows: Annotated[
        bool, typer.Option("--forfeit-no-shows", help="A seat that is not taken in time loses.")
    ] = False,
    clock: ClockText = "",
    turn_limit: TurnLimit = "",
    increment_per_turn: PerTurn = False,
    seed: Seed = None,
    pack: Packs = None,
    option: GameOptions = None,
    scenario: ScenarioName = "",
    encoding: Encoding = "",
    as_json: AsJson = False,
) -> None:
    """Create a game for others to play, and print its invites. Seats count from 0."""
    timing = time_limits(clock, turn_limit, increment_per_turn)
    delay: Any = length_of_time(broadcast_delay, "m") if broadcast_delay else None
    with server.connect() as client:
        game = kind_named(client, kind)
        setup = Setup(client, game.id, encoding)
        setup.choose(option or (), pack or (), scenario)
        seats = [SeatSetup() for _ in range(setup.seats(game))]
        for number in open_seat or ():
            _seat(seats, number).open = True
        for number, name in pairs(bot, "--bot"):
            _seat(seats, number).bot = name
        for number, name in pairs(deck, "--deck"):
            _seat(seats, number).deck.CopyFrom(setup.deck(name))
        for number, name in pairs(player, "--player"):
            _seat(seats, number).player_id = name
        for number, name in pairs(fixed_name, "--name"):
            _seat(seats, number).player_name = name
        created = client.create_game(
            setup.options or game.id,
            seats=seats,
            seed=seed,
            **timing,
            policy=Policy(
                listed=listed,
                bar_spectators=bar_spectators,
                open_record=open_record,
                hold_record=hold_record,
                release_at_end=release_at_end,
                allow_hints=hints,
                forfeit_no_shows=forfeit_no_shows,
                signed_moves=signed,
                broadcast_delay=delay,
            ),
            packs=setup.packs,
            position=setup.position,
            labels=dict(pairs(label, "--label")),
            expires_after=length_of_time(expires, "m") if expires else None,
        )
    if as_json:
        print_json(created)
    else:
        lines = [f"Game: {created.game_id}", f"Seed commitment: {created.seed_commitment}"]
        lines += [f"Invite for seat {n}: {text}" for n, text in enumerate(created.invites) if text]
        lines.append(f"Organiser's token: {created.organiser_token}")
        print(*map(printable, lines), sep="\n")
    token, commitment = created.organiser_token, created.seed_commitment
    server.seats.save(SavedSeat(created.game_id, game.id, server.address, token, commitment))


@app.command()
@connected(key=HostKey)
def cancel(server: Server, game_id: GameId, token: Token = "") -> None:
    """Cancel a game that has not started. With no --token, a saved one or --host-key is used."""
    server.token = token or server.saved_token(game_id) or server.token
    with server.connect() as client:
        is_a_seat = server.token.startswith("seat_")
        table = server.resume(client, game_id) if is_a_seat else client.table(game_id)
        print(printable(table.cancel().outcome.text))


@app.command()
@connected(key=HostKey)
def feed(
    server: Server,
    after: Annotated[
        int, typer.Option(min=0, max=2**63, metavar="POSITION", help="The last one handled.")
    ] = 0,
    after_cursor: Annotated[
        str, typer.Option(metavar="CURSOR", help="The same, but safe after a restore.")
    ] = "",
    count: Annotated[
        int | None, typer.Option(min=1, max=10**9, help="Stop after this many.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Follow the news of the games made with a host's key, one item to a line."""

    def follow(client: Client) -> None:
        nonlocal after_cursor, count
        for item in client.feed(after, after_cursor=after_cursor):
            after_cursor, count = item.cursor, count and count - 1
            if as_json:
                print_json(item, indent=None)
            else:
                news = enum_word(item, "kind")
                line = _line(item.game, item.waiting_for)
                print(f"{item.position}  {news:<15}  {line}", flush=True)
            if count == 0:
                return

    server.stay(follow)


def _seat(seats: Sequence[SeatSetup], number: str) -> SeatSetup:
    if number not in map(str, range(len(seats))):
        raise BadInput(f'There is no seat "{number}". Seats go from 0 to {len(seats) - 1}.')
    return seats[int(number)]


def _line(game: GameSummary, waiting_for: Sequence[int]) -> str:
    if not game.HasField("create_time"):  # It has been erased.
        return printable(game.game_id)
    status = enum_word(game, "status")
    parts = [
        game.game_id,
        f"{game.kind:<7}",
        f"{status:<8}",
        f"{game.create_time.ToDatetime():%Y-%m-%d %H:%M}Z",
        " v ".join(map(_who, game.seats)),
        _clock(game.clock) if game.HasField("clock") else "",
        *unusual_terms(game, Voice("en")),
        game.outcome.text,
        *game.player_ids,
        *(f"{name}={value}" for name, value in sorted(game.labels.items())),
        *(f"waits for seat {seat}" for seat in waiting_for),
        *(f"seat {seat} has an offer to answer" for seat in game.offer.waiting_for),
    ]
    return printable("  ".join(filter(None, parts)))


def _clock(clock: TimeControl) -> str:
    bank, increment, limit = (
        f"{part.ToMilliseconds() / 1000:.12g}s"
        for part in (clock.bank, clock.increment, clock.turn_limit)
    )
    if not clock.HasField("turn_limit"):
        return f"{bank}+{increment}"
    has_a_bank = clock.bank.ToTimedelta() < _LONGEST_BANK
    return f"{bank}+{increment}  " * has_a_bank + f"{limit} a turn"


def _who(seat: Seat) -> str:
    if seat.out:
        return f"{seat.player_name} (out)".lstrip()
    if seat.taken:
        return seat.player_name or "(no name)"
    return f"{seat.player_name} ({'open' if seat.open else 'invited'})".lstrip()
