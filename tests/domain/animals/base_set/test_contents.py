"""What the base set, every built-in card and the starter decks promise to hold."""

import re
from collections import Counter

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


def in_both_languages(text):
    return bool(text.en and not JAPANESE.search(text.en) and JAPANESE.search(text.ja))


def test_the_basic_energies_are_named_after_their_colours():
    energies = {card.id: card.colour for card in PLAYABLE if card.kind == pb.KIND_ENERGY}
    assert energies == {"meat": pb.COLOUR_MEAT, "plant": pb.COLOUR_PLANT, "fish": pb.COLOUR_FISH}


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
