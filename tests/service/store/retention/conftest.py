import re
from contextlib import ExitStack
from uuid import uuid4

import pytest

from tests.service.faults.cluster import metric
from tests.support.servers import ServerProcess
from tests.support.terminal import gyoji


class Installation:
    """One server process on SQLite, or two on PostgreSQL, and their operator."""

    def __init__(self, data, db):
        self.data, self.db = data, db
        flags = ["--db", db] if db else []
        self.place = ["--data", data, *flags]
        self.nodes = [ServerProcess(data, *flags) for _ in range(2 if db else 1)]

    def store(self, *arguments):
        return gyoji("store", *arguments, *self.place)

    def verify(self, *arguments):
        return gyoji("verify", *self.place, *arguments)

    def grant(self, role, name=None):
        return self.nodes[0].grant(role, name or uuid4().hex)

    def assert_untroubled(self):
        for node in self.nodes:
            assert not re.search("restore|lost moves|damaged|a call failed|chore failed", node.log)
            assert metric(node, "gyoji_rollbacks_total") == 0
            assert metric(node, "gyoji_damaged_games") == 0


@pytest.fixture(scope="package", params=["sqlite", "postgres"])
def served(request, tmp_path_factory):
    db = request.getfixturevalue("postgres").new_database() if request.param == "postgres" else None
    installation = Installation(tmp_path_factory.mktemp("retention") / "data", db)
    with ExitStack() as stack:
        for node in installation.nodes:
            stack.callback(node.launch().stop)
        for node in installation.nodes:
            node.wait_until_ready()
        yield installation


@pytest.fixture
def installation(served):
    yield served
    served.assert_untroubled()
