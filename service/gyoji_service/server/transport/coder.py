"""Decoding requests and encoding answers: small ones on the event loop, large ones beside it."""

import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import DecodeError, Message

from gyoji_domain.engine.codec.payloads import readable
from gyoji_service.server.context import Call
from gyoji_service.server.errors import ApiError
from gyoji_service.server.jobs.shared import Parts, SharedResults
from gyoji_service.server.shares import Turns
from gyoji_service.server.transport.decoding import Encoded, Format, check_size, decode
from gyoji_service.server.transport.routes import SMALL_BYTES, Route

_JSON_BYTES = 64 * 2**20


class Coder:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "gyoji-coder")
        self._turns = Turns(1)
        self._json: SharedResults[Parts] = SharedResults(_JSON_BYTES)

    async def decode(self, route: Route, request: Encoded, call: Call) -> Message:
        kind, size = route.request_type, len(request.data)
        try:
            if size <= SMALL_BYTES and not request.compressed:
                return decode(kind, request)
            check_size(kind, size)
            with route.holding(call, size):
                start = partial(self._thread.submit, decode, kind, request)
                return await self._turns.run(call.party, start)
        except ApiError as error:
            # The frames hold what was inflated, and a cycle would keep them for a long time.
            raise route.count_failure(error).with_traceback(None) from None

    async def encode(self, route: Route, response: bytes, format: Format, call: Call) -> bytes:
        if format == "proto":
            return response
        if len(response) <= SMALL_BYTES:
            return _as_json(route, response)

        async def written(known: Parts | None) -> Parts:
            start = partial(self._thread.submit, _as_json, route, response)
            return known or Parts([await self._turns.run(call.party, start)])

        # Large answers are mostly pages and catalogs, which many callers ask for alike.
        key = (route.method.full_name, hashlib.sha256(response).digest())
        async with self._json.using(call.party, key, written) as text:
            return text.parts[0]

    def forget_answers(self) -> None:
        self._json.clear()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


def _as_json(route: Route, response: bytes) -> bytes:
    message = route.response_type.FromString(response)
    try:
        fields = MessageToDict(message)
    except (TypeError, DecodeError):  # A list can have a game that is no longer installed.
        fields = MessageToDict(readable(message))
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode()
