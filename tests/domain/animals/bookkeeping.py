"""What a state keeps for speed, worked out again the slow way."""

from collections.abc import Iterator

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.play.board.stats import auras
from gyoji_domain.animals.rules import AnimalsRules
from gyoji_domain.animals.state.budget import OverBudget
from gyoji_domain.animals.state.energy import INSTANT
from gyoji_domain.animals.state.game import IN_PLAY, AnimalsState, Player
from gyoji_domain.animals.state.pieces import LARGEST, Piece
from gyoji_domain.engine.errors import BrokenInvariant

_check_the_table = AnimalsRules.check_invariants


def check_everything(rules, state):
    """Takes the place of `check_invariants` in tests."""
    _check_the_table(rules, state)
    if broken := [*_bookkeeping(state), *(() if state.outcome else _stale_stats(state))]:
        raise BrokenInvariant(" ".join(broken))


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
