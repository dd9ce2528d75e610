"""Windows, in which a player uses drop-zone abilities out of turn (A6.11)."""

from gyoji.api.animals.v1.agenda_pb2 import WindowTask
from gyoji.api.animals.v1.event_pb2 import WindowOpened
from gyoji_domain.animals.play.agenda import Agenda
from gyoji_domain.animals.play.obstacles import can_use_drop_zone


def give_window(agenda: Agenda, seat: int, cause: int) -> None:
    player = agenda.state.players[seat]
    if player.drop_users and not player.passed and can_use_drop_zone(agenda.state, player):
        agenda.tasks.append(WindowTask(seat=seat, cause=cause))


def window_step(agenda: Agenda, task: WindowTask) -> None:
    """An open window stays so until its player passes, or has nothing left to do in it."""
    player = agenda.state.players[task.seat]
    if not player.passed and (player.equipment or can_use_drop_zone(agenda.state, player)):
        agenda.pause(task.seat, WindowOpened(), ("A6.11", "", task.cause))
    agenda.tasks.pop()
