"""Running a game's rules. Those of another package may raise, exit or never return."""

from collections.abc import Callable, Iterable
from threading import Lock
from typing import TypeVar

import structlog
from cachetools import TTLCache
from google.protobuf.message import Message

from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.engine.envelopes import BUILT_IN
from gyoji_domain.engine.errors import BadInput, Refused
from gyoji_domain.engine.match import referee
from gyoji_domain.engine.match.match import Match, Past
from gyoji_domain.engine.match.rehearsal import rehearse
from gyoji_service.server.errors import internal
from gyoji_service.server.games.watchdog import run_for_at_most, unwatched
from gyoji_service.store.errors import StoreError

T = TypeVar("T")

DECIDING_SECONDS = 5.0
"""It can be that no other game is served meanwhile."""
FAULT_SECONDS = 600
"""For how long an action that failed is not tried again at the same version."""

log = structlog.get_logger()


class RulesGuard:
    def __init__(self) -> None:
        self._failed: TTLCache[tuple[str, int, int], bool] = TTLCache(10_000, FAULT_SECONDS)
        self._lock = Lock()

    def run(self, match: Match, asked: Iterable[Message], work: Callable[[], T]) -> T:
        """Work that runs a match's rules. A fault in them is logged once, and raises INTERNAL."""
        if match.rules.id in BUILT_IN:  # They bound their own work.
            return work()
        attempt = match.game_id, match.version, hash(tuple(m.SerializeToString() for m in asked))
        with self._lock:
            if attempt in self._failed:
                raise internal()
        try:
            return run_for_at_most(DECIDING_SECONDS, work)
        except (Refused, BadInput, StoreError):
            raise
        except (Exception, SystemExit):
            log.exception("a game's rules failed", game_id=match.game_id, kind=match.rules.id)
            with self._lock:
                self._failed[attempt] = True
            raise internal() from None

    def decide(self, match: Match, commit: Commit, past: Past) -> None:
        """As `referee.decide`. Another package's rules must also show the result to everyone."""
        if match.rules.id in BUILT_IN:
            return referee.decide(match, commit, past)

        def unhurried_past(version: int) -> Match:
            with unwatched():  # It waits for the database.
                return past(version)

        def decide_and_rehearse() -> None:
            referee.decide(match, commit, unhurried_past)
            rehearse(match, commit)

        return self.run(match, (commit.actor, commit.action), decide_and_rehearse)
