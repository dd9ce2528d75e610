"""A release adds and renames cards. Packs, lists and games from before it mean what they meant."""

import json

import pytest

from gyoji.api.animals.v1.card_pb2 import Pack
from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji_domain.animals.cards.packs import built_in_packs, compile_pack, load_cards
from gyoji_domain.animals.rules import AnimalsRules
from gyoji_domain.audit.record_file import read_record
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.errors import BadInput
from tests.released.saved import Saved

OLD = Saved("format-1")
RECORD = (OLD.folder / "records/animals-ocean-carnivores.gyoji").read_bytes()
[RELEASED_BASE] = read_record(RECORD).record.packs
RELEASED = Pack.FromString(RELEASED_BASE)
NEW = Pack.FromString(built_in_packs()[1])
BUILT_IN = load_cards(built_in_packs())


def event(card_id, en, ja=""):
    abilities = {"timing": "on_use", "effects": {"draw": 1}}
    return {"id": card_id, "name": {"en": en, "ja": ja}, "kind": "event", "abilities": abilities}


def beside(*cards):
    return AnimalsRules(None, [*built_in_packs(), compile_pack(json.dumps({"cards": cards}))])


def named(rules, name):
    [entry] = rules.read_deck(Deck(text=f"60 {name}"))
    return entry.id


def starters(rules):
    return [deck.name for deck in rules.starter_decks()]


@pytest.mark.parametrize(
    "card",
    [
        event("meerkat", "Lookout"),
        event("lookout", "Meerkat"),
        event("lookout", "Lookout", "みーあきゃっと"),
        event("meer_kat", "Lookout"),
    ],
)
def test_a_designers_card_keeps_its_id_and_names_and_only_the_built_in_card_goes(card):
    rules = beside(card)
    assert set(rules.cards) == set(BUILT_IN) - {"meerkat"} | {card["id"]}
    assert rules.definitions[card["id"]].names["en"] == card["name"]["en"]
    for name in filter(None, (card["id"], *card["name"].values())):
        assert named(rules, name) == card["id"]
    assert "scavengers" not in starters(rules)
    with pytest.raises(BadInput, match="needs the built-in card Meerkat"):
        rules.read_deck(Deck(name="scavengers"))
    assert "scavengers" in starters(AnimalsRules())


@pytest.mark.parametrize("token", [card.id for card in NEW.cards if card.token])
def test_an_id_can_be_taken_even_if_other_cards_name_it(token):
    rules = beside(event(token, "Lookout"))
    assert rules.cards[token].name.en == "Lookout"
    assert len(rules.catalog().cards) == len(BUILT_IN) - 1


def test_a_card_goes_with_the_card_that_it_needs():
    rules = beside(event("emperor-dragonfly", "Lookout"), event("polyp", "Jellyfish Polyp"))
    gone = {"dragonfly-nymph", "jellyfish-polyp", "immortal-jellyfish"}
    assert set(BUILT_IN) - set(rules.cards) == gone


def test_a_card_goes_with_the_last_bearer_of_a_tag_that_it_asks_for():
    seeker = event("seeker", "Seeker")
    seeker["abilities"]["effects"] = {"search": {"where": {"tag": "rare"}}}
    rare = [{**event(name, name), "tags": "rare"} for name in ("gem", "pearl")]
    first = compile_pack(json.dumps({"gives_way": True, "cards": [seeker, *rare]}))
    for taken, left in ((["gem"], {"seeker", "pearl"}), (["gem", "pearl"], set())):
        second = compile_pack(json.dumps({"cards": [event(name, name) for name in taken]}))
        assert set(load_cards([first, second])) == {*taken, *left}


def test_a_designer_can_take_every_new_id_at_once():
    rules = beside(*(event(card.id, f"Own {card.id}") for card in NEW.cards))
    assert all(rules.cards[card.id].name.en.startswith("Own") for card in NEW.cards)
    assert starters(rules) == ["carnivores", "herbivores", "ocean", "omnivores"]


def test_a_designers_japanese_for_a_tag_wins():
    card = {**event("lookout", "Lookout"), "tags": {"en": "scavenger", "ja": "掃除屋"}}
    assert "掃除屋" in beside(card).catalog(["turkey-vulture"]).cards[0].text.ja


def test_every_released_name_still_names_its_card():
    rules, cards = AnimalsRules(), [card for card in RELEASED.cards if not card.token]
    for some in (cards[:60], cards[30:90], cards[-60:]):
        for language in ("en", "ja"):
            text = "\n".join(f"1 {getattr(card.name, language)}" for card in some)
            assert {entry.id for entry in rules.read_deck(Deck(text=text))} == {c.id for c in some}


def test_a_renamed_card_goes_back_to_its_former_name_if_a_designer_has_the_new_one():
    assert named(AnimalsRules(), "クマムシ") == "tardigrade"
    rules = beside(event("water-bear", "Water Bear", "クマムシ"))
    assert (named(rules, "クマムシ"), named(rules, "オニクマムシ")) == ("water-bear", "tardigrade")
    assert rules.cards["tardigrade"].name.ja == "オニクマムシ"
    assert "omnivores" in starters(rules)


def test_a_former_name_is_not_free_for_another_card():
    with pytest.raises(BadInput, match='could not tell this from "taking-wing"'):
        beside(event("flight", "Flight", "空への進化"))


def test_a_pack_may_repeat_released_cards_which_shows_too_that_their_numbers_stand():
    copies = Pack(id="copies", cards=RELEASED.cards)
    assert set(load_cards([*built_in_packs(), copies.SerializeToString()])) == set(BUILT_IN)
    copies.cards[0].cost += 1
    with pytest.raises(BadInput, match="already has this id"):
        load_cards([*built_in_packs(), copies.SerializeToString()])


def test_a_released_game_has_its_four_starter_decks_and_refuses_the_fifth():
    rules = AnimalsRules(None, [RELEASED_BASE])
    assert starters(rules) == ["carnivores", "herbivores", "ocean", "omnivores"]
    with pytest.raises(BadInput, match="This game is older than that card"):
        rules.read_deck(Deck(name="scavengers"))
    with pytest.raises(BadInput, match=r"The choices are carnivores, .*, omnivores\."):
        rules.read_deck(Deck(name="birds"))


@pytest.mark.parametrize(
    "path", sorted(OLD.folder.glob("records/animals-*.gyoji")), ids=lambda p: p.stem
)
def test_a_released_games_cards_are_still_the_standard_ones(path):
    custom = len(read_record(path.read_bytes()).record.packs) > 1
    assert ("that the cards are the standard" in str(verify_record(path.read_bytes()))) == custom
