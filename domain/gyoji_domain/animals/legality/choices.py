"""The choice that waits for a seat, and its answers."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from gyoji.api.animals.v1 import agenda_pb2
from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji_domain.animals.cards.abilities import Effect, Filter
from gyoji_domain.animals.play.abilities.resolving import effect_pick
from gyoji_domain.animals.state.game import Game

AMONG_HIDDEN_CARDS = frozenset(
    {
        agenda_pb2.TOPIC_REDRAW,
        agenda_pb2.TOPIC_DISCARD,
        agenda_pb2.TOPIC_SEARCH,
        agenda_pb2.TOPIC_CHARGE,
        agenda_pb2.TOPIC_LOOK,
    }
)
IN_THE_DECK = (agenda_pb2.TOPIC_SEARCH, agenda_pb2.TOPIC_LOOK)
_LONGEST_KEPT = 8
_FINDS = {pb.ZONE_BATTLE: pb.KIND_ANIMAL, pb.ZONE_ENERGY: pb.KIND_ENERGY}


class Offer(NamedTuple):
    topic: agenda_pb2.Topic.ValueType
    copies: Mapping[str, int]
    minimum: int
    maximum: int


def offer(game: Game, seat: int) -> Offer | None:
    player, pause = game.players[seat], game.pause
    if player.may_redraw:
        return Offer(agenda_pb2.TOPIC_REDRAW, Counter(sorted(player.hand)), 0, len(player.hand))
    if pause is None or pause.seat != seat or not pause.HasField("question"):
        return None
    question = pause.question
    topic = question.topic
    if topic == agenda_pb2.TOPIC_MAY:
        picks = ["yes", "no"]
    elif topic == agenda_pb2.TOPIC_DISCARD:
        picks = sorted(player.hand)
    elif topic == agenda_pb2.TOPIC_EFFECT:
        picks = list(map(effect_pick, question.effects))
    elif topic in IN_THE_DECK:
        search = effect_under_way(game, pause)
        picks = _matching(
            game, looked_at(game, seat) or player.deck, _FINDS.get(search.to, 0), search.where
        )
    elif topic == agenda_pb2.TOPIC_CHARGE:
        where = effect_under_way(game, pause).target.where
        picks = _matching(game, player.hand, pb.KIND_ENERGY, where)
    else:
        picks = list(map(str, question.candidate_ids))
    return Offer(topic, Counter(picks), question.minimum, min(question.maximum, len(picks)))


def looked_at(game: Game, seat: int) -> list[str]:
    """The top cards of that deck, while its owner is choosing among them (A9.8)."""
    pause = game.pause
    if pause is None or pause.seat != seat or pause.question.topic != agenda_pb2.TOPIC_LOOK:
        return []
    return game.players[seat].deck[: effect_under_way(game, pause).top]


def effect_under_way(game: Game, pause: agenda_pb2.Pause) -> Effect:
    task = pause.agenda.tasks[-1].ability
    return game.cards[task.card].abilities[task.ability].effects[task.effect]


def _matching(game: Game, cards: list[str], kind: int, where: Filter | None) -> list[str]:
    """Sorted, so as to say nothing of a deck's order."""
    fit = {
        card.id
        for card in map(game.cards.__getitem__, set(cards))
        if kind in (0, card.kind) and (where is None or where.admits(card))
    }
    return sorted(card for card in cards if card in fit)


def some_answers(offer: Offer) -> list[Choose]:
    """The smallest and the largest answers that start with each candidate."""
    picks = [pick for pick, copies in offer.copies.items() for _ in range(copies)]
    answers: list[tuple[str, ...]] = [] if offer.minimum else [()]
    for size in sorted({max(1, offer.minimum), offer.maximum}):
        if 0 < size <= offer.maximum:
            starts = map(picks.index, offer.copies)
            answers += [tuple(sorted((picks[s:] + picks)[:size])) for s in starts]
    return [
        _choose(a) if len(a) <= _LONGEST_KEPT else Choose(picks=a) for a in dict.fromkeys(answers)
    ]


@lru_cache(maxsize=4096)
def _choose(picks: tuple[str, ...]) -> Choose:
    return Choose(picks=picks)
