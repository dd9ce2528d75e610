"""The second pack is there to show every way in which a card can react."""

import pytest

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.packs import built_in_packs
from gyoji_domain.engine.reflection import parts

PACK = pb.Pack.FromString(built_in_packs()[1])
ABILITIES = [ability for card in PACK.cards for ability in card.abilities]


def test_it_has_two_dozen_animals_besides_its_tokens():
    assert [card.kind for card in PACK.cards if not card.token] == [pb.KIND_ANIMAL] * 24


@pytest.mark.parametrize(
    "timing", ["ENTER", "ATTACK", "BATTLE", "KILL", "DESTROYED", "EFFECT_DAMAGE"]
)
def test_every_timing_that_can_be_watched_is(timing):
    watched = {ability.timing for ability in ABILITIES if ability.HasField("watches")}
    assert pb.Timing.Value(f"TIMING_ON_{timing}") in watched


def test_every_other_mechanism_is_on_a_card():
    fields = {field.name for part in parts(PACK) for field, _ in part.ListFields()}
    assert fields >= {"transform", "prevent", "look", "choose_one", "tag", "any_of"}
    assert fields >= {"min_health", "max_health"}
    own = {ability.timing for ability in ABILITIES if not ability.HasField("watches")}
    assert own >= {pb.TIMING_ON_KILL, pb.TIMING_ON_TURN_START, pb.TIMING_ON_TURN_END}
    assert any(pb.KEYWORD_GUARD in card.keywords for card in PACK.cards)
    assert any(part.of == pb.SCOPE_THAT for part in parts(PACK) if isinstance(part, pb.Selector))
