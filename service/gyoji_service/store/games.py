"""Reading games from the log. Any method can raise Erased."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy

from eventsourcing.application import AggregateNotFoundError

from gyoji.api.v1.record_pb2 import Commit, Creation, Link
from gyoji.store.v1.store_pb2 import StoredTombstone
from gyoji_domain.audit.chain import CHAIN_START, link_hash
from gyoji_domain.audit.formats import NEWEST_FORMAT, format_of, format_of_packs
from gyoji_domain.engine.envelopes import kind_of
from gyoji_domain.engine.errors import NotInstalled, TooNew
from gyoji_domain.engine.match.match import Match
from gyoji_domain.games import new_match
from gyoji_service.store.errors import (
    Conflict,
    Damaged,
    Erased,
    translating_errors,
)
from gyoji_service.store.log import PAGE_ROWS, Log
from gyoji_service.store.packs import Packs
from gyoji_service.store.rows import (
    Row,
    commit_of,
    is_game,
)
from gyoji_service.store.step import Step, step_of


class Games:
    def __init__(self, log: Log, packs: Packs) -> None:
        self._log = log
        self._packs = packs

    def ids(self) -> list[str]:
        """Every game, erased or not, from the log itself."""
        streams = (str(row.originator_id) for page in self._log.pages() for row in page)
        return list(filter(is_game, dict.fromkeys(streams)))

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
            return self._log.repository.get(game_id, version=version, projector_func=project)  # type: ignore[type-var]
        return None

    def match_at(self, game_id: str, version: int) -> Match:
        """At a version that the game is known to have had. Raises Conflict if it has gone back."""
        step = self.load(game_id, version)
        if step is None or step.version != version:
            raise Conflict("The log has lost moves of this game.")
        return step.match

    def steps_after(self, step: Step, upto: int | None = None) -> list[Step] | None:
        """None if the log no longer holds that step, as after a restore."""
        rows = self._log.rows(step.match.game_id, after=step.version - 1, upto=upto)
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
        rows = self._log.rows(game_id, after, upto)
        if missing := set(range(after + 1, upto + 1)) - {row.originator_version for row in rows}:
            last = self._log.last_row(game_id)
            if last and last.originator_version > min(missing):
                raise Damaged(game_id, min(missing))
            raise Conflict("The log has lost moves of this game.")
        return rows

    def links(self, game_id: str, upto: int | None = None) -> list[Link]:
        return [row.message.link for row in self._log.rows(game_id, upto=upto)]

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
        packs = map(self._packs.get, creation.packs)
        if max(format_of(first), format_of_packs(creation, packs)) > NEWEST_FORMAT:
            raise TooNew("This Gyoji lacks its kind, settings or cards. Install a newer Gyoji.")
        if imported:  # A host here is not the one that had the same name there.
            creation = copy(creation)
            creation.host = ""
        match = new_match(creation, self._packs.get)
        match.imported = imported
        return match

    def _is_chained(self, row: Row, creation: Creation) -> bool:
        version, link = row.originator_version, row.message.link
        before = self.links(row.originator_id, version - 1)[-1].hash if version > 1 else CHAIN_START
        return bool(link.hash == link_hash(creation.seed, version, before, link.commit))
