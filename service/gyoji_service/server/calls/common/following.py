"""Following a game: every version once and in order, from memory or from the log."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from gyoji.api.v1.game_pb2 import Clock, Heartbeat
from gyoji.api.v1.game_service_pb2 import (
    PlayResponse,
    WatchGameRequest,
    WatchGameResponse,
)
from gyoji_domain.engine.match.rendering import show_clock
from gyoji_domain.engine.viewer import Viewer
from gyoji_service.server.access.callers import Caller
from gyoji_service.server.calls.common import answers
from gyoji_service.server.calls.common.sight import Sight
from gyoji_service.server.context import Call
from gyoji_service.server.games.cached_game import CachedGame
from gyoji_service.server.games.committer import Write
from gyoji_service.server.node import Node
from gyoji_service.server.prepared import Reply
from gyoji_service.server.streams import ResponseStream, in_step
from gyoji_service.store.snapshot import Snapshot

Update = TypeVar("Update", WatchGameResponse, PlayResponse)

_SHORTEST_WAIT_MS = 50
"""In an outage the uptime stands still, and a shorter wait would spin."""


class Follower:
    def __init__(self, sight: Sight, request: WatchGameRequest, stream: ResponseStream) -> None:
        self.stream = stream
        self._sight = sight
        self._node = sight.node
        self._cached = cached = sight.cached
        self._alarm: asyncio.TimerHandle | None = None
        self._style = answers.style(stream.call, request.omit)
        self._sent = after = request.after_version
        self._sent_hash = cached.hashes[after - 1] if after else b""

    async def news(self, kind: type[Update], up_to: int | None = None) -> Reply[Update] | None:
        """The next version to send or, if there is none and one is due, a heartbeat."""
        cached = self._cached
        if cached.behind:
            await self._node.games.get(cached.game_id, latest=False)
        cached.need_history(self._sent, self._sent_hash)
        last, wait_ms = await self._sight.reach()
        if self._sent < (last if up_to is None else min(last, up_to)):
            await in_step()
            snapshot = await self._sight.fetch(self._sent + 1)
            cached.need_history(self._sent, self._sent_hash)  # It can have changed meanwhile.
            update = self.update(kind(), snapshot)
            self.sending(snapshot)
            return update
        self.set_alarm(wait_ms)
        if not self.stream.heartbeat_due:
            return None
        self._viewer()
        beat = Heartbeat(
            clock=None if self._sight.is_delayed else clock_now(self._node, cached.head)
        )
        beat.server_time.FromMilliseconds(self._node.async_store.now())
        self.stream.sending()
        return kind(heartbeat=beat)

    def update(self, rest: Update, snapshot: Snapshot, write: Write | None = None) -> Reply[Update]:
        """Give the write if it was the caller's."""
        keys = self._node.keys
        return answers.update(keys, rest, snapshot, self._viewer(), self._style, write)

    def sending(self, snapshot: Snapshot | None) -> None:
        """Call this before each response, with the version that it shows."""
        self.stream.sending()
        if snapshot and snapshot.version > self._sent:
            self._sent, self._sent_hash = snapshot.version, snapshot.hash

    def set_alarm(self, wait_ms: int | None) -> None:
        """For when a broadcast's next version will be old enough."""
        if self._alarm:
            self._alarm.cancel()
        if wait_ms is not None:
            seconds = max(wait_ms, _SHORTEST_WAIT_MS) / 1000
            self._alarm = asyncio.get_running_loop().call_later(seconds, self.stream.wake.set)

    def _viewer(self) -> Viewer:
        self._node.gate.check_grant(self._sight.caller)
        return self._sight.viewer()


@contextmanager
def following(
    node: Node, cached: CachedGame, caller: Caller, request: WatchGameRequest, call: Call
) -> Iterator[Follower]:
    cached.need_history(request.seen.version, request.seen.chain_hash)
    (sight := Sight(node, cached, caller, request.perspective)).viewer()
    cached.need_version(request.after_version)
    if caller.seat is not None and not cached.head.match.bots_to_move:
        node.bot_seats.notice(cached)  # No deadline recalls an interrupt that a restart cut off.
    with node.streams.serving(call, cached.listeners) as stream:
        follower = Follower(sight, request, stream)
        try:
            yield follower
        finally:
            follower.set_alarm(None)


def clock_now(node: Node, head: Snapshot) -> Clock | None:
    if not head.match.banks_ms:
        return None
    return show_clock(head.match, *head.timing(node.async_store.uptime.now()))
