"""Connections to PostgreSQL on which neither side waits for the other for long.

Nothing is set for a session, since a pooler may give each transaction another.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from secrets import token_hex
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

import psycopg
from psycopg import conninfo, sql
from psycopg.abc import PQGen
from psycopg_pool import ConnectionPool

from gyoji_service.store.errors import Conflict, StoreError, StoreUnavailable

T = TypeVar("T")

_SILENCE_SECONDS = 4
_CONNECT_SECONDS = 2
# The pool backs off exponentially. Giving up soon makes the next caller try again at once.
_RECONNECT_SECONDS = 1.0
# The last two free the locks of a node that freezes, whether the database is reading or writing.
_LIMITS = """SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '3s';
    SET LOCAL idle_in_transaction_session_timeout = '2s'; SET LOCAL tcp_user_timeout = '3s'"""
_OF_EACH_HOST = ("host", "hostaddr", "port")
_SECRET_ENDINGS = ("password", "_secret", "_key")


class Connection(psycopg.Connection[Any]):
    """It hangs up on a silent server. Keepalives would not do: a frozen one's kernel answers."""

    is_behind_a_pooler = False

    @cached_property
    def writing_cursor(self) -> psycopg.Cursor[Any]:
        """A cursor that repeats a statement need not work out again how to send its values."""
        return self.cursor()

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._unless_silent(gen), *args, **kwargs)

    def _unless_silent(self, exchange: PQGen[T]) -> PQGen[T]:
        heard = time.monotonic()
        try:
            wanted = next(exchange)
            while True:
                if ready := (yield wanted):
                    heard = time.monotonic()
                elif time.monotonic() - heard > _SILENCE_SECONDS:
                    self.pgconn.finish()
                    raise psycopg.OperationalError(f"It was silent for {_SILENCE_SECONDS} seconds.")
                wanted = exchange.send(ready)
        except StopIteration as done:
            result: T = done.value
            return result


class Pool:
    def __init__(self, url: str) -> None:
        try:
            settings = conninfo.conninfo_to_dict(url)
        except psycopg.Error:
            # libpq's own message would quote the URL, password and all.
            raise StoreError("The database URL is not a valid PostgreSQL URL.") from None
        self.url = _without_secrets(settings)
        self._settings: dict[str, Any] = {"connect_timeout": _CONNECT_SECONDS, **settings}
        self._settings |= {"autocommit": True, "client_encoding": "UTF8"}
        hosts = settings.get("hostaddr") or settings.get("host") or os.environ.get("PGHOST", "")
        self.name = token_hex(8)
        """Tells this process's notifications from those of others."""
        self.schema = ""
        """Once it is set, every transaction keeps to it."""
        self._pool = ConnectionPool(
            connection_class=Connection,
            kwargs=lambda: self._settings,
            min_size=2,
            max_size=10,
            timeout=_CONNECT_SECONDS * len(str(hosts).split(",")),  # They are tried in turn.
            reconnect_timeout=_RECONNECT_SECONDS,
            configure=self._configure,
            open=False,
        )

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        """Raises Conflict or StoreUnavailable."""
        with _translating_errors():
            self._pool.open()
            with self._pool.connection() as connection:
                try:
                    yield connection
                finally:
                    if connection.closed:  # Whatever ended it has probably ended the others too.
                        self._pool.drain()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self.connection() as connection:  # Which commits, or rolls back.
            connection.execute(self.script("BEGIN"))
            yield connection

    def script(self, *statements: str) -> bytes:
        """One message, and so one transaction, under our time limits and in our schema."""
        path = sql.SQL("SET LOCAL search_path = {}").format(sql.Identifier(self.schema))
        return ";".join((_LIMITS, path.as_string(), *statements)).encode()

    @contextmanager
    def own_connection(self) -> Iterator[Connection]:
        """One from outside the pool, whose errors say why it could not be made."""
        with _translating_errors(), Connection.connect(**self._settings) as connection:
            self._configure(connection)
            yield connection

    def close(self) -> None:
        self._pool.close(timeout=1)

    def _configure(self, connection: Connection) -> None:
        # A pooler makes up the process id that it tells its clients.
        [(process,)] = connection.execute("SELECT pg_backend_pid()").fetchall()
        if process != connection.info.backend_pid:
            connection.is_behind_a_pooler, connection.prepare_threshold = True, None
        self._try_first(connection.info)

    def _try_first(self, answered: psycopg.ConnectionInfo) -> None:
        """Of several hosts, so that not every new connection waits for a silent one."""
        lists = {name: str(self._settings.get(name, "")).split(",") for name in _OF_EACH_HOST}
        lists = {name: values for name, values in lists.items() if len(values) > 1}
        for place, values in enumerate(zip(*lists.values(), strict=False)):
            host = zip(lists, values, strict=True)
            if all(value in ("", str(getattr(answered, name))) for name, value in host):
                turned = {name: ",".join(v[place:] + v[:place]) for name, v in lists.items()}
                self._settings = self._settings | turned
                return


def _without_secrets(settings: dict[str, Any]) -> str:
    plain = {name: value for name, value in settings.items() if not name.endswith(_SECRET_ENDINGS)}
    database = quote(plain.pop("dbname", ""), safe="")
    query = urlencode(sorted(plain.items()), safe=",/:", quote_via=quote)
    return f"postgresql:///{database}?{query}".removesuffix("?")


@contextmanager
def _translating_errors() -> Iterator[None]:
    try:
        yield
    except (psycopg.IntegrityError, psycopg.errors.SerializationFailure) as error:
        raise Conflict("Another writer changed the store first. Try again.") from error
    except psycopg.Error as error:
        # Not the whole message, which can quote the statement and so a game's secrets.
        cause = error.diag.message_primary or error
        raise StoreUnavailable(f"The PostgreSQL database failed: {cause}") from error
