"""`gyoji store`."""

import shutil
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress

from gyoji_cli.commands import retention
from gyoji_cli.output import error_console
from gyoji_cli.store_options import DatabaseUrl, DataFolder, default_data
from gyoji_service.store import open_store
from gyoji_service.store.copying import copy_store
from gyoji_service.store.errors import StoreError
from gyoji_service.store.keys import Keys
from gyoji_service.store.read_models.index import Index

app = typer.Typer()
app.command()(retention.erase)
app.command()(retention.archive)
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
    source_folder = data or default_data()
    is_url = "://" in to or to.startswith("sqlite:")
    folder = None if is_url else Path(to)
    if folder and (folder / "keys").exists():
        raise StoreError(f"{folder} already holds a store's keys. Copy into a new folder.")
    with open_store(source_folder, db, create=False) as source:
        if folder:
            Keys(source_folder, source)  # A backup with the wrong keys could never be served.
        with (
            open_store(folder, to if is_url else None) as target,
            Progress(console=error_console, transient=True) as progress,
        ):
            bar = progress.add_task("Copying")
            rows = copy_store(
                source, target, lambda done, end: progress.update(bar, completed=done, total=end)
            )
    if folder:
        shutil.copytree(source_folder / "keys", folder / "keys")
        print(f"Copied {rows} rows, and the keys.")
    else:
        print(f"Copied {rows} rows. The copy is served with the same keys folder as the original.")


@app.command()
def reindex(data: DataFolder = None, db: DatabaseUrl = None) -> None:
    """Rebuild the lobby, deadlines, disputes and feeds from the log. Stop the servers first."""
    with open_store(data or default_data(), db, create=False) as store:
        store.database.claim()
        index = Index(store)
        index.rebuild()
    print(f"Rebuilt. Unfinished games: {index.unfinished_games}.")
    if index.damaged_games:
        print(f"Damaged games set aside: {index.damaged_games}. `gyoji verify` names them.")
