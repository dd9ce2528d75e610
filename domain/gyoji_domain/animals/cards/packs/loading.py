"""Compiling packs, and loading compiled ones. Both go through the same checks."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.resources import files

import yaml
from google.protobuf.message import DecodeError

from gyoji.api.animals.v1.card_pb2 import Card, Pack
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.animals.cards.packs import limits
from gyoji_domain.animals.cards.packs.advice import advise
from gyoji_domain.animals.cards.packs.checks.cards import Roster, check_card, check_pack
from gyoji_domain.animals.cards.packs.pictures import settle_picture
from gyoji_domain.animals.cards.packs.place import Place
from gyoji_domain.animals.cards.packs.precedence import give_way
from gyoji_domain.animals.cards.packs.terms import Cards
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.parsing import Document, Faults, quote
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
    compiled = draft.document.message.SerializeToString(deterministic=True)
    if len(compiled) > limits.MAX_PACK_BYTES:
        raise BadInput.saying(
            f"This is too large: the limit is {limits.MAX_PACK_BYTES:,} bytes.",
            f"大きすぎます。上限は{limits.MAX_PACK_BYTES:,}バイトです。",
        )
    return compiled


@cache
def built_in_packs() -> Sequence[bytes]:
    """Those of data/packs/packs.yaml, each made of all the files in its folder."""
    root = files("gyoji_domain.animals.cards") / "data" / "packs"
    packs = [Pack(**about) for about in yaml.safe_load((root / "packs.yaml").read_bytes())]
    drafts = []
    for pack in packs:
        for path in sorted((root / pack.id).iterdir(), key=lambda path: path.name):
            if path.name.endswith(".yaml"):
                drafts.append(_read(path.read_text("utf-8"), f"{pack.id}/{path.name}"))
                pack.cards.extend(drafts[-1].document.message.cards)
    _check(drafts)
    return tuple(pack.SerializeToString(deterministic=True) for pack in packs)


def read_compiled(compiled: bytes, file: str) -> tuple[Pack, int]:
    """A compiled pack that is within the limits, and how many parts it has. Raises BadInput."""
    draft = _parse(compiled, file)
    with _naming_cards([draft]):
        return draft.document.message, _check_limits(draft)


def check_together(packs: Sequence[Pack], is_checked: Callable[[int, Cards], bool]) -> Cards:
    """The cards of packs from `read_compiled`. Raises BadInput.

    `is_checked` says whether the pack at a place has made sense beside such cards before.
    """
    files = [f"pack {number}" for number in range(1, len(packs) + 1)]
    drafts = [
        Place(Document(p, file, {}), Faults(file)) for p, file in zip(packs, files, strict=True)
    ]
    with _naming_cards(drafts):
        roster = _roster(drafts)
        for place, draft in enumerate(drafts):
            if not is_checked(place, roster.cards):
                _check_meaning(draft, roster, [])
        _raise_faults(drafts)
    return roster.cards


def _parse(compiled: bytes, file: str = "") -> Place:
    faults, pack = Faults(file), Pack()
    try:
        if len(compiled) > limits.MAX_PACK_BYTES:
            faults.add(
                Text(
                    en=f"This is too large: the limit is {limits.MAX_PACK_BYTES:,} bytes.",
                    ja=f"大きすぎます。上限は{limits.MAX_PACK_BYTES:,}バイトです。",
                )
            )
        else:
            pack.ParseFromString(compiled)
    except DecodeError:
        faults.add(
            Text(
                en="This is not a compiled pack, or it is damaged.",
                ja="コンパイル済みのパックではないか、壊れています。",
            )
        )
    faults.raise_any()
    return Place(Document(pack, file, {}), faults)


def _read(source: bytes | str, file: str) -> Place:
    draft = Place(Document(Pack(), file, {}), Faults(file))
    with _naming_cards([draft]):
        text = text_of(source, file)
        if is_sheet(text, _CARDS):
            read_sheet(draft.document, text, _CARDS, draft.faults, advise)
        else:
            read_into(draft.document, text, draft.faults, advise)
    limits.tidy(draft.document.message)
    for card, place in draft.each(draft.document.message, "cards"):
        if card.picture:
            settle_picture(card, place)
    return draft


def _check(drafts: Sequence[Place], trusted: Sequence[Pack] = ()) -> dict[str, Card]:
    """Raise BadInput with the faults of every draft, those found in reading it included."""
    with _naming_cards(drafts):
        for draft in drafts:
            _check_limits(draft)
        unsound = [[fault.field for fault in draft.faults.found] for draft in drafts]
        settled = give_way([*trusted, *(draft.document.message for draft in drafts)])
        before = [Place(Document(pack, "", {}), Faults()) for pack in settled[: len(trusted)]]
        roster = _roster((*before, *drafts))
        for draft, fields in zip(drafts, unsound, strict=True):
            _check_meaning(draft, roster, fields)
        _raise_faults(drafts)
    return roster.cards


def _roster(drafts: Sequence[Place]) -> Roster:
    if sum(len(draft.document.message.cards) for draft in drafts) > limits.MAX_CARDS_IN_GAME:
        raise BadInput.saying(
            f"A game can have at most {limits.MAX_CARDS_IN_GAME:,} cards.",
            f"1つの対戦で使えるカードは{limits.MAX_CARDS_IN_GAME:,}種までです。",
        )
    roster = Roster()
    for draft in drafts:
        roster.admit(draft.document.message, draft)
    return roster


def _raise_faults(drafts: Sequence[Place]) -> None:
    if faults := [fault for draft in drafts for fault in draft.faults.in_order()]:
        raise BadInput(*faults)


def _check_limits(draft: Place) -> int:
    pack = draft.document.message
    if (parts := limits.check_limits(pack, draft)) > limits.MAX_PARTS:
        draft.fault(
            f"This pack is too large: the limit is {limits.MAX_PARTS:,} parts.",
            f"パックが大きすぎます。要素の数の上限は{limits.MAX_PARTS:,}です。",
        )
        draft.faults.raise_any()
    # What follows can rely on lists being short and on enums being known.
    if len(pack.cards) > limits.MAX_CARDS or not draft.document.lines:
        draft.faults.raise_any()
    return parts


def _check_meaning(draft: Place, roster: Roster, unsound: list[str]) -> None:
    """A misspelt field would be reported again as a missing one, so echoes are left out."""
    pack = draft.document.message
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
