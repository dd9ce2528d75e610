"""What is true of every state between two commands."""

from collections import Counter
from collections.abc import Iterator

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.play.board.stats import auras
from gyoji_domain.animals.state import known_cards, seen_cards
from gyoji_domain.animals.state.budget import OverBudget
from gyoji_domain.animals.state.energy import INSTANT
from gyoji_domain.animals.state.game import IN_PLAY, AnimalsState, Player
from gyoji_domain.animals.state.pieces import LARGEST, Piece


def broken_invariants(state: AnimalsState) -> list[str]:
    broken = [*_bookkeeping(state)]
    if state.outcome is None:  # The end can come in the middle of anything.
        broken += [*impossibilities(state), *_stale_stats(state)]
        if state.pause is None and state.turn:
            broken += unsettled(state)
    return broken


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
        if any(0 < protection.until_turn < state.turn for protection in player.protections):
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
        if isinstance(piece, Piece) and any(0 < m.until_turn < state.turn for m in piece.modifiers):
            yield f"{piece.card.id} has a modifier that has expired (A3.11)."
    tasks = state.pause.agenda.tasks if state.pause is not None else ()
    if state.playing is not None and sum(task.HasField("play") for task in tasks) != 1:
        yield "A card is being played only while a choice of that play waits."


def unsettled(state: AnimalsState) -> Iterator[str]:
    """What a check would have dealt with."""
    for player in state.players:
        if player.fallen or player.life <= 0 or not player.deck:
            yield f"Seat {player.seat} has no life or no deck, and so has lost (A8.5)."
    for animal in state.animals():
        if animal.doomed:
            yield f"{animal.card.id} would already have been destroyed (A8.1)."


def _stale_stats(state: AnimalsState) -> Iterator[str]:
    try:
        found = auras(state.with_budget())
    except OverBudget:
        return
    for animal in state.animals():
        now = found.get(animal.id, ())
        stored = (animal.auras, animal.attack, animal.health, animal.keywords)
        if stored != (now, *animal.values(now)):
            yield f"The stats of {animal.card.id} are out of date."


def _bookkeeping(state: AnimalsState) -> Iterator[str]:
    pieces = [piece for piece in (state.field, state.playing) if piece is not None]
    for player in state.players:
        pieces += (*player.animals, *player.all_equipment(), *player.energy, *player.drop)
        yield from _player_bookkeeping(state, player)
    indexed = [thing for thing in state.things.values() if isinstance(thing, Piece)]
    if sorted(map(id, pieces)) != sorted(map(id, indexed)):
        yield "The zones and the index of objects differ."
    if any(piece.id >= state.next_id for piece in pieces):
        yield "An object has an id that has not been given out."
    if any(piece.card.token and piece.zone != pb.ZONE_BATTLE for piece in pieces):
        yield "A token is outside the battle zone."
    lasting = {p.id for p in pieces if p.zone in IN_PLAY and pb.TIMING_CONTINUOUS in p.card.timed}
    if lasting != state.lasting.keys():
        yield "The index of continuous abilities is wrong."
    if sorted(state.reacting) != sorted(
        p.id for p in pieces if p.zone in IN_PLAY and p.card.reactions
    ):
        yield "The index of reactions is wrong."
    watchers = [p for p in pieces if p.zone in IN_PLAY and pb.TIMING_ON_DAMAGE in p.card.reactions]
    if len(watchers) != state.watching_damage:
        yield "The count of those who watch for damage is wrong."


def _player_bookkeeping(state: AnimalsState, player: Player) -> Iterator[str]:
    ready = [min(1, player.ready[INSTANT]), 0, 0, 0]
    for piece in player.energy:
        ready[piece.card.colour] += piece.id not in player.exhausted
    if tuple(ready) != player.ready:
        yield "The count of ready energy is wrong."
    if not player.exhausted <= {player.id, *(p.id for p in (*player.animals, *player.energy))}:
        yield "Something is exhausted that cannot be."
    if player.drop_users != tuple(p for p in player.drop if pb.TIMING_DROP_ZONE in p.card.timed):
        yield "The index of drop-zone abilities is wrong."
    if abs(player.life) > LARGEST:
        yield "A number has passed a million."
