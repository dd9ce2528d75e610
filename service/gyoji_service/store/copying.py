"""Copying a store, as a backup or to another database."""

from collections.abc import Callable
from contextlib import suppress

from eventsourcing.persistence import Notification

from gyoji_service.store.errors import IndexDiscarded, StoreError, translating_errors
from gyoji_service.store.log import PAGE_ROWS
from gyoji_service.store.read_models.index import Index
from gyoji_service.store.rows import BLANKS, REGISTRY, TOMBSTONE, decoded
from gyoji_service.store.store import Store
from gyoji_service.store.uptime import start_uptime, stored_uptime


def copy_store(
    source: Store,
    target: Store,
    progress: Callable[[int, int], None],
    copy_keys: Callable[[], None] = lambda: None,
) -> int:
    """Copy the log up to its end, and return the number of rows.

    The source's servers may keep running, and a game that is erased meanwhile is erased from the
    copy too. Rows are copied as they are, so a damaged one stops nothing and can still be examined.
    """
    if target.log.last_position():
        raise StoreError("The target already holds a store. Copy into an empty one.")
    end, position, rows, erased = source.log.last_position(), 0, 0, False
    registry: list[Notification] = []
    uptime_ms = stored_uptime(source)  # First, so that no clock is charged for the copying.
    with translating_errors():
        while page := source.log.page(position + 1):
            registry += [row for row in page if row.originator_id == REGISTRY]
            erased |= _copy([row for row in page if row.originator_id != REGISTRY], source, target)
            rows, position = rows + len(page), page[-1].id
            progress(position, max(position, end))
            if len(page) < PAGE_ROWS:
                break
    copy_keys()
    start_uptime(target, uptime_ms)
    short: dict[str, int] = {}
    with suppress(IndexDiscarded):  # They are damaged, so the original has lost the lengths too.
        short = Index(source).games_cut_short(target.games.row_counts())
    (index := Index(target)).catch_up_without(short)
    with translating_errors():
        # Last, so that a copy which is interrupted cannot pass for a store.
        target.log.recorder.insert_events(registry)
    index.catch_up()
    if erased:
        target.database.scrub()
    return rows


def _copy(page: list[Notification], source: Store, target: Store) -> bool:
    """Says whether it had to erase a game of which a part had been copied."""
    start = 0
    for place, row in enumerate(page):
        game_id = str(row.originator_id)
        if row.topic == TOMBSTONE and target.log.last_row(game_id):
            target.log.recorder.insert_events(page[start:place])
            target.log.erase(decoded(row).message, source.log.rows(BLANKS + game_id))
            start = place + 1
    target.log.recorder.insert_events(page[start:])
    return start > 0
