"""Explanations and timelines: right, and no more than their viewer may know."""

import pytest

from gyoji.api.common.v1.rule_book_pb2 import ORIGIN_PRINTED, ORIGIN_RULING
from gyoji.api.v1.dispute_pb2 import Complaint, Remedy
from gyoji.api.v1.envelopes_pb2 import Command, Options, Position
from gyoji.api.v1.game_pb2 import Policy
from gyoji_domain.audit.explain import explain
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.viewer import ALL_SEEING, SPECTATOR, Viewer
from gyoji_domain.scenarios.files import shipped
from gyoji_domain.scenarios.playing import play
from tests.domain.audit.games import eventful, play_on, seated
from tests.support.recorder import Recorder
from tests.support.replays import timeline


def why(kind, scenario, event_name, language="en"):
    game = play(shipped(kind)[scenario]).game
    events = [e for c in game.commits for e in c.events if getattr(e, kind).HasField(event_name)]
    return explain(game.commits, game.packs, events[-1].sequence, ALL_SEEING, language)


def kinds(explanation, game):
    return [getattr(step.event, game).WhichOneof("kind") for step in explanation.steps]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_bite_is_traced_to_the_attack_with_its_card_arithmetic_and_rule(language):
    explanation = why("animals", "bite-counts-the-health-left", "life_changed", language)
    last = explanation.steps[-1]
    assert (explanation.origin.version, explanation.origin.action) == (4, "command")
    assert kinds(explanation, "animals")[0] == "attack_declared"
    assert [digit for digit in last.working if digit.isdigit()] in (list("523"), list("253"))
    assert last.card_name == {"en": "Biter", "ja": "噛みつき屋"}[language]
    assert (last.rule.id, last.rule.origin) in (("A7.8", ORIGIN_PRINTED), ("A7.8r", ORIGIN_RULING))


def test_a_chain_is_in_order_and_each_step_is_caused_by_the_one_before():
    explanation = why("sheep", "recycle-includes-itself", "deck_shuffled")
    names = kinds(explanation, "sheep")
    assert (names[0], names[-2:]) == ("card_played", ["discards_returned", "deck_shuffled"])
    events = [step.event for step in explanation.steps]
    assert [event.cause for event in events] == [0, *(event.sequence for event in events[:-1])]


@pytest.mark.parametrize("kind", ["sheep", "animals"])
def test_every_event_is_explained_back_to_a_commit_with_a_rule_for_each_step(kind):
    game = eventful(kind)
    for sequence in range(1, game.match.sequence + 1):
        explanation = explain(iter(game.commits), game.packs, sequence, Viewer(0), "ja")
        first = explanation.steps[0].event
        assert (first.cause, first.version) == (0, explanation.origin.version)
        assert explanation.steps[-1].event.sequence == sequence
        assert all(step.rule.text.ja and step.event.text for step in explanation.steps)


@pytest.mark.parametrize("sequence", [-1, 0, 10**6])
def test_an_event_that_does_not_exist_is_bad_input(sequence):
    game = seated("sheep")
    with pytest.raises(BadInput, match="There is no event"):
        explain(game.commits, game.packs, sequence, ALL_SEEING, "en")


def test_a_cause_that_points_forward_ends_the_chain():
    game = seated("sheep")
    game.commits[1].events[1].cause, game.commits[1].events[2].cause = 4, 3
    assert len(explain(game.commits, game.packs, 4, ALL_SEEING, "en").steps) == 2


def with_secrets(card, statement):
    """Seat 1 holds and redraws a card, disputes, is rewound and draws: all in secret."""
    sides = [
        {"hand": ["meat"] * 7, "deck": ["meat"] * 20, "may_redraw": True},
        {"hand": [card] * 7, "deck": [card] * 20, "may_redraw": True},
    ]
    game = Recorder(Options(animals={}), position=Position(animals={"players": sides}))
    game.join(0), game.join(1)
    game.move(1, Command(choose={"picks": [card, card]}))
    game.dispute(1, Complaint(statement=statement, sequence=1))
    game.move(0, Command(choose={}))
    for _ in range(2):
        game.move(game.match.waiting_for[0], Command(animals={"end_turn": {}}))
    game.remedy("Kimura", Remedy(reason="Too fast.", rewind={"before_version": 8}))
    return game


def all_that_is_told(game, viewer):
    sequences = range(1, game.match.sequence + 1)
    explanations = [explain(game.commits, game.packs, n, viewer, "en") for n in sequences]
    explanations[0].steps[0].event.ClearField("match")  # It holds the commitment.
    return explanations, timeline(game.commits, game.packs, viewer, "en")


def test_nothing_told_to_a_viewer_depends_on_what_they_may_not_know():
    one, other = with_secrets("plant", "I hold plants."), with_secrets("fish", "I hold fish.")
    for viewer in (Viewer(0), SPECTATOR):
        assert all_that_is_told(one, viewer) == all_that_is_told(other, viewer)
    for viewer in (Viewer(1), ALL_SEEING):
        explanations, summaries = all_that_is_told(one, viewer)
        assert "Plant Energy" in summaries[3].text
        assert "I hold plants." in summaries[4].text
        assert "Plant Energy" in str(explanations)


def rewound(*steps):
    """The timeline of a game of "move"s and rewinds to before a version."""
    game = seated("animals", policy=Policy(hold_record=True))
    for step in steps:
        if step == "move":
            play_on(game, 1)
        elif step == "dispute":
            game.dispute(0, Complaint(statement="No.", sequence=1))
        else:
            game.remedy("Kimura", Remedy(reason="Again.", rewind={"before_version": step}))
    summaries = timeline(game.commits, game.packs, SPECTATOR, "en")
    assert all(summary.text for summary in summaries)
    return {s.version: s.undone_by for s in summaries if s.undone_by}


def test_a_timeline_marks_the_moves_that_a_rewind_took_back_but_not_the_disputes():
    assert rewound("move", "move", "dispute", "move", 5, "move") == {5: 8, 7: 8}


def test_a_move_taken_back_twice_names_the_first_rewind():
    assert rewound("move", "move", 5, "move", 4) == {4: 8, 5: 6, 6: 8, 7: 8}


def test_a_rewind_into_moves_that_were_taken_back_restores_those_before_it():
    assert rewound("move", "move", "move", 4, 6) == {6: 7, 7: 8}
