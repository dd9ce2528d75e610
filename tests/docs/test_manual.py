"""Every page of the manual works as it is printed. CONTRIBUTING.md says how blocks are read."""

import os
import shutil
import subprocess
import sys
from functools import cache

import pytest

from tests.docs.pages import DOCS, PAGES, ROOT, steps
from tests.docs.reader import Reader
from tests.docs.stages import UNRUNNABLE
from tests.support.examples import EXAMPLE, SPADES
from tests.support.needs import program
from tests.support.postgres import pg_ctl

NOT_CLONED = shutil.ignore_patterns(".*", "node_modules", "__pycache__", "dist", "tests")
TOOLS = ("curl", "grpcurl", "make", "node")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@cache
def own_network():
    """What runs a command with a loopback of its own, so that the default ports are free."""
    as_user = ["--map-current-user", "--keep-caps"] if os.geteuid() else []
    prefix = ["unshare", "--net", *as_user, "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    works = shutil.which("unshare") and subprocess.run([*prefix, "true"]).returncode == 0
    return prefix if works else []


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    """Gyoji's wheel, and all that the manual's `pip install` would fetch."""
    folder = tmp_path_factory.mktemp("wheels")
    wanted = (f"{ROOT}[analysis,postgres,testing]", "duckdb", "pip", "hatchling", "editables")
    run(sys.executable, "-m", "pip", "wheel", "-c", ROOT / "constraints.txt", *wanted, cwd=folder)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def node_modules(tmp_path_factory):
    """The TypeScript client, packed and installed."""
    npm, folder = program("npm", "Install Node.js 20 or newer."), tmp_path_factory.mktemp("npm")
    run(npm, "pack", "--pack-destination", folder, cwd=ROOT / "clients/web")
    run(npm, "install", "--prefix", folder, "--no-audit", *folder.glob("*.tgz"), cwd=folder)
    return folder / "node_modules"


@pytest.fixture
def newcomer(wheels, tmp_path):
    """The folder and environment of someone who has a clone, and has installed the wheel."""
    home, venv = tmp_path / "home", tmp_path / "venv"
    shutil.copytree(ROOT, home / "gyoji", ignore=NOT_CLONED)
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    install = (sys.executable, "-m", "uv", "pip", "install", "--python", venv, "--no-config")
    run(*install, "--no-index", "--find-links", wheels, "gyoji[postgres]", "pip")
    path = [folder for folder in os.get_exec_path() if not folder.startswith(sys.prefix + "/bin")]
    environment = {
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "PATH": os.pathsep.join([str(venv / "bin"), *path]),
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": str(wheels),
    }
    yield home / "gyoji", environment
    shutil.rmtree(tmp_path)


@pytest.mark.slow
@pytest.mark.timeout(1800)
@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(steps(page))], ids=lambda page: page.name
)
def test_a_page_works_as_it_is_printed(page, newcomer, request):
    clone, environment = newcomer
    needed = {"node" if s.language == "js" else s.text.split()[0] for s in steps(page)}
    for tool in needed.intersection(TOOLS):
        program(tool, "conda-forge has it.")
    if "node" in needed:
        (clone / "node_modules").symlink_to(request.getfixturevalue("node_modules"))
    if "postgresql://" in "".join(step.text for step in steps(page)):
        pg_ctl()
    stage = (sys.executable, "-m", "tests.docs.stages", page, clone)
    run(*own_network(), *stage, cwd=ROOT, env=environment)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```yaml\na: 1\n```", "neither run nor checked"),
        ("    an indented block", "neither run nor checked"),
        ("```yaml file=a.yaml\na: 1\n```\n```sh\ncat b.yaml\n```", "No command uses a.yaml"),
        ("```python from=docs/examples/bot.py\nimport this\n```", "does not have"),
        ("```sh\ntrue\nfalse | cat\ntrue\n```", "exited with 1"),
        ("```sh\nfalse && true\n```", "exited with 1"),
        ("```console\n$ echo one two\none … three\n```", "The page has"),
    ],
)
def test_a_block_that_fails_or_is_forgotten_fails_its_page(text, complaint, tmp_path):
    (tmp_path / "page.md").write_text(text, "utf-8")
    (tmp_path / "clone").mkdir()
    with pytest.raises(AssertionError, match=complaint):
        Reader(tmp_path / "page.md", tmp_path / "clone").finish()


def test_every_example_program_is_run_and_every_exception_is_needed():
    commands = [step.text for page in PAGES for step in steps(page) if step.language == "sh"]
    programs = [f"python {file.relative_to(ROOT)}" for file in DOCS.glob("examples/*.py")]
    starts = [*programs, *UNRUNNABLE]
    assert [start for start in starts if not any(c.startswith(start) for c in commands)] == []


@pytest.mark.parametrize(
    ("page", "example", "kinds"),
    [
        ("your-own-game.md", EXAMPLE, ("py", "proto", "yaml", "toml", "js")),
        ("partners-and-bids.md", SPADES, ("py", "proto", "yaml")),
    ],
)
def test_a_tutorial_shows_all_of_its_example(page, example, kinds):
    shown = {}
    for step in steps(DOCS / page):
        shown.setdefault(ROOT / step.source, []).extend(step.text.split())
    for kind in kinds:
        for file in example.rglob(f"*.{kind}"):
            assert shown[file] == file.read_text("utf-8").split()
