"""What holds for every part of a pack, whatever it means: sizes, numbers and clean text."""

import re
import unicodedata
from typing import Any

from google.protobuf.unknown_fields import UnknownFieldSet

from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.animals.cards.packs.place import Place, worded
from gyoji_domain.parsing.shorthand import Field

MAX_PACK_BYTES = 1024 * 1024
MAX_CARDS = 1000
"""In one pack."""
# These three count the built-in packs, so they must grow whenever those do.
MAX_PACKS = 33
MAX_CARDS_IN_GAME = 3100
MAX_BYTES_IN_GAME = 2_200_000
MAX_PARTS = 30_000
"""Cards, abilities, effects, amounts and so on, in one pack."""
MAX_LIST = 16
MAX_COUNTER_NAMES = 32
"""In one pack."""
MAX_NAME = 64
MAX_FACT = 400
MAX_NUMBER = 1000

# Controls, line and paragraph separators, surrogates, private use, and invisible formatting.
_UNPRINTABLE = frozenset(("Cc", "Zl", "Zp", "Cs", "Co", "Cf"))
_SPACES = re.compile(r"[ \t\n\xa0]+")


def tidy(message: Any) -> None:
    """Make text that looks the same be the same, however it was wrapped or composed."""
    for field, value in message.ListFields():
        if isinstance(value, str):
            clean = _SPACES.sub(" ", value).strip()
            # Composing a long run of accents takes quadratic time, and such text is refused anyway.
            if len(clean) <= 2 * MAX_FACT:
                clean = unicodedata.normalize("NFC", clean)
            setattr(message, field.name, clean)
        elif field.message_type:
            for part in value if field.is_repeated else (value,):
                tidy(part)


def check_limits(message: Any, at: Place) -> int:
    """Note whatever is over a limit, and count the message's parts."""
    if len(UnknownFieldSet(message)):
        at.fault("unknown_field")
    parts = 1
    for field, value in message.ListFields():
        if not field.is_repeated:
            parts += _check_value(field, value, at)
        elif len(value) > (most := MAX_CARDS if field.name == "cards" else MAX_LIST):
            (at / field.name).fault("long_list", count=len(value), most=most)
        else:
            for index, item in enumerate(value):
                parts += _check_value(field, item, at, f"[{index}]")
                if parts > MAX_PARTS:
                    break
    return parts


def _check_value(field: Field, value: Any, at: Place, index: str = "") -> int:
    if field.message_type:
        return check_limits(value, at / (field.name + index))
    problem = None
    if isinstance(value, str):
        problem = _text_problem(value, MAX_FACT if at.path.endswith(".fact") else MAX_NAME)
    elif field.enum_type:
        if value not in field.enum_type.values_by_number or (index and not value):
            problem = worded("unknown_value", kind=field.enum_type.name.lower())
    elif abs(value) > MAX_NUMBER:
        problem = worded("large_number", most=MAX_NUMBER)
    if problem is not None:
        (at / (field.name + index)).report(problem)
    return 0


def _text_problem(text: str, longest: int) -> Text | None:
    if len(text) > longest:
        return worded("long_text", count=len(text), most=longest)
    if not text.isprintable():
        for char in text:
            if unicodedata.category(char) in _UNPRINTABLE:
                return worded("invisible_character", code=ord(char))
    return None
