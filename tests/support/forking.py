"""`gyoji` in a process of its own, forked from one that has loaded the server and both games.

Loading them is nine tenths of the work of starting a server, and the tests start about a hundred.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import suppress

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["tests.support.preloaded"])


class Forked:
    """As much of a `subprocess.Popen` as a server needs."""

    def __init__(self, arguments, environment, log):
        reader, writer = CONTEXT.Pipe(duplex=False)
        with reader, writer:
            work = (list(map(str, arguments)), environment, writer, log)
            self._process = CONTEXT.Process(target=_run, args=work, daemon=True)
            self._process.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()))
        self.pid = self._process.pid

    def send_signal(self, how):
        if self._process.is_alive():
            with suppress(ProcessLookupError):
                os.kill(self.pid, how)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def wait(self, timeout):
        self._process.join(timeout)
        if self._process.exitcode is None:
            raise subprocess.TimeoutExpired("gyoji", timeout)
        return self._process.exitcode


def _run(arguments, environment, output, log):
    from gyoji_cli.main import main

    multiprocessing.current_process().daemon = False  # It may have workers of its own.
    os.environ.clear()
    os.environ.update(environment)
    sys.path[:0] = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
    with output, log.open("a") as errors:
        sys.stdout = os.fdopen(os.dup2(output.fileno(), 1), "w", buffering=1, closefd=False)
        sys.stderr = os.fdopen(os.dup2(errors.fileno(), 2), "w", buffering=1, closefd=False)
    main(arguments)
