"""The commands and the SDK, against a server whose enums have values that they do not know."""

from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from google.protobuf.message_factory import GetMessageClass

from gyoji.api.v1.game_pb2 import Game
from gyoji_client import Client
from tests.service.api import METHODS
from tests.support.sdk_games import duel, solitaire
from tests.support.terminal import gyoji

NEW_VALUE = 99


def renumber(message):
    """Every enum but a game's own status, without which no command would come to its end."""
    for field, value in message.ListFields():
        if field.enum_type and field.is_repeated:
            value[:] = [NEW_VALUE] * len(value)
        elif field.enum_type and not isinstance(message, Game):
            setattr(message, field.name, NEW_VALUE)
        elif field.message_type and not field.message_type.GetOptions().map_entry:
            for inner in value if field.is_repeated else [value]:
                renumber(inner)
    return message


class Newer(grpc.GenericRpcHandler):
    """Passes each call on to a real server."""

    def __init__(self, channel):
        self.channel = channel

    def service(self, details):
        kind = GetMessageClass(METHODS[details.method.rpartition("/")[2]].output_type)
        metadata = [pair for pair in details.invocation_metadata if pair[0] == "authorization"]

        def relay(requests, context):
            answers = self.channel.stream_stream(details.method)(requests, metadata=metadata)
            context.add_callback(answers.cancel)
            try:
                for answer in answers:
                    yield renumber(kind.FromString(answer)).SerializeToString()
            except grpc.RpcError as error:
                context.abort(error.code(), error.details())

        return grpc.stream_stream_rpc_method_handler(relay)


@pytest.fixture(scope="module")
def newer(server):
    with grpc.insecure_channel(server.address) as channel, ThreadPoolExecutor(8) as threads:
        relay = grpc.server(threads, [Newer(channel)])
        port = relay.add_insecure_port("127.0.0.1:0")
        relay.start()
        yield f"127.0.0.1:{port}"
        relay.stop(0).wait()


@pytest.fixture
def run(newer, tmp_path):
    def succeeding(*words, typed=""):
        result = gyoji(*words, "--server", newer, "--data", tmp_path, typed=typed)
        assert result.status == 0, result.err
        return result.out

    return succeeding


def test_the_lobby_shows_an_unknown_value_by_its_number(server, run):
    key = ("--host-key", server.grant("host", "a newer club"))
    run("lobby", "create", "sheep", "--bot", "0=random", *key)
    assert "unknown(99)" in run("lobby", "list", "--own", *key)
    assert run("lobby", "feed", "--count", 1, *key).count("unknown(99)") == 2
    assert '"status": 99' in run("lobby", "list", "--own", "--json", *key)
    assert '"kind": 99' in run("lobby", "feed", "--count", 1, "--json", *key)


@pytest.mark.parametrize("kind", ["sheep", "animals"])
def test_a_game_can_be_played(run, kind):
    against = ("--bot", "random") if kind == "animals" else ()
    assert "conce" in run("play", kind, "--seed", 1, *against, typed="1\n1\nconcede\n").lower()


def test_the_sdk_plays_and_its_games_can_be_watched_and_disputed(newer, run):
    with Client(newer) as client:
        for seat in (solitaire(client), duel(client)[0]):
            seat.dispute(1, "Why?")
            seat.concede()
            assert {claim.result for claim in seat.verify().claims} == {NEW_VALUE}
            assert "conce" in run("watch", seat.game_id, "--token", seat.token).lower()
