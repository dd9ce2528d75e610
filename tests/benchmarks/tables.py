"""The time and the peak memory of `store export` and `tabulate`, as the store grows."""

import asyncio
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from gyoji_service.store import open_store
from tests.benchmarks.scale import fill
from tests.benchmarks.stored import store_games
from tests.support.servers import GYOJI


def measure(*arguments):
    """The memory is that of the largest of its processes."""
    started = time.perf_counter()
    process = subprocess.Popen([*GYOJI, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return {
        "seconds": round(time.perf_counter() - started, 1),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 1),
        "megabytes": usage.ru_maxrss // 1024,
    }


def report(games, data):
    with tempfile.TemporaryDirectory() as folder:
        export = measure("store", "export", f"{folder}/records", "--data", data)
        tabulate = measure("tabulate", f"{folder}/records", "-o", f"{folder}/tables")
    print(json.dumps({"games": games, "export": export, "tabulate": tabulate}), flush=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        with open_store(short := Path(folder, "short")) as store:
            store.keys()
        for numbers in (range(2000), range(2000, 22_500)):  # A tenth of them are not released.
            fill(short, None, numbers)
            report(f"{numbers.stop} short games of sheep", short)
        asyncio.run(store_games(whole := Path(folder, "whole"), 300))
        report("300 whole games of animals", whole)


if __name__ == "__main__":
    main()
