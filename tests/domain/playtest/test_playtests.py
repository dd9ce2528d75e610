from collections import Counter
from unittest.mock import patch

import pytest

from gyoji.api.common.v1.outcome_pb2 import Outcome
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.audit.record_file import read_record
from gyoji_domain.bots.appraisal import Summary
from gyoji_domain.engine.codec.envelopes import unwrap
from gyoji_domain.engine.errors import BrokenInvariant
from gyoji_domain.games import GAMES
from gyoji_domain.playtest import playing
from gyoji_domain.playtest.plan import make_plan, starter
from gyoji_domain.playtest.playing import Result, dealt, play, play_out
from gyoji_domain.playtest.rates import Rate, Spread
from gyoji_domain.playtest.tally import Tally
from tests.benchmarks import soak


def plan_of(game, bots=("random",), decks=(), **more):
    rules = GAMES[game]()
    named = [starter(rules, name) for name in decks]
    return make_plan(rules, rules.built_in_packs(), bots, named, "test", **more), rules


@pytest.mark.parametrize(
    ("count", "total", "low", "high"),
    # By hand: with none of n the top is z²/(n + z²); with half, the reach is z/(2√(n + z²)).
    [(0, 10, 0, 0.2775), (10, 10, 0.7225, 1), (50, 100, 0.4038, 0.5962)],
)
def test_intervals_are_wilsons(count, total, low, high):
    assert Rate.of(count, total) == Rate(count, total, count / total, low, high)


def test_nothing_has_no_rate_and_no_spread():
    assert Rate.of(0, 0).rate is None
    assert Spread.of(Counter()) is None


def test_one_deck_plays_itself_two_take_their_seats_and_more_meet_both_ways_round():
    def pairings(*decks):
        plan, _ = plan_of("animals", decks=decks)
        return ["".join(deck.name[0] for deck in pairing) for pairing in plan.pairings]

    assert pairings("ocean") == ["oo"]
    assert pairings("ocean", "carnivores") == ["oc"]
    assert pairings("ocean", "carnivores", "herbivores") == ["oc", "oh", "ch", "co", "ho", "hc"]


def test_results_add_up_by_seat_first_player_deck_and_card():
    plan, _ = plan_of("animals", decks=("carnivores", "ocean"))
    tally = Tally(plan)
    tally.add(
        Result(
            3, Outcome(winners=[], draw=True, reason="ENDLESS"), 90, Summary([["lion"], []], 9, 0)
        )
    )
    tally.add(Result(2, Outcome(winners=[1], reason="NO_LIFE"), 20, Summary([[], ["fish"]], 4, 0)))
    tally.add(
        Result(1, Outcome(winners=[0], reason="NO_LIFE"), 10, Summary([["lion", "lion"], []], 2, 0))
    )
    tally.add(Result(4, Outcome(winners=[1], reason="NO_LIFE"), 40, Summary([[], []], 5, 1)))
    report = tally.report(0)
    assert (report.games, report.wins, report.draws, report.decisions) == (4, [1, 2], 1, 160)
    assert report.first_player_wins == Rate.of(2, 3)
    assert report.turns == Spread(mean=5, shortest=2, median=4.5, longest=9)
    assert (report.shortest_game, report.longest_game) == (1, 3)
    endings = [(each.reason, each.games.count, each.example) for each in report.endings]
    assert endings == [("NO_LIFE", 3, 1), ("ENDLESS", 1, 3)]
    matchups = [(each.deck, each.wins, each.draws) for each in report.matchups]
    assert matchups == [("carnivores", Rate.of(1, 4), 1), ("ocean", Rate.of(2, 4), 1)]
    lion = next(card for card in report.cards if card.id == "lion")
    assert (lion.plays, lion.played, lion.wins_when_played) == (3, Rate.of(2, 4), Rate.of(1, 2))


def test_a_summary_has_the_cards_that_were_played_and_who_began():
    plan, rules = plan_of("animals")
    for number in range(1, 9):
        game, table = dealt(plan, rules, number)
        play_out(plan, number, game, table)
        moves = game.moves
        summary = play(plan, rules, number).summary
        for seat, played in enumerate(summary.played):
            assert played == [m.card for mover, m in moves if mover == seat and hasattr(m, "card")]
        assert summary.first_seat == moves[2][0]  # After the two redraws.
        assert summary.turns == table.state.turn


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_game_is_the_very_game_that_was_counted(game):
    plan, rules = plan_of(game, ["greedy"], saved=[2])
    local, table = dealt(plan, rules, 2)
    play_out(plan, 2, local, table)
    played, record = [fact.event for fact in table.facts], play(plan, rules, 2).record
    commits = [Commit.FromString(k.commit) for k in read_record(record).record.links]
    stored = [unwrap(event, game) for commit in commits for event in commit.events]
    assert stored[1 + rules.seats :] == played  # After the creation and the joins.


def test_random_play_builds_no_view():
    plan, rules = plan_of("animals")
    with patch.object(rules, "view", side_effect=AssertionError):
        assert isinstance(play(plan, rules, 1), Result)


@pytest.mark.parametrize(
    ("method", "sabotage", "kind"),
    [
        ("decide", {"side_effect": KeyError("oops")}, "crash"),
        ("decide", {"return_value": None}, "stall"),
        ("legal", {"return_value": []}, "stall"),
        ("check_invariants", {"side_effect": [None, None, BrokenInvariant()]}, "invariant"),
    ],
)
def test_a_broken_game_is_reported_with_its_number(method, sabotage, kind):
    plan, rules = plan_of("animals", check=True)
    with patch.object(rules, method, **sabotage), patch.object(playing, "MOST_DECISIONS", 50):
        failure = play(plan, rules, 7)
    assert (failure.number, failure.kind) == (7, kind)


def test_the_soak_plays_sound_games_that_depend_on_their_seed_alone():
    results = [soak.play(seed) for seed in range(20, 30)]
    assert all(isinstance(result, Result) for result, _ in results)
    assert soak.play(23) == results[3] != results[4]
