"""What the costliest requests take of a node: its processor, its memory and its event loop."""

import argparse
import asyncio
import gzip
import json
import random
from contextlib import AsyncExitStack, aclosing, suppress
from pathlib import Path

import grpc
import uvloop

from tests.benchmarks.hosting import cpu_seconds, new_server, peak_megabytes
from tests.benchmarks.stored import play
from tests.service.api import CONCEDE, METHODS, Failure, connect, request_for, take
from tests.service.server.transport import raw
from tests.service.server.transport.raw import MIB

JSON_SEATS = b'{"seats":[' + b"{}," * 1_390_000 + b"{}]}"


async def json_seats(server, api):
    yield
    data = raw.request("CreateGame", gzip.compress(JSON_SEATS), content_encoding="gzip")
    await raw.exchange(server.http_port, data)


async def binary_receipts(server, api):
    yield
    with suppress(Failure):
        await api.VerifyRecord(raw.empty_entries("VerifyRecord", "receipts", 2_000_000))


async def gzipped_grpc_200(server, api):
    """At once, each 4 KB on the wire."""
    send = api.channel.unary_unary(raw.path("CreateGame"))
    data = raw.empty_entries("CreateGame", "seats", 2_000_000)
    yield
    calls = (send(data, compression=grpc.Compression.Gzip) for _ in range(200))
    await asyncio.gather(*calls, return_exceptions=True)


async def gzip_members(server, api):
    yield
    data = raw.request("VerifyRecord", gzip.compress(b"") * 50_000, content_encoding="gzip")
    await raw.exchange(server.http_port, data)


async def long_headers(server, api):
    yield
    for n in range(10):
        data = raw.request("ListSigningKeys", accept_language=f"{n}," * 10 * MIB)
        with suppress(ConnectionError):
            await raw.exchange(server.http_port, data)


async def json_catalog(server, api):
    packs = [(await api.PutPack(pack=raw.wordy_pack(name))).hash for name in "ab"]
    asking = json.dumps({"kind": "animals", "packs": packs}).encode()
    yield
    answer = await raw.exchange(server.http_port, raw.request("ListCards", asking))
    assert answer.status == 200


async def unread_exports_300(server, api):
    packs = [(await api.PutPack(pack=raw.wordy_pack(name))).hash for name in "ab"]
    player, _ = await api.animals(packs=packs)
    await player.move(CONCEDE)
    yield
    async with AsyncExitStack() as stack:
        slow = await stack.enter_async_context(connect(server.address, options=raw.SMALL_WINDOW))
        exports = [player.at(slow).ExportRecord() for _ in range(300)]
        for export in exports:
            stack.push_async_callback(export.aclose)
        await asyncio.gather(*map(anext, exports))
        await asyncio.sleep(1)


async def long_game(server, api):
    """The seats of a game of 1,500 commits or a few more."""
    seats, dice = await api.animals(seed="1", policy={"hold_record": True}), random.Random(1)
    judge = seats[0].as_(server.grant("judge", "Kimura"))
    while await play(seats, dice) and (await seats[0].game()).version < 1500:
        await judge.ApplyRemedy(remedy={"reason": "Again.", "rewind": {"before_version": 4}})
    return seats


async def resuming_watchers_1000(server, api):
    """Each resumes from 4 to 13 versions before the end of a long game."""
    seats = await long_game(server, api)
    version = (await seats[0].game()).version

    async def resume(back):
        async with aclosing(seats[0].as_("").WatchGame(after_version=version - back)) as updates:
            await take(updates, back)

    yield
    await asyncio.gather(*(resume(4 + watcher % 10) for watcher in range(1000)))


async def list_commits_1000(server, api):
    """Each reads all the pages of a long game."""
    seats = await long_game(server, api)

    async def callers(count):
        for _ in range(count):
            page = await seats[0].ListCommits()
            while page.next_page_token:
                page = await seats[0].ListCommits(page_token=page.next_page_token)

    yield
    await asyncio.gather(*(callers(100) for _ in range(10)))


async def every_field(server, api):
    """Each list and text of each call in turn, at sizes up to the largest message."""
    judge = server.grant("judge", "Kimura")
    player, _ = await api.animals()
    waiting = await api.CreateGame(animals={})
    usual = {
        "CreateGame": {"animals": {}},
        "JoinGame": {"game_id": waiting.game_id, "invite": waiting.invites[0]},
        "CheckDeck": {"options": {"animals": {}}},
        "CheckPack": {"pack": {"kind": "animals"}},
        "PutPack": {"pack": {"kind": "animals"}},
        "ListCards": {"kind": "animals"},
    }
    yield
    for name, method in METHODS.items():
        if method.server_streaming:
            continue
        about = {"game_id": player.game_id} if "game_id" in method.input_type.fields_by_name else {}
        token = judge if name == "ApplyRemedy" else player.token
        for route in _fields(method.input_type):
            for size in (4_000, 45_000, 900_000):
                request = request_for(name, **usual.get(name, about))
                _fill(request, route, size)
                with suppress(Failure):
                    await getattr(api, name)(request.SerializeToString(), token=token)


def _fields(message, depth=4):
    for field in message.fields:
        if field.message_type and field.message_type.GetOptions().map_entry:
            continue
        if field.is_repeated or field.type in (field.TYPE_STRING, field.TYPE_BYTES):
            yield [field]
        if field.message_type and depth > 1:
            yield from ([field, *rest] for rest in _fields(field.message_type, depth - 1))


def _fill(message, route, size):
    *parents, field = route
    for parent in parents:
        message = getattr(message, parent.name)
        message = message.add() if parent.is_repeated else message
    if field.message_type:
        one = type(message)(**{field.name: [{}]}).SerializeToString()
        message.MergeFromString(one * size)
    elif field.is_repeated:
        getattr(message, field.name).extend(["a" if field.type == field.TYPE_STRING else 1] * size)
    else:
        setattr(
            message,
            field.name,
            ("a\n" if field.type == field.TYPE_STRING else b"a\n") * (size // 2),
        )


CASES = [
    json_seats,
    binary_receipts,
    gzipped_grpc_200,
    gzip_members,
    long_headers,
    json_catalog,
    unread_exports_300,
    resuming_watchers_1000,
    list_commits_1000,
    every_field,
]


async def measure(server, case):
    pid, waits, over = server.process.pid, [], asyncio.Event()

    async def probe():
        """In the server's own time, so that a busy machine or client adds little."""
        while not over.is_set():
            before = loop_seconds(pid)
            await raw.health(server.http_port)
            waits.append(loop_seconds(pid) - before)
            await asyncio.sleep(0.01)

    async with connect(server.address) as api:
        steps = case(server, api)
        await anext(steps)
        forget_peak(pid)
        memory, cpu = peak_megabytes(pid), cpu_seconds(pid)
        probing = asyncio.create_task(probe())
        await anext(steps, None)
        await asyncio.sleep(0.2)
        over.set()
        await probing
    return {
        "benchmark": case.__name__,
        "cpu_seconds": round(cpu_seconds(pid) - cpu, 2),
        "loop_held_ms": round(max(waits) * 1000),
        "growth_mb": peak_megabytes(pid) - memory,
    }


def forget_peak(pid):
    Path(f"/proc/{pid}/clear_refs").write_text("5")


def loop_seconds(pid):
    return cpu_seconds(f"{pid}/task/{pid}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help="All, unless some are named.")
    chosen = parser.parse_args().cases
    for case in CASES:
        if not chosen or case.__name__ in chosen:
            with new_server("sqlite") as (server, _):
                print(json.dumps(uvloop.run(measure(server.start(), case))), flush=True)


if __name__ == "__main__":
    main()
