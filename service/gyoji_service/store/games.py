"""Reading games from the log, and checking their chains. Any method can raise Erased."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from operator import attrgetter

from eventsourcing.application import AggregateNotFoundError

from gyoji.api.v1.record_pb2 import Commit, Link
from gyoji.store.v1.store_pb2 import StoredTombstone
from gyoji_domain.audit.chain import CHAIN_START
from gyoji_domain.audit.formats import NEWEST_FORMAT, format_of, format_of_packs
from gyoji_domain.engine.codec.envelopes import kind_of
from gyoji_domain.engine.errors import BadInput, NotInstalled, TooNew
from gyoji_domain.engine.match.evolving import apply_commit
from gyoji_domain.engine.match.match import Match
from gyoji_domain.games import new_match
from gyoji_service.store.errors import Conflict, Damaged, Erased, translating_errors
from gyoji_service.store.log import PAGE_ROWS, Log
from gyoji_service.store.packs import Packs
from gyoji_service.store.rows import Row, commit_of, is_game
from gyoji_service.store.snapshot import Snapshot, need_link, snapshot_of, summary_of

_SUMMARY = attrgetter("status", "waiting_for", "deadline_ms", "bot_to_move", "imported")


class Games:
    def __init__(self, log: Log, packs: Packs) -> None:
        self._log = log
        self._packs = packs

    def row_counts(self) -> Counter[str]:
        """Of every game, erased or not. It reads the whole log, and so trusts no index."""
        return Counter(filter(is_game, (str(row.originator_id) for row in self._log.scan())))

    def load(
        self,
        game_id: str,
        version: int | None = None,
        note: Callable[[Snapshot], object] = lambda passing: None,
    ) -> Snapshot | None:
        """Replay a game up to a version. `note` is shown each, whose match then moves on."""

        def project(_: object, rows: Iterable[Row]) -> Snapshot | None:
            last, match, size, previous = None, None, 0, CHAIN_START
            for row in rows:
                match, commit = self._apply(game_id, match, previous, row)
                note(last := snapshot_of(row, match, commit, size))
                size, previous = last.size, last.hash
            return last

        with suppress(AggregateNotFoundError), translating_errors():
            return self._log.repository.get(game_id, version=version, projector_func=project)  # type: ignore[type-var]
        return None

    def match_at(self, known: Sequence[Snapshot], version: int) -> Match:
        """Worked out from the nearest of these. Raises Conflict if the log has lost it."""
        start = next(
            (snapshot for snapshot in reversed(known) if snapshot.version <= version), None
        )
        if start and start.version == version:
            return start.match.clone()
        after = self.snapshots_after(start, version) if start else None
        found = after[-1] if after else self.load(known[-1].match.game_id, version)
        if found is None or found.version != version:
            raise Conflict("The log has lost moves of this game.")
        return found.match

    def snapshots_after(self, snapshot: Snapshot, upto: int | None = None) -> list[Snapshot] | None:
        """None if the log no longer holds that snapshot, as after a restore."""
        game_id = snapshot.match.game_id
        rows = self._log.rows(game_id, after=snapshot.version - 1, upto=upto)
        if not rows or rows[0].message.link.hash != snapshot.hash:
            return None
        snapshots = []
        for row in rows[1:]:
            match, commit = self._apply(game_id, snapshot.match.clone(), snapshot.hash, row)
            snapshots.append(snapshot := snapshot_of(row, match, commit, snapshot.size))
        return snapshots

    def commits(self, game_id: str, after: int, upto: int) -> Iterator[Commit]:
        """Read a few at a time, so that a caller who stops early has not read them all."""
        for start in range(after, upto, PAGE_ROWS):
            yield from map(commit_of, self.every_row(game_id, start, min(start + PAGE_ROWS, upto)))

    def every_row(self, game_id: str, after: int, upto: int) -> list[Row]:
        """Of versions that the game is known to have had. Raises Conflict if it has gone back."""
        if after >= upto:
            return []
        rows = self._log.rows(game_id, max(after - 1, 0), upto)
        if after > 1:
            rows[:0] = self._log.rows(game_id, upto=1)
        wanted = {1, *range(max(after, 1), upto + 1)}
        if amiss := wanted ^ {row.originator_version for row in rows}:
            last = self._log.last_row(game_id)
            if last and last.originator_version > min(amiss):
                raise Damaged(game_id, min(amiss))
            raise Conflict("The log has lost moves of this game.")
        seed, previous = commit_of(rows[0]).action.create.seed, CHAIN_START
        for row in rows:
            if row.originator_version > after:
                need_link(row, seed, previous)
            previous = row.message.link.hash
        return rows[after - upto :]

    def links(self, game_id: str, upto: int | None = None) -> list[Link]:
        """Unchecked, for whoever is about to verify them."""
        return [row.message.link for row in self._log.rows(game_id, upto=upto)]

    def _apply(
        self, game_id: str, match: Match | None, previous: bytes, row: Row
    ) -> tuple[Match, Commit]:
        """Move a match on by a row, which must be chained to the hash `previous`."""
        expected = match.version + 1 if match else 1
        if (row.originator_id, row.originator_version) != (game_id, expected):
            raise Damaged(game_id, expected)
        if type(row.message) is StoredTombstone:
            raise Erased(row.message.tombstone)
        commit = commit_of(row)
        creation = match.creation if match else commit.action.create
        need_link(row, creation.seed, previous)
        try:
            match = match or self._open(row, commit)
            apply_commit(match, commit)
            agrees = row.has_checksum or _SUMMARY(row.message) == _SUMMARY(summary_of(match))
        except (OSError, ImportError, MemoryError, TooNew):
            raise  # The fault is the database's, a pack's or the machine's, and not this row's.
        except Exception as error:
            raise NotInstalled(
                f"The installed package of the game {kind_of(creation.options)} fails on version"
                f" {expected}. Install the one with which it was played."
            ) from error
        if not agrees:
            raise Damaged(game_id, expected)
        return match, commit

    def _open(self, row: Row, first: Commit) -> Match:
        creation, imported = first.action.create, row.message.imported
        if creation.game_id != row.originator_id or imported != row.message.HasField("seal"):
            raise Damaged(row.originator_id, 1)
        try:
            packs = list(map(self._packs.get, creation.packs))
        except BadInput as lacking:
            raise Damaged(row.originator_id, 1) from lacking
        if max(format_of(first), format_of_packs(creation, packs)) > NEWEST_FORMAT:
            raise TooNew("This Gyoji lacks its kind, settings or cards. Install a newer Gyoji.")
        if imported:  # A host here is not the one that had the same name there.
            creation = copy(creation)
            creation.host = ""
        match = new_match(creation, self._packs.get)
        match.imported = imported
        return match
