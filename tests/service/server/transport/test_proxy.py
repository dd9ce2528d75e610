"""Behind a real nginx with TLS, both with a bare `proxy_pass` and with docs/deploy/nginx.conf."""

import asyncio
import json
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, contextmanager
from ipaddress import ip_network
from pathlib import Path
from types import SimpleNamespace

import grpc
import pytest

from gyoji_client import AsyncClient, Invalid, Tls
from gyoji_service.server.access.addresses import caller_address
from tests.benchmarks.hosting import metric
from tests.service.api import connect
from tests.service.server.transport import raw
from tests.support.certificates import self_signed
from tests.support.needs import program
from tests.support.servers import ServerProcess
from tests.support.terminal import gyoji

# nginx calls from an address of its own, so that the tests' direct calls are not the proxy's.
PROXY = "127.0.0.2"
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
  access_log off;
  client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
  uwsgi_temp_path temp; scgi_temp_path temp;
  server {{
    listen 127.0.0.1:{bare} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    location / {{ proxy_pass {server.http_url}; proxy_bind off; }}
  }}
  proxy_bind {proxy}; grpc_bind {proxy};
  {manual}
}}
"""


def from_the_manual(nodes, port):
    text = (Path(__file__).parents[4] / "docs/deploy/nginx.conf").read_text()
    for written, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "server 127.0.0.1:8080;": "".join(f"server 127.0.0.1:{n.http_port};" for n in nodes),
        "server 127.0.0.1:50051;": "".join(f"server {node.address};" for node in nodes),
        "/etc/gyoji/chain.pem": "cert.pem",
        "/etc/gyoji/key.pem": "key.pem",
    }.items():
        assert written in text
        text = text.replace(written, ours)
    return text


@contextmanager
def nginx(folder, server, *others):
    binary = program("nginx", "On Debian: apt-get install nginx", ["/usr/sbin"])
    certificate, _ = self_signed(folder)
    with ExitStack() as stack:
        free = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2)]
        ports = dict(zip(("bare", "port"), (s.getsockname()[1] for s in free), strict=True))
    manual = from_the_manual([server, *others], ports["port"])
    text = CONFIGURATION.format(server=server, proxy=PROXY, manual=manual, **ports)
    (folder / "nginx.conf").write_text(text)
    with subprocess.Popen([binary, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]) as process:
        try:
            while not (folder / "nginx.pid").exists():  # It is written once the ports are open.
                assert process.poll() is None
                time.sleep(0.02)
            tls = ssl.create_default_context(cafile=certificate)
            credentials = grpc.ssl_channel_credentials(certificate.read_bytes())
            yield SimpleNamespace(
                **ports, tls=tls, credentials=credentials, certificate=certificate, server=server
            )
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """At this rate one deck check uses up an address's calls for 100 seconds."""
    folder = tmp_path_factory.mktemp("nginx")
    with (
        ServerProcess(folder / "data", "--max-rate", 1, "--trust-proxy", PROXY) as server,
        nginx(folder, server) as proxy,
    ):
        yield proxy


@pytest.fixture(scope="module")
def proxy(server, tmp_path_factory):
    with nginx(tmp_path_factory.mktemp("nginx"), server) as running:
        yield running


@pytest.mark.parametrize("way", ["bare", "port"])
async def test_a_stream_delivers_each_move_over_http(proxy, api, way):
    player = await api.sheep()
    async with raw.connection(getattr(proxy, way), ssl=proxy.tls) as watcher:
        watcher.send(raw.watch(player.game_id))
        async with asyncio.timeout(30):
            await watcher.reader.readuntil(b'"version":2')
            await player.move()
            await watcher.reader.readuntil(b'"version":3')


async def test_the_sdk_plays_on_the_same_port_and_can_send_the_largest_requests(proxy):
    retries = []
    settings = {"tls": Tls(ca=proxy.certificate), "on_retry": retries.append, "timeout": 60}
    async with AsyncClient(f"127.0.0.1:{proxy.port}", **settings) as client:
        created = await client.create_game("sheep")
        seat = await client.join(created, created.invites[0])
        assert (await seat.play_out(lambda game: game.legal_actions[0])).outcome.text
        assert (await client.verify_record(await seat.export(), receipts=seat.receipts)).sound
        with pytest.raises(Invalid):  # The server's own refusal, since nginx's has no such code.
            await client.verify_record(bytes(4 * raw.MIB - 1024))
    assert retries == []


async def test_the_same_port_serves_the_table_and_grpc_web_but_no_metrics(proxy):
    async def get(path):
        request = f"GET {path} HTTP/1.1\r\nhost: gyoji\r\n\r\n".encode()
        return (await raw.exchange(proxy.port, request, ssl=proxy.tls)).status

    assert [await get(path) for path in ("/", "/healthz", "/metrics", "/metrics%0A")] == [
        200,
        200,
        404,
        404,
    ]
    request = raw.request("ListGameKinds", raw.framed(b""), "application/grpc-web+proto")
    assert b"sheep" in (await raw.exchange(proxy.port, request, ssl=proxy.tls)).body


@pytest.mark.parametrize("db", ["postgres"], indirect=True)
@pytest.mark.parametrize("balancer", ["nginx", "sdk"])
async def test_each_game_keeps_to_one_node_and_goes_on_when_that_is_killed(tmp_path, db, balancer):
    def first_move(game):
        return game.legal_actions[0]

    with ExitStack() as stack:
        nodes = [stack.enter_context(ServerProcess(tmp_path / "data", "--db", db)) for _ in "abc"]
        addresses, settings = [node.address for node in nodes], {}
        if balancer == "nginx":
            proxy = stack.enter_context(nginx(tmp_path, *nodes))
            addresses, settings = [f"127.0.0.1:{proxy.port}"], {"tls": Tls(ca=proxy.certificate)}
        async with (
            AsyncClient(addresses, **settings) as ann,
            AsyncClient(addresses[::-1], **settings) as bob,
            AsyncClient(nodes[0].address) as host,
        ):
            games = [await host.create_game("sheep", seed="plays on") for _ in range(30)]
            seats = [await ann.join(game, game.invites[0]) for game in games]
            for seat in seats:
                await seat.play(first_move(seat.game))
                await bob.table(seat.game_id).get()
                if balancer == "nginx":
                    asked = json.dumps({"game_id": seat.game_id}).encode()
                    request = raw.request("GetGame", asked, gyoji_game=seat.game_id)
                    assert (await raw.exchange(proxy.port, request, ssl=proxy.tls)).status == 200
            # The first node holds all, since it created them, so go by what each has written.
            joined = [metric(node, "gyoji_commits_total") for node in nodes[1:]]
            held = [metric(node, "gyoji_cached_games") for node in nodes[1:]]
            assert min(held) > 0
            assert joined == [2 * games for games in held]
            nodes[1].kill()
            for seat in seats:
                version = seat.game.version
                assert (await seat.play(first_move(seat.game))).game.version == version + 1


async def is_limited(port, claimed, source="127.0.0.1", tls=None):
    request = raw.request("CheckDeck", x_forwarded_for=claimed)
    answer = await raw.exchange(port, request, local_addr=(source, 0), ssl=tls)
    return answer.status == 429


async def is_limited_over_grpc(address, claimed, credentials=None):
    async with connect(address, credentials) as api:
        send = api.channel.unary_unary(raw.path("CheckDeck"))
        code = await send(b"", metadata=[("x-forwarded-for", claimed)]).code()
    assert code in (grpc.StatusCode.RESOURCE_EXHAUSTED, grpc.StatusCode.INVALID_ARGUMENT)
    return code == grpc.StatusCode.RESOURCE_EXHAUSTED


async def test_a_caller_has_one_address_by_every_way_in_and_cannot_choose_it(site):
    # Were gRPC to count the proxy's address, this would not use up the caller's.
    assert not await is_limited_over_grpc(f"127.0.0.1:{site.port}", "192.0.2.1", site.credentials)
    assert await is_limited(site.server.http_port, "192.0.2.2")
    assert await is_limited(site.bare, "192.0.2.3", tls=site.tls)
    assert await is_limited(site.port, "192.0.2.4", tls=site.tls)
    assert await is_limited_over_grpc(site.server.address, "192.0.2.5")


async def test_callers_behind_a_trusted_proxy_have_a_rate_each(site):
    sources = ("127.0.0.3", "127.0.0.4", "127.0.0.3")
    limited = [await is_limited(site.port, "192.0.2.9", source, site.tls) for source in sources]
    assert limited == [False, False, True]


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "proxies", "caller"),
    [
        ("127.0.0.1", ["192.0.2.1"], [], "127.0.0.1"),
        ("10.0.0.1", ["192.0.2.1, 192.0.2.2", "10.0.0.2"], ["10.0.0.0/8"], "192.0.2.2"),
        ("::ffff:10.0.0.1", ["192.0.2.1:4711"], ["10.0.0.1"], "192.0.2.1"),
        ("::1", ["[2001:DB8::1]:4711"], ["::1"], "2001:db8::/64"),
        ("10.0.0.1", ["192.0.2.1, unknown"], ["10.0.0.1"], "10.0.0.1"),
        ("10.0.0.1", [], ["10.0.0.1"], "10.0.0.1"),
    ],
)
def test_the_caller_is_the_nearest_hop_that_is_not_trusted(peer, forwarded_for, proxies, caller):
    assert caller_address(peer, forwarded_for, [*map(ip_network, proxies)]) == caller


def test_a_proxy_that_is_no_address_is_explained(tmp_path):
    result = gyoji("serve", "--data", tmp_path, "--trust-proxy", "nginx")
    assert result.status != 0
    assert "an address or a network" in result.err
