"""A data folder knows its store, and nothing acts on another."""

import json
import os
import shutil
import stat
import subprocess

import pytest

from gyoji_client import Client, Denied, NotFound, Unavailable
from gyoji_service.store import open_store
from gyoji_service.store.copying import copy_store
from gyoji_service.store.log import PAGE_ROWS
from tests.service.api import CONCEDE, Seat
from tests.service.faults.cluster import is_healthy, wait_until
from tests.support.sdk_games import solitaire
from tests.support.servers import GYOJI, ServerProcess, clean_environment
from tests.support.terminal import gyoji

SERVE = ("serve", "--port", 0, "--http-port", 0)


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


def finished(node):
    with Client(node.address) as client:
        seat = solitaire(client)
        seat.concede()
    return seat.game_id


def games_in(*place):
    return json.loads(gyoji("verify", "--json", *place).out)["games"]


@pytest.mark.parametrize("moved_by", ["this release", "the last release"])
def test_after_a_move_every_command_finds_the_new_store(data, postgres, moved_by):
    url = postgres.new_database()
    with ServerProcess(data) as node:
        game_id, token = finished(node), node.grant("judge", "Ann")
    assert gyoji("store", "copy", url, "--data", data).status == 0
    if moved_by == "the last release":
        (data / "store.url").unlink()
        assert gyoji("judge", "list", "--data", data, "--db", url).out == "Ann\n"
    for command in (("judge", "revoke", "Ann"), ("verify",), SERVE):
        refused = gyoji(*command, "--data", data)
        assert (refused.status, "Name one with --db" in refused.err) == (2, True)

    with ServerProcess(data, "--db", url) as node, Client(node.address) as client:
        client.judge(game_id, token).open()
        assert gyoji("judge", "revoke", "Ann", "--data", data).status == 0
        with pytest.raises(Denied):
            client.judge(game_id, token).open()
        with ServerProcess(data) as second:
            assert client.table(finished(second)).get().version == 3
        assert gyoji("store", "erase", game_id, "--yes", "--data", data).status == 0
        wait_until(lambda: is_gone(client, game_id))


@pytest.mark.parametrize(("started_after", "status"), [(-60, 0), (1, 0), (60, 2)])
def test_a_file_that_the_last_release_stopped_serving_is_not_used(data, started_after, status):
    with ServerProcess(data) as node:
        node.grant("judge", "Ann")
    (data / "store.url").unlink()
    for file in data.glob("gyoji.sqlite*"):
        os.utime(file, (1000, 1000))
    os.utime(data / "address", (1000 + started_after,) * 2)
    for command in (("verify",), ("judge", "revoke", "Ann")):
        done = gyoji(*command, "--data", data)
        assert (done.status, "from another store" in done.err) == (status, bool(status))
    own = f"sqlite:{data}/gyoji.sqlite"
    assert gyoji("judge", "add", "Ben", "--data", data, "--db", own).status == 0
    assert gyoji("judge", "list", "--data", data).out == ("Ann\nBen\n" if status else "Ben\n")


def test_a_command_that_is_not_told_the_store_names_the_one_that_it_uses(tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    made = gyoji("judge", "add", "Ann", variables=home).err.partition(" keys in ")[2]
    for command in (
        ("key", "add", "club"),
        ("store", "copy", tmp_path / "backup"),
        ("store", "erase", "--player", "member-17", "--yes"),
    ):
        assert gyoji(*command, variables=home).err == f"Using the store of {made}"
    assert gyoji("key", "list", "--data", tmp_path / "backup") == (0, "club\n", "")


def test_a_copy_to_a_url_is_no_move_while_a_server_runs(any_site, tmp_path):
    def copy(name):
        return gyoji("store", "copy", f"sqlite:{tmp_path}/{name}", "--data", any_site.data).out

    with ServerProcess(any_site.data, *(("--db", any_site.db) if any_site.db else ())):
        assert "To move a store, stop its servers" in copy("early")
    assert "Serve it with --db" in copy("late")


def is_gone(client, game_id):
    try:
        client.table(game_id).get()
    except NotFound:
        return True
    return False


def test_a_folder_on_postgresql_never_gets_a_store_of_its_own(data, postgres, tmp_path):
    url = postgres.new_database()
    with ServerProcess(data, "--db", url.replace("gyoji@", "gyoji:hush@")) as node:
        finished(node)
    note = data / "store.url"
    assert ("hush" in note.read_text(), stat.S_IMODE(note.stat().st_mode)) == (False, 0o600)
    assert gyoji("judge", "add", "Ann", "--data", data).status == 0
    assert gyoji("store", "copy", tmp_path / "backup", "--data", data).status == 0
    assert games_in("--data", tmp_path / "backup") == 1

    note.unlink()  # As the last release left it, and as a node is that has only the keys.
    for command in (("judge", "add", "Ben"), ("store", "import", "a.gyoji"), SERVE):
        refused = gyoji(*command, "--data", data)
        assert (refused.status, "Name that with --db" in refused.err) == (2, True)
    assert gyoji("judge", "add", "Ben", "--data", data, "--db", url).status == 0
    assert gyoji("judge", "list", "--data", data).out == "Ann\nBen\n"
    assert not list(data.glob("gyoji.sqlite*"))


def test_a_mistyped_database_is_not_made_a_second_store_with_the_same_keys(data, db, tmp_path):
    assert gyoji("judge", "add", "Ann", "--data", data).status == 0
    url = db or f"sqlite:{tmp_path}/other.sqlite"
    for command in (("judge", "add", "Ben"), SERVE):
        refused = gyoji(*command, "--data", data, "--db", url)
        assert (refused.status, "has the keys of one" in refused.err) == (2, True)
    assert "no store" in gyoji("verify", "--db", url).err


def test_a_copy_of_a_store_that_is_served_is_only_a_backup(data, postgres):
    url = postgres.new_database()
    with ServerProcess(data) as node:
        assert gyoji("store", "copy", url, "--data", data).status == 0
        finished(node)
        assert gyoji("judge", "list", "--data", data, "--db", url).status == 0
        assert "Another server is using" in gyoji(*SERVE, "--data", data, "--db", url).err
        assert (games_in("--data", data), games_in("--db", url)) == (1, 0)


@pytest.mark.parametrize("file_is", ["moved away", "unreadable"])
@pytest.mark.parametrize("later", ["a game", "a move"])
def test_a_copy_that_lacks_moves_does_not_replace_the_folders_file(
    data, db, tmp_path, later, file_is
):
    url, own = db or f"sqlite:{tmp_path}/copy.sqlite", data / "gyoji.sqlite"
    with ServerProcess(data) as node, Client(node.address) as client:
        seat = solitaire(client)
        assert gyoji("store", "copy", url, "--data", data).status == 0
        if later == "a game":
            finished(node)
        else:
            seat.concede()
    refused = gyoji(*SERVE, "--data", data, "--db", url)
    assert (refused.status, "lacks, in 1 of its games" in refused.err) == (2, True)
    assert games_in("--data", data) == (2 if later == "a game" else 1)

    for file in data.glob("gyoji.sqlite*"):
        file.unlink()
    if file_is == "unreadable":
        own.write_bytes(b"spoilt" * 1000)
    with ServerProcess(data, "--db", url) as node, Client(node.address) as client:
        assert client.table(seat.game_id).get().version == 2


def test_a_copy_that_lacks_moves_does_not_replace_the_folders_database(data, postgres):
    former, copy = postgres.new_database(), postgres.new_database()
    with ServerProcess(data, "--db", former) as node:
        finished(node)
        assert gyoji("store", "copy", copy, "--data", data).status == 0
        for _ in range(later := PAGE_ROWS // 2):  # Three rows each, so more than a page.
            finished(node)
    refused = gyoji(*SERVE, "--data", data, "--db", copy)
    assert (refused.status, f"lacks, in {later} of its games" in refused.err) == (2, True)

    (data / "store.url").write_text("")
    with ServerProcess(data, "--db", copy):
        assert games_in("--data", data) == 1


def test_a_folder_that_is_copied_whole_uses_its_own_file(data, tmp_path):
    with ServerProcess(data):
        pass
    copy = shutil.copytree(data, tmp_path / "copy")
    assert gyoji("judge", "add", "Ann", "--data", copy).status == 0
    assert gyoji("judge", "list", "--data", data).out == ""


def test_a_store_that_cannot_be_reached_is_named(data, postgres):
    url = postgres.new_database()
    assert gyoji("judge", "add", "Ann", "--data", data, "--db", url).status == 0
    name = url.rpartition("/")[2]
    postgres.run(postgres.url("postgres"), f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    refused = gyoji("judge", "add", "Ben", "--data", data)
    assert (refused.status, f"The store of {data} is postgresql" in refused.err) == (2, True)


@pytest.mark.parametrize("cut_off", ["in the rows", "in the keys"])
def test_a_backup_that_was_cut_off_passes_for_nothing(data, tmp_path, cut_off):
    def interrupt(*_):
        raise KeyboardInterrupt

    with ServerProcess(data) as node:
        finished(node)
    steps = (interrupt,) if cut_off == "in the rows" else (lambda *_: None, interrupt)
    with (
        open_store(data) as source,
        open_store(backup := tmp_path / "backup") as target,
        pytest.raises(KeyboardInterrupt),
    ):
        copy_store(source, target, *steps)
    for command in (
        ("verify",),
        ("store", "copy", tmp_path / "again"),
        ("store", "reindex"),
        SERVE,
    ):
        refused = gyoji(*command, "--data", backup)
        assert (refused.status, "interrupted" in refused.err) == (2, True)


def test_a_node_that_lacks_a_rotated_key_signs_nothing_until_it_has_it(data, postgres, tmp_path):
    url, other = postgres.new_database(), tmp_path / "other"
    assert gyoji("key", "add", "club", "--data", data, "--db", url).status == 0
    shutil.copytree(data / "keys", other / "keys")
    with ServerProcess(other, "--db", url) as node, Client(node.address, patience=0) as client:
        seat = solitaire(client)
        new_key = gyoji("key", "rotate", "--data", data).out.strip()
        wait_until(lambda: not is_healthy(node))
        with pytest.raises(Unavailable) as refusal:
            seat.concede()
        assert refusal.value.reason == "KEY_MISSING"
        assert f"lacks signing-{new_key[:16]}.key" in node.log

        shutil.copytree(data / "keys", other / "keys", dirs_exist_ok=True)
        wait_until(lambda: is_healthy(node))
        assert seat.get().version == 2
        assert seat.concede().receipt.public_key == new_key
        assert seat.verify().sound


async def test_erasing_a_game_names_the_rematches_that_keep_its_players_names(site):
    api = await site.start()
    games = [await api.sheep()]
    for _ in range(2):
        await games[-1].move(CONCEDE)
        rematch = (await games[-1].CreateRematch()).rematch
        joined = await api.JoinGame(game_id=rematch.game.game_id, invite=rematch.invite)
        games.append(Seat(api, rematch.game.game_id, joined.token, joined.seat))
    first, *rematches = [game.game_id for game in games]
    erase = ("store", "erase", "--data", site.data, "--unfinished")
    for arguments in ((first,), (first, "--yes")):
        said = gyoji(*erase, *arguments).out
        assert all(f"The rematch {game} keeps the players' names" in said for game in rematches)
    assert "rematch" not in gyoji(*erase, "--yes", *rematches).out


def test_erasing_writes_no_file_outside_the_data_folder(data, tmp_path):
    with ServerProcess(data) as node:
        game_id = finished(node)
    with open_store(data) as store:  # More than SQLite keeps in memory.
        store.packs.put("sheep", bytes(range(256)) * 40_000)
    (temporary := tmp_path / "temporary").mkdir()
    os.utime(temporary, (0, 0))  # SQLite unlinks its files at once, so only this shows them.
    erase = [*GYOJI, "store", "erase", game_id, "--yes", "--data", data]
    subprocess.run(erase, env=clean_environment(SQLITE_TMPDIR=str(temporary)), check=True)
    assert temporary.stat().st_mtime == 0
