"""What differs between SQLite and PostgreSQL. Every method blocks, and none for long."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from threading import Event
from typing import Any, Protocol

from eventsourcing.persistence import ApplicationRecorder

SETUP_SECONDS = 30
"""How long to wait for another process that is making tables or keys."""
Ring = Callable[[Collection[str] | None], None]
"""Is told which streams were written, if that is known."""


class Sql(Protocol):
    """A transaction on the read models' tables. Parameters are written `?`."""

    def run(self, statement: str, parameters: Sequence[Any] = ()) -> list[Any]: ...

    def run_many(self, statement: str, parameters: Iterable[Sequence[Any]]) -> None: ...

    def has_table(self, name: str) -> bool: ...


class Database(ABC):
    shared: bool
    """Whether other nodes may be writing games to it."""
    url: str
    """How to find it again. It has no password in it."""

    @abstractmethod
    def recorder(self) -> ApplicationRecorder:
        """How `eventsourcing` reaches this database. It takes `preconditions` and a `removal`."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[Sql]:
        """Raises StoreUnavailable, which is IndexDiscarded if the read models were damaged."""

    @abstractmethod
    def discard_read_models(self) -> None:
        """Whoever next follows the log makes them again."""

    @abstractmethod
    def beside_the_log(self, *statements: str) -> list[Any]:
        """Run one transaction where the log is, and give the last statement's rows.

        It waits for whatever a commit would wait for. Raises StoreUnavailable.
        """

    @abstractmethod
    def move_row(self, position: int, game_id: str) -> None:
        """Give a row of the log back to its game, whose id must be well formed."""

    @abstractmethod
    def size(self) -> tuple[int, int | None]:
        """The bytes that it takes, and those that are free on its disk if that can be seen."""

    @abstractmethod
    def now_as_sql(self) -> str:
        """The time in milliseconds since 1970, on which all nodes agree."""

    @abstractmethod
    def alone(self) -> AbstractContextManager[object]:
        """Keeps other nodes out while tables or keys are made. A node that serves must not wait."""

    def claim(self) -> None:  # noqa: B027
        """Become a server of this database. Raises StoreInUse if it can have only one."""

    def upgrade_tables(self) -> None:  # noqa: B027
        """Bring what an older format kept beside its log up to date."""

    def scrub(self) -> None:  # noqa: B027
        """Leave nothing in the files of what has been deleted, if that can be done from here.

        Unlike the other methods, it takes as long as copying the store, and writers wait for it.
        """

    def listen(self, ring: Ring, stop: Event) -> None:  # noqa: B027
        """Until stopped, ring whenever another node may have written. A ring can be missed."""

    @abstractmethod
    def close(self) -> None: ...
