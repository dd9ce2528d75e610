"""Whether a command is allowed: it names an open option, and its other fields fit that option."""

from collections.abc import Sequence
from typing import cast

from google.protobuf.message import Message

from gyoji.api.animals.v1.card_pb2 import KIND_EQUIPMENT
from gyoji.api.animals.v1.command_pb2 import Agree, Attack, Charge, Play, UseAbility
from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji_domain.animals.legality.choices import menu
from gyoji_domain.animals.legality.options import Option, Survey
from gyoji_domain.animals.play import obstacles, refusals
from gyoji_domain.animals.play.plays import play_targets
from gyoji_domain.animals.state import energy
from gyoji_domain.animals.state.budget import OverBudget
from gyoji_domain.animals.state.game import AnimalsState, Player, Thing
from gyoji_domain.animals.state.pieces import Animal
from gyoji_domain.engine.choices import answers
from gyoji_domain.engine.errors import Refusal


def check(state: AnimalsState, seat: int, command: Message) -> Refusal | None:
    """Records are verified with it, so each step that it spends is part of the rules (A8.6s)."""
    survey = Survey(state := state.with_budget(), seat)
    if survey.waiting and isinstance(command, Charge | Play | Attack):
        return survey.waiting
    try:
        option = survey.named_by(command)
        match command:
            case Attack() if option.obstacle != refusals.NOT_AN_ATTACKER:
                return _defender(state, option, command)
            case Play() if not option.obstacle:
                card = state.cards[command.card]
                targets = play_targets(state, seat, card) or ()  # Again, since A8.6s counts it.
                wrong = refusals.BAD_BEARER if card.kind == KIND_EQUIPMENT else refusals.BAD_TARGET
                return _target(state, command, targets, wrong) or _payment(survey, option, command)
            case UseAbility():
                missed = _target(state, command, option.find_targets(), refusals.BAD_TARGET)
                return option.obstacle or missed or _payment(survey, option, command)
            case Agree():
                return option.obstacle or _payment(survey, option, command)
            case Choose():
                return _picks(state, seat, command)
        return option.obstacle
    except OverBudget:
        return refusals.TOO_COSTLY


def _defender(state: AnimalsState, option: Option, command: Attack) -> Refusal | None:
    attacker = cast(Animal | Player, state.things[command.attacker_id])
    target = state.things.get(command.target_id or state.players[1 - attacker.seat].id)
    if target in option.targets:
        return None
    if not isinstance(target, Animal | Player) or target.seat == attacker.seat:
        return refusals.NOT_A_DEFENDER
    return (
        obstacles.to_attacking(state, attacker)
        or obstacles.to_reaching(state, attacker, target)
        or refusals.GUARDED
    )


def _target(
    state: AnimalsState, command: Play | UseAbility, targets: Sequence[Thing], wrong: Refusal
) -> Refusal | None:
    named = state.things.get(command.target_id)
    if not command.target_id or named in targets:
        return None
    return refusals.PASSED_BY if isinstance(named, Animal) and named.submerged else wrong


def _payment(survey: Survey, option: Option, command: Play | UseAbility | Agree) -> Refusal | None:
    if not command.HasField("payment"):
        return None
    payment = energy.purse_of(command.payment)
    is_a_price = any(price.energy == sum(payment) for price in option.prices)
    if not is_a_price or not energy.covers(survey.player.ready, payment):
        return refusals.BAD_PAYMENT
    return None if energy.in_colour(payment, option.colour) else refusals.WRONG_COLOUR


def _picks(state: AnimalsState, seat: int, command: Choose) -> Refusal | None:
    asked = menu(state, seat)
    if asked is None:
        return refusals.NO_CHOICE if state.turn else refusals.ALREADY_REDRAWN
    if answers(command.picks, asked.copies, asked.minimum, asked.maximum):
        return None
    return refusals.BAD_CHOICE if state.turn else refusals.BAD_REDRAW
