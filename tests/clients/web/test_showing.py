"""Nothing at the table is hidden, silent or out of date."""

import re

import pytest
from playwright.sync_api import expect

from gyoji.api.v1.game_service_pb2 import ListEventsRequest
from gyoji_client import Client
from tests.clients.web.tables import END_TURN, RIVERSIDE, call, duel
from tests.clients.web.visitor import DESKTOP, PHONE, UNCOVERED
from tests.support.marked import MARKED_PACK, MARKED_SIDE

pytestmark = pytest.mark.slow

WOLF = {"card": "grey-wolf"}
CROWDED = {
    "hand": ["meat", "cheetah", "red-fox", "ambush", "stone-spear", "tyrannosaurus", "brown-bear"],
    "readyEnergy": {"meat": 4, "plant": 2, "fish": 1},
    "instantEnergy": True,
    "equipment": [{"card": "fur-cloak"}],
    "animals": [
        {"card": "tyrannosaurus", "damage": 2, "equipment": [{"card": "great-antlers"}]},
        *[WOLF] * 4,
    ],
}
ILLEGIBLE = """() => [...document.querySelectorAll(".mat :is(.name, .chip, .stats, .row)")]
  .filter((part) => parseFloat(getComputedStyle(part).fontSize) < 11
    || part.scrollWidth > part.clientWidth + (part.matches(".row") ? 8 : 1)
    || getComputedStyle(part).overflowY !== "visible")
  .map((part) => part.textContent)"""


def test_a_player_chooses_which_energy_pays_and_a_price_names_all_that_it_takes(table):
    side = {"hand": ["brown-bear", "ambush"], "readyEnergy": {"meat": 4, "plant": 2}}
    game = table("animals", duel(side | {"instantEnergy": True}, {"animals": [WOLF, WOLF]}))
    ann = game.player()
    expect(ann.card("Brown Bear").locator(".cost")).to_contain_text("+cost")
    ann.card("Brown Bear").click()
    prices = ["(4 meat, 2 plant)", "(4 meat, drop 1 from your hand)"]
    expect(ann.find(".inspector .move")).to_contain_text(prices)
    expect(ann.find(".inspector .note").last).to_contain_text("Bite: when the animal destroys")

    ann.card("Ambush").click()
    expect(ann.find(".inspector .move")).to_contain_text(["on Grey Wolf A", "on Grey Wolf B"])
    ann.field("Let me choose which energy pays").check()
    ann.card("Grey Wolf B", ".battle-zone").click()
    ann.press("Play Ambush on Grey Wolf B (1 plant, the Instant Energy)")

    expect(ann.find(".battle-zone .name")).to_have_text(["Grey Wolf"])
    assert game.game()["view"]["animals"]["players"][0]["readyEnergy"] == {"meat": 4, "plant": 1}


def test_a_player_chooses_which_energy_pays_for_a_triggered_ability(table):
    side = {
        "animals": [{"card": "swallowtail-caterpillar"}],
        "readyEnergy": {"meat": 2, "plant": 1},
    }
    game = table("animals", duel({}, side))
    bob = game.player(1)
    game.move(0, "End the turn")

    bob.field("Let me choose which energy pays").check()
    bob.find(".tray button", has_text="Use it").first.click()
    bob.press("Use it (1 plant)")

    expect(bob.find(".battle-zone .name")).to_contain_text(["Asian Swal"])
    assert game.game()["view"]["animals"]["players"][1]["readyEnergy"] == {"meat": 2}


def test_counters_boosts_and_terrains_show_and_any_target_can_be_oneself(table, server):
    pack = call(server, "CatalogService/PutPack", pack={"kind": "animals", "text": MARKED_PACK})
    game = table("animals", duel(MARKED_SIDE) | {"field": {"card": "grotto"}}, packs=[pack["hash"]])
    ann = game.player()
    expect(ann.find(".battle-zone .states")).to_contain_text(re.compile("Cannot attack.*egg ×2"))
    expect(ann.find(".dock .chip")).to_have_text("Grotto(cave)")

    ann.card("Spark").click()
    expect(ann.find(".inspector .move")).to_contain_text(["on Lion", "on Ann", "on Bob"])
    ann.find(".near .player").click()

    expect(ann.find(".near .life")).to_have_text("19")
    expect(ann.find(".near .player-bar .marks")).to_have_text("(+2/+0, egg ×1)")


def test_a_look_and_a_choice_of_effects_are_played_and_each_side_sees_what_it_may(table):
    side = {
        "hand": ["turkey-vulture", "fork-tailed-drongo"],
        "deck": ["lion", "turkey-vulture", "plant", "orca", "meat"],
        "readyEnergy": {"meat": 9, "plant": 9, "fish": 9},
        "protections": [{"source": "fur-cloak", "prevents": 2}],
    }
    game = table("animals", duel(side))
    ann, bob = game.player(), game.player(1)
    game.move(0, "Play Turkey Vulture")
    seen = ["Lion", "Turkey Vulture"]
    expect(ann.find(".deck-top .chip")).to_contain_text(seen)
    expect(ann.find(".tray .name")).to_have_text(["Turkey Vulture"])
    expect(bob.find(".battle-zone .name")).to_have_count(1)
    expect(bob.find(".deck-top")).to_have_count(0)

    ann.card("Turkey Vulture", ".tray").click()
    ann.press("Confirm 1 (pick 0–1)")
    bob.find(".pile").filter(has_text="Known in hand").click()
    expect(bob.find("dialog .name")).to_have_text(["Turkey Vulture"])
    expect(bob.find(".player-bar .protection")).to_have_text("Prevents 2")

    game.move(0, "Play Fork-tailed Drongo")
    expect(ann.find(".tray .option")).to_have_count(2)
    ann.find(".tray button").filter(has_text="less damage").click()
    expect(ann.find(".battle-zone .protected")).to_contain_text(["Prevents"] * 2)


@pytest.mark.parametrize("locale", ["en", "ja"])
def test_a_full_table_can_be_read_on_a_phone_without_scrolling_for_the_hand(table, locale):
    game = table("animals", duel(CROWDED, CROWDED), clock={"bank": "600s"})
    ann = game.player(viewport=PHONE, **{"locale": "ja"} if locale == "ja" else {})
    expect(ann.find(".primer")).to_be_visible()

    expect(ann.find(".hand .card").last).to_be_in_viewport(ratio=1)
    assert ann.page.evaluate(ILLEGIBLE) == []
    assert ann.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    for viewport in (PHONE | {"height": 660}, DESKTOP):
        ann.page.set_viewport_size(viewport)
        expect(ann.find(".hand .card").last).to_be_in_viewport(ratio=1)
        assert ann.find(".life").last.evaluate(UNCOVERED)
    if locale == "en":
        assert ann.card("Tyrannosaurus").locator(".name").text_content() == "Tyranno\xadsaurus"


def test_on_a_phone_every_candidate_is_laid_out_and_a_tap_only_shows_it(table):
    deck = ["lion", "cheetah", "giraffe", "orca", "red-fox", "sailfish", "brown-bear", "tardigrade"]
    game = table(
        "animals", duel({"hand": ["field-guide"], "deck": deck, "readyEnergy": {"meat": 1}})
    )
    game.move(0, "Play Field Guide")
    ann = game.player(viewport=PHONE)
    expect(ann.find(".tray .card")).to_have_count(len(deck))
    expect(ann.find(".tray .card").last).to_be_in_viewport(ratio=1)

    ann.card("Cheetah", ".tray").click()
    expect(ann.find(".inspector")).to_contain_text("Swift: the animal can attack")
    ann.card("Tardigrade", ".tray").click()
    expect(ann.find(".inspector .card")).to_contain_text("Cryptobiosis")
    assert game.game()["version"] == 4
    ann.find(".inspector .primary").click()
    expect(ann.find(".hand .name")).to_have_text(["Tardigrade"])


def test_on_a_phone_a_choice_of_one_card_waits_to_be_confirmed(table):
    game = table("sheep", {"hand": ["discard_card", "merge", "mimic"]})
    game.move(0, {"sheep": {"playCard": {"cardId": "discard_card"}}})
    ann = game.player(viewport=PHONE)
    ann.card("Echo").click()
    ann.card("Round-Up").click()
    ann.press("Confirm 1 (pick 1)")
    expect(ann.find(".news")).to_contain_text("Round-Up")
    expect(ann.card("Echo")).to_be_visible()


def test_quick_moves_are_told_one_at_a_time_and_a_remedy_stays(table):
    game = table("animals", RIVERSIDE | {"turnSeat": 1})
    ann = game.player().in_real_time()
    ann.page.evaluate("""() => {
      const news = document.querySelector(".told");
      window.told = [];
      new MutationObserver(() => told.push([news.textContent, performance.now()]))
        .observe(news, { childList: true });
    }""")
    game.move(1, "Charge Fish")
    game.remedy("Play on.", uphold={})

    expect(ann.find(".dock .remedy")).to_contain_text("Kandayu upheld the ruling")
    expect(ann.find(".news")).to_contain_text("Play on.")
    (first, shown), (_, replaced) = ann.page.evaluate("told")
    assert first == "Bob charges Fish Energy."
    assert replaced - shown > 1000
    ann.press("The move before")
    expect(ann.find(".news")).to_contain_text(first)


def test_a_bots_moves_reach_the_table_no_faster_than_they_can_be_read(table):
    bot = {"hand": ["meat"], "deck": ["meat"] * 3}
    game = table(
        "animals", duel({"charged": True}, bot), seats=[{}, {"bot": "greedy"}], seed="pace"
    )
    ann = game.player().in_real_time()
    ann.page.evaluate("""() => {
      window.shown = [];
      new MutationObserver(() => shown.push(performance.now()))
        .observe(document.querySelector(".table"), { attributeFilter: ["data-version"] });
    }""")
    game.move(0, END_TURN)

    ann.page.wait_for_function("() => shown.length > 2")
    hers, first, second = ann.page.evaluate("shown")[:3]
    assert min(first - hers, second - first) > 1000


def test_a_window_is_explained_and_offers_its_abilities(table):
    side = {"hand": ["lion"], "dropZone": [{"card": "tardigrade"}], "readyEnergy": {"fish": 2}}
    game = table("animals", duel(side) | {"turnSeat": 1})
    game.move(1, END_TURN)
    ann = game.player()
    expect(ann.find(".status")).to_have_text("You may respond")
    expect(ann.find(".window")).to_contain_text(re.compile("not your turn.*From the drop zone"))
    ann.card("Lion").click()
    expect(ann.find(".inspector.open")).to_be_visible()
    expect(ann.find(".obstacle")).to_have_count(0)

    ann.press("Use Tardigrade's Cryptobiosis (2 fish)")
    expect(ann.card("Tardigrade", ".battle-zone")).to_be_visible()


def test_a_first_game_of_sheep_teaches_its_goal_and_says_when_a_card_did_nothing(table):
    ann = table("sheep", {"flock": [3], "hand": ["merge", "mimic"]}).player()
    expect(ann.find(".primer")).to_contain_text("Smaller cards that add up to 1000 do not")
    expect(ann.find(".flock")).to_contain_text("Goal: one [1000] card. 1 of 7 places taken.")
    expect(ann.find(".stall")).to_have_count(6)
    ann.press("Got it")

    ann.card("Round-Up").click()
    expect(ann.find(".news")).to_contain_text(re.compile("Round-Up.*[Nn]othing"))
    expect(ann.find(".primer")).to_have_count(0)
    ann.follow("Rules")
    expect(ann.find(".rule-id").first).to_have_text("S1.1")


def test_a_dispute_says_who_reads_it_and_outlasts_a_look_at_the_rule(table):
    ann = table("animals", RIVERSIDE).player()
    ann.find(".log button").last.click()
    ann.page.get_by_text("Dispute this").click()
    expect(ann.find("dialog form")).to_contain_text("The judges read this at once")
    ann.field("What do you think").fill("Not so.")
    expect(ann.find("dialog .rule-id").first).to_have_attribute("target", "_blank")

    ann.press("Close")
    ann.find(".log button").last.click()
    expect(ann.field("What do you think")).to_have_value("Not so.")


def test_a_rules_example_says_what_to_try_and_seats_the_learner_to_try_it(visit):
    ann = visit("rules/animals?rule=A8.2")
    ann.find(".cited").get_by_role("button", name="turn player").click()
    expect(ann.find("dialog")).to_contain_text("You are Player 2")
    expect(ann.find("dialog")).not_to_contain_text("position:")
    ann.press("Play from this position")

    expect(ann.find(".primer")).to_contain_text("Player 2: Attack")
    expect(ann.find(".status")).to_have_text("Your move")
    assert ann.version == 2, "The bot must not have moved."


def test_a_long_log_comes_after_the_table_and_keeps_no_move_or_dispute_waiting(table, visit):
    game = table("animals", duel({"deck": ["meat"] * 59}, {"deck": ["fish"] * 59}))
    game.dispute(0, "Long ago.")
    for turn in range(110):
        game.move(turn % 2, END_TURN)
        if turn % 2:
            game.remedy("Again.", rewind={"beforeVersion": 5})
    ann, held = visit("about:blank"), []

    def hold_the_whole_log(route):
        asked = ListEventsRequest.FromString(route.request.post_data_buffer)
        return route.continue_() if asked.after_version or held else held.append(route)

    ann.page.route("**/ListEvents", hold_the_whole_log)
    game.player(visitor=ann, viewport=DESKTOP)
    ann.reach(game.move(0, END_TURN)["game"]["version"])
    expect(ann.find(".disputes")).to_contain_text("Long ago.")
    expect(ann.find(".log li")).to_have_count(400)
    held[0].continue_()

    with Client(game.server.address) as client:
        told = [event.text for event in client.resume(game.id, game.tokens[0]).events()]
    ann.press("Show earlier lines")
    expect(ann.find(".log li button").nth(-401)).to_be_focused()
    expect(ann.find(".log li button").nth(-401)).to_be_in_viewport()
    expect(ann.find(".log li button > :first-child")).to_have_text([*filter(None, told)])


def test_a_deck_is_shown_in_order_to_a_judge_alone_who_asks_for_the_disputes_once(table):
    game = table("animals", duel({"deck": ["orca", "lion", "orca"]})).open()
    game.dispute(0, "I doubt it.")
    ann, judge = game.player(), game.judge(listen=True)
    expect(judge.find(".disputes article")).to_have_count(1)
    for visitor, note in ((ann, "Its order is secret."), (judge, "Top card first.")):
        visitor.find(".near button.pile", has_text="Deck").click()
        expect(visitor.find("dialog .muted")).to_have_text(note)
    expect(judge.find("dialog .name")).to_have_text(["Orca", "Lion", "Orca"])
    expect(ann.find("dialog .name")).to_have_text(["Lion", "Orca"])
    expect(ann.find("dialog .mark")).to_have_text("×2")
    assert (
        judge.page.evaluate("heard.filter(({ url }) => url.endsWith('ListDisputes')).length") == 1
    )
