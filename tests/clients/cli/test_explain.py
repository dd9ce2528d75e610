import json

import pytest

from gyoji_domain.scenarios.files import shipped
from gyoji_domain.scenarios.playing import play
from tests.domain.audit import signed_games
from tests.domain.audit.commands import event_of, hostile_game, hostile_record, run, saved
from tests.domain.audit.games import copy_of, forged, seated


@pytest.fixture
def bite(tmp_path):
    game = play(shipped("animals")["bite-counts-the-health-left"]).game
    [event] = [e for e in game.commits[-1].events if e.animals.HasField("life_changed")]
    return saved(tmp_path, game.seal()), event.sequence


def test_each_step_has_its_card_arithmetic_and_marked_rule(capsys, bite):
    status, out, _ = run(capsys, "explain", *bite)
    assert status == 0
    assert out.startswith("Version 4, Player 1: ")
    assert "signed" not in out.lower()
    assert "5 attack against 2 health left: 3 to the player" in out
    assert out.index("A4.2 (printed)") < out.index("Card    Biter") < out.index("A7.8r (ruling)")
    assert "A7.8r (裁定)" in run(capsys, "explain", *bite, "--lang", "ja")[1]
    steps = json.loads(run(capsys, "explain", *bite, "--json")[1])["steps"]
    assert steps[-1]["event"]["animals"]["life_changed"]["change"] == -3


def test_a_seat_is_told_only_its_own_draw(capsys, tmp_path):
    game = seated("animals")
    draw = next(e for e in game.commits[-1].events if e.animals.HasField("cards_drawn"))
    file, card = saved(tmp_path, game.seal()), f'"{draw.animals.cards_drawn.cards[0]}"'
    told = [
        card in run(capsys, "explain", file, draw.sequence, "--json", "--seat", seat)[1]
        for seat in (0, 1)
    ]
    assert told == [True, False]


def test_a_move_that_was_taken_back_says_so_and_players_text_stays_text(capsys, tmp_path):
    file, filed = hostile_record(tmp_path), event_of(hostile_game(), "dispute_filed")
    disputed = filed.match.dispute_filed.complaint.sequence
    assert "This was taken back at version " in run(capsys, "explain", file, disputed)[1]
    out = run(capsys, "explain", file, filed.sequence)[1]
    assert "[/bold]<script>alert(1)</script> filed dispute 1" in out
    assert not {"\x1b", "\x07"} & set(out)


def test_no_such_event_no_such_seat_and_a_damaged_record_exit_2(capsys, tmp_path):
    game = seated("sheep")
    file = saved(tmp_path, game.seal())
    assert run(capsys, "explain", file, 999)[::2] == (
        2,
        f"Error: There is no event 999: this game has events 1 to {game.match.sequence}.\n",
    )
    assert run(capsys, "explain", file, 1, "--seat", 1)[0] == 2
    record, commits = copy_of(game)
    commits[1].events[-1].sheep.card_played.card_id = "merge"
    status, _, errors = run(capsys, "explain", saved(tmp_path, forged(record, commits)), 1)
    assert (status, "damaged" in errors) == (2, True)


def test_a_timeout_is_explained_with_its_clock_and_so_is_it_in_the_report(capsys, tmp_path):
    game = signed_games.eventful()
    file = saved(tmp_path, game.seal())
    account = "had 60 s, was charged 60 s, and then had 0 s. The time control is 60 s"
    assert account in run(capsys, "explain", file, game.match.sequence)[1]
    run(capsys, "audit", file)
    assert account in file.with_suffix(".html").read_text("utf-8")
