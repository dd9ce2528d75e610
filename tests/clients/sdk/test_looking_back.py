"""A finished game's page, review and positions."""

from gyoji.api.v1.envelopes_pb2 import Position
from tests.support.replays import frames_in

WOLF = {"life": 1, "animals": [{"card": "grey-wolf"}], "deck": ["orca"] * 9}


def test_a_player_finds_the_win_that_they_missed_and_plays_it(client):
    def sit(created):
        return [client.join(created, invite) for invite in created.invites]

    position = Position(animals={"players": [WOLF, WOLF], "turn": 9})
    ann, bob = sit(client.create_game("animals", position=position))
    ann.play(next(a for a in ann.refresh().legal_actions if a.label == "End the turn"))
    bob.refresh()
    bob.concede()

    assert {place for place, _ in frames_in(ann.export_page(perspective=1))} == {"1"}
    [missed] = ann.review().costly_moves
    assert (missed.version, missed) == (4, ann.review_move(4))
    then = ann.position(3)
    ann, _ = sit(client.create_game(then.options, position=then.position, packs=then.packs))
    ann.refresh()
    ann.play(missed.suggestion)
    assert ann.game.outcome.winners == [0]
