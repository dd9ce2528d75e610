"""Running what a node does unasked, over and over."""

import asyncio
from collections.abc import Awaitable, Callable

import structlog

from gyoji_service.store.errors import Conflict, StoreUnavailable

Chore = Callable[[], Awaitable[None]]

log = structlog.get_logger()


class Housekeeping:
    def __init__(self) -> None:
        self._tasks: list[asyncio.Task[None]] = []

    def repeat(self, chore: Chore, pause_seconds: float) -> None:
        self._tasks.append(asyncio.create_task(_repeat(chore, pause_seconds)))

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


async def _repeat(chore: Chore, pause: float) -> None:
    reported = ""
    while True:
        try:
            await chore()
            reported = ""
        except (StoreUnavailable, Conflict):
            pass  # The heartbeat reports a database that is down.
        except Exception as error:
            if repr(error) != reported:
                log.exception("a chore failed")
            reported = repr(error)
        await asyncio.sleep(pause)
