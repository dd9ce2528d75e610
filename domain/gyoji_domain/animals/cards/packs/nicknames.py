"""What else people call a card. No rule depends on it."""

from gyoji.api.animals.v1.card_pb2 import Card
from gyoji_domain.animals.cards.packs.place import card_data
from gyoji_domain.animals.cards.packs.words import GROUPS


def nicknames_of(card: Card) -> list[str]:
    """The words for this card, and then those for its kind of animal."""
    listed = card_data("nicknames.yaml")
    found = list(listed["cards"].get(card.id, ()))
    if card.id in listed["insects"]["cards"]:
        found += listed["insects"]["words"]
    if card.extinct:
        found += listed["extinct"]
    if group := GROUPS.get(card.group):
        found += [group.en, group.ja, *listed["groups"][group.en]]
    return found
