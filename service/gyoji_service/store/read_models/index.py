"""The read models' tables, and keeping them level with the log. Every method blocks."""

import threading
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

import structlog
from eventsourcing.persistence import Notification

from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED
from gyoji_service.store.databases.database import Sql
from gyoji_service.store.errors import Damaged, Erased, IndexDiscarded, StoreUnavailable
from gyoji_service.store.read_models import absences, tallies
from gyoji_service.store.read_models.chains import Chains
from gyoji_service.store.read_models.projection import Projection
from gyoji_service.store.rows import fingerprint
from gyoji_service.store.store import Store

# Raise this when the tables or the projection change: they are then rebuilt from the log.
_LAYOUT = 9

# Every table needs a key, or PostgreSQL cannot update it once it is in a publication.
_PROGRESS = """gyoji_progress
    (layout INTEGER, place BIGINT, last_row TEXT, only_row INTEGER PRIMARY KEY DEFAULT 1)"""
_TABLES = {
    "gyoji_games": """game_id TEXT PRIMARY KEY, created BIGINT NOT NULL, kind TEXT NOT NULL,
        status INTEGER NOT NULL, in_lobby INTEGER NOT NULL, host TEXT NOT NULL,
        payer INTEGER NOT NULL, due_ms BIGINT, expires_ms BIGINT, bot_due_ms BIGINT,
        bot_queue INTEGER NOT NULL, summary BYTEA NOT NULL""",
    "gyoji_tags": "tag TEXT, created BIGINT, game_id TEXT NOT NULL, PRIMARY KEY (tag, created)",
    "gyoji_feed": """host TEXT, place BIGINT, game_id TEXT NOT NULL, item BYTEA NOT NULL,
        PRIMARY KEY (host, place)""",
    "gyoji_disputes": """game_id TEXT, number INTEGER, filed BIGINT NOT NULL UNIQUE,
        dispute BYTEA NOT NULL, PRIMARY KEY (game_id, number)""",
    "gyoji_damaged": "game_id TEXT PRIMARY KEY, rows_found TEXT",
    **tallies.TABLES,
}
_GAME_INDEXES = {
    "lobby": "(created) WHERE in_lobby = 1",
    "lobby_status": "(status, created) WHERE in_lobby = 1",
    "lobby_kind": "(kind, created) WHERE in_lobby = 1",
    "lobby_kind_status": "(kind, status, created) WHERE in_lobby = 1",
    "finished": f"(created) WHERE status = {GAME_STATUS_FINISHED}",
    "due": "(due_ms) WHERE due_ms IS NOT NULL",
    "bot_due": "(bot_queue, bot_due_ms) WHERE bot_due_ms IS NOT NULL",
    "expires": "(expires_ms) WHERE expires_ms IS NOT NULL",
}

log = structlog.get_logger()


class Index:
    """It trusts nothing in its own memory, since the log and the tables can both be restored."""

    def __init__(self, store: Store) -> None:
        self._database = store.database
        self._store = store
        self._lock = threading.Lock()
        self._has_tables = False
        self._is_healing = False
        self._has_looked_for_mends = False
        self._chains = Chains(store.games)
        self.last_row = ""
        """It changes whenever the read models do."""
        self.unfinished_games = self.damaged_games = 0

    def rebuild(self) -> None:
        """What the log cannot tell is kept, unless it is damaged too: absences, and lost ends."""
        kept, short = {}, {}
        with suppress(StoreUnavailable):
            short = self.games_cut_short(self._store.games.row_counts())
            with self._database.transaction() as sql:
                kept = absences.every(sql)
        self._database.discard_read_models()
        self._make_tables()
        self._start_again(short)
        self.note_absences(kept)
        self.catch_up_without(short)

    def catch_up_without(self, short: Mapping[str, int]) -> None:
        """These games are known to have had these lengths, and are set aside."""
        self.catch_up()
        for game_id, length in short.items():
            self.set_aside(Damaged(game_id, length), length)

    def catch_up(self) -> None:
        """Take in every row that was durable when this was called."""
        while not self.advance():
            pass

    def advance(self) -> bool:
        """Take in a page of the log, and say whether that was all. Any node may."""
        with self._lock:
            try:
                is_all = self._advance()
                if is_all and not self._has_looked_for_mends:
                    is_all = not self._start_again_if_mended()
                    self._has_looked_for_mends = True
            except StoreUnavailable as error:
                self._has_tables = False
                # Damage that comes back before they are whole again is something else.
                if isinstance(error, IndexDiscarded) and not self._is_healing:
                    self._is_healing = True
                    return False
                raise
            self._is_healing &= not is_all
            return is_all

    def set_aside(self, damage: Damaged, known_length: int = 0) -> None:
        """Take a game that cannot be loaded out of the lobby, the deadlines and the disputes."""
        with self._database.transaction() as sql:
            lock_progress(sql)
            projection = Projection(sql, {damage.stream})
            projection.set_aside(damage)
            tallies.note_length(sql, damage.stream, known_length)
            projection.write()
        self._report(projection)

    def need_to_be_whole(self, game_id: str, version: int) -> None:
        """Raises Damaged if the log has lost rows after that version, and was not restored."""
        rows = self._store.log
        with self._database.transaction() as sql:
            if tallies.lengths(sql, game_id)[game_id] <= version:
                return
            _, place, last_row = self._read_progress(sql)
        if not rows.rows(game_id, after=version) and rows.page_after(place, last_row):
            raise Damaged(game_id, version + 1)

    def games_cut_short(self, found: Mapping[str, int]) -> dict[str, int]:
        """The lengths of those that were longer than they are `found`. It changes nothing."""
        with self._database.transaction() as sql:
            lengths = tallies.lengths(sql)
        short = {}
        for game_id in lengths - Counter(found):
            try:
                with suppress(Erased):
                    self.need_to_be_whole(game_id, found.get(game_id, 0))
            except Damaged:
                short[game_id] = lengths[game_id]
        return short

    def note_absences(self, until: Mapping[str, int]) -> None:
        with self._database.transaction() as sql:
            absences.note(sql, until)

    def last_absence(self, kind: str, game_id: str) -> int:
        with self._database.transaction() as sql:
            return absences.last(sql, kind, game_id)

    def _advance(self) -> bool:
        if not self._has_tables:
            self._make_tables()
            self._has_tables = True
        with self._database.transaction() as sql:
            progress = layout, place, self.last_row = self._read_progress(sql)
        found = self._store.log.page_after(place, self.last_row)
        if layout != _LAYOUT or found is None:
            # After an upgrade, or when the log was restored or renumbered.
            with self._database.transaction() as sql:
                if lock_progress(sql) == progress:
                    _reset(sql)
            return False
        page, is_all = found
        if page:
            broken = dict(self._chains.damage_in(page))
            with self._database.transaction() as sql:
                _, reached, _ = lock_progress(sql)  # Another node may have been quicker.
                if reached < place:
                    return False
                news = [row for row in page if row.id > reached]
                projection = Projection(sql, {str(row.originator_id) for row in page})
                if news:
                    projection.take(news, broken)
                    moved_on = (news[-1].id, fingerprint(news[-1]))
                    sql.run("UPDATE gyoji_progress SET place = ?, last_row = ?", moved_on)
                *_, self.last_row = self._read_progress(sql)
            self._report(projection)
            for stray in projection.strays:
                self._set_its_game_aside(stray)
        return is_all

    def _set_its_game_aside(self, stray: Notification) -> None:
        with self._database.transaction() as sql:
            games = tallies.games_of_length(sql, stray.originator_version - 1)
        if game_id := self._chains.owner_of(stray, games):
            self.set_aside(Damaged(game_id, stray.originator_version), stray.originator_version)

    def _report(self, projection: Projection) -> None:
        for damage in projection.damage:
            log.error("a damaged game was set aside", game_id=damage.stream, cause=str(damage))
            found = (self._store.log.digest_of(damage.stream), damage.stream)
            with self._database.transaction() as sql:
                lock_progress(sql)
                sql.run("UPDATE gyoji_damaged SET rows_found = ? WHERE game_id = ?", found)
                self._read_progress(sql)

    def _start_again_if_mended(self) -> bool:
        """Rows may have been put back without moving the log's end. Other damage is remembered."""
        with self._database.transaction() as sql:
            aside = sql.run("SELECT game_id, rows_found FROM gyoji_damaged")
        if all(found in (None, self._store.log.digest_of(game)) for game, found in aside):
            return False
        self._start_again(self.games_cut_short(self._store.games.row_counts()))
        return True

    def _start_again(self, lengths: Mapping[str, int]) -> None:
        with self._database.transaction() as sql:
            lock_progress(sql)
            _reset(sql)
            for game_id, length in lengths.items():
                tallies.note_length(sql, game_id, length)

    def _make_tables(self) -> None:
        with self._database.transaction() as sql:
            if all(map(sql.has_table, ("gyoji_progress", "gyoji_absences", *_TABLES))):
                return
        with self._database.alone(), self._database.transaction() as sql:
            sql.run(f"CREATE TABLE IF NOT EXISTS {_PROGRESS}")
            sql.run(f"CREATE TABLE IF NOT EXISTS {absences.TABLE}")
            if not sql.run("SELECT 1 FROM gyoji_progress"):
                sql.run("INSERT INTO gyoji_progress (layout, place, last_row) VALUES (0, 0, '')")
            if not all(map(sql.has_table, _TABLES)):
                _reset(sql)

    def _read_progress(self, sql: Sql) -> tuple[int, int, str]:
        [(layout, place, last_row, self.damaged_games, self.unfinished_games)] = sql.run(
            """SELECT layout, place, last_row, (SELECT COUNT(*) FROM gyoji_damaged),
            COALESCE((SELECT amount FROM gyoji_holdings WHERE what = ? AND payer = ?), 0)
            FROM gyoji_progress""",
            (str(tallies.Held.GAMES), tallies.EVERYONE),
        )
        if not (isinstance(place, int) and isinstance(last_row, str)):
            raise TypeError("The read models' place in the log is damaged.")
        return layout, place, last_row


def lock_progress(sql: Sql) -> tuple[int, int, str]:
    """Whoever changes the read models takes this lock first, so no two can deadlock."""
    sql.run("UPDATE gyoji_progress SET layout = layout")
    [(layout, place, last_row)] = sql.run("SELECT layout, place, last_row FROM gyoji_progress")
    return layout, place, last_row


def _reset(sql: Sql) -> None:
    sql.run("UPDATE gyoji_progress SET layout = ?, place = 0, last_row = ''", [_LAYOUT])
    for table, columns in _TABLES.items():
        sql.run(f"DROP TABLE IF EXISTS {table}")
        sql.run(f"CREATE TABLE {table} ({columns})")
    for name, columns in _GAME_INDEXES.items():
        sql.run(f"CREATE INDEX gyoji_games_{name} ON gyoji_games {columns}")
    for table in ("gyoji_tags", "gyoji_feed"):  # For erasing.
        sql.run(f"CREATE INDEX {table}_game ON {table} (game_id)")
