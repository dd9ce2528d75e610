"""Selectors, filters, amounts and conditions as Japanese phrases."""

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.language import ALIVE, Thing, scope_of
from gyoji_domain.animals.cards.packs import words
from gyoji_domain.animals.cards.packs.place import given
from gyoji_domain.animals.cards.packs.scopes import BOUNDED, kind_in
from gyoji_domain.animals.cards.packs.terms import terms_in

_BORNE: dict[int, str] = {
    pb.BEARER_ANIMAL: "動物が装備している",
    pb.BEARER_PLAYER: "プレイヤーが装備している",
}
_BATTLE_ZONES = (pb.SCOPE_YOUR_ANIMALS, pb.SCOPE_ENEMY_ANIMALS)
_STATES = {
    "exhausted": ("消耗していない", "消耗している"),
    "damaged": ("ダメージを受けていない", "ダメージを受けている"),
    "extinct": ("現生の", "絶滅した"),
}


def within(low: int | None, high: int | None, counter: str = "") -> str:
    if low == high or high == 0:
        return f"{high}{counter}"
    least = "" if low is None else f"{low}{counter}以上"
    return least + ("" if high is None else f"{high}{counter}以下")


def name_of(card: pb.Card) -> str:
    return f"「{card.name.ja or card.name.en}」"


class Phrases(words.Writer):
    def noun(self, where: pb.Filter, kind: int = 0, whose: str = "") -> str:
        """Such as 【飛行】を持つ自分のコスト3以下の肉食動物."""
        parts = given(where)
        # 自分の他のタグを持つ動物 would read as "my other tag".
        text = self.having(where) + whose
        for stat, label in zip(BOUNDED, ("コスト", "攻撃力", "体力"), strict=True):
            low, high = words.bounds(where, f"min_{stat}", f"max_{stat}")
            if (low, high) != (None, None):
                text += f"{label}{within(low, high)}の"
        for part, names in _STATES.items():
            text += names[getattr(where, part)] if part in parts else ""
        diet = words.DIETS[where.diet].ja if where.diet else ""
        if where.group:
            text += (diet and f"{diet}の") + words.GROUPS[where.group].ja
        elif diet or where.colour or not where.card:
            colour = words.COLOURS[where.colour].ja if where.colour else ""
            text += diet + colour + words.KINDS[words.kind_of(where, kind)].ja
        text += name_of(self.cards[where.card]) if where.card else ""
        others = "、または".join(
            self.noun(other, words.kind_of(where, kind)) for other in where.any_of
        )
        return f"{text}（{others}）" if others else text

    def having(self, where: pb.Filter) -> str:
        held = []
        if where.tag:
            held.append(f"タグ「{terms_in(self.cards).tags.get(where.tag) or where.tag}」")
        if where.keyword:
            held.append(words.KEYWORDS[where.keyword].ja)
        has = f"{'と'.join(held)}を持つ" if held else ""
        marked = f"{self.counter_name(where.counter)}が置かれている" if where.counter else ""
        return "、".join(filter(None, (marked, _BORNE.get(where.bearer), has)))

    def counter_name(self, name: str) -> str:
        return f"「{terms_in(self.cards).counters.get(name) or name}」カウンター"

    def members(self, selector: pb.Selector, kind: int = 0) -> str:
        things, place, zone = self.things(selector.of), scope_of(selector).ja, ""
        if self.having(selector.where) and things & (Thing.DROPPED | Thing.HELD) and place:
            zone, place = f"{place.removesuffix('の')}にある、", ""
        whose = place + "他の" * selector.other
        noun = zone + self.noun(selector.where, kind_in(things) or kind, whose)
        # 相手のダメージを受けている動物 would read as "hurt by the opponent's damage".
        if place and selector.where.HasField("damaged"):
            state = _STATES["damaged"][selector.where.damaged]
            noun = f"{noun.replace(state, '', 1)}（{state}もの）"
        return noun

    def counter(self, selector: pb.Selector) -> str:
        return "体" if Thing.ANIMAL in self.things(selector.of) else "枚"

    def pronoun(self, scope: int) -> str:
        things = self.things(scope)
        match scope:
            case pb.SCOPE_BEARER:
                return "装備者"
            case pb.SCOPE_THAT if self.timing == pb.TIMING_ON_KILL:
                return "破壊した側の動物"
            case pb.SCOPE_THAT:
                nouns = {Thing.PLAYER: "プレイヤー", Thing.ANIMAL | Thing.PLAYER: "対象"}
                # After an effect, その動物 is what the effect worked on.
                return ("誘発させた" if self.same else "その") + nouns.get(things, "動物")
            case pb.SCOPE_FOE if things is Thing.GONE:
                return "破壊された動物"
            case pb.SCOPE_FOE if self.watched and things is Thing.ANIMAL:
                return f"{self.pronoun(pb.SCOPE_THAT)}のバトル相手"
            case pb.SCOPE_FOE:
                return "バトル相手" if things is Thing.ANIMAL else "攻撃対象"
            case pb.SCOPE_FIELD:
                return "フィールド"
            case pb.SCOPE_SAME:
                noun = {Thing.ANIMAL: "動物", Thing.PLAYER: "プレイヤー"}.get(things, "カード")
                noun = "対象" if things == Thing.ANIMAL | Thing.PLAYER else noun
                return ("それらの" if self.same_is_many else "その") + noun
        return f"この{words.KINDS[kind_in(things)].ja}"

    def qualifying(self, selector: pb.Selector) -> str:
        other = "このカード以外の" * selector.other
        noun = self.noun(selector.where, kind_in(self.things(selector.of)), other)
        player = "プレイヤーか" if self.may_be_player(selector.of) else ""
        return player + noun

    def target(self, selector: pb.Selector, kind: int = 0) -> str:
        if (scope := scope_of(selector)).holds is Thing.PLAYER:
            return scope.ja
        if selector.of in words.PRONOUNS:
            is_narrowed = given(selector.where) or selector.other
            only = f"（{self.qualifying(selector)}に限る）" if is_narrowed else ""
            return self.pronoun(selector.of) + only
        members = self.members(selector, kind)
        if not scope.chooses and not kind:
            return f"{members}すべて"
        count = selector.count or 1
        if scope.holds == ALIVE:
            if count == 1 and not selector.random:
                return f"{members}1体か{'相手プレイヤー' if scope.side else 'プレイヤー1人'}"
            among = f"{members}と{'相手' * bool(scope.side)}プレイヤー"
            return f"{among}から{'ランダムに' * selector.random}選んだ対象{count}つ"
        most = "まで" if selector.of == pb.SCOPE_YOUR_HAND else ""
        chosen = f"{members}{count}{self.counter(selector)}{most}"
        return f"ランダムに選んだ{chosen}" if selector.random else chosen

    def watched_one(self, selector: pb.Selector) -> str:
        if selector.of == pb.SCOPE_BOTH_PLAYERS:
            return "いずれかのプレイヤー"
        if (scope := scope_of(selector)).holds is Thing.PLAYER or selector.of in words.PRONOUNS:
            return self.target(selector)
        if scope.holds == ALIVE:
            return f"{self.members(selector)}か{'相手' * bool(scope.side)}プレイヤー"
        return self.members(selector).replace("お互いの", "", selector.of == pb.SCOPE_ALL_ANIMALS)

    def tally(self, selector: pb.Selector) -> str:
        if selector.of not in words.PRONOUNS:
            return f"{self.members(selector)}の数"
        if selector.of == pb.SCOPE_SAME and self.same_is_many:
            return f"{self.target(selector)}の数"
        return f"〈{self.holds(selector, True)}なら1、そうでなければ0〉"

    def holds(self, selector: pb.Selector, is_so: bool) -> str:
        subject = self.pronoun(selector.of)
        if given(selector.where) or selector.other:
            return f"{subject}が{self.qualifying(selector)}{'である' if is_so else 'でない'}"
        return f"{subject}が{'存在する' if is_so else '存在しない'}"

    def quantity(self, amount: pb.Amount) -> str:
        if amount.HasField("per"):
            text = self.tally(amount.per)
        elif amount.counter:
            holder = self.pronoun(amount.of or pb.SCOPE_SELF)
            text = f"{holder}の{self.counter_name(amount.counter)}の数"
        elif amount.stat == pb.STAT_LIFE:
            text = "相手のライフ" if amount.of == pb.SCOPE_OPPONENT else "自分のライフ"
        else:
            total = "の合計" if amount.of == pb.SCOPE_SAME and self.same_is_many else ""
            whose = self.pronoun(amount.of or pb.SCOPE_SELF)
            text = f"{whose}の{words.STATS[amount.stat].ja}{total}"
        times = f"の{abs(amount.value)}倍" if abs(amount.value) > 1 else ""
        return text + times + (f"（最大{amount.limit}）" if amount.limit else "")

    def condition(self, condition: pb.Condition) -> str:
        """A clause that なら or 間 can follow."""
        if condition.field == pb.TERRAIN_ANY:
            return "フィールドがある"
        if condition.field:
            return f"フィールドが{words.TERRAINS[condition.field].ja}である"
        if own := condition.own_field:
            return f"フィールドが{terms_in(self.cards).terrains.get(own) or own}である"
        if condition.turn:
            return f"{'自分' if condition.turn == pb.TURN_YOURS else '相手'}のターンである"
        low, high = words.condition_bounds(condition)
        counted = condition.count
        if condition.HasField("amount"):
            return f"{self.quantity(condition.amount)}が{within(low, high)}である"
        is_some, is_none = (low, high) == (1, None), high == 0
        if counted.of in words.PRONOUNS:
            if (is_some or is_none) and not self.is_many(counted):
                return self.holds(counted, is_some)
            return f"{self.tally(counted)}が{within(low, high)}である"
        counter = self.counter(counted)
        if is_some or is_none:
            verbs = ("いない", "いる") if counter == "体" else ("ない", "ある")
            if counted.of in _BATTLE_ZONES and counted.where.HasField("damaged"):
                noun = self.noun(counted.where, pb.KIND_ANIMAL) + "が" + "他に" * counted.other
                return f"{scope_of(counted).ja}バトルゾーンに{noun}{verbs[is_some]}"
            return f"{self.members(counted)}が{verbs[is_some]}"
        return f"{self.members(counted)}が{within(low, high, counter)}である"
