"""docs/cards.md, its examples and the published schema say what the code does."""

import json
import re
from importlib.resources import files
from random import Random

import pytest
import yaml
from jsonschema import Draft202012Validator

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji_domain.animals.cards.decks import lists, read_deck
from gyoji_domain.animals.cards.packs import (
    built_in_packs,
    compile_pack,
    limits,
    load_cards,
)
from gyoji_domain.animals.cards.packs.pictures import pictures
from gyoji_domain.parsing import faults, nodes, sheets, workbooks, write_message
from gyoji_domain.parsing.schema import json_schema
from gyoji_domain.parsing.shorthand import enum_words
from tests.docs.pages import DOCS, steps
from tests.domain.animals.packs.generated import any_pack

MANUAL = (DOCS / "cards.md").read_text("utf-8")
SCHEMA = json.loads((DOCS / "pack.schema.json").read_bytes())
VALIDATOR = Draft202012Validator(SCHEMA)


def blocks(language):
    found = [step.text for step in steps(DOCS / "cards.md") if step.language == language]
    assert found
    return found


def test_the_published_schema_is_fresh():
    Draft202012Validator.check_schema(SCHEMA)
    assert json_schema(pb.Pack, SCHEMA["title"], {"Card.picture": pictures()}) == SCHEMA, (
        "gyoji cards schema > the file"
    )


def test_the_base_set_the_examples_and_generated_packs_fit_the_schema():
    base = (files("gyoji_domain.animals.cards") / "data" / "packs").glob("*/*.yaml")
    sources = [path.read_bytes() for path in (*base, DOCS / "examples/wetlands.yaml")]
    for source in (*sources, *blocks("yaml"), write_message(any_pack(Random(2), 20))):
        VALIDATOR.validate(yaml.safe_load(source))


@pytest.mark.parametrize(
    "card",
    [
        "{helth: 1}",
        "{kind: beast}",
        "{cost: -1}",
        "{picture: yeti}",
        "{abilities: {effects: {draw: 1, mill: 1}}}",
    ],
)
def test_the_schema_refuses_a_misshapen_card(card):
    assert not VALIDATOR.is_valid({"cards": [yaml.safe_load(card)]})


def test_the_manuals_deck_list_and_the_example_files_are_one_deck():
    example = compile_pack((DOCS / "examples/wetlands.yaml").read_bytes())
    cards = load_cards([*built_in_packs(), example])
    saved = [(DOCS / f"examples/wetlands.{kind}").read_text("utf-8") for kind in ("txt", "csv")]
    first, *others = (read_deck(Deck(text=text), cards, 4) for text in (*saved, *blocks("text")))
    assert len(first) == 11
    assert all(other == first for other in others)


def test_the_manual_names_every_field_and_word_of_the_language():
    file = pb.DESCRIPTOR
    fields = {field.name for kind in file.message_types_by_name.values() for field in kind.fields}
    enums = [enum for enum in file.enum_types_by_name.values() if enum.name != "Zone"]
    words = {word for enum in enums for word in enum_words(enum)}
    assert {word for word in fields | words if f"`{word}`" not in MANUAL} == set()


def test_the_manual_states_every_limit():
    table = MANUAL.partition("## Limits")[2]
    for module in (limits, lists, nodes, faults, sheets, workbooks):
        for name, value in vars(module).items():
            if name.startswith("MAX_"):
                assert re.search(rf"(?<![\d,]){value:,}(?![\d,])", table), name
