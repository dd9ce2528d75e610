"""The options by which the operator's commands find a store."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from gyoji_service.store import Store

DataFolder = Annotated[
    Path | None,
    typer.Option(
        "--data",
        envvar="GYOJI_DATA",
        metavar="DIR",
        help="The folder with the keys, which knows its store. Default: your user data folder.",
    ),
]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="GYOJI_DB",
        metavar="URL",
        help="The store: postgresql://… or sqlite:PATH. Default: where it was last served.",
    ),
]


def default_data() -> Path:
    """The folder for keys, the store and saved seats: $GYOJI_DATA, or the user's data folder."""
    if named := os.environ.get("GYOJI_DATA"):
        return Path(named).expanduser()
    from platformdirs import user_data_path

    return user_data_path("gyoji", appauthor=False)


@contextmanager
def founded_store(data: Path | None, db: str | None, *, create: bool = False) -> Iterator["Store"]:
    """Works while servers run. With `create` it also works before the first has."""
    from gyoji_service.store import open_store
    from gyoji_service.store.folder import Folder

    folder = data or default_data()
    with open_store(folder, db, create=create) as store:
        if create and not store.log.last_position():
            print(f"Making a new store, with its keys in {folder}.", file=sys.stderr)
            store.keys()
        elif not (data or db):  # A forgotten --data would otherwise go unnoticed.
            print(f"Using the store of {folder}.", file=sys.stderr)
        store.registry.need_founding()
        if db and store.has_its_keys():
            Folder(folder).learn_of(store.database)
        yield store
