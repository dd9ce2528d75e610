"""Loading the user's own bots in worker processes, and noticing when one does not answer."""

import multiprocessing
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from google.protobuf.message import Message

from gyoji_domain.local import Turn
from gyoji_domain.playtest.own_bots import Bot, BotFailed, failure

MOVES_FOR_AN_IMPORT = 3
"""An import may take as long as this many moves."""


class Watchdog:
    """Memory in which each worker says what it is waiting for.

    The parent reads it, so it works even if the bot is stuck where no signal or thread can run.
    """

    def __init__(self, bots: Sequence[str], seconds: float, workers: int) -> None:
        self._bots, self._seconds = bots, seconds
        self._joined = multiprocessing.Value("i", 0)
        self._since = multiprocessing.RawArray("d", workers)
        """When the bot was called, or 0 if it is not running."""
        self._seats = multiprocessing.RawArray("i", workers)
        self._games = multiprocessing.RawArray("i", workers)
        """0 during the import."""
        self._own = 0

    # In a worker

    def join(self) -> None:
        with self._joined.get_lock():
            self._own = self._joined.value
            self._joined.value += 1
        sys.path.insert(0, str(Path.cwd()))
        sys.stdout = sys.stderr  # What a bot prints must not get into the report.

    def load(self, seat: int, game: int) -> Bot:
        """That seat's bot, for one game. Raises BotFailed."""
        name = self._bots[seat]
        try:
            with self._watching(seat, 0):
                function: Any = resolve_name(name)
        except (Exception, SystemExit) as error:
            raise failure(f"The bot {name} cannot be imported:", error) from None
        if not callable(function):
            raise BotFailed(f"The bot {name} is not a function. Name one as module:function.")

        def watched(turn: Turn) -> Message:
            with self._watching(seat, game):
                move: Message = function(turn)
                return move

        return watched

    @contextmanager
    def _watching(self, seat: int, game: int) -> Iterator[None]:
        own = self._own
        self._seats[own], self._games[own], self._since[own] = seat, game, time.monotonic()
        try:
            yield
        finally:
            self._since[own] = 0

    # In the parent

    def check(self) -> None:
        """Raises BotFailed if a bot is taking too long."""
        for since, seat, game in zip(self._since, self._seats, self._games, strict=True):
            limit = self._seconds * (1 if game else MOVES_FOR_AN_IMPORT)
            if since and time.monotonic() - since > limit:
                task = f"for a move in game {game}, at seat {seat}" if game else "to import"
                raise BotFailed(
                    f"The bot {self._bots[seat]} took more than {limit:g} s {task}. "
                    "If it needs that long, raise --bot-seconds."
                )
