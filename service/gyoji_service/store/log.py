"""The log of rows, which is an `eventsourcing` application."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import ApplicationRecorder, Mapper, Notification, StoredEvent
from eventsourcing.utils import Environment, EnvType

from gyoji.api.v1.error_pb2 import Tombstone
from gyoji.store.v1.store_pb2 import StoredTombstone
from gyoji_service.store.databases.database import Database
from gyoji_service.store.errors import Damaged, Erased, translating_errors
from gyoji_service.store.rows import (
    TOMBSTONE,
    Preconditions,
    ProtobufMapper,
    Removal,
    Row,
    commit_named_by,
    decoded,
    fingerprint,
    has_fingerprint,
    has_mark,
    state_of,
)

PAGE_ROWS = 250


class Log(Application[str]):
    name = "Gyoji"

    def __init__(self, database: Database) -> None:
        self.database = database
        self.before_writing: Callable[[], None] = lambda: None
        with translating_errors():
            super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Not from `os.environ`, which could change how the library stores things."""
        return Environment(name, {})

    def construct_recorder(self) -> ApplicationRecorder:
        return self.database.recorder()

    def construct_mapper(self) -> Mapper[str]:
        return self.factory.mapper(mapper_class=ProtobufMapper)

    def append(self, rows: Sequence[Row], removal: Removal | None = None) -> None:
        """Make all the rows durable, or none. Raises Conflict."""
        self.before_writing()
        with translating_errors():
            self.events.put(rows, preconditions=Preconditions(rows), removal=removal)

    def rows(self, stream: str, after: int = 0, upto: int | None = None) -> list[Row]:
        with translating_errors():
            rows: list[Any] = list(self.events.get(stream, gt=after or None, lte=upto))
        if rows and isinstance(rows[0].message, StoredTombstone):
            # Nothing can follow a tombstone.
            raise Damaged(stream, 2) if rows[1:] else Erased(rows[0].message.tombstone)
        if not rows and (tombstone := self.tombstone(stream)):
            raise Erased(tombstone)
        return rows

    def stored_rows(self, stream: str, **bounds: Any) -> Sequence[StoredEvent]:
        """Undecoded, and so damaged or not."""
        with translating_errors():
            return self.recorder.select_events(stream, **bounds)

    def last_row(self, stream: str) -> StoredEvent | None:
        return next(iter(self.stored_rows(stream, desc=True, limit=1)), None)

    def digest_of(self, stream: str) -> str:
        """It changes if any of the stream's rows does."""
        return sha256("".join(map(fingerprint, self.stored_rows(stream))).encode()).hexdigest()

    def holds(self, stream: str, version: int, mark: bytes) -> bool:
        """Whether that row is there, with those bytes in it, or has been erased."""
        rows = self.stored_rows(stream, gt=version - 1, lte=version)
        return any(has_mark(row, mark) for row in rows) or self.tombstone(stream) is not None

    def page(self, start: int, limit: int = PAGE_ROWS) -> Sequence[Notification]:
        """The rows of all streams from a position on, undecoded, in the order of their commit."""
        with translating_errors():
            return self.recorder.select_notifications(start, limit)

    def page_after(self, position: int, seen: str) -> tuple[Sequence[Notification], bool] | None:
        """What follows a row with that fingerprint, and whether that is all.

        None if the row has gone for another reason than an erasure, as after a restore.
        """
        page = self.page(position)
        is_there = bool(page) and page[0].id == position and has_fingerprint(page[0], seen)
        if position and not is_there:
            commit = commit_named_by(seen)
            tombstone = self.tombstone(commit[0]) if commit and page else None
            if not (commit and tombstone and tombstone.version >= commit[1]):
                return None
        return [row for row in page if row.id > position], len(page) < PAGE_ROWS

    def scan(self) -> Iterator[Notification]:
        """The log as it stands now."""
        position, end = 0, self.last_position()
        while position < end and (page := [n for n in self.page(position + 1) if n.id <= end]):
            position = page[-1].id
            yield from page

    def pages_backward(self) -> Iterator[Sequence[Notification]]:
        """From the newest. Where rows have gone, pages overlap."""
        for end in range(self.last_position(), 0, -PAGE_ROWS):
            yield self.page(end - PAGE_ROWS + 1)

    def last_position(self) -> int:
        with translating_errors():
            return self.recorder.max_notification_id() or 0

    def tombstone(self, game_id: str) -> Tombstone | None:
        first = self.stored_rows(game_id, lte=1)
        with suppress(Damaged):
            if first and first[0].topic == TOMBSTONE:
                tombstone: Tombstone = decoded(first[0]).message.tombstone
                return tombstone
        return None

    def erase(self, stone: StoredTombstone, blanks: Sequence[Row], follows: bytes = b"") -> None:
        """Put a tombstone in a game's place. Raises Conflict if the game has moved on."""
        game_id, version = stone.tombstone.game_id, stone.tombstone.version
        # If the game has lost its last rows, a later blank would overwrite the tombstone.
        kept = (blank for blank in blanks if blank.originator_version <= version)
        removal = Removal({blank.originator_version: state_of(blank.message) for blank in kept})
        self.append([Row(game_id, version + 1, stone, follows)], removal)
