"""The only part of the SDK that exists twice: waiting for gRPC, with asyncio and by blocking.

Everything else is written once, as coroutines. The blocking transport's coroutines never
suspend, so `_blocking` can run them to the end with no event loop.
"""

import asyncio
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, ClassVar, TypeVar

import grpc
from google.protobuf.message import Message
from grpc_status import rpc_status

from gyoji.api.v1.error_pb2 import Problem
from gyoji_client.errors import GyojiError, Unavailable, error_for

Metadata = tuple[tuple[str, str], ...]

T = TypeVar("T")

_TASKS: set[asyncio.Task[None]] = set()  # The loop itself keeps no task alive.


class StreamingCall(ABC):
    """One streaming call."""

    @abstractmethod
    def send(self, request: Message) -> None:
        """Queue a message. It is on its way by the time that `receive` waits."""

    @abstractmethod
    async def receive(self, seconds: float) -> Any:
        """The next message, or None at the end. Raises GyojiError."""

    @abstractmethod
    def close(self) -> None: ...


class Transport(ABC):
    """A channel to one node."""

    _api: ClassVar[Any]

    def __init__(
        self,
        address: str,
        credentials: grpc.ChannelCredentials | None,
        options: Sequence[tuple[str, int | str]],
    ) -> None:
        self._methods: dict[type[Message], Any] = {}
        if credentials is None:
            self._channel = self._api.insecure_channel(address, options)
        else:
            self._channel = self._api.secure_channel(address, credentials, options)

    @abstractmethod
    async def call(
        self, request: Message, answer: type[Message], metadata: Metadata, seconds: float
    ) -> Any:
        """One unary call. Raises GyojiError."""

    @abstractmethod
    def open(self, first: Message, answer: type[Message], metadata: Metadata) -> StreamingCall: ...

    @staticmethod
    @abstractmethod
    def in_background(work: Coroutine[Any, Any, None]) -> None: ...

    @staticmethod
    @abstractmethod
    async def pause(seconds: float) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...

    def _method(self, answer: type[Message], shape: str) -> Any:
        if answer not in self._methods:
            rpc = _rpc(answer)
            path = f"/{rpc.containing_service.full_name}/{rpc.name}"
            bind = getattr(self._channel, shape)
            self._methods[answer] = bind(path, _serialise, answer.FromString)
        return self._methods[answer]


class AsyncTransport(Transport):
    _api: ClassVar[Any] = grpc.aio

    async def call(
        self, request: Message, answer: type[Message], metadata: Metadata, seconds: float
    ) -> Any:
        method = self._method(answer, "unary_unary")
        try:
            return await method(request, metadata=metadata, timeout=seconds)
        except grpc.RpcError as error:
            raise _translate(error) from None

    def open(self, first: Message, answer: type[Message], metadata: Metadata) -> StreamingCall:
        if not _rpc(answer).client_streaming:
            return _AsyncCall(self._method(answer, "unary_stream")(first, metadata=metadata))
        stream = _AsyncCall(self._method(answer, "stream_stream")(metadata=metadata))
        stream.send(first)
        return stream

    @staticmethod
    def in_background(work: Coroutine[Any, Any, None]) -> None:
        _TASKS.add(task := asyncio.create_task(work))
        task.add_done_callback(_TASKS.discard)

    @staticmethod
    async def pause(seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def close(self) -> None:
        await self._channel.close()


class _AsyncCall(StreamingCall):
    def __init__(self, call: Any) -> None:
        self._call = call
        self._outbox: list[Message] = []

    def send(self, request: Message) -> None:
        self._outbox.append(request)

    async def receive(self, seconds: float) -> Any:
        try:
            async with asyncio.timeout(seconds):
                while self._outbox:
                    with suppress(asyncio.InvalidStateError):  # It has ended: `read` says why.
                        await self._call.write(self._outbox.pop(0))
                message = await self._call.read()
        except grpc.RpcError as error:
            raise _translate(error) from None
        except TimeoutError:
            raise _silence(seconds) from None
        return message if isinstance(message, Message) else None

    def close(self) -> None:
        self._call.cancel()


class BlockingTransport(Transport):
    _api: ClassVar[Any] = grpc

    async def call(
        self, request: Message, answer: type[Message], metadata: Metadata, seconds: float
    ) -> Any:
        try:
            return self._method(answer, "unary_unary")(request, metadata=metadata, timeout=seconds)
        except grpc.RpcError as error:
            raise _translate(error) from None

    def open(self, first: Message, answer: type[Message], metadata: Metadata) -> StreamingCall:
        outbox: SimpleQueue[Message | None] = SimpleQueue()
        if _rpc(answer).client_streaming:
            outbox.put(first)
            call = self._method(answer, "stream_stream")(iter(outbox.get, None), metadata=metadata)
        else:
            call = self._method(answer, "unary_stream")(first, metadata=metadata)
        return _BlockingCall(call, outbox)

    @staticmethod
    def in_background(work: Coroutine[Any, Any, None]) -> None:
        threading.Thread(target=finish, args=[work], daemon=True).start()

    @staticmethod
    async def pause(seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251

    async def close(self) -> None:
        self._channel.close()


class _BlockingCall(StreamingCall):
    def __init__(self, call: Any, outbox: SimpleQueue[Message | None]) -> None:
        self._call = call
        self._outbox = outbox
        self._due = float("inf")
        self._ended = threading.Event()
        if call.add_callback(self._ended.set):
            threading.Thread(target=self._cut_when_silent, daemon=True).start()

    def send(self, request: Message) -> None:
        self._outbox.put(request)

    async def receive(self, seconds: float) -> Any:
        self._due = due = time.monotonic() + seconds
        try:
            return next(self._call, None)
        except grpc.RpcError as error:
            raise _silence(seconds) if time.monotonic() > due else _translate(error) from None
        finally:
            self._due = float("inf")

    def close(self) -> None:
        self._call.cancel()
        self._ended.set()

    def _cut_when_silent(self) -> None:
        """A blocking read takes no timeout, and a node can die without hanging up."""
        while not self._ended.wait(0.5):
            if time.monotonic() > self._due:
                self.close()
        self._outbox.put(None)


def finish(coroutine: Coroutine[Any, Any, T]) -> T:
    """Over the blocking transport a coroutine never suspends, so one step is all of it."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    raise AssertionError("A blocking call tried to suspend.")


def _serialise(message: Message) -> bytes:
    return message.SerializeToString()


def _rpc(answer: type[Message]) -> Any:
    """Each RPC has an answer of its own, in its service's file."""
    (service,) = answer.DESCRIPTOR.file.services_by_name.values()
    return next(rpc for rpc in service.methods if rpc.output_type is answer.DESCRIPTOR)


def _silence(seconds: float) -> Unavailable:
    problem = Problem(message=f"The server sent nothing for {seconds:g} seconds.")
    return Unavailable(grpc.StatusCode.DEADLINE_EXCEEDED, problem)


def _translate(error: Any) -> GyojiError:
    problem = Problem(message=error.details() or error.code().name)
    with suppress(ValueError):  # A proxy has changed the status, so the details are not its own.
        for detail in status.details if (status := rpc_status.from_call(error)) else ():
            detail.Unpack(problem)
    return error_for(error.code(), problem)
