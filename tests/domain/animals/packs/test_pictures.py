"""Which picture a card wears."""

import pytest

from gyoji.api.animals.v1.card_pb2 import Pack
from gyoji.api.v1.envelopes_pb2 import Options
from gyoji_domain.animals.cards.packs import built_in_packs, compile_pack, load_cards
from gyoji_domain.animals.cards.packs.pictures import pictures
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.games import rules_for

YAML = "cards: {id: %s, name: Yeti, kind: animal, diet: omnivore, health: 1, picture: '%s'}"
SHEET = "id,name,kind,diet,health,picture\n%s,Yeti,animal,omnivore,1,%s"


def catalog(*packs):
    cards = rules_for(Options(animals={}), [*built_in_packs(), *packs]).catalog().cards
    return {card.id: card for card in cards}


def test_every_built_in_card_has_a_picture_that_its_pack_does_not_hold():
    cards = catalog()
    assert [card.id for card in cards.values() if card.picture not in pictures()] == []
    assert not any(card.definition.picture for card in cards.values())
    wearers = ["african-bush-elephant", "koala", "chinese-mantis"]
    assert [cards[card].picture for card in wearers] == ["elephant", "koala", "mantis"]


def test_the_list_gives_each_built_in_card_at_most_one_picture():
    listed = [card for cards in pictures().values() for card in cards or ()]
    assert len(set(listed)) == len(listed)
    assert set(listed) <= set(load_cards(built_in_packs())) - set(pictures())


@pytest.mark.parametrize("form", [YAML, SHEET])
@pytest.mark.parametrize(
    ("card", "named", "worn"),
    [
        ("yeti", "gorilla", "gorilla"),
        ("yeti", "Sea Turtle", "sea-turtle"),
        ("panda", "gorilla", "gorilla"),
        ("panda", "", "panda"),
        ("yeti", "", ""),
    ],
)
def test_a_card_wears_the_picture_that_it_names_or_that_its_id_is(form, card, named, worn):
    assert catalog(compile_pack(form % (card, named)))[card].picture == worn


@pytest.mark.parametrize(("form", "line"), [(YAML, 1), (SHEET, 2)])
@pytest.mark.parametrize(
    ("named", "meant"), [("gorila", "gorilla"), ("grey-wolf", "wolf"), ("ぞう", "")]
)
def test_an_unknown_picture_is_a_fault_with_its_near_miss(form, line, named, meant):
    with pytest.raises(BadInput) as caught:
        compile_pack(form % ("yeti", named))
    (fault,) = caught.value.faults
    assert (fault.line, fault.card, fault.field) == (line, "yeti", "picture")
    assert fault.suggestion == meant
    assert f'There is no picture called "{named}".' in str(caught.value)


def test_a_compiled_pack_with_a_later_releases_picture_still_plays():
    pack = Pack.FromString(compile_pack(YAML % ("yeti", "")))
    pack.cards[0].picture = "yeti"
    assert catalog(pack.SerializeToString())["yeti"].picture == ""


def test_the_catalog_says_which_cards_a_card_makes():
    cards = catalog()
    assert cards["european-rabbit"].makes == ["rabbit-kit"]
    assert cards["swallowtail-caterpillar"].makes == ["asian-swallowtail"]
    assert cards["lion"].makes == []
