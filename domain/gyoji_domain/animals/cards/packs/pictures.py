"""Which picture a card wears. No rule depends on it, and clients hold the drawings."""

from collections.abc import Mapping
from functools import cache

from gyoji.api.animals.v1.card_pb2 import Card
from gyoji_domain.animals.cards.packs.place import Place, card_data, worded
from gyoji_domain.engine.errors import joined
from gyoji_domain.parsing import closest, fold, quote


def pictures() -> Mapping[str, list[str] | None]:
    """Every picture's name, with the ids of the built-in cards that wear it."""
    listed: Mapping[str, list[str] | None] = card_data("pictures.yaml")
    return listed


def picture_of(card: Card) -> str:
    """The one that it names, or else the one that its id calls for, or else none."""
    return card.picture if card.picture in pictures() else _by_card_id().get(card.id, "")


def settle_picture(card: Card, at: Place) -> None:
    """Spell its picture as the list does. Only a designer's file is held to the list, so that a
    compiled pack which names a later release's picture can still be played and verified."""
    near = closest(card.picture, pictures())
    if near and fold(near) == fold(card.picture):
        card.picture = near
        return
    problem = worded("unknown_picture", name=quote(card.picture))
    meant = _by_card_id().get(card.picture, near)
    (at / "picture").report(
        problem if meant else joined(problem, worded("where_pictures_are")), meant
    )


@cache
def _by_card_id() -> Mapping[str, str]:
    return {card_id: name for name, ids in pictures().items() for card_id in (name, *(ids or ()))}
