"""What a player or a judge saw is what is sent."""

import pytest
from playwright.sync_api import expect

from tests.clients.web.tables import END_TURN, RIVERSIDE, call, duel
from tests.clients.web.visitor import PHONE

# The second click comes when the first has been answered, which is when it does harm.
DOUBLE_CLICK = """async (selector) => {
  const table = document.querySelector(".table");
  const answered = new Promise((resolve) =>
    new MutationObserver(resolve).observe(table, { attributeFilter: ["data-version"] }));
  document.querySelector(selector).click();
  await answered;
  // Set with the table's own timer, so that they run in order however slow the machine is.
  const gap = new Promise((resolve) => setTimeout(resolve, 350));
  while (!document.querySelector(selector) || table.textContent.includes("Sending")) {
    await new Promise((resolve) => setTimeout(resolve));
  }
  await gap;
  document.querySelector(selector).click();
  await Promise.resolve();
  return table.textContent.includes("Sending");
}"""
WINDOW = {"dropZone": [{"card": "tardigrade"}], "readyEnergy": {"fish": 2}}


def keeping_a_hand(table):
    position = duel({"hand": ["lion"], "mayRedraw": True}, {"hand": ["lion"]}) | {"turn": 0}
    game = table("animals", position, seed="Ann goes first")
    return game, ".dock .primary"


def passing(table):
    game = table("animals", duel(WINDOW) | {"turnSeat": 1})
    game.move(1, END_TURN)
    return game, ".dock > .move"


def ending_a_turn(table):
    return table("animals", duel({"charged": True}), seats=[{}, {"bot": "random"}]), ".dock > .move"


def playing_a_sheep_card(table):
    return table("sheep", {"hand": ["enemy_grows"] * 3}), ".hand button"


@pytest.mark.parametrize("case", [keeping_a_hand, passing, ending_a_turn, playing_a_sheep_card])
def test_a_double_click_makes_one_move(table, case):
    game, control = case(table)
    ann = game.player()
    expect(ann.find(control).first).to_be_enabled()

    sent_again = ann.in_real_time().page.evaluate(DOUBLE_CLICK, control)

    assert not sent_again
    expect(ann.find(".status")).to_have_text("Your move")
    expect(ann.find(".table")).to_have_attribute("aria-busy", "false")
    expect(ann.find("dialog")).to_have_count(0)
    commits = call(game.server, "AuditService/ListCommits", gameId=game.id)["commits"]
    assert [c["action"] for c in commits if c.get("actor") == {"seat": 0}] == ["join", "command"]


def test_on_a_phone_a_double_tap_only_shows_a_card(table):
    game = table("animals", duel({"hand": ["meat"]}))
    ann = game.player(viewport=PHONE)
    expect(ann.find(".table")).to_have_attribute("aria-busy", "false")

    # The second tap can land on the card again, or on what has risen over it.
    ann.in_real_time().page.evaluate("""async () => {
      for (let tap = 0; tap < 2; tap++) {
        document.querySelector(".hand button").click();
        await Promise.resolve();
      }
      for (const part of document.querySelectorAll(".inspector button")) {
        const { x, y, width, height } = part.getBoundingClientRect();
        document.elementFromPoint(x + width / 2, y + height / 2).click();
      }
    }""")

    expect(ann.find(".inspector.open:not([data-rising])")).to_be_visible()
    assert game.game()["version"] == 3

    # However much later it comes, a second tap puts the card down.
    ann.find(".hand button").dispatch_event("click")
    expect(ann.find(".inspector.open")).to_have_count(0)
    expect(ann.find(".status")).to_have_text("Your move")
    assert game.game()["version"] == 3
    ann.find(".hand button").click()
    ann.find(".inspector .move").click()
    ann.reach(4)


def test_a_tick_stays_on_its_sheep_or_is_cleared_aloud(table):
    game = table("sheep", {"flock": [30, 10, 3], "faceDown": [30, 1], "hand": ["promote", "merge"]})
    game.move(0, "Play Rich Pasture")
    ann = game.player()
    ticked = ann.find("[data-mark=picked] b")
    ann.card("3", ".flock").click()

    # This one moves the others along, and is too large to be offered.
    ann.card("Face down", ".flock").click()
    expect(ann.find(".face-down")).to_have_count(1)
    expect(ticked).to_have_text(["3"])

    ann.card("Face down", ".flock").click()
    expect(ann.find(".dock .notice")).to_contain_text("Choose again")
    expect(ticked).to_have_count(0)


def test_a_choice_made_offline_is_shown_as_being_sent_and_nothing_overrides_it(table):
    game = table("sheep", {"flock": [30, 10, 3], "hand": ["promote", "merge"]})
    game.move(0, "Play Rich Pasture")
    ann = game.player()
    ann.card("3", ".flock").click()
    ann.page.context.set_offline(True)
    ann.find(".tray > .primary").click()

    expect(ann.find(".offline")).to_be_visible()
    expect(ann.find(".status")).to_have_text("Sending: [3]…")
    ann.card("10", ".flock").dispatch_event("click")
    expect(ann.find("[data-mark=picked] b")).to_have_text(["3"])

    ann.page.context.set_offline(False)
    expect(ann.find(".flock .sheep-card > b")).to_have_text(["30", "10", "10"])
    expect(ann.find(".offline")).to_have_count(0)


def test_a_player_is_asked_before_wasting_the_charge_or_dropping_their_last_life(table):
    game = table(
        "animals", duel({"life": 6, "hand": ["meat"], "equipment": [{"card": "fur-cloak"}]})
    )
    ann = game.player()
    ann.press("End the turn")
    expect(ann.find("dialog")).to_contain_text("You have not charged")
    ann.press("Go back")
    ann.card("Fur Cloak", ".player-bar").click()
    expect(ann.find(".inspector")).to_contain_text("Worn by Ann.")
    ann.press("Drop Ann's Fur Cloak (lose 6 life)")
    expect(ann.find("dialog")).to_contain_text("you will lose the game")
    assert game.game()["version"] == 3

    # What she agrees to is for the table that she was asked about.
    game.move(0, "Charge")
    ann.reach(4)
    ann.agree()
    expect(ann.find(".dock .notice")).to_contain_text("The game moved on")
    assert game.game()["version"] == 4


def test_a_concession_made_offline_is_shown_as_being_sent(table):
    game = table("animals", RIVERSIDE)
    ann = game.player(viewport=PHONE)
    ann.page.context.set_offline(True)
    ann.confirm("Concede")

    expect(ann.find(".status")).to_have_text("Sending: Concede…")
    expect(ann.find(".status")).to_be_in_viewport()
    expect(ann.find(".offline")).to_contain_text("Still to be sent: Concede")
    expect(ann.button("End the turn")).to_be_disabled()
    ann.page.context.set_offline(False)
    expect(ann.find(".status")).to_contain_text("You lose")


def test_a_move_whose_payment_is_to_be_chosen_outlasts_any_outage(table):
    game = table("animals", duel({"hand": ["red-fox"], "readyEnergy": {"meat": 2, "fish": 2}}))
    ann = game.player()
    ann.card("Red Fox").click()
    ann.field("Let me choose which energy pays").check()
    # An ordinary call is given up after its 13th try.
    ann.page.route("**/CheckCommand", lambda route: route.abort(), times=16)
    ann.find(".inspector .move").click()

    expect(ann.find(".status")).to_contain_text("Sending: Play Red Fox")
    ann.press("Play Red Fox (2 fish)")
    expect(ann.find(".battle-zone .name")).to_have_text(["Red Fox"])


def test_an_answer_that_takes_the_last_life_is_asked_about(table, server):
    leech = """cards: [{id: leech, name: Leech, kind: animal, diet: omnivore, health: 1,
      abilities: {timing: on_enter, cost: {life: 3}, effects: {draw: 1}}}]"""
    pack = call(server, "CatalogService/PutPack", pack={"kind": "animals", "text": leech})
    game = table("animals", duel({"life": 3, "hand": ["leech"]}), packs=[pack["hash"]])
    version = game.move(0, "Play Leech")["game"]["version"]
    yes = {"gameId": game.id, "command": {"choose": {"picks": ["yes"]}}}
    assert "lose" in call(server, "GameService/CheckCommand", game.tokens[0], **yes)["warning"]
    ann = game.player()

    ann.card("Use it", ".tray").click()
    expect(ann.find("dialog")).to_contain_text("you will lose the game")
    ann.press("Go back")
    ann.card("Do not use it", ".tray").click()
    ann.reach(version + 1)
    expect(ann.find(".near .life")).to_have_text("3")


def test_neither_an_error_nor_a_question_outlasts_the_game(table):
    game = table("animals", RIVERSIDE)
    ann, bob = game.player(), game.player(1)
    ann.press("End the turn")
    ann.reach(game.move(0, "Charge")["game"]["version"])
    ann.agree()
    expect(ann.find(".dock [role=alert]")).to_contain_text("The game moved on")
    bob.press("Concede")
    expect(bob.find("dialog")).to_be_visible()

    game.move(0, {"concede": {}})

    for player in (ann, bob):
        expect(player.find(".seal")).to_be_visible()
        expect(player.find("dialog, [role=alert]")).to_have_count(0)


def test_a_card_that_a_judge_chose_is_never_swapped_for_another(table):
    game = table("animals", RIVERSIDE | {"turnSeat": 1}).open()
    judge = game.judge()
    judge.field("Amend").check()
    judge.fill(change="A card's place")
    expect(judge.find("[name=card]")).to_have_value("")
    judge.fill(card="Bob · Hand · Fish Energy", to="Drop zone", reason="Misdealt.")

    game.move(1, "Charge Fish")

    expect(judge.find("form")).to_contain_text(
        "“Bob · Hand · Fish Energy”, which is no longer there"
    )
    expect(judge.find(".moved")).to_contain_text("Bob charges Fish Energy")
    expect(judge.button("Apply the remedy")).to_be_disabled()
    judge.press("I have checked the form against it")
    expect(judge.find("[name=card]:invalid")).to_have_value("")

    judge.field("Rewind").check()
    expect(judge.find("[name=before] option")).to_have_count(2)
    expect(judge.find("[name=before]")).to_have_value("")
    judge.find("[name=before]").select_option("5")
    game.move(1, END_TURN)
    expect(judge.find("[name=before] option")).to_have_count(3)
    expect(judge.find("[name=before]")).to_have_value("5")
    expect(judge.button("Apply the remedy")).to_be_disabled()


def test_a_remedy_settles_only_the_dispute_that_the_judge_chose(table):
    game = table("animals", RIVERSIDE)
    game.dispute(0, "First.")
    game.dispute(1, "Second.")
    judge = game.judge("judge/{}?dispute=2")
    expect(judge.field("Settles")).to_have_value("2")

    game.remedy("Another judge was quicker.", dispute=2, uphold={})

    expect(judge.find("form .notice")).to_contain_text("“Dispute 2, by Bob”, which is no longer")
    expect(judge.find("[name=dispute]:invalid")).to_have_value("")
    judge.fill(dispute="No dispute", reason="Play on.")
    judge.press("Apply the remedy")
    expect(judge.field("Reason")).to_be_empty()
    expect(judge.find("[name=dispute]:invalid")).to_have_value("")
    expect(judge.find(".disputes .tag")).to_have_text(["Open", "The ruling stands"])


def test_a_judge_is_asked_before_an_amendment_that_ends_the_game(table):
    game = table("animals", RIVERSIDE).open()
    judge = game.judge()
    judge.field("Amend").check()
    judge.fill(seat="Bob", life="9999999999", reason="Miscounted.")
    expect(judge.find("[name=life]:invalid")).to_be_visible()
    judge.fill(life="0")
    judge.press("Apply the remedy")

    expect(judge.find("dialog")).to_contain_text("Ann won")
    assert "outcome" not in game.game()
    judge.agree()
    expect(judge.find(".status")).to_contain_text("Ann wins")
