"""Whether cards are whole, and can share a game with each other."""

import re
from collections.abc import Mapping

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.language import PLAYED_KINDS
from gyoji_domain.animals.cards.packs.checks.abilities import check_ability
from gyoji_domain.animals.cards.packs.limits import MAX_COUNTER_NAMES
from gyoji_domain.animals.cards.packs.place import Place, given
from gyoji_domain.animals.cards.packs.precedence import names_of, repeats
from gyoji_domain.animals.cards.packs.terms import Cards, counters_added_by
from gyoji_domain.parsing import fold, quote
from gyoji_domain.parsing.shorthand import enum_word, enum_words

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
    pb.KIND_FIELD: (*_PLAYED, "terrain", "own_terrain"),
    pb.KIND_EQUIPMENT: (*_PLAYED, *_STATS, "worn_by"),
}
_REQUIRED: dict[int, dict[str, str]] = {
    pb.KIND_ANIMAL: {"diet": "animal_needs_diet", "health": "animal_needs_health"},
    pb.KIND_ENERGY: {"colour": "energy_needs_colour"},
    pb.KIND_EVENT: {"abilities": "event_needs_abilities"},
    pb.KIND_ITEM: {"abilities": "item_needs_abilities"},
    pb.KIND_FIELD: {"terrain": "field_needs_terrain"},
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
                    (place / "id").fault("id_taken_here" if card.id in seen else "id_taken")
            elif card.id:
                self.cards[card.id] = card
                self._admit_names(card, place)
            seen.add(card.id)

    def _admit_names(self, card: pb.Card, at: Place) -> None:
        for key, field in names_of(card).items():
            owner = self._by_name.setdefault(key, card)
            if owner is not card:
                (at / field).fault("name_taken", name=quote(owner.id))


def check_pack(pack: pb.Pack, at: Place) -> None:
    if not _PACK_ID.fullmatch(pack.id):
        (at / "id").fault("bad_pack_id")
    if not pack.cards and not pack.gives_way:  # Such a pack may have lost them all.
        (at / "cards").fault("no_cards")
    if len({name.en for name in counters_added_by(pack.cards)}) > MAX_COUNTER_NAMES:
        (at / "cards").fault("too_many_counters", most=MAX_COUNTER_NAMES)


def check_card(card: pb.Card, cards: Mapping[str, pb.Card], at: Place) -> None:
    if not _CARD_ID.fullmatch(card.id):
        tidied = re.sub(r"[^a-z0-9_]+", "-", (card.id or card.name.en).lower()).strip("-")
        (at / "id").fault("bad_card_id", tidied if _CARD_ID.fullmatch(tidied) else "")
    if not card.name.en:
        (at / "name").fault("no_name")
    for language in given(card.name):
        if not any(map(str.isalpha, fold(getattr(card.name, language)))):
            (at / "name" / language).fault("name_without_a_letter")
    if not card.kind:
        (at / "kind").fault("no_kind")
        return
    _check_fields(card, at)
    if card.kind not in PLAYED_KINDS:
        return
    has_on_play = False
    for ability, place in at.each(card, "abilities"):
        check_ability(ability, card, cards, place)
        if ability.timing == pb.TIMING_ON_PLAY:
            if has_on_play:
                (place / "timing").fault("second_on_play")
            has_on_play = True


def _check_fields(card: pb.Card, at: Place) -> None:
    written = given(card)
    for field in written:
        if field not in _FIELDS[card.kind]:
            kind = enum_word(pb.Kind.DESCRIPTOR, card.kind)
            (at / field).fault("field_of_another_kind", kind=kind, field=field)
    for field, problem in _REQUIRED.get(card.kind, {}).items():
        if field not in written and f"own_{field}" not in written:
            (at / field).fault(problem)
    if card.terrain in (pb.TERRAIN_WATER, pb.TERRAIN_ANY):
        (at / "terrain").fault("terrain_of_conditions")
    if card.HasField("own_terrain") and (card.terrain or not card.own_terrain.en):
        (at / "own_terrain").fault("bad_own_terrain")
    elif fold(card.own_terrain.en) in enum_words(pb.Terrain.DESCRIPTOR):
        (at / "own_terrain").fault("own_terrain_is_ours")
    if len(set(card.keywords)) < len(card.keywords):
        (at / "keywords").fault("repeated_keyword")
    if not all(tag.en for tag in card.tags):
        (at / "tags").fault("tag_without_a_name")
    elif len({tag.en for tag in card.tags}) < len(card.tags):
        (at / "tags").fault("repeated_tag")
    if card.keywords and card.worn_by == pb.BEARER_PLAYER:
        (at / "keywords").fault("keywords_on_a_player")
