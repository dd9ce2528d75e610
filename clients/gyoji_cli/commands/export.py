"""`gyoji export`."""

from pathlib import Path
from typing import Annotated

from gyoji_cli.arguments import output_option
from gyoji_cli.connecting import GameId, Server, Token, connected
from gyoji_cli.output import save
from gyoji_client import Table

RecordFile = Annotated[Path | None, output_option("Default: GAME_ID.gyoji. - is stdout.")]


@connected(token=Token)
def export(
    server: Server,
    game_id: GameId,
    output: RecordFile = None,
) -> None:
    """Save a game's sealed record. With no --token, that of a saved seat is used."""
    server.token = server.token or server.saved_token(game_id)
    with server.connect() as client:
        save_record(client.table(game_id), output)


def save_record(table: Table, output: Path | None) -> None:
    # Owner-only: a record holds both decks, and a judge's holds a running game's seed.
    save(table.export(), output or Path(Path(f"{table.game_id}.gyoji").name), mode=0o600)
