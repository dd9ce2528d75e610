"""What players propose to each other: a draw, a takeback and a rematch."""

import json

import pytest
from playwright.sync_api import expect

from tests.clients.web.tables import END_TURN, RIVERSIDE, call, write
from tests.clients.web.visitor import PHONE, SHORT_PHONE, UNCOVERED

pytestmark = pytest.mark.slow

CONCEDE = {"concede": {}}


def test_offers_are_made_counted_and_answered_and_lapse_aloud(table):
    game = table("animals", RIVERSIDE)
    ann = game.player()
    ann.press("Offer…")
    expect(ann.find("dialog")).to_contain_text("Offers left to you: 5.")
    expect(ann.button("Offer a draw")).to_be_enabled()
    expect(ann.button("Ask for a takeback")).to_be_disabled()
    expect(ann.find("dialog .muted")).to_contain_text("G4.3")
    ann.press("Offer a draw")
    expect(ann.find(".offer")).to_have_text("Ann offers a draw. It lapses with the next move.")
    game.move(1, {"declineOffer": {}})
    expect(ann.find(".news")).to_contain_text("Bob declined.")
    expect(ann.find(".offer")).to_have_count(0)

    ann.reach(game.move(0, END_TURN)["game"]["version"])
    ann.press("Offer…")
    ann.press("Ask for a takeback")
    expect(ann.find(".offer")).to_contain_text("Ann asks to go back to before “Ann ends the turn.”")
    ann.press("Offer…")
    expect(ann.find("dialog .buttons :disabled")).to_have_count(2)
    game.move(1, "Charge")
    expect(ann.find(".offer")).to_have_text("Ann's request for a takeback has lapsed.")
    expect(ann.find("dialog")).to_contain_text("Offers left to you: 3.")
    ann.press("Offer a draw")
    expect(ann.find(".offer")).to_contain_text("Ann offers a draw.")
    game.move(1, {"acceptOffer": {}})
    expect(ann.find(".status")).to_contain_text("A draw")


def test_on_a_phone_offers_and_the_end_are_in_sight_and_a_rematch_taken_elsewhere_says_so(table):
    game = table("animals", RIVERSIDE)
    ann = game.player(viewport=PHONE | {"height": 600})
    game.move(1, {"offerDraw": {}})
    expect(ann.button("Accept")).to_be_enabled()
    assert ann.button("Accept").evaluate(UNCOVERED)

    ann.find(".log").evaluate("log => log.scrollIntoView()")
    game.move(1, CONCEDE)
    expect(ann.find(".seal")).to_be_in_viewport()

    rematch = call(game.server, "GameService/CreateRematch", game.tokens[0], gameId=game.id)
    seat = {"gameId": rematch["rematch"]["game"]["gameId"], "invite": rematch["rematch"]["invite"]}
    write(game.server, "GameService/JoinGame", playerName="Ann", **seat)
    told = expect(ann.find(".rematch"))
    ann.until_polled(lambda: told.to_contain_text("taken on another device", timeout=200))
    expect(ann.find(".rematch a")).to_have_text(["New game"])


def test_a_rematch_is_shown_to_the_opponent_alone_who_declines_and_then_takes_it(table, visit):
    game = table("animals", policy={"allowHints": True})
    game.move(0, CONCEDE)
    ann, bob, carol = game.player(0), game.player(1), visit(f"game/{game.id}")

    def ask_bob():
        ann.press("Rematch")
        expect(ann.find(".waiting")).to_contain_text("Ann is seated.")
        asked = expect(bob.find(".rematch"))
        bob.until_polled(lambda: asked.to_contain_text("Ann would like a rematch.", timeout=200))

    ask_bob()
    expect(carol.find(".status")).to_contain_text("Bob wins")
    expect(carol.find(".rematch")).to_have_count(0)
    bob.press("Decline")
    expect(ann.find(".status")).to_contain_text("The rematch was declined")
    expect(bob.find(".rematch")).to_contain_text("You declined the rematch.")
    expect(bob.button("Decline")).to_have_count(0)

    ann.page.go_back()
    ask_bob()
    bob.press("With another deck")
    expect(bob.find("form")).to_contain_text("Hints allowed")
    expect(bob.field("Your name")).to_have_value("Bob")
    bob.field("My own list").check()
    bob.field("Deck list").fill("60 Lion")
    bob.press("Take the seat")
    expect(bob.find(".hand .name")).to_have_text(["Lion"] * 7)
    expect(ann.find(".hand .card")).to_have_count(7)
    expect(ann.find(".player bdi")).to_have_text(["Bob", "Ann"])
    assert ann.game_id == bob.game_id != game.id


def test_a_rematch_reaches_a_player_on_the_home_page_and_one_withdrawn_is_not_declined(table):
    game = table("animals", RIVERSIDE)
    game.move(0, CONCEDE)
    ann, bob = game.player(0), game.player(1, at="", viewport=SHORT_PHONE)
    expect(bob.find(".listing small").first).to_contain_text("You win")

    ann.press("Rematch")
    asked = expect(bob.find(".listing mark"))
    bob.until_polled(lambda: asked.to_have_text("Ann would like a rematch", timeout=200))
    asked.to_be_in_viewport(ratio=1)

    ann.confirm("Cancel the game")
    expect(ann.find(".status strong")).to_have_text("Game over")
    bob.until_polled(lambda: asked.to_have_count(0, timeout=200))


def test_two_offers_of_a_rematch_do_not_cover_each_other(table):
    games = [table("animals", RIVERSIDE) for _ in range(2)]
    for game in games:
        game.move(0, CONCEDE)
        planned = call(game.server, "GameService/CreateRematch", game.tokens[0], gameId=game.id)
        seat = {
            "gameId": planned["rematch"]["game"]["gameId"],
            "invite": planned["rematch"]["invite"],
        }
        write(game.server, "GameService/JoinGame", playerName="Ann", **seat)
    held = {g.id: {"kind": "animals", "since": 1, "tokens": {1: g.tokens[1]}} for g in games}
    bob = games[0].player(1, at="", viewport=SHORT_PHONE)
    bob.page.evaluate("held => localStorage['gyoji.games'] = held", json.dumps(held))
    bob.page.reload()
    expect(offers := bob.find(".calling")).to_have_count(2)
    expect(offers.first).to_be_in_viewport(ratio=1)
    offers.last.evaluate("offer => offer.scrollIntoView({ block: 'center' })")
    assert [offer.evaluate(UNCOVERED) for offer in offers.all()] == [True, True]


def test_two_who_press_rematch_at_once_meet_in_one_signed_tournament_game(visit, server):
    tournament = "Tournament: signed moves, held record"
    ann = visit("new/animals?against=friend").start("Ann", ticks=["Tournament game"])
    bob = visit(ann.field("Invite link").input_value())
    expect(bob.find(".tag")).to_have_text(tournament)
    bob.join(ann)
    ann.confirm("Concede")
    first = ann.game_id

    hers = ann.hold("CreateRematch")
    ann.press("Rematch")
    bob.press("Rematch")
    expect(bob.find(".waiting")).to_be_visible()
    hers()

    for player in (ann, bob):
        expect(player.button("Keep this hand")).to_be_visible()
        expect(player.find(".game-heading .tag")).to_have_text(tournament)
    assert ann.game_id == bob.game_id != first
    game = call(server, "GameService/GetGame", gameId=ann.game_id)["game"]
    assert game["policy"] == {"signedMoves": True, "holdRecord": True}
    assert [seat["playerName"] for seat in game["seats"]] == ["Ann", "Bob"]


def test_a_bot_declines_a_draw_and_takes_a_rematch_at_once(table):
    game = table("animals", RIVERSIDE, seats=[{}, {"bot": "random"}])
    ann = game.player()
    ann.press("Offer…")
    ann.press("Offer a draw")
    expect(ann.find(".news")).to_contain_text("declined")
    game.move(0, CONCEDE)
    ann.press("Rematch")
    expect(ann.find(".status")).to_have_text("Your move")
    assert ann.game_id != game.id
