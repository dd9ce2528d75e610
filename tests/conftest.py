import pytest

from gyoji_domain.games import GAMES
from gyoji_domain.packages import InstalledGames
from tests.examples import EXAMPLE, INSTALLED, WITH_EIGHTS
from tests.servers import ServerProcess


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


@pytest.fixture
def eights(monkeypatch):
    """The example game's rules, installed in this process and its children for one test."""
    for folder in (EXAMPLE, INSTALLED):
        monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", WITH_EIGHTS["PYTHONPATH"])
    monkeypatch.setattr(GAMES, "__dict__", vars(InstalledGames()))
    return GAMES["eights"]
