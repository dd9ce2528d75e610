"""Reading what a player types."""

import re
import select
import sys
import unicodedata
from collections.abc import Callable
from string import ascii_lowercase

from gyoji.api.common.v1.choice_pb2 import Choice
from gyoji_cli.output import console, plain

LOOK_EVERY = 2.0
"""Seconds between looks at the game while its player is thinking."""
LOOK_EVERY_IN_A_RACE = 0.25


class Leave(Exception):
    """The player has left the table."""


def read_line(
    prompt: str, overtaken: Callable[[], bool] | None = None, in_a_race: bool = False
) -> str:
    """At a terminal, "" as soon as the question is `overtaken`."""
    if overtaken and sys.stdin.isatty():
        print(prompt, end="", flush=True)
        if not _wait_for_line(overtaken, LOOK_EVERY_IN_A_RACE if in_a_race else LOOK_EVERY):
            console.print()
            return ""
        prompt = ""
    try:
        line = input(prompt).strip().lstrip("\ufeff")
    except EOFError:
        console.print()
        raise Leave from None
    if not sys.stdin.isatty():
        console.print(plain(line))  # No terminal echoed it.
    return line


def _wait_for_line(overtaken: Callable[[], bool], seconds: float) -> bool:
    if sys.platform != "win32":
        import termios

        while not select.select([sys.stdin], [], [], seconds)[0]:
            if overtaken():
                termios.tcflush(sys.stdin, termios.TCIFLUSH)  # It was typed for another question.
                return False
    return True


def words(text: str) -> list[str]:
    """Whatever width a Japanese keyboard gave them."""
    return re.findall(r"[^\s,、]+", unicodedata.normalize("NFKC", text).lower())


def first_word(line: str) -> tuple[str, str]:
    word, rest, *_ = [*line.split(maxsplit=1), "", ""]
    return unicodedata.normalize("NFKC", word).lower(), rest


def whole_number(word: str) -> int | None:
    return int(word) if re.fullmatch("[0-9]{1,9}", word) else None


def signed_number(text: str) -> int | None:
    typed = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    is_one = re.fullmatch("[+-]?([0-9]{1,10}|[0-9]{1,3}(,[0-9]{3}){1,3})", typed)
    return int(typed.replace(",", "")) if is_one else None


def event_number(text: str) -> int | None:
    return whole_number(first_word(text)[0].lstrip("e#"))


def letters(choice: Choice) -> list[str]:
    """a to z, then a2 to z2, and so on."""
    places = (divmod(place, 26) for place in range(len(choice.candidates)))
    return [ascii_lowercase[letter] + (str(lap + 1) if lap else "") for lap, letter in places]
