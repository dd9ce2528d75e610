"""Decks and packs as players send them, read in the same way by a server and offline."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gyoji.api.common.v1.deck_pb2 import Deck, DeckDraft
from gyoji.api.common.v1.text_pb2 import Text
from gyoji.api.v1.catalog_service_pb2 import CheckDeckResponse, CheckPackResponse, PackSource
from gyoji_domain.engine.boundary import guarded
from gyoji_domain.engine.errors import BadInput, fault_of
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.parsing.faults import noting
from gyoji_domain.parsing.text import MAX_SIZE, decode
from gyoji_domain.parsing.workbooks import is_workbook, workbook_text


def text_of(data: bytes | str, file: str = "", encoding: str = "", line_breaks: bool = True) -> str:
    """The text of a file, or of a workbook's sheet. Raises BadInput."""
    if isinstance(data, bytes) and is_workbook(data) and len(data) <= MAX_SIZE:
        try:
            data = workbook_text(data, line_breaks=line_breaks)
        except BadInput as bad:
            bad.faults[0].file = file
            raise
    return decode(data, file, encoding=encoding)


def as_text(deck: Deck) -> Deck:
    """The deck, with the text of its file in place of the file. Raises BadInput."""
    if (ways := sum(map(bool, (deck.name, deck.text, deck.file, deck.cards)))) != 1:
        advice = "Give a deck in exactly one way: by name, as text, as a file, or as cards."
        empty = Text(en=f"This deck, or its file, is empty. {advice}", ja="デッキが空です。")
        raise BadInput(advice if ways else empty)
    if not deck.file:
        return deck
    # With no line break in a cell, the list's lines are the sheet's rows.
    return Deck(text=text_of(deck.file, "", deck.encoding, line_breaks=False) or "\n")


def open_deck(deck: Deck) -> CheckDeckResponse:
    """The `text` of a deck's file. It needs no rules, so a server can do it in another process."""
    opened = CheckDeckResponse()
    with _gathering(opened):
        opened.text = as_text(deck).text if deck.file else ""
    return opened


def check_deck(
    rules: AnyRules, deck: Deck, opened: CheckDeckResponse | None = None
) -> CheckDeckResponse:
    checked = open_deck(deck) if opened is None else opened
    if not checked.faults:
        with _gathering(checked):
            checked.cards.extend(rules.read_deck(Deck(text=checked.text) if deck.file else deck))
            checked.notes.extend(map(fault_of, rules.advise_on_deck(checked.cards)))
    return checked


def draft_deck(rules: AnyRules, deck: Deck) -> DeckDraft | None:
    """Nothing for a deck that cannot be read, whose faults `check_deck` gives."""
    with suppress(BadInput):
        return rules.draft_deck(deck)
    return None


def check_pack(game: type[AnyRules], pack: PackSource) -> tuple[bytes, CheckPackResponse]:
    """The compiled pack, which is empty if it has faults, and what there is to say of it."""
    compiled, checked = b"", CheckPackResponse()
    with _gathering(checked):
        text = text_of(pack.file or pack.text, pack.file_name, pack.encoding)
        compiled = guarded(game.compile_pack)(text, pack.file_name)
    return compiled, checked


@contextmanager
def _gathering(answer: CheckDeckResponse | CheckPackResponse) -> Iterator[None]:
    try:
        with noting(answer.notes.append):
            yield
    except BadInput as bad:
        answer.faults.extend(bad.faults)
