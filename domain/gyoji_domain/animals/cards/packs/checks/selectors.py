"""Whether the selectors and filters of an ability can mean anything."""

from collections.abc import Mapping
from functools import cache

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.animals.cards.language import KINDS_THAT_STAY, Thing, scope_of
from gyoji_domain.animals.cards.packs.place import Place, given
from gyoji_domain.animals.cards.packs.scopes import (
    ANIMAL_TRAITS,
    BOUNDED,
    Setting,
    kind_in,
)
from gyoji_domain.animals.cards.packs.terms import terms_in
from gyoji_domain.parsing import closest, quote
from gyoji_domain.parsing.shorthand import enum_word

_WHY_ABSENT: dict[int, Text] = {
    pb.SCOPE_UNSPECIFIED: Text(
        en='Say where to look, with "of".', ja="どこから探すかを「of」に書いてください。"
    ),
    pb.SCOPE_SELF: Text(
        en='This card is not in play at this timing, so "self" is nothing.',
        ja="このタイミングではこのカードは場にないので、「self」は何も指しません。",
    ),
    pb.SCOPE_BEARER: Text(
        en='Only equipment that is in play has a "bearer".',
        ja="「bearer」があるのは、場にある装備品だけです。",
    ),
    pb.SCOPE_FOE: Text(
        en='Only on_attack, on_battle and on_kill abilities have a "foe".',
        ja="「foe」があるのは、on_attack、on_battle、on_kill の能力だけです。",
    ),
    pb.SCOPE_THAT: Text(
        en='Only an ability that "watches" has a "that".',
        ja="「that」があるのは、「watches」を持つ能力だけです。",
    ),
    pb.SCOPE_SAME: Text(
        en='"same" needs an earlier effect or a sacrifice, and is not for continuous.',
        ja="「same」には先行する効果か sacrifice が必要です。continuous では使えません。",
    ),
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
            at.report(_WHY_ABSENT[scope])
        return things

    def selector(self, selector: pb.Selector, at: Place, chooses: bool, kind: int = 0) -> None:
        """Everything but whether the scope suits its use. `kind` is the only one that will do."""
        things = self.things(selector.of)
        word = scope_word(selector.of)
        if selector.count and not chooses:
            (at / "count").fault(
                f'Nothing is chosen from "{word}" here, so it takes no count.',
                f"ここでは「{word}」から何も選ばないので、count は付けられません。",
            )
        if selector.random and (not chooses or things is Thing.HELD):
            (at / "random").fault(
                f'Nothing can be picked at random from "{word}" here.',
                f"ここでは「{word}」からランダムに選べません。",
            )
        is_one_thing = selector.of in (pb.SCOPE_SELF, pb.SCOPE_BEARER, pb.SCOPE_FOE, pb.SCOPE_THAT)
        if selector.other and (is_one_thing or things in (Thing.PLAYER, Thing.IN_DECK)):
            (at / "other").fault(
                f'"other" means nothing for "{word}".',
                f"「{word}」に「other」を付けても意味がありません。",
            )
        if not selector.HasField("where"):
            return
        if given(selector.where) and things is Thing.PLAYER:
            (at / "where").fault(
                "Players pass any filter, so leave it out.",
                "プレイヤーは絞り込めないので、省いてください。",
            )
        else:
            self.filter(selector.where, at / "where", things, kind)

    def filter(self, where: pb.Filter, at: Place, things: Thing, kind: int = 0) -> None:
        kind = kind_in(things) or kind
        kinds = self.narrow(where, at, things, {kind} if kind else set(pb.Kind.values()))
        if len(where.any_of) == 1:
            (at / "any_of").fault(
                "Give at least two filters to choose from.", "絞り込みを2つ以上書いてください。"
            )
        for other, place in at.each(where, "any_of"):
            if other.any_of:
                (place / "any_of").fault(
                    "An any_of cannot hold another. Make them one list.",
                    "any_of の中に any_of は書けません。1つのリストにまとめてください。",
                )
            elif not given(other):
                place.fault(
                    "An empty filter matches every card, so leave any_of out.",
                    "空の絞り込みはすべてのカードに一致するので、any_of を省いてください。",
                )
            else:
                self.narrow(other, place, things, set(kinds))

    def narrow(self, where: pb.Filter, at: Place, things: Thing, kinds: set[int]) -> set[int]:
        """Check a filter's own parts, and return those of the kinds that can match them."""
        parts = given(where)
        for part in parts:
            if part == "card" and where.card not in self.cards:
                self.unknown_card(where.card, at / part)
            elif part == "tag" and where.tag not in (tags := terms_in(self.cards).tags):
                (at / part).fault(
                    f"No card has the tag {quote(where.tag)}.",
                    f"タグ{quote(where.tag)}を持つカードはありません。",
                    closest(where.tag, tags),
                )
            elif not kinds & (matching := self.kinds_matching(where, part)):
                (at / part).fault(
                    "No card here can match this together with the rest.",
                    "これとほかの指定を同時に満たすカードはありません。",
                )
            else:
                kinds &= matching
            if part == "counter":
                self.counter(where.counter, at / part)
            if part in _ONLY_IN_PLAY and things & _OUT_OF_PLAY and Thing.ANIMAL not in things:
                (at / part).fault(
                    f'Only cards in play can match "{part}".',
                    f"「{part}」に一致するのは、場のカードだけです。",
                )
        for low, high in ((f"min_{stat}", f"max_{stat}") for stat in BOUNDED):
            if high in parts and getattr(where, low) > getattr(where, high):
                (at / low).fault(
                    f"This is above {high}, so nothing can match.",
                    f"{high} より大きいので、何にも一致しません。",
                )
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
            at.fault(
                f"No card adds a counter called {quote(name)}.",
                f"{quote(name)}というカウンターを置くカードはありません。",
                closest(name, known),
            )

    def unknown_card(self, card_id: str, at: Place) -> None:
        at.fault(
            f"There is no card with the id {quote(card_id)}.",
            f"IDが{quote(card_id)}のカードはありません。",
            closest(card_id, self.cards),
        )

    def chooses(self, selector: pb.Selector, effect: str) -> bool:
        return scope_of(selector).chooses or effect == "charge"
