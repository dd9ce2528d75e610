"""A judge's hold on a game."""

from collections.abc import Sequence
from typing import Any

from gyoji.api.v1 import judge_service_pb2 as judging
from gyoji.api.v1.dispute_pb2 import Amend, PutOut, Remedy, Rewind, SetResult, Uphold
from gyoji.api.v1.envelopes_pb2 import Amendment
from gyoji_client.host import AsyncHost
from gyoji_client.table import Update


class AsyncJudge(AsyncHost):
    """Each of these calls adds a commit that the players see. Get one from `AsyncClient.judge`.

    A remedy's `dispute` is the number of the dispute that it settles. With `expected_version`,
    the one that the judge saw, it raises Stale if anyone has moved since.
    """

    async def open(self) -> Update:
        """Open the game's secrets to this judge."""
        return await self._write(judging.OpenGameRequest(), judging.OpenGameResponse)

    async def uphold(self, *, reason: str, dispute: int = 0) -> Update:
        """Let the ruling stand."""
        return await self._apply(reason, dispute, None, uphold=Uphold())

    async def rewind(
        self,
        before_version: int,
        *,
        reason: str,
        dispute: int = 0,
        expected_version: int | None = None,
    ) -> Update:
        """Go back to just before the move that made a version, and reshuffle the decks."""
        rewind = Rewind(before_version=before_version)
        return await self._apply(reason, dispute, expected_version, rewind=rewind)

    async def amend(
        self,
        *changes: Amendment,
        reason: str,
        dispute: int = 0,
        expected_version: int | None = None,
    ) -> Update:
        """Change the position. The game must have been opened."""
        return await self._apply(reason, dispute, expected_version, amend=Amend(changes=changes))

    async def put_out(
        self, seat: int, *, reason: str, dispute: int = 0, expected_version: int | None = None
    ) -> Update:
        """Put a seat out, as if it had conceded. The others play on if two or more are still in."""
        return await self._apply(reason, dispute, expected_version, put_out=PutOut(seat=seat))

    async def set_result(
        self,
        *winners: int,
        draw: bool = False,
        all_lose: bool = False,
        places: Sequence[int] = (),
        reason: str,
        dispute: int = 0,
        expected_version: int | None = None,
    ) -> Update:
        """End the game, or change its result. Give winners, `draw`, `all_lose` or `places`."""
        result = SetResult(winners=winners, draw=draw, all_lose=all_lose, places=places)
        return await self._apply(reason, dispute, expected_version, set_result=result)

    async def _apply(self, reason: str, dispute: int, seen: int | None, **kind: Any) -> Update:
        remedy = Remedy(reason=reason, dispute=dispute, **kind)
        request = judging.ApplyRemedyRequest(remedy=remedy, expected_version=seen)
        return await self._write(request, judging.ApplyRemedyResponse)
