"""What a PostgreSQL log costs to write, read and index, which more nodes cannot share out.

Writers take turns at the log's lock, every node reads every commit, and one at a time indexes them.
The rows are those of real games, and the times include the node's own share.
"""

import asyncio
import json
import statistics
import tempfile
import time
from itertools import islice, zip_longest
from pathlib import Path

from gyoji_service.store import open_store
from gyoji_service.store.read_models.index import Index
from gyoji_service.store.rows import Row
from tests.benchmarks.stored import store_games
from tests.support.postgres import Postgres

SIZES = (1, 4, 16, 64)


def milliseconds(store, games):
    """The median time to write the next commit of every game."""
    times, heads = [], {}
    for step in zip_longest(*games):
        rows = []
        for row in filter(None, step):
            game = str(row.originator_id)
            row.message.ClearField("uptime_ms")
            rows.append(Row(game, row.originator_version, row.message, heads.get(game, b"")))
            heads[game] = row.message.link.hash
        started = time.perf_counter()
        store.log.append(rows)
        if len(rows) == len(games):
            times.append(time.perf_counter() - started)
    return round(statistics.median(times) * 1000, 2)


def following(store):
    """Microseconds a commit: the processor time to read the log, and the time to index it."""
    started = time.process_time()
    commits = sum(1 for _ in store.log.scan())
    reading = time.process_time() - started
    started = time.perf_counter()
    Index(store).catch_up()
    seconds = {"read_us": reading, "index_us": time.perf_counter() - started}
    return {name: round(total / commits * 1e6) for name, total in seconds.items()}


def main():
    with tempfile.TemporaryDirectory() as folder, Postgres() as database:
        played = Path(folder) / "played"
        asyncio.run(store_games(played, sum(SIZES)))
        with open_store(played) as source:
            games = iter([source.log.rows(game) for game in source.games.row_counts()])
        with open_store(Path(folder) / "data", database.new_database()) as store:
            times = {size: milliseconds(store, list(islice(games, size))) for size in SIZES}
            print(json.dumps({"benchmark": "writes", "transaction_ms": times, **following(store)}))


if __name__ == "__main__":
    main()
