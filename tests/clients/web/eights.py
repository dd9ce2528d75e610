"""Crazy Eights in Chromium, on any server that has it."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.clients.web.visitor import DESKTOP, PHONE, Visitor, chromium, play_together

NAMES = ["Ann", "Bob", "Cy", "Di"]
PLAIN = "if (location.host) localStorage.setItem('gyoji.plainTable', true);"


@contextmanager
def chromium_visits(url):
    """What the fixture `visit` gives, for a test outside this folder."""
    visitors = []

    def visit(address="", viewport=DESKTOP):
        visitors.append(visitor := Visitor(browser))
        visitor.url = url
        visitor.page.add_init_script(PLAIN)
        visitor.page.set_viewport_size(viewport)
        return visitor.go(address)

    with chromium() as browser:
        yield visit
    assert [fault for visitor in visitors for fault in visitor.faults] == []


def play_four_seats(visit):
    """Four people play a signed game from the lobby to its end, and Cy concedes. Gives Ann."""
    ann = visit()
    ann.page.get_by_label("Crazy Eights").get_by_role("link", name="Play a friend").click()
    ann.page.get_by_role("radio", name="4", exact=True).check()
    ann.start("Ann", seed="four 14", ticks=["Sign every move"])
    expect(ann.field("Invite link")).to_have_count(3)
    links = [field.input_value() for field in ann.field("Invite link").all()]
    guests = [visit(link, viewport=PHONE) for link in links]
    for guest, name in zip(guests, NAMES[1:], strict=True):
        guest.field("Your name").fill(name)
        guest.press("Take the seat")
        expect(guest.find(".table")).to_be_visible()
    bob, cy, di = guests
    everyone = [ann, *guests]
    for player in everyone:
        expect(player.find(".seats h2")).to_have_text(NAMES)
        expect(player.find(".hand .plain-card")).to_have_count(5)
        expect(player.find(".seats .plain-card")).to_have_count(0)
    assert bob.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    play_together(*everyone, rounds=1)
    cy.press("Concede")
    expect(cy.find("dialog")).to_contain_text("the others play on")
    cy.agree()
    expect(cy.find(".status")).to_contain_text("You are out")
    expect(cy.button("Concede")).to_have_count(0)
    for player in (ann, bob, di):
        expect(player.find(".seats .out h2")).to_have_text("Cy")

    play_together(ann, bob, di)
    expect(cy.find(".status strong")).to_have_text("You come 4th")
    (winner,) = [player for player in everyone if not player.find(".hand").count()]
    expect(winner.find(".status strong")).to_have_text("You win")
    seat = cy.find(".seats > li").nth(everyone.index(winner))
    expect(seat).to_contain_text(re.compile("1st.*Score 0"))
    return ann


def check_the_record(ann):
    """Both checkers pass the record of that game, and it replays with every hand open."""
    ann.press("Proof")
    with ann.page.expect_download() as download:
        ann.press("Save the record")
    ann.press("Close")
    ann.follow("Records")
    ann.upload("Open a record file", "eights.gyoji", download.value.path().read_bytes())
    for checker in ("The server's verdict", "This browser's verdict"):
        expect(ann.field(checker)).to_contain_text("Sound")
    expect(ann.field("This browser's verdict")).to_contain_text('"Di" signed their')
    ann.field("Timeline").fill("9")  # The deal, after four joins and four reveals.
    expect(ann.find(".seats .plain-card")).to_have_count(20)
