"""Gyoji's own additions to the cards (A7.10, A9)."""

from gyoji.api.animals.v1 import event_pb2 as events
from gyoji_domain.engine.viewer import SPECTATOR, Viewer
from tests.domain.animals.shared_cards import shows, tell, tell_with
from tests.domain.animals.story import FOE, ME


def animal(ability, more="attack: 1, health: 2"):
    return f"- {{id: it, {more}, abilities: {ability}}}\n"


def deed(effects, more=""):
    return f"- {{id: deed, kind: event, abilities: {{timing: on_use, effects: {effects}{more}}}}}\n"


MOURNER = animal("{timing: on_destroyed, watches: all_animals, effects: {heal: 1}}")
GREETER = animal("{timing: on_enter, watches: your_animals, effects: {boost: 1, target: that}}")


@shows("A9.1", "A9.2")
def test_a_watcher_works_on_each_animal_that_its_selector_finds_itself_included():
    story = tell_with(GREETER, {"hand": ["it", "2/2"], "ready_energy": {"meat": 1}})
    assert (story.play("it").play("2/2").stats("it"), story.stats("2/2")) == ("2/2", "3/2")
    story = tell_with(GREETER, {"hand": ["2/2"], "ready_energy": {"meat": 1}}, {"animals": ["it"]})
    assert story.play("2/2").stats("2/2") == "2/2"


@shows("A9.1")
def test_a_watcher_must_be_in_play_and_unbound_and_sees_no_diver():
    me = {"hand": ["2/2", "it"], "drop_zone": ["it"], "ready_energy": {"meat": 1}}
    story = tell_with(GREETER, me | {"animals": [{"card": "it", "bound": True}]})
    assert story.play("2/2").abilities_used() == []
    me = {"hand": ["2/2 dive"], "animals": ["it"], "ready_energy": {"meat": 1}}
    assert tell_with(GREETER, me, field="t-sea").play("2/2 dive").abilities_used() == []


@shows("A9.1")
def test_a_watcher_that_falls_with_the_others_sees_them_all():
    cards = MOURNER + deed("{destroy: all_animals}")
    for blow in ("t-storm", "deed"):
        story = tell_with(cards, {"hand": [blow], "animals": ["it", "1/1"]}, {"animals": ["1/1"]})
        assert story.play(blow).me.life == 23


@shows("A9.1")
def test_a_watcher_sees_those_that_the_same_check_destroys_for_losing_its_bonus():
    leader = animal(
        "[{timing: continuous, effects: {boost: {health: 1}, target: your_animals}},"
        " {timing: on_destroyed, watches: {of: your_animals, other: true}, effects: {heal: 1}}]",
        "health: 1",
    )
    story = tell_with(leader, {"hand": ["t-storm"], "animals": ["it", "2/2"]}).play("t-storm")
    assert (story.dropped()[1:], story.me.life) == (["it", "2/2"], 21)


@shows("A9.3")
def test_an_animal_that_the_draws_check_destroys_does_not_see_the_turn_start():
    glutton = animal(
        "[{timing: continuous, effects: {boost: {health: {value: -1, per: your_hand}}}},"
        " {timing: on_turn_start, effects: {heal: 1}}]"
    )
    for hand, life in (([], 21), (["meat"], 20)):
        story = tell_with(glutton, None, {"animals": ["it"], "hand": hand}).end_turn()
        assert (story.foe.life, story.dropped(FOE)) == (life, ["it"] * len(hand))


@shows("A9.8")
def test_a_rewind_to_a_looks_choice_tells_its_player_alone_what_they_now_see():
    story = tell_with(deed("{look: 2}"), {"hand": ["deed"], "deck": ["meat", "plant", "fish"]})
    story.play("deed").rules.reshuffle(story.table, "G3.3", 0)
    _, afresh = (fact.event for fact in story.facts(events.CardsSeen))
    assert afresh.cards == story.me.deck[:2] == story.view().players[ME].deck_top
    assert not story.rules.redact(afresh, Viewer(FOE)).cards


@shows("A9.1")
def test_the_turn_players_watcher_goes_first():
    story = tell_with(MOURNER, {"animals": ["it", "1/1"]}, {"animals": ["it", "3/3"]}, turn_seat=1)
    assert [f.event.seat for f in story.attack("3/3", "1/1").facts(events.AbilityUsed)] == [FOE, ME]


@shows("A9.1", "A9.2")
def test_effect_damage_to_a_player_can_be_watched_and_an_attack_is_none():
    cards = animal(
        "{timing: on_effect_damage, watches: opponent, effects: {mill: 2, target: that}}"
    )
    story = tell_with(
        cards + deed("{damage: 1, target: both_players}"), {"hand": ["deed"], "animals": ["it"]}
    )
    story.attack("it").play("deed")
    assert (story.dropped(ME), story.dropped(FOE)) == (["deed"], ["meat", "meat"])


@shows("A9.2")
def test_a_destroyed_animal_is_its_card_in_the_drop_zone_with_its_last_values():
    effects = "[{heal: {stat: attack, of: that}}, {exclude: that}]"
    cards = animal(f"{{timing: on_destroyed, watches: enemy_animals, effects: {effects}}}")
    foe = {"animals": [{"card": "1/1", "attack": 4}]}
    story = tell_with(cards, {"hand": ["t-kill"], "animals": ["it"]}, foe).play("t-kill", "1/1")
    assert (story.me.life, story.dropped(FOE), len(story.foe.excluded)) == (24, [], 1)


@shows("A9.1")
def test_equipment_watches_its_bearer_and_knows_the_other_side():
    ability = "{timing: on_battle, watches: bearer, effects: {damage: 1, target: foe}}"
    cards = animal(ability, "kind: equipment")
    me = {"animals": [{"card": "0/9", "equipment": ["it"]}, "0/8"]}
    story = tell_with(cards, me, {"animals": ["1/5"]}).attack("0/8", "1/5").attack("0/9", "1/5")
    assert story.animal("1/5").damage == 1


@shows("A9.3")
def test_a_turns_start_comes_after_the_draw_on_its_controllers_turn_only():
    cards = animal("{timing: on_turn_start, effects: {heal: {per: your_hand}}}")
    story = tell_with(cards, {"animals": ["it"]}, {"animals": ["it"]}).end_turn()
    assert (story.me.life, story.foe.life) == (20, 21)
    story = tell_with(cards, {}, {"animals": ["it"], "deck": ["meat"]}).end_turn()
    assert (story.outcome.rule, story.abilities_used()) == ("A8.4", [])


@shows("A9.3")
def test_a_turns_end_comes_before_the_window():
    cards = animal("{timing: on_turn_end, effects: {destroy: enemy_animals}}")
    story = tell_with(cards, {"animals": ["it"]}, {"animals": ["t-trap", "it"]}).end_turn()
    assert (story.animals(ME), story.animals(FOE)) == (["it"], [])
    assert (story.state.turn_seat, len(story.facts(events.WindowOpened))) == (ME, 1)


@shows("A7.10")
def test_a_guard_must_be_attacked_by_whoever_could_attack_it():
    me = {"animals": ["1/9", "2/9 reach"], "equipment": ["t-spear"], "hand": ["t-dart"]}
    story = tell(me, {"animals": ["0/9", "0/9 guard flying"]})
    assert story.refusal("attack", "2/9 reach") == "A7.10"
    assert story.refusal("attack", "2/9 reach", "0/9") == "A7.10"
    story.attack("1/9").attack("me", "0/9").play("t-dart", "0/9")
    story.attack("2/9 reach", "0/9 guard flying")
    assert tell(me, {"animals": ["0/9", "0/9 guard"]}).refusal("attack", "me", "0/9") == "A7.10"
    assert (
        tell(me, {"animals": [{"card": "0/9 guard", "bound": True}]}).attack("1/9").foe.life == 19
    )


@shows("A7.10")
def test_a_brawl_obeys_guard():
    me = {"hand": ["2/9 brawl"], "ready_energy": {"meat": 1}}
    story = tell(me, {"animals": ["0/9", "0/9 guard"]}).play("2/9 brawl")
    assert story.animal("0/9 guard").damage == 2


ADULT = "- {id: adult, attack: 4, health: 4, abilities: {timing: on_enter, effects: {heal: 5}}}\n"


@shows("A9.4")
def test_a_transformed_animal_is_new_but_for_its_place_equipment_and_exhaustion():
    cards = animal("{timing: optional, effects: {transform: adult}}") + ADULT
    larva = {"card": "it", "damage": 1, "attack": 9, "exhausted": True, "equipment": ["t-spear"]}
    story = tell_with(cards, {"animals": [larva, "1/1"], "hand": ["t-kill"]})
    old = story.id("it")
    story.use("it")
    assert (story.animals(), story.stats("adult")) == (["adult", "1/1"], "6/7")
    assert (story.animal("adult").damage, story.exhausted("adult"), story.me.life) == (0, True, 20)
    assert story.id("adult") != old
    assert story.play("t-kill", "adult").dropped() == ["adult", "t-spear", "t-kill"]


@shows("A9.4")
def test_a_transformed_animal_keeps_its_right_to_attack_and_its_attack_under_way():
    cards = animal("{timing: optional, effects: {transform: adult}}") + ADULT
    assert tell_with(cards, {"animals": ["it"]}).use("it").attack("adult").foe.life == 16
    story = tell_with(cards, {"animals": [{"card": "it", "just_arrived": True}]}).use("it")
    assert story.refusal("attack", "adult") == "A4.1"
    cards = animal("{timing: on_attack, effects: {transform: adult}}") + ADULT
    story = tell_with(cards, {"animals": ["it"]}).attack("it")
    assert (story.foe.life, story.exhausted("adult")) == (16, True)


@shows("A9.4")
def test_a_newly_arrived_animal_keeps_the_attack_that_swift_or_rush_gave_it():
    def transformed(keyword):
        ability = "{timing: optional, effects: {transform: adult}}"
        cards = f"\n- {{id: it, attack: 1, health: 1, keywords: {keyword}, abilities: {ability}}}\n"
        mine = {"animals": [{"card": "it", "just_arrived": True}]}
        return tell_with(cards + ADULT, mine, {"animals": ["1/1"]}).use("it")

    assert transformed("swift").attack("adult").foe.life == 16
    assert transformed("rush").refusal("attack", "adult") is not None
    assert transformed("rush").attack("adult", "1/1").exhausted("adult")


@shows("A9.5")
def test_one_effect_is_chosen_among_those_whose_conditions_hold():
    cards = deed("[{heal: 1, conditions: sea}, {heal: 2}, {draw: 1}]", ", choose_one: true")
    story = tell_with(cards, {"hand": ["deed"]}).play("deed")
    offered = {candidate.id: candidate.label for candidate in story.choice.candidates}
    assert offered == {"effect-2": "You gain 2 life", "effect-3": "Draw a card"}
    assert story.refusal("choose", "effect-1") == "A6.20"
    assert (story.choose("effect-2").me.life, story.hand()) == (22, [])
    cards = deed("[{heal: 1, conditions: sea}, {draw: 1}]", ", choose_one: true")
    assert tell_with(cards, {"hand": ["deed"]}).play("deed").hand() == ["meat"]


@shows("A9.6")
def test_prevention_comes_off_each_damage_and_before_bite_but_not_poison():
    cards = animal(
        "[{timing: continuous, effects: {prevent: 2}},"
        " {timing: on_effect_damage, effects: {heal: 1}}]"
    )
    me = {"animals": ["2/9", "5/9 bite", "0/9 poison"], "hand": ["t-dart"]}
    story = tell_with(cards, me, {"animals": ["it", "it"]}).play("t-dart", "it").attack("2/9", "it")
    assert (story.animal("it").damage, story.foe.life) == (0, 20)
    assert story.attack("5/9 bite", "it").foe.life == 20 - (5 - 2 - 2)
    assert story.attack("0/9 poison", "it").animals(FOE) == []


@shows("A9.6")
def test_a_players_protections_add_up_and_last_as_they_say():
    cards = animal("{timing: continuous, effects: {prevent: 1, target: you}}")
    cards += deed("{prevent: 2, target: you, duration: next_turn}")
    story = tell_with(cards, {"hand": ["deed"], "animals": ["it"]}, {"animals": ["5/5", "2/2"]})
    assert story.play("deed").end_turn().attack("5/5").attack("2/2").me.life == 18
    assert story.end_turn().end_turn().attack("5/5").me.life == 14


@shows("A9.7")
def test_destroying_in_battle_triggers_on_either_side_even_if_both_fall():
    cards = animal("{timing: on_kill, effects: {heal: {stat: attack, of: foe}}}")
    story = tell_with(cards, {"animals": ["3/1"]}, {"animals": ["it"]}).attack("3/1", "it")
    assert (story.animals(FOE), story.foe.life) == ([], 23)
    story = tell_with(cards, {"animals": ["it"], "hand": ["t-dart"]}, {"animals": ["1/2"]})
    assert story.attack("it", "1/2").play("t-dart", "1/2").abilities_used() == ["t-dart"]


DECK = ["meat", "t-book", "fish", "t-kill", "plant"]


@shows("A9.8")
def test_a_look_offers_the_top_cards_only_and_shows_them_to_nobody_else():
    story = tell_with(deed("{look: 3}"), {"hand": ["deed"], "deck": DECK}).play("deed")
    assert story.view(ME).players[ME].deck_top == DECK[:3]
    assert not story.view(FOE).players[ME].deck_top
    assert story.refusal("choose", "t-kill") == "A6.20"
    story.choose("t-book")
    assert (story.hand(), story.me.deck) == (["t-book"], ["t-kill", "plant", "meat", "fish"])
    for viewer in (Viewer(FOE), SPECTATOR):
        after_setting_up = story.table.facts[1:]
        told = "".join(str(story.rules.redact(fact.event, viewer)) for fact in after_setting_up)
        assert not any(f'"{card}"' in told for card in DECK)


@shows("A9.8")
def test_a_look_with_a_filter_shows_what_it_takes_and_the_rest_go_where_it_says():
    cards = deed("{look: {top: 3, where: event, rest: drop}}")
    story = tell_with(cards, {"hand": ["deed"], "deck": DECK}).play("deed").choose("t-book")
    assert story.dropped() == ["meat", "fish", "deed"]
    assert story.rules.redact(story.facts(events.CardMoved)[1].event, Viewer(FOE)).card == "t-book"
    cards = deed("{look: {top: 9, count: 0, rest: top}}")
    story = tell_with(cards, {"hand": ["deed"], "deck": DECK}).play("deed")
    assert story.facts(events.CardsSeen)[0].event.cards == story.me.deck == DECK


@shows("A9.9", "A9.10")
def test_a_filter_can_ask_for_health_a_tag_or_any_of_several_things():
    where = "{any_of: [{max_health: 2}, {tag: shelled}, {keyword: flying}]}"
    cards = deed(f"{{heal: {{per: {{of: your_animals, where: {where}}}}}}}")
    cards += "- {id: it, health: 5, tags: shelled}"
    animals = ["1/2 flying", {"card": "1/3", "damage": 2}, {"card": "it", "bound": True}, "1/9"]
    assert tell_with(cards, {"hand": ["deed"], "animals": animals}).play("deed").me.life == 22


@shows("A3.7r", "A6.9r")
def test_a_field_works_once_as_it_is_played_and_continuously_while_it_stays():
    aura = "{timing: continuous, effects: {boost: 1, target: all_animals}}"
    abilities = f"[{{timing: on_use, effects: {{heal: 2}}}}, {aura}]"
    cards = animal(abilities, "kind: field, terrain: sea")
    story = tell_with(cards, {"hand": ["it", "t-river"], "animals": ["1/1"]}).play("it")
    assert (story.me.life, story.foe.life, story.stats("1/1")) == (22, 20, "2/1")
    assert story.play("t-river").stats("1/1") == "1/1"
