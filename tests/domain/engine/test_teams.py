"""Partners, co-operation, and the scores of a game that is cut short (G8)."""

from unittest.mock import patch

import pytest

from gyoji.api.v1.dispute_pb2 import Remedy
from gyoji.api.v1.envelopes_pb2 import Command, Options
from gyoji.api.v1.game_pb2 import Policy, TimeControl
from gyoji.api.v1.record_pb2 import Action, Actor, Joining
from gyoji_domain.audit.record_file import take_apart
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.engine.errors import BadInput, Refused
from gyoji_domain.engine.match import clocks
from gyoji_domain.engine.match.rendering import show_game
from gyoji_domain.engine.table import dealt
from gyoji_domain.engine.viewer import SPECTATOR
from gyoji_domain.games import rules_for
from gyoji_domain.packages import vet
from tests.domain.audit.games import SEED, copy_of, failed, forged
from tests.support.snap_games import concede, seated, slap_a_jack

pytestmark = pytest.mark.usefixtures("parlour")

NO_SHOWS = {"policy": Policy(forfeit_no_shows=True), "expires_ms": 1000}


def result(game):
    assert verify_record(game.seal()).sound
    outcome = game.match.state.outcome
    return "draw" if outcome.draw else outcome.winners, outcome.places


def time_out(game):
    game.now_ms = clocks.deadline(game.match)
    game.act(Actor(), Action(time_out=True))
    return game


def rule(game, **remedy):
    game.remedy("Kimura", Remedy(reason="So.", **remedy))
    return game


def play_to_the_end(game):
    while game.match.waiting_for:
        game.move(0, game.rules.messages.Flip())
    return game


def test_one_concession_loses_for_both_partners_who_share_their_place():
    game = concede(seated(), 3)
    assert result(game) == ([0, 1], [1, 1, 3, 3])
    assert [team.seats for team in show_game(game.match, SPECTATOR, "en").teams] == [[0, 1], [2, 3]]


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize(
    "go_out", [lambda game: concede(game, 1), time_out, lambda g: rule(g, put_out={"seat": 1})]
)
def test_everyone_loses_a_co_operative_game_when_one_goes_out(players, go_out):
    game = go_out(seated(players, players, clock=TimeControl(bank={"seconds": 60})))
    assert result(game) == ([], [])
    assert "Everyone lost." in show_game(game.match, SPECTATOR, "en").outcome.text


def test_a_co_operative_game_is_won_by_all_and_never_drawn():
    game = slap_a_jack(seated(3, 3), 2)
    with pytest.raises(Refused, match="NO_OPPONENT"):
        game.move(0, Command(offer_draw={}))
    with pytest.raises(Refused, match="BAD_RESULT"):
        rule(game, set_result={"draw": True})
    assert result(play_to_the_end(game)) == ([0, 1, 2], [1, 1, 1])


def test_of_three_teams_one_goes_out_together_and_is_last_whatever_its_score():
    game = slap_a_jack(slap_a_jack(seated(6), 3), 3)
    concede(slap_a_jack(game, 5), 2)
    assert game.match.seats_in == [0, 1, 4, 5]
    assert result(play_to_the_end(game)) == ([4, 5], [3, 3, 5, 5, 1, 1])


def test_a_rewind_brings_both_partners_back():
    game = concede(seated(6), 2)
    rule(game, rewind={"before_version": game.match.version})
    assert game.match.seats_in == [0, 1, 2, 3, 4, 5]


def test_an_eliminated_seat_takes_its_partner_out(parlour):
    def eliminated(self, state):
        return [seat for seat, score in enumerate(state.scores) if score > 0]

    with patch.object(parlour["snap"], "eliminated", eliminated):
        game = slap_a_jack(seated(6), 3)
        assert game.match.seats_in == [0, 1, 4, 5]
        assert result(slap_a_jack(game, 4)) == ([0, 1], [1, 1, 5, 5, 3, 3])


@pytest.mark.parametrize(
    ("team_size", "present", "winners"), [(2, [0, 1, 2], [0, 1]), (2, [0, 2], []), (4, [0, 1], [])]
)
def test_a_team_forfeits_unless_all_of_it_comes(team_size, present, winners):
    assert result(time_out(seated(4, team_size, present, **NO_SHOWS))) == (winners, [])


def test_two_whole_teams_play_without_the_third_or_its_sealed_entropy():
    policy = Policy(forfeit_no_shows=True, signed_moves=True)
    game = seated(6, present=range(4), policy=policy, expires_ms=1000)
    game.act(Actor(seat=4), Action(join=Joining(entropy_commitment="0" * 64)))
    match = time_out(game).match
    assert (match.started, match.seats_in, match.waiting_for) == (True, [0, 1, 2, 3], (0,))


def test_a_judge_cannot_part_partners():
    with pytest.raises(Refused, match="BAD_RESULT"):
        rule(seated(), set_result={"places": [1, 2, 3, 3]})
    assert result(rule(seated(), set_result={"winners": [2]})) == ([2, 3], [])


@pytest.mark.parametrize(
    ("given", "winners", "places"),
    [
        ({"winners": [1]}, [1, 3], []),
        ({"places": [2, 4, 3, 1]}, [1, 3], [3, 1, 3, 1]),
        ({"places": [1, 2, 1, 2]}, [0, 2], [1, 2, 1, 2]),
    ],
)
def test_partners_share_the_ending_that_the_rules_give(parlour, given, winners, places):
    with dealt(parlour["spades"](), b"", []) as table:
        table.end("LAST_DEAL", "P6", **given)
    assert (table.state.outcome.winners, table.state.outcome.places) == (winners, places)


@pytest.mark.parametrize(
    "teams", [[(0, 1)], [(0, 1), (1, 2, 3)], [0, 1, 0, 1], 2, [(0, 1, 2, 3), ()]]
)
def test_every_seat_must_be_in_one_team(parlour, teams):
    with pytest.raises(BadInput, match="each of 4 seats in one"):
        vet(type("Odd", (parlour["spades"],), {"teams": teams}))


def test_options_that_give_unsound_teams_are_refused(parlour):
    options = wrap(Options(), parlour["snap"].messages.Options(players=3, team_size=2))
    with pytest.raises(BadInput, match=r"snap cannot be played with these options.* 3 seats"):
        rules_for(options, [])


def test_a_record_cannot_claim_other_teams():
    record, commits = copy_of(seated(seed=SEED))
    del commits[0].action.create.teams[1]
    assert failed(verify_record(forged(record, commits))) == {"rulings"}


@pytest.mark.parametrize(
    "cut_short",
    [
        lambda game: concede(concede(game, 1), 2),
        lambda game: rule(game, set_result={"winners": [0]}),
        lambda game: concede(rule(game, put_out={"seat": 2}), 1),
    ],
)
def test_a_game_that_is_cut_short_keeps_its_scores(cut_short):
    game = cut_short(slap_a_jack(seated(3, team_size=0), 1))
    assert result(game)[0] == [0]
    assert game.match.state.outcome.scores == [0, 3, 0]
    assert take_apart(game.seal()).format == 3


@pytest.mark.parametrize(("hidden", "recorded"), [(0, [0, 3]), (1, [])])
def test_a_score_that_a_view_hides_is_not_recorded_as_nought(parlour, hidden, recorded):
    def view(rules, state, viewer):
        shown = open_view(rules, state, viewer)
        if not viewer.knows(hidden):
            shown.scores[hidden] = 0
        return shown

    open_view = parlour["snap"].view
    with patch.object(parlour["snap"], "view", view):
        game = concede(slap_a_jack(seated(2, team_size=0), 1), 0)
        assert result(game) == ([1], [])
    assert game.match.state.outcome.scores == recorded


def test_a_game_from_before_teams_and_scores_ends_as_it_did_then():
    with patch("gyoji_domain.audit.recorder.pin", lambda _, made: setattr(made, "revision", 1)):
        game = slap_a_jack(seated(2, 2), 1)
    assert result(concede(game, 1)) == ([0], [])
    assert game.match.state.outcome.scores == []
    assert take_apart(game.seal()).format == 2


@pytest.mark.parametrize("scores", [["many", "few"], [1], [1, 2, 3], [2**31, 0]])
def test_a_fault_in_the_scores_does_not_stop_a_concession(parlour, scores):
    with patch.object(parlour["snap"], "scores_so_far", lambda *_: scores):
        game = seated(2, team_size=0)
        game.match = game.past(game.match.version)  # Behind the boundary, as on a server.
        assert result(concede(game, 0)) == ([1], [])
        assert game.match.state.outcome.scores == []
