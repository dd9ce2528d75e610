"""Playing a card from hand (A3.4 to A3.10, A5.1, A6.13)."""

from gyoji.api.animals.v1 import agenda_pb2
from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1 import event_pb2 as events
from gyoji.api.animals.v1.command_pb2 import Play
from gyoji_domain.animals.cards.definitions import Definition
from gyoji_domain.animals.play import costs
from gyoji_domain.animals.play.agenda import Agenda
from gyoji_domain.animals.play.board import zones
from gyoji_domain.animals.state import energy
from gyoji_domain.animals.state.game import AnimalsState, Thing
from gyoji_domain.animals.state.pieces import Piece
from gyoji_domain.animals.state.selectors import Evaluator


def play_targets(state: AnimalsState, seat: int, card: Definition) -> list[Thing] | None:
    """What a play of this card can name, or None if it takes no target."""
    if card.kind == pb.KIND_EQUIPMENT:
        player = state.players[seat]
        bearers: list[Thing] = [] if card.worn_by == pb.BEARER_ANIMAL else [player]
        if card.worn_by != pb.BEARER_PLAYER:
            bearers += [animal for animal in player.animals if not animal.submerged]
        return bearers
    return Evaluator(state, seat).candidates(card.aim) if card.aim else None


def declare_play(agenda: Agenda, seat: int, command: Play) -> None:
    state = agenda.state
    card, ready = state.cards[command.card], state.players[seat].ready
    task = agenda_pb2.PlayTask(
        seat=seat, card=card.id, object_id=state.next_id, target_id=command.target_id
    )
    named = None
    if command.HasField("payment"):
        task.payment.CopyFrom(command.payment)
        named = sum(energy.purse_of(command.payment))
    prices = costs.prices(state, seat, card, costs.surcharges(state, seat))
    for field, price in (("cost", prices[0]), ("cost_with_ability", prices[1])):
        if price is None or named not in (None, price):
            continue
        if energy.usual_payment(ready, price, card.paid_with):
            setattr(task, field, price)
    task.step = (
        agenda_pb2.STEP_ON_PLAY if task.HasField("cost_with_ability") else agenda_pb2.STEP_PAY
    )
    held = zones.unnamed(card, seat, pb.ZONE_HAND)
    task.cause = zones.move(agenda, held, pb.ZONE_PLAYING, events.MOVE_PLAYED, ("A3.2", "", 0))
    agenda.tasks.append(task)


def play_step(agenda: Agenda, task: agenda_pb2.PlayTask) -> None:
    piece, step = agenda.state.playing, task.step
    if piece is None:
        agenda.tasks.pop()
    elif step == agenda_pb2.STEP_ON_PLAY:
        _on_play(agenda, task, piece)
    elif step == agenda_pb2.STEP_PAY:
        _pay_and_place(agenda, task, piece)
    else:
        agenda.tasks.pop()
        zones.move(agenda, piece, pb.ZONE_DROP, events.MOVE_USED, ("A3.7", "", task.cause))


def _on_play(agenda: Agenda, task: agenda_pb2.PlayTask, piece: Piece) -> None:
    ability = piece.card.on_play
    if ability and (not task.HasField("cost") or agenda.agree(task.seat, task.card, task.cause)):
        task.cost = task.cost_with_ability
        agenda.tasks.append(_ability_task(task, piece.id, ability.index))
    task.step = agenda_pb2.STEP_PAY


def _pay_and_place(agenda: Agenda, task: agenda_pb2.PlayTask, piece: Piece) -> None:
    state, card, cause = agenda.state, piece.card, task.cause
    bearer = _bearer(agenda, task, card) if card.kind == pb.KIND_EQUIPMENT else None
    costs.pay(agenda, task, task.cost, card.cost, card.paid_with)
    task.step = agenda_pb2.STEP_PUT_AWAY
    if card.kind == pb.KIND_ANIMAL:
        if state.room(piece.seat) > 0:
            agenda.tasks.pop()
            zones.enter(agenda, (piece,), events.MOVE_PLACED, ("A3.2", "", cause))
        return
    object_id = piece.id
    if card.kind == pb.KIND_FIELD:
        zones.lay_field(agenda, piece, events.MOVE_PLACED, ("A3.8", "", cause))
        object_id = state.next_id - 1
    elif bearer is not None:
        object_id = state.next_id
        zones.move(
            agenda, piece, pb.ZONE_EQUIPMENT, events.MOVE_PLACED, ("A5.1", "", cause), bearer
        )
    elif card.kind == pb.KIND_EQUIPMENT:
        return
    used = [_ability_task(task, object_id, a.index) for a in card.timed.get(pb.TIMING_ON_USE, ())]
    if card.aim:
        used[0].target_id = task.target_id
    agenda.tasks += reversed(used)


def _bearer(agenda: Agenda, task: agenda_pb2.PlayTask, card: Definition) -> Thing | None:
    """Nobody, if the named animal has left since the play was declared."""
    bearers = play_targets(agenda.state, task.seat, card) or []
    if task.target_id:
        bearers = [bearer for bearer in bearers if bearer.id == task.target_id]
    grounds = ("A5.1", card.id, task.cause)
    return next(iter(agenda.choose(task.seat, agenda_pb2.TOPIC_BEARER, bearers, 1, grounds)), None)


def _ability_task(play: agenda_pb2.PlayTask, object_id: int, index: int) -> agenda_pb2.AbilityTask:
    return agenda_pb2.AbilityTask(
        seat=play.seat, card=play.card, object_id=object_id, ability=index, cause=play.cause
    )
