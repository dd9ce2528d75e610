"""The commands that a seat may give: its open options, each with its targets and payments."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from google.protobuf.message import Message

from gyoji.api.animals.v1.command_pb2 import Agree, Attack, Play, UseAbility
from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji_domain.animals.legality.choices import menu, some_answers
from gyoji_domain.animals.legality.options import Survey
from gyoji_domain.animals.state.budget import MOST_STEPS_TO_SHOW, OverBudget
from gyoji_domain.animals.state.energy import INSTANT, Purse, energy_message, purse_of
from gyoji_domain.animals.state.game import AnimalsState

MOST_WITH_TARGETS = 500
"""Past so many actions, each further card is listed once, and its target is asked for."""


def waiting_for(state: AnimalsState) -> Sequence[int]:
    if state.pause is not None:
        return (state.pause.seat,)
    if state.turn:
        return (state.turn_seat,)
    return [player.seat for player in state.players if player.may_redraw]


def legal(state: AnimalsState, seat: int) -> Sequence[Message]:
    """What the budget does not reach is left out, but never the way to pass or end the turn."""
    state.steps = 0  # Only a bot reads the count, on a table of its own.
    if (state.pause is not None or not state.turn) and (asked := menu(state, seat)):
        return some_answers(asked)
    survey = Survey(state.with_budget(MOST_STEPS_TO_SHOW), seat)
    listed: list[Message] = []
    for option in survey.options():
        if option.obstacle:
            continue
        kind, subject = option.kind, option.subject
        for payment in option.payments:
            targets = option.targets
            if len(listed) > MOST_WITH_TARGETS and kind is not Attack:
                targets = ()
            elif option.aim:
                try:
                    targets = option.find_targets()
                except OverBudget:
                    continue
            for target in targets:
                listed.append(_command(kind, subject, target.id, payment))
            if not targets:
                listed.append(_command(kind, subject, 0, payment))
    state.steps = survey.state.steps
    return listed


def ways_to_pay(state: AnimalsState, seat: int, command: Message) -> Iterator[Message]:
    """An allowed command that costs energy, once with each payment of that size (A3.6)."""
    names_payment = isinstance(command, Play | UseAbility) and command.payment.ByteSize()
    if not (names_payment or isinstance(command, Choose | Agree)):
        return
    option = Survey(state.with_budget(), seat).named_by(command)
    if isinstance(command, Play | UseAbility):
        price, target = sum(purse_of(command.payment)), command.target_id
    elif option.kind is Agree:
        price, target = option.prices[0].energy, 0
    else:
        return
    instant, meat, plant, fish = (
        held if not option.colour or kind in (option.colour, INSTANT) else 0
        for kind, held in enumerate(state.players[seat].ready)
    )
    for spark in range(instant + 1):
        for red in range(min(meat, price - spark), -1, -1):
            rest = price - spark - red
            for green in range(min(plant, rest), max(0, rest - fish) - 1, -1):
                payment = spark, red, green, rest - green
                yield _command(option.kind, option.subject, target, payment)


@lru_cache(maxsize=32768)
def _command(kind: type[Message], subject: Any, target: int, payment: Purse | None) -> Message:
    paid = energy_message(payment) if payment else None
    if kind is Attack:
        return Attack(attacker_id=subject, target_id=target)
    if kind is Play:
        return Play(card=subject, target_id=target, payment=paid)
    if kind is UseAbility:
        return UseAbility(object_id=subject[0], ability=subject[1], target_id=target, payment=paid)
    if kind is Agree:
        return Agree(payment=paid)
    return kind(**{field.name: subject for field in kind.DESCRIPTOR.fields})
