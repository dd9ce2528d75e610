"""What the benchmarks of a real server share."""

import os
import re
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.request import urlopen

from tests.support.postgres import Postgres
from tests.support.servers import ServerProcess

DECKS = ("carnivores", "herbivores", "ocean", "omnivores")


@contextmanager
def new_nodes(db, count):
    """Servers that have not started, on one empty store, with its PostgreSQL and URL if any."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        database = stack.enter_context(Postgres()) if db == "postgres" else None
        url = database and database.new_database()
        flags = ["--max-rate", 10**6, *(["--db", url] if url else [])]
        nodes = [ServerProcess(Path(folder) / "data", *flags) for _ in range(count)]
        for node in nodes:
            stack.callback(node.stop)
        yield nodes, database, url


@contextmanager
def new_server(db):
    with new_nodes(db, 1) as ([server], _, url):
        yield server, url


def metric(node, name):
    with urlopen(f"{node.http_url}/metrics", timeout=60) as page:
        return float(re.search(rf"^{name} (.+)", page.read().decode(), re.M)[1])


def cpu_seconds(pid):
    """With that of its children that have ended. Linux only, as is the next."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[11:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid):
    [line] = [x for x in Path(f"/proc/{pid}/status").read_text().splitlines() if "VmHWM" in x]
    return round(int(line.split()[1]) / 1024)


def milliseconds_at(share, seconds):
    return round(sorted(seconds)[int(len(seconds) * share)] * 1000, 2)
