"""Games of animals over random packs, decks and options, with the invariants checked throughout.

python -m tests.benchmarks.soak [--first SEED] [--games N] [--jobs N]
python -m tests.benchmarks.soak --show SEED

A game depends on its seed alone, so a run can be cut into ranges or resumed where it stopped.
Exits with 1 if any game crashes, stalls or breaks an invariant.
"""

import argparse
import os
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, lru_cache
from random import Random

from google.protobuf.text_format import MessageToString

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1.card_pb2 import KIND_ENERGY
from gyoji.api.animals.v1.options_pb2 import Options
from gyoji.api.common.v1.deck_pb2 import Deck, DeckEntry
from gyoji_domain.animals.cards.decks import DECK_SIZE
from gyoji_domain.animals.rules import AnimalsRules
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.reflection import parts
from gyoji_domain.playtest import playing
from gyoji_domain.playtest.plan import NamedDeck, make_plan
from tests.domain.animals.bookkeeping import check_everything
from tests.domain.animals.packs.generated import any_pack

# Random play reaches the odd corners, and greedy play the full boards, at many times the cost.
GREEDY_EVERY = 100
# Every other run of so many games has a generated pack of its own, from the whole card language.
GAMES_A_PACK, CARDS_A_PACK = 25, 16


@lru_cache(maxsize=4)
def packs_of_run(run):
    made = [any_pack(Random(run), CARDS_A_PACK).SerializeToString()] if run % 2 == 0 else []
    return (*AnimalsRules.built_in_packs(), *made)


def packs_of(seed):
    return packs_of_run(seed // GAMES_A_PACK)


@lru_cache(maxsize=64)
def rules_with(packs=None, max_copies=0, battle_zone_size=5, damage_heals=False):
    options = Options(
        max_copies=max_copies, battle_zone_size=battle_zone_size, damage_heals=damage_heals
    )
    return AnimalsRules(options, packs)


@cache
def all_cards():
    """The energy cards, and all the others that a deck may hold."""
    cards = sorted(rules_with().definitions.values(), key=lambda card: card.id)
    others = [card for card in cards if card.kind != KIND_ENERGY and not card.token]
    return [card for card in cards if card.kind == KIND_ENERGY], others


def random_deck(rules, stream):
    """One to three colours, and anything from single copies to a few cards many times over."""
    energies, others = all_cards()
    energies = stream.shuffled(energies)[: 1 + stream.below(3)]
    colours = {0, *(energy.colour for energy in energies)}
    deck = Counter(energies[n % len(energies)].id for n in range(16 + stream.below(13)))
    most = rules.options.max_copies or (1, 2, 4, 12)[stream.below(4)]
    made = [c for c in rules.definitions.values() if c.id.startswith("made-") and not c.token]
    usable = stream.shuffled(card for card in others if card.paid_with in colours)
    for card in stream.shuffled(made) + usable:
        if room := DECK_SIZE - deck.total():
            deck[card.id] = min(1 + stream.below(most), room)
    cards = [DeckEntry(id=card, count=count) for card, count in deck.items()]
    return rules.read_deck(Deck(cards=cards))


def set_up(seed):
    stream = Stream(str(seed).encode(), "soak")
    rules = rules_with(
        packs_of(seed),
        (0, 0, 0, 3)[stream.below(4)],
        (5, 5, 5, 1, 2, 3, 8, 20)[stream.below(8)],
        stream.below(3) == 0,
    )
    decks = [
        NamedDeck(f"deck {seat}", tuple(random_deck(rules, stream))) for seat in range(rules.seats)
    ]
    bot = "random" if seed % GREEDY_EVERY else "greedy"
    return make_plan(rules, packs_of(seed), [bot], decks, "soak", check=True), rules


def play(seed):
    """The game's result, and the terms of the card language on the cards that were played."""
    plan, rules = set_up(seed)
    result = playing.play(plan, rules, seed)
    played = () if isinstance(result, playing.Failure) else result.summary.played
    return result, {term for card in set().union(*played) for term in terms_on(rules.cards[card])}


def terms_on(card):
    for part in parts(card):
        for field, value in part.ListFields():
            is_a_term = field.enum_type and not field.is_repeated
            yield field.enum_type.values_by_number[value].name if is_a_term else field.full_name


def all_terms():
    kinds = (pb.Effect, pb.Filter, pb.Amount, pb.Condition, pb.Cost)
    fields = [f for kind in kinds for f in kind.DESCRIPTOR.fields if not f.enum_type]
    return {*(field.full_name for field in fields), *pb.Scope.keys()[1:], *pb.Timing.keys()[1:]}


def check_the_bookkeeping_too():
    AnimalsRules.check_invariants = check_everything


def show(seed):
    """Print what it takes to reproduce one game."""
    plan, rules = set_up(seed)
    print(f'seed "{plan.seed_of(seed)}",', MessageToString(rules.options, as_one_line=True))
    for deck in plan.pairing(seed):
        print(f"{deck.name}:", ", ".join(f"{card.count} {card.id}" for card in deck.cards))
    moves = []
    try:
        game, table = playing.dealt(plan, rules, seed)
        moves = game.moves
        playing.play_out(plan, seed, game, table)
        ending = str(game.outcome)
    except Exception:
        ending = traceback.format_exc()
    for seat, move in moves:
        print(seat, type(move).__name__, MessageToString(move, as_one_line=True))
    print(ending)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--first", type=int, default=1, metavar="SEED")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--show", type=int, metavar="SEED", help=show.__doc__)
    given = parser.parse_args()
    if given.show is not None:
        check_the_bookkeeping_too()
        show(given.show)
        return
    seeds = range(given.first, given.first + given.games)
    endings, played, decisions, failures = Counter(), set(), 0, 0
    used = Counter()
    with ProcessPoolExecutor(given.jobs, initializer=check_the_bookkeeping_too) as pool:
        results = pool.map(play, seeds, chunksize=GREEDY_EVERY)
        for done, (result, terms) in enumerate(results, 1):
            used.update(terms)
            decisions += result.decisions
            if isinstance(result, playing.Failure):
                failures += 1
                print(f"seed {result.number}: {result.kind}: {result.message}", flush=True)
            else:
                endings[result.outcome.reason] += 1
                played.update(*result.summary.played)
            if done % 1000 == 0 or done == len(seeds):
                print(f"seeds {given.first} to {result.number}: {failures} failed", flush=True)
    unplayed = [card.id for card in all_cards()[1] if card.id not in played]
    print(f"{decisions:,} decisions. Endings: {dict(endings)}. Never played: {unplayed or 'none'}.")
    rarest = sorted(all_terms(), key=lambda term: (used[term], term))[:10]
    print("Games with the rarest terms:", {term.split("v1.")[-1]: used[term] for term in rarest})
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
