"""Gyoji as an installer gets it: in a clean environment, outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from gyoji_client import Client
from tests.examples import EXAMPLE
from tests.needs import program
from tests.outside.playing import four_seats_over_grpc, four_seats_with_curl
from tests.servers import ServerProcess, clean_environment
from tests.web.eights import check_the_record, chromium_visits, play_four_seats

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


def test_the_wheel_runs_the_demo_and_serves_the_table_and_another_packages_game(tmp_path):
    """On the newest Python that is supported. The rest of the suite runs on the oldest."""
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=tmp_path)
    run(python("3.13"), "-m", "venv", "--without-pip", "env", cwd=tmp_path)
    pip = (sys.executable, "-m", "pip", "--python", "env/bin/python", "install", "--no-compile")
    [wheel] = tmp_path.glob("gyoji-*.whl")
    run(*pip, "--constraint", ROOT / "constraints.txt", wheel, EXAMPLE, cwd=tmp_path)
    gyoji = tmp_path / "env/bin/gyoji"
    demo = run(gyoji, "demo", cwd=tmp_path)
    assert "Sheep" in demo
    assert "Animal" in demo
    assert "Eights" not in demo
    with ServerProcess(tmp_path / "data", command=[gyoji], cwd=tmp_path) as server:
        with Client(server.address) as client:
            four_seats_over_grpc(client)
        four_seats_with_curl(server)
        with chromium_visits(server.http_url) as visit:
            check_the_record(play_four_seats(visit))
    shutil.rmtree(tmp_path / "env")
