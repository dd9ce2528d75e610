"""The two ways of saying no: to a move, and to something that a person wrote."""

from typing import Any, NamedTuple

from gyoji.api.common.v1.text_pb2 import Fault, Text


class Refusal(NamedTuple):
    """Why a command is not allowed. The rule book holds the sentence for each reason."""

    reason: str
    rule: str
    malformed: bool = False
    """It would be wrong in any position, such as a rank that does not exist."""


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(f"{refusal.reason} ({refusal.rule})")
        self.refusal = refusal


class BadInput(ValueError):
    """Everything that is wrong with a deck, a pack, a position, some options or a file."""

    def __init__(self, *faults: Fault | Text | str) -> None:
        self.faults = [f if isinstance(f, Fault) else fault_of(f) for f in faults]
        super().__init__(*self.faults)

    def __str__(self) -> str:
        return "\n".join(map(spell_out, self.faults))


class TooNew(BadInput):
    """A record format, a game or a revision that a later Gyoji may have, and this one lacks."""


class NotInstalled(TooNew):
    """A game whose package is missing here, or is not one that can read it."""


class BrokenInvariant(Exception):
    """The rules reached a state that should be impossible: always a bug."""


def fault_of(message: Text | str, **details: Any) -> Fault:
    """A fault whose message is in both languages, or only in English."""
    if isinstance(message, str):
        return Fault(message=message, **details)
    return Fault(message=message.en, text=message, **details)


def joined(*sentences: Text) -> Text:
    return Text(en=" ".join(s.en for s in sentences), ja="".join(s.ja for s in sentences))


def spell_out(fault: Fault, language: str = "en") -> str:
    """A fault on one line, its place first. It is in English if it has no Japanese."""
    if language == "ja" and fault.text.ja:
        return _in_japanese(fault)
    line = f"{'row' if fault.row else 'line'} {fault.line}" if fault.line else ""
    column = f"column {fault.column}" if fault.column else ""
    card = f"card {fault.card}" if fault.card else ""
    place = ", ".join(filter(None, (fault.file, line, column, card, fault.field)))
    hint = f' Did you mean "{fault.suggestion}"?' if fault.suggestion else ""
    return f"{place}{': ' if place else ''}{fault.message}{hint}"


def _in_japanese(fault: Fault) -> str:
    line = f"{fault.line}行目" if fault.line else ""
    column = f"{fault.column}列" if fault.column else ""
    card = f"カード {fault.card}" if fault.card else ""
    place = "、".join(filter(None, (fault.file, line, column, card, fault.field)))
    hint = f"「{fault.suggestion}」のことですか？" if fault.suggestion else ""
    return f"{place}{': ' if place else ''}{fault.text.ja}{hint}"
