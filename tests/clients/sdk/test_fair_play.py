"""Sealed entropy and receipts on a real server, and behind one that lies."""

import asyncio
import logging
import threading
import time
from contextlib import suppress
from itertools import takewhile

import pytest
from grpc import StatusCode

from gyoji.api.v1.error_pb2 import Problem
from gyoji.api.v1.game_pb2 import GAME_STATUS_RUNNING, GAME_STATUS_WAITING
from gyoji.api.v1.game_service_pb2 import JoinGameRequest, RevealEntropyRequest
from gyoji.api.v1.lobby_service_pb2 import FEED_KIND_RELEASED, FEED_KIND_TOKEN_REISSUED
from gyoji_client import AsyncClient, Client, GyojiError, Invalid, Policy, Refused, SeatSetup
from gyoji_client._transport import BlockingTransport, finish
from gyoji_client.keys import Signer
from tests.domain.audit.games import SERVER
from tests.support.sdk_games import duel, first, solitaire
from tests.support.servers import ServerProcess
from tests.support.terminal import gyoji

SIGNED = Policy(signed_moves=True)


@pytest.fixture
def middle(monkeypatch):
    """Puts an operator between every blocking client and its server. Gives what they send."""
    call, sent = BlockingTransport.call, []

    def install(before=lambda _: None, after=lambda _: None):
        async def in_the_middle(self, request, *rest):
            sent.append(request)
            before(request)
            after(answer := await call(self, request, *rest))
            return answer

        monkeypatch.setattr(BlockingTransport, "call", in_the_middle)
        return sent

    return install


def sit(client, created, seat):
    return client.join(created, created.invites[seat], name=("Ann", "Bo")[seat], deck="ocean")


def dealt(seat):
    while seat.game.status == GAME_STATUS_WAITING:
        seat.wait()
    return seat.game


def proved(verdict, name):
    assert verdict.sound, verdict
    return [claim.text for claim in verdict.claims if (claim.name, claim.result) == (name, 1)]


@pytest.mark.parametrize("early", [0, 1])
def test_the_server_learns_no_entropy_until_the_seats_are_settled(client, middle, early):
    sent, created = middle(), client.create_game("animals", policy=SIGNED)
    waiting = sit(client, created, early)
    entropy = Signer(waiting.key).entropy(created.game_id)
    assert waiting.refresh().seats[early].sealed
    assert not any(entropy in str(request) for request in sent)
    assert dealt(sit(client, created, 1 - early)).status == GAME_STATUS_RUNNING
    assert entropy in [r.entropy for r in sent if isinstance(r, RevealEntropyRequest)]
    dealt(waiting)
    waiting.concede()
    verdict = client.verify_record(waiting.export(), player_receipts=[(early, waiting.receipts)])
    assert [text.split()[0] for text in proved(verdict, "sealed_entropy")] == ['"Ann"', '"Bo"']
    assert len(proved(verdict, "signers")) == 1


def test_an_asynchronous_seat_reveals_in_the_background_too(server):
    async def deal():
        async with AsyncClient(server.address) as client:
            created = await client.create_game("animals", policy=SIGNED)
            _, last = [await sit(client, created, seat) for seat in (0, 1)]
            return (await anext(last.turns())).status

    assert asyncio.run(deal()) == GAME_STATUS_RUNNING


def test_a_slow_game_starts_when_its_first_player_comes_back(server, client):
    created = client.create_game("animals", policy=SIGNED, turn_limit=3 * 86_400)
    with Client(server.address) as gone:
        ann = sit(gone, created, 0)
    bo = sit(client, created, 1)
    assert (bo.game.status, bo.game.waiting_for) == (GAME_STATUS_WAITING, [0])
    assert bo.game.clock.deadline.seconds - time.time() > 2 * 86_400
    for holder in (bo, client.table(created.game_id, created.organiser_token)):
        with pytest.raises(Refused, match="no longer be cancelled"):
            holder.cancel()
    assert client.resume(ann.game_id, ann.token, key=ann.key).game.status == GAME_STATUS_RUNNING


def test_no_entropy_is_revealed_on_a_word_that_the_server_has_not_signed(client, middle):
    def say_settled(answer):
        if hasattr(answer, "token"):
            answer.receipt.revealing = True

    created = client.create_game("animals", policy=SIGNED)
    sent = middle(after=say_settled)
    with pytest.raises(GyojiError, match="has not signed"):
        sit(client, created, 0)
    assert not any(isinstance(request, RevealEntropyRequest) for request in sent)


@pytest.mark.parametrize("trick", ["strange key", "imported", "other game", "other seed"])
def test_nor_on_a_word_that_a_verifier_would_not_hold_against_it(server, client, middle, trick):
    def say_settled(answer):
        if not hasattr(answer, "may_see_all"):
            return
        game, receipt = answer.game, answer.receipt
        receipt.revealing, game.imported = True, trick == "imported"
        if trick == "other game":
            receipt.game_id = game.game_id = "a" * 20
        if trick == "other seed":
            receipt.seed_commitment = "0" * 64
        SERVER.sign_receipt(receipt)
        if game.imported:
            receipt.ClearField("signature")

    with Client(server.address) as gone:
        ann = sit(gone, gone.create_game("animals", policy=SIGNED), 0)
    sent = middle(after=say_settled)
    known = gone.server_key if trick == "strange key" else SERVER.public_key
    with Client(server.address, server_key=known) as back, suppress(GyojiError):
        back.resume(ann.game_id, ann.token, key=ann.key)
    assert sent
    assert not any(isinstance(request, RevealEntropyRequest) for request in sent)


def test_a_seat_reveals_though_its_program_saw_the_seats_settle_first(server, monkeypatch):
    held = []
    with Client(server.address) as client, monkeypatch.context() as outage:
        outage.setattr(BlockingTransport, "in_background", staticmethod(held.append))
        created = client.create_game("animals", policy=SIGNED, clock=5)
        ann, _ = (sit(client, created, seat) for seat in (0, 1))
        ann.refresh()
        finish(held[0])
        assert ann.refresh().status == GAME_STATUS_RUNNING


def test_leaving_before_the_deal_is_no_outage(server, monkeypatch):
    retried, threads = [], []

    def start(work):
        threads.append(threading.Thread(target=finish, args=[work]))
        threads[0].start()

    monkeypatch.setattr(BlockingTransport, "in_background", staticmethod(start))
    with Client(server.address, on_retry=retried.append) as client:
        sit(client, client.create_game("animals", policy=SIGNED), 0)
        threads[0].join(0.5)
    threads[0].join()
    assert retried == []


def test_a_host_sees_whom_the_deal_waits_for_and_a_seat_with_no_key_is_told(server, caplog):
    with Client(server.address, token=server.grant("host", "slow club")) as club:
        created = club.create_game("animals", policy=SIGNED, clock=600)
        with Client(server.address) as gone:
            sit(gone, created, 0)
        bo = sit(club, created, 1)
        [listed] = club.games(own=True)
        assert (listed.waiting_for, listed.deadline) == ([0], bo.game.clock.deadline)
        club.resume(bo.game_id, club.host(bo.game_id).reissue(0))
    assert "It takes the key with which the seat joined" in caplog.text


def test_an_operator_who_fails_joins_sees_the_same_entropy_each_time(
    server, client, middle, tmp_path
):
    def fail(request):
        if isinstance(request, JoinGameRequest):
            raise GyojiError(StatusCode.INTERNAL, Problem(message="Try again."))

    games, sent = [client.create_game("sheep") for _ in range(2)], middle(before=fail)
    for created in (games[0], *games):
        with Client(server.address) as again, pytest.raises(GyojiError, match="Try again"):
            again.join(created, created.invites[0])
        where = ("--server", server.address, "--data", tmp_path, "--join", created.game_id)
        assert "Try again" in gyoji("play", "sheep", *where, f"--invite={created.invites[0]}").err
    entropies = [request.entropy for request in sent if isinstance(request, JoinGameRequest)]
    assert entropies[:2] == entropies[2:4]
    assert len(set(entropies)) == 4


@pytest.mark.parametrize("spoilt", ["signature", "public_key", "time_ms", "receipt"])
def test_a_worthless_receipt_is_refused_as_it_comes(client, middle, spoilt):
    seat = solitaire(client)
    middle(
        after=lambda answer: (answer if spoilt == "receipt" else answer.receipt).ClearField(spoilt)
    )
    with pytest.raises(GyojiError) as refused:
        seat.refresh()
    assert refused.value.reason == "BAD_RECEIPT"


@pytest.mark.slow
def test_a_change_of_key_is_told_unless_it_was_handed_over(tmp_path, caplog):
    def visit(server):
        caplog.clear()
        with Client(server.address, server_key=keys[-1]) as client:
            client.create_game("sheep")
            keys.append(client.server_key)
        run = gyoji("lobby", "create", "sheep", "--server", server.address, "--data", tmp_path)
        assert run.status == 0
        return "did not hand over" in caplog.text, "no handover" in run.err

    keys = [""]
    with caplog.at_level(logging.WARNING), ServerProcess(tmp_path / "first") as server:
        assert visit(server) == (False, False)
        server.stop()
        assert gyoji("key", "rotate", "--data", server.data).status == 0
        server.start()
        assert visit(server) == (False, False)
        server.stop()
        server.data = tmp_path / "impostor"
        server.start()
        assert visit(server) == (True, True)
        assert visit(server) == (False, False)
    assert len(set(keys[1:])) == 3


@pytest.mark.parametrize("stream", [True, False])
def test_a_late_player_can_show_what_they_were_told_and_that_they_were_refused(server, stream):
    with Client(server.address, stream=stream) as client:
        created = client.create_game("sheep", clock=1)
        seat = client.join(created, created.invites[0], name="Ann")
        *_, last = client.table(seat.game_id).watch()
        with pytest.raises(GyojiError) as refused:
            seat.play(first(seat.game))
        assert refused.value.receipt.refusal == refused.value.reason
        assert refused.value.receipt in seat.receipts
        refusal, told = proved(
            client.verify_record(seat.export(), receipts=seat.receipts), "lateness"
        )
        [account] = seat.explain(last.events[0].sequence).origin.clocks
    assert 'refused a request of "Ann" as late' in refusal
    assert "1 s were left" in told
    assert account.text.startswith("Ann had 1 s, was charged 1 s, and then had 0 s.")


def test_a_hosted_game_holds_registered_decks_from_a_player_who_concedes_at_once(server):
    seats = [SeatSetup(deck={"name": "ocean"})] * 2
    with Client(server.address, token=server.grant("host", "deck club")) as club:
        created = club.create_game("animals", seats=seats)
        spy, _ = (club.join(created, invite) for invite in created.invites)
        assert spy.concede().game.policy.hold_record
        for look in (
            spy.export,
            lambda: spy.get(perspective="all"),
            lambda: spy.get(perspective=1),
        ):
            with pytest.raises(GyojiError):
                look()
        host = club.host(spy.game_id)
        assert club.verify_record(host.export(), receipts=[created.receipt]).sound
        host.release()
        assert spy.export()
        host.reissue(1)
        told = takewhile(lambda item: item.kind != FEED_KIND_TOKEN_REISSUED, club.feed())
        released = [item.version for item in told if item.kind == FEED_KIND_RELEASED]
        assert released == [spy.game.version]  # At the end, when the host could first export it.
        spy, _ = duel(club, seats=seats, policy=Policy(release_at_end=True))
        assert spy.concede().game.record_released


@pytest.mark.parametrize("is_held_from_the_host", [False, True])
def test_play_resumes_only_if_the_host_cannot_know_the_seed(server, is_held_from_the_host):
    seats, name = [SeatSetup(deck={"name": "ocean"})] * 2, f"seed {is_held_from_the_host}"
    with Client(server.address, token=server.grant("host", name)) as club:
        ann, _ = duel(club, seats=seats, policy=Policy(hold_record=is_held_from_the_host))
        version, judge = (
            ann.concede().game.version,
            club.judge(ann.game_id, server.grant("judge", name)),
        )
        if is_held_from_the_host:
            with pytest.raises(GyojiError, match="until its record is released"):
                club.host(ann.game_id).export()
            assert judge.rewind(version, reason="A slip.").game.status == GAME_STATUS_RUNNING
        else:
            assert club.host(ann.game_id).export()
            with pytest.raises(Refused, match="play cannot resume"):
                judge.rewind(version, reason="A slip.")
            assert judge.set_result(0, reason="A slip.").game.outcome.winners == [0]


def test_a_signed_seat_saves_its_receipts_unless_told_otherwise(server, tmp_path, monkeypatch):
    monkeypatch.setenv("GYOJI_DATA", str(data := tmp_path / "data"))
    with Client(server.address) as usual, Client(server.address, receipts=None) as forgetful:
        solitaire(usual).concede()
        solitaire(forgetful, policy=SIGNED).concede()
        assert not data.exists()
        (seat := solitaire(usual, policy=SIGNED)).concede()
        (record := tmp_path / "game.gyoji").write_bytes(seat.export())
    [file] = (data / "receipts").iterdir()
    assert (file.name, file.stat().st_mode & 0o777) == (f"{seat.game_id}.jsonl", 0o600)
    assert '"revealing": true' in file.read_text()
    assert "so it is theirs" in gyoji("verify", record, "--receipt", f"0={file}").out


def test_a_data_folder_that_cannot_be_written_costs_no_seat(server, tmp_path, monkeypatch, caplog):
    (data := tmp_path / "data").touch()
    monkeypatch.setenv("GYOJI_DATA", str(data))
    with Client(server.address) as client:
        assert solitaire(client, policy=SIGNED).concede().game.HasField("outcome")
    assert "only in memory" in caplog.text


@pytest.mark.parametrize("time", [float("nan"), float("inf"), 1e30])
def test_a_time_that_is_none_is_refused_by_name(server, time):
    with Client(server.address) as client, pytest.raises(Invalid, match="not a length of time"):
        client.poll_feed(max_wait=time)


@pytest.mark.parametrize("place", ["judge", "seat", -1])
def test_a_place_that_is_none_is_refused_by_name(server, place):
    with Client(server.address) as client, pytest.raises(Invalid, match="Look from a seat"):
        client.table("a" * 20).get(perspective=place)


def test_a_host_is_told_that_it_can_export_a_held_game_that_was_never_dealt(server):
    policy = Policy(signed_moves=True, hold_record=True)
    with Client(server.address, token=server.grant("host", "sealed club")) as club:
        created = club.create_game("animals", policy=policy, clock=1)
        with Client(server.address) as gone:
            sit(gone, created, 0)
        sit(club, created, 1)
        ended = next(item for item in club.feed() if item.game.HasField("outcome"))
        assert ended.game.outcome.rule == "G6.4"
        club.create_game("sheep", expires_after=1)  # So that the feed goes on in any case.
        assert next(club.feed(ended.position)).version == ended.version
        assert next(club.feed(ended.position)).kind == FEED_KIND_RELEASED
        assert club.host(created.game_id).export()
