"""Teams, numbers and interrupts at the plain table, and a package's own look."""

from functools import partial
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.clients.web.tables import Table
from tests.clients.web.test_outside_games import POSITION, other
from tests.clients.web.visitor import PHONE
from tests.support.snap_games import A_JACK_IS_UP

pytestmark = pytest.mark.slow

SCRIPT = "**/looks/eights/table.js"


@pytest.fixture
def table(visit, parlour_server):
    def table(kind, position=None, seats=2, **options):
        position = position and other(f"{kind}.v1.Position", **position)
        options = other(f"{kind}.v1.Options", **options)
        return Table(parlour_server, visit, "", "other", position, seats, other=options)

    return table


@pytest.fixture
def eights(table):
    return partial(table, "eights", POSITION, 4, players=4)


def test_a_hint_says_whether_to_interrupt(visit, parlour_server):
    for top, advice in (("J♠", "Try: Slap"), ("2♠", "Try: Wait")):
        position = other("snap.v1.Position", **A_JACK_IS_UP | {"top": top})
        terms = {"other": other("snap.v1.Options"), "policy": {"allowHints": True}}
        bob = Table(parlour_server, visit, "", "other", position, **terms).player(1)
        bob.press("Hint")
        expect(bob.button(advice)).to_be_enabled(enabled=top == "J♠")


def test_a_player_raises_by_137(table):
    game = table("snap")
    ann = game.player(viewport=PHONE)
    amount = ann.field("Amount (-5 to 500)")
    expect(amount).to_have_value("10")
    amount.fill("501")
    expect(ann.find(".numbered button")).to_be_disabled()
    amount.fill("137")
    ann.press("Raise by 137")
    expect(ann.button("Flip")).to_be_visible()
    assert game.game()["view"]["other"]["stake"] == "137"


def test_a_slap_is_offered_out_of_turn_and_rests_whenever_the_card_changes(table):
    game = table("snap", A_JACK_IS_UP)
    bob = game.player(1)
    expect(bob.button("Slap")).to_be_enabled()
    bob.page.evaluate(
        "new MutationObserver(() => { window.rested = true })"
        ".observe(document.querySelector('.move'), { attributeFilter: ['aria-disabled'] })"
    )
    game.move(0, "Flip")
    bob.page.wait_for_function("() => window.rested")
    bob.press("Slap")
    expect(bob.button("Slap")).to_have_count(0)
    assert game.game()["view"]["other"]["scores"][1] in (3, -1)


def test_a_choice_among_the_hand_is_made_in_the_hand_and_partners_lose_together(table):
    game = table("spades", seats=4)
    ann = game.player()
    expect(ann.find(".seats > li").first).to_contain_text("With Cy")
    expect(ann.find(".hand [data-mark=target]")).to_have_count(6)
    expect(ann.find(".tray .plain-card")).to_have_count(0)
    expect(ann.field("Face down")).to_have_count(18)
    game.move(1, "Pass")
    ann.find(".hand [data-mark=target]").first.click()
    expect(ann.find(".hand .plain-card")).to_have_count(5)
    ann.press("Concede")
    expect(ann.find("dialog")).to_contain_text("so does your team: Cy")
    ann.agree()
    expect(game.player(2).find(".status strong")).to_have_text("You lose")


def test_crazy_eights_is_played_in_its_own_look_beside_gyojis_log(eights):
    game = eights()
    ann = game.player(viewport=PHONE)
    expect(ann.find(".own-look .mine .card")).to_have_text(["8♥", "2♠", "9♦"])
    expect(ann.find(".own-look .card.red").first).to_have_css("color", "rgb(181, 33, 28)")
    ann.page.wait_for_function("() => document.querySelector('.own-look img').naturalWidth > 0")
    assert ann.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    expect(ann.find(".own-look")).to_have_attribute("aria-busy", "false")
    ann.press("8♥")
    ann.press("Play 8♥ and name ♣")
    expect(ann.find(".log")).to_contain_text("Ann played 8♥ and named ♣.")
    expect(ann.find(".own-look .piles")).to_contain_text("Follow ♣")
    ann.field("Plain table").check()
    expect(ann.find(".hand .plain-card")).to_have_count(2)


def with_script(game, visit, source, seat=0):
    player = game.player(seat, at="")
    player.page.route(
        SCRIPT, lambda route: route.fulfill(body=source, content_type="text/javascript")
    )
    return player.go(f"game/{game.id}")


@pytest.mark.parametrize("source", ["export default (", "export default () => null.x", ""])
def test_a_look_that_fails_gives_way_to_the_plain_table(eights, visit, source):
    ann = with_script(eights(), visit, source)
    expect(ann.find(".look-switch")).to_contain_text("own look failed")
    expect(ann.find(".hand .plain-card")).to_have_count(3)


def test_a_move_that_a_look_kept_from_an_earlier_table_is_not_sent(eights, visit):
    game = eights()
    keeping = "export default (_, table) => { (window.tables ??= []).push(table) }"
    ann = with_script(game, visit, keeping)
    expect(ann.find(".own-look")).to_have_attribute("aria-busy", "false")
    game.move(3, {"concede": {}})
    ann.reach(game.game()["version"])
    expect(ann.find(".own-look")).to_have_attribute("aria-busy", "false")
    ann.page.evaluate("tables[0].moves[0].send(), tables.at(-1).moves.at(-1).send()")
    expect(ann.find(".log")).to_contain_text("Ann played 2♠.")


def test_a_number_that_a_look_gives_as_text_is_not_dropped(eights, visit):
    ann = with_script(eights(), visit, "export default (_, table) => { window.table = table }")
    expect(ann.find(".own-look")).to_have_attribute("aria-busy", "false")
    sending = "text => { try { table.moves[0].send(text) } catch (error) { return error.message } }"
    assert ann.page.evaluate(sending, "137") == "That move takes no number, and not 137."
    assert ann.page.evaluate(sending, "") == "That move takes no number, and not NaN."


@pytest.mark.parametrize(
    "path",
    ["eights/__init__.py", "eights/rule_book.yaml", "eights/%2e%2e/table.js", "snap/table.js"],
)
def test_nothing_of_a_package_is_served_but_its_look(parlour_server, path):
    with urlopen(f"{parlour_server.http_url}/looks/eights/back.svg", timeout=60) as picture:
        assert picture.headers["content-type"] == "image/svg+xml"
    with pytest.raises(HTTPError, match="404"):
        urlopen(f"{parlour_server.http_url}/looks/{path}", timeout=60)
