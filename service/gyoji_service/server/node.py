"""A node: the parts that the use cases share, put together over one store."""

import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import structlog

from gyoji_domain.games import GAMES
from gyoji_service.server.access.gate import Gate
from gyoji_service.server.chores.deadlines import Deadlines
from gyoji_service.server.chores.housekeeping import Housekeeping
from gyoji_service.server.chores.log_tail import LogTail
from gyoji_service.server.chores.time_limit import limiting_rules
from gyoji_service.server.games.cache import GameCache
from gyoji_service.server.games.committer import Committer
from gyoji_service.server.games.room import StoreRoom
from gyoji_service.server.jobs.bot_seats import BotSeats
from gyoji_service.server.jobs.bots import BotWorkers
from gyoji_service.server.jobs.queue import JobQueue
from gyoji_service.server.metrics import Metrics
from gyoji_service.server.settings import Settings
from gyoji_service.server.storage.async_store import AsyncStore
from gyoji_service.server.storage.read_models import ReadModels
from gyoji_service.server.streams import ResponseStreams
from gyoji_service.store import Store, open_store
from gyoji_service.store.errors import KeyMissing
from gyoji_service.store.settling import settle
from gyoji_service.store.uptime import BEAT_MS

log = structlog.get_logger()


class Node:
    def __init__(self, settings: Settings, store: Store, now: Callable[[], int] | None) -> None:
        limits = settings.limits
        self.settings = settings
        self.store = store
        self.keys = store.keys()
        settle(settings.data, store)
        store.registry.upgrade()  # Only now, since the keys can still be refused.
        self.built_in_packs = {
            kind: [store.packs.put(kind, pack) for pack in rules.built_in_packs()]
            for kind, rules in GAMES.items()
        }
        self.metrics = metrics = Metrics()
        self.async_store = async_store = AsyncStore(store, now, metrics)
        self.read_models = read_models = ReadModels(async_store)
        self.games = GameCache(async_store, read_models.index, metrics, limits.cached_games)
        self.streams = ResponseStreams(limits)
        self.gate = Gate(async_store, self.games, limits.calls_per_second)
        self.bot_workers = BotWorkers(async_store, self.keys, limits.thinking_bots)
        self.jobs = JobQueue()
        self.room = StoreRoom(async_store, read_models, self.keys, limits)
        self.committer = committer = Committer(
            async_store, self.games, self.keys, self.room, limits.commits
        )
        self.bot_seats = BotSeats(committer, self.bot_workers)
        committer.listeners.append(wake_bots := self.bot_seats.notice)
        self.deadlines = Deadlines(
            read_models, async_store.uptime, self.games, committer, wake_bots, self.bot_seats.room
        )
        self.log_tail = LogTail(async_store, self.games)
        self.log_tail.other_caches.append(self.jobs.results.clear)
        self._housekeeping = Housekeeping()
        self._lacks_the_key = False
        self._stopping = threading.Event()
        self.health_listeners: list[Callable[[bool], Awaitable[None]]] = []
        metrics.streams.set_function(lambda: len(self.streams.open))
        metrics.cached_games.set_function(lambda: len(self.games.held))
        metrics.unfinished_games.set_function(lambda: read_models.index.unfinished_games)
        metrics.damaged_games.set_function(lambda: read_models.index.damaged_games)
        metrics.healthy.set_function(lambda: self.healthy)

    @property
    def healthy(self) -> bool:
        return self.async_store.healthy and self._can_serve and not self.streams.draining

    @property
    def _can_serve(self) -> bool:
        return self.read_models.healthy and not self._lacks_the_key

    async def report_health(self) -> None:
        for listener in self.health_listeners:
            await listener(self.healthy)

    def start_housekeeping(self) -> None:
        self.log_tail.listen(self._stopping)
        self._housekeeping.repeat(self._beat, BEAT_MS / 1000)
        self._housekeeping.repeat(self.deadlines.attend, 0.25)
        self._housekeeping.repeat(self.deadlines.hold_clocks_of_absent_games, 1)
        self._housekeeping.repeat(self.log_tail.wait_and_look, 0.02)
        self._housekeeping.repeat(self._follow_the_registry, 0.5)
        self._housekeeping.repeat(self.room.measure, 2)
        self._housekeeping.repeat(self.room.count, 2)
        self._housekeeping.repeat(self._tend_callers, 0.5)

    async def stop_housekeeping(self) -> None:
        self._stopping.set()
        await self._housekeeping.stop()

    async def _beat(self) -> None:
        # Balancers send nobody to a node that cannot serve, so it must run no clocks.
        if self._can_serve or not self.async_store.healthy:
            await self.async_store.beat()

    async def _follow_the_registry(self) -> None:
        await self.async_store.run(self.store.registry.refresh)
        try:
            _ = self.keys.signer
        except KeyMissing as lack:
            if not self._lacks_the_key:
                log.error("the signing key was rotated, and this node lacks it", cause=str(lack))
            self._lacks_the_key = True
        else:
            self._lacks_the_key = False

    async def _tend_callers(self) -> None:
        """It never waits for the store, so it goes on while that hangs."""
        self.streams.tick()
        await self.report_health()


@asynccontextmanager
async def open_node(
    settings: Settings, now: Callable[[], int] | None = None
) -> AsyncIterator[Node]:
    """A node that answers calls. Its housekeeping is left for the caller to start."""
    with open_store(settings.data, settings.db) as store, limiting_rules():
        store.database.claim()
        node = Node(settings, store, now)
        try:
            await node.async_store.beat()
            await node.room.measure()
            yield node
        finally:
            node.streams.drain()
            await node.stop_housekeeping()
            await node.bot_seats.close()
            await node.async_store.close()
            node.bot_workers.close()
            node.jobs.close()
