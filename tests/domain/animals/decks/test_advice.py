"""What a deck lacks, how it is filled, and the words that a child uses for its cards."""

from collections import Counter
from random import Random

import pytest

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1.options_pb2 import Options
from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji_domain.animals.cards.packs.place import card_data
from gyoji_domain.games import GAMES
from gyoji_domain.parsing.uploads import check_deck

RULES = GAMES["animals"]()
PAID_WITH = {pb.DIET_CARNIVORE: "meat", pb.DIET_HERBIVORE: "plant", pb.DIET_PISCIVORE: "fish"}


def check(text):
    return check_deck(RULES, Deck(text=text))


def counts(entries):
    return Counter({entry.id: entry.count for entry in entries})


@pytest.mark.parametrize(
    ("text", "lacks"),
    [
        ("60 Lion", ["Lion, which costs 4: it has no Meat Energy"]),
        ("38 Lion\n22 plant", ["no Meat Energy"]),
        ("30 Lion\n30 Giraffe", ["no Meat Energy", "no Plant Energy"]),
        ("35 Lion\n1 Orca\n19 meat\n5 fish", ["Orca, which costs 6: it has 5 Fish Energy"]),
        ("60 Raccoon", ["no energy of any colour"]),
        ("56 Lion\n4 meat", ["seldom be able to pay for its cards: it has 4 Meat Energy"]),
        ("34 Lion\n1 Orca\n19 meat\n6 fish", []),
        ("38 Brown Bear\n22 fish", []),
        ("60 meat", []),
    ],
)
def test_a_legal_deck_is_told_which_energy_it_lacks(text, lacks):
    checked = check(text)
    assert (list(checked.faults), counts(checked.cards).total()) == ([], 60)
    assert len(checked.notes) == len(lacks)
    for note, words in zip(checked.notes, lacks, strict=True):
        assert words in note.message
        assert "エナジー" in note.text.ja


def test_no_starter_deck_needs_advice():
    for starter in RULES.starter_decks():
        assert list(check_deck(RULES, Deck(name=starter.name)).notes) == []


def test_filling_takes_out_the_copies_that_the_game_does_not_allow():
    rules = GAMES["animals"](Options(max_copies=2))
    filled = rules.draft_deck(Deck(text="4 Red Fox\n20 Meat Energy")).filled
    assert list(check_deck(rules, Deck(cards=filled)).faults) == []
    assert counts(filled)["red-fox"] == 2


@pytest.mark.parametrize("max_copies", [0, 1, 4])
def test_filling_keeps_every_card_and_gives_a_legal_deck_that_pays_for_all_of_them(max_copies):
    rules, random = GAMES["animals"](Options(max_copies=max_copies)), Random(30)
    playable = [card.id for card in rules.cards.values() if not card.token]
    for size in [0, 1, 1, 1, 2, 2, 3, 3, 5, 8, 13, 21, 30]:
        own = Counter(random.sample(playable, size))
        begun = Deck(cards=[{"id": card, "count": count} for card, count in own.items()])
        filled = rules.draft_deck(begun).filled
        checked, whole = check_deck(rules, Deck(cards=filled)), counts(filled)
        assert (list(checked.faults), list(checked.notes)) == ([], []), own
        assert whole >= own
        assert 20 <= whole["meat"] + whole["plant"] + whole["fish"] <= 26, own
        for card in map(rules.cards.get, whole):
            if energy := PAID_WITH.get(card.diet):
                assert whole[energy] >= card.cost, own


def test_a_deck_of_dear_herbivores_is_filled_with_plants_and_cheap_cards():
    added = counts(RULES.draft_deck(Deck(text="12 Triceratops")).filled) - Counter(triceratops=12)
    cards = [RULES.cards[card] for card in added.elements() if card != "plant"]
    assert added["plant"] == 22
    assert {card.diet for card in cards} <= {pb.DIET_HERBIVORE, pb.DIET_OMNIVORE, 0}
    assert sum(card.cost <= 3 for card in cards) > len(cards) / 2
    assert sum(card.kind == pb.KIND_ANIMAL for card in cards) > len(cards) / 2


def test_with_little_room_left_the_energy_goes_where_it_makes_a_card_playable():
    filled = counts(RULES.draft_deck(Deck(text="41 Lion\n1 Orca")).filled)
    assert filled == {"lion": 41, "orca": 1, "meat": 12, "fish": 6}


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("59 Lion\n1 Tiger", {"lion": 37, "tiger": 1, "meat": 22}),
        ("38 Lion\n22 plant", {"lion": 38, "meat": 22}),
        ("40 Lion\n30 meat", {"lion": 38, "meat": 22}),
        ("45 Lion\n15 meat", {"lion": 45, "meat": 15}),
        ("50 meat\n50 fish", {"meat": 30, "fish": 30}),
    ],
)
def test_cards_are_taken_out_only_where_the_deck_could_not_be_played_with_them(text, whole):
    assert counts(RULES.draft_deck(Deck(text=text)).filled) == whole


def test_sixty_different_animals_become_a_deck_that_needs_no_advice():
    animals = [c.id for c in RULES.cards.values() if c.kind == pb.KIND_ANIMAL and not c.token]
    own = Random(35).sample(animals, 60)
    filled = RULES.draft_deck(Deck(cards=[{"id": card, "count": 1} for card in own])).filled
    checked = check_deck(RULES, Deck(cards=filled))
    assert (list(checked.faults), list(checked.notes)) == ([], [])
    assert len(counts(filled).keys() & own) == 38


def test_a_draft_reads_past_faults_and_shares_the_energy_by_what_is_spent():
    draft = RULES.draft_deck(Deck(text="10 Lion\n3 Lyon\n10 Giraffe\n2 meat\n1 fish"))
    assert counts(draft.cards) == {"lion": 10, "giraffe": 10, "meat": 2, "fish": 1}
    needs = [(need.id, need.held, need.wanted) for need in draft.needs]
    assert needs == [("meat", 2, 11), ("plant", 0, 11), ("fish", 1, 0)]


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("elephant", "African Bush Elephant"),
        ("Elephants", "African Bush Elephant"),
        ("bear", "Brown Bear"),
        ("T-rex", "Tyrannosaurus"),
        ("t rex", "Tyrannosaurus"),
        ("foxes", "Red Fox"),
        ("hippo", "Hippopotamus"),
        ("ゾウ", "アフリカゾウ"),
        ("くま", "ヒグマ"),
        ("ぺんぎん", "コウテイペンギン"),
        ("さめ", "ホホジロザメ"),
        ("ぞうさん", "アフリカゾウ"),
        ("ぺんぎんちゃん", "コウテイペンギン"),
        ("おさるさん", "ニホンザル"),
        ("おおかみ", "タイリクオオカミ"),
        ("わんわん", "タイリクオオカミ"),
        ("puppy", "Grey Wolf"),
        ("Lyon", "Lion"),
    ],
)
def test_a_childs_word_suggests_the_animal(word, meant):
    [fault] = check(f"4 {word}\n56 meat").faults
    assert fault.suggestion == meant


def test_a_word_for_a_kind_of_animal_suggests_one_and_an_id_is_suggested_for_an_id():
    [fault] = check("きょうりゅう 4枚\n56 meat").faults
    [card] = [card for card in RULES.cards.values() if card.name.ja == fault.suggestion]
    assert card.group == pb.GROUP_DINOSAUR
    [fault] = check_deck(RULES, Deck(cards=[{"id": "elephant", "count": 60}])).faults
    assert fault.suggestion == "african-bush-elephant"


def test_every_nickname_is_of_a_built_in_card():
    assert {
        *card_data("nicknames.yaml")["cards"],
        *card_data("nicknames.yaml")["insects"]["cards"],
    } <= RULES.cards.keys()


@pytest.mark.parametrize(
    "text",
    [
        "20 Lion\n20 energy\n20 Tiger",
        "40 Lion\nEnergy x20",
        "ライオン 40枚\nエナジー 20枚",
        "40 Lion\nえなじー×20",
        "name,count\nenergy,20\nLion,40",
        "40 Lyon\n20 energy",
        "20 Lion\n20 Tiger, 20 energy, more to come",
    ],
)
def test_energy_of_no_colour_is_refused_on_its_line_with_the_names_to_use(text):
    [fault] = [fault for fault in check(text).faults if fault.line == 2]
    assert "Meat Energy, Plant Energy or Fish Energy" in fault.message


def test_a_counted_heading_is_pointed_out_unless_the_cards_bear_it_out():
    assert list(check("38 Animals\n38 Lion\n22 Energy\n22 meat\nTotal: 60").notes) == []
    assert [note.line for note in check("38 Lion\n22 meat\n20 energy").notes] == [3]
    assert [fault.line for fault in check("38 animals\n22 meat").faults] == [1, 0]


def test_filling_keeps_the_balance_of_the_colours_that_were_chosen():
    filled = counts(RULES.draft_deck(Deck(text="2 African Bush Elephant\n1 Tiger")).filled)
    assert filled["plant"] > filled["meat"] >= 5
