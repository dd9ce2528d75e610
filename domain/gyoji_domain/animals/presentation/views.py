"""The table as a viewer may see it. Only what is listed here is shown.

What seldom changes is kept as encoded parts of a `PlayerView`. Joined, they read as one message,
which is much cheaper than copying them in one by one.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from gyoji.api.animals.v1 import piece_pb2
from gyoji.api.animals.v1 import view_pb2 as pb
from gyoji.api.animals.v1.card_pb2 import KIND_ENERGY
from gyoji_domain.animals.legality.choices import looked_at
from gyoji_domain.animals.legality.legal import waiting_for
from gyoji_domain.animals.play import costs, obstacles, refusals
from gyoji_domain.animals.state import positions
from gyoji_domain.animals.state.budget import MOST_STEPS_TO_SHOW, OverBudget
from gyoji_domain.animals.state.energy import Purse, energy_message
from gyoji_domain.animals.state.game import AnimalsState, Player
from gyoji_domain.animals.state.pieces import Animal, Piece, modifier_message
from gyoji_domain.engine.errors import Refusal
from gyoji_domain.engine.viewer import Viewer


def view_of(state: AnimalsState, viewer: Viewer) -> pb.View:
    state.open_budget(MOST_STEPS_TO_SHOW)
    view = pb.View(
        turn=state.turn,
        turn_seat=state.turn_seat,
        waiting_for=waiting_for(state) if state.outcome is None else (),
        battle_zone_size=state.zone_size,
        next_id=state.next_id,
    )
    for player in state.players:
        _show_open(state, player, obstacles.to_turn_moves(state, player.seat), view.players.add())
    if state.field is not None:
        view.field.CopyFrom(_pieces(state, [state.field])[0])
    if state.playing is not None:
        view.playing.CopyFrom(positions.piece_message(state, state.playing))
    if state.pause is not None:
        view.pause.CopyFrom(state.pause)
    add_secrets(view, state, viewer)
    return view


def add_secrets(view: pb.View, state: AnimalsState, viewer: Viewer) -> None:
    for player in state.players:
        if viewer.knows(player.seat):
            shown = view.players[player.seat]
            shown.MergeFromString(_hand(state, player) + _deck_list(tuple(player.deck)))
            if state.pause is not None:
                shown.deck_top.extend(looked_at(state, player.seat))
            if viewer.sees_all:
                shown.deck_order.extend(player.deck)


def _show_open(
    state: AnimalsState, player: Player, waiting: Refusal | None, shown: pb.PlayerView
) -> None:
    exhausted = player.exhausted
    flags = (
        player.charged,
        player.passed,
        player.may_redraw,
        player.fallen,
        player.id in exhausted,
    )
    parts = [_standing(player.id, player.life, player.ready, flags)]
    parts += [_plain("energy", p.card.id, p.id, p.seat, p.id in exhausted) for p in player.energy]
    parts += [
        _part(drop_zone=_pieces(state, [p]))
        if p.card.at_will
        else _plain("drop_zone", p.card.id, p.id, p.seat)
        for p in player.drop
    ]
    shown.MergeFromString(b"".join(parts))
    shown.hand_size, shown.deck_size = len(player.hand), len(player.deck)
    for animal in player.animals:
        _show_animal(state, animal, waiting, shown.animals.add())
    if player.protections:
        shown.protections.extend(map(modifier_message, player.protections))
    if player.known:
        shown.known_cards.extend(player.known)
    if player.excluded:
        shown.excluded.extend(player.excluded)
    if player.equipment:
        shown.attack = player.attack
        shown.equipment.extend(_pieces(state, player.equipment))
        if refusal := waiting or _to_any_attack(state, player):
            shown.cannot_attack.CopyFrom(_obstacle(refusal.reason, refusal.rule))


def _to_any_attack(state: AnimalsState, attacker: Animal | Player) -> Refusal | None:
    if refusal := obstacles.to_attacking(state, attacker):
        return refusal
    refusal = obstacles.to_reaching(state, attacker, state.players[1 - attacker.seat])
    return refusal if refusal and not obstacles.attack_targets(state, attacker) else None


def _show_animal(
    state: AnimalsState, animal: Animal, waiting: Refusal | None, message: piece_pb2.Piece
) -> None:
    positions.write_animal(state, animal, message)
    if refusal := waiting or _to_any_attack(state, animal):
        message.cannot_attack.CopyFrom(_obstacle(refusal.reason, refusal.rule))
    if animal.card.at_will:
        _explain_abilities(state, animal, message)
    for place, piece in enumerate(animal.equipment):
        _explain_abilities(state, piece, message.equipment[place])


def _pieces(state: AnimalsState, pieces: Sequence[Piece]) -> list[piece_pb2.Piece]:
    return [_explain_abilities(state, p, positions.piece_message(state, p)) for p in pieces]


def _explain_abilities(
    state: AnimalsState, piece: Piece, message: piece_pb2.Piece
) -> piece_pb2.Piece:
    for ability in piece.card.at_will:
        try:
            refusal = obstacles.to_using_now(state, state.user(piece), piece, ability)
        except OverBudget:
            refusal = refusals.TOO_COSTLY
        if refusal:
            message.cannot_use.append(_obstacle(refusal.reason, refusal.rule, ability.index))
    return message


def _hand(state: AnimalsState, player: Player) -> bytes:
    """Each hand has a budget of its own, so that what is shown of it depends on no other."""
    state.open_budget(MOST_STEPS_TO_SHOW)
    try:
        return _priced_hand(state, player)
    except OverBudget:
        costly, cards = refusals.TOO_COSTLY, state.cards
        return b"".join(_hand_card(card, cards[card].cost, None, costly) for card in player.hand)


def _priced_hand(state: AnimalsState, player: Player) -> bytes:
    seat, cards = player.seat, state.cards
    waiting, added = obstacles.to_turn_moves(state, seat), costs.surcharges(state, seat)
    shown = dict.fromkeys(player.hand, b"")
    for card_id in shown:
        card, with_extras = cards[card_id], None
        if card.kind == KIND_ENERGY:
            cost, refusal = 0, waiting or (refusals.ALREADY_CHARGED if player.charged else None)
        elif added or card.on_play:
            prices = costs.prices(state, seat, card, added)
            least = obstacles.cheapest(prices)
            cost = card.cost if least is None else least
            if card.on_play and card.on_play.cost and prices[0] != prices[1]:
                with_extras = prices[1]
            refusal = waiting or obstacles.to_playing(state, seat, card, prices)
        else:
            cost = card.cost
            refusal = waiting or obstacles.to_playing(state, seat, card, (cost, None))
        shown[card_id] = _hand_card(card_id, cost, with_extras, refusal)
    return b"".join(map(shown.__getitem__, player.hand))


def _part(**fields: Any) -> bytes:
    return pb.PlayerView(**fields).SerializeToString()


@lru_cache(maxsize=8192)
def _hand_card(card: str, cost: int, with_extras: int | None, refusal: Refusal | None) -> bytes:
    obstacle = _obstacle(refusal.reason, refusal.rule) if refusal else None
    held = pb.HandCard(card=card, cost=cost, cost_with_extras=with_extras, cannot_play=obstacle)
    return _part(hand=[held])


@lru_cache(maxsize=2048)
def _deck_list(deck: tuple[str, ...]) -> bytes:
    return _part(deck_list=sorted(deck))


@lru_cache(maxsize=8192)
def _standing(object_id: int, life: int, ready: Purse, flags: tuple[bool, ...]) -> bytes:
    names = ("charged", "passed", "may_redraw", "fallen", "attacked")
    standing = dict(zip(names, flags, strict=True))
    return _part(id=object_id, life=life, ready_energy=energy_message(ready), **standing)


@lru_cache(maxsize=16384)
def _plain(zone: str, card: str, object_id: int, seat: int, exhausted: bool = False) -> bytes:
    return _part(**{zone: [positions.plain_message(card, object_id, seat, exhausted)]})


@lru_cache(maxsize=1024)
def _obstacle(reason: str, rule: str, ability: int = 0) -> piece_pb2.Obstacle:
    return piece_pb2.Obstacle(reason=reason, rule=rule, ability=ability)
