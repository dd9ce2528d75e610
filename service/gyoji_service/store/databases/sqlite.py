"""A store in one SQLite file, with its read models in a second that can be thrown away."""

import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from operator import attrgetter
from pathlib import Path
from shutil import disk_usage
from typing import Any
from weakref import WeakSet

import structlog
from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteCursor,
    SQLiteDatastore,
)
from filelock import FileLock, Timeout
from google.protobuf.message import DecodeError

from gyoji_service.store.databases.database import SETUP_SECONDS, Database, Sql
from gyoji_service.store.errors import (
    IndexDiscarded,
    NoStore,
    StoreError,
    StoreInUse,
    StoreUnavailable,
)
from gyoji_service.store.rows import BLANK, BLANKS, COMMIT, Preconditions, Removal

_WAIT_SECONDS = 4
_SCRUB_WAIT_SECONDS = 30
_COLUMNS = "originator_id, originator_version, topic, state"
_VALUES = attrgetter(*_COLUMNS.split(", "))
_ROWS_A_STATEMENT = 64
_FOLLOWS = f"""EXISTS (SELECT 1 FROM stored_events WHERE originator_id = ?
    AND originator_version = ? - 1 AND topic = '{COMMIT}' AND instr(state, ?))"""
_ON_TIME = "(SELECT uptime_ms BETWEEN ? AND ? FROM gyoji_uptime)"
_FAULTS_OF_THE_MACHINE = tuple(
    f"SQLITE_{name}"
    for name in ("BUSY", "LOCKED", "FULL", "IOERR", "CANTOPEN", "READONLY", "PERM", "PROTOCOL")
)

log = structlog.get_logger()


class Sqlite(Database):
    shared = False

    def __init__(self, path: Path, *, create: bool) -> None:
        if not (create or path.is_file()):
            raise NoStore(f"There is no store at {path}.")
        self._path = path = path.resolve()
        self.url = f"sqlite:{path}"
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._index_path = path.with_name(f"{path.name}.index")
        self._server_lock: FileLock | None = None
        self._lock = threading.RLock()
        self._index: sqlite3.Connection | None = None
        self._beside: sqlite3.Connection | None = None
        try:
            has_a_log = _look_into(path)
        except Exception as error:
            raise StoreError(f"Cannot open the store {path}: {error}") from error
        if not (create or has_a_log):
            raise NoStore(f"There is no store at {path}: the file is empty.")
        self._datastore = _Datastore(path)

    @staticmethod
    def need_to_be_unserved(path: Path) -> None:
        """Raises StoreInUse."""
        if Path(f"{path}.lock").exists():
            _claim(path).release()

    def recorder(self) -> SQLiteApplicationRecorder:
        recorder = _Recorder(self._datastore)
        with self.alone():  # Two processes cannot both turn a new file to write-ahead logging.
            recorder.create_table()
        return recorder

    @contextmanager
    def transaction(self) -> Iterator[Sql]:
        with self._lock:
            try:
                self._index = self._index or _connect(self._index_path)
                with self._index:
                    self._index.execute("BEGIN IMMEDIATE")
                    yield _Transaction(self._index)
            # A stray byte can also give a value of another type, or text that is not UTF-8.
            except (sqlite3.DatabaseError, DecodeError, TypeError, ValueError) as error:
                if _is_damage(error):
                    # Not the error's message, which can quote a player.
                    log.warning("the index is damaged, and will be rebuilt from the log")
                    self.discard_read_models()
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

    def move_row(self, position: int, game_id: str) -> None:
        move = f"UPDATE stored_events SET originator_id = '{game_id}'"
        self.beside_the_log(f"{move} WHERE rowid = {position}")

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
        self._server_lock = self._server_lock or _claim(self._path)

    def scrub(self) -> None:
        # `secure_delete` would miss the copies that rows left behind when their pages were split.
        for path in (self._path, self._index_path):
            try:
                with closing(sqlite3.connect(_private(path), _SCRUB_WAIT_SECONDS)) as file:
                    file.execute("PRAGMA fullfsync=ON")
                    _keep_temporary_files_in(path.parent, file)
                    if not file.execute("PRAGMA temp_store_directory").fetchall():
                        file.execute("PRAGMA temp_store=MEMORY")  # A build can lack that setting.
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
        self._datastore.close()
        if self._server_lock:
            self._server_lock.release()

    def discard_read_models(self) -> None:
        with self._lock:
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


class _Datastore(SQLiteDatastore):
    def __init__(self, path: Path) -> None:
        super().__init__(path.as_uri(), lock_timeout=_WAIT_SECONDS, originator_id_type="text")
        self._set_up: WeakSet[SQLiteConnection] = WeakSet()

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        with super().get_connection(commit=commit) as connection:
            if connection not in self._set_up:
                with connection.cursor() as cursor:
                    # The library leaves syncing to SQLite's build, and Apple's does too little.
                    cursor.execute("PRAGMA synchronous=FULL").execute("PRAGMA fullfsync=ON")
                    # Or else one damaged name would stop every page of the log that holds it.
                    cursor.connection.text_factory = partial(bytes.decode, errors="replace")
                self._set_up.add(connection)
            yield connection


class _Recorder(SQLiteApplicationRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        with self.datastore.transaction(commit=True) as c:
            # The insert comes first, since it is what takes the write lock. Each statement gives
            # up the interpreter's lock and has to win it back, so one takes many rows.
            for start in range(0, len(stored_events), _ROWS_A_STATEMENT):
                rows = stored_events[start : start + _ROWS_A_STATEMENT]
                places = ",".join(["(?,?,?,?)"] * len(rows))
                c.execute(
                    f"INSERT INTO stored_events ({_COLUMNS}) VALUES {places}",
                    [value for row in rows for value in _VALUES(row)],
                )
            if wanted := kwargs.get("preconditions"):
                _check(c, stored_events, wanted)
            if removal := kwargs.get("removal"):
                _remove(c, stored_events[0], removal)


def _check(c: SQLiteCursor, rows: Sequence[StoredEvent], wanted: Preconditions) -> None:
    conditions = [_ON_TIME if wanted.uptime_ms else "1"]
    values: list[object] = [*(wanted.uptime_ms or ())]
    for row, follows in zip(rows, wanted.follows, strict=True):
        if follows:
            conditions.append(_FOLLOWS)
            values += (row.originator_id, row.originator_version, follows)
    c.execute(f"SELECT {' AND '.join(conditions)}", values)
    if not c.fetchone()[0]:
        raise sqlite3.IntegrityError("A precondition does not hold.")


def _remove(c: SQLiteCursor, tombstone: StoredEvent, removal: Removal) -> None:
    game_id, end = str(tombstone.originator_id), tombstone.originator_version
    of_the_game = "WHERE originator_id = ? AND originator_version"
    _pin_positions(c)
    c.executemany(
        f"UPDATE stored_events SET originator_id = ?, topic = ?, state = ? {of_the_game} = ?",
        [(BLANKS + game_id, BLANK, state, game_id, at) for at, state in removal.blanks.items()],
    )
    c.execute(f"DELETE FROM stored_events {of_the_game} < ?", (game_id, end))
    c.execute(f"UPDATE stored_events SET originator_version = 1 {of_the_game} = ?", (game_id, end))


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


def _is_damage(error: Exception) -> bool:
    """Tables that are missing are made by whoever next follows the log."""
    name = getattr(error, "sqlite_errorname", "")
    return not (name.startswith(_FAULTS_OF_THE_MACHINE) or str(error).startswith("no such table"))


def _claim(path: Path) -> FileLock:
    lock = FileLock(f"{path}.lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
        return lock
    except Timeout:
        raise StoreInUse(
            f"Another server is using {path}. Stop it first."
            " A second server needs another --data folder, or both need a PostgreSQL store."
        ) from None


def _empty_the_write_ahead_log(file: sqlite3.Connection) -> None:
    # Writers wait while it waits for a reader, so each try is short.
    file.execute("PRAGMA busy_timeout=200")
    give_up = time.monotonic() + _SCRUB_WAIT_SECONDS
    while file.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        if time.monotonic() > give_up:
            raise sqlite3.OperationalError("another program keeps reading it")
        time.sleep(0.2)


def _look_into(path: Path) -> bool:
    """Whether it has a log. Raises if it has something else."""
    with closing(sqlite3.connect(_private(path))) as file:
        _keep_temporary_files_in(path.parent, file)
        tables = [name for (name,) in file.execute("SELECT tbl_name FROM sqlite_master")]
    if tables and "stored_events" not in tables:
        raise StoreError("it is some other program's database")
    return bool(tables)


def _keep_temporary_files_in(folder: Path, file: sqlite3.Connection) -> None:
    """Those of a VACUUM hold every seed. SQLite has this one setting for the whole process."""
    with suppress(sqlite3.OperationalError):  # A folder that is read-only sees no VACUUM.
        file.execute("PRAGMA temp_store_directory = '{}'".format(str(folder).replace("'", "''")))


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
