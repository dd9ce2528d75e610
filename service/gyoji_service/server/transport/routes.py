"""What both transports serve: the use cases, with their failures counted and made safe."""

import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import AbstractContextManager, aclosing, nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import structlog
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from gyoji_service.server.context import Call
from gyoji_service.server.errors import ApiError, as_api_error
from gyoji_service.server.node import Node
from gyoji_service.server.prepared import Reply
from gyoji_service.server.streams import shutting_down
from gyoji_service.server.transport.use_cases import USE_CASES
from gyoji_service.store.errors import Damaged

SMALL_BYTES = 16 * 2**10

log = structlog.get_logger()


@dataclass(frozen=True)
class Route:
    """A use case that gives encoded responses. Its only failure is ApiError, counted and logged."""

    node: Node
    method: MethodDescriptor
    use_case: Callable[..., Any]

    @cached_property
    def request_type(self) -> type[Message]:
        return GetMessageClass(self.method.input_type)

    @cached_property
    def response_type(self) -> type[Message]:
        return GetMessageClass(self.method.output_type)

    def holding(self, call: Call, size: int) -> AbstractContextManager[None]:
        """Room for so many bytes of a request."""
        self.node.gate.recognise(call)
        return self.node.jobs.uploads.holding(call.party, size)

    async def answer(self, request: Message, call: Call) -> bytes:
        started = time.perf_counter()
        try:
            self._refuse_if_draining()
            with self._kept(request, call):
                response: Reply[Message] = await self.use_case(self.node, request, call)
        except Exception as error:
            raise await self._failure(error) from None
        self.node.metrics.calls(self.method.name, "OK").inc()
        self.node.metrics.seconds(self.method.name).observe(time.perf_counter() - started)
        return response.SerializeToString()

    async def stream(
        self, request: Message | AsyncIterator[Message], call: Call
    ) -> AsyncGenerator[bytes]:
        try:
            self._refuse_if_draining()
            with self._kept(request, call):
                async with aclosing(self.use_case(self.node, request, call)) as responses:
                    async for response in responses:
                        yield response.SerializeToString()
        except Exception as error:
            raise await self._failure(error) from None
        self.node.metrics.calls(self.method.name, "OK").inc()

    def _kept(self, request: object, call: Call) -> AbstractContextManager[None]:
        """A request stays in memory for as long as its call lasts."""
        size = request.ByteSize() if isinstance(request, Message) else 0
        return self.holding(call, size) if size > SMALL_BYTES else nullcontext()

    def _refuse_if_draining(self) -> None:
        if self.node.streams.draining:
            raise shutting_down()

    async def _failure(self, error: Exception) -> ApiError:
        if isinstance(error, Damaged):
            await self.node.games.examine(error.stream)
        return self.count_failure(error)

    def count_failure(self, error: Exception) -> ApiError:
        failure = as_api_error(error)
        self.node.metrics.calls(self.method.name, failure.code.name).inc()
        log.debug("refused", method=self.method.name, code=failure.code.name, reason=failure.reason)
        return failure


def routes(node: Node) -> list[Route]:
    return [Route(node, rpc, use_case) for rpc, use_case in USE_CASES]
