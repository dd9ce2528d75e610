import json
from pathlib import Path

import pytest

from gyoji_cli.main import main

DOCS = Path(__file__).parents[3] / "docs"
PACK = DOCS / "examples/wetlands.yaml"


def run(capsys, *arguments):
    """The exit status, the output and the errors of a command."""
    with pytest.raises(SystemExit) as stopped:
        main([str(argument) for argument in arguments])
    return (stopped.value.code, *capsys.readouterr())


def test_a_sound_pack_is_shown_with_its_generated_text(capsys):
    status, out, _ = run(capsys, "cards", "check", PACK)
    assert status == 0
    assert "On battle: Deal 1 effect damage to the opposing animal." in out
    assert out.endswith("4 cards, no faults.\n")
    assert "Lion" not in out


def test_a_fault_names_the_file_line_card_field_and_near_miss(capsys, tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_bytes(PACK.read_text("utf-8").replace("on_battle", "on_batle").encode("cp932"))
    status, out, errors = run(capsys, "cards", "check", file)
    assert (status, out) == (2, "")
    assert f"{file}, line 13, card shoebill, abilities[0].timing: " in errors
    assert 'Did you mean "on_battle"?' in errors


def test_a_missing_file_is_named(capsys, tmp_path):
    status, _, errors = run(capsys, "cards", "check", tmp_path / "none.yaml")
    assert status == 2
    assert "none.yaml" in errors


def test_markup_in_a_name_stays_text(capsys, tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text("cards: {id: a, name: '[/red]Odd\\', kind: energy, colour: meat}")
    assert "[/red]Odd\\  a\n" in run(capsys, "cards", "check", file)[1]


def test_faults_are_told_in_the_language_asked_for_and_only_then(capsys, tmp_path):
    file = tmp_path / "cards.csv"
    file.write_text("id,name,kind,diet,health\nyeti,Yeti,animal,雑食,1", "utf-8")
    errors = run(capsys, "cards", "check", file, "--lang", "ja")[2]
    assert "2行目、D列、カード yeti、diet: " in errors
    assert errors.endswith("使えません。「omnivore」のことですか？\n")
    assert "row 2, column D" in run(capsys, "pack", "check", file)[2]


def test_the_list_has_the_base_set_and_added_packs_in_the_language_asked_for(capsys):
    _, out, _ = run(capsys, "cards", "list", "--pack", PACK, "--lang", "ja")
    assert "ライオン  lion" in out
    assert "ハシビロコウ  shoebill  コスト3  2/4" in out


def test_the_list_as_json_has_each_cards_definition_and_text(capsys):
    cards = json.loads(run(capsys, "cards", "list", "--json")[1])["cards"]
    [meat] = [card for card in cards if card["id"] == "meat"]
    assert (meat["definition"]["colour"], meat["text"]["en"]) == ("COLOUR_MEAT", "Meat energy.")


def test_the_schema_is_the_published_one(capsys):
    assert run(capsys, "cards", "schema")[1] == (DOCS / "pack.schema.json").read_text("utf-8")
