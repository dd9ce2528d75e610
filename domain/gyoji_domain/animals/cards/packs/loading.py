"""Compiling packs, and loading compiled ones. Both go through the same checks."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.resources import files

from google.protobuf.message import DecodeError

from gyoji.api.animals.v1.card_pb2 import Card, Pack
from gyoji_domain.animals.cards.packs import limits
from gyoji_domain.animals.cards.packs.advice import advise
from gyoji_domain.animals.cards.packs.checks.cards import Roster, check_card, check_pack
from gyoji_domain.animals.cards.packs.pictures import settle_picture
from gyoji_domain.animals.cards.packs.place import Place, card_data, worded
from gyoji_domain.animals.cards.packs.precedence import give_way
from gyoji_domain.animals.cards.packs.terms import Cards
from gyoji_domain.engine.errors import BadInput, fault_of
from gyoji_domain.parsing import quote
from gyoji_domain.parsing.messages import read_into
from gyoji_domain.parsing.sheets import is_sheet, read_sheet
from gyoji_domain.parsing.uploads import text_of

_CARDS = Pack.DESCRIPTOR.fields_by_name["cards"]
_IN_A_CARD = re.compile(r"cards\[(\d+)\]\.?")
_ABILITY = re.compile(r"cards\[\d+\]\.abilities\[\d+\]")


def compile_pack(source: bytes | str, file: str = "") -> bytes:
    """Check a pack as a designer saved it, beside the built-in packs. Raises BadInput."""
    draft = _read(source, file)
    _check([draft], trusted=[Pack.FromString(pack) for pack in built_in_packs()])
    compiled = draft.pack.SerializeToString(deterministic=True)
    if len(compiled) > limits.MAX_PACK_BYTES:
        raise BadInput(worded("too_many_bytes", most=limits.MAX_PACK_BYTES))
    return compiled


@cache
def built_in_packs() -> Sequence[bytes]:
    """Those of data/packs/packs.yaml, each made of all the files in its folder."""
    root = files("gyoji_domain.animals.cards") / "data" / "packs"
    packs = [Pack(**about) for about in card_data("packs/packs.yaml")]
    drafts = []
    for pack in packs:
        for path in sorted((root / pack.id).iterdir(), key=lambda path: path.name):
            if path.name.endswith(".yaml"):
                drafts.append(_read(path.read_text("utf-8"), f"{pack.id}/{path.name}"))
                pack.cards.extend(drafts[-1].pack.cards)
    _check(drafts)
    return tuple(pack.SerializeToString(deterministic=True) for pack in packs)


def read_compiled(compiled: bytes, file: str) -> tuple[Pack, int]:
    """A compiled pack that is within the limits, and how many parts it has. Raises BadInput."""
    if len(compiled) > limits.MAX_PACK_BYTES:
        raise BadInput(fault_of(worded("too_many_bytes", most=limits.MAX_PACK_BYTES), file=file))
    try:
        draft = Place.top_of(Pack.FromString(compiled), file)
    except DecodeError:
        raise BadInput(fault_of(worded("not_compiled"), file=file)) from None
    with _naming_cards([draft]):
        return draft.pack, _check_limits(draft)


def check_together(packs: Sequence[Pack], is_checked: Callable[[int, Cards], bool]) -> Cards:
    """The cards of packs from `read_compiled`. Raises BadInput.

    `is_checked` says whether the pack at a place has made sense beside such cards before.
    """
    drafts = [Place.top_of(pack, f"pack {number}") for number, pack in enumerate(packs, 1)]
    with _naming_cards(drafts):
        roster = _roster(drafts)
        for place, draft in enumerate(drafts):
            if not is_checked(place, roster.cards):
                _check_meaning(draft, roster, [])
        _raise_faults(drafts)
    return roster.cards


def _read(source: bytes | str, file: str) -> Place:
    draft = Place.top_of(Pack(), file)
    with _naming_cards([draft]):
        text = text_of(source, file)
        if is_sheet(text, _CARDS):
            read_sheet(draft.document, text, _CARDS, draft.faults, advise)
        else:
            read_into(draft.document, text, draft.faults, advise)
    limits.tidy(draft.pack)
    for card, place in draft.each(draft.pack, "cards"):
        if card.picture:
            settle_picture(card, place)
    return draft


def _check(drafts: Sequence[Place], trusted: Sequence[Pack] = ()) -> None:
    """Raise BadInput with the faults of every draft, those found in reading it included."""
    with _naming_cards(drafts):
        for draft in drafts:
            _check_limits(draft)
        unsound = [[fault.field for fault in draft.faults.found] for draft in drafts]
        settled = give_way([*trusted, *(draft.pack for draft in drafts)])
        before = [Place.top_of(pack) for pack in settled[: len(trusted)]]
        roster = _roster((*before, *drafts))
        for draft, fields in zip(drafts, unsound, strict=True):
            _check_meaning(draft, roster, fields)
        _raise_faults(drafts)


def _roster(drafts: Sequence[Place]) -> Roster:
    if sum(len(draft.pack.cards) for draft in drafts) > limits.MAX_CARDS_IN_GAME:
        raise BadInput(worded("too_many_cards_in_game", most=limits.MAX_CARDS_IN_GAME))
    roster = Roster()
    for draft in drafts:
        roster.admit(draft.pack, draft)
    return roster


def _raise_faults(drafts: Sequence[Place]) -> None:
    if faults := [fault for draft in drafts for fault in draft.faults.in_order()]:
        raise BadInput(*faults)


def _check_limits(draft: Place) -> int:
    pack = draft.pack
    if (parts := limits.check_limits(pack, draft)) > limits.MAX_PARTS:
        draft.fault("too_many_parts", most=limits.MAX_PARTS)
        draft.faults.raise_any()
    # What follows can rely on lists being short and on enums being known.
    if len(pack.cards) > limits.MAX_CARDS or not draft.document.lines:
        draft.faults.raise_any()
    return parts


def _check_meaning(draft: Place, roster: Roster, unsound: list[str]) -> None:
    """A misspelt field would be reported again as a missing one, so echoes are left out."""
    pack = draft.pack
    draft.faults.ignore = lambda field: any(_echoes(field, earlier) for earlier in unsound)
    check_pack(pack, draft)
    for card, place in draft.each(pack, "cards"):
        check_card(card, roster.cards, place)


def _echoes(field: str, earlier: str) -> bool:
    if ability := _ABILITY.match(earlier):
        return field.startswith(ability[0])
    return field == earlier or field.rpartition(".")[0] == earlier


@contextmanager
def _naming_cards(drafts: Sequence[Place]) -> Iterator[None]:
    """Turn the field `cards[3].cost` into the card `lion` and the field `cost`."""
    try:
        yield
    except BadInput as error:
        documents = {draft.document.file: draft.document for draft in drafts}
        for fault in error.faults:
            if (document := documents.get(fault.file)) and document.columns:
                fault.row, fault.column = fault.line, fault.column or document.column(fault.field)
            if inside := _IN_A_CARD.match(fault.field):
                index = int(inside[1])
                # A sheet with too many faults is refused before its cards are made.
                cards = documents[fault.file].message.cards
                card = cards[index] if index < len(cards) else Card()
                name = card.id or card.name.en or card.name.ja
                fault.card = quote(name)[1:-1] or f"number {index + 1}"
                fault.field = fault.field[inside.end() :]
        raise
