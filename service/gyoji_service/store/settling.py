"""Making a store its folder's, without leaving moves behind in the former one."""

from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path

from gyoji_service.store.databases.sqlite import Sqlite
from gyoji_service.store.errors import StoreError
from gyoji_service.store.folder import SQLITE, Folder, sqlite_path
from gyoji_service.store.opening import open_store
from gyoji_service.store.rows import is_game
from gyoji_service.store.store import Store


def settle(data: Path, store: Store) -> None:
    """It is about to be served with the folder's keys. Raises StoreError."""
    folder = Folder(data)
    for former in folder.stores_besides(store.database):
        if is_a_file := former.startswith(SQLITE):
            Sqlite.need_to_be_unserved(sqlite_path(former))
        if games := _games_ahead(former, store):
            way_out = "move that file away" if is_a_file else f"take it out of {data}/store.url"
            raise StoreError(
                f"{former} has moves that this store lacks, in {len(games)} of its games. Copy it"
                f" again into an empty database. To give those moves up, {way_out}."
            )
    folder.settle_on(store.database)


def _games_ahead(former: str, store: Store) -> set[str]:
    """A copy has the start of the log, so the search ends at the first page that it has whole."""
    games: set[str] = set()
    with closing(_versions_by_page(former)) as pages:
        for versions in filter(None, pages):
            ahead = {game for game, version in versions.items() if version > _length(game, store)}
            if not ahead:
                break
            games |= ahead
    return games


def _versions_by_page(url: str) -> Generator[dict[str, int], None, None]:
    # A store that is gone or unreadable is the usual reason to serve a copy.
    with suppress(StoreError), open_store(None, url, create=False) as store:
        for page in store.log.pages_backward():
            rows = (row for row in page if is_game(row.originator_id))
            yield {str(row.originator_id): row.originator_version for row in rows}


def _length(game_id: str, store: Store) -> int:
    last = store.log.last_row(game_id)
    return last.originator_version if last else 0
