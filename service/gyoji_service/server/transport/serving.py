"""Running a node on its two ports, until it is told to drain."""

import asyncio
import errno
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass

import grpc
import structlog
import uvicorn

from gyoji_service.server.node import Node, open_node
from gyoji_service.server.settings import Settings
from gyoji_service.server.transport.coder import Coder
from gyoji_service.server.transport.connections import HttpServer
from gyoji_service.server.transport.grpc import GrpcServer
from gyoji_service.server.transport.http import http_app
from gyoji_service.server.transport.open_files import connection_limits

_DRAIN_SECONDS = 10
_HEAD_BYTES = 32 * 2**10

log = structlog.get_logger()


@dataclass(frozen=True)
class Addresses:
    grpc: str
    http: str


@asynccontextmanager
async def serving(settings: Settings) -> AsyncIterator[Addresses]:
    """Serve while the block runs. On leaving it, calls in flight finish and streams are sent on."""
    _check_tls(settings)
    connections = connection_limits(settings.limits)
    with (
        _listen(settings.host, settings.http_port, "--http-port") as http_socket,
        closing(Coder()) as coder,
    ):
        # gRPC says little about why it cannot bind, so the port is tried first.
        _listen(settings.host, settings.port, "--port").close()
        async with open_node(settings) as node:
            node.log_tail.other_caches.append(coder.forget_answers)
            rpc = GrpcServer(node, coder, connections.grpc)
            http = _http_server(node, coder, connections.http)
            port = _bind(rpc.server, settings)
            await node.report_health()
            await rpc.server.start()
            http_task = asyncio.create_task(http.serve([http_socket]))
            node.start_housekeeping()
            addresses = _addresses(settings, port, http_socket.getsockname()[1])
            log.info(
                "serving",
                grpc=addresses.grpc,
                http=addresses.http,
                connections=connections._asdict(),
            )
            try:
                yield addresses
            finally:
                log.info("draining")
                node.streams.drain()
                await node.stop_housekeeping()  # Nobody can move here now, so no clock may run out.
                await node.bot_seats.close()
                await node.report_health()
                http.should_exit = True
                await asyncio.gather(rpc.stop(_DRAIN_SECONDS), http_task)


def _listen(host: str, port: int, flag: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=4096, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"it is in use, perhaps by another Gyoji. Stop that, or give another {flag}"
        else:
            cause = f"{error.strerror}. Check --host and {flag}"
        raise OSError(f"Cannot listen on port {port} of {host}: {cause}.") from None


def _check_tls(settings: Settings) -> None:
    if bool(settings.tls_cert) != bool(settings.tls_key):
        raise OSError("TLS needs both --tls-cert and --tls-key.")
    if settings.tls_cert:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            context.load_cert_chain(settings.tls_cert, settings.tls_key, password="")
        except OSError as error:
            raise OSError(
                f"{settings.tls_cert} and {settings.tls_key} are not a PEM certificate and its"
                f" unencrypted key: {error}"
            ) from None


def _bind(server: grpc.aio.Server, settings: Settings) -> int:
    address = f"{_in_url(settings.host)}:{settings.port}"
    try:
        if settings.tls_cert and settings.tls_key:
            pair = (settings.tls_key.read_bytes(), settings.tls_cert.read_bytes())
            return server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
        return server.add_insecure_port(address)
    except RuntimeError:
        raise OSError(f"Cannot listen on {address}. Give another --port.") from None


def _http_server(node: Node, coder: Coder, connections: int) -> uvicorn.Server:
    config = uvicorn.Config(
        http_app(node, coder),
        http="h11",  # The other parser has no limit on the size of a head.
        h11_max_incomplete_event_size=_HEAD_BYTES,
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,  # See `caller_address`.
        timeout_graceful_shutdown=_DRAIN_SECONDS,
        ssl_certfile=node.settings.tls_cert,
        ssl_keyfile=node.settings.tls_key,
    )
    return HttpServer(config, connections, node.settings.limits.stalled_seconds)


def _addresses(settings: Settings, port: int, http_port: int) -> Addresses:
    host = _in_url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host))
    scheme = "https" if settings.tls_cert else "http"
    return Addresses(f"{host}:{port}", f"{scheme}://{host}:{http_port}")


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
