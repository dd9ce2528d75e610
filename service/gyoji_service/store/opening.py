"""Opening the store that a folder or a URL names."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from gyoji_service.store.databases.database import Database
from gyoji_service.store.databases.sqlite import Sqlite
from gyoji_service.store.errors import NoStore, StoreError, StoreUnavailable
from gyoji_service.store.folder import SQLITE, Folder, sqlite_path
from gyoji_service.store.log import Log
from gyoji_service.store.store import Store


@contextmanager
def open_store(data: Path | None, db: str | None = None, *, create: bool = True) -> Iterator[Store]:
    """The store at the URL `db`, or else the data folder's. Raises StoreError.

    A folder that has keys has a store somewhere, so no second one is ever made for it.
    """
    folder = Folder(data) if data else None
    url = db or (folder.store_url() if folder else "")
    has_one = bool(folder and folder.has_keys)
    try:
        database = _connect(url, create=create and not has_one)
    except NoStore as lack:
        advice = "`gyoji serve` makes one."
        if has_one:
            advice = f"{data} has the keys of one. For a new store, give another --data folder."
        raise NoStore(f"{lack} {advice}") from None
    except StoreUnavailable as error:
        if db:
            raise
        raise StoreUnavailable(
            f"{error}\nThe store of {data} is {url}. Give a password, if it takes one, by"
            " PGPASSWORD or --db."
        ) from error
    with closing(database), closing(Log(database)) as log:
        yield Store(log, data)


def _connect(url: str, *, create: bool) -> Database:
    if url.startswith(("postgresql://", "postgres://")):
        try:
            from gyoji_service.store.databases.postgres import Postgres
        except ImportError as error:
            raise StoreError("PostgreSQL needs Gyoji's `postgres` extra: install it.") from error
        return Postgres(url, create=create)
    if url.startswith(SQLITE):
        return Sqlite(sqlite_path(url), create=create)
    raise StoreError("Give a data folder, or a database as postgresql://… or sqlite:PATH.")
