"""The read models as the event loop uses them: kept level with the log, and queried."""

import asyncio
import time
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

import structlog

from gyoji_service.server.errors import unavailable
from gyoji_service.server.storage.async_store import PATIENCE_SECONDS, AsyncStore
from gyoji_service.store.databases.database import Sql
from gyoji_service.store.errors import StoreError
from gyoji_service.store.read_models.index import Index

P = ParamSpec("P")
T = TypeVar("T")

log = structlog.get_logger()


class ReadModels:
    def __init__(self, async_store: AsyncStore) -> None:
        self.index = Index(async_store.store)
        self.listeners: set[asyncio.Event] = set()
        """Woken when the read models have changed."""
        self._async_store = async_store
        self._lock = asyncio.Lock()
        self._announced = ""
        self._level_at = 0.0
        self._stuck_since: float | None = None
        self._cause = ""

    @property
    def healthy(self) -> bool:
        """Whether they are level with the log, or getting nearer."""
        return self._stuck_since is None or time.monotonic() - self._stuck_since < PATIENCE_SECONDS

    async def catch_up(self) -> None:
        """Take in all that was durable when this was called, however long it takes."""
        asked = time.monotonic()
        while self._level_at <= asked:
            async with self._lock:
                if self._level_at <= asked:
                    await self._advance()

    async def need_the_latest(self) -> None:
        """The same, for a caller who is waiting."""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self.catch_up()
        except TimeoutError:
            raise unavailable("INDEX_BEHIND", "The lobby and feeds are catching up.") from None

    async def query(
        self, work: Callable[Concatenate[Sql, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run something in a transaction on the read models."""

        def in_transaction() -> T:
            with self._async_store.store.database.transaction() as sql:
                return work(sql, *args, **kwargs)

        return await self._async_store.run(in_transaction)

    async def _advance(self) -> None:
        began = time.monotonic()
        self._stuck_since = self._stuck_since or began
        try:
            if await self._async_store.run(self.index.advance):
                self._level_at = began
        except StoreError as error:
            if self._async_store.healthy and not self.healthy and self._cause != str(error):
                self._cause = str(error)
                log.error("the read models are stuck", cause=self._cause)
            raise
        self._stuck_since, self._cause = None, ""
        if self.index.last_row != self._announced:
            self._announced = self.index.last_row
            for listener in self.listeners:
                listener.set()
