"""A store in PostgreSQL, which any number of nodes can share."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event
from typing import Any

from google.protobuf.message import DecodeError
from psycopg import ClientCursor, sql

from gyoji_service.store.databases.database import SETUP_SECONDS, Database, Ring, Sql
from gyoji_service.store.databases.postgres_pool import Connection, Pool
from gyoji_service.store.databases.postgres_recorder import Recorder
from gyoji_service.store.errors import IndexDiscarded, NoStore, StoreError, StoreUnavailable

_SETUP_LOCK = int.from_bytes(b"gyoji")
_POLL_SECONDS = 0.05
_BATCH_SECONDS = 0.02
_APPEND_NOTHING = "SELECT gyoji_append('', '{}', '{}', '{}', '{}', '{}', NULL, NULL)"

# A store of format 1 has its log in `public` whatever the search path, so that counts too.
_FIND_THE_LOG = """SELECT nspname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relname = 'gyoji_events' AND (pg_table_is_visible(pg_class.oid)
    OR nspname = 'public' AND has_table_privilege(pg_class.oid, 'SELECT'))
    ORDER BY pg_table_is_visible(pg_class.oid) DESC"""
# Its other tables are in the first schema of the path.
_FIND_FORMAT_1 = """SELECT schemaname FROM pg_tables
    WHERE tablename = 'gyoji_heartbeat' AND schemaname IN (%s, %s)"""
_FORMAT_1_CLOCK = ("heartbeat", "outages")
_FORMAT_1_READ_MODELS = ("progress", "games", "tags", "feed", "disputes")


class Postgres(Database):
    shared = True

    def __init__(self, url: str, *, create: bool) -> None:
        self._pool = Pool(url)
        self.url = self._pool.url
        with self._pool.own_connection() as connection:
            found = connection.execute(_FIND_THE_LOG).fetchone()
            if not (found or create):
                raise NoStore("There is no store in that database.")
            [(self._own_schema,)] = connection.execute("SELECT current_schema()").fetchall()
            [schema] = found or [self._own_schema]
            if not found:
                _need_durability(connection)
        if schema is None:
            raise StoreError("That role has no schema to keep a store in. Create one for it.")
        self._pool.schema = schema
        self._is_new = not found
        self._recorder = Recorder(self._pool)

    def recorder(self) -> Recorder:
        # Making the log again would need rights and locks that reading the store does not.
        if self._is_new:
            with self.alone() as connection:
                if not connection.execute(_FIND_THE_LOG).fetchone():
                    self._recorder.create_table()
        return self._recorder

    @contextmanager
    def transaction(self) -> Iterator[Sql]:
        try:
            with self._pool.transaction() as connection:
                yield _Transaction(connection)
        except DecodeError as error:
            self.discard_read_models()
            raise IndexDiscarded("The read models were damaged, and are being rebuilt.") from error

    def discard_read_models(self) -> None:
        with self.transaction() as sql:
            if sql.has_table("gyoji_progress"):
                sql.run("UPDATE gyoji_progress SET layout = 0")

    def beside_the_log(self, *statements: str) -> list[Any]:
        self._recorder.need_functions()
        with self._pool.connection() as connection:
            script = self._pool.script(_APPEND_NOTHING, *statements)
            cursor = connection.execute(script, prepare=False)
            while cursor.nextset():
                pass
            return cursor.fetchall() if cursor.description else []

    def move_row(self, position: int, game_id: str) -> None:
        move = f"UPDATE gyoji_events SET originator_id = '{game_id}'"
        self.beside_the_log(f"{move} WHERE notification_id = {position}")

    def size(self) -> tuple[int, None]:
        with self.transaction() as sql:
            return sql.run("SELECT pg_database_size(current_database())")[0][0], None

    def now_as_sql(self) -> str:
        return "(extract(epoch FROM statement_timestamp()) * 1000)::bigint"

    @contextmanager
    def alone(self) -> Iterator[Connection]:
        give_up, attempt = time.monotonic() + SETUP_SECONDS, "SELECT pg_try_advisory_xact_lock(%s)"
        # The lock is the transaction's, so that a node which freezes with it loses it.
        patience = f"SET LOCAL idle_in_transaction_session_timeout = '{SETUP_SECONDS // 2}s'"
        with self._pool.own_connection() as connection:
            connection.execute(self._pool.script("BEGIN", patience))
            while connection.execute(attempt, [_SETUP_LOCK]).fetchone() != (True,):
                if time.monotonic() > give_up:
                    raise StoreUnavailable("Another node is stuck setting the store up.")
                time.sleep(0.02)
            yield connection

    def claim(self) -> None:
        with self._pool.connection() as connection:
            _need_durability(connection)

    def upgrade_tables(self) -> None:
        with self.alone() as connection:
            # These had no key, without which a table that is in a publication takes no update.
            for table in ("gyoji_uptime", "gyoji_progress"):
                connection.execute(f"ALTER TABLE IF EXISTS {table} REPLICA IDENTITY FULL")
            # What format 1 left would mislead, or keep the names in an erased game.
            schemas = [self._own_schema, self._pool.schema]
            for (schema,) in connection.execute(_FIND_FORMAT_1, schemas).fetchall():
                # Read models in the log's own schema are today's too, and are rebuilt as any are.
                strays = () if schema == self._pool.schema else _FORMAT_1_READ_MODELS
                for table in (*_FORMAT_1_CLOCK, *strays):
                    name = sql.Identifier(schema, f"gyoji_{table}")
                    connection.execute(sql.SQL("DROP TABLE IF EXISTS {}").format(name))
                # One can outlast the restore of an older dump, and would run its clocks out.
                connection.execute("DROP TABLE IF EXISTS gyoji_uptime")

    def listen(self, ring: Ring, stop: Event) -> None:
        while not stop.is_set():
            with suppress(StoreUnavailable), self._pool.own_connection() as connection:
                if connection.is_behind_a_pooler:  # LISTEN needs a session to itself.
                    break
                while not stop.is_set():
                    # Said again each time, since only a question shows that a connection is dead.
                    connection.execute("LISTEN gyoji_events")
                    ring(None)
                    self._pass_on_notices(connection, ring)
            stop.wait(0.25)
        while not stop.wait(_POLL_SECONDS):
            ring(None)

    def _pass_on_notices(self, connection: Connection, ring: Ring) -> None:
        """For about a second. They are taken in batches, since each waking costs."""
        until = time.monotonic() + 1
        while (left := until - time.monotonic()) > 0:
            notices = [n.payload.split() for n in connection.notifies(timeout=left, stop_after=1)]
            ring(
                {name for writer, *names in notices if writer != self._pool.name for name in names}
            )
            time.sleep(_BATCH_SECONDS)

    def close(self) -> None:
        self._pool.close()


class _Transaction:
    """Each statement is one message, so a node that freezes is idle, and is soon cut off."""

    def __init__(self, connection: Connection) -> None:
        self._cursor = ClientCursor(connection)

    def run(self, statement: str, parameters: Sequence[Any] = ()) -> list[Any]:
        self._cursor.execute(statement.replace("?", "%s").encode(), parameters)
        return self._cursor.fetchall() if self._cursor.description else []

    def run_many(self, statement: str, parameters: Iterable[Sequence[Any]]) -> None:
        if rows := list(parameters):
            self.run(";".join([statement] * len(rows)), [value for row in rows for value in row])

    def has_table(self, name: str) -> bool:
        return self.run("SELECT to_regclass(?)", [name]) != [(None,)]


def _need_durability(connection: Connection) -> None:
    for setting in ("fsync", "synchronous_commit"):
        if connection.execute("SELECT current_setting(%s)", [setting]).fetchone() == ("off",):
            raise StoreError(f"This database has {setting} off, so moves could be lost.")
