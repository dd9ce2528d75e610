"""Signed moves on a real server, through the SDK and the command line."""

import json
import re
import stat

import pytest

from gyoji.api.v1.envelopes_pb2 import Command, Position
from gyoji.api.v1.game_service_pb2 import JoinGameRequest
from gyoji.api.v1.record_pb2 import Intent, KeptReceipts
from gyoji_client import (
    Client,
    GyojiError,
    Invalid,
    Policy,
    SeatSetup,
    Stale,
    new_key,
    public_key_of,
)
from gyoji_client._transport import BlockingTransport, _BlockingCall
from gyoji_client.keys import Signer
from gyoji_domain.audit.record_file import read_record
from gyoji_domain.audit.verify import verify_record
from tests.support.sdk_games import duel, first, solitaire
from tests.support.terminal import gyoji

SIGNED = Policy(signed_moves=True, hold_record=True)
END_TURN = Command(animals={"end_turn": {}})


def at_a_board(client, policy=SIGNED):
    created = client.create_game("animals", policy=policy, position=Position(animals={}))
    seats = [client.join(created.game_id, invite) for invite in created.invites]
    seats[0].refresh()
    return seats


def verdict_on(judge, *seats):
    """The claims about signing that a sound record proves, and their seats."""
    judge.open()
    kept = [KeptReceipts(seat=seat.number, receipts=seat.receipts) for seat in seats]
    verdict = verify_record(judge.export(), kept=kept)
    assert verdict.sound, verdict
    return [(c.name, c.seat) for c in verdict.claims if c.name.startswith("sign") and c.result == 1]


@pytest.mark.parametrize("stream", [True, False])
def test_redraws_disputes_rewinds_and_a_late_concession_are_signed(server, judge_token, stream):
    with Client(server.address, stream=stream) as client:
        ann, bo = duel(client, policy=SIGNED)
        idle = client.resume(ann.game_id, ann.token, key=ann.key)
        ann.choose()
        bo.choose()  # From the version before Ann's redraw.
        mover = (ann, bo)[bo.game.waiting_for[0]]
        moved = mover.play(first(mover.refresh())).game.version
        assert [idle.dispute(1, "No.").number for _ in range(2)] == [1, 2]
        judge = client.judge(ann.game_id, judge_token)
        judge.rewind(moved, reason="A slip.")
        with pytest.raises(Stale):
            mover.play(END_TURN)
        mover.play(first(mover.game))
        assert idle.concede().game.outcome.winners == [1]
        assert ann.explain(1).origin.signed is False
        assert ann.explain(list(ann.events())[-1].sequence).origin.signed
        proved = [(name, seat) for seat in (0, 1) for name in ("signatures", "signers")]
        assert verdict_on(judge, ann, bo, idle) == proved
    secret = ann.key.removeprefix("secret_")
    stored = b"".join(file.read_bytes() for file in server.data.glob("gyoji.sqlite*"))
    assert ann.public_key.encode() in stored
    assert secret.encode() not in stored
    assert bytes.fromhex(secret) not in stored


def test_a_token_alone_cannot_move_until_a_judge_reissues_it(client, judge_token):
    ann, bo = at_a_board(client)
    with pytest.raises(Invalid, match="seat's key"):
        client.resume(ann.game_id, ann.token).play(END_TURN)
    with pytest.raises(Invalid, match="does not sign with that key"):
        client.resume(ann.game_id, ann.token, key=bo.key)
    judge = client.judge(ann.game_id, judge_token)
    same = client.resume(ann.game_id, judge.reissue(0), key=ann.key)
    same.play(END_TURN)
    assert client.resume(ann.game_id, same.token).key == ""
    phone = client.resume(bo.game_id, judge.reissue(1))
    phone.play(END_TURN)
    assert phone.key != bo.key
    assert [seat.public_key for seat in same.refresh().seats] == [ann.public_key, phone.public_key]
    assert [e.match.key_replaced.seat for e in same.events() if e.rule == "G6.3"] == [1]
    assert verdict_on(judge, phone) == [("signatures", 0), *[("signatures", 1)] * 2, ("signers", 1)]


def test_a_rematch_keeps_names_and_decks_and_is_signed_too(client):
    created = client.create_game("animals", policy=SIGNED)
    ann, bo = (
        client.join(created, invite, name=name, deck="ocean")
        for invite, name in zip(created.invites, ("Ann", "Bo"), strict=True)
    )
    bo.concede()
    first = client.rematch(ann.game_id, ann.token, deck="herbivores")
    second = client.rematch(bo.game_id, bo.token)
    assert first.game_id == second.game_id != ann.game_id
    assert [seat.player_name for seat in second.game.seats] == ["Ann", "Bo"]
    assert second.key
    assert second.concede().game.outcome.winners == [0]


def test_offers_takebacks_a_fixed_name_and_new_invites_work_in_a_signed_game(server, judge_token):
    with Client(server.address, token=server.grant("host", "Signing club")) as client:
        seats, board = [SeatSetup(player_name="Ann")], Position(animals={})
        created = client.create_game("animals", policy=SIGNED, position=board, seats=seats)
        ann, bo = (client.join(created, invite, name="Guest") for invite in created.invites)
        ann.refresh()
        ann.play(END_TURN)
        ann.ask_takeback()
        bo.refresh()
        assert bo.accept_offer().game.waiting_for == [0]
        host = client.host(created.game_id)
        ann = client.join(created, host.reinvite(0), key=ann.key)
        phone = client.join(created.game_id, host.reinvite(1))
        phone.offer_draw()
        ann.play(END_TURN)  # The offer does not make it stale.
        ann.offer_draw()
        phone.refresh()
        assert phone.accept_offer().game.outcome.draw
        assert [e.match.key_replaced.seat for e in ann.events() if e.rule == "G6.3"] == [1]
        proved = verdict_on(client.judge(created.game_id, judge_token), ann, bo, phone)
        assert [seat for name, seat in proved if name == "signers"] == [0, 1, 1]


def test_a_player_comes_back_with_their_key_to_a_game_that_bars_spectators(client, judge_token):
    ann, _ = at_a_board(client, Policy(signed_moves=True, bar_spectators=True))
    invite = client.judge(ann.game_id, judge_token).reinvite(0)
    back = client.join(ann.game_id, invite, key=ann.key)
    assert back.play(END_TURN).game.waiting_for == [1]


def test_an_operator_cannot_hand_a_player_the_receipt_for_its_own_key(
    server, tmp_path, monkeypatch
):
    operator, call = Signer(new_key()), BlockingTransport.call

    async def in_the_middle(self, request, *rest):
        if not isinstance(request, JoinGameRequest):
            return await call(self, request, *rest)
        swapped = JoinGameRequest.FromString(request.SerializeToString())
        intent = Intent.FromString(request.signed.intent)
        swapped.public_key = intent.action.join.public_key = operator.public_key
        swapped.signed.CopyFrom(operator.sign(intent))
        answer = await call(self, swapped, *rest)
        answer.game.seats[0].public_key = request.public_key
        return answer

    monkeypatch.setattr(BlockingTransport, "call", in_the_middle)
    with Client(server.address, receipts=tmp_path / "kept") as client:
        created = client.create_game("sheep", policy=SIGNED)
        with pytest.raises(GyojiError, match="did not send"):
            client.join(created, created.invites[0])
    assert "JoinGame" not in (tmp_path / "kept").read_text()


@pytest.mark.parametrize("act", ["wait", "concede"])
def test_a_stream_cannot_slip_in_the_receipt_for_another_write(client, monkeypatch, act):
    ann, bo = at_a_board(client)
    anns, receive = ann.play(END_TURN).receipt, _BlockingCall.receive

    async def slipping_in(self, seconds):
        message = await receive(self, seconds)
        message.receipt.CopyFrom(anns)
        return message

    monkeypatch.setattr(_BlockingCall, "receive", slipping_in)
    with pytest.raises(GyojiError, match="did not send"):
        getattr(bo, act)()
    assert anns not in bo.receipts


def test_a_player_brings_a_key_to_an_open_seat_and_cancels(client):
    key, seats = new_key(), [SeatSetup(open=True), SeatSetup()]
    created = client.create_game("animals", policy=Policy(signed_moves=True), seats=seats)
    seat = client.join(created, deck="ocean", key=key)
    assert (seat.key, seat.game.seats[0].public_key) == (key, public_key_of(key))
    assert seat.cancel().outcome.reason == "CANCELLED"
    assert seat.verify().sound


def test_a_game_without_the_policy_takes_no_key_and_stays_format_1(client):
    created = client.create_game("sheep")
    with pytest.raises(Invalid, match="does not have signed moves"):
        client.join(created, created.invites[0], key=new_key())
    seat = solitaire(client)
    seat.concede()
    assert (seat.key, read_record(seat.export()).format) == ("", 1)


def test_the_terminal_keeps_its_key_and_its_record_says_who_signed(server, tmp_path):
    where, record = ("--server", server.address, "--data", tmp_path), tmp_path / "game.gyoji"
    begun = gyoji("play", "animals", "--bot", "random", "--signed", *where)
    public_key = re.search("public key: ([0-9a-f]{64})", begun.out)[1]
    [file] = (tmp_path / "seats").glob("*.json")
    saved = json.loads(file.read_text())
    assert (public_key_of(saved["key"]), stat.S_IMODE(file.stat().st_mode)) == (public_key, 0o600)
    assert saved["key"] not in begun.out
    elsewhere = ("--join", saved["game_id"], "--token", saved["token"], *where[:3], tmp_path / "2")
    assert "--seat-key" in gyoji("play", "animals", *elsewhere).err
    moved = gyoji("play", "animals", *elsewhere, "--seat-key", saved["key"], typed="concede\n")
    assert moved.status == 0
    gyoji("export", saved["game_id"], "-o", record, *where)
    verified = gyoji("verify", record, "--player-key", f"0={public_key}")
    assert verified.status == 0
    assert re.search("Player 1 signed.*one that you gave.*Bots do not sign", verified.out, re.S)
    for seat, result in (("", "Nothing proves"), ("1=", "Nothing proves"), ("0=", "The key")):
        told = gyoji("verify", record, "--receipt", f"{seat}{tmp_path / 'receipts'}").out
        assert re.search(f"signers +{result}", told)
    assert gyoji("verify", record, "--player-key", f"1={public_key}").status == 1
    assert "Not signed by a player." in gyoji("explain", record, 1).out
    assert "Signed with the player's key." in gyoji("explain", record, 3).out

    assert gyoji("dispute", saved["game_id"], "--event", 1, "No.", *where).status == 0
    later = ("--receipt", tmp_path / "receipts")
    outrun = gyoji("verify", record, *later)
    assert (outrun.status, "Sound as far as it goes" in outrun.out) == (2, True)
    verdict = json.loads(gyoji("verify", record, *later, "--json").out)
    assert verdict["continues_to"] == verdict["version"] + 1
    gyoji("audit", record, *later)
    report = record.with_suffix(".html").read_text()
    assert re.search(r"Sound as far as it goes.*Player 1 signed.*\(signed\)", report, re.S)
    assert "Do not rely" not in report
