from contextlib import suppress

import pytest
from google.protobuf.struct_pb2 import Struct
from hypothesis import given, settings
from hypothesis import strategies as st

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.v1.envelopes_pb2 import Command, Position
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.reflection import is_map
from gyoji_domain.parsing import read_document, read_message, write_message
from gyoji_domain.parsing.shorthand import INTEGER_RANGES


def faults(source, message_type=pb.Card):
    with pytest.raises(BadInput) as caught:
        read_message(source, message_type, "a.yaml")
    return caught.value.faults


def test_the_short_forms_mean_the_same_as_the_long_ones():
    short = "timing: on_enter\nconditions: water\neffects: {damage: 2, target: foe}\ncost:"
    assert read_message(short, pb.Ability) == pb.Ability(
        timing=pb.TIMING_ON_ENTER,
        conditions=[pb.Condition(field=pb.TERRAIN_WATER)],
        effects=[pb.Effect(damage=pb.Amount(value=2), target=pb.Selector(of=pb.SCOPE_FOE))],
        cost=pb.Cost(),
    )


def test_the_name_of_a_choice_stands_for_its_empty_message():
    assert read_message("animals: end_turn", Command).animals.HasField("end_turn")


def test_the_field_decides_the_type_so_no_is_a_name_and_010_is_ten():
    card = read_message("name: No\ncost: 010\nattack: ３\ntoken: Yes\nkind: Animal", pb.Card)
    assert card == pb.Card(name={"en": "No"}, cost=10, attack=3, token=True, kind=pb.KIND_ANIMAL)


def test_every_fault_is_reported_with_its_file_line_field_and_near_miss():
    found = faults("helth: 1\ncost: -1\nabilities:\n- timing: on_entre\n  may: ture\ncost: 2\n")
    assert [(f.file, f.line, f.field, f.suggestion) for f in found] == [
        ("a.yaml", 1, "", "health"),
        ("a.yaml", 2, "cost", ""),
        ("a.yaml", 4, "abilities[0].timing", "on_enter"),
        ("a.yaml", 5, "abilities[0].may", "true"),
        ("a.yaml", 6, "", ""),
    ]
    assert "already given on line 2" in found[-1].message


def test_two_members_of_a_oneof_are_refused():
    assert "not both" in faults("damage: 1\ndraw: 1", pb.Effect)[0].message


def test_a_path_finds_its_line_or_that_of_the_nearest_thing_around_it():
    document = read_document("id: a\nabilities:\n- may: true\n- may: true\n  cost: 1", pb.Card)
    paths = ["abilities[1].cost", "abilities[1].timing", "abilities[7]", "kind"]
    assert [document.line(path) for path in paths] == [5, 4, 2, 0]


@pytest.mark.parametrize(
    ("source", "words", "line"),
    [
        ("id: " + "[" * 500_000, "nested too deeply", 1),
        ("abilities:\n" + "- " * 100_000, "nested too deeply", 2),
        ("a: &a [1, 1]\nb: &b [*a, *a]", "Aliases", 2),
        ("id: !!python/object/apply:os.getcwd []", "Tags", 1),
        ("id: [" + "1," * 200_000 + "]", "100,000", 1),
        ("#" * 2_000_000, "too large", 0),
        ("%TAG ! x\n" * 9, "%", 0),
        ("id: a\n---\nid: b", "second document", 3),
        ("name:\n\ten: Lion", "tabs", 2),
        ("id: a\nname: {en: Lion\nkind: animal\n", "closed", 2),
        ("fact: It is: big", "in quotes", 1),
        ("fact: {en: Big, Very strong}", "comma in quotes", 1),
        ('id: "\\ud800"', "not valid YAML", 1),
        ("cost: " + "9" * 5000, "whole number", 1),
        ("cost: 4294967296", "too large", 1),
        ("cost: 1.5", "whole number", 1),
        ("cost:", "missing", 1),
        ("cost: [1]", "not a list", 1),
        ("- id: a", "field: value", 1),
    ],
    ids=range(19),
)
def test_what_cannot_be_read_is_refused_with_the_cause(source, words, line):
    [fault] = faults(source)
    assert words in fault.message
    assert fault.line == line


def test_a_file_of_junk_stops_at_a_hundred_faults():
    assert len(faults("keywords: [" + "x," * 5000 + "]")) == 101


def test_yaml_pasted_from_a_web_page_reads_the_same_and_keeps_its_lines():
    document = read_document("```yaml\nname:\n\xa0\xa0en:\xa0Lion\n```\n", pb.Card)
    assert (document.message.name.en, document.line("name.en")) == ("Lion", 3)


def test_written_messages_use_the_short_forms():
    ability = pb.Ability(timing=pb.TIMING_ON_ENTER, effects=[{"draw": {"value": 2}}])
    assert write_message(ability) == "timing: on_enter\neffects:\n  - {draw: 2}\n"


def test_maps_and_fractions_read_back_the_same():
    struct = Struct()
    struct.update({"a b": 1.5, "no": {"null": "~"}})
    assert read_message(write_message(struct), Struct) == struct


def scalars(field):
    if field.enum_type:
        return st.sampled_from(list(field.enum_type.values_by_number))
    if field.cpp_type in INTEGER_RANGES:
        return st.integers(*INTEGER_RANGES[field.cpp_type])
    if field.type == field.TYPE_STRING:
        return st.text(max_size=6) | st.sampled_from(["no", "~", "1", "a: b", " #", "\x85"])
    return st.binary(max_size=4) if field.type == field.TYPE_BYTES else st.booleans()


def fill(draw, message, depth):
    fields = [field for field in message.DESCRIPTOR.fields if not is_map(field)]
    for field in draw(st.lists(st.sampled_from(fields), max_size=depth)) if fields else ():
        target = getattr(message, field.name)
        if field.message_type:
            part = target.add() if field.is_repeated else target
            part.SetInParent()
            fill(draw, part, depth - 1)
        elif field.is_repeated:
            target.append(draw(scalars(field)))
        else:
            setattr(message, field.name, draw(scalars(field)))


@pytest.mark.parametrize("message_type", [pb.Card, pb.Effect, Command, Position, Commit])
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_any_message_reads_back_as_it_was_written(message_type, data):
    message = message_type()
    fill(data.draw, message, 5)
    assert read_message(write_message(message), message_type) == message


PIECES = [
    "id",
    "cost",
    "abilities",
    "effects",
    "boost",
    "1",
    ": ",
    "- ",
    "\n  ",
    *"\n{}[],'\"?&|>!\\",
]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=16).map("".join))
def test_any_text_gives_a_message_or_faults(source):
    with suppress(BadInput):
        card = read_message(source, pb.Card)
        assert read_message(write_message(card), pb.Card) == card
