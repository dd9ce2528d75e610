"""The commands, and a server, among games of other revisions."""

import json
import shutil

import pytest

from gyoji.api.v1.record_pb2 import Commit
from gyoji.store.v1.store_pb2 import StoredCommit
from gyoji_client import Client, GyojiError
from gyoji_domain.audit.record_file import take_apart
from gyoji_domain.engine.errors import TooNew
from gyoji_service.store import open_store
from gyoji_service.store.errors import Damaged
from gyoji_service.store.rows import Row
from tests.domain.audit import games
from tests.domain.audit.commands import saved
from tests.domain.audit.games import (
    UNKNOWN_FIELD,
    buried_and_rewound,
    copy_of,
    eventful,
    forged,
    too_new,
)
from tests.support.servers import ServerProcess
from tests.support.terminal import gyoji

REWOUND, PLAIN, LATER = "a" * 20, "b" * 20, "c" * 20


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """A store with two games of revision 1 and an overdue one of revision 99."""
    folder = tmp_path_factory.mktemp("revisions") / "data"
    ServerProcess(folder).start().stop()
    with open_store(folder, None) as store:
        for game_id, revision, length in ((REWOUND, 1, 6), (PLAIN, 1, 5), (LATER, 99, 5)):
            record, commits = copy_of(buried_and_rewound(1, game_id))
            commits[0].action.create.revision = revision
            links = take_apart(forged(record, commits[:length])).record.links
            due = int(game_id == LATER)
            rows = [
                StoredCommit(link=link, status="GAME_STATUS_RUNNING", deadline_ms=due)
                for link in links
            ]
            store.log.append([Row(game_id, version, row) for version, row in enumerate(rows, 1)])
    return folder


@pytest.mark.parametrize("what", ["format", "game", "revision"])
def test_a_record_that_is_too_new_exits_2_and_says_what_to_install(what, tmp_path):
    file = saved(tmp_path, too_new(what))
    status, out, _ = gyoji("verify", file)
    assert (status, out.splitlines()[0]) == (2, "This record could not be checked in full.")
    assert out.splitlines()[1].startswith("Cannot be checked: game game-1. ")
    assert "Install" in out.splitlines()[1]
    assert "インストール" in gyoji("verify", file, "--lang", "ja").out.splitlines()[1]
    verdict = json.loads(gyoji("verify", file, "--json").out)
    assert (verdict["sound"], verdict["outcome"]) == (False, "VERDICT_OUTCOME_CANNOT_BE_CHECKED")
    assert gyoji("audit", file).status == 2
    report = file.with_suffix(".html").read_text("utf-8")
    assert ('"verdict yellow">This record could' in report, "damaged" in report) == (True, False)


def test_a_store_counts_a_game_that_is_too_new_apart(data):
    status, out, _ = gyoji("verify", "--data", data)
    assert (status, "Sound games: 2 of 3. Commits: 16. Cannot be checked: 1." in out) == (2, True)
    summary = json.loads(gyoji("verify", "--data", data, "--json").out)
    assert (summary["sound"], summary["unsound"]) == (False, [])
    assert [verdict["game_id"] for verdict in summary["cannot_be_checked"]] == [LATER]


def test_under_lists_only_the_games_that_would_have_gone_differently(data):
    status, out, errors = gyoji("verify", "--data", data, "--under", 2)
    assert (status, PLAIN in out + errors, LATER in out, LATER in errors) == (1, False, False, True)
    assert f"Game {REWOUND} (sheep, revision 1) first differs at commit 6, by S1.7." in out
    found = json.loads(gyoji("verify", "--data", data, "--under", 2, "--json").out)
    assert [(d["game_id"], d["version"], d["rule"]) for d in found["different"]] == [
        (REWOUND, 6, "S1.7")
    ]
    assert (found["compared"], [game["game_id"] for game in found["not_compared"]]) == (2, [LATER])
    assert gyoji("verify", "--data", data, "--under", 1).status == 2


@pytest.mark.parametrize("flags", [(), ("--under", 2)])
def test_several_processes_find_what_one_does(data, flags, monkeypatch):
    alone = gyoji("verify", "--data", data, "--json", *flags)
    monkeypatch.setattr("gyoji_cli.cores._BATCH", 1)
    assert gyoji("verify", "--data", data, "--json", *flags) == alone


def test_under_takes_a_file_and_an_older_revision(tmp_path):
    file = saved(tmp_path, buried_and_rewound(2).seal())
    status, out, _ = gyoji("verify", file, "--under", 1, "--lang", "ja")
    assert (status, "コミット6" in out, "S1.7" in out) == (1, True, True)
    assert gyoji("verify", file, "--under", 2).status == 0
    for revision in (0, 4):
        assert "from 1 to 3" in gyoji("verify", file, "--under", revision).err
    assert gyoji("verify", saved(tmp_path, eventful("sheep").seal()), "--under", 1).status == 0


def test_under_finds_no_difference_in_events_that_only_tell_more(tmp_path):
    game = games.play_on(games.seated("animals", revision=2), 40)
    assert any(e.animals.HasField("energy_paid") for c in game.commits for e in c.events)
    assert gyoji("verify", saved(tmp_path, game.seal()), "--under", 3).status == 0


def test_under_does_not_blame_a_forgery_on_the_rules(tmp_path):
    record, commits = copy_of(buried_and_rewound(1))
    commits[2].events[0].rule = "S1.1"
    status, out, errors = gyoji("verify", saved(tmp_path, forged(record, commits)), "--under", 2)
    assert (status, "differs" in out, "Not sound" in errors) == (1, False, True)


def test_the_rule_book_of_an_older_revision_is_printed():
    assert "secret part" in gyoji("rules", "sheep", "S1").out
    assert "secret part" not in gyoji("rules", "sheep", "S1", "--revision", 1).out
    assert "its newest is 3" in gyoji("rules", "sheep", "--revision", 4).err


def test_a_server_refuses_a_game_that_is_too_new_and_serves_the_others_as_they_pinned(
    data, tmp_path
):
    with (
        ServerProcess(shutil.copytree(data, tmp_path / "data")) as server,
        Client(server.address) as client,
    ):
        with pytest.raises(GyojiError, match="no revision 99") as refusal:
            client.table(LATER).get()
        assert refusal.value.reason == "SERVER_TOO_OLD"
        judge = client.judge(PLAIN, server.grant("judge", "Kimura"))
        judge.rewind(5, reason="A slip.")
        game = client.table(PLAIN).get()
        assert (game.revision, game.view.sheep.buried) == (1, [])
        assert client.table(client.create_game("sheep").game_id).get().revision == 3
        books = [client.rule_book("sheep", revision=revision) for revision in (1, 0)]
        assert [(book.revision, "S1.7" in str(book)) for book in books] == [(1, False), (3, True)]
    assert "failed" not in server.log


def test_the_terminal_shows_the_opponent_the_known_cards_and_the_enemys_cards(tmp_path):
    def table(scenario, *flags):
        (file := tmp_path / "scenario.yaml").write_text(scenario)
        assert gyoji("scenario", "run", file, "--save", tmp_path / "game.gyoji").status == 0
        return " ".join(gyoji("replay", tmp_path / "game.gyoji", *flags).out.split())

    side = "{hand: [lion, giraffe], known_cards: [lion]}"
    seen = table(f"animals: {{position: {{players: [{side}]}}}}", "--seat", 1)
    assert ("Known in hand Lion" in seen, "Giraffe" in seen) == (True, False)
    assert "Enemy [300] [100] [100] (500)" in table("sheep: {position: {enemy: 500}}")


@pytest.mark.parametrize("what", ["format", "game", "revision", "setting"])
def test_a_store_tells_a_game_that_is_too_new_from_a_damaged_one(what, tmp_path):
    record, commits = copy_of(buried_and_rewound(1))
    commits[0].action.create.policy.MergeFromString(UNKNOWN_FIELD)
    links = take_apart(forged(record, commits) if what == "setting" else too_new(what)).record.links
    game_id = Commit.FromString(links[0].commit).action.create.game_id
    for error in (TooNew, Damaged):
        with open_store(tmp_path / error.__name__) as store:
            rows = (StoredCommit(link=link) for link in links)
            store.log.append([Row(game_id, version, row) for version, row in enumerate(rows, 1)])
            with pytest.raises(error):
                store.games.load(game_id)
            for link in links:
                link.hash = bytes(32)
