"""A game at one version, and its row in the log."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gyoji.api.v1.record_pb2 import Commit
from gyoji.store.v1.store_pb2 import StoredCommit
from gyoji_domain.audit.chain import CHAIN_START, link_hash
from gyoji_domain.engine.match import clocks
from gyoji_domain.engine.match.evolving import apply_commit
from gyoji_domain.engine.match.match import Match
from gyoji_service.store.errors import Damaged
from gyoji_service.store.rows import FEED_EDITION, Row, commit_of


class Instant(NamedTuple):
    time_ms: int
    """Since 1970, by the database's clock, so that the nodes' own need not agree."""
    uptime_ms: int


@dataclass(eq=False, slots=True)
class Snapshot:
    """A match just after a commit. Nobody changes it: to move on, clone the match."""

    match: Match
    commit: Commit
    hash: bytes
    size: int
    """The bytes of all the commits so far."""
    uptime_ms: int
    """The store's uptime at the commit."""
    payer: int
    """Whose share of the store the commit takes."""
    shared: dict[Hashable, Any] = field(default_factory=dict)
    """What is worked out from it once, for all who ask, and goes when it does."""

    @property
    def version(self) -> int:
        return self.match.version

    def timing(self, now: Instant) -> tuple[int, int]:
        """The `time_ms` and `excused_ms` of a next commit, so that clocks are charged the uptime.

        If the system clock has been set back, the game's time goes on from where it was.
        """
        since = self.match.time_ms
        if clocks.time_left(self.match) is None:
            return max(now.time_ms, since), 0
        charged = max(0, now.uptime_ms - self.uptime_ms)
        excused = max(0, now.time_ms - since - charged)
        return since + charged + excused, excused


def snapshot_of(row: Row, match: Match, commit: Commit, size_before: int) -> Snapshot:
    """The snapshot that a stored row has made."""
    stored = row.message
    size = size_before + len(stored.link.commit)
    return Snapshot(match, commit, stored.link.hash, size, stored.uptime_ms, stored.payer)


def need_link(row: Row, seed: bytes, previous: bytes) -> None:
    """Raises Damaged unless the row's commit is chained to that hash."""
    link, version = row.message.link, row.originator_version
    if link.hash != link_hash(seed, version, previous, link.commit):
        raise Damaged(row.originator_id, version)


def followed(previous: Snapshot, row: Row) -> Snapshot:
    """What a row makes. Raises unless the chain shows that it comes next."""
    need_link(row, previous.match.creation.seed, previous.hash)
    commit, match = commit_of(row), previous.match.clone()
    apply_commit(match, commit)
    return snapshot_of(row, match, commit, previous.size)


def summary_of(match: Match) -> StoredCommit:
    """What a row says beside its commit, so that read models can follow without the rules."""
    if match.imported:  # With no deadline and no bot to move, no node ever attends to it.
        return StoredCommit(status=match.status, imported=True)
    return StoredCommit(
        status=match.status,
        waiting_for=match.awaited,
        deadline_ms=clocks.deadline(match) or 0,
        bot_to_move=bool(match.bots_to_move),
    )


def chained(
    match: Match,
    commit: Commit,
    previous: Snapshot | None,
    uptime_ms: int | None = None,
    payer: int = 0,
) -> tuple[Snapshot, Row]:
    """A commit that has just been decided, as the snapshot and the row that it will be."""
    content = commit.SerializeToString()
    follows, size = (previous.hash, previous.size) if previous else (b"", 0)
    digest = link_hash(match.creation.seed, match.version, follows or CHAIN_START, content)
    stored = summary_of(match)
    stored.feed_edition, stored.payer = FEED_EDITION, payer
    if uptime_ms is not None:
        stored.uptime_ms = uptime_ms
    link = stored.link
    link.commit, link.hash = content, digest
    snapshot = Snapshot(match, commit, digest, size + len(content), stored.uptime_ms, payer)
    return snapshot, Row(match.game_id, match.version, stored, follows)
