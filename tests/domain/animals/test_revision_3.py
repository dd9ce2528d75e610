"""Each ruling of revision 3, beside what revision 2 goes on doing."""

import pytest

from gyoji.api.animals.v1.card_pb2 import ZONE_DECK, ZONE_HAND
from gyoji.api.animals.v1.command_pb2 import Agree, MoveCard
from gyoji.api.animals.v1.event_pb2 import AttackDeclared, CardsSeen, EnergyPaid
from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji_domain.engine.voice import Voice
from tests.domain.animals.story import FOE, ME, Story

OX = "- {id: ox, attack: 0, health: 9}\n"


def under(old, new):
    return pytest.mark.parametrize(("revision", "expected"), [(2, old), (3, new)])


@under(0, 2)
def test_the_foe_is_whatever_is_now_on_the_other_side(revision, expected):
    cards = OX + "- {id: grub, abilities: {timing: on_battle, effects: {transform: ox}}}"
    sides = {"animals": ["grub"]}, {"animals": ["crested-porcupine"]}
    story = Story(*sides, cards=cards, revision=revision).attack("grub", "crested-porcupine")
    porcupine = story.state.cards["crested-porcupine"]
    assert story.animal("ox").damage - porcupine.attack == expected


@under(0, 1)
def test_the_foe_follows_a_transformation_by_the_same_ability(revision, expected):
    effects = "[{transform: ox, target: foe}, {damage: 1, target: foe}]"
    cards = OX + f"- {{id: witch, abilities: {{timing: on_battle, effects: {effects}}}}}"
    story = Story({"animals": ["witch"]}, {"animals": ["1/1"]}, cards=cards, revision=revision)
    assert story.attack("witch", "1/1").animal("ox").damage == expected


@under(1, 0)
def test_other_leaves_out_a_card_that_has_revived_itself(revision, expected):
    effects = "[{revive: self}, {damage: 1, target: {of: your_animals, other: true}}]"
    cards = OX + f"- {{id: ghoul, health: 3, abilities: {{timing: drop_zone, effects: {effects}}}}}"
    story = Story({"animals": ["ox"], "drop_zone": ["ghoul"]}, cards=cards, revision=revision)
    story.use("ghoul")
    assert (story.animal("ox").damage, story.animal("ghoul").damage) == (1, expected)


@under("0/9", "2/9")
@pytest.mark.parametrize(
    "ability",
    [
        "{timing: optional, effects: [{transform: ox}, {boost: {attack: 2}}]}",
        "{timing: drop_zone, effects: [{revive: self}, {transform: ox, target: same},"
        " {boost: {attack: 2}}]}",
    ],
)
def test_self_follows_its_own_ability(revision, expected, ability):
    zone = "animals" if "optional" in ability else "drop_zone"
    story = Story(
        {zone: ["grub"]}, cards=OX + f"- {{id: grub, abilities: {ability}}}", revision=revision
    )
    assert story.use("grub").stats("ox") == expected


@under("1/1", "4/1")
def test_that_follows_a_revival_but_not_into_another_ability(revision, expected):
    cards = """- {id: priest, abilities: [
      {timing: on_destroyed, watches: your_animals,
       effects: [{revive: that}, {boost: {attack: 3}, target: that}]},
      {timing: on_destroyed, watches: your_animals, effects: {return_to_hand: that}}]}"""
    story = Story(
        {"animals": ["priest", "1/1"]}, {"animals": ["5/5"]}, cards=cards, revision=revision
    )
    assert story.attack("1/1", "5/5").stats("1/1") == expected


@under(["young", "moth"], ["moth", "young"])
def test_a_transformed_animal_keeps_its_age_even_through_a_position(revision, expected):
    at_end = "abilities: {timing: on_turn_end, effects: {heal: 1}}"
    cards = f"""
    - {{id: egg, abilities: {{timing: optional, effects: {{transform: grub}}}}}}
    - {{id: grub, abilities: {{timing: optional, effects: {{transform: moth}}}}}}
    - {{id: moth, {at_end}}}
    - {{id: young, {at_end}}}"""
    story = Story({"animals": ["egg", "young"]}, cards=cards, revision=revision)
    story.use("egg").use("grub")
    story.rules.set_position(story.table, story.rules.position(story.state), "G3.3")
    assert story.end_turn().abilities_used()[2:] == expected


@pytest.mark.parametrize(
    ("revision", "keywords", "brawlers"),
    [(2, "[brawl]", []), (3, "[brawl]", ["moth"]), (3, "[]", [])],
)
def test_a_waiting_brawl_is_kept_if_the_new_form_has_brawl(revision, keywords, brawlers):
    cards = f"""
    - {{id: grub, keywords: brawl, abilities: {{timing: on_enter, effects: {{transform: moth}}}}}}
    - {{id: moth, keywords: {keywords}}}"""
    story = Story({"hand": ["grub"]}, {"animals": ["0/5"]}, cards=cards, revision=revision)
    attacks = story.play("grub").facts(AttackDeclared)
    assert [fact.event.attacker_card for fact in attacks] == brawlers


@under(["1/1", "0/1"], ["1/1", "1/1"])
@pytest.mark.parametrize(
    ("effect", "picks"),
    [
        ("{summon: {token: chick, count: 2}}", 0),
        ("{revive: {of: your_drop_zone, count: 2}}", 0),
        ("{search: {count: 2, to: battle}}", 2),
        ("{look: {top: 2, count: 2, to: battle}}", 2),
    ],
)
def test_animals_that_one_effect_brings_see_each_other_enter(revision, expected, effect, picks):
    greets = """abilities: {timing: on_enter, watches: {of: your_animals, other: true},
                            effects: {boost: {attack: 1}}}"""
    cards = f"""
    - {{id: chick, token: true, {greets}}}
    - {{id: hen, {greets}}}
    - {{id: call, kind: event, abilities: {{timing: on_use, effects: {effect}}}}}"""
    side = {"hand": ["call"], "drop_zone": ["hen"] * 2, "deck": ["hen", "hen", "meat"]}
    story = Story(side, cards=cards, revision=revision).play("call")
    if picks:
        story.choose("hen", "hen")
    assert [f"{animal.attack}/{animal.health}" for animal in story.me.animals] == expected


LOOKS = """
- {id: peek, kind: event, abilities: {timing: on_use, effects: {look: {top: 3, rest: top}}}}
- {id: bury, kind: event, abilities: {timing: on_use, effects: {look: {top: 2, count: 0}}}}
- {id: draw, kind: event, abilities: {timing: on_use, effects: [{draw: 1}]}}
- {id: seek, kind: event, abilities: {timing: on_use, effects: {search: {}}}}"""
DECK = [f"{attack}/1" for attack in range(20)]


def looker(revision=3):
    side = {"hand": ["peek", "bury", "draw", "seek"], "deck": DECK}
    return Story(side, cards=LOOKS, revision=revision)


def unmoved_by_rewinds(story):
    """The places in the deck whose cards stay put through many rewinds."""
    rules, position, deck = story.rules, story.rules.position(story.state), story.me.deck[:]
    places = set(range(len(deck)))
    for _ in range(10):
        rules.set_position(story.table, position, "G3.3")
        rules.reshuffle(story.table, "G3.3", 0)
        places = {place for place in places if story.me.deck[place] == deck[place]}
    return places


@under(set(), {0, 16, 17})
def test_a_rewind_leaves_the_cards_that_were_seen_at_either_end(revision, expected):
    story = looker(revision).play("bury").play("peek").choose("3/1").play("draw")
    assert unmoved_by_rewinds(story) == expected


def test_a_rewind_to_the_middle_of_a_look_shows_the_same_cards():
    story = looker().play("peek")
    assert unmoved_by_rewinds(story) == {0, 1, 2}
    assert len({tuple(fact.event.cards) for fact in story.facts(CardsSeen)}) == 1


def test_a_search_or_a_judge_makes_the_whole_deck_secret_again():
    assert unmoved_by_rewinds(looker().play("bury").play("seek").choose()) == set()
    story = looker().play("bury")
    taken = MoveCard(card=story.me.deck[5], from_zone=ZONE_DECK, to_zone=ZONE_HAND)
    story.rules.amend(story.table, [taken], "G3.3", 0)
    assert unmoved_by_rewinds(story) == set()


def caterpillar(revision=3):
    side = {"animals": ["swallowtail-caterpillar"], "ready_energy": {"meat": 2, "plant": 1}}
    return Story(side | {"instant_energy": True}, turn_seat=FOE, revision=revision).end_turn()


def test_a_player_can_name_the_energy_that_pays_for_a_triggered_ability():
    story = caterpillar()
    ways = list(story.rules.ways_to_pay(story.state, ME, Choose(picks=["yes"])))
    labels = [story.rules.name_command(story.state, ME, way, Voice()) for way in ways]
    assert labels == ["Use it (1 meat)", "Use it (1 plant)", "Use it (the Instant Energy)"]
    assert not list(story.rules.ways_to_pay(story.state, ME, Choose(picks=["no"])))
    story.do(ways[1])
    assert (story.animals(), story.ready()) == (["asian-swallowtail"], {"instant": 1, "meat": 2})
    assert story.facts(EnergyPaid)[0].event.energy_ids == [story.id("plant")]
    assert caterpillar().choose("yes").ready() == {"instant": 1, "meat": 1, "plant": 1}


def test_a_payment_must_fit_a_question_that_waits_for_its_sender():
    for payment in ({"fish": 1}, {"meat": 2}, {}):
        assert caterpillar().refusal("do", Agree(payment=payment)) == "A3.6"
    agree = Agree(payment={"plant": 1})
    assert caterpillar().refusal("do", agree, FOE) == "A3.6"
    assert caterpillar().choose("no").refusal("do", agree) == "A3.6"
    old = caterpillar(revision=2)
    assert old.rules.check(old.state, ME, agree).reason == "UNKNOWN_COMMAND"
    assert not list(old.rules.ways_to_pay(old.state, ME, Choose(picks=["yes"])))
