"""Whether an effect suits its ability, and its target suits it."""

from functools import cache

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.animals.cards.language import (
    ALIVE,
    STRICT_TIMINGS,
    VERBS,
    Thing,
    scope_of,
    target_of,
)
from gyoji_domain.animals.cards.packs.checks.amounts import AmountChecks
from gyoji_domain.animals.cards.packs.checks.selectors import scope_word
from gyoji_domain.animals.cards.packs.place import Place, given
from gyoji_domain.animals.cards.packs.words import is_constant
from gyoji_domain.parsing import closest, quote
from gyoji_domain.parsing.shorthand import enum_word

_LASTING = ", ".join(kind for kind, verb in VERBS.items() if verb.lasts)
_ONLY_SCOPES = {
    "revive": (pb.SCOPE_YOUR_DROP_ZONE, pb.SCOPE_SELF, pb.SCOPE_THAT),
    "charge": (pb.SCOPE_YOUR_HAND, pb.SCOPE_YOUR_DROP_ZONE),
}
_ONLY_KIND = {"revive": pb.KIND_ANIMAL, "charge": pb.KIND_ENERGY}
_SEARCH_FINDS: dict[int, int] = {
    pb.ZONE_UNSPECIFIED: 0,
    pb.ZONE_HAND: 0,
    pb.ZONE_DROP: 0,
    pb.ZONE_BATTLE: pb.KIND_ANIMAL,
    pb.ZONE_ENERGY: pb.KIND_ENERGY,
}
_THING_NAMES = {
    Thing.ANIMAL: Text(en="animals in play", ja="場の動物"),
    Thing.PLAYER: Text(en="players", ja="プレイヤー"),
    Thing.EQUIPMENT: Text(en="equipment", ja="装備品"),
    Thing.ENERGY: Text(en="energy", ja="エナジー"),
    Thing.FIELD: Text(en="the field", ja="フィールド"),
    Thing.DROPPED: Text(en="cards in a drop zone", ja="ドロップゾーンのカード"),
    Thing.HELD: Text(en="cards in hand", ja="手札"),
    Thing.IN_DECK: Text(en="cards in a deck", ja="山札のカード"),
    Thing.GONE: Text(en="cards that have already left", ja="すでに離れたカード"),
}


@cache
def timing_word(timing: int) -> str:
    return enum_word(pb.Timing.DESCRIPTOR, timing)


def _name(things: Thing) -> Text:
    names = [_THING_NAMES[thing] for thing in things]
    return Text(en=" or ".join(n.en for n in names), ja="か".join(n.ja for n in names))


class EffectChecks(AmountChecks):
    def effect(self, effect: pb.Effect, at: Place) -> None:
        kind = effect.WhichOneof("kind")
        if kind is None:
            at.fault("no_deed")
            return
        timing = timing_word(self.timing)
        if self.timing in STRICT_TIMINGS and self.timing not in VERBS[kind].also_in:
            allowed = [name for name, verb in VERBS.items() if self.timing in verb.also_in]
            (at / kind).fault("effect_not_in_timing", timing=timing, allowed=", ".join(allowed))
            return
        if kind == "change_cost" and self.timing not in STRICT_TIMINGS:
            (at / kind).fault("cost_changed_too_late")
            return
        if effect.duration and not VERBS[kind].lasts:
            (at / "duration").fault("needless_duration", allowed=_LASTING)
        elif effect.duration and self.timing == pb.TIMING_CONTINUOUS:
            (at / "duration").fault("continuous_duration")
        if effect.conditions and kind == "change_cost":
            (at / "conditions").fault("conditions_on_change_cost")
        for condition, place in at.each(effect, "conditions"):
            self.condition(condition, place)
        self.detail(effect, kind, at / kind)
        takes_target = VERBS[kind].default_target or kind == "damage"
        if takes_target or (kind == "change_cost" and self.timing == pb.TIMING_CONTINUOUS):
            self.target(effect, kind, at / "target")
        elif effect.HasField("target"):
            (at / "target").fault("needless_target", kind=kind)
        elif isinstance(getattr(effect, kind), pb.Selector):
            self.target(effect, kind, at / kind)

    def detail(self, effect: pb.Effect, kind: str, at: Place) -> None:
        detail = getattr(effect, kind)
        if isinstance(detail, pb.Amount):
            self.some(detail, at, signed=kind == "change_cost")
        elif kind == "boost":
            self.amount(detail.attack, at / "attack", signed=True)
            self.amount(detail.health, at / "health", signed=True)
            if not (given(detail.attack) or given(detail.health)):
                at.fault("empty_boost")
        elif kind == "grant" and not detail:
            at.fault("no_keyword")
        elif kind == "transform" and detail not in self.cards:
            self.unknown_card(detail, at)
        elif kind == "transform" and self.cards[detail].kind != pb.KIND_ANIMAL:
            at.fault("becomes_no_animal", name=quote(detail))
        elif kind in ("search", "look"):
            if kind == "look":
                self.look(detail, at)
            if detail.to not in _SEARCH_FINDS:
                (at / "to").fault("bad_destination", kind=kind)
            self.filter(detail.where, at / "where", Thing.IN_DECK, _SEARCH_FINDS.get(detail.to, 0))
        elif kind == "summon":
            self.summon(detail, at)
        elif isinstance(detail, pb.Counters):
            self.counters(detail, at)

    def counters(self, counters: pb.Counters, at: Place) -> None:
        if counters.HasField("count"):
            self.some(counters.count, at / "count")
        if counters.name.en:
            self.counter(counters.name.en, at / "name")
        else:
            (at / "name").fault("counter_without_a_name")

    def look(self, look: pb.Look, at: Place) -> None:
        if not look.top:
            (at / "top").fault("look_without_top")
        elif look.count > look.top:
            (at / "count").fault("takes_more_than_seen")
        elif look.HasField("count") and not look.count and (look.to or given(look.where)):
            (at / "count").fault("filters_what_is_not_taken")

    def some(self, amount: pb.Amount, at: Place, signed: bool = False) -> None:
        self.amount(amount, at, signed)
        if is_constant(amount) and not amount.value:
            at.fault("amount_of_0")

    def summon(self, summon: pb.Summon, at: Place) -> None:
        if summon.HasField("count"):
            self.some(summon.count, at / "count")
        if summon.token not in self.cards:
            near = closest(summon.token, (id for id, card in self.cards.items() if card.token))
            (at / "token").fault("unknown_token", near, name=quote(summon.token))
        elif not self.cards[summon.token].token:
            (at / "token").fault("not_a_token", name=quote(summon.token))

    def target(self, effect: pb.Effect, kind: str, at: Place) -> None:
        target = target_of(effect)
        word, scope, works_on = scope_word(target.of), scope_of(target), VERBS[kind].works_on
        if self.timing == pb.TIMING_CONTINUOUS:
            works_on &= ~Thing.EQUIPMENT
        if not effect.HasField("target") and kind in ("damage", "change_cost"):
            at.fault("no_target", kind=kind)
        elif not (things := self.present(target.of, at)):
            return
        elif not things & works_on:
            wanted, found = _name(works_on), _name(things)
            at.fault("wrong_target", kind=kind, wanted=wanted, word=word, found=found)
        elif target.of not in (only := _ONLY_SCOPES.get(kind, (target.of,))):
            scopes = [*map(scope_word, only)]
            at.fault(
                "wrong_scope",
                kind=kind,
                scopes=Text(en=" or ".join(scopes), ja=" か ".join(scopes)),
            )
        elif scope.holds == ALIVE and ALIVE not in works_on:
            at.fault(
                "aims_at_players_too", "enemy_animal" if scope.side else "any_animal", word=word
            )
        elif self.timing == pb.TIMING_CONTINUOUS and scope.chooses:
            at.fault("continuous_choice", scope.counted_as)
        elif kind == "revive" and target.of == pb.SCOPE_SELF and not self.can_come_back():
            at.fault("cannot_revive_itself")
        elif (
            kind == "revive"
            and target.of == pb.SCOPE_THAT
            and self.watched == pb.SCOPE_ENEMY_ANIMALS
        ):
            at.fault("revives_an_enemy")
        else:
            self.selector(target, at, self.chooses(target, kind), _ONLY_KIND.get(kind, 0))

    def can_come_back(self) -> bool:
        return self.card.kind == pb.KIND_ANIMAL and not self.card.token
