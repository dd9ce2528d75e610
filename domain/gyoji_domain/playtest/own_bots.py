"""Bots that the user wrote, named as `module:function`."""

from collections.abc import Callable
from traceback import extract_tb, format_exception_only, format_list
from typing import Any

from google.protobuf.message import Message
from google.protobuf.text_format import MessageToString

from gyoji_domain.engine.errors import BadInput, Refused
from gyoji_domain.local import LocalGame, Turn

Bot = Callable[[Turn], Message | None]

_MOST_FRAMES = 8


class BotFailed(BadInput):
    """The fault is the user's bot's, so it stops the playtest and is not held against the game."""


def is_own(bot: str) -> bool:
    return ":" in bot


def check_name(bot: str) -> None:
    module, _, function = bot.partition(":")
    if module.endswith(".py") or not all(map(str.isidentifier, f"{module}.{function}".split("."))):
        raise BadInput(
            f"Name your own bot as module:function, without a folder or `.py`, and not as {bot!r}."
        )


def play_for(game: LocalGame, seat: int, bot: Bot, who: str) -> None:
    """Make the bot's move. `who` begins the sentence of any failure."""
    turn = game.turn(seat)
    try:
        move: Any = bot(turn)
    except (Exception, SystemExit) as error:
        raise failure(f"{who} raised", error) from None
    if move is None and not turn.is_waited_for:
        return
    try:
        game.apply(move, seat)
    except BadInput:
        raise BotFailed(f"{who} returned {move!r:.80}. Return one of `turn.legal`.") from None
    except Refused as no:
        why = game.rules.rule_book().sentence(no.refusal.reason).en
        what = f"{type(move).__name__} {{{MessageToString(move, as_one_line=True):.200}}}"
        raise BotFailed(f"{who} made an illegal move, {what}: {why} ({no.refusal.rule})") from None


def failure(what: str, error: BaseException) -> BotFailed:
    """The error, and the places in the user's code that led to it."""
    frames = [f for f in extract_tb(error.__traceback__) if not _is_plumbing(f.filename)]
    *details, summary = format_exception_only(error)
    places = "".join([*format_list(frames[-_MOST_FRAMES:]), *details]).splitlines()
    return BotFailed(f"{what} {summary.strip()}", *places)


def _is_plumbing(file: str) -> bool:
    return file.startswith("<frozen") or any(
        part in file for part in ("gyoji_cli", "own_bots.py", "importlib", "pkgutil.py")
    )
