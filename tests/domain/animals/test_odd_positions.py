"""Positions come from any caller: whatever is accepted can be shown and played on."""

from itertools import chain
from random import Random

import pytest

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji_domain.animals.cards.packs import built_in_packs, compile_pack
from gyoji_domain.animals.rules import AnimalsRules
from gyoji_domain.engine.chance import Chance
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.reflection import parts
from gyoji_domain.engine.table import Table
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.engine.voice import Voice
from gyoji_domain.parsing import write_message
from gyoji_testing.playouts import Setup, any_move
from tests.domain.animals.packs.generated import any_pack
from tests.domain.animals.random_decks import random_deck

NUMBERS = (0, 1, 2, 3, 5, 1_000_000, 2**31 - 1)


def spoil(position, cards, rng):
    """Change one field, most often of the agenda."""
    whole = position.pause if position.HasField("pause") and rng.random() < 0.7 else position
    part = rng.choice(list(parts(whole)))
    field = rng.choice(part.DESCRIPTOR.fields)
    held = getattr(part, field.name)
    if field.message_type:
        alike = [p for p in parts(position) if p.DESCRIPTOR is field.message_type]
        value = type(alike[0]).FromString(rng.choice(alike).SerializeToString()) if alike else None
    elif field.type == field.TYPE_STRING:
        value = rng.choice(cards)
    elif field.type == field.TYPE_BOOL:
        value = not held
    else:
        value = rng.choice([*NUMBERS, *rng.choices(range(max(12, position.next_id % 999)), k=7)])
    if value is None or rng.random() < 0.1:
        part.ClearField(field.name)
    elif field.is_repeated:
        held.insert(rng.randint(0, len(held)), value)
    elif field.message_type:
        held.CopyFrom(value)
    else:
        setattr(part, field.name, value)


def play_on(rules, position, rng, moves=6):
    table = Table(rules, rules.new_state(), Chance(b""))
    rules.set_position(table, position, "G1.6")
    for _ in range(moves):
        if table.state.outcome is not None:
            break
        rules.check_invariants(table.state)
        seat, command = any_move(rules, table.state, rng)
        assert rules.check(table.state, seat, command) is None
        assert rules.name_command(table.state, seat, command, Voice())
        table.play(seat, command)
    for fact in table.facts[: -1 if table.state.outcome else None]:
        assert rules.describe(rules.redact(fact.event, Viewer(0)), Voice())
        assert fact.cause < fact.sequence


def real_positions(seed):
    """Those of one random game: all that are paused, and some others."""
    rng, rules = Random(seed), AnimalsRules()
    decks = [random_deck(rules, rng) for _ in range(2)]
    if seed % 2:
        pack = any_pack(rng, 12)
        rules = AnimalsRules(None, [*built_in_packs(), compile_pack(write_message(pack))])
        counts = {card.id: 4 for card in pack.cards if not card.token} | {"meat": 4, "fish": 4}
        cards = [{"id": card, "count": count} for card, count in counts.items()]
        decks = [rules.read_deck(Deck(cards=cards))] * 2
    table = Setup(rules, decks).started(rng.randbytes(32))
    while table.state.outcome is None:
        if table.state.pause is not None or rng.random() < 0.05:
            yield rules, rules.position(table.state)
        table.play(*any_move(rules, table.state, rng))


@pytest.mark.slow
def test_a_real_position_is_accepted_and_a_spoilt_one_is_refused_or_can_be_played():
    rng, played = Random(0), 0
    for rules, position in chain.from_iterable(map(real_positions, range(8))):
        rules.check_position(position)
        for _ in range(rng.randint(1, 3)):
            spoil(position, list(rules.cards), rng)
        try:
            rules.check_position(position)
        except BadInput:
            continue
        play_on(rules, position, rng)
        played += 1
    assert played > 20
