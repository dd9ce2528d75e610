"""The raw API for tests, over gRPC or straight into a node: `await api.GetGame(game_id=…)`."""

import asyncio
import uuid
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass

import grpc
import pytest
from google.protobuf.message_factory import GetMessageClass
from google.rpc.status_pb2 import Status

from gyoji.api.v1.error_pb2 import Problem
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED
from gyoji_service.server.context import Call
from gyoji_service.server.errors import ApiError
from gyoji_service.server.transport.routes import routes
from gyoji_service.server.transport.use_cases import SERVICES

METHODS = {method.name: method for service in SERVICES for method in service.methods}
CONCEDE = {"concede": {}}
END_TURN = {"animals": {"end_turn": {}}}
KEEP_HAND = {"choose": {}}


class Failure(Exception):
    def __init__(self, code, problem):
        super().__init__(f"{code.name} {problem.reason}: {problem.message}")
        self.code = code.name
        self.problem = problem


@contextmanager
def fails(code, reason=None):
    with pytest.raises(Failure) as caught:
        yield caught
    assert caught.value.code == code, caught.value
    assert reason in (None, caught.value.problem.reason), caught.value
    assert caught.value.problem.message


def request_for(name, /, **fields):
    kind = GetMessageClass(METHODS[name].input_type)
    if "request_id" in kind.DESCRIPTOR.fields_by_name:
        fields.setdefault("request_id", str(uuid.uuid4()))
    return kind(**fields)


class Api:
    address = ""

    def calling_from(self, address):
        """A real server believes it if it was started with `--trust-proxy 127.0.0.1`."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), address=address)
        return twin

    def __getattr__(self, name):
        method = METHODS[name]

        def call(requests=None, *, token="", language="en", **fields):
            request = requests or request_for(name, **fields)
            send = self.stream if method.server_streaming else self.unary
            return send(method, request, f"Bearer {token}" if token else "", language)

        return call

    async def sheep(self, **creation):
        created = await self.CreateGame(sheep={}, **creation)
        return await self.sit(created, 0)

    async def animals(self, decks=("carnivores", "ocean"), **creation):
        created = await self.CreateGame(animals={}, **creation)
        if "position" in creation:
            return [await self.sit(created, seat) for seat in (0, 1)]
        return [await self.sit(created, n, deck={"name": deck}) for n, deck in enumerate(decks)]

    async def sit(self, created, seat, **joining):
        joined = await self.JoinGame(
            game_id=created.game_id, invite=created.invites[seat], **joining
        )
        return Seat(self, created.game_id, joined.token, seat)


class GrpcApi(Api):
    def __init__(self, channel):
        self.channel = channel

    async def unary(self, method, request, authorization, language):
        with _as_failure():
            stub = self._stub(self.channel.unary_unary, method)
            return await stub(
                request, metadata=_headers(authorization, language, self.address), timeout=60
            )

    async def stream(self, method, request, authorization, language):
        kind = self.channel.stream_stream if method.client_streaming else self.channel.unary_stream
        call = self._stub(kind, method)(
            request, metadata=_headers(authorization, language, self.address)
        )
        try:
            with _as_failure():
                async for response in call:
                    yield response
        finally:
            call.cancel()

    def _stub(self, kind, method):
        return kind(
            f"/{method.containing_service.full_name}/{method.name}",
            lambda request: request if isinstance(request, bytes) else request.SerializeToString(),
            GetMessageClass(method.output_type).FromString,
        )


class NodeApi(Api):
    def __init__(self, node):
        self.node = node
        self._routes = {route.method.name: route for route in routes(node)}

    async def unary(self, method, request, authorization, language):
        with _as_failure(language):
            route = self._routes[method.name]
            response = await route.answer(request, Call(authorization, language, self.address))
            return route.response_type.FromString(response)

    async def stream(self, method, request, authorization, language):
        route = self._routes[method.name]
        responses = route.stream(request, Call(authorization, language, self.address))
        try:
            with _as_failure(language):
                async for response in responses:
                    yield route.response_type.FromString(response)
        finally:
            await responses.aclose()


@dataclass
class Seat:
    api: Api
    game_id: str
    token: str
    seat: int | None = None

    def __getattr__(self, name):
        """Any call about this game, with this token."""
        call = getattr(self.api, name)
        return lambda **fields: call(game_id=self.game_id, token=self.token, **fields)

    def as_(self, token):
        return Seat(self.api, self.game_id, token)

    def at(self, api):
        return Seat(api, self.game_id, self.token, self.seat)

    async def game(self, **fields):
        return (await self.GetGame(**fields)).game

    async def events(self, **fields):
        return list((await self.ListEvents(**fields)).events)

    async def move(self, command=None, **fields):
        """That command, or else the first legal one."""
        game = await self.game()
        command = game.legal_actions[0].command if command is None else command
        return await self.SubmitCommand(expected_version=game.version, command=command, **fields)

    async def finish(self):
        while (game := await self.game()).status != GAME_STATUS_FINISHED:
            await self.move()
        return game

    async def record(self):
        return b"".join([part.chunk async for part in self.ExportRecord()])


@asynccontextmanager
async def connect(address, credentials=None, options=()):
    options = [
        ("grpc.use_local_subchannel_pool", 1),
        ("grpc.initial_reconnect_backoff_ms", 100),
        ("grpc.max_reconnect_backoff_ms", 200),
        *options,
    ]
    if credentials:
        channel = grpc.aio.secure_channel(address, credentials, options)
    else:
        channel = grpc.aio.insecure_channel(address, options)
    async with channel:
        yield GrpcApi(channel)


async def take(stream, count, field="game"):
    """The next messages of a stream that have that field."""
    found = []
    async with asyncio.timeout(60):
        while len(found) < count:
            if (message := await anext(stream)).HasField(field):
                found.append(message)
    return found


async def eventually(question):
    """The first true answer."""
    async with asyncio.timeout(60):
        while not (answer := await question()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return answer


def _headers(authorization, language, address):
    given = {
        "accept-language": language,
        "authorization": authorization,
        "x-forwarded-for": address,
    }
    return [(name, value) for name, value in given.items() if value]


@contextmanager
def _as_failure(language="en"):
    try:
        yield
    except ApiError as error:
        raise Failure(error.code, error.problem(language)) from None
    except grpc.aio.AioRpcError as error:
        problem = Problem(message=error.details())
        status = (error.trailing_metadata() or {}).get("grpc-status-details-bin", b"")
        for detail in Status.FromString(status).details:
            detail.Unpack(problem)
        raise Failure(error.code(), problem) from None
