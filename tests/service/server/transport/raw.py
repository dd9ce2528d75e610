"""Requests that no SDK would send, and connections on which to send them by hand."""

import asyncio
import json
import struct
from contextlib import asynccontextmanager
from typing import NamedTuple

from tests.service.api import METHODS

MIB = 2**20
SMALL_WINDOW = [("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)]
"""For a gRPC client that takes in no more than it reads."""


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes


def path(method):
    return f"/{METHODS[method].containing_service.full_name}/{method}"


def head(method, length, content_type="application/json", **headers):
    headers = {"host": "gyoji", "content_type": content_type, "content_length": length, **headers}
    lines = [f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items()]
    return f"POST {path(method)} HTTP/1.1\r\n{''.join(lines)}\r\n".encode()


def request(method, body=b"{}", content_type="application/json", **headers):
    return head(method, len(body), content_type, **headers) + body


def watch(game_id):
    body = framed(json.dumps({"gameId": game_id}).encode())
    return request("WatchGame", body, "application/connect+json")


def framed(message, compressed=False):
    return struct.pack(">BI", compressed, len(message)) + message


def empty_entries(method, field, count):
    """The binary form of a request with that many empty items in a list."""
    return bytes([METHODS[method].input_type.fields_by_name[field].number << 3 | 2, 0]) * count


def wordy_pack(name, cards=1000):
    """About 700 bytes a card."""
    words = {"en": "x" * 330, "ja": "x" * 330}
    card = {"kind": "animal", "diet": "carnivore", "cost": 1, "attack": 1, "health": 1}
    listed = [
        {"id": f"{name}-{n}", "name": {"en": f"{name} {n}"}, "fact": words, **card}
        for n in range(cards)
    ]
    text = json.dumps({"id": name, "name": {"en": name}, "cards": listed})
    return {"kind": "animals", "file_name": "pack.json", "text": text}


class Connection:
    def __init__(self, reader, writer):
        self.reader = reader
        self.send = writer.write

    async def head(self):
        status, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        fields = (line.partition(": ") for line in lines)
        return int(status.split()[1]), {name.lower(): value for name, _, value in fields}

    async def chunk(self):
        return (await self.reader.readexactly(int(await self.reader.readline(), 16) + 2))[:-2]

    async def answer(self):
        status, headers = await self.head()
        body = await self.reader.readexactly(int(headers.get("content-length", 0)))
        while "transfer-encoding" in headers and (chunk := await self.chunk()):
            body += chunk
        return Answer(status, headers, body)

    async def rest(self):
        """Whatever comes before the server hangs up."""
        try:
            return await self.reader.read()
        except ConnectionError:
            return b""


@asynccontextmanager
async def connection(port, **options):
    async with asyncio.timeout(120):
        reader, writer = await asyncio.open_connection("127.0.0.1", port, **options)
        try:
            yield Connection(reader, writer)
        finally:
            writer.transport.abort()


async def exchange(port, data, **options):
    async with connection(port, **options) as opened:
        opened.send(data)
        return await opened.answer()


async def health(port):
    return (await exchange(port, b"GET /healthz HTTP/1.1\r\nhost: gyoji\r\n\r\n")).status
