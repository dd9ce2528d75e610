"""A pack means what its designer typed, and a card's text says what the card does."""

import pytest

from gyoji.api.animals.v1.card_pb2 import Ability, Card, Pack
from gyoji_domain.animals.cards.packs import ability_text, built_in_packs, compile_pack, load_cards
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.parsing import read_message

BASE = load_cards(built_in_packs())
EGRET = "id: egret, kind: animal, diet: omnivore, health: 1"


def cards_in(source):
    return Pack.FromString(compile_pack(source)).cards


def fault_in(source):
    with pytest.raises(BadInput) as refused:
        compile_pack(source)
    return refused.value.faults[0]


def text_of(ability):
    return ability_text(read_message(ability, Ability), BASE, Card(kind="KIND_ANIMAL"))


def test_a_japanese_sheet_has_its_own_marks_for_yes_no_and_nothing():
    rows = ["id,name,name.ja,kind,diet,attack,health,extinct"]
    rows += ["egret,Egret,小鷺,animal,omnivore,ー,1,×", "auk,Auk,大海烏,animal,omnivore,―,1,〇"]
    cards = cards_in("\r\n".join(rows).encode("cp932"))
    read = [(card.name.ja, card.attack, card.extinct) for card in cards]
    assert read == [("小鷺", 0, False), ("大海烏", 0, True)]


@pytest.mark.parametrize(
    "fields",
    [
        "name: {en: Egret，ja：コサギ}",
        "name: {en: Egret、ja: コサギ}",
        "name: Egret, tags: [white，wader]",
        "name: Egret, keywords: [flying、reach]",
        "name: Egret, cost: 1，attack：2",
    ],
)
def test_a_wide_comma_that_was_meant_to_part_two_things_is_named(fields):
    assert "full-width one" in fault_in(f"cards:\n- {{{EGRET}, {fields}}}").message


def test_a_wide_comma_or_space_in_prose_is_text():
    fact = "白く、小さい，サギ。　以上。"
    [card] = cards_in(f'cards:\n- {{{EGRET}, name: Egret, tags: ["a，b"], fact: {{ja: {fact}}}}}')
    assert (card.fact.ja, card.tags[0].en) == (fact, "a，b")


@pytest.mark.parametrize(
    "line", ["　　name: Egret", "  　name: Egret", "    name:　Egret", "    name: {en:　Egret}"]
)
def test_a_wide_space_that_was_meant_as_layout_is_named_with_its_line(line):
    fault = fault_in(f"cards:\n  - id: egret\n{line}\n    kind: animal\n")
    assert (fault.line, "ideographic" in fault.message) == (3, True)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *dict.fromkeys(["steal", "deal", "kill", "drain", "review", "health"], "").items(),
        *{"hael": "heal", "damge": "damage", "return": "return_to_hand"}.items(),
    ],
)
def test_only_a_slip_is_answered_with_a_term(typed, meant):
    ability = f"{{timing: on_enter, effects: {{{typed}: 1}}}}"
    assert fault_in(f"cards: [{{{EGRET}, name: Egret, abilities: {ability}}}]").suggestion == meant


@pytest.mark.parametrize(("title", "meant"), [("number", ""), ("nmae", "name"), ("post", "")])
def test_only_a_slip_is_answered_with_a_column(title, meant):
    assert fault_in(f"id,kind,{title}\negret,animal,1\n").suggestion == meant


def test_a_watcher_says_whose_foe_it_means():
    text = text_of("{timing: on_battle, watches: enemy_animals, effects: {damage: 1, target: foe}}")
    assert text.en.endswith("Deal 1 effect damage to the animal battling that animal.")
    assert text.ja.endswith("その動物のバトル相手に1の効果ダメージを与える。")


@pytest.mark.parametrize("timing", ["optional", "drop_zone"])
def test_an_ability_that_is_used_at_will_says_so(timing):
    assert "you may use this once" in text_of(f"{{timing: {timing}, effects: {{draw: 1}}}}").en


@pytest.mark.parametrize(
    ("selector", "phrase"),
    [
        ("of: your_animal, other: true, where: {tag: wolf}", "タグ「wolf」を持つ自分の他の動物1体"),
        ("of: enemy_animal, where: {keyword: flying}", "【飛行】を持つ相手の動物1体"),
        (
            "of: your_drop_zone, other: true, where: {tag: wolf}",
            "自分のドロップゾーンにある、タグ「wolf」を持つ他のカード1枚",
        ),
    ],
)
def test_whose_a_card_is_never_seems_to_say_whose_its_tag_is(selector, phrase):
    assert (
        f"】{phrase}を" in text_of(f"{{timing: on_enter, effects: {{exclude: {{{selector}}}}}}}").ja
    )
