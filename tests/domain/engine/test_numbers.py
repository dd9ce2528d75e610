"""Moves with a whole number left open."""

import pytest

from gyoji.api.v1.game_pb2 import OpenNumber
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.authoring import AnyNumber
from gyoji_domain.engine.codec.envelopes import unwrap
from gyoji_domain.engine.match.rendering import show_game
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.local import Refused, deal
from tests.support.snap_games import concede, seated


@pytest.fixture
def pb(parlour):
    return parlour["snap"].messages


def test_it_is_one_legal_action_that_is_valid_as_it_stands(pb):
    game = seated()
    (action,) = show_game(game.match, Viewer(0), "en").legal_actions
    assert (action.label, unwrap(action.command, "snap")) == ("Raise by 10", pb.Raise(amount=10))
    assert action.number == OpenNumber(field="amount", minimum=-5, maximum=500)
    game.move(0, action.command)
    assert game.match.state.stake == 10


@pytest.mark.parametrize("amount", [-5, 0, 137, 500])
def test_any_number_within_the_bounds_is_played_and_verifies(pb, amount):
    game = deal("snap", 1)
    assert game.legal() == [pb.Raise(amount=10)]
    game.apply(game.turn().numbers[0].at(amount))
    assert game.view().stake == amount
    assert verify_record(game.record()).sound


@pytest.mark.parametrize("fields", [{"amount": -6}, {"amount": 501}, {"amount": 9, "motto": "x"}])
def test_nothing_else_of_the_move_is_open(pb, fields):
    with pytest.raises(Refused, match="NOT_LEGAL"):
        deal("snap", 1).apply(pb.Raise(**fields))


def test_the_referee_plays_it_as_it_stands_for_a_seat_that_is_out(pb):
    assert concede(seated(3, team_size=0), 0).match.state.stake == 10


def test_it_is_listed_at_the_nearest_bound_and_bad_bounds_are_named(pb):
    assert AnyNumber(pb.Raise(), "amount", 20, 30).move == pb.Raise(amount=20)
    for field in ("motto", "amont"):
        with pytest.raises(TypeError, match=f"Raise has no whole number `{field}`"):
            AnyNumber(pb.Raise(), field, 1, 2)
    for bounds in ((2, 1), (0, 2**31)):
        with pytest.raises(ValueError, match="must be in order, and within 2,147,483,647"):
            AnyNumber(pb.Raise(), "amount", *bounds)
