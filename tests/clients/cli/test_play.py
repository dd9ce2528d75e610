import json
import re
import shlex
import signal
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from rich.cells import cell_len

from tests.support.servers import ServerProcess
from tests.support.terminal import Terminal, gyoji

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"
FLOCK = "sheep:\n  position: {flock: [10, 3, 3, 3, 1], hand: [merge]}\n"


@pytest.fixture
def where(server, tmp_path):
    return ("--server", server.address, "--data", tmp_path / "data")


@pytest.fixture
def flock(tmp_path):
    (tmp_path / "flock.yaml").write_text(FLOCK)
    return ("--scenario", tmp_path / "flock.yaml")


def printed_command(text, name):
    return shlex.split(re.search(f"gyoji ({name} .*)", text)[1])


def test_a_server_killed_in_mid_choice_is_waited_for_and_the_game_goes_on(tmp_path, flock):
    with (
        ServerProcess(tmp_path / "data") as server,
        Terminal("play", "sheep", *flock, "--data", server.data) as player,
    ):
        player.type("1\n")
        player.read_until("Which sheep do you merge?")
        server.kill()
        player.type("1\n")
        player.read_until("The server is not answering")
        server.start()
        player.read_until("version 4")
        player.type("concede\n")
        assert player.finish() == 0
        assert player.screen.count("Waiting for it") == 1


def test_two_terminals_finish_a_game_on_the_server_that_the_first_runs(tmp_path):
    own = ("--data", tmp_path, "--name", "Ann", "--seed", "two")
    with Terminal("play", "animals", *own) as ann:
        invitation = printed_command(ann.read_until("--invite"), "play")
        with Terminal(*invitation, "--name", "Ben", "--lang", "ja") as ben:
            for player in (ann, ben):
                player.type("1\n" * 2000)
            with ThreadPoolExecutor() as pool:
                assert list(pool.map(Terminal.finish, (ann, ben))) == [0, 0]
    assert re.search("(Ann|Ben) won", ann.screen)[1] == re.search("(Ann|Ben)の勝", ben.screen)[1]
    assert "\x1b" not in ann.screen + ben.screen


@pytest.mark.slow
def test_the_second_terminal_carries_on_when_the_first_leaves_with_its_server(tmp_path):
    with Terminal("play", "animals", "--data", tmp_path) as ann:
        invitation = printed_command(ann.read_until("--invite"), "play")
        with Terminal(*invitation, "--name", "Ben") as ben:
            ben.read_until("version 3")
            ann.process.send_signal(signal.SIGINT)
            assert ann.process.wait() == 130
            assert ann.finish() == 130
            ben.type("1\n")
            ben.type("1\n")
            ben.read_until("Waiting for Player 1")
    assert "Traceback" not in ann.screen + ben.screen


def test_an_unfinished_game_is_resumed_and_then_verifies_against_its_receipts(
    where, flock, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    game_id = gyoji("play", "sheep", *flock, *where, typed="1\nquit\n").out.split()[1]
    for file in (tmp_path / "data").rglob("*"):
        assert stat.S_IMODE(file.stat().st_mode) & 0o077 == 0
    resumed = gyoji("play", "sheep", *where, typed="concede\n").out
    assert resumed.startswith(f"Resuming game {game_id}")
    assert "Which sheep do you merge?" in resumed
    assert gyoji(*printed_command(resumed, "export")).status == 0
    assert gyoji(*printed_command(resumed, "verify")).status == 0
    assert game_id not in gyoji("play", "sheep", *where).out


@pytest.mark.parametrize("picks", ["{0} {0} {0} {1}", "pick {0},{0}, {0} {1}"])
def test_several_cards_are_picked_by_their_letters(where, flock, picks):
    offer = gyoji("play", "sheep", *flock, *where, typed="１\n").out
    three, one = (re.search(rf" ([a-z])  \[{rank}\]", offer)[1] for rank in (3, 1))
    after = gyoji("play", "sheep", *where, typed=picks.format(three, one) + "\n").out
    assert "[3][3][3][1]" in after.split("\n> ")[1]


def test_a_refusal_shows_its_rule_and_can_be_disputed(where, flock):
    typed = "1\npick\ndispute refusal It said [bold]any.\nwhy e3\nhint greedy\ncard twin\n"
    out = gyoji("play", "sheep", *flock, *where, typed=typed).out
    assert re.search(r"> pick\n.*\[[SG]\d", out)
    assert "Dispute 1 is filed." in out
    assert re.search(r"> why e3\n(.*\n)+.*\((printed|ruling)\)", out)
    assert "Hint: " in out
    assert "Twin  Add a second card" in out
    assert "It said [bold]any." in gyoji("dispute", out.split()[1], *where).out


def test_nonsense_at_the_prompt_changes_nothing(where, flock):
    lines = [
        "0",
        "2",
        "-1",
        "9" * 5000,
        "²",
        "why",
        "why 99999999",
        "pick z",
        "dispute",
        "card",
        "",
    ]
    status, out, _ = gyoji("play", "sheep", *flock, *where, typed="\n".join([*lines, "[/]\x1b[2J"]))
    assert status == 0
    assert "version 3" not in out
    assert "\x1b" not in out


def test_a_card_that_cannot_act_says_why_and_japanese_lines_up(where):
    flags = ("--bot", "random", "--seed", "1", "--lang", "ja", "--name", "[red]花子", *where)
    out = gyoji("play", "animals", *flags, typed="1\n").out
    table = out[out.rindex("animals:") :]
    assert "[red]花子（あなた）" in table
    assert re.search(r"※.*", table)
    before_costs = re.findall(r"(?m)^(    \S+(?: x\d)? +)\(\d", table)
    assert len({len(name.rstrip()) for name in before_costs}) > 1
    assert len(set(map(cell_len, before_costs))) == 1


def test_a_deck_file_in_shift_jis_plays_with_its_own_pack(where, tmp_path):
    deck = tmp_path / "deck.txt"
    deck.write_bytes((EXAMPLES / "wetlands.txt").read_text("utf-8").encode("cp932"))
    pack = EXAMPLES / "wetlands.yaml"
    created = gyoji(
        "lobby", "create", "animals", "--pack", pack, "--bot=0=random", "--json", *where
    )
    game = json.loads(created.out)
    joining = ("--join", game["game_id"], f"--invite={game['invites'][1]}", "--deck", deck)
    out = gyoji("play", "animals", *joining, *where, typed="card shoebill\nconcede\n").out
    assert "Shoebill  (3) 2/4" in out
    assert "random bot won" in out


def test_a_bad_deck_is_told_line_by_line_and_no_game_is_made(where, tmp_path):
    (tmp_path / "deck.txt").write_text("4 Lion\n4 Grey Wlof\n")
    status, _, err = gyoji("play", "animals", "--deck", tmp_path / "deck.txt", *where)
    assert status == 2
    assert re.search(r'deck.txt, line 2.*Did you mean "Grey Wolf"', err)
    assert not (tmp_path / "data" / "seats").exists()


def test_a_listed_game_is_joined_without_an_invite(where):
    game = json.loads(
        gyoji("lobby", "create", "sheep", "--listed", "--open", "0", "--json", *where).out
    )
    out = gyoji("play", "sheep", "--join", "any", *where, typed="concede\n").out
    assert out.startswith(f"Game {game['game_id']}")


def test_a_rules_example_starts_a_game_with_its_own_cards(where):
    flags = ("--scenario", "poison-meets-bite", "--bot", "random", "--clock", "1h+30")
    out = gyoji("play", "animals", *flags, *where).out
    assert "from a position" in out
    assert re.search(r"Clock .*(1:00:00|59:5\d)", out)


@pytest.mark.parametrize(
    ("example", "answer", "told"),
    [
        ("only-the-chosen-effect-is-done", "You gain 2 life", "chooses effect 2"),
        ("a-look-reaches-only-the-top", "Choose Plant Energy", "puts 1 card under their deck"),
    ],
)
def test_a_choice_of_effect_or_from_the_top_of_the_deck_is_answered(where, example, answer, told):
    def number_of(label, out):
        return re.findall(rf"(\d+)  {label}", out)[-1] + "\n"

    out = gyoji("play", "animals", "--scenario", example, "--bot", "random", *where).out
    out = gyoji("play", "animals", *where, typed=number_of("Use ", out)).out
    assert told in gyoji("play", "animals", *where, typed=number_of(answer, out)).out


def test_the_same_options_resume_a_game_and_others_start_a_new_one(where):
    def opening(*flags):
        return gyoji("play", "animals", "--bot", "random", *flags, *where).out.splitlines()[0]

    game_id = opening().split()[-1]
    assert game_id not in opening("--deck", "ocean")
    assert opening() == f"Resuming game {game_id}"
    assert game_id not in opening("--new")


def test_an_empty_deck_file_is_a_deck_of_no_cards(where, tmp_path):
    (tmp_path / "deck.txt").touch()
    assert "has 0 cards" in gyoji("play", "animals", "--deck", tmp_path / "deck.txt", *where).err
