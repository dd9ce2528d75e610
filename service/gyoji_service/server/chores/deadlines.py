"""Seeing to games whose time is up or whose bot has not moved, whether or not they are cached."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import structlog

from gyoji_domain.games import GAMES
from gyoji_service.server.errors import ApiError
from gyoji_service.server.games.cache import GameCache
from gyoji_service.server.games.cached_game import CachedGame
from gyoji_service.server.games.committer import TIME_OUT, Committer, unanswered
from gyoji_service.server.storage.read_models import ReadModels
from gyoji_service.store.errors import StoreError
from gyoji_service.store.read_models import absences
from gyoji_service.store.read_models.projection import BotQueue
from gyoji_service.store.read_models.queries import damaged_games, lease_due_games
from gyoji_service.store.uptime import Uptime

_LEASE_MS = 5000
_DUE_AT_ONCE = 100

log = structlog.get_logger()


class Deadlines:
    def __init__(
        self,
        read_models: ReadModels,
        uptime: Uptime,
        games: GameCache,
        committer: Committer,
        wake_bots: Callable[[CachedGame], None],
        room_for_bots: Callable[[], dict[BotQueue, int]],
    ) -> None:
        self._read_models = read_models
        self._uptime = uptime
        self._games = games
        self._committer = committer
        self._wake_bots = wake_bots
        self._room_for_bots = room_for_bots
        self._missing_kinds: set[str] | None = None

    async def hold_clocks_of_absent_games(self) -> None:
        query = self._read_models.query
        if self._missing_kinds is None:
            await self._read_models.catch_up()
            self._missing_kinds = await query(absences.timed_kinds) - {"", *GAMES}
        aside = await query(damaged_games) if self._read_models.index.damaged_games else []
        if absent := [*self._missing_kinds, *aside]:
            await query(absences.note, dict.fromkeys(absent, self._uptime.confirmed.uptime_ms))

    async def attend(self) -> None:
        while True:
            await self._read_models.catch_up()
            now = self._uptime.confirmed
            due = await self._read_models.query(
                lease_due_games, now, _LEASE_MS, _DUE_AT_ONCE, self._room_for_bots()
            )
            await asyncio.gather(*map(self._attend_to, due))
            if len(due) < _DUE_AT_ONCE:
                return

    async def _attend_to(self, game_id: str) -> None:
        """Whatever goes wrong with one game, the others are seen to."""
        try:
            cached = await self._games.get(game_id)
            with suppress(ApiError):  # No clock has run out, or a move or another node came first.
                await self._committer.write(cached, TIME_OUT, unanswered, None)
            self._wake_bots(cached)
        except (ApiError, StoreError):
            pass  # It has been reported, and the game falls due again.
        except Exception:
            log.exception("a game's deadline could not be seen to", game_id=game_id)
