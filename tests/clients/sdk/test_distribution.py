"""The SDK as an installer gets it: alone, and beside the full package."""

import json
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.docs.pages import DOCS, PAGES
from tests.support.needs import program
from tests.support.servers import clean_environment
from tests.test_installing import ROOT, run

UV = (sys.executable, "-m", "uv")
PINS = ("--constraint", ROOT / "constraints.txt")


def project(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text())["project"]


def test_both_distributions_have_one_version_and_the_same_floors():
    full, sdk = project(ROOT), project(ROOT / "clients")
    assert sdk["version"] == full["version"]
    floors = {need.partition(",")[0] for need in full["dependencies"]}
    assert set(sdk["dependencies"]) < floors


def test_nothing_tells_pip_to_look_our_names_up():
    by_name = re.compile(r"gyoji(-client)?\[|install (-\S+ )*['\"]?gyoji(-client)?(?![\w/-])")
    assert [page.name for page in PAGES if by_name.search(page.read_text("utf-8"))] == []
    for file in DOCS.rglob("pyproject.toml"):
        needs = {key: value for key, value in project(file.parent).items() if "dependencies" in key}
        assert "gyoji" not in str(needs)


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    """The SDK's is made from its source distribution."""
    folder = tmp_path_factory.mktemp("wheels")
    run(*UV, "build", "--out-dir", folder, ROOT / "clients", cwd=folder)
    run(*UV, "build", "--wheel", "--out-dir", folder, ROOT, cwd=folder)
    return {wheel.name.partition("-")[0]: wheel for wheel in folder.glob("*.whl")}


@pytest.fixture
def pip(tmp_path):
    run(*UV, "venv", "--python", sys.executable, "env", cwd=tmp_path)
    yield lambda *words: run(*UV, "pip", *words, "--python", "env", cwd=tmp_path)
    shutil.rmtree(tmp_path / "env")


def plays(folder, server):
    example = DOCS / "examples/play_sheep.py"
    return re.search("won|lost", run("env/bin/python", example, server.address, cwd=folder))


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_sdk_installs_alone_and_plays(source, wheels, pip, server, tmp_path):
    wanted = wheels["gyoji_client"]
    if source == "git":
        git, clone = program("git", "Install git."), tmp_path / "clone"
        for part in ("clients", "proto"):
            ignored = shutil.ignore_patterns("web", "__pycache__")
            shutil.copytree(ROOT / part, clone / part, ignore=ignored)
        author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        for command in (["init"], ["add", "."], [*author, "commit", "--message", "All"]):
            run(git, *command, cwd=clone)
        wanted = f"git+{clone.as_uri()}#subdirectory=clients"
    pip("install", *PINS, wanted)
    assert len(json.loads(pip("list", "--format", "json"))) == 10
    ours = {
        path.name for path in tmp_path.glob("env/lib/*/site-packages/gyoji*") if not path.suffix
    }
    assert ours == {"gyoji", "gyoji_client"}
    assert plays(tmp_path, server)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "module"), [("gyoji", "gyoji_service.server.node"), ("gyoji_client", "gyoji")]
)
def test_either_distribution_works_from_a_plain_folder(name, module, wheels, pip, tmp_path):
    pip("install", *PINS, "--target", "folder", wheels[name])
    (tmp_path / "folder/program.py").write_text(f"import gyoji_client, {module}")
    run("env/bin/python", "folder/program.py", cwd=tmp_path)


@pytest.mark.slow
def test_the_full_package_runs_beside_the_sdk_and_says_what_to_do_once_that_is_removed(
    wheels, pip, server, tmp_path
):
    rules = ("env/bin/gyoji", "rules", "animals")
    for name in ("gyoji", "gyoji_client"):
        pip("install", *PINS, wheels[name])
    assert plays(tmp_path, server)
    assert "A7.9" in run(*rules, cwd=tmp_path)
    pip("uninstall", "gyoji-client")
    done = subprocess.run(
        rules, cwd=tmp_path, env=clean_environment(), capture_output=True, text=True
    )
    assert re.fullmatch(r"Error: .* with `--force-reinstall`\. .*\n", done.stderr)
    pip("install", *PINS, "--force-reinstall", wheels["gyoji"])
    assert "A7.9" in run(*rules, cwd=tmp_path)


def test_the_full_package_says_when_an_sdk_of_another_version_is_in_its_way(tmp_path):
    about = tmp_path / "gyoji_client-9.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: gyoji-client\nVersion: 9\n")
    command = [sys.executable, "-m", "gyoji_cli", "rules", "sheep"]
    environment = clean_environment(PYTHONPATH=str(tmp_path))
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert re.fullmatch(r"Error: .* gyoji-client 9\. Run `pip uninstall .*\n", done.stderr)
