"""Playing the seats that were given to bots."""

import asyncio
from contextlib import ExitStack
from functools import partial

import structlog
from cachetools import TTLCache

from gyoji.api.v1.envelopes_pb2 import Command, Concede
from gyoji.api.v1.game_service_pb2 import SubmitCommandRequest
from gyoji_domain.engine.boundary import RulesFailed
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.refusals import STALE
from gyoji_service.server.errors import ApiError, too_busy
from gyoji_service.server.games.cached_game import NOBODY, CachedGame
from gyoji_service.server.games.committer import Committer, Write, draft_move, unanswered
from gyoji_service.server.jobs.bots import BotWorkers, Need
from gyoji_service.server.shares import Party, Pool, Standing
from gyoji_service.store.errors import StoreError
from gyoji_service.store.read_models.projection import BOT_QUEUES, BotQueue

# Further games wait in the index, not in memory. One among bots alone never pauses.
_GAMES_AT_ONCE = {Need.OPPONENT: 1024, Need.GAME_AMONG_BOTS: 32}
_TAKEN_UP_AT_ONCE = 8
_ATTEMPTS = 2
"""The first may have failed only because the machine was busy."""
_LIMITS = ("TOO_MUCH_WORK", "TOO_MANY_COMMITS")
_STUCK_SECONDS = 600
_HOSTS = Party("hosts", Standing.OFFICIAL)

log = structlog.get_logger()


class BotSeats:
    def __init__(self, committer: Committer, workers: BotWorkers) -> None:
        self._committer = committer
        self._workers = workers
        self._closed = False
        self._playing: dict[str, asyncio.Task[None]] = {}
        self._places = {need: Pool(most, too_busy) for need, most in _GAMES_AT_ONCE.items()}
        self._stuck: TTLCache[bytes, bool] = TTLCache(10_000, _STUCK_SECONDS)
        """The hashes of versions at which the rules failed over all that a bot could do."""

    def notice(self, cached: CachedGame) -> None:
        """Set a bot going if the game waits for one."""
        match = cached.head.match
        if not match.bots_to_move or cached.game_id in self._playing or self._closed:
            return
        if cached.head.hash in self._stuck:
            return
        has_a_person = not all(match.creation.seats[seat].bot for seat in match.seats_in)
        party, need = _party(cached), _need(has_a_person)
        if self._places[need].room_for(party) > 0:
            place = ExitStack()
            place.enter_context(self._places[need].holding(party))
            self._playing[cached.game_id] = task = asyncio.create_task(self._play(cached, need))
            task.add_done_callback(lambda _: place.close())

    def room(self) -> dict[BotQueue, int]:
        """How many of the games that wait in the index are worth loading now."""
        return {
            queue: min(_TAKEN_UP_AT_ONCE, self._places[_need(queue.has_a_person)].room_for(party))
            for queue in BOT_QUEUES
            for party in [_HOSTS if queue.hosted else NOBODY]
        }

    async def close(self) -> None:
        self._closed = True
        tasks = list(self._playing.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _play(self, cached: CachedGame, need: Need) -> None:
        try:
            while seats := (snapshot := cached.head).match.bots_to_move:
                await self._move(cached, snapshot.match, seats[0], need)
        except (ApiError, StoreError) as error:
            log.info("a bot will try again", game_id=cached.game_id, cause=str(error))
        except Exception:
            log.exception("a bot can neither move nor concede", game_id=cached.game_id)
            self._stuck[snapshot.hash] = True
        finally:
            del self._playing[cached.game_id]

    async def _move(self, cached: CachedGame, match: Match, seat: int, need: Need) -> None:
        """A bot that cannot move concedes, so that its game does not hang."""
        bot, party = match.creation.seats[seat].bot, _party(cached)
        # A person's opponent moves no more often than they do, and must not lose to their limits.
        payer = None if need is Need.OPPONENT else party
        for _ in range(_ATTEMPTS):
            try:
                command = await self._workers.think(bot, match, seat, party, need)
                await self._send(cached, match, seat, command, payer)
                return
            except (RulesFailed, ApiError) as error:
                if isinstance(error, ApiError) and error.reason not in _LIMITS:
                    raise
                log.exception("a bot could not move", game_id=match.game_id, version=match.version)
        await self._send(cached, match, seat, Command(concede=Concede()), None)

    async def _send(
        self, cached: CachedGame, match: Match, seat: int, command: Command, payer: Party | None
    ) -> None:
        # Nodes that both think of this move send the same request id, so it is made once.
        request_id, version = f"bot at {match.version}", match.version
        request = SubmitCommandRequest(
            game_id=match.game_id, expected_version=version, command=command
        ).SerializeToString(deterministic=True)
        draft = partial(draft_move, seat, command, version)
        write = Write(draft, f"seat {seat}", request_id, "SubmitCommand", request)
        try:
            await self._committer.write(cached, write, unanswered, payer)
        except ApiError as error:
            if error.reason != STALE.reason:  # Then there is a new table to think about.
                raise


def _party(cached: CachedGame) -> Party:
    return _HOSTS if cached.head.match.creation.host else cached.last_writer


def _need(has_a_person: bool) -> Need:
    return Need.OPPONENT if has_a_person else Need.GAME_AMONG_BOTS
