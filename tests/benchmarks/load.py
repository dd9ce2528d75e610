"""Animals games against a real server, through the SDK, with both seats kept up to date.

Each game has one random move in flight, and the next is sent when both seats have its result.
Latency runs from sending a move to its durable answer. Creating and joining are timed, not counted.
"""

import argparse
import asyncio
import json
import random
import time

import uvloop

from gyoji_client import AsyncClient
from tests.benchmarks.hosting import DECKS, cpu_seconds, milliseconds_at, new_server


async def play_games(client, dice, latencies):
    while True:
        created = await client.create_game("animals")
        seats = [await client.join(created, i, deck=dice.choice(DECKS)) for i in created.invites]
        await seats[0].wait()
        while not seats[0].finished:
            number = seats[0].game.waiting_for[0]
            mover, other = seats[number], seats[1 - number]
            action = dice.choice(mover.game.legal_actions)
            sent = time.perf_counter()
            await mover.play(action)
            latencies.append(time.perf_counter() - sent)
            await other.wait()


async def measure(server, args):
    latencies = []

    def sample():
        return (
            time.perf_counter(),
            len(latencies),
            cpu_seconds(server.process.pid),
            time.process_time(),
        )

    async with (
        AsyncClient(server.address, stream=not args.unary, omit=args.omit) as client,
        asyncio.TaskGroup() as group,
    ):
        tables = [
            group.create_task(play_games(client, random.Random(table), latencies))
            for table in range(args.games)
        ]
        await asyncio.sleep(args.warmup)
        before = sample()
        await asyncio.sleep(args.seconds)
        after = sample()
        for table in tables:
            table.cancel()
    seconds, moves, server_cpu, driver_cpu = (b - a for a, b in zip(before, after, strict=True))
    return {
        "benchmark": "load",
        "db": args.db,
        "calls": "unary" if args.unary else "stream",
        "moves_per_s": round(moves / seconds),
        "p50_ms": milliseconds_at(0.5, latencies[before[1] : after[1]]),
        "p99_ms": milliseconds_at(0.99, latencies[before[1] : after[1]]),
        "server_cpu_us": round(server_cpu / moves * 1e6),
        "driver_cpu_us": round(driver_cpu / moves * 1e6),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", choices=("sqlite", "postgres"), default="sqlite")
    parser.add_argument("--unary", action="store_true")
    parser.add_argument("--omit", nargs="+", choices=("text", "view"), default=())
    parser.add_argument("--games", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--warmup", type=float, default=3)
    args = parser.parse_args()
    with new_server(args.db) as (server, _):
        print(json.dumps(uvloop.run(measure(server.start(), args))))


if __name__ == "__main__":
    main()
