"""The `gyoji` command with a game from another package, installed here or only on the server."""

import json
import subprocess
from functools import partial

import pytest
import structlog

from gyoji.api.v1.envelopes_pb2 import Command
from gyoji.api.v1.record_pb2 import Action, Actor
from gyoji_client import Client, GyojiError
from gyoji_domain.authoring import Refusal
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.games import GAMES, default_options
from gyoji_service.server.transport.embedded import local_server
from tests.support.examples import INSTALLED
from tests.support.outside_games import POSITION, play_on, seated
from tests.support.recorder import Recorder
from tests.support.servers import GYOJI, clean_environment
from tests.support.terminal import Terminal, gyoji


@pytest.fixture
def client(outside):
    with Client(outside.address) as client:
        yield client


@pytest.fixture(scope="module")
def finished(outside, tmp_path_factory):
    with Client(outside.address) as client:
        seats = seated(client, players=3, seed="terminal")
        play_on(seats)
        file = tmp_path_factory.mktemp("record") / "eights.gyoji"
        file.write_bytes(seats[0].export())
    return seats[0].game_id, file


@pytest.fixture
def with_eights(monkeypatch):
    monkeypatch.syspath_prepend(INSTALLED)
    kept = vars(GAMES).copy()
    vars(GAMES).clear()
    GAMES.__init__()
    yield
    vars(GAMES).clear()
    vars(GAMES).update(kept)


def test_a_machine_without_the_package_plays_and_watches(outside, finished, tmp_path):
    server = ("--server", outside.address, "--data", tmp_path)
    game = ("eights", "--option", "players=3", "--bot", "random", "--seed", "1", "--name", "Ann")
    with Terminal("play", *game, *server) as terminal:
        assert terminal.read_until("cards: 5; hand:").startswith("Ann ")
        assert terminal.read_until("stock").split() == ["stock", "36"]
        terminal.type("1\nquit\n")
        terminal.finish()
    assert "Ann played" in terminal.screen or "Ann drew" in terminal.screen.split("> 1")[1]
    watch = [*GYOJI, "watch", finished[0], "--json", *server]
    lines = subprocess.check_output(watch, env=clean_environment(), text=True, timeout=60)
    assert json.loads(lines.splitlines()[-1])["game"]["view"]["other"]["top"]


def test_the_rules_can_be_read_from_the_server(outside):
    assert gyoji("rules", "eights").status == 2
    assert "An eight can be played" in gyoji("rules", "eights", "--server", outside.address).out


def test_a_record_cannot_be_checked_without_the_package(finished):
    assert gyoji("verify", finished[1]).status == 2
    replayed = gyoji("replay", finished[1])
    assert (replayed.status, "'eights' is not installed here" in replayed.err) == (2, True)


def test_the_commands_that_need_the_rules_work_with_the_package(with_eights, finished, tmp_path):
    _, record = finished
    assert gyoji("verify", record).status == 0
    assert "hand: " in gyoji("replay", record, "--at", "5").out
    assert "Deal five cards each" in gyoji("explain", record, "9").out
    assert "An eight can be played" in gyoji("rules", "eights", "E4", "--lang", "ja").out
    assert gyoji("audit", record, "-o", tmp_path / "report.html").status == 0
    assert "an-eight-is-wild" in gyoji("scenario", "list").out
    cut = gyoji("scenario", "cut", record, "--at", "6").out
    assert "eights:\n  options:" in cut
    (tmp_path / "cut.yaml").write_text(cut, "utf-8")
    played = gyoji("scenario", "run", tmp_path / "cut.yaml")
    assert (played.status, "Refused" in played.out) == (0, False)
    (tmp_path / "typo.yaml").write_text("eights:\n  position: {stok: []}")
    assert 'Did you mean "stock"?' in gyoji("scenario", "run", tmp_path / "typo.yaml").err
    assert gyoji("simulate", "eights", "--games", "3", "--check").status == 0


def test_a_judge_sees_the_table_and_is_told_that_it_takes_no_amendments(outside, client):
    ann, _ = seated(client, position=POSITION)
    game = (ann.game_id, "--server", outside.address, "--token", outside.judge_token)
    assert gyoji("judge", "open", *game).status == 0
    assert "hand: K♠, 5♣" in gyoji("judge", "show", *game).out
    assert "takes no amendments" in gyoji("judge", "amend", *game, "a: 1", "--reason", "x").err


def test_a_fault_in_a_players_own_server_shows_no_secret(
    eights, tmp_path, monkeypatch, capfd, request
):
    def decide(rules, table, seat, command):
        hand = list(table.state.players[1].hand)
        raise KeyError(f"a fault over {len(hand)} cards")

    monkeypatch.setattr(eights, "decide", decide)
    request.addfinalizer(partial(structlog.configure, **structlog.get_config()))
    structlog.reset_defaults()  # As in a new process, whatever an earlier test has set.
    with local_server(tmp_path) as address, Client(address) as client:
        ann, _ = seated(client, position=POSITION)
        with pytest.raises(GyojiError):
            ann.play(ann.refresh().legal_actions[0])
    told = "".join(capfd.readouterr())
    assert "a fault over 2 cards" in told
    assert "K♠" not in told


def test_a_refusal_that_the_rule_book_lacks_can_be_audited(eights, tmp_path, monkeypatch):
    monkeypatch.setattr(eights, "check", lambda *_: Refusal("NOT_TODAY", "X1"))
    game = Recorder(default_options("eights"))
    for seat in (0, 1):
        game.join(seat, "")
    refused = {"version": 3, "command": wrap(Command(), eights.messages.Pass())}
    game.act(Actor(seat=0), Action(dispute={"statement": "Why?", "refused": refused}))
    (record := tmp_path / "game.gyoji").write_bytes(game.seal())
    assert gyoji("audit", record, "-o", tmp_path / "report.html").status == 0
    monkeypatch.delitem(eights.rule_book().rules, "E2")
    assert "Rule E2" in " ".join(gyoji("explain", record, "6").out.split())
    assert "Refused. Not today. X1" in (tmp_path / "report.html").read_text("utf-8")


def test_a_number_is_typed_after_its_move_and_teams_are_shown(parlour_server, tmp_path):
    server = ("--server", parlour_server.address, "--data", tmp_path)
    game = ("snap", "--option", "team_size=2", "--bot", "greedy", "--name", "Ann")
    with Terminal("play", *game, *server) as terminal:
        assert "Ann and greedy bot" in terminal.read_until("Teams")
        assert "any number from -5 to 500" in terminal.read_until("Raise by 10")
        terminal.type("1 501\n1 １３７\n")
        terminal.read_until("Give a whole number from -5 to 500.")
        assert terminal.read_until("stake").split() == ["stake", "137"]


def test_a_player_is_offered_a_move_out_of_turn(parlour_server, tmp_path):
    with Client(parlour_server.address) as client:
        created = client.create_game(client.messages("snap").Options())
        ann = client.join(created, created.invites[0])
        join = ("snap", "--join", created.game_id, "--invite", created.invites[1], "--name", "Ben")
        with Terminal("play", *join, "--server", parlour_server.address, "--data", tmp_path) as ben:
            ben.read_until("Waiting for")
            for _ in range(2):
                ann.play(next(ann.turns()).legal_actions[0])
            ben.read_until("It is not your turn, but you may move.")
            ben.type("1\n")
            ben.read_until("Ben: Slapped")
