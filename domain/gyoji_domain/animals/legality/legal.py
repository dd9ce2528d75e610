"""Listing the commands that a seat may give."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from google.protobuf.message import Message

from gyoji.api.animals.v1 import command_pb2 as commands
from gyoji.api.animals.v1.card_pb2 import KIND_ANIMAL, KIND_ENERGY
from gyoji_domain.animals.legality.choices import menu, some_answers
from gyoji_domain.animals.play import costs, obstacles
from gyoji_domain.animals.play.plays import play_targets
from gyoji_domain.animals.state.budget import MOST_STEPS_TO_SHOW, OverBudget
from gyoji_domain.animals.state.energy import Purse, energy_message, usual_payment
from gyoji_domain.animals.state.game import AnimalsState, Player
from gyoji_domain.animals.state.pieces import Animal, Piece
from gyoji_domain.animals.state.selectors import Evaluator

MOST_WITH_TARGETS = 500
"""Past so many actions, each further card is listed once, and its target is asked for."""

_END_TURN = commands.EndTurn()
_PASSES = (commands.PassWindow(), commands.PassWindow(rest_of_turn=True))


def waiting_for(state: AnimalsState) -> Sequence[int]:
    if state.pause is not None:
        return (state.pause.seat,)
    if state.turn:
        return (state.turn_seat,)
    return [player.seat for player in state.players if player.may_redraw]


def legal(state: AnimalsState, seat: int) -> Sequence[Message]:
    """What the budget does not reach is left out, but never the way to pass or end the turn."""
    state.open_budget(MOST_STEPS_TO_SHOW)
    player = state.players[seat]
    listed: list[Message] = []
    if state.pause is not None or not state.turn:
        if not obstacles.has_window(state, seat):
            waiting = menu(state, seat)
            return some_answers(waiting) if waiting else ()
        _list_abilities(state, player, player.drop_users, listed)
        listed += _PASSES
    elif seat == state.turn_seat:
        try:  # noqa: SIM105 (the hot path: a `try` costs nothing, a `with` two calls)
            _list_hand(state, player, listed)
        except OverBudget:
            pass
        if player.animals or player.equipment:
            _list_attacks(state, player, listed)
        _list_abilities(state, player, _with_abilities(state, player), listed)
        listed.append(_END_TURN)
    for piece in player.equipment:
        listed.append(_drop(piece.id))
    return listed


def _list_hand(state: AnimalsState, player: Player, listed: list[Message]) -> None:
    seat, cards, ready = player.seat, state.cards, player.ready
    added = costs.surcharges(state, seat) if state.lasting else ()
    most, room = sum(ready), state.room(seat)
    for card_id in dict.fromkeys(player.hand):
        card = cards[card_id]
        if card.kind == KIND_ENERGY:
            if not player.charged:
                listed.append(_charge(card_id))
            continue
        if card.kind == KIND_ANIMAL and room <= 0:
            continue
        prices: Iterable[int | None]
        if added or card.on_play is not None:
            prices = dict.fromkeys(costs.prices(state, seat, card, added))
        elif card.cost <= most:
            prices = (card.cost,)
        else:
            continue
        for price in prices:
            if price is None or not (payment := usual_payment(ready, price, card.paid_with)):
                continue
            targets = None if card.kind == KIND_ANIMAL else play_targets(state, seat, card)
            if targets is None or (targets and len(listed) > MOST_WITH_TARGETS):
                listed.append(_play(card_id, 0, payment))
            else:
                listed += [_play(card_id, target.id, payment) for target in targets]


def _list_attacks(state: AnimalsState, player: Player, listed: list[Message]) -> None:
    attackers: Sequence[Animal | Player] = player.animals
    for attacker in [*attackers, player] if player.equipment else attackers:
        if attacker.id not in player.exhausted and obstacles.to_attacking(state, attacker) is None:
            for target in obstacles.attack_targets(state, attacker):
                listed.append(_attack(attacker.id, target.id))


def _with_abilities(state: AnimalsState, player: Player) -> list[Piece]:
    pieces: list[Piece] = [*player.animals, *player.equipment, *player.drop_users]
    for animal in player.animals:
        pieces += animal.equipment
    if (
        state.field is not None
        and state.field.card.at_will
        and state.user(state.field) == player.seat
    ):
        pieces.append(state.field)
    return pieces


def _list_abilities(
    state: AnimalsState, player: Player, pieces: Iterable[Piece], listed: list[Message]
) -> None:
    for piece in pieces:
        if piece.card.at_will:
            try:
                _list_uses(state, player, piece, listed)
            except OverBudget:
                return


def _list_uses(state: AnimalsState, player: Player, piece: Piece, listed: list[Message]) -> None:
    for ability in piece.card.at_will:
        if obstacles.to_using(state, piece, ability):
            continue
        payment = usual_payment(player.ready, ability.cost.energy if ability.cost else 0, 0)
        targets = []
        if ability.aim and len(listed) <= MOST_WITH_TARGETS:
            targets = [
                t.id for t in Evaluator(state, player.seat, piece.id).candidates(ability.aim)
            ]
        listed += [_use(piece.id, ability.index, target, payment) for target in targets or [0]]


@lru_cache(maxsize=256)
def _charge(card: str) -> Message:
    return commands.Charge(card=card)


@lru_cache(maxsize=16384)
def _play(card: str, target: int, payment: Purse) -> Message:
    return commands.Play(card=card, target_id=target, payment=energy_message(payment))


@lru_cache(maxsize=16384)
def _attack(attacker: int, target: int) -> Message:
    return commands.Attack(attacker_id=attacker, target_id=target)


@lru_cache(maxsize=8192)
def _use(object_id: int, ability: int, target: int, payment: Purse) -> Message:
    return commands.UseAbility(
        object_id=object_id, ability=ability, target_id=target, payment=energy_message(payment)
    )


@lru_cache(maxsize=1024)
def _drop(object_id: int) -> Message:
    return commands.DropEquipment(object_id=object_id)
