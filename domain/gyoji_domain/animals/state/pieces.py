"""The cards in open zones."""

from collections.abc import Mapping
from functools import cache, lru_cache
from types import MappingProxyType
from typing import NamedTuple

from gyoji.api.animals.v1 import piece_pb2 as pb
from gyoji.api.animals.v1.card_pb2 import BEARER_ANIMAL, BEARER_PLAYER, ZONE_BATTLE, Keyword, Zone
from gyoji_domain.animals.cards.definitions import Definition, keyword_mask

LARGEST = 1_000_000
FIRST_CARD_ID = 3
"""The ids before it are the players'."""
NO_COUNTERS: Mapping[str, int] = MappingProxyType({})


def clamp(number: int) -> int:
    """Numbers stop at a million (A8.6)."""
    return LARGEST if number > LARGEST else -LARGEST if number < -LARGEST else number


@cache
def keyword_list(mask: int) -> tuple[Keyword.ValueType, ...]:
    return tuple(keyword for keyword in Keyword.values() if mask >> keyword & 1)


class Modifier(NamedTuple):
    source: str
    attack: int = 0
    health: int = 0
    keywords: int = 0
    binds: bool = False
    until_turn: int = 0
    prevents: int = 0
    restrains: bool = False
    silences: bool = False

    @classmethod
    def read(cls, m: pb.Modifier) -> "Modifier":
        keywords = keyword_mask(m.keywords)
        rest = m.binds, m.until_turn, m.prevents, m.restrains, m.silences
        return cls(m.source, m.attack, m.health, keywords, *rest)

    def plus(self, other: "Modifier") -> "Modifier":
        return Modifier(
            self.source,
            clamp(self.attack + other.attack),
            clamp(self.health + other.health),
            self.keywords | other.keywords,
            self.binds or other.binds,
            self.until_turn,
            clamp(self.prevents + other.prevents),
            self.restrains or other.restrains,
            self.silences or other.silences,
        )


@lru_cache(maxsize=4096)
def modifier_message(modifier: Modifier) -> pb.Modifier:
    return pb.Modifier(**{**modifier._asdict(), "keywords": keyword_list(modifier.keywords)})


def with_modifier(modifiers: tuple[Modifier, ...], new: Modifier) -> tuple[Modifier, ...]:
    """Modifiers of one source and one duration add up, so that a long game gathers no more."""
    for place, old in enumerate(modifiers):
        if old.source == new.source and old.until_turn == new.until_turn:
            return (*modifiers[:place], old.plus(new), *modifiers[place + 1 :])
    return (*modifiers, new)


def outlasting(modifiers: tuple[Modifier, ...], turn: int) -> tuple[Modifier, ...]:
    """Those that are left once that turn has ended."""
    return tuple([modifier for modifier in modifiers if not 0 < modifier.until_turn <= turn])


class Piece:
    """A card with an object id. Only animals change, so clones of a state share the others."""

    __slots__ = ("bearer", "card", "id", "seat", "zone")

    first_id = 0
    """The id that a transformed animal arrived with, by which it keeps its age (A9.4)."""
    modifiers: tuple[Modifier, ...] = ()
    counters = NO_COUNTERS
    """By name. It is replaced, and never changed."""

    def __init__(
        self, id: int, card: Definition, seat: int, zone: Zone.ValueType, bearer: int = 0
    ) -> None:
        self.id = id
        self.card = card
        self.seat = seat
        self.zone = zone
        self.bearer = bearer

    @property
    def borne_by(self) -> int:
        """Who bears it, as a `Bearer`."""
        return self.bearer and (BEARER_PLAYER if self.bearer < FIRST_CARD_ID else BEARER_ANIMAL)

    def bonus(self) -> tuple[int, int]:
        """The attack and health that it gives as equipment (A9.14)."""
        attack, health = self.card.attack, self.card.health
        if not self.modifiers:
            return attack, health
        attack += sum(modifier.attack for modifier in self.modifiers)
        health += sum(modifier.health for modifier in self.modifiers)
        return max(0, clamp(attack)), max(0, clamp(health))


class Marked(Piece):
    """A copy of equipment or a field, which takes its place so that it can be changed."""

    __slots__ = ("counters", "modifiers")

    def __init__(self, piece: Piece) -> None:
        super().__init__(piece.id, piece.card, piece.seat, piece.zone, piece.bearer)
        self.modifiers, self.counters = piece.modifiers, piece.counters


class Animal(Piece):
    """An animal in a battle zone."""

    __slots__ = (
        "arrived", "attack", "auras", "bound", "counters", "damage", "equipment", "first_id",
        "health", "keywords", "modifiers", "poisoned", "restrained", "silenced", "submerged",
    )  # fmt: skip

    def __init__(self, id: int, card: Definition, seat: int, arrived: int) -> None:
        self.id, self.card, self.seat = id, card, seat
        self.zone, self.bearer, self.arrived = ZONE_BATTLE, 0, arrived
        self.attack, self.health, self.keywords = card.attack, card.health, card.keywords
        self.damage = self.first_id = 0
        self.bound = self.poisoned = self.submerged = False
        self.restrained = self.silenced = False
        """It cannot attack, and it has no abilities. Both hold of one that is bound (A9.13)."""
        self.counters = NO_COUNTERS
        self.modifiers: tuple[Modifier, ...] = ()
        self.auras: tuple[Modifier, ...] = ()
        self.equipment: tuple[Piece, ...] = ()

    def clone(self) -> "Animal":
        twin = Animal.__new__(Animal)
        twin.id, twin.card, twin.seat = self.id, self.card, self.seat
        twin.zone, twin.bearer, twin.arrived = ZONE_BATTLE, 0, self.arrived
        twin.attack, twin.health, twin.keywords = self.attack, self.health, self.keywords
        twin.bound, twin.poisoned, twin.submerged = self.bound, self.poisoned, self.submerged
        twin.modifiers, twin.auras, twin.equipment = self.modifiers, self.auras, self.equipment
        twin.damage, twin.first_id = self.damage, self.first_id
        twin.restrained, twin.silenced = self.restrained, self.silenced
        twin.counters = self.counters
        return twin

    @property
    def doomed(self) -> bool:
        """The next check destroys it (A8.1)."""
        return self.damage >= self.health or self.poisoned

    def modify(self, modifiers: tuple[Modifier, ...]) -> None:
        self.modifiers = modifiers
        self.bound = self.restrained = self.silenced = False
        for modifier in modifiers + self.auras:
            self.bound |= modifier.binds
            self.restrained |= modifier.binds or modifier.restrains
            self.silenced |= modifier.binds or modifier.silences

    def set_auras(self, auras: tuple[Modifier, ...]) -> None:
        self.auras = auras
        if auras or self.restrained:
            self.modify(self.modifiers)

    def values(self, auras: tuple[Modifier, ...] = ()) -> tuple[int, int, int]:
        """Its attack, health and keywords under those continuous abilities."""
        card = self.card
        attack, health, keywords = card.attack, card.health, card.keywords
        for modifier in self.modifiers + auras:
            attack += modifier.attack
            health += modifier.health
            keywords |= modifier.keywords
        for piece in self.equipment:
            more_attack, more_health = piece.bonus()
            attack += more_attack
            health += more_health
            keywords |= piece.card.keywords
        return clamp(attack) if attack > 0 else 0, clamp(health), 0 if self.silenced else keywords
