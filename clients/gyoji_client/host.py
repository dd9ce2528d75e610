"""A host's hold on one of its games: the powers that need no judgment of the rules."""

from typing import Any

from google.protobuf.message import Message

from gyoji.api.v1 import judge_service_pb2 as judging
from gyoji_client._requests import Time, duration_of, unguessable
from gyoji_client.table import AsyncTable, M, Update


class AsyncHost(AsyncTable):
    """Each of these calls adds a commit that the players see. Get one from `AsyncClient.host`."""

    async def pause(self, *, stop_play: bool = False) -> Update:
        """Stop the clocks, and with `stop_play` the players too."""
        request = judging.SwitchClockRequest(paused=True, stop_play=stop_play)
        return await self._write(request, judging.SwitchClockResponse)

    async def resume(self) -> Update:
        """Start the clocks, and play, again."""
        request = judging.SwitchClockRequest(paused=False)
        return await self._write(request, judging.SwitchClockResponse)

    async def add_time(self, seat: int, time: Time) -> Update:
        """Give a seat more time."""
        request = judging.AddTimeRequest(seat=seat, time=duration_of(time))
        return await self._write(request, judging.AddTimeResponse)

    async def reinvite(self, seat: int) -> str:
        """A new invite for a seat, to `join` with. Its old invite and token stop working."""
        request = judging.ReissueInviteRequest(seat=seat)
        return (await self._ask(request, judging.ReissueInviteResponse)).invite

    async def reissue(self, seat: int) -> str:
        """A new token for a seat. The old one stops working."""
        request = judging.ReissueTokenRequest(seat=seat)
        return (await self._ask(request, judging.ReissueTokenResponse)).token

    async def release(self) -> Update:
        """Release the record of a finished game that was created to hold it."""
        return await self._write(judging.ReleaseRecordRequest(), judging.ReleaseRecordResponse)

    async def _write(self, request: Any, answer: type[Message]) -> Update:
        return self._update(await self._ask(request, answer))

    async def _ask(self, request: Any, answer: type[M]) -> M:
        request.request_id, request.game_id = unguessable(), self.game_id
        self._accept(answered := await self._call(request, answer))
        return answered
