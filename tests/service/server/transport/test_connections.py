"""A connection cannot send without end, wait for ever, or use up the node's files."""

import asyncio
import re
import resource
import socket
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import grpc
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest
from grpc_reflection.v1alpha.reflection_pb2_grpc import ServerReflectionStub

from tests.service.api import connect, eventually
from tests.service.server.transport import raw
from tests.service.server.transport.raw import MIB, connection, exchange
from tests.support.servers import ServerProcess

# As on a Windows whose registry is wrong.
WITH_WRONG_TYPES = """import mimetypes
for suffix in (".html", ".js", ".css", ".svg"): mimetypes.add_type("text/plain", suffix)
from gyoji_cli.main import main; main()"""


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    data, command = tmp_path_factory.mktemp("impatient"), [sys.executable, "-c", WITH_WRONG_TYPES]
    with ServerProcess(data / "data", "--max-stall", 1, command=command) as server:
        yield server
    assert "Traceback" not in server.log


def get(path):
    return f"GET {path} HTTP/1.1\r\nhost: gyoji\r\n\r\n".encode()


@pytest.mark.parametrize(
    "request_bytes",
    [
        lambda: raw.request("ListSigningKeys", accept_language="x" * 20 * MIB),
        lambda: raw.request("ListSigningKeys", **{f"x{n}": "" for n in range(20_000)}),
        lambda: get("/" + "x" * 100_000),
        lambda: (
            get("/").replace(b"GET /", b"POST " + raw.path("GetGame").encode())[:-2]
            + b"content-type: application/json\r\ntransfer-encoding: chunked\r\n\r\n0\r\ntrailer: "
            + b"x" * MIB
        ),
    ],
    ids=["long", "many", "path", "trailer"],
)
async def test_oversized_headers_are_refused(server, request_bytes):
    async with connection(server.http_port) as opened:
        opened.send(request_bytes())
        # The connection is closed at once, which can lose the answer.
        assert (await opened.rest())[:12] in (b"HTTP/1.1 400", b"")
    assert await raw.health(server.http_port) == 200


async def test_large_cookies_are_taken_in_request_after_request(server):
    async with connection(server.http_port) as opened:
        for _ in range(3):
            opened.send(raw.request("ListSigningKeys", b"{}".ljust(60_000), cookie="x" * 24_000))
            assert (await opened.answer()).status == 200


async def test_requests_can_be_sent_ahead(server):
    async with connection(server.http_port) as opened:
        opened.send(get("/healthz") * 10)
        assert [(await opened.answer()).status for _ in range(10)] == [200] * 10


async def test_whoever_keeps_the_server_waiting_is_dropped_and_a_quiet_watcher_is_not(impatient):
    async def dropped(port, data=b"", drip=b""):
        async with connection(port) as opened:
            opened.send(data)
            ending = asyncio.create_task(opened.rest())
            while not (await asyncio.wait([ending], timeout=0.2))[0]:
                opened.send(drip)
            return ending.result()

    port = impatient.http_port
    async with connect(impatient.address) as api, connection(port) as watcher:
        player = await api.sheep()
        watcher.send(raw.watch(player.game_id))
        unsent = [
            api.channel.stream_stream(raw.path(name))() for name in ("GetGame", "WatchGame", "Play")
        ]
        idle, _, after_one, *slow = await asyncio.gather(
            dropped(port),
            dropped(impatient.port),
            dropped(port, get("/healthz"), drip=b"\r\n"),
            dropped(port, b"GET / HTTP/1.1\r\nhost: "),
            dropped(port, b"GET / HTTP/1.1\r\nhost: ", drip=b"x"),
            dropped(port, raw.head("GetGame", 50_000)),
            dropped(port, raw.head("GetGame", 50_000), drip=b" "),
        )
        assert (idle, after_one[:12]) == (b"", b"HTTP/1.1 200")
        assert set(slow) == {b""}
        assert {await call.code() for call in unsent} == {grpc.StatusCode.DEADLINE_EXCEEDED}
        await player.move()
        await watcher.reader.readuntil(b'"version":3')


async def test_a_caller_that_does_not_read_its_answers_is_dropped(impatient):
    page = (await exchange(impatient.http_port, get("/"))).body.decode()
    [script] = re.findall(r"assets/[\w-]+\.js", page)
    loop = asyncio.get_running_loop()
    with socket.socket() as unread:
        unread.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        unread.setblocking(False)
        await loop.sock_connect(unread, ("127.0.0.1", impatient.http_port))
        await loop.sock_sendall(unread, get(f"/{script}") * 17)  # More than the kernel will hold.

        async def is_dropped():
            try:
                unread.send(b"\r\n")
            except ConnectionError:
                return True

        await eventually(is_dropped)


async def test_large_requests_that_never_finish_have_an_allowance(server):
    async def is_taken():
        request = raw.request("VerifyRecord", b"{}".ljust(4 * MIB))
        return b"not a Gyoji record" in (await exchange(server.http_port, request)).body

    async with AsyncExitStack() as stack:
        answers = []
        for _ in range(9):  # One more than a stranger's 32 MiB.
            unfinished = await stack.enter_async_context(connection(server.http_port))
            unfinished.send(raw.head("VerifyRecord", 4 * MIB) + bytes(4 * MIB - 1))
            answers.append(asyncio.create_task(unfinished.answer()))
            stack.callback(answers[-1].cancel)
        assert b"Try again shortly" in (await next(asyncio.as_completed(answers))).body
        assert (await exchange(server.http_port, raw.request("ListSigningKeys"))).status == 200
    await eventually(is_taken)


async def test_the_pages_have_their_types_whatever_the_system_says(impatient):
    page = await exchange(impatient.http_port, get("/"))
    types = {"html": page.headers["content-type"]}
    for name, suffix in re.findall(r'"\.?/?([\w/-]+\.(js|css|svg))"', page.body.decode()):
        types[suffix] = (await exchange(impatient.http_port, get(f"/{name}"))).headers[
            "content-type"
        ]
    assert {suffix: value.partition(";")[0] for suffix, value in types.items()} == {
        "html": "text/html",
        "js": "text/javascript",
        "css": "text/css",
        "svg": "image/svg+xml",
    }


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
async def test_the_open_files_limit_is_raised_and_at_the_real_one_health_and_others_are_served(
    tmp_path,
):
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, 300))

    with ServerProcess(tmp_path / "data", preexec_fn=limit) as server:
        port, pid = server.http_port, server.process.pid
        assert resource.prlimit(pid, resource.RLIMIT_NOFILE) == (300, 300)
        async with connect(server.address) as api:
            player, statuses = await api.sheep(), []
            async with AsyncExitStack() as stack:
                for _ in range(300):
                    watcher = await stack.enter_async_context(connection(port))
                    watcher.send(raw.watch(player.game_id))
                    statuses.append((await watcher.head())[0])
                assert statuses == [200] * 105 + [429] * 195  # Three quarters of 300 - 160.
                assert b"105 HTTP connections" in await watcher.rest()
                for silent in [port, server.port] * 150:
                    await stack.enter_async_context(connection(silent))
                assert await raw.health(port) == 200
                neighbour = {"local_addr": ("127.0.0.2", 0)}
                keys = await exchange(port, raw.request("ListSigningKeys"), **neighbour)
                assert keys.status == 200
                await player.move()
                assert len(list(Path(f"/proc/{pid}/fd").iterdir())) < 250  # noqa: ASYNC240

            async def has_room():
                return (await exchange(port, raw.request("ListSigningKeys"))).status == 200

            await eventually(has_room)
    assert "Too many open files" not in server.log


async def test_streams_that_never_end_and_unfinished_requests_do_not_delay_shutdown(tmp_path):
    # With a drain this long, the server stops in time only if it does not wait for them.
    patient = """from gyoji_service.server.transport import serving; serving._DRAIN_SECONDS = 600
from gyoji_cli.main import main; main()"""
    command = [sys.executable, "-c", patient]
    with ServerProcess(tmp_path / "data", "--max-stall", 600, command=command) as server:
        async with connect(server.address) as api, connection(server.http_port) as unfinished:
            unfinished.send(raw.head("GetGame", 100))
            unopened = api.channel.stream_stream(raw.path("Play"))()
            reflection = ServerReflectionStub(api.channel).ServerReflectionInfo()
            await reflection.write(ServerReflectionRequest(list_services=""))
            await reflection.read()
            health = HealthStub(api.channel).Watch(HealthCheckRequest())
            assert (await health.read()).status == HealthCheckResponse.SERVING
            assert await asyncio.to_thread(server.stop) == 0
            assert (await health.read()).status == HealthCheckResponse.NOT_SERVING
            assert await unopened.code() != grpc.StatusCode.OK
    assert "Traceback" not in server.log


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
async def test_listening_on_every_ipv6_address_takes_ipv4_too(tmp_path):
    with ServerProcess(tmp_path / "data", "--host", "::") as server:
        assert await raw.health(server.http_port) == 200
