"""Animals games against real servers, through the SDK, with both seats kept up to date.

Each game has one random move in flight, and the next is sent when both seats have its result.
Latency runs from sending a move to its durable answer. Creating and joining are timed, not counted.
With several nodes the games are dealt out among them, and `--apart` puts each game's second seat on
the next node. `--idle` adds a node that serves nobody, to show what following the log costs it.
"""

import argparse
import asyncio
import json
import random
import time
from collections import Counter
from contextlib import AsyncExitStack

import uvloop

from gyoji_client import AsyncClient
from tests.benchmarks.hosting import DECKS, cpu_seconds, metric, milliseconds_at, new_nodes


async def play_games(clients, dice, latencies, totals):
    while True:
        created = await clients[0].create_game("animals")
        seats = [
            await client.join(created, invite, deck=dice.choice(DECKS))
            for client, invite in zip(clients, created.invites, strict=True)
        ]
        await seats[0].wait()
        while not seats[0].finished:
            number = seats[0].game.waiting_for[0]
            mover, other = seats[number], seats[1 - number]
            action = dice.choice(mover.game.legal_actions)
            sent = time.perf_counter()
            answer = await mover.play(action)
            latencies.append(time.perf_counter() - sent)
            update = await other.wait()
            totals["moves"] += 1
            if totals["moves"] % 16 == 0:  # Weighing them all would slow the driver.
                parts = [p for u in (answer, update) for p in (u.game, u.receipt, *u.events)]
                totals["bytes"] += 16 * sum(part.ByteSize() for part in parts)


async def measure(started, database, args):
    latencies, totals = [], Counter()
    nodes, idle = started[: args.nodes], started[args.nodes :]

    def sample():
        return Counter(
            seconds=time.perf_counter(),
            moves=len(latencies),
            bytes=totals["bytes"],
            server=sum(cpu_seconds(node.process.pid) for node in nodes),
            idle_node=sum(cpu_seconds(node.process.pid) for node in idle),
            database=sum(map(cpu_seconds, database.processes())) if database else 0,
            driver=time.process_time(),
            groups=sum(metric(node, "gyoji_write_groups_total") for node in nodes),
        )

    async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
        clients = [
            await stack.enter_async_context(
                AsyncClient(node.address, stream=not args.unary, omit=args.omit)
            )
            for node in nodes
        ]
        tables = []
        for table in range(args.games):
            own = [clients[(table + seat * args.apart) % len(nodes)] for seat in (0, 1)]
            tables.append(
                group.create_task(play_games(own, random.Random(table), latencies, totals))
            )
        await asyncio.sleep(args.warmup)
        before = sample()
        await asyncio.sleep(args.seconds)
        after = sample()
        for table in tables:
            table.cancel()
    used, measured = after - before, latencies[before["moves"] : after["moves"]]
    return {
        "benchmark": "load",
        "db": args.db,
        "nodes": args.nodes,
        "apart": args.apart,
        "calls": "unary" if args.unary else "stream",
        "omit": args.omit,
        "moves_per_s": round(used["moves"] / used["seconds"]),
        "p50_ms": milliseconds_at(0.5, measured),
        "p99_ms": milliseconds_at(0.99, measured),
        **{
            f"{part}_cpu_us": round(used[part] / used["moves"] * 1e6)
            for part in ("server", "idle_node", "database", "driver")
        },
        "bytes_a_move": round(used["bytes"] / used["moves"]),
        "moves_a_transaction": round(used["moves"] / used["groups"], 1),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", choices=("sqlite", "postgres"), default="sqlite")
    parser.add_argument("--nodes", type=int, default=1)
    parser.add_argument("--apart", action="store_true")
    parser.add_argument("--idle", action="store_true")
    parser.add_argument("--unary", action="store_true")
    parser.add_argument("--omit", nargs="+", choices=("text", "view"), default=())
    parser.add_argument("--games", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--warmup", type=float, default=3)
    args = parser.parse_args()
    with new_nodes(args.db, args.nodes + args.idle) as (nodes, database, _):
        print(json.dumps(uvloop.run(measure([node.start() for node in nodes], database, args))))


if __name__ == "__main__":
    main()
