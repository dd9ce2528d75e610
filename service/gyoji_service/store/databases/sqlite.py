"""A store in one SQLite file, with its read models in a second that can be thrown away."""

import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from operator import attrgetter
from pathlib import Path
from shutil import disk_usage
from typing import Any

import structlog
from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteFactory,
)
from eventsourcing.utils import Environment
from filelock import FileLock, Timeout

from gyoji_service.store.databases.database import SETUP_SECONDS, Database, Sql
from gyoji_service.store.errors import IndexDiscarded, StoreError, StoreInUse, StoreUnavailable
from gyoji_service.store.rows import COMMIT, Preconditions, Removal

_WAIT_SECONDS = 4
_SCRUB_WAIT_SECONDS = 30
_COLUMNS = "originator_id, originator_version, topic, state"
_VALUES = attrgetter(*_COLUMNS.split(", "))
_ROWS_A_STATEMENT = 64

log = structlog.get_logger()


class Sqlite(Database):
    shared = False

    def __init__(self, path: Path, *, create: bool) -> None:
        if not (create or path.is_file()):
            raise StoreError(f"There is no store at {path}. `gyoji serve` makes one.")
        self._path = path = path.resolve()
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._index_path = path.with_name(f"{path.name}.index")
        self._server_lock = FileLock(f"{path}.lock", blocking=False, thread_local=False)
        self._lock = threading.Lock()
        self._index: sqlite3.Connection | None = None
        self._beside: sqlite3.Connection | None = None
        try:
            _refuse_a_stranger(path)
        except Exception as error:
            raise StoreError(f"Cannot open the store {path}: {error}") from error

    def factory(self, env: Environment) -> SQLiteFactory:
        env["SQLITE_DBNAME"] = uri = self._path.as_uri()
        factory = _Factory(env)
        factory.datastore.pool = _DurablePool(db_name=uri, lock_timeout=_WAIT_SECONDS)
        with self.alone():  # Two processes cannot both turn a new file to write-ahead logging.
            factory.application_recorder()
        return factory

    @contextmanager
    def transaction(self) -> Iterator[Sql]:
        with self._lock:
            try:
                self._index = self._index or _connect(self._index_path)
                with self._index:
                    self._index.execute("BEGIN IMMEDIATE")
                    yield _Transaction(self._index)
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                    self._discard_index()
                    raise IndexDiscarded("The index was damaged, and is being rebuilt.") from error
                raise StoreUnavailable(f"{self._index_path.name} failed: {error}") from error

    def beside_the_log(self, *statements: str) -> list[Any]:
        try:
            self._beside = self._beside or _connect(self._path)
            with self._beside:
                self._beside.execute("BEGIN IMMEDIATE")
                return [self._beside.execute(each).fetchall() for each in statements][-1]
        except sqlite3.DatabaseError as error:
            raise StoreUnavailable(f"The database failed: {error}") from error

    def size(self) -> tuple[int, int]:
        files = [path for path in (self._path, self._index_path) if path.exists()]
        return sum(file.stat().st_size for file in files), disk_usage(self._path.parent).free

    def now_as_sql(self) -> str:
        return str(time.time_ns() // 1_000_000)

    @contextmanager
    def alone(self) -> Iterator[None]:
        try:
            with FileLock(f"{self._path}.setup.lock", timeout=SETUP_SECONDS):
                yield
        except Timeout:
            raise StoreUnavailable(f"Another process is stuck setting {self._path} up.") from None

    def claim(self) -> None:
        try:
            self._server_lock.acquire()
        except Timeout:
            raise StoreInUse(
                f"Another server is using {self._path}. Stop it, or give another --data folder."
                " Several servers can share only a PostgreSQL store."
            ) from None

    def scrub(self) -> None:
        # `secure_delete` would miss the copies that rows left behind when their pages were split.
        for path in (self._path, self._index_path):
            try:
                with closing(sqlite3.connect(_private(path), _SCRUB_WAIT_SECONDS)) as file:
                    file.execute("PRAGMA fullfsync=ON")
                    file.execute("VACUUM")
                    _empty_the_write_ahead_log(file)
            except sqlite3.DatabaseError as error:
                raise StoreUnavailable(
                    f"{path.name} may still hold erased text: {error}. Run the command again."
                ) from error

    def close(self) -> None:
        with self._lock:
            for connection in filter(None, (self._index, self._beside)):
                connection.close()
        self._server_lock.release(force=True)

    def _discard_index(self) -> None:
        log.warning(
            "the index is damaged, and will be rebuilt from the log", file=self._index_path.name
        )
        if self._index:
            self._index.close()
        self._index = None
        for ending in ("", "-wal", "-shm"):
            Path(f"{self._index_path}{ending}").unlink(missing_ok=True)


class _Transaction:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def run(self, statement: str, parameters: Sequence[Any] = ()) -> list[Any]:
        return self._connection.execute(statement, parameters).fetchall()

    def run_many(self, statement: str, parameters: Iterable[Sequence[Any]]) -> None:
        self._connection.executemany(statement, parameters)

    def has_table(self, name: str) -> bool:
        return bool(self.run("SELECT 1 FROM sqlite_master WHERE name = ?", [name]))


class _DurablePool(SQLiteConnectionPool):
    """The library leaves syncing to how SQLite was built, and Apple's build does too little."""

    def _create_connection(self) -> SQLiteConnection:
        connection = super()._create_connection()
        for setting in ("synchronous=FULL", "fullfsync=ON"):
            connection.cursor().execute(f"PRAGMA {setting}")
        return connection


class _Recorder(SQLiteApplicationRecorder):
    def _insert_events(
        self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **kwargs: Any
    ) -> None:
        # The insert comes first, since it is what takes the write lock. Each statement gives up
        # the interpreter's lock and has to win it back, so one takes many rows.
        for start in range(0, len(stored_events), _ROWS_A_STATEMENT):
            rows = stored_events[start : start + _ROWS_A_STATEMENT]
            places = ",".join(["(?,?,?,?)"] * len(rows))
            c.execute(
                f"INSERT INTO stored_events ({_COLUMNS}) VALUES {places}",
                [value for row in rows for value in _VALUES(row)],
            )
        wanted: Preconditions = kwargs.get("preconditions") or Preconditions(())
        is_there = f"""EXISTS (SELECT 1 FROM {self.events_table_name}
            WHERE originator_id = ? AND originator_version = ?
            AND topic = '{COMMIT}' AND instr(state, ?))"""
        conditions = [wanted.on_time, *[is_there] * len(wanted.predecessors)]
        c.execute(
            f"SELECT {' AND '.join(conditions)}",
            [value for predecessor in wanted.predecessors for value in predecessor],
        )
        if not c.fetchone()[0]:
            raise sqlite3.IntegrityError("A precondition does not hold.")
        removal: Removal | None = kwargs.get("removal")
        if removal:
            _pin_positions(c)
            for statement in removal.as_sql(self.events_table_name, _literal):
                c.execute(statement)


class _Factory(SQLiteFactory):
    application_recorder_class = _Recorder


def _pin_positions(c: SQLiteCursor) -> None:
    """Positions are rowids. VACUUM is free to close the gaps in those, unless they are a column."""
    c.execute("SELECT 1 FROM pragma_table_info('stored_events') WHERE name = 'rowid'")
    if not c.fetchall():
        c.execute(
            """CREATE TABLE pinned_events (originator_id TEXT, originator_version INTEGER,
            topic TEXT, state BLOB, rowid INTEGER PRIMARY KEY,
            UNIQUE (originator_id, originator_version))"""
        )
        c.execute(f"INSERT INTO pinned_events SELECT {_COLUMNS}, rowid FROM stored_events")
        c.execute("DROP TABLE stored_events")
        c.execute("ALTER TABLE pinned_events RENAME TO stored_events")


def _literal(value: str | bytes) -> str:
    return f"x'{value.hex()}'" if isinstance(value, bytes) else "'" + value.replace("'", "''") + "'"


def _empty_the_write_ahead_log(file: sqlite3.Connection) -> None:
    # Writers wait while it waits for a reader, so each try is short.
    file.execute("PRAGMA busy_timeout=200")
    give_up = time.monotonic() + _SCRUB_WAIT_SECONDS
    while file.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        if time.monotonic() > give_up:
            raise sqlite3.OperationalError("another program keeps reading it")
        time.sleep(0.2)


def _refuse_a_stranger(path: Path) -> None:
    with closing(sqlite3.connect(_private(path))) as file:
        tables = [name for (name,) in file.execute("SELECT tbl_name FROM sqlite_master")]
    if tables and "stored_events" not in tables:
        raise StoreError("it is some other program's database")


def _private(path: Path) -> Path:
    """The store holds every seed and hand. SQLite gives its side files the same permissions."""
    if not path.exists():
        path.touch(mode=0o600)
    return path


def _connect(path: Path) -> sqlite3.Connection:
    """For the read models and the heartbeat, whose last moments a power cut may take."""
    connection = sqlite3.connect(
        _private(path), isolation_level=None, check_same_thread=False, timeout=_WAIT_SECONDS
    )
    for setting in ("journal_mode=WAL", "synchronous=NORMAL", "checkpoint_fullfsync=ON"):
        connection.execute(f"PRAGMA {setting}")
    return connection
