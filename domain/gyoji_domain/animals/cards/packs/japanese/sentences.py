"""Cards, abilities and effects as Japanese sentences."""

from collections.abc import Mapping, Sequence

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.language import TIMINGS, VERBS, Thing, target_of
from gyoji_domain.animals.cards.packs import words
from gyoji_domain.animals.cards.packs.japanese.phrases import Phrases, name_of
from gyoji_domain.animals.cards.packs.terms import terms_in

_REST: dict[int, str] = {
    pb.REST_BOTTOM: "山札の下に置く",
    pb.REST_TOP: "山札の上に戻す",
    pb.REST_DROP: "ドロップゾーンに置く",
}
_DURATIONS: dict[int, str] = {
    pb.DURATION_UNSPECIFIED: "",
    pb.DURATION_TURN: "このターンの終わりまで、",
    pb.DURATION_NEXT_TURN: "次のターンの終わりまで、",
}
_FOUND_GOES: dict[int, tuple[int, str]] = {
    pb.ZONE_BATTLE: (pb.KIND_ANIMAL, "バトルゾーンに出し"),
    pb.ZONE_ENERGY: (pb.KIND_ENERGY, "消耗した状態でエナジーゾーンに置き"),
    pb.ZONE_DROP: (0, "ドロップゾーンに置き"),
}
_BEARERS: dict[int, str] = {
    pb.BEARER_UNSPECIFIED: "自分か自分の動物",
    pb.BEARER_ANIMAL: "自分の動物",
    pb.BEARER_PLAYER: "自分",
}
_GOING_ON = {"ある": "あり", "いる": "おり", "ない": "なく", "する": "し"}


def heading(card: pb.Card, cards: Mapping[str, pb.Card]) -> list[str]:
    """The lines above a card's abilities."""
    names = "、".join(tag.ja or terms_in(cards).tags.get(tag.en) or tag.en for tag in card.tags)
    return _nature(card, cards) + [f"タグ：{names}"] * bool(names)


def _nature(card: pb.Card, cards: Mapping[str, pb.Card]) -> list[str]:
    keywords = "".join(words.KEYWORDS[keyword].ja for keyword in card.keywords)
    match card.kind:
        case pb.KIND_ANIMAL:
            what = Phrases(card, pb.Ability(), {}).noun(pb.Filter(diet=card.diet, group=card.group))
            what = "絶滅した" * card.extinct + what + "（トークン）" * card.token
            return [line for line in (what, keywords) if line]
        case pb.KIND_ENERGY:
            return [f"{words.COLOURS[card.colour].ja}エナジー"]
        case pb.KIND_FIELD if own := card.own_terrain.en:
            return [f"フィールド：{terms_in(cards).terrains.get(own) or own}"]
        case pb.KIND_FIELD:
            return [f"フィールド：{words.TERRAINS[card.terrain].ja}"]
        case pb.KIND_EQUIPMENT:
            lines = [f"装備品（{_BEARERS[card.worn_by]}に装備）"]
            if (card.attack or card.health) and card.worn_by != pb.BEARER_PLAYER:
                lines.append(f"装備している動物を+{card.attack}/+{card.health}する。")
            if card.attack and card.worn_by != pb.BEARER_ANIMAL:
                lines.append(f"自分が装備している間、自分の攻撃力を+{card.attack}する。")
            if card.health and card.worn_by != pb.BEARER_ANIMAL:
                life = f"ライフを{card.health}"
                lines.append(f"自分が装備すると{life}得て、外れると{life}失う。")
            if keywords:
                lines.append(f"装備している動物は{keywords}を持つ。")
            return lines
    return [words.KINDS[card.kind].ja]


class Sentences(Phrases):
    def ability(self, ability: pb.Ability) -> str:
        name = ability.name.ja or ability.name.en
        label = TIMINGS[self.timing].ja.format(uses=ability.uses_per_turn or 1)
        if self.watched:
            label = f"{self.watched_one(ability.watches)}が{label}"
        return f"{name and f'《{name}》'}【{label}】{self.body(ability)}"

    def option(self, ability: pb.Ability, place: int) -> str:
        self.pay(ability.cost)
        return self.effect(ability.effects[place]).removesuffix("。")

    def body(self, ability: pb.Ability) -> str:
        condition, cost = self.provided(ability.conditions), self.cost(ability.cost)
        self.pay(ability.cost)
        effects = "次から1つを選ぶ：" * ability.choose_one
        for number, effect in enumerate(ability.effects, 1):
            effects += f"（{number}）" * ability.choose_one + self.effect(effect)
            self.follow(effect)
        if not effects:
            return f"{condition}追加コストとして、{cost}。"
        if cost and self.timing in (pb.TIMING_OPTIONAL, pb.TIMING_DROP_ZONE):
            return f"{condition}コストとして、{cost}。その後、{effects}"
        if cost:
            return f"{condition}{cost}ことができる。そうしたなら、{effects}"
        if ability.may:
            return f"{condition}次を行ってもよい：{effects}"
        if condition and len(ability.effects) > 1 and not ability.choose_one:
            return f"{condition}次のすべてを行う：{effects}"
        return condition + effects

    def provided(self, conditions: Sequence[pb.Condition]) -> str:
        if not conditions:
            return ""
        *earlier, last = map(self.condition, conditions)
        clauses = "".join(f"{text[:-2]}{_GOING_ON[text[-2:]]}、かつ" for text in earlier) + last
        if self.timing == pb.TIMING_CONTINUOUS:
            return f"{clauses}間、".replace("である間", "の間")
        return f"{clauses.removesuffix('である')}なら、"

    def cost(self, cost: pb.Cost) -> str:
        # Each part has the ending that goes on to the next, and the one that ends the list.
        parts = (
            (cost.energy, f"エナジー{words.circled(cost.energy)}を支払", "い", "う"),
            (cost.exhaust, "この動物を消耗させ", "", "る"),
            (cost.discard, f"手札を{cost.discard}枚ドロップ", "し", "する"),
            (cost.life, f"ライフを{cost.life}支払", "い", "う"),
            (cost.sacrifice.of, f"{self.target(cost.sacrifice)}を破壊", "し", "する"),
            (cost.exclude_self, "ドロップゾーンのこのカードを排除", "し", "する"),
        )
        due = [part[1:] for part in parts if part[0]]
        ends = [stem + last for stem, _, last in due[-1:]]
        return "、".join([stem + onward for stem, onward, _ in due[:-1]] + ends)

    def effect(self, effect: pb.Effect) -> str:
        text = self.provided(effect.conditions) + _DURATIONS[effect.duration] + self.deed(effect)
        meanings = [f"{x}は{self.quantity(amount)}。" for x, amount in self.take_unknowns()]
        return f"{text}。{''.join(meanings)}"

    def deed(self, effect: pb.Effect) -> str:
        selector = target_of(effect)
        target = self.target(selector)
        match kind := effect.WhichOneof("kind"):
            case "damage":
                each = "それぞれ" if self.is_many(selector) else ""
                return f"{target}に{each}{self.number(effect.damage)}の効果ダメージを与える"
            case "heal" if self.things(selector.of) is Thing.PLAYER:
                return f"{target}のライフを{self.number(effect.heal)}回復する"
            case "heal":
                return f"{target}を{self.number(effect.heal)}回復する"
            case "boost":
                return f"{target}を{self.stat_change(effect.boost)}する"
            case "grant":
                verb = "持つ" if self.timing == pb.TIMING_CONTINUOUS else "得る"
                return f"{target}は{words.KEYWORDS[effect.grant].ja}を{verb}"
            case "draw" | "discard" | "mill":
                return self.card_move(kind, self.number(getattr(effect, kind)), selector)
            case "search":
                return self.search(effect.search)
            case "look":
                return self.look(effect.look)
            case "prevent":
                return f"{target}が受けるダメージを毎回{self.number(effect.prevent)}軽減する"
            case "transform":
                card = self.cards[effect.transform]
                what = f"{name_of(card)}{'トークン' * card.token}（{card.attack}/{card.health}）"
                return f"{target}を{what}に変身させる"
            case "return_to_hand":
                return f"{target}を{'' if words.is_yours(selector) else '持ち主の'}手札に戻す"
            case "revive":
                origin = "ドロップゾーンの" if selector.of == pb.SCOPE_SELF else ""
                return f"{origin}{self.target(selector, pb.KIND_ANIMAL)}をバトルゾーンに出す"
            case "charge":
                return f"{self.target(selector, pb.KIND_ENERGY)}をエナジーゾーンに置く"
            case "summon":
                count = self.how_many(effect.summon)
                token = self.cards[effect.summon.token]
                what = f"{name_of(token)}トークン（{token.attack}/{token.health}）"
                return f"{what}を{count}体、自分のバトルゾーンに出す"
            case "add_counters" | "remove_counters":
                counters, each = getattr(effect, kind), "それぞれ" * self.is_many(selector)
                what = f"{each}{self.counter_name(counters.name.en)}を{self.how_many(counters)}個"
                return f"{target}に{what}置く" if "add" in kind else f"{target}から{what}取り除く"
            case "change_cost":
                verb = "減らす" if effect.change_cost.value < 0 else "増やす"
                subject = target if selector.of else "このカード"
                return f"{subject}のコストを{self.number(effect.change_cost)}{verb}"
            case "restrain" if self.may_be_player(selector.of):
                target += "（動物に限る）"
        return VERBS[str(kind)].ja.format(target=target)

    def card_move(self, kind: str, number: str, players: pb.Selector) -> str:
        deed = {
            "draw": f"カードを{number}枚引く",
            "discard": f"手札を{number}枚選んでドロップする",
            "mill": f"山札の上から{number}枚をドロップゾーンに置く",
        }[kind]
        if players.of == pb.SCOPE_YOU:
            return deed if kind == "draw" else f"自分の{deed}"
        only = "" if self.things(players.of) is Thing.PLAYER else "（プレイヤーに限る）"
        return f"{self.target(players)}{only}は{deed}"

    def search(self, search: pb.Search) -> str:
        return f"自分の山札から{self.finding(search, '探し')}、山札をシャッフルする"

    def look(self, look: pb.Look) -> str:
        seen, rest = f"自分の山札の上から{look.top}枚を見て、", _REST[look.rest or pb.REST_BOTTOM]
        if not words.taken(look):
            return seen + rest
        return f"{seen}その中から{self.finding(look, '選び')}、残りを{rest}"

    def finding(self, finding: pb.Search | pb.Look, verb: str) -> str:
        kind, placing = _FOUND_GOES.get(finding.to, (0, "手札に加え"))
        show = "公開して" if finding.where.ByteSize() else ""
        return (
            f"{self.noun(finding.where, kind)}を{words.taken(finding)}枚まで{verb}、{show}{placing}"
        )
