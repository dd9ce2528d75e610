"""What signing adds to a move and to a record: the same games, played with and without it."""

import argparse
import asyncio
import json
import random
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from gyoji_client.keys import Signer, new_key
from gyoji_domain.audit.verify import verify_record
from gyoji_service.server.node import open_node
from gyoji_service.server.settings import Settings
from tests.benchmarks.stored import UNLIMITED
from tests.service.api import NodeApi
from tests.service.server.calls.test_signing import word


@contextmanager
def timed(costs):
    started = time.process_time()
    yield
    costs.append((time.process_time() - started) * 1e6)


async def play(api, seed, signed, found):
    created = await api.CreateGame(animals={}, seed=seed, policy={"signed_moves": signed})
    keys, seats, dice = [Signer(new_key()), Signer(new_key())], [], random.Random(seed)
    for seat, key in enumerate(keys):
        joining = {"public_key": key.public_key} if signed else {}
        proof = word(key, created.receipt, join=joining) if signed else None
        seats.append(await api.sit(created, seat, deck={"name": "ocean"}, signed=proof, **joining))
    game = await seats[0].game()
    while game.waiting_for:
        seat = game.waiting_for[0]
        shown = await seats[seat].GetGame()
        move = {"command": dice.choice(shown.game.legal_actions).command}
        if signed:
            with timed(found["client_us"]):
                move["signed"] = word(keys[seat], shown.receipt, seat, **move)
        with timed(found["server_us"]):
            game = (await seats[seat].SubmitCommand(expected_version=game.version, **move)).game
    record = b"".join([piece.chunk async for piece in seats[0].ExportRecord()])
    with timed(found["verify_us"]):
        assert verify_record(record).sound
    found["record_bytes"].append(len(record))
    found["commits"].append(game.version)


async def measure(data, games):
    found = {False: defaultdict(list), True: defaultdict(list)}
    async with open_node(Settings(data, limits=UNLIMITED)) as node:
        for game in range(games):
            for signed in found:
                await play(NodeApi(node), str(game), signed, found[signed])
    return {
        "signed" if signed else "unsigned": {k: round(statistics.median(v)) for k, v in of.items()}
        for signed, of in found.items()
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5)
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(asyncio.run(measure(Path(folder), parser.parse_args().games)), indent=2))
