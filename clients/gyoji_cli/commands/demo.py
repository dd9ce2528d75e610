"""`gyoji demo`: both games over real gRPC, through a crash, to a record that verifies."""

import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from gyoji.api.v1.catalog_service_pb2 import GameKind
from gyoji_cli.output import console
from gyoji_cli.rendering.game import show_events, show_table
from gyoji_client import Client, Game, Seat
from gyoji_domain.audit.replay import open_record
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.rendering import show_game
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.games import replay

_NAMES = ("Ann", "Ben")
_MOVES_BEFORE_THE_CRASH = {"sheep": 3, "animals": 40}
_EVENTS_SHOWN = 4


class _Server:
    """`gyoji serve` on a folder of its own, and on the same port after a restart."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.port = "0"
        self.start()

    def start(self) -> None:
        log = self._folder / "log"
        flags = ["--data", str(self._folder / "data"), "--port", self.port, "--http-port", "0"]
        with log.open("w") as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "gyoji_cli", "serve", *flags],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                # Above all not GYOJI_DB, which may name a real database.
                env={name: value for name, value in os.environ.items() if "GYOJI_" not in name},
            )
        for line in self._process.stdout or ():
            if found := re.search(r"gRPC:\s+\S+:(\d+)", line):
                self.port = found[1]
                return
        self.close()
        raise BadInput("The server did not start.", *log.read_text().splitlines())

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


def demo(
    seed: Annotated[str | None, typer.Option(help="Play the same games every time.")] = None,
) -> None:
    """Play both games on a real server, kill it in mid-game, and prove that nothing was lost."""
    with (
        tempfile.TemporaryDirectory(prefix="gyoji-demo-") as folder,
        closing(_Server(Path(folder))) as server,
        Client(f"127.0.0.1:{server.port}") as client,
    ):
        console.print(f"A server is running at 127.0.0.1:{server.port}, in a temporary folder.")
        for kind in client.kinds():
            if kind.id in _MOVES_BEFORE_THE_CRASH:  # Other packages may have added games.
                _demonstrate(client, server, kind, seed)
    console.print(
        "\nYour turn: [bold]gyoji play sheep[/] or [bold]gyoji play animals --bot greedy[/]"
    )


def _demonstrate(client: Client, server: _Server, kind: GameKind, seed: str | None) -> None:
    console.print(f"\n[bold reverse] {kind.title.en} [/]")
    created = client.create_game(kind.id, seed=seed)
    console.print(f"The server commits to its secret seed: {created.seed_commitment[:24]}...")
    decks = [deck.name for deck in client.starter_decks(kind.id)]
    seats = [
        client.join(created, invite, name=_NAMES[n], deck=decks[n] if decks else None)
        for n, invite in enumerate(created.invites)
    ]
    first, dice = seats[0], random.Random(seed)
    seen: dict[int, Game] = {}

    _play(seats, dice, seen, _MOVES_BEFORE_THE_CRASH[kind.id])
    before = first.refresh()
    show_table(before, first.cards(), "en")
    console.print("\nThe server is killed with SIGKILL, and started again.")
    server.close()
    server.start()
    _claim(first.get() == before, f"After the restart the game is as it was, at v{before.version}.")

    _play(seats, dice, seen, sys.maxsize)
    console.print("Random moves finish the game:")
    show_events(list(first.events())[-_EVENTS_SHOWN:])

    file = first.export()
    record = open_record(file)
    replayed = {
        match.version: show_game(match, Viewer(first.number), "en")
        for match, _ in replay(record.commits, record.packs)
    }
    agree = all(replayed[version] == game for version, game in seen.items())
    _claim(agree, f"The replayed and the live states agree, at all {len(seen)} versions seen.")
    receipts = [receipt for seat in seats for receipt in seat.receipts]
    verdict = verify_record(file, [key.public_key for key in client.signing_keys()], receipts)
    _claim(verdict.sound, f"The record verifies offline, against {len(receipts)} kept receipts.")


def _play(seats: Sequence[Seat], dice: random.Random, seen: dict[int, Game], moves: int) -> None:
    """Make random moves, and note every version as the first seat sees it."""
    first = seats[0]
    first.refresh()
    for _ in range(moves):
        seen[first.game.version] = first.game
        if first.finished:
            return
        mover = seats[first.game.waiting_for[0]]
        while mover.game.version < first.game.version:
            mover.wait()
        mover.play(dice.choice(mover.game.legal_actions))
        if mover is not first:
            first.wait()


def _claim(holds: bool, claim: str) -> None:
    console.print(f"[bold green]ok[/]  {claim}" if holds else f"[bold red]FAILED[/]  {claim}")
    if not holds:
        raise typer.Exit(1)
