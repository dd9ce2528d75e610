import json
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

from tests.support.needs import program

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
WEB = ROOT / "clients" / "web"
GET_NODE = "Install Node.js 20 or newer: apt install nodejs npm."


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A folder that has the packed client and its declared dependencies, and nothing else."""
    npm = program("npm", GET_NODE)
    program("protoc-gen-es", "Run `npm ci` in clients/web.", [WEB / "node_modules" / ".bin"])
    folder = tmp_path_factory.mktemp("project")
    run(npm, "pack", "--pack-destination", folder, cwd=WEB)
    installed = folder / "node_modules" / "gyoji-client"
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        for member in archive:
            file = installed / Path(member.name).relative_to("package")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(archive.extractfile(member).read())
    for name in json.loads((installed / "package.json").read_text())["dependencies"]:
        link = folder / "node_modules" / name
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(WEB / "node_modules" / name)
    return folder


def test_the_packed_client_plays_both_games_from_node_and_checks_their_records(project, server):
    script = shutil.copy(Path(__file__).with_name("play_both_games.mjs"), project)
    result = json.loads(run(program("node", GET_NODE), script, server.http_url, cwd=project))

    assert result["tone"] == "HARM"
    assert [len(game["seats"]) for game in result["games"]] == [1, 2]
    assert [(game["sound"], game["unproved"]) for game in result["games"]] == [
        (True, ["signatures", "sealed_entropy", "rulings"]),
        (True, ["signers", "signers", "rulings"]),
    ]
    for game in result["games"]:
        for seat in game["seats"]:
            assert seat["versions"] == list(range(1, seat["last"] + 1))


def test_the_package_has_none_of_the_table(project):
    folders = {path.name for path in (project / "node_modules/gyoji-client/dist").glob("*/")}
    assert folders == {"checker", "client", "gen"}


def test_an_outside_game_is_played_without_its_types_in_binary_and_json(project, outside_server):
    script = shutil.copy(Path(__file__).with_name("play_any_game.mjs"), project)
    output = run(program("node", GET_NODE), script, outside_server.http_url, cwd=project)
    doubts = ["key", *["signers"] * 3, "rulings"]
    played = {"doubts": doubts, "soundOnTheServer": True, "hand": ["\U0001f3ee"]}
    played["omitted"] = True
    assert json.loads(output) == {"binary": played, "json": played, "created": ["CreateGame"] * 2}
