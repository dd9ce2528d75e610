"""Who keeps a name that two packs want, so that no release takes one from a designer's card."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from gyoji.api.animals.v1.card_pb2 import Card, Pack
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.animals.cards.packs.terms import names_in
from gyoji_domain.parsing import fold


def spellings(card: Card) -> dict[str, str]:
    """All that a deck list may call the card, by the field that says so."""
    written = {
        "name.en": card.name.en,
        "name.ja": card.name.ja,
        "id": card.id,
        "former_name.en": card.former_name.en,
        "former_name.ja": card.former_name.ja,
    }
    return {field: name for field, name in written.items() if name}


def names_of(card: Card) -> dict[str, str]:
    """The fields of `spellings`, by their folded text. Where two fold alike, the id is named."""
    fields = spellings(card)
    order = sorted(fields, key=lambda field: (field == "id", field == "name.en"))
    return {key: field for field in order if (key := fold(fields[field]))}


def repeats(copy: Card, card: Card) -> bool:
    """Whether it is that card, perhaps as it was worded in an earlier edition."""
    return plays_alike(copy, card) and copy.name in (card.name, _old_name(card))


def plays_alike(one: Card, other: Card) -> bool:
    return one == other or _played(one) == _played(other)


def replaced(built_in: Iterable[Card], played: Iterable[Card]) -> list[Text]:
    """The names of the built-in cards for which a deck list would get another card."""
    by_name = {name: card for card in played for name in names_of(card)}
    return [
        card.name
        for card in built_in
        if not all(plays_alike(by_name.get(name, card), card) for name in names_of(card))
    ]


def give_way(packs: Sequence[Pack]) -> list[Pack]:
    """A game's packs, once each has yielded to the later ones. Those that change are copies."""
    taken: dict[str, Card] = {}
    settled = list(packs[-1:])
    for pack in reversed(packs[:-1]):
        taken.update((name, card) for card in settled[-1].cards for name in names_of(card))
        settled.append(_yielded(pack, taken))
    return settled[::-1]


def _yielded(pack: Pack, taken: Mapping[str, Card]) -> Pack:
    def clashes(card: Card) -> bool:
        return any(taken.get(name, card) != card for name in names_of(card))

    if not any(clashes(c) for c in pack.cards if pack.gives_way or c.HasField("former_name")):
        return pack
    changed = Pack()
    changed.CopyFrom(pack)
    for card in changed.cards:
        if card.HasField("former_name") and clashes(card):
            card.name.CopyFrom(_old_name(card))
    if pack.gives_way:
        _leave_out(changed, {card.id for card in changed.cards if clashes(card)})
    return changed


def _leave_out(pack: Pack, lost: set[str]) -> None:
    """Those cards, and then each card that names one of them or a tag that went with them."""
    needs = {card.id: set(names_in(card)) for card in pack.cards}
    gives = {
        card.id: {("cards", card.id), *(("tags", tag.en) for tag in card.tags)}
        for card in pack.cards
    }
    givers = Counter(name for names in gives.values() for name in names)
    while lost:
        going = [name for card_id in lost for name in gives.pop(card_id)]
        givers.subtract(going)
        gone = {name for name in going if not givers[name]}
        lost = {card_id for card_id in gives if not gone.isdisjoint(needs[card_id])}
    for index in reversed(range(len(pack.cards))):
        if pack.cards[index].id not in gives:
            del pack.cards[index]


def _old_name(card: Card) -> Text:
    name = Text(en=card.name.en, ja=card.name.ja)
    name.MergeFrom(card.former_name)
    return name


def _played(card: Card) -> Card:
    """The card without the words that no rule reads."""
    bare = Card()
    bare.CopyFrom(card)
    for field in ("name", "former_name", "scientific_name", "fact", "picture"):
        bare.ClearField(field)
    for ability in bare.abilities:
        ability.ClearField("name")
    return bare
