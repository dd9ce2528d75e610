"""The store's rows: protobuf messages, and how `eventsourcing` keeps them."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from eventsourcing.persistence import Mapper, StoredEvent
from google.protobuf.message import DecodeError, Message

from gyoji.api.v1.record_pb2 import Commit
from gyoji.store.v1.store_pb2 import (
    Probe,
    RegistryChange,
    StoredBlank,
    StoredCommit,
    StoredPack,
    StoredTombstone,
)
from gyoji_service.store.errors import Damaged

REGISTRY = "registry"
GAME_ID = re.compile("[a-z2-7]{20}")
BLANKS = "blanks:"
"""With an erased game's id, the name of the stream that keeps its places in a feed."""
FEED_EDITION = 3
"""That of new commits. Raise it when a commit is to give other feed items than before."""
STAMP_LIFE_MS = 3000
"""How far the store's uptime may be from a commit's own when the commit reaches the log."""

# Stored for ever, so these are fixed strings and not module paths.
COMMIT, TOMBSTONE, BLANK = "commit.v1", "tombstone.v1", "blank.v1"
_TOPICS: dict[type[Message], str] = {
    StoredCommit: COMMIT,
    StoredTombstone: TOMBSTONE,
    StoredBlank: BLANK,
    StoredPack: "pack.v1",
    RegistryChange: "registry.v1",
    Probe: "probe.v1",
}
_TYPES = {topic: kind for kind, topic in _TOPICS.items()}


@dataclass(slots=True)
class Row:
    """One domain event: a game's commit, a pack, or a change to the registry."""

    originator_id: str
    originator_version: int
    message: Any
    follows: bytes = b""
    """For a commit that is about to be written, the hash of the one that it was chained to."""


@dataclass(slots=True)
class Batch:
    """Rows as one aggregate, since `eventsourcing` is slow to tell what each thing saved is."""

    rows: Sequence[Row]
    id = ""

    def collect_events(self) -> Sequence[Row]:
        return self.rows


class Preconditions:
    """What must be true of the store, inside the transaction that writes some rows."""

    def __init__(self, rows: Sequence[Row]) -> None:
        written = {(row.originator_id, row.originator_version) for row in rows}
        self.predecessors = [
            (row.originator_id, row.originator_version - 1, row.follows)
            for row in rows
            if row.follows and (row.originator_id, row.originator_version - 1) not in written
        ]
        """The game, version and hash of commits that must be there. They can be lost or erased."""
        commits = [row.message for row in rows if isinstance(row.message, StoredCommit)]
        stamps = [commit.uptime_ms for commit in commits if commit.HasField("uptime_ms")]
        self.on_time = "TRUE"
        """As SQL. A commit that a frozen node sends late would charge the next player for it."""
        if stamps:
            span = f"{max(stamps) - STAMP_LIFE_MS} AND {min(stamps) + STAMP_LIFE_MS}"
            self.on_time = f"(SELECT uptime_ms BETWEEN {span} FROM gyoji_uptime)"


@dataclass(frozen=True)
class Removal:
    """What follows the insert of a tombstone after a game's last commit, in the same transaction.

    That insert races other writers as a move does. It also takes the log's next position before
    any row goes, so that no position is used twice.
    """

    game_id: str
    version: int
    blanks: Sequence[Row]

    def as_sql(self, table: str, literal: Callable[[str | bytes], str]) -> list[str]:
        of_the_game = f"WHERE originator_id = {literal(self.game_id)} AND originator_version"
        return [
            *(
                f"""UPDATE {table} SET originator_id = {literal(row.originator_id)},
                topic = '{BLANK}', state = {literal(row.message.SerializeToString())}
                {of_the_game} = {row.originator_version}"""
                for row in self.blanks
            ),
            f"DELETE FROM {table} {of_the_game} <= {self.version}",
            f"UPDATE {table} SET originator_version = 1 {of_the_game} = {self.version + 1}",
        ]


class ProtobufMapper(Mapper[str]):
    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        message = domain_event.message
        return StoredEvent(
            originator_id=domain_event.originator_id,
            originator_version=domain_event.originator_version,
            topic=_TOPICS[type(message)],
            state=message.SerializeToString(),
        )

    def to_domain_event(self, stored_event: StoredEvent) -> Row:
        return decoded(stored_event)


def is_game(stream: object) -> bool:
    """The streams of packs, quotas, probes and blanks have a colon in their names."""
    return stream != REGISTRY and ":" not in str(stream)


def fingerprint(stored: StoredEvent) -> str:
    """Tells a row from another that takes its position in the log after a restore."""
    content = stored.state if isinstance(stored.state, bytes) else b""
    digest = hashlib.sha256(content).hexdigest()
    return f"{stored.originator_id} {stored.originator_version} {stored.topic} {digest}"


def commit_named_by(row_fingerprint: str) -> tuple[str, int] | None:
    """The game and version, if the row was a commit."""
    found = re.fullmatch(rf"(\w+) (\d+) {re.escape(COMMIT)} \w+", row_fingerprint)
    return (found[1], int(found[2])) if found else None


def decoded(stored: StoredEvent) -> Row:
    """Raises Damaged."""
    stream, version = str(stored.originator_id), stored.originator_version
    try:
        kind = _TYPES[stored.topic]
        if (kind is StoredCommit or kind is StoredTombstone) == is_game(stream):
            return Row(stream, version, kind.FromString(stored.state))
    except (KeyError, TypeError, DecodeError):
        pass
    raise Damaged(stream, version)


def commit_of(row: Row) -> Commit:
    """Raises Damaged."""
    try:
        commit = Commit.FromString(row.message.link.commit)
        if commit.version == row.originator_version:
            return commit
    except DecodeError:
        pass
    raise Damaged(row.originator_id, row.originator_version)
