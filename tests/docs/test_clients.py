"""What the manual's sentences and tables promise to those who write programs."""

import json
import re
import subprocess
import time
import uuid

import pytest

import gyoji_client as sdk
from gyoji_client import Command, Policy
from gyoji_domain.local import LocalGame, Turn
from tests.docs.pages import DOCS
from tests.support.needs import program
from tests.support.sdk_games import FLOCK, METHODS, card, solitaire

PAGE = (DOCS / "clients.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", METHODS)
def test_the_page_names_every_method_and_each_exists(name):
    promised = METHODS[name] | {n for n in dir(getattr(sdk, name)) if not n.startswith("_")}
    assert [method for method in promised if f"`{method}`" not in PAGE] == []
    assert [method for method in promised if not hasattr(getattr(sdk, name), method)] == []


def test_the_page_on_bots_names_every_member():
    page = (DOCS / "bots.md").read_text(encoding="utf-8")
    members = {name for cls in (LocalGame, Turn) for name in dir(cls) if name[0] != "_"}
    assert [name for name in members if not re.search(rf"`{name}[`(]", page)] == []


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


@pytest.fixture
def client(server):
    with sdk.Client(server.address) as connected:
        yield connected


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
