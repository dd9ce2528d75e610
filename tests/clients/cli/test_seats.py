"""More than two players through the SDK and the command line, on a real server."""

import re

import pytest

from gyoji_client import Client
from gyoji_domain.playtest.plan import NamedDeck, make_plan
from tests.clients.cli.test_simulate import report
from tests.support.terminal import Terminal, gyoji

PLAY = ("play", "eights", "--option=players=4", "--bot=greedy")
CREATE = ("lobby", "create", "eights", "--option=players=4", "--bot=3=greedy")
SIMULATE = ("simulate", "eights", "--option=players=5")


@pytest.fixture
def client(eights_server):
    with Client(eights_server.address) as connected:
        yield connected


@pytest.fixture
def where(eights_server, tmp_path):
    return ("--server", eights_server.address, "--data", tmp_path)


def test_bots_play_on_to_the_end_when_the_only_person_concedes(where):
    status, out, err = gyoji(*PLAY, "--name", "Ann", *where, typed="concede\n")
    assert status == 0, err
    assert "Ann is out of the game." in out
    told = " ".join(out.split())
    assert re.search(r"(greedy bot [234]) won\. Places: 1\. \1 .* 4\. Ann", told)


def test_each_opponent_gets_an_invite_and_a_player_who_is_out_starts_afresh(where, client):
    with Terminal("play", "eights", "--option", "players=3", *where) as ann:
        game_id = ann.read_until("Game ").split()[1]
        for _ in range(2):
            client.join(game_id, re.search(r"--invite=(\S+)", ann.read_until("--invite"))[1])
        ann.type("concede\n")
        ann.read_until("You are out, and watching.")
    with Terminal("play", "eights", *where) as again:
        assert game_id not in again.read_until("ame ")


def test_a_judge_puts_a_seat_out_and_gives_places(where, client, eights_server):
    created = gyoji(*CREATE, *where).out
    game_id = created.split()[1]
    seats = [client.join(game_id, invite) for invite in re.findall(r"seat \d: (\S+)", created)]
    assert len(seats) == 3
    judge = (*where, "--token", eights_server.grant("judge", "Shikimori"))
    judge += ("--reason", "The round's time is up.")
    assert "put Player 3 out" in gyoji("judge", "put-out", game_id, "--seat=2", *judge).out
    places = [f"--place={place}" for place in (2, 1, 4, 3)]
    assert "Places: 1. Player 2 (-5), 2. " in gyoji("judge", "result", game_id, *places, *judge).out


@pytest.mark.usefixtures("eights")
def test_a_playtest_reports_every_seat(capsys):
    found = report(capsys, *SIMULATE[1:], "--bot=random", "--games=10", "--check")
    assert (len(found["wins"]), found["games"], found["failures"]) == (5, 10, [])
    assert all(1 <= seat["mean_place"] <= 5 and seat["mean_score"] < 0 for seat in found["seats"])
    assert "Mean places, by seat" in gyoji(*SIMULATE, "--games=1").out
    assert "5 seats, but 2 bots" in gyoji(*SIMULATE, "--bot=random", "--bot=greedy").err


def test_every_deck_gets_every_seat(eights, monkeypatch):
    monkeypatch.setattr(eights, "starter_decks", lambda _: ["any"])
    rules = eights(eights.messages.Options(players=3))

    def pairings(names):
        plan = make_plan(rules, (), ["random"], [NamedDeck(name, ()) for name in names], "")
        return ["".join(deck.name for deck in pairing) for pairing in plan.pairings]

    assert (pairings("a"), pairings("ab"), pairings("cab")) == (["aaa"], ["aba", "bab"], ["cab"])
    assert {p for p in pairings("abcd") if "d" not in p} == {"abc", "bca", "cab"}
