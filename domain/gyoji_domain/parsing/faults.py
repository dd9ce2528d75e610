"""Gathering faults and notes, so that a person sees them all at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from gyoji.api.common.v1.text_pb2 import Fault, Text
from gyoji_domain.engine.errors import BadInput, fault_of

MAX_FAULTS = 100
_LONGEST_QUOTE = 60
_listener: ContextVar[Callable[[Fault], object]] = ContextVar("listener", default=lambda _: None)


class Faults:
    """The faults of one file. Past `MAX_FAULTS`, `add` raises, which bounds the work on junk."""

    def __init__(self, file: str = "") -> None:
        self.file = file
        self.found: list[Fault] = []
        self.ignore: Callable[[str], bool] = lambda field: False
        """Picks out the fields whose faults would only echo earlier ones."""

    def add(
        self,
        message: Text,
        *,
        line: int = 0,
        card: str = "",
        field: str = "",
        suggestion: str = "",
        column: str = "",
    ) -> None:
        if self.ignore(field):
            return
        if len(self.found) == MAX_FAULTS:
            enough = Text(
                en=f"There are more faults. Mend these {MAX_FAULTS} first.",
                ja=f"ほかにも問題があります。まずこの{MAX_FAULTS}件を直してください。",
            )
            raise BadInput(*self.in_order(), fault_of(enough, file=self.file))
        fault = fault_of(message, file=self.file, line=line, card=card, field=field)
        fault.suggestion, fault.column = suggestion, column
        self.found.append(fault)

    def raise_any(self) -> None:
        if self.found:
            raise BadInput(*self.in_order())

    def in_order(self) -> list[Fault]:
        return sorted(self.found, key=lambda fault: (not fault.line, fault.line))


def note(message: Text, *, file: str = "", line: int = 0) -> None:
    """Tell whoever is `noting` what a reader guessed or left out, as a warning would."""
    _listener.get()(fault_of(message, file=file, line=line))


@contextmanager
def noting(listener: Callable[[Fault], object]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def quote(text: str) -> str:
    """A person's text for a message: quoted, short, and with nothing that a terminal obeys."""
    shown = "".join(
        char if char.isprintable() or char == "\u3000" else ascii(char)[1:-1]
        for char in text[:_LONGEST_QUOTE]
    )
    return f'"{shown}{"…" if len(text) > _LONGEST_QUOTE else ""}"'
