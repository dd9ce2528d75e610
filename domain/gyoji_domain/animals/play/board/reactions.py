"""Abilities that watch other cards, or wait for a turn's start or end (A9.1 to A9.3)."""

from collections.abc import Iterator, Sequence

from gyoji_domain.animals.cards.abilities import Ability
from gyoji_domain.animals.play.agenda import Agenda
from gyoji_domain.animals.state.game import AnimalsState, Thing
from gyoji_domain.animals.state.pieces import Animal, Piece
from gyoji_domain.animals.state.selectors import Evaluator

Reaction = tuple[Piece, Ability, int]
"""A card in play, one of its abilities, and the seat for which that works."""


def happen(agenda: Agenda, thing: Thing, timing: int, cause: int, foe: int = 0) -> None:
    """Something has happened to an animal or a player: set off its abilities and its watchers'."""
    if isinstance(thing, Animal) and not thing.silenced and timing in thing.card.timed:
        agenda.trigger(thing, timing, cause, foe)
    if agenda.state.reacting:
        for watcher in watchers(agenda.state, thing, timing):
            agenda.set_off(*watcher, cause, foe, thing.id)


def watchers(
    state: AnimalsState, thing: Thing, timing: int, fallen: Sequence[Piece] = ()
) -> Sequence[Reaction]:
    """The abilities that would see this happen to it now, with those of some that have left."""
    return [
        (piece, ability, seat)
        for piece, ability, seat in _waiting(state, timing, fallen)
        if ability.watches and Evaluator(state, seat, piece.id).sees(ability.watches, thing)
    ]


def mark_turn(agenda: Agenda, timing: int, cause: int) -> None:
    """Set off the turn player's abilities for the turn's start or end."""
    for piece, ability, seat in _waiting(agenda.state, timing):
        if seat == agenda.state.turn_seat:
            agenda.set_off(piece, ability, seat, cause)


def _waiting(state: AnimalsState, timing: int, fallen: Sequence[Piece] = ()) -> Iterator[Reaction]:
    state.spend(len(state.reacting) + len(fallen))
    for piece in (*map(state.things.__getitem__, state.reacting), *fallen):
        if isinstance(piece, Piece) and not (isinstance(piece, Animal) and piece.silenced):
            for ability in piece.card.reactions.get(timing, ()):
                state.spend(10)
                yield piece, ability, state.user(piece)
                if ability in piece.card.sided and state.is_shared(piece):
                    yield piece, ability, 1 - state.turn_seat
