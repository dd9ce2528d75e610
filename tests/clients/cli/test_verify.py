import json
import shutil
import sqlite3
from contextlib import closing

import grpc
import psycopg
import pytest
from google.protobuf.json_format import MessageToJson

from gyoji.api.v1.envelopes_pb2 import Amendment
from gyoji.api.v1.game_service_pb2 import SubmitCommandRequest
from gyoji.api.v1.game_service_pb2_grpc import GameServiceStub
from gyoji_client import Client, Policy, SeatSetup
from gyoji_client.receipts import append_receipt
from gyoji_domain.games import GAMES
from tests.domain.audit.commands import hostile_game, run, saved
from tests.domain.audit.games import OUTSIDER, SERVER, copy_of, eventful, forged, seated
from tests.support.postgres import Postgres
from tests.support.servers import ServerProcess


def claims(out):
    return {(c["name"], c["result"][13:]) for c in json.loads(out)["claims"]}


def test_a_sound_record_exits_0_and_says_what_was_and_was_not_proved(capsys, tmp_path):
    game = eventful("sheep")
    file = saved(tmp_path, game.seal(SERVER))
    status, out, _ = run(capsys, "verify", file)
    assert status == 0
    assert out.splitlines()[:2] == [
        "Every ruling in this game follows the rules, and its record is whole.",
        f"Sound: game game-1, as of version {len(game.commits)}.",
    ]
    proved, unproved = out.split("Not proved")
    assert "rulings" in proved
    assert SERVER.public_key in unproved
    assert "証明されていないこと" in run(capsys, "verify", file, "--lang", "ja")[1]


def test_a_forgery_exits_1_with_the_events_side_by_side_and_names_as_text(capsys, tmp_path):
    record, commits = copy_of(hostile_game())
    commits[2].events[0].match.player_joined.seat = 0
    file = saved(tmp_path, forged(record, commits))
    status, out, _ = run(capsys, "verify", file)
    assert status == 1
    assert "The first bad commit is 3." in out
    [row] = [line for line in out.splitlines() if "≠" in line]
    assert row.index("[red]{0}%s") < row.rindex("3.")
    assert "[/bold]<script>" in out
    assert not {"\x1b", "\u202e"} & set(out)
    verdict = json.loads(run(capsys, "verify", file, "--json")[1])
    assert (verdict["sound"], verdict["bad_version"]) == (False, 3)


def test_a_key_is_pinned_and_a_mistyped_one_is_no_verdict(capsys, tmp_path):
    file = saved(tmp_path, seated("sheep").seal(SERVER))
    assert run(capsys, "verify", file, "--server-key", OUTSIDER.public_key)[0] == 1
    both = "--server-key", OUTSIDER.public_key, "--server-key", SERVER.public_key
    assert ("key", "PROVED") in claims(run(capsys, "verify", file, *both, "--json")[1])
    status, out, errors = run(capsys, "verify", file, "--server-key", SERVER.public_key[:-1])
    assert (status, out, "64 hexadecimal digits" in errors) == (2, "", True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_receipts_are_read_however_their_file_was_saved(capsys, tmp_path, encoding):
    game, receipts = seated("sheep"), tmp_path / "receipts.jsonl"
    lines = [MessageToJson(game.receipt(SERVER, version), indent=None) for version in (1, 2)]
    receipts.write_bytes("\r\n\r\n".join(lines).encode(encoding))
    file = saved(tmp_path, game.seal(SERVER))
    status, out, _ = run(capsys, "verify", file, "--receipt", receipts, "--json")
    assert (status, ("receipts", "PROVED") in claims(out)) == (0, True)
    saved(tmp_path, seated("sheep", names=["Eve"]).seal(SERVER))
    assert run(capsys, "verify", file, "--receipt", receipts)[0] == 1


@pytest.mark.parametrize("typed", ["Ann=kept.jsonl", "0 = kept.jsonl", "0="])
def test_a_mistyped_seat_of_receipts_is_told_the_form(capsys, tmp_path, typed):
    (file := tmp_path / "game.gyoji").write_bytes(seated("sheep").seal(SERVER))
    status, _, errors = run(capsys, "verify", file, "--receipt", typed)
    assert (status, "0=PATH" in errors) == (2, True)


def test_a_folder_of_receipts_is_read_to_its_depth_and_other_files_are_named(capsys, tmp_path):
    game, folder = seated("sheep"), tmp_path / "receipts"
    (folder / "ann").mkdir(parents=True)
    for name, version in (("ann/game.jsonl", 1), ("bob.txt", 2), (".DS_Store", 2)):
        (folder / name).write_text(MessageToJson(game.receipt(SERVER, version), indent=None))
    file = saved(tmp_path, game.seal(SERVER))
    status, out, err = run(capsys, "verify", file, "--receipt", folder)
    assert (status, "The history up to version 1 " in out) == (0, True)
    assert err.endswith('These were left out: "bob.txt".\n')


@pytest.mark.parametrize("text", ["", "{}", "[]", "null", "7", '{"gameId": "ga', "[" * 100_000])
def test_a_file_that_holds_no_receipts_exits_2(capsys, tmp_path, text):
    receipts = tmp_path / "receipts.jsonl"
    receipts.write_text(text)
    file = saved(tmp_path, seated("sheep").seal())
    status, _, errors = run(capsys, "verify", file, "--receipt", receipts)
    assert (status, f"Error: {receipts}" in errors) == (2, True)


@pytest.mark.parametrize(
    "junk", [b"", b'{"gameId": "ga', b"hello\n{}", bytes(range(256)), b"x\n" * 10**7], ids=len
)
def test_a_spoilt_file_is_named_and_stops_nobody_elses_receipts(capsys, tmp_path, junk):
    game, folder = seated("sheep"), tmp_path / "receipts"
    folder.mkdir()
    append_receipt(folder / "ann.jsonl", game.receipt(SERVER))
    (folder / "bob.jsonl").write_bytes(junk)
    for record, due in ((game, 0), (seated("sheep", names=["Eve"]), 1)):
        file = saved(tmp_path, record.seal(SERVER))
        status, out, errors = run(capsys, "verify", file, "--receipt", folder, "--json")
        assert (status, "bob.jsonl" in errors) == (due, True)
        assert (("set_aside", "NOT_PROVED") in claims(out)) == bool(junk)


@pytest.mark.parametrize(
    ("before", "after", "line"),
    [
        (b"", b'\n{"gameId": "ga', 2),
        (b"", b"\ncaf\xe9 \x81\n", 2),
        (b'{"gameId": "ga\0\0\0\n', b"\n", 1),
        (b'{"gameId": "ga', b"\n", 1),
        (b"", b"hello", 1),
    ],
)
def test_a_spoilt_line_costs_only_itself(capsys, tmp_path, before, after, line):
    game, receipts = seated("sheep"), tmp_path / "receipts.jsonl"
    receipts.write_bytes(before + MessageToJson(game.receipt(SERVER), indent=None).encode() + after)
    file = saved(tmp_path, game.seal(SERVER))
    status, out, errors = run(capsys, "verify", file, "--receipt", receipts)
    assert (status, "up to version 2 " in out, f"line {line}" in errors) == (0, True, True)


@pytest.mark.parametrize(("named", "is_told"), [(0, True), (1, False), (2, True)])
def test_receipts_that_are_named_as_another_seats_say_whose_they_are(
    capsys, tmp_path, named, is_told
):
    game, receipts = seated("animals", names=["Ann", "Bob"]), tmp_path / "kept.jsonl"
    append_receipt(receipts, game.receipt(SERVER, seat=1))
    file = saved(tmp_path, game.seal(SERVER))
    status, out, _ = run(capsys, "verify", file, "--receipt", f"{named}={receipts}")
    told = f'named as those of seat {named}, but the server gave them to "Bob"'
    assert (status, told in out) == (0, is_told)


def test_a_players_key_can_be_a_file_that_no_report_overwrites(capsys, tmp_path):
    (key := tmp_path / "ann.key").write_text(OUTSIDER.public_key + "\n")
    given = saved(tmp_path, seated("sheep").seal(SERVER)), "--player-key", f"0={key}"
    status, out, _ = run(capsys, "verify", *given)
    assert (status, OUTSIDER.public_key in out) == (1, True)
    assert run(capsys, "audit", *given, "-o", key)[0] == 2


def test_a_truncated_foreign_huge_or_missing_file_exits_2(capsys, tmp_path):
    def fault(*arguments):
        status, out, errors = run(capsys, "verify", *arguments)
        assert (status, out) == (2, "")
        return errors

    assert "cut short" in fault(saved(tmp_path, seated("sheep").seal()[:200]))
    file = saved(tmp_path, b"<html>")
    assert "not a Gyoji record" in fault(file)
    with file.open("wb") as sparse:
        sparse.truncate(2**36)
    assert "too large" in fault(file)
    assert "No such file" in fault(tmp_path / "nothing")
    assert "directory" in fault(tmp_path)
    assert "Name either" in fault()
    assert "nothing" in fault("--data", tmp_path / "nothing")
    assert not (tmp_path / "nothing").exists()


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A stopped server's folder, after every kind of write: its two records and their receipts."""
    folder = tmp_path_factory.mktemp("served")
    with (
        ServerProcess(folder / "data") as server,
        Client(server.address, receipts=folder / "receipts.jsonl") as client,
    ):
        created = client.create_game(
            "animals",
            seats=[SeatSetup(open=True), SeatSetup(deck={"name": "ocean"})],
            clock=600.0004,
            policy=Policy(hold_record=True),
        )
        alice = client.join(created, name="Alice", deck="carnivores")
        client.join(created, created.invites[1], name="Bob")
        judge = client.judge(created.game_id, server.grant("judge", "Kimura"))
        alice.play(alice.refresh().legal_actions[0])
        alice.dispute(1, "I did not mean that.")
        judge.open(), judge.pause(), judge.resume()
        judge.rewind(4, reason="A slip.", dispute=1)
        judge.amend(Amendment(animals={"set_life": {"seat": 1, "life": 9}}), reason="Late.")
        judge.reissue(1)
        alice.concede()
        judge.release()
        (folder / "played.gyoji").write_bytes(alice.export())
        waiting = client.create_game("sheep", seed="")
        judge = client.judge(waiting.game_id, server.grant("judge", "Shikimori"))
        judge.cancel(), judge.open()
        (folder / "cancelled.gyoji").write_bytes(judge.export())
        (folder / "key").write_text(client.signing_keys()[0].public_key)
    return folder


def test_a_real_servers_records_agree_with_its_receipt_for_every_kind_of_write(capsys, served):
    receipts, key = served / "receipts.jsonl", (served / "key").read_text()
    methods = {json.loads(line).get("method") for line in receipts.read_text().splitlines()}
    assert len(methods - {None}) == 10
    for file in ("played.gyoji", "cancelled.gyoji"):
        status, out, _ = run(
            capsys, "verify", served / file, "--server-key", key, "--receipt", receipts
        )
        assert status == 0, out
        assert "is the one that the server signed at the time" in out
        assert "the last that a receipt covers" not in out


def test_an_outage_a_new_key_a_bot_and_a_wild_concession_leave_a_record_sound(capsys, tmp_path):
    receipts = tmp_path / "receipts.jsonl"
    with (
        ServerProcess(tmp_path / "data") as server,
        Client(server.address, receipts=receipts) as client,
    ):
        [first_key] = client.signing_keys()
        created = client.create_game("animals", seats=[SeatSetup(bot="random")], clock=600)
        seat = client.join(created, created.invites[1], deck="ocean")
        server.kill()
        assert run(capsys, "key", "rotate", "--data", server.data)[0] == 0
        server.start()
        request = SubmitCommandRequest(
            request_id="1", game_id=created.game_id, expected_version=999, command={"concede": {}}
        )
        with grpc.insecure_channel(server.address) as channel:
            token = [("authorization", f"Bearer {seat.token}")]
            answer = GameServiceStub(channel).SubmitCommand(
                request, metadata=token, wait_for_ready=True
            )
        append_receipt(receipts, answer.receipt)
        file = saved(tmp_path, seat.export())
    evidence = "--server-key", first_key.public_key, "--receipt", receipts
    status, out, _ = run(capsys, "verify", file, *evidence, "--json")
    assert status == 0, out
    assert claims(out) >= {(name, "PROVED") for name in ("handovers", "key", "receipts", "clocks")}
    assert ("outages", "NOT_PROVED") in claims(out)


def tampered(served, tmp_path, change, holding=b"Alice"):
    """A copy of the store with one row changed: by default, that of Alice's joining."""
    data = shutil.copytree(served / "data", tmp_path / "data")
    [file] = [f for f in data.glob("*.*") if b"stored_events" in f.read_bytes()]
    with closing(sqlite3.connect(file)) as database, database:
        rows = database.execute("SELECT rowid, state FROM stored_events").fetchall()
        row, state = next((row, state) for row, state in rows if holding in state)
        database.execute("UPDATE stored_events SET state = ? WHERE rowid = ?", (change(state), row))
    return data


def test_a_whole_store_is_verified(capsys, served):
    status, out, _ = run(capsys, "verify", "--data", served / "data", "--json")
    assert status == 0
    assert json.loads(out) == {"sound": True, "games": 2, "commits": 16, "unsound": []}


def test_a_changed_row_in_a_store_is_found_and_the_other_games_still_pass(capsys, served, tmp_path):
    data = tampered(served, tmp_path, lambda state: state.replace(b"Alice", b"Carol"))
    status, out, _ = run(capsys, "verify", "--data", data)
    assert status == 1
    assert "The first bad commit is 2." in out
    assert "Sound games: 1 of 2." in out


@pytest.mark.parametrize(("holding", "version"), [(b"Alice", 2), (b"A slip.", 9)])
def test_a_row_that_cannot_be_decoded_fails_its_game_alone(
    capsys, served, tmp_path, holding, version
):
    data = tampered(served, tmp_path, lambda state: state[:20], holding)
    status, out, _ = run(capsys, "verify", "--data", data)
    assert status == 1
    assert f"Commit {version} cannot be decoded." in out
    assert "Sound games: 1 of 2." in out


def test_a_damaged_pack_fails_the_games_that_pin_it(capsys, served, tmp_path):
    data = tampered(
        served, tmp_path, lambda state: state[:20], GAMES["animals"].built_in_packs()[0]
    )
    status, out, _ = run(capsys, "verify", "--data", data, "--json")
    [verdict] = json.loads(out)["unsound"]
    assert (status, ("packs", "FAILED") in claims(json.dumps(verdict))) == (1, True)


def test_a_store_in_postgresql_is_verified_while_its_server_runs(capsys, tmp_path):
    with Postgres() as postgres:
        url = postgres.new_database()
        assert run(capsys, "verify", "--db", url)[:2] == (2, "")
        with (
            ServerProcess(tmp_path / "data", "--db", url) as server,
            Client(server.address) as client,
        ):
            games = [client.create_game("sheep") for _ in range(3)]
            for created in games:
                client.join(created, created.invites[0]).concede()
            status, out, _ = run(capsys, "verify", "--db", url, "--json")
        assert status == 0
        assert json.loads(out) == {"sound": True, "games": 3, "commits": 9, "unsound": []}
        with psycopg.connect(url) as database:
            damage = """UPDATE gyoji_events SET state = %s
                WHERE originator_id = %s AND originator_version = %s"""
            database.execute(damage, (b"\xff", games[0].game_id, 1))
            database.execute(damage, (b"", games[2].game_id, 3))
        status, out, _ = run(capsys, "verify", "--db", url, "--json")
    found = [(verdict["game_id"], verdict["bad_version"]) for verdict in json.loads(out)["unsound"]]
    assert (status, found) == (1, [(games[0].game_id, 1), (games[2].game_id, 3)])


def test_some_other_database_is_not_called_sound(capsys, tmp_path):
    with closing(sqlite3.connect(tmp_path / "shopping.db")) as database:
        database.execute("CREATE TABLE milk (litres)")
    assert run(capsys, "verify", "--db", f"sqlite:{tmp_path}/shopping.db")[:2] == (2, "")
