"""The files that the manual gives to copy. The one for nginx is run by test_proxy.py."""

import json
import re
import shutil
import socket
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.needs import program
from tests.support.servers import GYOJI, clean_environment
from tests.support.terminal import gyoji

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "docs/deploy"
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()
UNIT = (DEPLOY / "gyoji.service").read_text(encoding="utf-8")
BIN = Path(sys.executable).parent


def systemd_complaints(unit, folder):
    analyze = program("systemd-analyze", "On Debian: apt-get install systemd")
    file = folder / "gyoji.service"
    file.write_text(unit.replace("/opt/gyoji/bin", str(BIN)), encoding="utf-8")
    done = subprocess.run([analyze, "verify", file], capture_output=True, text=True)
    # A setting that it does not know is only a warning, and other units can have their own.
    return done.returncode, [line for line in done.stderr.splitlines() if file.name in line]


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    assert systemd_complaints(UNIT, tmp_path) == (0, [])
    _, [complaint] = systemd_complaints(UNIT.replace("ProtectHome", "ProtectHom"), tmp_path)
    assert "ProtectHom" in complaint


@pytest.mark.parametrize(
    "arguments",
    [
        re.search(r"^ExecStart=\S+ (.*)", UNIT, re.M)[1].split(),
        json.loads(re.search(r"^CMD (.*)", DOCKERFILE, re.M)[1]),
    ],
    ids=["unit", "image"],
)
def test_the_server_is_started_with_flags_that_it_has(arguments):
    assert gyoji(*arguments, "--help").status == 0
    assert gyoji(*arguments, "--no-such-flag", "--help").status != 0


def test_the_ports_that_kubernetes_names_are_not_taken_for_ours(tmp_path):
    named = dict.fromkeys(("GYOJI_PORT", "GYOJI_HTTP_PORT"), "tcp://10.0.0.1:50051")
    serve = [*GYOJI, "serve", "--data", tmp_path, "--tls-cert", "missing.pem"]
    run = subprocess.run(serve, env=clean_environment(**named), capture_output=True, text=True)
    assert "TLS needs both" in run.stderr  # Which is checked once the options have been read.


def test_the_images_health_check_ignores_a_proxy(server):
    _, *arguments = json.loads(re.search(r"^HEALTHCHECK CMD (.*)", DOCKERFILE, re.M)[1])
    check = [argument.replace("8080", str(server.http_port)) for argument in arguments]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxy = {"http_proxy": f"http://127.0.0.1:{deaf.getsockname()[1]}"}
        subprocess.run([sys.executable, *check], env=proxy, check=True)


def test_the_image_is_given_all_that_the_wheel_is_made_from():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    packages = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    given = re.findall(r"^!(.*)", (DEPLOY / "Dockerfile.dockerignore").read_text(), re.M)
    assert {*given} == {
        *packages,
        settings["project"]["readme"],
        "pyproject.toml",
        "constraints.txt",
    }


def test_the_template_for_go_gives_every_file_an_import_path(tmp_path):
    for plugin in ("protoc-gen-go", "protoc-gen-go-grpc"):
        program(plugin, f"On Debian: apt-get install {plugin}")
    shutil.copy(ROOT / "docs/examples/go/buf.gen.yaml", tmp_path)
    subprocess.run([BIN / "buf", "generate", ROOT / "proto"], cwd=tmp_path, check=True)
    api = tmp_path / "gen/gyoji/api/v1"
    assert '"example.com/club/gen/gyoji/api/sheep/v1"' in (api / "envelopes.pb.go").read_text(
        "utf-8"
    )
    assert "func NewGameServiceClient(" in (api / "game_service_grpc.pb.go").read_text("utf-8")
