"""The table in games that use what only hosts and other clients can set up."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.clients.web.tables import END_TURN, RIVERSIDE, call

pytestmark = pytest.mark.slow

CLOCK = {"bank": "3600s", "increment": "5s", "incrementPerTurn": True, "turnLimit": "900s"}


def test_chance_picks_who_goes_first_unless_the_form_says(visit, server):
    ann = visit("new/animals")
    ann.start("Ann")
    game = call(server, "GameService/GetGame", gameId=ann.game_id)["game"]
    assert "firstSeat" not in game["options"]["animals"]
    ann.go("new/animals")
    ann.find("[name=option-firstSeat]").evaluate("field => field.value = 1")
    ann.start("Ann")
    game = call(server, "GameService/GetGame", gameId=ann.game_id)["game"]
    assert game["options"]["animals"]["firstSeat"] == 1


def test_a_joiner_reads_of_the_turn_limit_and_cannot_cancel_a_hosts_game(table, server):
    game = table("animals", seated=1, host=server.grant("host", uuid4().hex), clock=CLOCK)
    ann = game.player(at=f"join/{{}}/{game.invites[1]}")
    expect(ann.find(".tag").first).to_have_text(
        "Clock 1:00:00 + 5 a turn, at most 15:00 in one turn"
    )
    ann.follow("Back to my seat")
    expect(ann.find(".waiting")).to_contain_text("Ann is seated.")
    expect(ann.button("Cancel the game")).to_have_count(0)


def test_only_a_seat_whose_name_the_host_left_open_is_asked_for_one(table, visit, server):
    seats = [{"deck": {"name": "ocean"}, "playerName": "Ms Abe"}, {}]
    game = table("animals", seated=0, host=server.grant("host", uuid4().hex), seats=seats)
    guest = visit(f"join/{game.id}/{game.invites[1]}")
    expect(guest.field("Your name")).to_be_visible()
    expect(guest.field("My own list")).to_be_attached()

    guest.go(f"join/{game.id}/{game.invites[0]}")
    expect(guest.find("form")).to_contain_text("You play as Ms Abe.")
    expect(guest.find("form input")).to_have_count(0)
    guest.press("Take the seat")
    expect(guest.find(".waiting")).to_contain_text("Ms Abe is seated.")


def test_offers_are_answered_and_stopped_play_is_resumed(table):
    game = table("animals", RIVERSIDE)
    bob, judge = game.player(1), game.judge()
    game.move(0, {"offerDraw": {}})
    expect(bob.find(".offer")).to_contain_text("Ann offers a draw.")
    bob.press("Decline")
    expect(bob.find(".offer")).to_have_count(0)

    judge.reach(game.move(0, END_TURN)["game"]["version"])
    judge.page.get_by_role("radio", name="Rewind").check()
    game.move(0, {"askTakeback": {}})
    bob.confirm("Accept")
    expect(bob.find(".remedy")).to_contain_text("back")
    expect(judge.find(".moved")).to_contain_text("back")
    assert game.game()["waitingFor"] == [0]

    game.write("JudgeService/SwitchClock", game.judge_token, paused=True, stopPlay=True)
    expect(bob.find(".status")).to_have_text("Play is stopped")
    judge.press("Resume play")
    expect(bob.find(".status")).to_have_text("Waiting for Ann")


def test_a_new_invite_leads_back_to_a_seat_though_the_old_token_is_kept(table):
    game = table("animals", RIVERSIDE, policy={"barSpectators": True})
    invite = game.write("JudgeService/ReissueInvite", game.judge_token, seat=1)["invite"]
    bob = game.player(1, at=f"join/{{}}/{invite}")
    bob.press("Return to my seat")
    expect(bob.find(".hand")).to_contain_text("Sailfish")
