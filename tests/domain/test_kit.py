"""The suite passes a game that it has never heard of, and catches each fault planted in it."""

import pytest

from gyoji_domain.engine.errors import BrokenInvariant, Refusal
from gyoji_domain.engine.viewer import ALL_SEEING
from gyoji_domain.engine.visibility import Visibility, public
from gyoji_testing import Conformance, Setup
from tests.released.digits.game import DIGITS, Digits, DigitsRules, pb


class TestDigits(Conformance):
    command, event, visibility = pb.Command, pb.Event, DigitsRules.visibility
    rules = DigitsRules
    games, probes = 12, 40

    def setups(self):
        return [Setup(self.rules())]

    def disguise(self, position, viewer, rng):
        position.deck[:] = rng.choices(DIGITS, k=len(position.deck))
        for seat, hand in enumerate(position.hands):
            if seat != viewer.seat:
                position.hands[seat] = "".join(rng.choices(DIGITS, k=len(hand)))


def opened(kind):
    return Visibility({**DigitsRules.visibility.projections, kind: public})


class ShowsTheTable(DigitsRules):
    def view(self, state, viewer):
        return super().view(state, ALL_SEEING)


class ShowsDraws(DigitsRules):
    visibility = opened(pb.Drew)


class ShowsShuffles(DigitsRules):
    visibility = opened(pb.Shuffled)


class ShowsPositions(DigitsRules):
    visibility = opened(pb.Placed)


class RefusesTooHelpfully(DigitsRules):
    def check(self, state, seat, command):
        if isinstance(command, pb.Play) and command.card in state.now.deck:
            return super().check(state, seat, command) and Refusal("NOT_NOW", "T1")
        return super().check(state, seat, command)


class CountsASecret(DigitsRules):
    def decide(self, table, seat, command):
        super().decide(table, seat, command)
        if table.state.now.deck[:1] > ["5"]:
            table.emit(pb.Shuffled(order=table.state.now.deck), "T2")


class ScoresWithoutAnEvent(DigitsRules):
    def decide(self, table, seat, command):
        table.state.now.scores[seat] += 1
        super().decide(table, seat, command)


class HidesAMove(DigitsRules):
    def legal(self, state, seat):
        return super().legal(state, seat)[:1]


class ListsARefusedMove(DigitsRules):
    def check(self, state, seat, command):
        refused = command == pb.Play(card="9")
        return Refusal("NOT_NOW", "T2") if refused else super().check(state, seat, command)


class ChargesForARefusal(DigitsRules):
    def check(self, state, seat, command):
        refusal = super().check(state, seat, command)
        state.now.scores[seat] += bool(refusal)
        return refusal


class SharesItsClones(DigitsRules):
    def new_state(self):
        state = super().new_state()
        state.clone = lambda: state
        return state

    def position(self, state):
        return Digits(state.now).now


class ForgetsTheChoice(DigitsRules):
    def position(self, state):
        position = super().position(state)
        position.asked = False
        return position


class CitesNoRule(DigitsRules):
    def start(self, table, decks):
        super().start(table, decks)
        table.emit(pb.Passed(), "T99")


class BlamesTheFuture(DigitsRules):
    def start(self, table, decks):
        super().start(table, decks)
        table.emit(pb.Passed(), "T1", cause=99)


class MintsACard(DigitsRules):
    def start(self, table, decks):
        super().start(table, decks)
        table.emit(pb.Shuffled(order=DIGITS), "T1")


class NeverEnds(DigitsRules):
    def decide(self, table, seat, command):
        table.emit(pb.Passed(), "T2")


class SpeaksOnlyEnglish(DigitsRules):
    def describe(self, event, voice):
        return "Something happened."


class FollowsTheHashSeed(DigitsRules):
    def legal(self, state, seat):
        return sorted(super().legal(state, seat), key=lambda command: hash(str(command)))


class HashSeedPlug(TestDigits):
    __test__ = False
    rules = FollowsTheHashSeed


@pytest.mark.parametrize(
    ("rules", "check", "complaint"),
    [
        (ShowsTheTable, "views_actions", "a secret shows in the view"),
        (RefusesTooHelpfully, "views_actions", "a secret shows in the refusals"),
        (ShowsDraws, "events_and_their_number", "a secret shows in the events"),
        (CountsASecret, "events_and_their_number", "a secret shows in the events"),
        (ShowsShuffles, "a_shuffle_records", "sees a shuffle"),
        (ShowsPositions, "setting_a_position", "a secret shows"),
        (ScoresWithoutAnEvent, "the_fold", "the fold differs"),
        (HidesAMove, "other_commands", "accepted but not listed"),
        (ListsARefusedMove, "every_listed_action", "listed but refused"),
        (ChargesForARefusal, "other_commands", "checking changed the state"),
        (SharesItsClones, "a_clone", "a clone shares its state"),
        (ForgetsTheChoice, "a_game_resumes", "a position lost something"),
        (CitesNoRule, "every_event_cites", "cites no rule"),
        (BlamesTheFuture, "every_event_cites", "no earlier cause"),
        (MintsACard, "the_invariants", "too many cards"),
        (NeverEnds, "every_game_ends", "a game went on"),
        (SpeaksOnlyEnglish, "every_type_of_event_is_described", "lacks a sentence"),
    ],
)
def test_the_suite_catches_a_planted_fault(rules, check, complaint):
    broken = type("Broken", (TestDigits,), {"rules": rules, "longest": 50})()
    (name,) = (name for name in dir(broken) if name.startswith(f"test_{check}"))
    with pytest.raises((AssertionError, BrokenInvariant), match=complaint):
        getattr(broken, name)()


def test_the_suite_catches_a_game_that_follows_the_hash_seed():
    with pytest.raises(AssertionError, match=r"the hash seed changes the game $"):
        HashSeedPlug().test_the_events_are_the_same_under_any_hash_seed()


def test_the_suite_catches_an_event_with_no_declared_visibility():
    forgetful = type("Forgetful", (TestDigits,), {"visibility": Visibility({pb.Drew: public})})()
    with pytest.raises(AssertionError, match="no visibility is declared"):
        forgetful.test_every_type_of_event_has_its_visibility_declared()
