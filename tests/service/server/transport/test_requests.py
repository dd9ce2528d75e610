"""A request that would be costly to read is refused before it is built, by every protocol."""

import asyncio
import gzip
import json

import grpc
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest
from grpc_health.v1.health_pb2_grpc import HealthStub

from gyoji.api.v1.game_service_pb2 import CreateGameRequest, PlayRequest
from gyoji_service.server.context import _preferred, preferred_language
from tests.service.api import METHODS, GrpcApi, fails
from tests.service.server.transport import raw
from tests.service.server.transport.raw import MIB, exchange

MOST_VALUES = 50_000
TAKE_A_FILE = {"CheckPack", "PutPack", "VerifyRecord", "ReplayRecord", "ExplainEvent"}
TAKE_A_FILE |= {"ExportPage", "ReviewGame", "ReviewMove", "GetPosition"}
TAKE_A_DECK = {"CreateGame", "JoinGame", "CheckDeck"}


def seats_in_json(count):
    return b'{"seats": [' + b", ".join([b"{ }"] * count) + b"]}"


def seats_in_binary(count):
    return raw.empty_entries("CreateGame", "seats", count)


@pytest.mark.parametrize(("count", "hint"), [(1_400_000, b"1048576"), (MOST_VALUES + 1, b"50000")])
async def test_a_few_kilobytes_of_gzipped_seats_are_refused(server, count, hint):
    as_json, binary = gzip.compress(seats_in_json(count)), gzip.compress(seats_in_binary(count))
    for body, content_type in ((as_json, "application/json"), (binary, "application/proto")):
        request = raw.request("CreateGame", body, content_type, content_encoding="gzip")
        answer = await exchange(server.http_port, request)
        assert (answer.status, hint in answer.body) == (429, True)
    body = raw.framed(binary, compressed=True)
    request = raw.request("CreateGame", body, "application/grpc-web", grpc_encoding="gzip")
    answer = await exchange(server.http_port, request)
    assert b"grpc-status: 8" in answer.body
    assert hint in answer.body
    async with grpc.aio.insecure_channel(server.address) as channel:
        send = channel.unary_unary(raw.path("CreateGame"))
        with pytest.raises(grpc.aio.AioRpcError, match=hint.decode()):
            await send(seats_in_binary(count), compression=grpc.Compression.Gzip)


@pytest.mark.parametrize("compression", [grpc.Compression.Gzip, grpc.Compression.Deflate])
async def test_a_grpc_client_may_compress_its_requests(server, compression):
    async with grpc.aio.insecure_channel(server.address, compression=compression) as channel:
        checked = await GrpcApi(channel).CheckDeck(
            options={"animals": {}}, deck={"text": "1 meat\n" * 60}
        )
        assert [(card.id, card.count) for card in checked.cards] == [("meat", 60)]
        with pytest.raises(grpc.aio.AioRpcError, match="NOT_FOUND"):
            await HealthStub(channel).Check(HealthCheckRequest(service="x" * 1000))


def test_no_request_begins_as_a_deflated_one_does():
    for method in METHODS.values():
        field = method.input_type.fields_by_number.get(15)
        assert field is None or field.type in (field.TYPE_MESSAGE, field.TYPE_STRING)


async def test_a_request_with_just_the_most_values_is_read(server, api):
    with fails("INVALID_ARGUMENT", "INVALID_REQUEST"):  # For its want of a request id.
        await api.CreateGame(seats_in_binary(MOST_VALUES))
    request = raw.request("CreateGame", seats_in_json(MOST_VALUES - 1))
    assert b"request_id" in (await exchange(server.http_port, request)).body


@pytest.mark.parametrize(
    "position",
    [
        {"sheep": {"flock": [1] * MOST_VALUES}},
        {"sheep": {"hand": [""] * MOST_VALUES}},
        {"animals": {"players": [{"animals": [{"equipment": [{}] * 250}] * 250}]}},
    ],
)
async def test_values_count_at_any_depth_and_packed_or_not(api, position):
    with fails("RESOURCE_EXHAUSTED", "TOO_LARGE") as caught:
        await api.CreateGame(CreateGameRequest(position=position))
    assert "values" in caught.value.problem.message


async def test_punctuation_inside_a_json_string_is_no_value(server):
    pack = {"kind": "animals", "fileName": "x" * 200, "text": '\\",[{' * 2 * MOST_VALUES + "\\"}
    request = raw.request("PutPack", json.dumps({"pack": pack}).encode())
    assert b"`file_name` has 200" in (await exchange(server.http_port, request)).body


@pytest.mark.parametrize("method", METHODS)
async def test_each_call_takes_only_as_much_as_it_could_need(api, method):
    if method in TAKE_A_FILE:
        request = b"\xf8\x7f\x00" * (MOST_VALUES + 1)  # An unknown field, over and over.
    else:
        request = bytes((MIB if method in TAKE_A_DECK else 64 * 1024) + 1)
    answer = getattr(api, method)(iter([request]) if method == "Play" else request)
    with fails("RESOURCE_EXHAUSTED", "TOO_LARGE"):
        await (anext(answer) if METHODS[method].server_streaming else answer)


async def test_an_oversized_move_ends_its_play_stream_with_the_reason(api):
    player = await api.sheep()
    watch = PlayRequest(watch={"game_id": player.game_id, "after_version": 2})
    move = PlayRequest(submit={"command": {"choose": {"picks": [""] * 1_000_000}}})
    with fails("RESOURCE_EXHAUSTED", "TOO_LARGE"):
        await asyncio.wait_for(_all(api.Play(iter([watch, move]), token=player.token)), 60)


async def _all(stream):
    return [message async for message in stream]


async def test_a_long_body_is_refused_before_it_has_all_come(server):
    answer = await exchange(server.http_port, raw.head("GetGame", 20 * MIB) + bytes(100_000))
    assert (answer.status, b"65536 bytes" in answer.body) == (429, True)


@pytest.mark.parametrize(
    "body", [gzip.compress(b"") * 50_000, gzip.compress(b"{}")[:-3], b"{}"], ids=len
)
async def test_gzip_must_be_one_whole_stream(server, body):
    request = raw.request("VerifyRecord", body, content_encoding="gzip")
    answer = await exchange(server.http_port, request)
    assert (answer.status, b"not a valid VerifyRecordRequest" in answer.body) == (400, True)


@pytest.mark.parametrize(
    "body", [b"null", b"5", b"[1]", b'{"gameId": "\\ud800"}', b'{"\\ud800": 1}']
)
async def test_json_of_the_wrong_shape_is_an_invalid_argument(server, body):
    assert (await exchange(server.http_port, raw.request("GetGame", body))).status == 400


@pytest.mark.parametrize("method", ["ListGameKinds", "GetRuleBook"])
async def test_json_answers_small_and_large_are_compact_and_can_be_gzipped(server, method):
    body = gzip.compress(b'{"kind": "animals"}' if method == "GetRuleBook" else b"{}")
    request = raw.request(method, body, content_encoding="gzip", accept_encoding="gzip")
    text = gzip.decompress((await exchange(server.http_port, request)).body).decode()
    assert text == json.dumps(json.loads(text), separators=(",", ":"), ensure_ascii=False)
    assert not text.isascii()


@pytest.mark.parametrize(
    ("method", "content_type", "advice"),
    [
        ("GetGame", "application/grpc-web-text", "mode=grpcweb"),
        ("WatchGame", "application/grpc-web-text+proto", "mode=grpcweb"),
        ("WatchGame", "application/json", "application/connect+json"),
        ("GetGame", "application/grpc", "port of its own"),
        ("GetGame", "text/plain", "application/json"),
    ],
)
async def test_a_content_type_that_is_not_served_gets_advice(server, method, content_type, advice):
    answer = await exchange(server.http_port, raw.request(method, b"AAAAAAA=", content_type))
    assert answer.status == 415
    assert advice in json.loads(answer.body)["message"]
    assert "grpc" not in content_type or advice in answer.headers["grpc-message"]


def test_only_the_start_of_accept_language_is_read_and_remembered():
    _preferred.cache_clear()
    assert {preferred_language("ja," + "x," * 1000 + str(n)) for n in range(9)} == {"ja"}
    assert _preferred.cache_info().currsize == 1
