"""Setting up, and the start and end of a turn (A2, A3.1, A3.11)."""

from collections.abc import Sequence
from functools import lru_cache

from gyoji.api.animals.v1 import agenda_pb2
from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1 import event_pb2 as events
from gyoji.api.common.v1.deck_pb2 import DeckEntry
from gyoji_domain.animals.play.agenda import Agenda
from gyoji_domain.animals.play.board import reactions, zones
from gyoji_domain.animals.play.windows import give_window
from gyoji_domain.animals.state.game import AnimalsState

OPENING_HAND = 7

# An event is never changed, so games share those that every turn has.
_turn_started = lru_cache(maxsize=256)(events.TurnStarted)
_turn_end_declared = lru_cache(maxsize=2)(events.TurnEndDeclared)
_turn_ended = lru_cache(maxsize=4)(events.TurnEnded)


def deal(agenda: Agenda, decks: Sequence[Sequence[DeckEntry]]) -> None:
    for player, deck in zip(agenda.state.players, decks, strict=True):
        cards = [card for entry in deck for card in [entry.id] * entry.count]
        shuffled = zones.shuffle(agenda, player.seat, cards, ("A2.1", "", 0))
        zones.draw(agenda, player, OPENING_HAND, ("A2.1", "", shuffled))
    agenda.emit(events.RedrawOffered(), "A2.2")


def redraw(agenda: Agenda, seat: int, cards: Sequence[str]) -> None:
    state = agenda.state
    player = state.players[seat]
    chosen = agenda.emit(events.RedrawChosen(seat=seat, cards=cards, count=len(cards)), "A2.2")
    if cards:
        shuffled = zones.shuffle(agenda, seat, player.deck, ("A2.2", "", chosen))
        zones.draw(agenda, player, len(cards), ("A2.2", "", shuffled))
    if not state.players[1 - seat].may_redraw:
        options = agenda.table.rules.options
        if options.HasField("first_seat"):
            first, rule = options.first_seat, "A2.4r"
        else:
            first, rule = agenda.table.pick(2, "first player"), "A2.4"
        picked = agenda.emit(events.FirstPlayerPicked(seat=first), rule, "", chosen)
        _start_turn(agenda, first, picked)


def _start_turn(agenda: Agenda, seat: int, cause: int) -> None:
    state = agenda.state
    started = agenda.emit(_turn_started(seat=seat, turn=state.turn + 1), "A3.1", "", cause)
    if state.turn > 1:
        zones.draw(agenda, state.players[seat], 1, ("A3.1", "", started))
    if state.reacting:
        agenda.turn_started = started


def declare_turn_end(agenda: Agenda, seat: int) -> None:
    declared = agenda.emit(_turn_end_declared(seat=seat), "A3.2")
    if agenda.state.reacting:
        reactions.mark_turn(agenda, pb.TIMING_ON_TURN_END, declared)
    step = agenda_pb2.STEP_WINDOW if agenda.triggered else agenda_pb2.STEP_EXPIRE
    agenda.tasks.append(agenda_pb2.TurnEndTask(step=step, cause=declared))
    if not agenda.triggered:
        give_window(agenda, 1 - seat, declared)


def turn_end_step(agenda: Agenda, task: agenda_pb2.TurnEndTask) -> None:
    state, step = agenda.state, task.step
    if step == agenda_pb2.STEP_WINDOW:
        task.step = agenda_pb2.STEP_EXPIRE
        give_window(agenda, 1 - state.turn_seat, task.cause)
        return
    if step == agenda_pb2.STEP_NEXT_TURN and not _more_to_expire(state):
        agenda.tasks.pop()
        _start_turn(agenda, 1 - state.turn_seat, task.cause)
        return
    before = [(animal, animal.modifiers) for animal in state.animals() if animal.modifiers]
    event = _turn_ended(seat=state.turn_seat, damage_cleared=state.damage_heals)
    task.step = agenda_pb2.STEP_NEXT_TURN
    task.cause = ended = agenda.emit(event, "A3.11", "", task.cause)
    for animal, modifiers in before:
        if animal.modifiers != modifiers:
            agenda.changes[animal.id] = ("A3.11", "", ended)


def _more_to_expire(state: AnimalsState) -> bool:
    """An ability that the expiry set off may have made another effect for this turn."""
    for player in state.players:
        modifiers = player.protections
        for animal in player.animals:
            modifiers += animal.modifiers
        if modifiers and any(0 < modifier.until_turn <= state.turn for modifier in modifiers):
            return True
    return False
