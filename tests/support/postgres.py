"""A real PostgreSQL on loopback, with its default durability."""

import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.support.needs import program


def pg_ctl():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    advice = "Install PostgreSQL: `apt-get install postgresql` or `brew install postgresql`."
    return program("pg_ctl", advice, debian)


class Postgres:
    def __init__(self, environment=None):
        self._env = ["env", *(f"{name}={value}" for name, value in (environment or {}).items())]
        self._pg_ctl = pg_ctl()
        self._folder = Path(tempfile.mkdtemp(prefix="gyoji-postgres-"))
        self.as_user = []
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
            # Not subprocess's `user`, which forks: gRPC's fork handlers can crash the child.
            ids = [f"--reuid={nobody.pw_uid}", f"--regid={nobody.pw_gid}", "--clear-groups"]
            self.as_user = ["setpriv", *ids]
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def __enter__(self):
        self._control("initdb", "-o", "-U gyoji -A trust -E UTF8 --no-sync --wal-segsize=1")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self, options=""):
        options += f" -h 127.0.0.1 -p {self.port} -k {self._folder} -c wal_keep_size=32MB"
        self._control("start", "-l", "log", "-o", options)

    @property
    def log(self):
        return (self._folder / "log").read_text()

    def crash(self):
        """Stop with no checkpoint, so that the next start must recover."""
        if (self._folder / "data/postmaster.pid").exists():
            self._control("stop", "-m", "immediate", check=False)

    def processes(self):
        """The ids of the server's processes, the one that starts the others first."""
        parent = int((self._folder / "data/postmaster.pid").read_text().split()[0])
        children = subprocess.run(["pgrep", "-P", str(parent)], capture_output=True).stdout
        return [parent, *map(int, children.split())]

    def forbid_writing(self):
        """As a full disk does, until the next start."""
        for process in self.processes():
            command = [*self.as_user, "prlimit", "--fsize=0:", f"--pid={process}"]
            subprocess.run(command, stderr=subprocess.DEVNULL)  # It may just have ended.

    def back_up(self):
        shutil.rmtree(self._folder / "backup", ignore_errors=True)
        tool = Path(self._pg_ctl).resolve().with_name("pg_basebackup")
        flags = [
            "-d",
            self.url("postgres"),
            "-D",
            "backup",
            "-c",
            "fast",
            "--no-sync",
            "--no-manifest",
        ]
        subprocess.run([*self.as_user, tool, *flags], cwd=self._folder, check=True)

    def restore(self):
        """Go back to the base backup, as a failover to a standby that lags does too."""
        self.crash()
        shutil.rmtree(self._folder / "data")
        (self._folder / "backup").rename(self._folder / "data")
        self.start()

    def run(self, url, *statements):
        with psycopg.connect(url, autocommit=True) as connection:
            cursors = [connection.execute(statement) for statement in statements]
            return cursors[-1].fetchall() if cursors[-1].description else None

    def new_database(self, options=""):
        name = f"test_{uuid.uuid4().hex}"
        self.run(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def url(self, database):
        return f"postgresql://gyoji@127.0.0.1:{self.port}/{database}"

    def _control(self, *arguments, check=True):
        command = [*self.as_user, *self._env, self._pg_ctl, "-D", "data", "-s", *arguments]
        subprocess.run(command, cwd=self._folder, check=check, stdout=subprocess.DEVNULL)
