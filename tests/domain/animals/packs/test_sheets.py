"""Packs as spreadsheets: one card a row."""

import csv
import io
import json
from pathlib import Path
from random import Random

import pytest
import yaml

from gyoji.api.animals.v1.card_pb2 import KEYWORD_DIVE, KEYWORD_SWIM, Card, Pack
from gyoji_domain.animals.cards.packs import compile_pack
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.parsing import write_message
from tests.domain.animals.packs.generated import any_pack
from tests.domain.animals.packs.test_compiling import is_bilingual
from tests.support.workbooks import workbook

EXAMPLES = Path(__file__).parents[4] / "docs" / "examples"
SHEET = (EXAMPLES / "wetlands-cards.csv").read_text("utf-8")
ROWS = list(csv.reader(io.StringIO(SHEET)))
HEADER = "id,name,kind,diet,health"
NEWT = "test-newt,Test Newt,animal,omnivore,1"


def cards(source):
    return list(Pack.FromString(compile_pack(source)).cards)


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def places(source):
    with pytest.raises(BadInput) as caught:
        compile_pack(source, "cards.csv")
    assert all(map(is_bilingual, caught.value.faults))
    return [(fault.row, fault.column) for fault in caught.value.faults]


@pytest.mark.parametrize(
    "source",
    [
        SHEET,
        SHEET.encode("cp932"),
        saved(ROWS, delimiter=";", quoting=csv.QUOTE_ALL),
        saved(ROWS, delimiter="\t").encode("utf-16"),
        saved([["Wetlands: a first try"], [], *ROWS, [""] * 9, ["# heron", "Heron"]]),
        saved([row[::-1] for row in ROWS]),
        saved([[title.title().replace(".", " ") for title in ROWS[0]], *ROWS[1:]]),
        saved([[number or "", *row] for number, row in enumerate(ROWS)]),
        f"```csv\n{SHEET}```",
        SHEET.replace(",3,2,4,", ",3.00E+00,2.0,'4,").replace("  - ", "  – "),
        workbook(SHEET),
    ],
    ids=range(11),
)
def test_the_example_sheet_has_the_cards_of_the_example_pack_however_it_is_saved(source):
    assert cards(source) == cards((EXAMPLES / "wetlands.yaml").read_bytes())


def test_every_field_of_generated_cards_survives_a_sheet():
    def cell(value):
        return json.dumps(value) if isinstance(value, list | dict) else value

    for seed in range(2):
        written = write_message(any_pack(Random(seed), 12))
        titles = list(Card.DESCRIPTOR.fields_by_name)
        rows = [
            [cell(card.get(title, "")) for title in titles]
            for card in yaml.safe_load(written)["cards"]
        ]
        assert cards(saved([titles, *rows])) == cards(written)


def test_a_list_is_words_in_one_cell_or_has_a_column_for_each_item():
    for titles, cells in (
        ("keywords,tags", '"swim, dive",pond life、shy'),
        (
            "keyword 1,keyword 2,tag,tag",
            "Swim,Dive,pond life,shy",
        ),
    ):
        [newt] = cards(f"{HEADER},{titles}\n{NEWT},{cells}")
        assert newt.keywords == [KEYWORD_SWIM, KEYWORD_DIVE]
        assert [tag.en for tag in newt.tags] == ["pond life", "shy"]


ENTER, DROP = (f"timing: {timing}, effects: {{draw: 1}}" for timing in ("on_enter", "on_drop"))


@pytest.mark.parametrize(
    "cells",
    [
        [ENTER, DROP],
        [f"{{{ENTER}}}, {{{DROP}}}"],
        [f"{{{ENTER}}}\n{{{DROP}}}"],
        [f"- {{{ENTER}}}\n- {{{DROP}}}"],
        [f"{ENTER}\n{DROP}"],
    ],
    ids=range(5),
)
def test_two_abilities_can_share_a_cell_or_have_one_each(cells):
    rows = [[*HEADER.split(","), "ability 1", "ability 2"], [*NEWT.split(","), *cells]]
    [newt] = cards(saved(rows))
    assert list(newt.abilities) == list(
        cards(
            "cards: {id: a, name: A, kind: animal, diet: omnivore, health: 1, "
            f"abilities: [{{{ENTER}}}, {{{DROP}}}]}}"
        )[0].abilities
    )


@pytest.mark.parametrize("as_file", [str, workbook])
@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (f"{HEADER},atack\n{NEWT},1", (1, "F")),
        (f"{HEADER},Health\n{NEWT},1", (1, "F")),
        (f"Mine\n\n{HEADER},cost\n{NEWT},two", (4, "F")),
        (f"{HEADER}\n{NEWT},stray", (2, "F")),
        (f"{HEADER}\ntest-newt,Test Newt,animal,,1", (2, "D")),
        (f"{HEADER}\nlion,Test Newt,animal,omnivore,1", (2, "A")),
        (f"{HEADER},keywords\n{NEWT},swim dvie", (2, "F")),
        (f"{HEADER},name.ja\n{NEWT},{'あ' * 65}", (2, "F")),
        (f'{HEADER},fact\n{NEWT},"Two\nlines."\nb,B,animal,omnivor,1', (3, "D")),
        (f'{HEADER},ability,ability\n{NEWT},"{ENTER}","timing: on_entr"', (2, "G")),
        (f'{HEADER},abilities\n{NEWT},"timing: on_enter, effects: {{draw: 1"', (2, "F")),
        ("id,name,kind,health\ntest-newt,Test Newt,animal,1", (2, "")),
    ],
    ids=range(12),
)
def test_a_fault_is_named_by_its_row_and_column(as_file, sheet, expected):
    assert places(as_file(sheet)) == [expected]


def test_a_fault_reads_as_a_designer_would_look_for_it():
    with pytest.raises(BadInput) as caught:
        compile_pack(SHEET.replace("on_battle", "on_batle"), "cards.csv")
    assert str(caught.value).startswith("cards.csv, row 2, column O, card shoebill, abilities[0]")
    assert caught.value.faults[0].suggestion == "on_battle"


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (NEWT, "needs a header row"),
        (f'{HEADER}\n{NEWT}\n"b,B', "row 3: A cell here opens"),
        (HEADER + "\n" * 5000 + NEWT, "5,000 rows"),
        (HEADER + f"\n{NEWT},stray" * 200, "more faults"),
        (HEADER + f"\n{NEWT}" * 1001, "the limit is 1,000"),
    ],
    ids=range(5),
)
def test_what_is_far_from_a_sheet_of_cards_is_refused_by_name(sheet, words):
    with pytest.raises(BadInput, match=words):
        compile_pack(sheet)


def test_yaml_with_a_comment_that_looks_like_a_header_is_still_yaml():
    pack = "# for each: id, name, kind\ncards: {id: a, name: A, kind: energy, colour: meat}"
    assert [card.id for card in cards(pack)] == ["a"]


@pytest.mark.parametrize(
    ("column", "cell", "advice"),
    [
        ("abilities", "timing:on_kill, effects:{draw:1}", 'a space after "timing"'),
        ("abilities", "timing：on_kill， effects：｛draw：1｝", 'a space after "timing"'),
        ("abilities", "timing: on_kill, effects: {draw:1}", 'a space after "draw"'),
        ("keywords", "飛行", 'Did you mean "flying"?'),
        ("group", "両生類", 'Did you mean "amphibian"?'),
    ],
)
def test_a_slip_in_a_cell_is_one_fault_that_says_what_to_write(column, cell, advice):
    with pytest.raises(BadInput) as caught:
        compile_pack(saved([[*HEADER.split(","), column], [*NEWT.split(","), cell]]))
    assert len(caught.value.faults) == 1
    assert advice in str(caught.value)


def test_numbered_columns_go_by_their_numbers_and_not_their_places():
    abilities = [f"timing: on_enter, effects: {{draw: {count}}}" for count in (10, 2)]
    rows = [[*HEADER.split(","), "Ability 10", "ability 2"], [*NEWT.split(","), *abilities]]
    (newt,) = cards(saved(rows))
    assert [ability.effects[0].draw.value for ability in newt.abilities] == [2, 10]
