"""Records' rows as Parquet files. Only `gyoji tabulate` imports this, since it needs pyarrow."""

import stat
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import datetime
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from types import NoneType
from typing import Any, NamedTuple, get_args, get_origin

import pyarrow
from pyarrow.parquet import ParquetWriter

from gyoji_cli.auditing.inputs import read_record
from gyoji_domain.audit.replay import open_record
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.voice import Language
from gyoji_domain.replays.rows import TABLES, Row, rows_of

Tables = Mapping[str, Any]

_GROUP_BYTES = 2**20
"""A writer keeps notes on every group of rows, so small groups would make its memory grow."""
_SCALARS = {
    str: pyarrow.string(),
    int: pyarrow.int64(),
    bool: pyarrow.bool_(),
    datetime: pyarrow.timestamp("ms"),  # In UTC. With a zone, DuckDB's Python would need pytz.
}


def _column(hint: Any) -> Any:
    parts = [_column(part) for part in get_args(hint) if part is not NoneType]
    if container := {list: pyarrow.list_, dict: pyarrow.map_}.get(get_origin(hint)):
        return container(*parts)
    return parts[0] if parts else _SCALARS[hint]


_SCHEMAS = {
    name: pyarrow.schema([(field, _column(hint)) for field, hint in row.__annotations__.items()])
    for name, row in TABLES.items()
}


class Batch(NamedTuple):
    tables: Tables
    games: set[str]
    faults: list[tuple[str, str]]
    """The files that were left out, each with the reason."""

    def without(self, games: set[str]) -> Tables:
        return {
            name: table.filter([g not in games for g in table["game_id"].to_pylist()])
            if games and table.num_rows
            else table
            for name, table in self.tables.items()
        }


def read_batch(language: Language, files: Sequence[str]) -> Batch:
    """Of several records of one game, the first is taken."""
    games: dict[str, list[Row]] = {}
    faults = []
    for file in files:
        try:
            if not stat.S_ISREG(Path(file).stat().st_mode):  # A pipe could keep it waiting.
                raise BadInput("It is not an ordinary file.")
            record = open_record(read_record(Path(file)))
            games.setdefault(record.match.game_id, rows_of(record, language))
        except (BadInput, OSError) as fault:
            faults.append((file, getattr(fault, "strerror", None) or str(fault)))
    rows = list(chain.from_iterable(games.values()))
    tables = {
        name: pyarrow.Table.from_pylist(
            [row._asdict() for row in rows if type(row) is kind], _SCHEMAS[name]
        )
        for name, kind in TABLES.items()
    }
    return Batch(tables, set(games), faults)


@contextmanager
def writing(folder: Path) -> Iterator[Callable[[Tables], None]]:
    """Tables that are already in the folder are replaced only once the new ones are whole."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft", dir=folder) as drafts, ExitStack() as files:
        writers = {
            name: files.enter_context(ParquetWriter(Path(drafts, name), schema, compression="zstd"))
            for name, schema in _SCHEMAS.items()
        }

        waiting = {name: schema.empty_table() for name, schema in _SCHEMAS.items()}

        def write(tables: Tables) -> None:
            for name, table in tables.items():
                waiting[name] = pyarrow.concat_tables([waiting[name], table])
                if waiting[name].nbytes >= _GROUP_BYTES:
                    writers[name].write_table(waiting[name])
                    waiting[name] = table.schema.empty_table()

        yield write
        for name, rest in waiting.items():
            writers[name].write_table(rest)
        files.close()
        for name in writers:
            Path(drafts, name).replace(folder / f"{name}.parquet")
