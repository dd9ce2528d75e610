"""Random packs, drawn from the whole language by its descriptors and kept if the checks pass."""

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.language import WATCHABLE
from gyoji_domain.animals.cards.packs.checks.cards import check_card
from gyoji_domain.animals.cards.packs.place import Place
from gyoji_domain.animals.cards.packs.terms import Cards
from gyoji_domain.engine.reflection import parts
from gyoji_domain.parsing import Document, Faults

TOKEN = pb.Card(
    id="made-token",
    name={"en": "Made Token", "ja": "仮トークン"},
    kind=pb.KIND_ANIMAL,
    diet=pb.DIET_OMNIVORE,
    attack=1,
    health=1,
    token=True,
)
TWIN = pb.Card()
TWIN.CopyFrom(TOKEN)
TWIN.MergeFrom(pb.Card(id="made-twin", name={"en": "Made Twin", "ja": "仮の双子"}))
TWIN.tags.add(en="twin", ja="双子")
TWIN.tags.add(en="young")
TWIN.abilities.add(timing=pb.TIMING_ON_ENTER).effects.add(add_counters={"name": {"en": "egg"}})
TWIN.abilities[0].effects.add(add_counters={"name": {"en": "scar", "ja": "傷"}})
COUNTERS = ["egg", "scar"]
CAVE = pb.Card(id="made-cave", name={"en": "Made Cave"}, kind=pb.KIND_FIELD)
CAVE.own_terrain.en, CAVE.own_terrain.ja = "cave", "洞窟"
TAGS = [tag.en for tag in TWIN.tags]
TOKENS = Cards({card.id: card for card in (TOKEN, TWIN)})
KNOWN = Cards({**TOKENS, CAVE.id: CAVE})
"""The cards that a made one can count on."""
EFFECTS = pb.Effect.DESCRIPTOR.oneofs_by_name["kind"].fields
WATCHED = [
    *(pb.SCOPE_YOUR_ANIMALS, pb.SCOPE_ENEMY_ANIMALS, pb.SCOPE_ALL_ANIMALS),
    *(pb.SCOPE_BEARER, pb.SCOPE_BOTH_PLAYERS, pb.SCOPE_ANY_ENEMY, pb.SCOPE_ANY_TARGET),
]


def is_sound(card):
    faults = Faults()
    check_card(card, KNOWN, Place(Document(pb.Pack(), "", {}), faults))
    return not faults.found


def put(rng, message, field):
    """Set one field, or add to it, at random."""
    if field.message_type:
        held = getattr(message, field.name)
        part = held.add() if field.is_repeated else held
        part.SetInParent()
        fields = list(part.DESCRIPTOR.fields)
        if isinstance(part, pb.Effect):
            chosen = [rng.choice(EFFECTS), *fields[len(EFFECTS) :][: rng.randint(0, 1)]]
        elif isinstance(part, pb.Counters):
            part.name.en, chosen = rng.choice(COUNTERS), []
        elif isinstance(part, pb.Selector | pb.Summon | pb.Look):
            chosen = fields[:1]
        else:
            chosen = [rng.choice(fields)]
        for inner in chosen:
            put(rng, part, inner)
        if field.name == "any_of" and len(held) == 1:
            put(rng, message, field)
        return
    if field.enum_type:
        value = rng.choice(field.enum_type.values[1:]).number
    elif field.type == field.TYPE_STRING:
        known = dict.fromkeys(("card", "token", "transform"), tuple(TOKENS))
        known |= {"tag": TAGS, "counter": COUNTERS, "own_field": ["cave"]}
        value = rng.choice(known.get(field.name, [field.name.title()]))
    elif field.type == field.TYPE_BOOL:
        value = rng.random() < 0.7
    else:
        value = rng.choice([0, 1, 1, 2, 2, 3] + [-2] * (field.type == field.TYPE_INT32))
    if field.is_repeated:
        getattr(message, field.name).append(value)
    else:
        setattr(message, field.name, value)


def copy(card):
    return pb.Card.FromString(card.SerializeToString())


def mutate(rng, card):
    """A copy with one change somewhere in an ability, and the field that was changed."""
    changed = copy(card)
    part = rng.choice(list(parts(rng.choice(changed.abilities))))
    field = rng.choice(list(part.DESCRIPTOR.fields))
    put(rng, part, field)
    return changed, field


def any_card(rng, number, changes=25):
    kind = rng.choice([pb.KIND_ANIMAL] * 4 + [pb.KIND_EVENT, pb.KIND_ITEM, pb.KIND_FIELD] + [6] * 2)
    card = pb.Card(id=f"made-{number}", name={"en": f"Made {number}"}, kind=kind)
    card.cost = rng.choice([0, 0, 1, 2])
    if kind in (pb.KIND_ANIMAL, pb.KIND_EQUIPMENT):
        card.attack, card.health = rng.randint(0, 3), rng.randint(1, 4)
        card.keywords.extend(rng.sample(pb.Keyword.values()[1:], rng.randint(0, 2)))
    card.diet = pb.DIET_OMNIVORE if kind == pb.KIND_ANIMAL else 0
    card.terrain = rng.randint(1, 8) if kind == pb.KIND_FIELD else 0
    if card.terrain > 5:
        card.ClearField("terrain")
        card.own_terrain.en = "cave"
    card.worn_by = rng.randint(0, 1) if kind == pb.KIND_EQUIPMENT else 0
    card.tags.extend(rng.sample(list(TWIN.tags), rng.randint(0, 1)))
    wanted = rng.randint(1, 2)
    while len(card.abilities) < wanted:
        timing = rng.choice(pb.Timing.values()[1:])
        for _ in range(12):
            longer = copy(card)
            ability = longer.abilities.add(timing=timing)
            put(rng, ability, ability.DESCRIPTOR.fields_by_name["effects"])
            if rng.random() < 0.1:  # Chance alone seldom gets to a counter that is read.
                ability.conditions.add(amount={"counter": rng.choice(COUNTERS)}, at_most=1)
            if timing in WATCHABLE and rng.random() < 0.4:
                ability.watches.of = rng.choice(WATCHED)
                for part in parts(ability.effects[0]):
                    if isinstance(part, pb.Selector) and rng.random() < 0.5:
                        part.of = pb.SCOPE_THAT
            if is_sound(longer):
                card = longer
                break
    for _ in range(changes):
        changed, _ = mutate(rng, card)
        card = changed if is_sound(changed) else card
    return card


def any_pack(rng, size):
    return pb.Pack(id="made", cards=[*KNOWN.values(), *(any_card(rng, n) for n in range(size))])
