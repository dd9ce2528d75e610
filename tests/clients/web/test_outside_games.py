"""Games from other packages at the plain table."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from gyoji.api.v1.catalog_service_pb2 import ListGameKindsResponse
from tests.clients.web.bazaar import MARKUP
from tests.clients.web.tables import Table, call
from tests.clients.web.test_auditing import apply, dispute
from tests.clients.web.visitor import PHONE
from tests.support import examples
from tests.support.servers import ServerProcess

pytestmark = pytest.mark.slow

HANDS = [["8♥", "2♠", "9♦"], ["K♠", "5♣"], ["4♣", "J♣"], ["6♦", "7♦"]]
POSITION = {"players": [{"hand": hand} for hand in HANDS], "discards": ["3♠"], "suit": "♠"}


def other(name, **fields):
    return {"@type": f"type.googleapis.com/{name}"} | fields


@pytest.fixture
def visit(visit, outside_server):
    return partial(visit, on=outside_server)


@pytest.fixture
def four_seats(visit, outside_server, outside_judge):
    position = other("eights.v1.Position", **POSITION)
    options = other("eights.v1.Options", players=4)
    return partial(Table, outside_server, visit, outside_judge, "other", position, 4, other=options)


def test_a_card_shows_its_moves_and_a_hint_can_be_played(four_seats):
    game = four_seats(clock={"bank": "600s"}, policy={"allowHints": True})
    ann = game.player()
    expect(ann.find(".seats [role=timer]")).to_have_count(4)
    ready = ann.find(".hand [data-mark=ready] .plain-card")
    expect(ready).to_have_count(2)
    assert [card.get_attribute("aria-label") for card in ready.all()] == ["8♥", "2♠"]
    expect(ann.find(".actions > .move")).to_have_count(0)
    ann.field("8♥").click()
    expect(ann.find(".actions > .move")).to_have_text([f"Play 8♥ and name {s}" for s in "♠♥♦♣"])
    ann.field("2♠").click()
    expect(ann.find(".actions > .move")).to_have_text(["Play 2♠"])
    ann.field("2♠").click()
    expect(ann.find(".log")).to_contain_text("Ann played 2♠.")

    bob = game.player(1)
    bob.press("Hint")
    bob.press("Try: Play K♠")
    expect(ann.find(".status")).to_have_text("Waiting for Cy")


def test_on_a_phone_a_second_tap_puts_the_card_down(four_seats):
    ann = four_seats().player(viewport=PHONE)
    for moves in (["Play 2♠"], []):
        expect(ann.find(".table")).to_have_attribute("aria-busy", "false")
        ann.field("2♠").click()
        expect(ann.find(".actions > .move")).to_have_text(moves)
    expect(ann.find(".hand [data-mark=ready] .plain-card")).to_have_count(2)


def test_an_offer_says_who_has_agreed_and_leaves_out_a_seat_that_is_out(four_seats):
    game = four_seats()
    game.move(0, {"offerDraw": {}})
    game.move(1, {"acceptOffer": {}})
    cy = game.player(2)
    expect(cy.find(".offer")).to_contain_text("Agreed: Bob. Yet to answer: Cy and Di.")
    game.move(2, {"concede": {}})
    game.move(0, {"offerDraw": {}})
    expect(cy.find(".offer")).to_have_text(re.compile("move. Yet to answer: Bob and Di.$"))
    for seat in (1, 3):
        game.move(seat, {"acceptOffer": {}})
    expect(cy.find(".status strong")).to_have_text("You come 4th")


def test_a_game_from_a_moment_seats_no_person_where_one_had_gone_out(four_seats):
    game = four_seats()
    game.move(1, {"concede": {}})
    version = game.game()["version"]
    for seat in (2, 3):
        game.move(seat, {"concede": {}})
    bob = game.player(1, at=f"replay/{{}}?at={version}")
    bob.reach(version)
    expect(bob.find(".from-here")).to_contain_text("In the seat of Ann")
    bob.fill(rival="A friend")
    bob.press("Play from here")
    expect(bob.page.get_by_role("button", name="Copy")).to_have_count(2)


def test_a_judge_puts_a_seat_out_takes_that_back_and_sets_the_places(four_seats):
    game = four_seats()
    judge = game.judge()
    expect(judge.page.get_by_role("radio", name="Rewind")).to_be_visible()
    expect(judge.page.get_by_role("radio", name="Amend")).to_have_count(0)
    apply(judge, "Put a player out", "Late.", {"seat": "Di"})
    expect(judge.find(".seats .out h2")).to_have_text("Di")
    judge.page.get_by_role("radio", name="Rewind").check()
    penalty = judge.find("[name=before] option").nth(1).inner_text()
    apply(judge, "Rewind", "It was the train.", {"before": penalty})
    expect(judge.find(".seats .out")).to_have_count(0)
    places = {f"place-{seat}": place for seat, place in enumerate(["4th", "1st", "1st", "3rd"])}
    apply(judge, "Set the result", "Time.", {"winner": "Give each a place"} | places, asks=True)
    expect(judge.find(".status strong")).to_have_text("Bob and Cy win")
    assert game.game()["outcome"]["places"] == [4, 1, 1, 3]


def test_options_choices_and_amendments_come_from_descriptors_and_text_stays_text(
    visit, outside_judge
):
    ann = visit("new/bazaar")
    ann.page.get_by_role("group", name="Seat 3").get_by_label("Anyone in the lobby").check()
    ann.page.get_by_text("More settings").click()
    ann.field("The hour of opening").fill("9")
    ann.field("The weather").select_option(label="Heavy rain")
    ann.press("Start the game")
    expect(ann.find(".waiting")).to_be_visible()

    taro = visit(locale="ja", viewport=PHONE)
    taro.find(".listing li", has_text=MARKUP).get_by_role("link", name="参加").click()
    expect(taro.find("ul.notice b")).to_have_text(["→ 9", "→ Heavy rain"])
    taro.press("席に着く")
    expect(taro.find(".primer")).to_contain_text("Sell a ware")
    told = [r"Seller seat\s*Guest", rf"Motto\s*{re.escape(MARKUP)}", r"Weather\s*Heavy rain"]
    expect(taro.find(".middle > .fact")).to_have_text(list(map(re.compile, told)))
    assert taro.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    expect(ann.find(".hand")).to_contain_text(MARKUP)
    ann.find(".hand button", has_text="Fan").click()
    ann.find(".actions > .move").click()
    expect(ann.find(".status")).to_have_text("Who is paid?")
    ann.find(".tray button", has_text="ゲスト").click()
    coins = taro.find(".seats .figure")
    expect(coins).to_have_text(["0", "0", "3"])
    ann.find(".log button").last.click()
    expect(ann.find(".why")).to_contain_text("Sell a ware")
    dispute(ann, "Too much.")

    judge = visit(f"judge/{ann.game_id}").sign_in(outside_judge)
    judge.confirm("Open the game")
    expect(judge.find(".hand")).to_contain_text("Price")
    change = {"dispute": "Dispute 1, by Guest", "change-pay-seat": "2", "change-pay-coins": "-5"}
    apply(judge, "Amend", "A fine.", change)
    expect(coins).to_have_text(["0", "0", "-2"])

    markup = "main :is(img, i)"
    expect(judge.find(markup)).to_have_count(0)
    for address, text in {"cards/bazaar": MARKUP, "rules/bazaar": "<i>Trade</i>"}.items():
        expect(taro.go(address).find("main :is(.gallery, .panel)").first).to_contain_text(text)
        expect(taro.find(markup)).to_have_count(0)


def test_a_rules_example_of_an_outside_game_can_be_played(visit):
    ann = visit("rules/eights?rule=E4")
    ann.find(".cited").get_by_role("button").first.click()
    ann.press("Play from this position")
    expect(ann.find(".hand").get_by_label("8♥")).to_be_visible()


def test_a_kind_whose_descriptors_cannot_be_read_leaves_the_others_and_can_be_played(visit):
    def spoil(route):
        listed = ListGameKindsResponse.FromString(route.fetch().body())
        next(kind for kind in listed.kinds if kind.id == "eights").descriptors = b"\xff"
        route.fulfill(body=listed.SerializeToString(), content_type="application/proto")

    ann = visit("about:blank")
    ann.page.route("**/ListGameKinds", spoil)
    expect(ann.go("").find(".tile")).to_have_count(4)
    ann.page.get_by_label("Crazy Eights").get_by_role("button", name="Play a bot").click()
    expect(ann.find(".status.mine")).to_be_visible()
    dealt = ann.version
    ann.find(".actions > .move").first.click()
    expect(ann.find(".table")).not_to_have_attribute("data-version", str(dealt))


def test_games_of_a_kind_that_is_no_longer_installed_leave_the_lobby_whole(visit, tmp_path):
    data = tmp_path / "data"
    with ServerProcess(data, environment=examples.WITH_EIGHTS) as before:
        options, listed = other("eights.v1.Options"), {"listed": True}
        game = Table(before, visit, "", "other", other=options, policy=listed)
    with ServerProcess(data) as game.server:
        kinds = call(game.server, "CatalogService/ListGameKinds")["kinds"]
        ann = game.player(at="")
        expect(ann.find(".tile")).to_have_count(len(kinds))
        expect(ann.field("My games")).to_contain_text("no longer installed")
        expect(ann.field("Games to watch").get_by_role("alert")).to_have_count(0)
        expect(ann.go(f"game/{game.id}").find(".notice")).to_contain_text("no longer installed")
