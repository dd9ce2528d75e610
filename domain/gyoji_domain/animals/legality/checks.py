"""Whether a command is allowed."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1 import command_pb2 as commands
from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji_domain.animals.legality.choices import menu
from gyoji_domain.animals.play import costs, obstacles, refusals
from gyoji_domain.animals.play.plays import play_targets
from gyoji_domain.animals.state import energy
from gyoji_domain.animals.state.game import AnimalsState, Player, Thing
from gyoji_domain.animals.state.pieces import Animal, Piece
from gyoji_domain.animals.state.selectors import Evaluator
from gyoji_domain.engine.choices import answers
from gyoji_domain.engine.errors import Refusal


def _charge(state: AnimalsState, seat: int, command: commands.Charge) -> Refusal | None:
    player = state.players[seat]
    if refusal := obstacles.to_turn_moves(state, seat):
        return refusal
    if command.card not in player.hand:
        return refusals.NOT_IN_HAND
    if state.cards[command.card].kind != pb.KIND_ENERGY:
        return refusals.NOT_ENERGY
    return refusals.ALREADY_CHARGED if player.charged else None


def _play(state: AnimalsState, seat: int, command: commands.Play) -> Refusal | None:
    if refusal := obstacles.to_turn_moves(state, seat):
        return refusal
    if command.card not in state.players[seat].hand:
        return refusals.NOT_IN_HAND
    card = state.cards[command.card]
    if card.kind == pb.KIND_ENERGY:
        return refusals.ENERGY_IS_CHARGED
    prices = costs.prices(state, seat, card, costs.surcharges(state, seat))
    wrong = refusals.BAD_BEARER if card.kind == pb.KIND_EQUIPMENT else refusals.BAD_TARGET
    return (
        obstacles.to_playing(state, seat, card, prices)
        or _target(state, command.target_id, play_targets(state, seat, card) or (), wrong)
        or _payment(state.players[seat], command, prices, card.paid_with)
    )


def _use_ability(state: AnimalsState, seat: int, command: commands.UseAbility) -> Refusal | None:
    piece = state.things.get(command.object_id)
    if not isinstance(piece, Piece) or not (piece.seat == seat or state.is_shared(piece)):
        return refusals.NO_SUCH_ABILITY
    ability = next((a for a in piece.card.at_will if a.index == command.ability), None)
    if ability is None:
        return refusals.NO_SUCH_ABILITY
    targets = Evaluator(state, seat, piece.id).candidates(ability.aim) if ability.aim else ()
    return (
        obstacles.to_using_now(state, seat, piece, ability)
        or _target(state, command.target_id, targets, refusals.BAD_TARGET)
        or _payment(state.players[seat], command, [ability.cost.energy if ability.cost else 0], 0)
    )


def _target(
    state: AnimalsState, named: int, targets: Iterable[Thing], wrong: Refusal
) -> Refusal | None:
    if not named or any(target.id == named for target in targets):
        return None
    thing = state.things.get(named)
    return refusals.PASSED_BY if isinstance(thing, Animal) and thing.submerged else wrong


def _payment(
    player: Player,
    command: commands.Play | commands.UseAbility,
    prices: Sequence[int | None],
    colour: int,
) -> Refusal | None:
    if not command.HasField("payment"):
        return None
    payment = energy.purse_of(command.payment)
    if sum(payment) not in prices or not energy.covers(player.ready, payment):
        return refusals.BAD_PAYMENT
    return None if energy.in_colour(payment, colour) else refusals.WRONG_COLOUR


def _attack(state: AnimalsState, seat: int, command: commands.Attack) -> Refusal | None:
    if refusal := obstacles.to_turn_moves(state, seat):
        return refusal
    attacker = state.things.get(command.attacker_id)
    target = state.things.get(command.target_id or state.players[1 - seat].id)
    if not isinstance(attacker, Animal | Player) or attacker.seat != seat:
        return refusals.NOT_AN_ATTACKER
    if not isinstance(target, Animal | Player) or target.seat == seat:
        return refusals.NOT_A_DEFENDER
    if refusal := obstacles.to_attacking(state, attacker) or obstacles.to_reaching(
        state, attacker, target
    ):
        return refusal
    return None if target in obstacles.attack_targets(state, attacker) else refusals.GUARDED


def _drop_equipment(
    state: AnimalsState, seat: int, command: commands.DropEquipment
) -> Refusal | None:
    piece = state.things.get(command.object_id)
    if not isinstance(piece, Piece) or piece.seat != seat or not piece.bearer:
        return refusals.NOT_WORN
    if piece.bearer != state.players[seat].id:
        return refusals.ON_AN_ANIMAL
    return None if obstacles.has_window(state, seat) else obstacles.to_any_move(state)


def _end_turn(state: AnimalsState, seat: int, command: commands.EndTurn) -> Refusal | None:
    return obstacles.to_turn_moves(state, seat)


def _pass_window(state: AnimalsState, seat: int, command: commands.PassWindow) -> Refusal | None:
    return None if obstacles.has_window(state, seat) else refusals.NO_WINDOW


def _choose(state: AnimalsState, seat: int, command: Choose) -> Refusal | None:
    waiting = menu(state, seat)
    if waiting is None:
        return refusals.NO_CHOICE if state.turn else refusals.ALREADY_REDRAWN
    if answers(command.picks, waiting.copies, waiting.minimum, waiting.maximum):
        return None
    return refusals.BAD_CHOICE if state.turn else refusals.BAD_REDRAW


CHECKS: dict[type, Callable[[AnimalsState, int, Any], Refusal | None]] = {
    commands.Charge: _charge,
    commands.Play: _play,
    commands.UseAbility: _use_ability,
    commands.Attack: _attack,
    commands.DropEquipment: _drop_equipment,
    commands.EndTurn: _end_turn,
    commands.PassWindow: _pass_window,
    Choose: _choose,
}
