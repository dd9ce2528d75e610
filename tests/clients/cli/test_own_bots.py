"""`gyoji simulate --bot module:function`."""

import multiprocessing
import re
import signal

import pytest

from gyoji_domain.local import step_through
from tests.clients.cli.test_simulate import report
from tests.support.terminal import Terminal, gyoji

BOTS = """
import os, random
from gyoji.api.sheep.v1.command_pb2 import PlayCard

def chatty(turn):
    print("Thinking.")
    return random.choice(turn.legal)

def fickle(turn):
    return random.SystemRandom().choice(turn.legal)

def raises(turn):
    return {}["best"]

def exits(turn):
    raise SystemExit

def dies(turn):
    os._exit(3)

def hangs(turn):
    sum(range(10**12))  # No signal or thread can interrupt this.

def speaks_and_hangs(turn):
    print("Thinking.", flush=True)
    hangs(turn)

def forgets(turn):
    pass

def cheats(turn):
    return PlayCard(card_id="nonesuch")

NUMBER = 3
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(BOTS)
    (tmp_path / "unclosed.py").write_text("def choose(turn:\n")
    (tmp_path / "slow.py").write_text("import time\ntime.sleep(1000)\n")
    return tmp_path


def test_a_bots_games_depend_on_the_seed_alone_and_its_chatter_stays_out_of_the_report(capfd):
    alone, shared = (
        report(capfd, "sheep", "--bot=mine:chatty", "--games=9", "--jobs", jobs) | {"seconds": 0}
        for jobs in (1, 2)
    )
    assert alone == shared
    assert (alone["games"], alone["seats"][0]["bot"]) == (9, "mine:chatty")


def test_the_saved_game_is_the_one_that_was_counted_though_the_bot_is_fickle(folder, capsys):
    counted = report(capsys, "animals", "--bot=mine:fickle", "--games=1", "--save=1")
    _, *moves = step_through((folder / "animals-1.gyoji").read_bytes())
    assert len(moves) == counted["decisions"]
    assert gyoji("verify", "animals-1.gyoji").status == 0


@pytest.mark.parametrize(
    ("bot", "error"),
    [
        ("nowhere:choose", "cannot be imported: .*No module named 'nowhere'"),
        ("mine:choose", "cannot be imported: .*no attribute 'choose'"),
        ("unclosed:choose", "cannot be imported: SyntaxError.*unclosed.py.*line 1"),
        ("mine.py:chatty", "without a folder or `.py`"),
        ("mine:NUMBER", "is not a function"),
        ("mine:raises", "In game 1, after 0 .* seat 0 raised KeyError: 'best'.*mine.py.*line 13"),
        ("mine:exits", "raised SystemExit"),
        ("mine:dies", "A process that ran your bot died"),
        ("mine:forgets", "returned None. Return one of `turn.legal`"),
        ("mine:cheats", r'illegal move, PlayCard \{card_id: "nonesuch"\}: .* \(S\d'),
        ("mine:hangs --bot-seconds=0.5", "took more than 0.5 s for a move in game 1, at seat 0"),
        ("slow:choose --bot-seconds=0.1", "took more than 0.3 s to import"),
    ],
)
def test_a_bot_that_fails_stops_the_run_and_is_named(bot, error):
    before = multiprocessing.active_children()
    status, out, err = gyoji("simulate", "sheep", "--games=4", "--bot", *bot.split())
    assert (status, out) == (2, "")
    assert re.search(error, err, re.DOTALL), err
    assert "gyoji_" not in err
    assert set(multiprocessing.active_children()) <= set(before)


def test_ctrl_c_ends_the_run_and_its_processes_quietly_though_a_bot_is_stuck():
    with Terminal("simulate", "sheep", "--bot=mine:speaks_and_hangs", "--bot-seconds=999") as run:
        run.read_until("Thinking.")
        run.process.send_signal(signal.SIGINT)
        assert run.finish() == 130  # It reads to the end of a pipe that every process holds.
    assert "Traceback" not in run.screen
