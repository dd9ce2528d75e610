"""Whether cards are whole, and can share a game with each other."""

import re
from collections.abc import Mapping

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.packs.check_abilities import TIMINGS, check_ability
from gyoji_domain.animals.cards.packs.place import Place, given
from gyoji_domain.animals.cards.packs.precedence import names_of, repeats
from gyoji_domain.animals.cards.packs.tags import Cards
from gyoji_domain.parsing import fold, quote
from gyoji_domain.parsing.shorthand import enum_word

_CARD_ID = re.compile(r"[a-z][a-z0-9_-]*")
_PACK_ID = re.compile(r"[a-z0-9_-]*")

_EVERY_CARD = ("id", "name", "former_name", "kind", "fact", "tags", "picture")
_PLAYED = (*_EVERY_CARD, "cost", "abilities")
_STATS = ("attack", "health", "keywords")
_FIELDS: dict[int, tuple[str, ...]] = {
    pb.KIND_ANIMAL: (*_PLAYED, *_STATS, "diet", "group", "scientific_name", "extinct", "token"),
    pb.KIND_ENERGY: (*_EVERY_CARD, "colour"),
    pb.KIND_EVENT: _PLAYED,
    pb.KIND_ITEM: _PLAYED,
    pb.KIND_FIELD: (*_PLAYED, "terrain"),
    pb.KIND_EQUIPMENT: (*_PLAYED, *_STATS, "worn_by"),
}
_REQUIRED: dict[int, dict[str, str]] = {
    pb.KIND_ANIMAL: {
        "diet": "An animal needs a diet: carnivore, herbivore, omnivore or piscivore.",
        "health": "An animal needs a health of at least 1.",
    },
    pb.KIND_ENERGY: {"colour": "Energy needs a colour: meat, plant or fish."},
    pb.KIND_EVENT: {"abilities": "An event needs an ability."},
    pb.KIND_ITEM: {"abilities": "An item needs an ability."},
    pb.KIND_FIELD: {"terrain": "A field needs a terrain, such as forest or sea."},
}


class Roster:
    """The cards of a game so far. Deck lists must be able to tell them apart by any name."""

    def __init__(self) -> None:
        self.cards = Cards()
        self._by_name: dict[str, pb.Card] = {}

    def admit(self, pack: pb.Pack, at: Place) -> None:
        seen: set[str] = set()
        for card, place in at.each(pack, "cards"):
            if card.id in self.cards:
                # A pack may repeat another's card, as that changes nothing.
                if card.id in seen or not repeats(card, self.cards[card.id]):
                    where = "this" if card.id in seen else "the base set or another"
                    (place / "id").fault(f"A card in {where} pack already has this id.")
            elif card.id:
                self.cards[card.id] = card
                self._admit_names(card, place)
            seen.add(card.id)

    def _admit_names(self, card: pb.Card, at: Place) -> None:
        for key, field in names_of(card).items():
            owner = self._by_name.setdefault(key, card)
            if owner is not card:
                (at / field).fault(f"A deck list could not tell this from {quote(owner.id)}.")


def check_pack(pack: pb.Pack, at: Place) -> None:
    if not _PACK_ID.fullmatch(pack.id):
        (at / "id").fault("A pack's id has only lower-case letters, digits, - and _.")
    if not pack.cards and not pack.gives_way:  # Such a pack may have lost them all.
        (at / "cards").fault("A pack needs at least one card.")


def check_card(card: pb.Card, cards: Mapping[str, pb.Card], at: Place) -> None:
    if not _CARD_ID.fullmatch(card.id):
        tidied = re.sub(r"[^a-z0-9_]+", "-", (card.id or card.name.en).lower()).strip("-")
        problem = "A card needs an id of lower-case letters, digits, - and _, with a letter first."
        (at / "id").fault(problem, tidied if _CARD_ID.fullmatch(tidied) else "")
    if not card.name.en:
        (at / "name").fault('A card needs a name in English, under "en".')
    for language in given(card.name):
        if not any(map(str.isalpha, fold(getattr(card.name, language)))):
            (at / "name" / language).fault("A name needs at least one letter.")
    if not card.kind:
        (at / "kind").fault("A card needs a kind: animal, energy, event, field, item or equipment.")
        return
    _check_fields(card, at)
    if card.kind not in TIMINGS:
        return
    has_on_play = False
    for ability, place in at.each(card, "abilities"):
        check_ability(ability, card, cards, place)
        if ability.timing == pb.TIMING_ON_PLAY:
            if has_on_play:
                (place / "timing").fault("A card can have only one on_play ability.")
            has_on_play = True


def _check_fields(card: pb.Card, at: Place) -> None:
    written = given(card)
    for field in written:
        if field not in _FIELDS[card.kind]:
            kind = enum_word(pb.Kind.DESCRIPTOR, card.kind)
            (at / field).fault(f'A card of the kind {kind} has no "{field}".')
    for field, problem in _REQUIRED.get(card.kind, {}).items():
        if field not in written:
            (at / field).fault(problem)
    if card.terrain in (pb.TERRAIN_WATER, pb.TERRAIN_ANY):
        (at / "terrain").fault("This is for conditions only. Give one kind, such as sea or river.")
    if len(set(card.keywords)) < len(card.keywords):
        (at / "keywords").fault("A keyword is listed twice.")
    if not all(tag.en for tag in card.tags):
        (at / "tags").fault('A tag needs a name in English, under "en".')
    elif len({tag.en for tag in card.tags}) < len(card.tags):
        (at / "tags").fault("A tag is listed twice.")
    if card.keywords and card.worn_by == pb.BEARER_PLAYER:
        (at / "keywords").fault("Keywords go to an animal, and only a player can wear this.")
