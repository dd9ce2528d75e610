"""Seats and teams that go out, and what that makes of the outcome (G7, G8)."""

from collections.abc import Sequence
from itertools import chain, count
from typing import Any

from google.protobuf.message import Message

from gyoji.api.common.v1.outcome_pb2 import GameEnded, Outcome
from gyoji.api.v1 import event_pb2 as events
from gyoji_domain.engine.boundary import RulesFailed, RulesOverran
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.match.match import Departures, Match, take_effect
from gyoji_domain.engine.numbers import as_they_stand
from gyoji_domain.engine.table import Table
from gyoji_domain.engine.teams import count_teams, places_by, with_partners

MOST_MOVES_FOR_OTHERS = 500
"""In one commit. A game that wants more has stopped asking the seats that are in."""

_HOUSE_ENDINGS = (
    *("CONCEDED", "TIMED_OUT", "PUT_OUT", "ELIMINATED"),
    *("CANNOT_GO_ON", "DRAW_AGREED", "JUDGE_DECIDED"),
)


def put_out(
    match: Match, table: Table[Any], seats: Sequence[int], reason: str, rule: str, cause: int
) -> None:
    """The seats and their partners lose. That ends the game unless two teams are still in."""
    seats = with_partners(match.teams, seats) if match.teams else seats
    _end_unless_two_are_left(table, match.seats_in, seats, reason, rule, cause)
    cause = table.note(events.SeatsOut(seats=seats), "G7.1", cause=cause)
    for seat in seats:
        match.rules.seat_out(table, seat, cause)


def _end_unless_two_are_left(
    table: Table[Any],
    were_in: Sequence[int],
    gone: Sequence[int],
    reason: str,
    rule: str,
    cause: int,
) -> None:
    teams, others = table.teams, [seat for seat in were_in if seat not in gone]
    if count_teams(teams, others) < 2:
        is_ranked = teams and others
        table.end(
            reason,
            rule,
            winners=others,
            draw=not others and count_teams(teams, gone) > 1,
            places=places_by([s in others for s in range(table.rules.seats)]) if is_ranked else (),
            cause=cause,
        )


def bring_back(match: Match, table: Table[Any], then: Match, cause: int) -> None:
    """For a rewind: those are out who were out then, in the same order."""
    kept = 0
    while (
        kept < len(then.departures) and then.departures[: kept + 1] == match.departures[: kept + 1]
    ):
        kept += 1
    if back := sorted(chain(*match.departures[kept:])):
        table.note(events.SeatsBack(seats=back), "G7.4", cause=cause)
    for seats in then.departures[kept:]:  # This rewind undoes an earlier one.
        table.note(events.SeatsOut(seats=seats), "G7.4", cause=cause)


def move_for_those_out(match: Match, table: Table[Any]) -> None:
    """Play on for as long as the game waits for a seat that is out."""
    rules, out = match.rules, set(chain(*_departures(match, table)))
    for made in count():
        if not match.started or table.state.outcome is not None:
            return
        out |= _put_out_the_eliminated(table, out)
        seat = min(out.intersection(rules.waiting_for(table.state)), default=None)
        if seat is None:
            return
        # Sorted, so that a record does not depend on the order in which a game lists its moves.
        moves = sorted(as_they_stand(rules.legal(table.state, seat)), key=_sort_key)
        if not moves or made == MOST_MOVES_FOR_OTHERS:
            table.end("CANNOT_GO_ON", "G7.2", draw=True)
        cause = table.note(events.RefereeMoved(seat=seat), "G7.2")
        first, dice = len(table.facts), Stream(table.chance.key, "moved for", seat, cause)
        table.play(seat, moves[dice.below(len(moves))])
        for fact in table.facts[first:]:
            fact.cause = fact.cause or cause


def _put_out_the_eliminated(table: Table[Any], out: set[int]) -> set[int]:
    if not (eliminated := set(table.rules.eliminated(table.state)) - out):
        return eliminated
    seats = with_partners(table.teams, eliminated)
    were_in = [seat for seat in range(table.rules.seats) if seat not in out]
    _end_unless_two_are_left(table, were_in, seats, "ELIMINATED", "G7.6", 0)
    cause = table.note(events.SeatsOut(seats=seats), "G7.6")
    for partner in sorted(set(seats) - eliminated):
        table.rules.seat_out(table, partner, cause)
    return set(seats)


def place_those_out(match: Match, table: Table[Any]) -> None:
    """Correct the outcome, if these facts end the game: its rules need not know who is out."""
    ended = table.facts[-1].event if table.facts else None
    if not isinstance(ended, GameEnded) or ended.outcome.reason == "JUDGE_DECIDED":
        return
    if departures := _departures(match, table):
        _place(ended.outcome, departures, match.rules.seats)


def keep_the_scores(match: Match, table: Table[Any]) -> None:
    """If these facts cut the game short, add the scores as they stand to its outcome (G8.4)."""
    ended = table.facts[-1].event if table.facts else None
    if not (isinstance(ended, GameEnded) and match.started) or ended.outcome.scores:
        return
    if ended.outcome.reason in _HOUSE_ENDINGS:
        ended.outcome.scores.extend(_scores(match, table))


def _scores(match: Match, table: Table[Any]) -> Sequence[int]:
    """A game whose scores cannot be had must still be able to end."""
    try:
        rules, state = match.rules, table.state
        scores = () if rules.masks_scores(state) else rules.scores_so_far(state)
    except RulesOverran:
        raise
    except RulesFailed:
        return ()
    return scores if len(scores) == match.rules.seats else ()


def _place(outcome: Outcome, departures: Departures, seats: int) -> None:
    left = {seat: order for order, group in enumerate(departures) for seat in group}
    given = outcome.places or [1 if seat in outcome.winners else 2 for seat in range(seats)]
    outcome.places[:] = places_by(
        [(0, left[seat]) if seat in left else (1, -given[seat]) for seat in range(seats)]
    )
    winners = [seat for seat in outcome.winners if seat not in left]
    if outcome.winners and not winners:
        first = [seat for seat, place in enumerate(outcome.places) if place == 1]
        outcome.draw = len(first) == seats - len(left)
        winners = [] if outcome.draw else first
    outcome.winners[:] = winners


def _departures(match: Match, table: Table[Any]) -> Departures:
    """The match takes a commit's events in only once they are all decided."""
    departures = match.departures
    for fact in table.facts:
        departures = _after(departures, fact.event)
    return departures


def _after(departures: Departures, event: Message) -> Departures:
    if isinstance(event, events.SeatsOut):
        return (*departures, tuple(event.seats))
    if isinstance(event, events.SeatsBack):
        return tuple(seats for seats in departures if not set(seats) & set(event.seats))
    return departures


@take_effect.register(events.SeatsOut)
@take_effect.register(events.SeatsBack)
def _come_or_go(event: Message, match: Match) -> None:
    match.departures = _after(match.departures, event)
    match.last_moves = (0,) * match.rules.seats
    match.outdate_moves()
    match.close_offer()


def _sort_key(move: Message) -> tuple[str, bytes]:
    return move.DESCRIPTOR.full_name, move.SerializeToString(deterministic=True)
