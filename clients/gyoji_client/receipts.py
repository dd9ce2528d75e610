"""Which receipts to accept, and their files: one proto-JSON `Receipt` a line, for `verify`."""

import logging
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from google.protobuf.json_format import MessageToJson
from google.protobuf.message import DecodeError, Message
from grpc import StatusCode
from platformdirs import user_data_path

from gyoji.api.v1.error_pb2 import Problem
from gyoji.api.v1.game_pb2 import Game
from gyoji.api.v1.record_pb2 import Receipt
from gyoji_client._signatures import is_signed
from gyoji_client.errors import GyojiError


def check_receipt(answer: Message, sent: Message | None) -> Receipt | None:
    """The answer's receipt, if any. Refuses one that would be no evidence, or false evidence.

    A verifier takes a kept receipt's request for its keeper's own, and so the key that signed it.
    """
    parts: Any = answer
    if "receipt" not in answer.DESCRIPTOR.fields_by_name:
        return None
    receipt: Receipt = parts.receipt
    game = parts.game if "game" in answer.DESCRIPTOR.fields_by_name else None
    is_a_write = sent is not None and "request_id" in sent.DESCRIPTOR.fields_by_name
    if game and game.imported and not (is_a_write or receipt.signature or receipt.revealing):
        return None  # The server only shows that game, and vouches for nothing.
    if not answer.HasField("receipt") and not (game and game.version):
        return None
    is_about_it = not game or _subject(game) == _subject(receipt)
    if not (is_about_it and is_signed(receipt)):
        raise _refusal(
            "BAD_RECEIPT", "that it has not signed, or of another version. Stop playing."
        )
    if (receipt.method or receipt.request) and not (sent and _repeats(receipt, sent)):
        why = (
            "for a request that you did not send. It changed yours, or is too old to understand it."
        )
        raise _refusal("WRONG_RECEIPT", why)
    return receipt


def _subject(about: Game | Receipt) -> tuple[str, str, int]:
    return about.game_id, about.seed_commitment, about.version


def _refusal(reason: str, why: str) -> GyojiError:
    message = f"The server gave a receipt {why} Keep your earlier receipts."
    return GyojiError(StatusCode.DATA_LOSS, Problem(reason=reason, message=message))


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


def usual_file(game_id: str) -> Path | None:
    """Where `gyoji play` keeps a game's receipts too, or None if they cannot be kept there."""
    data = Path(os.environ.get("GYOJI_DATA") or user_data_path("gyoji", False)).expanduser()
    try:
        data.mkdir(0o700, parents=True, exist_ok=True)
        (data / "receipts").mkdir(0o700, exist_ok=True)
        (file := receipts_file(data / "receipts", game_id)).touch(0o600)
    except OSError as error:  # The seat is taken by now, and must not be lost over this.
        logging.getLogger("gyoji_client").warning("Receipts are kept only in memory. %s", error)
        return None
    return file


def append_receipt(place: Path, receipt: Receipt) -> None:
    # Owner-only, since a receipt repeats its request, which can hold a deck list.
    flags = os.O_WRONLY | os.O_APPEND | os.O_CREAT
    with os.fdopen(os.open(receipts_file(place, receipt.game_id), flags, 0o600), "wb") as file:
        file.write(MessageToJson(receipt, indent=None).encode() + b"\n")
