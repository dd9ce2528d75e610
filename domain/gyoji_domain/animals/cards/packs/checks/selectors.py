"""Whether the selectors and filters of an ability can mean anything."""

from collections.abc import Mapping
from functools import cache

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.language import KINDS_THAT_STAY, Thing, scope_of
from gyoji_domain.animals.cards.packs.place import Place, given
from gyoji_domain.animals.cards.packs.scopes import ANIMAL_TRAITS, BOUNDED, Setting, kind_in
from gyoji_domain.animals.cards.packs.terms import terms_in
from gyoji_domain.parsing import closest, quote
from gyoji_domain.parsing.shorthand import enum_word

_WHY_ABSENT: dict[int, str] = {
    pb.SCOPE_UNSPECIFIED: "no_scope",
    pb.SCOPE_SELF: "no_self",
    pb.SCOPE_BEARER: "no_bearer",
    pb.SCOPE_FOE: "no_foe",
    pb.SCOPE_THAT: "no_that",
    pb.SCOPE_SAME: "no_same",
}
_ONLY_IN_PLAY = ("damaged", "exhausted", "counter", "bearer")
_OUT_OF_PLAY = Thing.DROPPED | Thing.HELD | Thing.IN_DECK


@cache
def scope_word(scope: int) -> str:
    return enum_word(pb.Scope.DESCRIPTOR, scope)


class SelectorChecks(Setting):
    def __init__(self, card: pb.Card, ability: pb.Ability, cards: Mapping[str, pb.Card]) -> None:
        super().__init__(card, ability)
        self.cards = cards

    def present(self, scope: int, at: Place) -> Thing:
        things = self.things(scope)
        if not things:
            at.fault(_WHY_ABSENT[scope])
        return things

    def selector(self, selector: pb.Selector, at: Place, chooses: bool, kind: int = 0) -> None:
        """Everything but whether the scope suits its use. `kind` is the only one that will do."""
        things = self.things(selector.of)
        word = scope_word(selector.of)
        if selector.count and not chooses:
            (at / "count").fault("needless_count", word=word)
        if selector.random and (not chooses or things is Thing.HELD):
            (at / "random").fault("needless_random", word=word)
        is_one_thing = selector.of in (pb.SCOPE_SELF, pb.SCOPE_BEARER, pb.SCOPE_FOE, pb.SCOPE_THAT)
        if selector.other and (is_one_thing or things in (Thing.PLAYER, Thing.IN_DECK)):
            (at / "other").fault("needless_other", word=word)
        if not selector.HasField("where"):
            return
        if given(selector.where) and things is Thing.PLAYER:
            (at / "where").fault("filters_players")
        else:
            self.filter(selector.where, at / "where", things, kind)

    def filter(self, where: pb.Filter, at: Place, things: Thing, kind: int = 0) -> None:
        kind = kind_in(things) or kind
        kinds = self.narrow(where, at, things, {kind} if kind else set(pb.Kind.values()))
        if len(where.any_of) == 1:
            (at / "any_of").fault("too_few_filters")
        for other, place in at.each(where, "any_of"):
            if other.any_of:
                (place / "any_of").fault("nested_any_of")
            elif not given(other):
                place.fault("empty_filter")
            else:
                self.narrow(other, place, things, set(kinds))

    def narrow(self, where: pb.Filter, at: Place, things: Thing, kinds: set[int]) -> set[int]:
        """Check a filter's own parts, and return those of the kinds that can match them."""
        parts = given(where)
        for part in parts:
            if part == "card" and where.card not in self.cards:
                self.unknown_card(where.card, at / part)
            elif part == "tag" and where.tag not in (tags := terms_in(self.cards).tags):
                (at / part).fault("unknown_tag", closest(where.tag, tags), name=quote(where.tag))
            elif not kinds & (matching := self.kinds_matching(where, part)):
                (at / part).fault("nothing_matches")
            else:
                kinds &= matching
            if part == "counter":
                self.counter(where.counter, at / part)
            if part in _ONLY_IN_PLAY and things & _OUT_OF_PLAY and Thing.ANIMAL not in things:
                (at / part).fault("only_in_play", part=part)
        for low, high in ((f"min_{stat}", f"max_{stat}") for stat in BOUNDED):
            if high in parts and getattr(where, low) > getattr(where, high):
                (at / low).fault("minimum_above_maximum", high=high)
        return kinds

    def kinds_matching(self, where: pb.Filter, part: str) -> set[int]:
        match part:
            case "kind" if where.kind == pb.KIND_ITEM:
                return {pb.KIND_ITEM, pb.KIND_EQUIPMENT}
            case "kind":
                return {where.kind}
            case "card":
                return {self.cards[where.card].kind}
            case "colour":
                return {pb.KIND_ENERGY}
            case "bearer":
                return {pb.KIND_EQUIPMENT}
            case "counter":
                return set(KINDS_THAT_STAY)
            case "exhausted":
                return {pb.KIND_ANIMAL, pb.KIND_ENERGY}
        return {pb.KIND_ANIMAL} if part in ANIMAL_TRAITS else set(pb.Kind.values())

    def counter(self, name: str, at: Place) -> None:
        if name not in (known := terms_in(self.cards).counters):
            at.fault("unknown_counter", closest(name, known), name=quote(name))

    def unknown_card(self, card_id: str, at: Place) -> None:
        at.fault("unknown_card", closest(card_id, self.cards), name=quote(card_id))

    def chooses(self, selector: pb.Selector, effect: str) -> bool:
        return scope_of(selector).chooses or effect == "charge"
