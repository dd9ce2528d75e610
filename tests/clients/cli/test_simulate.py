import csv
import io
import json
from xml.etree import ElementTree

import pytest

from gyoji_cli.simulation.batches import busy_seconds
from gyoji_cli.simulation.sheet import as_text
from gyoji_domain.sheep.rules import SheepRules
from tests.clients.cli.test_cards import run

QUICK = ("--bot", "random", "--games", 12)
PACK = """
id: mine
name: {en: Mine, ja: 自作}
cards:
  - {id: yeti, name: {en: "=1+1 [bold]", ja: 雪男}, kind: animal, diet: omnivore,
     cost: 1, attack: 9, health: 9}
"""


def simulate(capsys, *arguments):
    status, out, errors = run(capsys, "simulate", *arguments)
    assert status == 0, errors
    return out


def report(capsys, *arguments):
    return json.loads(simulate(capsys, *arguments, "--json"))


@pytest.fixture
def designer(tmp_path):
    """The arguments for a designer's own pack and deck, saved as Windows saves them."""
    (tmp_path / "mine.yaml").write_bytes(PACK.encode("cp932"))
    (tmp_path / "R&D.txt").write_text("雪男 40枚\r\n20 meat\r\n", "utf-16")
    return "animals", "--pack", tmp_path / "mine.yaml", "--deck", tmp_path / "R&D.txt"


@pytest.mark.parametrize("game", ["sheep", "animals", "animals --deck ocean --starters"])
def test_the_result_depends_on_the_seed_and_not_on_the_jobs(capsys, game):
    def played(seed, *jobs):
        found = report(capsys, *game.split(), "--games", 5, "--seed", seed, *jobs, "--check")
        assert found.pop("seconds") > 0
        return found

    alone = played(1, "--jobs=1")
    assert alone["games"] == sum(ending["games"]["count"] for ending in alone["endings"]) == 5
    assert played(1) == played(1, "--jobs=3") == alone
    assert played(2)["cards"] != alone["cards"]


def test_wins_are_by_seat(capsys):
    found = report(capsys, "animals", "--bot", "random", "--bot", "greedy", *QUICK[2:])
    assert sum(found["wins"]) + found["draws"] == found["games"] == 12
    assert found["wins"][1] > 9


def test_a_designers_pack_and_deck_are_played_and_their_names_stay_text(capsys, designer):
    table = simulate(capsys, *designer, "--deck", "ocean", *QUICK)
    assert "Cards of R&D" in table
    assert "=1+1 [bold]" in table
    assert "雪男" in simulate(capsys, *designer, *QUICK, "--lang", "ja")
    sheet = simulate(capsys, *designer, *QUICK, "--csv")
    assert sheet.startswith("\ufeffmeasure,")
    rows = csv.DictReader(io.StringIO(sheet[1:]))
    yeti = next(row for row in rows if row["subject"] == "yeti")
    assert (yeti["name_en"], yeti["name_ja"], yeti["total"]) == ("'=1+1 [bold]", "雪男", "24")
    assert int(yeti["count"]) > 0


def test_against_the_starters_only_the_designers_deck_gets_a_card_table(capsys, designer):
    table = simulate(capsys, *designer, "--starters", *QUICK)
    assert (table.count("Cards of "), "Cards of R&D" in table) == (1, True)
    assert simulate(capsys, "animals", "--starters", *QUICK).count("Cards of ") == 5


@pytest.mark.parametrize(
    "name", ["=A1", "+1", "-x", "@x", "\t=A1", "＝A1", "007", "1/2", "TRUE", "Mar 1", "R5.1.2"]
)
def test_what_a_spreadsheet_would_not_take_for_text_is_marked(name):
    assert as_text(name).startswith("'")


def test_ordinary_names_are_left_alone_and_no_formula_follows_a_semicolon():
    names = ["Lion", "ライオン", "Mayfly", "T-rex 2", ""]
    assert list(map(as_text, names)) == names
    assert as_text("a;=A1") == "a;'=A1"


def test_the_picture_has_every_matchup_of_the_grid(capsys, designer, tmp_path):
    file = tmp_path / "grid.svg"
    decks = ("--deck", "ocean", "--deck", "herbivores")
    matchups = report(capsys, *designer, *decks, *QUICK, "--svg", file)["matchups"]
    assert [matchup["wins"]["total"] for matchup in matchups] == [4] * 6
    words = [text.text for text in ElementTree.parse(file).findall("{*}text")]
    assert words.count("R&D") == 2
    rates = [word for word in words if word.endswith("%") and " " not in word]
    assert rates == [f"{matchup['wins']['count'] * 25}%" for matchup in matchups]


def test_a_saved_game_verifies_without_its_pack(capsys, designer, tmp_path):
    saving = ("--option", "battle_zone_size=2", "--save", 7, "--save-to", tmp_path / "games")
    simulate(capsys, *designer, *QUICK, *saving)
    assert run(capsys, "verify", tmp_path / "games" / "animals-7.gyoji")[0] == 0


def test_options_reach_the_game(capsys):
    found = report(capsys, "sheep", *QUICK, "--option", f"cards={['enemy_grows'] * 27}")
    assert [ending["reason"] for ending in found["endings"]] == ["ENEMY_WON"]
    assert found["decisions"] == 12 * 9  # From 100 to 1000, by hundreds.


def test_broken_games_are_named_and_fail_the_command(capsys, monkeypatch):
    monkeypatch.setattr(SheepRules, "legal", lambda *_: [])
    status, out, errors = run(capsys, "simulate", "sheep", *QUICK)
    assert status == 1
    assert out.startswith("0 games")
    assert "Game 1, after 0 decisions: stall" in errors


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess", "sheep or animals"),
        ("sheep --bot clever", "random, greedy, search"),
        ("sheep --bot random --bot random", "1 seat"),
        ("sheep --deck ocean", "no deck"),
        ("sheep --json --csv", "not both"),
        ("sheep --games 3 --save 4", "no game 4"),
        ("sheep --games 0", "--games"),
        ("sheep --seed \udcff", "not valid text"),
        ("animals --deck ocaen", "ocean"),
        ("animals --deck none.txt", "none.txt"),
        ("animals --deck ocean --svg grid.svg", "two different decks"),
        ("animals --starters --svg no/such/grid.svg", "folder that exists"),
        ("animals --option damage_heal=true", "damage_heals"),
        ("animals --option damage_heals", "NAME=VALUE"),
    ],
)
def test_bad_input_names_its_cause_before_any_game_is_played(capsys, arguments, cause):
    status, out, errors = run(capsys, "simulate", *arguments.split())
    assert (status, out) == (2, "")
    assert cause in errors


def test_seconds_count_overlaps_once_and_gaps_not_at_all():
    assert busy_seconds([(10, 11), (0, 4), (1, 2), (3, 6)]) == 7
