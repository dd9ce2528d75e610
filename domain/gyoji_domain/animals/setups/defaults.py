"""Filling in what a position leaves out."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1.piece_pb2 import Piece
from gyoji.api.animals.v1.position_pb2 import Position, Side
from gyoji_domain.animals.cards.definitions import Definition
from gyoji_domain.animals.play.board.stats import auras
from gyoji_domain.animals.state.budget import OverBudget
from gyoji_domain.animals.state.game import STARTING_LIFE, AnimalsState
from gyoji_domain.animals.state.pieces import FIRST_CARD_ID
from gyoji_domain.animals.state.positions import load_position, position_of
from gyoji_domain.engine.errors import BadInput

USUAL_TURN = 3
USUAL_DECK_SIZE = 20
BASIC_ENERGY = ("meat", "plant", "fish")


def filled(state: AnimalsState, position: Position) -> Position:
    """The whole position. The game, which must be a spare one, is left in it."""
    load_position(state, position if position.next_id else _with_defaults(state.cards, position))
    # Play can lead to a table that is over the budget, and its stats are then kept as they are.
    state.open_budget()
    with suppress(OverBudget):
        found = auras(state)
        for animal in state.animals():
            animal.set_auras(found.get(animal.id, ()))
            animal.attack, animal.health, animal.keywords = animal.values(animal.auras)
    return position_of(state)


def pieces_in(position: Position) -> Iterator[tuple[str, Piece]]:
    """Every piece, after the path to it."""
    for name in ("field", "playing"):
        if position.HasField(name):
            yield name, getattr(position, name)
    for seat, side in enumerate(position.players):
        for name in ("animals", "equipment", "energy", "drop_zone"):
            for place, piece in enumerate(getattr(side, name)):
                path = f"players[{seat}].{name}[{place}]"
                yield path, piece
                for inner, worn in enumerate(piece.equipment):
                    yield f"{path}.equipment[{inner}]", worn


def _with_defaults(cards: Mapping[str, Definition], written: Position) -> Position:
    position = Position()
    position.CopyFrom(written)
    while len(position.players) < 2:
        position.players.add()
    if not position.turn and not any(side.may_redraw for side in position.players):
        position.turn = USUAL_TURN
    for side in position.players:
        _fill_side(cards, side)
    pieces = [piece for _, piece in pieces_in(position)]
    ids = count(max([FIRST_CARD_ID, *(piece.id + 1 for piece in pieces)]))
    for piece in pieces:
        piece.id = piece.id or next(ids)
    position.next_id = next(ids)
    return position


def _fill_side(cards: Mapping[str, Definition], side: Side) -> None:
    if not side.HasField("life"):
        side.life = STARTING_LIFE
    size = side.deck_size if side.HasField("deck_size") else 0 if side.deck else USUAL_DECK_SIZE
    if size > len(side.deck):
        side.deck.extend([_energy(cards, pb.COLOUR_MEAT)] * (size - len(side.deck)))
    side.instant_energy |= side.ready_energy.instant
    for colour, name in enumerate(BASIC_ENERGY, 1):
        for _ in range(getattr(side.ready_energy, name)):
            side.energy.add(card=_energy(cards, colour))
    for animal in side.animals:
        card = cards[animal.card]
        attack = animal.attack - card.attack if animal.HasField("attack") else 0
        health = animal.health - card.health if animal.HasField("health") else 0
        binds = animal.bound and not any(modifier.binds for modifier in animal.modifiers)
        restrains = animal.restrained and not any(m.restrains for m in animal.modifiers)
        silences = animal.silenced and not any(m.silences for m in animal.modifiers)
        if attack or health or animal.keywords or binds or restrains or silences:
            added = animal.modifiers.add(attack=attack, health=health, keywords=animal.keywords)
            added.binds, added.restrains, added.silences = binds, restrains, silences


def _energy(cards: Mapping[str, Definition], colour: int) -> str:
    name = BASIC_ENERGY[colour - 1]
    for card in (cards.get(name), *cards.values()):
        if card and card.kind == pb.KIND_ENERGY and card.colour == colour:
            return card.id
    raise BadInput(f"This game has no {name} energy to fill in. List the decks and the energy.")
