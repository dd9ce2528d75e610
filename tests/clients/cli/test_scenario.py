import re
from pathlib import Path

from gyoji_domain.scenarios.files import Scenario, shipped
from tests.domain.audit.commands import NAMES, hostile_record, run

EXAMPLES = Path(__file__).parents[3] / "docs/examples"


def test_a_shipped_scenario_runs_by_name_and_is_explained(capsys):
    status, out, _ = run(capsys, "scenario", "run", "bite-counts-the-health-left")
    assert status == 0
    assert "5 attack against 2 health left: 3 to the player" in out
    assert "A7.8r (ruling)" in out
    status, out, _ = run(capsys, "scenario", "run", "sheep/merge-rounds-down", "--lang", "ja")
    assert (status, "WORTH_TOO_MUCH" in out, "S5.6 (原文)" in out) == (0, True, True)


def test_a_wrong_expectation_exits_1_and_a_faulty_file_2(capsys, tmp_path):
    text, file = run(capsys, "scenario", "show", "poison-meets-bite")[1], tmp_path / "mine.yaml"
    assert text == shipped("animals")["poison-meets-bite"].text
    file.write_text(text.replace("life: 20", "life: 17"), "utf-8")
    status, out, _ = run(capsys, "scenario", "run", file)
    assert status == 1
    assert re.search(rf"line {len(text.splitlines())}, .*Expected 17, but found 20\.", out)
    file.write_text(text.replace("keywords", "keyword"), "utf-8")
    status, _, errors = run(capsys, "scenario", "run", file)
    assert (status, 'Did you mean "keywords"?' in errors) == (2, True)


def test_a_scenario_can_use_the_cards_of_a_spreadsheet(capsys, tmp_path):
    file, record = tmp_path / "shoebill.yaml", tmp_path / "shoebill.gyoji"
    file.write_text(
        "animals: {position: {players: [{animals: shoebill}, {}]},"
        " steps: {move: attack shoebill, table: {players: [{}, {life: 18}]}}}"
    )
    pack = EXAMPLES / "wetlands-cards.csv"
    assert run(capsys, "scenario", "run", file)[0] == 2
    assert run(capsys, "scenario", "run", file, "--pack", pack, "--save", record)[0] == 0
    assert run(capsys, "verify", record)[0] == 0


def test_an_unknown_name_suggests_the_nearest(capsys):
    status, _, errors = run(capsys, "scenario", "run", "poison-meet-bite")
    assert (status, "animals/poison-meets-bite" in errors) == (2, True)


def test_the_list_can_be_narrowed_to_a_game_or_a_rule(capsys):
    def names(*options):
        lines = run(capsys, "scenario", "list", *options)[1].splitlines()
        return [line.split()[0] for line in lines]

    assert names("sheep") == [f"sheep/{name}" for name in shipped("sheep")]
    assert len(names()) == len(shipped("sheep")) + len(shipped("animals"))
    assert names("--rule", "a7.9r") == ["animals/poison-needs-no-attack"]
    assert run(capsys, "scenario", "list", "chess")[0] == 2


def test_a_cut_runs_and_its_saved_game_verifies_as_one_from_a_position(capsys, tmp_path):
    record, file, game = hostile_record(tmp_path), tmp_path / "cut.yaml", tmp_path / "cut.gyoji"
    printed = run(capsys, "scenario", "cut", record, "--at", 20)[1]
    assert run(capsys, "scenario", "cut", record, "--at", 20, "-o", file)[0] == 0
    assert file.read_text("utf-8") == printed
    status, out, _ = run(capsys, "scenario", "run", file, "--save", game)
    assert status == 0
    assert not {"\x1b", "\u202e"} & set(printed + out)
    assert Scenario(printed).written.players == list(NAMES)
    status, out, _ = run(capsys, "verify", game)
    assert (status, "The game's creator set it." in out) == (0, True)
    assert run(capsys, "scenario", "cut", record, "--at", 999)[0] == 2
