"""A real `gyoji serve` process on loopback."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

from gyoji.store.v1.store_pb2 import Role
from gyoji_service.store import open_store
from tests.support.forking import Forked

GYOJI = [sys.executable, "-m", "gyoji_cli"]


def clean_environment(**extra):
    """The tests' own, without any settings that the developer has for Gyoji."""
    return {k: v for k, v in os.environ.items() if not k.startswith("GYOJI_")} | extra


class ServerProcess:
    """It takes free ports when it first starts, and keeps them over restarts."""

    may_fork = False
    """The tests allow it. The benchmarks measure a server that starts from nothing."""

    def __init__(self, data, *flags, command=GYOJI, environment=None, **popen):
        self.data = Path(data)
        self.flags = [str(flag) for flag in flags]
        self.port = self.http_port = 0
        self.process = None
        self._command = command
        self._environment = environment or {}
        self._popen = popen
        self._log = self.data.with_name(f"{self.data.name}-{uuid4().hex}.log")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def log(self):
        return self._log.read_text()

    def start(self):
        return self.launch().wait_until_ready()

    def launch(self):
        ports = ["--port", str(self.port), "--http-port", str(self.http_port)]
        self._log.parent.mkdir(parents=True, exist_ok=True)
        arguments = ["serve", "--data", self.data, *ports, *self.flags]
        environment = clean_environment(**self._environment)
        special = self._command != GYOJI or self._popen or self._environment.keys() - {"PYTHONPATH"}
        if self.may_fork and not special:
            self.process = Forked(arguments, environment, self._log)
            return self
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=environment,
                **self._popen,
            )
        return self

    def wait_until_ready(self):
        banner = self.process.stdout.readline() + self.process.stdout.readline()
        found = re.search(r"(https?://\S+:(\d+))\s+gRPC:\s+(\S+:(\d+))", banner)
        if not found:
            self.kill()
            raise RuntimeError(f"The server did not start:\n{self.log}")
        self.http_url, self.address = found[1], found[3]
        self.http_port, self.port = int(found[2]), int(found[4])
        return self

    def kill(self):
        return self._end(signal.SIGKILL)

    def stop(self):
        return self._end(signal.SIGTERM)

    def grant(self, role, name):
        """A new token for a "judge" or a "host"."""
        db = self.flags[self.flags.index("--db") + 1] if "--db" in self.flags else None
        with open_store(self.data, db, create=False) as store:
            return store.registry.grant(Role.Value(f"ROLE_{role.upper()}"), name)

    def _end(self, how):
        if self.process is None:
            return None
        self.process.send_signal(how)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()
            self.process.stdout.close()
