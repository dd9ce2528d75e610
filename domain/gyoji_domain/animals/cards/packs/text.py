"""Rules text, generated from a card's definition so that the two cannot disagree."""

from collections.abc import Mapping

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.animals.cards.abilities import Ability
from gyoji_domain.animals.cards.packs.english import sentences as english
from gyoji_domain.animals.cards.packs.japanese import sentences as japanese

_STAYING = (
    pb.TIMING_OPTIONAL,
    pb.TIMING_CONTINUOUS,
    pb.TIMING_ON_TURN_START,
    pb.TIMING_ON_TURN_END,
)


def card_text(card: pb.Card, cards: Mapping[str, pb.Card], shared_field: bool = True) -> Text:
    """What the card is, its keywords and its abilities, a line each."""
    lines = [ability_text(ability, cards, card) for ability in card.abilities]
    if shared_field and card.kind == pb.KIND_FIELD:
        lines[:0] = _for_both_players(card)
    return Text(
        en="\n".join([*english.heading(card), *(text.en for text in lines)]),
        ja="\n".join([*japanese.heading(card, cards), *(text.ja for text in lines)]),
    )


def _for_both_players(field: pb.Card) -> list[Text]:
    """The reminder of A3.8r, if the field does anything in the field zone."""
    staying = [a for a in field.abilities if a.timing in _STAYING or a.HasField("watches")]
    if any(Ability(0, ability).sided for ability in staying):
        en = "In the field zone it works for both players, each from their own side."
        ja = "フィールドゾーンにある間、両方のプレイヤーに、それぞれを「自分」として働く。"
    else:
        en = "In the field zone it works for both players."
        ja = "フィールドゾーンにある間、両方のプレイヤーに働く。"
    return [Text(en=en, ja=ja)] if staying else []


def ability_text(ability: pb.Ability, cards: Mapping[str, pb.Card], card: pb.Card) -> Text:
    """One of the card's abilities, with its name."""
    return Text(
        en=english.Sentences(card, ability, cards).ability(ability),
        ja=japanese.Sentences(card, ability, cards).ability(ability),
    )


def effect_text(
    card: pb.Card, ability: pb.Ability, place: int, cards: Mapping[str, pb.Card]
) -> Text:
    """One of the effects that an ability chooses among."""
    return Text(
        en=english.Sentences(card, ability, cards).option(ability, place),
        ja=japanese.Sentences(card, ability, cards).option(ability, place),
    )
