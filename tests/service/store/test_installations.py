"""Databases that are set up otherwise than ours."""

import os
import sqlite3
import uuid

import pytest

from gyoji.store.v1.store_pb2 import StoredPack
from gyoji_service.store import open_store
from gyoji_service.store.errors import Conflict, StoreError
from gyoji_service.store.rows import Row
from tests.service.api import CONCEDE
from tests.support.terminal import gyoji

TABLES = "SELECT DISTINCT schemaname FROM pg_tables WHERE tablename LIKE 'gyoji%'"


def new_role(postgres, url, *grants):
    role = f"role_{uuid.uuid4().hex}"
    postgres.run(url, f"CREATE ROLE {role} LOGIN", *(grant.format(role) for grant in grants))
    return url.replace("gyoji@", f"{role}@")


async def serve_a_game(site):
    async with site.running() as api:
        player = await api.sheep(token=site.host("倶楽部"), policy={"listed": True})
        await player.move(CONCEDE)
        assert [game.game_id for game in (await api.ListGames()).games] == [player.game_id]
        return player


async def test_a_role_with_only_its_own_schema_keeps_the_whole_store_there(shared_site, postgres):
    owner = shared_site.db
    shared_site.db = new_role(
        postgres, owner, "REVOKE ALL ON SCHEMA public FROM PUBLIC", "CREATE SCHEMA AUTHORIZATION {}"
    )
    await serve_a_game(shared_site)
    [(schema,)] = postgres.run(owner, TABLES)
    assert f"//{schema}@" in shared_site.db


async def test_the_search_path_chooses_one_schema_for_a_new_store(shared_site, postgres):
    postgres.run(shared_site.db, 'CREATE SCHEMA "Card-Club"')
    shared_site.db += "?options=-csearch_path%3D%22Card-Club%22,public"
    await serve_a_game(shared_site)
    assert postgres.run(shared_site.db, TABLES) == [("Card-Club",)]


async def test_a_log_in_public_is_found_from_another_search_path(shared_site, postgres):
    player = await serve_a_game(shared_site)
    postgres.run(shared_site.db, "CREATE SCHEMA club")
    shared_site.db += "?options=-csearch_path%3Dclub"
    assert (await player.at(await shared_site.start()).game()).version == 3


async def test_a_role_that_may_only_read_can_verify(shared_site, postgres):
    await serve_a_game(shared_site)
    reader = new_role(
        postgres,
        shared_site.db,
        "GRANT SELECT ON gyoji_events TO {}",
        "ALTER ROLE {} SET default_transaction_read_only = on",
    )
    status, out, _ = gyoji("verify", "--db", reader)
    assert (status, "1 of 1" in out) == (0, True)


async def test_a_database_in_sql_ascii_is_served(site, postgres):
    site.db = postgres.new_database("ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0")
    player = await serve_a_game(site)
    assert (await player.at(await site.start()).VerifyGame()).verdict.sound


@pytest.mark.parametrize("setting", ["fsync", "synchronous_commit"])
def test_a_database_that_does_not_sync_is_refused(postgres, setting, tmp_path):
    url, used = postgres.new_database(), ("--data", tmp_path, "--db", postgres.new_database())
    assert gyoji("key", "add", "club", *used).status == 0
    postgres.crash()
    try:
        postgres.start(f"-c {setting}=off")
        with pytest.raises(StoreError, match=f"{setting} off"), open_store(None, url):
            pass
        assert f"{setting} off" in gyoji("serve", "--port", 0, "--http-port", 0, *used).err
    finally:
        postgres.crash()
        postgres.start()


def test_the_urls_settings_reach_the_logs_connections_and_not_the_environment(postgres):
    url, before = postgres.new_database() + "?keepalives_idle=7&sslmode=disable", dict(os.environ)
    with (
        open_store(None, url) as store,
        store.log.recorder.datastore.get_connection() as connection,
    ):
        assert connection.info.get_parameters()["keepalives_idle"] == "7"
    assert dict(os.environ) == before


async def test_variables_that_were_meant_for_another_program_change_nothing(site, monkeypatch):
    monkeypatch.setenv("CIPHER_KEY", "for another program")
    monkeypatch.setenv("PERSISTENCE_MODULE", "eventsourcing.popo")
    player = await serve_a_game(site)
    assert (await player.at(await site.start()).game()).version == 3


async def test_a_sqlite_that_is_old_or_syncs_little_by_default_is_served_durably(site, monkeypatch):
    statements, connect = [], sqlite3.connect

    def as_apple_builds_it(*args, **kwargs):
        connection = connect(*args, **kwargs)
        connection.execute("PRAGMA synchronous=NORMAL")
        connection.set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", as_apple_builds_it)
    api = await site.start()
    await api.sheep(clock={"bank": {"seconds": 1}})
    await site.wait(1)
    await api.node.deadlines.attend()
    with api.node.store.log.recorder.datastore.transaction(commit=True) as cursor:
        cursor.execute("SELECT * FROM pragma_synchronous, pragma_fullfsync")
        assert tuple(cursor.fetchone()) == (2, 1)
    assert any("due_ms = " in statement for statement in statements)
    assert not any("RETURNING" in statement for statement in statements)  # New in SQLite 3.35.


def test_a_write_that_fails_leaves_none_of_its_rows_in_the_databases_own_log(postgres):
    row = Row("pack:twice", 1, StoredPack(content=b"a seed and a hand"))
    with open_store(None, postgres.new_database()) as store:
        store.log.append([row])
        with pytest.raises(Conflict):
            store.log.append([row])
    assert "(pack:twice, 1) already exists" in postgres.log
    assert row.message.content.hex() not in postgres.log
