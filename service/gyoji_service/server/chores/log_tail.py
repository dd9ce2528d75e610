"""Following the end of the log, to learn what others have written, erased or restored."""

import asyncio
import threading
from collections.abc import Callable, Collection
from contextlib import suppress

import structlog

from gyoji_service.server.games.cache import GameCache
from gyoji_service.server.storage.async_store import AsyncStore
from gyoji_service.store.keys import Keys
from gyoji_service.store.rows import TOMBSTONE, fingerprint

_LOOK_SECONDS = 0.25

log = structlog.get_logger()


class LogTail:
    def __init__(self, async_store: AsyncStore, games: GameCache, keys: Keys) -> None:
        self._async_store = async_store
        self._store = async_store.store
        self._games = games
        self._keys = keys
        self._last = self._end()
        self._in_doubt = False
        self._doorbell = asyncio.Event()
        self.other_caches: list[Callable[[], None]] = []
        """Each empties a cache that may hold an erased game's text."""

    def listen(self, stop: threading.Event) -> None:
        loop = asyncio.get_running_loop()

        def ring(anew: bool) -> None:
            self._in_doubt |= anew
            if not self._doorbell.is_set():
                with suppress(RuntimeError):  # The loop has closed.
                    loop.call_soon_threadsafe(self._doorbell.set)

        threading.Thread(target=self._store.database.listen, args=(ring, stop), daemon=True).start()

    async def wait_and_look(self) -> None:
        # A ring can be missed, so this looks now and then regardless.
        with suppress(TimeoutError):
            async with asyncio.timeout(_LOOK_SECONDS):  # `wait_for` can swallow a cancellation.
                await self._doorbell.wait()
        self._doorbell.clear()
        await self.look()

    async def look(self) -> None:
        found = await self._async_store.run(self._store.log.page_after, *self._last)
        if found is None:
            log.error("the log is behind this node, as after a restore: its caches are dropped")
            self._in_doubt = True
            end = await self._async_store.run(self._end)
            await self._forget(self._games.game_ids())  # A tombstone may have been skipped.
            self._last = end
        else:
            page, is_all = found
            if erased := [str(row.originator_id) for row in page if row.topic == TOMBSTONE]:
                await self._forget(erased)
            for row in page:
                self._games.hear_of(row)
            if page:
                self._last = page[-1].id, fingerprint(page[-1])
            if not is_all:
                self._doorbell.set()
        if self._in_doubt:
            await self._start_afresh()

    async def _forget(self, game_ids: Collection[str]) -> None:
        """Those of them that have been erased."""
        found = await self._async_store.run(lambda: list(map(self._store.log.tombstone, game_ids)))
        await self._games.forget(list(filter(None, found)))
        for empty in self.other_caches:
            empty()

    async def _start_afresh(self) -> None:
        returned = await self._async_store.run(self._store.registry.reload)
        self._in_doubt = False
        self._keys.follow_rotation()
        for grant in returned:
            log.error("a revoked token works again, and must be revoked again", name=grant.name)
        for cached in list(self._games.held.values()):
            cached.doubt(wake=True)

    def _end(self) -> tuple[int, str]:
        rows = self._store.log.page(self._store.log.last_position(), limit=1)
        return (rows[0].id, fingerprint(rows[0])) if rows else (0, "")
