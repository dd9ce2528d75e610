"""One node's memory while it holds many watchers and answers commands in the games they watch."""

import argparse
import asyncio
import json
import random
import time
from collections import Counter
from contextlib import AsyncExitStack

import uvloop

from gyoji_client import AsyncClient
from tests.benchmarks.hosting import DECKS, milliseconds_at, new_server, peak_megabytes
from tests.service.api import connect

CONNECTIONS = 100
MOVES_A_GAME = 8
OPENING_AT_ONCE = 1000


async def measure(server, watchers, games):
    dice, counts, latencies = random.Random(1), Counter(), []
    key = server.grant("host", "club")  # A stranger may not have so many streams.

    async def watch(api, game_id):
        stream = api.WatchGame(game_id=game_id, after_version=3, token=key)
        await anext(stream)  # The first heartbeat.
        counts["open"] += 1
        async for message in stream:
            counts["updates"] += message.HasField("game")

    async def play(tables):
        for _ in range(MOVES_A_GAME):
            for seats in tables:
                mover = seats[max(seats, key=lambda s: s.game.version).game.waiting_for[0]]
                action = dice.choice((await mover.refresh()).legal_actions)
                sent = time.perf_counter()
                await mover.play(action)
                latencies.append(time.perf_counter() - sent)

    async def until(name, count):
        while counts[name] < count:  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    async with asyncio.timeout(600), AsyncExitStack() as stack, asyncio.TaskGroup() as group:
        client = await stack.enter_async_context(AsyncClient(server.address, stream=False))
        apis = [
            await stack.enter_async_context(connect(server.address)) for _ in range(CONNECTIONS)
        ]
        tables = []
        for _ in range(games):
            created = await client.create_game("animals")
            tables.append(
                [await client.join(created, i, deck=dice.choice(DECKS)) for i in created.invites]
            )
        streams = []
        for n in range(watchers):
            game_id = tables[n % games][0].game_id
            streams.append(group.create_task(watch(apis[n % CONNECTIONS], game_id)))
            await until("open", n + 1 - OPENING_AT_ONCE)
        await until("open", watchers)
        await asyncio.gather(*(play(tables[n::8]) for n in range(8)))
        await until("updates", watchers * MOVES_A_GAME)
        for stream in streams:
            stream.cancel()
    return {
        "benchmark": "watchers",
        "watchers": watchers,
        "games": games,
        "commands": len(latencies),
        "updates": counts["updates"],
        "p99_ms": milliseconds_at(0.99, latencies),
        "peak_mb": peak_megabytes(server.process.pid),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--watchers", type=int, default=10_000)
    parser.add_argument("--games", type=int, default=1000)
    args = parser.parse_args()
    with new_server("sqlite") as (server, _):
        print(json.dumps(uvloop.run(measure(server.start(), args.watchers, args.games))))


if __name__ == "__main__":
    main()
