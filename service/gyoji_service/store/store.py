"""The store: one log, and the registry, packs and games that are kept in it.

Every method of its parts blocks. Any can raise StoreUnavailable, and those that decode rows can
raise Damaged.
"""

from contextlib import suppress
from pathlib import Path

from gyoji_service.store.errors import StoreError
from gyoji_service.store.games import Games
from gyoji_service.store.keys import Keys
from gyoji_service.store.log import Log
from gyoji_service.store.packs import Packs
from gyoji_service.store.registry import Registry


class Store:
    def __init__(self, log: Log, data: Path | None) -> None:
        self._data = data
        self.log = log
        self.database = log.database
        self.registry = Registry(log)
        self.packs = Packs(log)
        self.games = Games(log, self.packs)
        # So a command that only reads a store, or is refused, leaves it in the format that it has.
        log.before_writing = self.registry.upgrade

    def keys(self) -> Keys:
        """Those in the data folder, where an empty store's are made. Raises StoreError."""
        assert self._data is not None
        return Keys(self._data, self.log, self.registry)

    def has_its_keys(self) -> bool:
        with suppress(StoreError):
            return bool(self.keys())
        return False
