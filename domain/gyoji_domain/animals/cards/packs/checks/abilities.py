"""Whether an ability's timing and cost suit its card and each other."""

from collections.abc import Mapping

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.abilities import AT_WILL
from gyoji_domain.animals.cards.language import (
    ALIVE,
    KINDS_THAT_STAY,
    STRICT_TIMINGS,
    TIMINGS,
    WATCHABLE,
    Thing,
    scope_of,
)
from gyoji_domain.animals.cards.packs.checks.effects import EffectChecks, timing_word
from gyoji_domain.animals.cards.packs.place import Place, given, worded
from gyoji_domain.engine.errors import joined

_FREE = (pb.TIMING_CONTINUOUS, pb.TIMING_ON_USE)
_CAN_EXHAUST = [number for number, timing in TIMINGS.items() if timing.can_exhaust]


def check_ability(
    ability: pb.Ability, card: pb.Card, cards: Mapping[str, pb.Card], at: Place
) -> None:
    watches = ability.HasField("watches")
    timings = [number for number, timing in TIMINGS.items() if card.kind in timing.kinds]
    if watches and card.kind not in KINDS_THAT_STAY:
        (at / "watches").fault("watcher_must_stay")
    elif watches and ability.timing not in WATCHABLE:
        allowed = ", ".join(map(timing_word, WATCHABLE))
        (at / "watches").fault("unwatchable_timing", allowed=allowed)
    elif watches or ability.timing in timings:
        _AbilityChecks(card, ability, cards).ability(ability, at)
    elif ability.timing in WATCHABLE and card.kind in KINDS_THAT_STAY:
        (at / "timing").fault("only_animals_do_this")
    else:
        allowed = ", ".join(map(timing_word, timings))
        problem = worded("wrong_timing" if ability.timing else "no_timing")
        (at / "timing").report(joined(problem, worded("timings_allowed", allowed=allowed)))


class _AbilityChecks(EffectChecks):
    def ability(self, ability: pb.Ability, at: Place) -> None:
        timing = timing_word(self.timing)
        has_cost = bool(given(ability.cost))
        if ability.HasField("watches") and not self.watches(ability.watches, at / "watches"):
            return
        if ability.choose_one and self.timing in STRICT_TIMINGS:
            (at / "choose_one").fault("timing_cannot_choose", timing=timing)
        elif ability.choose_one and len(ability.effects) == 1:
            (at / "choose_one").fault("too_few_effects")
        for condition, place in at.each(ability, "conditions"):
            self.condition(condition, place)
        if has_cost and self.timing in _FREE:
            (at / "cost").fault("timing_is_free", timing=timing)
        elif has_cost:
            self.cost(ability.cost, at / "cost")
        elif ability.HasField("cost"):
            (at / "cost").fault("empty_cost")
        if ability.may and self.timing in _FREE + AT_WILL:
            (at / "may").fault("timing_never_asks", timing=timing)
        elif ability.may and not ability.effects:
            (at / "may").fault("added_cost_declined")
        if ability.uses_per_turn and self.timing not in AT_WILL:
            (at / "uses_per_turn").fault("uses_not_at_will")
        if not ability.effects and not (has_cost and self.timing == pb.TIMING_ON_PLAY):
            (at / "effects").fault("no_effect")
        self.pay(ability.cost)
        for effect, place in at.each(ability, "effects"):
            self.effect(effect, place)
            self.follow(effect)

    def watches(self, watched: pb.Selector, at: Place) -> bool:
        """Whether it looks somewhere that makes sense, without which `that` means nothing."""
        things = self.things(watched.of)
        if watched.of == pb.SCOPE_SELF:
            at.fault("watches_itself")
        elif watched.of in (pb.SCOPE_FOE, pb.SCOPE_THAT) or not things & ALIVE:
            at.fault("watches_nothing_alive")
        elif not TIMINGS[self.timing].happens_to_players and (
            things is Thing.PLAYER or scope_of(watched).holds == ALIVE
        ):
            at.fault("watches_players")
        else:
            self.selector(watched, at, chooses=False)
            return True
        return False

    def cost(self, cost: pb.Cost, at: Place) -> None:
        if cost.energy and self.timing == pb.TIMING_ON_PLAY:
            (at / "energy").fault("energy_on_play")
        can_exhaust = self.watched or self.timing in _CAN_EXHAUST
        if cost.exhaust and not (self.card.kind == pb.KIND_ANIMAL and can_exhaust):
            timings = ", ".join(map(timing_word, _CAN_EXHAUST))
            (at / "exhaust").fault("cannot_exhaust", timings=timings)
        if cost.exclude_self and not self.is_dropped:
            (at / "exclude_self").fault("cannot_exclude_self")
        if not cost.HasField("sacrifice"):
            return
        victims, at = cost.sacrifice, at / "sacrifice"
        if victims.of not in (pb.SCOPE_SELF, pb.SCOPE_YOUR_ANIMAL):
            at.fault("sacrifice_of_another")
        elif self.things(victims.of) in (Thing.NOTHING, Thing.DROPPED):
            at.fault("sacrifice_not_in_play")
        elif victims.random:
            (at / "random").fault("sacrifice_at_random")
        elif victims.of == pb.SCOPE_SELF and given(victims.where):
            (at / "where").fault("sacrifice_of_self_filtered")
        else:
            self.selector(victims, at, chooses=victims.of == pb.SCOPE_YOUR_ANIMAL)
