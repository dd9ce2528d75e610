"""`eventsourcing`'s PostgreSQL recorder, on our connections and writing by one call."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

import psycopg
from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
from psycopg import sql
from psycopg.rows import RowMaker, dict_row, tuple_row

from gyoji_service.store.databases.postgres_pool import Pool
from gyoji_service.store.rows import Preconditions, Removal

# Rows are only ever parameters. PostgreSQL logs the text of a statement that fails, as one does
# whenever two nodes race, and its own log must not come to hold seeds and hands.
_APPEND = "SELECT {}.gyoji_append(%b, %b, %b, %b, %b, %b, %b, %b)"
_ERASE = "SELECT {}.gyoji_erase(%b, %b, %b, %b, %b, %b, %b)"
_HAS_FUNCTIONS = "SELECT to_regproc('gyoji_append') IS NOT NULL"


class Recorder(PostgresApplicationRecorder):
    def __init__(self, pool: Pool) -> None:
        super().__init__(_Datastore(pool), events_table_name="gyoji_events")
        self._pool = pool
        self._has_functions = False
        schema = sql.Identifier(pool.schema.replace("%", "%%"))
        self._append, self._erase = (
            sql.SQL(call).format(schema).as_bytes() for call in (_APPEND, _ERASE)
        )

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        wanted: Preconditions = kwargs.get("preconditions") or Preconditions(())
        removal: Removal | None = kwargs.get("removal")
        values: tuple[object, ...]
        if removal:
            [stone], [follows], call = stored_events, wanted.follows, self._erase
            values = (stone.originator_id, stone.originator_version, follows, stone.state)
            values += (list(removal.blanks), list(removal.blanks.values()))
        else:
            call = self._append
            values = (
                [row.originator_id for row in stored_events],
                [row.originator_version for row in stored_events],
                [row.topic for row in stored_events],
                # A damaged row that is copied from SQLite can hold something other than bytes.
                [row.state if isinstance(row.state, bytes) else b"" for row in stored_events],
                wanted.follows,
                *(wanted.uptime_ms or (None, None)),
            )
        self.need_functions()
        with self._pool.connection() as connection:
            connection.writing_cursor.execute(call, (self._pool.name, *values), prepare=True)

    def need_functions(self) -> None:
        """Not until the first write, since reading a store takes no right to make anything."""
        if not self._has_functions:
            with self._pool.transaction() as connection:
                connection.execute("SELECT pg_advisory_xact_lock(hashtext('gyoji_append'))")
                if connection.execute(_HAS_FUNCTIONS).fetchone() == (False,):
                    connection.execute((files(__package__) / "postgres_writes.sql").read_bytes())
            self._has_functions = True


class _Datastore(PostgresDatastore):
    """Its errors are ours, so the library does not retry them for longer than a caller waits."""

    def __init__(self, pool: Pool) -> None:
        super().__init__("", "", "", "", "", schema=pool.schema, originator_id_type="text")
        self._ours = pool

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[Any]]:
        with self._ours.connection() as connection:
            connection.row_factory = _stored_row
            try:
                yield connection
            finally:
                connection.row_factory = tuple_row

    def register_type_adapters(self) -> None:
        """The recorder needs none of the library's types."""


def _stored_row(cursor: Any) -> RowMaker[dict[str, Any]]:
    """A row whose state is NULL would stop the library from reading any page that holds it."""
    as_dict = dict_row(cursor)

    def make(values: Sequence[Any]) -> dict[str, Any]:
        row = as_dict(values)
        row["state"] = row.get("state") or b""
        return row

    return make
