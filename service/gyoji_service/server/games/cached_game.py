"""One game in memory. It holds only what is durable."""

import asyncio
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from grpc import StatusCode

from gyoji.api.v1.error_pb2 import Tombstone
from gyoji_service.server.errors import ApiError, erased, no_such_game, rolled_back
from gyoji_service.server.shares import Party
from gyoji_service.store.snapshot import Snapshot

RECENT_SNAPSHOTS = 3
CHECKPOINTS = 2
_STRIDE = 32
_SHORT_GAME = 128
NOBODY = Party("games that nobody here has written to")


def is_a_checkpoint(version: int) -> bool:
    return version > _SHORT_GAME and version % _STRIDE == 0


class CachedGame:
    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self.recent: deque[Snapshot] = deque(maxlen=RECENT_SNAPSHOTS)
        self.checkpoints: deque[Snapshot] = deque(maxlen=CHECKPOINTS)
        """Of a long game, so that looking a little way back replays only a little."""
        self.hashes: list[bytes] = []
        """The chain's hash at each version, from the first."""
        self.uptimes: list[int] = []
        """The store's uptime at each version, as far as a broadcast has needed it."""
        self.requests: dict[bytes, int] = {}
        """The version that each request made, by its hash."""
        self.lock = asyncio.Lock()
        """Held while a commit is in flight, or the game is catching up."""
        self.replay_lock = asyncio.Lock()
        """Held while past versions are worked out, so that many callers share the work."""
        self.listeners: set[asyncio.Event] = set()
        self.snapshot_bytes = 0
        """About how much memory one of its snapshots takes, or 0 if that must be measured again."""
        self.last_writer = NOBODY
        """Whom its bots' work counts against."""
        self.suspect = False
        """Whether an earlier row would not read, so that the game must be loaded from its first."""
        self._tombstone: Tombstone | None = None
        self._doubts = self._doubts_settled = 0
        self._heard_of = 0

    @property
    def behind(self) -> bool:
        """Whether the log may differ from this."""
        return self._doubts > self._doubts_settled or self._heard_of > len(self.hashes)

    @property
    def head(self) -> Snapshot:
        if not self.recent:
            self.need_to_be_unerased()
            raise no_such_game()
        return self.recent[-1]

    def add(self, snapshot: Snapshot) -> None:
        self.recent.append(snapshot)
        if is_a_checkpoint(snapshot.version):
            self.checkpoints.append(snapshot)
        self.hashes.append(snapshot.hash)
        self.requests[snapshot.commit.request_hash] = snapshot.version
        self._wake()

    def replace(
        self, snapshots: Sequence[Snapshot], hashes: list[bytes], requests: dict[bytes, int]
    ) -> None:
        """The last of the snapshots is the head, and the others are checkpoints."""
        self.recent = deque(snapshots[-1:], RECENT_SNAPSHOTS)
        self.checkpoints = deque(snapshots[:-1], CHECKPOINTS)
        self.hashes, self.requests, self.snapshot_bytes = hashes, requests, 0
        self._tombstone, self.suspect, self.uptimes = None, False, []
        self._wake()

    def erase(self, tombstone: Tombstone) -> None:
        if tombstone != self._tombstone:
            self.replace([], [], {})
            self._tombstone = tombstone

    def hear_of(self, version: int) -> None:
        """The log holds this version, by whichever node."""
        self._heard_of = version
        if self.behind:
            self._wake()

    def doubt(self, *, wake: bool = False) -> None:
        """The log must be read before this is relied on. With `wake` the watchers do so now."""
        self._doubts += 1
        if wake:
            self._wake()

    @contextmanager
    def reading_the_log(self) -> Iterator[None]:
        """A read settles the doubts that came before it began."""
        doubts, heard_of = self._doubts, self._heard_of
        yield
        self._doubts_settled = doubts
        if self._heard_of == heard_of:
            self._heard_of = 0

    def need_to_be_unerased(self) -> None:
        if self._tombstone:
            raise erased(self._tombstone)

    def need_version(self, version: int) -> None:
        if version > self.head.version:
            message = f"The game is at version {self.head.version}. Ask for that or an earlier one."
            raise ApiError(StatusCode.OUT_OF_RANGE, "NO_SUCH_VERSION", message)

    def need_history(self, version: int, chain_hash: bytes) -> None:
        """Refuse a caller who has seen a version that is not this game's."""
        self.need_to_be_unerased()
        if version and self.hashes[version - 1 : version] != [chain_hash]:
            raise rolled_back(f"version {version} of this game", "Get the game again.")

    def remembered(self, version: int) -> Snapshot | None:
        back = self.head.version - version
        return self.recent[-1 - back] if 0 <= back < len(self.recent) else None

    def _wake(self) -> None:
        for listener in self.listeners:
            listener.set()
