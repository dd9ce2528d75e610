"""Earlier versions of games, worked out from the log and kept within a size."""

from collections.abc import Container, Sequence
from functools import partial
from itertools import accumulate

from gyoji_domain.engine.match.match import Past
from gyoji_service.server.errors import rolled_back
from gyoji_service.server.games.cached_game import CachedGame
from gyoji_service.server.games.sized_cache import SizedCache, footprint
from gyoji_service.server.storage.async_store import AsyncStore
from gyoji_service.store.snapshot import Snapshot

_BYTES = 128 * 2**20
_STRIDE = 32
"""Of the versions that a replay passes, one in so many is kept, to start the next replay from."""


class PastVersions:
    def __init__(self, async_store: AsyncStore) -> None:
        self._async_store = async_store
        self._kept: SizedCache[bytes, Snapshot] = SizedCache(_BYTES)

    async def at(self, cached: CachedGame, version: int) -> Snapshot:
        """The game at a version, or for 0 the latest."""
        cached.need_version(version)
        if snapshot := self._known(cached, version or cached.head.version):
            return snapshot
        async with cached.replay_lock:
            return self._known(cached, version) or await self._replay(cached, version)

    async def uptimes(self, cached: CachedGame) -> Sequence[int]:
        """The store's uptime at every version. No version's is less than the one before."""
        while (known := len(uptimes := cached.uptimes)) < len(cached.hashes):
            if snapshot := cached.remembered(known + 1):
                found = [snapshot.uptime_ms]
            else:
                async with cached.replay_lock:
                    found = await self._read_uptimes(cached, known) if known == len(uptimes) else []
            if known == len(uptimes):
                uptimes += list(accumulate(uptimes[-1:] + found, max))[bool(known) :]
        return uptimes

    async def _read_uptimes(self, cached: CachedGame, after: int) -> list[int]:
        hashes, games = cached.hashes[after:], self._async_store.store.games
        rows = await self._async_store.run(
            games.every_row, cached.game_id, after, after + len(hashes)
        )
        if [row.message.link.hash for row in rows] != hashes:
            cached.doubt(wake=True)
            raise rolled_back("the latest version of this game", "Get the game again.")
        return [row.message.uptime_ms for row in rows]

    def reader(self, cached: CachedGame) -> Past:
        """For deciding a commit, on any thread."""
        known = [*cached.checkpoints, *cached.recent]
        return partial(self._async_store.store.games.match_at, known)

    def game_ids(self) -> set[str]:
        return {snapshot.match.game_id for snapshot, _ in self._kept.entries.values()}

    def forget(self, game_ids: Container[str]) -> None:
        for digest, (snapshot, _) in list(self._kept.entries.items()):
            if snapshot.match.game_id in game_ids:
                del self._kept.entries[digest]

    def _known(self, cached: CachedGame, version: int) -> Snapshot | None:
        digest = b"".join(cached.hashes[version - 1 : version])
        return cached.remembered(version) or self._kept.get(digest)

    async def _replay(self, cached: CachedGame, version: int) -> Snapshot:
        """Work out a version and the next few, from the nearest that is kept."""
        hashes, store = cached.hashes, self._async_store.store
        checkpoints = {snapshot.hash: snapshot for snapshot in cached.checkpoints}
        earlier = (self._kept.get(h) or checkpoints.get(h) for h in reversed(hashes[:version]))
        start = next(filter(None, earlier), None)
        end = min(version + _STRIDE, len(hashes))

        def work() -> list[tuple[Snapshot, int]]:
            snapshot = start or store.games.load(cached.game_id, 1)
            wanted = [snapshot] if snapshot else []
            while snapshot and snapshot.version < end:
                snapshots = (
                    store.games.snapshots_after(snapshot, min(snapshot.version + 8 * _STRIDE, end))
                    or []
                )
                wanted += [s for s in snapshots if s.version >= version or s.version % _STRIDE == 0]
                snapshot = snapshots[-1] if snapshots else None
            return [(snapshot, footprint(snapshot)) for snapshot in wanted]

        found = None
        for snapshot, size in await self._async_store.run(work):
            kept = (
                self._kept.get(snapshot.hash) or snapshot
            )  # The one that may be rendered already.
            self._kept.put(snapshot.hash, kept, size, kept.match.rules)
            found = kept if [snapshot.hash] == hashes[version - 1 : version] else found
        if found is None:
            await self._async_store.run(
                store.games.load, cached.game_id
            )  # It may be damage instead.
            cached.suspect = True
            cached.doubt(wake=True)
            raise rolled_back(f"version {version} of this game", "Get the game again.")
        return found
