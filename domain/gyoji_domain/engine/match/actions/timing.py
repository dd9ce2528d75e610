"""Running out of time, and what officials can do to the clocks (G1.5, G1.8, G2)."""

from typing import Any

from gyoji.api.v1 import event_pb2 as events
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED
from gyoji.api.v1.record_pb2 import Action, Commit
from gyoji_domain.engine.errors import Refusal
from gyoji_domain.engine.match import clocks, leaving
from gyoji_domain.engine.match.actions.handler import OFFICIALS, Handler, by
from gyoji_domain.engine.match.actions.seating import deal, settle_seats
from gyoji_domain.engine.match.match import Match, Past, replaced, take_effect
from gyoji_domain.engine.match.refusals import GAME_OVER, NO_SUCH_SEAT
from gyoji_domain.engine.table import Table
from gyoji_domain.engine.teams import count_teams, with_partners

LARGEST_TOPPED_UP_BANK_MS = 730 * 86_400_000


class TimeOut(Handler):
    roles = (None,)

    def check(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        is_due = clocks.is_overdue(match, commit.time_ms, commit.excused_ms)
        return None if is_due else Refusal("NOT_DUE", "G2.1")

    def take_in(self, match: Match, commit: Commit) -> None:
        if match.wait_ms is None or match.started:
            return
        match.timed_out |= {seat for seat in match.seats_in if _is_missed(match, seat)}
        if count_teams(match.teams, _present(match)) < 2:
            return
        if match.revealing:  # The others play without them (G7.5).
            match.start()
        else:
            settle_seats(match)

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        if not match.started and match.wait_ms is None and not match.revealing:
            table.end("EXPIRED", "G1.5")
        if match.waiting_for:
            rule = clocks.lateness_rule(match)
            late = [seat for seat in match.waiting_for if clocks.time_of(match, seat) <= 0]
            cause = table.note(events.TimedOut(seats=late), rule)
            leaving.put_out(match, table, late, "TIMED_OUT", rule, cause)
        else:
            _forfeit_no_shows(match, table)

    def is_play(self, before: Match) -> bool:
        return before.started  # The deal after a no-show is not.


@take_effect.register
def _timed_out(event: events.TimedOut, match: Match) -> None:
    match.timed_out |= set(event.seats)


def _is_missed(match: Match, seat: int) -> bool:
    return seat in match.sealed if match.revealing else match.players[seat] is None


def _present(match: Match) -> list[int]:
    """The seats whose whole teams came."""
    gone = with_partners(match.teams, match.timed_out)
    return [seat for seat in match.seats_in if seat not in gone]


def _forfeit_no_shows(match: Match, table: Table[Any]) -> None:
    absent = [seat for seat in match.seats_in if seat in match.timed_out]
    unrevealed = all(match.players[seat] for seat in absent)
    rule = "G6.4" if unrevealed else "G1.8"
    cause = table.note(events.SeatsForfeited(seats=absent, unrevealed=unrevealed), rule)
    if count_teams(match.teams, present := _present(match)) < 2:
        table.end("NO_SHOW", rule, winners=present, cause=cause)
    # They are out before the deal, which could end the game in their favour.
    absent = with_partners(match.teams, absent)
    cause = table.note(events.SeatsOut(seats=absent), "G7.5", cause=cause)
    if match.started:
        deal(match, table, dict.fromkeys(absent, cause))


class Pause(Handler):
    """It also resumes: the clocks, and play if that was stopped."""

    roles = OFFICIALS

    def check(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        if not (
            match.banks_ms or match.stopped_by or match.paused or clocks.can_put_off_the_wait(match)
        ):
            return Refusal("NO_CLOCK", "G2.2")
        if commit.action.pause == match.paused:
            return Refusal("CLOCK_UNCHANGED", "G2.2")
        if match.stopped_by == "judge" and commit.actor.HasField("host"):
            return Refusal("STOPPED_BY_JUDGE", "G2.5")
        return None

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        paused, with_play = commit.action.pause, bool(match.stopped_by)
        switched = events.ClockSwitched(paused=paused, with_play=with_play, **by(commit))
        table.note(switched, "G2.5" if with_play else "G2.2")

    def is_a_way_out(self, action: Action) -> bool:
        return not action.pause


class StopPlay(Handler):
    roles = OFFICIALS

    def check(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        if match.status == GAME_STATUS_FINISHED:
            return GAME_OVER
        is_stopped = match.stopped_by in ("judge", commit.actor.WhichOneof("who"))
        return Refusal("ALREADY_STOPPED", "G2.5") if is_stopped else None

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        table.note(events.ClockSwitched(paused=True, with_play=True, **by(commit)), "G2.5")


@take_effect.register
def _switched(event: events.ClockSwitched, match: Match) -> None:
    match.paused, match.stopped_by = event.paused, ""
    if event.paused and event.with_play:
        match.stopped_by = "host" if event.host else "judge"


class AddTime(Handler):
    roles = OFFICIALS

    def check(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        extra = commit.action.add_time
        if not (match.banks_ms or clocks.can_put_off_the_wait(match)):
            return Refusal("NO_CLOCK", "G2.6")
        if extra.seat >= match.rules.seats:
            return NO_SUCH_SEAT
        held_ms = (
            match.wait_ms if _goes_to_the_wait(match, extra.seat) else match.banks_ms[extra.seat]
        )
        if not 0 < extra.added_ms <= LARGEST_TOPPED_UP_BANK_MS - (held_ms or 0):
            return Refusal("BAD_EXTRA_TIME", "G2.6")
        return GAME_OVER if match.status == GAME_STATUS_FINISHED else None

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        extra = commit.action.add_time
        table.note(events.TimeAdded(seat=extra.seat, added_ms=extra.added_ms, **by(commit)), "G2.6")


def _goes_to_the_wait(match: Match, seat: int) -> bool:
    return clocks.can_put_off_the_wait(match) and (_is_missed(match, seat) or not match.banks_ms)


@take_effect.register
def _added(event: events.TimeAdded, match: Match) -> None:
    seat, time_ms = event.seat, event.added_ms
    if _goes_to_the_wait(match, seat):
        match.wait_ms = (match.wait_ms or 0) + time_ms
        return
    match.credit(seat, time_ms)
    match.added_ms = replaced(match.added_ms, seat, match.added_ms[seat] + time_ms)
    match.turn = match.turn and match.turn.charged((seat,), -time_ms)
