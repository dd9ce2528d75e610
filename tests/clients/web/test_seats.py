"""Taking, keeping, moving and giving up a seat."""

import json

import pytest
from playwright.sync_api import expect

from tests.clients.web.tables import END_TURN, RIVERSIDE, call

pytestmark = pytest.mark.slow


def open_games(server):
    listed = call(server, "LobbyService/ListGames", status="GAME_STATUS_WAITING", pageSize=200)
    return {game["gameId"] for game in listed.get("games", [])}


def test_my_games_and_the_title_say_whose_move_it_is_as_that_changes(table):
    game = table("animals", RIVERSIDE, seated=1)
    ann = game.player(at="")
    mine = ann.field("My games")
    expect(mine).to_contain_text("Waiting for players")

    game.join(game.invites[1])
    ann.until_polled(lambda: expect(mine.locator("mark")).to_have_text("Your move", timeout=200))
    ann.follow("Records")
    expect(ann.page).to_have_title("● Your move · Records · Gyoji")

    game.move(0, END_TURN)
    ann.until_polled(lambda: expect(ann.page).to_have_title("Records · Gyoji", timeout=200))
    ann.follow("Play")
    expect(mine).to_contain_text("Waiting for Bob")


def test_a_saved_seat_is_played_on_another_device_with_its_receipts(table, visit):
    game = table("sheep", {"hand": ["enemy_grows"] * 3})
    ann = game.player()
    ann.card("Rival Flock").click()
    expect(ann.find(".count b")).to_have_text("200")
    expect(ann.find(".table")).to_have_attribute("aria-busy", "false")
    expect(ann.find(".side")).to_contain_text("can forget your seat")
    with ann.page.expect_download() as download:
        ann.confirm("Save my seat")
    kept = f"localStorage['gyoji.receipts.{game.id}']"
    receipts = json.loads(ann.page.evaluate(kept))

    phone = visit()
    phone.upload("Open a saved seat", "notes.json", b'{"gameId": 1}')
    expect(phone.find(".notice")).to_contain_text("not a saved seat")
    phone.upload("Open a saved seat", "saved.seat.json", download.value.path().read_bytes())
    expect(phone.find(".hand [data-mark=ready]").first).to_be_visible()
    assert receipts
    assert set(receipts) <= set(json.loads(phone.page.evaluate(kept)))


def test_a_mistyped_or_used_invite_says_so_before_the_start_and_after(table, visit):
    game = table("animals", RIVERSIDE, seated=1)
    late = visit(f"join/{game.id}/{game.invites[1][:-1]}")
    expect(late.page.get_by_role("alert")).to_have_text(
        "This link is not an invite to the game. Ask its creator for the whole link."
    )
    late.go(f"join/{game.id}/{game.invites[0]}")
    expect(late.find(".notice")).to_contain_text("This invite has been used")

    game.join(game.invites[1])
    late.go(f"join/{game.id}/{game.invites[1]}")
    expect(late.find(".notice")).to_contain_text("This invite has been used")
    late.follow("Watch as a spectator")
    expect(late.find(".mat")).to_be_visible()


def test_the_join_page_shows_changed_rules_and_custom_cards_and_warns_the_creator(table, server):
    yak = "cards: [{id: snow-yak, name: Snow Yak, kind: animal, diet: herbivore, health: 9}]"
    pack = call(server, "CatalogService/PutPack", pack={"kind": "animals", "text": yak})["hash"]
    game = table("animals", seated=1, animals={"battleZoneSize": 2}, packs=[pack])
    ann = game.player(at=f"join/{{}}/{game.invites[1]}")

    expect(ann.find("ul.notice b")).to_have_text(["→ 2"])
    ann.page.get_by_text("custom cards (1)").click()
    expect(ann.find(".gallery .name")).to_have_text(["Snow Yak"])
    ann.press("Take the seat")
    expect(ann.find("dialog")).to_contain_text("you play against yourself")
    ann.press("Go back")
    ann.follow("Back to my seat")
    expect(ann.find(".waiting")).to_be_visible()


def test_neither_a_refused_name_nor_forgetting_leaves_a_dead_game(visit, server):
    before = open_games(server)
    taro = visit("new/animals?against=anyone", locale="ja")
    taro.field("あなたの名前").fill("あ" * 65)
    taro.press("対戦を始める")
    expect(taro.find(".notice")).to_have_text(
        "あなたの名前： 65文字あります。64文字以内にしてください。"
    )
    assert open_games(server) <= before

    taro.field("あなたの名前").fill("太郎")
    expect(taro.find(".notice")).to_have_count(0)
    taro.press("対戦を始める")
    expect(taro.find(".waiting")).to_be_visible()
    assert len(open_games(server) - before) == 1
    taro.follow("対戦")
    expect(taro.field("自分の対戦")).to_contain_text("参加者待ち")
    taro.confirm("削除")
    expect(taro.field("自分の対戦").locator("li")).to_have_count(0)
    assert open_games(server) <= before
