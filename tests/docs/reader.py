"""A reader, who does all that a page says, in order and as it is printed."""

import os
import re
import shlex
import signal
import subprocess
import time
from collections import deque
from pathlib import Path
from uuid import uuid4

from tests.docs.pages import ROOT, steps

PATIENCE = 900
FEW_GAMES = 4
SERVES = re.compile(r"gyoji serve|make run")
PROGRAMS = {"python": ("python", "program.py"), "js": ("node", "program.mjs")}
# The folder, variables and functions that one command leaves are there for the next.
SCRIPT = """set -eao pipefail; source {state}
{command}
(exit $?)
{{ printf 'cd %q\\n' "$PWD"; export -p; declare -f; }} > {state}"""


class Reader:
    def __init__(self, page, folder, skipped=lambda step: False):
        self.values = {}
        """What to type for each placeholder."""
        self._steps = deque(step for step in steps(page) if not skipped(step))
        self._state = folder.parent / "shell-state"
        self._state.write_text(f"cd {shlex.quote(str(folder))}\n")
        self._server = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop_server()

    @property
    def folder(self):
        return Path(self.shell("pwd").strip())

    def until(self, text):
        """Read on, and stop before the step that has the text."""
        assert any(text in step.text for step in self._steps), f"The page has no more {text!r}."
        while text not in self._steps[0].text:
            self._follow(self._steps.popleft())

    def through(self, text, **ending):
        """Read on through that step, and give its output. `ending` is as for `shell`."""
        self.until(text)
        return self._follow(self._steps.popleft(), **ending)

    def take(self, text):
        """That block, for a caller who checks it in a way of their own."""
        self.until(text)
        return self._steps.popleft().text

    def finish(self):
        while self._steps:
            self._follow(self._steps.popleft())

    def shell(self, command, typed="", status=0, interrupt_at=None):
        """It must exit with that status, or last until it prints `interrupt_at` and gets Ctrl-C."""
        running = self._start(command, typed)
        try:
            if interrupt_at:
                running.wait_for(interrupt_at)
                running.signal(signal.SIGINT)
            exited = running.process.wait(PATIENCE)
        finally:
            running.signal(signal.SIGKILL)
        expected = (130, -signal.SIGINT) if interrupt_at else (status,)
        assert exited in expected, f"{command}\nexited with {exited}:\n{running.screen}"
        return running.screen

    def serve(self, command="gyoji serve"):
        """In another terminal, in place of any server before it."""
        self.stop_server()
        self._server = self._start(command)
        self._server.wait_for("gRPC:")

    def stop_server(self):
        if self._server:
            self._server.signal(signal.SIGINT)
            self._server.process.wait(PATIENCE)
            self._server = None

    def _start(self, command, typed=""):
        print(f"{time.strftime('%X')} $ {command}", flush=True)
        script = SCRIPT.format(command=command, state=shlex.quote(str(self._state)))
        return Running(script, typed, self._state.with_name(f"screen-{uuid4().hex}"))

    def _follow(self, step, **ending):
        if step.source:
            whole = (ROOT / step.source).read_text("utf-8")
            assert step.text in whole, f"{step.source} does not have:\n{step.text}"
            return None
        if step.file:
            name = re.compile(rf"\b({re.escape(step.file)}\b|{Path(step.file).stem}:)")
            later = (other.text for other in self._steps if other.language == "sh")
            assert any(map(name.search, later)), f"No command uses {step.file}."
            (self.folder / step.file).write_text(step.text, "utf-8")
            return None
        if step.language in PROGRAMS:
            program, file = PROGRAMS[step.language]
            (self.folder / file).write_text(step.text, "utf-8")
            return self.shell(f"{program} {file}")
        assert step.language == "sh", f"This block is neither run nor checked:\n{step.text}"
        if SERVES.match(step.text):
            return self.serve(step.text)
        screen = self.shell(self._typed(step.text), **ending)
        if step.output is not None:
            assert shows(step.output, screen), f"The page has:\n{step.output}\nNot:\n{screen}"
        return screen

    def _typed(self, command):
        """All that ever differs from the page: placeholders, and the number of games."""
        command = re.sub(r"\b[A-Z_]+\b", lambda word: self.values.get(word[0], word[0]), command)
        saved = re.search(r"--save (\d+)", command)
        few = int(saved[1]) if saved else FEW_GAMES
        return re.sub(r"(?<=--games )\d+", lambda games: str(min(int(games[0]), few)), command)


class Running:
    """A shell and its children, as a terminal's job."""

    def __init__(self, script, typed, screen):
        self._screen = screen
        descriptor = os.open(screen, os.O_WRONLY | os.O_CREAT)
        self.process = subprocess.Popen(
            # A suite that runs in the background ignores Ctrl-C, and its children would too.
            ["env", "--default-signal=INT", "bash", "-c", script],
            stdin=subprocess.PIPE,
            stdout=descriptor,
            stderr=descriptor,
            start_new_session=True,
        )
        os.close(descriptor)
        with self.process.stdin as keyboard:
            keyboard.write(typed.encode())

    @property
    def screen(self):
        return self._screen.read_text("utf-8", "replace")

    def wait_for(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in self.screen:
            alive = self.process.poll() is None and time.monotonic() < deadline
            assert alive, f"{text!r} never came:\n{self.screen}"
            time.sleep(0.1)

    def signal(self, number):
        if self.process.poll() is None:
            os.killpg(self.process.pid, number)


def shows(shown, screen):
    """Whether it is all that was printed, apart from spacing. `…` stands for any text."""
    parts = (re.escape("".join(part.split())) for part in shown.split("…"))
    return bool(re.fullmatch(".*".join(parts), "".join(screen.split())))
