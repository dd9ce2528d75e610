"""Making the moves that arrive on a play stream, one at a time and in order."""

import asyncio
from collections.abc import AsyncIterator

from gyoji.api.v1.game_service_pb2 import PlayRequest, PlayResponse, SubmitCommandRequest
from gyoji_service.server.access.callers import Caller
from gyoji_service.server.calls.common import validation, writes
from gyoji_service.server.calls.common.following import Follower
from gyoji_service.server.errors import as_api_error, invalid
from gyoji_service.server.games.async_store import unattended
from gyoji_service.server.games.cached_game import CachedGame
from gyoji_service.server.games.committer import Write
from gyoji_service.server.node import Node
from gyoji_service.store.step import Step


class Mover:
    """It has a task of its own, so that the end of the stream cannot cut a move short."""

    def __init__(
        self,
        node: Node,
        cached: CachedGame,
        caller: Caller,
        follower: Follower,
        requests: AsyncIterator[PlayRequest],
    ) -> None:
        self._node = node
        self._cached = cached
        self._caller = caller
        self._follower = follower
        self._answer = PlayResponse()
        self._made: tuple[Step, Write] | None = None
        self._answered = asyncio.Event()
        self._answered.set()
        self._moving = self._closed = False
        self.has_an_answer = False
        self._task = unattended(self._make_moves(requests))
        self._task.add_done_callback(lambda _: follower.stream.wake.set())

    def has_ended(self) -> bool:
        """Whether the caller has finished sending. Raises if a request could not be read."""
        if self._task.done():
            self._task.result()
        return self._task.done()

    async def answer(self) -> PlayResponse:
        """Call this once the follower has sent all that came before the move."""
        answer, follower = self._answer, self._follower
        if self._made:
            await follower.update(answer, *self._made)
        else:
            follower.stream.sending()
        self.has_an_answer, self._made, follower.held_after = False, None, None
        self._answered.set()
        return answer

    def close(self) -> None:
        self._closed = True
        if not self._moving:
            self._task.cancel()

    async def _make_moves(self, requests: AsyncIterator[PlayRequest]) -> None:
        async for request in requests:
            await self._answered.wait()
            self._answered.clear()
            self._moving = True
            await self._make(request.submit)
            if self._closed:
                return
            self._moving, self.has_an_answer = False, True
            self._follower.stream.wake.set()

    async def _make(self, request: SubmitCommandRequest) -> None:
        cached, follower = self._cached, self._follower
        call = follower.stream.call
        self._answer = answer = PlayResponse(request_id=request.request_id[: validation.ID_LENGTH])
        # Any later version may turn out to be this move's, which is sent only as its answer.
        follower.held_after = len(cached.hashes)
        try:
            self._node.gate.charge(call, cost_of(request))
            if request.game_id != cached.game_id:
                raise invalid("After the `watch`, send only `submit`, with its `game_id`.")
            write = writes.move(self._caller, request)
            step = await self._node.committer.write_unshielded(cached, write)
        except Exception as error:
            failure = as_api_error(error)
            answer.code = failure.code.value[0]
            answer.problem.CopyFrom(failure.problem(call.language))
        else:
            self._made, follower.held_after = (step, write), step.version - 1


def cost_of(request: SubmitCommandRequest) -> int:
    """No limit blocks a concession."""
    return 0 if request.command.HasField("concede") else 1
