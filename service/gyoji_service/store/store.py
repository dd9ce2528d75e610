"""The store: an `eventsourcing` application that logs games, packs and the registry.

Every method blocks. Any can raise StoreUnavailable, those that decode rows can raise Damaged, and
those that read a game can raise Erased.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from eventsourcing.application import AggregateNotFoundError, Application
from eventsourcing.persistence import InfrastructureFactory, Mapper, Notification, StoredEvent
from eventsourcing.utils import Environment, EnvType

from gyoji.api.v1.error_pb2 import Tombstone
from gyoji.api.v1.record_pb2 import Commit, Creation, Link
from gyoji.store.v1.store_pb2 import StoredPack, StoredTombstone
from gyoji_domain.audit.chain import CHAIN_START, link_hash
from gyoji_domain.audit.formats import NEWEST_FORMAT, format_of, format_of_packs
from gyoji_domain.engine.envelopes import kind_of
from gyoji_domain.engine.errors import BadInput, NotInstalled, TooNew
from gyoji_domain.engine.match.match import Match
from gyoji_domain.games import new_match, pack_hash
from gyoji_service.store.databases.database import Database
from gyoji_service.store.errors import (
    Conflict,
    Damaged,
    Erased,
    translating_errors,
)
from gyoji_service.store.registry import Registry
from gyoji_service.store.rows import (
    TOMBSTONE,
    Batch,
    Preconditions,
    ProtobufMapper,
    Removal,
    Row,
    commit_named_by,
    commit_of,
    decoded,
    fingerprint,
    is_game,
)
from gyoji_service.store.step import Step, step_of

PAGE_ROWS = 250

_PACK_CACHE_BYTES = 32 * 2**20


class Store(Application[str]):
    name = "Gyoji"

    def __init__(self, database: Database) -> None:
        self.database = database
        with translating_errors():
            super().__init__()
        self.registry = Registry(self.events)
        self.pack = cached(LRUCache(_PACK_CACHE_BYTES, len), lock=Lock())(self._read_pack)

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Not from `os.environ`, which could change how the library stores things."""
        return Environment(name, {"ORIGINATOR_ID_TYPE": "text"})

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        return self.database.factory(env)

    def construct_mapper(self) -> Mapper[str]:
        return self.factory.mapper(mapper_class=ProtobufMapper)

    def upgrade(self) -> None:
        """Give it the newest format, and stop any server of an older one. This cannot be undone."""
        self.database.shut_out_format_1()
        with self.database.alone():
            self.registry.upgrade()

    # The log

    def append(self, rows: Sequence[Row]) -> None:
        """Make all the rows durable, or none. Raises Conflict."""
        with translating_errors():
            self.save(Batch(rows), preconditions=Preconditions(rows))  # type: ignore[arg-type]

    def rows(self, stream: str, after: int = 0, upto: int | None = None) -> list[Row]:
        with translating_errors():
            rows: list[Any] = list(self.events.get(stream, gt=after, lte=upto))
        if rows and isinstance(rows[0].message, StoredTombstone):
            # Nothing can follow a tombstone.
            raise Damaged(stream, 2) if rows[1:] else Erased(rows[0].message.tombstone)
        if not rows and (tombstone := self.tombstone(stream)):
            raise Erased(tombstone)
        return rows

    def last_row(self, stream: str) -> StoredEvent | None:
        """Undecoded."""
        with translating_errors():
            return next(iter(self.recorder.select_events(stream, desc=True, limit=1)), None)

    def page(self, start: int, limit: int = PAGE_ROWS) -> Sequence[Notification]:
        """The rows of all streams from a position on, undecoded, in the order of their commit."""
        with translating_errors():
            return self.recorder.select_notifications(start, limit)

    def page_after(self, position: int, seen: str) -> tuple[Sequence[Notification], bool] | None:
        """What follows a row with that fingerprint, and whether that is all.

        None if the row has gone for another reason than an erasure, as after a restore.
        """
        page = self.page(position)
        is_there = bool(page) and (page[0].id, fingerprint(page[0])) == (position, seen)
        if position and not is_there:
            commit = commit_named_by(seen)
            tombstone = self.tombstone(commit[0]) if commit and page else None
            if not (commit and tombstone and tombstone.version >= commit[1]):
                return None
        return [row for row in page if row.id > position], len(page) < PAGE_ROWS

    def pages(self) -> Iterator[Sequence[Notification]]:
        """The log as it stands now."""
        position, end = 0, self.last_position()
        while position < end and (page := [n for n in self.page(position + 1) if n.id <= end]):
            position = page[-1].id
            yield page

    def last_position(self) -> int:
        with translating_errors():
            return self.recorder.max_notification_id() or 0

    # Games

    def game_ids(self) -> list[str]:
        """Every game, erased or not, from the log itself."""
        streams = (str(row.originator_id) for page in self.pages() for row in page)
        return list(filter(is_game, dict.fromkeys(streams)))

    def tombstone(self, game_id: str) -> Tombstone | None:
        with translating_errors():
            first = self.recorder.select_events(game_id, lte=1)
        with suppress(Damaged):
            if first and first[0].topic == TOMBSTONE:
                tombstone: Tombstone = decoded(first[0]).message.tombstone
                return tombstone
        return None

    def erase(self, stone: StoredTombstone, blanks: Sequence[Row], follows: bytes = b"") -> None:
        """Put a tombstone in a game's place. Raises Conflict if the game has moved on."""
        game_id, version = stone.tombstone.game_id, stone.tombstone.version
        row, removal = Row(game_id, version + 1, stone, follows), Removal(game_id, version, blanks)
        with translating_errors():
            self.save(row, preconditions=Preconditions([row]), removal=removal)

    def load(
        self,
        game_id: str,
        version: int | None = None,
        note: Callable[[Commit, bytes], object] | None = None,
    ) -> Step | None:
        """Replay a game up to a version, giving each commit and its hash to `note`."""

        def project(_: object, rows: Iterable[Row]) -> Step | None:
            match, size = None, 0
            for row in rows:
                match, commit = self._apply(match, row)
                link = row.message.link
                size += len(link.commit)
                if note:
                    note(commit, link.hash)
            return Step(match, commit, link.hash, size, row.message.uptime_ms) if match else None

        with suppress(AggregateNotFoundError), translating_errors():
            return self.repository.get(game_id, version=version, projector_func=project)  # type: ignore[type-var]
        return None

    def match_at(self, game_id: str, version: int) -> Match:
        """At a version that the game is known to have had. Raises Conflict if it has gone back."""
        step = self.load(game_id, version)
        if step is None or step.version != version:
            raise Conflict("The log has lost moves of this game.")
        return step.match

    def steps_after(self, step: Step, upto: int | None = None) -> list[Step] | None:
        """None if the log no longer holds that step, as after a restore."""
        rows = self.rows(step.match.game_id, after=step.version - 1, upto=upto)
        if not rows or rows[0].message.link.hash != step.hash:
            return None
        steps = []
        for row in rows[1:]:
            match, commit = self._apply(step.match.clone(), row)
            steps.append(step := step_of(row, match, commit, step))
        return steps

    def commits(self, game_id: str, after: int, upto: int) -> Iterator[Commit]:
        """Read a few at a time, so that a caller who stops early has not read them all."""
        for start in range(after, upto, PAGE_ROWS):
            yield from map(commit_of, self.every_row(game_id, start, min(start + PAGE_ROWS, upto)))

    def every_row(self, game_id: str, after: int, upto: int) -> list[Row]:
        """Of versions that the game is known to have had. Raises Conflict if it has gone back."""
        rows = self.rows(game_id, after, upto)
        if missing := set(range(after + 1, upto + 1)) - {row.originator_version for row in rows}:
            last = self.last_row(game_id)
            if last and last.originator_version > min(missing):
                raise Damaged(game_id, min(missing))
            raise Conflict("The log has lost moves of this game.")
        return rows

    def links(self, game_id: str, upto: int | None = None) -> list[Link]:
        return [row.message.link for row in self.rows(game_id, upto=upto)]

    def _apply(self, match: Match | None, row: Row) -> tuple[Match, Commit]:
        """Move a match on by a row, which must be the very next one."""
        expected = match.version + 1 if match else 1
        if row.originator_version != expected:
            raise Damaged(row.originator_id, expected)
        if type(row.message) is StoredTombstone:
            raise Erased(row.message.tombstone)
        commit = commit_of(row)
        try:
            match = match or self._open(commit, row.message.imported)
            match.apply(commit)
        except (OSError, ImportError, MemoryError):
            raise  # The fault is the database's, a pack's or the machine's, and not this row's.
        except TooNew as error:
            # Damage can look like a later version's work, but it also breaks the chain.
            if self._is_chained(row, match.creation if match else commit.action.create):
                raise
            raise Damaged(row.originator_id, expected) from error
        except Exception as error:
            # A package can be replaced by one that is faulty, and then be put back.
            creation = match.creation if match else commit.action.create
            if creation.options.HasField("other") and self._is_chained(row, creation):
                kind = kind_of(creation.options)
                raise NotInstalled(
                    f"The installed package of the game {kind} fails on version {expected}."
                    " Install the one with which it was played."
                ) from error
            raise Damaged(row.originator_id, expected) from error
        return match, commit

    def _open(self, first: Commit, imported: bool) -> Match:
        creation = first.action.create
        packs = map(self.pack, creation.packs)
        if max(format_of(first), format_of_packs(creation, packs)) > NEWEST_FORMAT:
            raise TooNew("This Gyoji lacks its kind, settings or cards. Install a newer Gyoji.")
        if imported:  # A host here is not the one that had the same name there.
            creation = copy(creation)
            creation.host = ""
        match = new_match(creation, self.pack)
        match.imported = imported
        return match

    def _is_chained(self, row: Row, creation: Creation) -> bool:
        version, link = row.originator_version, row.message.link
        before = self.links(row.originator_id, version - 1)[-1].hash if version > 1 else CHAIN_START
        return bool(link.hash == link_hash(creation.seed, version, before, link.commit))

    # Packs

    def put_pack(self, kind: str, content: bytes) -> str:
        """Sending a pack again mends it, if its row is damaged."""
        name = pack_hash(content)
        copies, sound = self._copies(name)
        if sound is None:
            with suppress(Conflict):
                self.append(
                    [Row(f"pack:{name}", copies + 1, StoredPack(kind=kind, content=content))]
                )
        return name

    def has_pack(self, name: str) -> bool:
        """Sound or not."""
        return self._copies(name)[0] > 0

    def _read_pack(self, name: str) -> bytes:
        copies, sound = self._copies(name) if name.isascii() and name.isalnum() else (0, None)
        if not copies:
            raise BadInput(f"No pack has the hash {name[:64]!r}. Send it with PutPack first.")
        if sound is None:
            raise Damaged(f"pack:{name}", copies)
        return sound

    def _copies(self, name: str) -> tuple[int, bytes | None]:
        """How many rows a pack has, and its content if the last of them is sound."""
        if stored := self.last_row(f"pack:{name}"):
            with suppress(Damaged, AttributeError):  # The second is a row of another kind.
                if pack_hash(content := decoded(stored).message.content) == name:
                    return stored.originator_version, content
            return stored.originator_version, None
        return 0, None
