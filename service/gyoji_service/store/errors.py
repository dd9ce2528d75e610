"""What can go wrong with a store."""

from collections.abc import Iterator
from contextlib import contextmanager

from eventsourcing.persistence import IntegrityError, PersistenceError

from gyoji.api.v1.error_pb2 import Tombstone


class StoreError(OSError):
    """The store cannot be used as asked, for a reason that its operator can mend."""


class StoreUnavailable(StoreError):
    """The database did not do it, or did not say. A write may or may not have happened."""


class IndexDiscarded(StoreUnavailable):
    """The read models were damaged. They are gone, and must be made again."""


class KeyMissing(StoreUnavailable):
    """The signing key was rotated, and the new one's file has not reached this data folder."""


class NoStore(StoreError):
    """There is none where it was looked for."""


class StoreInUse(StoreError):
    """Another server runs on this SQLite file."""


class Conflict(StoreError):
    """The log is not as the writer thought: it has more, or less, or time has moved on."""


class Damaged(StoreError):
    """A row is missing, or is not what it should be."""

    def __init__(self, stream: str, version: int) -> None:
        super().__init__(f"Row {version} of {stream} in the store is missing or damaged.")
        self.stream = stream
        self.version = version


class Erased(StoreError):
    """The game was erased, and only its tombstone is left."""

    def __init__(self, tombstone: Tombstone) -> None:
        super().__init__(
            f"Game {tombstone.game_id} was erased from this store. Its last version was"
            f" {tombstone.version}, with the chain hash {tombstone.chain_hash.hex() or 'unknown'}."
        )
        self.tombstone = tombstone


@contextmanager
def translating_errors() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise Conflict("Another writer changed the store first. Try again.") from error
    except PersistenceError as error:
        raise StoreUnavailable(f"The database failed: {error}") from error
