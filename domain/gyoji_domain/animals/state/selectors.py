"""Evaluating an ability's selectors, amounts and conditions on the table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.abilities import Amount, Condition, Effect, Filter, Selector
from gyoji_domain.animals.state.game import AnimalsState, Player, Thing
from gyoji_domain.animals.state.pieces import NO_COUNTERS, Animal, Piece, clamp


class Values(NamedTuple):
    """Its numbers, in the order of the `Stat` enum, and its counters."""

    attack: int
    health: int
    damage: int = 0
    cost: int = 0
    life: int = 0
    counters: Mapping[str, int] = NO_COUNTERS


def values_of(thing: Thing) -> Values:
    if isinstance(thing, Animal):
        return Values(thing.attack, thing.health, thing.damage, thing.card.cost, 0, thing.counters)
    if isinstance(thing, Piece):
        return Values(*thing.bonus(), 0, thing.card.cost, 0, thing.counters)
    return Values(thing.attack, 0, life=thing.life)


@dataclass(slots=True)
class Evaluator:
    """The table as one card's ability sees it."""

    state: AnimalsState
    seat: int
    object_id: int = 0
    continuous: bool = False
    """It reads values as they are before any continuous ability applies (A6.21)."""
    foe: int = 0
    same: Sequence[int] = ()
    departed: Mapping[int, Values] | None = None
    bearer: int = 0
    """Who bore the equipment as its ability began, since either may then leave (A8.2)."""
    that: int = 0

    def select(self, selector: Selector) -> list[Thing]:
        """Everything open that matches, whether or not the selector then chooses among it."""
        me, where = self.object_id, selector.where
        if (zone := _ZONES.get(selector.scope)) is not None:
            players = self.state.players
            found = zone(self.state, players[self.seat], players[1 - self.seat])
        else:
            things = self.state.things
            found = [things[named] for named in self._named(selector.scope) if named in things]
        self.state.spend(6 + len(found) * (where.steps if where else 1))
        return [
            thing
            for thing in found
            if (
                not selector.other
                if thing.id == me
                else not (type(thing) is Animal and thing.submerged)
            )
            and (where is None or self._matches(where, thing))
        ]

    def sees(self, watches: Selector, thing: Thing) -> bool:
        """A submerged animal is not seen, even by itself (A9.1)."""
        return not _submerged(thing) and thing in self.select(watches)

    def candidates(self, effect: Effect) -> list[Thing]:
        """What an effect can be aimed at."""
        fits, state, zones = _FITS.get(effect.kind), self.state, effect.zones
        found = self.select(effect.target)
        state.spend(len(found))
        return [
            thing for thing in found if thing.zone in zones and (not fits or fits(state, thing))
        ]

    def amount(self, amount: Amount) -> int:
        if amount.per is not None:
            number = amount.value * self._count(amount.per)
        elif amount.stat or amount.counter:
            read = [self._values(named) for named in self._named(amount.of)]
            self.state.spend(5 + 4 * len(read))
            if amount.counter:
                number = amount.value * sum(v.counters.get(amount.counter, 0) for v in read)
            else:
                number = amount.value * sum(cast(int, values[amount.stat - 1]) for values in read)
        else:
            return amount.value
        return max(-amount.limit, min(amount.limit, number)) if amount.limit else clamp(number)

    def holds(self, conditions: Sequence[Condition]) -> bool:
        return not conditions or all(map(self._holds, conditions))

    def _holds(self, condition: Condition) -> bool:
        state = self.state
        state.spend(4)
        if condition.terrains is not None:
            return state.field is not None and state.field.card.terrain in condition.terrains
        if condition.turn:
            return (state.turn_seat == self.seat) == (condition.turn == pb.TURN_YOURS)
        number = self.amount(condition.amount)
        return (condition.at_least is None or number >= condition.at_least) and (
            condition.at_most is None or number <= condition.at_most
        )

    def _count(self, selector: Selector) -> int:
        if selector.hidden:
            you, foe = self.state.players[self.seat], self.state.players[1 - self.seat]
            return _SIZES[selector.scope](you, foe)
        found = self.select(selector)
        if selector.scope == pb.SCOPE_SELF:
            return len(found)
        # A diver does not count as being in play, even to itself (A7.7).
        return len(found) - sum(map(_submerged, found))

    def _named(self, scope: int) -> Sequence[int]:
        """The ids that a scope names, though they may have left."""
        if scope == pb.SCOPE_SELF:
            return (self.object_id,)
        if scope == pb.SCOPE_SAME:
            return self.same
        if scope == pb.SCOPE_FOE:
            return (self.foe,)
        if scope == pb.SCOPE_THAT:
            return (self.that,)
        if scope == pb.SCOPE_BEARER:
            piece = self.state.things.get(self.object_id)
            return (piece.bearer,) if isinstance(piece, Piece) else (self.bearer,)
        if scope == pb.SCOPE_FIELD and self.state.field:
            return (self.state.field.id,)
        if scope in (pb.SCOPE_YOU, pb.SCOPE_OPPONENT):
            return (self.state.players[self.seat ^ (scope == pb.SCOPE_OPPONENT)].id,)
        return ()

    def _values(self, object_id: int) -> Values:
        if self.departed and object_id in self.departed:
            return self.departed[object_id]
        thing = self.state.things.get(object_id)
        if self.continuous and isinstance(thing, Animal):
            attack, health, _ = self._before_auras(thing)
            return Values(attack, health, thing.damage, thing.card.cost, 0, thing.counters)
        return values_of(thing) if thing else Values(0, 0)

    def _before_auras(self, animal: Animal) -> tuple[int, int, int]:
        self.state.spend(2 + len(animal.modifiers) + len(animal.equipment))
        return animal.values()

    def _matches(self, where: Filter, thing: Thing) -> bool:
        if isinstance(thing, Player):
            return True
        card, exhausted = thing.card, where.volatile and self.state.is_exhausted(thing)
        if not isinstance(thing, Animal):
            return where.matches(
                card, card.attack, card.health, card.keywords, False, exhausted, thing
            )
        attack, health, keywords = thing.attack, thing.health, thing.keywords
        if self.continuous and where.reads_stats:
            attack, health, keywords = self._before_auras(thing)
        return where.matches(card, attack, health, keywords, thing.damage > 0, exhausted, thing)


def _submerged(thing: Thing) -> bool:
    return isinstance(thing, Animal) and thing.submerged


_ZONES: dict[int, Callable[[AnimalsState, Player, Player], Sequence[Thing]]] = {
    pb.SCOPE_BOTH_PLAYERS: lambda state, you, foe: state.in_turn_order(),
    pb.SCOPE_YOUR_ANIMAL: lambda state, you, foe: you.animals,
    pb.SCOPE_YOUR_ANIMALS: lambda state, you, foe: you.animals,
    pb.SCOPE_ENEMY_ANIMAL: lambda state, you, foe: foe.animals,
    pb.SCOPE_ENEMY_ANIMALS: lambda state, you, foe: foe.animals,
    pb.SCOPE_ANY_ANIMAL: lambda state, you, foe: state.animals(),
    pb.SCOPE_ALL_ANIMALS: lambda state, you, foe: state.animals(),
    pb.SCOPE_ANY_ENEMY: lambda state, you, foe: [*foe.animals, foe],
    pb.SCOPE_ANY_TARGET: lambda state, you, foe: [*state.animals(), *state.in_turn_order()],
    pb.SCOPE_YOUR_DROP_ZONE: lambda state, you, foe: you.drop,
    pb.SCOPE_ENEMY_DROP_ZONE: lambda state, you, foe: foe.drop,
    pb.SCOPE_YOUR_ENERGY: lambda state, you, foe: you.energy,
    pb.SCOPE_ENEMY_ENERGY: lambda state, you, foe: foe.energy,
    pb.SCOPE_YOUR_EQUIPMENT: lambda state, you, foe: you.all_equipment(),
    pb.SCOPE_ENEMY_EQUIPMENT: lambda state, you, foe: foe.all_equipment(),
    pb.SCOPE_FIELD: lambda state, you, foe: [state.field] if state.field else [],
}

_SIZES: dict[int, Callable[[Player, Player], int]] = {
    pb.SCOPE_YOUR_HAND: lambda you, foe: len(you.hand),
    pb.SCOPE_ENEMY_HAND: lambda you, foe: len(foe.hand),
    pb.SCOPE_BOTH_HANDS: lambda you, foe: len(you.hand) + len(foe.hand),
    pb.SCOPE_YOUR_DECK: lambda you, foe: len(you.deck),
    pb.SCOPE_ENEMY_DECK: lambda you, foe: len(foe.deck),
}


def _is_a(thing: Thing, kind: int) -> bool:
    return isinstance(thing, Piece) and thing.card.kind == kind


_FITS: dict[str, Callable[[AnimalsState, Thing], bool]] = {
    "revive": lambda state, thing: _is_a(thing, pb.KIND_ANIMAL) and state.room(thing.seat) > 0,
    "charge": lambda state, thing: _is_a(thing, pb.KIND_ENERGY),
    "ready": lambda state, thing: state.is_exhausted(thing),
    "exhaust": lambda state, thing: not state.is_exhausted(thing),
}
"""What some effects ask of a target beyond its zone."""
