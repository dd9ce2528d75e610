"""Connections to PostgreSQL on which neither side waits for the other for long."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from secrets import token_hex
from typing import Any, TypeVar

import psycopg
from psycopg import conninfo, sql
from psycopg.abc import PQGen
from psycopg_pool import ConnectionPool

from gyoji_service.store.errors import Conflict, StoreError, StoreUnavailable

T = TypeVar("T")

LOCK_SECONDS = 3

_SILENCE_SECONDS = 4
_CONNECT_SECONDS = 2
# The pool backs off exponentially. Giving up soon makes the next caller try again at once.
_RECONNECT_SECONDS = 1.0
# The last two free the locks of a node that freezes, whether the database is reading or writing.
_SESSION = f"""SET lock_timeout = '{LOCK_SECONDS}s';
    SET idle_in_transaction_session_timeout = '2s'; SET tcp_user_timeout = '3s'"""


class Connection(psycopg.Connection[Any]):
    """It hangs up on a silent server. Keepalives would not do: a frozen one's kernel answers."""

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
        self._settings: dict[str, Any] = {"connect_timeout": _CONNECT_SECONDS, **settings}
        self._settings |= {"autocommit": True, "client_encoding": "UTF8"}
        self.name = token_hex(8)
        """Tells this process's notifications from those of others."""
        self.schema = ""
        """Once it is set, every new connection keeps to it."""
        self._pool = ConnectionPool(
            connection_class=Connection,
            kwargs=self._settings,
            min_size=2,
            max_size=10,
            timeout=_CONNECT_SECONDS,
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
    def own_connection(self) -> Iterator[Connection]:
        """One from outside the pool, whose errors say why it could not be made."""
        with _translating_errors(), Connection.connect(**self._settings) as connection:
            self._configure(connection)
            yield connection

    def close(self) -> None:
        self._pool.close(timeout=1)

    def _configure(self, connection: Connection) -> None:
        connection.execute(_SESSION)
        if self.schema:
            connection.execute(sql.SQL("SET search_path = {}").format(sql.Identifier(self.schema)))


@contextmanager
def _translating_errors() -> Iterator[None]:
    try:
        yield
    except psycopg.IntegrityError as error:
        raise Conflict("Another writer changed the store first. Try again.") from error
    except psycopg.Error as error:
        # Not the whole message, which can quote the statement and so a game's secrets.
        cause = error.diag.message_primary or error
        raise StoreUnavailable(f"The PostgreSQL database failed: {cause}") from error
