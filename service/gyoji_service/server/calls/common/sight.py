"""What a call that takes a perspective may be shown: from where, and up to which version."""

from bisect import bisect_right
from dataclasses import dataclass

from grpc import StatusCode

from gyoji.api.v1.game_pb2 import Perspective
from gyoji_domain.engine.viewer import Viewer
from gyoji_service.server.access.callers import Caller
from gyoji_service.server.errors import ApiError, rolled_back
from gyoji_service.server.games.cached_game import CachedGame
from gyoji_service.server.node import Node
from gyoji_service.store.snapshot import Snapshot


@dataclass(slots=True)
class Sight:
    node: Node
    cached: CachedGame
    caller: Caller
    perspective: Perspective
    _old_enough: int = -1
    """The latest uptime that a broadcast may show, as `reach` last found it."""

    @property
    def is_delayed(self) -> bool:
        return self.perspective.broadcast

    def viewer(self) -> Viewer:
        """By the rights of now. Raises ApiError."""
        return self.caller.viewer_from(self.cached.head.match, self.perspective)

    async def reach(self) -> tuple[int, int | None]:
        """The newest version that they may see, or 0, and the milliseconds until any next one."""
        if not self.is_delayed:
            return self.cached.head.version, None
        made_at = await self.node.games.past.uptimes(self.cached)
        delay_ms = self.cached.head.match.creation.policy.broadcast_delay.ToMilliseconds()
        self._old_enough = self.node.async_store.uptime.now().uptime_ms - delay_ms
        last = bisect_right(made_at, self._old_enough)
        return last, made_at[last] - self._old_enough if last < len(made_at) else None

    async def at(self, version: int = 0) -> tuple[Viewer, Snapshot]:
        """A version, or for 0 the newest that they may see. Raises ApiError."""
        viewer = self.viewer()
        if self.is_delayed:
            self.cached.need_version(version)
            last, _ = await self.reach()
            if max(version, 1) > last:
                message = "The broadcast has not come that far. Follow it, or ask again later."
                raise ApiError(StatusCode.FAILED_PRECONDITION, "NOT_YET_BROADCAST", message)
            version = version or last
        return viewer, await self.fetch(version)

    async def fetch(self, version: int) -> Snapshot:
        """One that is within reach. A restore can give its number to a new commit meanwhile."""
        snapshot = await self.node.games.past.at(self.cached, version)
        if self.is_delayed and snapshot.uptime_ms > self._old_enough:
            raise rolled_back(f"version {version} of this game", "Get the game again.")
        return snapshot
