"""A replay in one file, opened with no server."""

from html import escape
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from gyoji_domain.audit.replay import open_record
from gyoji_domain.engine.viewer import ALL_SEEING, SPECTATOR
from gyoji_service import replay_page
from gyoji_service.replay_page import write_page
from tests.clients.web.tables import RIVERSIDE
from tests.domain.audit.games import SERVER, eventful
from tests.support.replays import data_in, frames_in, ordinary

MARKUP = "</script><img src=x onerror=alert(1)>"
EIGHTS = Path(__file__).parents[2] / "released/format-2/records/eights-signed-one-conceding.gyoji"


def page_of(record, viewer=ALL_SEEING, sealed=None):
    return write_page(sealed or record, open_record(record), viewer)


@pytest.fixture
def offline(visit, tmp_path):
    """Opens a file with the network off. It may ask for nothing but itself."""
    asked, visitors = [], []

    def note(request):
        asked.append(request.url.split("#")[0])

    def offline(html):
        (file := tmp_path / "replay.html").write_bytes(html)
        visitors.append(visitor := visit("about:blank"))
        visitor.page.context.set_offline(True)
        visitor.page.on("request", note)
        visitor.page.goto(file.as_uri())
        return visitor

    yield offline
    for visitor in visitors:
        visitor.page.remove_listener("request", note)
    assert {url for url in asked if url[:5] != "blob:"} == {(tmp_path / "replay.html").as_uri()}


def test_it_has_the_places_the_log_why_disputes_both_languages_and_a_verdict(offline):
    game = eventful("animals", names=(MARKUP, "Bob"), statement=MARKUP)
    reader = offline(page_of(record := game.seal(SERVER)))
    reader.reach(len(game.commits))
    expect(reader.find(".verdict")).to_have_text("Sound")
    expect(reader.find("main")).to_contain_text("are not themselves proved")
    expect(reader.find(".disputes blockquote").first).to_have_text(MARKUP)
    expect(reader.find(".player-bar", has_text=MARKUP)).to_be_visible()
    expect(reader.find("img")).to_have_count(0)
    drawn = "(uses) => uses.length && uses.every((use) => document.querySelector(use.href.baseVal))"
    assert reader.find(".picture use").evaluate_all(drawn)

    for place, hands in [("Bob", 1), ("A spectator", 0), ("All cards shown", 2)]:
        reader.fill(place=place)
        expect(reader.find(".hand:has(.card)")).to_have_count(hands)

    reader.find(".log button", has_text="draws").last.click()
    expect(reader.find(".why .rule").last).to_contain_text("A3.2")
    reader.press("Close")
    reader.press("日本語")
    expect(reader.find(".log")).to_contain_text("ターン")
    with reader.page.expect_download() as saved:
        reader.press("記録を保存")
    assert saved.value.path().read_bytes() == record


def test_the_log_shows_the_last_move_once_the_review_has_taken_its_room(offline):
    reader = offline(page_of(ordinary().seal()))
    expect(reader.find(".curve")).to_be_visible()
    expect(reader.find(".log li").last).to_be_in_viewport()


def test_the_checker_runs_on_the_record_that_is_inside(offline):
    record = ordinary("sheep").seal()
    reader = offline(page_of(record, sealed=record.replace(b"Alice", b"Alicf")))
    expect(reader.find(".verdict")).to_have_text("Not sound")


def test_a_spectators_page_offers_no_other_place_and_says_that_it_proves_nothing(offline):
    reader = offline(page_of(ordinary().seal(), SPECTATOR))
    expect(reader.find("[name=place] option")).to_have_text(["A spectator"])
    expect(reader.find("main")).to_contain_text("proves nothing")
    expect(reader.find(".verdict, .curve")).to_have_count(0)
    reader.page.evaluate("location.hash = '#/?as=all'")
    expect(reader.find(".timeline .notice")).to_contain_text("which you cannot have here")


def test_a_game_from_another_package_is_drawn_in_its_own_look_and_has_no_curve(offline, eights):
    reader = offline(page_of(EIGHTS.read_bytes()))
    expect(reader.find("h1")).to_have_text("Crazy Eights")
    expect(reader.find(".own-look .card.red").first).to_have_css("color", "rgb(181, 33, 28)")
    reader.page.wait_for_function("() => document.querySelector('.own-look img').naturalWidth > 0")
    reader.field("Plain table").check()
    expect(reader.find(".mat .plain-card").first).to_be_visible()
    expect(reader.find(".verdict")).to_have_text("Sound")
    expect(reader.find(".curve")).to_have_count(0)


def test_a_looks_picture_is_found_by_any_relative_path(offline, eights, monkeypatch):
    script = "export default (into, t) => Object.assign(into.appendChild(new Image()), {src: URL})"
    script = quote(script.replace("URL", "t.url('./cards/../back.svg')"))
    files = replay_page.as_data_addresses
    own = {"table.js": f"data:text/javascript,{script}"}
    monkeypatch.setattr(replay_page, "as_data_addresses", lambda game: files(game) | own)
    reader = offline(page_of(EIGHTS.read_bytes()))
    reader.page.wait_for_function("() => document.querySelector('.own-look img')?.naturalWidth")


def test_it_works_inside_a_sandboxed_frame(offline):
    inner = escape(page_of((game := ordinary("sheep")).seal()).decode())
    outer = f'<iframe sandbox="allow-scripts" width=1200 height=700 srcdoc="{inner}"></iframe>'
    frame = offline(f"<meta charset=utf-8>{outer}".encode()).page.frame_locator("iframe")
    frame.get_by_role("button", name="Step back").click()
    frame.locator("[name=place]").select_option(label="A spectator")
    expect(frame.locator(".table")).to_have_attribute("data-version", str(len(game.commits) - 1))
    expect(frame.locator(".verdict")).to_have_text("Sound")


def test_the_button_saves_what_the_chosen_place_shows(table):
    def saved(visitor):
        with visitor.page.expect_download() as download:
            visitor.press("Save as a page")
        html = download.value.path().read_bytes()
        return {place for place, _ in frames_in(html)}, bool(data_in(html).record)

    game = table("animals", RIVERSIDE)
    ann = game.player(at="replay/{}")
    assert saved(ann) == ({"0"}, False)
    game.move(1, {"concede": {}})
    ann.page.reload()
    ann.fill(place="All cards shown")
    expect(ann.find(".hand:has(.card)")).to_have_count(2)
    assert saved(ann) == ({"all", "0", "1", "spectator"}, True)
