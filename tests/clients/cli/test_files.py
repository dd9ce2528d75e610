"""Every command reads decks, packs and scenarios in the same way."""

import json
from pathlib import Path

import pytest

from gyoji_client import Client, Deck, Invalid, SeatSetup
from tests.support.terminal import gyoji
from tests.support.workbooks import workbook

LIONS = "ライオン　３８枚\r\n肉食エナジー　２２枚\r\n"
PACK = """cards:
  - {id: feint, name: {en: Feint, ja: たぬきねいり}, kind: event, cost: 1,
     fact: {en: It plays dead., ja: 驚くと死んだふりをすることがあります。},
     abilities: {timing: on_use, effects: {draw: 1}}}
"""
SCENARIO = "title: ひつじが一匹だけいるところから始めます\nsheep: {position: {flock: [1]}}\n"


@pytest.fixture
def run(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"deck.txt": LIONS, "pack.yaml": PACK, "case.yaml": SCENARIO}.items():
        Path(name).write_bytes(text.encode("euc_jp"))
    variables = {"GYOJI_SERVER": server.address, "GYOJI_DATA": str(tmp_path / "data")}
    return lambda words, typed="quit\n": gyoji(*words.split(), typed=typed, variables=variables)


@pytest.mark.parametrize(
    "command",
    [
        "deck check deck.txt",
        "simulate animals --games 1 --bot random --deck deck.txt",
        "play animals --bot random --deck deck.txt --new",
        "lobby create animals --deck 0=deck.txt",
        "cards check pack.yaml",
        "cards list --pack pack.yaml",
        "pack send pack.yaml",
        "scenario show case.yaml",
        "scenario run case.yaml",
        "lobby create sheep --scenario case.yaml",
    ],
)
def test_a_guessed_encoding_is_told_and_can_be_named(run, command):
    guessed, named = run(command), run(f"{command} --encoding euc-jp")
    assert (guessed.status, named.status, named.err) == (0, 0, "")
    assert guessed.err.startswith("Note: ")
    assert guessed.err.count("was read as EUC-JP") == 1
    assert '"ascii"' in run(f"{command} --encoding ascii").err


@pytest.mark.parametrize(
    "command",
    [
        "deck check {}",
        "simulate animals --games 1 --bot random --deck {}",
        "play animals --bot random --new --deck {}",
        "lobby create animals --deck 0={}",
    ],
)
def test_a_starter_decks_name_wins_over_a_bare_file_name(run, command):
    Path("ocean").write_text("59 Lion")
    starter = run(command.format("ocean"))
    assert (starter.status, "write ./ocean" in starter.err) == (0, True)
    assert "./ocean: This deck has 59 cards" in run(command.format("./ocean")).err


def test_the_bot_plays_the_deck_that_it_is_given(run):
    played = run("play animals --bot random --deck ocean --bot-deck deck.txt", "concede\n")
    game_id = played.out.split()[1]
    assert run(f"export {game_id} -o game.gyoji").status == 0
    game = json.loads(run("replay game.gyoji --json").out)["game"]
    bot = game["view"]["animals"]["players"][1]
    assert set(bot["deck_list"]) == {"lion", "meat"}
    assert "needs --bot" in run("play animals --bot-deck ocean --new").err


def test_the_api_takes_a_decks_file_and_notes_its_guess(server):
    deck = Deck(file=LIONS.encode("euc_jp"))
    with Client(server.address) as client:
        checked = client.check_deck("animals", deck)
        assert [(card.id, card.count) for card in checked.cards] == [("lion", 38), ("meat", 22)]
        assert checked.text == LIONS.replace("\r", "")
        created = client.create_game("animals", seats=[{}, SeatSetup(bot="random", deck=deck)])
        for answer in (checked, created, client.review_pack("animals", PACK.encode("euc_jp"))):
            assert ["EUC-JP" in note.message for note in answer.notes] == [True]
        seat = client.join(created, created.invites[0], deck=deck)
        seat.concede()
        assert client.verify_record(seat.export(), receipts=[created.receipt, *seat.receipts]).sound


def test_a_pack_and_a_deck_can_be_workbooks_offline_and_on_a_server(run):
    Path("cards.xlsx").write_bytes(workbook("id,name,kind,colour\nkrill,Krill,energy,fish"))
    Path("deck.xlsx").write_bytes(workbook("Krill,60\nSideboard\nLion,2"))
    assert run("deck check deck.xlsx --pack cards.xlsx").out == "60 Krill\n# 60 cards\n"
    played = run(
        "play animals --bot random --deck deck.xlsx --bot-deck deck.xlsx --pack cards.xlsx"
    )
    assert (played.status, "Krill" in played.out) == (0, True)
    assert "Note: deck.xlsx, line 2: The spare cards" in played.err
    Path("cards.xlsx").write_bytes(workbook("id,name,kind,colour\nkrill,Krill,energy,fsh"))
    assert "cards.xlsx, row 2, column D, card krill" in run("pack send cards.xlsx").err


def test_the_api_refuses_a_short_deck_and_names_its_spare_section(server):
    short = Deck(file=workbook("Lion,58\nSideboard\nTiger,2"))
    with Client(server.address) as client:
        with pytest.raises(Invalid, match="Sideboard"):
            client.create_game("animals", seats=[SeatSetup(deck=short)])
        created = client.create_game("animals")
        with pytest.raises(Invalid, match="Sideboard"):
            client.join(created, created.invites[0], deck=short)
