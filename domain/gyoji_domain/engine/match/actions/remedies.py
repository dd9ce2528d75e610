"""What a judge can do about a ruling (G3.3)."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from gyoji.api.v1 import event_pb2 as events
from gyoji.api.v1.dispute_pb2 import Dispute, Settlement
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.engine.codec.envelopes import unwrap
from gyoji_domain.engine.errors import Refusal
from gyoji_domain.engine.match import clocks, leaving, refusals
from gyoji_domain.engine.match.actions.disputes import open_disputes
from gyoji_domain.engine.match.actions.handler import Handler
from gyoji_domain.engine.match.actions.offers import go_back
from gyoji_domain.engine.match.match import Match, Past, take_effect
from gyoji_domain.engine.table import Table
from gyoji_domain.engine.teams import shared_places

_RULE = "G3.3"
_NO_REMEDY = Refusal("NO_REMEDY", _RULE, malformed=True)
# A game that is resumed after a timeout would otherwise end again at once.
_REFILL_MS = 60_000


class Uphold(Handler):
    """It changes nothing, and the other remedies add to it."""

    roles = ("judge",)
    looks_back = True

    def check(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        remedy = commit.action.remedy
        if remedy.WhichOneof("kind") is None or not remedy.reason.strip():
            return _NO_REMEDY
        if remedy.dispute and remedy.dispute not in open_disputes(match):
            return Refusal("NO_SUCH_DISPUTE", _RULE)
        return self.check_change(match, commit, past)

    def check_change(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        return None

    def take_in(self, match: Match, commit: Commit) -> None:
        match.outdate_moves()

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        table.note(_applied(commit), _RULE)


def _applied(commit: Commit, **details: Any) -> events.RemedyApplied:
    return events.RemedyApplied(judge=commit.actor.judge, remedy=commit.action.remedy, **details)


@take_effect.register
def _settle(event: events.RemedyApplied, match: Match) -> None:
    def settled(dispute: Dispute) -> Dispute:
        dispute = copy(dispute)
        settlement = Settlement(version=match.version, judge=event.judge, remedy=event.remedy)
        dispute.settlement.CopyFrom(settlement)
        return dispute

    match.banks_ms = tuple(event.remaining_ms) or match.banks_ms
    number = event.remedy.dispute
    match.disputes = tuple(settled(d) if d.number == number else d for d in match.disputes)


class SetResult(Uphold):
    def check_change(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        outcome = match.state.outcome
        if not match.started and (outcome is None or outcome.reason == "CANCELLED"):
            return refusals.NOT_STARTED
        result, count = commit.action.remedy.set_result, match.rules.seats
        if places := list(result.places):
            first = [seat for seat, place in enumerate(places) if place == 1]
            is_sound = (
                len(places) == count
                and min(places) == 1
                and max(places) <= count
                and shared_places(match.teams, places) == places
                and not result.all_lose
                and sorted(result.winners) in ([], [] if result.draw else first)
            )
        else:
            winners = set(result.winners) & set(range(count))
            verdicts = bool(winners) + result.draw + result.all_lose
            is_sound = len(winners) == len(result.winners) and verdicts == 1
        is_sound &= not (result.draw and len(match.teams) == 1)
        return None if is_sound else Refusal("BAD_RESULT", _RULE, malformed=True)

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        result = commit.action.remedy.set_result
        table.end(
            "JUDGE_DECIDED",
            _RULE,
            winners=result.winners,
            draw=result.draw,
            places=result.places,
            cause=table.note(_applied(commit, unplayed=not match.started), _RULE),
        )


class PutOut(Uphold):
    def check_change(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        seat = commit.action.remedy.put_out.seat
        if not match.started:
            return refusals.NOT_STARTED
        if seat >= match.rules.seats:
            return refusals.NO_SUCH_SEAT
        if match.status == GAME_STATUS_FINISHED:
            return refusals.GAME_OVER
        return refusals.SEAT_OUT if match.is_out(seat) else None

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        seat, cause = commit.action.remedy.put_out.seat, table.note(_applied(commit), _RULE)
        leaving.put_out(match, table, [seat], "PUT_OUT", _RULE, cause)

    def is_play(self, before: Match) -> bool:
        return True


class _Resume(Uphold):
    """The game goes on from another position, even if it had ended."""

    def check_change(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        if not match.started:
            return refusals.NOT_STARTED
        return refusals.RECORD_RELEASED if match.released_to_host else None

    def take_in(self, match: Match, commit: Commit) -> None:
        super().take_in(match, commit)
        match.state.outcome = None
        match.forget_the_position()


class Rewind(_Resume):
    def check_change(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        if refusal := super().check_change(match, commit, past):
            return refusal
        version = commit.action.remedy.rewind.before_version
        can_be_undone = 1 < version <= match.version and past(version).after_play
        return None if can_be_undone else Refusal("BAD_REWIND", _RULE, malformed=True)

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        then = past(commit.action.remedy.rewind.before_version - 1)
        banks = _refilled(clocks.banks_back_at(then, match), past(then.version + 1))
        cause = table.note(_applied(commit, remaining_ms=banks), _RULE)
        leaving.bring_back(match, table, then, cause)
        go_back(table, then, _RULE, cause)


class Amend(_Resume):
    def check_change(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        if refusal := super().check_change(match, commit, past):
            return refusal
        if not (changes := _changes(match, commit)) or not all(changes):
            return _NO_REMEDY
        return None if commit.actor.judge in match.opened_to else Refusal("NOT_OPENED", "G3.2")

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        applied = _applied(commit, remaining_ms=_refilled(match.banks_ms, match))
        applied.remedy.amend.Clear()  # A change can name a hidden card.
        match.rules.amend(table, _changes(match, commit), _RULE, table.note(applied, _RULE))


def _changes(match: Match, commit: Commit) -> list[Any]:
    return [unwrap(each, match.rules.id, "game") for each in commit.action.remedy.amend.changes]


def _refilled(banks: Sequence[int], stopped: Match) -> list[int]:
    """The banks, with some time for any seat that had none left in that match."""
    least = min(_REFILL_MS, stopped.creation.clock.bank.ToMilliseconds())
    pairs = zip(banks, stopped.banks_ms, strict=True)
    return [bank if left > 0 else max(bank, least) for bank, left in pairs]


HANDLERS: dict[str | None, Handler] = {
    None: Uphold(),
    "uphold": Uphold(),
    "set_result": SetResult(),
    "put_out": PutOut(),
    "rewind": Rewind(),
    "amend": Amend(),
}
