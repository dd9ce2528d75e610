"""Setting up, and what each command does."""

from collections.abc import Callable, Sequence
from typing import Any

from google.protobuf.message import Message

from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji.api.sheep.v1.command_pb2 import PlayCard, TurnUp
from gyoji.api.sheep.v1.event_pb2 import SheepTurnedUp
from gyoji_domain.sheep import messages
from gyoji_domain.sheep.cards import ENEMY_STEP, HAND_SIZE
from gyoji_domain.sheep.effects import Effect, shuffle
from gyoji_domain.sheep.menus import menu_for
from gyoji_domain.sheep.state import Question, SheepTable


def set_up(table: SheepTable, cards: Sequence[str]) -> None:
    table.emit(messages.sheep_gained(ranks=(1,)), "S1.2")
    table.emit(messages.enemy_grew(amount=ENEMY_STEP, enemy=ENEMY_STEP), "S1.3")
    refill(table, shuffle(table, list(cards), "S1.4", "", 0), "S1.4")


def refill(table: SheepTable, cause: int, rule: str = "S2.3") -> None:
    """End the turn, unless a choice still waits."""
    state = table.state
    if state.question:
        return
    missing = HAND_SIZE - len(state.hand)
    if missing > 0 and state.deck:
        table.emit(messages.cards_drawn(card_ids=tuple(state.deck[:missing])), rule, "", cause)
    elif not state.hand:
        table.end("OUT_OF_CARDS", "S4.4", cause=cause)


def ask_again(table: SheepTable, question: Question, cause: int) -> None:
    Effect(table, table.state, question.card_id, cause).ask(question)


def _play_card(table: SheepTable, command: PlayCard) -> None:
    card_id = command.card_id
    played = table.emit(messages.CARD_PLAYED[card_id], "S2.2")
    Effect(table, table.state, card_id, played).begin()
    refill(table, played)


def _choose(table: SheepTable, command: Choose) -> None:
    question, picks = table.state.question, command.picks[:]
    assert question
    if len(picks) > 1 and not (menu := menu_for(table.state, question)).ordered:
        picks.sort(key=list(menu.copies).index)
    answered = table.sequence + 1
    Effect(table, table.state, question.card_id, 0).answer(question, tuple(picks))
    refill(table, answered)


def _turn_up(table: SheepTable, command: TurnUp) -> None:
    question = table.state.question
    turned = table.emit(SheepTurnedUp(rank=command.rank), "S3.4" if question else "S3.2")
    if question:
        # One more sheep never narrows a choice, so it waits again.
        ask_again(table, question, turned)


DECIDE: dict[type[Message], Callable[[SheepTable, Any], None]] = {
    PlayCard: _play_card,
    Choose: _choose,
    TurnUp: _turn_up,
}
