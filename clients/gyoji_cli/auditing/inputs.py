"""The files and options that the auditing commands take."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from google.protobuf.json_format import Parse, ParseError

from gyoji.api.common.v1.text_pb2 import Fault, Text
from gyoji.api.v1.record_pb2 import KeptReceipts, PlayerKey, Receipt
from gyoji_cli.arguments import pairs, read_file
from gyoji_cli.files import print_note
from gyoji_cli.output import printable
from gyoji_domain.audit.record_file import MAX_RECORD_BYTES
from gyoji_domain.audit.replay import OpenRecord
from gyoji_domain.audit.signatures import PUBLIC_KEY
from gyoji_domain.engine.errors import BadInput, fault_of
from gyoji_domain.engine.viewer import ALL_SEEING, Viewer
from gyoji_domain.parsing import MAX_SIZE, decode, quote

_NO_RECEIPT = Receipt()
_NOT_A_RECEIPT = Text(
    en="This is not a receipt. A receipt file has one whole receipt a line, as JSON.",
    ja="これはレシートではありません。レシートのファイルには、1行に1件ずつJSONで書きます。",
)
_MOST_LINES = 500_000
"""Of a receipt file. So many real receipts would not fit its size."""
_PART = re.compile(r"\{[^{}]*\}?|[^{\s][^{]*")
"""After a line that a crash cut short, the next receipt begins on the same line."""

A_RECORD = typer.Argument(metavar="FILE", help="A record, from `gyoji export`.")
RecordPath = Annotated[Path, A_RECORD]
Keys = Annotated[
    list[str] | None,
    typer.Option(
        "--server-key", metavar="HEX|FILE", help="A public key that you trust. Repeatable."
    ),
]
PlayerKeys = Annotated[
    list[str] | None,
    typer.Option(
        "--player-key",
        metavar="SEAT=HEX|FILE",
        help="A player's public key. Repeatable.",
    ),
]
ReceiptFiles = Annotated[
    list[str] | None,
    typer.Option(
        "--receipt",
        metavar="[SEAT=]FILE|DIR",
        help="Receipts that a player kept. Name the seat if you had them from it. Repeatable.",
    ),
]


def read_record(path: Path) -> bytes:
    if not path.exists() and re.fullmatch("[a-z2-7]{20}", str(path)):
        raise BadInput(
            f"This takes a record's file, not a game's id. Save one with `gyoji export {path}`."
        )
    return read_file(path, MAX_RECORD_BYTES)


def seat_in(record: OpenRecord, seat: int | None) -> Viewer:
    """With no seat, one who sees all."""
    seats = record.match.rules.seats
    if seat is not None and not 0 <= seat < seats:
        raise BadInput(f"There is no seat {seat}: this game has seats 0 to {seats - 1}.")
    return ALL_SEEING if seat is None else Viewer(seat)


def spare(output: Path, *evidence: Path) -> None:
    """Refuse to write over a file that is being read."""
    if output.exists() and any(map(output.samefile, evidence)):
        raise BadInput(f"Writing to {output} would destroy it. Name another file.")


def key_files(given: Sequence[str] | None) -> list[Path]:
    """A key is never taken for the name of a file, which someone else could have put there."""
    return [Path(key) for key in given or () if not _is_key(key) and Path(key).is_file()]


def read_keys(given: Sequence[str] | None) -> list[str]:
    """Each is a key, or a file of keys as `gyoji key show` prints them."""
    keys = []
    for key in given or ():
        if key_files([key]):
            found = decode(read_file(Path(key), MAX_SIZE), key).split()
            if not found or not all(map(_is_key, found)):
                message = "A key file has only public keys, each of 64 hexadecimal digits."
                raise BadInput(Fault(file=key, message=message))
            keys += found
        elif _is_key(key):
            keys.append(key)
        else:
            raise BadInput(
                f"{quote(key)} is not a public key, which is 64 hexadecimal digits, nor a file."
            )
    return keys


def read_player_keys(given: list[str] | None) -> list[PlayerKey]:
    keys = []
    for seat, key in pairs(given, "--player-key"):
        if not re.fullmatch("[0-9]{1,3}", seat):
            raise BadInput("--player-key takes a seat's number and its public key, as in 0=KEY.")
        keys += [PlayerKey(seat=int(seat), public_key=each) for each in read_keys([key])]
    return keys


def _is_key(text: str) -> bool:
    return bool(PUBLIC_KEY.fullmatch(text.strip().lower()))


def receipt_files(given: Sequence[str] | None) -> list[tuple[int | None, Path]]:
    """Each with its keeper's seat. A folder stands for the .jsonl files in it and below it."""
    files = []
    for seat, path in map(_seat_and_path, given or ()):
        if not (found := sorted(path.rglob("*.jsonl")) if path.is_dir() else [path]):
            raise BadInput(Fault(file=str(path), message="This folder has no .jsonl files."))
        files += [(seat, file) for file in found]
    return files


def _seat_and_path(text: str) -> tuple[int | None, Path]:
    """A file's own name never names a seat: whoever sent the file chose it."""
    named = re.fullmatch("([0-9]{1,3})=(.+)", text)
    if named and not Path(text).exists():
        return int(named[1]), Path(named[2]).expanduser()
    if "=" in text and not Path(text).exists():
        advice = "No such file. To say whose receipts they are, give a seat's number, as in 0=PATH."
        raise BadInput(Fault(file=text, message=advice))
    return None, Path(text)


def read_receipts(given: Sequence[str] | None) -> list[KeptReceipts]:
    """A line that is no receipt counts as an unsigned one, so that no keeper can stop an audit."""
    kept, faults = [], list[Fault]()
    for seat, path in receipt_files(given):
        found, fault = _receipts_in(path)
        kept.append(KeptReceipts(name=printable(str(path)), seat=seat, receipts=found))
        faults += filter(None, [fault])
    if faults and not any(receipt.signature for each in kept for receipt in each.receipts):
        raise BadInput(*faults)  # They would check nothing.
    for fault in faults:
        print_note(fault)
    for _, path in map(_seat_and_path, given or ()):
        if path.is_dir():
            _note_unread(path)
    return kept


def _receipts_in(path: Path) -> tuple[list[Receipt], Fault | None]:
    """One for each JSON object or other line, and the first thing that is wrong."""
    try:
        # A receipt is all ASCII, so this reads any Unicode, and no stray byte spoils another line.
        text = read_file(path, MAX_RECORD_BYTES).decode("ascii", "ignore").replace("\0", "")
        if max(map(text.count, "\n\r{")) > _MOST_LINES:
            raise BadInput(Fault(file=str(path), message=f"The limit is {_MOST_LINES:,} lines."))
    except BadInput as bad:
        return [_NO_RECEIPT], bad.faults[0]
    found = [
        (number, _receipt(part))
        for number, line in enumerate(re.split("\r\n?|\n", text), 1)
        for part in _PART.findall(line)
    ]
    fault = None if found else Fault(file=str(path), message="This file has no receipts.")
    if line := next((number for number, receipt in found if not receipt.signature), 0):
        fault = fault_of(_NOT_A_RECEIPT, file=str(path), line=line)
    return [receipt for _, receipt in found], fault


def _note_unread(folder: Path) -> None:
    """A player's receipts that were passed over in silence would leave less proved."""
    others = (path for path in folder.rglob("[!.]*") if path.suffix != ".jsonl" and path.is_file())
    if unread := sorted(str(path.relative_to(folder)) for path in others):
        names = ", ".join(map(quote, unread[:3])) + (", …" if unread[3:] else "")
        message = f"Only .jsonl files are read from a folder. These were left out: {names}."
        print_note(Fault(file=str(folder), message=message))


def _receipt(line: str) -> Receipt:
    with suppress(ParseError, RecursionError):
        if (receipt := Parse(line.strip(), Receipt())).game_id:
            return receipt
    return _NO_RECEIPT
