from collections import defaultdict
from functools import partial
from pathlib import Path
from shutil import copytree, ignore_patterns

import pytest

from tests.clients.web.tables import Table
from tests.clients.web.visitor import DESKTOP, Visitor, chromium
from tests.support import examples
from tests.support.servers import ServerProcess


# One for this folder alone: while it runs, Playwright holds the event loop that async tests need.
@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def idle():
    """The visitors that tests have finished with, by their settings. A new one takes a second."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, idle, server):
    """Opens a page in a browser that knows nothing. No script error or blocked load may occur."""
    visitors = []

    def visit(address="", on=server, viewport=DESKTOP, **settings):
        pool = idle[str(settings)]
        visitor = pool.pop() if pool else Visitor(browser, **settings)
        visitors.append((visitor, pool))
        visitor.url = on.http_url
        visitor.page.set_viewport_size(viewport)
        return visitor.go(address)

    yield visit
    faults = [fault for visitor, _ in visitors for fault in visitor.faults]
    for visitor, pool in visitors:
        visitor.leave()
        pool.append(visitor)
    assert faults == []


@pytest.fixture(scope="session")
def judge_token(server):
    return server.grant("judge", "Kandayu")


@pytest.fixture
def table(server, visit, judge_token):
    """Starts a game from a position."""
    return partial(Table, server, visit, judge_token)


@pytest.fixture(scope="package")
def outside_server(tmp_path_factory):
    """A server that has the bazaar, and Crazy Eights without its look."""
    folder = tmp_path_factory.mktemp("outside")
    examples.install(folder, "bazaar", bazaar="tests.clients.web.bazaar:Bazaar")
    copytree(examples.EXAMPLE, folder, ignore=ignore_patterns("table.js"), dirs_exist_ok=True)
    root = Path(__file__).parents[3]
    environment = examples.environment(examples.INSTALLED, folder, root)
    with ServerProcess(folder / "data", environment=environment) as process:
        yield process


@pytest.fixture(scope="package")
def outside_judge(outside_server):
    return outside_server.grant("judge", "Kandayu")
