"""What stops a card from acting."""

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.abilities import Ability
from gyoji_domain.animals.cards.definitions import (
    FLYING,
    GUARD,
    REACH,
    RUSH,
    SWIFT,
    SWIM,
)
from gyoji_domain.animals.play import costs, refusals
from gyoji_domain.animals.state.game import IN_PLAY, AnimalsState, Player, Thing
from gyoji_domain.animals.state.pieces import Animal, Piece
from gyoji_domain.animals.state.selectors import Evaluator
from gyoji_domain.engine.errors import Refusal


def to_any_move(state: AnimalsState) -> Refusal | None:
    """Something else has to be settled first."""
    if state.pause is not None:
        return refusals.CHOICE_WAITING if state.pause.HasField("question") else refusals.WINDOW_OPEN
    return None if state.turn else refusals.REDRAWS_FIRST


def to_turn_moves(state: AnimalsState, seat: int) -> Refusal | None:
    if state.turn and seat != state.turn_seat:
        return refusals.NOT_YOUR_TURN
    return to_any_move(state)


def has_window(state: AnimalsState, seat: int) -> bool:
    pause = state.pause
    return pause is not None and pause.seat == seat and not pause.HasField("question")


def is_swift(state: AnimalsState, animal: Animal) -> bool:
    return bool(animal.keywords & SWIFT or (animal.keywords & SWIM and state.on_water))


def to_attacking(state: AnimalsState, attacker: Animal | Player) -> Refusal | None:
    """Whatever the target, for a player who may move."""
    exhausted = attacker.id in state.players[attacker.seat].exhausted
    if isinstance(attacker, Player):
        if attacker.attack <= 0:
            return refusals.UNARMED
        return refusals.ALREADY_ATTACKED if exhausted else None
    if attacker.restrained:
        return refusals.BOUND if attacker.bound else refusals.RESTRAINED
    if exhausted:
        return refusals.EXHAUSTED
    if attacker.arrived == state.turn and not (
        attacker.keywords & RUSH or is_swift(state, attacker)
    ):
        return refusals.JUST_ARRIVED
    return None


def to_reaching(
    state: AnimalsState, attacker: Animal | Player, target: Animal | Player
) -> Refusal | None:
    if isinstance(target, Animal):
        if target.submerged:
            return refusals.SUBMERGED
        if target.keywords & FLYING and not (
            isinstance(attacker, Animal) and attacker.keywords & (FLYING | REACH)
        ):
            return refusals.OUT_OF_REACH
    elif isinstance(attacker, Player):
        return refusals.ANIMALS_ONLY
    elif attacker.arrived == state.turn and not is_swift(state, attacker):
        return refusals.RUSH_ONLY
    return None


def attack_targets(state: AnimalsState, attacker: Animal | Player) -> list[Thing]:
    """The opponent and their animals, as far as it reaches them, or else the guards (A7.10)."""
    opponent = state.players[1 - attacker.seat]
    targets: list[Thing] = [] if to_reaching(state, attacker, opponent) else [opponent]
    guards: list[Thing] = []
    for animal in opponent.animals:
        is_elusive = animal.submerged or animal.keywords & FLYING
        if not (is_elusive and to_reaching(state, attacker, animal)):
            (guards if animal.keywords & GUARD else targets).append(animal)
    return guards or targets


def to_timing(state: AnimalsState, seat: int, ability: Ability) -> Refusal | None:
    """Whether this is a moment for an optional or drop-zone ability."""
    if ability.timing == pb.TIMING_DROP_ZONE:
        if has_window(state, seat):
            return None
        return to_any_move(state) or (None if seat == state.turn_seat else refusals.NO_WINDOW)
    if state.turn and seat != state.turn_seat:
        return refusals.OWN_TURN_ONLY
    return to_any_move(state)


def works_there(piece: Piece, ability: Ability) -> bool:
    if ability.timing == pb.TIMING_DROP_ZONE:
        return piece.zone == pb.ZONE_DROP
    return piece.zone in IN_PLAY


def to_using(state: AnimalsState, piece: Piece, ability: Ability) -> Refusal | None:
    """For an optional or drop-zone ability, at a moment for it."""
    state.spend(8)
    if not works_there(piece, ability):
        dropped = ability.timing == pb.TIMING_DROP_ZONE
        return refusals.NOT_IN_DROP_ZONE if dropped else refusals.NOT_IN_PLAY
    if isinstance(piece, Animal) and piece.silenced:
        return refusals.BOUND if piece.bound else refusals.SILENCED
    if state.uses.get((piece.id, ability.index), 0) >= ability.uses:
        return refusals.ALREADY_USED
    cost, seat = ability.cost, state.user(piece)
    if cost and cost.energy > sum(state.players[seat].ready):
        return refusals.NO_ENERGY_FOR_SKILL
    evaluator = Evaluator(state, seat, piece.id)
    if not evaluator.holds(ability.conditions):
        return refusals.CONDITION_UNMET
    return refusals.CANNOT_PAY if cost and not costs.can_pay(evaluator, cost) else None


def can_use_drop_zone(state: AnimalsState, player: Player) -> bool:
    return any(
        to_using(state, piece, ability) is None
        for piece in player.drop_users
        for ability in piece.card.at_will
    )


def to_using_now(state: AnimalsState, seat: int, piece: Piece, ability: Ability) -> Refusal | None:
    moment = to_timing(state, seat, ability) if works_there(piece, ability) else None
    return moment or to_using(state, piece, ability)
