import pytest

from gyoji_domain.animals.rules import AnimalsRules
from tests.domain.animals.bookkeeping import check_everything


@pytest.fixture(autouse=True)
def _checking_everything(monkeypatch):
    monkeypatch.setattr(AnimalsRules, "check_invariants", check_everything)
