import pytest

from gyoji.api.sheep.v1.command_pb2 import PlayCard, TurnUp
from gyoji.api.v1.envelopes_pb2 import Options, Position
from gyoji.api.v1.game_pb2 import TimeControl
from gyoji_domain.engine.match.clocks import turn_left
from tests.support.recorder import Recorder


@pytest.mark.parametrize(
    ("revision", "turn_ms", "bank_ms"), [(2, 30_000, 95_000), (3, 20_000, 90_000)]
)
def test_turning_a_sheep_up_is_no_turn_for_the_clock(revision, turn_ms, bank_ms):
    clock = TimeControl(
        bank={"seconds": 100},
        increment={"seconds": 5},
        increment_per_turn=True,
        turn_limit={"seconds": 30},
    )
    position = Position(sheep={"flock": [1], "face_down": [3], "hand": ["gain_three"]})
    game = Recorder(Options(sheep={}), position=position, clock=clock, revision=revision)
    game.join(0)
    game.now_ms += 10_000
    game.move(0, TurnUp(rank=3))
    assert (turn_left(game.match), game.match.banks_ms) == ([turn_ms], (bank_ms,))
    game.move(0, PlayCard(card_id="gain_three"))
    assert (turn_left(game.match), game.match.banks_ms) == ([30_000], (bank_ms + 5000,))
