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
from gyoji_domain.animals.state.game import DETAILS_SINCE, STARTING_LIFE, AnimalsState, Thing
from gyoji_domain.animals.state.pieces import Animal, Marked, Modifier, Piece, modifier_message

OPENING_HAND = 7

# An event is never changed, so games share those that every turn has.
_turn_end_declared = lru_cache(maxsize=2)(events.TurnEndDeclared)
_turn_ended = lru_cache(maxsize=4)(events.TurnEnded)


def deal(agenda: Agenda, decks: Sequence[Sequence[DeckEntry]]) -> None:
    for player, deck in zip(agenda.state.players, decks, strict=True):
        cards = [card for entry in deck for card in [entry.id] * entry.count]
        shuffled = zones.shuffle(agenda, player.seat, cards, ("A2.1", "", 0))
        zones.draw(agenda, player, OPENING_HAND, ("A2.1", "", shuffled))
    life = STARTING_LIFE if agenda.state.revision >= DETAILS_SINCE else 0
    agenda.emit(events.RedrawOffered(starting_life=life), "A2.2")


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
    state, event = agenda.state, events.TurnStarted()
    player, event.seat, event.turn = state.players[seat], seat, state.turn + 1
    if player.exhausted and state.revision >= DETAILS_SINCE:
        event.readied_ids.extend(sorted(player.exhausted - {player.id}))
    started = agenda.emit(event, "A3.1", "", cause)
    if state.turn > 1:
        zones.draw(agenda, player, 1, ("A3.1", "", started))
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
    if step == agenda_pb2.STEP_NEXT_TURN and not _expiring(state):
        agenda.tasks.pop()
        _start_turn(agenda, 1 - state.turn_seat, task.cause)
        return
    expiring = _expiring(state)
    event = _turn_ended(seat=state.turn_seat, damage_cleared=state.damage_heals)
    if expiring and state.revision >= DETAILS_SINCE:
        event = events.TurnEnded(seat=state.turn_seat, damage_cleared=state.damage_heals)
        for thing, modifier in expiring:
            event.expired.add(object_id=thing.id, modifier=modifier_message(modifier))
    task.step = agenda_pb2.STEP_NEXT_TURN
    task.cause = ended = agenda.emit(event, "A3.11", "", task.cause)
    for thing, _ in expiring:
        if isinstance(thing, Animal):
            agenda.changes[thing.id] = ("A3.11", "", ended)
    if expiring:
        changed = dict.fromkeys(t for t, _ in expiring if isinstance(t, Marked))
        # These end at once, so gains come first, or a life might touch 0 on the way (A8.5).
        for worn in sorted(changed, key=lambda worn: zones.health_gained(state, worn) < 0):
            zones.refit(agenda, worn, ended)


def _expiring(state: AnimalsState) -> list[tuple[Thing, Modifier]]:
    """The effects that end with this turn. An ability that their end sets off may make more."""
    found: list[tuple[Thing, Modifier]] = []
    for player in state.in_turn_order():
        for modifier in player.protections:
            if 0 < modifier.until_turn <= state.turn:
                found.append((player, modifier))
        pieces: list[Piece] = [*player.animals, *player.equipment]
        for animal in player.animals:
            pieces += animal.equipment
        for piece in pieces:
            for modifier in piece.modifiers:
                if 0 < modifier.until_turn <= state.turn:
                    found.append((piece, modifier))
    return found
