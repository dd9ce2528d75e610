"""Sealed entropy, warnings and the judge's desk in the browser."""

import pytest
from playwright.sync_api import expect

from gyoji_client import Client, Policy, SeatSetup
from tests.clients.sdk.test_no_tricks import WEAK_WOLVERINE
from tests.clients.web.tables import RIVERSIDE


@pytest.mark.slow
def test_a_signed_game_is_dealt_when_its_first_player_comes_back(visit, server):
    with Client(server.address) as client:
        pack = client.put_pack("animals", WEAK_WOLVERINE)
        policy, seats = Policy(signed_moves=True, listed=True), [SeatSetup(open=True)] * 2
        created = client.create_game("animals", seats=seats, policy=policy, packs=[pack])
    ann, bob = visit(), visit(f"join/{created.game_id}")
    listed = ann.find(".listing li", has=ann.find(f"[href$='{created.game_id}']"))
    expect(listed).to_contain_text("Not the built-in cards: Wolverine")
    listed.get_by_role("link").click()
    expect(ann.find(".notice")).to_contain_text("Not the built-in cards: Wolverine")
    ann.field("Your name").fill("Ann")
    ann.press("Take the seat")
    ann.reach(2)
    table = ann.page.url
    ann.page.goto("about:blank")

    bob.field("Your name").fill("Bob")
    bob.press("Take the seat")
    bob.reach(4)
    expect(bob.find(".waiting")).to_contain_text("The deal waits for Ann")
    expect(bob.button("Cancel the game")).to_have_count(0)
    ann.page.goto(table)
    expect(bob.find(".mat")).to_be_visible()
    bob.confirm("Concede")
    bob.reach(6)
    bob.press("Proof")
    bob.press("Check the record in this browser")
    expect(bob.find(".verdict")).to_have_text(["Sound"] * 2)
    for checker in bob.find(".findings").all():
        expect(checker.locator(".proved", has_text="kept their entropy sealed")).to_have_count(2)
        expect(checker.locator(".proved", has_text='key of "Bob"')).to_have_count(1)


def test_a_key_that_changed_without_a_handover_is_announced_until_it_is_read(table):
    ann = table("sheep").player()
    warning = ann.find(".notice", has_text="signing key has changed")
    expect(warning).to_have_count(0)
    ann.page.evaluate(f"localStorage['gyoji.serverKey'] = JSON.stringify('{'ab' * 32}')")
    for _ in range(2):
        ann.page.reload()
        expect(warning).to_be_visible()
    ann.press("I understand")
    ann.page.reload()
    expect(ann.find(".table")).to_be_visible()
    expect(warning).to_have_count(0)


@pytest.mark.slow
def test_the_desk_stops_play_and_says_what_a_rewind_or_a_release_would_undo(table):
    game = table("animals", RIVERSIDE, clock={"bank": "600s"}, policy={"holdRecord": True}).open()
    end_turn, life = {"animals": {"endTurn": {}}}, {"setLife": {"seat": 1, "life": 9}}
    game.move(0, end_turn)
    game.move(1, end_turn)
    game.remedy("A slip.", rewind={"beforeVersion": 6})
    game.remedy("A penalty.", amend={"changes": [{"animals": life}]})
    game.dispute(1, "Too harsh.")
    judge = game.judge()
    judge.press("Stop play")
    expect(judge.find(".status")).to_contain_text("Play is stopped")

    judge.page.get_by_role("radio", name="Rewind").check()
    points = judge.find("[name=before]")
    expect(points.locator("option")).to_contain_text(["Choose", "5. Ann"])
    expect(points.locator("option")).to_have_count(2)
    points.select_option("5")
    expect(judge.find("form .notice")).to_contain_text("undoes the amendment at step 8")
    judge.find(".log button", has_text="turn").first.click()
    expect(judge.find(".why")).to_contain_text("The time control is 600 s")
    judge.press("Close")
    judge.confirm("New token for Bob")
    expect(judge.field("The new token, for Bob alone")).to_be_visible()

    game.move(0, {"concede": {}})
    judge.press("Release the record")
    expect(judge.find("dialog")).to_contain_text("Dispute 1 is still open.")
    judge.agree()
    expect(judge.button("Release the record")).to_have_count(0)
    judge.press("Proof")
    judge.press("Check the record in this browser")
    expect(judge.find(".replay .disputes blockquote")).to_have_text("Too harsh.")
