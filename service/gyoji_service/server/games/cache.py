"""The games in memory: a cache over the log, bounded by size."""

from collections import deque
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import structlog
from eventsourcing.persistence import StoredEvent

from gyoji.api.v1.error_pb2 import Tombstone
from gyoji_domain.engine.errors import NotInstalled, TooNew
from gyoji_service.server.errors import (
    ApiError,
    cannot_open,
    erased,
    invalid,
    no_such_game,
)
from gyoji_service.server.games.cached_game import (
    CHECKPOINTS,
    RECENT_SNAPSHOTS,
    CachedGame,
    is_a_checkpoint,
)
from gyoji_service.server.games.past import PastVersions
from gyoji_service.server.games.sized_cache import SizedCache, footprint
from gyoji_service.server.metrics import Metrics
from gyoji_service.server.storage.async_store import AsyncStore
from gyoji_service.store.errors import Damaged, Erased, StoreError, StoreUnavailable
from gyoji_service.store.read_models.index import Index
from gyoji_service.store.rows import GAME_ID, decoded, is_game
from gyoji_service.store.snapshot import Snapshot, followed

_GAMES_BYTES = 512 * 2**20
_BYTES_A_VERSION = 220
_BYTES_TAKEN_ON_THE_LOOP = 8192
_WEIGHED_EVERY = 32

log = structlog.get_logger()


class GameCache:
    def __init__(self, async_store: AsyncStore, index: Index, metrics: Metrics, games: int) -> None:
        self._async_store = async_store
        self._store = async_store.store
        self._index = index
        self._metrics = metrics
        self._kept: SizedCache[str, CachedGame] = SizedCache(_GAMES_BYTES, most=games)
        self.past = PastVersions(async_store)
        self.news: dict[str, tuple[int, bytes]] = {}
        """The version and hash that each game has come to since the log's tail last took these."""
        self._damaged_packs: set[str] = set()
        # A game that a call still holds is found again after eviction, so there are never two.
        self.held: WeakValueDictionary[str, CachedGame] = WeakValueDictionary()

    async def get(self, game_id: str, *, latest: bool = True) -> CachedGame:
        """Without `latest`, another node's newest commits may be missing."""
        cached = self.slot(game_id)
        if not cached.recent or (latest and self._async_store.shared):
            cached.doubt()
        if cached.behind:
            async with cached.lock:
                await self.catch_up(cached)
        self.keep(cached)
        return cached

    def slot(self, game_id: str) -> CachedGame:
        """The one place for a game, which may not be loaded or even exist."""
        cached = self.held.get(game_id)
        if cached is None:
            if not game_id:
                raise invalid("`game_id` is missing. Give the id that CreateGame returned.")
            if not GAME_ID.fullmatch(game_id):
                raise no_such_game()
            cached = self.held[game_id] = CachedGame(game_id)
        return cached

    def keep(self, cached: CachedGame) -> None:
        """Count the game as just used, and weigh it if its weight is not known."""
        head = cached.head
        if cached.snapshot_bytes and self._kept.renew(cached.game_id, head.match.rules):
            return
        cached.snapshot_bytes = cached.snapshot_bytes or footprint(head)
        snapshots = RECENT_SNAPSHOTS + len(cached.checkpoints)
        size = snapshots * cached.snapshot_bytes + head.version * _BYTES_A_VERSION
        self._kept.put(cached.game_id, cached, size, head.match.rules)

    def add(self, cached: CachedGame, snapshot: Snapshot) -> None:
        """Move a game on to a snapshot that is durable."""
        grown = snapshot.size - (cached.head.size if cached.recent else 0)
        cached.add(snapshot)
        self.news[cached.game_id] = snapshot.version, snapshot.hash
        if snapshot.version % _WEIGHED_EVERY == 0 or grown * 4 > cached.snapshot_bytes:
            cached.snapshot_bytes = 0
        self.keep(cached)

    def hear_of(self, stored: StoredEvent) -> None:
        """The log holds this row. A game that is being followed takes it in without a query."""
        if (cached := self.held.get(str(stored.originator_id))) is None:
            return
        is_next = cached.recent and stored.originator_version == len(cached.hashes) + 1
        if is_next and cached.listeners and not (cached.behind or cached.lock.locked()):
            with suppress(Exception):  # Reading the game from the log will find what is wrong.
                if len(stored.state) <= _BYTES_TAKEN_ON_THE_LOOP:
                    self.add(cached, followed(cached.head, decoded(stored)))
        cached.hear_of(stored.originator_version)

    async def catch_up(self, cached: CachedGame) -> None:
        """Make the game what the log says, if it may not be. The caller holds its lock."""
        if not cached.behind:
            return
        run = self._async_store.run
        try:
            with cached.reading_the_log():
                goes_on = cached.recent and not cached.suspect
                snapshots = (
                    await run(self._store.games.snapshots_after, cached.head) if goes_on else None
                )
                for snapshot in snapshots or ():
                    self.add(cached, snapshot)
                if snapshots is None:
                    await self._load(cached)
        except Damaged as damage:
            await self._note_absence(cached)
            await self._report(damage)
            raise
        except TooNew as lack:
            if isinstance(lack, NotInstalled):
                await self._note_absence(cached)
            raise cannot_open(lack) from None
        except Erased as gone:
            self._drop(cached, gone.tombstone)
            raise erased(gone.tombstone) from None

    async def examine(self, game_id: str) -> None:
        """Load a game again, one of whose rows a call could not read, to set it aside."""
        cached = self.held.get(game_id)
        if cached and cached.recent and not cached.suspect:
            cached.suspect = True
            cached.doubt(wake=True)
            with suppress(ApiError, StoreError):
                await self.get(game_id)

    def game_ids(self) -> set[str]:
        """The games of which anything is in memory."""
        return {*self.held, *self.past.game_ids()}

    async def forget(self, tombstones: Collection[Tombstone]) -> None:
        """Let go of erased games, and end their streams."""
        for tombstone in tombstones:
            if cached := self.held.get(tombstone.game_id):
                # What was read or written just before the erasure must not be kept after this.
                async with cached.lock, cached.replay_lock:
                    self._drop(cached, tombstone)
        self.past.forget({tombstone.game_id for tombstone in tombstones})

    async def _note_absence(self, cached: CachedGame) -> None:
        with suppress(StoreUnavailable):
            until = {cached.game_id: self._async_store.uptime.confirmed.uptime_ms}
            await self._async_store.run(self._index.note_absences, until)

    async def _report(self, damage: Damaged) -> None:
        if is_game(damage.stream):
            with suppress(StoreUnavailable):
                await self._async_store.run(self._index.set_aside, damage)
        elif damage.stream not in self._damaged_packs:
            # Its games keep their places, since sending it again is all that they need.
            self._damaged_packs.add(damage.stream)
            log.error("a pack is damaged, and must be sent again", cause=str(damage))

    def _drop(self, cached: CachedGame, tombstone: Tombstone) -> None:
        cached.erase(tombstone)
        self._kept.entries.pop(cached.game_id, None)

    async def _load(self, cached: CachedGame) -> None:
        hashes: list[bytes] = []
        requests: dict[bytes, int] = {}
        checkpoints: deque[Snapshot] = deque(maxlen=CHECKPOINTS)

        def note(passing: Snapshot) -> None:
            hashes.append(passing.hash)
            requests[passing.commit.request_hash] = passing.version
            if is_a_checkpoint(passing.version):
                checkpoints.append(replace(passing, match=passing.match.clone()))

        head = await self._async_store.run(self._store.games.load, cached.game_id, None, note)
        await self._async_store.run(self._check_against_the_index, cached.game_id, head)
        if cached.recent and cached.head.hash not in hashes:
            self._metrics.rollbacks.inc()
            versions = {"cached": cached.head.version, "stored": len(hashes)}
            log.error("the log has lost moves of a game", game_id=cached.game_id, **versions)
        if head:
            self.news[cached.game_id] = head.version, head.hash
        cached.replace([*checkpoints, head] if head else [], hashes, requests)

    def _check_against_the_index(self, game_id: str, head: Snapshot | None) -> None:
        self._index.need_to_be_whole(game_id, head.version if head else 0)
        if head is None:
            return
        # Nobody is charged for the time in which the game could not be opened.
        until = self._index.last_absence(head.match.rules.id, game_id)
        # A restore takes the uptime back.
        until = min(until, self._async_store.uptime.confirmed.uptime_ms)
        head.uptime_ms = max(head.uptime_ms, until)
