import gc
from types import SimpleNamespace

import pytest

from gyoji_domain.games import GAMES
from gyoji_domain.packages import InstalledGames
from gyoji_service.server.jobs import workers
from tests.clients.web.checker import compile_package
from tests.released.saved import PACKAGES
from tests.support import forking
from tests.support.examples import (
    EXAMPLE,
    INSTALLED,
    PARLOUR,
    WITH_EIGHTS,
    environment,
    install_odd_games,
)
from tests.support.servers import ServerProcess

# The long tests start first, so that short ones keep every core busy at the end.
FIRST = (
    "test_installing.py",
    "service/faults",
    "clients/web",
    "released",
    "service",
    "clients",
    "docs",
)
# One process runs all of a file's tests, or all of these folders', and makes their fixtures once.
TOGETHER = ("service/store/retention", "clients/sdk", "domain/audit")


def pytest_configure():
    """Servers are forked, and so are the workers of the nodes inside this process."""
    ServerProcess.may_fork = True
    workers.multiprocessing = SimpleNamespace(get_context=lambda _: forking.CONTEXT)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    def is_in(item, place):
        return item.nodeid.startswith(f"tests/{place}")

    items.sort(key=lambda item: [not is_in(item, place) for place in FIRST])
    for item in items:
        group = next(
            (place for place in TOGETHER if is_in(item, place)), item.nodeid.split("::")[0]
        )
        item.add_marker(pytest.mark.xdist_group(group))
    gc.freeze()  # What is loaded by now lives to the end, so the collector need not walk it.


@pytest.fixture(scope="session", autouse=True)
def user_data_folder(tmp_path_factory):
    """Signed seats save their receipts there, which must not be the developer's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("user-data")))
        patch.delenv("GYOJI_DATA", raising=False)
        yield


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests that neither stop it nor count its games."""
    with ServerProcess(tmp_path_factory.mktemp("server") / "data") as process:
        yield process


@pytest.fixture(scope="session")
def eights_server(tmp_path_factory):
    """The same, with the example game installed."""
    data = tmp_path_factory.mktemp("eights") / "data"
    with ServerProcess(data, environment=WITH_EIGHTS) as process:
        yield process


def install(monkeypatch, *folders):
    """In this process and its children, for one test."""
    for folder in folders:
        monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", environment(*folders)["PYTHONPATH"])
    monkeypatch.setattr(GAMES, "__dict__", vars(InstalledGames()))
    return GAMES


@pytest.fixture
def eights(monkeypatch):
    """The example game's rules."""
    return install(monkeypatch, EXAMPLE, INSTALLED)["eights"]


@pytest.fixture
def parlour(monkeypatch):
    """The games with teams, numbers and interrupts."""
    return install(monkeypatch, *PARLOUR)


@pytest.fixture
def saved_kinds(monkeypatch):
    """Every game of which a release saved a record."""
    return install(monkeypatch, EXAMPLE, INSTALLED, PACKAGES)


@pytest.fixture(scope="session")
def parlour_server(tmp_path_factory):
    data = tmp_path_factory.mktemp("parlour") / "data"
    with ServerProcess(data, environment=environment(*PARLOUR)) as process:
        yield process


@pytest.fixture(scope="session")
def package(tmp_path_factory):
    """The npm package, compiled from today's source."""
    return compile_package(tmp_path_factory.mktemp("package"))


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The environment of a process that has the example and some odd games."""
    folder = tmp_path_factory.mktemp("packages")
    install_odd_games(folder)
    return environment(EXAMPLE, INSTALLED, folder)


@pytest.fixture(scope="session")
def outside(tmp_path_factory, installed):
    with ServerProcess(tmp_path_factory.mktemp("outside") / "data", environment=installed) as node:
        node.judge_token = node.grant("judge", "Kandayu")
        yield node
