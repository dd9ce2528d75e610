"""The routes over Connect and gRPC-Web, for browsers and curl."""

import base64
import gzip
from collections.abc import AsyncIterator
from contextlib import ExitStack, aclosing
from contextvars import ContextVar
from typing import Any

from connectrpc.code import Code
from connectrpc.errors import ConnectError, ErrorDetail
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message as ProtoMessage
from protobuf.wkt import Any as PackedDetail
from protobuf.wkt import Struct
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import Message, Receive, Scope, Send

from gyoji_domain.engine.voice import Language
from gyoji_service.server.access.addresses import caller_address
from gyoji_service.server.context import Call, preferred_language
from gyoji_service.server.errors import ApiError, details
from gyoji_service.server.transport.coder import Coder
from gyoji_service.server.transport.decoding import Encoded, Format, check_size
from gyoji_service.server.transport.routes import SMALL_BYTES, Route

Context = RequestContext[Any, Any]

_CALL: ContextVar[Call] = ContextVar("call")
_ENVELOPE_BYTES = 5
_FORMATS: tuple[Format, ...] = ("proto", "json")
_GRPC_WEB = ("application/grpc-web", *(f"application/grpc-web+{name}" for name in _FORMATS))
_UNARY_TYPES = (*(f"application/{name}" for name in _FORMATS), *_GRPC_WEB)
_STREAM_TYPES = (*(f"application/connect+{name}" for name in _FORMATS), *_GRPC_WEB)


class ConnectApp(ConnectASGIApplication[list[Route]]):
    def __init__(self, routes: list[Route], coder: Coder) -> None:
        self._routes = {_path(r): r for r in routes if not r.method.client_streaming}
        endpoints = {path: _endpoint(route, coder) for path, route in self._routes.items()}
        super().__init__(
            service=routes,
            endpoints=lambda _: endpoints,
            read_max_bytes=None,  # Each route has its own limit.
            compressions=[_Gzip()],
            codecs=map(_Codec, _FORMATS),
        )

    @property
    def path(self) -> str:
        return "/"

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The application, with a sentence for the slips that it answers with no body."""
        content_type = (
            Headers(scope=scope).get("content-type", "").partition(";")[0].strip().lower()
        )
        if (route := self._routes.get(scope["path"])) is None:
            status, advice = 404, "There is no such call over HTTP. See the API reference."
        elif content_type in (_STREAM_TYPES if route.method.server_streaming else _UNARY_TYPES):
            return await self._call(route, scope, receive, send)
        else:
            status, advice = 415, _advice(route, content_type)
        error = {"code": "unimplemented", "message": advice}
        # A gRPC client shows these, and not the body.
        headers = {"grpc-status": "12", "grpc-message": advice} if "grpc" in content_type else None
        return await JSONResponse(error, status, headers)(scope, receive, send)

    async def _call(self, route: Route, scope: Any, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        peer = scope["client"][0] if scope["client"] else ""
        call = Call(
            authorization=headers.get("authorization", ""),
            language=preferred_language(headers.get("accept-language", "")),
            address=caller_address(
                peer, headers.getlist("x-forwarded-for"), route.node.settings.proxies
            ),
        )
        received, arriving = 0, ExitStack()
        _CALL.set(call)

        async def receive_within_limits() -> Any:
            nonlocal received
            message = await receive()
            size = len(message.get("body", b""))
            received += size
            try:
                check_size(route.request_type, received - _ENVELOPE_BYTES)
                if received > SMALL_BYTES:
                    arriving.enter_context(route.holding(call, size))
            except ApiError as error:
                route.count_failure(error)
                raise _connect_error(error, "en") from None
            if not message.get("more_body"):
                arriving.close()
            return message

        async def send_unbuffered(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Or nginx holds a stream's messages back until it has a buffer full.
                message["headers"].append((b"x-accel-buffering", b"no"))
            await send(message)

        sender: Any = send_unbuffered if route.method.server_streaming else send
        with arriving:
            await self(scope, receive_within_limits, sender)


# The library would decode and inflate on the event loop, where 4 KiB of gzipped JSON can take 14 s.
# These three leave both to the Coder. They bend its interfaces, so pyproject.toml pins its version.
class _Gzipped(bytes):
    pass


class _Gzip:
    def name(self) -> str:
        return "gzip"

    def compress(self, data: bytes | bytearray | memoryview) -> bytes:
        return gzip.compress(data, compresslevel=1)

    def decompress(
        self, data: bytes | bytearray | memoryview, read_max_bytes: int | None = None
    ) -> bytes:
        return _Gzipped(data)


class _Codec:
    def __init__(self, format: Format) -> None:
        self._format = format

    def name(self) -> str:
        return self._format

    def encode(self, message: bytes) -> bytes:
        return message

    def decode(self, data: bytes | bytearray, message_class: type[Any]) -> Any:
        return Encoded(bytes(data), self._format, compressed=isinstance(data, _Gzipped))


class _Detail(ErrorDetail):
    """It is sent as JSON too, under `debug`, for callers that cannot decode protobuf."""

    def __init__(self, detail: ProtoMessage) -> None:
        url = f"type.googleapis.com/{detail.DESCRIPTOR.full_name}"
        super().__init__(PackedDetail(type_url=url, value=detail.SerializeToString()))
        self._detail = detail

    def value(self, *_: Any) -> Any:
        return Struct.from_python(MessageToDict(self._detail))


def error_json(error: ApiError) -> dict[str, Any]:
    """A failure in Connect's form, for refusing a request before the library has it."""
    problem = error.problem("en")
    packed = [
        {
            "type": detail.DESCRIPTOR.full_name,
            "value": base64.b64encode(detail.SerializeToString()).decode().rstrip("="),
            "debug": MessageToDict(detail),
        }
        for detail in details(problem)
    ]
    return {"code": Code[error.code.name].value, "message": problem.message, "details": packed}


def _path(route: Route) -> str:
    return f"/{route.method.containing_service.full_name}/{route.method.name}"


def _advice(route: Route, content_type: str) -> str:
    if content_type.startswith("application/grpc-web-text"):
        return "grpc-web-text is not served. Use binary gRPC-Web (`mode=grpcweb`), or Connect."
    if route.method.server_streaming:
        return (
            "This call streams. Send a POST with `content-type: application/connect+json`, and"
            " before the JSON put a zero byte and its length in four bytes."
            " gRPC has a port of its own."
        )
    return "Send a POST with `content-type: application/json`. gRPC has a port of its own."


def _endpoint(route: Route, coder: Coder) -> Any:
    async def unary(request: Encoded, context: Context) -> bytes:
        call = _CALL.get()
        try:
            response = await route.answer(await coder.decode(route, request, call), call)
            return await coder.encode(route, response, request.format, call)
        except ApiError as error:
            raise _connect_error(error, call.language) from None

    async def streaming(request: Encoded, context: Context) -> AsyncIterator[bytes]:
        call = _CALL.get()
        try:
            decoded = await coder.decode(route, request, call)
            async with aclosing(route.stream(decoded, call)) as responses:
                async for response in responses:
                    yield await coder.encode(route, response, request.format, call)
        except ApiError as error:
            raise _connect_error(error, call.language) from None

    streams = route.method.server_streaming
    method = MethodInfo(
        name=route.method.name,
        service_name=route.method.containing_service.full_name,
        input=Encoded,
        output=bytes,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.SERVER_STREAM if streams else StreamType.UNARY,
    )
    return Endpoint.server_stream(method, streaming) if streams else Endpoint.unary(method, unary)


def _connect_error(error: ApiError, language: Language) -> ConnectError:
    problem = error.problem(language)
    return ConnectError(Code[error.code.name], problem.message, map(_Detail, details(problem)))
