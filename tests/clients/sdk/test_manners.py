"""What the SDK does to its user's process, and tells a balancer."""

import subprocess
import sys

from gyoji_client import Client
from gyoji_client._transport import BlockingTransport
from tests.support.examples import EXAMPLE
from tests.support.sdk_games import solitaire

PROGRAM = """
import sys
from gyoji_client import Client

with Client(sys.argv[1]) as client:
    client.kinds()
    created = client.create_game(client.messages("eights").Options(players=3))
    assert client.unpack(created.game.options).players == 3
    import eights_pb2

    assert client.unpack(created.game.options) == eights_pb2.Options(players=3)
    assert client.messages("eights").View is eights_pb2.View
"""


def test_a_program_can_import_its_own_module_for_a_game_that_it_has_met(eights_server, tmp_path):
    protoc = ("-m", "grpc_tools.protoc", f"-I{EXAMPLE}/crazy_eights", "--python_out=.")
    for arguments in ((*protoc, "eights.proto"), ("-c", PROGRAM, eights_server.address)):
        subprocess.run([sys.executable, *arguments], cwd=tmp_path, check=True)


def test_every_call_about_a_game_names_it_in_a_header(server, monkeypatch):
    named = {}

    def listen_to(send):
        def sending(transport, request, answer, metadata, *rest):
            named[request.DESCRIPTOR.name.removesuffix("Request")] = dict(metadata).get(
                "gyoji-game"
            )
            return send(transport, request, answer, metadata, *rest)

        monkeypatch.setattr(BlockingTransport, send.__name__, sending)

    listen_to(BlockingTransport.call)
    listen_to(BlockingTransport.open)
    with Client(server.address) as client:
        seat = solitaire(client)
        next(seat.watch())
        seat.concede()
        seat.export()
        seat.get()
    assert named.pop("CreateGame") is None
    assert named.keys() >= {"JoinGame", "Play", "WatchGame", "ExportRecord", "GetGame"}
    assert set(named.values()) == {seat.game_id}
