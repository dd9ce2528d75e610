"""The boundary through which a served game's rules are called, whoever wrote them.

Whatever goes wrong behind it comes out as RulesFailed, except that a fault in wording gives the
default words. It reads no clock: a server looks at `CALLS`, and stops one that runs too long.
"""

import ctypes
import logging
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, islice
from signal import SIGINT, default_int_handler, getsignal
from threading import Lock, get_ident
from typing import Any, ParamSpec, TypeVar, cast

from google.protobuf.message import Message

from gyoji.api.common.v1.outcome_pb2 import Outcome
from gyoji_domain.engine.default_words import spelt
from gyoji_domain.engine.errors import BadInput, Refusal
from gyoji_domain.engine.rules import AnyRules, Rules
from gyoji_domain.engine.table import GameOver
from gyoji_domain.engine.voice import Voice

P = ParamSpec("P")
T = TypeVar("T")

MOST_WAYS_TO_PAY = 500

log = logging.getLogger("gyoji.rules")
log.addHandler(logging.NullHandler())  # A forged record's faults are no news to whoever opens it.


class RulesFailed(Exception):
    """A game's code raised, exited or was stopped. The cause says where."""


class RulesOverran(RulesFailed):
    """It was stopped, which depends on the machine and so says nothing against a record."""


class Call:
    """A call into a game's rules that is under way."""

    function: Callable[..., Any]
    _stop: Any = None

    def stop(self, thread: int) -> None:
        """From another thread. Only Python code can be stopped."""
        with _lock:
            if CALLS.get(thread) is self:
                self._stop = self._stop or type("Stop", (BaseException,), {})
                # It is raised again whenever it is dropped, so that no `except:` can swallow it.
                self._stop.__del__ = staticmethod(partial(_raise_in, thread, self._stop))
                _raise_in(thread, self._stop)


CALLS: dict[int, Call] = {}
"""By thread. A call that the rules make to themselves is part of the first."""

_lock = Lock()
_raise_in = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_ulong, ctypes.py_object)(
    ("PyThreadState_SetAsyncExc", ctypes.pythonapi)
)


def guarded(function: Callable[P, T]) -> Callable[P, T]:
    """A function that runs a game's code, with the boundary round it."""

    def cross(*args: P.args, **kwargs: P.kwargs) -> T:
        if (thread := get_ident()) in CALLS:
            return function(*args, **kwargs)
        call = Call()
        call.function = function
        try:
            try:
                CALLS[thread] = call
                return function(*args, **kwargs)
            finally:
                with _lock:
                    del CALLS[thread]
                    if call._stop:
                        del call._stop.__del__
                        raise TimeoutError  # Whatever the rules made of being stopped.
        except (BadInput, GameOver, MemoryError):
            raise
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and getsignal(SIGINT) is default_int_handler:
                raise  # Ctrl-C, which a server takes in another way.
            name = getattr(function, "__qualname__", "A game's code")
            if call._stop:
                raise RulesOverran(f"{name} ran for too long.") from error
            raise RulesFailed(f"{name} failed.") from error

    return cross


def guard(rules: AnyRules) -> AnyRules:
    """The same rules, with the boundary round every method."""
    return cast(AnyRules, _Guarded(rules))


class _Guarded:
    def __init__(self, rules: AnyRules) -> None:
        self._rules = rules

    def __reduce__(self) -> tuple[Any, ...]:
        return guard, (self._rules,)

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._rules, name)
        if callable(found) and not isinstance(found, type):
            found = _method(self._rules, name)
        setattr(self, name, found)  # So this runs once for each name.
        return found


def _method(rules: AnyRules, name: str) -> Callable[..., Any]:
    settle, default = _SETTLED_BY.get(name), _DEFAULT_WORDS.get(name)

    def method(*args: Any) -> Any:
        result = getattr(rules, name)(*args)
        return settle(result, *args) if settle else result

    method.__qualname__ = f"`{name}` of the game {rules.id}"
    return _falling_back(guarded(method), partial(default, rules)) if default else guarded(method)


def _falling_back(words: Callable[..., T], default: Callable[..., T]) -> Callable[..., T]:
    reported = False

    def either(*args: Any) -> T:
        nonlocal reported
        try:
            return words(*args)
        except (RulesFailed, BadInput):
            if not reported:
                log.exception("a game's wording failed, so the default words are used")
            reported = True
        return guarded(default)(*args)

    return either


def _listed(items: Iterable[T], *_: object) -> Sequence[T]:
    return items if isinstance(items, list | tuple) else list(items)


def _of_type(due: Any, result: T, *_: object) -> T:
    if not isinstance(result, due):
        raise TypeError(f"It gave {type(result).__name__}, and not {due}.")
    return result


def _text(words: str, *_: object) -> str:
    str.encode(words)  # Raises for whatever no message can hold, such as None.
    return words


def _captions(
    captions: Iterable[tuple[str, str]], state: Any, seat: int, moves: Sequence[Message], *_: object
) -> list[tuple[str, str]]:
    pairs = zip(moves, captions, strict=True)
    settled = [(label, warning or "") for _, (label, warning) in pairs]
    _text("".join(chain.from_iterable(settled)))
    return settled


def _default_captions(
    rules: AnyRules, state: Any, seat: int, moves: Sequence[Message], voice: Voice, view: object
) -> list[tuple[str, str]]:
    return [(spelt(move, voice), "") for move in moves]


# What a method gives is used up and checked inside the boundary, since a generator is code too.
_SETTLED_BY: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("legal", "waiting_for", "eliminated", "revised_rules"), _listed),
    **dict.fromkeys(("advise_on_deck", "moving_independently"), _listed),
    "scores_so_far": lambda scores, *_: Outcome(scores=scores).scores,
    **dict.fromkeys(("describe", "working", "name_command"), _text),
    "check": partial(_of_type, Refusal | None),  # False would allow the move.
    "view": partial(_of_type, Message),  # None would pass for a view that was omitted.
    "ways_to_pay": lambda ways, *_: list(islice(ways, MOST_WAYS_TO_PAY)),
    "caption_moves": _captions,
}
_DEFAULT_WORDS: dict[str, Callable[..., Any]] = {
    "describe": Rules.describe,
    "working": Rules.working,
    "name_command": lambda rules, state, seat, command, voice: spelt(command, voice),
    "caption_moves": _default_captions,
}
