"""`gyoji host`, judges for one host, and offers in `gyoji play`."""

import json
import os
import time
import uuid

import pytest

from gyoji_cli.playing import typed
from gyoji_client import Client, SeatSetup
from tests.support.sdk_games import duel, first
from tests.support.terminal import gyoji


@pytest.fixture
def where(server, tmp_path):
    return ("--server", server.address, "--data", tmp_path / "data")


@pytest.mark.parametrize(
    ("flags", "shown"),
    [
        ("--clock 90s+0.5s", "90s+0.5s"),
        ("--turn-limit 0.25s", "0.25s a turn"),
        ("--clock 300d+2.5s --turn-limit 1h", "25920000s+2.5s  3600s a turn"),
    ],
)
def test_a_clock_is_listed_as_it_was_given(server, where, flags, shown):
    as_host = (*where, "--host-key", server.grant("host", f"club-{uuid.uuid4().hex}"))
    assert gyoji("lobby", "create", "sheep", *flags.split(), *as_host).status == 0
    assert gyoji("lobby", "list", "--own", *as_host).out.strip().endswith(f"(invited)  {shown}")


def test_a_host_lists_the_games_that_wait_for_a_player(server, where):
    key = server.grant("host", f"club-{uuid.uuid4().hex}")
    with Client(server.address, token=key) as club:
        ann, bob = duel(club, seats=[SeatSetup(player_id="u1"), SeatSetup(player_id="u2")])
        ann.play(first(ann.game))

        def listed(*filters):
            return gyoji("lobby", "list", *filters, *where, "--host-key", key).out.strip()

        assert listed("--waiting-for", "u1") == "No games."
        bob.refresh()
        bob.offer_draw()
        line = listed("--waiting-for", "u1")
    assert line.endswith("u1  u2  waits for seat 1  seat 0 has an offer to answer")
    assert listed("--game", ann.game_id) == line


def test_a_host_runs_a_game_from_the_command_line(server, where, tmp_path):
    name = f"club-{uuid.uuid4().hex}"
    as_host = (*where, "--host-key", server.grant("host", name))
    flags = "--name 0=Ann --forfeit-no-shows --turn-limit 1h --hold-record --json"
    flags += " --bar-spectators"
    created = json.loads(gyoji("lobby", "create", "sheep", *flags.split(), *as_host).out)
    game_id = created["game_id"]
    assert created["game"]["policy"]["forfeit_no_shows"]
    assert "Ann (invited)" in gyoji("lobby", "list", "--own", *as_host).out

    def host(command, *more):
        result = gyoji("host", command, game_id, *more, *as_host)
        assert result.status == 0, result.err
        return result.out.strip()

    with Client(server.address) as client:
        seat = client.join(game_id, created["invites"][0])
        seat.dispute(seat.game.legal_actions[0], "Why not?")
    assert "Why not?" in host("disputes")
    assert "stopped play" in host("pause", "--stop-play")
    assert "gave Ann 90 s more" in host("add-time", "--seat", 0, "--time", "90s")
    assert "let play go on" in host("resume")
    back = ("--join", game_id, "--invite", host("reinvite", "--seat", 0))
    assert "this turn)" in gyoji("play", "sheep", *back, *where, typed="concede\n").out

    judge = gyoji("judge", "add", name, "--for-host", name, "--data", server.data).out.strip()
    assert f"{name} (for {name})" in gyoji("judge", "list", "--data", server.data).out
    with Client(server.address, token=judge) as client:
        assert [dispute.game_id for dispute in client.open_disputes()] == [game_id]
        client.judge(game_id).uphold(reason="It stands.", dispute=1)
    assert "released the record" in host("release")
    host("export", "-o", tmp_path / "game.gyoji")
    assert gyoji("verify", tmp_path / "game.gyoji").status == 0


def test_a_player_makes_and_answers_offers_at_the_prompt(server, where):
    with Client(server.address) as client:
        ann, bob = duel(client)

        def types(text):
            seat = ("--join", ann.game_id, "--token", ann.token)
            return gyoji("play", "animals", *seat, *where, typed=text).out

        assert "no move that can be taken back" in types("takeback\n")
        assert "Player 1 offered a draw. A move ends the offer." in types("draw\n")
        bob.refresh()
        bob.decline_offer()
        ann.refresh()
        ann.play(first(ann.game))
        bob.refresh()
        bob.offer_draw()
        out = types("accept\n")  # It is asked although the game waits for Bob alone.
        assert "Player 2 offered a draw. Type accept or decline." in out
        assert "The game is drawn." in out


def test_a_player_who_is_thinking_hears_of_an_offer_and_of_a_new_token(server, where, monkeypatch):
    monkeypatch.setattr(typed, "LOOK_EVERY", 0.01)
    keyboard, terminal = os.openpty()
    keys, stdin = os.fdopen(keyboard, "w"), os.fdopen(terminal)
    with keys, stdin, Client(server.address) as client:
        ann, bob = duel(client)
        judge = client.judge(ann.game_id, server.grant("judge", "Thinking"))

        def offer_while_she_types():
            print("conce", end="", file=keys, flush=True)
            bob.refresh()
            bob.offer_draw()

        steps = [offer_while_she_types, lambda: print("decline", file=keys, flush=True)]
        steps.append(lambda: judge.reissue(0))

        def at_each_prompt(overtaken, seconds, wait=typed._wait_for_line):
            steps.pop(0)()
            deadline = time.monotonic() + 30
            return wait(lambda: overtaken() or time.monotonic() > deadline, seconds)

        monkeypatch.setattr(typed, "_wait_for_line", at_each_prompt)
        seat = ("--join", ann.game_id, "--token", ann.token)
        status, out, _ = gyoji("play", "animals", *seat, *where, stdin=stdin)
    assert "Player 2 offered a draw. Type accept or decline." in out
    assert "Player 1 declined" in out
    assert (status, out.endswith("--token TOKEN\n")) == (1, True)
