"""Abilities that watch other cards, or wait for a turn's start or end (A9.1 to A9.3)."""

from collections.abc import Iterator, Sequence

from gyoji_domain.animals.cards.abilities import Ability
from gyoji_domain.animals.play.agenda import Agenda
from gyoji_domain.animals.state.game import Game, Thing
from gyoji_domain.animals.state.pieces import Animal, Piece
from gyoji_domain.animals.state.selectors import Evaluator

Reaction = tuple[Piece, Ability, int]
"""A card in play, one of its abilities, and the seat for which that works."""


def happen(agenda: Agenda, thing: Thing, timing: int, cause: int, foe: int = 0) -> None:
    """Something has happened to an animal or a player: set off its abilities and its watchers'."""
    if isinstance(thing, Animal) and not thing.bound and timing in thing.card.timed:
        agenda.trigger(thing, timing, cause, foe)
    if agenda.game.reacting:
        for watcher in watchers(agenda.game, thing, timing):
            agenda.set_off(*watcher, cause, foe, thing.id)


def watchers(
    game: Game, thing: Thing, timing: int, fallen: Sequence[Piece] = ()
) -> Sequence[Reaction]:
    """The abilities that would see this happen to it now, with those of some that have left."""
    return [
        (piece, ability, seat)
        for piece, ability, seat in _waiting(game, timing, fallen)
        if ability.watches and Evaluator(game, seat, piece.id).sees(ability.watches, thing)
    ]


def mark_turn(agenda: Agenda, timing: int, cause: int) -> None:
    """Set off the turn player's abilities for the turn's start or end."""
    for piece, ability, seat in _waiting(agenda.game, timing):
        if seat == agenda.game.turn_seat:
            agenda.set_off(piece, ability, seat, cause)


def _waiting(game: Game, timing: int, fallen: Sequence[Piece] = ()) -> Iterator[Reaction]:
    game.spend(len(game.reacting) + len(fallen))
    for piece in (*map(game.things.__getitem__, game.reacting), *fallen):
        if isinstance(piece, Piece) and not (isinstance(piece, Animal) and piece.bound):
            for ability in piece.card.reactions.get(timing, ()):
                game.spend(10)
                yield piece, ability, game.user(piece)
                if ability in piece.card.sided and game.is_shared(piece):
                    yield piece, ability, 1 - game.turn_seat
