"""A viewer's events are enough to keep that viewer's table, at every version."""

from collections import Counter
from contextlib import suppress
from random import Random

from gyoji.api.animals.v1.event_pb2 import Event as AnimalsEvent
from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.sheep.v1.event_pb2 import Event as SheepEvent
from gyoji.api.v1.dispute_pb2 import Remedy
from gyoji.api.v1.envelopes_pb2 import Amendment, Command, Options
from gyoji.api.v1.record_pb2 import Action, Actor
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.engine.errors import BadInput, Refused
from gyoji_domain.engine.match.rendering import show_events, show_game
from gyoji_domain.engine.viewer import Viewer
from gyoji_testing.playouts import any_move
from tests.domain.animals import test_conformance as animals
from tests.domain.animals.packs.generated import any_pack
from tests.domain.animals.random_decks import random_deck
from tests.domain.folding.animals_table import AnimalsTable, without_advice
from tests.domain.folding.sheep_table import SheepTable
from tests.domain.sheep import test_conformance as sheep
from tests.support.recorder import Recorder

MOST_STEPS = 150
RARITIES = """
- {id: nurse, name: Test Nurse, kind: animal, diet: omnivore, attack: 1, health: 4,
   abilities: [{timing: on_turn_end, effects: [{heal: 1, target: your_animals}, {ready: self}]}]}
- {id: club, name: Test Club, kind: equipment, attack: 1, abilities: {timing: on_turn_start,
   effects: [{boost: {attack: 1, health: 2}, duration: turn}, {add_counters: notch}]}}
- {id: pond, name: Test Pond, kind: field, terrain: sea}
- {id: newt, name: Test Newt, kind: animal, diet: omnivore, health: 1, keywords: [dive, swim],
   abilities: {timing: on_attack, effects: {return_to_hand: self}}}
"""
OTHERS = ("scout", "larva", "nurse", "pond", "newt", "club")


def versions(game, rng, amendments):
    """Play at random, with takebacks, rewinds and amendments, and stop after each commit."""
    moves = []
    game.act(Actor(judge="Kimura"), Action(open=True))
    yield
    for _ in range(MOST_STEPS):
        if game.match.state.outcome:
            return
        seat, move = any_move(game.rules, game.match.state, rng)
        luck = rng.random() if moves else 1
        with suppress(Refused, BadInput):  # Not every remedy suits every position.
            if luck < 0.03:
                game.move(seat, Command(ask_takeback={}))
                game.move(1 - seat, Command(accept_offer={}))
            elif luck < 0.06:
                back = {"before_version": rng.choice(moves[-8:])}
                game.remedy("Kimura", Remedy(reason="A slip.", rewind=back))
            elif luck < 0.1:
                changes = amendments(game.rules, game.match.state, rng)
                amend = {"changes": [wrap(Amendment(), change) for change in changes]}
                game.remedy("Kimura", Remedy(reason="A slip.", amend=amend))
            else:
                moves.append(game.move(seat, move).version)
        yield


def follow(game, tables, rng, amendments, tidy=lambda view: view):
    """Check each viewer's table at every version, and count the events by kind and by rule."""
    kind, done, met = game.rules.id, 0, Counter()
    for _ in versions(game, rng, amendments):
        commits, done = game.commits[done:], len(game.commits)
        for seat, table in tables.items():
            events = []
            for commit in commits:
                show_events(game.match, commit, Viewer(seat), "en", events)
            for event in events:
                if name := getattr(event, kind).WhichOneof("kind"):
                    table.take_in(name, getattr(getattr(event, kind), name))
                    met.update([name, (name, event.rule)])
            shown = show_game(game.match, Viewer(seat), "en")
            folded = table.view(has_ended=shown.HasField("outcome"))
            assert folded == tidy(getattr(shown.view, kind)), (seat, done)
    return met


def test_a_table_of_sheep_follows_from_its_events():
    rng, met, kit = Random(0), Counter(), sheep.TestSheep()
    for number, setup in enumerate(kit.setups() * 6):
        game = Recorder(Options(sheep=setup.rules.options), seed=f"folding {number}")
        game.join(0)
        tables = {seat: SheepTable(game.rules.catalog()) for seat in (0, None)}
        met += follow(game, tables, rng, kit.amendments)
    assert met.keys() >= {*SheepEvent.DESCRIPTOR.fields_by_name, ("deck_shuffled", "S1.7")}


def test_a_table_of_animals_follows_from_its_events():
    rng, met, kit = Random(0), Counter(), animals.TestAnimals()
    choosers = kit.rules.compile_pack(animals.CHOOSERS + RARITIES)
    for number in range(24):
        packs = [any_pack(rng, 10).SerializeToString(), choosers] if number % 2 else []
        options = Options(animals={"damage_heals": number % 3 == 0})
        game = Recorder(options, packs, seed=f"folding {number}")
        counts = {f"made-{n}": 3 for n in range(10)} | dict.fromkeys(OTHERS, 4) | {"meat": 6}
        for seat in (0, 1):
            made = [{"id": card, "count": count} for card, count in counts.items()]
            game.join(seat, deck=Deck(cards=made if packs else random_deck(game.rules, rng)))
        catalog, options = game.rules.catalog(), game.rules.options
        tables = {seat: AnimalsTable(catalog, options, seat) for seat in (0, 1, None)}
        met += follow(game, tables, rng, kit.amendments, without_advice)
    goings_back = {("position_set", "G3.3"), ("position_set", "G4.3"), ("deck_shuffled", "A1.12")}
    assert {*AnimalsEvent.DESCRIPTOR.fields_by_name, *goings_back} - met.keys() == set()
