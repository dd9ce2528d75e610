"""The HTTP port's connections: how many there may be, and how long they may keep a node waiting.

Uvicorn has no deadline for a request or for an unread answer, and its one limit on connections
turns health checks away too. So its protocol is wrapped in one that has these. How uvicorn makes
a protocol is not promised, which is why pyproject.toml has a ceiling on its version.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from socket import socket
from typing import Any

import uvicorn
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gyoji_service.server.access.addresses import caller_address
from gyoji_service.server.errors import exhausted
from gyoji_service.server.transport.connect import error_json

_SLICE_BYTES = 16 * 2**10
_GUESTS = 32
_ALWAYS_SERVED = ("/healthz", "/metrics")
_TICKS_A_SWEEP = 5


class HttpServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, connections: int, patience_seconds: int) -> None:
        config.app = partial(self._serve_request, config.app)
        config.load()
        protocol: Any = partial(_Connection, self, config.http_protocol_class)
        config.http_protocol_class = protocol
        super().__init__(config)
        self.limit = connections
        self.patience_seconds = patience_seconds
        self.admitted: set[_Connection] = set()
        self._by_address: dict[str, dict[_Connection, None]] = {}
        self.guests: dict[_Connection, None] = {}
        """Those over the limit, oldest first, each here for one health check or one refusal."""

    def admit(self, new: "_Connection") -> None:
        """When all places are taken, the address that has most gives up its oldest."""
        if len(self.admitted) >= self.limit:
            most = max(self._by_address.values(), key=len)
            if len(most) > len(self._by_address.get(new.address, ())) + 1:
                self._drop(next(iter(most)))
        if len(self.admitted) < self.limit:
            self.admitted.add(new)
            self._by_address.setdefault(new.address, {})[new] = None
            return
        self.guests[new] = None
        if len(self.guests) > _GUESTS:
            self._drop(next(iter(self.guests)))

    def forget(self, connection: "_Connection") -> None:
        self.guests.pop(connection, None)
        if connection in self.admitted:
            self.admitted.remove(connection)
            del (own := self._by_address[connection.address])[connection]
            if not own:
                del self._by_address[connection.address]

    def _drop(self, connection: "_Connection") -> None:
        self.forget(connection)
        connection.abort()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals belong to whoever runs the node."""
        yield

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_A_SWEEP == 0:
            for connection in (*self.admitted, *self.guests):
                connection.check_deadline()
        return await super().on_tick(counter)

    async def _serve_request(self, app: Any, scope: Scope, receive: Receive, send: Send) -> None:
        connection: _Connection = scope["state"]["connection"]
        serve: ASGIApp = app
        if connection in self.guests and scope["path"] not in _ALWAYS_SERVED:
            message = f"This node has its {self.limit} HTTP connections. Try later."
            refusal = error_json(exhausted("TOO_MANY_CONNECTIONS", message))
            serve = JSONResponse(refusal, 429, {"connection": "close"})
        await connection.answer(serve, scope, receive, send)

    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        """A request that has not all come would only be refused."""
        for connection in (*self.admitted, *self.guests):
            if connection.is_receiving:
                connection.abort()
        await super().shutdown(sockets)


class _Connection(asyncio.Protocol):
    def __init__(self, server: HttpServer, protocol: Any, **arguments: Any) -> None:
        self._server = server
        self._http: asyncio.Protocol = protocol(**arguments | {"app_state": {"connection": self}})
        self._answering = 0
        self.is_receiving = self._is_unread = False
        self._since = time.monotonic()
        """When the caller was last given something to do."""

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        peer, *_ = transport.get_extra_info("peername") or [""]
        self.address = caller_address(peer, (), ())
        self._http.connection_made(transport)
        self._server.admit(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.forget(self)
        self._http.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        # The parser limits a head only if it comes in pieces.
        for start in range(0, len(data), _SLICE_BYTES):
            if not self._transport.is_closing():
                self._http.data_received(data[start : start + _SLICE_BYTES])

    def pause_writing(self) -> None:
        self._is_unread, self._since = True, time.monotonic()
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._is_unread = False
        self._http.resume_writing()

    async def answer(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        has_more, self._since = True, time.monotonic()

        async def receive_in_time() -> Message:
            nonlocal has_more
            self.is_receiving = has_more
            message = await receive()
            self.is_receiving = has_more = has_more and message.get("more_body", False)
            return message

        self._answering += 1
        try:
            await app(scope, receive_in_time, send)
        finally:
            self._answering -= 1
            self.is_receiving, self._since = False, time.monotonic()

    def check_deadline(self) -> None:
        is_the_callers_turn = self.is_receiving or self._is_unread or not self._answering
        # Twice as long for a reader, so that a stream which was cut off can still read why.
        patience = self._server.patience_seconds * (2 if self._is_unread else 1)
        if is_the_callers_turn and time.monotonic() - self._since >= patience:
            self.abort()

    def abort(self) -> None:
        self._transport.abort()
