"""Any target, any damage, the halves of binding, boosted equipment, counters and own terrains."""

import pytest

from gyoji.api.animals.v1.card_pb2 import Pack
from gyoji.api.animals.v1.command_pb2 import Play
from gyoji.api.animals.v1.event_pb2 import AttackStopped, CountersChanged
from gyoji_domain.animals.cards.packs import compile_pack
from gyoji_domain.bots import choose
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.voice import Voice
from tests.domain.animals.story import FOE, ME, Story


def deed(effects, name="deed"):
    return f"\n- {{id: {name}, kind: event, abilities: {{timing: on_use, effects: {effects}}}}}"


def fault_in(cards):
    with pytest.raises(BadInput) as refused:
        Story(cards=cards)
    return refused.value.faults[0]


def restored(story):
    """Everything must survive being written as a position, as it is for a rewind."""
    position = story.rules.position(story.state)
    story.rules.check_position(position)
    story.rules.set_position(story.table, position, "G3.3")
    return story


def test_any_target_is_every_animal_that_is_not_submerged_and_both_players():
    diver = {"card": "1/1 dive", "submerged": True}
    sides = {"hand": ["deed"], "animals": ["1/5"]}, {"animals": ["2/5 flying guard", diver]}
    story = Story(*sides, cards=deed("{damage: 2, target: any_target}"), field="great-river")
    offered = {move.target_id for move in story.legal() if isinstance(move, Play)}
    assert offered == {story.id(name) for name in ("me", "foe", "1/5", "2/5 flying guard")}
    assert story.play("deed", "me").me.life == 18


def test_only_what_works_on_both_can_aim_at_any_target():
    assert fault_in(deed("{bind: any_target}")).suggestion == "any_animal"
    story = Story({"hand": ["deed"]}, cards=deed("{heal: 2, target: any_target}"))
    assert story.play("deed", "foe").foe.life == 22


BOAR = "- {id: boar, health: 9, abilities: {timing: on_damage, effects: {boost: {attack: 1}}}}"
TALLY = """
- {id: tally, health: 9, abilities: {timing: on_damage, watches: any_target,
                                     effects: {boost: {attack: 1}}}}"""


def test_damage_of_every_kind_triggers_once_and_none_that_is_prevented():
    cards = BOAR + deed("[{damage: 2, target: your_animal}, {prevent: 5, target: same}]")
    story = Story({"animals": ["boar"], "hand": ["deed"] * 2}, {"animals": ["3/9"]}, cards=cards)
    assert story.attack("boar", "3/9").stats("boar") == "1/9"
    assert story.play("deed", "boar").stats("boar") == "2/9"
    assert story.play("deed", "boar").stats("boar") == "2/9"


def test_a_watcher_sees_battles_bite_and_attacks_but_no_poison_or_lost_equipment():
    mine = {"animals": ["tally", "5/5 bite", "2/2", "0/1 poison"], "equipment": ["fur-cloak"]}
    story = Story(mine, {"animals": ["1/1", "0/9"]}, cards=TALLY)
    assert restored(story).attack("5/5 bite", "1/1").stats("tally") == "3/9"
    assert story.attack("2/2").stats("tally") == "4/9"
    assert story.attack("0/1 poison", "0/9").drop("fur-cloak").stats("tally") == "4/9"


def test_damage_that_feeds_itself_draws_the_game():
    loop = "{timing: on_damage, effects: [{heal: 9, target: self}, {damage: 1, target: self}]}"
    cards = f"- {{id: loop, health: 9, abilities: {loop}}}"
    story = Story({"animals": ["loop"]}, {"animals": ["1/1"]}, cards=cards).attack("loop", "1/1")
    assert (story.outcome.draw, story.outcome.rule) == (True, "A8.6")


HEALER = """- {id: healer, attack: 2, health: 3, keywords: flying,
  abilities: [{timing: optional, effects: {heal: 1}},
              {timing: continuous, effects: {boost: {health: 1}}},
              {timing: on_destroyed, effects: {heal: 5}}]}"""


def test_a_restrained_animal_cannot_attack_for_a_while_and_keeps_all_else():
    cards = HEALER + deed("{restrain: your_animal, duration: turn}")
    story = restored(Story({"animals": ["healer"], "hand": ["deed"]}, cards=cards).play("deed"))
    assert story.refusal("attack", "healer") == "A9.13"
    assert (story.use("healer").stats("healer"), story.keywords("healer")) == ("2/4", {"flying"})
    assert story.end_turn().end_turn().attack("healer").foe.life == 18


def test_a_silenced_animal_attacks_and_does_nothing_else():
    cards = HEALER + deed("[{silence: your_animal}, {grant: poison, target: same}]")
    story = Story({"animals": ["healer"], "hand": ["deed"]}, {"animals": ["9/9"]}, cards=cards)
    restored(story.play("deed"))
    assert (story.stats("healer"), story.keywords("healer")) == ("2/3", set())
    assert story.refusal("use", "healer") == "A9.13"
    story.attack("healer", "9/9")
    assert (story.animal("9/9").damage, story.dropped(), story.me.life) == (
        2,
        ["deed", "healer"],
        20,
    )


def test_restraint_stops_an_attack_under_way_but_not_a_brawl_that_follows_it():
    cards = """
    - {id: snare, health: 9, abilities: {timing: on_attack, watches: enemy_animals,
                                         effects: {restrain: that}}}
    - {id: lout, attack: 3, health: 3, keywords: brawl,
       abilities: {timing: continuous, effects: {restrain: self}}}"""
    story = Story({"animals": ["2/2"], "hand": ["lout"]}, {"animals": ["snare"]}, cards=cards)
    assert story.attack("2/2").facts(AttackStopped)
    assert (story.foe.life, story.play("lout").animal("snare").damage) == (20, 3)


GEAR = "- {id: gear, kind: equipment, attack: 1, health: 2}"


def geared(effects, **side):
    side = {"hand": ["deed"], "equipment": ["gear"], "life": 22} | side
    worn = {"animals": [{"card": "1/1", "equipment": ["gear"]}]}
    return Story(side | worn, cards=GEAR + deed(effects)).play("deed")


def on(bearer):
    return f"{{of: your_equipment, where: {{bearer: {bearer}}}}}"


def test_equipment_is_told_apart_by_who_bears_it():
    story = geared(f"{{destroy: {on('player')}}}")
    assert (story.me.life, story.me.attack, story.stats("1/1")) == (20, 0, "2/3")


def test_a_boost_to_worn_equipment_gives_attack_and_life_for_as_long_as_it_lasts():
    story = geared(f"{{boost: {{attack: 2, health: 3}}, target: {on('player')}, duration: turn}}")
    clone = story.state.clone()
    assert (restored(story).me.attack, story.me.life, story.stats("1/1")) == (3, 25, "2/3")
    assert (story.end_turn().me.attack, story.me.life) == (1, 22)
    assert clone.players[ME].attack == 3


def test_equipment_gives_no_less_than_nothing_and_takes_only_that_along():
    story = geared(f"{{boost: {{attack: -5, health: -5}}, target: {on('player')}}}")
    assert (story.me.attack, story.me.life) == (0, 20)
    assert story.drop(story.me.equipment[0].id).me.life == 20


@pytest.mark.parametrize("changes", [(2, -2), (-2, 2)])
def test_boosts_that_end_together_and_cancel_out_lose_no_game(changes):
    worn = [
        {"card": "gear", "modifiers": [{"source": "gear", "health": health, "until_turn": 3}]}
        for health in changes
    ]
    story = Story({"equipment": worn, "life": 1}, cards=GEAR).end_turn()
    assert (story.me.life, story.outcome) == (1, None)


@pytest.mark.parametrize(
    ("worn_by", "english", "japanese"),
    [
        ("", "The bearer (if an animal) cannot attack.", "装備者（動物に限る）は攻撃できない。"),
        ("worn_by: animal,", "The bearer cannot attack.", "装備者は攻撃できない。"),
    ],
)
def test_text_does_not_say_that_a_player_is_restrained(worn_by, english, japanese):
    ability = "{timing: continuous, effects: {restrain: bearer}}"
    story = Story(cards=f"- {{id: gag, kind: equipment, {worn_by} abilities: {ability}}}")
    [text] = story.rules.catalog(["gag"]).cards[0].ability_texts
    assert (text.en, text.ja) == (f"Continuous: {english}", f"【永続】{japanese}")


def test_a_boost_stays_on_equipment_whose_bearer_transforms():
    boost = f"{{boost: {{attack: 2}}, target: {on('animal')}}}"
    story = geared(f"[{boost}, {{transform: lion, target: your_animal}}]")
    assert story.animal("lion").attack == story.state.cards["lion"].attack + 3


HEN = """- {id: hen, health: 1, abilities: [
  {timing: optional, uses_per_turn: 9,
   effects: {add_counters: {name: {en: egg, ja: 卵}, count: 2}}},
  {timing: continuous, effects: {boost: {attack: {counter: egg}}}},
  {timing: on_destroyed, may: true, effects: {heal: {counter: egg}}}]}"""


def test_counters_add_up_are_read_at_once_and_never_go_below_none():
    cards = HEN + deed("{remove_counters: {name: egg, count: 3}, target: your_animals}")
    story = Story({"animals": ["hen"], "hand": ["deed"] * 3}, cards=cards).use("hen").use("hen")
    assert [restored(story).stats("hen"), story.play("deed").stats("hen")] == ["4/1", "1/1"]
    story.play("deed").play("deed")
    changes = [fact.event for fact in story.facts(CountersChanged)]
    assert [(event.change, event.count) for event in changes] == [(2, 2), (2, 4), (-3, 1), (-1, 0)]
    assert not story.view(FOE).players[ME].animals[0].counters
    assert "「卵」カウンターを2個" in story.rules.describe(changes[0], Voice("ja"))


def test_a_card_that_has_left_gives_its_last_counters_even_after_a_pause():
    story = Story({"animals": ["hen"]}, {"animals": ["5/5"]}, cards=HEN).use("hen")
    assert restored(story.attack("hen", "5/5")).choose("yes").me.life == 22


def test_a_filter_finds_counters_and_a_transformation_sheds_them():
    cards = HEN + deed("{transform: hen, target: {of: all_animals, where: {counter: egg}}}")
    marked = {"card": "5/5", "counters": [{"name": "egg", "count": 1}]}
    story = Story({"animals": ["1/1", marked], "hand": ["deed"]}, cards=cards).play("deed")
    assert (story.animals(), story.stats("hen")) == (["1/1", "hen"], "0/1")


def test_a_field_holds_counters_that_any_card_can_read():
    cards = deed("[{add_counters: rain, target: field}, {heal: {counter: rain, of: field}}]")
    story = Story({"hand": ["deed"] * 2}, cards=cards, field="great-river").play("deed")
    assert restored(story).play("deed").me.life == 23


@pytest.mark.parametrize(
    ("effects", "words"),
    [
        ("{heal: {counter: eg, of: field}}", "No card adds a counter"),
        ("{heal: {counter: egg}}", "not in play"),
        ("{heal: {counter: egg, of: you}}", "must be a card"),
        ("{add_counters: egg, target: you}", "works on"),
        ("{exclude: {of: your_drop_zone, where: {counter: egg}}}", "Only cards in play"),
        ("{destroy: {of: any_animal, where: {bearer: player}}}", "No card here"),
        ("{draw: 1, conditions: cave}", "No field has the terrain"),
    ],
)
def test_what_can_mean_nothing_is_refused(effects, words):
    assert words in fault_in(HEN + deed(effects)).message


def test_a_pack_has_only_so_many_kinds_of_counter():
    cards = "".join(deed(f"{{add_counters: c{n}, target: field}}", f"d{n}") for n in range(33))
    assert "at most 32 kinds" in fault_in(cards).message


def test_a_position_has_only_counters_that_a_card_adds():
    with pytest.raises(BadInput, match="adds a counter"):
        Story({"animals": [{"card": "hen", "counters": [{"name": "eggs", "count": 1}]}]}, cards=HEN)


@pytest.mark.parametrize(("condition", "life"), [("cave", 21), ("any", 21), ("water", 20)])
def test_a_terrain_of_ones_own_is_a_field_like_any_other_and_not_water(condition, life):
    cards = "- {id: grotto, kind: field, terrain: cave}" + deed(
        f"{{heal: 1, conditions: {condition}}}"
    )
    story = Story({"hand": ["deed"]}, cards=cards, field="grotto")
    assert story.play("deed").me.life == life


@pytest.mark.parametrize(
    "source",
    [
        "cards: {id: grotto, name: Grotto, kind: field, terrain: {en: cave, ja: 洞窟}}",
        'id,name,kind,terrain\ngrotto,Grotto,field,"{en: cave, ja: 洞窟}"',
        "id,name,kind,terrain,terrain.ja\ngrotto,Grotto,field,cave,洞窟",
    ],
)
def test_a_terrain_of_ones_own_can_have_both_languages(source):
    [card] = Pack.FromString(compile_pack(source)).cards
    assert (card.terrain, card.own_terrain.en, card.own_terrain.ja) == (0, "cave", "洞窟")


@pytest.mark.parametrize("slip", ["forrest", "森", "Forests"])
def test_a_slip_makes_no_new_terrain(slip):
    assert fault_in(f"- {{id: wood, kind: field, terrain: {slip}}}").suggestion == "forest"


@pytest.mark.parametrize(
    ("effects", "english", "japanese"),
    [
        (
            "{damage: 2, target: any_target}",
            "Deal 2 effect damage to an animal or a player.",
            "動物1体かプレイヤー1人に2の効果ダメージを与える。",
        ),
        (
            f"{{boost: {{attack: 2}}, target: {on('player')}}}",
            "A friendly equipment card worn by a player gets +2/+0.",
            "プレイヤーが装備している自分の装備品1枚を+2/+0する。",
        ),
        (
            "[{restrain: enemy_animal, duration: next_turn}, {silence: same}]",
            "An enemy animal cannot attack until the end of the next turn."
            " That animal loses all abilities and keywords.",
            "次のターンの終わりまで、相手の動物1体は攻撃できない。"
            "その動物はすべての生態とキーワードを失う。",
        ),
        (
            "{remove_counters: {name: egg, count: 2},"
            " target: {of: any_animal, where: {counter: egg}}}",
            "Remove 2 egg counters from an animal with an egg counter.",
            "「卵」カウンターが置かれている動物1体から「卵」カウンターを2個取り除く。",
        ),
    ],
)
def test_each_has_its_text(effects, english, japanese):
    [text] = Story(cards=HEN + deed(effects)).rules.catalog(["deed"]).cards[0].ability_texts
    assert (text.en, text.ja) == (f"When played: {english}", f"【使用したとき】{japanese}")


def greedy(story):
    """The bot plays the rest of its turn."""
    stream = Stream(b"bots", "test")
    while story.state.turn_seat == ME and not story.outcome:
        story.do(choose("greedy", story.rules, ME, story.view(ME), stream))
    return story


def test_a_bot_aims_any_target_at_the_opponent_and_boosts_what_it_wears():
    cards = deed("{damage: 3, target: any_target}")
    assert greedy(Story({"hand": ["deed"]}, {"life": 3}, cards=cards)).outcome.winners == [ME]
    cards = GEAR + deed(f"{{boost: {{attack: 3}}, target: {on('player')}}}")
    assert greedy(Story({"hand": ["deed"], "equipment": ["gear"]}, cards=cards)).me.attack == 4


def test_a_bot_restrains_the_strongest_enemy_and_silences_its_own_restrained_animal():
    sides = {"hand": ["deed"], "animals": ["0/9"]}, {"animals": ["1/9", "8/9"]}
    assert greedy(Story(*sides, cards=deed("{restrain: any_animal}"))).animal("8/9").restrained
    sloth = "- {id: sloth, attack: 6, abilities: {timing: continuous, effects: {restrain: self}}}"
    side = {"hand": ["deed"], "animals": ["sloth"]}
    assert greedy(Story(side, cards=sloth + deed("{silence: any_animal}"))).foe.life == 14


def test_a_bot_gathers_counters_that_its_card_will_read():
    cards = """- {id: hen, health: 1, abilities: [{timing: optional, effects: {add_counters: egg}},
      {timing: on_destroyed, effects: {heal: {counter: egg}}}]}"""
    assert greedy(Story({"animals": ["hen"]}, cards=cards)).animal("hen").counters == {"egg": 1}
