"""The routes over gRPC, with reflection and the standard health service."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, contextmanager, suppress
from functools import partial
from typing import Any
from urllib.parse import unquote

import grpc
from google.protobuf import descriptor_pool
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from google.rpc.status_pb2 import Status
from grpc_health.v1 import health, health_pb2
from grpc_reflection.v1alpha import reflection
from grpc_status import rpc_status

from gyoji_service.server.access.addresses import caller_address, without_port
from gyoji_service.server.context import Call, preferred_language
from gyoji_service.server.errors import ApiError, details, too_slow, undecodable
from gyoji_service.server.node import Node
from gyoji_service.server.settings import MAX_MESSAGE_BYTES
from gyoji_service.server.streams import cut_off, in_step
from gyoji_service.server.transport.coder import Coder
from gyoji_service.server.transport.decoding import Encoded, decode
from gyoji_service.server.transport.routes import Route, routes
from gyoji_service.server.transport.use_cases import SERVICES

Context = grpc.aio.ServicerContext[Any, Any]

_CALLS_BESIDE_STREAMS = 10_000
# gRPC would inflate a few kilobytes to megabytes for every call at once, so the Coder does it. The
# option for that is not promised, so pyproject.toml has a ceiling on grpcio. With it, gRPC does not
# say whether a message is compressed. But no request begins as gzip or deflate do: the first is no
# field's tag, and the second that of a field 15 which is a number.
_COMPRESSED = (b"\x1f\x8b", b"\x78")
_IDLE_PATIENCES = 10
_LAST_ANSWERS_SECONDS = 0.5


class GrpcServer:
    def __init__(self, node: Node, coder: Coder, connections: int) -> None:
        self._node = node
        self._coder = coder
        self._patience = node.settings.limits.stalled_seconds
        self._in_flight = 0
        self._idle = asyncio.Event()
        self._idle.set()
        calls = node.settings.limits.streams + _CALLS_BESIDE_STREAMS
        self.server = server = grpc.aio.server(
            maximum_concurrent_rpcs=calls,
            options=[
                # Or a second server would silently share the port.
                ("grpc.so_reuseport", 0),
                ("grpc.enable_channelz", 0),
                ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
                ("grpc.per_message_decompression", 0),
                ("grpc.max_allowed_incoming_connections", connections),
                ("grpc.server.max_pending_requests", calls),
                ("grpc.server.max_pending_requests_hard_limit", calls),
                ("grpc.server_handshake_timeout_ms", _milliseconds(self._patience)),
                ("grpc.max_connection_idle_ms", _milliseconds(self._patience * _IDLE_PATIENCES)),
                ("grpc.keepalive_time_ms", 60_000),
                ("grpc.keepalive_permit_without_calls", 1),
                ("grpc.http2.min_ping_interval_without_data_ms", 5_000),
            ],
        )
        everything = routes(node)
        for service in SERVICES:
            own = [route for route in everything if route.method.containing_service is service]
            handlers = {route.method.name: self._handler(route) for route in own}
            server.add_generic_rpc_handlers(
                [grpc.method_handlers_generic_handler(service.full_name, handlers)]
            )
        names = [service.full_name for service in SERVICES]
        reflector = reflection.aio.ReflectionServicer(
            [*names, health.SERVICE_NAME, reflection.SERVICE_NAME]
        )
        _add_standard(server, reflection.SERVICE_NAME, reflector)
        _add_standard(server, health.SERVICE_NAME, _health(node, names))

    async def stop(self, seconds: float) -> None:
        """Wait for our own calls alone: streams of health and reflection never end."""
        stopping = asyncio.create_task(self.server.stop(seconds))
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._idle.wait()
        await asyncio.gather(stopping, self.server.stop(_LAST_ANSWERS_SECONDS))

    def _handler(self, route: Route) -> "grpc.RpcMethodHandler[Any, Any]":
        """Every call is taken as a stream of requests, so that its first can have a deadline."""

        async def unary(_: object, context: Context) -> bytes | None:
            call = self._call(context)
            try:
                request = await self._first_request(route, context, call)
                with self._in_progress():
                    return await route.answer(request, call)
            except ApiError as error:
                await _fail(context, error, call)
                return None

        async def streaming(_: object, context: Context) -> None:
            call = self._call(context)
            try:
                first = await self._first_request(route, context, call)
                two_way = route.method.client_streaming
                request = self._requests(first, route, context, call) if two_way else first
                with self._in_progress():
                    async with aclosing(route.stream(request, call)) as responses:
                        async for response in responses:
                            await in_step()
                            await context.write(response)
            except ApiError as error:
                await _fail(context, error, call)
            except asyncio.CancelledError:
                if not call.cut_off:
                    raise
                await _fail(context, cut_off(), call)

        if route.method.server_streaming:
            return grpc.stream_stream_rpc_method_handler(streaming)
        return grpc.stream_unary_rpc_method_handler(unary)

    async def _first_request(self, route: Route, context: Context, call: Call) -> Message:
        try:
            async with asyncio.timeout(self._patience):
                data = await context.read()
        except TimeoutError:
            raise route.count_failure(too_slow(self._patience)) from None
        if not isinstance(data, bytes):
            raise undecodable(route.method.input_type.name, "The call ended without one.")
        return await self._coder.decode(route, _encoded(data), call)

    async def _requests(
        self, first: Message, route: Route, context: Context, call: Call
    ) -> AsyncIterator[Message]:
        yield first
        while isinstance(data := await context.read(), bytes):
            yield await self._coder.decode(route, _encoded(data), call)

    @contextmanager
    def _in_progress(self) -> Iterator[None]:
        self._in_flight += 1
        self._idle.clear()
        try:
            yield
        finally:
            self._in_flight -= 1
            if not self._in_flight:
                self._idle.set()

    def _call(self, context: Context) -> Call:
        metadata: Any = context.invocation_metadata() or ()
        headers = dict(metadata)
        forwarded_for = (value for name, value in metadata if name == "x-forwarded-for")
        peer = without_port(unquote(context.peer().partition(":")[2]))
        return Call(
            authorization=headers.get("authorization", ""),
            language=preferred_language(headers.get("accept-language", "")),
            address=caller_address(peer, forwarded_for, self._node.settings.proxies),
        )


def _encoded(data: bytes) -> Encoded:
    return Encoded(data, compressed=data.startswith(_COMPRESSED))


def _milliseconds(seconds: int) -> int:
    """As an option of gRPC, which is a 32-bit number."""
    return min(seconds * 1000, 2**31 - 1)


async def _fail(context: Context, error: ApiError, call: Call) -> None:
    problem = error.problem(call.language)
    status = Status(code=error.code.value[0], message=problem.message)
    for detail in details(problem):
        status.details.add().Pack(detail)
    await context.abort_with_status(rpc_status.to_status(status))


def _add_standard(server: grpc.aio.Server, name: str, servicer: object) -> None:
    """One of gRPC's own services, with its requests read as ours are."""

    def read(kind: type[Message], data: bytes) -> Message:
        try:
            return decode(kind, _encoded(data))
        except ApiError:
            return kind()  # Nothing can be refused from here. It is answered as an empty one.

    def handler(method: Any) -> Any:
        shape = "_".join(
            "stream" if streams else "unary"
            for streams in (method.client_streaming, method.server_streaming)
        )
        return getattr(grpc, f"{shape}_rpc_method_handler")(
            getattr(servicer, method.name),
            partial(read, GetMessageClass(method.input_type)),
            GetMessageClass(method.output_type).SerializeToString,
        )

    methods = descriptor_pool.Default().FindServiceByName(name).methods
    handlers = {method.name: handler(method) for method in methods}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(name, handlers)])


def _health(node: Node, names: list[str]) -> object:
    servicer = health.aio.HealthServicer()
    reported: bool | None = None

    async def report(healthy: bool) -> None:
        nonlocal reported
        if healthy != reported:
            reported, states = healthy, health_pb2.HealthCheckResponse
            for name in ("", *names):
                await servicer.set(name, states.SERVING if healthy else states.NOT_SERVING)

    node.health_listeners.append(report)
    return servicer
