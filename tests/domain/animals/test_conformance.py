from random import Random

from gyoji.api.animals.v1.agenda_pb2 import TOPIC_LOOK
from gyoji.api.animals.v1.card_pb2 import ZONE_DECK, ZONE_HAND
from gyoji.api.animals.v1.command_pb2 import MoveCard, Play, SetDamage, SetLife, UseAbility
from gyoji.api.animals.v1.event_pb2 import CardMoved, CardsSeen, DeckShuffled, RedrawChosen
from gyoji.api.animals.v1.options_pb2 import Options
from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji_domain.animals.rules import AnimalsRules
from gyoji_testing import Conformance, Setup
from gyoji_testing.playouts import fingerprint, table_at, whole
from tests.domain.animals.packs.generated import any_pack
from tests.domain.animals.random_decks import random_deck

CHOOSERS = """cards:
- {id: scout, name: Test Scout, kind: animal, diet: omnivore, attack: 2, health: 2, keywords: guard,
   abilities: [{timing: on_enter, effects: {look: {top: 3, count: 2}}},
               {timing: on_kill, effects: {look: {top: 2, where: energy, rest: top}}}]}
- {id: larva, name: Test Larva, kind: animal, diet: omnivore, attack: 1, health: 3,
   abilities: {timing: on_turn_end, choose_one: true,
               effects: [{transform: scout}, {prevent: 1, target: you, duration: next_turn}]}}
"""


class TestAnimals(Conformance):
    rules = AnimalsRules
    shuffling = (DeckShuffled,)
    public_fields = (
        *("field", "next_id", "pause", "playing", "turn", "turn_seat"),
        *(
            f"players.{zone}"
            for zone in ("animals", "drop_zone", "energy", "equipment", "excluded")
        ),
        *(f"players.{mark}" for mark in ("attacked", "charged", "fallen", "may_redraw", "passed")),
        *(f"players.{seen}" for seen in ("known_cards", "seen_bottom", "seen_top")),
        *(f"players.{figure}" for figure in ("instant_energy", "life", "protections")),
    )
    revealing = (CardMoved, CardsSeen)
    announcing = (RedrawChosen,)
    games, probes = 32, 120

    def setups(self):
        rng, usual = Random(0), AnimalsRules()
        varied = AnimalsRules(Options(battle_zone_size=3, damage_heals=True))
        starters = [usual.read_deck(Deck(name=deck.name)) for deck in usual.starter_decks()]
        setups = [Setup(usual, decks=[deck, starters[n - 1]]) for n, deck in enumerate(starters)]
        for rules in [usual, usual, varied] * 8:
            setups.append(Setup(rules, decks=[random_deck(rules, rng) for _ in range(2)]))
        made = any_pack(rng, 10).SerializeToString()
        rules = AnimalsRules(None, [*usual.built_in_packs(), made, usual.compile_pack(CHOOSERS)])
        cards = [{"id": f"made-{n}", "count": 3} for n in range(10)]
        cards += [{"id": card, "count": 10} for card in ("scout", "larva", "meat")]
        deck = rules.read_deck(Deck(cards=cards))
        return [Setup(rules, decks=[deck, deck])] * 3 + setups

    def disguise(self, position, viewer, rng):
        cards = [card.id for card in AnimalsRules().cards.values() if not card.token]
        for seat, side in enumerate(position.players):
            if viewer.knows(seat):
                pause, seen = position.pause, 0
                if (pause.seat, pause.question.topic) == (seat, TOPIC_LOOK):
                    seen = 3  # No card here looks at more.
                side.deck[seen:] = rng.sample(side.deck[seen:], len(side.deck[seen:]))
            else:
                side.deck[:] = rng.choices(cards, k=len(side.deck))
                side.hand[:] = [
                    *side.known_cards,
                    *rng.choices(cards, k=len(side.hand) - len(side.known_cards)),
                ]

    def is_another_way_to_pay(self, command, listed):
        """Or leaves out a target, which is then asked for or, in an attack, is the opponent."""
        named = {Play: ("card",), UseAbility: ("object_id", "ability")}
        fields = named.get(type(command), ("attacker_id",))
        return any(
            all(getattr(command, field) == getattr(other, field) for field in fields)
            and command.target_id in (0, other.target_id)
            for other in listed
            if type(other) is type(command) and hasattr(other, "target_id")
        )

    def amendments(self, rules, state, rng):
        seat, things = rng.randrange(2), list(state.things)
        player, zone = state.players[seat], rng.choice([ZONE_HAND, ZONE_DECK])
        card = rng.choice((player.hand if zone == ZONE_HAND else player.deck) or ["meat"])
        changes = [
            SetLife(seat=seat, life=rng.randint(-1, 25)),
            SetDamage(object_id=rng.choice([a.id for a in player.animals] or [0]), damage=2),
            MoveCard(object_id=rng.choice(things), to_zone=rng.randint(1, 8), bearer_id=player.id),
            MoveCard(seat=seat, card=card, from_zone=zone, to_zone=rng.randint(1, 8)),
        ]
        return rng.sample(changes, rng.randint(1, 2))

    def test_a_game_resumes_from_its_position_even_in_the_middle_of_a_choice(self):
        """An agenda cites events by number, so the numbering goes on too, and all is the same."""
        for step in self.probed_steps():
            rules = step.rules
            table = table_at(rules, rules.position(step.state), step.chance.clone())
            assert fingerprint(rules, table.state) == step.before
            for seat in range(rules.seats):
                assert rules.legal(table.state, seat) == rules.legal(step.state, seat)
            table.facts, table.sequence = [], step.sequence
            table.play(step.seat, step.command)
            assert whole(table.facts) == whole(step.facts)
            assert fingerprint(rules, table.state) == step.after
