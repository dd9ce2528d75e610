"""The names and phrases that sentences and labels are made of."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1.piece_pb2 import Energy
from gyoji_domain.animals.cards.definitions import Definition
from gyoji_domain.animals.cards.packs import effect_text
from gyoji_domain.animals.cards.packs.terms import terms_in
from gyoji_domain.engine.voice import Language, Voice

_KEYWORDS = {
    pb.KEYWORD_SWIFT: ("Swift", "俊足"),
    pb.KEYWORD_RUSH: ("Rush", "突進"),
    pb.KEYWORD_SWIM: ("Swim", "遊泳"),
    pb.KEYWORD_BRAWL: ("Brawl", "闘争"),
    pb.KEYWORD_FLYING: ("Flying", "飛行"),
    pb.KEYWORD_REACH: ("Reach", "到達"),
    pb.KEYWORD_DIVE: ("Dive", "潜水"),
    pb.KEYWORD_BITE: ("Bite", "咬合力"),
    pb.KEYWORD_POISON: ("Poison", "毒"),
    pb.KEYWORD_GUARD: ("Guard", "守護"),
}
_ZONES = {
    pb.ZONE_DECK: ("deck", "山札"),
    pb.ZONE_HAND: ("hand", "手札"),
    pb.ZONE_ENERGY: ("energy zone", "エナジーゾーン"),
    pb.ZONE_BATTLE: ("battle zone", "バトルゾーン"),
    pb.ZONE_DROP: ("drop zone", "ドロップゾーン"),
    pb.ZONE_FIELD: ("field zone", "フィールドゾーン"),
    pb.ZONE_EQUIPMENT: ("equipment", "装備"),
    pb.ZONE_PLAYING: ("table", "場"),
}


@dataclass(slots=True)
class Words:
    cards: Mapping[str, Definition]
    printed: Mapping[str, pb.Card]
    voice: Voice

    def say(self, en: str, ja: str) -> str:
        return ja if self.voice.language == "ja" else en

    def player(self, seat: int) -> str:
        return self.voice.player(seat)

    def card(self, card_id: str) -> str:
        """An id that names no card came from a player, and is not repeated."""
        card = self.cards.get(card_id)
        return card.names[self.voice.language] if card else self.say("a card", "カード")

    def counter(self, name: str) -> str:
        return self.say(name, terms_in(self.printed).counters.get(name) or name)

    def thing(self, object_id: int, card_id: str) -> str:
        return self.player(object_id - 1) if object_id in (1, 2) else self.card(card_id)

    def ability(self, card_id: str, place: int) -> str:
        """Such as "Wolf's Pack Hunting"."""
        card, owner = self.cards.get(card_id), self.card(card_id)
        abilities = card.card.abilities if card else ()
        if place < len(abilities) and (name := self.voice.read(abilities[place].name)):
            return self.say(f"{owner}'s {name}", f"{owner}の「{name}」")
        number = place + 1 if len(abilities) > 1 else ""
        if card and card.kind != pb.KIND_ANIMAL:
            return self.say(f"{owner}'s effect {number}".rstrip(), f"{owner}の効果{number}")
        return self.say(f"{owner}'s ability {number}".rstrip(), f"{owner}の生態{number}")

    def effect(self, card_id: str, ability: int, place: int) -> str:
        """The text of one of the effects that an ability chooses among."""
        card = self.cards[card_id].card
        return self.voice.read(effect_text(card, card.abilities[ability], place, self.printed))

    def listed(self, names: Iterable[str]) -> str:
        return self.say(", ", "、").join(names)

    def named(self, card_ids: Iterable[str], count: int) -> str:
        """The cards by name or, to those who do not see them, by number."""
        return self.listed(map(self.card, card_ids)) or self.so_many(count)

    def so_many(self, count: int) -> str:
        return self.say(f"{count} card{'s' * (count != 1)}", f"カード{count}枚")

    def keywords(self, keywords: Iterable[pb.Keyword.ValueType]) -> str:
        return self.listed(self.say(*_KEYWORDS[keyword]) for keyword in keywords)

    def zone(self, zone: pb.Zone.ValueType) -> str:
        return self.say(*_ZONES.get(zone, ("outside of the game", "ゲーム外")))

    def payment(self, energy: Energy) -> str:
        return _payment(self.voice.language, energy.meat, energy.plant, energy.fish, energy.instant)


@lru_cache(maxsize=4096)
def _payment(language: Language, meat: int, plant: int, fish: int, instant: int) -> str:
    say = Voice(language).say
    colours = ((meat, "meat", "肉食"), (plant, "plant", "植物"), (fish, "fish", "魚食"))
    parts = [say(f"{n} {en}", f"{ja}エナジー{n}") for n, en, ja in colours if n]
    if instant:
        parts.append(say("the Instant Energy", "インスタントエナジー"))
    return say(", ", "、").join(parts)
