"""Looking back at a game on its server, following a broadcast, and both inside another site."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.clients.web.tables import END_TURN, RIVERSIDE, Table, duel
from tests.clients.web.visitor import PHONE, UNCOVERED
from tests.support.replays import ordinary
from tests.support.servers import ServerProcess

CONCEDE = {"concede": {}}
WOLF = {"life": 1, "animals": [{"card": "grey-wolf"}], "hand": ["cheetah"]}


@pytest.fixture
def missed_win(table):
    """Ann could have won at version 4. Bob does at version 5."""
    bob = WOLF | {"hand": ["orca"], "deck": ["orca"] * 9}
    game = table("animals", duel(WOLF, bob) | {"turn": 9})
    game.move(0, END_TURN)
    game.move(1, next(a["command"] for a in game.game(1)["legalActions"] if "Ann" in a["label"]))
    return game


def test_it_jumps_by_turn(table):
    game = table("animals", duel({"hand": ["meat"]}, {"hand": ["fish"]}))
    for seat in (0, 1):
        game.move(seat, "Charge")
        game.move(seat, END_TURN)
    game.move(0, CONCEDE)
    ann = game.player(at="replay/{}?at=1")
    for version in (3, 5, 7, 8):
        ann.press("Next turn")
        ann.reach(version)
    ann.press("Previous turn")
    ann.reach(7)
    ann.page.keyboard.press("[")
    ann.reach(5)


def test_a_phone_shows_the_buttons_the_table_and_the_log_at_once(table):
    (game := table("animals", RIVERSIDE)).move(0, CONCEDE)
    ann = game.player(at="replay/{}?at=3&as=all", viewport=PHONE)
    ann.reach(3)
    for part in (".timeline .buttons", ".mat", ".log"):
        expect(ann.find(part)).to_be_in_viewport(ratio=1)
        assert ann.find(part).evaluate(UNCOVERED)
    assert ann.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


@pytest.mark.parametrize("locale", ["en", "ja"])
def test_a_phone_has_room_for_both_hands(table, locale):
    (game := table("animals", RIVERSIDE)).move(0, CONCEDE)
    ann = game.player(at="replay/{}?at=3&as=all", viewport=PHONE | {"height": 780}, locale=locale)
    ann.reach(3)
    for card in (".mat > .hand .card", ".near .hand .card"):
        expect(ann.find(card).first).to_be_in_viewport(ratio=1)
    expect(ann.find(".near .hand .card").nth(5)).to_be_in_viewport(ratio=0.2)


def test_a_released_game_has_a_curve_its_costly_move_and_the_bots(missed_win):
    ann = missed_win.player(at="replay/{}")
    expect(ann.find(".curve polyline")).to_have_count(2)
    expect(ann.find(".curve figcaption")).to_contain_text("Bob 100%")
    expect(ann.find(".curve .slip")).to_have_count(1)
    ann.press("What would the bot have played?")
    expect(ann.find(".advice")).to_contain_text("the same")
    ann.find(".costly", has_text="Step 4 cost Ann").click()
    ann.reach(4)
    expect(ann.find(".advice")).to_contain_text("Bob")


def test_a_game_in_play_has_no_curve_and_cannot_be_played_from(table):
    ann = table("animals", RIVERSIDE).player(at="replay/{}")
    ann.reach(3)
    expect(ann.find(".looking-back, .from-here")).to_have_count(0)


def test_one_button_plays_from_a_moment_against_a_bot(missed_win):
    ann = missed_win.player(at="replay/{}?at=4&as=1")
    ann.reach(4)
    hand = ann.find(".hand .card").all_inner_texts()
    ann.press("Play from here")
    expect(ann.find(".status.mine")).to_be_visible()
    assert ann.game_id != missed_win.id
    assert ann.find(".hand .card").all_inner_texts() == hand
    expect(ann.find(".player-bar").first).to_contain_text("search (bot)")
    expect(ann.find(".turn")).to_have_text("Turn 10")


def test_a_friend_gets_the_other_seat(missed_win, visit):
    ann = missed_win.player(at="replay/{}?at=4&as=1")
    ann.reach(4)
    ann.fill(rival="A friend")
    ann.press("Play from here")
    friend = visit().join(ann)
    expect(ann.find(".hand")).to_contain_text("Orca")
    expect(friend.find(".hand")).to_contain_text("Cheetah")


def test_a_link_to_a_later_moment_loads_it_or_says_that_there_is_none(table):
    game = table("animals", duel({}))
    ann = game.player(at="replay/{}?at=2")
    ann.reach(2)
    game.move(0, END_TURN)
    ann.go(f"replay/{game.id}?at=4").reach(4)
    expect(ann.find(".timeline .notice")).to_have_count(0)
    ann.go(f"replay/{game.id}?at=40")
    expect(ann.find(".timeline .notice")).to_contain_text("ends at step 4")


@pytest.mark.parametrize("page", ["replay", "game"])
@pytest.mark.parametrize("query", ["as=all", "as=1", "seat=1", "as=9"])
def test_a_view_that_one_may_not_have_is_not_silently_swapped(table, page, query):
    ann = table("animals", RIVERSIDE).player(at=f"{page}/{{}}?{query}")
    expect(ann.find(".notice")).to_contain_text("you cannot have here. This is the view “Ann”.")
    expect(ann.find(".hand")).to_have_count(1)


def test_an_opened_record_outlives_a_reload(visit):
    reader = visit("record")
    reader.upload("Open a record file", "game.gyoji", ordinary("sheep").seal())
    reader.reach(len(ordinary("sheep").commits))
    reader.go("record?at=5").reach(5)
    reader.page.reload()
    reader.reach(5)
    expect(reader.find("main")).to_contain_text("game.gyoji")
    expect(reader.find(".curve")).to_be_visible()


def test_a_broadcast_is_in_the_terms_and_shows_a_stranger_both_hands(table, visit):
    game = table("animals", RIVERSIDE, seated=1, policy={"broadcastDelay": "2s"})
    viewer = visit(f"game/{game.id}?as=broadcast")
    bob = visit(f"join/{game.id}/{game.invites[1]}")
    expect(bob.find(".notice").first).to_have_text("Every hand is broadcast after 2 s")
    game.join(game.invites[1])
    expect(viewer.find(".hand")).to_have_count(2)
    game.move(0, END_TURN)
    viewer.reach(4)
    viewer.find(".log button").last.click()
    expect(viewer.find(".why")).to_be_visible()
    viewer.press("Close")
    viewer.follow("Watch live, without hands")
    expect(viewer.find(".hand")).to_have_count(0)
    viewer.follow("Watch the broadcast")
    expect(viewer.find(".hand")).to_have_count(2)
    viewer.follow("Replay")
    expect(viewer.find(".replay .hand")).to_have_count(2)


class Framing(BaseHTTPRequestHandler):
    """A site whose page at /ADDRESS frames that address."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("content-type", "text/html")
        self.end_headers()
        self.wfile.write(f'<iframe width=1200 height=700 src="{unquote(self.path[1:])}">'.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def sites():
    """Two. Being on the server's host, they do not get the browser's partitioned storage."""
    servers = [ThreadingHTTPServer(("127.0.0.1", 0), Framing) for _ in range(2)]
    for server in servers:
        Thread(target=server.serve_forever, daemon=True).start()
    yield [f"http://127.0.0.1:{server.server_port}" for server in servers]
    for server in servers:
        server.shutdown()
        server.server_close()


def test_only_a_named_site_may_frame_and_never_a_page_on_which_one_can_act(sites, visit, tmp_path):
    with ServerProcess(tmp_path / "data", "--allow-origin", sites[0]) as server:
        game = Table(server, visit, "", "animals", RIVERSIDE)
        ann = game.player()

        def framed(site, address):
            ann.go(f"{site}/{server.http_url}/%23/{address}")
            return ann.page.frame_locator("iframe")

        for address in (f"game/{game.id}?seat=0", f"replay/{game.id}"):
            frame = framed(sites[0], address)
            expect(frame.locator(".mat")).to_be_visible()
            expect(frame.locator(".hand, form, [data-mark=ready]")).to_have_count(0)
            expect(frame.get_by_role("button", name="Concede")).to_have_count(0)
        for address in ("", "judge", "new/sheep", "record", f"join/{game.id}/{game.invites[0]}"):
            frame = framed(sites[0], address)
            expect(frame.locator(".notice")).to_contain_text("Only a replay")
            expect(frame.locator("form, input")).to_have_count(0)

        assert ann.faults == []
        with ann.page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            frame = framed(sites[1], f"replay/{game.id}")
        expect(frame.locator(".masthead")).to_have_count(0)
        ann.faults.clear()
        ann.go(f"game/{game.id}")
        expect(ann.button("Concede")).to_be_visible()
