"""What is true of every state between two commands."""

from collections import Counter
from collections.abc import Iterable, Iterator

from gyoji_domain.animals.state import known_cards, seen_cards
from gyoji_domain.animals.state.game import AnimalsState
from gyoji_domain.animals.state.pieces import Modifier, Piece


def broken_invariants(state: AnimalsState) -> list[str]:
    if state.outcome is not None:  # The end can come in the middle of anything.
        return []
    is_settled = state.pause is None and state.turn
    return [*impossibilities(state), *(unsettled(state) if is_settled else ())]


def impossibilities(state: AnimalsState) -> Iterator[str]:
    """What no play can lead to."""
    redrawing = any(player.may_redraw for player in state.players)
    if (redrawing and (state.turn or state.pause)) or not (redrawing or state.turn):
        yield "Redraws are made in turn 0, and nothing else is (A2.2)."
    for player in state.players:
        if state.room(player.seat) < 0:
            yield f"A battle zone holds only {state.zone_size} animals (A1.6)."
        if player.life <= 0 and not player.fallen and state.pause is not None:
            yield "A player with no life has fallen (A8.5)."
        if player.protections and _has_expired(player.protections, state):
            yield f"Seat {player.seat} has a protection that has expired (A3.11)."
        if player.known and state.revision < known_cards.SINCE_REVISION:
            yield f"Revision {state.revision} of the rules has no `known_cards`."
        elif player.known and Counter(player.known) - Counter(player.hand):
            yield f"Each of the `known_cards` of seat {player.seat} must be in its hand (A1.11)."
        if player.seen and state.revision < seen_cards.SINCE_REVISION:
            yield f"Revision {state.revision} of the rules has no `seen_top` or `seen_bottom`."
    for animal in state.animals():
        if animal.first_id >= animal.id:
            yield f"The `first_id` of {animal.card.id} must be below its id (A9.4)."
        if animal.submerged and (animal.silenced or not state.on_water):
            yield f"{animal.card.id} can be submerged only on water, and with its keywords (A7.7)."
    for piece in state.things.values():
        if isinstance(piece, Piece) and piece.modifiers and _has_expired(piece.modifiers, state):
            yield f"{piece.card.id} has a modifier that has expired (A3.11)."
    tasks = state.pause.agenda.tasks if state.pause is not None else ()
    if state.playing is not None and sum(task.HasField("play") for task in tasks) != 1:
        yield "A card is being played only while a choice of that play waits."


def _has_expired(modifiers: Iterable[Modifier], state: AnimalsState) -> bool:
    return any(0 < modifier.until_turn < state.turn for modifier in modifiers)


def unsettled(state: AnimalsState) -> Iterator[str]:
    """What a check would have dealt with."""
    for player in state.players:
        if player.fallen or player.life <= 0 or not player.deck:
            yield f"Seat {player.seat} has no life or no deck, and so has lost (A8.5)."
    for animal in state.animals():
        if animal.doomed:
            yield f"{animal.card.id} would already have been destroyed (A8.1)."
