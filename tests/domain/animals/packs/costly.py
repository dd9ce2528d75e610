"""Packs and positions that are within every limit, and as much work as they can be."""

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1.options_pb2 import Options
from gyoji.api.animals.v1.position_pb2 import Position
from gyoji_domain.animals.cards.packs.limits import MAX_LIST
from gyoji_domain.animals.rules import AnimalsRules
from gyoji_domain.engine.table import laid_out
from tests.domain.animals.packs.generated import KNOWN, any_card, copy, is_sound

COUNTED = (pb.SCOPE_YOUR_EQUIPMENT, pb.SCOPE_ALL_ANIMALS, pb.SCOPE_ENEMY_DROP_ZONE)


def card(card_id, kind=pb.KIND_ANIMAL, **fields):
    animal = {"diet": pb.DIET_OMNIVORE, "health": 1000} if kind == pb.KIND_ANIMAL else {}
    return pb.Card(id=card_id, name={"en": card_id}, kind=kind, **animal, **fields)


def rules_with(cards, revision=AnimalsRules.revision):
    pack = pb.Pack(cards=cards).SerializeToString()
    rules = AnimalsRules.at_revision(revision)
    return rules(Options(battle_zone_size=20), [*rules.built_in_packs(), pack])


def table_at(rules, position):
    """With no check, as for a position that is already in a store."""
    return laid_out(rules, b"costly", position)


def taxes(revision=AnimalsRules.revision):
    """16 abilities of 16 changes of cost under 16 counts, worn 100 times on each side."""
    ability = {
        "timing": pb.TIMING_CONTINUOUS,
        "conditions": [{"count": {"of": pb.SCOPE_YOUR_EQUIPMENT}}] * 16,
        "effects": [{"change_cost": {"value": -1}, "target": {"of": pb.SCOPE_BOTH_HANDS}}] * 16,
    }
    side = {"equipment": [{"card": "tax"}] * 100, "hand": ["lion"], "deck_size": 3}
    rules = rules_with([card("tax", pb.KIND_EQUIPMENT, abilities=[ability] * 16)], revision)
    return rules, Position(players=[side, side])


def auras(revision=AnimalsRules.revision):
    """80 auras with long ids over 40 animals, and an event that changes them all 48 times."""
    boost = {"boost": {"attack": {"stat": pb.STAT_LIFE}}, "target": {"of": pb.SCOPE_ALL_ANIMALS}}
    aura = [{"timing": pb.TIMING_CONTINUOUS, "effects": [boost]}]
    worn = [card(f"aura-{n:059}", pb.KIND_EQUIPMENT, abilities=aura) for n in range(80)]
    heals = [{"timing": pb.TIMING_ON_USE, "effects": [{"heal": {"value": 1}}] * 16}] * 3
    rules = rules_with(
        [*worn, card("herd"), card("feast", pb.KIND_EVENT, abilities=heals)], revision
    )
    herd = {"animals": [{"card": "herd"}] * 20}
    me = herd | {"equipment": [{"card": each.id} for each in worn], "hand": ["feast"]}
    return rules, Position(players=[me, herd])


def swollen(rng, plain):
    """The card with each of its lists repeated up to the limit, where that still makes sense."""
    for _ in range(6):
        larger = copy(plain)
        ability = rng.choice(larger.abilities)
        where = rng.choice([None, {"any_of": [{"min_cost": 9}] * 15 + [{"max_cost": 9}]}])
        if rng.random() < 0.3 and not ability.conditions:
            ability.conditions.add(count={"of": rng.choice(COUNTED), "where": where}, at_most=999)
        items = rng.choice([larger.abilities, ability.effects, ability.conditions])
        items.extend([*items] * (MAX_LIST // max(1, len(items)) - 1))
        plain = larger if is_sound(larger) and larger.ByteSize() < 12_000 else plain
    return plain


def any_crowd(rng):
    cards = [swollen(rng, any_card(rng, number, changes=5)) for number in range(6)]
    for each in cards:
        each.cost, each.health = 0, 1000 if each.health else 0
    ids = [each.id for each in cards]
    animals = [each.id for each in cards if each.kind == pb.KIND_ANIMAL] or ["lion"]
    worn = [each.id for each in cards if each.kind == pb.KIND_EQUIPMENT]

    def pieces(among, count):
        return [{"card": card_id} for card_id in rng.choices(among, k=count)] if among else []

    side = {
        "life": 100_000,
        "animals": pieces(animals, 19),
        "equipment": pieces(worn, 60),
        "drop_zone": pieces(ids, 50),
        "hand": rng.choices(ids, k=30),
        "deck": rng.choices(ids, k=25),
        "ready_energy": {"meat": 15},
    }
    return rules_with([*KNOWN.values(), *cards]), Position(players=[side, side])
