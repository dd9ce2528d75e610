"""Playing a game from another package as a client that has none of its code."""

import json
import subprocess
import uuid

from gyoji.api.v1.envelopes_pb2 import Position
from tests.support.needs import program

POSITION = {
    "players": [{"hand": ["2♠", "4♠", "5♠"]}, {"hand": ["K♠", "5♣"]}],
    "stock": ["6♦", "7♦"],
    "discards": ["3♠"],
    "suit": "♠",
}


def seated(client, kind="eights", players=2, position=None, **settings):
    messages = client.messages(kind)
    if position:
        settings["position"] = Position()
        settings["position"].other.Pack(messages.Position(**position))
    created = client.create_game(messages.Options(players=players), **settings)
    return [client.join(created, invite) for invite in created.invites if invite]


def play_on(seats, moves=10_000):
    """Each seat makes its first legal move."""
    game = seats[0].refresh()
    for _ in range(moves):
        if game.HasField("outcome"):
            break
        mover = seats[game.waiting_for[0]]
        game = mover.play(mover.refresh().legal_actions[0]).game
    return game


def curl(server, method, token="", **request):
    program("curl", "Install curl.")
    command = [
        "curl",
        "-sS",
        "--noproxy",
        "*",
        "-m",
        "30",
        f"{server.http_url}/gyoji.api.v1.{method}",
    ]
    command += ["-H", "content-type: application/json", "-d", json.dumps(request)]
    command += ["-H", f"authorization: Bearer {token}"] * bool(token)
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def four_seats_over_grpc(client):
    seats = seated(client, players=4, seed="four")
    play_on(seats, moves=3)
    assert seats[1].concede().game.seats[1].out
    outcome = play_on(seats).outcome
    assert (outcome.reason, outcome.places[1]) == ("HAND_EMPTY", 4)
    (winner,) = outcome.winners
    assert client.unpack(seats[winner].refresh().view).players[winner].cards == 0
    assert client.verify_record(seats[0].export(), receipts=seats[0].receipts).sound


def four_seats_with_curl(server):
    def write(method, token="", **request):
        return curl(server, f"GameService/{method}", token, requestId=uuid.uuid4().hex, **request)

    options = {"@type": "type.googleapis.com/eights.v1.Options", "players": 4}
    created = write("CreateGame", other=options, seed="four")
    game_id = created["gameId"]
    tokens = [write("JoinGame", gameId=game_id, invite=i)["token"] for i in created["invites"]]
    game = write("SubmitCommand", tokens[2], gameId=game_id, command={"concede": {}})["game"]
    while "outcome" not in game:
        (seat,) = game["waitingFor"]
        game = curl(server, "GameService/GetGame", tokens[seat], gameId=game_id)["game"]
        shown = [n for n, each in enumerate(game["view"]["other"]["players"]) if "hand" in each]
        assert shown == [seat] != [2]
        move = {"command": game["legalActions"][0]["command"], "expectedVersion": game["version"]}
        game = write("SubmitCommand", tokens[seat], gameId=game_id, **move)["game"]
    assert (game["outcome"]["reason"], game["outcome"]["places"][2]) == ("HAND_EMPTY", 4)
