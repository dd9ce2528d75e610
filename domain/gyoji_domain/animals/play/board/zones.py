"""Cards changing zone, and what follows from it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1 import event_pb2 as events
from gyoji.api.animals.v1.agenda_pb2 import AttackTask
from gyoji_domain.animals.cards.definitions import BRAWL, DIVE, RUSH, SWIFT, SWIM, Definition
from gyoji_domain.animals.play.agenda import Agenda, Grounds
from gyoji_domain.animals.play.board import reactions
from gyoji_domain.animals.play.board.harm import change_life
from gyoji_domain.animals.play.board.stats import refresh
from gyoji_domain.animals.state.game import (
    FOLLOWS_SINCE,
    IN_PLAY,
    AnimalsState,
    Player,
    Thing,
    card_of,
)
from gyoji_domain.animals.state.pieces import Animal, Modifier, Piece, modifier_message
from gyoji_domain.animals.state.selectors import values_of

Zone: TypeAlias = pb.Zone.ValueType
Move: TypeAlias = events.Move.ValueType

TOGETHER_SINCE = 3
HIDDEN = frozenset({pb.ZONE_DECK, pb.ZONE_HAND})
WITHOUT_IDS = HIDDEN | {pb.ZONE_EXCLUDED, pb.ZONE_UNSPECIFIED}


def unnamed(card: Definition, seat: int, zone: Zone) -> Piece:
    """A handle for moving a card that is no object: one in a hand or deck, or a new token."""
    return Piece(0, card, seat, zone)


def move(
    agenda: Agenda, piece: Piece, to: Zone, how: Move, grounds: Grounds, bearer: Thing | None = None
) -> int:
    """Move a card, and return the sequence of that event. No ability is triggered here."""
    state, card, origin = agenda.state, piece.card, piece.zone
    if card.token and to != pb.ZONE_BATTLE:
        to = pb.ZONE_UNSPECIFIED
    new_id = 0 if to in WITHOUT_IDS else state.next_id
    event = events.CardMoved()  # Setting fields is quicker than passing them.
    event.seat, event.card, event.move = piece.seat, card.id, how
    event.from_zone, event.to_zone, event.old_id, event.new_id = origin, to, piece.id, new_id
    if bearer is not None:
        event.bearer_id, event.bearer_card = bearer.id, card_of(bearer)
    if how == events.MOVE_FOUND and to == pb.ZONE_ENERGY:
        event.exhausted = True
    if piece.id and origin != pb.ZONE_PLAYING:
        agenda.departed.setdefault(piece.id, values_of(piece))
    moved = agenda.emit(event, *grounds)
    if origin in IN_PLAY or to in IN_PLAY:
        if origin in IN_PLAY:
            _left_play(agenda, piece, moved)
        if bearer is not None:
            fit(agenda, card, bearer, card.health, ("A5.2", card.id, moved))
        agenda.changes[card.id] = agenda.changes[new_id] = ("A6.9", card.id, moved)
    return moved


def _left_play(agenda: Agenda, piece: Piece, moved: int) -> None:
    agenda.blows.pop(piece.id, None)
    if isinstance(piece, Animal):
        if piece.silenced:  # Leaving does not switch its abilities on again (A6.17).
            agenda.cancel_waiting(piece.id)
        for equipment in piece.equipment:
            move(agenda, equipment, pb.ZONE_DROP, events.MOVE_BEARER_LEFT, ("A5.5", "", moved))
    elif (bearer := agenda.state.things.get(piece.bearer)) is not None:
        fit(agenda, piece.card, bearer, -piece.bonus()[1], ("A5.4", piece.card.id, moved))


def fit(agenda: Agenda, card: Definition, bearer: Thing, health: int, grounds: Grounds) -> None:
    """Equipment has gone on, come off or changed, and gives so much more health than before."""
    if isinstance(bearer, Player):
        event = events.LifeChanged(why=events.LIFE_CAUSE_EQUIPMENT, by_card=card.id)
        change_life(agenda, bearer, health, event, grounds)
    else:
        agenda.changes[bearer.id] = ("A5.1", card.id, grounds[2])


def refit(agenda: Agenda, before: Piece, cause: int) -> None:
    """Equipment's modifiers have changed since it was this piece (A9.14)."""
    bearer = agenda.state.things[before.bearer]
    grounds = agenda.changes[before.id] = ("A9.14", before.card.id, cause)
    fit(agenda, before.card, bearer, health_gained(agenda.state, before), grounds)


def health_gained(state: AnimalsState, before: Piece) -> int:
    """How much more health equipment gives than when it was this piece."""
    now = state.things[before.id]
    assert isinstance(now, Piece)
    return now.bonus()[1] - before.bonus()[1]


def enter(agenda: Agenda, pieces: Sequence[Piece], how: Move, grounds: Grounds) -> list[int]:
    """Put animals into a battle zone that has room, together (A6.1r), and return their ids."""
    state = agenda.state
    if len(pieces) != 1 and (not pieces or state.revision < TOGETHER_SINCE):
        return [new_id for piece in pieces for new_id in enter(agenda, [piece], how, grounds)]
    arrivals = {}
    for piece in pieces:
        new_id = state.next_id
        arrivals[new_id] = move(agenda, piece, pb.ZONE_BATTLE, how, grounds)
    refresh(agenda)  # A continuous ability may give them Dive or Brawl.
    for new_id, entered in arrivals.items():
        animal = state.animal(new_id)
        if animal.keywords & DIVE and state.on_water:
            event = events.AnimalSubmerged(object_id=new_id, card=animal.card.id)
            dived = agenda.emit(event, "A7.7", animal.card.id, entered)
            agenda.changes[new_id] = ("A7.7r", "", dived)
        if animal.keywords & BRAWL:
            agenda.brawls.append(AttackTask(seat=animal.seat, attacker_id=new_id, cause=entered))
        reactions.happen(agenda, animal, pb.TIMING_ON_ENTER, entered)
    return list(arrivals)


def surface(agenda: Agenda, animal: Animal, rule: str, cause: int) -> None:
    if animal.submerged:
        event = events.AnimalSurfaced(object_id=animal.id, card=animal.card.id)
        agenda.changes[animal.id] = ("A7.7r", "", agenda.emit(event, rule, "", cause))


def drain(agenda: Agenda, cause: int) -> None:
    """The field has changed: without water, every dive ends."""
    if not agenda.state.on_water:
        for animal in agenda.state.animals():
            surface(agenda, animal, "A7.7", cause)


def lay_field(agenda: Agenda, piece: Piece, how: Move, grounds: Grounds) -> int:
    if (old := agenda.state.field) is not None:
        move(agenda, old, pb.ZONE_DROP, events.MOVE_REPLACED, ("A3.9", piece.card.id, grounds[2]))
    laid = move(agenda, piece, pb.ZONE_FIELD, how, grounds)
    drain(agenda, laid)
    return laid


def remove(agenda: Agenda, piece: Piece, to: Zone, how: Move, grounds: Grounds) -> int:
    """Move a card that may be the field, with no other to take its place."""
    moved = move(agenda, piece, to, how, grounds)
    if piece.zone == pb.ZONE_FIELD:
        drain(agenda, moved)
    return moved


def destroy(
    agenda: Agenda, victims: Sequence[tuple[Piece, Grounds]], fallen: Sequence[Piece] = ()
) -> None:
    """Destroy cards together, so that a watcher among them still sees them all (A9.1).

    So do the `fallen`, which are the watchers that the same check has already destroyed.
    """
    state = agenda.state
    seen: dict[Piece, Sequence[reactions.Reaction]] = {}
    credited: dict[Piece, Sequence[reactions.Reaction]] = {}
    for piece, _ in victims if state.reacting or fallen else ():
        if isinstance(piece, Animal):
            seen[piece] = reactions.watchers(state, piece, pb.TIMING_ON_DESTROYED, fallen)
        if slayer := agenda.slayers.get(piece.id):
            credited[piece] = reactions.watchers(state, slayer, pb.TIMING_ON_KILL)
    for piece, grounds in victims:
        remains = piece.id if piece.card.token else state.next_id
        destroyed = _destroy(agenda, piece, grounds)
        for watcher in seen.get(piece, ()):
            agenda.departed[remains] = agenda.departed[piece.id]
            agenda.set_off(*watcher, destroyed, 0, remains)
        if slayer := agenda.slayers.get(piece.id):
            if not slayer.silenced:
                agenda.trigger(slayer, pb.TIMING_ON_KILL, destroyed, piece.id)
            for watcher in credited.get(piece, ()):
                agenda.set_off(*watcher, destroyed, piece.id, slayer.id)


def _destroy(agenda: Agenda, piece: Piece, grounds: Grounds) -> int:
    dropped_id, earlier = agenda.state.next_id, len(agenda.triggered)
    destroyed = remove(agenda, piece, pb.ZONE_DROP, events.MOVE_DESTROYED, grounds)
    if isinstance(piece, Animal) and piece.silenced:
        return destroyed
    agenda.trigger(piece, pb.TIMING_ON_DESTROYED, destroyed)
    agenda.trigger(piece, pb.TIMING_ON_DROP, destroyed)
    if not piece.card.token:
        # It waits as the card that was in play, but "this card" is now the one in the drop zone.
        for _, task in agenda.triggered[earlier:]:
            task.object_id = dropped_id
            agenda.departed[dropped_id] = agenda.departed[piece.id]
    return destroyed


def transform(agenda: Agenda, animal: Animal, card: Definition, grounds: Grounds) -> int:
    """Make an animal a new object of that card, and return the new id (A9.4)."""
    state = agenda.state
    new_id, haste = state.next_id, animal.keywords & (SWIFT | RUSH)
    if animal.keywords & SWIM and state.on_water:
        haste |= SWIFT
    event = events.AnimalTransformed(
        seat=animal.seat, old_id=animal.id, old_card=animal.card.id, new_id=new_id, card=card.id
    )
    if state.revision >= FOLLOWS_SINCE:
        event.first_id = animal.first_id or animal.id
    agenda.departed.setdefault(animal.id, values_of(animal))
    agenda.blows.pop(animal.id, None)
    if animal.silenced:
        agenda.cancel_waiting(animal.id)
    change = (*grounds[:2], agenda.emit(event, *grounds))
    agenda.changes[animal.card.id] = agenda.changes[card.id] = agenda.changes[new_id] = change
    if animal.arrived == state.turn and (lost := haste & ~card.keywords):
        kept = modifier_message(Modifier(event.old_card, keywords=lost, until_turn=state.turn))
        agenda.emit(events.AnimalModified(object_id=new_id, card=card.id, modifier=kept), *change)
    agenda.replace_fighter(animal.id, new_id)
    return new_id


def discard(agenda: Agenda, seat: int, cards: Iterable[str], grounds: Grounds) -> None:
    state = agenda.state
    for card_id in cards:
        card, object_id = state.cards[card_id], state.next_id
        held = unnamed(card, seat, pb.ZONE_HAND)
        dropped = move(agenda, held, pb.ZONE_DROP, events.MOVE_DROPPED, grounds)
        agenda.trigger(Piece(object_id, card, seat, pb.ZONE_DROP), pb.TIMING_ON_DROP, dropped)


def draw(agenda: Agenda, player: Player, most: int, grounds: Grounds) -> None:
    if cards := player.deck[:most]:
        seat = player.seat
        drawn = _one_drawn(seat, *cards) if most == 1 else _drawn(seat, *cards)
        note_empty_deck(agenda, player, agenda.emit(drawn, *grounds))


def _drawn(seat: int, *cards: str) -> events.CardsDrawn:
    return events.CardsDrawn(seat=seat, cards=cards, count=len(cards))


_one_drawn = lru_cache(maxsize=1024)(_drawn)


def mill(agenda: Agenda, player: Player, most: int, grounds: Grounds) -> None:
    for card in player.deck[:most]:
        top = unnamed(agenda.state.cards[card], player.seat, pb.ZONE_DECK)
        note_empty_deck(
            agenda, player, move(agenda, top, pb.ZONE_DROP, events.MOVE_MILLED, grounds)
        )


def note_empty_deck(agenda: Agenda, player: Player, cause: int) -> None:
    if not player.deck:
        agenda.blows.setdefault(player.id, ("A8.4", cause))


def shuffle(agenda: Agenda, seat: int, cards: Iterable[str], grounds: Grounds) -> int:
    order = agenda.table.shuffled(cards, seat)
    agenda.state.steps += 3 * len(order)
    return agenda.emit(events.DeckShuffled(seat=seat, order=order, size=len(order)), *grounds)


def shuffle_unseen(agenda: Agenda, player: Player, rule: str, cause: int) -> int:
    """Shuffle a deck for a rewind, but for the ends that its owner has seen (A1.12)."""
    deck, seat = player.deck, player.seat
    if player.seen is None:
        return shuffle(agenda, seat, deck, (rule, "", cause))
    (top, bottom), size = player.seen, len(deck)
    middle = agenda.table.shuffled(deck[top : size - bottom], seat)
    order = [*deck[:top], *middle, *deck[size - bottom :]]
    event = events.DeckShuffled(seat=seat, order=order, size=size, seen_top=top, seen_bottom=bottom)
    return agenda.emit(event, "A1.12", "", cause)


def move_unseen(agenda: Agenda, piece: Piece, to: Zone, how: Move, grounds: Grounds) -> int:
    """Move a card between a deck and a hand without showing it."""
    event = events.CardMoved(
        seat=piece.seat, card=piece.card.id, move=how, from_zone=piece.zone, to_zone=to, secret=True
    )
    return agenda.emit(event, *grounds)
