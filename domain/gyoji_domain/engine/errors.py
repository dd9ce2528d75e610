"""The two ways of saying no: to a move, and to something that a person wrote."""

from typing import Any, NamedTuple, Self

from gyoji.api.common.v1.text_pb2 import Fault, Text
from gyoji_domain.engine.voice import Language, Voice


class Refusal(NamedTuple):
    """Why a command is not allowed. The rule book holds the sentence for each reason."""

    reason: str
    rule: str
    malformed: bool = False
    """It would be wrong in any position, such as a rank that does not exist."""


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return f"{self.refusal.reason} ({self.refusal.rule})"


class BadInput(ValueError):
    """Everything that is wrong with a deck, a pack, a position, some options or a file."""

    def __init__(self, *faults: Fault | Text | str) -> None:
        self.faults = [f if isinstance(f, Fault) else fault_of(f) for f in faults]
        super().__init__(*self.faults)

    @classmethod
    def saying(cls, en: str, ja: str, **place: Any) -> Self:
        """With one fault, in both languages."""
        return cls(fault_of(Text(en=en, ja=ja), **place))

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


def spell_out(fault: Fault, language: Language = "en") -> str:
    """A fault on one line, its place first. It is in English if it has no Japanese."""
    say = Voice(language if fault.text.ja else "en").say
    parts = (
        (fault.file, fault.file),
        (fault.line, say(f"{'row' if fault.row else 'line'} {fault.line}", f"{fault.line}行目")),
        (fault.column, say(f"column {fault.column}", f"{fault.column}列")),
        (fault.card, say(f"card {fault.card}", f"カード {fault.card}")),
        (fault.field, fault.field),
    )
    place = say(", ", "、").join(text for given, text in parts if given)
    meant = fault.suggestion
    hint = say(f' Did you mean "{meant}"?', f"「{meant}」のことですか？") if meant else ""
    return f"{place}{': ' if place else ''}{say(fault.message, fault.text.ja)}{hint}"
