"""Calls that outlive a node: retries, failover and streams that resume."""

import random
import re
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from hashlib import sha256
from math import inf
from pathlib import Path
from typing import Any, TypeVar

import grpc
from google.protobuf.message import Message

from gyoji.api.v1.audit_service_pb2 import ListSigningKeysRequest, ListSigningKeysResponse
from gyoji.api.v1.error_pb2 import Problem
from gyoji.api.v1.game_service_pb2 import Omit
from gyoji_client._signatures import handed_over
from gyoji_client._transport import Metadata, StreamingCall, Transport
from gyoji_client.errors import Exhausted, GyojiError, RolledBack, Unavailable, invalid
from gyoji_client.receipts import check_receipt
from gyoji_client.tls import Tls

M = TypeVar("M", bound=Message)

HEARTBEAT_SECONDS = 15.0
_LONG_WORK = 6
"""How many timeouts the server gets for a call that makes it think."""
_RETURN_SECONDS = 30
_CLOSED = "This client is closed."
_LOOPBACK = re.compile(r"(localhost|127(\.\d+){3}|\[::1\]):\d+")
_ADDRESS = re.compile(r"(\[[\w:.%]+\]|[\w.-]+):(\d{1,5})", re.ASCII)
_FIT_FOR_A_HEADER = re.compile(r"\w{1,64}", re.ASCII)
_OPTIONS = (
    ("grpc.enable_channelz", 0),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    # Or every retry would use a connection that has died without a word. A stream that gets its
    # heartbeats is never quiet for this long, so it sends no pings.
    ("grpc.keepalive_time_ms", 20_000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    # On a slow link the pings that size the window would time out behind a long download.
    ("grpc.http2.bdp_probe", 0),
    ("grpc.http2.lookahead_bytes", 4 * 2**20),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.max_metadata_size", 64 * 1024),
    ("grpc.max_receive_message_length", 64 * 2**20),
)


@dataclass
class Wire:
    """The nodes of one service, among which its games are shared out."""

    transport: type[Transport]
    addresses: Sequence[str]
    language: str
    omit: Omit | None
    tls: Tls | None
    timeout: float
    patience: float
    on_retry: Callable[[GyojiError], object] | None
    on_rollback: Callable[[RolledBack], object]
    server_key: str
    """The one that signed last, or that the program remembered."""
    on_new_key: Callable[[str, bool], object]
    streaming: bool
    receipts: Path | None
    """The file or folder in which all are saved."""
    saves_signed_seats: bool
    """Whether the program left it to the SDK, which saves those of its seats in signed games."""
    keys_in_order: dict[str, bool] = field(default_factory=dict)
    """Each key that has signed, and whether handovers lead to it from the first that was known."""
    _channels: dict[int, Transport] = field(default_factory=dict)
    _failed_at: dict[int, float] = field(default_factory=dict)
    """Of the nodes that have not answered since."""
    closed: bool = False

    def __post_init__(self) -> None:
        for address in self.addresses or [""]:
            parts = _ADDRESS.fullmatch(address)
            if not (parts and 0 < int(parts[2]) < 2**16):
                raise invalid("BAD_ADDRESS", f'"{address}" is not an address. Give HOST:PORT.')
        self._credentials = self.tls.credentials() if self.tls else None

    def metadata(self, token: str) -> Metadata:
        language = (("accept-language", self.language),)
        if not (token := token.strip()):
            return language
        if not (token.isascii() and token.isprintable()):
            raise invalid("BAD_TOKEN", "That is not a token: it has characters that none has.")
        return (*language, ("authorization", f"Bearer {token}"))

    async def call(
        self,
        request: Message,
        answer: type[M],
        metadata: Metadata,
        *,
        long: bool = False,
        wait: float = 0,
    ) -> M:
        """Send the same request until some node answers it. It asks the node to `wait` so long."""
        timeout = wait + (self.timeout * _LONG_WORK if long else self.timeout)
        metadata += _naming_the_game(request)
        outage = Outage(self)
        while True:
            node = self.node_for(request)
            try:
                response: M = await self._channel(node).call(request, answer, metadata, timeout)
            except Unavailable as error:
                await outage.sit_out(error, node)
            else:
                self._failed_at.pop(node, None)
                await self._vouch_for(response, request)
                return response

    async def pages(
        self, request: Any, answer: type[Message], items: str, metadata: Metadata
    ) -> AsyncIterator[Any]:
        while True:
            page: Any = await self.call(request, answer, metadata)
            for item in getattr(page, items):
                yield item
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    async def gather(self, request: Message, answer: type[M], metadata: Metadata) -> list[M]:
        """All of a stream that ends. If it is cut, it starts again."""
        outage = Outage(self)
        while True:
            node, messages = self.node_for(request), []
            try:
                with closing(self.open(node, request, answer, metadata)) as stream:
                    while (message := await stream.receive(self.timeout * _LONG_WORK)) is not None:
                        messages.append(message)
            except Unavailable as error:
                await outage.sit_out(error, node)
            else:
                return messages

    async def follow(
        self, request: Message, answer: type[M], metadata: Metadata
    ) -> AsyncGenerator[M, None]:
        """A stream with no end. The caller keeps `request` at the place from which to resume."""
        outage = Outage(self)
        while True:
            node = self.node_for(request)
            try:
                with closing(self.open(node, request, answer, metadata)) as stream:
                    while True:
                        yield await self.listen(stream)
                        outage = Outage(self)
            except (Unavailable, Exhausted) as error:
                await outage.sit_out(error, node)

    async def listen(self, stream: StreamingCall, *, sent: Message | None = None) -> Any:
        """The next message of a stream that should never end, nor miss a heartbeat."""
        message = await stream.receive(self.timeout + (0 if sent else HEARTBEAT_SECONDS))
        if message is None:
            problem = Problem(message="The server ended the stream.")
            raise Unavailable(grpc.StatusCode.UNAVAILABLE, problem)
        await self._vouch_for(message, sent)
        return message

    def open(
        self, node: int, first: Message, answer: type[Message], metadata: Metadata
    ) -> StreamingCall:
        return self._channel(node).open(first, answer, metadata + _naming_the_game(first))

    async def _vouch_for(self, answer: Message, sent: Message | None) -> None:
        receipt = check_receipt(answer, sent)
        if receipt is None or (key := receipt.public_key) in self.keys_in_order:
            return
        known, is_expected = self.server_key, True
        if known and key != known:
            listed = await self.call(ListSigningKeysRequest(), ListSigningKeysResponse, ())
            is_expected = handed_over(listed.keys, known, key)
        self.keys_in_order[key] = is_expected and self.keys_in_order.get(known, True)
        self.server_key = key
        if key != known:
            self.on_new_key(key, is_expected)

    def node_for(self, request: Message) -> int:
        """All clients take a game to the same node, so that no other need hold it in memory.

        A call about no game goes to the first. Nodes that have failed come last.
        """
        nodes = list(range(len(self.addresses)))
        if nodes[1:] and (game_id := _game_of(request)):
            nodes.sort(
                key=lambda node: sha256(f"{self.addresses[node]} {game_id}".encode()).digest()
            )
        chosen = min(nodes, key=lambda node: self._failed_at.get(node, -inf))
        for node in nodes[: nodes.index(chosen)]:
            if time.monotonic() - self._failed_at.get(node, inf) > _RETURN_SECONDS:
                self.leave(node)
                self.transport.in_background(self._see_if_back(node))
        return chosen

    def leave(self, node: int) -> None:
        self._failed_at[node] = time.monotonic()

    async def _see_if_back(self, node: int) -> None:
        """Not by a call that anyone waits for, since a dead node can take long to fail."""
        with suppress(GyojiError, RuntimeError, ValueError):  # The last two: it has been closed.
            request = ListSigningKeysRequest()
            await self._channel(node).call(request, ListSigningKeysResponse, (), self.timeout)
            self._failed_at.pop(node, None)

    async def close(self) -> None:
        self.closed = True
        while self._channels:
            await self._channels.popitem()[1].close()

    def _channel(self, node: int) -> Transport:
        if self.closed:
            raise RuntimeError(_CLOSED)
        if node not in self._channels:
            address = self.addresses[node]
            options: list[tuple[str, int | str]] = [*_OPTIONS]
            if _LOOPBACK.fullmatch(address):
                options.append(("grpc.enable_http_proxy", 0))
            if self.tls and self.tls.server_name:
                options.append(("grpc.ssl_target_name_override", self.tls.server_name))
            self._channels.setdefault(node, self.transport(address, self._credentials, options))
        return self._channels[node]


def _game_of(request: Message) -> str:
    game_id: str = getattr(getattr(request, "watch", request), "game_id", "")
    return game_id if _FIT_FOR_A_HEADER.fullmatch(game_id) else ""


def _naming_the_game(request: Message) -> Metadata:
    """The header by which a balancer can keep a game on one node."""
    return (("gyoji-game", game_id),) if (game_id := _game_of(request)) else ()


class Outage:
    """A run of failures with no success between them."""

    __slots__ = ("_failures", "_since", "_wire")

    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self._failures = 0
        self._since = 0.0

    async def sit_out(self, error: GyojiError, node: int) -> None:
        """Get ready for another try, or raise if patience has run out."""
        wire, now = self._wire, time.monotonic()
        if wire.closed:  # That is what broke the call, and the server is not at fault.
            raise RuntimeError(_CLOSED)
        if not self._failures:
            self._since = now
        self._failures += 1
        rounds, tried = divmod(self._failures, len(wire.addresses))
        wire.leave(node)
        if rounds and now - self._since >= wire.patience:
            if error.reason or not isinstance(error, Unavailable):
                raise error
            doubt = "that you trust its certificate's CA" if wire.tls else "whether it needs TLS"
            advice = f"Check that a server has its gRPC port there, and {doubt}."
            message = f"No answer from {', '.join(wire.addresses)}. {advice}\n{error.message}"
            raise Unavailable(error.code, Problem(message=message)) from None
        if wire.on_retry:
            wire.on_retry(error)
        if not tried or isinstance(error, Exhausted):
            # Jitter keeps a restarted node's clients from all coming back at once.
            await wire.transport.pause(min(0.05 * 2 ** min(rounds, 5), 1) * random.uniform(0.5, 1))
