"""Signed moves in the browser, on a page that has no `crypto.subtle`, as on plain HTTP."""

from playwright.sync_api import expect

from gyoji_client import Client, Policy


def test_a_signed_game_moves_to_other_devices_and_its_verdict_names_each_key(
    visit, server, judge_token
):
    ann = visit("new/sheep")
    ann.start(seed="signed 0", ticks=["Sign every move"])  # No card of this hand ends the game.
    expect(ann.find(".status.mine")).to_be_visible()
    game_id = ann.page.url.split("/game/")[1].split("?")[0]
    with ann.page.expect_download() as download:
        ann.confirm("Save my seat")

    phone = visit()
    phone.upload("Open a saved seat", "saved.seat.json", download.value.path().read_bytes())
    expect(phone.find(".table")).to_have_attribute("aria-busy", "false")
    phone.find(".hand [data-mark=ready]").first.click()
    phone.reach(4)

    with Client(server.address) as client:
        token = client.judge(game_id, judge_token).reissue(0)
    laptop = visit(f"game/{game_id}")
    laptop.page.evaluate("delete Crypto.prototype.subtle")
    laptop.page.get_by_text("I have a seat in this game").click()
    laptop.fill(token=token)
    laptop.press("Return to my seat")
    expect(laptop.find("main")).to_contain_text("Concede")
    laptop.confirm("Concede")
    laptop.reach(7)
    laptop.find(".log button").last.click()
    expect(laptop.find(".why")).to_contain_text("Signed with the player's key.")
    laptop.press("Close")
    laptop.press("Proof")
    with laptop.page.expect_download() as download:
        laptop.press("Save the record")
    record = download.value.path().read_bytes()
    laptop.press("Close")
    laptop.find(".log button").last.click()
    laptop.page.get_by_text("Dispute this").click()
    laptop.fill(statement="I slipped.")
    laptop.press("File the dispute")
    expect(laptop.find("dialog .notice")).to_contain_text("Dispute 1 is filed")
    laptop.press("Close")

    laptop.follow("Records")
    laptop.upload("Open a record file", "game.gyoji", record)
    expect(laptop.find(".verdict")).to_contain_text(["Sound as far as it goes"] * 2)
    for checker in laptop.find(".findings").all():
        expect(checker.locator(".proved", has_text="took a new key at version 6")).to_have_count(1)
        expect(checker.locator(".not-proved", has_text='key of "Ann"')).to_have_count(1)


def test_a_new_invite_leads_back_to_a_running_game_with_a_new_key(visit, server, judge_token):
    with Client(server.address) as client:
        created = client.create_game("sheep", policy=Policy(signed_moves=True))
        lost = client.join(created, created.invites[0])
        invite = client.judge(lost.game_id, judge_token).reinvite(0)
        phone = visit(f"join/{lost.game_id}/{invite}")
        phone.press("Return to my seat")
        expect(phone.find(".status.mine")).to_be_visible()
        phone.confirm("Concede")
        phone.reach(6)
        assert client.table(lost.game_id).get().seats[0].public_key != lost.public_key
