"""A seat is taken with what the form shows, and a start that fails leaves nothing behind."""

import json
import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.clients.web.tables import call
from tests.clients.web.visitor import SHORT_PHONE

pytestmark = pytest.mark.slow

START, UPLOAD = "Start the game", "Upload a text or CSV file"


def with_a_list(visit):
    ann = visit("new/animals")
    ann.field("My own list").check()
    ann.field("Deck list").fill("60 Meat Energy")
    expect(ann.page.get_by_text("This deck is legal.")).to_be_visible()
    return ann


def test_the_form_waits_for_a_file_and_the_last_one_picked_is_the_deck(visit):
    ann = with_a_list(visit)
    first = ann.hold("CheckDeck")
    ann.upload(UPLOAD, "plants.txt", b"60 Plant Energy")
    expect(ann.find("form")).to_contain_text("Reading plants.txt…")
    expect(ann.button(START)).to_be_disabled()
    ann.find("form").evaluate("form => form.requestSubmit()")

    ann.upload(UPLOAD, "fish.txt", b"60 Fish Energy")
    expect(ann.field("Deck list")).to_have_value("60 Fish Energy")
    with ann.page.expect_response("**/CheckDeck"):
        first()
    ann.start()
    expect(ann.find(".hand .name")).to_have_text(["Fish Energy"] * 7)


def test_after_a_file_is_refused_the_list_is_used_only_if_the_player_says_so(visit):
    ann = with_a_list(visit)
    ann.upload(UPLOAD, "photo.png", b"\x89PNG\r\n\x1a\n\x00\x00")
    expect(ann.find("form")).to_contain_text("photo.png was not used.")
    expect(ann.button(START)).to_be_disabled()

    ann.press("Go on with the list above")
    ann.start()
    expect(ann.find(".hand .name")).to_have_text(["Meat Energy"] * 7)


def test_the_form_waits_for_packs_and_takes_each_that_is_picked(visit):
    ann = visit("new/animals")
    first = ann.hold("CheckPack")
    for name in ("krill", "kelp"):
        sheet = f"id,name,kind,colour\n{name},{name} energy,energy,fish"
        ann.upload("Add a card pack", f"{name}.csv", sheet.encode())
    expect(ann.button(START)).to_be_disabled()
    first()
    expect(ann.page.get_by_role("button", name="Remove")).to_have_text(["krill.csv", "kelp.csv"])
    expect(ann.button(START)).to_be_enabled()


def waiting_games(server):
    listed = call(server, "LobbyService/ListGames", status="GAME_STATUS_WAITING", pageSize=100)
    return {game["gameId"] for game in listed.get("games", ())}


@pytest.mark.parametrize(
    ("cut", "ticks", "button"),
    [
        ("CreateGame", [], "Cancel the game"),
        ("JoinGame", [], "Forget"),
        ("GetGame", ["Tournament game"], "Forget"),
    ],
)
def test_a_game_whose_start_was_cut_off_can_be_cancelled(visit, server, cut, ticks, button):
    def lose(route):
        if cut == "CreateGame":
            route.fetch()  # The server acts on it, and only its answer is lost.
        route.abort()

    before = waiting_games(server)
    ann = visit("new/animals?against=anyone")
    for tick in ticks:
        ann.field(tick).check()
    ann.page.route(f"**/{cut}", lose)
    ann.press(START)
    expect(ann.page.get_by_text("Still to be sent: Start the game")).to_be_attached()
    ann.go("about:blank").page.unroute_all(behavior="ignoreErrors")
    [dead] = waiting_games(server) - before

    ann.go("")
    if button == "Forget":
        expect(ann.find("[aria-label='My games'] small")).to_contain_text("Waiting for players")
    ann.confirm(button)
    expect(ann.find("[aria-label='My games'] li")).to_have_count(0)
    assert (
        call(server, "GameService/GetGame", gameId=dead)["game"]["outcome"]["reason"] == "CANCELLED"
    )


def test_a_start_is_one_write_from_the_tap_on_and_leaving_the_page_stops_it(visit):
    ann = visit()
    ann.page.route("**/ListStarterDecks", lambda route: route.abort())
    ann.find(".tile", has_text="Animal TCG").get_by_role("button").click()
    expect(ann.page.get_by_text("Still to be sent: Start the game")).to_be_attached()

    ann.follow("Rules")
    with ann.page.expect_response("**/ListStarterDecks"):
        ann.page.unroute_all(behavior="ignoreErrors")
    ann.follow("Play")
    ann.press("Play now")
    expect(ann.find(".flock")).to_be_visible()
    assert [*json.loads(ann.page.evaluate("localStorage['gyoji.games']"))] == [ann.game_id]


def test_a_start_goes_on_by_itself_after_an_outage(visit):
    ann = visit("new/sheep")
    ann.page.route("**/JoinGame", lambda route: route.abort(), times=16)
    ann.start()
    assert len(json.loads(ann.page.evaluate("localStorage['gyoji.games']"))) == 1


def test_a_refused_name_is_said_in_the_form_and_does_not_block_play_now(visit):
    ann = visit("new/sheep")
    ann.field("Your name").fill("A" * 65)
    ann.press(START)
    expect(ann.find("form [role=alert]")).to_contain_text("Your name: It has 65 characters.")

    ann.follow("Play")
    ann.press("Play now")
    expect(ann.find(".flock bdi")).to_have_text("Guest")


def test_a_refusal_of_a_form_comes_into_view_on_a_short_phone(visit):
    ann = visit("new/animals", viewport=SHORT_PHONE)
    ann.field("My own list").check()
    ann.field("Deck list").fill("20 elephant\n20 bear\n20 energy")
    expect(ann.page.get_by_role("alert")).to_be_visible()
    ann.press(START)
    expect(ann.find("form > [role=alert]")).to_be_in_viewport(ratio=0.99)


def test_what_a_player_can_get_wrong_is_said_in_japanese_and_in_their_terms(visit):
    taro = visit("new/animals?against=anyone", locale="ja")
    alert = taro.page.get_by_role("alert")

    def is_told(words):
        expect(alert).to_contain_text(words)
        assert not re.search("[A-Za-z]+[ _][A-Za-z]|`|英語|報告", alert.text_content())

    taro.page.get_by_text("詳しい設定").click()
    taro.fill(seed="1")
    taro.press("対戦を始める")
    is_told("ロビーに載せられません")

    taro.fill(seed="")
    taro.field("自分のリスト").check()
    taro.upload("テキスト・CSV", "empty.txt", b"")
    is_told("デッキが空です")

    taro.go("cards/animals")
    for number in range(9):
        sheet = f"id,name,kind,colour\nkrill{number},Krill {number},energy,fish"
        taro.upload("カードパックを追加", f"{number}.csv", sheet.encode())
    is_told("8個まで")

    lost = f"decks/shared?kind=animals&cards=1*lion&packs={uuid4().hex * 2}+x.csv&end=1"
    pages = {"cards/go": "「go」", "rules/go": "「go」", "print/go": "「go」", lost: "「x.csv」"}
    for address, words in pages.items():
        taro.go("record").go(address)
        is_told(words)


def test_the_form_is_as_it_was_left_after_a_trip_to_the_builder(visit):
    ann = visit("new/animals")
    ann.page.get_by_text("More settings").click()
    chosen = {"clock": "1", "spectators": "barred", "bot-1": "greedy"}
    for name, value in chosen.items():
        ann.find(f"[name={name}]").select_option(value)
    ticks = [ann.find(f"[name={name}]") for name in ("hints", "tournament", "openRecord")]
    for tick in ticks:
        tick.check()
    typed = {"seed": "7", "option-maxCopies": "2"}
    ann.fill(**typed)
    ann.follow("Build a deck")
    expect(ann.button("New deck")).to_be_visible()

    ann.page.go_back()
    for name, value in (chosen | typed).items():
        expect(ann.find(f"[name={name}]")).to_have_value(value)
    for tick in ticks:
        expect(tick).to_be_checked()
    ann.page.get_by_text("A friend, by link").click()
    ann.follow("Build a deck")
    expect(ann.button("New deck")).to_be_visible()
    ann.page.go_back()
    expect(ann.find("[name=against-1][value=friend]")).to_be_checked()

    expect(ann.go("decks").button("New deck")).to_be_visible()
    ann.go("new/animals")
    expect(ann.find("[name=seed]")).to_have_value("")


@pytest.mark.parametrize("options", ["%25", "AAAA", "CgA"])
def test_options_that_are_spoilt_or_another_games_leave_the_usual_rules(visit, options):
    ann = visit(f"new/animals?options={options}")
    expect(ann.button("Start the game")).to_be_enabled()
    expect(ann.find("[name=option-maxCopies]")).to_be_hidden()
    expect(ann.find("[role=alert]")).to_have_count(0)
