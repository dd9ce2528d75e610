"""Stored animals games: their size, replaying and verifying them, and late moves against early."""

import argparse
import asyncio
import json
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from gyoji.store.v1.store_pb2 import Role
from gyoji_domain.audit.verify import verify_links
from gyoji_service.server.node import open_node
from gyoji_service.server.settings import Limits, Settings
from gyoji_service.store import open_store
from tests.benchmarks.hosting import DECKS
from tests.service.api import NodeApi
from tests.support.servers import GYOJI

UNLIMITED = Limits(calls_per_second=10**6)


async def play(seats, dice):
    """Random moves, and the processor time that each took the node."""
    costs, game = [], await seats[0].game()
    while game.waiting_for:
        mover = seats[game.waiting_for[0]]
        command = dice.choice((await mover.game()).legal_actions).command
        started = time.process_time()
        game = (await mover.SubmitCommand(expected_version=game.version, command=command)).game
        costs.append(time.process_time() - started)
    return costs


async def store_games(data, games):
    dice = random.Random(1)
    async with open_node(Settings(data, limits=UNLIMITED)) as node:
        api = NodeApi(node)
        tables = [await api.animals(dice.choices(DECKS, k=2), seed=str(n)) for n in range(games)]
        played = await asyncio.gather(*(play(t, random.Random(n)) for n, t in enumerate(tables)))
        await node.read_models.need_the_latest()
    return sum(map(len, played))


async def early_and_late(data, games=10, laps=10):
    """Games that a judge rewinds at each end, so that the history grows and the table does not."""
    dice, early, late, versions = random.Random(1), [], [], []
    async with open_node(Settings(data, limits=UNLIMITED)) as node:
        token = node.store.registry.grant(Role.ROLE_JUDGE, "Kimura")
        for game in range(games):
            seats = await NodeApi(node).animals(seed=str(game), policy={"hold_record": True})
            early += await play(seats, dice)
            for _ in range(laps - 1):
                rewind = {"reason": "Again.", "rewind": {"before_version": 4}}
                await seats[0].as_(token).ApplyRemedy(remedy=rewind)
                costs = await play(seats, dice)
            late += costs
            versions.append((await seats[0].game()).version)
    return {
        "long_game_commits": round(statistics.mean(versions)),
        "early_move_us": round(statistics.median(early) * 1e6),
        "late_move_us": round(statistics.median(late) * 1e6),
    }


def per_second(moves, work, seconds):
    started, rounds = time.perf_counter(), 0
    while not rounds or time.perf_counter() - started < seconds:
        assert work()
        rounds += 1
    return round(rounds * moves / (time.perf_counter() - started))


def start_up_ms(*arguments):
    times = []
    for _ in range(7):
        started = time.perf_counter()
        subprocess.run([*GYOJI, *arguments], check=True, capture_output=True)
        times.append(time.perf_counter() - started)
    return round(statistics.median(times) * 1000)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=4)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "data"
        moves = asyncio.run(store_games(data, args.games))
        size = sum(path.stat().st_size for path in data.glob("gyoji.sqlite*"))
        with open_store(data) as store:
            ids = [*store.games.row_counts()]
            rows = sum(row.message.ByteSize() for game in ids for row in store.log.rows(game))

            def verify(game):
                return verify_links(
                    game, store.games.links(game), store.packs.get, "en", reveal=True
                ).sound

            figures = {
                "benchmark": "stored",
                "moves_a_game": round(moves / args.games),
                "row_bytes_a_game": rows // args.games,
                "file_bytes_a_game": size // args.games,
                "replayed_per_s": per_second(
                    moves, lambda: all(map(store.games.load, ids)), args.seconds
                ),
                "verified_per_s": per_second(moves, lambda: all(map(verify, ids)), args.seconds),
            }
        figures |= asyncio.run(early_and_late(data))
    figures["help_ms"] = start_up_ms("--help")
    figures["deck_show_ms"] = start_up_ms("deck", "show", "ocean")
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
