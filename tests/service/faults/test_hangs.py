"""Parts that freeze at the worst moment. The fault trial covers those that freeze at any."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg

from gyoji_client import Client
from tests.service.faults.cluster import PATIENCE_SECONDS
from tests.support.sdk_games import first, solitaire

# The test's own lock stops a node inside each kind of write that it makes.
WRITES = {
    "commit": ("gyoji_events", "INSERT INTO"),
    "heartbeat": ("gyoji_uptime", "UPDATE gyoji_uptime"),
    "read models": ("gyoji_progress", "UPDATE gyoji_progress"),
}


@contextmanager
def frozen_inside(cluster, node, write, cause):
    """Catch the node waiting for a lock, freeze it, and then let it have the lock."""
    table, statement = WRITES[write]
    waits = f"""SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'
        AND position('{statement}' IN query) > 0 AND pid <> pg_backend_pid()"""
    with psycopg.connect(cluster.db) as blocker:
        # A commit waits for ROW SHARE, and a heartbeat, which would come first, does not.
        mode = "ROW SHARE" if write == "commit" else "SHARE"
        blocker.execute(f"LOCK TABLE {table} IN {mode} MODE")
        cause()
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not cluster.postgres.run(cluster.db, waits):
            assert time.monotonic() < give_up
            time.sleep(0.01)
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
            with frozen_inside(two_nodes, victim, write, move):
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
