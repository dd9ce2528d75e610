"""A subclass of `Rules` that was written for the first release, with all 21 of its methods."""

import pytest

from gyoji_domain.engine.visibility import Visibility, public
from gyoji_testing import Conformance, Setup
from tests.released.digits.game import DIGITS, DigitsRules, pb


class TestDigits(Conformance):
    command, event, rules = pb.Command, pb.Event, DigitsRules
    games, probes, games_per_hash_seed, hypothesis_games = 6, 20, 1, 3
    test_the_events_are_the_same_under_any_hash_seed = None  # Slow, and not about the release.

    def setups(self):
        return [Setup(self.rules())]

    def disguise(self, position, viewer, rng):
        position.deck[:] = rng.choices(DIGITS, k=len(position.deck))
        for seat, hand in enumerate(position.hands):
            if seat != viewer.seat:
                position.hands[seat] = "".join(rng.choices(DIGITS, k=len(hand)))


@pytest.mark.parametrize(
    ("shown", "check", "complaint"),
    [
        (pb.Shuffled, "a_shuffle_records_its_order_and_shows_it_to_nobody", "sees a shuffle"),
        (pb.Placed, "setting_a_position_and_reshuffling_it_tell_no_secret", "a secret shows"),
    ],
)
def test_the_kit_catches_a_leak_in_its_own_shuffles_and_positions(shown, check, complaint):
    visibility = Visibility({**DigitsRules.visibility.projections, shown: public})
    leaky = type("Leaky", (DigitsRules,), {"visibility": visibility})
    with pytest.raises(AssertionError, match=complaint):
        getattr(type("Broken", (TestDigits,), {"rules": leaky})(), f"test_{check}")()
