"""The designers' own words: tags (A9.10), counters (A9.15) and terrains (A3.9)."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1.card_pb2 import Card
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.engine.reflection import parts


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


def names_in(message: pb.Pack | Card) -> Iterator[tuple[str, str]]:
    """The cards that it speaks of, and its words, each after the list of `Cards` that has it."""
    for part in parts(message):
        match part:
            case pb.Card():
                yield from (("tags", tag.en) for tag in part.tags)
                yield "terrains", part.own_terrain.en
            case pb.Filter():
                yield from (("cards", part.card), ("tags", part.tag), ("counters", part.counter))
            case pb.Effect():
                yield "cards", part.transform or part.summon.token
            case pb.Counters():
                yield "counters", part.name.en
            case pb.Amount():
                yield "counters", part.counter
            case pb.Condition():
                yield "terrains", part.own_field


def _glossary(names: Iterable[Text]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name in names:
        found[name.en] = name.ja or found.get(name.en, "")
    return found
