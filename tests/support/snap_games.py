"""Games of Snap, which has teams, a number and interrupts. Its tests need the fixture `parlour`."""

from gyoji.api.v1.envelopes_pb2 import Command, Options
from gyoji.api.v1.game_pb2 import Policy
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.games import GAMES
from tests.support.recorder import Recorder

NAMES = ("Ann", "Ben", "Cal", "Dee", "Eve", "Flo")
A_JACK_IS_UP = {"scores": [0, 0], "top": "J♠", "stake": 10}


def seated(players=4, team_size=2, present=None, policy=None, **creation):
    """Partners sit side by side."""
    options = GAMES["snap"].messages.Options(players=players, team_size=team_size)
    game = Recorder(wrap(Options(), options), policy=policy or Policy(hold_record=True), **creation)
    for seat in range(players) if present is None else present:
        game.join(seat, NAMES[seat])
    return game


def slap_a_jack(game, seat):
    pb, state = game.rules.messages, game.match.state
    if not state.HasField("stake"):
        game.move(0, pb.Raise(amount=137))
    while game.match.state.top != "J♠":
        game.move(0, pb.Flip())
    game.move(seat, pb.Slap())
    return game


def concede(game, seat):
    game.move(seat, Command(concede={}))
    return game
