"""Work on every game in a store, shared out among the cores."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

from gyoji_cli.cores import in_batches, progress_bar
from gyoji_service.store import Store, open_store
from gyoji_service.store.read_models.index import Index

R = TypeVar("R")
Work = Callable[[Store, dict[str, int]], list[R]]
"""It is given some games' ids, each with a length that the game is known to have had."""


def each_game(
    data: Path | None, db: str | None, work: Work[R], title: str, jobs: int | None = None
) -> Iterator[R]:
    """From the log itself, since bringing the read models up to date would write to the store."""
    with open_store(data, db, create=False) as store:
        store.registry.need_founding()
        games = store.games.row_counts()
        try:
            games |= Counter(Index(store).games_cut_short(games))
        except OSError as error:  # An auditor's role may be allowed only the log.
            print(f"No game's length is checked against the read models. {error}", file=sys.stderr)
    batches = in_batches(partial(_share, data, db, work), games.items(), jobs)
    with progress_bar() as progress:
        yield from progress.track(chain.from_iterable(batches), len(games), description=title)


def _share(
    data: Path | None, db: str | None, work: Work[R], games: list[tuple[str, int]]
) -> list[R]:
    with open_store(data, db, create=False) as store:
        return work(store, dict(games))
