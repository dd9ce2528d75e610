"""A child builds a deck of their favourite animals, keeps it, and plays it."""

import json
import re
from collections import Counter
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji_client import Client
from gyoji_domain.games import GAMES
from tests.clients.web.tables import call
from tests.clients.web.visitor import PHONE, SHORT_PHONE, UNCOVERED

pytestmark = pytest.mark.slow

RULES = GAMES["animals"]()
BY_TOUCH = {"locale": "ja", "has_touch": True}
WETLANDS = (Path(__file__).parents[3] / "docs" / "examples" / "wetlands.yaml").read_bytes()


def rows(visitor):
    lines = visitor.find(".rows li:not(.gone)")
    names = lines.locator(".chip > span").all_text_contents()
    return dict(zip(names, map(int, lines.locator("b").all_text_contents()), strict=True))


def has(visitor, size):
    expect(visitor.find("output")).to_have_text(f"{size} / 60")


def deck_in_play(visitor, server):
    """The whole deck of the visitor's seat, before any card has been played."""
    expect(visitor.find(".hand .card")).to_have_count(7)
    held = json.loads(visitor.page.evaluate("localStorage['gyoji.games']"))[visitor.game_id]
    [(seat, token)] = held["tokens"].items()
    game = call(server, "GameService/GetGame", token, gameId=visitor.game_id)["game"]
    me = game["view"]["animals"]["players"][int(seat)]
    return Counter([*me["deckList"], *(held["card"] for held in me["hand"])])


def from_a_file(visitor, name, text):
    visitor.go("decks").upload("Open a deck's file", f"{name}.txt", text.encode())
    expect(visitor.field("The deck's name")).to_have_value(name)
    expect(visitor.find(".rows li").first).to_be_visible()
    return visitor


def test_a_child_builds_a_deck_by_touch_in_japanese_and_plays_it(visit, server):
    taro = visit(viewport=PHONE, **BY_TOUCH)
    taro.find(".tile").get_by_role("link", name="デッキを作る").tap()
    taro.button("新しいデッキを作る").tap()
    first = taro.find(".choosing .spot").first
    for word, taps in (("ゾウ", 3), ("くま", 2)):
        taro.field("検索").fill(word)
        expect(first.locator(".fact")).not_to_be_empty()
        for _ in range(taps):
            first.tap()
    taro.button("ヒグマを1枚減らす").tap()

    has(taro, 4)
    expect(taro.find(".costs b")).to_have_text(["", "", "", "", "", "", "4", ""])
    expect(taro.find(".needs li")).to_have_text(["植物エナジー 0 / 22"])
    expect(taro.button("ボットと対戦")).to_be_disabled()
    for button in taro.find(".workbar button").all():
        assert button.evaluate(UNCOVERED)
        assert button.bounding_box()["height"] >= 44

    taro.button("おまかせで60枚にする").tap()
    has(taro, 60)
    expect(taro.find(".needs li")).to_have_text(["植物エナジー 22 / 22"])
    built = rows(taro)
    assert (built["アフリカゾウ"], built["ヒグマ"], built["植物エナジー"]) == (3, 1, 22)
    taro.find(".rows .chip", has_text="アフリカゾウ").tap()
    expect(taro.find("dialog .fact")).to_have_text(RULES.cards["african-bush-elephant"].fact.ja)
    taro.button("閉じる").tap()
    assert not re.search("[A-Za-z]{3}", taro.find("main").inner_text())
    assert taro.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    taro.button("ボットと対戦").tap()
    played = deck_in_play(taro, server)
    assert {RULES.cards[card].name.ja: count for card, count in played.items()} == built


def test_the_cards_are_filtered_by_diet_group_cost_keyword_and_extinction(visit):
    ann = visit("decks")
    ann.press("New deck")
    cards = [card for card in RULES.cards.values() if not card.token]
    filters = [
        ("family", "Carnivore", lambda card: card.diet == pb.DIET_CARNIVORE),
        ("group", "Birds", lambda card: card.group == pb.GROUP_BIRD),
        ("cost", "7", lambda card: card.cost == 7),
        ("keyword", "Poison", lambda card: pb.KEYWORD_POISON in card.keywords),
        ("extinct", "Extinct", lambda card: card.extinct),
    ]

    def shows(*tests):
        meant = sorted(card.name.en for card in cards if all(test(card) for test in tests))
        expect(ann.find(".choosing .name")).to_have_count(len(meant))
        assert sorted(ann.find(".choosing .name").all_text_contents()) == meant

    shows()
    for name, label, test in filters:
        ann.find(f"select[name={name}]").select_option(label=label)
        shows(test)
        ann.fill(**{name: "All"})
    ann.fill(family="Carnivore", extinct="Extinct")
    shows(filters[0][2], filters[4][2])


def test_a_childs_word_finds_the_animal_first(visit):
    ann = visit("cards/animals")
    names = ann.find(".gallery .name")
    for word, meant in {
        "elephant": "African Bush Elephant",
        "bear": "Brown Bear",
        "T-rex": "Tyrannosaurus",
        "ゾウ": "African Bush Elephant",
        "くま": "Brown Bear",
        "Bears": "Brown Bear",
        "ぞうさん": "African Bush Elephant",
        "ぺんぎん": "Emperor Penguin",
        "おさるさん": "Japanese Macaque",
        "ぺんぎんちゃん": "Emperor Penguin",
        "おおかみ": "Grey Wolf",
        "kitty": "Cheetah",
    }.items():
        ann.field("Search").fill(word)
        expect(names.first).to_have_text(meant)
    ann.field("Search").fill("きょうりゅう")
    expect(names).to_have_text(
        [card.name.en for card in RULES.cards.values() if card.group == pb.GROUP_DINOSAUR]
    )


def test_a_starter_is_a_beginning_and_every_change_has_a_way_back(visit):
    ann = visit("decks")
    ann.find(".starter", has_text="The Rising Tide").click()
    has(ann, 60)
    [ocean] = [deck for deck in RULES.starter_decks() if deck.name == "ocean"]
    whole = {entry.name.en: entry.count for entry in ocean.cards}
    assert rows(ann) == whole
    ann.field("The deck's name").fill("Splash")

    # More taps than there are steps kept.
    more = ann.find(".rows").get_by_role("button", name="One more Orca")
    more.evaluate("async (b) => { for (let n = 0; n < 50; n++) await b.click() }")
    has(ann, 110)
    expect(ann.find(".workbar [role=alert]")).to_contain_text("This deck has 110 cards")
    ann.page.reload()
    ann.press("Undo")
    has(ann, 109)
    ann.press("Redo")
    has(ann, 110)
    ann.button("Undo").evaluate("async (b) => { while (!b.disabled) await b.click() }")
    has(ann, 60)
    assert rows(ann) == whole

    ann.press("Duplicate")
    expect(ann.field("The deck's name")).to_have_value("Splash 2")
    ann.find(".rows").get_by_role("button", name="One Orca fewer").click()
    ann.follow("Decks")
    listed = ann.find(".panel > .listing a")
    expect(listed).to_have_text(["Splash60 cards", "Splash 259 cards"])
    ann.press("Delete")
    expect(listed).to_have_count(1)
    ann.page.get_by_text("Deleted decks (1)").click()
    ann.press("Bring it back")
    expect(listed).to_have_count(2)


def test_a_tap_after_undoing_everything_does_not_lose_the_deck(visit):
    ann = visit("decks")
    ann.press("New deck")
    ann.card("Lion", ".choosing").click()
    ann.press("Fill up to 60")
    has(ann, 60)
    built = rows(ann)
    ann.press("Undo")
    ann.press("Undo")
    ann.card("Orca", ".choosing").click()
    for size in (1, 0):
        has(ann, size)
        ann.press("Undo")
    has(ann, 60)
    assert rows(ann) == built


def test_on_a_phone_a_copy_shows_its_name_and_a_double_tap_deletes_one_deck(visit):
    taro = visit("decks", viewport=SHORT_PHONE, **BY_TOUCH)
    taro.find(".starter", has_text="満ちる潮").tap()
    taro.button("複製").tap()
    expect(taro.field("デッキの名前")).to_have_value("わたしの満ちる潮 2")
    expect(taro.field("デッキの名前")).to_be_in_viewport()

    taro.go("decks")
    expect(taro.button("削除").first).to_be_enabled()
    taro.page.evaluate("""async () => {
      for (let tap = 0; tap < 2; tap++) await document.querySelector("li > :last-child").click();
    }""")
    expect(taro.find(".panel > .listing b")).to_have_text(["わたしの満ちる潮 2"])


def test_sixty_animals_are_made_playable_with_one_tap_that_can_be_undone(visit):
    query = urlencode({"kind": "animals", "name": "Pride", "cards": "60*lion", "end": 1})
    ann = visit(f"decks/shared?{query}", viewport=SHORT_PHONE)
    ann.press("Add it to my decks")
    ann.press("Swap and balance")
    expect(ann.button("Fill up to 60")).to_be_disabled()
    assert rows(ann) == {"Lion": 38, "Meat Energy": 22}
    ann.press("Undo")
    expect(ann.button("Swap and balance")).to_be_enabled()
    assert rows(ann) == {"Lion": 60}


def test_filling_keeps_a_card_whose_pack_is_missing(visit):
    query = urlencode({"kind": "animals", "name": "Myths", "cards": "2*yeti", "end": 1})
    ann = visit(f"decks/shared?{query}")
    ann.press("Add it to my decks")
    ann.press("Fill up to 60")
    expect(ann.find(".workbar .notice")).to_contain_text('no card with the id "yeti"')
    assert rows(ann)["yeti"] == 2


FILL_THE_STORAGE = """() => {
  for (let text = "x".repeat(2 ** 22), key = 0; text; key++) {
    try { localStorage[key] = text } catch { text = text.slice(0, text.length >> 1) }
  }
}"""


def test_a_deck_that_cannot_be_stored_says_so_wherever_one_scrolls_and_before_one_leaves(visit):
    is_asked = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    ann = visit("decks", viewport=SHORT_PHONE)
    ann.page.evaluate(FILL_THE_STORAGE)
    assert not ann.page.evaluate(is_asked)
    ann.press("New deck")
    ann.card("Orca", ".choosing").click()
    assert ann.page.evaluate("scrollY") > SHORT_PHONE["height"]
    expect(ann.find(".unsaved")).to_be_in_viewport(ratio=1)
    assert ann.page.evaluate(is_asked)

    ann.page.evaluate("localStorage.removeItem(0)")
    assert not ann.page.evaluate(is_asked)
    assert "orca" in ann.page.evaluate("localStorage['gyoji.decks']")


def test_a_tab_whose_storage_was_full_does_not_undo_what_another_has_saved(visit):
    ann = visit("decks")
    ann.page.evaluate(FILL_THE_STORAGE)
    ann.press("New deck")
    expect(ann.page.get_by_role("alert")).to_contain_text("storage is full")

    with ann.page.context.new_page() as other:
        other.goto(f"{ann.url}/#/decks")
        other.evaluate("localStorage.removeItem(0)")
        other.locator(".starter", has_text="The Rising Tide").click()
        ann.page.wait_for_function("() => localStorage['gyoji.decks']")
    ann.field("The deck's name").fill("Mine")
    ann.go("about:blank").go("decks")
    expect(ann.find(".listing b")).to_have_text(["The Rising Tide, my way", "Mine"])


@pytest.mark.parametrize(
    ("name", "kept"), [("W" * 3000, "W" * 64), (" ", "My deck")], ids=["long", "blank"]
)
def test_a_links_name_is_made_one_that_fits_a_phone(visit, name, kept):
    query = urlencode({"kind": "animals", "name": name, "cards": "60*meat", "end": 1})
    ann = visit(f"decks/shared?{query}", viewport=SHORT_PHONE)
    expect(ann.find("h1")).to_have_text(f"{kept} 60 cards")
    ann.press("Add it to my decks")
    ann.press("Play a friend")
    expect(ann.page.get_by_role("radio", name=kept)).to_be_checked()
    assert ann.page.evaluate("document.documentElement.scrollWidth") == SHORT_PHONE["width"]


def test_the_builder_plays_only_the_deck_that_it_shows(visit, server):
    ann = from_a_file(visit(), "Lions", "38 Lion\n22 meat")
    expect(ann.button("Play a bot")).to_be_enabled()
    ann.upload("Upload a text", "photo.png", b"\x89PNG\r\n\x1a\n\x00\x00")
    expect(ann.find("main")).to_contain_text("photo.png was not used.")
    expect(ann.button("Play a bot")).to_be_disabled()
    ann.press("Go on with the list above")

    release = ann.hold("ListStarterDecks")
    ann.press("Play a bot")
    expect(ann.find("main")).to_have_attribute("inert", "")
    release()
    assert deck_in_play(ann, server) == {"lion": 38, "meat": 22}


def test_a_deck_keeps_its_pack_and_is_printed_downloaded_and_sent(visit, server):
    ann = visit("decks")
    ann.press("New deck")
    ann.field("The deck's name").fill("Frogs & <b>co</b>")
    ann.upload("Add a card pack", "wetlands.yaml", WETLANDS)
    ann.upload("Add a card pack", "unused.csv", b"id,name,kind,colour\nkelp,Kelp,energy,plant")
    expect(ann.button("unused.csv Remove")).to_be_visible()
    ann.field("Search").fill("shoebill")
    ann.card("Shoebill", ".choosing").click()
    ann.press("Fill up to 60")
    has(ann, 60)
    built = rows(ann)

    with ann.page.expect_download() as saved:
        ann.press("Download")
    packs = [*RULES.built_in_packs(), RULES.compile_pack(WETLANDS)]
    read = type(RULES)(None, packs).read_deck(Deck(file=Path(saved.value.path()).read_bytes()))
    assert {entry.name.en: entry.count for entry in read} == built

    ann.press("Send as a link")
    link = ann.field("Whoever opens this link").input_value()
    ann.press("Close")
    ann.press("Print")
    expect(ann.find(".slot .name", has_text="Shoebill")).to_have_count(built["Shoebill"])

    bob = visit(link[:-20])
    expect(bob.page.get_by_role("alert")).to_contain_text("not a whole deck")
    bob.go(link)
    expect(bob.find("h1")).to_have_text("Frogs & <b>co</b> 60 cards")
    expect(bob.find(".tag")).to_have_text(["wetlands.yaml"])
    bob.press("Add it to my decks")
    bob.press("Play a friend")
    expect(bob.field("Frogs & <b>co</b>")).to_be_checked()
    bob.start("Bob")
    ann.join(bob, "Ann")
    for player in (ann, bob):
        assert deck_in_play(player, server) == {entry.id: entry.count for entry in read}

    # Another's game has only the packs that it was made with.
    plain = visit("new/animals?against=friend").start()
    ann.go(plain.field("Invite link").input_value())
    expect(ann.page.get_by_role("alert").first).to_contain_text("needs the card pack wetlands.yaml")


def test_every_form_offers_the_decks_and_remembers_the_last_choice(visit, table, server):
    ann = from_a_file(visit(), "Lions", "38 Lion\n22 meat")
    from_a_file(ann, "Greens", "60 plant")
    ann.go("new/animals").field("Lions").check()
    ann.field("The bot's deck").select_option(label="Greens")
    ann.start()
    assert deck_in_play(ann, server) == {"lion": 38, "meat": 22}
    ann.confirm("Concede")
    ann.go(f"replay/{ann.game_id}?as=all")
    expect(ann.find(".hand").first.locator(".name")).to_have_text(["Plant Energy"] * 7)

    game = table("animals", seated=1)
    for form in ("print/animals", f"join/{game.id}/{game.invites[1]}", "new/animals"):
        ann.go("about:blank").go(form)
        expect(ann.field("Lions")).to_be_checked()
    expect(ann.field("The bot's deck").locator(":checked")).to_have_text("Greens")


def test_the_list_that_an_earlier_release_kept_is_the_first_deck(visit, server):
    old = "My pride\n37 Lion  # the best\n1 Lyon\n22 Meat Energy"
    kept = urlencode({"shelf": "localStorage", "key": "gyoji.deck", "value": json.dumps(old)})
    ann = visit(f"{server.http_url}/?{kept}#/decks")
    ann.page.reload()
    ann.find(".listing a", has_text="My own list").click()
    has(ann, 59)
    expect(ann.field("Deck list")).to_have_value(old)
    expect(ann.find(".making [role=alert]")).to_contain_text(re.compile('line 3.*"Lion"'))

    ann.find(".rows").get_by_role("button", name="One more Lion").click()
    has(ann, 60)
    expect(ann.button("Play a bot")).to_be_enabled()
    ann.press("Undo")
    expect(ann.field("Deck list")).to_have_value(old)


def test_a_form_gives_the_advice_and_a_file_does_not_overwrite_the_list_for_good(visit):
    ann = visit("new/animals")
    ann.field("My own list").check()
    ann.field("Deck list").fill("60 Lion")
    expect(ann.page.get_by_role("status")).to_contain_text("it has no Meat Energy")

    ann.upload("Upload a text", "other.txt", b"40 elephant\n20 energy")
    expect(ann.page.get_by_role("alert").locator("li").first).to_contain_text(
        "African Bush Elephant"
    )
    expect(ann.page.get_by_role("alert")).to_contain_text('line 2 "20 energy"')
    ann.page.reload()
    ann.press("Undo")
    expect(ann.field("Deck list")).to_have_value("60 Lion")


def yak(health):
    return f"id,name,kind,diet,health\nyak,Yak,animal,herbivore,{health}".encode()


def test_a_guest_is_told_when_the_game_has_another_edition_of_their_cards(visit):
    ann, bob = visit("cards/animals"), visit("new/animals?against=friend")
    for player, health in ((ann, 8), (bob, 1)):
        player.upload("Add a card pack", "yaks.csv", yak(health))
        expect(player.button("yaks.csv Remove")).to_be_visible()
    from_a_file(ann, "Herd", "60 Yak")
    ann.go(bob.start("Bob").field("Invite link").input_value()).field("Herd").check()
    expect(ann.find("form")).to_contain_text("does not have your card pack yaks.csv")


def test_a_revised_pack_under_a_new_name_takes_the_place_of_the_old_and_both_are_named(visit):
    ann = visit("cards/animals")
    ann.upload("Add a card pack", "yaks.csv", yak(3))
    expect(ann.button("yaks.csv Remove")).to_be_visible()
    from_a_file(ann, "Herd", "60 Yak")

    ann.go("cards/animals").upload("Add a card pack", "yaks-2.csv", yak(8))
    told = "yaks-2.csv takes the place of the earlier yaks.csv"
    expect(ann.find(".notice")).to_contain_text(told)
    ann.field("Search").fill("yak")
    expect(ann.find(".gallery .stats").first).to_have_text("08")

    # The deck was kept with the old one, and can go back to it.
    ann.go("new/animals").field("Herd").check()
    expect(ann.button("Undo")).to_be_enabled()
    ann.start()
    expect(ann.find(".hand .stats").first).to_have_text("08")
    ann.follow("Decks")
    ann.find(".listing a", has_text="yaks-2.csv").click()
    ann.press("Undo")
    expect(ann.button("yaks.csv Remove")).to_be_visible()


def test_a_deck_is_built_to_the_limit_of_the_game_that_it_is_for(visit):
    ann = visit("new/animals?against=friend")
    ann.page.get_by_text("More settings").click()
    ann.fill(**{"option-maxCopies": "1"})
    ann.follow("Build a deck")
    ann.press("New deck")
    expect(ann.find(".making .notice")).to_contain_text("→ 1")
    for _ in range(2):
        ann.card("Orca", ".choosing").click()
    ann.press("Swap and balance")
    has(ann, 60)
    assert {count for name, count in rows(ann).items() if "Energy" not in name} == {1}

    ann.page.go_back()
    ann.page.go_back()
    expect(limit := ann.find("[name=option-maxCopies]")).to_have_value("1")
    expect(limit).to_be_visible()
    ann.page.get_by_text("My deck", exact=True).click()
    expect(ann.find(".legal summary")).to_have_text("This deck is legal.")
    ann.page.get_by_text("A bot", exact=True).click()
    ann.press("Start the game")
    expect(ann.find("[role=alert] li").first).to_contain_text("The bot's deck: There are")


@pytest.mark.parametrize("rival", ["bot", "friend"])
def test_the_builder_plays_by_the_rules_that_it_shows(visit, server, rival):
    ann = visit("new/animals")
    ann.page.get_by_text("More settings").click()
    ann.fill(**{"option-maxCopies": "1"})
    ann.follow("Build a deck")
    ann.press("New deck")
    ann.card("Orca", ".choosing").click()
    ann.press("Fill up to 60")
    has(ann, 60)
    ann.press(f"Play a {rival}")
    if rival == "friend":
        ann.press("Start the game")
    ann.page.wait_for_url("**/#/game/**")
    with Client(server.address) as client:
        assert client.table(ann.game_id).get().options.animals.max_copies == 1
