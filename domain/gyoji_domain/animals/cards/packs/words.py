"""The game's terms in both languages, and what the two writers of rules text share."""

from collections.abc import Mapping
from typing import NamedTuple

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.language import VERBS, Thing, scope_of, target_of
from gyoji_domain.animals.cards.packs.place import given
from gyoji_domain.animals.cards.packs.scopes import ANIMAL_TRAITS, Setting, bearers


class Word(NamedTuple):
    en: str
    ja: str


KINDS: dict[int, Word] = {
    pb.KIND_UNSPECIFIED: Word("card", "カード"),
    pb.KIND_ANIMAL: Word("animal", "動物"),
    pb.KIND_ENERGY: Word("energy", "エナジー"),
    pb.KIND_EVENT: Word("event", "イベント"),
    pb.KIND_FIELD: Word("field", "フィールド"),
    pb.KIND_ITEM: Word("item", "アイテム"),
    pb.KIND_EQUIPMENT: Word("equipment", "装備品"),
}
DIETS: dict[int, Word] = {
    pb.DIET_CARNIVORE: Word("carnivore", "肉食"),
    pb.DIET_HERBIVORE: Word("herbivore", "植物食"),
    pb.DIET_OMNIVORE: Word("omnivore", "雑食"),
    pb.DIET_PISCIVORE: Word("piscivore", "魚食"),
}
COLOURS: dict[int, Word] = {
    pb.COLOUR_MEAT: Word("meat", "肉食"),
    pb.COLOUR_PLANT: Word("plant", "植物"),
    pb.COLOUR_FISH: Word("fish", "魚食"),
}
TERRAINS: dict[int, Word] = {
    pb.TERRAIN_FOREST: Word("forest", "森"),
    pb.TERRAIN_GRASSLAND: Word("grassland", "草原"),
    pb.TERRAIN_SEA: Word("sea", "海"),
    pb.TERRAIN_RIVER: Word("river", "川"),
    pb.TERRAIN_ISLAND: Word("island", "島"),
    pb.TERRAIN_DESERT: Word("desert", "砂漠"),
    pb.TERRAIN_TROPICAL: Word("tropical", "熱帯"),
    pb.TERRAIN_COLD: Word("cold", "寒冷"),
    pb.TERRAIN_WATER: Word("sea, river or island", "海・川・島のいずれか"),
}
GROUPS: dict[int, Word] = {
    pb.GROUP_MAMMAL: Word("mammal", "哺乳類"),
    pb.GROUP_BIRD: Word("bird", "鳥類"),
    pb.GROUP_REPTILE: Word("reptile", "爬虫類"),
    pb.GROUP_AMPHIBIAN: Word("amphibian", "両生類"),
    pb.GROUP_FISH: Word("fish", "魚類"),
    pb.GROUP_INVERTEBRATE: Word("invertebrate", "無脊椎動物"),
    pb.GROUP_DINOSAUR: Word("dinosaur", "恐竜"),
}
KEYWORDS: dict[int, Word] = {
    pb.KEYWORD_SWIFT: Word("Swift", "【俊足】"),
    pb.KEYWORD_RUSH: Word("Rush", "【突進】"),
    pb.KEYWORD_SWIM: Word("Swim", "【遊泳】"),
    pb.KEYWORD_BRAWL: Word("Brawl", "【闘争】"),
    pb.KEYWORD_FLYING: Word("Flying", "【飛行】"),
    pb.KEYWORD_REACH: Word("Reach", "【到達】"),
    pb.KEYWORD_DIVE: Word("Dive", "【潜水】"),
    pb.KEYWORD_BITE: Word("Bite", "【咬合力】"),
    pb.KEYWORD_POISON: Word("Poison", "【毒】"),
    pb.KEYWORD_GUARD: Word("Guard", "【守護】"),
}
STATS: dict[int, Word] = {
    pb.STAT_ATTACK: Word("attack", "攻撃力"),
    pb.STAT_HEALTH: Word("health", "体力"),
    pb.STAT_DAMAGE: Word("damage", "受けているダメージ"),
    pb.STAT_COST: Word("cost", "コスト"),
    pb.STAT_LIFE: Word("life", "ライフ"),
}
PRONOUNS = (
    pb.SCOPE_SELF,
    pb.SCOPE_BEARER,
    pb.SCOPE_FOE,
    pb.SCOPE_SAME,
    pb.SCOPE_THAT,
    pb.SCOPE_FIELD,
)
EVERY_ANIMAL = (pb.SCOPE_YOUR_ANIMALS, pb.SCOPE_ENEMY_ANIMALS, pb.SCOPE_ALL_ANIMALS)


class Writer(Setting):
    """An amount that is not fixed is written as X or Y, and explained after its sentence."""

    def __init__(self, card: pb.Card, ability: pb.Ability, cards: Mapping[str, pb.Card]) -> None:
        super().__init__(card, ability)
        self.cards = cards
        self.unknowns: list[pb.Amount] = []
        self.same_is_many = False

    def number(self, amount: pb.Amount) -> str:
        """The amount's size, without its sign."""
        if is_constant(amount):
            return str(abs(amount.value))
        if amount not in self.unknowns:
            self.unknowns.append(amount)
        return "XY"[self.unknowns.index(amount)]

    def how_many(self, what: pb.Summon | pb.Counters) -> str:
        return self.number(what.count) if what.HasField("count") else "1"

    def take_unknowns(self) -> list[tuple[str, pb.Amount]]:
        unknowns, self.unknowns = self.unknowns, []
        return list(zip("XY", unknowns, strict=False))

    def stat_change(self, boost: pb.Boost) -> str:
        parts = (boost.attack, boost.health)
        return "/".join(("-" if part.value < 0 else "+") + self.number(part) for part in parts)

    def is_many(self, selector: pb.Selector) -> bool:
        return self.same_is_many if selector.of == pb.SCOPE_SAME else selector.count > 1

    def may_be_player(self, scope: int) -> bool:
        things = bearers(self.card) if scope == pb.SCOPE_BEARER else self.things(scope)
        return Thing.PLAYER in things

    def pay(self, cost: pb.Cost) -> None:
        super().pay(cost)
        self.same_is_many = cost.sacrifice.count > 1

    def remember(self, effect: pb.Effect) -> None:
        kind, target = effect.WhichOneof("kind"), target_of(effect)
        if kind == "summon":
            self.same_is_many = effect.summon.count not in (pb.Amount(), pb.Amount(value=1))
        elif VERBS[str(kind)].leaves is not Thing.NOTHING and target.of != pb.SCOPE_SAME:
            is_all = target.of in (*EVERY_ANIMAL, pb.SCOPE_BOTH_PLAYERS)
            self.same_is_many = is_all or target.count > 1
        super().remember(effect)


def is_constant(amount: pb.Amount) -> bool:
    return not (amount.stat or amount.counter or amount.HasField("per"))


def is_yours(selector: pb.Selector) -> bool:
    return selector.of in (pb.SCOPE_SELF, pb.SCOPE_BEARER) or scope_of(selector).side == "yours"


def circled(energy: int) -> str:
    """An energy skill's cost as the designer prints it (A6.10). Unicode's circles end at 50."""
    for first, last, circle in ((1, 20, "①"), (21, 35, "㉑"), (36, 50, "㊱")):
        if first <= energy <= last:
            return chr(ord(circle) + energy - first)
    return f"({energy})"


def taken(finding: pb.Search | pb.Look) -> int:
    """The most cards that a search or a look takes."""
    return finding.count or int(isinstance(finding, pb.Search) or not finding.HasField("count"))


def bounds(message: pb.Filter | pb.Condition, low: str, high: str) -> tuple[int | None, int | None]:
    written = {field.name: value for field, value in message.ListFields()}
    return written.get(low), written.get(high)


def condition_bounds(condition: pb.Condition) -> tuple[int | None, int | None]:
    low, high = bounds(condition, "at_least", "at_most")
    return (1, None) if low is None and high is None else (low, high)


def kind_of(where: pb.Filter, otherwise: int) -> int:
    """The kind of card that a filter asks for, in so many words or by implication."""
    if any(part in ANIMAL_TRAITS for part in given(where)):
        return pb.KIND_ANIMAL
    if where.bearer:
        return pb.KIND_EQUIPMENT
    return pb.KIND_ENERGY if where.colour else otherwise or where.kind
