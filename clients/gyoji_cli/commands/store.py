"""`gyoji store`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from gyoji_cli.commands import retention
from gyoji_cli.cores import progress_bar
from gyoji_cli.store_options import DatabaseUrl, DataFolder, default_data, founded_store
from gyoji_service.store import Store, open_store
from gyoji_service.store.copying import copy_store
from gyoji_service.store.errors import StoreError
from gyoji_service.store.folder import Folder
from gyoji_service.store.read_models.index import Index
from gyoji_service.store.uptime import is_rising

app = typer.Typer()
app.command()(retention.erase)
app.command()(retention.archive)
app.command()(retention.export)
app.command("import")(retention.import_records)


@app.command()
def copy(
    to: Annotated[str, typer.Argument(help="A new folder, or the URL of an empty database.")],
    data: DataFolder = None,
    db: DatabaseUrl = None,
) -> None:
    """Back a store up, even while it is served, or move a stopped one to another database.

    A folder gets the keys too, and can be served as it is.
    """
    is_url = "://" in to or to.startswith("sqlite:")
    folder = None if is_url else Path(to)
    if folder and (folder / "keys").exists():
        raise StoreError(f"{folder} already holds a store's keys. Copy into a new folder.")
    with founded_store(data, db) as source:
        # A backup with the wrong keys could never be served.
        copy_keys = partial(source.keys().copy_to, folder) if folder else lambda: None
        with (
            open_store(folder, to if is_url else f"sqlite:{Path(to, 'gyoji.sqlite')}") as target,
            progress_bar() as progress,
        ):
            is_a_move = is_url and source.has_its_keys() and _is_stopped(source)
            bar = progress.add_task("Copying")
            rows = copy_store(
                source,
                target,
                lambda done, end: progress.update(bar, completed=done, total=end),
                copy_keys,
            )
            if is_a_move:
                Folder(data or default_data()).note_move(source.database, target.database)
    if folder:
        print(f"Copied {rows} rows, and the keys.")
        return
    print(f"Copied {rows} rows. The copy is served with the same keys folder as the original.")
    if is_a_move:
        print("Serve it with --db. Until then, every command on this folder needs --db.")
    else:
        print("It lacks any later move. To move a store, stop its servers and give its --data.")


def _is_stopped(store: Store) -> bool:
    """If so, no server can start on a SQLite store until the command ends."""
    try:
        store.database.claim()
    except StoreError:
        return False
    return not (store.database.shared and is_rising(store))


@app.command()
def reindex(data: DataFolder = None, db: DatabaseUrl = None) -> None:
    """Rebuild the lobby, deadlines, disputes and feeds from the log. Stop the servers first."""
    with founded_store(data, db) as store:
        store.database.claim()
        index = Index(store)
        index.rebuild()
    print(f"Rebuilt. Unfinished games: {index.unfinished_games}.")
    if index.damaged_games:
        print(f"Damaged games set aside: {index.damaged_games}. `gyoji verify` names them.")
