"""What each scope of a selector can hold, and what each effect can work on."""

from enum import Flag, auto

from gyoji.api.animals.v1 import card_pb2 as pb


class Thing(Flag):
    NOTHING = 0
    ANIMAL = auto()
    PLAYER = auto()
    EQUIPMENT = auto()
    ENERGY = auto()
    FIELD = auto()
    DROPPED = auto()
    HELD = auto()
    IN_DECK = auto()
    GONE = auto()
    """What an earlier effect has moved away. Only its last values can be read."""


IN_PLAY = Thing.ANIMAL | Thing.EQUIPMENT | Thing.ENERGY | Thing.FIELD

THINGS_IN: dict[int, Thing] = {
    pb.SCOPE_YOU: Thing.PLAYER,
    pb.SCOPE_OPPONENT: Thing.PLAYER,
    pb.SCOPE_BOTH_PLAYERS: Thing.PLAYER,
    pb.SCOPE_YOUR_ANIMAL: Thing.ANIMAL,
    pb.SCOPE_ENEMY_ANIMAL: Thing.ANIMAL,
    pb.SCOPE_ANY_ANIMAL: Thing.ANIMAL,
    pb.SCOPE_ANY_ENEMY: Thing.ANIMAL | Thing.PLAYER,
    pb.SCOPE_YOUR_ANIMALS: Thing.ANIMAL,
    pb.SCOPE_ENEMY_ANIMALS: Thing.ANIMAL,
    pb.SCOPE_ALL_ANIMALS: Thing.ANIMAL,
    pb.SCOPE_YOUR_DROP_ZONE: Thing.DROPPED,
    pb.SCOPE_ENEMY_DROP_ZONE: Thing.DROPPED,
    pb.SCOPE_YOUR_ENERGY: Thing.ENERGY,
    pb.SCOPE_ENEMY_ENERGY: Thing.ENERGY,
    pb.SCOPE_YOUR_EQUIPMENT: Thing.EQUIPMENT,
    pb.SCOPE_ENEMY_EQUIPMENT: Thing.EQUIPMENT,
    pb.SCOPE_FIELD: Thing.FIELD,
    pb.SCOPE_YOUR_HAND: Thing.HELD,
    pb.SCOPE_ENEMY_HAND: Thing.HELD,
    pb.SCOPE_BOTH_HANDS: Thing.HELD,
    pb.SCOPE_YOUR_DECK: Thing.IN_DECK,
    pb.SCOPE_ENEMY_DECK: Thing.IN_DECK,
}
"""`self`, `bearer`, `foe`, `that` and `same` are missing: what they are depends on the ability."""

COUNTED_AS: dict[int, str] = {
    pb.SCOPE_YOUR_ANIMAL: "your_animals",
    pb.SCOPE_ENEMY_ANIMAL: "enemy_animals",
    pb.SCOPE_ANY_ANIMAL: "all_animals",
    pb.SCOPE_ANY_ENEMY: "enemy_animals",
}
"""The scopes that choose an animal, each with the one that takes them all."""

CHOOSING = frozenset(
    (
        *COUNTED_AS,
        pb.SCOPE_YOUR_DROP_ZONE,
        pb.SCOPE_ENEMY_DROP_ZONE,
        pb.SCOPE_YOUR_ENERGY,
        pb.SCOPE_ENEMY_ENERGY,
        pb.SCOPE_YOUR_EQUIPMENT,
        pb.SCOPE_ENEMY_EQUIPMENT,
    )
)

WORKS_ON = {
    "damage": Thing.ANIMAL | Thing.PLAYER,
    "heal": Thing.ANIMAL | Thing.PLAYER,
    "boost": Thing.ANIMAL,
    "grant": Thing.ANIMAL,
    "draw": Thing.PLAYER,
    "discard": Thing.PLAYER,
    "mill": Thing.PLAYER,
    "destroy": IN_PLAY,
    "exclude": IN_PLAY | Thing.DROPPED,
    "bind": Thing.ANIMAL,
    "return_to_hand": IN_PLAY | Thing.DROPPED,
    "revive": Thing.DROPPED,
    "charge": Thing.HELD | Thing.DROPPED,
    "ready": Thing.ANIMAL | Thing.ENERGY,
    "exhaust": Thing.ANIMAL | Thing.ENERGY,
    "change_cost": Thing.HELD,
    "transform": Thing.ANIMAL,
    "prevent": Thing.ANIMAL | Thing.PLAYER,
}

DEFAULT_TARGET = {
    "heal": pb.SCOPE_YOU,
    "boost": pb.SCOPE_SELF,
    "grant": pb.SCOPE_SELF,
    "transform": pb.SCOPE_SELF,
    "prevent": pb.SCOPE_SELF,
    "draw": pb.SCOPE_YOU,
    "discard": pb.SCOPE_YOU,
    "mill": pb.SCOPE_YOU,
}

FROM_DROP_ZONE = frozenset((pb.TIMING_DROP_ZONE, pb.TIMING_ON_DROP, pb.TIMING_ON_DESTROYED))


WATCHABLE = (
    pb.TIMING_ON_ENTER,
    pb.TIMING_ON_ATTACK,
    pb.TIMING_ON_BATTLE,
    pb.TIMING_ON_KILL,
    pb.TIMING_ON_DESTROYED,
    pb.TIMING_ON_EFFECT_DAMAGE,
)

BOUNDED = ("cost", "attack", "health")
"""The numbers for which a filter has a `min_` and a `max_`."""

ANIMAL_TRAITS = (
    *("diet", "group", "keyword", "extinct", "damaged"),
    *("min_attack", "max_attack", "min_health", "max_health"),
)
"""The parts of a filter that only an animal can match."""


def target_of(effect: pb.Effect) -> pb.Selector:
    """What an effect works on, wherever that is written, or its default."""
    kind = effect.WhichOneof("kind") or "target"
    if isinstance(own := getattr(effect, kind), pb.Selector):
        return own
    return (
        effect.target
        if effect.HasField("target")
        else pb.Selector(of=DEFAULT_TARGET.get(kind, pb.SCOPE_UNSPECIFIED))
    )


def kind_in(things: Thing) -> int:
    """The one kind of card that these can be, if there is one."""
    kinds = {
        Thing.ANIMAL: pb.KIND_ANIMAL,
        Thing.ANIMAL | Thing.PLAYER: pb.KIND_ANIMAL,
        Thing.ENERGY: pb.KIND_ENERGY,
        Thing.EQUIPMENT: pb.KIND_EQUIPMENT,
        Thing.FIELD: pb.KIND_FIELD,
    }
    return kinds.get(things, pb.KIND_UNSPECIFIED)


def bearers(card: pb.Card) -> Thing:
    only = {pb.BEARER_ANIMAL: Thing.ANIMAL, pb.BEARER_PLAYER: Thing.PLAYER}
    return only.get(card.worn_by, Thing.ANIMAL | Thing.PLAYER)


class Setting:
    """An ability as it is read from top to bottom: what `self`, `that`, `same` and so on are."""

    def __init__(self, card: pb.Card, ability: pb.Ability) -> None:
        self.card = card
        self.timing = ability.timing
        self.same = Thing.NOTHING
        self.watched = ability.watches.of
        self.is_dropped = self.timing in FROM_DROP_ZONE and not ability.HasField("watches")
        self.revived: set[int] = set()
        """The references that may have followed their card into the battle zone (A1.8r)."""
        self.choose_one = ability.choose_one

    def things(self, scope: int) -> Thing:
        is_in_play = not self.is_dropped and self.timing != pb.TIMING_ON_PLAY
        match scope:
            case _ if scope in self.revived:
                return Thing.DROPPED | Thing.ANIMAL
            case pb.SCOPE_SELF if self.is_dropped:
                return Thing.DROPPED
            case pb.SCOPE_THAT if self.watched and self.timing == pb.TIMING_ON_DESTROYED:
                return Thing.DROPPED
            case pb.SCOPE_THAT if self.watched and self.timing != pb.TIMING_ON_EFFECT_DAMAGE:
                return Thing.ANIMAL
            case pb.SCOPE_THAT if self.watched != pb.SCOPE_THAT:
                return self.things(self.watched)
            case pb.SCOPE_FOE if self.timing == pb.TIMING_ON_KILL:
                return Thing.GONE
            case pb.SCOPE_SELF if is_in_play:
                return _STAYS_AS.get(self.card.kind, Thing.NOTHING)
            case pb.SCOPE_BEARER if is_in_play and self.card.kind == pb.KIND_EQUIPMENT:
                return bearers(self.card)
            case pb.SCOPE_FOE if self.timing == pb.TIMING_ON_ATTACK:
                return Thing.ANIMAL | Thing.PLAYER
            case pb.SCOPE_FOE if self.timing == pb.TIMING_ON_BATTLE:
                return Thing.ANIMAL
            case pb.SCOPE_SAME if self.timing != pb.TIMING_CONTINUOUS:
                return self.same
        return THINGS_IN.get(scope, Thing.NOTHING)

    def pay(self, cost: pb.Cost) -> None:
        if cost.HasField("sacrifice"):
            self.same = Thing.GONE

    def follow(self, effect: pb.Effect) -> None:
        """Take in an effect, which the next one follows unless only one of them is done."""
        if not self.choose_one:
            self.remember(effect)

    def remember(self, effect: pb.Effect) -> None:
        match effect.WhichOneof("kind"):
            case "destroy" | "exclude" | "return_to_hand":
                self.same = Thing.GONE
            case "revive" | "summon" | "transform":
                self.same = Thing.ANIMAL
                self.revived |= {effect.revive.of} & {pb.SCOPE_SELF, pb.SCOPE_THAT}
            case "charge":
                self.same = Thing.ENERGY
            case (
                "damage"
                | "heal"
                | "boost"
                | "grant"
                | "bind"
                | "ready"
                | "exhaust"
                | "prevent" as kind
            ):
                self.same = self.things(target_of(effect).of) & WORKS_ON[kind]


_STAYS_AS = {
    pb.KIND_ANIMAL: Thing.ANIMAL,
    pb.KIND_EQUIPMENT: Thing.EQUIPMENT,
    pb.KIND_FIELD: Thing.FIELD,
}
