import json
import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.visitor import PHONE
from tests.support.workbooks import workbook

MARKUP = "<img src=x onerror=alert(1)><i>&amp;"
PRANKSTER = {
    "id": "prankster",
    "name": {"en": MARKUP, "ja": "いたずら"},
    "kind": "animal",
    "diet": "omnivore",
    "health": 1,
    "fact": {"en": "<script>alert(2)</script>", "ja": "いたずら好き。"},
    "abilities": {
        "name": {"en": "<u>Trick</u>", "ja": "芸"},
        "timing": "on_enter",
        "effects": {"heal": 1},
    },
}


@pytest.mark.slow
def test_a_pack_and_a_deck_come_from_workbooks(visit):
    ann = visit("new/animals")
    sheet = "id,name,kind,colour\nkrill,Krill Energy,energy,{}"
    ann.upload("Add a card pack", "cards.xlsx", workbook(sheet.format("fsh")))
    expect(ann.page.get_by_role("alert")).to_contain_text("cards.xlsx, row 2, column D")
    ann.upload("Add a card pack", "cards.xlsx", workbook(sheet.format("fish")))
    expect(ann.button("cards.xlsx Remove")).to_be_visible()
    ann.field("My own list").check()
    deck = workbook("Krill Energy,60\nSideboard\nLion,2")
    ann.upload("Upload a text or CSV file", "deck.xlsx", deck)
    expect(ann.page.get_by_text("This deck is legal.")).to_be_visible()
    expect(ann.page.get_by_text("left out of the deck: Lion")).to_be_visible()
    ann.upload("Upload a text or CSV file", "deck.xlsx", deck[:-40])
    expect(ann.page.get_by_role("alert")).to_contain_text("damaged")
    ann.press("Go on with the list above")
    ann.start("Ann")
    expect(ann.find(".hand .name").first).to_have_text("Krill Energy")


def test_markup_in_names_and_cards_stays_text_from_the_lobby_to_the_log(visit):
    ann = visit("new/animals?against=anyone")
    ann.upload("Add a card pack", "pranks.yaml", json.dumps({"cards": [PRANKSTER]}).encode())
    expect(ann.button("pranks.yaml Remove")).to_be_visible()
    ann.field("My own list").check()
    ann.upload("Upload a text or CSV file", "deck.csv", "名前,枚数\nいたずら,60\n".encode("euc_jp"))
    expect(ann.page.get_by_text("read as EUC-JP")).to_be_visible()
    expect(ann.page.get_by_text("This deck is legal.")).to_be_visible()
    ann.start(MARKUP)

    bob = visit()
    bob.find(".listing li", has_text=MARKUP).get_by_role("link", name="Join").click()
    bob.press("Take the seat")
    expect(bob.find(".player bdi").first).to_have_text(MARKUP)
    expect(bob.find(".log")).to_contain_text(f"{MARKUP} took a seat.")

    expect(ann.find(".hand .name")).to_have_text([MARKUP] * 7)
    ann.find(".hand button").first.hover()
    expect(ann.find(".inspector")).to_contain_text("<script>alert(2)</script>")
    expect(ann.find(".inspector")).to_contain_text("<u>Trick</u>")

    carol = visit()
    carol.find(".listing li", has_text=MARKUP).get_by_role("link", name="Watch").click()
    expect(carol.find(".player bdi")).to_have_text(["Guest", MARKUP])
    expect(carol.find(".hand")).to_have_count(0)
    for visitor in (ann, bob, carol):
        expect(visitor.find("main :is(img, script, u, i:not(.type))")).to_have_count(0)


def test_faults_in_a_deck_or_a_pack_are_named_and_nothing_typed_is_lost(visit):
    ann = visit("new/animals")
    ann.upload("Add a card pack", "bad.yaml", b"cards:\n  - {id: yak, kind: animl}\n")
    expect(ann.find(".notice")).to_contain_text(re.compile('bad.yaml, line 2.*"animal"'))
    ann.field("My own list").check()
    ann.field("Deck list").fill("30 Meat Energy\n30 Lyon")
    expect(ann.find(".notice").first).to_contain_text(re.compile('line 2.*"Lion"'))

    ann.page.reload()
    ann.field("My own list").check()
    expect(ann.field("Deck list")).to_have_value("30 Meat Energy\n30 Lyon")


@pytest.mark.slow
def test_a_wrong_guess_at_an_encoding_is_named_and_can_be_put_right(visit):
    ann = visit("new/animals")
    pack = "id,name,kind,colour\nmaso,Mięso z łąki,energy,meat\n"
    ann.upload("Add a card pack", "cards.csv", pack.encode("cp1250"))
    expect(ann.page.get_by_role("status")).to_contain_text(
        re.compile("read as .*, which is a guess")
    )
    ann.field("The encoding of cards.csv").select_option("cp1250")
    expect(ann.field("The encoding of cards.csv")).to_have_value("cp1250")
    expect(ann.page.get_by_text("which is a guess")).to_have_count(0)

    ann.field("My own list").check()
    ann.upload("Upload a text", "deck.txt", "60 Mięso z łąki".encode("cp1250"))
    ann.field("The encoding of deck.txt").select_option("cp1250")
    expect(ann.field("Deck list")).to_have_value("60 Mięso z łąki")
    ann.start()
    expect(ann.find(".hand .name").first).to_have_text("Mięso z łąki")


def test_a_packs_faults_are_in_japanese_and_name_the_card_and_field(visit):
    taro = visit("new/animals", locale="ja")
    sheet = "id,name,kind,diet\nyak,Yak,animal,herbivore"
    taro.upload("カードパックを追加", "cards.xlsx", workbook(sheet))
    expect(taro.page.get_by_role("alert")).to_have_text(
        "cards.xlsx, 2行目, yak, health 動物には1以上の体力（health）が必要です。"
    )


@pytest.mark.slow
def test_a_decks_verdict_is_for_the_list_and_the_copy_limit_now_in_the_form(visit):
    taro = visit("new/animals", locale="ja")
    legal, faults = taro.page.get_by_text("このデッキは使えます。"), taro.find(".notice")
    taro.field("自分のリスト").check()
    taro.field("デッキリスト").fill("50 meat\n9 lion")
    taro.press("対戦を始める")
    expect(faults).to_have_text(["デッキが59枚です。ちょうど60枚にしてください（A1.1）。"] * 2)

    answer = taro.hold("CheckDeck")
    taro.field("デッキリスト").fill("50 meat\n10 lion")
    expect(faults.or_(legal)).to_have_count(0)
    answer()
    expect(legal).to_be_visible()

    taro.page.get_by_text("詳しい設定").click()
    taro.fill(**{"option-maxCopies": "4"})
    expect(faults).to_have_text("2行目 ライオンが10枚あります。この対戦では4枚までです（A1.2）。")
    expect(legal).to_have_count(0)


@pytest.mark.slow
def test_the_notice_of_an_outage_ends_with_it(visit):
    ann = visit("record")
    ann.page.context.set_offline(True)
    ann.follow("Cards")
    expect(ann.find(".notice")).to_have_text("The server cannot be reached.")

    ann.page.context.set_offline(False)
    expect(ann.find(".gallery .card").first).to_be_visible()
    expect(ann.find(".notice, .offline")).to_have_count(0)


@pytest.mark.slow
def test_a_waiting_game_is_found_again_and_cancelled_and_its_token_is_in_no_address(visit):
    ann = visit("new/animals?against=friend").start()
    (held,) = json.loads(ann.page.evaluate("localStorage['gyoji.games']")).values()
    assert held["tokens"]["0"] not in ann.page.url + ann.page.content()
    ann.follow("Play")
    ann.page.get_by_role("link", name="Ann vs").click()
    ann.press("Cancel the game")
    ann.agree()
    expect(ann.find(".status")).to_contain_text("cancelled")


@pytest.mark.slow
def test_a_game_that_bars_spectators_seats_the_friend_and_turns_a_stranger_away(visit):
    ann = visit("new/animals?against=friend")
    ann.page.get_by_text("More settings").click()
    ann.field("Who may watch").select_option(label="Nobody: bar spectators")
    ann.press("Start the game")
    visit().join(ann)

    stranger = visit(f"game/{ann.game_id}", locale="ja")
    expect(stranger.find(".notice")).to_have_text("この対戦は観戦できません。")
    ann.press("Proof")
    expect(ann.field("The seed's hash")).to_be_visible()
    expect(ann.field("Link for spectators")).to_have_count(0)


@pytest.mark.slow
def test_cards_can_be_searched_and_a_rules_example_can_be_played(visit):
    ann = visit("cards/animals")
    ann.field("Search").fill("てぃらのさうるす")
    expect(ann.find(".gallery .name")).to_have_text(["Tyrannosaurus"])

    ann.go("rules/animals?rule=A7.8r")
    expect(ann.find(".cited")).to_be_in_viewport()
    expect(ann.find(".cited .origin")).to_have_text("Ruling")
    ann.find(".cited").get_by_role("button", name="Poison adds nothing to Bite").click()
    ann.press("Play from this position")
    expect(ann.find(".game-heading")).to_contain_text("From a set position")
    expect(ann.find(".battle-zone [data-mark=ready]")).to_contain_text("Poison")


@pytest.mark.slow
def test_a_japanese_phone_gets_japanese_pages_that_fit_it(visit):
    taro = visit(locale="ja", viewport=PHONE)
    taro.press("ボットと対戦")
    expect(taro.find(".hand .card")).to_have_count(7)
    game = taro.game_id
    pages = {
        f"game/{game}": ".log li",
        f"replay/{game}": ".mat",
        "": ".listing small",
        "new/animals": "form",
        "decks": ".starter",
        "cards/sheep": ".card",
        "rules/sheep": ".rule",
        "record": ".lede",
    }
    for address, content in pages.items():
        expect(taro.go(address).find(content).first).to_be_visible()
        # Names stay as they are, and ids, such as a card's, are single words in lower case.
        text = taro.find("main").inner_text()
        for names in taro.find(".credit, .listing div > b").all_inner_texts():
            text = text.replace(names, "")
        english = re.findall("[A-Z][a-z]{2,}|[a-z]+ [a-z]+", text)
        assert set(english) <= {"Gyoji", "greedy bot"}, address
        assert taro.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], address

    taro.go(f"game/{game}").press("English")
    expect(taro.find(".log")).to_contain_text("took a seat")


def test_a_link_to_nothing_says_so(visit):
    ann = visit("about:blank")
    for address in ("game/nowhere", "replay/elsewhere", "join/anywhere/x", "cards/go"):
        expect(ann.go(address).find(".notice")).to_contain_text("game")
