"""The releases, taken from this repository's history, and the version that replaces them."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.support.needs import lacks, program
from tests.support.servers import ServerProcess, clean_environment

ROOT = Path(__file__).parents[2]
RELEASES = {"0.1.0": "0270ef4", "0.2.0": "09a756d"}
GET_NODE = "Install Node.js 20 or newer: apt install nodejs npm."


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, env=clean_environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


@dataclass
class Installation:
    interpreter: Path

    def python(self, *arguments):
        return run(self.interpreter, *arguments)

    def gyoji(self, *arguments):
        return self.python("-m", "gyoji_cli", *arguments)

    def server(self, data, *flags):
        return ServerProcess(data, *flags, command=[self.interpreter, "-m", "gyoji_cli"])


def check_out(commit, folder):
    git = program("git", "Install it with your system's package manager.")
    archive = subprocess.run([git, "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        lacks(f"This copy lacks the commit {commit}. Try `git fetch --unshallow`.")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return folder


def in_a_clean_environment(folder, *checkouts):
    """Each is installed over the one before, with the dependencies that it pinned."""
    uv, python = (sys.executable, "-m", "uv"), folder / "bin/python"
    run(*uv, "venv", "--python", sys.executable, folder)
    for checkout in checkouts:
        pins = ("--constraint", checkout / "constraints.txt", "--reinstall-package", "gyoji")
        run(*uv, "pip", "install", "--python", python, *pins, f"{checkout}[postgres]")
    return Installation(python)


def build_the_typescript_client(checkout):
    """A script in the folder that this gives can import the package by its name."""
    web = checkout / "clients/web"
    run(program("npm", GET_NODE), "ci", "--no-audit", "--no-fund", cwd=web)
    run(web / "node_modules/.bin/tsc", "--project", "tsconfig.package.json", "--noCheck", cwd=web)
    return web
