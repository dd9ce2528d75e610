"""`gyoji tabulate`, which needs no server."""

import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from gyoji_cli.arguments import Lang
from gyoji_cli.cores import Jobs, in_batches, progress_bar
from gyoji_cli.output import printable
from gyoji_domain.engine.errors import BadInput


def tabulate(
    records: Annotated[
        list[Path], typer.Argument(metavar="RECORDS...", help="Records, or folders of them.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where the tables go.")
    ],
    jobs: Jobs = None,
    lang: Lang = "en",
) -> None:
    """Write games.parquet, seats.parquet, moves.parquet and events.parquet. Nothing is verified.

    Exits with 1 if a file could not be read. The others are in the tables all the same.
    """
    if not find_spec("pyarrow"):
        raise BadInput("Tables need Gyoji's `analysis` extra, which is pyarrow: install it.")
    from gyoji_cli import parquet

    # A game that was saved twice must not count twice, and its longest record is the largest.
    files = sorted((file for path in records for file in _files(path)), key=_size, reverse=True)
    games, faults = set[str](), 0
    with progress_bar() as progress, parquet.writing(output) as write:
        bar = progress.add_task("Tabulating", total=len(files))
        for batch in in_batches(partial(parquet.read_batch, lang), files, jobs):
            write(batch.without(games & batch.games))
            games |= batch.games
            faults += len(batch.faults)
            for file, fault in batch.faults:
                print(printable(f"Left out {file}: {fault}"), file=sys.stderr)
            progress.update(bar, completed=len(games) + faults)
        if not games:
            raise BadInput("There is no record to tabulate, so nothing was written.")
    if repeats := len(files) - len(games) - faults:
        print(f"Further records of the same games, passed over: {repeats:,}.", file=sys.stderr)
    print(printable(f"Games tabulated in {output}: {len(games):,}."))
    raise typer.Exit(bool(faults))


def _files(path: Path) -> list[str]:
    """As text, which takes far less memory than a `Path`."""
    if not path.is_dir():
        path.stat()  # So that a mistyped name stops the run before it begins.
        return [str(path)]
    return sorted(map(str, path.rglob("[!.]*.[gG][yY][oO][jJ][iI]")))


def _size(file: str) -> int:
    return Path(file).stat().st_size if Path(file).is_file() else 0
