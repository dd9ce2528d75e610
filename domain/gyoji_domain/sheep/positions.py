"""Positions: taking them, filling in hand-written ones, and telling which are possible."""

from collections import Counter
from collections.abc import Sequence

from gyoji.api.common.v1.text_pb2 import Fault, Text
from gyoji.api.sheep.v1 import position_pb2 as pb
from gyoji.api.sheep.v1.view_pb2 import View
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.errors import BadInput, fault_of
from gyoji_domain.sheep.cards import (
    ENEMY_STEP,
    FLOCK_PLACES,
    GOAL,
    HAND_SIZE,
    RANKS,
    unknown_cards,
)
from gyoji_domain.sheep.evolve import lay_out
from gyoji_domain.sheep.menus import MENUS, menu_for
from gyoji_domain.sheep.state import Question, SheepState

PILES = {
    pb.PILE_DECK: "deck",
    pb.PILE_HAND: "hand",
    pb.PILE_DISCARD: "discard",
    pb.PILE_REMOVED: "removed",
}
_CARD_FIELDS = (*PILES.values(), "buried")


def position_of(state: SheepState) -> pb.Position:
    return pb.Position(
        flock=state.flock,
        face_down=state.face_down,
        enemy=state.enemy,
        hand=state.hand,
        deck=state.secret_cards(),
        buried=state.buried_cards(),
        discard=state.discard,
        removed=state.removed,
        question=state.question.message() if state.question else None,
        complete=True,
    )


def imagine(view: View, stream: Stream) -> pb.Position:
    if view.deck_order:
        secret = view.deck_order[: len(view.deck) - len(view.buried)]
    else:
        secret = stream.shuffled((Counter(view.deck) - Counter(view.buried)).elements())
    return pb.Position(
        flock=view.flock,
        face_down=view.face_down,
        enemy=view.enemy,
        hand=view.hand,
        deck=secret,
        buried=view.buried,
        discard=view.discard,
        removed=view.removed,
        question=view.question if view.HasField("question") else None,
        complete=True,
    )


def filled_in(written: pb.Position, cards: Sequence[str]) -> pb.Position:
    """The position with nothing left out."""
    position = pb.Position()
    position.CopyFrom(written)
    if position.complete:
        return position
    if not position.flock and not position.face_down:
        position.flock.append(1)
    position.enemy = position.enemy or ENEMY_STEP
    unnamed = Counter(cards) - _event_cards(position)
    getattr(position, PILES.get(position.rest, "deck")).extend(unnamed.elements())
    if not position.hand and not position.HasField("question"):
        for pile in (position.deck, position.buried):
            missing = HAND_SIZE - len(position.hand)
            position.hand.extend(pile[:missing])
            del pile[:missing]
    position.ClearField("rest")
    position.complete = True
    return position


def check_playable(written: pb.Position, cards: Sequence[str]) -> None:
    """Raise BadInput unless a game with these event cards could go on from here."""
    position = filled_in(written, cards)
    faults = impossibilities(position, cards)
    if written.rest and written.rest not in PILES:
        faults.append(Fault(field="rest", message="There is no such pile."))
    if faults := faults or endings(position):
        raise BadInput(*faults)


def impossibilities(position: pb.Position, cards: Sequence[str]) -> list[Fault]:
    """What no game, running or over, could have."""
    faults = flock_faults(position.flock, position.face_down) + enemy_faults(position.enemy)
    for field in _CARD_FIELDS:
        faults += unknown_cards(getattr(position, field), field)
    return faults or _miscounts(position, cards) + _question_faults(position)


def endings(position: pb.Position) -> list[Fault]:
    """The reasons why a game in this position would be over."""
    sheep = [*position.flock, *position.face_down]
    reasons = (
        (GOAL in sheep, "flock", "A [1000] has already won the game."),
        (not sheep, "flock", "With no sheep the game is already lost."),
        (position.enemy >= GOAL, "enemy", "An enemy of 1000 has already won."),
        (
            not position.hand and not position.HasField("question"),
            "hand",
            "The player needs a card to play.",
        ),
    )
    return [Fault(field=field, message=message) for holds, field, message in reasons if holds]


def flock_faults(flock: Sequence[int], face_down: Sequence[int]) -> list[Fault]:
    if (count := len(flock) + len(face_down)) > FLOCK_PLACES:
        full = Text(
            en=f"The flock has {FLOCK_PLACES} places, face-down sheep included, not {count}.",
            ja=f"ひつじカードは裏向きを含めて{FLOCK_PLACES}枚までです（{count}枚あります）。",
        )
        return [fault_of(full, field="flock")]
    return [
        fault_of(
            Text(
                en=f"No sheep card is a {rank}. The ranks are {list(RANKS)}.",
                ja=f"{rank}のひつじカードはありません。ランクは{list(RANKS)}です。",
            ),
            field=field,
        )
        for field, ranks in (("flock", flock), ("face_down", face_down))
        for rank in ranks
        if rank not in RANKS
    ]


def enemy_faults(enemy: int) -> list[Fault]:
    if enemy in range(ENEMY_STEP, GOAL + 1, ENEMY_STEP):
        return []
    message = Text(
        en=f"The enemy is a multiple of {ENEMY_STEP} from {ENEMY_STEP} to {GOAL}, not {enemy}.",
        ja=f"敵の数は{ENEMY_STEP}から{GOAL}までの{ENEMY_STEP}の倍数です。{enemy}にはできません。",
    )
    return [fault_of(message, field="enemy")]


def can_be_merged(merging: Sequence[int], flock: Sequence[int]) -> bool:
    return len(merging) > 1 and Counter(merging) <= Counter(flock)


def _event_cards(position: pb.Position) -> Counter[str]:
    return Counter(card_id for field in _CARD_FIELDS for card_id in getattr(position, field))


def _miscounts(position: pb.Position, cards: Sequence[str]) -> list[Fault]:
    placed, owned = _event_cards(position), Counter(cards)
    return [
        Fault(
            card=card_id,
            message=f"The position has {placed[card_id]} of it, but the game's deck has "
            f"{owned[card_id]}. Change the position, or the game's `cards` option.",
        )
        for card_id in sorted(placed | owned)
        if placed[card_id] != owned[card_id]
    ]


def _question_faults(position: pb.Position) -> list[Fault]:
    if not position.HasField("question"):
        return []
    question, state = Question.read(position.question), SheepState()
    lay_out(state, position)
    if question.card_id not in MENUS:
        message = f"Only these cards ask a question: {', '.join(MENUS)}."
    elif question.merging and not (
        question.card_id == "merge" and can_be_merged(question.merging, state.flock)
    ):
        message = "`merging` is for a merge, and names two or more face-up sheep."
    elif len(menu_for(state, question).answers) < 2:
        message = "It has no two possible outcomes here, so it would not be asked."
    else:
        return []
    return [Fault(field="question", message=message)]
