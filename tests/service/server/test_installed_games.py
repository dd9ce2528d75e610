"""An unchanged server with games from other packages."""

import grpc
import pytest
from google.protobuf.any_pb2 import Any
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from google.protobuf.descriptor_pool import DescriptorPool
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from gyoji.api.sheep.v1 import options_pb2 as sheep
from gyoji.api.v1.audit_pb2 import VERDICT_OUTCOME_CANNOT_BE_CHECKED
from gyoji.api.v1.envelopes_pb2 import Amendment, Options, Position
from gyoji.api.v1.game_service_pb2 import SubmitCommandRequest, SubmitCommandResponse
from gyoji.api.v1.record_pb2 import Action, Commit
from gyoji_client import Client, Command, Exhausted, GyojiError, Invalid, Policy, Refused, SeatSetup
from gyoji_client.table import seen_in
from gyoji_domain.audit.record_file import read_record
from tests.support.examples import WITH_EIGHTS
from tests.support.outside_games import POSITION, curl, play_on, seated
from tests.support.servers import ServerProcess
from tests.support.terminal import gyoji

URL = "type.googleapis.com/eights.v1."
PLAY_TWO = b"\n\x06\n\x04" + "2♠".encode()


@pytest.fixture
def client(outside):
    with Client(outside.address) as client:
        yield client


def test_the_catalog_and_reflection_describe_the_game(outside, client):
    kinds = {kind.id: kind for kind in client.kinds()}
    assert list(kinds) == ["sheep", "animals", "bare", "eights", "faulty"]
    assert not kinds["sheep"].descriptors
    eights, pool = kinds["eights"], DescriptorPool()
    assert (eights.title.en, eights.min_seats, eights.max_seats) == ("Crazy Eights", 2, 6)
    assert client.unpack(eights.defaults).players == 2
    for file in FileDescriptorSet.FromString(eights.descriptors).file:
        pool.Add(file)
    assert "hand" in pool.FindMessageTypeByName(f"{eights.proto_package}.Player").fields_by_name
    with grpc.insecure_channel(outside.address, [("grpc.enable_http_proxy", 0)]) as channel:
        reflected = DescriptorPool(ProtoReflectionDescriptorDatabase(channel))
        assert "play" in reflected.FindMessageTypeByName("eights.v1.Command").fields_by_name
    assert client.cards("eights").ByteSize() == 0
    assert client.scenario("eights", "an-eight-is-wild").moves[0].refused_by.id == "G1.9"


def test_bad_packages_are_named_in_the_log(outside):
    assert "game broken of the package broken is left out. ModuleNotFoundError" in outside.log
    assert "game sheep of the package broken is left out. The package gyoji has" in outside.log


def test_english_stands_in_for_japanese(outside):
    with Client(outside.address, language="ja") as client:
        ann, bob = seated(client, position=POSITION)
        assert ann.refresh().legal_actions[0].label == "Play 2♠"
        assert ann.explain(ann.play(ann.game.legal_actions[0]).events[0].sequence).steps[0].rule.id
        assert "の勝ちです。" in bob.concede().game.outcome.text


def test_the_required_methods_are_enough_for_everything_and_show_no_secret(outside, client):
    policy = Policy(allow_hints=True, signed_moves=True, listed=True)
    seats = ann, bob, cy = seated(client, "bare", 3, policy=policy, clock=600)
    assert ann.game_id in [game.game_id for game in client.games(kind="bare")]
    hands = [client.unpack(s.refresh().view).players[s.number].hand for s in seats]
    assert [len(hand) for hand in hands] == [5, 5, 5]
    told = " ".join(f"{event.text} {client.unpack(event)}" for event in bob.events())
    assert "Drew" in told
    assert not any(card in told for hand in hands for card in hand)
    assert "Player 1: Drew" not in told, "a hidden seat was named"
    before = client.unpack(ann.game.view)
    assert ann.hint("greedy") in ann.game.legal_actions
    moved = ann.play(ann.game.legal_actions[0])
    assert ann.explain(moved.events[0].sequence).steps
    dispute = bob.dispute(moved.events[0].sequence, "Really?")
    with Client(outside.address, token=outside.judge_token) as bench:
        judge = bench.judge(ann.game_id)
        judge.open()
        change = Amendment(other=Any(type_url="type.googleapis.com/acme.bare.v1.Amendment"))
        with pytest.raises(Invalid):
            judge.amend(change, reason="No such thing")
        judge.rewind(moved.game.version, reason="Again", dispute=dispute.number)
    assert client.unpack(ann.refresh().view) == before
    replaced = [e.position_replaced for e in ann.events() if e.HasField("position_replaced")]
    shuffled = [e.shuffled for e in ann.events() if e.HasField("shuffled")]
    assert [event.ByteSize() for event in replaced] == [0, 0]
    assert [list(event.order) for event in shuffled] == [[], []]
    cy.concede()
    assert play_on(seats).outcome.places[2] == 3
    record = ann.export()
    assert read_record(record).format >= 2
    assert client.verify_record(record, receipts=ann.receipts).sound
    assert client.replay_record(record)[-1].game.outcome.places[2] == 3


def test_bots_play_it(client):
    bots = [SeatSetup(bot=bot) for bot in ("random", "greedy")]
    created = client.create_game("bare", seats=bots, seed="bots")
    *_, last = client.table(created.game_id).watch()
    assert last.game.outcome.reason == "HAND_EMPTY"


@pytest.mark.parametrize(
    "payload",
    [
        Any(type_url=URL + "Command", value=PLAY_TWO + b"\xf8\x01\x01"),
        Any(type_url=URL + "Command", value=b"\n\x09" + PLAY_TWO[2:] + b"\xf8\x01\x01"),
        Any(type_url=URL + "Command", value=b"\xff"),
        Any(type_url=URL + "Command"),
        Any(type_url=URL + "Play", value=PLAY_TWO[2:]),
        Any(type_url="elsewhere/eights.v1.Command", value=PLAY_TWO),
        Any(type_url="type.googleapis.com/acme.bare.v1.Command", value=PLAY_TWO),
        Any(type_url=URL + "Comm\0and"),
        Any(),
    ],
)
def test_a_command_that_is_not_wholly_the_games_is_refused(client, payload):
    ann, _ = seated(client, position=POSITION)
    version = ann.refresh().version
    with pytest.raises(Invalid, match="has a field that the game lacks"):
        ann.play(Command(other=payload))
    with pytest.raises(Invalid):
        ann.dispute(Command(other=payload), "Why not?")
    assert ann.play(Command(other=Any(type_url=URL + "Command", value=PLAY_TWO))).game.version == (
        version + 1
    )


@pytest.mark.parametrize(
    ("payload", "complaint"),
    [
        (Any(type_url=URL + "Options", value=b"\x08\x07"), "for 2 to 6 players"),
        (Any(type_url=URL + "Options", value=b"\x10\x01"), "has a field that"),
        (Any(type_url=URL + "View"), "must hold the game's Options"),
        (Any(type_url="type.googleapis.com/nines.v1.Options"), "Name a kind of game"),
        (Any(type_url=f"type.googleapis.com/{sheep.Options.DESCRIPTOR.full_name}"), "no installed"),
    ],
)
def test_bad_options_are_refused(client, payload, complaint):
    with pytest.raises(Invalid, match=complaint):
        client.create_game(Options(other=payload))


def test_a_position_that_cannot_be_played_or_is_too_large_is_refused(client):
    with pytest.raises(Invalid, match="There must be 3 hands"):
        seated(client, players=3, position=POSITION)
    with pytest.raises(Invalid, match="cannot go on from this position"):
        seated(client, "bare", position=POSITION | {"turn": 5})
    crowd = Any(type_url=URL + "Position", value=b"\n\0" * 100_000)
    with pytest.raises(Exhausted, match="can hold 50000 values"):
        client.create_game("eights", position=Position(other=crowd))


def test_a_signed_move_may_be_encoded_in_another_way_than_its_request(outside, client):
    ann, bob = seated(client, position=POSITION, policy=Policy(signed_moves=True))
    # The card is given twice, and the last counts.
    roundabout = Any(type_url=URL + "Command", value=b"\n\x03\n\x01x" + PLAY_TWO)
    ann.refresh()
    seen = seen_in(ann.receipts[-1])
    request = SubmitCommandRequest(
        game_id=ann.game_id,
        request_id="1",
        expected_version=seen.version,
        command=Command(other=Any(type_url=URL + "Command", value=PLAY_TWO)),
        signed=ann._twin._sign(Action(command=Command(other=roundabout)), seen),
    )
    with grpc.insecure_channel(outside.address, [("grpc.enable_http_proxy", 0)]) as channel:
        submit = channel.unary_unary("/gyoji.api.v1.GameService/SubmitCommand")
        answer = submit(request.SerializeToString(), 30, [("authorization", f"Bearer {ann.token}")])
    receipt = SubmitCommandResponse.FromString(answer).receipt
    bob.concede()
    record = ann.export()
    stored = Commit.FromString(read_record(record).record.links[receipt.version - 1].commit)
    assert stored.action.command.other == roundabout
    assert client.verify_record(record, receipts=[receipt]).sound


def test_an_exception_in_the_rules_fails_that_call_and_stores_nothing(outside, client):
    ann, _ = seated(client, "faulty", position=POSITION)
    game = ann.refresh()
    two, four, _ = game.legal_actions
    with pytest.raises(GyojiError) as failed:
        ann.play(two)
    assert failed.value.reason == "INTERNAL"
    assert "a fault in deciding" in outside.log
    assert "a fault in deciding" not in str(failed.value)
    assert ann.refresh() == game
    [played] = ann.play(four).events
    assert played.text == "Player 1: Played (card 4♠, suit ♠)"
    assert "a fault in telling" in outside.log


def test_a_label_that_never_returns_holds_up_neither_the_list_of_disputes_nor_the_node(client):
    ann, _ = seated(client, "faulty", position=POSITION)
    ann.dispute(client.messages("faulty").Command(play={"card": "joker"}), "Why not?")
    [dispute] = ann.disputes()
    assert dispute.refused_move == "Play (card joker)"
    assert ann.refresh().legal_actions[0].label == "Play 2♠"


def test_a_store_with_games_of_a_kind_that_is_gone_serves_the_others(tmp_path):
    data = tmp_path / "data"
    with ServerProcess(data, environment=WITH_EIGHTS) as server:
        key = server.grant("host", "league")
        with Client(server.address, token=key) as client:
            ended, other = seated(client, seed="ended")
            other.concede()
            record = ended.export()
            due = client.create_game("eights", expires_after=1)
            running, _ = seated(client, position=POSITION)
            running.dispute(running.refresh().legal_actions[0], "Why?")
    assert gyoji("store", "reindex", "--data", data).status == 0
    with ServerProcess(data) as server, Client(server.address, token=key) as client:
        for game in (ended, due, running):
            with pytest.raises(Refused, match="'eights' is not installed here") as refusal:
                client.table(game.game_id).get()
            assert refusal.value.reason == "GAME_NOT_INSTALLED"
        listed = curl(server, "LobbyService/ListGames", key, own=True)["games"]
        assert [game["kind"] for game in listed] == ["eights"] * 3
        assert curl(server, "AuditService/ListDisputes", key)["disputes"]
        assert client.verify_record(record).outcome == VERDICT_OUTCOME_CANNOT_BE_CHECKED
        sheep_game = client.create_game("sheep", expires_after=1)
        *_, last = client.table(sheep_game.game_id).watch()
        assert last.game.outcome.reason == "EXPIRED"
        assert "error" not in server.log
    verified = gyoji("verify", "--data", data)
    assert verified.status == 2
    assert 'lacks the game "eights"' in " ".join((verified.out + verified.err).split())
