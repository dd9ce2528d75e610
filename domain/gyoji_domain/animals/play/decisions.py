"""How each command begins. The agenda takes it from there."""

from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message

from gyoji.api.animals.v1 import agenda_pb2
from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1 import command_pb2 as commands
from gyoji.api.animals.v1 import event_pb2 as events
from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji_domain.animals.play import turns
from gyoji_domain.animals.play.agenda import Agenda
from gyoji_domain.animals.play.attacks import declare_attack
from gyoji_domain.animals.play.board import zones
from gyoji_domain.animals.play.plays import declare_play
from gyoji_domain.animals.play.resolution import resolve
from gyoji_domain.animals.state.budget import OverBudget
from gyoji_domain.animals.state.game import AnimalsState, card_of
from gyoji_domain.animals.state.pieces import Piece
from gyoji_domain.engine.table import Table


def decide(table: Table[AnimalsState], seat: int, command: Message) -> None:
    pause = table.state.pause
    agenda = Agenda(table) if pause is None else Agenda.resuming(table, pause.agenda)
    try:
        _BEGINNINGS[type(command)](agenda, seat, command)
    except OverBudget:
        agenda.give_up("A8.6s")
    resolve(agenda)


def _charge(agenda: Agenda, seat: int, command: commands.Charge) -> None:
    held = zones.unnamed(agenda.state.cards[command.card], seat, pb.ZONE_HAND)
    zones.move(agenda, held, pb.ZONE_ENERGY, events.MOVE_CHARGED, ("A3.3", "", 0))


def _attack(agenda: Agenda, seat: int, command: commands.Attack) -> None:
    target = command.target_id or agenda.state.players[1 - seat].id
    task = agenda_pb2.AttackTask(seat=seat, attacker_id=command.attacker_id, target_id=target)
    agenda.tasks.append(task)
    declare_attack(agenda, task)


def _use_ability(agenda: Agenda, seat: int, command: commands.UseAbility) -> None:
    _leave_window(agenda, seat)
    task = agenda_pb2.AbilityTask(
        seat=seat,
        card=card_of(agenda.state.things[command.object_id]),
        object_id=command.object_id,
        ability=command.ability,
        target_id=command.target_id,
        payment=command.payment,
    )
    agenda.tasks.append(task)


def _drop_equipment(agenda: Agenda, seat: int, command: commands.DropEquipment) -> None:
    _leave_window(agenda, seat)
    piece = agenda.state.things[command.object_id]
    assert isinstance(piece, Piece)
    zones.move(agenda, piece, pb.ZONE_DROP, events.MOVE_DROPPED, ("A5.3", "", 0))


def _leave_window(agenda: Agenda, seat: int) -> None:
    """The window stays on the agenda, and so opens again after this action."""
    if agenda.state.pause is not None:
        agenda.emit(events.PlayResumed(seat=seat), "A6.11")


def _end_turn(agenda: Agenda, seat: int, command: commands.EndTurn) -> None:
    turns.declare_turn_end(agenda, seat)


def _pass_window(agenda: Agenda, seat: int, command: commands.PassWindow) -> None:
    agenda.emit(events.WindowPassed(seat=seat, rest_of_turn=command.rest_of_turn), "A6.11")
    agenda.tasks.pop()


def _choose(agenda: Agenda, seat: int, command: Choose) -> None:
    state, picks = agenda.state, command.picks[:]
    if state.pause is None:
        turns.redraw(agenda, seat, picks)
        return
    # An answer is not a new action, so the counts of A8.6 go on.
    agenda.began -= state.pause.agenda.events
    agenda.steps = state.pause.agenda.steps
    agenda.answer = picks
    question = state.pause.question
    event = events.ChoiceMade(seat=seat, topic=question.topic, picks=picks, count=len(picks))
    if question.candidate_ids:
        event.cards.extend(card_of(state.things[int(pick)]) for pick in picks)
    agenda.emit(event, "A6.20")


def _agree(agenda: Agenda, seat: int, command: commands.Agree) -> None:
    task = agenda.tasks[-1]
    assert isinstance(task, agenda_pb2.AbilityTask)
    task.payment.CopyFrom(command.payment)
    _choose(agenda, seat, Choose(picks=["yes"]))


_BEGINNINGS: dict[type, Callable[[Agenda, int, Any], None]] = {
    commands.Charge: _charge,
    commands.Play: declare_play,
    commands.Attack: _attack,
    commands.UseAbility: _use_ability,
    commands.DropEquipment: _drop_equipment,
    commands.EndTurn: _end_turn,
    commands.PassWindow: _pass_window,
    commands.Agree: _agree,
    Choose: _choose,
}
