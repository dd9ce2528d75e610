"""Playing the seats that were given to bots."""

import asyncio
from collections import Counter
from functools import partial

import structlog
from cachetools import TTLCache

from gyoji.api.v1.envelopes_pb2 import Command, Concede
from gyoji.api.v1.game_service_pb2 import SubmitCommandRequest
from gyoji_domain.engine.boundary import RulesFailed
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.refusals import STALE
from gyoji_service.server.errors import ApiError
from gyoji_service.server.games.cached_game import CachedGame
from gyoji_service.server.games.committer import Committer, Write, draft_move, unanswered
from gyoji_service.server.jobs.bots import BotWorkers
from gyoji_service.store.errors import StoreError

# Further games wait in the index, not in memory.
_GAMES_AT_ONCE = 200
_ATTEMPTS = 2
"""The first may have failed only because the machine was busy."""
_LIMITS = ("TOO_MUCH_WORK", "TOO_MANY_COMMITS")
_STUCK_SECONDS = 600

log = structlog.get_logger()


class BotSeats:
    def __init__(self, committer: Committer, workers: BotWorkers) -> None:
        self._committer = committer
        self._workers = workers
        self._closed = False
        self._playing: dict[str, asyncio.Task[None]] = {}
        self._counts: Counter[bool] = Counter()
        self._stuck: TTLCache[bytes, bool] = TTLCache(10_000, _STUCK_SECONDS)
        """The hashes of versions at which the rules failed over all that a bot could do."""

    def notice(self, cached: CachedGame) -> None:
        """Set a bot going if the game waits for one."""
        match = cached.head.match
        if not match.bots_to_move or cached.game_id in self._playing or self._closed:
            return
        if cached.head.hash in self._stuck:
            return
        # Games among bots alone never pause, so only a few may be ahead of a person's opponent.
        has_a_person = not all(match.creation.seats[seat].bot for seat in match.seats_in)
        room = _GAMES_AT_ONCE if has_a_person else self._workers.at_once
        if self._counts[has_a_person] < room:
            self._counts[has_a_person] += 1
            self._playing[cached.game_id] = asyncio.create_task(self._play(cached, has_a_person))

    async def close(self) -> None:
        self._closed = True
        tasks = list(self._playing.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _play(self, cached: CachedGame, has_a_person: bool) -> None:
        try:
            while seats := (snapshot := cached.head).match.bots_to_move:
                await self._move(cached, snapshot.match, seats[0])
        except (ApiError, StoreError) as error:
            log.info("a bot will try again", game_id=cached.game_id, cause=str(error))
        except Exception:
            log.exception("a bot can neither move nor concede", game_id=cached.game_id)
            self._stuck[snapshot.hash] = True
        finally:
            del self._playing[cached.game_id]
            self._counts[has_a_person] -= 1

    async def _move(self, cached: CachedGame, match: Match, seat: int) -> None:
        """A bot that cannot move concedes, so that its game does not hang."""
        for _ in range(_ATTEMPTS):
            try:
                command = await self._workers.think(match.creation.seats[seat].bot, match, seat)
                await self._send(cached, match, seat, command)
                return
            except (RulesFailed, ApiError) as error:
                if isinstance(error, ApiError) and error.reason not in _LIMITS:
                    raise
                log.exception("a bot could not move", game_id=match.game_id, version=match.version)
        await self._send(cached, match, seat, Command(concede=Concede()))

    async def _send(self, cached: CachedGame, match: Match, seat: int, command: Command) -> None:
        # Nodes that both think of this move send the same request id, so it is made once.
        request_id, version = f"bot at {match.version}", match.version
        request = SubmitCommandRequest(
            game_id=match.game_id, expected_version=version, command=command
        ).SerializeToString(deterministic=True)
        draft = partial(draft_move, seat, command, version)
        write = Write(draft, f"seat {seat}", request_id, "SubmitCommand", request)
        try:
            await self._committer.write(cached, write, unanswered)
        except ApiError as error:
            if error.reason != STALE.reason:  # Then there is a new table to think about.
                raise
