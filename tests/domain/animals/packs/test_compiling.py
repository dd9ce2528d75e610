import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.packs import built_in_packs, card_text, compile_pack, load_cards
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.parsing import write_message
from tests.domain.animals.packs.generated import any_pack

EXAMPLE = (Path(__file__).parents[4] / "docs/examples/wetlands.yaml").read_text("utf-8")
ANIMAL = "kind: animal, diet: omnivore, health: 1"


def pack(card=ANIMAL, card_id="yeti", name="Yeti"):
    return f"cards:\n- {{id: {card_id}, name: {name}, {card}}}\n"


def faults(source):
    with pytest.raises(BadInput) as caught:
        compile_pack(source, "mine.yaml")
    assert all(map(is_bilingual, caught.value.faults))
    return caught.value.faults


def is_bilingual(fault):
    """The Japanese has kana, and no run of English words but what the designer wrote."""
    own_words = re.sub(r'".*"', "", fault.text.ja)
    is_japanese = re.search("[ぁ-ん]", own_words) and not re.search(
        "[a-z]+ [a-z]+ [a-z]", own_words
    )
    return fault.text.en == fault.message and is_japanese


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp932"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_pack_compiles_to_the_same_bytes_however_it_was_saved(encoding, line_end):
    assert compile_pack(EXAMPLE.replace("\n", line_end).encode(encoding)) == compile_pack(EXAMPLE)


def test_wrapping_and_composition_of_text_do_not_change_a_pack():
    wrapped = pack(ANIMAL + ', fact: "カ\u3099\\n  b\\n"')
    assert compile_pack(wrapped) == compile_pack(pack(ANIMAL + ", fact: ガ b"))


def test_faults_of_spelling_and_of_sense_come_together_and_do_not_echo():
    source = """cards:
      - id: yeti
        name: Yeti
        kind: animal
        diet: omnivor
        health: 1
        abilities:
          - {timing: on_entre, effects: {draw: 1}}
          - timing: on_enter
            effects: {summon: rat-pop}
      - {id: nessie, name: Nessie, kind: animal, diet: piscivore, helth: 3}
    """
    assert [(f.file, f.line, f.card, f.field, f.suggestion) for f in faults(source)] == [
        ("mine.yaml", 5, "yeti", "diet", "omnivore"),
        ("mine.yaml", 8, "yeti", "abilities[0].timing", "on_enter"),
        ("mine.yaml", 10, "yeti", "abilities[1].effects[0].summon.token", "rat-pup"),
        ("mine.yaml", 11, "nessie", "", "health"),
    ]


@pytest.mark.parametrize(
    ("source", "field", "words"),
    [
        ("", "cards", "at least one card"),
        ("id: My Pack\n" + pack(), "id", "lower-case"),
        (pack(card_id="Yeti"), "id", "lower-case"),
        (pack(card_id="lion"), "id", "base set"),
        (pack(name="LION"), "name.en", '"lion"'),
        (pack(name="{en: Yeti, ja: らいおん}"), "name.ja", '"lion"'),
        (pack(card_id="meat_energy"), "id", '"meat"'),
        (pack() + pack().removeprefix("cards:"), "id", "this pack"),
        (pack(name="{ja: 雪男}"), "name", "English"),
        (pack(name="'404'"), "name.en", "letter"),
        (pack(name="Y" + "\u0301\u0316" * 200_000), "name.en", "limit is 64"),
        (pack(name="Y" * 65), "name.en", "limit is 64"),
        (pack(name='"Ye\\eti"'), "name.en", "U+001B"),
        (pack(name="Ye\u202eti"), "name.en", "U+202E"),
        (pack(f"{ANIMAL}, fact: {'y' * 401}"), "fact.en", "limit is 400"),
        (pack(f"{ANIMAL}, attack: 1001"), "attack", "limit is 1,000"),
        (pack(f"{ANIMAL}, keywords: [{'bite,' * 17}]"), "keywords", "limit is 16"),
        (pack(f"{ANIMAL}, keywords: [bite, bite]"), "keywords", "twice"),
        (pack(f"{ANIMAL}, keywords: unspecified"), "keywords[0]", "not a keyword"),
        (pack(f"{ANIMAL}, colour: meat"), "colour", "has no"),
        (pack("cost: 1"), "kind", "needs a kind"),
        (pack("kind: animal, health: 1"), "diet", "needs a diet"),
        (pack("kind: animal, diet: omnivore"), "health", "at least 1"),
        (pack("kind: energy"), "colour", "needs a colour"),
        (pack("kind: energy, colour: meat, cost: 1"), "cost", "has no"),
        (pack("kind: event"), "abilities", "needs an ability"),
        (pack("kind: field"), "terrain", "needs a terrain"),
        (pack("kind: field, terrain: water"), "terrain", "conditions only"),
        (pack("kind: field, terrain: sea, token: true"), "token", "has no"),
        (pack("kind: equipment, worn_by: player, keywords: bite"), "keywords", "only a player"),
        ("cards: [" + "{}," * 1001 + "]", "cards", "limit is 1,000"),
    ],
    ids=range(31),
)
def test_a_card_that_is_not_whole_or_is_over_a_limit_is_refused(source, field, words):
    [fault] = faults(source)
    assert fault.field == field
    assert words in fault.message


DRAW = "effects: {draw: 1}"
TIMING_FAULTS = [
    (f"timing: on_turn_end, conditions: {{turn: opponents}}, {DRAW}", "conditions[0].turn"),
    ("timing: on_destroyed, watches: enemy_animals, effects: {revive: that}", "effects[0].revive"),
    (DRAW, "timing"),
    (f"timing: on_use, {DRAW}", "timing"),
    ("timing: on_enter", "effects"),
    (f"timing: optional, may: true, {DRAW}", "may"),
    ("timing: on_play, may: true, cost: {life: 1}", "may"),
    (f"timing: on_enter, uses_per_turn: 2, {DRAW}", "uses_per_turn"),
    (f"timing: on_enter, cost: 0, {DRAW}", "cost"),
    ("timing: continuous, cost: 1, effects: {grant: bite}", "cost"),
    ("timing: on_play, cost: 1", "cost.energy"),
    (f"timing: on_attack, cost: {{exhaust: true}}, {DRAW}", "cost.exhaust"),
    (f"timing: optional, cost: {{exclude_self: true}}, {DRAW}", "cost.exclude_self"),
    ("timing: on_play, cost: {sacrifice: self}", "cost.sacrifice"),
    ("timing: on_play, cost: {sacrifice: enemy_animal}", "cost.sacrifice"),
    (
        "timing: on_play, cost: {sacrifice: {of: your_animal, random: true}}",
        "cost.sacrifice.random",
    ),
    ("timing: on_play, effects: {destroy: field}", "effects[0].destroy"),
    ("timing: on_play, effects: {grant: bite}", "effects[0].target"),
    ("timing: on_play, effects: {change_cost: 1, target: your_hand}", "effects[0].target"),
    ("timing: on_play, effects: {change_cost: 1, conditions: sea}", "effects[0].conditions"),
    (f"timing: continuous, {DRAW}", "effects[0].draw"),
    ("timing: continuous, effects: {change_cost: 1}", "effects[0].target"),
    ("timing: continuous, effects: {grant: bite, duration: turn}", "effects[0].duration"),
    ("timing: continuous, effects: {grant: bite, target: your_animal}", "effects[0].target"),
    ("timing: on_destroyed, effects: {boost: 1}", "effects[0].target"),
    ("timing: on_enter, effects: [{destroy: any_animal}, {bind: same}]", "effects[1].bind"),
    (f"timing: optional, watches: your_animals, {DRAW}", "watches"),
    (f"timing: on_enter, watches: self, {DRAW}", "watches"),
    (f"timing: on_enter, watches: you, {DRAW}", "watches"),
    ("timing: on_effect_damage, watches: that, effects: {bind: that}", "watches"),
    (f"timing: on_enter, watches: your_hand, {DRAW}", "watches"),
    (f"timing: on_enter, watches: {{of: your_animal, count: 2}}, {DRAW}", "watches.count"),
    ("timing: on_destroyed, watches: all_animals, effects: {bind: that}", "effects[0].bind"),
    (
        "timing: on_destroyed, watches: all_animals, cost: {exclude_self: true}, " + DRAW,
        "cost.exclude_self",
    ),
    ("timing: on_kill, effects: {bind: foe}", "effects[0].bind"),
    (f"timing: on_enter, choose_one: true, {DRAW}", "choose_one"),
    ("timing: continuous, choose_one: true, effects: [{grant: bite}, {boost: 1}]", "choose_one"),
    (
        "timing: on_enter, choose_one: true, effects: [{bind: any_animal}, {bind: same}]",
        "effects[1].bind",
    ),
]
EFFECT_FAULTS = [
    ("target: you", ""),
    ("bind: that", ".bind"),
    ("transform: meat", ".transform"),
    ("transform: lino", ".transform"),
    ("prevent: 1, target: field", ".target"),
    ("look: {count: 1}", ".look.top"),
    ("look: {top: 1, count: 2}", ".look.count"),
    ("look: {top: 1, count: 0, to: drop}", ".look.count"),
    ("search: {where: {tag: scavengr}}", ".search.where.tag"),
    ("search: {where: {min_health: 2, max_health: 1}}", ".search.where.min_health"),
    ("search: {where: {any_of: [event]}}", ".search.where.any_of"),
    ("search: {where: {any_of: [event, {}]}}", ".search.where.any_of[1]"),
    (
        "search: {where: {any_of: [event, {any_of: [item, field]}]}}",
        ".search.where.any_of[1].any_of",
    ),
    ("search: {where: {group: bird, any_of: [animal, event]}}", ".search.where.any_of[1].kind"),
    ("damage: 1", ".target"),
    ("damage: 1, target: foe", ".target"),
    ("damage: 1, target: bearer", ".target"),
    ("damage: 1, target: same", ".target"),
    ("damage: 1, target: field", ".target"),
    ("damage: 1, target: {count: 2}", ".target"),
    ("boost: 1, target: any_enemy", ".target"),
    ("draw: 0", ".draw"),
    ("draw: -1", ".draw"),
    ("draw: 1, duration: turn", ".duration"),
    ("draw: 1, target: {of: you, where: animal}", ".target.where"),
    ("draw: {value: 1, limit: 2}", ".draw.limit"),
    ("draw: {value: 1, of: you}", ".draw.of"),
    ("draw: {stat: life, of: self}", ".draw.of"),
    ("draw: {stat: attack, of: your_animals}", ".draw.of"),
    ("draw: {stat: attack, per: your_hand}", ".draw.stat"),
    ("draw: {per: your_animal}", ".draw.per"),
    ("draw: {per: you}", ".draw.per"),
    ("draw: {per: {of: enemy_hand, where: animal}}", ".draw.per.where"),
    ("draw: {per: {of: your_energy, count: 2}}", ".draw.per.count"),
    ("boost: {}", ".boost"),
    ("change_cost: 1", ".change_cost"),
    ("destroy: field, target: you", ".target"),
    ("destroy: your_drop_zone", ".destroy"),
    ("destroy: {of: all_animals, random: true}", ".destroy.random"),
    ("destroy: {of: self, other: true}", ".destroy.other"),
    ("destroy: {of: any_animal, where: {colour: meat}}", ".destroy.where.colour"),
    ("destroy: {of: any_animal, where: {card: lino}}", ".destroy.where.card"),
    ("destroy: {of: any_animal, where: {min_cost: 3, max_cost: 2}}", ".destroy.where.min_cost"),
    ("revive: enemy_drop_zone", ".revive"),
    ("revive: {of: your_drop_zone, where: {damaged: true}}", ".revive.where.damaged"),
    ("charge: {of: your_hand, random: true}", ".charge.random"),
    ("search: {to: field}", ".search.to"),
    ("search: {to: battle, where: event}", ".search.where.kind"),
    ("summon: lion", ".summon.token"),
    ("summon: {token: rat-pup, count: 0}", ".summon.count"),
    ("draw: 1, conditions: {field: sea, turn: yours}", ".conditions[0]"),
    ("draw: 1, conditions: {field: sea, at_least: 1}", ".conditions[0].at_least"),
    ("draw: 1, conditions: {amount: 3}", ".conditions[0].amount"),
    ("draw: 1, conditions: {count: your_hand, at_least: 2, at_most: 1}", ".conditions[0].at_most"),
]


@pytest.mark.parametrize(
    ("ability", "field"),
    TIMING_FAULTS
    + [(f"timing: on_enter, effects: {{{e}}}", f"effects[0]{field}") for e, field in EFFECT_FAULTS],
)
def test_an_ability_that_cannot_mean_anything_is_refused_at_its_field(ability, field):
    [fault] = faults(pack(f"{ANIMAL}, abilities: {{{ability}}}"))
    assert (fault.line, fault.card, fault.field) == (2, "yeti", f"abilities[0].{field}")


@pytest.mark.parametrize(
    ("written", "suggestion", "words"),
    [
        ("timing: on_ally_enter", "watches", '"timing: on_enter"'),
        ("timing: on_enemy_attacks", "watches", '"timing: on_attack"'),
        ("timing: when_another_animal_is_destroyed", "watches", '"timing: on_destroyed"'),
        ("timing: on_opponent_effect_damage", "watches", '"timing: on_effect_damage"'),
        ("timing: on_opponent_turn_start", "", "The choices are"),
        ("timing: on_attacked", "", "on_battle"),
        ("timing: on_killed", "", "on_destroyed"),
        ("timing: on_turn_strat", "on_turn_start", "not allowed"),
        ("timing: onenter", "on_enter", "not allowed"),
        ("timing: on_enter, watches: my_animals", "", "The choices are"),
        ("timing: on_enter, watches: {of: all_animals, where: {max_damage: 1}}", "", "choices"),
        (
            "timing: on_enter, watches: {of: all_animals, where: {group: [bird, fish]}}",
            "",
            "any_of",
        ),
    ],
)
def test_a_near_miss_never_suggests_another_meaning(written, suggestion, words):
    [fault] = faults(pack(f"{ANIMAL}, abilities: {{{written}, {DRAW}}}"))
    assert fault.suggestion == suggestion
    assert words in fault.message


def test_a_card_has_one_on_play_ability_at_most():
    twice = "{timing: on_play, cost: {life: 1}}," * 2
    assert faults(pack(f"{ANIMAL}, abilities: [{twice}]"))[0].field == "abilities[1].timing"


def test_a_pack_can_use_base_tokens_but_only_beside_the_base_set():
    mine = compile_pack(pack(ANIMAL + ", abilities: {timing: on_drop, effects: {summon: rat-pup}}"))
    assert {"yeti", "lion"} <= set(load_cards([*built_in_packs(), mine]))
    with pytest.raises(BadInput, match="rat-pup"):
        load_cards([mine])


def test_two_packs_can_share_a_card_only_if_it_is_the_very_same():
    one, other = compile_pack(pack()), compile_pack(pack(ANIMAL + ", cost: 1"))
    assert list(load_cards([one, one])) == ["yeti"]
    with pytest.raises(BadInput, match="pack 2, card yeti, id"):
        load_cards([one, other])
    with pytest.raises(BadInput, match="could not tell"):
        load_cards([one, compile_pack(pack(card_id="bigfoot"))])


def forged(**changes):
    card = {"id": "yeti", "name": {"en": "Yeti"}, "kind": 1, "diet": 1, "health": 1}
    return pb.Pack(cards=[card | changes]).SerializeToString()


@pytest.mark.parametrize(
    ("packs", "words"),
    [
        ([b"\xff\xff"], "not a compiled pack"),
        ([forged(diet=77)], "not a diet"),
        ([forged(health=2**32 - 1)], "too large"),
        ([forged(name={"en": "a\nb"})], "control character"),
        ([forged(abilities=[{"timing": 1, "effects": [{"grant": 0}]}])], "Name the keyword"),
        ([forged() + b"\xf8\x01\x01"], "does not know"),
        ([forged(abilities=[{"effects": [{}] * 16}] * 16) * 200], "30,000 parts"),
        ([forged()] * 34, "at most 33 packs"),
        ([bytes(2**20 + 1)], "too large"),
    ],
    ids=range(9),
)
def test_compiled_packs_are_checked_again_since_anyone_can_forge_one(packs, words):
    with pytest.raises(BadInput, match=words):
        load_cards(packs)


def test_a_generated_pack_written_as_yaml_compiles_to_itself():
    made = any_pack(Random(0), 40)
    assert compile_pack(write_message(made)) == made.SerializeToString(deterministic=True)


WORDS = EXAMPLE.split(" ")


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(st.integers(0, len(WORDS) - 1), st.sampled_from(WORDS), max_size=3))
def test_a_mistyped_pack_compiles_or_gives_faults(swaps):
    with suppress(BadInput):
        compiled = compile_pack(" ".join(swaps.get(n, word) for n, word in enumerate(WORDS)))
        assert pb.Pack.FromString(compiled).cards


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(st.integers(0, 2000), st.integers(0, 40), min_size=1, max_size=2))
def test_a_damaged_compiled_pack_has_text_or_gives_faults(damage):
    compiled = bytearray(SMALL)
    for offset, byte in damage.items():
        compiled[offset % len(compiled)] = byte
    with suppress(BadInput):
        cards = load_cards([bytes(compiled)])
        assert all(card_text(card, cards).ja for card in cards.values())


SMALL = any_pack(Random(1), 4).SerializeToString()
