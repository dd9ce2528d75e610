"""docs/clients.md, docs/hosting.md and the examples beside them."""

import json
import re
import runpy
import subprocess
import sys
import time
import uuid
from pathlib import Path

import pytest

import gyoji_client as sdk
from gyoji_client import Command, Policy
from tests.clients.sdk.games import FLOCK, METHODS, card, solitaire
from tests.needs import program

DOCS = Path(__file__).parents[3] / "docs"
PAGE = (DOCS / "clients.md").read_text(encoding="utf-8")
CURL, GRPCURL, ANIMALS = re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)


def shell(script, server):
    script = script.replace("http://localhost:8080", server.http_url.rstrip("/"))
    script = script.replace("localhost:50051", server.address).replace("python3", sys.executable)
    command = ["bash", "-eo", "pipefail", "-c", f"TOKEN=\n{script}"]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


@pytest.mark.parametrize("name", ["play_sheep", "bot", "two_players"])
def test_each_example_plays_a_game_to_its_end(name, server, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [name, server.address])
    runpy.run_path(str(DOCS / "examples" / f"{name}.py"))
    assert re.search(r"won|lost|draw", capsys.readouterr().out.splitlines()[-1])


def test_a_host_key_alone_holds_a_best_of_three(server, client, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("GYOJI_HOST_KEY", server.grant("host", f"club-{uuid.uuid4().hex}"))
    monkeypatch.setattr(sys, "argv", ["best_of_three", server.address, str(tmp_path)])
    runpy.run_path(str(DOCS / "examples" / "best_of_three.py"))
    assert capsys.readouterr().out.splitlines() == [
        "Game 1: A player did not come in time. Ann won.",
        "Game 2: Bob goes first.",
        "Game 2: A player conceded. Bob won.",
        "Game 3: Ann goes first.",
        "Game 3: The players agreed to end the game. The game is drawn.",
        "Ann 1, Bob 1",
    ]
    records = [file.read_bytes() for file in tmp_path.glob("*.gyoji")]
    assert [client.verify_record(record).sound for record in records] == [True] * 3


@pytest.mark.parametrize(("name", "limit"), [("play_sheep", 10), ("bot", 20)])
def test_a_game_takes_ten_lines_and_a_bot_twenty(name, limit):
    lines = (DOCS / "examples" / f"{name}.py").read_text().splitlines()
    assert len([line for line in lines if line]) <= limit


@pytest.mark.parametrize("page", ["README.md", "docs/clients.md"])
def test_the_example_on_the_page_is_the_one_that_is_run(page):
    text = (DOCS.parent / page).read_text(encoding="utf-8")
    (shown,) = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert shown == (DOCS / "examples" / "play_sheep.py").read_text().split("\n", 1)[1]


@pytest.mark.parametrize("name", METHODS)
def test_the_page_names_every_method_and_each_exists(name):
    promised = METHODS[name] | {n for n in dir(getattr(sdk, name)) if not n.startswith("_")}
    assert [method for method in promised if f"`{method}`" not in PAGE] == []
    assert [method for method in promised if not hasattr(getattr(sdk, name), method)] == []


def test_the_curl_example_makes_a_move(server):
    program("curl", "Install curl.")
    assert shell(CURL, server).startswith('"Ann played ')


def test_the_curl_example_with_a_deck_starts_a_game(server):
    program("curl", "Install curl.")
    assert shell(CURL + ANIMALS, server).endswith('"GAME_STATUS_RUNNING"\n')


def test_a_host_pairs_players_with_curl(server, monkeypatch):
    program("curl", "Install curl.")
    monkeypatch.setenv("GYOJI_HOST_KEY", server.grant("host", f"club-{uuid.uuid4().hex}"))
    _, script = re.findall(r"```sh\n(.*?)```", (DOCS / "hosting.md").read_text("utf-8"), re.DOTALL)
    created, listed = map(json.loads, shell(script, server).splitlines())
    [game] = listed["games"]
    assert (game["gameId"], game["playerIds"]) == (created["gameId"], ["u1", "u2"])


def test_the_grpcurl_example_reads_that_game(server):
    program("grpcurl", "Get it from github.com/fullstorydev/grpcurl, or conda-forge.")
    assert '"version": 3' in shell(CURL + GRPCURL, server)


@pytest.mark.parametrize("tool", ["curl", "grpcurl"])
@pytest.mark.parametrize(
    ("creation", "joining"),
    [
        ({"sheep": {}}, {}),
        ({"animals": {}, "seats": [{}, {"bot": "greedy"}]}, {"deck": {"name": "ocean"}}),
    ],
    ids=["sheep", "animals"],
)
def test_either_game_is_played_to_its_end_with_a_tool_alone(server, tool, creation, joining):
    path, headers = program(tool, f"Install {tool}: conda-forge has it."), []

    def call(method, **request):
        method = f"gyoji.api.v1.GameService/{method}"
        if tool == "curl":
            url = f"{server.http_url.rstrip('/')}/{method}"
            rest = ["-sS", "--fail-with-body", "-H", "content-type: application/json", url]
        else:
            rest = ["-plaintext", server.address, method]
        return json.loads(
            subprocess.check_output([path, *headers, "-d", json.dumps(request), *rest])
        )

    created = call("CreateGame", request_id=uuid.uuid4().hex, seed="tools", **creation)
    game_id, invite = created["gameId"], created["invites"][0]
    joined = call(
        "JoinGame", request_id=uuid.uuid4().hex, game_id=game_id, invite=invite, **joining
    )
    headers += ["-H", f"authorization: Bearer {joined['token']}"]
    game = joined["game"]
    while "outcome" not in game:
        if actions := game.get("legalActions"):
            move = {"expected_version": game["version"], "command": actions[-1]["command"]}
            game = call("SubmitCommand", request_id=uuid.uuid4().hex, game_id=game_id, **move)[
                "game"
            ]
        else:
            time.sleep(0.05)
            game = call("GetGame", game_id=game_id)["game"]
    assert game["status"] == "GAME_STATUS_FINISHED"


def test_errors_have_the_codes_and_classes_that_the_page_gives(client):
    seat, over = solitaire(client, position=FLOCK), solitaire(client, policy=Policy())
    behind = client.resume(seat.game_id, seat.token)
    seat.play(card("merge"))
    over.concede()
    mistakes = {
        "UNKNOWN_COMMAND": lambda: seat.play(Command()),
        "BAD_INPUT": lambda: client.put_pack("animals", "cards: 3"),
        "NO_SUCH_VERSION": lambda: seat.get(99),
        "GAME_OVER": over.concede,
        "NO_HINTS": seat.hint,
        "STALE_VERSION": lambda: behind.play(card("duplicate")),
        "NO_SUCH_GAME": client.table("a" * len(seat.game_id)).get,
        "TOKEN_NEEDED": client.judge(seat.game_id).open,
        "UNKNOWN_TOKEN": client.table(seat.game_id, over.token).get,
        "BAD_INVITE": lambda: client.join(client.create_game("sheep"), "wrong"),
        "RECORD_NOT_RELEASED": seat.export,
        "TOO_MANY_DISPUTES": lambda: [over.dispute(1, "Again.") for _ in range(11)],
    }
    for reason, mistake in mistakes.items():
        with pytest.raises(sdk.GyojiError) as caught:
            mistake()
        error = caught.value
        assert error.reason == reason
        assert re.search(f"`{error.code.name}` . `{type(error).__name__}` .*`{reason}`", PAGE)
