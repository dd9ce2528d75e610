"""A table of the Animal TCG with counters, a restrained animal and a designer's own terrain."""

MARKED_PACK = """cards:
- {id: grotto, name: Grotto, kind: field, terrain: {en: cave, ja: 洞窟}}
- {id: spark, name: Spark, kind: event, abilities: {timing: on_use, effects: [
    {damage: 1, target: any_target},
    {boost: {attack: 2}, target: {of: your_equipment, where: {bearer: player}}},
    {add_counters: {name: {en: egg, ja: 卵}}, target: same}]}}
"""
MARKED_SIDE = {
    "hand": ["spark"],
    "equipment": [{"card": "stone-spear"}],
    "animals": [{"card": "lion", "restrained": True, "counters": [{"name": "egg", "count": 2}]}],
}
