"""Real nodes on a real database, and the ways in which they can be made to fail."""

import os
import resource
import signal
import sqlite3
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from gyoji_service.store import open_store
from tests.support.needs import library
from tests.support.postgres import Postgres
from tests.support.relay import Relay
from tests.support.servers import GYOJI, ServerProcess

# libfaketime breaks the system call behind `time.sleep`, which the workers' pool uses.
UNDER_LIBFAKETIME = [
    sys.executable,
    "-c",
    """import threading, time; time.sleep = threading.Event().wait
from gyoji_cli.main import main; main()""",
]

PATIENCE_SECONDS = 60
"""Far more than anything should take, so that a slow machine fails no test."""


class Cluster(ExitStack):
    """One node on SQLite, or two on a PostgreSQL of their own, which they reach through a relay."""

    def __init__(self, database, may_set_clock=False):
        super().__init__()
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self._folder.chmod(0o755)  # PostgreSQL reads the clock's file, as another user.
        self.data, self.db, self.postgres = self._folder / "data", None, None
        self._database = database
        self._may_set_clock = may_set_clock

    def __enter__(self):
        clock = self._settable_clock() if self._may_set_clock else {}
        flags = ("--thinking-bots", 1)
        try:
            if self._database == "postgres":
                self.postgres = self.enter_context(Postgres(clock))
                self.db = self.postgres.new_database()
                self._relay = self.enter_context(Relay(self.postgres))
                url = self.db.replace(f":{self.postgres.port}/", f":{self._relay.port}/")
                self.nodes = [ServerProcess(self.data, "--db", url, *flags) for _ in range(2)]
            else:
                command = UNDER_LIBFAKETIME if clock else GYOJI
                self.nodes = [ServerProcess(self.data, *flags, command=command, environment=clock)]
            for node in self.nodes:
                self.callback(_kill, node.launch())
            for node in self.nodes:
                node.wait_until_ready()
        except BaseException:
            self.close()
            raise
        return self

    def _settable_clock(self):
        self.set_clock(hours=0)
        return {
            "LD_PRELOAD": library("*/faketime/libfaketimeMT.so.1", "Install libfaketime."),
            "FAKETIME_TIMESTAMP_FILE": str(self._folder / "clock"),
            "FAKETIME_CACHE_DURATION": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",
            "NO_FAKE_STAT": "1",
        }

    def __exit__(self, kind, *details):
        for node in self.nodes if kind else ():
            print(node.log[-5000:], file=sys.stderr)
        return super().__exit__(kind, *details)

    @property
    def addresses(self):
        return [node.address for node in self.nodes]

    def store(self):
        return open_store(self.data, self.db, create=False)

    def wait_for_health(self, healthy=True):
        """Until every node says so."""
        give_up = time.monotonic() + PATIENCE_SECONDS
        for node in self.nodes:
            while is_healthy(node) != healthy:
                assert time.monotonic() < give_up, f"Its health never became {healthy}:\n{node.log}"
                time.sleep(0.05)

    def set_clock(self, hours):
        """Step the system clock that the store goes by. It takes up to a second to be noticed."""
        assert self._may_set_clock
        (self._folder / "next clock").write_text(f"{hours:+}h\n")
        (self._folder / "next clock").replace(self._folder / "clock")

    def back_up(self):
        if self.postgres:
            self.postgres.back_up()
        else:
            _copy(self.data / "gyoji.sqlite", self._folder / "backup.sqlite")

    def restore(self):
        """Under the running nodes."""
        if self.postgres:
            self.postgres.restore()
        else:
            _copy(self._folder / "backup.sqlite", self.data / "gyoji.sqlite")

    def vacuum(self):
        if self.postgres:
            self.postgres.run(self.db, "VACUUM (FREEZE, ANALYZE, DISABLE_PAGE_SKIPPING)")
        else:
            with self.store() as store:
                store.database.scrub()

    # Faults that last as long as their block

    @contextmanager
    def killed(self, node):
        _kill(node)
        yield
        node.start()

    def frozen(self, node):
        return _stopped([node.process.pid])

    @contextmanager
    def database_crashed(self):
        self.postgres.crash()
        yield
        self.postgres.start()

    @contextmanager
    def database_frozen(self):
        if self.postgres:
            with _stopped(self.postgres.processes()[:1]), _stopped(self.postgres.processes()[1:]):
                yield
        else:  # The nearest thing for a file: another program holds its lock.
            with closing(sqlite3.connect(self.data / "gyoji.sqlite", PATIENCE_SECONDS)) as other:
                other.execute("BEGIN IMMEDIATE")
                yield

    @contextmanager
    def connections_silenced(self):
        self._relay.silent = True
        try:
            yield
        finally:
            self._relay.silent = False

    @contextmanager
    def disk_full(self):
        """No file can be written. PostgreSQL stops over that, and its operator starts it again."""
        if self.postgres:
            self.postgres.forbid_writing()
            yield
            self.postgres.crash()
            self.postgres.start()
        else:
            node, unlimited = self.nodes[0].process.pid, resource.RLIM_INFINITY
            resource.prlimit(node, resource.RLIMIT_FSIZE, (0, unlimited))
            yield
            resource.prlimit(node, resource.RLIMIT_FSIZE, (unlimited, unlimited))


def wait_until(condition):
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.01)


def is_healthy(node):
    try:
        with urllib.request.urlopen(f"{node.http_url}/healthz", timeout=PATIENCE_SECONDS):
            return True
    except urllib.error.HTTPError as error:
        assert error.code == 503  # noqa: PT017
        return False


def metric(node, name):
    with urllib.request.urlopen(f"{node.http_url}/metrics", timeout=PATIENCE_SECONDS) as page:
        lines = page.read().decode().splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(f"{name} "))


@contextmanager
def _stopped(processes):
    def send(how):
        for process in processes:
            with suppress(ProcessLookupError):
                os.kill(process, how)

    send(signal.SIGSTOP)
    try:
        yield
    finally:
        send(signal.SIGCONT)


def _kill(node):
    node.kill()
    for left_behind in ("faketime_shm", "sem.faketime_sem"):
        Path(f"/dev/shm/{left_behind}_{node.process.pid}").unlink(missing_ok=True)


def _copy(source, target):
    with (
        closing(sqlite3.connect(source, PATIENCE_SECONDS)) as one,
        closing(sqlite3.connect(target, PATIENCE_SECONDS)) as other,
    ):
        one.backup(other)
