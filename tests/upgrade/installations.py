"""Version 0.1.0, taken from this repository's history, and the version that replaces it."""

import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from tests.needs import program
from tests.servers import ServerProcess, clean_environment

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "0270ef4"
SOURCES = ("proto/generated", "domain", "service", "clients")
GET_NODE = "Install Node.js 20 or newer: apt install nodejs npm."


def run(*command, cwd=None, environment=None, status=0):
    variables = clean_environment(**environment or {})
    done = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stderr if status else done.stdout.strip()


@dataclass
class Installation:
    interpreter: Path = Path(sys.executable)
    environment: dict = field(default_factory=dict)

    def python(self, *arguments, status=0):
        return run(self.interpreter, *arguments, environment=self.environment, status=status)

    def gyoji(self, *arguments, status=0):
        return self.python("-m", "gyoji_cli", *arguments, status=status)

    def server(self, data, *flags):
        command = [self.interpreter, "-m", "gyoji_cli"]
        return ServerProcess(data, *flags, command=command, environment=self.environment)


def check_out_the_first_release(folder):
    git = program("git", "Install it with your system's package manager.")
    archive = subprocess.run([git, "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"This copy lacks the commit {FIRST_RELEASE}. Try `git fetch --unshallow`.")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return folder


def on_the_present_dependencies(checkout):
    paths = os.pathsep.join(str(checkout / source) for source in SOURCES)
    return Installation(environment={"PYTHONPATH": paths})


def in_a_clean_environment(folder, *checkouts):
    """Each is installed over the one before, with the dependencies that it pinned."""
    run(sys.executable, "-m", "venv", folder)
    installation = Installation(folder / "bin/python")
    for checkout in checkouts:
        pins = checkout / "constraints.txt"
        installation.python("-m", "pip", "install", "--constraint", pins, f"{checkout}[postgres]")
    return installation


def build_the_typescript_client(checkout, *, clean):
    """A script in the folder that this gives can import the package by its name."""
    npm, web = program("npm", GET_NODE), checkout / "clients/web"
    if clean:
        run(npm, "ci", "--no-audit", "--no-fund", cwd=web)
    else:
        modules = ROOT / "clients/web/node_modules"
        program("protoc-gen-es", "Run `npm ci` in clients/web.", [modules / ".bin"])
        (web / "node_modules").symlink_to(modules)
    run(web / "node_modules/.bin/tsc", "--project", "tsconfig.package.json", "--noCheck", cwd=web)
    return web
