import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.tables import RIVERSIDE
from tests.domain.audit.games import too_new

MARKUP = '<img src=x onerror="window.broken=1"><b>'


def dispute(player, statement):
    player.page.get_by_text("Dispute this").click()
    player.field("What do you think").fill(statement)
    player.press("File the dispute")
    expect(player.find("dialog")).to_contain_text("is filed")
    player.press("Close")


def apply(judge, remedy, reason, fields=(), asks=False):
    before = judge.version
    judge.page.get_by_role("radio", name=remedy).check()
    judge.fill(**dict(fields), reason=reason)
    judge.press("Apply the remedy")
    if asks:
        judge.agree()
    judge.reach(before + 1)
    expect(judge.find("[name=reason]")).to_be_empty()


@pytest.mark.slow
def test_a_ruling_is_explained_disputed_from_the_replay_and_rewound(visit, table):
    game = table("animals", RIVERSIDE)
    ann, bob = game.player(0), game.player(1)
    ann.find(".battle-zone button", has_text="Spotted Hyena").click()
    ann.find(".battle-zone button", has_text="Eurasian Otter").click()
    bob.reach(4)
    otter = bob.find(".battle-zone .name", has_text="Eurasian Otter")

    bob.follow("Replay")
    expect(bob.field("Seen as").locator("option")).to_have_text(["Bob", "A spectator"])
    bob.find(".log button", has_text="Bite").click()
    expect(bob.find(".why > li").first).to_contain_text("Eurasian Otter")
    expect(bob.find(".why > li").last).to_contain_text(re.compile(r"A7\.8.*Bite"))
    expect(bob.find(".why")).not_to_contain_text("signed")
    dispute(bob, MARKUP)
    expect(bob.find(".disputes blockquote")).to_have_text(MARKUP)
    expect(ann.find(".disputes")).to_contain_text("Open")
    expect(ann.find(".disputes blockquote")).to_have_count(0)

    judge = visit("judge").sign_in(game.judge_token)
    case = judge.find(".listing li", has_text=game.id)
    expect(case).to_contain_text(re.compile(r"Ann vs Bob.*Bob · \w+ \d+, \d{4}, \d+:\d\d"))
    case.get_by_role("link").click()
    expect(judge.find(".disputes blockquote")).to_have_text(MARKUP)
    attack = "Spotted Hyena attacks Eurasian Otter."
    apply(judge, "Rewind", "Played by mistake.", {"before": f"4. {attack} (disputed)"})

    expect(ann.find(".battle-zone")).to_contain_text(["Eurasian Otter"])
    expect(ann.find(".disputes")).to_contain_text("Kandayu: Played by mistake.")
    expect(ann.find(".log del").first).to_contain_text("attacks")

    bob.page.reload()
    bob.reach(6)
    expect(otter).to_have_count(1)
    bob.field("Timeline").fill("4")
    expect(otter).to_have_count(0)
    expect(bob.find(".moment")).to_contain_text("Taken back at step 6")
    bob.press("Step back")
    expect(otter).to_have_count(1)
    link = bob.field("Link to this moment")
    expect(link).to_have_value(re.compile("at=3"))

    stranger = visit(link.input_value())
    stranger.reach(3)
    expect(stranger.find(".hand")).to_have_count(0)


@pytest.mark.slow
def test_a_judge_uses_every_power_and_the_players_follow(table):
    settings = {"clock": {"bank": "600s"}, "policy": {"holdRecord": True}}
    game = table("animals", RIVERSIDE, **settings)
    ann, bob = game.player(0), game.player(1)
    ann.find(".hand button", has_text="Tyrannosaurus").click()
    ann.press("Ask the referee")
    dispute(ann, "I can pay for it.")
    judge = game.judge()
    refused = re.compile(r"“Play Tyrannosaurus” was refused .* it is refused by A3\.")
    expect(judge.find(".disputes")).to_contain_text(refused)
    expect(judge.find(".hand")).to_have_count(0)
    apply(judge, "The ruling stands", "You have four energy.", {"dispute": "Dispute 1, by Ann"})
    expect(ann.find(".disputes .tag")).to_have_text("The ruling stands")

    judge.confirm("Open the game")
    expect(judge.find(".hand")).to_have_count(2)
    expect(bob.find(".game-heading")).to_contain_text("Opened to Kandayu")
    judge.press("Pause the clocks")
    expect(judge.button("Resume the clocks")).to_be_visible()
    expect(ann.find(".clock.running")).to_have_count(0)

    apply(judge, "Amend", "Life.", {"seat": "Bob", "life": "17"})
    expect(ann.find(".life").first).to_have_text("17")
    damage = {"animal": "Bob · Battle zone · Brown Bear", "damage": "2"}
    apply(judge, "Amend", "Damage.", {"change": "An animal's damage"} | damage)
    expect(ann.find(".place", has_text="Brown Bear").locator(".hurt")).to_be_visible()
    move = {"card": "Bob · Hand · Orca", "to": "Battle zone"}
    apply(judge, "Amend", "Place.", {"change": "A card's place"} | move)
    expect(ann.find(".battle-zone").first).to_contain_text("Orca")

    judge.confirm("New token for Bob")
    bob.page.get_by_text("I have a seat in this game").click()
    bob.field("Seat token").fill(judge.field("The new token").input_value())
    bob.press("Return to my seat")
    expect(bob.find(".hand")).to_contain_text("Sailfish")

    apply(judge, "Set the result", "Ann left.", {"winner": "Bob"}, asks=True)
    expect(bob.find(".status")).to_contain_text("You win")
    judge.confirm("Release the record")
    ann.follow("Replay")
    ann.field("Seen as").select_option(label="All cards shown")
    expect(ann.find(".hand").first).to_contain_text("Sailfish")


@pytest.mark.slow
def test_a_judge_amends_a_game_of_sheep(table):
    game = table("sheep", {"hand": ["merge", "mimic"]})
    ann = game.player()
    judge = game.open().judge()
    apply(judge, "Amend", "Enemy.", {"enemy": "400"})
    apply(judge, "Amend", "Flock.", {"change": "The flock", "flock": "３０、10", "down": "3"})
    apply(
        judge, "Amend", "Card.", {"change": "A card's place", "card": "Hand: Echo", "to": "Removed"}
    )

    expect(ann.find(".count b")).to_have_text("400")
    expect(ann.find(".flock .sheep-card > b")).to_have_text(["30", "10", "3"])
    expect(ann.button("Removed 1")).to_be_visible()


@pytest.mark.slow
def test_an_amendment_that_a_move_overtakes_is_refused_and_a_lost_game_can_be_declared(
    visit, table
):
    game = table("sheep", {"hand": ["enemy_grows"] * 3})
    ann = game.player()
    judge = game.open().judge()
    ann.reach(3)

    def overtake(route):
        ann.find(".hand button").first.click()
        ann.reach(4)
        route.continue_()

    judge.page.route("**/ApplyRemedy", overtake, times=1)
    judge.page.get_by_role("radio", name="Amend").check()
    judge.find("[name=enemy]").fill("400")
    judge.field("Reason").fill("Miscounted.")
    judge.press("Apply the remedy")
    expect(judge.find("form .notice")).to_contain_text("moved on")
    expect(judge.find("form[inert]")).to_have_count(0)
    expect(judge.field("Reason")).to_have_value("Miscounted.")
    judge.press("I have checked the form against it")

    judge.page.get_by_role("radio", name="Set the result").check()
    expect(judge.find("[name=winner]:invalid")).to_have_value("")
    apply(judge, "Set the result", "Ann left.", {"winner": "Nobody: the game is lost"}, asks=True)
    expect(ann.find(".status")).to_contain_text("You lose")
    expect(ann.find(".count b")).not_to_have_text("400")

    stranger = visit(f"game/{ann.game_id}")
    stranger.press("Proof")
    expect(stranger.find("dialog")).to_contain_text("Only the players and the judges")
    expect(stranger.button("Save the record")).to_have_count(0)


def test_a_saved_record_is_checked_twice_and_replayed_and_a_changed_one_fails(visit):
    ann = visit("new/sheep").start()
    expect(ann.find(".status.mine")).to_be_visible()
    ann.confirm("Concede")
    ann.press("Proof")
    with ann.page.expect_download() as download:
        ann.press("Save the record")
    record = download.value.path().read_bytes()
    ann.press("Close")
    ann.follow("Records")

    ann.upload("Open a record file", "game.gyoji", record)
    expect(ann.find(".verdict")).to_have_text(["Sound", "Sound"])
    for checker in ann.find(".findings").all():
        expect(checker.locator(".proved", has_text="receipt")).to_have_count(1)
    ann.reach(3)
    ann.page.keyboard.press("Tab")
    ann.page.keyboard.press("ArrowLeft")
    ann.reach(2)
    ann.find(".log button").last.click()
    expect(ann.find(".why")).to_contain_text("S1.4")
    ann.press("Close")

    answer = ann.hold("VerifyRecord")
    ann.upload("Open a record file", "forged.gyoji", record.replace(b"Ann", b"Eve"))
    expect(ann.find(".verdict")).to_have_text(["Not sound"])
    answer()
    expect(ann.find(".verdict")).to_have_text(["Not sound", "Not sound"])

    ann.upload("Open a record file", "later.gyoji", too_new("revision"))
    expect(ann.find(".verdict")).to_have_text(["Cannot be checked", "Cannot be checked"])

    ann.upload("Open a record file", "cut.gyoji", record[:-9])
    expect(ann.find(".panel .notice")).to_contain_text(["cut short", "cut short"])
    expect(ann.find(".mat")).to_have_count(0)
