"""Games that start from a set position."""

import json
from urllib.parse import urlencode
from urllib.request import Request, urlopen
from uuid import uuid4

from playwright.sync_api import expect

END_TURN = {"animals": {"endTurn": {}}}

RIVERSIDE = {
    "turn": 9,
    "field": {"card": "great-river", "seat": 1},
    "players": [
        {
            "life": 14,
            "hand": ["meat", "cheetah", "red-fox", "ambush", "stone-spear", "tyrannosaurus"],
            "readyEnergy": {"meat": 3, "plant": 1},
            "animals": [
                {"card": "grey-wolf", "exhausted": True},
                {"card": "spotted-hyena", "equipment": [{"card": "bony-armour"}]},
                {"card": "giraffe", "damage": 1},
            ],
            "dropZone": [{"card": "tardigrade"}],
        },
        {
            "life": 11,
            "hand": ["fish", "orca", "sailfish"],
            "readyEnergy": {"fish": 5},
            "animals": [
                {"card": "coelacanth", "submerged": True},
                {"card": "eurasian-otter"},
                {"card": "brown-bear", "bound": True},
                {"card": "pteranodon"},
            ],
        },
    ],
}


def duel(ann, bob=None):
    return {"players": [ann, bob or {}]}


def call(server, method, token="", **body):
    """One call, as any other client would make it."""
    headers = {"content-type": "application/json"}
    if token:
        headers["authorization"] = f"Bearer {token}"
    url = f"{server.http_url}/gyoji.api.v1.{method}"
    with urlopen(Request(url, json.dumps(body).encode(), headers), timeout=60) as answer:
        return json.load(answer)


def write(server, method, token="", **body):
    return call(server, method, token, requestId=uuid4().hex, **body)


class Table:
    """A game of Ann's and any others'. Only those whom a test watches need a browser."""

    def __init__(
        self, server, visit, judge_token, kind, position=None, seated=2, host="", **settings
    ):
        self.server, self.visit, self.judge_token, self.kind = server, visit, judge_token, kind
        body = {kind: {}} | ({"position": {kind: position}} if position else {}) | settings
        created = write(server, "GameService/CreateGame", host, **body)
        self.id, self.invites = created["gameId"], created["invites"]
        self.deck = {"deck": {"name": "ocean"}} if kind == "animals" and not position else {}
        self.tokens = []
        for invite in filter(None, self.invites[:seated]):
            self.join(invite)

    def write(self, method, token="", **body):
        return write(self.server, method, token, gameId=self.id, **body)

    def join(self, invite):
        name = ("Ann", "Bob", "Cy", "Di")[len(self.tokens)]
        joined = self.write("GameService/JoinGame", invite=invite, playerName=name, **self.deck)
        self.tokens.append(joined["token"])

    def game(self, seat=0):
        return call(self.server, "GameService/GetGame", self.tokens[seat], gameId=self.id)["game"]

    def move(self, seat, command):
        """A command, or the start of a legal action's label."""
        game = self.game(seat)
        if isinstance(command, str):
            command = next(a for a in game["legalActions"] if a["label"].startswith(command))[
                "command"
            ]
        move = {"expectedVersion": game["version"], "command": command}
        return self.write("GameService/SubmitCommand", self.tokens[seat], **move)

    def dispute(self, seat, statement, **subject):
        complaint = {"statement": statement} | (subject or {"sequence": 1})
        self.write("AuditService/FileDispute", self.tokens[seat], complaint=complaint)

    def remedy(self, reason, **remedy):
        self.write("JudgeService/ApplyRemedy", self.judge_token, remedy={"reason": reason} | remedy)

    def open(self):
        self.write("JudgeService/OpenGame", self.judge_token)
        return self

    def player(self, seat=0, at="game/{}", **settings):
        held = {self.id: {"kind": self.kind, "since": 1, "tokens": {seat: self.tokens[seat]}}}
        return self._show(at, "localStorage", "games", held, settings)

    def judge(self, at="judge/{}", **settings):
        return self._show(at, "sessionStorage", "judge", self.judge_token, settings)

    def _show(self, at, shelf, key, value, settings):
        kept = urlencode({"shelf": shelf, "key": f"gyoji.{key}", "value": json.dumps(value)})
        address = f"{self.server.http_url}/?{kept}#/{at.format(self.id)}"
        if visitor := settings.pop("visitor", None):  # One who moves on from another table.
            visitor.page.set_viewport_size(settings["viewport"])
            visitor.go(address)
        else:
            visitor = self.visit(address, on=self.server, **settings)
        if "{}" in at and not at.startswith("join"):
            expect(visitor.find(".table")).to_be_visible()
        return visitor
