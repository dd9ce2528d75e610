"""What a playtest plays. Each game depends on the plan and its own number alone."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

from gyoji.api.common.v1.deck_pb2 import Deck, DeckEntry
from gyoji.api.v1.envelopes_pb2 import Options
from gyoji_domain.bots import check_bot
from gyoji_domain.bots.appraisal import appraisal_of
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.games import rules_for
from gyoji_domain.playtest.own_bots import check_name, is_own


@dataclass(frozen=True, slots=True)
class NamedDeck:
    name: str
    cards: tuple[DeckEntry, ...]
    """Not any sequence, since a message's repeated field cannot go to another process."""


Pairing = tuple[NamedDeck, ...]
"""A deck for each seat."""


@dataclass(frozen=True, slots=True)
class Plan:
    """It holds the rules' ingredients, not the rules, so that it can go to another process."""

    options: Options
    packs: Sequence[bytes]
    bots: Sequence[str]
    pairings: Sequence[Pairing]
    seed: str
    playouts: int | None = None
    check: bool = False
    """Whether to check every command and, after it, the invariants."""
    saved: Collection[int] = ()
    """The numbers of the games whose records are wanted."""

    def rules(self) -> AnyRules:
        return rules_for(self.options, self.packs)

    def pairing(self, number: int) -> Pairing:
        """Games count from 1, and the pairings take turns."""
        return self.pairings[(number - 1) % len(self.pairings)]

    def seed_of(self, number: int) -> str:
        """The text that, as a game's `seed`, gives the same deal on any server."""
        return f"{self.seed}/{number}"


def make_plan(
    rules: AnyRules,
    packs: Sequence[bytes],
    bots: Sequence[str],
    decks: Sequence[NamedDeck],
    seed: str,
    *,
    playouts: int | None = None,
    check: bool = False,
    saved: Collection[int] = (),
) -> Plan:
    """`packs` are all that the rules were made with. One bot takes every seat. Raises BadInput."""
    if not seed.isprintable():
        raise BadInput("The seed is not valid text: use letters, digits and punctuation.")
    for bot in bots:
        if is_own(bot):
            check_name(bot)
        else:
            check_bot(bot)
    if len(bots) not in (1, rules.seats):
        raise BadInput(
            f"The game {rules.id} has {rules.seats} seat{'s' * (rules.seats > 1)}, "
            f"but {len(bots)} bots were named."
        )
    return Plan(
        wrap(Options(), rules.options),
        tuple(packs),
        tuple(bots) * (rules.seats // len(bots)),
        _pairings(rules, decks),
        seed,
        playouts,
        check,
        frozenset(saved),
    )


def starter(rules: AnyRules, name: str) -> NamedDeck:
    return NamedDeck(name, tuple(rules.read_deck(Deck(name=name))))


def _pairings(rules: AnyRules, decks: Sequence[NamedDeck]) -> list[Pairing]:
    seats = rules.seats
    if not rules.starter_decks():
        return [(NamedDeck("", tuple(appraisal_of(rules).house_deck())),) * seats]
    if not decks:
        return [(starter(rules, deck.name),) * seats for deck in rules.starter_decks()]
    if len(decks) == seats:
        return [tuple(decks)]
    different = list({deck.name: deck for deck in decks}.values())
    # In every rotation, so that each deck is played from each seat. Too few go round again.
    size = min(seats, len(different))
    return [
        tuple(meeting[(seat + shift) % size] for seat in range(seats))
        for shift in range(size)
        for meeting in combinations(different, size)
    ]
