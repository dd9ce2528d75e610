"""A store in PostgreSQL, which any number of nodes can share."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event
from typing import Any

from eventsourcing.utils import Environment
from psycopg import ClientCursor, sql

from gyoji_service.store.databases.database import SETUP_SECONDS, Database, Sql
from gyoji_service.store.databases.postgres_pool import Connection, Pool
from gyoji_service.store.databases.postgres_recorder import Factory
from gyoji_service.store.errors import StoreError, StoreUnavailable

_SETUP_LOCK = int.from_bytes(b"gyoji")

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
        with self._pool.own_connection() as connection:
            found = connection.execute(_FIND_THE_LOG).fetchone()
            if not (found or create):
                raise StoreError("There is no store in that database. `gyoji serve` makes one.")
            [(self._own_schema,)] = connection.execute("SELECT current_schema()").fetchall()
            [schema] = found or [self._own_schema]
            if create:
                _need_durability(connection)
        if schema is None:
            raise StoreError("That role has no schema to keep a store in. Create one for it.")
        self._pool.schema = schema
        self._is_new = not found

    def factory(self, env: Environment) -> Factory:
        factory = Factory(env, self._pool)
        if self._is_new:
            with self.alone() as connection:
                if not connection.execute(_FIND_THE_LOG).fetchone():
                    factory.application_recorder()
        # Making them again would need rights and locks that reading the store does not.
        factory.env["CREATE_TABLE"] = "n"
        return factory

    @contextmanager
    def transaction(self) -> Iterator[Sql]:
        with self._pool.connection() as connection, connection.transaction():
            yield _Transaction(connection)

    def beside_the_log(self, *statements: str) -> list[Any]:
        script = ";".join(("LOCK TABLE gyoji_events IN ROW EXCLUSIVE MODE", *statements))
        with self._pool.connection() as connection:
            cursor = connection.execute(script.encode(), prepare=False)
            while cursor.nextset():
                pass
            return cursor.fetchall() if cursor.description else []

    def size(self) -> tuple[int, None]:
        with self.transaction() as sql:
            return sql.run("SELECT pg_database_size(current_database())")[0][0], None

    def now_as_sql(self) -> str:
        return "(extract(epoch FROM statement_timestamp()) * 1000)::bigint"

    @contextmanager
    def alone(self) -> Iterator[Connection]:
        give_up, attempt = time.monotonic() + SETUP_SECONDS, "SELECT pg_try_advisory_xact_lock(%s)"
        with self._pool.own_connection() as connection, connection.transaction():
            # The lock is the transaction's, so that a node which freezes with it loses it.
            connection.execute(f"SET idle_in_transaction_session_timeout = '{SETUP_SECONDS // 2}s'")
            while connection.execute(attempt, [_SETUP_LOCK]).fetchone() != (True,):
                if time.monotonic() > give_up:
                    raise StoreUnavailable("Another node is stuck setting the store up.")
                time.sleep(0.02)
            yield connection

    def drop_what_format_1_left(self) -> None:
        with self.alone() as connection:
            schemas = [self._own_schema, self._pool.schema]
            for (schema,) in connection.execute(_FIND_FORMAT_1, schemas).fetchall():
                # Read models in the log's own schema are today's too, and are rebuilt as any are.
                strays = () if schema == self._pool.schema else _FORMAT_1_READ_MODELS
                for table in (*_FORMAT_1_CLOCK, *strays):
                    name = sql.Identifier(schema, f"gyoji_{table}")
                    connection.execute(sql.SQL("DROP TABLE IF EXISTS {}").format(name))
                # One can outlast the restore of an older dump, and would run its clocks out.
                connection.execute("DROP TABLE IF EXISTS gyoji_uptime")

    def listen(self, ring: Callable[[bool], None], stop: Event) -> None:
        while not stop.is_set():
            with suppress(StoreUnavailable), self._pool.own_connection() as connection:
                anew = True
                while not stop.is_set():
                    # Said again each time, since only a question shows that a connection is dead.
                    connection.execute("LISTEN gyoji_events")
                    ring(anew)
                    anew = False
                    for notice in connection.notifies(timeout=1):
                        if notice.payload != self._pool.name:
                            ring(False)
            stop.wait(0.25)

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
