"""Copying released games out of the store. Nothing here writes to it, and everything blocks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gyoji_domain.engine.errors import BadInput
from gyoji_service.store.errors import Conflict, Damaged, Erased, StoreUnavailable
from gyoji_service.store.keys import Keys
from gyoji_service.store.opening import open_store
from gyoji_service.store.read_models.index import Index
from gyoji_service.store.retention.records import record_file
from gyoji_service.store.retention.saving import save
from gyoji_service.store.rows import is_game
from gyoji_service.store.store import Store


class Start(NamedTuple):
    """A game, and the position of its first row in the log."""

    game_id: str
    position: int


class Export(NamedTuple):
    """A game that is neither saved nor at fault is not released, or has been erased."""

    start: Start
    saved: bool = False
    fault: str = ""


def starts(store: Store) -> Iterator[Start]:
    """From the log itself, since the read models may be behind and bringing them on would write."""
    for page in store.log.pages():
        for row in page:
            if row.originator_version == 1 and is_game(game_id := str(row.originator_id)):
                yield Start(game_id, row.id)


def exports(data: Path, db: str | None, folder: Path, games: Sequence[Start]) -> list[Export]:
    """It opens the store for itself, so that any process can do a share. Hold the folder."""
    with open_store(data, db, create=False) as store:
        keys = Keys(data, store)
        return [_export(store, keys, folder, start) for start in games]


def _export(store: Store, keys: Keys, folder: Path, start: Start) -> Export:
    try:
        head = store.games.load(start.game_id)
        # First, since a game that has lost its end does not look released.
        with suppress(StoreUnavailable):  # As in a backup that cannot be written.
            Index(store).need_to_be_whole(start.game_id, head.version if head else 0)
        if head and head.match.released:
            save(record_file(store, keys, head.match), folder, start.game_id)
            return Export(start, saved=True)
    except Erased:
        pass
    except (BadInput, Conflict, Damaged) as fault:
        return Export(start, fault=str(fault))
    return Export(start)
