"""Reflection, Connect, and the other things on the HTTP port."""

import base64
import json
import struct
import urllib.error
import urllib.request
import uuid

import grpc
from google.protobuf.descriptor_pool import DescriptorPool
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from gyoji.api.v1.catalog_service_pb2 import ListGameKindsResponse
from gyoji.api.v1.error_pb2 import Problem
from gyoji_service.server.transport.use_cases import SERVICES
from tests.support.servers import ServerProcess


def fetch(url, body=None, method=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    try:
        return urllib.request.urlopen(urllib.request.Request(url, body, headers, method=method))
    except urllib.error.HTTPError as error:
        return error


def post(server, method, body, **headers):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    url = f"{server.http_url}/gyoji.api.v1.GameService/{method}"
    with fetch(url, data, content_type="application/json", **headers) as response:
        return response.status, json.load(response)


def test_reflection_describes_the_api_down_to_each_games_commands(server):
    with grpc.insecure_channel(server.address) as channel:
        database = ProtoReflectionDescriptorDatabase(channel)
        assert {"gyoji.api.v1.GameService", "grpc.health.v1.Health"} <= set(database.get_services())
        service = DescriptorPool(database).FindServiceByName("gyoji.api.v1.GameService")
        command = service.FindMethodByName("SubmitCommand").input_type.fields_by_name["command"]
        assert (
            "play_card" in command.message_type.fields_by_name["sheep"].message_type.fields_by_name
        )


def test_a_whole_game_can_be_played_in_json(server):
    _, created = post(server, "CreateGame", {"request_id": str(uuid.uuid4()), "sheep": {}})
    ids = {"gameId": created["gameId"], "requestId": str(uuid.uuid4())}
    _, answer = post(server, "JoinGame", {**ids, "invite": created["invites"][0]})
    assert answer["seat"] == 0
    bearer = f"Bearer {answer['token']}"
    while (game := answer["game"])["status"] != "GAME_STATUS_FINISHED":
        move = {"expectedVersion": game["version"], "command": game["legalActions"][0]["command"]}
        request = {**ids, **move, "requestId": str(game["version"])}
        _, answer = post(
            server, "SubmitCommand", request, authorization=bearer, accept_language="ja"
        )
    assert not game["outcome"]["text"].isascii()

    watch = json.dumps({"gameId": game["gameId"], "afterVersion": 1}).encode()
    url = f"{server.http_url}/gyoji.api.v1.GameService/WatchGame"
    framed = struct.pack(">BI", 0, len(watch)) + watch
    with fetch(url, framed, content_type="application/connect+json") as stream:
        _, length = struct.unpack(">BI", stream.read(5))
        assert json.loads(stream.read(length))["game"]["version"] == 2


def test_the_http_port_speaks_grpc_web(server):
    url = f"{server.http_url}/gyoji.api.v1.CatalogService/ListGameKinds"
    with fetch(url, struct.pack(">BI", 0, 0), content_type="application/grpc-web+proto") as answer:
        _, length = struct.unpack(">BI", answer.read(5))
        kinds = ListGameKindsResponse.FromString(answer.read(length)).kinds
        assert b"grpc-status: 0" in answer.read()
    assert [kind.id for kind in kinds] == ["sheep", "animals"]


def test_connect_errors_carry_the_code_and_the_problem(server):
    status, error = post(server, "GetGame", {"gameId": "nope"})
    assert (status, error["code"]) == (404, "not_found")
    details = {detail["type"]: detail["value"] for detail in error["details"]}
    assert "google.rpc.ErrorInfo" in details
    problem = Problem.FromString(base64.b64decode(details["gyoji.api.v1.Problem"] + "=="))
    assert problem.reason == "NO_SUCH_GAME"
    assert [detail["debug"]["reason"] for detail in error["details"]] == ["NO_SUCH_GAME"] * 2


def test_json_that_is_broken_or_misspelt_is_refused_by_name(server):
    for body, hint in (
        ({"gameid": "x"}, "gameid"),
        (b"{", "JSON"),
        (b"\xff", "GetGameRequest"),
        (b"[" * 10**4, "GetGameRequest"),
    ):
        status, error = post(server, "GetGame", body)
        assert (status, error["code"]) == (400, "invalid_argument")
        assert hint in error["message"]


def test_a_wrong_path_or_content_type_gets_a_sentence(server):
    status, error = post(server, "GetGames", {})
    assert (status, "no such call" in error["message"]) == (404, True)
    with fetch(f"{server.http_url}/gyoji.api.v1.GameService/GetGame", b"{}") as response:
        assert response.status == 415
        assert "application/json" in json.load(response)["message"]


def test_only_the_allowed_origins_may_call_from_a_page(tmp_path):
    with ServerProcess(tmp_path / "data", "--allow-origin", "https://club.example/") as server:
        url = f"{server.http_url}/gyoji.api.v1.GameService/GetGame"
        for origin, allowed in (("https://club.example", True), ("https://other.example", False)):
            asking = {"access_control_request_method": "POST", "origin": origin}
            with fetch(url, method="OPTIONS", **asking) as response:
                assert (response.headers["access-control-allow-origin"] == origin) == allowed


def test_metrics_count_calls_by_method_and_code(server):
    post(server, "GetHint", {"gameId": "nope"})
    with fetch(f"{server.http_url}/metrics") as response:
        assert 'gyoji_calls_total{code="NOT_FOUND",method="GetHint"}' in response.read().decode()


def test_every_answer_with_a_game_and_its_events_numbers_them_alike():
    """One encoded drawing is read into all of them."""
    answers = [method.output_type.fields_by_name for s in SERVICES for method in s.methods]
    updates = [fields for fields in answers if "game" in fields and "events" in fields]
    assert {(fields["game"].number, fields["events"].number) for fields in updates} == {(1, 2)}
