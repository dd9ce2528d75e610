"""The store's uptime: for how long, in all, some node has been able to take moves.

Players' clocks run by this and not by the time of day. It stands still in an outage, no step of a
system clock moves it, and a restore takes it back together with the games.
"""

import time
from collections.abc import Callable
from contextlib import suppress

from gyoji_service.store.errors import Damaged, StoreUnavailable
from gyoji_service.store.rows import COMMIT, decoded, is_game
from gyoji_service.store.snapshot import Instant
from gyoji_service.store.store import Store

BEAT_MS = 500
OUTAGE_MS = 2000
"""A longer silence of every node is an outage."""


class Uptime:
    """Every node's heartbeat adds the time since the last one, unless that was an outage."""

    def __init__(self, store: Store, now: Callable[[], int] | None = None) -> None:
        """`now` stands in for both the database's clock and this machine's steady one."""
        self._database = store.database
        self._now = now
        self._beat = Instant(0, 0), 0
        self._was_up = False
        start_uptime(store)

    @property
    def confirmed(self) -> Instant:
        """The last heartbeat, at which the store was certainly up."""
        return self._beat[0]

    @property
    def is_current(self) -> bool:
        """Whether `now` can be trusted with a commit. If not, beat first."""
        return self._was_up and self._steady_ms() - self._beat[1] <= OUTAGE_MS

    def now(self) -> Instant:
        (time_ms, uptime_ms), sent_ms = self._beat
        since = self._steady_ms() - sent_ms
        return Instant(time_ms + since, uptime_ms + (since if self.is_current else 0))

    def doubt(self) -> None:
        """This node has been unable to take moves, or its reading may be from before a restore."""
        self._was_up = False

    def beat(self) -> None:
        """Blocks. Call it from one thread."""
        # A node that knows that it was down counts a shorter silence as an outage.
        tolerance = OUTAGE_MS if self._was_up else 2 * BEAT_MS * self._database.shared
        now = self._clock_as_sql()
        gap, sent_ms = f"({now} - beat_ms)", self._steady_ms()
        [instant] = self._database.beside_the_log(
            # A slightly earlier time is another node's beat overtaking this one.
            f"""UPDATE gyoji_uptime SET beat_ms = {now},
            uptime_ms = uptime_ms + CASE WHEN {gap} BETWEEN 0 AND {tolerance} THEN {gap} ELSE 0 END
            WHERE {gap} NOT BETWEEN {-OUTAGE_MS} AND 0""",
            _READ,
        )
        self._beat, self._was_up = (Instant(*instant), sent_ms), True

    def _clock_as_sql(self) -> str:
        return str(self._now()) if self._now else self._database.now_as_sql()

    def _steady_ms(self) -> int:
        return self._now() if self._now else time.monotonic_ns() // 1_000_000


_READ = "SELECT beat_ms, uptime_ms FROM gyoji_uptime"
# PostgreSQL cannot update a table that is in a publication, unless it has a key.
_CREATE = """CREATE TABLE IF NOT EXISTS gyoji_uptime
    (beat_ms BIGINT, uptime_ms BIGINT, only_row INTEGER PRIMARY KEY DEFAULT 1)"""


def start_uptime(store: Store, at_least_ms: int = 0) -> None:
    """Unless the store has one already."""
    database = store.database
    with database.alone():
        if not database.beside_the_log(_CREATE, _READ):
            start = max(at_least_ms, _latest(store))
            database.beside_the_log(
                f"INSERT INTO gyoji_uptime (beat_ms, uptime_ms) VALUES (0, {start})"
            )


def stored_uptime(store: Store) -> int:
    """Or 0, as of a store that has never been served, or that cannot be locked."""
    with suppress(StoreUnavailable):
        return max((uptime for _, uptime in store.database.beside_the_log(_READ)), default=0)
    return 0


def is_rising(store: Store) -> bool:
    """Whether any node serves the store. Finding out takes a moment."""
    before = stored_uptime(store)
    time.sleep(3 * BEAT_MS / 1000)
    return stored_uptime(store) != before


def _latest(store: Store) -> int:
    """The uptime of the newest commits, from which a copy of a log goes on."""
    for page in store.log.pages_backward():
        stamps = []
        for stored in page:
            with suppress(Damaged):
                if is_game(stored.originator_id) and stored.topic == COMMIT:
                    commit = decoded(stored).message
                    stamps += [] if commit.imported else [commit.uptime_ms]
        if stamps:
            return int(max(stamps))
    return 0
