"""Cards, compiled once from their protobuf form into objects that are quick to read."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.abilities import AT_WILL, OF_A_TURN, Ability, Condition, Effect

_COLOURS = {
    pb.DIET_CARNIVORE: pb.COLOUR_MEAT,
    pb.DIET_HERBIVORE: pb.COLOUR_PLANT,
    pb.DIET_PISCIVORE: pb.COLOUR_FISH,
}
_ON_ARRIVAL = (pb.TIMING_ON_ENTER, pb.TIMING_ON_PLAY, pb.TIMING_ON_USE)


def keyword_mask(keywords: Iterable[int]) -> int:
    """A set of keywords is one bit each."""
    mask = 0
    for keyword in keywords:
        mask |= 1 << keyword
    return mask


SWIFT, RUSH, SWIM, BRAWL, FLYING, REACH, DIVE, BITE, POISON, GUARD = (1 << k for k in range(1, 11))


class Lasting(NamedTuple):
    """Continuous effects, each after its conditions."""

    source: str
    auras: Sequence[tuple[Sequence[Condition], Effect]]
    cost_auras: Sequence[tuple[Sequence[Condition], Sequence[Effect]]]


def _lasting(source: str, abilities: Sequence[Ability]) -> Lasting:
    return Lasting(
        source,
        [(a.conditions + e.conditions, e) for a in abilities for e in a.effects if not _prices(e)],
        [(a.conditions, effects) for a in abilities if (effects := [*filter(_prices, a.effects)])],
    )


class Definition:
    """A card as it is printed."""

    __slots__ = (
        "abilities", "aim", "at_will", "attack", "aura_steps", "becomes", "card", "changes_costs",
        "colour", "cost", "counters_read", "diet", "extinct", "group", "health", "id", "keywords",
        "kind", "lasting", "lasting_opposite", "names", "on_play", "paid_with", "protects",
        "reactions", "sided", "standing_abilities", "tags", "terrain", "timed", "token", "volatile",
        "worn_by",
    )  # fmt: skip

    def __init__(self, card: pb.Card) -> None:
        self.card = card
        self.names = {"en": card.name.en, "ja": card.name.ja or card.name.en}
        self.id, self.kind, self.token = card.id, card.kind, card.token
        self.cost, self.attack, self.health = card.cost, card.attack, card.health
        self.diet, self.group, self.extinct = card.diet, card.group, card.extinct
        self.colour, self.worn_by = card.colour, card.worn_by
        self.terrain = card.terrain or card.own_terrain.en
        self.paid_with: int = _COLOURS.get(card.diet, 0) if card.kind == pb.KIND_ANIMAL else 0
        """The one colour that pays for it, or 0 for any."""
        self.keywords = keyword_mask(card.keywords)
        self.abilities = tuple(Ability(*entry) for entry in enumerate(card.abilities))
        self.timed: dict[int, list[Ability]] = {}
        self.reactions: dict[int, list[Ability]] = {}
        """The abilities that wait, while it is in play, for something beyond the card itself."""
        for ability in self.abilities:
            reacts = ability.watches or ability.timing in OF_A_TURN
            (self.reactions if reacts else self.timed).setdefault(ability.timing, []).append(
                ability
            )
        self.standing_abilities = sum(
            bool(a.watches) or a.timing not in _ON_ARRIVAL for a in self.abilities
        )
        """How many can still work once the card has arrived."""
        self.becomes = _next_form(self.reactions.get(pb.TIMING_ON_TURN_START, ()))
        """The card that it is sure to transform into when its next turn starts, if any."""
        self.counters_read = _counters_read(self.abilities)
        self.tags = tuple(tag.en for tag in card.tags)
        self.on_play = next(iter(self.timed.get(pb.TIMING_ON_PLAY, ())), None)
        self.at_will = tuple(a for a in self.abilities if a.timing in AT_WILL)
        used = self.timed.get(pb.TIMING_ON_USE)
        self.aim = used[0].aim if used and card.kind in (pb.KIND_EVENT, pb.KIND_ITEM) else None
        """The effect without whose target it cannot be played (A3.10)."""
        self.sided = frozenset(a for a in self.abilities if card.kind == pb.KIND_FIELD and a.sided)
        """A field's abilities that work once from each side (A3.8r)."""
        continuous = self.timed.get(pb.TIMING_CONTINUOUS, ())
        self.lasting = _lasting(card.id, continuous)
        self.lasting_opposite = _lasting(card.id, [a for a in continuous if a in self.sided])
        auras = self.lasting.auras
        self.changes_costs = bool(self.lasting.cost_auras)
        self.protects = any(effect.kind == "prevent" for _, effect in auras)
        self.aura_steps = sum(1 + len(conditions) for conditions, _ in auras)
        self.volatile = any(e.volatile or any(c.volatile for c in when) for when, e in auras)


def _prices(effect: Effect) -> bool:
    return effect.kind == "change_cost"


def _counters_read(abilities: Iterable[Ability]) -> tuple[str, ...]:
    """The names of its own counters on which its abilities depend."""
    amounts = [condition.amount for ability in abilities for condition in ability.conditions]
    for effect in (effect for ability in abilities for effect in ability.effects):
        amounts += (effect.amount, effect.health, *(c.amount for c in effect.conditions))
    return tuple({a.counter for a in amounts if a.counter and a.of == pb.SCOPE_SELF})


def _next_form(abilities: Iterable[Ability]) -> str:
    for ability in abilities:
        if not (ability.asks or ability.conditions or ability.choose_one):
            for effect in ability.effects:
                on_itself = effect.target.scope == pb.SCOPE_SELF and not effect.conditions
                if effect.kind == "transform" and on_itself:
                    return effect.card
    return ""
