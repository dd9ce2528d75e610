"""Playing the seats that were given to bots."""

import asyncio
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial

import structlog
from cachetools import TTLCache

from gyoji.api.v1.envelopes_pb2 import Command, Concede
from gyoji.api.v1.game_service_pb2 import SubmitCommandRequest
from gyoji_domain.engine.boundary import RulesFailed
from gyoji_domain.engine.match import clocks
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.refusals import STALE
from gyoji_domain.engine.racing import in_any_order, may_interrupt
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
_LIMITS = ("TOO_MUCH_WORK", "TOO_MANY_COMMITS", "TOO_MUCH_STORED")
_STUCK_SECONDS = 600
REACTION_MS = 1500
"""How long bots leave a table to a person whose move would race with theirs."""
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
        if cached.game_id in self._playing or self._closed or not _may_have_work(match):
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
        snapshot = None
        try:
            while snapshot is not cached.head:
                match = (snapshot := cached.head).match
                seats = _bots_to_ask(match)
                may_race = seats and await self._may_race_with_a_person(cached, match, seats)
                if may_race and snapshot is cached.head:
                    await _leave_time_to_react(cached, seats)
                for seat in seats:
                    if snapshot is cached.head:
                        await self._move(cached, match, seat, need)
        except (ApiError, StoreError) as error:
            log.info("a bot will try again", game_id=cached.game_id, cause=str(error))
        except Exception:
            log.exception("a bot can neither move nor concede", game_id=cached.game_id)
            self._stuck[(snapshot or cached.head).hash] = True
        finally:
            del self._playing[cached.game_id]

    async def _may_race_with_a_person(
        self, cached: CachedGame, match: Match, bots: Sequence[int]
    ) -> bool:
        people = {seat for seat in match.seats_in if not match.creation.seats[seat].bot}
        waited = people.intersection(match.waiting_for)
        if waited and not waited.union(bots) <= set(match.independent):
            return True
        if people == waited:
            return False
        # A pause only for someone who can interrupt would tell the table what they hold.
        if (declared := match.rules.has_interrupts) is not None:
            return declared
        return await self._workers.is_a_game_of_interrupts(match, _party(cached))

    async def _move(self, cached: CachedGame, match: Match, seat: int, need: Need) -> None:
        """A bot that cannot move concedes, so that its game does not hang."""
        bot, party = match.creation.seats[seat].bot, _party(cached)
        # A person's opponent moves no more often than they do, and must not lose to their limits.
        payer = None if need is Need.OPPONENT else party
        for _ in range(_ATTEMPTS):
            try:
                command = await self._workers.think(bot, match, seat, party, need)
                if command.ByteSize():
                    await self._send(cached, match, seat, command, payer)
                return
            except (RulesFailed, ApiError) as error:
                if isinstance(error, ApiError) and error.reason not in _LIMITS:
                    raise
                log.error(
                    "a bot could not move",
                    game_id=match.game_id,
                    version=match.version,
                    cause=str(error),
                    exc_info=isinstance(error, RulesFailed),
                )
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


def _may_have_work(match: Match) -> bool:
    """It calls no rules, since every commit of every game comes here."""
    if match.waiting_for and match.rules.has_interrupts is not False:
        return any(plan.bot for plan in match.creation.seats)
    return bool(match.bots_to_move)


def _bots_to_ask(match: Match) -> list[int]:
    """Any that can interrupt come first, or their chance would be gone."""
    waited: Sequence[int] = match.bots_to_move
    if not set(waited) <= set(match.independent):
        waited = in_any_order(waited, match.sequence)
    bots = [seat for seat in match.seats_in if match.creation.seats[seat].bot and match.waiting_for]
    eager = may_interrupt(match.rules, match.state, match.waiting_for, bots)
    return [*in_any_order(eager, match.sequence), *waited[:1]]


async def _leave_time_to_react(cached: CachedGame, bots: Sequence[int]) -> None:
    """Until the game moves on. It costs a bot only a small part of what its clock has left."""
    match, moved = cached.head.match, asyncio.Event()
    spare = [clocks.time_of(match, seat) // 20 for seat in bots if match.banks_ms]
    cached.listeners.add(moved)
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(moved.wait(), min([REACTION_MS, *spare]) / 1000)
    finally:
        cached.listeners.discard(moved)


def _party(cached: CachedGame) -> Party:
    return _HOSTS if cached.head.match.creation.host else cached.last_writer


def _need(has_a_person: bool) -> Need:
    return Need.OPPONENT if has_a_person else Need.GAME_AMONG_BOTS
