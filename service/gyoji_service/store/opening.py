"""Opening the store that a folder or a URL names."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from gyoji_service.store.databases.database import Database
from gyoji_service.store.databases.sqlite import Sqlite
from gyoji_service.store.errors import StoreError
from gyoji_service.store.log import Log
from gyoji_service.store.store import Store


@contextmanager
def open_store(data: Path | None, db: str | None = None, *, create: bool = True) -> Iterator[Store]:
    """The store at the URL `db`, or else the one in the data folder. Raises StoreError."""
    with closing(_connect(data, db, create=create)) as database, closing(Log(database)) as log:
        yield Store(log)


def _connect(data: Path | None, url: str | None, *, create: bool) -> Database:
    if url and url.startswith(("postgresql://", "postgres://")):
        try:
            from gyoji_service.store.databases.postgres import Postgres
        except ImportError as error:
            raise StoreError("PostgreSQL needs Gyoji's `postgres` extra: install it.") from error
        return Postgres(url, create=create)
    if url and url.startswith("sqlite:"):
        return Sqlite(Path(url.removeprefix("sqlite:").removeprefix("//")), create=create)
    if url or data is None:
        raise StoreError("Give a data folder, or a database as postgresql://… or sqlite:PATH.")
    return Sqlite(data / "gyoji.sqlite", create=create)
