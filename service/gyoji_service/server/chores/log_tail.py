"""Following the end of the log, to learn what others have written, erased or restored."""

import asyncio
import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

import structlog
from eventsourcing.persistence import Notification

from gyoji_service.server.games.cache import GameCache
from gyoji_service.server.storage.async_store import AsyncStore
from gyoji_service.store.rows import REGISTRY, TOMBSTONE, fingerprint, has_mark

_LOOK_SECONDS = 0.25

log = structlog.get_logger()


class LogTail:
    def __init__(self, async_store: AsyncStore, games: GameCache) -> None:
        self._async_store = async_store
        self._store = async_store.store
        self._games = games
        self._last = self._end()
        self._awaited: dict[str, tuple[int, bytes]] = {}
        """By stream, the version and mark of a row that this node relies on and has not yet met."""
        self._registry_head = self._store.registry.head
        self._doorbell = asyncio.Event()
        self.other_caches: list[Callable[[], None]] = []
        """Each empties a cache that may hold an erased game's text."""

    def listen(self, stop: threading.Event) -> None:
        loop = asyncio.get_running_loop()

        def ring(streams: Collection[str] | None) -> None:
            is_urgent = streams is None or any(map(self._is_followed, streams))
            if is_urgent and not self._doorbell.is_set():
                with suppress(RuntimeError):  # The loop has closed.
                    loop.call_soon_threadsafe(self._doorbell.set)

        threading.Thread(target=self._store.database.listen, args=(ring, stop), daemon=True).start()

    def _is_followed(self, stream: str) -> bool:
        """Other games' rows can wait, to be read many at a time."""
        cached = self._games.held.get(stream)
        return stream == REGISTRY or bool(cached and cached.listeners)

    async def wait_and_look(self) -> None:
        # A ring can be missed, so this looks now and then regardless.
        with suppress(TimeoutError):
            async with asyncio.timeout(_LOOK_SECONDS):  # `wait_for` can swallow a cancellation.
                await self._doorbell.wait()
        self._doorbell.clear()
        await self.look()

    async def look(self) -> None:
        # These were durable before the look began, so by the end of the log it must have met them.
        self._awaited |= self._games.news
        self._games.news.clear()
        if (head := self._store.registry.head) != self._registry_head:
            self._awaited[REGISTRY] = self._registry_head = head
        found = await self._async_store.run(self._store.log.page_after, *self._last)
        if found is None:
            await self._start_afresh()
            return
        page, is_all = found
        await self._take(page)
        if not is_all:
            self._doorbell.set()
        elif self._awaited:
            # Mostly the tail had passed them already, as when an old game is loaded.
            if not await self._async_store.run(self._holds_the_awaited):
                await self._start_afresh()
            self._awaited.clear()

    async def _take(self, page: Sequence[Notification]) -> None:
        if erased := [str(row.originator_id) for row in page if row.topic == TOMBSTONE]:
            await self._forget(erased)
        for row in page:
            self._games.hear_of(row)
            stream = str(row.originator_id)
            for rows in (self._awaited, self._games.news):
                version, mark = rows.get(stream, (0, b""))
                if row.originator_version == version and has_mark(row, mark):
                    rows.pop(stream, None)
        if page:
            self._last = page[-1].id, fingerprint(page[-1])
        if any(row.originator_id == REGISTRY for row in page):  # It may retire the signing key.
            await self._async_store.run(self._store.registry.refresh)

    def _holds_the_awaited(self) -> bool:
        return all(self._store.log.holds(stream, *row) for stream, row in self._awaited.items())

    async def _forget(self, game_ids: Collection[str]) -> None:
        """Those of them that have been erased."""
        found = await self._async_store.run(lambda: list(map(self._store.log.tombstone, game_ids)))
        await self._games.forget(list(filter(None, found)))
        for empty in self.other_caches:
            empty()

    async def _start_afresh(self) -> None:
        log.error("the log is behind this node, as after a restore: its caches are dropped")
        end = await self._async_store.run(self._end)
        await self._forget(self._games.game_ids())  # A tombstone may have been skipped.
        await self._async_store.run(self._store.registry.reload)
        self._last, self._awaited = end, {}
        for cached in list(self._games.held.values()):
            cached.doubt(wake=True)

    def _end(self) -> tuple[int, str]:
        rows = self._store.log.page(self._store.log.last_position(), limit=1)
        return (rows[0].id, fingerprint(rows[0])) if rows else (0, "")
