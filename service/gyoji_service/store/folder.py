"""A data folder, which remembers where its store is."""

import os
from pathlib import Path

import structlog

from gyoji_service.store.databases.database import Database
from gyoji_service.store.errors import StoreError
from gyoji_service.store.files import write_durably

SQLITE = "sqlite:"
_OWN_FILE = "gyoji.sqlite"
_START_SECONDS = 5

log = structlog.get_logger()


class Folder:
    """Its note has a line for each database that its store may be in, and mostly just one."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._note = self._path / "store.url"

    @property
    def has_keys(self) -> bool:
        return (self._path / "keys/store.secret").exists()

    def store_url(self) -> str:
        """Where a command without `--db` goes. Raises StoreError if that is in doubt."""
        urls = self._known()
        if len(urls) > 1:
            raise StoreError(
                f"The store of {self._path} is in more than one place: {' and '.join(urls)}."
                " Name one with --db. The folder keeps to the one that is served next."
            )
        if self._was_served_from_elsewhere():
            raise StoreError(
                f"{self._path} seems to have been last served from another store than its"
                f" {_OWN_FILE}. Name the one that you mean with --db: its URL, or {urls[0]}."
            )
        if not urls and self.has_keys:
            raise StoreError(
                f"{self._path} holds the keys of a store, but not the store. Name that with --db,"
                " and the folder will remember it. For a new store, give another --data folder."
            )
        return urls[0] if urls else f"{SQLITE}{self._path / _OWN_FILE}"

    def stores_besides(self, database: Database) -> list[str]:
        """The URLs that it would forget by settling on this one."""
        return [url for url in self._known() if url != database.url]

    def settle_on(self, database: Database) -> None:
        self._write(database, [database.url])

    def learn_of(self, database: Database) -> None:
        """These keys fit it. That is news only to a folder which has no note yet."""
        if not self._note.exists():
            self._write(database, [*self._known(), database.url])

    def note_move(self, source: Database, target: Database) -> None:
        """Until one of the two is served, no command may guess which is meant."""
        self._write(target, [*self._known(), source.url, target.url])

    def _was_served_from_elsewhere(self) -> bool:
        """Releases before 0.3.0 left no note, but each server wrote `address` as it started.

        One that served the folder's own file wrote to that too, at about that time or later.
        """
        address, own = self._path / "address", self._path / _OWN_FILE
        if self._note.exists() or not (address.exists() and own.exists()):
            return False
        files = [Path(f"{own}{ending}") for ending in ("", "-wal", ".lock")]
        last_used = max(file.stat().st_mtime for file in files if file.exists())
        return address.stat().st_mtime > last_used + _START_SECONDS

    def _known(self) -> list[str]:
        try:
            lines = self._note.read_text(encoding="utf-8", errors="replace").splitlines()
        except FileNotFoundError:
            lines = [SQLITE + _OWN_FILE] if (self._path / _OWN_FILE).exists() else []
        return [self._in_full(url) for url in lines if url]

    def _in_full(self, url: str) -> str:
        is_a_file = url.startswith(SQLITE)
        return f"{SQLITE}{(self._path / sqlite_path(url)).resolve()}" if is_a_file else url

    def _write(self, database: Database, urls: list[str]) -> None:
        urls = list(dict.fromkeys(urls))
        if self._note.exists() and urls == self._known():
            return
        # A file within the folder is named from there, so that the folder can be moved or copied.
        lines = [url.replace(f"{SQLITE}{self._path}{os.sep}", SQLITE, 1) + "\n" for url in urls]
        with database.alone():  # Nodes can share a folder.
            try:
                write_durably(self._note, "".join(lines).encode())
            except OSError as error:
                if set(self._known()) - {database.url}:
                    raise StoreError(
                        f"{self._note} cannot be written, so commands would go on using the"
                        f" folder's former store: {error.strerror}."
                    ) from error
                log.warning("the data folder cannot note its store", cause=str(error))


def sqlite_path(url: str) -> Path:
    return Path(url.removeprefix(SQLITE).removeprefix("//"))
