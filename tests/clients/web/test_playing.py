import re

from playwright.sync_api import expect

from tests.clients.web.tables import RIVERSIDE, Table
from tests.clients.web.visitor import PHONE, play_together
from tests.support.servers import ServerProcess


def flock(player):
    return player.find(".flock .sheep-card > b")


def test_a_newcomer_is_playing_sheep_after_one_click_and_can_finish(visit, server):
    ann = visit(server.http_url)
    ann.press("Play now")
    expect(ann.find(".hand [data-mark=ready]")).to_have_count(5)

    ann.play()

    expect(ann.find(".status")).to_contain_text(re.compile("You (win|lose)"))
    requested = ann.page.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
    assert {url.split("/")[2] for url in requested} == {server.http_url.split("/")[2]}


def test_sheep_are_turned_up_picked_and_merged_to_win_by_keyboard_alone(table):
    position = {"flock": [300, 300, 100], "faceDown": [300], "hand": ["merge", "lose_one"]}
    ann = table("sheep", position).player()

    def key_in(target):
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                expect(target).to_be_enabled()
                return ann.page.keyboard.press("Enter")
            ann.page.keyboard.press("Tab")
        raise AssertionError("Tab never gets there.")

    key_in(ann.card("Face down", ".flock"))
    expect(ann.find(".face-down")).to_have_count(0)
    key_in(ann.card("Round-Up"))
    for left in (4, 3, 2, 1):
        expect(ann.find(".flock [data-mark=target]")).to_have_count(left)
        key_in(ann.find(".flock [data-mark=target]").first)
    key_in(ann.find(".tray > .primary"))
    key_in(ann.card("1000", ".tray"))

    expect(ann.find(".status")).to_contain_text("You win")
    expect(flock(ann)).to_have_text(["1000"])


def test_new_sheep_are_picked_in_the_tray_and_not_among_their_like_in_the_flock(table):
    ann = table("sheep", {"flock": [1, 1], "hand": ["gain_ones", "merge"]}).player()
    ann.find(".hand button").first.click()
    expect(ann.find(".tray [data-mark=target]")).to_have_count(5)
    expect(ann.find(".flock [data-mark=target]")).to_have_count(0)


def test_a_card_that_can_be_picked_for_a_redraw_is_not_said_to_be_blocked(table):
    ann = table("animals").player()
    ann.find(".hand [data-mark=target]").first.hover()
    expect(ann.find(".inspector .card")).to_be_visible()
    expect(ann.find(".obstacle")).to_have_count(0)


def test_two_friends_finish_a_game_and_neither_receives_the_others_hand(visit):
    ann = visit("new/animals?against=friend", listen=True).start("Ann", seed="friends")
    bob = visit("about:blank", listen=True).join(ann, "Bob", deck="The Rising Tide")
    play_together(ann, bob)

    verdicts = {player.find(".status strong").inner_text() for player in (ann, bob)}
    assert verdicts == {"You win", "You lose"}
    for seat, player in enumerate((ann, bob)):
        answers = player.answers()
        games = [a.game for a in answers if hasattr(a, "game") and a.game.version > 2]
        assert {game.version for game in games} >= set(range(4, player.version + 1))
        assert any(game.view.animals.players[seat].hand for game in games)
        for game in games:
            other = game.view.animals.players[1 - seat]
            assert (other.hand, other.deck_list, other.deck_order) == ([], [], [])
        events = [event.animals for answer in answers for event in getattr(answer, "events", [])]
        draws = [event.cards_drawn for event in events if event.HasField("cards_drawn")]
        assert {(draw.seat, bool(draw.cards)) for draw in draws} == {
            (seat, True),
            (1 - seat, False),
        }
        assert not any(event.deck_shuffled.order for event in events)


def test_a_bot_answers_and_a_hint_can_be_played(visit):
    ann = visit()
    ann.press("Play a bot")
    ann.press("Keep this hand")
    expect(ann.find(".dock > .move").first).to_be_visible()
    ann.press("Hint")
    before = ann.version
    ann.page.get_by_role("button", name="Try:").click()
    expect(ann.find(".table")).not_to_have_attribute("data-version", str(before))
    expect(ann.find(".log")).to_contain_text("Turn 1")


def test_the_table_shows_states_targets_and_reasons_in_words_on_a_phone(table):
    game = table("animals", RIVERSIDE, clock={"bank": "600s"})
    ann, bob = game.player(0), game.player(1)
    ann.page.set_viewport_size(PHONE)
    for name, state in (
        ("Grey Wolf", "Exhausted"),
        ("Coelacanth", "Submerged"),
        ("Brown Bear", "Bound"),
    ):
        expect(ann.card(name, ".battle-zone")).to_contain_text(state)
    expect(ann.find(".place", has_text="Spotted Hyena")).to_contain_text("Bony Armour")
    expect(ann.find(".clock.running")).to_contain_text(re.compile(r"[5-9]:\d\d"))

    ann.card("Tyrannosaurus").click()
    expect(ann.find(".obstacle")).to_contain_text(re.compile(r"A3\.[45] .*energy"))
    ann.press("Put it down")

    # Not the diver (A7.7), and without Reach not the flyer (A7.5).
    ann.card("Spotted Hyena", ".battle-zone").click()
    targets = ann.find("[data-mark=target] :is(bdi, .name)")
    expect(targets).to_have_text(["Bob", "Eurasian Otter", "Brown Bear"])
    ann.card("Eurasian Otter", ".battle-zone").click()
    ann.press("Attack Eurasian Otter with Spotted Hyena")
    expect(bob.find(".log")).to_contain_text("Eurasian Otter is destroyed")

    ann.find(".pile.ready").click()
    ann.card("Tardigrade", "dialog").click()
    ann.find(".inspector .primary").click()
    expect(bob.card("Tardigrade", ".battle-zone")).to_be_visible()
    assert ann.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_reload_and_a_killed_server_lose_nothing(visit, tmp_path):
    with ServerProcess(tmp_path / "data") as own:
        game = Table(own, visit, "", "animals", RIVERSIDE)
        game.move(0, "Charge")
        ann, bob = game.player(0), game.player(1)
        log, hand, version = ann.log(), ann.find(".hand").inner_text(), ann.version

        ann.page.reload()
        ann.reach(version)
        assert (ann.log(), ann.find(".hand").inner_text()) == (log, hand)

        own.kill()
        expect(bob.find(".offline")).to_be_visible()
        ann.press("End the turn")
        # Changing language asks for the whole game again, and its usual retries run out.
        bob.press("日本語")
        bob.page.wait_for_timeout(1500)
        expect(bob.find(".mat")).to_contain_text("Annの番です")
        own.start()
        for player in (ann, bob):
            player.reach(version + 1)
            expect(player.find(".offline")).to_have_count(0)

        streamed = ann.log()
        ann.page.reload()
        ann.reach(version + 1)
        assert ann.log() == streamed
        assert streamed[: len(log)] == log


def test_a_seat_is_not_lost_when_the_page_is_reloaded_while_joining(visit, table):
    game = table("animals", seated=1)
    ann, bob = game.player(), visit(f"join/{game.id}/{game.invites[1]}")
    bob.page.route("**/JoinGame", lambda route: route.fetch() and None, times=1)
    bob.press("Take the seat")
    expect(ann.find(".mat")).to_be_visible()

    bob.page.reload()

    expect(bob.find(".hand .card")).to_have_count(7)
