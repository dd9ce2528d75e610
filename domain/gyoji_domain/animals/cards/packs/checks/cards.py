"""Whether cards are whole, and can share a game with each other."""

import re
from collections.abc import Mapping

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.common.v1.text_pb2 import Text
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
_REQUIRED: dict[int, dict[str, Text]] = {
    pb.KIND_ANIMAL: {
        "diet": Text(
            en="An animal needs a diet: carnivore, herbivore, omnivore or piscivore.",
            ja="動物には食性（diet）が必要です。"
            "carnivore、herbivore、omnivore、piscivore から選んでください。",
        ),
        "health": Text(
            en="An animal needs a health of at least 1.",
            ja="動物には1以上の体力（health）が必要です。",
        ),
    },
    pb.KIND_ENERGY: {
        "colour": Text(
            en="Energy needs a colour: meat, plant or fish.",
            ja="エナジーには色（colour）が必要です。meat、plant、fish から選んでください。",
        )
    },
    pb.KIND_EVENT: {
        "abilities": Text(en="An event needs an ability.", ja="イベントには能力が必要です。")
    },
    pb.KIND_ITEM: {
        "abilities": Text(en="An item needs an ability.", ja="アイテムには能力が必要です。")
    },
    pb.KIND_FIELD: {
        "terrain": Text(
            en="A field needs a terrain, such as forest or sea.",
            ja="フィールドには、forest や sea などの地形（terrain）が必要です。",
        )
    },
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
                    elsewhere = Text(en="the base set or another", ja="基本セットかほかの")
                    where = Text(en="this", ja="この") if card.id in seen else elsewhere
                    (place / "id").fault(
                        f"A card in {where.en} pack already has this id.",
                        f"{where.ja}パックに、同じIDのカードがすでにあります。",
                    )
            elif card.id:
                self.cards[card.id] = card
                self._admit_names(card, place)
            seen.add(card.id)

    def _admit_names(self, card: pb.Card, at: Place) -> None:
        for key, field in names_of(card).items():
            owner = self._by_name.setdefault(key, card)
            if owner is not card:
                (at / field).fault(
                    f"A deck list could not tell this from {quote(owner.id)}.",
                    f"デッキリストで{quote(owner.id)}と区別できません。",
                )


def check_pack(pack: pb.Pack, at: Place) -> None:
    if not _PACK_ID.fullmatch(pack.id):
        (at / "id").fault(
            "A pack's id has only lower-case letters, digits, - and _.",
            "パックのIDに使えるのは、英小文字、数字、- と _ だけです。",
        )
    if not pack.cards and not pack.gives_way:  # Such a pack may have lost them all.
        (at / "cards").fault(
            "A pack needs at least one card.", "パックにはカードが1枚以上必要です。"
        )
    if len({name.en for name in counters_added_by(pack.cards)}) > MAX_COUNTER_NAMES:
        (at / "cards").fault(
            f"A pack can have at most {MAX_COUNTER_NAMES} kinds of counter.",
            f"1つのパックで使えるカウンターは{MAX_COUNTER_NAMES}種類までです。",
        )


def check_card(card: pb.Card, cards: Mapping[str, pb.Card], at: Place) -> None:
    if not _CARD_ID.fullmatch(card.id):
        tidied = re.sub(r"[^a-z0-9_]+", "-", (card.id or card.name.en).lower()).strip("-")
        (at / "id").fault(
            "A card needs an id of lower-case letters, digits, - and _, with a letter first.",
            "カードにはIDが必要です。英小文字で始め、英小文字、数字、- と _ だけを使ってください。",
            tidied if _CARD_ID.fullmatch(tidied) else "",
        )
    if not card.name.en:
        (at / "name").fault(
            'A card needs a name in English, under "en".',
            "カードには英語の名前が必要です。「en」に書いてください。",
        )
    for language in given(card.name):
        if not any(map(str.isalpha, fold(getattr(card.name, language)))):
            (at / "name" / language).fault(
                "A name needs at least one letter.",
                "名前には、数字や記号でない文字が1つ以上必要です。",
            )
    if not card.kind:
        (at / "kind").fault(
            "A card needs a kind: animal, energy, event, field, item or equipment.",
            "カードには種類（kind）が必要です。"
            "animal、energy、event、field、item、equipment から選んでください。",
        )
        return
    _check_fields(card, at)
    if card.kind not in PLAYED_KINDS:
        return
    has_on_play = False
    for ability, place in at.each(card, "abilities"):
        check_ability(ability, card, cards, place)
        if ability.timing == pb.TIMING_ON_PLAY:
            if has_on_play:
                (place / "timing").fault(
                    "A card can have only one on_play ability.",
                    "on_play の能力は、1枚のカードに1つまでです。",
                )
            has_on_play = True


def _check_fields(card: pb.Card, at: Place) -> None:
    written = given(card)
    for field in written:
        if field not in _FIELDS[card.kind]:
            kind = enum_word(pb.Kind.DESCRIPTOR, card.kind)
            (at / field).fault(
                f'A card of the kind {kind} has no "{field}".',
                f"種類が {kind} のカードに「{field}」はありません。",
            )
    for field, problem in _REQUIRED.get(card.kind, {}).items():
        if field not in written and f"own_{field}" not in written:
            (at / field).report(problem)
    if card.terrain in (pb.TERRAIN_WATER, pb.TERRAIN_ANY):
        (at / "terrain").fault(
            "This is for conditions only. Give one kind, such as sea or river.",
            "これは条件にだけ使えます。sea や river など、地形を1つ書いてください。",
        )
    if card.HasField("own_terrain") and (card.terrain or not card.own_terrain.en):
        (at / "own_terrain").fault(
            'A field has one terrain. One of your own needs a name in English, under "en".',
            "フィールドの地形は1つです。独自の地形には、英語の名前を「en」に書いてください。",
        )
    elif fold(card.own_terrain.en) in enum_words(pb.Terrain.DESCRIPTOR):
        (at / "own_terrain").fault(
            'Gyoji has this terrain already. Write just its word under "terrain".',
            "この地形はGyojiにすでにあります。「terrain」にその語だけを書いてください。",
        )
    if len(set(card.keywords)) < len(card.keywords):
        (at / "keywords").fault("A keyword is listed twice.", "同じキーワードが2回書かれています。")
    if not all(tag.en for tag in card.tags):
        (at / "tags").fault(
            'A tag needs a name in English, under "en".',
            "タグには英語の名前が必要です。「en」に書いてください。",
        )
    elif len({tag.en for tag in card.tags}) < len(card.tags):
        (at / "tags").fault("A tag is listed twice.", "同じタグが2回書かれています。")
    if card.keywords and card.worn_by == pb.BEARER_PLAYER:
        (at / "keywords").fault(
            "Keywords go to an animal, and only a player can wear this.",
            "キーワードは動物に付きますが、これを装備できるのはプレイヤーだけです。",
        )
