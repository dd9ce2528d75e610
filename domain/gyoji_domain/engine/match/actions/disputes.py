"""Disputing a ruling, and who may then see the game's secrets (G3.1, G3.2, G3.4)."""

from collections.abc import Sequence
from typing import Any

from gyoji.api.v1 import event_pb2 as events
from gyoji.api.v1.dispute_pb2 import Dispute, Finding
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED
from gyoji.api.v1.record_pb2 import Action, Commit
from gyoji_domain.engine.codec.envelopes import unwrap
from gyoji_domain.engine.errors import Refusal
from gyoji_domain.engine.match.actions.commands import check_command
from gyoji_domain.engine.match.actions.handler import OFFICIALS, Handler, by
from gyoji_domain.engine.match.match import Match, Past, take_effect
from gyoji_domain.engine.match.refusals import NOT_STARTED, RECORD_RELEASED, TOO_MANY_DISPUTES
from gyoji_domain.engine.table import Table

DISPUTES_PER_SEAT = 10


class FileDispute(Handler):
    roles = ("seat",)
    looks_back = True

    def check(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        complaint = commit.action.dispute
        if complaint.HasField("refused"):
            names_something = 1 <= complaint.refused.version <= match.version and bool(
                unwrap(complaint.refused.command, match.rules.id)
            )
        else:
            names_something = 1 <= complaint.sequence <= match.sequence
        if not (names_something and complaint.statement.strip()):
            return Refusal("NOTHING_TO_DISPUTE", "G3.1", malformed=True)
        filed = sum(dispute.seat == commit.actor.seat for dispute in match.disputes)
        return TOO_MANY_DISPUTES if filed >= DISPUTES_PER_SEAT else None

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        seat, complaint = commit.actor.seat, commit.action.dispute
        filed = events.DisputeFiled(number=len(match.disputes) + 1, seat=seat, complaint=complaint)
        if complaint.HasField("refused"):
            no = check_command(past(complaint.refused.version), seat, complaint.refused.command)
            finding = Finding(reason=no.reason, rule=no.rule) if no else Finding(allowed=True)
            filed.finding.CopyFrom(finding)
        table.note(filed, "G3.1")


@take_effect.register
def _filed(event: events.DisputeFiled, match: Match) -> None:
    match.disputes += (
        dispute_from(match.game_id, match.version, match.time_ms, match.names, event),
    )


def dispute_from(
    game_id: str, version: int, time_ms: int, names: Sequence[str], event: events.DisputeFiled
) -> Dispute:
    dispute = Dispute(
        player_names=names,
        game_id=game_id,
        number=event.number,
        seat=event.seat,
        version=version,
        complaint=event.complaint,
        finding=event.finding if event.HasField("finding") else None,
    )
    dispute.file_time.FromMilliseconds(time_ms)
    return dispute


def open_disputes(match: Match) -> list[int]:
    return [dispute.number for dispute in match.disputes if not dispute.HasField("settlement")]


class OpenGame(Handler):
    roles = ("judge",)

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        note_opening(table, commit)


def note_opening(table: Table[Any], commit: Commit, cause: int = 0) -> None:
    rule = "G5.2" if commit.actor.host else "G3.2"
    table.note(events.GameOpened(**by(commit)), rule, cause=cause)


@take_effect.register
def _opened(event: events.GameOpened, match: Match) -> None:
    name = f"{event.host} (host)" if event.host else event.judge  # No judge's name has brackets.
    match.opened_to += () if name in match.opened_to else (name,)


class ReleaseRecord(Handler):
    roles = OFFICIALS

    def check(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        if not match.started:
            return NOT_STARTED
        if match.released:
            return RECORD_RELEASED
        if match.status != GAME_STATUS_FINISHED:
            return Refusal("NOT_FINISHED", "G3.4")
        if commit.actor.HasField("host") and open_disputes(match):
            return Refusal("DISPUTE_OPEN", "G3.4")
        return None

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        table.note(events.RecordReleased(**by(commit)), "G3.4")

    def is_a_way_out(self, action: Action) -> bool:
        return True


@take_effect.register
def _released(event: events.RecordReleased, match: Match) -> None:
    match.released = True
