"""What the base set, every built-in card and the starter decks promise to hold."""

import re
from collections import Counter
from importlib.resources import files

import pytest

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.decks.decks import starter_decks
from gyoji_domain.animals.cards.packs import built_in_packs, card_text, load_cards
from gyoji_domain.engine.reflection import parts

CARDS = load_cards(built_in_packs()[:1])
PLAYABLE = [card for card in CARDS.values() if not card.token]
BUILT_IN = load_cards(built_in_packs())
ANIMALS = [card for card in BUILT_IN.values() if card.kind == pb.KIND_ANIMAL]
STARTERS = {deck.name: deck for deck in starter_decks(BUILT_IN)}
JAPANESE = re.compile("[ぁ-ヿ一-鿿]")


def named(enum):
    return [name for name, number in enum.items() if number]


def in_both_languages(text):
    return bool(text.en and not JAPANESE.search(text.en) and JAPANESE.search(text.ja))


def test_the_set_has_over_a_hundred_cards_and_sixty_animals():
    assert len(PLAYABLE) >= 110
    assert sum(card.kind == pb.KIND_ANIMAL for card in PLAYABLE) >= 64


@pytest.mark.parametrize("diet", named(pb.Diet))
def test_each_diet_has_an_animal_at_every_cost_up_to_four_and_an_extinct_one(diet):
    animals = [card for card in PLAYABLE if card.diet == pb.Diet.Value(diet)]
    assert len(animals) >= 16
    assert {card.cost for card in animals} >= {1, 2, 3, 4}
    assert any(card.extinct for card in animals)


def test_there_is_a_field_of_each_of_the_eight_kinds():
    kinds = {pb.Terrain.Name(card.terrain) for card in PLAYABLE if card.kind == pb.KIND_FIELD}
    assert kinds == set(named(pb.Terrain)) - {"TERRAIN_WATER", "TERRAIN_ANY"}


def test_there_is_every_kind_of_card_and_equipment_for_each_bearer():
    assert {pb.Kind.Name(card.kind) for card in PLAYABLE} == set(named(pb.Kind))
    bearers = {card.worn_by for card in PLAYABLE if card.kind == pb.KIND_EQUIPMENT}
    assert bearers == set(pb.Bearer.values())


def test_the_basic_energies_are_named_after_their_colours():
    energies = {card.id: card.colour for card in PLAYABLE if card.kind == pb.KIND_ENERGY}
    assert energies == {"meat": pb.COLOUR_MEAT, "plant": pb.COLOUR_PLANT, "fish": pb.COLOUR_FISH}


# The base set is older than the timings, the keyword and the effects of A7.10 and A9.
@pytest.mark.parametrize("timing", named(pb.Timing)[: pb.TIMING_ON_EFFECT_DAMAGE])
def test_every_timing_is_on_at_least_two_cards(timing):
    number = pb.Timing.Value(timing)
    assert sum(any(a.timing == number for a in card.abilities) for card in PLAYABLE) >= 2


@pytest.mark.parametrize("keyword", named(pb.Keyword)[: pb.KEYWORD_POISON])
def test_every_keyword_is_on_at_least_two_cards(keyword):
    assert sum(pb.Keyword.Value(keyword) in card.keywords for card in PLAYABLE) >= 2


@pytest.mark.parametrize(
    "kind",
    [
        f.name
        for f in pb.Effect.DESCRIPTOR.oneofs_by_name["kind"].fields
        if f.number <= pb.Effect.CHANGE_COST_FIELD_NUMBER
    ],
)
def test_every_effect_is_on_at_least_two_cards(kind):
    def has_it(card):
        return any(effect.HasField(kind) for a in card.abilities for effect in a.effects)

    assert sum(map(has_it, PLAYABLE)) >= 2


@pytest.mark.parametrize("cost", pb.Cost.DESCRIPTOR.fields_by_name)
def test_every_way_of_paying_for_an_ability_is_on_a_card(cost):
    costs = [ability.cost for card in PLAYABLE for ability in card.abilities]
    assert cost in {field.name for each in costs for field, _ in each.ListFields()}


def test_every_token_is_made_by_a_card():
    effects = [p for card in BUILT_IN.values() for p in parts(card) if isinstance(p, pb.Effect)]
    made = {effect.summon.token or effect.transform for effect in effects}
    assert {card.id for card in BUILT_IN.values() if card.token} <= made


def test_every_card_has_a_name_and_rules_text_in_both_languages():
    for card in BUILT_IN.values():
        assert in_both_languages(card.name), card.id
        assert in_both_languages(card_text(card, BUILT_IN)), card.id


def test_every_animal_has_a_scientific_name_a_fact_and_named_abilities():
    for card in ANIMALS:
        assert re.fullmatch("[A-Z][a-z]+ ([a-z]+|spp[.])", card.scientific_name), card.id
        assert card.group, card.id
        assert in_both_languages(card.fact), card.id
        assert all(in_both_languages(ability.name) for ability in card.abilities), card.id


def test_no_species_is_in_the_set_twice_except_as_its_own_young():
    species = Counter(card.scientific_name for card in ANIMALS if not card.token)
    assert max(species.values()) == 1


def test_no_card_takes_ten_lines_to_write():
    for path in (files("gyoji_domain.animals.cards") / "data" / "packs").glob("*/*.yaml"):
        for card in path.read_text(encoding="utf-8").split("\n- ")[1:]:
            assert len(card.strip().splitlines()) < 10, card


@pytest.mark.parametrize(
    ("name", "diets"),
    [
        ("carnivores", {pb.DIET_CARNIVORE}),
        ("herbivores", {pb.DIET_HERBIVORE}),
        ("ocean", {pb.DIET_PISCIVORE}),
        ("omnivores", {pb.DIET_OMNIVORE}),
        ("scavengers", {pb.DIET_CARNIVORE, pb.DIET_OMNIVORE}),
    ],
)
def test_a_starter_deck_is_sixty_cards_around_its_diets(name, diets):
    deck = STARTERS[name]
    assert sum(entry.count for entry in deck.cards) == 60
    assert {BUILT_IN[entry.id].diet for entry in deck.cards} - {pb.DIET_UNSPECIFIED} == diets
    assert all(e.count <= 4 for e in deck.cards if BUILT_IN[e.id].kind != pb.KIND_ENERGY)
    assert in_both_languages(deck.title)
    assert in_both_languages(deck.description)


def test_the_starter_decks_together_use_most_of_the_set():
    used = {entry.id for deck in STARTERS.values() for entry in deck.cards}
    assert len(used & CARDS.keys()) >= 0.8 * len(PLAYABLE)
