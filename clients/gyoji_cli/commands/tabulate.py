"""`gyoji tabulate`, which needs no server."""

import stat
import sys
from collections.abc import Callable, Iterable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from gyoji_cli.arguments import Lang
from gyoji_cli.auditing import inputs
from gyoji_cli.cores import Jobs, in_batches, progress_bar
from gyoji_cli.output import printable
from gyoji_domain.audit.record_file import read_record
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

    games = faults = 0

    def leave_out(file: str, fault: str) -> None:
        nonlocal faults
        faults += 1
        print(printable(f"Left out {file}: {fault}"), file=sys.stderr)

    with progress_bar() as progress:
        named = [file for path in records for file in _files(path)]
        files = _one_for_each_game(progress.track(named, description="Finding"), leave_out)
        bar = progress.add_task("Tabulating", total=len(files))
        with parquet.writing(output) as write:
            for batch in in_batches(partial(parquet.read_batch, lang), files, jobs):
                write(batch.tables)
                for fault in batch.faults:
                    leave_out(*fault)
                games += batch.tables["games"].num_rows
                progress.update(bar, completed=games + faults)
            if not games:
                raise BadInput("There is no record to tabulate, so nothing was written.")
    print(printable(f"Games tabulated in {output}: {games:,}."))
    raise typer.Exit(bool(faults))


def _files(path: Path) -> list[str]:
    """As text, which takes far less memory than a `Path`."""
    if not path.is_dir():
        path.stat()  # So that a mistyped name stops the run before it begins.
        return [str(path)]
    return sorted(map(str, path.rglob("[!.]*.[gG][yY][oO][jJ][iI]")))


def _one_for_each_game(files: Iterable[str], leave_out: Callable[[str, str], None]) -> list[str]:
    """A game that was saved twice must not count twice, so its longest record is taken."""
    longest: dict[str, tuple[int, str]] = {}
    repeats = 0
    for file in files:
        try:
            if not stat.S_ISREG(Path(file).stat().st_mode):  # A pipe cannot be read twice.
                raise BadInput("It is not an ordinary file.")
            record = read_record(inputs.read_record(Path(file))).record
        except (BadInput, OSError) as fault:
            leave_out(file, getattr(fault, "strerror", None) or str(fault))
            continue
        repeats += record.game_id in longest
        found = len(record.links), file
        longest[record.game_id] = max(longest.get(record.game_id, found), found)
    if repeats:
        print(f"Further records of the same games, passed over: {repeats:,}.", file=sys.stderr)
    return [file for _, file in longest.values()]
