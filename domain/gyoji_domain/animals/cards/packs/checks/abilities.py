"""Whether an ability's timing and cost suit its card and each other."""

from collections.abc import Mapping

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.common.v1.text_pb2 import Text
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
from gyoji_domain.animals.cards.packs.place import Place, given
from gyoji_domain.engine.errors import joined

_FREE = (pb.TIMING_CONTINUOUS, pb.TIMING_ON_USE)
_CAN_EXHAUST = [number for number, timing in TIMINGS.items() if timing.can_exhaust]


def check_ability(
    ability: pb.Ability, card: pb.Card, cards: Mapping[str, pb.Card], at: Place
) -> None:
    watches = ability.HasField("watches")
    timings = [number for number, timing in TIMINGS.items() if card.kind in timing.kinds]
    if watches and card.kind not in KINDS_THAT_STAY:
        (at / "watches").fault(
            "Only a card that stays in play can watch.",
            "「watches」を持てるのは、場に残るカードだけです。",
        )
    elif watches and ability.timing not in WATCHABLE:
        allowed = ", ".join(map(timing_word, WATCHABLE))
        (at / "watches").fault(
            f"An ability that watches has one of the timings {allowed}.",
            f"「watches」を持つ能力のタイミングは、{allowed} のいずれかです。",
        )
    elif watches or ability.timing in timings:
        _AbilityChecks(card, ability, cards).ability(ability, at)
    elif ability.timing in WATCHABLE and card.kind in KINDS_THAT_STAY:
        (at / "timing").fault(
            'This happens only to animals. Say which of them this card "watches".',
            "これは動物にだけ起こります。どの動物に反応するかを「watches」に書いてください。",
        )
    else:
        allowed = ", ".join(map(timing_word, timings))
        wrong = Text(
            en="This kind of card cannot have this timing.",
            ja="この種類のカードには、このタイミングを付けられません。",
        )
        missing = Text(en="It is missing.", ja="指定がありません。")
        choices = Text(en=f"The choices are {allowed}.", ja=f"選べるのは {allowed} です。")
        (at / "timing").report(joined(wrong if ability.timing else missing, choices))


class _AbilityChecks(EffectChecks):
    def ability(self, ability: pb.Ability, at: Place) -> None:
        timing = timing_word(self.timing)
        has_cost = bool(given(ability.cost))
        if ability.HasField("watches") and not self.watches(ability.watches, at / "watches"):
            return
        if ability.choose_one and self.timing in STRICT_TIMINGS:
            (at / "choose_one").fault(
                f"An ability that is {timing} cannot choose an effect.",
                f"{timing} の能力では、効果を選べません。",
            )
        elif ability.choose_one and len(ability.effects) == 1:
            (at / "choose_one").fault(
                "Give at least two effects to choose from.",
                "選択肢となる効果を2つ以上書いてください。",
            )
        for condition, place in at.each(ability, "conditions"):
            self.condition(condition, place)
        if has_cost and self.timing in _FREE:
            (at / "cost").fault(
                f"An ability that is {timing} cannot have a cost.",
                f"{timing} の能力には、コストを付けられません。",
            )
        elif has_cost:
            self.cost(ability.cost, at / "cost")
        elif ability.HasField("cost"):
            (at / "cost").fault(
                "This costs nothing, so leave it out.", "コストが何もないので、省いてください。"
            )
        if ability.may and self.timing in _FREE + AT_WILL:
            (at / "may").fault(
                f'An ability that is {timing} never asks, so it takes no "may".',
                f"{timing} の能力は使うかどうかを尋ねないので、「may」は付けられません。",
            )
        elif ability.may and not ability.effects:
            (at / "may").fault("An added cost cannot be declined.", "追加コストは断れません。")
        if ability.uses_per_turn and self.timing not in AT_WILL:
            (at / "uses_per_turn").fault(
                "Only optional and drop_zone abilities have this.",
                "これを持てるのは、optional と drop_zone の能力だけです。",
            )
        if not ability.effects and not (has_cost and self.timing == pb.TIMING_ON_PLAY):
            (at / "effects").fault(
                "An ability needs at least one effect.", "能力には効果が1つ以上必要です。"
            )
        self.pay(ability.cost)
        for effect, place in at.each(ability, "effects"):
            self.effect(effect, place)
            self.follow(effect)

    def watches(self, watched: pb.Selector, at: Place) -> bool:
        """Whether it looks somewhere that makes sense, without which `that` means nothing."""
        things = self.things(watched.of)
        if watched.of == pb.SCOPE_SELF:
            at.fault(
                'An ability with no "watches" already watches its own card.',
                "「watches」のない能力は、もともとそのカード自身に反応します。",
            )
        elif watched.of in (pb.SCOPE_FOE, pb.SCOPE_THAT) or not things & ALIVE:
            at.fault(
                'Watch animals or players, such as "your_animals", or equipment\'s "bearer".',
                "「your_animals」や装備品の「bearer」など、動物かプレイヤーを指定してください。",
            )
        elif not TIMINGS[self.timing].happens_to_players and (
            things is Thing.PLAYER or scope_of(watched).holds == ALIVE
        ):
            at.fault(
                "Only on_damage and on_effect_damage can watch players.",
                "プレイヤーに反応できるのは on_damage と on_effect_damage だけです。",
            )
        else:
            self.selector(watched, at, chooses=False)
            return True
        return False

    def cost(self, cost: pb.Cost, at: Place) -> None:
        if cost.energy and self.timing == pb.TIMING_ON_PLAY:
            (at / "energy").fault(
                "To make a card take more energy, use the effect change_cost.",
                "必要なエナジーを増やすには、効果 change_cost を使ってください。",
            )
        can_exhaust = self.watched or self.timing in _CAN_EXHAUST
        if cost.exhaust and not (self.card.kind == pb.KIND_ANIMAL and can_exhaust):
            timings = ", ".join(map(timing_word, _CAN_EXHAUST))
            (at / "exhaust").fault(
                f"Only an animal can do this, as it watches or in {timings}.",
                f"これができるのは動物だけで、「watches」を持つ能力か {timings} の能力に限ります。",
            )
        if cost.exclude_self and not self.is_dropped:
            (at / "exclude_self").fault(
                "Only drop_zone, on_drop and a card's own on_destroyed can do this.",
                "これができるのは、drop_zone、on_drop と、そのカード自身の on_destroyed だけです。",
            )
        if not cost.HasField("sacrifice"):
            return
        victims, at = cost.sacrifice, at / "sacrifice"
        if victims.of not in (pb.SCOPE_SELF, pb.SCOPE_YOUR_ANIMAL):
            at.fault(
                'A sacrifice is of "self" or "your_animal".',
                "sacrifice には「self」か「your_animal」を指定してください。",
            )
        elif self.things(victims.of) in (Thing.NOTHING, Thing.DROPPED):
            at.fault(
                "This card is not in play at this timing, so it cannot be sacrificed.",
                "このタイミングではこのカードは場にないので、sacrifice にできません。",
            )
        elif victims.random:
            (at / "random").fault(
                "A sacrifice is chosen, never picked at random.",
                "sacrifice は選ぶもので、ランダムにはできません。",
            )
        elif victims.of == pb.SCOPE_SELF and given(victims.where):
            (at / "where").fault(
                'A sacrifice of "self" takes no filter. Use a condition.',
                "「self」の sacrifice は絞り込めません。条件（conditions）を使ってください。",
            )
        else:
            self.selector(victims, at, chooses=victims.of == pb.SCOPE_YOUR_ANIMAL)
