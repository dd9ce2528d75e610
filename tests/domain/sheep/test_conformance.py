from random import Random

from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji.api.sheep.v1.command_pb2 import MoveCard, SetEnemy, SetFlock
from gyoji.api.sheep.v1.event_pb2 import DeckShuffled
from gyoji.api.sheep.v1.options_pb2 import Options
from gyoji_domain.sheep.cards import CARDS, RANKS
from gyoji_domain.sheep.rules import SheepRules
from gyoji_testing import Conformance, Setup

GROWTH = ["duplicate", "gain_three", "gain_ones", "offspring", "promote", "merge"]
TRICKS = ["mimic", "bury_cards", "search_deck", "shelter", "remove_card", "recycle"]


class TestSheep(Conformance):
    rules = SheepRules
    public_fields = (
        *("buried", "complete", "discard", "enemy", "face_down"),
        *("flock", "hand", "question", "removed"),
    )
    shuffling = (DeckShuffled,)
    games, probes, games_per_hash_seed, hypothesis_games = 150, 400, 30, 40

    def setups(self):
        # Random play soon loses with the standard deck, so kinder ones reach the rest of the rules.
        rng = Random(0)
        pools = [list(CARDS), GROWTH * 3 + list(CARDS), GROWTH + TRICKS, GROWTH]
        decks = [[], *(rng.choices(pool, k=27) for pool in pools * 2), ["mimic"] * 27]
        return [Setup(SheepRules(Options(cards=cards))) for cards in decks]

    def disguise(self, position, viewer, rng):
        position.deck[:] = rng.sample(list(position.deck), len(position.deck))

    def odd_commands(self, rules, state, seat, rng):
        return [Choose(picks=[str(rank)]) for rank in RANKS]

    def amendments(self, rules, state, rng):
        card_id = rng.choice(state.hand + state.discard + state.deck[:3])
        changes = [
            MoveCard(card_id=card_id, from_pile=rng.randint(1, 3), to_pile=rng.randint(1, 4)),
            SetFlock(flock=rng.choices(RANKS, k=rng.randint(0, 4)), face_down=state.face_down),
            SetEnemy(enemy=rng.randint(1, 10) * 100),
        ]
        return rng.sample(changes, rng.randint(1, 2))
