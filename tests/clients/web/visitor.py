"""Someone at the browser table, who knows no rules and uses only what the page shows."""

import shutil
import struct
from base64 import b64decode
from contextlib import contextmanager, suppress

from google.protobuf import descriptor_pool, message_factory
from playwright.sync_api import expect, sync_playwright

from gyoji.api.v1 import audit_service_pb2, catalog_service_pb2, game_service_pb2  # noqa: F401
from tests.support.needs import program

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    # No page lives long enough to repay the work of the optimising compilers.
    "--js-flags=--no-maglev --no-turbofan",
    # The address bar of each unseen window costs more to start than the table does.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess",
]

expect.set_options(timeout=30_000)

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 740}
SHORT_PHONE = {"width": 360, "height": 640}
USUAL = {"locale": "en", "reduced_motion": "reduce"}

# One click that brings the game nearer its end, picked from the page's own highlights.
NEXT_CLICK = """() => {
  const enabled = (selector) => document.querySelector(selector + ":enabled");
  return enabled(".tray > .primary")
    ?? (enabled("[data-mark=picked]") && enabled(".inspector .move"))
    ?? enabled(".player-bar [data-mark=target]")
    ?? enabled("[data-mark=target]")
    ?? enabled(".inspector .primary")
    ?? enabled(".actions > .move")
    ?? enabled(".hand [data-mark=ready]")
    ?? enabled(".battle-zone [data-mark=ready]")
    ?? enabled(".dock > .move");
}"""

# The same clicks from within the page, which costs far less than sending each one.
PLAY_ON = f"""async () => {{
  const table = () => document.querySelector(".table");
  let wake;
  const changes = new MutationObserver(() => setTimeout(wake));
  changes.observe(document.body, {{ attributes: true, childList: true, subtree: true }});
  const rest = () => new Promise((resolve) => setTimeout((wake = resolve), 500));
  const giveUp = Date.now() + 120000;
  while (document.querySelector(".status.mine")) {{
    const version = table().dataset.version;
    while (table().dataset.version === version) {{
      const notice = document.querySelector(".dock [role=alert], dialog");
      if (notice || Date.now() > giveUp) throw new Error(notice?.textContent ?? "stuck");
      if (table().ariaBusy !== "true") ({NEXT_CLICK})().click();
      await rest();
    }}
  }}
  changes.disconnect();
}}"""

UNCOVERED = """(part) => {
  const { x, y, width, height } = part.getBoundingClientRect();
  return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""

# The page's short waits pass quickly unless a test slows them, and its polls can be hurried.
HASTE = """
window.haste = 25;
window.polls = new Map();
const [timeout, interval, clear] = [setTimeout, setInterval, clearInterval];
window.setTimeout = (run, ms = 0) => timeout(run, ms <= 3000 ? ms / haste : ms);
window.setInterval = (run, ms) => {
  const id = interval(run, ms);
  polls.set(id, run);
  return id;
};
window.clearInterval = (id) => polls.delete(id) && clear(id);
"""

# A test's address can hold what the browser is to have kept, which saves a page load.
KEPT = """{
  const { shelf, key, value } = Object.fromEntries(new URLSearchParams(location.search));
  if (shelf) {
    window[shelf][key] = value;
    history.replaceState(null, "", location.pathname + location.hash);
  }
}"""

# The page is laid out and takes clicks as ever, but no time goes on pixels that nobody sees.
UNPAINTED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("@media screen { html { opacity: 0 } }");
  document.adoptedStyleSheets = [sheet];
}"""

# What Safari gained after 16.0. Every test runs without it.
SAFARI_16 = """
delete AbortSignal.any;
delete Array.fromAsync;
delete Map.groupBy;
delete Object.groupBy;
delete Promise.try;
delete Promise.withResolvers;
delete ReadableStream.prototype[Symbol.asyncIterator];
delete URL.canParse;
delete URL.parse;
delete window.CompressionStream;
delete window.DecompressionStream;
delete window.requestIdleCallback;
for (const name of ["isWellFormed", "toWellFormed"]) delete String.prototype[name];
for (const name of ["union", "intersection", "difference"]) delete Set.prototype[name];
for (const name of Object.getOwnPropertyNames(Iterator.prototype)) delete Iterator.prototype[name];
// The build turns a pattern that looks behind into a call.
window.RegExp = new Proxy(RegExp, {
  apply(real, _, [pattern, flags]) {
    if (/[(][?]<[=!]/.test(pattern)) throw new SyntaxError(`No looking behind: ${pattern}`);
    return real(pattern, flags);
  },
});
"""

# Keeps a copy of every answer, streams included, which Playwright cannot read until they end.
LISTEN = """
window.heard = [];
const realFetch = fetch;
window.fetch = async (url, init) => {
  const response = await realFetch(url, init);
  const answer = { url, chunks: [] };
  if (response.ok && url !== "pictures.svg") heard.push(answer);
  const write = (chunk) => answer.chunks.push(chunk.toBase64());
  response.clone().body.pipeTo(new WritableStream({ write })).catch(() => {});
  return response;
};
"""


@contextmanager
def chromium():
    # The shell is Chromium without its windows, and does the same with a fifth less work.
    advice = "Install it with your package manager: apt install chromium-headless-shell."
    path = shutil.which("chromium-headless-shell") or program("chromium", advice)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


class Visitor:
    def __init__(self, browser, listen=False, drawn=False, **context):
        self.url = None
        self.page = browser.new_context(**USUAL | context).new_page()
        self.page.add_init_script(HASTE + SAFARI_16 + KEPT + ("" if drawn else UNPAINTED))
        if listen:
            self.page.add_init_script(LISTEN)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._heed)

    def _heed(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def go(self, address):
        self.page.goto(
            address if address.startswith(("http:", "about:")) else f"{self.url}/#/{address}"
        )
        return self

    def leave(self):
        """Forgets everything, to be someone else in the next test."""
        self.faults.clear()
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.context.set_offline(False)
        if self.page.url.startswith("http"):
            # Once it is emptied, nothing that is still running may fill it again.
            self.page.evaluate(
                "localStorage.clear(), sessionStorage.clear(), Storage.prototype.setItem = null"
            )
        self.go("about:blank")

    def in_real_time(self):
        self.page.evaluate("haste = 1")
        return self

    def until_polled(self, check):
        """Hurries the page's polls until a check passes."""
        for _ in range(150):
            self.page.evaluate("polls.forEach((run) => run())")
            with suppress(AssertionError):
                return check()
        return check()

    def hold(self, method):
        """Keeps back a method's next call. Gives a function that waits for it and lets it go."""
        held = []
        self.page.route(f"**/{method}", lambda route: held.append(route), times=1)

        def release():
            for _ in range(3000):
                if held:
                    return held[0].continue_()
                self.page.wait_for_timeout(10)
            raise AssertionError(f"{method} was never called.")

        return release

    def card(self, name, zone=".hand"):
        named = self.page.get_by_text(name, exact=True)
        return self.find(f"{zone} button").filter(has=named).first

    def agree(self):
        self.find("dialog .primary").click()
        expect(self.find("dialog")).to_have_count(0)

    def confirm(self, action):
        self.press(action)
        self.agree()

    def fill(self, **fields):
        """By the fields' names, and for a list by its option's label."""
        for name, value in fields.items():
            control = self.find(f"[name={name}]")
            if control.evaluate("element => element.tagName") == "SELECT":
                control.select_option(label=value)
            else:
                control.fill(value)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).last.click()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()

    def field(self, label):
        return self.page.get_by_label(label)

    def find(self, selector, **filters):
        return self.page.locator(selector, **filters)

    def upload(self, label, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.field(label).set_input_files(file)

    def start(self, name="Ann", seed=None, ticks=()):
        """Sends the form for a new game."""
        self.field("Your name").fill(name)
        self.page.get_by_text("More settings").click()
        if seed:
            self.field("A seed").fill(seed)
        for tick in ticks:
            self.field(tick).check()
        self.press("Start the game")
        expect(self.find(".table")).to_be_visible()
        return self

    def join(self, host, name="Bob", deck=None):
        self.go(host.field("Invite link").input_value())
        self.field("Your name").fill(name)
        if deck:
            self.field(deck).check()
        self.press("Take the seat")
        for visitor in (self, host):
            expect(visitor.find(".mat")).to_be_visible()
        return self

    def sign_in(self, token):
        self.field("Judge's token").fill(token)
        self.press("Sign in")
        return self

    @property
    def game_id(self):
        return self.page.url.split("#/")[1].split("/")[1].split("?")[0]

    @property
    def version(self):
        return int(self.find(".table").get_attribute("data-version"))

    @property
    def finished(self):
        return self.find(".seal").count() > 0

    def reach(self, version):
        expect(self.find(".table")).to_have_attribute("data-version", str(version))

    def play(self):
        """Moves until the game waits for someone else, or ends."""
        self.page.evaluate(PLAY_ON)

    def log(self):
        return self.find(".log li").all_inner_texts()

    def answers(self):
        """Every message that the server has sent to a listening visitor."""
        messages = []
        for answer in self.page.evaluate("heard"):
            name = ".".join(answer["url"].split("/")[-2:])
            method = descriptor_pool.Default().FindMethodByName(name)
            body = b"".join(map(b64decode, answer["chunks"]))
            parts = _envelopes(body) if method.server_streaming else [body]
            messages += map(message_factory.GetMessageClass(method.output_type).FromString, parts)
        return messages


def _envelopes(stream):
    while stream:
        flags, size = struct.unpack(">BI", stream[:5])
        assert flags == 0, "Only the last envelope has flags, and a watch has no last."
        yield stream[5 : 5 + size]
        stream = stream[5 + size :]


def play_together(*players, rounds=10_000):
    for _ in range(rounds):
        for player in players:
            player.play()
            for other in players:
                other.reach(player.version)
        if players[0].finished:
            return
