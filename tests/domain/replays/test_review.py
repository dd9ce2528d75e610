"""The bots' opinion of a game."""

from pathlib import Path
from statistics import fmean

import pytest

from gyoji.api.v1.dispute_pb2 import Complaint
from gyoji.api.v1.envelopes_pb2 import Command, Options, Position
from gyoji_domain.audit.replay import open_record
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.viewer import SPECTATOR
from gyoji_domain.replays.review import MOST_COSTLY_MOVES, review, review_move
from tests.benchmarks.calibration import forecasts
from tests.support.recorder import Recorder
from tests.support.replays import ordinary, timeline

END_TURN = Command(animals={"end_turn": {}})


def missed_win(bobs_hand=()):
    """Alice could win by attacking, and ends her turn at version 4. Bob then wins."""
    wolf = {"life": 1, "animals": [{"card": "grey-wolf"}]}
    bob = wolf | {"hand": bobs_hand, "deck": ["orca"] * 9}
    position = Position(animals={"turn": 9, "players": [wolf, bob]})
    game = Recorder(Options(animals={}), seed="review", position=position)
    for seat, name in enumerate(["Alice", "Bob"]):
        game.join(seat, name)
    game.move(0, END_TURN)
    first, second = game.match.state.players
    game.move(
        1, Command(animals={"attack": {"attacker_id": second.animals[0].id, "target_id": first.id}})
    )
    return game


def test_a_missed_win_is_marked_with_the_winning_move():
    game = missed_win()
    found = review(open_record(game.seal()))
    [move] = found.costly_moves
    assert (move.version, move.seat, move.agreed) == (4, 0, False)
    assert move.cost > 0.7
    assert move.suggestion.animals.attack.target_id == game.match.state.players[1].id
    assert "Bob" in move.suggested.en
    assert move.played.en != move.played.ja
    assert [point.version for point in found.curve] == [3, 4, 5]
    assert [point.seats[0] > 0.5 for point in found.curve] == [True, False, False]
    assert found.curve[-1].seats == [0, 1]


def test_a_move_is_judged_only_from_what_its_seat_could_see():
    one, other = (open_record(missed_win([card]).seal()) for card in ("fish", "tyrannosaurus"))
    assert review_move(one, 4) == review_move(other, 4)
    assert review(one).curve[0] != review(other).curve[0]


def test_the_winning_move_is_the_bots_too():
    move = review_move(open_record(missed_win().seal()), 5)
    assert (move.agreed, move.cost) == (True, 0)


@pytest.mark.parametrize("version", [0, 1, 3, 6, 99])
def test_only_a_move_can_be_asked_about(version):
    (game := missed_win()).dispute(0, Complaint(statement="No.", sequence=1))
    with pytest.raises(BadInput, match="not made by a move"):
        review_move(open_record(game.seal()), version)


def test_the_curve_has_a_point_for_each_turn_and_only_a_few_moves_are_marked():
    game = ordinary(bots=("random", "greedy"))
    found = review(open_record(game.seal()))
    begun = [
        c.version for c in game.commits for e in c.events if e.animals.HasField("turn_started")
    ]
    summaries = timeline(game.commits, game.packs, SPECTATOR, "en")
    assert [summary.version for summary in summaries if summary.starts_turn] == begun
    assert [point.version for point in found.curve] == [*begun, len(game.commits)]
    assert all(sum(point.seats) == pytest.approx(1) for point in found.curve)
    assert 1 <= len(found.costly_moves) <= MOST_COSTLY_MOVES
    assert {move.seat for move in found.costly_moves} == {0}


def test_a_game_with_no_appraisal_has_no_curve_but_the_bot_can_still_be_asked(eights):
    file = Path(__file__).parents[2] / "released/format-2/records/eights-running.gyoji"
    record = open_record(file.read_bytes())
    assert not review(record).ByteSize()
    assert review_move(
        record, next(c.version for c in record.commits if c.action.HasField("command"))
    ).suggested.en


def test_the_curve_foretells_better_than_a_coin():
    pairs = list(forecasts("animals", "greedy", 25))
    assert fmean((said - won) ** 2 for said, won in pairs) < 0.22
