"""Each feature through each interface, at an ordinary size and at ten times that.

At size 1 the store has 2,000 short games, the pack 100 cards, and the game of the Animal TCG
about 300 commits, since a judge rewinds it whenever it ends. `--seed` gives other moves and decks.
Each figure is the median of three runs, in milliseconds, after one that is shown as `first`.
"""

import argparse
import json
import random
import statistics
import subprocess
import time
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

from gyoji.api.v1.game_pb2 import Policy
from gyoji_client import Client
from tests.benchmarks.hosting import DECKS
from tests.benchmarks.scale import fill
from tests.clients.web.visitor import PHONE, chromium
from tests.support.servers import GYOJI, ServerProcess, clean_environment

# Lighthouse's "slow 4G".
SLOW_PHONE = {"latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
STEP_BACK = """async () => {
  const version = () => document.querySelector("[data-version]").dataset.version;
  const [before, started] = [version(), performance.now()];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
  while (version() === before) await new Promise((resolve) => setTimeout(resolve));
  await new Promise(requestAnimationFrame);
  return (performance.now() - started) / 1000;
}"""


class Site:
    """A server with its games, and the files that the commands read."""

    def __init__(self, stack, size, seed):
        self.size, self.dice = size, random.Random(seed)
        self.folder = Path(stack.enter_context(TemporaryDirectory()))
        data = self.folder / "data"
        ServerProcess(data).start().stop()  # Which founds the store.
        fill(data, None, range(2000 * size))
        self.server = stack.enter_context(ServerProcess(data, "--max-rate", 10**6))
        self.client = stack.enter_context(Client(self.server.address, timeout=60))
        self.judge_token = self.server.grant("judge", "Kimura")
        self.key = self.server.grant("host", "club")
        self.host = stack.enter_context(Client(self.server.address, token=self.key))
        self.running, self.over = self.long_game(), self.long_game()
        self.over[0].concede()
        self.judge(self.over).release()
        self.record = self.over[0].export()
        (self.folder / "game.gyoji").write_bytes(self.record)
        self.pack = "cards:\n" + "".join(map(self.card, range(100 * size)))
        (self.folder / "pack.yaml").write_text(self.pack)
        (self.folder / "deck.txt").write_text(self.run("deck show ocean"))

    def card(self, number):
        attack, health, cost = (self.dice.randint(1, 6) for _ in range(3))
        return (
            f"- {{id: b{number}, name: {{en: Beast {number}}}, kind: animal, diet: omnivore,"
            f" attack: {attack}, health: {health}, cost: {cost},"
            f" abilities: {{timing: on_enter, effects: {{draw: {1 + number % 2}}}}}}}\n"
        )

    def long_game(self):
        policy = Policy(hold_record=True, open_record=True, allow_hints=True)
        created = self.host.create_game("animals", policy=policy, seed=str(self.dice.random()))
        seats = [
            self.client.join(created, i, deck=self.dice.choice(DECKS)) for i in created.invites
        ]
        while self.move(seats).game.version < 300 * self.size:
            pass
        return seats

    def move(self, seats):
        """At random, and such that the game goes on."""
        while True:
            mover = seats[seats[0].refresh().waiting_for[0]]
            update = mover.play(self.dice.choice(mover.refresh().legal_actions))
            if not mover.finished:
                return update
            self.judge(seats).rewind(4, reason="Again.")

    def judge(self, seats):
        return self.client.judge(seats[0].game_id, self.judge_token)

    def run(self, command, typed=""):
        environment = clean_environment(GYOJI_DATA=str(self.folder / "data"))
        if command.startswith("play"):  # With a server of its own.
            environment["GYOJI_DATA"] = str(self.folder / "home")
        done = subprocess.run(
            [*GYOJI, *command.split()],
            cwd=self.folder,
            env=environment,
            input=typed,
            capture_output=True,
            text=True,
        )
        assert "Error" not in done.stderr, done.stderr
        return done.stdout

    def post(self, method, token="", **request):
        headers = {"content-type": "application/json", "authorization": f"Bearer {token}"}
        url = f"{self.server.http_url}/gyoji.api.v1.{method}"
        with urlopen(Request(url, json.dumps(request).encode(), headers), timeout=60) as answer:
            return answer.read()


def commands(site):
    game, last = site.over[0].game_id, site.over[0].game.version
    for command in (
        *("games", "rules animals", "deck show ocean", "deck check deck.txt", "lobby list"),
        *("cards list --pack pack.yaml", "cards check pack.yaml", "scenario list animals"),
        *("play animals --bot greedy", f"simulate animals --games {20 * site.size}"),
        *(f"export {game} -o copy.gyoji", "replay game.gyoji", "replay game.gyoji --html x.html"),
        *("verify game.gyoji", f"explain game.gyoji {last}", "audit game.gyoji -o report.html"),
        *("verify --data data", "verify --data data --under 2"),
        *("store export records", "tabulate records -o tables"),
    ):
        name = command.replace(game, "GAME").replace(f" {last}", "").partition(" --games")[0]
        yield name, partial(site.run, command, typed="quit\n")


def sdk_calls(site):
    client, over, seats, packs = site.client, site.over[0], site.running, count()

    def rewind():
        version = site.move(seats).game.version
        return seconds(partial(site.judge(seats).rewind, version, reason="A slip."))

    def take_back():
        site.move(seats)
        asker, other = sorted(seats, key=lambda seat: -seat.game.version)
        asker.ask_takeback()
        other.refresh()
        return seconds(other.accept_offer)

    def set_up():
        created = client.create_game("animals")
        for invite in created.invites:
            client.join(created, invite, deck="ocean")

    def hint():
        site.move(seats)
        return seconds(seats[seats[0].refresh().waiting_for[0]].hint)

    return {
        "create and join": set_up,
        "get, get and move": partial(site.move, seats),
        "rewind": rewind,
        "takeback": take_back,
        "hint": hint,
        "get a past version": lambda: over.get(site.dice.randint(1, over.game.version)),
        "events": lambda: list(over.events()),
        "commits": lambda: list(over.commits()),
        "explain": lambda: over.explain(site.dice.randint(1, over.game.version)),
        "export": over.export,
        "verify_record": partial(client.verify_record, site.record),
        "replay_record": partial(client.replay_record, site.record),
        "lobby": lambda: next(client.games()),
        "a host's games, of which none match": lambda: [
            *site.host.games(own=True, status="waiting", labels={"round": "none"})
        ],
        "check_deck": partial(client.check_deck, "animals", "ocean"),
        "put_pack": lambda: site.host.put_pack("animals", f"id: p{next(packs)}\n{site.pack}"),
    }.items()


def http_calls(site):
    game, token = {"gameId": site.over[0].game_id}, site.over[0].token
    for method, request in {
        "GameService/GetGame": game,
        "GameService/ListEvents": game,
        "AuditService/ListCommits": game,
        "AuditService/VerifyGame": game,
        "AuditService/ReviewGame": game,
        "CatalogService/ListCards": {"kind": "animals"},
        "LobbyService/ListGames": {},
    }.items():
        yield method, partial(site.post, method, token, **request)


def pages(site, browser):
    def load(address, shown, *, slowly=False, then=None):
        """In a browser that has nothing cached."""
        with browser.new_context(viewport=PHONE) as context:
            page = context.new_page()
            if slowly:
                network = context.new_cdp_session(page)
                network.send("Network.enable")
                network.send("Network.emulateNetworkConditions", {"offline": False, **SLOW_PHONE})
            page.goto(f"{site.server.http_url}/#/{address}", wait_until="commit")
            page.wait_for_selector(shown, timeout=120_000)
            return then(page) if then else page.evaluate("performance.now()") / 1000

    def step(page):
        return statistics.median(page.evaluate(STEP_BACK) for _ in range(20))

    game, replay = f"game/{site.running[0].game_id}", f"replay/{site.over[0].game_id}"
    return {
        "the table, on a slow phone": partial(load, game, ".mat", slowly=True),
        "a replay": partial(load, replay, ".mat"),
        "a step in a replay": partial(load, replay, ".mat", then=step),
        "the card list": partial(load, "cards", ".card"),
    }.items()


def seconds(work):
    """Unless the work times itself."""
    started = time.perf_counter()
    result = work()
    return result if isinstance(result, float) else time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="A part of the names of those to time.")
    args = parser.parse_args()
    for size in args.sizes:
        with ExitStack() as stack:
            site, browser = Site(stack, size, args.seed), stack.enter_context(chromium())
            ways = {
                "sdk": sdk_calls,
                "http": http_calls,
                "browser": partial(pages, browser=browser),
            }
            for way, features in (ways | {"command": commands}).items():
                for name, work in features(site):
                    if args.only in f"{way} {name}":
                        first = seconds(work)
                        runs = [seconds(work) for _ in range(3)] if first < 5 else [first]
                        figures = {"first": first, "ms": statistics.median(runs)}
                        figures = {key: round(value * 1000) for key, value in figures.items()}
                        print(json.dumps({"size": size, way: name, **figures}), flush=True)


if __name__ == "__main__":
    main()
