"""How long one PostgreSQL transaction of commits takes, by how many it holds.

Writers take turns at the log's lock, so this bounds what any number of nodes can write together.
The rows are those of real games, under new ids, and the time includes the writer's own share.
"""

import asyncio
import json
import statistics
import tempfile
import time
from itertools import count
from pathlib import Path

from gyoji_service.store import open_store
from gyoji_service.store.rows import Row
from tests.benchmarks.stored import store_games
from tests.postgres import Postgres

SIZES = (1, 4, 16, 64)


def milliseconds(store, game, size, names):
    """The median, over that many games that go through this one's commits side by side."""
    streams, times, follows = [f"game{next(names)}" for _ in range(size)], [], b""
    for row in game:
        row.message.ClearField("uptime_ms")
        rows = [Row(stream, row.originator_version, row.message, follows) for stream in streams]
        started = time.perf_counter()
        store.append(rows)
        times.append(time.perf_counter() - started)
        follows = row.message.link.hash
    return round(statistics.median(times) * 1000, 2)


def main():
    with tempfile.TemporaryDirectory() as folder, Postgres() as database:
        played = Path(folder) / "played"
        asyncio.run(store_games(played, 1))
        with open_store(played) as source:
            game = source.rows(source.game_ids()[0])
        with open_store(Path(folder) / "data", database.new_database()) as store:
            names = count()
            times = {size: milliseconds(store, game, size, names) for size in SIZES}
    print(json.dumps({"benchmark": "writes", "transaction_ms": times}))


if __name__ == "__main__":
    main()
