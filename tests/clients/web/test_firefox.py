"""One whole game of each kind in Firefox. Playwright can drive only its own build of it."""

import pytest
from marionette_driver import By
from marionette_driver.marionette import Marionette

from tests.clients.web.visitor import HASTE, PLAY_ON
from tests.support.needs import program

PREFS = {
    "intl.accept_languages": "en",
    # These only spare work.
    "ui.prefersReducedMotion": 1,
    "layout.frame_rate": 3,
    "javascript.options.ion": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
# A bot's turn is waited out.
PLAY_TO_THE_END = f"""
const done = arguments[0];
(async () => {{
  while (!document.querySelector(".seal")) {{
    await ({PLAY_ON})();
    await new Promise((resolve) => setTimeout(resolve, 200));
  }}
}})().then(() => done(faults), (error) => done([String(error)]));
"""
HEED_FAULTS = """
window.faults = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(kind, (event) => faults.push(`${kind}: ${event.message ?? event.reason}`));
}
"""


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    binary = program(
        "firefox-esr", "Install it with your package manager: apt install firefox-esr."
    )
    folder = tmp_path_factory.mktemp("firefox")
    browser = Marionette(
        bin=binary, port=0, headless=True, prefs=PREFS, workspace=str(folder), gecko_log=str(folder)
    )
    try:
        browser.start_session()
        browser.timeout.script, browser.timeout.implicit = 240, 60
        yield browser
    finally:
        browser.cleanup()


@pytest.mark.parametrize("kind", ["sheep", "animals"])
@pytest.mark.slow
def test_a_signed_game_is_played_to_its_end_and_its_rematch_begun(firefox, server, kind):
    def run(script, how=firefox.execute_script):
        return how(script, sandbox=None)

    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    firefox.navigate(f"{server.http_url}/?{kind}#/new/{kind}")
    run(HASTE + HEED_FAULTS)
    find("[name=tournament]").click()
    if kind == "animals":
        find("[name=bot-1] > :last-child").click()  # The weakest is the quickest.
    find("form > details > summary").click()
    find("[name=seed]").send_keys("firefox")
    find("[type=submit]").click()
    find(".status.mine")

    assert run(PLAY_TO_THE_END, firefox.execute_async_script) == []
    assert find(".status strong").text in ("You win", "You lose")
    played = firefox.get_url()

    find(".rematch .primary:enabled").click()
    find(".status.mine")
    assert firefox.get_url() != played
