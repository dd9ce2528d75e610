"""Running a node on its two ports, until it is told to drain."""

import asyncio
import errno
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager, closing
from dataclasses import dataclass

import grpc
import structlog

from gyoji_service.server.node import open_node
from gyoji_service.server.settings import Settings
from gyoji_service.server.transport.coder import Coder
from gyoji_service.server.transport.grpc import GrpcServer
from gyoji_service.server.transport.open_files import connection_limits

_DRAIN_SECONDS = 10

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
    with ExitStack() as held:
        coder, http_socket = held.enter_context(closing(Coder())), None
        if settings.http_port is not None:
            http_socket = held.enter_context(
                _listen(settings.host, settings.http_port, "--http-port")
            )
        # gRPC says little about why it cannot bind, so the port is tried first.
        _listen(settings.host, settings.port, "--port").close()
        async with open_node(settings) as node:
            node.log_tail.other_caches.append(coder.forget_answers)
            rpc = GrpcServer(node, coder, connections.grpc)
            port = _bind(rpc.server, settings)
            await node.report_health()
            stops: list[Callable[[float], Awaitable[None]]] = [rpc.stop]
            if http_socket:
                from gyoji_service.server.transport.http import serve_http  # Slow to import.

                stops.append(serve_http(node, coder, http_socket, connections.http))
            await rpc.server.start()
            node.start_housekeeping()
            addresses = _addresses(settings, port, http_socket)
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
                await asyncio.gather(*(stop(_DRAIN_SECONDS) for stop in stops))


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


def _addresses(settings: Settings, port: int, http: socket.socket | None) -> Addresses:
    host = _in_url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host))
    scheme = "https" if settings.tls_cert else "http"
    return Addresses(f"{host}:{port}", f"{scheme}://{host}:{http.getsockname()[1]}" if http else "")


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
