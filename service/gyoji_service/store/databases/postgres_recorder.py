"""`eventsourcing`'s PostgreSQL recorder, on our connections and writing in one message."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

import psycopg
from eventsourcing.persistence import InfrastructureFactory, StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore, PostgresFactory
from eventsourcing.utils import Environment
from psycopg import sql
from psycopg.rows import RowMaker, dict_row, tuple_row

from gyoji_service.store.databases.postgres_pool import LOCK_SECONDS, Pool
from gyoji_service.store.rows import COMMIT, Preconditions, Removal

# The rows go first, as a parameter. PostgreSQL logs the text of a statement that fails, as one does
# whenever two nodes race, and its own log must not come to hold seeds and hands.
_SEND_ROWS = "SELECT set_config('gyoji.new_rows', %s, false) IS NULL AS sent"
_ROWS = """ARRAY(SELECT (r->>0, (r->>1)::bigint, r->>2, decode(r->>3, 'hex'))::{}
    FROM json_array_elements(current_setting('gyoji.new_rows')::json) AS r)"""


class _Datastore(PostgresDatastore):
    """Its errors are ours, so the library does not retry them for longer than a caller waits."""

    def __init__(self, pool: Pool) -> None:
        super().__init__(
            "",
            "",
            "",
            "",
            "",
            schema=pool.schema,
            lock_timeout=LOCK_SECONDS,
            originator_id_type="text",
        )
        self.ours = pool

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[Any]]:
        with self.ours.connection() as connection:
            connection.row_factory = _stored_row
            try:
                yield connection
            finally:
                connection.row_factory = tuple_row

    def register_type_adapters(self) -> None:
        """The recorder writes its rows out itself."""


class _Recorder(PostgresApplicationRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """The library's statements, sent as one message and so as one transaction.

        The database then never waits for a node while it holds the table's lock, so a node that
        freezes in mid-write holds nobody up.
        """
        rows = [
            (row.originator_id, row.originator_version, row.topic, _hex(row.state))
            for row in stored_events
        ]
        schema = sql.Identifier(self.datastore.schema).as_string()
        array = _ROWS.format(f"{schema}.{self.stored_event_type_name}")
        insert = array.join(self.insert_events_statement.as_string().rsplit("%s", 1))
        removal: Removal | None = kwargs.get("removal")
        script = [
            *(cast(sql.Composed, lock).as_string() for lock in self.lock_table_statements),
            insert,
            _check(kwargs.get("preconditions") or Preconditions(())),
            *(removal.as_sql("gyoji_events", _literal) if removal else ()),
            f"NOTIFY {self.channel_name}, '{cast(_Datastore, self.datastore).ours.name}'",
            "RESET gyoji.new_rows",
        ]
        with self.datastore.get_connection() as connection:
            connection.execute(_SEND_ROWS, [json.dumps(rows)])
            connection.execute(";".join(script).encode(), prepare=False)


class Factory(PostgresFactory):
    application_recorder_class = _Recorder

    def __init__(self, env: Environment, pool: Pool) -> None:
        InfrastructureFactory.__init__(self, env)
        self.datastore = _Datastore(pool)


def _check(wanted: Preconditions) -> str:
    condition = wanted.on_time
    if wanted.predecessors:
        values = ",".join(
            f"({_text(g)},{v},{_bytes(digest)})" for g, v, digest in wanted.predecessors
        )
        condition += f""" AND (SELECT bool_and(EXISTS (SELECT 1 FROM gyoji_events
            WHERE originator_id = game AND originator_version = version
            AND topic = '{COMMIT}' AND position(hash IN state) > 0))
            FROM (VALUES {values}) AS wanted (game, version, hash))"""
    return f"""DO $$ BEGIN IF ({condition}) IS NOT TRUE
        THEN RAISE integrity_constraint_violation; END IF; END $$"""


def _literal(value: str | bytes) -> str:
    return _text(value) if isinstance(value, str) else _bytes(value)


def _text(value: object) -> str:
    return sql.quote(str(value))


def _bytes(value: bytes) -> str:
    return f"decode('{value.hex()}','hex')"


def _hex(state: object) -> str:
    """A damaged row that is copied from SQLite can hold something other than bytes."""
    return state.hex() if isinstance(state, bytes) else ""


def _stored_row(cursor: Any) -> RowMaker[dict[str, Any]]:
    """A row whose state is NULL would stop the library from reading any page that holds it."""
    as_dict = dict_row(cursor)

    def make(values: Sequence[Any]) -> dict[str, Any]:
        row = as_dict(values)
        row["state"] = row.get("state") or b""
        return row

    return make
