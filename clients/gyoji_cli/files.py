"""The decks, packs and scenarios that a command is given, and the rules that they make."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from google.protobuf.message import Message

from gyoji.api.common.v1.deck_pb2 import Deck, DeckEntry, StarterDeck
from gyoji.api.common.v1.text_pb2 import Fault
from gyoji.api.v1.catalog_service_pb2 import CheckDeckResponse, CheckPackResponse, PackSource
from gyoji_cli.arguments import CHOSEN_LANGUAGE, pairs, read_file
from gyoji_cli.output import printable
from gyoji_domain.engine.errors import BadInput, spell_out
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.games import game_named
from gyoji_domain.parsing import MAX_SIZE, decode, noting, read_message
from gyoji_domain.parsing.uploads import check_deck, check_pack

GameOptions = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="An option that `gyoji rules` lists."),
]


def read_rules(
    game: str, options: Sequence[str] = (), packs: Sequence[Path] | None = None, encoding: str = ""
) -> tuple[AnyRules, list[bytes]]:
    """The rules, and all the packs that they were made with."""
    kind = game_named(game)
    compiled = [*kind.built_in_packs(), *(read_pack(kind, file, encoding) for file in packs or ())]
    chosen = read_options(options, type(kind().options)) if options else None
    return kind(chosen, compiled), compiled


def read_pack(kind: type[AnyRules], file: Path, encoding: str) -> bytes:
    pack, checked = check_pack(kind, PackSource(file=read_file(file, MAX_SIZE), encoding=encoding))
    accept(checked, str(file))
    return pack


def read_options(options: Sequence[str], shape: type[Message]) -> Message:
    lines = [f"{name.strip()}: {value}" for name, value in pairs(options, "--option NAME=VALUE")]
    return read_message("\n".join(lines), shape, "--option")


def load_deck(name: str, starters: Sequence[StarterDeck], encoding: str) -> Deck:
    """A starter deck's name wins over a file's: `./ocean` is the file."""
    if names_a_file(name) and name not in (deck.name for deck in starters):
        return Deck(file=read_file(Path(name), MAX_SIZE) or b"\n", encoding=encoding)
    if Path(name).is_file():
        print_note(Fault(message=f"{name} is the starter deck. For your file, write ./{name}."))
    return Deck(name=name or " ")


def read_cards(rules: AnyRules, name: str, encoding: str = "") -> Sequence[DeckEntry]:
    deck = load_deck(name, rules.starter_decks(), encoding)
    checked = check_deck(rules, deck)
    accept(checked, name if deck.file else "")
    return checked.cards


def read_text(name: str, encoding: str) -> str:
    with noting(print_note):
        return decode(read_file(Path(name), MAX_SIZE), name, encoding=encoding)


def names_a_file(name: str) -> bool:
    return Path(name).is_file() or bool(Path(name).suffix) or Path(name).name != name


def accept(checked: CheckDeckResponse | CheckPackResponse, file: str) -> None:
    """Print the notes on a file, and raise BadInput if it has faults."""
    for remark in (*checked.notes, *checked.faults):
        remark.file = file
    for note in checked.notes:
        print_note(note)
    if checked.faults:
        raise BadInput(*checked.faults)


def print_note(note: Fault) -> None:
    print(printable(f"Note: {spell_out(note, CHOSEN_LANGUAGE.get())}"), file=sys.stderr)
