"""What to tell a designer who has guessed at how the language says something."""

import re

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.common.v1.text_pb2 import Fault, Text
from gyoji_domain.animals.cards.language import WATCHABLE
from gyoji_domain.animals.cards.packs import words
from gyoji_domain.animals.cards.packs.place import worded
from gyoji_domain.engine.errors import fault_of, joined
from gyoji_domain.parsing import fold
from gyoji_domain.parsing.shorthand import enum_word

_SOMEONE_ELSE = re.compile(r"all(y|ied|ies)|friend|enem|opponent|other|any|player|your|animal")
_OTHER_SIDE = ("on_attacked", "on_killed")
"""Words that are spelt almost like a timing, and mean the other animal in it."""
_TERMS = {
    "kind": words.KINDS,
    "diet": words.DIETS,
    "group": words.GROUPS,
    "keyword": words.KEYWORDS,
    "colour": words.COLOURS,
    "terrain": words.TERRAINS,
    "field": words.TERRAINS,
}
_A_FILTERS_VALUE = re.compile(r"\.where\.(kind|diet|group|keyword|colour|card|tag)$")


def advise(fault: Fault, typed: str | None) -> None:
    """Add to the fault of a word that is not known, or of a list (None) in place of one value."""
    if typed is None:
        if part := _A_FILTERS_VALUE.search(fault.field):
            _add(fault, worded("use_any_of", part=part[1]))
    elif english := _in_english(fault.field, typed):
        fault.suggestion = english
    elif fault.field.endswith(".timing") and typed.casefold() in _OTHER_SIDE:
        _add(fault, worded(typed.casefold()))
        fault.suggestion = ""
    elif fault.field.endswith(".timing") and not fault.suggestion and _SOMEONE_ELSE.search(typed):
        timings = [enum_word(pb.Timing.DESCRIPTOR, timing) for timing in WATCHABLE]
        if meant := [word for word in timings if word.rpartition("_")[2][:6] in typed]:
            _add(fault, worded("use_watches", timing=meant[0]))
            fault.suggestion = "watches"


def _in_english(field: str, typed: str) -> str:
    """The language's word for a term as Japanese cards print it."""
    terms = _TERMS.get(re.sub(r"s?\[\d+\]$", "", field.rpartition(".")[2]), {})
    return next((word.en.lower() for word in terms.values() if fold(word.ja) == fold(typed)), "")


def _add(fault: Fault, advice: Text) -> None:
    fault.MergeFrom(fault_of(joined(fault.text, advice)))
