"""From what people type and save to the API's values."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any

import typer

from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.voice import Language

CHOSEN_LANGUAGE: ContextVar[Language] = ContextVar("language", default="en")
"""The command's --lang, for the faults and notes that are printed on its behalf."""


def _choose(language: Language) -> Language:
    CHOSEN_LANGUAGE.set(language)
    return language


Lang = Annotated[
    Language, typer.Option("--lang", envvar="GYOJI_LANG", callback=_choose, help="The language.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Kind = Annotated[
    str,
    typer.Argument(metavar="GAME", help="sheep, animals or an installed game.", show_default=False),
]
Packs = Annotated[
    list[Path] | None,
    typer.Option("--pack", metavar="FILE", help="A card pack of your own. Repeatable."),
]
Encoding = Annotated[
    str, typer.Option(metavar="NAME", help="For files that are not in Unicode, such as cp932.")
]

UINT32 = 2**32 - 1

_SECONDS = {"d": 86400, "h": 3600, "m": 60, "min": 60, "s": 1, "ms": 0.001}
_PART = r"(\d{1,8}(?:\.\d+)?)(ms|min|[dhms])"


def _numbered(letter: str, what: str) -> Callable[[object], int]:
    """Reads a number alone, or as it is shown: `e12` for an event and `v4` for a version."""

    def read(typed: object) -> int:
        text = unicodedata.normalize("NFKC", str(typed)).strip().lower().removeprefix(letter)
        if not re.fullmatch("[0-9]{1,10}", text) or int(text) > UINT32:
            raise typer.BadParameter(f"Give {what}, such as 12 or {letter}12.")
        return int(text)

    return read


event_number = _numbered("e", "an event's number")
_version_number = _numbered("v", "a version")


def event_option(purpose: str) -> Any:
    return typer.Option(parser=event_number, metavar="EVENT", help=purpose, show_default=False)


def output_option(purpose: str) -> Any:
    return typer.Option("--output", "-o", metavar="FILE", help=purpose)


def version_option(purpose: str) -> Any:
    return typer.Option(parser=_version_number, metavar="VERSION", help=purpose, show_default=False)


def length_of_time(text: str, bare_unit: str) -> timedelta:
    """`90s`, `1h30m`, or a number of `bare_unit`."""
    typed = "".join(unicodedata.normalize("NFKC", text).lower().split())
    if re.fullmatch(r"[\d.]+", typed):
        typed += bare_unit
    if not re.fullmatch(f"(?:{_PART}){{1,4}}", typed):
        raise BadInput(f'"{text}" is not a length of time. Write it as 30s, 10m, 2h or 7d.')
    return timedelta(seconds=sum(float(n) * _SECONDS[unit] for n, unit in re.findall(_PART, typed)))


def pairs(words: Iterable[str] | None, option: str) -> list[tuple[str, str]]:
    found = []
    for word in words or ():
        name, equals, value = word.partition("=")
        if not (name and equals):
            raise BadInput(f'{option} takes two things with = between them, not "{word}".')
        found.append((name, value))
    return found


def read_file(file: Path, limit: int) -> bytes:
    """Raises BadInput for a larger file."""
    with file.open("rb") as opened:
        data = opened.read(limit + 1)
    if len(data) > limit:
        raise BadInput(f"{file}: This is too large: the limit is {limit:,} bytes.")
    return data
