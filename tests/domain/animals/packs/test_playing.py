"""Whatever compiles can be played: no pack can crash, stall or hang a game."""

from random import Random

import pytest

from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji_domain.animals.cards.packs import built_in_packs, compile_pack
from gyoji_domain.animals.rules import AnimalsRules
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.engine.voice import LANGUAGES, Voice
from gyoji_domain.parsing import write_message
from gyoji_testing.playouts import Setup, any_move, table_at
from tests.domain.animals.packs.generated import any_pack

LONGEST_GAME = 5000


def play(source, counts, rng):
    """A random game between two copies of a deck, with the invariants checked at every move."""
    rules = AnimalsRules(None, [*built_in_packs(), compile_pack(source)])
    deck = rules.read_deck(Deck(cards=[{"id": id, "count": n} for id, n in counts.items()]))
    table = Setup(rules, [deck, deck]).started(rng.randbytes(32))
    for _ in range(LONGEST_GAME):
        if table.state.outcome is not None:
            return rules, table
        seat, command = any_move(rules, table.state, rng)
        if isinstance(command, Choose):
            assert rules.name_command(table.state, seat, command, Voice())
            position = rules.position(table.state)
            assert rules.position(table_at(rules, position, table.chance.clone()).state) == position
        table.play(seat, command)
        rules.check_invariants(table.state)
    raise AssertionError("the game does not end")


@pytest.mark.parametrize("seed", range(14))
def test_any_pack_that_compiles_has_text_and_plays_to_an_end(seed):
    rng = Random(seed)
    pack = any_pack(rng, 12)
    counts = {card.id: 4 for card in pack.cards if not card.token} | {"meat": 4, "fish": 4}
    rules, table = play(write_message(pack), counts, rng)
    for card in rules.catalog(list(counts)).cards:
        assert all(text.en and text.ja for text in (card.text, *card.ability_texts))
    for fact in table.facts[:-1]:  # The engine itself tells of the ending.
        seen = rules.redact(fact.event, Viewer(seed % 2))
        assert rules.describe(seen, Voice(LANGUAGES[fact.sequence % 2]))


def trouble(abilities, spawn="[]"):
    animal = "kind: animal, diet: omnivore, health: 5"
    return f"""cards:
      - {{id: trouble, name: Trouble, {animal}, abilities: {abilities}}}
      - {{id: spawn, name: Spawn, {animal}, token: true, abilities: {spawn}}}
    """


SPAWN = "{timing: on_enter, effects: {summon: {token: spawn, count: 1000}}}"
SPITE = "{timing: on_effect_damage, effects: [{heal: 9, target: self}, {damage: 1, target: self}]}"
IDLE = "{heal: 1, target: self}," * 14
ENDLESS = {
    "hurting itself": trouble(
        f"[{{timing: on_enter, effects: {{damage: 1, target: self}}}}, {SPITE}]"
    ),
    "dying and coming back": trouble(
        "[{timing: on_enter, effects: {destroy: self}}, {timing: on_drop, effects: {revive: self}}]"
    ),
    "doubling its triggers": trouble(
        f"[{{timing: on_enter, effects: {{damage: 1, target: self}}}}, {(SPITE + ',') * 15}]"
    ),
    "tokens that replace themselves": trouble(
        SPAWN,
        "{timing: on_enter, effects: [{exclude: all_animals}, {summon: {token: spawn, count: 5}}]}",
    ),
    "piling up stat changes": trouble(
        "[{timing: on_enter, effects: {damage: 1, target: self}}, {timing: on_effect_damage,"
        " effects: [{boost: {attack: {value: 1000, stat: health}, health: {stat: health}}},"
        " {heal: 9, target: self}, {damage: 1, target: self}]}]"
    ),
    "steps that do nothing": trouble(
        "[{timing: on_enter, effects: {damage: 1, target: self}}, {timing: on_effect_damage,"
        f" effects: [{IDLE} {{damage: 1, target: self}}]}}]"
    ),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_an_endless_pack_draws_the_game(name):
    _, table = play(ENDLESS[name], {"trouble": 60}, Random(0))
    assert (table.state.outcome.draw, table.state.outcome.rule) == (True, "A8.6")
    assert len(table.facts) < 11_000
