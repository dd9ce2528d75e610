"""The HTTP port: Connect, the browser table, health and metrics."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from hashlib import sha256
from math import ceil
from os import PathLike
from pathlib import Path
from socket import socket
from typing import Any

import uvicorn
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from gyoji_domain.games import GAMES
from gyoji_domain.looks import MEDIA_TYPES, look_files, media_type
from gyoji_service.server.node import Node
from gyoji_service.server.transport.coder import Coder
from gyoji_service.server.transport.connect import ConnectApp
from gyoji_service.server.transport.connections import HttpServer
from gyoji_service.server.transport.routes import routes

_HEAD_BYTES = 32 * 2**10
_PAGE_HEADERS = {
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-cache",
}
_TYPES = {".html": "text/html; charset=utf-8", **MEDIA_TYPES}


class _WebTable(StaticFiles):
    def __init__(self, framed_by: Sequence[str]) -> None:
        """In a frame the table's script shows only the pages on which nobody can act."""
        super().__init__(directory=Path(__file__).parents[1] / "static", html=True, check_dir=False)
        ancestors = " ".join(framed_by) or "'none'"
        self._policy = f"default-src 'self'; img-src 'self' data:; frame-ancestors {ancestors}"

    def file_response(self, full_path: str | PathLike[str], *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(full_path, *args, **kwargs)
        if content_type := _TYPES.get(Path(full_path).suffix):
            response.headers["content-type"] = content_type
        response.headers.update(_PAGE_HEADERS | {"content-security-policy": self._policy})
        return response


def _look(request: Request) -> Response:
    """Starlette runs it in a thread."""
    kind, name = request.path_params["kind"], request.path_params["name"]
    if kind not in GAMES or (file := look_files(GAMES[kind]).get(name)) is None:
        return PlainTextResponse("Not Found", 404)
    data = file.read_bytes()
    headers = {**_PAGE_HEADERS, "etag": f'"{sha256(data).hexdigest()}"'}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return Response(data, media_type=media_type(name), headers=headers)


def serve_http(
    node: Node, coder: Coder, listener: socket, connections: int
) -> Callable[[float], Coroutine[Any, Any, None]]:
    """Gives what stops it, within so many seconds."""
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
        ssl_certfile=node.settings.tls_cert,
        ssl_keyfile=node.settings.tls_key,
    )
    server = HttpServer(config, connections, node.settings.limits.stalled_seconds)
    running = asyncio.create_task(server.serve([listener]))

    async def stop(seconds: float) -> None:
        config.timeout_graceful_shutdown, server.should_exit = ceil(seconds), True
        await running

    return stop


def http_app(node: Node, coder: Coder) -> ASGIApp:
    async def healthz(request: Request) -> Response:
        return PlainTextResponse(*(("ok\n", 200) if node.healthy else ("unavailable\n", 503)))

    async def metrics(request: Request) -> Response:
        return Response(generate_latest(node.metrics.registry), media_type=CONTENT_TYPE_LATEST)

    table = _WebTable(node.settings.origins)
    pages = Starlette(
        routes=[
            Route("/healthz", healthz),
            Route("/metrics", metrics),
            Route("/looks/{kind}/{name:path}", _look),
            Mount("/", GZipMiddleware(table)),
        ]
    )
    connect = ConnectApp(routes(node), coder)
    api = CORSMiddleware(
        connect.serve,
        allow_origins=node.settings.origins,
        allow_methods=["POST"],
        allow_headers=["*"],
        expose_headers=["grpc-status", "grpc-message", "grpc-status-details-bin"],
    )

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        await (api if scope["path"].startswith("/gyoji.api.") else pages)(scope, receive, send)

    return app
