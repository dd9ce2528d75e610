"""Gyoji as an installer gets it: in a clean environment, outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gyoji_client import Client
from tests.clients.web.eights import check_the_record, chromium_visits, play_four_seats
from tests.support.examples import EXAMPLE
from tests.support.needs import program
from tests.support.outside_games import four_seats_over_grpc, four_seats_with_curl
from tests.support.servers import ServerProcess, clean_environment

ROOT = Path(__file__).parent.parent


def run(*command, cwd):
    result = subprocess.run(
        command, cwd=cwd, env=clean_environment(), capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def python(version):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    advice = f"Install Python {version}, from python.org or with pyenv."
    return program(f"python{version}", advice, pyenv.glob(f"versions/{version}.*/bin"))


@pytest.fixture(scope="module")
def gyoji(tmp_path_factory):
    """The wheel's command, on the newest Python that is supported. The rest run on the oldest."""
    folder = tmp_path_factory.mktemp("installed")
    run(python("3.15"), "-m", "venv", "--without-pip", "env", cwd=folder)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=folder)
    [wheel] = folder.glob("gyoji-*.whl")
    install = (sys.executable, "-m", "uv", "pip", "install", "--python", "env")
    run(*install, "--constraint", ROOT / "constraints.txt", wheel, EXAMPLE, cwd=folder)
    yield folder / "env/bin/gyoji"
    shutil.rmtree(folder / "env")


@pytest.fixture(scope="module")
def server(gyoji, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with ServerProcess(folder / "data", command=[gyoji], cwd=folder) as process:
        yield process


def test_the_demo_proves_both_games_and_leaves_out_another_packages(gyoji, tmp_path):
    demo = run(gyoji, "demo", "--seed", "1", cwd=tmp_path)
    assert demo.count("\nok  ") == 6
    assert [title in demo for title in ("Sheep", "Animal", "Eights")] == [True, True, False]


def test_another_packages_game_is_played_over_grpc_and_with_curl(server):
    with Client(server.address) as client:
        four_seats_over_grpc(client)
    four_seats_with_curl(server)


def test_another_packages_game_is_played_and_checked_at_the_table(server):
    with chromium_visits(server.http_url) as visit:
        check_the_record(play_four_seats(visit))
