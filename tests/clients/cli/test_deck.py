import json

import pytest

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji_client import Client
from tests.clients.cli.test_cards import DOCS, PACK, run


def test_the_starters_are_listed(capsys):
    _, out, _ = run(capsys, "deck", "list")
    assert all(name in out for name in ("carnivores", "herbivores", "ocean", "omnivores"))


@pytest.mark.parametrize("form", [(), ("--lang", "ja"), ("--json",)])
def test_a_shown_deck_can_be_saved_and_checked(capsys, tmp_path, form):
    file = tmp_path / "deck.txt"
    file.write_text(run(capsys, "deck", "show", "ocean", *form)[1], "utf-16")
    checked = run(capsys, "deck", "check", file, "--json")
    assert checked == run(capsys, "deck", "show", "ocean", "--json")
    assert sum(card["count"] for card in json.loads(checked[1])["cards"]) == 60


def test_the_json_has_ids_counts_and_both_names(capsys, tmp_path):
    file = tmp_path / "deck.txt"
    file.write_bytes("ライオン ６０枚\r\n".encode("cp932"))
    assert json.loads(run(capsys, "deck", "check", file, "--json")[1]) == {
        "cards": [{"id": "lion", "count": 60, "name": {"en": "Lion", "ja": "ライオン"}}]
    }


def test_every_fault_is_printed_with_its_file_and_line(capsys, tmp_path):
    file = tmp_path / "deck.txt"
    file.write_text("4 Lino\n5 Lion\n50 meat\n")
    status, out, errors = run(capsys, "deck", "check", file, "--max-copies", "4")
    assert (status, out) == (2, "")
    unknown, copies, total = errors.splitlines()
    assert unknown.endswith(f'{file}, line 1: There is no card called "Lino". Did you mean "Lion"?')
    assert copies.startswith(f"{file}, line 2, card lion: ")
    assert "59 cards" in total


def test_an_empty_file_is_a_deck_of_no_cards(capsys, tmp_path):
    (tmp_path / "deck.txt").touch()
    assert "0 cards" in run(capsys, "deck", "check", tmp_path / "deck.txt")[2]


def test_a_deck_can_use_a_pack_only_when_it_is_given(capsys):
    deck = DOCS / "examples/wetlands.csv"
    assert "4 Shoebill\n" in run(capsys, "deck", "check", deck, "--pack", PACK)[1]
    assert run(capsys, "deck", "check", deck)[0] == 2


def test_a_misspelt_starter_gets_the_near_miss(capsys):
    status, _, errors = run(capsys, "deck", "show", "ocaen")
    assert status == 2
    assert 'Did you mean "ocean"?' in errors


def test_the_command_and_the_server_give_the_same_advice(capsys, tmp_path, server):
    file = tmp_path / "deck.txt"
    file.write_text("38 Lion\n22 Plant Energy\n")
    status, out, errors = run(capsys, "deck", "check", file)
    assert (status, "38 Lion" in out, "no Meat Energy" in errors) == (0, True, True)

    with Client(server.address) as client:
        [checked] = client.check_deck("animals", Deck(text=file.read_text())).notes
        cards = [{"id": "lion", "count": 38}, {"id": "plant", "count": 22}]
        game = client.create_game("animals", seats=[{}, {"deck": Deck(cards=cards)}])
        [joined] = client.join(game, game.invites[0], deck=Deck(cards=cards)).notes
    assert errors == f"Note: {file}: {checked.message}\n"
    assert [joined, *game.notes] == [checked, checked]
