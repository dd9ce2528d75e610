"""The store's rows: protobuf messages, and how `eventsourcing` keeps them."""

import hashlib
import re
import zlib
from collections.abc import Mapping, Sequence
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
COMMIT, TOMBSTONE, BLANK, PACK = "commit.v1", "tombstone.v1", "blank.v1", "pack.v1"
_TOPICS: dict[type[Message], str] = {
    StoredCommit: COMMIT,
    StoredTombstone: TOMBSTONE,
    StoredBlank: BLANK,
    StoredPack: PACK,
    RegistryChange: "registry.v1",
    Probe: "probe.v1",
}
_TYPES: dict[str, Any] = {topic: kind for kind, topic in _TOPICS.items()}
_CHECKSUM_TAG = Probe(checksum=0).SerializeToString()[:1]
_CHECKSUM_BYTES = 5


@dataclass(slots=True)
class Row:
    """One domain event: a game's commit, a pack, or a change to the registry."""

    originator_id: str
    originator_version: int
    message: Any
    follows: bytes = b""
    """For a commit that is about to be written, the hash of the one that it was chained to."""
    has_checksum: bool = True
    """Rows of formats 1 and 2 have none."""


class Preconditions:
    """What must be true of the store, inside the transaction that writes some rows."""

    def __init__(self, rows: Sequence[Row]) -> None:
        written = {(row.originator_id, row.originator_version) for row in rows}
        self.follows = [
            b"" if (row.originator_id, row.originator_version - 1) in written else row.follows
            for row in rows
        ]
        """For each row, any hash that the commit before must have. That can be lost or erased."""
        commits = [row.message for row in rows if isinstance(row.message, StoredCommit)]
        stamps = [commit.uptime_ms for commit in commits if commit.HasField("uptime_ms")]
        self.uptime_ms = (
            (max(stamps) - STAMP_LIFE_MS, min(stamps) + STAMP_LIFE_MS) if stamps else None
        )
        """Its bounds. A commit that a frozen node sends late would charge the next player."""


@dataclass(frozen=True)
class Removal:
    """After a tombstone is inserted behind a game's last commit, it becomes the game's only row.

    That insert races other writers as a move does. It also takes the log's next position before
    any row goes, so that no position is used twice.
    """

    blanks: Mapping[int, bytes]
    """By version, the states of the rows that keep the places of commits."""


class ProtobufMapper(Mapper[str]):
    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        message = domain_event.message
        return StoredEvent(
            originator_id=domain_event.originator_id,
            originator_version=domain_event.originator_version,
            topic=_TOPICS[type(message)],
            state=state_of(message),
        )

    def to_domain_event(self, stored_event: StoredEvent) -> Row:
        return decoded(stored_event)


def state_of(message: Message) -> bytes:
    """Its bytes, with their checksum as a last field."""
    content = message.SerializeToString()
    return content + _checksum(content)


def ends_in_a_checksum(state: object) -> bool:
    return isinstance(state, bytes) and state.endswith(_checksum(state[:-_CHECKSUM_BYTES]))


def _checksum(content: bytes) -> bytes:
    return _CHECKSUM_TAG + zlib.crc32(content).to_bytes(4, "little")


def is_game(stream: object) -> bool:
    """The streams of packs, quotas, probes and blanks have a colon in their names."""
    return stream != REGISTRY and ":" not in str(stream)


def fingerprint(stored: StoredEvent) -> str:
    """Tells a row from another that takes its position in the log after a restore."""
    content = stored.state if isinstance(stored.state, bytes) else b""
    digest = hashlib.sha256(content).hexdigest()
    return f"{stored.originator_id} {stored.originator_version} {stored.topic} {digest}"


def has_fingerprint(stored: StoredEvent, seen: str) -> bool:
    """A commit is known by its content, whatever damage has done to its game's id."""
    own = fingerprint(stored)
    return own == seen or (stored.topic == COMMIT and own.split()[-3:] == seen.split()[-3:])


def has_mark(stored: StoredEvent, mark: bytes) -> bool:
    """Whether it holds those bytes, such as a commit's hash."""
    return isinstance(stored.state, bytes) and mark in stored.state


def commit_named_by(row_fingerprint: str) -> tuple[str, int] | None:
    """The game and version, if the row was a commit."""
    found = re.fullmatch(rf"(\w+) (\d+) {re.escape(COMMIT)} \w+", row_fingerprint)
    return (found[1], int(found[2])) if found else None


def decoded(stored: StoredEvent) -> Row:
    """Raises Damaged."""
    stream, version = str(stored.originator_id), stored.originator_version
    try:
        kind, state = _TYPES[stored.topic], stored.state
        if (kind is StoredCommit or kind is StoredTombstone) == is_game(stream):
            message = kind.FromString(state)
            if has_checksum := message.HasField("checksum"):
                is_whole = ends_in_a_checksum(state)
                message.ClearField("checksum")
            else:  # Unless damage has hidden it, and so left something that no format had.
                message.DiscardUnknownFields()
                is_whole = message.ByteSize() == len(state)
            if is_whole:
                return Row(stream, version, message, has_checksum=has_checksum)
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
