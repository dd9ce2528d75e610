"""Abilities, compiled once from their protobuf form into objects that are quick to read."""

from collections.abc import Container, Mapping
from typing import Any, Protocol

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.language import SCOPES, VERBS, Thing, scope_of

WATER = frozenset({pb.TERRAIN_SEA, pb.TERRAIN_RIVER, pb.TERRAIN_ISLAND})
AT_WILL = (pb.TIMING_OPTIONAL, pb.TIMING_DROP_ZONE)
OF_A_TURN = (pb.TIMING_ON_TURN_START, pb.TIMING_ON_TURN_END)

PLAYERS = pb.ZONE_UNSPECIFIED
"""Stands for the zone of a player, who is in none."""

_SIDES = {number for number, scope in SCOPES.items() if scope.side}
_ZONES = {
    Thing.ANIMAL: pb.ZONE_BATTLE,
    Thing.PLAYER: PLAYERS,
    Thing.EQUIPMENT: pb.ZONE_EQUIPMENT,
    Thing.ENERGY: pb.ZONE_ENERGY,
    Thing.FIELD: pb.ZONE_FIELD,
    Thing.DROPPED: pb.ZONE_DROP,
    Thing.HELD: pb.ZONE_HAND,
}
_WORKS_IN = {kind: {_ZONES[thing] for thing in verb.works_on} for kind, verb in VERBS.items()}


def _given(message: Any, field: str) -> Any:
    return getattr(message, field) if message.HasField(field) else None


class Printed(Protocol):
    """What a filter reads of a card's definition."""

    id: str
    kind: pb.Kind.ValueType
    diet: pb.Diet.ValueType
    group: pb.Group.ValueType
    colour: pb.Colour.ValueType
    cost: int
    attack: int
    health: int
    keywords: int
    extinct: bool
    tags: tuple[str, ...]


class Placed(Protocol):
    """What a filter reads of a card in an open zone, beyond its values."""

    @property
    def counters(self) -> Mapping[str, int]: ...

    @property
    def borne_by(self) -> int: ...


class Filter:
    __slots__ = (
        "animals_only", "any_of", "bearer", "card", "colour", "counter", "damaged", "diet",
        "exhausted", "extinct", "group", "keyword", "kinds", "max_attack", "max_cost", "max_health",
        "min_attack", "min_cost", "min_health", "reads_stats", "steps", "tag", "volatile",
    )  # fmt: skip

    def __init__(self, where: pb.Filter) -> None:
        self.kinds = {where.kind} - {pb.KIND_UNSPECIFIED}
        if where.kind == pb.KIND_ITEM:
            self.kinds.add(pb.KIND_EQUIPMENT)
        self.card, self.colour = where.card, where.colour
        self.diet, self.group = where.diet, where.group
        self.keyword = 1 << where.keyword if where.keyword else 0
        self.min_cost = where.min_cost
        self.max_cost: int | None = _given(where, "max_cost")
        self.min_attack = where.min_attack
        self.max_attack: int | None = _given(where, "max_attack")
        self.min_health: int | None = _given(where, "min_health")
        self.max_health: int | None = _given(where, "max_health")
        self.tag, self.any_of = where.tag, tuple(map(Filter, where.any_of))
        self.counter, self.bearer = where.counter, where.bearer
        self.extinct: bool | None = _given(where, "extinct")
        self.damaged: bool | None = _given(where, "damaged")
        self.exhausted: bool | None = _given(where, "exhausted")
        of_animals = ("min_attack", "max_attack", "min_health", "max_health", "extinct", "damaged")
        self.animals_only = any(_given(where, field) is not None for field in of_animals)
        self.steps = 4 + 5 * len(self.any_of)
        """The work of testing one card."""
        self.reads_stats: bool = bool(self.keyword or self.animals_only) or any(
            other.reads_stats for other in self.any_of
        )
        self.volatile: bool = (self.damaged, self.exhausted) != (None, None) or any(
            other.volatile for other in self.any_of
        )

    def admits(self, card: Printed) -> bool:
        """Whether a card matches by its printed values."""
        return self.matches(card, card.attack, card.health, card.keywords, False, False)

    def matches(
        self,
        card: Printed,
        attack: int,
        health: int,
        keywords: int,
        damaged: bool,
        exhausted: bool,
        piece: Placed | None = None,
    ) -> bool:
        return not (
            (self.kinds and card.kind not in self.kinds)
            or (self.diet and card.diet != self.diet)
            or (self.group and card.group != self.group)
            or (self.colour and card.colour != self.colour)
            or (self.card and card.id != self.card)
            or (self.keyword and not (keywords & self.keyword and card.kind == pb.KIND_ANIMAL))
            or (self.animals_only and card.kind != pb.KIND_ANIMAL)
            or card.cost < self.min_cost
            or (self.max_cost is not None and card.cost > self.max_cost)
            or attack < self.min_attack
            or (self.max_attack is not None and attack > self.max_attack)
            or self.extinct not in (None, card.extinct)
            or self.damaged not in (None, damaged)
            or self.exhausted not in (None, exhausted)
            or (self.min_health is not None and health < self.min_health)
            or (self.max_health is not None and health > self.max_health)
            or (self.tag and self.tag not in card.tags)
            or (self.counter and not (piece and self.counter in piece.counters))
            or (self.bearer and not (piece and self.bearer == piece.borne_by))
            or (
                self.any_of
                and not any(
                    other.matches(card, attack, health, keywords, damaged, exhausted, piece)
                    for other in self.any_of
                )
            )
        )


def _filter(where: pb.Filter) -> Filter | None:
    return Filter(where) if where.ByteSize() else None


class Selector:
    __slots__ = ("chooses", "count", "hidden", "other", "random", "scope", "volatile", "where")

    def __init__(self, selector: pb.Selector) -> None:
        self.scope = selector.of
        self.count = selector.count or 1
        self.random, self.other = selector.random, selector.other
        self.where = _filter(selector.where)
        holds, self.chooses = scope_of(selector).holds, scope_of(selector).chooses
        self.hidden = holds in (Thing.HELD, Thing.IN_DECK)
        states = self.where is not None and self.where.volatile
        self.volatile = states or self.hidden or holds in (Thing.DROPPED, Thing.ENERGY)
        """It can change though no card enters or leaves play, dives or is modified."""


class Amount:
    __slots__ = ("counter", "limit", "of", "per", "stat", "value", "volatile")

    def __init__(self, amount: pb.Amount, default: int = 0) -> None:
        self.per = Selector(amount.per) if amount.per.of else None
        self.stat, self.counter, self.limit = amount.stat, amount.counter, amount.limit
        self.of = amount.of or (pb.SCOPE_YOU if self.stat == pb.STAT_LIFE else pb.SCOPE_SELF)
        self.value = amount.value or (1 if self.per or self.stat or self.counter else default)
        self.volatile = (
            self.per.volatile if self.per else self.stat in (pb.STAT_DAMAGE, pb.STAT_LIFE)
        )

    @property
    def sided(self) -> bool:
        return (self.per.scope if self.per else self.of) in _SIDES


class _AnyTerrain:
    def __contains__(self, terrain: object) -> bool:
        return True


_FAMILIES: dict[int | str, Container[int | str]] = {
    pb.TERRAIN_WATER: WATER,
    pb.TERRAIN_ANY: _AnyTerrain(),
}


class Condition:
    __slots__ = ("amount", "at_least", "at_most", "terrains", "turn", "volatile")

    def __init__(self, condition: pb.Condition) -> None:
        field = condition.field or condition.own_field
        self.terrains = _FAMILIES.get(field, frozenset({field})) if field else None
        self.turn = condition.turn
        counted = pb.Amount(per=condition.count) if condition.count.of else condition.amount
        self.amount = Amount(counted)
        self.at_most: int | None = _given(condition, "at_most")
        self.at_least: int | None = _given(condition, "at_least")
        if self.at_least is None and self.at_most is None:
            self.at_least = 1
        self.volatile = bool(self.turn) or self.amount.volatile


class Cost:
    __slots__ = ("discard", "energy", "exclude_self", "exhaust", "life", "sacrifice")

    def __init__(self, cost: pb.Cost) -> None:
        self.energy, self.discard, self.life = cost.energy, cost.discard, cost.life
        self.exhaust, self.exclude_self = cost.exhaust, cost.exclude_self
        self.sacrifice = Selector(cost.sacrifice) if cost.sacrifice.of else None


_USUAL_TARGETS = {scope: Selector(pb.Selector(of=scope)) for scope in (pb.SCOPE_SELF, pb.SCOPE_YOU)}
_NOTHING = Amount(pb.Amount())


class Effect:
    """The parts that a kind of effect has no use for are left empty."""

    __slots__ = (
        "amount", "card", "conditions", "counter", "duration", "health", "keyword", "kind", "rest",
        "restrains", "target", "to", "top", "where", "zones",
    )  # fmt: skip

    def __init__(self, effect: pb.Effect) -> None:
        self.kind: str = effect.WhichOneof("kind") or ""
        body = getattr(effect, self.kind)
        usual = VERBS[self.kind].default_target or pb.SCOPE_YOU
        self.zones = _WORKS_IN[self.kind]
        target = body if isinstance(body, pb.Selector) else effect.target
        self.target = Selector(target) if target.of else _USUAL_TARGETS[usual]
        if self.kind == "search":
            self.amount = Amount(pb.Amount(value=effect.search.count), default=1)
        elif self.kind == "look":
            self.amount = Amount(pb.Amount(value=body.count if body.HasField("count") else 1))
        elif isinstance(body, pb.Summon | pb.Counters):
            self.amount = Amount(body.count, default=1)
        else:
            self.amount = Amount(body if isinstance(body, pb.Amount) else effect.boost.attack)
        self.health = Amount(effect.boost.health) if self.kind == "boost" else _NOTHING
        self.keyword = 1 << effect.grant if effect.grant else 0
        self.restrains = self.kind == "restrain"
        self.counter = body.name.en if isinstance(body, pb.Counters) else ""
        finding = effect.look if self.kind == "look" else effect.search
        self.where, self.to = _filter(finding.where), finding.to or pb.ZONE_HAND
        self.top, self.rest = effect.look.top, effect.look.rest or pb.REST_BOTTOM
        self.card, self.duration = effect.summon.token or effect.transform, effect.duration
        self.conditions = tuple(map(Condition, effect.conditions))

    @property
    def volatile(self) -> bool:
        return self.target.volatile or self.amount.volatile or self.health.volatile


class Ability:
    __slots__ = (
        "aim", "asks", "choose_one", "conditions", "cost", "effects", "index", "timing", "uses",
        "watches",
    )  # fmt: skip

    def __init__(self, index: int, ability: pb.Ability) -> None:
        self.index, self.timing = index, ability.timing
        self.conditions = tuple(map(Condition, ability.conditions))
        self.cost = Cost(ability.cost) if ability.cost.ByteSize() else None
        self.effects = tuple(map(Effect, ability.effects))
        self.uses = ability.uses_per_turn or 1
        self.asks = ability.may or bool(self.cost and self.effects)
        self.watches = Selector(ability.watches) if ability.watches.of else None
        self.choose_one = ability.choose_one
        first = () if self.choose_one else self.effects[:1]
        self.aim = next((e for e in first if e.target.chooses and not e.target.random), None)
        """The effect whose target a command can name."""

    @property
    def sided(self) -> bool:
        """Whether it names a side, as a cost does, or an effect that is for you by default."""
        conditions = [*self.conditions, *(c for e in self.effects for c in e.conditions)]
        return (
            self.cost is not None
            or (self.watches is not None and self.watches.scope in _SIDES)
            or any(condition.turn or condition.amount.sided for condition in conditions)
            or any(
                e.target.scope in _SIDES or e.amount.sided or e.health.sided for e in self.effects
            )
        )
