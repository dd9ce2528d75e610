"""Start-up, a lobby page and a cold load, with 10,000 and then 100,000 stored games.

The games are listed sheep games of four commits, nine in ten finished, put straight into the log.
"""

import argparse
import asyncio
import json
import random
import statistics
import time

import psycopg

from gyoji.api.v1.envelopes_pb2 import Options
from gyoji.api.v1.game_pb2 import GAME_STATUS_RUNNING
from gyoji.api.v1.record_pb2 import Commit, Creation
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.engine.match import referee
from gyoji_domain.engine.match.match import Match
from gyoji_domain.games import GAMES
from gyoji_service.store import open_store
from gyoji_service.store.read_models.index import Index
from gyoji_service.store.snapshot import chained
from tests.benchmarks.hosting import milliseconds_at, new_server, peak_megabytes
from tests.service.api import connect

RULES = GAMES["sheep"]()


def game_id(number):
    return "".join(random.Random(number).choices("abcdefghijklmnopqrstuvwxyz", k=20))


def rows_of_game(number):
    creation = Creation(
        game_id=game_id(number),
        options=wrap(Options(), RULES.options),
        revision=RULES.revision,
        seed=number.to_bytes(32),
        seats=[{}],
        policy={"listed": True},
    )
    match, step = Match(creation, RULES), None
    for version in range(4):
        commit = Commit(time_ms=1, actor={"seat": 0} if version else {"organiser": True})
        if version == 0:
            wrap(commit.action, creation)
        elif version == 1:
            commit.action.join.SetInParent()
        elif not match.waiting_for:
            return
        elif version == 3 and number % 10:
            commit.action.command.concede.SetInParent()
        else:
            wrap(commit.action.command, RULES.legal(match.state, 0)[0])
        referee.decide(match, commit, past=None)
        step, row = chained(match, commit, step)
        yield row


def fill(data, url, numbers):
    with open_store(data, url) as store:
        for start in numbers[::500]:
            store.log.append([row for n in range(start, start + 500) for row in rows_of_game(n)])
        Index(store).catch_up()


async def median_ms(calls):
    seconds = []
    for call in calls:
        started = time.perf_counter()
        await call
        seconds.append(time.perf_counter() - started)
    return milliseconds_at(0.5, seconds)


async def measure(server, games):
    starts = []
    for _ in range(5):
        server.stop()
        started = time.perf_counter()
        server.start()
        starts.append(time.perf_counter() - started)
    cold = map(game_id, random.Random(1).sample(range(games), 500))
    async with connect(server.address) as api:
        pages = (api.ListGames(status=GAME_STATUS_RUNNING) for _ in range(200))
        return {
            "games": games,
            "start_ms": round(statistics.median(starts) * 1000),
            "lobby_page_ms": await median_ms(pages),
            "cold_load_ms": await median_ms(api.GetGame(game_id=game) for game in cold),
            "peak_mb": peak_megabytes(server.process.pid),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", choices=("sqlite", "postgres"), default="sqlite")
    args = parser.parse_args()
    with new_server(args.db) as (server, url):
        server.start()
        for numbers in (range(10_000), range(10_000, 100_000)):
            server.stop()
            fill(server.data, url, numbers)
            if args.db == "postgres":  # As autovacuum would, in a store that took months to fill.
                with psycopg.connect(url) as connection:
                    connection.execute("ANALYZE")
            figures = asyncio.run(measure(server, numbers.stop))
            print(json.dumps({"benchmark": "scale", "db": args.db, **figures}), flush=True)


if __name__ == "__main__":
    main()
