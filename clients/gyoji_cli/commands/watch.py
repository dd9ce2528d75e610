"""`gyoji watch`."""

import sys
from typing import Annotated, Final

import typer

from gyoji_cli.arguments import AsJson, Lang, version_option
from gyoji_cli.connecting import GameId, Server, Token, connected
from gyoji_cli.rendering.as_json import print_version
from gyoji_cli.rendering.game import show_events, show_table
from gyoji_client import Client, GyojiError, Table


@connected(token=Token)
def watch(
    server: Server,
    game_id: GameId,
    after: Annotated[int, version_option("Start after this version.")] = 0,
    tables: Annotated[bool, typer.Option("--tables", help="Draw every version's table.")] = False,
    forever: Annotated[
        bool, typer.Option("--forever", help="Stay after the end, for disputes and remedies.")
    ] = False,
    broadcast: Annotated[
        bool, typer.Option("--broadcast", help="With every hand shown, after the game's delay.")
    ] = False,
    as_json: AsJson = False,
    lang: Lang = "en",
) -> None:
    """Follow a game until it ends: as a spectator, or with --token from that token's place."""

    def follow(client: Client) -> None:
        nonlocal after
        table = client.table(game_id)
        catalog, now = table.cards(), _broadcast_so_far(table) if broadcast else table.get().version
        place: Final = "broadcast" if broadcast else None
        for game, events, _ in table.watch(after, perspective=place, forever=forever):
            after = game.version
            if as_json:
                print_version(game, events, indent=None)
                continue
            show_events(events)
            if tables or after == now or (after > now and game.HasField("outcome")):
                show_table(game if tables else table.get(after, perspective=place), catalog, lang)

    server.stay(follow, views=tables or as_json)


def _broadcast_so_far(table: Table) -> int:
    try:
        return table.get(perspective="broadcast").version
    except GyojiError as error:
        if error.reason != "NOT_YET_BROADCAST":
            raise
    print("Waiting for the broadcast to begin.", file=sys.stderr)
    return 0
