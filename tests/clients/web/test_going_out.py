"""Both checkers on games in which seats went out."""

import pytest

from gyoji.api.v1.envelopes_pb2 import Command, Options
from gyoji.api.v1.record_pb2 import Action, Actor
from gyoji_client import Client, Policy, Refused, SeatSetup, Stale, new_key
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.codec.envelopes import wrap
from tests.clients.web.checker import verdict_of
from tests.support.recorder import Recorder


@pytest.fixture
def client(eights_server):
    with Client(eights_server.address) as connected:
        yield connected


@pytest.fixture
def proved(package, eights):
    def by_typescript(record, receipts=()):
        verdict = verdict_of(package, record, [], receipts)
        assert (verdict["sound"], verify_record(record, receipts=receipts).sound) == (True, True)
        return {claim["name"] for claim in verdict["claims"] if claim["result"] == "proved"}

    return by_typescript


def test_a_game_that_started_without_a_player(eights, proved):
    options = wrap(Options(), eights.messages.Options(players=3))
    game = Recorder(options, seed=bytes(32), policy=Policy(forfeit_no_shows=True), expires_ms=9)
    for seat in (2, 0):
        game.join(seat, entropy=f"dice {seat}")
    game.now_ms = 9
    game.act(Actor(), Action(time_out=True))
    game.move(0, Command(concede={}))
    assert game.match.state.outcome.places == [2, 3, 1]
    assert "rolls" in proved(game.seal())


def test_a_signed_game_with_a_bot_that_declines_and_is_put_out(client, eights_server, proved):
    options = client.messages("eights").Options(players=5)
    setups = [SeatSetup()] * 4 + [SeatSetup(bot="random")]
    created = client.create_game(options, seats=setups, policy=Policy(signed_moves=True))
    ann, ben, cal, dee = (client.join(created, i, key=new_key()) for i in created.invites[:4])
    move = ann.refresh().legal_actions[0]
    cal.refresh()
    ben.concede()
    with pytest.raises(Stale):
        ann.play(move)
    with pytest.raises(Refused, match="out of the game"):
        ben.offer_draw()
    cal.concede()  # Signed before Ben went out, and still good.
    ann.refresh()
    assert not ann.offer_draw().game.HasField("offer")  # The bot declines.
    with Client(eights_server.address, token=eights_server.grant("judge", "Kimura")) as official:
        official.judge(created.game_id).put_out(4, reason="It is stuck.")
    ann.refresh()
    assert ann.offer_draw().game.offer.waiting_for == [3]
    dee.refresh()
    assert dee.accept_offer().game.outcome.places == [1, 5, 4, 1, 3]
    assert {"signatures", "receipts"} <= proved(ben.export(), [*ben.receipts, *cal.receipts])
