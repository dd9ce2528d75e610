"""The table as a viewer may see it. Only what is listed here is shown.

What seldom changes is kept as encoded parts of a `PlayerView`. Joined, they read as one message,
which is much cheaper than copying them in one by one.
"""

from collections.abc import Sequence
from copy import deepcopy
from functools import lru_cache
from itertools import starmap
from typing import Any

from gyoji.api.animals.v1 import piece_pb2
from gyoji.api.animals.v1 import view_pb2 as pb
from gyoji_domain.animals.legality.choices import looked_at
from gyoji_domain.animals.legality.legal import waiting_for
from gyoji_domain.animals.legality.options import Price, Survey
from gyoji_domain.animals.play import refusals
from gyoji_domain.animals.state import positions
from gyoji_domain.animals.state.budget import MOST_STEPS_TO_SHOW, OverBudget
from gyoji_domain.animals.state.energy import Purse, energy_message
from gyoji_domain.animals.state.game import AnimalsState, Player
from gyoji_domain.animals.state.pieces import Animal, Marked, Piece, modifier_message
from gyoji_domain.engine.errors import Refusal
from gyoji_domain.engine.viewer import Viewer

_Stopped = tuple[tuple[Refusal, int], ...]
"""What stops a card's abilities: each obstacle, with the place of its ability."""


def view_of(state: AnimalsState, viewer: Viewer) -> pb.View:
    if state.open_view is None:
        state.open_view = _open_view(state.with_budget(MOST_STEPS_TO_SHOW))
    *sides, between = state.open_view
    view = pb.View.FromString(between)
    if state.outcome is None:
        view.waiting_for.extend(waiting_for(state))
    for player, side in zip(state.players, sides, strict=True):
        if viewer.knows(player.seat):
            side += _hand(state, player)
        if viewer.knows_all_of(player.seat):
            side += _deck_list(tuple(player.deck))
            if top := looked_at(state, player.seat):
                side += _part(deck_top=top)
            if viewer.sees_all:
                side += _part(deck_order=player.deck)
        view.players.add().MergeFromString(side)
    return view


def _open_view(state: AnimalsState) -> tuple[bytes, ...]:
    """Each player's side, and then the rest of the view."""
    surveys = Survey(state, 0), Survey(state, 1)
    sides = [_side(survey) for survey in surveys]
    view = pb.View()
    view.turn, view.turn_seat = state.turn, state.turn_seat
    view.battle_zone_size, view.next_id = state.zone_size, state.next_id
    if field := state.field:
        view.field.CopyFrom(positions.piece_message(state, field))
        _explain_abilities(surveys[state.user(field)], field, view.field)
    if state.playing is not None:
        view.playing.CopyFrom(positions.piece_message(state, state.playing))
    if state.pause is not None:
        view.pause.CopyFrom(state.pause)
    return *sides, view.SerializeToString()


def _side(survey: Survey) -> bytes:
    player, shown = survey.player, pb.PlayerView()
    exhausted = player.exhausted
    flags = player.charged, player.passed, player.may_redraw, player.fallen, player.id in exhausted
    parts = [_standing(player.id, player.life, player.ready, flags)]
    parts += [_plain("energy", p.card.id, p.id, p.seat, p.id in exhausted) for p in player.energy]
    parts += [_piece(survey, "drop_zone", piece) for piece in player.drop]
    shown.hand_size, shown.deck_size = len(player.hand), len(player.deck)
    for animal in player.animals:
        _show_animal(survey, animal, shown.animals.add())
    if player.protections:
        shown.protections.extend(map(modifier_message, player.protections))
    if player.seen:
        shown.seen_top, shown.seen_bottom = player.seen
    if player.known:
        shown.known_cards.extend(player.known)
    if player.excluded:
        shown.excluded.extend(player.excluded)
    if player.equipment:
        shown.attack = player.attack
        parts += [_piece(survey, "equipment", piece) for piece in player.equipment]
        if refusal := survey.attack(player).obstacle:
            shown.cannot_attack.CopyFrom(_obstacle(refusal))
    return b"".join(parts) + shown.SerializeToString()


def _show_animal(survey: Survey, animal: Animal, shown: piece_pb2.Piece) -> None:
    positions.write_animal(survey.state, animal, shown)
    if refusal := survey.attack(animal).obstacle:
        shown.cannot_attack.CopyFrom(_obstacle(refusal))
    _explain_abilities(survey, animal, shown)
    for place, piece in enumerate(animal.equipment):
        _explain_abilities(survey, piece, shown.equipment[place])


def _explain_abilities(survey: Survey, piece: Piece, shown: piece_pb2.Piece) -> None:
    if piece.card.at_will:
        shown.cannot_use.extend(starmap(_obstacle, _cannot_use(survey, piece)))


def _cannot_use(survey: Survey, piece: Piece) -> _Stopped:
    uses = [(survey.use(piece, ability).obstacle, ability.index) for ability in piece.card.at_will]
    return tuple([(refusal, place) for refusal, place in uses if refusal])


def _piece(survey: Survey, zone: str, piece: Piece) -> bytes:
    if type(piece) is Marked:
        shown = deepcopy(positions.piece_message(survey.state, piece))
        _explain_abilities(survey, piece, shown)
        return _part(**{zone: [shown]})
    if not piece.card.at_will:
        return _plain(zone, piece.card.id, piece.id, piece.seat)
    used, stopped = tuple(positions.used_abilities(survey.state, piece)), _cannot_use(survey, piece)
    return _plain(zone, piece.card.id, piece.id, piece.seat, False, used, stopped)


def _hand(state: AnimalsState, player: Player) -> bytes:
    """Each hand has a budget of its own, so that what is shown of it depends on no other."""
    survey, cards = Survey(state.with_budget(MOST_STEPS_TO_SHOW), player.seat), state.cards
    held = dict.fromkeys(player.hand)
    try:
        shown = {
            card: _hand_card(card, cards[card].cost, option.prices, option.obstacle)
            for card, option in zip(held, survey.hand(held, []), strict=True)
        }
    except OverBudget:
        shown = {card: _hand_card(card, cards[card].cost, (), refusals.TOO_COSTLY) for card in held}
    return b"".join(map(shown.__getitem__, player.hand))


def _part(**fields: Any) -> bytes:
    return pb.PlayerView(**fields).SerializeToString()


@lru_cache(maxsize=8192)
def _hand_card(card: str, printed: int, prices: Sequence[Price], refusal: Refusal | None) -> bytes:
    held = pb.HandCard(
        card=card,
        cost=min((price.energy for price in prices), default=printed),
        cost_with_extras=next((price.energy for price in prices if price.extras), None),
        cannot_play=_obstacle(refusal) if refusal else None,
    )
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
def _plain(
    zone: str,
    card: str,
    object_id: int,
    seat: int,
    exhausted: bool = False,
    used: tuple[int, ...] = (),
    stopped: _Stopped = (),
) -> bytes:
    piece = piece_pb2.Piece(card=card, id=object_id, seat=seat, exhausted=exhausted)
    piece.used_abilities.extend(used)
    piece.cannot_use.extend(starmap(_obstacle, stopped))
    return _part(**{zone: [piece]})


@lru_cache(maxsize=1024)
def _obstacle(refusal: Refusal, ability: int = 0) -> piece_pb2.Obstacle:
    return piece_pb2.Obstacle(reason=refusal.reason, rule=refusal.rule, ability=ability)
