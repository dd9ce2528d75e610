"""The labels and warnings of moves."""

import pytest

from gyoji.api.animals.v1.command_pb2 import Attack, DropEquipment, Play, UseAbility
from gyoji_domain.engine.voice import Voice
from tests.domain.animals.shared_cards import ENERGY, tell
from tests.domain.animals.story import FOE, ME, Story

VOICE = Voice("en", ("Ann", "Bob"))
FATAL = "This costs 2 life and you have 2, so you will lose the game."
CARDS = """
- {id: leech, cost: 1, abilities: {timing: on_play, cost: {life: 2}}}
- {id: bargain, cost: 2, abilities: {timing: on_play, cost: {life: 2}, effects: {change_cost: -1}}}
- {id: seer, cost: 1, abilities: {timing: on_play, cost: {life: 2}, effects: {draw: 1}}}
- {id: scout, cost: 1, abilities: {timing: on_enter, cost: {life: 2}, effects: {draw: 1}}}
- {id: monk, abilities: {timing: optional, cost: {life: 2}, effects: {draw: 1}}}
- {id: cloak, kind: equipment, health: 2}
- id: charm
  kind: equipment
  health: 2
  abilities: {timing: optional, cost: {sacrifice: self}, effects: {draw: 1}}
"""


def captions(story):
    moves = story.legal()
    return dict(story.rules.caption_moves(story.state, story.waiting, moves, VOICE, None))


def label(story, seat, command):
    return story.rules.name_command(story.state, seat, command, VOICE)


def test_labels_tell_twins_apart():
    story = tell({"animals": ["red4"] * 2, "hand": ["t-dart"], "ready_energy": ENERGY})
    assert len(captions(story)) == len(story.legal()) == 5


@pytest.mark.parametrize("life", [2, 3])
@pytest.mark.parametrize(
    ("side", "played", "move"),
    [
        ({"hand": ["leech"]}, None, "Play Test leech (1 meat, 2 life)"),
        ({"hand": ["bargain"]}, None, "Play Test bargain (1 meat, 2 life)"),
        ({"hand": ["seer"]}, "seer", "Use it"),
        ({"hand": ["scout"]}, "scout", "Use it"),
        ({"animals": ["monk"]}, None, "Use Test monk's ability (2 life)"),
        ({"equipment": ["cloak"]}, None, "Drop Ann's Test cloak (lose 2 life)"),
        ({"equipment": ["charm"]}, None, "Use Ann's Test charm's effect (destroy it)"),
    ],
)
def test_a_move_has_a_warning_exactly_if_its_price_loses_the_game(side, played, move, life):
    def story():
        told = Story(side | {"life": life, "ready_energy": {"meat": 2}}, cards=CARDS)
        return told.play(played) if played else told

    warnings = captions(story())
    assert warnings[move] == (FATAL if life == 2 else "")
    for command, warning in zip(story().legal(), warnings.values(), strict=True):
        assert bool(warning) == (story().do(command).outcome is not None), command


def test_the_warning_is_for_the_seat_that_answers_though_it_is_not_their_turn():
    story = Story({"animals": ["3/3"]}, {"life": 1, "animals": ["virginia-opossum"]})
    assert captions(story.attack("3/3", "virginia-opossum")) == {
        "Use it": "This costs 1 life and you have 1, so you will lose the game.",
        "Do not use it": "",
    }


def test_a_command_out_of_turn_is_named_from_its_senders_side():
    story = Story({}, {"animals": ["monk"], "hand": ["leech"]}, cards=CARDS)
    assert label(story, FOE, Attack(attacker_id=story.id("monk"))) == "Attack Ann with Test monk"
    leech = Play(card="leech", payment={"meat": 1})
    assert label(story, FOE, leech) == "Play Test leech (1 meat, 2 life)"


def test_a_label_tells_no_price_that_only_the_other_seat_could_pay():
    story = Story({"animals": ["monk"], "equipment": ["cloak"], "hand": ["leech"]}, cards=CARDS)
    prices = {
        "Play Test leech (1 meat)": Play(card="leech", payment={"meat": 1}),
        "Use Test monk's ability": UseAbility(object_id=story.id("monk")),
        "Drop Ann's Test cloak": DropEquipment(object_id=story.id("cloak")),
    }
    for name, command in prices.items():
        assert label(story, FOE, command) == name
        assert "2 life" in label(story, ME, command)


def test_moves_and_choices_are_worded_with_no_view(monkeypatch):
    monkeypatch.setattr("gyoji_domain.animals.rules.view_of", None)
    story = Story({"hand": ["scout"], "ready_energy": {"meat": 1}}, cards=CARDS)
    assert list(captions(story)) == ["Play Test scout (1 meat)", "End the turn"]
    assert story.play("scout").choice.prompt == "Use Test scout's ability?"
    assert label(story, ME, story.legal()[0]) == "Use it"
