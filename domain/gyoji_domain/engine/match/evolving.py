"""How a commit changes a match. Nothing here decides anything."""

from gyoji.api.common.v1.outcome_pb2 import GameEnded
from gyoji.api.common.v1.table_pb2 import PositionReplaced
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.engine.codec.envelopes import unwrap
from gyoji_domain.engine.errors import TooNew
from gyoji_domain.engine.match import clocks
from gyoji_domain.engine.match.actions import Handler, handler_of
from gyoji_domain.engine.match.match import Match, take_effect
from gyoji_domain.engine.racing import independent_among
from gyoji_domain.engine.table import apply_replacement


def apply_commit(match: Match, commit: Commit) -> None:
    """Replay a stored commit."""
    begin(match, commit, handler := handler_of(commit.action))
    game, evolve, state = match.rules.id, match.rules.evolve, match.state
    for stored in commit.events:
        if (event := unwrap(stored, game)) is None:
            raise TooNew(f"Event {stored.sequence} is of a kind that this Gyoji lacks.")
        if stored.HasField("match"):
            take_effect(event, match)
            continue
        if type(event) is PositionReplaced:
            apply_replacement(state, event)
        else:
            evolve(state, event)
        if stored.rolls:  # Mostly empty, and asking is cheaper than iterating.
            for roll in stored.rolls:
                match.chance.spend(roll.purpose, roll.seat)
    finish(match, commit, handler)


def begin(match: Match, commit: Commit, handler: Handler) -> None:
    """Take in what a commit holds beside its events: the time, and the seats' secrets."""
    match.version, match.time_ms = commit.version, commit.time_ms
    match.after_play = handler.is_play(match)
    clocks.run(match, commit.charged_ms, _mover(match, commit, handler))
    handler.take_in(match, commit)


def finish(match: Match, commit: Commit, handler: Handler) -> None:
    """Settle what follows from a commit's events, once they are applied."""
    match.sequence += len(commit.events)
    match.keys = match.keys and match.keys.after(commit)
    running = match.started and match.state.outcome is None
    if running and match.turn:
        mover = _mover(match, commit, handler)
        move = None if mover is None else unwrap(commit.action.command, match.rules.id)
        if move is not None and match.rules.takes_no_turn(move):
            mover = None
        match.turn, ended = match.turn.after(match.rules, match.state, mover)
        if ended is not None and handler.is_a_move and match.creation.clock.increment_per_turn:
            clocks.pay_increment(match, ended)
    waits = running and not match.stopped_by
    match.waiting_for = waited = tuple(match.rules.waiting_for(match.state)) if waits else ()
    match.independent = independent_among(match.rules, match.state, waited)


def _mover(match: Match, commit: Commit, handler: Handler) -> int | None:
    """The seat whose move this commit is, if the game was waiting for it."""
    seat = commit.actor.seat
    return seat if handler.is_a_move and seat in match.waiting_for else None


@take_effect.register
def _end(event: GameEnded, match: Match) -> None:
    match.state.outcome, match.revealing = event.outcome, False
    match.close_offer()
    # A game that never started would give away a registered deck for nothing.
    match.released |= match.started and not match.holds_record
