"""A store is restored from a backup under running nodes, with clients attached."""

import sqlite3
from contextlib import closing, nullcontext
from itertools import islice

import pytest

from gyoji.store.v1.store_pb2 import Role
from gyoji_client import Client, Denied, NotFound, RolledBack
from gyoji_service.store import open_store
from tests.service.api import CONCEDE, fails
from tests.service.faults.cluster import Cluster, metric
from tests.support.sdk_games import FLOCK, card, first, solitaire
from tests.support.terminal import Terminal


def play(seat, moves):
    return [seat.play(first(seat.game)).game.version for _ in range(moves)]


def sit(client):
    return solitaire(client, seed="restored", position=FLOCK)


def test_nodes_and_clients_all_go_back_with_the_log(cluster):
    node, told = cluster.nodes[0], []
    key, judge = node.grant("host", "club"), node.grant("judge", "Kimura")
    with Client(node.address, token=key, on_rollback=told.append) as client:
        moving, overtaken, waiting = sit(client), sit(client), sit(client)
        assert play(moving, 2) == [3, 4]
        cluster.back_up()
        assert play(moving, 3) == [5, 6, 7]
        play(overtaken, 1)
        play(waiting, 1)
        with cluster.store() as store:
            store.registry.revoke(Role.ROLE_JUDGE, "Kimura")
        with pytest.raises(Denied):
            client.judge(moving.game_id, judge).open()
        lost = sit(client)
        lost.concede()
        watch, feed = client.table(moving.game_id).watch(), client.feed()
        assert [update.game.version for update in islice(watch, 7)][-1] == 7
        news = list(islice(feed, 14))  # Four games are joined, start and wait. One ends, released.
        assert news[-1].game.game_id == lost.game_id

        cluster.restore()

        # A move on a version that is gone is refused, and the seat can move again at once.
        with pytest.raises(RolledBack):
            moving.play(first(moving.game))
        assert (moving.game.version, len(told)) == (4, 1)
        assert play(moving, 1) == [5]

        # A watcher hears of it, and goes on from the last version that survived.
        assert [update.game.version for update in islice(watch, 2)] == [4, 5]
        assert waiting.wait().game.version == 2
        assert len(told) == 3

        # The version's number is in use again, but not for the table that this seat saw.
        play(client.resume(overtaken.game_id, overtaken.token), 1)
        with pytest.raises(RolledBack):
            overtaken.play(first(overtaken.game))
        with pytest.raises(NotFound):
            lost.refresh()

        # So is the feed's position, which would hide the new game's first items.
        new = sit(client)
        new.concede()
        with pytest.raises(RolledBack):
            next(feed)
        with pytest.raises(RolledBack):
            next(client.feed(after_cursor=news[-1].cursor))
        for resumed in (client.feed(after_cursor=news[8].cursor), client.feed(9)):
            assert [item.game.game_id for item in islice(resumed, 5)] == [new.game_id] * 5
        assert len(list(client.games(own=True))) == 4

        moving.concede()
        assert moving.verify().sound
        with pytest.raises(Denied):
            client.judge(moving.game_id, judge).open()
        with cluster.store() as store:
            rows = store.log.rows(moving.game_id)
        assert [row.originator_version for row in rows] == [*range(1, 7)]
    assert metric(node, "gyoji_rollbacks_total") == 4
    assert "the log has lost moves of a game" in node.log


@pytest.mark.parametrize("lost", ["a move", "a revocation"])
async def test_a_restore_is_noticed_although_the_backup_is_newer_than_the_last_look(site, lost):
    api = await site.start()
    player, token = await api.sheep(), site.judge()
    await api.node.log_tail.look()
    with (
        closing(sqlite3.connect(site.data / "gyoji.sqlite")) as file,
        closing(sqlite3.connect(":memory:")) as backup,
    ):
        file.backup(backup)
        if lost == "a move":
            await player.move(CONCEDE)
        else:
            api.node.store.registry.revoke(Role.ROLE_JUDGE, "Kimura")
        backup.backup(file)
    await api.node.log_tail.look()
    assert (await player.game()).version == 2
    with fails("UNAUTHENTICATED") if lost == "a revocation" else nullcontext():
        await player.as_(token).OpenGame()
    with open_store(site.data) as store:
        assert len(store.registry.grants) == (lost == "a move")


def test_a_terminal_shows_the_table_that_took_the_number_of_a_lost_one(tmp_path):
    with Cluster("sqlite") as cluster, Client(cluster.addresses) as client:
        seat = sit(client)
        cluster.back_up()
        seat.play(card("merge"))
        where = ("--server", cluster.addresses[0], "--data", tmp_path)
        sitting = ("--join", seat.game_id, "--token", seat.token)
        with Terminal("play", "sheep", *sitting, *where) as player:
            player.read_until("Which sheep do you merge?")
            cluster.restore()
            with pytest.raises(RolledBack):
                seat.play(first(seat.game))
            other = seat.play(card("duplicate")).game
            assert (other.version, other.choice.prompt[:5]) == (3, "Which")
            player.type("1\nquit\n")
            player.read_until("The server has lost the latest moves")
            player.read_until(other.choice.prompt)
