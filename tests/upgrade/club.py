"""A club's program, run with a release's SDK on both sides of an upgrade.

python club.py STAGE ADDRESS FOLDER HOST_KEY JUDGE_TOKEN
"""

import json
import random
import sys
from itertools import islice
from pathlib import Path

import grpc
from google.protobuf.json_format import MessageToDict, ParseDict

import gyoji_client
from gyoji.api.v1 import lobby_service_pb2 as lobby
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_WAITING
from gyoji.api.v1.game_service_pb2 import SubmitCommandRequest
from gyoji.api.v1.game_service_pb2_grpc import GameServiceStub
from gyoji_client import Client, Deck, Policy

STAGE, ADDRESS, FOLDER, HOST_KEY, JUDGE_TOKEN = sys.argv[1:]
IS_0_1_0 = not hasattr(gyoji_client, "Host")  # It had no offers, signed moves or cursors.
LAST_NEWS = lobby.FEED_KIND_ENDED if IS_0_1_0 else lobby.FEED_KIND_RELEASED
FILES = Path(__file__).parents[1] / "released/format-1"
DECKS = {"sheep": [None], "animals": ["ocean", "herbivores"]}
WETLANDS = Deck(text=(FILES / "wetlands.txt").read_text(encoding="utf-8"))

folder, chance = Path(FOLDER), random.Random(1)
players = Client(ADDRESS, receipts=folder)
host = Client(ADDRESS, receipts=folder, token=HOST_KEY)
judge = Client(ADDRESS, token=JUDGE_TOKEN)
tables = {}


def start(name, kind, decks=None, moves=4, **settings):
    created = host.create_game(kind, labels={"name": name}, **settings)
    seats = [
        players.join(created, invite, name="あん", deck=deck)
        for invite, deck in zip(created.invites, decks or DECKS[kind], strict=False)
    ]
    tables[name] = {"id": created.game_id, "invites": list(created.invites)}
    tables[name]["tokens"] = [seat.token for seat in seats]
    tables[name]["keys"] = {seat.token: {"key": seat.key} for seat in seats if not IS_0_1_0}
    play(seats, moves)
    return seats


def play(seats, moves, pick=chance.choice):
    game = seats[0].refresh()
    for _ in range(moves):
        if game.status == GAME_STATUS_FINISHED:
            return
        seat = seats[game.waiting_for[0]]
        if seat.game.version < game.version:
            seat.refresh()
        game = seat.play(pick(seat.game.legal_actions)).game


def finish(seats):
    play(seats, 1000, lambda actions: actions[0])
    assert seats[0].refresh().outcome.text


def ruling(seat):
    return judge.judge(seat.game_id)


def sit_down(table):
    keys = table["keys"]
    return [players.resume(table["id"], token, **keys.get(token, {})) for token in table["tokens"]]


def seen(table):
    """What each seat has on its screen, without the wording, which a release may improve."""
    return [
        {
            "state": [seat.game.version, seat.game.status, list(seat.game.outcome.winners)],
            "view": MessageToDict(seat.game.view),
            "moves": [MessageToDict(action.command) for action in seat.game.legal_actions],
            "disputes": [dispute.HasField("settlement") for dispute in seat.disputes()],
            "banks": MessageToDict(seat.get(seat.game.version).clock).get("remaining"),
        }
        for seat in sit_down(table)
    ]


def news(item):
    return [item.position, IS_0_1_0 or item.cursor, item.kind, item.game.game_id, item.version]


def submit(request, token):
    with grpc.insecure_channel(ADDRESS) as channel:
        metadata = [("authorization", f"Bearer {token}")]
        return GameServiceStub(channel).SubmitCommand(request, metadata=metadata, timeout=60)


def open_games():
    pack = host.put_pack("animals", (FILES / "wetlands.yaml").read_bytes())
    start("timed", "animals", clock=3600, increment=5, policy=Policy(listed=True))
    start("custom cards", "animals", [WETLANDS, "ocean"], packs=[pack])
    start("waiting", "animals", ["ocean"], moves=0)
    ruling(start("paused", "sheep", moves=0, clock=3600)[0]).pause()
    start("disputed", "animals")[0].dispute(3, "That was not my card.")

    if not IS_0_1_0:
        start("signed", "animals", policy=Policy(signed_moves=True))
        seats = start("taken back", "animals")
        seats[0].refresh()
        seats[0].ask_takeback()
        seats[1].refresh()
        seats[1].accept_offer()
        seats[1].offer_draw()

    [seat] = start("rewound", "sheep", moves=2, seed="a long game")
    dispute = seat.dispute(3, "A slip of the finger.")
    ruling(seat).rewind(3, reason="Agreed.", dispute=dispute.number)

    [seat] = start("lost on time", "sheep", moves=0, clock=0.05)
    while not seat.finished:
        seat.wait()

    [seat] = start("unanswered", "sheep", moves=0, seed="a long game")
    unanswered = SubmitCommandRequest(
        request_id="sent as the server stopped",
        game_id=seat.game_id,
        expected_version=seat.game.version,
        command=seat.game.legal_actions[0].command,
    )
    submit(unanswered, seat.token)

    [seat] = start("finished", "sheep")
    finish([seat])
    (folder / f"{seat.game_id}.old.gyoji").write_bytes(seat.export())

    feed = []
    for item in host.feed():
        feed.append(news(item))
        if (item.game.game_id, item.kind) == (seat.game_id, LAST_NEWS):
            break
    for table in tables.values():
        table["seen"] = seen(table)
    notes = {"tables": tables, "feed": feed, "pack": pack, "unanswered": MessageToDict(unanswered)}
    (folder / "notes.json").write_text(json.dumps(notes))


def find_nothing_changed():
    notes = json.loads((folder / "notes.json").read_text())
    tables.update(notes["tables"])
    assert [*map(news, islice(host.feed(), len(notes["feed"])))] == notes["feed"]
    for name, table in tables.items():
        assert seen(table) == table["seen"], name
        assert [game.game_id for game in host.games(labels={"name": name})] == [table["id"]]
    assert [game.game_id for game in players.games()] == [tables["timed"]["id"]]
    assert [dispute.game_id for dispute in judge.open_disputes()] == [tables["disputed"]["id"]]
    return notes


def play_on():
    notes = find_nothing_changed()

    retry = ParseDict(notes["unanswered"], SubmitCommandRequest())
    assert submit(retry, tables["unanswered"]["tokens"][0]).game.version == 3
    assert seen(tables["unanswered"]) == tables["unanswered"]["seen"]

    judge.judge(tables["disputed"]["id"]).uphold(reason="It was.", dispute=1)
    position, *_, game_id, _ = news(next(host.feed(notes["feed"][-1][0])))
    assert game_id == tables["disputed"]["id"], f"The feed has an old game's news at {position}."

    assert players.table(tables["paused"]["id"]).get().clock.paused
    judge.judge(tables["paused"]["id"]).resume()

    waiting = tables["waiting"]
    assert players.table(waiting["id"]).get().status == GAME_STATUS_WAITING
    waiting["tokens"].append(players.join(waiting["id"], waiting["invites"][1], deck="ocean").token)

    start("new sheep", "sheep")
    start("new animals", "animals", [WETLANDS, "herbivores"], packs=[notes["pack"]], seed="1")
    for name, table in tables.items():
        seats = sit_down(table)
        if name == "new animals" or len(seats) == 1:
            finish(seats)
        else:
            play(seats, 10)
            seats[1].concede()
        (folder / f"{table['id']}.gyoji").write_bytes(seats[0].export())


with players, host, judge:
    {"before": open_games, "after": play_on, "back": find_nothing_changed}[STAGE]()
