"""The server's processor time to create a game, join it, follow it from both seats and end it."""

import argparse
import asyncio
import json
import random

import uvloop

from gyoji_client import AsyncClient
from tests.benchmarks.hosting import DECKS, cpu_seconds, new_server


async def set_up_games(client, dice, ended):
    while True:
        created = await client.create_game("animals")
        seats = [await client.join(created, i, deck=dice.choice(DECKS)) for i in created.invites]
        await seats[0].wait()
        await seats[1].concede()
        await seats[0].wait()
        ended.append(created.game_id)


async def measure(server, args):
    ended = []
    async with AsyncClient(server.address) as client, asyncio.TaskGroup() as group:
        tables = [
            group.create_task(set_up_games(client, random.Random(table), ended))
            for table in range(args.games)
        ]
        await asyncio.sleep(args.warmup)
        games, cpu = len(ended), cpu_seconds(server.process.pid)
        await asyncio.sleep(args.seconds)
        games, cpu = len(ended) - games, cpu_seconds(server.process.pid) - cpu
        for table in tables:
            table.cancel()
    return {"benchmark": "set_up", "games": games, "server_cpu_us": round(cpu / games * 1e6)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--warmup", type=float, default=3)
    args = parser.parse_args()
    with new_server("sqlite") as (server, _):
        print(json.dumps(uvloop.run(measure(server.start(), args))))


if __name__ == "__main__":
    main()
