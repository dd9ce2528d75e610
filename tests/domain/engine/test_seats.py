"""More than two players (G7), with the example game."""

from random import Random
from unittest.mock import patch

import pytest

from gyoji.api.v1.dispute_pb2 import Complaint, Remedy
from gyoji.api.v1.envelopes_pb2 import Command, Options, Position
from gyoji.api.v1.game_pb2 import Policy, TimeControl
from gyoji.api.v1.record_pb2 import Action, Actor
from gyoji_domain.audit.explain import explain
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.codec.envelopes import contents, wrap
from gyoji_domain.engine.errors import BadInput, Refused
from gyoji_domain.engine.match import clocks, leaving
from gyoji_domain.engine.match.actions.commands import is_stale
from gyoji_domain.engine.match.rendering import show_events, show_game
from gyoji_domain.engine.rules import Rules
from gyoji_domain.engine.teams import places_by
from gyoji_domain.engine.viewer import SPECTATOR, Viewer
from gyoji_domain.local import deal, step_through
from tests.support.recorder import Recorder

NAMES = ("Ann", "Ben", "Cal", "Dee", "Eve", "Flo")
HANDS = (["2♠", "3♠", "4♠"], ["5♠", "6♠"], ["7♠"], ["9♠", "10♠", "J♠", "Q♠"])
"""Every card can be played, so Cal wins on his first turn."""
MINUTE = TimeControl(bank={"seconds": 60})


@pytest.fixture
def table(eights):
    def seated(players=4, hands=HANDS, **creation):
        pb, position = eights.messages, None
        if hands:
            seats = [{"hand": hand} for hand in hands]
            start = pb.Position(players=seats, stock=["A♥", "K♥"], discards=["A♠"], suit="♠")
            position = wrap(Position(), start)
        options = wrap(Options(), pb.Options(players=players))
        game = Recorder(options, position=position, policy=Policy(hold_record=True), **creation)
        for seat in range(players):
            game.join(seat, NAMES[seat])
        return game

    return seated


@pytest.fixture
def without_the_hook(eights):
    with patch.object(eights, "seat_out", Rules.seat_out):
        yield


def out_of(match):
    return set(range(match.rules.seats)) - set(match.seats_in)


def do(game, seat, command):
    return game.move(seat, Command(**{command: {}}))


def move(game):
    seat = game.match.waiting_for[0]
    return game.move(seat, game.rules.legal(game.match.state, seat)[0])


def rule(game, **remedy):
    return game.remedy("Kimura", Remedy(reason="So.", **remedy))


def time_out(game):
    game.now_ms = clocks.deadline(game.match)
    return game.act(Actor(), Action(time_out=True))


def result(game):
    assert verify_record(game.seal()).sound
    outcome = game.match.state.outcome
    return outcome.reason, "draw" if outcome.draw else outcome.winners, outcome.places


def told(game, language="en"):
    show_events(game.match, game.commits[-1], SPECTATOR, language, events := [])
    return [event.text for event in events]


def refused(reason):
    return pytest.raises(Refused, match=reason)


def test_an_option_chooses_within_the_games_range(eights):
    assert [deal("eights", 1, options={"players": n}).rules.seats for n in (0, 2, 6)] == [2, 2, 6]
    assert deal("eights", 1).rules.options.players == 2
    for players in (1, 7):
        with pytest.raises(BadInput, match=f"for 2 to 6 players.*`players` is {players}"):
            deal("eights", 1, options={"players": players})


def test_ties_share_a_place():
    assert places_by([5, 9, 5, -1]) == [2, 1, 2, 4]


def test_a_seat_that_concedes_is_out_and_placed_last_whatever_its_score(table):
    game = table()
    do(game, 1, "concede")
    assert told(game)[:2] == ["Ben conceded.", "Ben is out of the game."]
    assert told(game, "ja")[1] == "Benは対戦から抜けた。"
    shown = show_game(game.match, Viewer(1), "en")
    assert [seat.out for seat in shown.seats] == [False, True, False, False]
    assert [bool(player.hand) for player in contents(shown.view).players] == [0, 1, 0, 0]
    assert not shown.record_released
    for command in ("concede", "offer_draw", "ask_takeback"):
        with refused("SEAT_OUT"):
            do(game, 1, command)
    game.dispute(1, Complaint(statement="A slip of the finger.", sequence=game.match.sequence))
    move(game)
    move(game)
    assert result(game) == ("HAND_EMPTY", [2], [2, 4, 1, 3])
    assert game.match.state.outcome.scores == [-2, -2, 0, -4]
    assert told(game)[-1].endswith(
        "Cal won. Places: 1. Cal (0), 2. Ann (-2), 3. Dee (-4), 4. Ben (-2)."
    )
    assert told(game, "ja")[-1].endswith(
        "順位:1位 Cal(0点)、2位 Ann(-2点)、3位 Dee(-4点)、4位 Ben(-2点)。"
    )


def test_the_last_seat_wins_and_the_others_are_placed_as_they_went(table):
    game = table(clock=MINUTE)
    do(game, 2, "concede")
    time_out(game)
    assert (out_of(game.match), game.match.waiting_for) == ({0, 2}, (1,))
    assert clocks.deadline(game.match) == 120_000  # Ben's whole minute is still his.
    rule(game, put_out={"seat": 3})
    assert told(game)[0] == "Judge Kimura put Dee out. Reason: “So.”"
    assert result(game) == ("PUT_OUT", [1], [3, 1, 4, 2])


def test_with_two_seats_a_concession_ends_the_game_as_in_any_other(table):
    game = table(2, HANDS[:2])
    do(game, 0, "concede")
    assert (result(game), len(told(game))) == (("CONCEDED", [1], []), 2)


@pytest.mark.parametrize(
    ("waiting", "winners", "places"),
    [([0, 1, 3], "draw", [1, 1, 4, 1]), ([0, 3], [1], [2, 1, 4, 2])],
)
def test_seats_that_run_out_together_share_a_place(table, eights, waiting, winners, places):
    with patch.multiple(eights, waiting_for=lambda *_: waiting, check_position=lambda *_: None):
        game = table(clock=MINUTE)
        do(game, 2, "concede")
        time_out(game)
        assert result(game) == ("TIMED_OUT", winners, places)


def test_an_offer_needs_everyone_who_is_in_and_lapses_when_a_seat_goes_out(table):
    game = table(clock=MINUTE)
    do(game, 1, "offer_draw")
    do(game, 2, "accept_offer")
    do(game, 3, "accept_offer")
    time_out(game)  # Ann's, whose consent alone was missing.
    assert game.match.offer is game.match.state.outcome is None
    for last_word in ("decline_offer", "accept_offer"):
        do(game, 1, "offer_draw")
        do(game, 3, "accept_offer")
        assert game.match.offer.waiting_for == [2]
        do(game, 2, last_word)
    assert result(game) == ("DRAW_AGREED", "draw", [4, 1, 1, 1])


def test_a_move_chosen_before_a_seat_went_out_is_stale(table):
    game = table(clock=MINUTE)
    seen, any_move = game.match.version, Command(choose={})
    time_out(game)
    assert is_stale(game.match, 1, any_move, seen)
    assert not is_stale(game.match, 1, any_move, seen + 1)


def test_a_takeback_stops_at_a_seats_going_out(table):
    game = table()
    move(game)
    do(game, 3, "concede")
    with refused("NOTHING_TO_TAKE_BACK"):
        do(game, 0, "ask_takeback")
    move(game)
    for seat, command in ((1, "ask_takeback"), (0, "accept_offer"), (2, "accept_offer")):
        do(game, seat, command)
    assert (out_of(game.match), game.match.waiting_for) == ({3}, (1,))


@pytest.mark.parametrize("how", ["concession", "timeout", "penalty"])
def test_a_rewind_brings_a_seat_back_and_another_undoes_that(table, how):
    game = table(clock=MINUTE)
    going = {
        "concession": lambda: do(game, 0, "concede"),
        "timeout": lambda: time_out(game),
        "penalty": lambda: rule(game, put_out={"seat": 0}),
    }[how]()
    later = move(game)
    rule(game, rewind={"before_version": going.version})
    assert "Ann is back in the game." in told(game)
    assert (out_of(game.match), game.match.waiting_for) == (set(), (0,))
    assert game.match.banks_ms == (60_000,) * 4
    do(game, 3, "concede")
    rule(game, rewind={"before_version": later.version})
    assert (out_of(game.match), game.match.waiting_for) == ({0}, (1,))
    move(game)
    move(game)
    assert result(game) == ("HAND_EMPTY", [2], [4, 2, 1, 3])
    assert game.past(game.match.version).departures == ((0,),)


def test_a_judge_cannot_put_out_a_seat_that_is_not_playing(table):
    game = table()
    do(game, 0, "concede")
    for seat, reason in ((0, "SEAT_OUT"), (4, "NO_SUCH_SEAT")):
        with refused(reason):
            rule(game, put_out={"seat": seat})
    rule(game, set_result={"draw": True})
    with refused("GAME_OVER"):
        rule(game, put_out={"seat": 1})


def test_a_judges_result_stands_even_for_a_seat_that_is_out(table):
    game = table()
    do(game, 0, "concede")
    for wrong in (
        {"places": [1, 2, 3]},
        {"places": [0, 1, 2, 3]},
        {"places": [2, 2, 3, 4]},
        {"places": [1, 2, 3, 5]},
        {"places": [1, 2, 3, 4], "winners": [1]},
        {"places": [1, 2, 3, 4], "all_lose": True},
    ):
        with refused("BAD_RESULT"):
            rule(game, set_result=wrong)
    rule(game, set_result={"places": [1, 3, 1, 4]})
    assert result(game) == ("JUDGE_DECIDED", [0, 2], [1, 3, 1, 4])


@pytest.mark.usefixtures("without_the_hook")
class TestAGameThatKnowsNothingOfGoingOut:
    def test_the_referee_moves_for_the_seat_and_says_why(self, table):
        game = table()
        do(game, 1, "concede")
        move(game)
        assert told(game)[1] == "The referee moved for Ben."
        assert game.match.waiting_for == (2,)
        assert not show_game(game.match, Viewer(1), "en").legal_actions
        why = explain(game.commits, game.packs, game.match.sequence, SPECTATOR, "en")
        assert [step.rule.id for step in why.steps] == ["G7.2", "E3"]
        move(game)
        assert result(game) == ("HAND_EMPTY", [2], [2, 4, 1, 3])

    def test_its_win_goes_to_the_best_placed_of_the_others(self, table):
        game = table()
        do(game, 2, "concede")
        move(game)
        move(game)
        assert result(game) == ("HAND_EMPTY", [1], [2, 1, 4, 3])

    def test_they_draw_if_the_game_ranks_nobody(self, table, eights):
        def wins(self, table, seat, command):
            table.end("HAND_EMPTY", "E1", winners=[seat])

        with patch.object(eights, "decide", wins):
            game = table()
            do(game, 0, "concede")
            assert result(game) == ("HAND_EMPTY", "draw", [4, 1, 1, 1])

    @pytest.mark.parametrize("fault", [{"decide": lambda *_: None}, {"legal": lambda *_: []}])
    def test_they_draw_if_it_waits_for_that_seat_for_ever(self, table, eights, fault):
        game = table()
        with patch.multiple(eights, **fault):
            assert len(do(game, 0, "concede").events) <= leaving.MOST_MOVES_FOR_OTHERS + 3
        outcome = game.match.state.outcome
        assert (outcome.reason, outcome.draw) == ("CANNOT_GO_ON", True)

    def test_the_order_of_its_legal_moves_does_not_matter(self, table, eights):
        game, legal = table(), eights.legal
        do(game, 0, "concede")
        with patch.object(eights, "legal", lambda *arguments: legal(*arguments)[::-1]):
            assert verify_record(game.seal()).sound


@pytest.mark.parametrize("hook", [True, False])
def test_whatever_happens_the_game_waits_only_for_seats_that_are_in(table, request, hook):
    if not hook:
        request.getfixturevalue("without_the_hook")
    for seed in range(8):
        dice = Random(seed)
        game = table(3 + seed % 4, hands=None, seed=str(seed), clock=MINUTE)
        dealt = game.match.version
        while game.match.waiting_for:
            match, luck = game.match, dice.random()
            assert not out_of(match) & set(match.waiting_for)
            assert len(match.seats_in) > 1
            if luck < 0.04:
                do(game, dice.choice(match.seats_in), "concede")
            elif luck < 0.08:
                time_out(game)
            elif luck < 0.12 and match.version > dealt:
                plays = [c.version for c in game.commits[dealt:] if not c.action.HasField("remedy")]
                version = dice.choice(plays)
                rule(game, rewind={"before_version": version})
                assert game.match.departures == game.past(version - 1).departures
            else:
                move(game)
        _, winners, places = result(game)
        assert winners == "draw" or not out_of(game.match) & set(winners)
        for seat in out_of(game.match):
            assert places[seat] > max(places[other] for other in game.match.seats_in)
        *_, last = step_through(game.seal())
        assert last.game.position() == game.rules.position(game.match.state)


@pytest.fixture
def one_play_each(eights):
    """Whoever has played a card is eliminated."""

    def eliminated(rules, state):
        return [seat for seat in range(4) if len(state.players[seat].hand) < len(HANDS[seat])]

    with patch.object(eights, "eliminated", eliminated):
        yield


def test_a_seat_that_the_rules_eliminate_is_not_asked_about_an_offer(table, one_play_each):
    game = table()
    move(game)
    assert told(game)[-1] == "Ann is out of the game."
    with refused("SEAT_OUT"):
        do(game, 0, "offer_draw")
    do(game, 1, "offer_draw")
    for seat in (2, 3):
        do(game, seat, "accept_offer")
    assert result(game) == ("DRAW_AGREED", "draw", [4, 1, 1, 1])


def test_the_last_seat_wins_however_the_others_went(table, one_play_each):
    game = table()
    move(game)
    do(game, 2, "concede")
    last = move(game).version
    assert result(game) == ("ELIMINATED", [3], [4, 2, 3, 1])
    rule(game, rewind={"before_version": last - 2})
    assert not out_of(game.match)
