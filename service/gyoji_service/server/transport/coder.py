"""Decoding requests and encoding answers: small ones on the event loop, large ones beside it."""

import asyncio
import hashlib
import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import DecodeError, Message

from gyoji_domain.engine.codec.payloads import readable
from gyoji_service.server.errors import ApiError, too_busy
from gyoji_service.server.jobs.shared import Parts, SharedResults
from gyoji_service.server.transport.decoding import Encoded, Format, check_size, decode
from gyoji_service.server.transport.routes import Route

SMALL_BYTES = 16 * 2**10
_WAITING_BYTES = 128 * 2**20
_JSON_BYTES = 64 * 2**20


class Coder:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "gyoji-coder")
        self._waiting_bytes = 0
        self._json: SharedResults[Parts] = SharedResults(_JSON_BYTES)

    @contextmanager
    def room_for(self, size: int) -> Iterator[None]:
        """For bytes of a large request that has yet to be decoded."""
        if self._waiting_bytes + size > _WAITING_BYTES:
            raise too_busy()
        self._waiting_bytes += size
        try:
            yield
        finally:
            self._waiting_bytes -= size

    async def decode(self, route: Route, request: Encoded) -> Message:
        kind, size = route.request_type, len(request.data)
        try:
            if size <= SMALL_BYTES and not request.compressed:
                return decode(kind, request)
            check_size(kind, size)
            with self.room_for(size):
                return await asyncio.wrap_future(self._thread.submit(decode, kind, request))
        except ApiError as error:
            # The frames hold what was inflated, and a cycle would keep them for a long time.
            raise route.count_failure(error).with_traceback(None) from None

    async def encode(self, response: Message, format: Format) -> bytes:
        binary = response.SerializeToString()
        if format == "proto":
            return binary
        if len(binary) <= SMALL_BYTES:
            return _as_json(response)

        async def written(known: Parts | None) -> Parts:
            return known or Parts(
                [await asyncio.wrap_future(self._thread.submit(_as_json, response))]
            )

        # Large answers are mostly pages and catalogs, which many callers ask for alike.
        key = (response.DESCRIPTOR.full_name, hashlib.sha256(binary).digest())
        async with self._json.using(key, written) as text:
            return text.parts[0]

    def forget_answers(self) -> None:
        self._json.clear()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


def _as_json(message: Message) -> bytes:
    try:
        fields = MessageToDict(message)
    except (TypeError, DecodeError):  # A list can have a game that is no longer installed.
        fields = MessageToDict(readable(message))
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode()
