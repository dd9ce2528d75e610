"""`gyoji deck`: the starter decks, and a player's own lists."""

from collections.abc import Sequence
from typing import Annotated

import typer

from gyoji.api.common.v1.deck_pb2 import Deck, DeckEntry
from gyoji_cli.arguments import AsJson, Encoding, Lang, Packs
from gyoji_cli.commands.cards import print_json
from gyoji_cli.files import read_cards, read_rules
from gyoji_cli.output import console, plain, printable
from gyoji_domain.engine.voice import Voice

app = typer.Typer(help="Show and check decks.")


@app.command("list")
def list_decks(lang: Lang = "en") -> None:
    """Name the starter decks, and say how each plays."""
    voice = Voice(lang)
    for deck in read_rules("animals")[0].starter_decks():
        console.print(f"[bold]{plain(deck.name)}[/]  {plain(voice.read(deck.title))}")
        console.print(f"  {plain(voice.read(deck.description))}", soft_wrap=True)


@app.command()
def show(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="A starter deck, from `gyoji deck list`.")
    ],
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Print a starter deck as a list that you can save and edit."""
    _print(read_rules("animals")[0].read_deck(Deck(name=name or " ")), Voice(lang), as_json)


@app.command()
def check(
    # Not a Path, which would turn ./ocean into ocean.
    file: Annotated[str, typer.Argument(metavar="FILE", help="Text, CSV or .xlsx.")],
    packs: Packs = None,
    max_copies: Annotated[
        int | None, typer.Option(min=1, max=60, help="The most copies of a card but energy.")
    ] = None,
    encoding: Encoding = "",
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Report every fault in a deck list. If it has none, print the deck that it gives."""
    rules, _ = read_rules("animals", [f"max_copies={max_copies or 0}"], packs, encoding)
    _print(read_cards(rules, file, encoding), Voice(lang), as_json)


def _print(entries: Sequence[DeckEntry], voice: Voice, as_json: bool) -> None:
    if as_json:
        cards = [
            {"id": e.id, "count": e.count, "name": {"en": e.name.en, "ja": e.name.ja or e.name.en}}
            for e in entries
        ]
        print_json({"cards": cards})
        return
    for entry in entries:
        print(entry.count, printable(voice.read(entry.name)))
    total = sum(entry.count for entry in entries)
    print(voice.say(f"# {total} cards", f"# {total}枚"))
