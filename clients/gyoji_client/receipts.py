"""Which receipts to accept, and their files: one proto-JSON `Receipt` a line, for `verify`."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from google.protobuf.json_format import MessageToJson
from google.protobuf.message import DecodeError, Message
from grpc import StatusCode

from gyoji.api.v1.error_pb2 import Problem
from gyoji.api.v1.record_pb2 import Receipt
from gyoji_client.errors import GyojiError


def check_receipt(answer: Message, sent: Message | None) -> None:
    """Refuse a receipt for any request but the one sent.

    A verifier takes a kept receipt's request for its keeper's own, and so the key that signed it.
    """
    receipt = getattr(answer, "receipt", None)
    if receipt and (receipt.method or receipt.request) and not (sent and _repeats(receipt, sent)):
        message = (
            "The server gave a receipt for a request that you did not send."
            " It changed yours, or is too old to understand it. Keep your earlier receipts."
        )
        raise GyojiError(StatusCode.DATA_LOSS, Problem(reason="WRONG_RECEIPT", message=message))


def _repeats(receipt: Receipt, sent: Message) -> bool:
    expected: Any = type(sent)()
    expected.CopyFrom(sent)
    expected.DiscardUnknownFields()
    for field in ("request_id", "invite", "seen", "omit"):
        if field in sent.DESCRIPTOR.fields_by_name:
            expected.ClearField(field)
    try:
        repeated = type(sent).FromString(receipt.request)
    except DecodeError:
        return False
    return (f"{receipt.method}Request", repeated) == (sent.DESCRIPTOR.name, expected)


def receipts_file(place: Path, game_id: str) -> Path:
    """The place itself or, if it is a folder, the game's own file in it."""
    return place / f"{quote(game_id, safe='')}.jsonl" if place.is_dir() else place


def append_receipt(place: Path, receipt: Receipt) -> None:
    # Owner-only, since a receipt repeats its request, which can hold a deck list.
    flags = os.O_WRONLY | os.O_APPEND | os.O_CREAT
    with os.fdopen(os.open(receipts_file(place, receipt.game_id), flags, 0o600), "wb") as file:
        file.write(MessageToJson(receipt, indent=None).encode() + b"\n")
