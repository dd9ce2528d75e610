"""The parts of a new game that come from files: decks, packs, options and scenarios."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import typer
from google.protobuf.message import Message

from gyoji.api.v1.catalog_service_pb2 import CheckDeckResponse, GameKind
from gyoji.api.v1.envelopes_pb2 import Options, Position
from gyoji_cli.arguments import length_of_time, read_file
from gyoji_cli.files import accept, load_deck, names_a_file, read_options, read_text
from gyoji_client import Client, Deck
from gyoji_domain.engine.codec.envelopes import contents
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.parsing import MAX_SIZE
from gyoji_domain.scenarios.files import Scenario

ScenarioName = Annotated[
    str,
    typer.Option(
        "--scenario", metavar="FILE", help="Start from a scenario: a file, or a rule's example."
    ),
]
Seed = Annotated[str | None, typer.Option("--seed", help="Fix all chance, for a test or a puzzle.")]
Signed = Annotated[
    bool,
    typer.Option("--signed", help="Have the players sign their moves, so none can be invented."),
]
ClockText = Annotated[
    str, typer.Option("--clock", metavar="BANK+INCREMENT", help="Clocks, such as 10m+5s.")
]
TurnLimit = Annotated[
    str, typer.Option(metavar="TIME", help="The most that a seat may use in one turn, such as 90s.")
]
PerTurn = Annotated[
    bool, typer.Option("--increment-per-turn", help="Pay the increment by the turn, not the move.")
]


@dataclass
class Setup:
    """What a game is made of. Its files go to the server as they were saved."""

    client: Client
    kind: str
    encoding: str
    options: Message | None = None
    packs: list[str] = field(default_factory=list)
    position: Position | None = None

    def choose(self, options: Sequence[str], packs: Sequence[Path], scenario: str) -> None:
        if scenario and options:
            raise BadInput("A scenario sets its own options. Leave --option out.")
        if scenario:
            self._start_from(scenario)
        elif options:  # Only the server need have the game.
            self.options = read_options(
                options, type(contents(kind_named(self.client, self.kind).defaults))
            )
        self.packs += map(self.send_pack, packs)

    def seats(self, kind: GameKind) -> int:
        """How many the chosen options ask for."""
        options = contents(self.options) if isinstance(self.options, Options) else self.options
        return getattr(options, kind.seats_option, 0) or kind.seats

    def send_pack(self, file: Path) -> str:
        source = read_file(file, MAX_SIZE)
        # An error has room for only a few faults, and a check for all.
        accept(self.client.review_pack(self.kind, source, encoding=self.encoding), str(file))
        return self.client.put_pack(self.kind, source, encoding=self.encoding)

    def deck(self, name: str) -> Deck:
        """A starter deck or a file, checked before any game is made or any invite spent."""
        deck = load_deck(name, self.client.starter_decks(self.kind), self.encoding)
        accept(self._check(deck), name if deck.file else "")
        return deck

    def allows(self, deck: Deck) -> bool:
        """A pack can replace a card that a starter deck needs."""
        return not self._check(deck).faults

    def _check(self, deck: Deck) -> CheckDeckResponse:
        return self.client.check_deck(self.options or self.kind, deck, packs=self.packs)

    def _start_from(self, name: str) -> None:
        if not names_a_file(name):
            shipped = self.client.scenario(self.kind, name)
            self.options, self.position = shipped.options, shipped.position
            self.packs += shipped.packs
            return
        scenario = Scenario(read_text(name, self.encoding), name)
        if scenario.kind != self.kind:
            raise BadInput(f"{name} is a scenario of the game {scenario.kind}, not of {self.kind}.")
        self.options, self.position = scenario.options, scenario.position
        if scenario.packs:  # Compiled here first, so that a fault names its line in the scenario.
            self.packs.append(self.client.put_pack(self.kind, scenario.pack_source))


def time_limits(clock: str, turn_limit: str, increment_per_turn: bool) -> dict[str, Any]:
    """For `create_game`. A clock's bare numbers are minutes and seconds, as in chess."""
    bank, plus, increment = unicodedata.normalize("NFKC", clock).partition("+")
    return {
        "clock": length_of_time(bank, "m") if clock else None,
        "increment": length_of_time(increment, "s") if plus else None,
        "turn_limit": length_of_time(turn_limit, "s") if turn_limit else None,
        "increment_per_turn": increment_per_turn,
    }


def kind_named(client: Client, name: str) -> GameKind:
    kinds = {kind.id: kind for kind in client.kinds()}
    if name.lower() not in kinds:
        raise BadInput(f'There is no game "{name}". Name {" or ".join(kinds)}.')
    return kinds[name.lower()]
