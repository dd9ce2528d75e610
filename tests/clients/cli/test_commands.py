import json
import re
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
import typer.main

from gyoji.api.v1.envelopes_pb2 import Catalog
from gyoji_cli.auditing.inputs import read_keys
from gyoji_cli.main import build
from gyoji_cli.output import console, plain
from gyoji_cli.rendering.game import show_table
from gyoji_cli.setting_up import time_limits
from gyoji_client import Client, Game, Policy
from tests.support.certificates import self_signed
from tests.support.sdk_games import FLOCK, card, duel, solitaire
from tests.support.servers import ServerProcess
from tests.support.terminal import Terminal, gyoji

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"


@pytest.fixture
def run(server, tmp_path):
    return lambda *words: gyoji(*words, "--server", server.address, "--data", tmp_path)


@pytest.fixture
def client(server):
    with Client(server.address) as connected:
        yield connected


COMMANDS = (
    *("play", "games", "watch", "demo", "rules", "serve", "lobby", "host", "export", "replay"),
    *("tabulate", "verify", "explain", "audit", "dispute", "judge", "scenario", "cards", "deck"),
    *("pack", "simulate", "store", "key"),
)


def test_the_help_lists_the_commands():
    assert tuple(re.findall(r"^  (\w+)  ", gyoji("--help").out, re.MULTILINE)) == COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_its_help(command):
    status, out, _ = gyoji(command, "--help")
    assert status == 0
    assert out.startswith(f"Usage: gyoji {command}")


def test_help_and_the_offline_commands_import_neither_grpc_nor_the_service():
    script = (
        "import sys; from gyoji_cli.main import build\n"
        "for name in ('--help', 'verify', 'replay', 'explain', 'rules'): build(name)\n"
        "slow = {'grpc', 'gyoji_service', 'bs4', 'rapidfuzz'}\n"
        "print(*sorted(slow & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "\n"


def test_a_closed_pipe_ends_a_command_in_silence():
    command = [sys.executable, "-m", "gyoji_cli", "rules", "sheep"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("text", ["[bold]x", "[/]", "[link=a]b[/link]", ":sheep:", "a\\", "[1]"])
def test_markup_in_a_users_text_stays_text(text):
    with console.capture() as captured:
        console.print(f"[bold]{plain(text)}[/]")
    assert captured.get() == text + "\n"


def test_control_characters_are_spelt_out():
    assert plain("a\x1b\x07\u202eb\nc") == "a<U+001B><U+0007><U+202E>b c"


@pytest.mark.parametrize("text", ["10+5", "10m+5s", "600s + 5", "１０＋５", "9m60s+5000ms"])
def test_a_clock_can_be_written_in_several_ways(text):
    limits = time_limits(text, "", False)
    assert (limits["clock"], limits["increment"]) == (timedelta(minutes=10), timedelta(seconds=5))


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("play chess", 2, "sheep or animals"),
        ("play sheep --bot greedy", 2, "one seat"),
        ("play animals --bot clever", 2, "greedy"),
        ("play animals --deck ocaen", 2, "ocean"),
        ("play animals --deck missing.txt", 2, "missing.txt"),
        ("play sheep --clock soon", 2, "length of time"),
        ("play sheep --clock 99999999d", 2, "365"),
        ("play sheep --invite x", 2, "--join"),
        ("play sheep --scenario none", 1, "scenario"),
        ("play animals --option zone=3", 2, "zone"),
        ("export aaaaaaaaaaaaaaaaaaaa", 1, "no game"),
        ("export x --token トークン", 2, "not a token"),
        ("lobby create animals --open 2", 2, "0 to 1"),
        ("lobby list --label round", 2, "="),
        ("lobby feed", 1, "host key"),
        ("judge disputes", 1, "Give a token with --token"),
        ("dispute x --event 3", 2, "statement"),
    ],
)
def test_a_mistake_gets_a_sentence_that_names_its_cause(run, words, status, cause):
    result = run(*words.split())
    assert (result.status, result.err[:7]) == (status, "Error: ")
    assert cause in result.err


def test_a_record_replays_at_any_version_as_it_was_seen(run, client, tmp_path):
    ann, ben = duel(client, seed="replayed")
    hidden = ben.game.view.animals.players[1].hand
    ann.concede()
    file = tmp_path / "game.gyoji"
    assert run("export", ann.game_id, "--token", ann.token, "-o", file).status == 0

    def bens_hand(*flags):
        game = json.loads(gyoji("replay", file, "--at", 3, "--json", *flags).out)["game"]
        assert (game["version"], game["status"]) == (3, "GAME_STATUS_RUNNING")
        return [held["card"] for held in game["view"]["animals"]["players"][1]["hand"]]

    assert bens_hand() == bens_hand("--seat", 1) == [held.card for held in hidden] != []
    assert bens_hand("--seat", 0) == []
    assert "Player 2 won" in gyoji("replay", file, "--tables").out
    assert "Player 2 won" in run("watch", ann.game_id).out
    assert len(run("watch", ann.game_id, "--after", 1, "--json").out.splitlines()) == 3
    assert "versions 1 to 4" in gyoji("replay", file, "--at", 5).err
    file.write_bytes(file.read_bytes()[:-1])
    assert gyoji("replay", file).status == 2


def test_events_and_versions_are_typed_as_they_are_shown_and_not_mixed_up(run, client, tmp_path):
    ann, file = solitaire(client), tmp_path / "game.gyoji"
    ann.concede()
    assert run("export", ann.game_id, "--token", ann.token, "-o", file).status == 0
    for typed in ("e3", "E3", "ｅ３", "3"):
        assert "   3. Ann gained [1]." in gyoji("explain", file, typed).out
    assert "sheep: version 2 " in gyoji("replay", file, "--at", "v2").out
    for words, cause in (
        (("replay", file, "--at", "e2"), "Give a version"),
        (("explain", file, "v2"), "Give an event's number"),
        (("explain", file, 2**32), "Give an event's number"),
        (("verify", ann.game_id), f"gyoji export {ann.game_id}"),
    ):
        result = gyoji(*words)
        assert (result.status, cause in result.err) == (2, True)


def test_a_key_file_or_a_receipt_folder_with_nothing_to_check_is_an_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for text in ("", "not a key"):
        Path("server.key").write_text(text)
        assert "only public keys" in gyoji("verify", "x", "--server-key", "server.key").err
    assert "no .jsonl files" in gyoji("verify", "x", "--receipt", tmp_path).err
    Path("a" * 64).write_text("b" * 64)
    Path("server.key").write_text("c" * 64 + "\r\n", encoding="utf-16")
    assert read_keys(["a" * 64, "server.key"]) == ["a" * 64, "c" * 64]


def test_a_judge_is_told_who_has_which_seat_and_can_have_an_explanation_as_json(
    run, client, server
):
    ann, token = solitaire(client), ("--token", server.grant("judge", "json-judge"))
    assert "--seat 0 is Ann" in run("judge", "show", ann.game_id, *token).out
    told = json.loads(run("judge", "show", ann.game_id, "--why", "e3", "--json", *token).out)
    assert told["steps"][-1]["event"]["sequence"] == 3


def test_a_host_creates_finds_and_cancels_a_game_and_its_feed_says_so(run, server):
    key = ("--host-key", server.grant("host", "terminal-host"))
    flags = "--player 0=u17 --open 1 --deck 0=ocean --label round=3 --clock 5+3 --expires 2h"
    policy = "--listed --bar-spectators --open-record --hold-record --hints"
    options = ("--option", "battle_zone_size=3", "--json", *key)
    made = json.loads(run("lobby", "create", "animals", *f"{flags} {policy}".split(), *options).out)
    game = made["game"]
    chosen = {"listed", "bar_spectators", "open_record", "hold_record", "allow_hints"}
    assert {name for name, is_on in game["policy"].items() if is_on} == chosen
    control = {"bank": "300s", "increment": "3s", "increment_per_turn": False}
    assert game["clock"]["control"] == control
    assert game["options"]["animals"]["battle_zone_size"] == 3
    assert [(seat["deck_registered"], seat["open"]) for seat in game["seats"]] == [(1, 0), (0, 1)]
    assert run("lobby", "cancel", made["game_id"]).status == 0
    assert f"ended            {made['game_id']}" in run("lobby", "feed", "--count", 1, *key).out
    assert made["game_id"] in run("lobby", "list", "--player", "u17", "--label=round=3", *key).out
    assert run("lobby", "list", "--label", "round=4", *key).out == "No games.\n"


def test_a_judge_settles_a_dispute_from_the_terminal(run, client, server):
    token = gyoji("judge", "add", "Inosuke", "--data", server.data).out.strip()
    seat = solitaire(client, position=FLOCK, clock=600, policy=Policy(hold_record=True))
    seat.play(card("merge"))

    def judge(command, *words):
        result = run("judge", command, seat.game_id, "--token", token, *words)
        assert result.status == 0, result.err
        return result.out

    refused = ("--refused", "{sheep: {play_card: {card_id: mimic}}}", "--at", 2)
    assert run("dispute", seat.game_id, "I had [it].", *refused, "--token", seat.token).status == 0
    assert "I had [it]." in run("judge", "disputes", "--token", token).out
    for command in ("pause", "resume", "open"):
        assert "Inosuke" in judge(command)
    rewind = ("rewind", "--before", 3, "--reason", "A slip.", "--dispute", 1)
    stale = run("judge", *rewind, seat.game_id, "--token", token, "--expected-version", "v2")
    assert "not at the version that you expected" in stale.err
    judge(*rewind, "--expected-version", "v3")
    judge("amend", "set_enemy: {enemy: 300}", "--reason", "Fairer.")
    assert seat.get().view.sheep.enemy == 300
    judge("uphold", "--reason", "Fine.")
    shown = judge("show")
    assert "taken back at v8" in shown
    assert "Inosuke: rewind. A slip." in shown
    assert "3. The table was set to a given position." in judge("show", "--why", 3)
    seat = client.resume(seat.game_id, judge("reissue", "--seat", 0))
    judge("result", "--winner", 0, "--reason", "Won.")
    judge("release")
    assert (seat.get().outcome.winners, seat.get().record_released) == ([0], True)


def test_a_pack_is_sent_under_its_hash(run, client):
    pack = run("pack", "send", EXAMPLES / "wetlands.yaml").out.strip()
    assert pack in client.create_game("animals", packs=[pack]).game.packs


def test_a_pack_goes_to_the_game_that_is_named(run):
    send = ("pack", "send", EXAMPLES / "wetlands.yaml")
    assert run(*send, "--game", "animals") == run(*send)
    assert "sheep takes no card packs" in run(*send, "--game", "sheep").err


def test_the_lobby_is_listed_by_kind_and_host_and_up_to_a_limit(run, server):
    key = server.grant("host", "listing-host")
    with Client(server.address, token=key) as host:
        first, second, third = (host.create_game(k).game_id for k in ("sheep", "animals", "sheep"))

    def listed(*flags):
        return [line.split()[0] for line in run("lobby", "list", *flags).out.splitlines()]

    assert listed("--own", "--host-key", key) == [third, second, first]
    assert listed("--own", "--host-key", key, "--kind", "sheep") == [third, first]
    assert listed("--own", "--host-key", key, "--limit", 2) == [third, second]
    assert third not in listed("--host-key", key)
    assert "--host-key" in run("lobby", "list", "--own").err
    words = ("lobby", "list", "--own", "--server", server.address)
    assert third in gyoji(*words, variables={"GYOJI_HOST_KEY": key}).out


def test_watching_for_ever_shows_a_dispute_that_comes_after_the_end(server, client):
    seat = solitaire(client)
    seat.concede()
    with Terminal("watch", seat.game_id, "--forever", "--server", server.address) as watching:
        watching.read_until("conceded")
        seat.dispute(3, "Too few sheep.")
        watching.read_until("dispute")


def test_a_rule_is_found_by_its_id_or_by_a_word():
    assert "A7.8" not in gyoji("rules", "animals", "a7.9").out
    assert "A7.9" in gyoji("rules", "animals", "毒", "--lang", "ja").out
    assert gyoji("rules", "sheep", "wombat").status == 2


def test_a_game_with_no_drawing_of_its_own_shows_its_views_fields():
    with console.capture() as captured:
        show_table(Game(kind="goats", view={"sheep": {"enemy": 700}}), Catalog(), "en")
    assert ["enemy", "700"] in map(str.split, captured.get().splitlines())


def test_each_of_the_servers_flags_has_its_variable():
    flags = typer.main.get_command(build("serve")).commands["serve"].params
    names = (
        *("data", "db", "host", "port", "http-port", "tls-cert", "tls-key", "require-key"),
        *("allow-origin", "max-games", "max-streams", "max-commits", "max-rate", "max-stall"),
        *("cached-games", "thinking-bots", "log-level", "log-json"),
        *("trust-proxy", "max-disk", "max-anonymous-packs"),
    )
    assert {flag.opts[0]: flag.envvar for flag in flags} == {
        f"--{name}": "GYOJI_" + name.upper().replace("-", "_") for name in names
    }


def test_a_store_is_reindexed_only_once_its_server_has_stopped(tmp_path):
    with ServerProcess(tmp_path / "data") as server, Client(server.address) as client:
        client.create_game("sheep")
        assert gyoji("store", "reindex", "--data", server.data).status != 0
    assert "Unfinished games: 1." in gyoji("store", "reindex", "--data", server.data).out


def test_the_command_line_reaches_a_server_with_tls_only_if_it_trusts_it(tmp_path):
    certificate, key = self_signed(tmp_path)
    with ServerProcess(tmp_path / "data", "--tls-cert", certificate, "--tls-key", key) as server:
        listing = ("lobby", "list", "--data", tmp_path, f"--server=tls://127.0.0.1:{server.port}")
        assert gyoji(*listing, "--tls-ca", certificate).out == "No games.\n"
        assert "No answer" in gyoji(*listing).err
