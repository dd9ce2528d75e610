"""The fault test: clients play with clocks and bots while every kind of fault strikes in turn.

A long run: python -m tests.service.faults.trial --db postgres --seed 7
"""

import argparse
import asyncio
import json
import random
import sys
import time
from collections import Counter

import pytest

from gyoji.api.v1.record_pb2 import Commit
from gyoji_client import Client, GyojiError, Unavailable
from gyoji_domain.audit.verify import verify_links
from gyoji_service.store.errors import Damaged
from gyoji_service.store.uptime import OUTAGE_MS
from tests.service.faults.cluster import PATIENCE_SECONDS, Cluster
from tests.service.faults.tables import Tables
from tests.support.bits import change_row, flipped
from tests.support.sdk_games import FLOCK, first, solitaire

# Long enough to count as an outage, and to show in a clock if it were charged.
OUTAGE_SECONDS = OUTAGE_MS / 1000 + 0.5
SLACK_SECONDS = 0.75
"""For each outage: a heartbeat that was under way as it began may still count."""


class Trial:
    def __init__(self, cluster, seed):
        self.cluster = cluster
        self.dice = random.Random(seed)
        self.counts = Counter()
        self.slowest = Counter()
        self.tables = Tables(cluster.addresses, seed, self.counts)
        self.outages = []
        """The times at which nobody could move."""
        self.restores = []
        """From each backup's start to the end of its restore."""
        self.damaged = set()
        self.kinds = [self.kill, self.freeze_node, self.freeze_database, self.restore]
        self.kinds += [self.step_clock, self.fill_disk, self.flip_bit, self.vacuum]
        if cluster.postgres:
            self.kinds += [self.crash_database, self.silence]
        self._hours = 0

    async def run(self, faults, tables):
        async with asyncio.TaskGroup() as group:
            players = [group.create_task(self.tables.play(table)) for table in range(tables)]
            await asyncio.to_thread(self._strike, faults)
            self.tables.closing = True
            assert not (await asyncio.wait(players, timeout=2 * PATIENCE_SECONDS))[1]
        self._audit()
        seconds = {f"slowest_{name}_seconds": round(s, 1) for name, s in self.slowest.items()}
        return {**self.counts, "games": len(self.tables.ledgers), **seconds}

    def _strike(self, faults):
        """Every kind once, in a new order, and then all again."""
        hand = []
        for _ in range(faults):
            hand = hand or self.dice.sample(self.kinds, len(self.kinds))
            self._await("commands", self.dice.randint(3, 15))
            (fault := hand.pop())()
            began = time.monotonic()
            self.cluster.wait_for_health()
            for node in self.cluster.nodes:
                self._serves(node)
            self._took("recovery", began)
            self.counts.update(["faults", fault.__name__])
            print(self.counts["faults"], fault.__name__, file=sys.stderr)

    # The faults

    def kill(self):
        self._lose_a_node(self.cluster.killed)

    def freeze_node(self):
        self._lose_a_node(self.cluster.frozen)

    def freeze_database(self):
        self._lose_the_database(self.cluster.database_frozen())

    def crash_database(self):
        self._lose_the_database(self.cluster.database_crashed())

    def silence(self):
        self._lose_the_database(self.cluster.connections_silenced())

    def fill_disk(self):
        self._lose_the_database(self.cluster.disk_full())

    def restore(self):
        began = time.monotonic()
        self.cluster.back_up()
        self._await("commands", self.dice.randint(3, 15))
        self.cluster.restore()
        self.restores.append((began, time.monotonic()))

    def flip_bit(self):
        """In a game of its own, which each node must then serve as it was or refuse."""
        cluster = self.cluster
        with Client(self.dice.choice(cluster.addresses), patience=PATIENCE_SECONDS) as client:
            seat = solitaire(client, seed="restored", position=FLOCK, clock=600)
            for _ in range(self.dice.randint(1, 3)):
                seat.play(first(seat.game))
            version = seat.concede().game.version
            before = client.table(seat.game_id).get(version)
        row = seat.game_id, self.dice.randint(1, version)
        change_row(cluster.data, cluster.db, *row, lambda state: flipped(state, self.dice))
        self.damaged.add(seat.game_id)
        for node in cluster.nodes:
            with Client(node.address, patience=PATIENCE_SECONDS) as client:
                assert _unless_damaged(client.table(seat.game_id).get, version) in (before, None)
                if again := _unless_damaged(client.resume, seat.game_id, seat.token):
                    assert _unless_damaged(again.export) is None  # That reads every row anew.

    def vacuum(self):
        self.cluster.vacuum()

    def step_clock(self):
        # libfaketime shows a signal handler the true time, so ahead of it PostgreSQL's own timeouts
        # would never fire. Its clock steps both ways, but stays behind.
        offsets = (-1, 0) if self.cluster.postgres else (-1, 0, 1)
        self._hours = self.dice.choice([hours for hours in offsets if hours != self._hours])
        self.cluster.set_clock(self._hours)
        self._await("timeouts", 2)  # Clocks still run.

    def _lose_a_node(self, fault):
        node = self.dice.choice(self.cluster.nodes)
        others = [other for other in self.cluster.nodes if other is not node]
        with fault(node):
            began = time.monotonic()
            for other in others:
                self._serves(other)
                self._took("other_node", began)
            time.sleep(max(0, began + OUTAGE_SECONDS - time.monotonic()))
            if not others:
                self.outages.append((began, time.monotonic()))

    def _lose_the_database(self, fault):
        with fault:
            began = time.monotonic()
            self.cluster.wait_for_health(False)
            for node in self.cluster.nodes:
                with Client(node.address, timeout=PATIENCE_SECONDS, patience=0) as client:
                    try:
                        client.create_game("sheep")
                    except Unavailable as error:
                        assert error.reason == "STORE_UNAVAILABLE"  # noqa: PT017
                    else:
                        raise AssertionError("A game was stored during an outage.")
            self._took("unavailable", began)
            time.sleep(max(0, began + OUTAGE_SECONDS - time.monotonic()))
            self.outages.append((began, time.monotonic()))

    def _serves(self, node):
        with Client(node.address, patience=PATIENCE_SECONDS) as client:
            client.create_game("sheep", expires_after=1)
            list(client.games())

    def _await(self, count, more):
        goal, give_up = self.counts[count] + more, time.monotonic() + PATIENCE_SECONDS
        while self.counts[count] < goal:
            assert time.monotonic() < give_up, f"There are no more {count}."
            time.sleep(0.01)

    def _took(self, name, began):
        self.slowest[name] = max(self.slowest[name], time.monotonic() - began)

    # What must be true afterwards

    def _audit(self):
        with self.cluster.store() as store:
            for game_id in self.damaged:
                with pytest.raises(Damaged):
                    store.games.load(game_id)
            for game_id in {*store.games.row_counts(), *self.tables.ledgers} - self.damaged:
                rows = store.log.rows(game_id)
                assert [row.originator_version for row in rows] == list(range(1, len(rows) + 1))
                links = [row.message.link for row in rows]
                assert (
                    not links
                    or verify_links(game_id, links, store.packs.get, "en", reveal=True).sound
                )
                self.counts["commits_checked"] += len(links)
                if ledger := self.tables.ledgers.get(game_id):
                    stored = [(Commit.FromString(link.commit), link.hash) for link in links]
                    self._check_moves(game_id, ledger, stored)
                    self._check_clocks(game_id, ledger, stored)

    def _check_moves(self, game_id, ledger, stored):
        bots = [plan.bot for commit, _ in stored[:1] for plan in commit.action.create.seats]
        moves = [
            (commit.version, digest, commit.actor.seat, str(commit.action.command))
            for commit, digest in stored
            if commit.action.HasField("command") and not bots[commit.actor.seat]
        ]
        if not self._meets_a_restore(ledger.began, ledger.ended):
            assert ledger.refusals == [], (game_id, ledger.refusals)
            assert ledger.watched == [(commit.version, digest) for commit, digest in stored], (
                game_id
            )
            assert sorted(move.fact for move in ledger.moves) == moves, game_id
        for move in ledger.moves:
            if move.fact not in moves:
                assert self._meets_a_restore(move.sent, move.answered), (game_id, move)
                self.counts["moves_lost_to_restores"] += 1

    def _check_clocks(self, game_id, ledger, stored):
        end = [(commit.version, digest) for commit, digest in stored[-1:]]
        if ledger.refusals or ledger.watched[-1:] != end:
            return  # A restore took back the end that its players saw, perhaps as they saw it.
        overlaps = (
            min(end, ledger.ended) - max(start, ledger.began) for start, end in self.outages
        )
        down = sum(seconds - SLACK_SECONDS for seconds in overlaps if seconds > SLACK_SECONDS)
        charged = sum(commit.charged_ms for commit, _ in stored) / 1000
        assert charged <= ledger.ended - ledger.began - down + SLACK_SECONDS, game_id
        assert stored[-1][0].action.HasField("time_out") == ledger.idle, game_id
        self.counts["games_through_an_outage"] += down > 0

    def _meets_a_restore(self, start, end):
        return any(start <= restored and backed_up <= end for backed_up, restored in self.restores)


def _unless_damaged(call, *arguments):
    try:
        return call(*arguments)
    except GyojiError as error:
        if error.reason != "DAMAGED":
            raise
        return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", choices=("sqlite", "postgres"), required=True)
    parser.add_argument("--faults", type=int, default=50)
    parser.add_argument("--tables", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    started = time.monotonic()
    with Cluster(args.db, may_set_clock=True) as cluster:
        counts = asyncio.run(Trial(cluster, args.seed).run(args.faults, args.tables))
    print(json.dumps({"db": args.db, **counts, "seconds": round(time.monotonic() - started)}))


if __name__ == "__main__":
    main()
