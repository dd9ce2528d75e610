"""Matching names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_AS_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_IGNORED = re.compile(r"[\W_]+")
_LONGEST = 64
_LONG_WORD, _STEM = 7, 6


@lru_cache(maxsize=16384)
def _fold(name: str) -> str:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
    plain = unicodedata.normalize("NFKC", unaccented).casefold().translate(_AS_KATAKANA)
    return _IGNORED.sub("", plain)


def fold(name: str) -> str:
    """A name without its case, width, accents, kind of kana, spaces and punctuation."""
    # Normalising a long run of accents takes quadratic time, and no name is this long.
    return _fold(name) if len(name) <= _LONGEST else _fold.__wrapped__(name[:1000])


def closest(word: str, candidates: Iterable[str], likeness: float = 0.6) -> str:
    """The candidate that was most likely meant, or "" if none is that much alike."""
    from rapidfuzz import fuzz, process  # Slow to import, and only a mistake needs it.

    typed = fold(word[:_LONGEST])
    by_key = {fold(candidate): candidate for candidate in reversed(list(candidates))}
    near = process.extractOne(typed, list(by_key), scorer=fuzz.ratio, score_cutoff=100 * likeness)
    if near and typed:
        return by_key[near[0]]
    longer = [key for key in by_key if typed in key and len(typed) > 2 and likeness <= 0.6]
    return by_key[min(longer, key=len)] if longer else ""


def misspelt(term: str, terms: Iterable[str]) -> str:
    """The term of a language that this is a slip for, or a part of. Never one of another meaning.

    `on_entre` and `enter` are `on_enter`, but `on_ally_enter` is not, nor `steal` `heal`.
    """
    typed = _words(term)
    alike = [
        known
        for known in terms
        if (_is_slip(fold(term[:_LONGEST]), fold(known)) and len(typed) == 1)
        or (typed and _has_words(_words(known), typed))
    ]
    return closest(term, alike, likeness=0)


def is_slip(word: str, terms: Iterable[str]) -> bool:
    """Whether it is one of the terms, or too like one to be taken for a word of its own."""
    return any(_is_slip(fold(word[:_LONGEST]), fold(term)) for term in terms)


def _words(term: str) -> list[str]:
    return [fold(word) for word in _IGNORED.split(term[:_LONGEST]) if word]


def _has_words(known: list[str], typed: list[str]) -> bool:
    """Whether each typed word is a slip for one of the known, in their order."""
    rest = iter(known)
    return all(
        any(_is_slip(word, other) or (len(word) > 2 and other.startswith(word)) for other in rest)
        for word in typed
    )


def _is_slip(typed: str, known: str) -> bool:
    """A letter or two that are not the first, or another ending to a long stem."""
    from rapidfuzz.distance import OSA, Prefix

    stem, shorter = Prefix.similarity(typed, known), min(len(typed), len(known))
    is_near = OSA.distance(typed, known) <= (2 if shorter >= _LONG_WORD else 1)
    return (is_near and (stem > 0 or shorter >= _STEM)) or stem >= _STEM
