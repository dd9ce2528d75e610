"""Running `gyoji`: inside the test's process, which is cheap, or as a process of its own."""

import io
import subprocess
import sys
import threading
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

import pytest

from gyoji_cli.main import main
from tests.support.servers import clean_environment

# A suite that runs in the background ignores Ctrl-C, and its children would too.
AS_IN_A_TERMINAL = (
    "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    "from gyoji_cli.main import main; main()"
)


class Result(NamedTuple):
    status: int
    out: str
    err: str


def gyoji(*arguments, typed="", variables=None, stdin=None):
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "stdin", stdin or io.StringIO(typed)),
        mock.patch.dict("os.environ", clean_environment(**variables or {}), clear=True),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as exited,
    ):
        main([str(argument) for argument in arguments])
    return Result(exited.value.code, out.getvalue(), err.getvalue())


class Terminal:
    """A process to type into. It is killed after four minutes, so that no test can hang."""

    def __init__(self, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, "-c", AS_IN_A_TERMINAL, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=clean_environment(PYTHONIOENCODING="utf-8"),
        )
        self.screen = ""
        self._limit = threading.Timer(240, self.process.kill)
        self._limit.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._limit.cancel()
        self.process.kill()
        self.process.__exit__(None, None, None)

    def type(self, text):
        self.process.stdin.write(text)
        self.process.stdin.flush()

    def read_until(self, text):
        """The next line that has the text."""
        for line in self.process.stdout:
            self.screen += line
            if text in line:
                return line
        raise AssertionError(f"{text!r} never came:\n{self.screen}")

    def finish(self):
        self.process.stdin.close()
        self.screen += self.process.stdout.read()
        return self.process.wait()
