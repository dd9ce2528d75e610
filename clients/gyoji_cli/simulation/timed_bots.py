"""The user's own bots, loaded into a process that ends if one of them takes too long.

A pool can time only a whole task, and the limit is for each move. So the process sets
`faulthandler`'s timer, which fires even if the bot is stuck where no signal or thread can run.
"""

import faulthandler
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from google.protobuf.message import Message

from gyoji_domain.local import Turn
from gyoji_domain.playtest.own_bots import Bot, BotFailed, failure

MOVES_FOR_AN_IMPORT = 3
"""An import may take as long as this many moves."""


@dataclass(frozen=True, slots=True)
class TimedBots:
    seconds: float
    """For each move."""
    notes: Path
    """A folder in which each process says what it is waiting for."""

    def load(self, name: str, seat: int, game: int) -> Bot:
        """A seat's bot, for one game. Raises BotFailed."""
        if (here := str(Path.cwd())) not in sys.path[:1]:
            sys.path.insert(0, here)
        try:
            with self._within(self.seconds * MOVES_FOR_AN_IMPORT, name, "to import"):
                function: Any = resolve_name(name)
        except (Exception, SystemExit) as error:
            raise failure(f"The bot {name} cannot be imported:", error) from None
        if not callable(function):
            raise BotFailed(f"The bot {name} is not a function. Name one as module:function.")

        def timed(turn: Turn) -> Message:
            with self._within(self.seconds, name, f"for a move in game {game}, at seat {seat}"):
                move: Message = function(turn)
                return move

        return timed

    def why_it_ended(self, process: int) -> BotFailed:
        note = self.notes / str(process)
        complaint, _, stack = note.read_bytes().partition(b"\n") if note.exists() else [b""] * 3
        return BotFailed(
            f"{complaint.decode()} If it needs that long, raise --bot-seconds."
            if stack  # Which the timer writes when it fires.
            else "A process that ran your bot died. The bot may have crashed it, or used up the"
            " memory."
        )

    @contextmanager
    def _within(self, seconds: float, name: str, task: str) -> Iterator[None]:
        file = self.notes / str(os.getpid())
        try:
            with file.open("wb", buffering=0) as note:
                note.write(f"The bot {name} took more than {seconds:g} s {task}.\n".encode())
                faulthandler.dump_traceback_later(seconds, file=note, exit=True)
                yield
        finally:
            faulthandler.cancel_dump_traceback_later()
            file.unlink(missing_ok=True)  # Writing over a file can wait for the disk.
