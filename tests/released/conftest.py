import pytest

from tests.released.saved import PACKAGES


@pytest.fixture
def packages(monkeypatch, request):
    """Every game that was saved, installed in this process."""
    monkeypatch.syspath_prepend(PACKAGES)
    request.getfixturevalue("eights")
