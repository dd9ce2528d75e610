import pytest

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1.agenda_pb2 import Task
from gyoji.api.animals.v1.command_pb2 import MoveCard, SetDamage, SetLife
from gyoji.api.animals.v1.event_pb2 import AbilityUsed, AnimalDamaged, CardMoved
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.viewer import Viewer
from tests.domain.animals.shared_cards import tell, tell_with
from tests.domain.animals.story import FOE, ME


def amended(story, *changes):
    story.state.outcome = None
    with story.table:
        story.rules.amend(story.table, changes, "G3.3", 0)
    story.rules.check_invariants(story.state)
    return story


def test_a_hand_written_position_is_filled_in():
    story = tell({"animals": [{"card": "red4", "attack": 5, "health": 4, "keywords": "bite"}]})
    assert (story.stats("red4"), story.keywords("red4")) == ("5/4", {"bite"})
    assert (story.me.life, len(story.foe.deck), story.state.turn) == (20, 20, 3)


@pytest.mark.parametrize(
    ("side", "fault"),
    [
        ({"hand": ["t-greter"]}, 'players.0..hand.0.*Did you mean "t-greeter"'),
        ({"animals": ["meat"]}, "cannot be in this zone"),
        ({"drop_zone": ["t-chick"]}, "cannot be in this zone"),
        ({"animals": ["1/1"] * 6}, "only 5 animals"),
        ({"animals": [{"card": "1/1", "damage": 1}]}, "already have been destroyed"),
        ({"animals": [{"card": "1/1", "submerged": True}]}, "only on water"),
        ({"animals": [{"card": "1/1", "id": 7}] * 2}, "id of its own"),
        ({"life": 0}, "has lost"),
        ({"deck_size": 4_000_000_000}, "at most 200 cards"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(side, fault):
    with pytest.raises(BadInput, match=fault):
        tell(side)


def test_a_pause_must_be_what_its_agenda_would_ask():
    story = tell({"hand": ["t-sniper"]}, {"animals": ["1/1", "2/1"]}).play("t-sniper")
    position = story.rules.position(story.state)
    story.rules.check_position(position)
    position.pause.question.candidate_ids.append(99)
    with pytest.raises(BadInput, match="not what the agenda would ask"):
        story.rules.check_position(position)
    position.pause.agenda.tasks[0].ability.ability = 5
    with pytest.raises(BadInput, match="does not exist"):
        story.rules.check_position(position)


def test_a_view_gives_the_rule_that_stops_each_card():
    me = {"hand": ["red4", "meat", "t-spear"], "animals": ["t-grazer"], "charged": True}
    side = tell(me).attack("t-grazer").view().players[ME]
    assert [card.cannot_play.rule for card in side.hand] == ["A3.4", "A3.3", ""]
    assert (side.animals[0].cannot_attack.rule, side.animals[0].cannot_use[0].rule) == (
        "A4.1",
        "A6.10",
    )


def test_the_rules_act_on_a_judges_change():
    story = tell({"animals": ["t-martyr"]})
    assert amended(story, SetDamage(object_id=story.id("t-martyr"), damage=1)).me.life == 31
    assert amended(story, SetLife(seat=FOE, life=0)).outcome.winners == [ME]
    assert amended(story, SetLife(seat=FOE, life=5)).end_turn().outcome is None


def test_a_waiting_choice_is_asked_again_of_the_amended_position():
    story = tell({"hand": ["t-sniper"]}, {"animals": ["1/1", "2/1", "3/1"]}).play("t-sniper")
    amended(story, MoveCard(object_id=story.id("3/1"), to_zone=pb.ZONE_HAND))
    assert (len(story.choice.candidates), story.hand(FOE)) == (2, ["3/1"])


def test_a_card_that_a_judge_moves_from_hand_to_deck_stays_secret():
    change = MoveCard(seat=ME, card="red4", from_zone=pb.ZONE_HAND, to_zone=pb.ZONE_DECK)
    story = amended(tell({"hand": ["red4"]}), change)
    assert "red4" in story.me.deck
    assert story.rules.redact(story.facts(CardMoved)[0].event, Viewer(FOE)).card == ""
    with pytest.raises(BadInput, match="Name an object"):
        amended(story, change)


def test_a_judge_who_gives_a_cards_name_is_told_its_id():
    change = MoveCard(seat=ME, card="Meat Energy", from_zone=pb.ZONE_HAND, to_zone=pb.ZONE_DROP)
    with pytest.raises(BadInput, match='Did you mean "meat"'):
        amended(tell({}), change)


def sniping():
    """A story that waits for a target, and its position."""
    foe = {"animals": [{"card": "1/9", "equipment": ["t-spear"]}, "2/9"]}
    story = tell({"hand": ["t-sniper"]}, foe).play("t-sniper")
    return story, story.rules.position(story.state)


@pytest.mark.parametrize("names", [("1/9", "1/9"), ("1/9", "t-spear")])
def test_an_agenda_cannot_work_on_one_card_twice(names):
    story, position = sniping()
    position.pause.agenda.tasks[0].ability.same_ids.extend(map(story.id, names))
    with pytest.raises(BadInput, match="same_ids"):
        story.rules.check_position(position)


def test_a_question_must_come_from_the_innermost_task_and_not_from_the_queue():
    story, position = sniping()
    work = position.pause.agenda
    work.queue.append(work.tasks[0].ability)
    work.tasks[0].ability.card = "t-starve"
    with pytest.raises(BadInput, match="not what the agenda would ask"):
        story.rules.check_position(position)


def test_a_turn_cannot_end_in_the_middle_of_another_task():
    story, position = sniping()
    position.pause.agenda.tasks.insert(0, Task(turn_end={}))
    story.rules.check_position(position)
    position.pause.agenda.tasks.insert(0, Task(turn_end={}))
    with pytest.raises(BadInput, match="first task"):
        story.rules.check_position(position)


def test_a_position_with_nothing_left_out_cannot_be_already_lost_either():
    story = tell()
    position = story.rules.position(story.state)
    position.players[FOE].life = 0
    with pytest.raises(BadInput, match="has lost"):
        story.rules.check_position(position)


@pytest.mark.parametrize(("rule", "kept"), [("G1.6", False), ("G3.3", True)])
def test_an_agenda_keeps_its_causes_in_a_rewind_but_not_in_a_new_game(rule, kept):
    story, position = sniping()
    announced = story.facts(AbilityUsed)[0].sequence
    story.rules.set_position(story.table, position, rule)
    assert story.choose("2/9").facts(AnimalDamaged)[0].cause == (announced if kept else 0)


def test_a_judge_cannot_set_off_a_choice_during_the_redraws():
    cards = "- {id: heir, abilities: {timing: on_destroyed, may: true, effects: {heal: 1}}}"
    story = tell_with(cards, {"animals": ["heir"], "may_redraw": True})
    with pytest.raises(BadInput, match="redraws"):
        amended(story, SetDamage(object_id=story.id("heir"), damage=1))
