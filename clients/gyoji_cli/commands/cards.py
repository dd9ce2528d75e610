"""`gyoji cards`: the Animal TCG's cards, and a designer's own packs."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, cast

import typer
from google.protobuf.json_format import MessageToDict

from gyoji.api.animals.v1.card_pb2 import KIND_ANIMAL, KIND_ENERGY, Pack
from gyoji.api.animals.v1.catalog_pb2 import Catalog, CatalogCard
from gyoji_cli.arguments import AsJson, Encoding, Lang, Packs
from gyoji_cli.files import read_rules
from gyoji_cli.output import Line, console, plain, print_lines
from gyoji_domain.engine.voice import Voice
from gyoji_domain.parsing.schema import json_schema

app = typer.Typer(help="List cards and check card packs.")


@app.command()
def check(
    pack: Annotated[Path, typer.Argument(metavar="PACK", help="A pack: YAML, CSV or .xlsx.")],
    encoding: Encoding = "",
    lang: Lang = "en",
) -> None:
    """Report every fault in a pack. If it has none, show its cards with their rules text."""
    rules, compiled = read_rules("animals", (), [pack], encoding)
    ids = rules.cards_in_pack(compiled[-1])
    _show(cast(Catalog, rules.catalog(ids)).cards, Voice(lang))
    cards = "1 card" if len(ids) == 1 else f"{len(ids)} cards"
    verdict = Voice(lang).say(f"{cards}, no faults.", f"カード{len(ids)}種、問題はありません。")
    console.print(f"{plain(str(pack))}: {verdict}", soft_wrap=True)


@app.command("list")
def list_cards(
    packs: Packs = None, encoding: Encoding = "", lang: Lang = "en", as_json: AsJson = False
) -> None:
    """Show every card with its rules text."""
    catalog = cast(Catalog, read_rules("animals", (), packs, encoding)[0].catalog())
    if as_json:
        cards = [MessageToDict(card, preserving_proto_field_name=True) for card in catalog.cards]
        print_json({"cards": cards})
    else:
        _show(catalog.cards, Voice(lang))


@app.command()
def schema() -> None:
    """Print the JSON Schema of a pack, with which an editor can complete and check one."""
    pictures = cast(Catalog, read_rules("animals", (), None, "")[0].catalog()).pictures
    print_json(json_schema(Pack, "A card pack for Gyoji's Animal TCG", {"Card.picture": pictures}))


def print_json(value: object) -> None:
    """Escaped where the output is not UTF-8, so that no name is lost."""
    print(json.dumps(value, indent=2, ensure_ascii=console.encoding != "utf-8"))


def _show(cards: Iterable[CatalogCard], voice: Voice) -> None:
    print_lines(line for card in cards for line in _lines(card, voice))


def _lines(card: CatalogCard, voice: Voice) -> Iterator[Line]:
    printed, figures = card.definition, ""
    if printed.kind != KIND_ENERGY:
        figures = voice.say(f"  cost {printed.cost}", f"  コスト{printed.cost}")
    if printed.kind == KIND_ANIMAL:
        figures += f"  {printed.attack}/{printed.health}"
    yield [(voice.read(card.name), "bold"), (f"  {card.id}", "dim"), (figures, "")]
    yield from ([(f"  {line}", "")] for line in voice.read(card.text).split("\n"))
    if lore := ": ".join(filter(None, (printed.scientific_name, voice.read(printed.fact)))):
        yield [(f"  {lore}", "italic")]
    yield []
