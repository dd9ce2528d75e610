"""Which record format a game with offers needs."""

from gyoji.api.v1.envelopes_pb2 import Command, Options, Position
from gyoji.api.v1.record_pb2 import Action, Actor
from gyoji_domain.audit.formats import format_of
from tests.support.recorder import Recorder

TABLE = Position(animals={})


def test_only_a_commit_that_uses_something_new_needs_format_2():
    game = Recorder(Options(animals={}), position=TABLE, clock={"bank": {"seconds": 9}})
    game.join(0)
    game.join(1)
    for action in (Action(pause=True), Action(pause=False), Action(reissue={"seat": 0})):
        game.act(Actor(judge="Kimura"), action)
    game.move(0, Command(animals={"end_turn": {}}))
    assert {format_of(commit) for commit in game.commits} == {1}
    assert format_of(game.move(0, Command(offer_draw={}))) == 2
