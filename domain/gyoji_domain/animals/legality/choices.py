"""The choice that waits for a seat, and its answers."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from gyoji.api.animals.v1 import agenda_pb2
from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji_domain.animals.cards.abilities import Ability, Effect, Filter
from gyoji_domain.animals.play.abilities.resolving import effect_pick
from gyoji_domain.animals.state.game import AnimalsState, Thing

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


class Menu(NamedTuple):
    """What a question lets its seat pick among."""

    topic: agenda_pb2.Topic.ValueType
    copies: Mapping[str, int]
    minimum: int
    maximum: int


def menu(state: AnimalsState, seat: int) -> Menu | None:
    player, pause = state.players[seat], state.pause
    if player.may_redraw:
        return Menu(agenda_pb2.TOPIC_REDRAW, Counter(sorted(player.hand)), 0, len(player.hand))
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
        search = _effect_under_way(state, pause)
        picks = _matching(
            state, looked_at(state, seat) or player.deck, _FINDS.get(search.to, 0), search.where
        )
    elif topic == agenda_pb2.TOPIC_CHARGE:
        where = _effect_under_way(state, pause).target.where
        picks = _matching(state, player.hand, pb.KIND_ENERGY, where)
    else:
        picks = list(map(str, question.candidate_ids))
    return Menu(topic, Counter(picks), question.minimum, min(question.maximum, len(picks)))


def looked_at(state: AnimalsState, seat: int) -> list[str]:
    """The top cards of that deck, while its owner is choosing among them (A9.8)."""
    pause = state.pause
    if pause is None or pause.seat != seat or pause.question.topic != agenda_pb2.TOPIC_LOOK:
        return []
    return state.players[seat].deck[: _effect_under_way(state, pause).top]


def ability_in_question(
    state: AnimalsState, pause: agenda_pb2.Pause
) -> tuple[Thing | None, Ability | None]:
    """The ability that asks, if one does, after the card that has it."""
    task, card = pause.agenda.tasks[-1], state.cards[pause.question.card]
    if task.HasField("ability"):
        return state.things.get(task.ability.object_id), card.abilities[task.ability.ability]
    return state.playing, card.on_play if pause.question.topic == agenda_pb2.TOPIC_MAY else None


def _effect_under_way(state: AnimalsState, pause: agenda_pb2.Pause) -> Effect:
    task = pause.agenda.tasks[-1].ability
    return state.cards[task.card].abilities[task.ability].effects[task.effect]


def _matching(state: AnimalsState, cards: list[str], kind: int, where: Filter | None) -> list[str]:
    """Sorted, so as to say nothing of a deck's order."""
    fit = {
        card.id
        for card in map(state.cards.__getitem__, set(cards))
        if kind in (0, card.kind) and (where is None or where.admits(card))
    }
    return sorted(card for card in cards if card in fit)


def some_answers(menu: Menu) -> list[Choose]:
    """The smallest and the largest answers that start with each candidate."""
    picks = [pick for pick, copies in menu.copies.items() for _ in range(copies)]
    answers: list[tuple[str, ...]] = [] if menu.minimum else [()]
    for size in sorted({max(1, menu.minimum), menu.maximum}):
        if 0 < size <= menu.maximum:
            starts = map(picks.index, menu.copies)
            answers += [tuple(sorted((picks[s:] + picks)[:size])) for s in starts]
    return [
        _choose(a) if len(a) <= _LONGEST_KEPT else Choose(picks=a) for a in dict.fromkeys(answers)
    ]


@lru_cache(maxsize=4096)
def _choose(picks: tuple[str, ...]) -> Choose:
    return Choose(picks=picks)
