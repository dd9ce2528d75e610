import pytest

from gyoji_client import Client
from tests.support.examples import EXAMPLE, INSTALLED, environment, install, install_variant
from tests.support.servers import ServerProcess

BARE = """
for name in ("seat_out", "check_invariants", "describe", "labels", "visibility", "summary"):
    delattr(CrazyEights, name)
"""
FAULTY = """
class CrazyEights(CrazyEights):
    def decide(self, table, seat, command):
        super().decide(table, seat, command)
        assert command.card != "2♠", "a fault in deciding"

    def describe(self, event, voice):
        assert event != pb.Played(card="4♠", suit="♠"), "a fault in telling"
        return super().describe(event, voice)
"""


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The example, one with only the required methods, one with faults, and a bad package."""
    folder = tmp_path_factory.mktemp("packages")
    install_variant(folder, "bare", BARE)
    install_variant(folder, "faulty", FAULTY)
    install(folder, "broken", "import nothing_of_the_kind", broken="broken:X", sheep="broken:X")
    return environment(EXAMPLE, INSTALLED, folder)


@pytest.fixture(scope="session")
def outside(tmp_path_factory, installed):
    with ServerProcess(tmp_path_factory.mktemp("outside") / "data", environment=installed) as node:
        node.judge_token = node.grant("judge", "Kandayu")
        yield node


@pytest.fixture
def client(outside):
    with Client(outside.address) as client:
        yield client
