"""Parts that freeze at the worst moment. The fault trial covers those that freeze at any."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg

from gyoji_client import Client
from tests.service.faults.cluster import wait_until
from tests.support.sdk_games import first, solitaire

# The test's own lock stops a node inside each kind of write that it makes.
WRITES = {
    # Its row is in the way of the move's, until it is rolled back.
    "commit": ("INSERT INTO gyoji_events VALUES ('{}', 3)", "gyoji_append($1"),
    "heartbeat": ("LOCK TABLE gyoji_uptime IN SHARE MODE", "UPDATE gyoji_uptime"),
    "read models": ("LOCK TABLE gyoji_progress IN SHARE MODE", "UPDATE gyoji_progress"),
}


@contextmanager
def frozen_inside(cluster, node, write, game_id, cause):
    """Catch the node waiting for a lock, freeze it, and then let it have the lock."""
    lock, statement = WRITES[write]
    waits = f"""SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'
        AND position('{statement}' IN query) > 0 AND pid <> pg_backend_pid()"""
    with psycopg.connect(cluster.db) as blocker:
        blocker.execute(lock.format(game_id))
        cause()
        wait_until(lambda: cluster.postgres.run(cluster.db, waits))
        with cluster.frozen(node):
            blocker.rollback()
            yield


def test_a_node_that_freezes_inside_a_write_holds_nobody_up(two_nodes):
    victim, survivor = two_nodes.nodes
    with (
        Client(victim.address) as one,
        Client(survivor.address) as other,
        ThreadPoolExecutor() as pool,
    ):
        for write in WRITES:
            seat, bystander = solitaire(one, clock=600), solitaire(other, clock=600)
            moves = []
            move = lambda: moves.append(pool.submit(seat.play, first(seat.game)))  # noqa: B023, E731
            with frozen_inside(two_nodes, victim, write, seat.game_id, move):
                bystander.play(first(bystander.game))
                list(other.games())
            assert moves[0].result().game.version == seat.get().version == 3


def test_sigterm_ends_a_node_whose_database_is_frozen(two_nodes):
    node = two_nodes.nodes[0]
    with Client(node.address, patience=0) as client, ThreadPoolExecutor() as pool:
        seat = solitaire(client)
        with two_nodes.database_frozen():
            pool.submit(seat.concede)
            assert node.stop() == 0
