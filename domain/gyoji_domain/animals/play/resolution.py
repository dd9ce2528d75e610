"""The order in which things happen (A8)."""

from collections.abc import Callable
from typing import Any

from gyoji.api.animals.v1 import agenda_pb2
from gyoji.api.animals.v1.card_pb2 import TIMING_ON_TURN_START
from gyoji_domain.animals.play.abilities.resolving import ability_step
from gyoji_domain.animals.play.agenda import Agenda, Paused
from gyoji_domain.animals.play.attacks import attack_step
from gyoji_domain.animals.play.board import reactions, zones
from gyoji_domain.animals.play.board.stats import refresh
from gyoji_domain.animals.play.plays import play_step
from gyoji_domain.animals.play.turns import turn_end_step
from gyoji_domain.animals.play.windows import window_step
from gyoji_domain.animals.state.budget import OverBudget
from gyoji_domain.animals.state.game import Player
from gyoji_domain.animals.state.pieces import Piece

_STEPS: dict[type, Callable[[Agenda, Any], None]] = {
    agenda_pb2.PlayTask: play_step,
    agenda_pb2.AbilityTask: ability_step,
    agenda_pb2.AttackTask: attack_step,
    agenda_pb2.TurnEndTask: turn_end_step,
    agenda_pb2.WindowTask: window_step,
}
_UNBROKEN = frozenset({agenda_pb2.PlayTask, agenda_pb2.AbilityTask})
"""No check and no waiting ability comes between the steps of these."""


def resolve(agenda: Agenda) -> None:
    """Work through the agenda, until it is done or a player has to be asked."""
    tasks = agenda.tasks
    try:
        while True:
            _end_step(agenda)
            if not tasks or type(tasks[-1]) not in _UNBROKEN:
                _check(agenda)
                if agenda.turn_started:
                    reactions.mark_turn(agenda, TIMING_ON_TURN_START, agenda.turn_started)
                    agenda.turn_started = 0
                    agenda.queue_triggered()
                if agenda.queue:
                    tasks.append(agenda.queue.popleft())
                elif agenda.brawls and agenda_pb2.AttackTask not in map(type, tasks):
                    tasks.append(agenda.brawls.pop(0))
                elif not tasks:
                    return
            _STEPS[type(tasks[-1])](agenda, tasks[-1])
    except Paused:
        return
    except OverBudget:
        agenda.give_up("A8.6s")


def _end_step(agenda: Agenda) -> None:
    if agenda.changes or (agenda.state.lasting and agenda.refreshed != agenda.table.sequence):
        refresh(agenda)
    if agenda.triggered:
        agenda.queue_triggered()
    agenda.stop_if_endless()


def _check(agenda: Agenda) -> None:
    """First whether a player has lost, then all doomed animals together, until nothing changes."""
    state = agenda.state
    fallen: list[Piece] = []
    while True:
        first, second = state.players
        if first.fallen or second.fallen or not first.deck or not second.deck:
            _end_game(agenda)
        doomed = []
        mover, other = (second, first) if state.turn_seat else (first, second)
        for animal in mover.animals + other.animals:
            if animal.damage >= animal.health or animal.poisoned:
                rule, cause = agenda.blows.get(animal.id, ("A8.1", 0))
                doomed.append((animal, (rule, "", cause)))
        if doomed:
            watching = [animal for animal, _ in doomed if animal.card.reactions]
            zones.destroy(agenda, doomed, fallen)
            fallen += watching
        if agenda.slayers:
            agenda.slayers.clear()
        if not doomed:
            return
        _end_step(agenda)


def _end_game(agenda: Agenda) -> None:
    losers = [player for player in agenda.state.players if player.fallen or not player.deck]
    cause = max(agenda.blows.get(loser.id, ("", 0))[1] for loser in losers)
    if len(losers) == 2:
        agenda.table.end("BOTH_LOST", "A8.5", draw=True, cause=cause)
    agenda.table.end(*_why_lost(losers[0]), winners=[1 - losers[0].seat], cause=cause)


def _why_lost(player: Player) -> tuple[str, str]:
    if player.fallen:
        return "NO_LIFE", "A8.3" if player.life <= 0 else "A8.5"
    return "NO_DECK", "A8.4"
