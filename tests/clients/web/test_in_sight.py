"""Whatever the table asks or says is on the screen, with no scrolling by the player."""

import pytest
from playwright.sync_api import expect

from gyoji.api.animals.v1.agenda_pb2 import Topic
from gyoji_domain.games import GAMES
from tests.clients.web.tables import END_TURN, RIVERSIDE, call, duel
from tests.clients.web.visitor import DESKTOP, PHONE, SHORT_PHONE

pytestmark = pytest.mark.slow

ASKED = ".dock :is(button, input, .status, .notice, p), .mat [data-mark]:not([data-mark=blocked])"
WHOLE_TABLE = f"{ASKED}, .mat :is(.card, .sheep-card, .life)"

# The parts that are off the screen, or have something over any of their corners.
OUT_OF_SIGHT = """async (selector) => {
  for (const _ of "12") await new Promise(requestAnimationFrame);
  const parts = [...document.querySelectorAll(selector)].filter((part) => part.offsetWidth);
  if (parts.length === 0) return [`nothing is ${selector}`];
  if (document.documentElement.scrollWidth > innerWidth) return ["the page is too wide"];
  return parts.filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) return true;
    const own = part.closest(".spot") ?? part;
    return [0.2, 0.8].some((across) => [0.2, 0.8].some((down) => !own.contains(
      document.elementFromPoint(left + (right - left) * across, top + (bottom - top) * down))));
  }).map((part) => part.textContent);
}"""

FIVE = [{"card": card} for card in ("grey-wolf", "giraffe", "lion", "red-fox", "pteranodon")]
HAND = ["meat", "plant", "cheetah", "ambush", "stone-spear", "tyrannosaurus"]
CARDS = GAMES["animals"]().cards
MANY_ANIMALS = [card.id for card in CARDS.values() if card.diet and not card.token][:30]
FLOCK = {"flock": [100, 30, 10, 3], "faceDown": [300], "enemy": 500}
SHEEP_CARDS = [card.id for card in GAMES["sheep"]().catalog().cards]


def playing(table, card, **ann):
    side = {"hand": [*HAND, card], "readyEnergy": {"meat": 7, "plant": 4, "fish": 2}}
    side |= {"animals": FIVE[:4], "deck": MANY_ANIMALS} | ann
    game = table("animals", duel(side, {"animals": FIVE}), clock={"bank": "6000s"})
    game.move(0, {"animals": {"play": {"card": card}}})
    return game


def animal_choices(table):
    yield table("animals"), WHOLE_TABLE
    side = {"animals": [*FIVE[:4], {"card": "swallowtail-caterpillar"}], "hand": HAND}
    game = table("animals", duel(side | {"readyEnergy": {"plant": 3}}) | {"turnSeat": 1})
    game.move(1, END_TURN)
    yield game, WHOLE_TABLE
    for card in ("ambush", "food-chain", "mast-year", "tyrannosaurus", "bony-armour"):
        yield playing(table, card), WHOLE_TABLE
    yield playing(table, "brown-bear", readyEnergy={"meat": 4}), WHOLE_TABLE
    yield playing(table, "fork-tailed-drongo"), ASKED
    yield playing(table, "turkey-vulture", deck=["turkey-vulture", "common-raven"] * 4), ASKED
    yield playing(table, "field-guide"), ASKED


def other_calls(table):
    """A turn, a window, an offer and an end."""
    yield table("animals", RIVERSIDE, policy={"allowHints": True}), WHOLE_TABLE
    side = RIVERSIDE["players"][0] | {"readyEnergy": {"fish": 2}}
    game = table("animals", duel(side, {"animals": FIVE}) | {"turnSeat": 1})
    game.move(1, END_TURN)
    yield game, ASKED
    for command in ("offerDraw", "concede"):
        game = table("animals", RIVERSIDE)
        game.move(1, {command: {}})
        yield game, ASKED
    yield table("sheep", FLOCK | {"hand": SHEEP_CARDS[:5]}), WHOLE_TABLE


def sheep_choices(table):
    """Each question of each card that asks any."""
    for card in SHEEP_CARDS:
        others = [other for other in ("merge", "lose_rank", "promote", "recycle") if other != card]
        game = table("sheep", FLOCK | {"hand": [card, *others], "rest": "PILE_DECK"})
        now = game.move(0, {"sheep": {"playCard": {"cardId": card}}})["game"]
        while "choice" in now:
            yield game, ASKED
            answers = [a["command"] for a in now["legalActions"] if "choose" in a["command"]]
            now = game.move(0, answers[-1])["game"]


def out_of_sight(visitor, selector):
    return visitor.page.evaluate(OUT_OF_SIGHT, selector)


@pytest.mark.parametrize("settings", [{}, {"locale": "ja"}], ids=["en", "ja"])
def test_every_choice_of_both_games_is_in_view_at_every_size(table, settings):
    topics, sheep_asked, hidden, ann = set(), set(), {}, None
    for scenes in (animal_choices, other_calls, sheep_choices):
        for game, selector in scenes(table):
            view = game.game()["view"]
            if question := view.get("animals", {}).get("pause", {}).get("question"):
                topics.add(question["topic"])
            sheep_asked.add(view.get("sheep", {}).get("question", {}).get("cardId"))
            ann = game.player(viewport=SHORT_PHONE, visitor=ann, **settings)
            expect(ann.find(".game-heading h1")).not_to_be_empty()
            for size in (SHORT_PHONE, PHONE, DESKTOP):
                ann.page.set_viewport_size(size)
                if missing := out_of_sight(ann, selector):
                    hidden[ann.find(".status").inner_text(), size["width"]] = missing

    assert hidden == {}
    # The redraw, with which the first game opens, is no question of a card's.
    assert topics == set(Topic.keys()) - {"TOPIC_UNSPECIFIED", "TOPIC_REDRAW"}
    assert sheep_asked >= {"search_deck", "merge", "gain_ones", "bury_cards", "mimic"}


@pytest.mark.parametrize("settings", [{}, {"locale": "ja"}], ids=["en", "ja"])
def test_on_a_short_phone_a_refusal_and_a_card_that_is_being_read_are_in_view(table, settings):
    game = table("animals", RIVERSIDE)
    ann = game.player(viewport=SHORT_PHONE, **settings)
    ann.find(".dock > .move").click()
    ann.reach(game.move(0, "Charge")["game"]["version"])
    ann.agree()
    expect(ann.find(".dock [role=alert]")).to_be_visible()
    assert out_of_sight(ann, WHOLE_TABLE) == []

    # Nothing comes over the hand, where a second tap would land.
    read = ".inspector :is(.cost, .stats, .move:first-child, .close), .hand .card"
    for card, also in ((0, ".status"), (2, ".mat > .battle-zone:nth-child(2) .card")):
        ann.find(".hand button").nth(card).click()
        expect(ann.find(".inspector.open:not([data-rising]) .move").first).to_be_visible()
        assert out_of_sight(ann, f"{read}, {also}") == []

    game = table("sheep", FLOCK | {"hand": ["search_deck"], "rest": "PILE_DECK"})
    game.move(0, "Play Sheepdog")
    ann = game.player(viewport=SHORT_PHONE, visitor=ann)
    ann.find(".tray .spot").last.click()
    expect(ann.find(".reading")).to_have_text(ann.find("[data-mark=picked] .text").text_content())
    assert out_of_sight(ann, ASKED) == []


@pytest.mark.parametrize("settings", [{}, {"locale": "ja"}], ids=["en", "ja"])
def test_a_judge_sees_both_sides_and_a_long_card_shows_its_numbers(table, server, settings):
    ability = "{timing: on_enter, conditions: water, effects: {damage: 1, target: any_enemy}}"
    saga = "{id: saga, name: Saga, kind: animal, diet: omnivore, health: 7, abilities: [%s]}"
    text = f"cards: [{saga % ', '.join([ability] * 8)}]"
    pack = call(server, "CatalogService/PutPack", pack={"kind": "animals", "text": text})
    side = {"hand": [*HAND, "saga"], "animals": [{"card": "saga"}, *FIVE[:4]]}
    game = table("animals", duel(side, side), packs=[pack["hash"]]).open()
    judge = game.judge(**settings)
    expect(judge.find(".hand")).to_have_count(2)
    assert out_of_sight(judge, WHOLE_TABLE) == []

    for visitor in (judge, game.player(viewport=SHORT_PHONE, **settings)):
        visitor.card("Saga", ".battle-zone").click()
        expect(visitor.find(".inspector.open:not([data-rising])")).to_be_visible()
        assert out_of_sight(visitor, ".inspector :is(.cost, .stats)") == []
