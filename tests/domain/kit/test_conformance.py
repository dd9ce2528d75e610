"""The kit passes the example, and catches each fault that is planted in it."""

import random

import pytest
import test_eights
import test_spades
from crazy_eights import PACK, CrazyEights, pb
from snap import Snap
from spades import Spades

from gyoji_domain.authoring import BrokenInvariant, Refusal, Text, Visibility, public
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.viewer import ALL_SEEING
from gyoji_testing import Conformance, Setup


class TestEights(test_eights.TestEights):
    games, probes, games_per_hash_seed, hypothesis_games = 5, 12, 1, 3


class ShowsTheTable(CrazyEights):
    def view(self, state, viewer):
        return super().view(state, ALL_SEEING)


class ShowsDraws(CrazyEights):
    visibility = Visibility({**CrazyEights.visibility.projections, pb.Drew: public})


class ShowsTheDeal(CrazyEights):
    def redact(self, event, viewer):
        is_shown = isinstance(event, pb.Drew) and viewer.seat == 1
        return event if is_shown else super().redact(event, viewer)


class ShowsACardThatIsPlayedFaceDown(CrazyEights):
    def view(self, state, viewer):
        view = super().view(state, viewer)
        return pb.View(players=view.players, turn_seat=view.turn_seat)


class ForgetsToReshuffle(CrazyEights):
    def reshuffle(self, table, rule, cause):
        pass


class ForgetsAVisibility(CrazyEights):
    visibility = Visibility({pb.Played: public})


class ShufflesInItsOwnWay(CrazyEights):
    def start(self, table, decks):
        super().start(table, decks)
        table.shuffled(PACK, 0)
        table.emit(pb.Passed(), "E5")


class ShowsTheHandOfWhoeverLeaves(CrazyEights):
    def seat_out(self, table, seat, cause):
        hand = table.state.players[seat].hand
        table.emit(pb.Left(seat=seat), "E7" if min(hand) < "4" else "E1")


class RefusesTooHelpfully(CrazyEights):
    def check(self, state, seat, command):
        refusal = super().check(state, seat, command)
        is_in_the_stock = getattr(command, "card", "") in state.stock
        return Refusal("NOT_LEGAL", "E6") if refusal and is_in_the_stock else refusal


class CountsASecret(CrazyEights):
    def decide(self, table, seat, command):
        super().decide(table, seat, command)
        if table.state.stock[:1] > ["7"]:
            table.shuffle("stock", table.state.stock, "E6")


class CountsWithoutAnEvent(CrazyEights):
    def decide(self, table, seat, command):
        table.state.moves += 1
        super().decide(table, seat, command)


class AcceptsAnUnlistedMove(CrazyEights):
    def check(self, state, seat, command):
        return None if isinstance(command, pb.Pass) else super().check(state, seat, command)


class ListsARefusedMove(CrazyEights):
    def check(self, state, seat, command):
        is_a_play = isinstance(command, pb.Play)
        return Refusal("NOT_LEGAL", "E3") if is_a_play else super().check(state, seat, command)


class ChargesForARefusal(CrazyEights):
    def check(self, state, seat, command):
        refusal = super().check(state, seat, command)
        state.moves += bool(refusal)
        return refusal


class SharesItsClones(CrazyEights):
    def new_state(self):
        shared = type("Shared", (type(super().new_state()),), {"clone": lambda state: state})
        return shared(pb.Position())


class ForgetsTheDraw(CrazyEights):
    def position(self, state):
        position = super().position(state)
        position.has_drawn = False
        return position


class CitesNoRule(CrazyEights):
    def start(self, table, decks):
        super().start(table, decks)
        table.emit(pb.Passed(), "E99")


class BlamesTheFuture(CrazyEights):
    def start(self, table, decks):
        super().start(table, decks)
        table.emit(pb.Passed(), "E5", cause=99)


class MintsCards(CrazyEights):
    def start(self, table, decks):
        super().start(table, decks)
        table.shuffle("stock", [*table.state.stock, "1♠"], "E2")


class NeverEnds(CrazyEights):
    def decide(self, table, seat, command):
        table.emit(pb.Passed(), "E5")


class PromisesJapanese(CrazyEights):
    title = Text(en="Crazy Eights", ja="クレイジーエイト")


class FollowsTheHashSeed(CrazyEights):
    def legal(self, state, seat):
        return sorted(super().legal(state, seat), key=lambda move: hash(str(move)))


class HashSeedPlug(TestEights):
    __test__ = False
    rules = FollowsTheHashSeed


@pytest.mark.parametrize(
    ("rules", "check", "complaint"),
    [
        (ShowsTheTable, "views_actions", "a secret shows in the view"),
        (RefusesTooHelpfully, "views_actions", "a secret shows in the refusals"),
        (ShowsDraws, "events_and_their_number", "a secret shows in the events"),
        (CountsASecret, "events_and_their_number", "a secret shows in the events"),
        (ShowsTheHandOfWhoeverLeaves, "a_seat_that_goes_out", "a secret shows in the events"),
        (ShowsTheDeal, "luck_that", "a secret shows in the events of Viewer.seat=1"),
        (ShowsACardThatIsPlayedFaceDown, "moves_that_leave", "a secret shows in the events"),
        (ForgetsToReshuffle, "a_rewind", "`reshuffle` leaves the unseen cards"),
        (ForgetsAVisibility, "every_type_of_event_has", "no visibility is declared"),
        (ShufflesInItsOwnWay, "a_shuffle_records", "shuffle with `table.shuffle`"),
        (CountsWithoutAnEvent, "the_fold", "the fold differs"),
        (AcceptsAnUnlistedMove, "other_commands", "accepted but not listed"),
        (ListsARefusedMove, "every_listed_action", "listed but refused"),
        (ChargesForARefusal, "other_commands", "checking changed the state"),
        (SharesItsClones, "a_clone", "a clone shares its state"),
        (ForgetsTheDraw, "a_game_resumes", "a position lost something"),
        (CitesNoRule, "every_event_cites", "cites no rule"),
        (BlamesTheFuture, "every_event_cites", "no earlier cause"),
        (MintsCards, "the_invariants", "is not of the pack"),
        (NeverEnds, "every_game_ends", "a game went on"),
        (PromisesJapanese, "every_type_of_event_is_described", "lacks a sentence"),
    ],
)
def test_the_kit_catches_a_planted_fault(rules, check, complaint):
    def setups(self):
        return [Setup(rules(pb.Options(players=3)))]

    settings = {"rules": rules, "setups": setups, "games": 2, "probes": 30, "longest": 150}
    broken = type("Broken", (TestEights,), settings)()
    (name,) = (name for name in dir(broken) if name.startswith(f"test_{check}"))
    with pytest.raises((AssertionError, BrokenInvariant), match=complaint):
        getattr(broken, name)()


def test_the_kit_catches_a_game_that_follows_the_hash_seed():
    with pytest.raises(AssertionError, match=r"the hash seed changes the game \n"):
        HashSeedPlug().test_the_events_are_the_same_under_any_hash_seed()


def test_a_game_needs_no_rule_book_to_pass(monkeypatch):
    monkeypatch.setattr("gyoji_testing.suite.has_rule_book", lambda package: False)
    bookless = type("Bookless", (TestEights,), {"rules": CitesNoRule, "games": 1})()
    bookless.test_every_event_cites_a_rule_a_known_card_and_an_earlier_cause()


class TestSpades(test_spades.TestSpades):
    games, probes, hypothesis_games = 2, 12, 2  # Fewer games than `games_per_hash_seed`.


class TestSnap(Conformance):
    """It has a number, interrupts, and an event whose cause is None."""

    rules = Snap
    has_secrets = False
    games, probes, games_per_hash_seed, hypothesis_games = 5, 20, 1, 2


def test_the_kit_makes_interrupts_and_names_any_number():
    steps = TestSnap.steps()
    assert any(step.seat not in step.rules.waiting_for(step.state) for step in steps)
    assert len({step.command.amount for step in steps if hasattr(step.command, "amount")}) == 5


class TakesOneTooMany(Spades):
    def check(self, state, seat, command):
        is_seven = getattr(command, "tricks", 0) == 7
        return super().check(state, seat, type(command)() if is_seven else command)


class CallsARaceIndependent(Snap):
    def waiting_for(self, state):
        return range(self.seats) if state.top else [0]

    moving_independently = waiting_for


class HasARareInterrupt(Snap):
    """Only the highest stakes allow a slap, and the trial games have none of those."""

    def legal(self, state, seat):
        may_move = seat in self.waiting_for(state) or state.stake > 470
        return super().legal(state, seat) if may_move else []


class ScoresASecret(Spades):
    def scores_so_far(self, state):
        return ["A♠" in player.hand for player in state.players]


class UsesRandom(Spades):
    def deal(self, table):
        super().deal(table)
        table.emit(self.messages.Scored(points=[random.randrange(2**20)] * 4), "P5")


@pytest.mark.parametrize(
    ("plug", "rules", "check", "complaint"),
    [
        (TestSpades, TakesOneTooMany, "other_commands", "accepted but not listed"),
        (TestSpades, ScoresASecret, "views_actions", "a secret shows in the scores so far"),
        (TestSpades, UsesRandom, "the_events_are_the_same", "and not `random`"),
        (TestSnap, CallsARaceIndependent, "a_move_leaves", "so it is not independent"),
    ],
)
def test_the_kit_catches_a_fault_in_numbers_races_scores_or_chance(plug, rules, check, complaint):
    broken = type("Broken", (plug,), {"rules": rules, "probes": 60})()
    (name,) = (name for name in dir(broken) if name.startswith(f"test_{check}"))
    with pytest.raises(AssertionError, match=complaint):
        getattr(broken, name)()


def test_the_kit_catches_interrupts_that_are_too_rare_for_the_trial_games():
    rare = type("Rare", (TestSnap,), {"rules": HasARareInterrupt, "games": 60})()
    with pytest.raises(AssertionError, match="set `has_interrupts = True`"):
        rare.test_bots_know_of_any_interrupts()


def test_the_kit_leaves_out_a_number_of_seats_that_is_refused_and_names_unsound_teams():
    class InPairs(Snap):
        def __init__(self, *given):
            super().__init__(*given)
            self.teams = [(seat, seat + 1) for seat in range(0, self.seats, 2)]

    class OnlyInPairs(InPairs):
        def __init__(self, *given):
            super().__init__(*given)
            if self.seats % 2:
                raise BadInput("It is played in pairs.")

    with pytest.raises(BadInput, match="each of 3 seats in one"):
        type("Odd", (TestSnap,), {"rules": InPairs})().setups()
    setups = type("Even", (TestSnap,), {"rules": OnlyInPairs})().setups()
    assert [setup.rules.seats for setup in setups] == [2, 4, 6]


def test_the_kit_names_a_secret_field_that_no_disguise_changes():
    class Careless(TestSpades):
        def disguise(self, position, viewer, rng):
            hands = [p.hand for seat, p in enumerate(position.players) if seat != viewer.seat]
            hands[0][:1], hands[1][:1] = hands[1][:1], hands[0][:1]

    with pytest.raises(AssertionError, match=r"never changes players\.passed, so a leak"):
        Careless().test_every_field_of_the_position_is_disguised_or_public()
    Careless.public_fields = Conformance.public_fields
    with pytest.warns(UserWarning, match=r"players\.bid, players\.passed, .*turn_seat"):
        Careless().test_every_field_of_the_position_is_disguised_or_public()
