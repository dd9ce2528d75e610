"""Writing to the terminal. Whatever a user wrote goes through `plain` or `printable` first."""

import errno
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from google.protobuf.message import Message
from rich.console import Console
from rich.markup import escape
from rich.segment import Segment, Segments
from rich.style import Style

STDOUT = Path("-")
Line = Iterable[tuple[str, str]]
"""Texts, each with its style."""

# Controls, line and paragraph separators, bidirectional overrides and lone surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")


console: Console = _Console(highlight=False, emoji=False)
error_console: Console = _Console(highlight=False, emoji=False, stderr=True, soft_wrap=True)


def printable(text: str) -> str:
    """The text on one line, with control characters spelt out. For `print` and `rich.text.Text`."""
    return _UNSAFE.sub(_spell, text)


def plain(text: str) -> str:
    """The same, with markup made harmless too. For `console.print` and table cells."""
    return escape(printable(text))


def save(data: bytes, file: Path, mode: int = 0o666) -> None:
    if file == STDOUT:
        sys.stdout.buffer.write(data)
        return
    with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode), "wb") as opened:
        opened.write(data)
    print(printable(f"Saved {file} ({len(data):,} bytes)."))


def print_lines(lines: Iterable[Line]) -> None:
    """Many times quicker than markup, and as safe."""
    segments = []
    for line in lines:
        segments += [Segment(printable(text), Style.parse(style)) for text, style in line]
        segments.append(Segment.line())
    console.print(Segments(segments), crop=False)


def enum_word(message: Message, field: str) -> str:
    """The field's value as a word, such as `running`. A newer server may send one with no name."""
    number: int = getattr(message, field)
    enum = message.DESCRIPTOR.fields_by_name[field].enum_type
    assert enum is not None
    if number not in enum.values_by_number:
        return f"unknown({number})"
    prefix = enum.values_by_number[0].name.removesuffix("UNSPECIFIED")
    word: str = enum.values_by_number[number].name.removeprefix(prefix).lower()
    return word


def _spell(found: re.Match[str]) -> str:
    return " " if found[0] in "\t\r\n" else f"<U+{ord(found[0]):04X}>"
