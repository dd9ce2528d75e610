"""The cards look like the designer's, on the table and on paper."""

import re
from collections import Counter
from io import BytesIO
from pathlib import Path
from urllib.request import urlopen
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.clients.web.tables import RIVERSIDE, call
from tests.clients.web.visitor import PHONE

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"
MM_A_POINT, MM_A_PIXEL = 25.4 / 72, 25.4 / 96
JAPANESE = {"locale": "ja"}

UNDRAWN = """() => [...document.querySelectorAll(".card")]
  .filter((card) => card.querySelector(".picture use").getBBox().width === 0)
  .map((card) => card.textContent)"""

# The cards with writing that is under 6 points, or nearer than 2 mm to where they are cut.
CRAMPED = """() => [...document.querySelectorAll(".slot")].filter((slot) => {
  const edge = slot.getBoundingClientRect();
  return [...slot.querySelectorAll("b, .name, .type, .text, .fact, .stats, .cost")].some((part) => {
    const range = document.createRange();
    range.selectNodeContents(part);
    const { left, right, bottom } = range.getBoundingClientRect();
    const room = Math.min(left - edge.left, edge.right - right, edge.bottom - bottom);
    return room < 7.5 || parseFloat(getComputedStyle(part).fontSize) < 8;
  });
}).map((slot) => slot.textContent)"""


def printed(visitor):
    return Counter(visitor.find(".slot .name").all_text_contents())


def test_every_picture_that_a_card_can_name_is_drawn_and_credited(server, visit):
    names = call(server, "CatalogService/ListCards", kind="animals")["catalog"]["animals"][
        "pictures"
    ]
    with urlopen(f"{server.http_url}/pictures.svg", timeout=60) as answer:
        sprite = answer.read().decode()
    drawn = Counter(symbol.get("id") for symbol in ElementTree.fromstring(sprite) if len(symbol))
    assert [name for name in names if drawn[name] != 1] == []
    assert "CC BY 3.0" in sprite

    ann = visit("cards/animals")
    expect(ann.find(".credit")).to_contain_text(re.compile("Lorc.*game-icons.net.*CC BY 3.0"))
    ann.page.get_by_text("Pictures for your own cards").click()
    expect(ann.find(".pictures li")).to_have_text(names)


def test_pictures_come_after_a_failed_first_try_and_outlast_an_outage(visit):
    ann = visit("about:blank")
    ann.page.route("**/pictures.svg", lambda route: route.abort(), times=1)
    expect(ann.go("cards/sheep").find(".card")).to_have_count(20)
    ann.page.wait_for_function(f"() => ({UNDRAWN})().length === 0")
    ann.field("Search").fill("no such card")
    expect(ann.find(".card")).to_have_count(0)
    ann.page.context.set_offline(True)
    ann.field("Search").fill("sheepdog")
    expect(ann.find(".card")).to_have_count(1)
    ann.page.wait_for_function(f"() => ({UNDRAWN})().length === 0")


def test_the_table_follows_the_designers_layout(table):
    ann, _ = RIVERSIDE["players"]
    game = table(
        "animals", RIVERSIDE | {"players": [ann | {"hand": ["savanna", *ann["hand"]]}, {}]}
    )
    ann = game.player()

    def corner(part):
        """How far across and down the card a part begins, from 0 to 1."""
        card = ann.card("Cheetah")
        whole, box = card.bounding_box(), card.locator(part).first.bounding_box()
        return (box["x"] - whole["x"]) / whole["width"], (box["y"] - whole["y"]) / whole["height"]

    across, down = corner(".cost")
    assert across > 0.7
    assert down < 0.1
    attack, health = corner(".stats > :first-child"), corner(".stats > :last-child")
    assert 0.25 < attack[0] < health[0]
    assert attack[1] == health[1] > 0.8

    def shade(name):
        colour = (
            ann.card(name).locator(".card").evaluate("c => getComputedStyle(c).backgroundColor")
        )
        channels = list(map(int, re.findall(r"\d+", colour)))
        assert max(channels) - min(channels) < 10
        return channels[0]

    assert shade("Ambush") > 245
    assert 100 < shade("Savanna") < 180
    assert shade("Stone Spear") < 30

    def lies(name, part):
        box = ann.card(name, ".battle-zone").locator(part).bounding_box()
        return box["width"] > box["height"]

    assert lies("Grey Wolf", ".card")
    assert not lies("Giraffe", ".card")
    ann.page.set_viewport_size(PHONE)
    assert lies("Grey Wolf", ".art")
    expect(ann.find(".piece.exhausted .picture")).to_have_css("rotate", "90deg")


@pytest.mark.parametrize(("paper", "settings"), [("A4", JAPANESE), ("Letter", {})])
def test_the_sheep_set_prints_at_63_by_88_mm(visit, paper, settings):
    ann = visit("print/sheep", viewport=PHONE, **settings)
    expect(ann.find(".slot")).to_have_count(97)
    ranks = Counter(ann.find(".slot .sheep-card").all_text_contents())
    assert ranks == dict.fromkeys(["1", "3", "10", "30", "100", "300", "1000"], 10)
    assert ann.page.evaluate(CRAMPED) == []
    assert ann.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    # Three sheets have a first, a middle and a last, and take less time than eleven.
    ann.page.evaluate("document.querySelectorAll('.sheet:nth-child(n+4)').forEach(s => s.remove())")
    pages = PdfReader(BytesIO(ann.page.pdf(format=paper))).pages
    assert len(pages) == 3
    places = []

    def note(operator, _, to_page, text):
        if operator == b"Tj" and text[1] == 0:
            x, y = text[4] * to_page[0] + to_page[4], text[5] * to_page[3] + to_page[5]
            places.append((x * MM_A_POINT, y * MM_A_POINT))

    pages[0].extract_text(visitor_operand_before=note)
    ones = places[-9:]  # The credit is drawn first.
    left, top = ones[0]
    grid = [(left + 63 * across, top - 88 * down) for down in range(3) for across in range(3)]
    assert ones == [pytest.approx(place, abs=0.3) for place in grid]
    assert "game-icons.net" in "".join(pages[2].extract_text().split())


@pytest.mark.parametrize("settings", [{}, JAPANESE])
def test_every_built_in_card_fits_on_paper_with_all_its_text(visit, settings):
    ann = visit("print/animals?all", **settings)
    expect(ann.find(".slot").nth(150)).to_be_attached()
    ann.page.wait_for_function(f"() => ({UNDRAWN})().length === 0")
    ann.page.emulate_media(media="print")
    try:
        box = ann.find(".slot .card").first.bounding_box()
        size = box["width"] * MM_A_PIXEL, box["height"] * MM_A_PIXEL
        assert size == pytest.approx((63, 88), abs=0.05)
        assert ann.page.evaluate(CRAMPED) == []
    finally:
        ann.page.emulate_media(media="null")


def test_a_deck_prints_with_its_custom_cards_and_the_tokens_that_it_needs(visit):
    ann = visit("cards/animals")
    ann.follow("Print the cards")
    ann.find("[value=ocean]").check()
    expect(ann.find(".slot .name", has_text="Fish Energy").first).to_be_attached()

    ann.upload("Add a card pack", "wetlands.yaml", (EXAMPLES / "wetlands.yaml").read_bytes())
    ann.field("My own list").check()
    ann.field("Deck list").fill("4 American Bullfrog\n55 Meat Energy")
    expect(ann.find(".printing")).to_contain_text("59")
    expect(ann.find(".slot")).to_have_count(0)
    ann.field("Deck list").fill("4 American Bullfrog\n56 Meat Energy")
    expect(ann.find("[role=status]").last).to_contain_text("66 cards on 8 sheets")
    expect(ann.find(".keywords")).to_contain_text("Swift: the animal can attack")
    tokens = {"Bullfrog Tadpole": 5, "Instant Energy": 1}
    assert printed(ann) == {"American Bullfrog": 4, "Meat Energy": 56} | tokens
    frog = ann.find(".slot", has_text="Lithobates").first
    expect(frog.locator("use")).to_have_attribute("href", "#frog")


def test_a_long_text_is_made_smaller_and_one_that_cannot_fit_is_named(visit):
    def card(name, abilities):
        ability = "{timing: on_enter, conditions: water, effects: {damage: 1, target: any_enemy}}"
        return (
            f"- {{id: {name.lower()}, name: {name}, kind: animal, diet: omnivore, health: 1,"
            f" abilities: [{', '.join([ability] * abilities)}]}}\n"
        )

    ann = visit("print/animals")
    ann.upload(
        "Add a card pack", "long.yaml", f"cards:\n{card('Saga', 6)}{card('Epic', 16)}".encode()
    )
    ann.field("My own list").check()
    ann.field("Deck list").fill("1 Saga\n1 Epic\n58 Meat Energy")
    expect(ann.find("[role=alert]")).to_have_text(re.compile("are cut short: Epic$"))
    (cramped,) = ann.page.evaluate(CRAMPED)
    assert cramped.startswith("Epic")
