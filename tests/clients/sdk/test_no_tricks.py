"""A creator, a thief or a stranger gains nothing from a game with default settings."""

import grpc
import pytest

from gyoji.api.v1.game_service_pb2 import CreateRematchRequest
from gyoji.api.v1.game_service_pb2_grpc import GameServiceStub
from gyoji_client import Denied, GyojiError, Policy, SeatSetup
from tests.support.sdk_games import duel
from tests.support.terminal import gyoji

WEAK_WOLVERINE = """
cards:
  - {id: wolverine, name: {en: Wolverine}, kind: animal, diet: carnivore,
     cost: 9, attack: 0, health: 1}
"""


def test_a_replaced_card_is_named_wherever_a_player_comes_in(server, client, tmp_path):
    pack = client.put_pack("animals", WEAK_WOLVERINE)
    seats, policy = [SeatSetup(open=True)] * 2, Policy(listed=True)
    created = client.create_game("animals", packs=[pack], seats=seats, policy=policy)
    where = ("--server", server.address, "--data", tmp_path)
    [listed] = [
        line for line in gyoji("lobby", "list", *where).out.splitlines() if created.game_id in line
    ]
    assert "Not the built-in cards: Wolverine." in listed
    ann = client.join(created, deck="ocean")
    assert [name.en for name in ann.game.replaced_cards] == ["Wolverine"]
    assert ["Wolverine" in note.message for note in ann.notes] == [True]
    joined = gyoji("play", "animals", "--join", created.game_id, *where)
    assert joined.out.startswith("Not the built-in cards: Wolverine.")
    assert joined.status == 0, joined.err
    ann.concede()
    claims = client.verify_record(ann.export()).claims
    assert any(claim.name == "cards" and '"Wolverine"' in claim.text for claim in claims)


def test_a_pack_of_new_cards_replaces_none(client):
    pack = client.put_pack("animals", WEAK_WOLVERINE.replace("olverine", "olpertinger"))
    assert not client.create_game("animals", packs=[pack]).game.replaced_cards


@pytest.mark.parametrize("power", ["reissue", "reinvite"])
def test_a_stolen_tokens_invite_to_the_rematch_ends_with_the_token(
    server, client, judge_token, power
):
    thief, bo = duel(client)
    bo.concede()
    with grpc.insecure_channel(server.address) as channel:
        request = CreateRematchRequest(game_id=thief.game_id)
        bearer = [("authorization", f"Bearer {thief.token}")]
        stolen = GameServiceStub(channel).CreateRematch(request, metadata=bearer).rematch
    credential = getattr(client.judge(thief.game_id, judge_token), power)(0)
    with pytest.raises(GyojiError, match="invite"):
        client.join(stolen.game.game_id, stolen.invite, deck="ocean")
    back = client.resume if power == "reissue" else client.join
    again = client.rematch(thief.game_id, back(thief.game_id, credential).token)
    assert (again.game_id, again.number) == (stolen.game.game_id, 0)


def test_a_pause_and_added_time_put_off_a_no_show(client, judge_token):
    created = client.create_game("animals", policy=Policy(forfeit_no_shows=True), expires_after=600)
    client.join(created, created.invites[0], deck="ocean")
    judge = client.judge(created.game_id, judge_token)
    judge.get()
    left = judge.receipts[-1].time_left_ms
    assert 0 < left <= 600_000
    assert not judge.pause().receipt.HasField("time_left_ms")
    assert not judge.add_time(1, 3600).receipt.HasField("time_left_ms")
    resumed = judge.resume()
    assert 3_600_000 < resumed.receipt.time_left_ms <= left + 3_600_000


def test_a_waiting_game_that_bars_spectators_shows_its_terms_and_no_names(client):
    seats = [SeatSetup(), SeatSetup(open=True)]
    created = client.create_game(
        "animals", seats=seats, policy=Policy(bar_spectators=True, listed=True)
    )
    client.join(created, created.invites[0], name="Ann", deck="ocean")
    stranger = client.table(created.game_id)
    assert stranger.get().seed_commitment == created.seed_commitment
    assert "Ann" not in str([stranger.get(), stranger.get(2)])
    assert "Ann" not in str([game for game in client.games() if game.game_id == created.game_id])
    for look in (stranger.events, stranger.commits, stranger.watch):
        with pytest.raises(Denied):
            next(iter(look()))
    assert client.join(created.game_id, deck="ocean").game.seats[0].player_name == "Ann"
