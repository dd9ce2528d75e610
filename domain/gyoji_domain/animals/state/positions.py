"""A state as a `Position`, and back."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from gyoji.api.animals.v1 import card_pb2 as zones
from gyoji.api.animals.v1 import piece_pb2 as pb
from gyoji.api.animals.v1.position_pb2 import Position, Side
from gyoji_domain.animals.cards.definitions import keyword_mask
from gyoji_domain.animals.state import seen_cards
from gyoji_domain.animals.state.energy import INSTANT
from gyoji_domain.animals.state.game import AnimalsState, Player
from gyoji_domain.animals.state.pieces import (
    Animal,
    Marked,
    Modifier,
    Piece,
    keyword_list,
    modifier_message,
)


def position_of(state: AnimalsState) -> Position:
    position = Position(turn=state.turn, turn_seat=state.turn_seat, next_id=state.next_id)
    for player in state.players:
        seen = player.seen or seen_cards.NOTHING
        position.players.add(
            life=player.life,
            hand=player.hand,
            known_cards=player.known,
            deck=player.deck,
            seen_top=seen.top,
            seen_bottom=seen.bottom,
            animals=[write_animal(state, animal, pb.Piece()) for animal in player.animals],
            energy=piece_messages(state, player.energy),
            equipment=piece_messages(state, player.equipment),
            drop_zone=piece_messages(state, player.drop),
            excluded=player.excluded,
            instant_energy=bool(player.ready[INSTANT]),
            charged=player.charged,
            attacked=player.id in player.exhausted,
            passed=player.passed,
            may_redraw=player.may_redraw,
            fallen=player.fallen,
            protections=map(modifier_message, player.protections),
        )
    if state.field is not None:
        position.field.CopyFrom(piece_message(state, state.field))
    if state.playing is not None:
        position.playing.CopyFrom(piece_message(state, state.playing))
    if state.pause is not None:
        position.pause.CopyFrom(state.pause)
    return position


def piece_messages(state: AnimalsState, pieces: Iterable[Piece]) -> list[pb.Piece]:
    return [piece_message(state, piece) for piece in pieces]


def piece_message(state: AnimalsState, piece: Piece) -> pb.Piece:
    """Shared between calls, so it is only ever copied."""
    used = used_abilities(state, piece) if piece.card.at_will else ()
    plain = _piece(piece.card.id, piece.id, piece.seat, state.is_exhausted(piece), *used)
    if not isinstance(piece, Marked):
        return plain
    modifiers, counters = map(modifier_message, piece.modifiers), counter_messages(piece.counters)
    message = pb.Piece(modifiers=modifiers, counters=counters)
    message.MergeFrom(plain)
    return message


def counter_messages(counters: Mapping[str, int]) -> list[pb.Counter]:
    return [pb.Counter(name=name, count=count) for name, count in sorted(counters.items())]


def read_counters(counters: Iterable[pb.Counter]) -> Mapping[str, int]:
    return {counter.name: counter.count for counter in counters}


@lru_cache(maxsize=16384)
def _piece(card: str, object_id: int, seat: int, exhausted: bool, *used: int) -> pb.Piece:
    return pb.Piece(card=card, id=object_id, seat=seat, exhausted=exhausted, used_abilities=used)


def write_animal(state: AnimalsState, animal: Animal, message: pb.Piece) -> pb.Piece:
    message.card, message.id, message.seat = animal.card.id, animal.id, animal.seat
    message.attack, message.health, message.damage = animal.attack, animal.health, animal.damage
    if animal.id in state.players[animal.seat].exhausted:
        message.exhausted = True
    if animal.arrived == state.turn:
        message.just_arrived = True
    if animal.first_id:
        message.first_id = animal.first_id
    if animal.keywords:
        message.keywords.extend(keyword_list(animal.keywords))
    if animal.submerged or animal.restrained or animal.silenced or animal.poisoned:
        message.submerged, message.bound = animal.submerged, animal.bound
        message.poisoned = animal.poisoned
        message.restrained = any(m.restrains for m in animal.modifiers + animal.auras)
        message.silenced = any(m.silences for m in animal.modifiers)
    if animal.counters:
        message.counters.extend(counter_messages(animal.counters))
    if animal.modifiers:
        message.modifiers.extend(map(modifier_message, animal.modifiers))
    if animal.auras:
        message.auras.extend(map(modifier_message, animal.auras))
    if animal.equipment:
        message.equipment.extend(piece_messages(state, animal.equipment))
    if state.uses and animal.card.at_will:
        message.used_abilities.extend(used_abilities(state, animal))
    return message


def used_abilities(state: AnimalsState, piece: Piece) -> list[int]:
    places = [ability.index for ability in piece.card.at_will]
    return [place for place in places for _ in range(state.uses.get((piece.id, place), 0))]


def load_position(state: AnimalsState, position: Position) -> None:
    """Replace the state with a position that leaves nothing out."""
    state.clear()
    state.turn, state.turn_seat, state.next_id = position.turn, position.turn_seat, position.next_id
    for player, side in zip(state.players, position.players, strict=True):
        _load_side(state, player, side)
    if position.HasField("field"):
        _load(state, [position.field], position.field.seat, zones.ZONE_FIELD)
    if position.HasField("playing"):
        _load(state, [position.playing], position.playing.seat, zones.ZONE_PLAYING)
    if position.HasField("pause"):
        state.pause = position.pause


def _load_side(state: AnimalsState, player: Player, side: Side) -> None:
    player.life, player.hand, player.deck = side.life, side.hand[:], side.deck[:]
    player.excluded, player.known = tuple(side.excluded), tuple(sorted(side.known_cards))
    player.seen = seen_cards.within(len(side.deck), side.seen_top, side.seen_bottom)
    player.ready = (int(side.instant_energy), 0, 0, 0)
    player.charged, player.passed = side.charged, side.passed
    player.may_redraw, player.fallen = side.may_redraw, side.fallen
    player.protections = tuple(map(Modifier.read, side.protections))
    if side.attacked:
        player.exhausted.add(player.id)
    for message in side.animals:
        state.put(_animal(state, message, player.seat))
        _load_states(state, message, can_be_exhausted=True)
        _load(state, message.equipment, player.seat, zones.ZONE_EQUIPMENT, message.id)
    _load(state, side.energy, player.seat, zones.ZONE_ENERGY)
    _load(state, side.equipment, player.seat, zones.ZONE_EQUIPMENT, player.id)
    _load(state, side.drop_zone, player.seat, zones.ZONE_DROP)


def _animal(state: AnimalsState, message: pb.Piece, seat: int) -> Animal:
    arrived = state.turn if message.just_arrived else -1
    animal = Animal(message.id, state.cards[message.card], seat, arrived)
    animal.attack, animal.health, animal.damage = message.attack, message.health, message.damage
    animal.keywords, animal.first_id = keyword_mask(message.keywords), message.first_id
    animal.submerged, animal.poisoned = message.submerged, message.poisoned
    animal.auras = tuple(map(Modifier.read, message.auras))
    animal.modify(tuple(map(Modifier.read, message.modifiers)))
    return animal


def _load(
    state: AnimalsState,
    messages: Iterable[pb.Piece],
    seat: int,
    zone: zones.Zone.ValueType,
    bearer: int = 0,
) -> None:
    for message in messages:
        state.put(Piece(message.id, state.cards[message.card], seat, zone, bearer))
        if zone == zones.ZONE_EQUIPMENT and message.modifiers:
            state.changeable(message.id).modifiers = tuple(map(Modifier.read, message.modifiers))
        _load_states(state, message, can_be_exhausted=zone == zones.ZONE_ENERGY)


def _load_states(state: AnimalsState, message: pb.Piece, can_be_exhausted: bool) -> None:
    if can_be_exhausted and message.exhausted:
        state.exhaust(message.id)
    if message.counters:
        state.changeable(message.id).counters = read_counters(message.counters)
    for place in message.used_abilities:
        state.uses[message.id, place] = state.uses.get((message.id, place), 0) + 1
