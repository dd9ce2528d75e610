"""What the scopes of an ability hold, as it is read from top to bottom."""

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.language import SCOPES, TIMINGS, VERBS, Thing, target_of

FROM_DROP_ZONE = frozenset((pb.TIMING_DROP_ZONE, pb.TIMING_ON_DROP, pb.TIMING_ON_DESTROYED))

BOUNDED = ("cost", "attack", "health")
"""The numbers for which a filter has a `min_` and a `max_`."""

ANIMAL_TRAITS = (
    *("diet", "group", "keyword", "extinct", "damaged"),
    *("min_attack", "max_attack", "min_health", "max_health"),
)
"""The parts of a filter that only an animal can match."""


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
            case pb.SCOPE_THAT if self.watched and not TIMINGS[self.timing].happens_to_players:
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
        return SCOPES[scope].holds if scope in SCOPES else Thing.NOTHING

    def pay(self, cost: pb.Cost) -> None:
        if cost.HasField("sacrifice"):
            self.same = Thing.GONE

    def follow(self, effect: pb.Effect) -> None:
        """Take in an effect, which the next one follows unless only one of them is done."""
        if not self.choose_one:
            self.remember(effect)

    def remember(self, effect: pb.Effect) -> None:
        verb = VERBS.get(effect.WhichOneof("kind") or "")
        if verb and verb.leaves is None:
            self.same = self.things(target_of(effect).of) & verb.works_on
        elif verb and verb.leaves:
            self.same = verb.leaves
        self.revived |= {effect.revive.of} & {pb.SCOPE_SELF, pb.SCOPE_THAT}


_STAYS_AS = {
    pb.KIND_ANIMAL: Thing.ANIMAL,
    pb.KIND_EQUIPMENT: Thing.EQUIPMENT,
    pb.KIND_FIELD: Thing.FIELD,
}
