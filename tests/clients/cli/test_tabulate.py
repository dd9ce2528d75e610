"""`gyoji tabulate`, read back with DuckDB."""

import io
import os
import sys
from itertools import count
from pathlib import Path

import duckdb
import pytest
from rich.console import Console

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1.dispute_pb2 import Remedy
from gyoji.api.v1.envelopes_pb2 import Command, Options, Position
from gyoji.api.v1.game_pb2 import TimeControl
from gyoji.api.v1.record_pb2 import Action, Actor, Commit
from gyoji_cli import cores
from gyoji_domain.audit.replay import open_record
from gyoji_domain.replays.rows import TABLES
from tests.docs.pages import DOCS, steps
from tests.support.recorder import Recorder
from tests.support.replays import ordinary
from tests.support.terminal import gyoji

RELEASED = Path(__file__).parents[2] / "released"
END_TURN = Command(animals={"end_turn": {}})


@pytest.fixture
def tabulate(tmp_path):
    def tabulate(*records, status=0, also=()):
        (folder := tmp_path / "records").mkdir(exist_ok=True)
        for number, record in enumerate(records):
            (folder / f"{number}.gyoji").write_bytes(record)
        result = gyoji("tabulate", folder, *also, "-o", tmp_path / "tables")
        assert result.status == status, result.err
        return result

    return tabulate


@pytest.fixture
def sql(tmp_path):
    database = duckdb.connect()

    def sql(query):
        for name in TABLES:
            database.read_parquet(str(tmp_path / f"tables/{name}.parquet")).create_view(name)
        return database.sql(query).fetchall()

    return sql


def test_thinks_turns_and_cards_leave_out_pauses_and_what_was_taken_back(tabulate, sql):
    side = {"hand": ["cheetah", "red-fox"], "ready_energy": {"meat": 9, "plant": 9}}
    position, clock = Position(animals={"players": [side, {}]}), TimeControl(bank={"seconds": 999})
    game = Recorder(Options(animals={}), position=position, clock=clock)
    game.join(0, "Ann'); DROP TABLE games; --")
    game.join(1, "ボブ")
    judge = Actor(judge="Kimura")

    def after(seconds, actor, **action):
        game.now_ms += seconds * 1000
        game.act(actor, Action(**action))

    after(2, Actor(seat=0), command=Command(animals={"play": {"card": "red-fox"}}))
    after(50, judge, open=True)
    after(9, judge, remedy=Remedy(reason="A slip.", rewind={"before_version": 4}))
    after(3, Actor(seat=0), command=Command(animals={"play": {"card": "cheetah"}}))
    after(4, Actor(seat=0), command=END_TURN)
    after(5, judge, pause=True)
    after(600, judge, pause=False)
    after(1, Actor(seat=1), command=Command(offer_draw={}))
    after(1, Actor(seat=1), command=END_TURN)
    after(8, Actor(seat=1), command=Command(concede={}))
    tabulate(game.seal())

    assert sql("SELECT seat, turn, kind, card, think_ms, undone FROM moves ORDER BY version") == [
        (0, 1, "play", "red-fox", 2000, True),
        (0, 1, "play", "cheetah", 3000, False),
        (0, 1, "end_turn", None, 4000, False),
        (1, 2, "offer_draw", None, None, False),
        (1, 2, "end_turn", None, 7000, False),
        (1, 3, "concede", None, None, False),
    ]
    assert sql("SELECT player_name, played, went_first, won FROM seats ORDER BY seat") == [
        ("Ann'); DROP TABLE games; --", ["cheetah"], True, True),
        ("ボブ", [], False, False),
    ]
    lasted = "epoch(ended_at - created_at)"
    assert sql(f"SELECT turns, winners, from_position, {lasted} FROM games") == [
        (3, [0], True, 683)
    ]
    assert sql("SELECT count(*) FROM events") == [(game.match.sequence,)]


def test_a_deck_is_named_by_its_cards(tabulate, sql):
    game = Recorder(Options(animals={}))
    cards = game.rules.read_deck(Deck(name="ocean"))
    game.join(0, deck=Deck(cards=cards[::-1]))
    spare, energy = cards[0], next(card for card in cards if card.id == "fish")
    spare.count, energy.count = spare.count - 1, energy.count + 1
    game.join(1, deck=Deck(cards=[card for card in cards if card.count]))
    tabulate(game.seal())
    [(starter, fish, won), (own, more_fish, _)] = sql("SELECT deck, cards['fish'], won FROM seats")
    assert (starter, own[:5], more_fish - fish, won) == ("ocean", "deck-", 1, None)


def test_every_released_record_gives_a_row_for_each_command_and_event(
    tabulate, sql, saved_kinds, monkeypatch
):
    monkeypatch.setattr(cores, "_BATCH", 4)
    files = list(RELEASED.glob("*/records/*.gyoji"))
    tabulate(also=[*files, "--jobs", 2])
    commits = [c for file in files for c in open_record(file.read_bytes()).commits]
    counts = {name: sql(f"SELECT count(*) FROM {name}")[0][0] for name in TABLES}
    assert counts == {
        "games": len(files),
        "seats": sum(len(c.action.create.seats) for c in commits),
        "moves": sum(c.action.HasField("command") for c in commits),
        "events": sum(len(c.events) for c in commits),
    }


@pytest.mark.parametrize("batch", [1, 50])
def test_a_game_that_was_saved_twice_counts_once_at_its_longest(tabulate, sql, monkeypatch, batch):
    monkeypatch.setattr(cores, "_BATCH", batch)
    game = Recorder(Options(sheep={}))
    early = game.seal()
    game.join(0)
    assert "passed over: 2." in tabulate(early, game.seal(), early).err
    assert sql("SELECT count(*) FROM seats") == [(1,)]
    assert sql("SELECT versions FROM games") == [(2,)]


def test_a_bad_file_is_named_and_the_rest_are_kept(tabulate, sql):
    record = ordinary("sheep").seal()
    lacking = (RELEASED / "format-2/records/tally-moved-for.gyoji").read_bytes()
    result = tabulate(b"", record, record[:-200], lacking, status=1)
    assert [f"{n}.gyoji" in result.err for n in range(4)] == [True, False, True, True]
    assert sql("SELECT kind FROM games") == [("sheep",)]


def test_a_name_in_capitals_is_found_and_a_pipe_is_not_waited_for(tabulate, sql, tmp_path):
    (folder := tmp_path / "records").mkdir()
    (folder / "GAME.GYOJI").write_bytes(ordinary("sheep").seal())
    os.mkfifo(folder / "pipe.gyoji")
    assert "pipe.gyoji: It is not an ordinary file." in tabulate(status=1).err
    assert sql("SELECT kind FROM games") == [("sheep",)]


@pytest.mark.parametrize(("excused_ms", "think_ms"), [(-(2**63), 2000), (2**63 - 1, 0)])
def test_a_think_is_within_the_time_that_passed_whatever_a_record_excuses(
    tabulate, sql, excused_ms, think_ms
):
    game = Recorder(Options(animals={}), position=Position(animals={"players": [{}, {}]}))
    game.join(0)
    game.join(1)
    game.now_ms += 2000
    game.act(Actor(seat=0), Action(command=END_TURN))
    game.links[-1].commit += Commit(excused_ms=excused_ms).SerializeToString()
    tabulate(game.seal())
    assert sql("SELECT think_ms FROM moves") == [(think_ms,)]


def test_a_run_that_finds_nothing_leaves_the_old_tables(tabulate, sql, tmp_path):
    tabulate(ordinary("sheep").seal())
    assert "nothing was written" in tabulate(b"", status=2).err
    assert "No such file" in tabulate(also=[tmp_path / "mistyped"], status=2).err
    assert sql("SELECT count(*) FROM games") == [(1,)]
    assert len(list((tmp_path / "tables").iterdir())) == len(TABLES)


def test_without_pyarrow_it_names_the_extra(tabulate, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "`analysis` extra" in tabulate(status=2).err


def test_a_terminal_is_shown_progress(tabulate, monkeypatch):
    screen = io.StringIO()
    monkeypatch.setattr(cores, "error_console", Console(file=screen, force_terminal=True))
    tabulate(ordinary("sheep").seal())
    assert "Tabulating" in screen.getvalue()


def test_only_a_few_batches_are_ever_in_hand():
    taken = count()
    results = cores.in_batches(sum, taken, jobs=2)
    assert [next(results) for _ in range(3)] == [sum(range(n, n + 50)) for n in (0, 50, 100)]
    results.close()
    assert next(taken) <= (3 + 2 * 2) * 50


def test_the_manual_names_every_column():
    page = (DOCS / "replays.md").read_text()
    assert [c for row in TABLES.values() for c in row._fields if f"`{c}`" not in page] == []


def test_the_manuals_three_queries_give_the_right_answers(tabulate, tmp_path, monkeypatch):
    def game(name, first_seat, loser):
        made = Recorder(Options(animals={"first_seat": first_seat}), seed=name, game_id=name)
        for seat, deck in enumerate(["carnivores", "ocean"]):
            made.join(seat, f"Player of {deck}", Deck(name=deck))
        for seat in (0, 1):
            made.now_ms += 1000 * len(name)
            made.move(seat, Command(choose={}))
        made.move(loser, Command(concede={}))
        return made.seal()

    side = {"hand": ["cheetah"], "ready_energy": {"meat": 9}}
    hunt = Recorder(
        Options(animals={}), position=Position(animals={"players": [side, {}]}), game_id="hunt"
    )
    for seat, name in enumerate(["Ann", "Bob"]):
        hunt.join(seat, name)
    hunt.move(0, Command(animals={"play": {"card": "cheetah"}}))
    tabulate(game("a", 0, 1), game("bb", 0, 0), game("ccccc", 1, 1), hunt.seal())

    monkeypatch.chdir(tmp_path)
    queries = [step.text for step in steps(DOCS / "replays.md") if step.language == "sql"]
    played, rates, thinks = (duckdb.sql(query).fetchall() for query in queries)
    assert played == [("hunt", "Ann", None)]
    assert rates == [
        ("carnivores", False, 1, 1.0),
        ("carnivores", True, 2, 0.5),
        ("ocean", False, 2, 0.5),
        ("ocean", True, 1, 0.0),
    ]
    # Both seats choose their hands at once, so the second has had the first's time too.
    assert [think[:3] for think in thinks[:3]] == [("ccccc", 5, 10), ("ccccc", 4, 5), ("bb", 5, 4)]
