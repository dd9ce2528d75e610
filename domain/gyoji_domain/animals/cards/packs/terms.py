"""The designers' own words: tags (A9.10), counters (A9.15) and terrains (A3.9)."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from gyoji.api.animals.v1.card_pb2 import Card
from gyoji.api.common.v1.text_pb2 import Text


class Cards(dict[str, Card]):
    """Cards by id. They must all be there before their words are first read.

    Each list of words gives the Japanese by the English, from the last card that has it.
    """

    @cached_property
    def tags(self) -> dict[str, str]:
        return _glossary(tag for card in self.values() for tag in card.tags)

    @cached_property
    def counters(self) -> dict[str, str]:
        return _glossary(counters_added_by(self.values()))

    @cached_property
    def terrains(self) -> dict[str, str]:
        return _glossary(card.own_terrain for card in self.values() if card.own_terrain.en)


def terms_in(cards: Mapping[str, Card]) -> Cards:
    return cards if isinstance(cards, Cards) else Cards(cards)


def counters_added_by(cards: Iterable[Card]) -> Iterator[Text]:
    effects = (e for card in cards for ability in card.abilities for e in ability.effects)
    return (effect.add_counters.name for effect in effects if effect.HasField("add_counters"))


def _glossary(names: Iterable[Text]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name in names:
        found[name.en] = name.ja or found.get(name.en, "")
    return found
