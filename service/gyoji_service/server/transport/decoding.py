"""Reading a request, in time and memory that are bounded before any of it is built."""

import zlib
from typing import Any, Literal, NamedTuple

from google.protobuf import json_format
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import DecodeError, Message

from gyoji_service.server.errors import exhausted, undecodable
from gyoji_service.server.settings import MAX_MESSAGE_BYTES

Format = Literal["proto", "json"]

MAX_VALUES = 50_000
"""Fields and items of lists, at any depth. An empty one is two bytes to send, and not to hold."""

_USUAL_BYTES = 64 * 2**10
_WATCH_BYTES = 4 * 2**10  # The request is held for as long as its stream is open.
_DECK_BYTES = 2**20
_BYTES = {
    "WatchGameRequest": _WATCH_BYTES,
    "WatchFeedRequest": _WATCH_BYTES,
    "HealthCheckRequest": _WATCH_BYTES,
    "CreateGameRequest": _DECK_BYTES,
    "JoinGameRequest": _DECK_BYTES,
    "CheckDeckRequest": _DECK_BYTES,
    "CheckPackRequest": MAX_MESSAGE_BYTES,
    "PutPackRequest": MAX_MESSAGE_BYTES,
    "VerifyRecordRequest": MAX_MESSAGE_BYTES,
    "ReplayRecordRequest": MAX_MESSAGE_BYTES,
    "ExplainEventRequest": MAX_MESSAGE_BYTES,
    "ExportPageRequest": MAX_MESSAGE_BYTES,
    "ReviewGameRequest": MAX_MESSAGE_BYTES,
    "ReviewMoveRequest": MAX_MESSAGE_BYTES,
    "GetPositionRequest": MAX_MESSAGE_BYTES,
}

_VARINT, _FIXED_64, _LENGTH_DELIMITED, _FIXED_32 = 0, 1, 2, 5
_FIXED_BYTES = {_FIXED_64: 8, _FIXED_32: 4}
_PAYLOAD = "google.protobuf.Any.value"
_TEXTS = (FieldDescriptor.TYPE_STRING, FieldDescriptor.TYPE_BYTES)


class Encoded(NamedTuple):
    """A request as it arrived."""

    data: bytes
    format: Format = "proto"
    compressed: bool = False
    """With gzip or deflate."""


def check_size(kind: type[Message], size: int) -> None:
    if size > (limit := _byte_limit(kind)):
        raise exhausted("TOO_LARGE", f"A {kind.__name__} can take {limit} bytes. Send less.")


def decode(kind: type[Message], request: Encoded) -> Message:
    """Raises ApiError."""
    try:
        data = _inflated(request.data, _byte_limit(kind)) if request.compressed else request.data
        check_size(kind, len(data))
        if len(data) > MAX_VALUES and _values(kind, data, request.format) > MAX_VALUES:
            raise exhausted("TOO_LARGE", f"A request can hold {MAX_VALUES} values. Send fewer.")
        if request.format == "proto":
            return kind.FromString(data)
        # A misspelt field is an error, not something to ignore in silence.
        return json_format.Parse(data, kind(), ignore_unknown_fields=False)
    except (DecodeError, json_format.ParseError, ValueError, RecursionError, zlib.error) as error:
        detail = str(error)
    # Out here, so that the refusal does not keep the parser's frames and what they built.
    raise undecodable(kind.__name__, detail)


def _byte_limit(kind: type[Message]) -> int:
    return _BYTES.get(kind.__name__, _USUAL_BYTES)


def _inflated(data: bytes, limit: int) -> bytes:
    """At most one byte over the limit."""
    stream = zlib.decompressobj(wbits=zlib.MAX_WBITS | 32)  # Either header.
    inflated = stream.decompress(data, limit + 1)
    if len(inflated) <= limit and (not stream.eof or stream.unused_data):
        raise ValueError("It must be one whole compressed stream.")
    return inflated


def _values(kind: type[Message], data: bytes, format: Format) -> int:
    """Counting stops soon after the limit."""
    return _json_values(data) if format == "json" else _proto_values(kind.DESCRIPTOR, data)


def _json_values(data: bytes) -> int:
    """Outside strings, each value follows a comma or an opening bracket."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    # A field is at most two strings, so four quotation marks.
    if (fields := unescaped.count(b'"') // 4) > MAX_VALUES:
        return fields
    structure = b"s".join(unescaped.split(b'"')[::2]).translate(None, b" \t\r\n")
    return sum(map(structure.count, b",[{")) - sum(map(structure.count, (b"[]", b"{}")))


def _proto_values(root: Any, data: bytes) -> int:
    """Protobuf's parser has no such limit, and builds 200 MB from 4 MiB without letting go of
    the interpreter. This reads only the wire format, which no version of it changes."""
    count, messages = 0, [(root, 0, len(data))]
    while messages:
        message, at, end = messages.pop()
        while at < end and count <= MAX_VALUES:
            count += 1
            tag, at = _varint(data, at)
            if tag & 7 == _VARINT:
                _, at = _varint(data, at)
            elif tag & 7 in _FIXED_BYTES:
                at += _FIXED_BYTES[tag & 7]
            elif tag & 7 == _LENGTH_DELIMITED:
                length, start = _varint(data, at)
                at = start + length
                field = message.fields_by_number.get(tag >> 3 & 0x1FFFFFFF)
                if field and field.message_type:
                    messages.append((field.message_type, start, at))
                elif field and (field.type not in _TEXTS or field.full_name == _PAYLOAD):
                    count += length  # Packed numbers, or a game's own message: a byte or more each.
            else:
                raise DecodeError("It has a field of no known wire type.")
    return count


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for place, byte in enumerate(data[at : at + 10]):
        value |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            return value, at + place + 1
    raise DecodeError("It is cut short.")
