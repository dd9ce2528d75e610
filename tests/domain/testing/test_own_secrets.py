"""A game may shuffle and set positions with events of its own, which the engine cannot redact."""

import pytest

from gyoji.api.sheep.v1.event_pb2 import DeckShuffled, PositionSet
from gyoji_domain.engine.visibility import public
from gyoji_domain.sheep.rules import SheepRules
from tests.domain.sheep import test_conformance


@pytest.mark.parametrize(
    ("shown", "check", "complaint"),
    [
        (DeckShuffled, "a_shuffle_records_its_order_and_shows_it_to_nobody", "sees a shuffle"),
        (PositionSet, "setting_a_position_and_reshuffling_it_tell_no_secret", "a secret shows"),
    ],
)
def test_the_kit_catches_a_leak_in_them(monkeypatch, shown, check, complaint):
    monkeypatch.setitem(SheepRules.visibility.projections, shown, public)
    kit = type("Small", (test_conformance.TestSheep,), {"games": 6, "probes": 20})()
    with pytest.raises(AssertionError, match=complaint):
        getattr(kit, f"test_{check}")()
