from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from gyoji.store.v1.store_pb2 import Role
from gyoji_service.server.node import open_node
from gyoji_service.server.settings import Limits, Settings
from gyoji_service.store.uptime import OUTAGE_MS
from tests.service.api import NodeApi, connect
from tests.support.postgres import Postgres


class Site:
    """A store, nodes on it inside this process, and their clock."""

    def __init__(self, data, db, stack):
        self.data = data
        self.db = db
        self.now_ms = 1_800_000_000_000
        self._stack = stack
        self._nodes = []

    @asynccontextmanager
    async def running(self, require_key=False, **limits):
        settings = Settings(self.data, self.db, require_key=require_key, limits=Limits(**limits))
        async with open_node(settings, lambda: self.now_ms) as node:
            self._nodes.append(node)
            try:
                yield NodeApi(node)
            finally:
                self._nodes.remove(node)

    async def start(self, **settings):
        return await self._stack.enter_async_context(self.running(**settings))

    async def wait(self, seconds):
        """Let time pass, with the heartbeats of whichever nodes are up."""
        end = self.now_ms + round(seconds * 1000)
        while self.now_ms < end:
            self.now_ms = min(end, self.now_ms + OUTAGE_MS)
            for node in self._nodes:
                await node.async_store.beat()

    def judge(self, name="Kimura", host=""):
        return self._nodes[0].store.registry.grant(Role.ROLE_JUDGE, name, host)

    def host(self, name="club"):
        return self._nodes[0].store.registry.grant(Role.ROLE_HOST, name)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def db(request):
    """The URL of an empty database, or None for the data folder's SQLite."""
    return (
        request.getfixturevalue("postgres").new_database() if request.param == "postgres" else None
    )


@pytest.fixture
async def site(tmp_path):
    async with AsyncExitStack() as stack:
        yield Site(tmp_path / "data", None, stack)


@pytest.fixture
def any_site(site, db):
    site.db = db
    return site


@pytest.fixture
def shared_site(site, postgres):
    site.db = postgres.new_database()
    return site


@pytest.fixture
async def api(server):
    async with connect(server.address) as connected:
        yield connected
