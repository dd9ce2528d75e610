"""The report on a record: one HTML page that needs nothing else and runs nothing."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from gyoji.api.v1.audit_pb2 import (
    VERDICT_OUTCOME_CANNOT_BE_CHECKED,
    CommitSummary,
    Explanation,
    Verdict,
)
from gyoji.api.v1.dispute_pb2 import Dispute
from gyoji_cli.auditing import printing
from gyoji_cli.output import printable
from gyoji_domain.audit.explain import explain
from gyoji_domain.audit.replay import OpenRecord, open_record, untrusted
from gyoji_domain.audit.timeline import shown, timeline
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.actions.disputes import DISPUTES_PER_SEAT
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.rendering import label, show_game
from gyoji_domain.engine.viewer import ALL_SEEING
from gyoji_domain.engine.voice import Language, Voice
from gyoji_domain.games import replay


@dataclass
class _Case:
    """A dispute, with what it is about spelt out."""

    dispute: Dispute
    explanation: Explanation | None = None
    move: str = ""
    finding: str = ""
    settlement: str = ""


def write_report(data: bytes, verdict: Verdict, language: Language) -> str:
    """A record too damaged or too new to replay still gets its verdict."""
    story = None
    with suppress(BadInput), untrusted():
        story = _story(open_record(data), language)
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    voice, unchecked = Voice(language), verdict.outcome == VERDICT_OUTCOME_CANNOT_BE_CHECKED
    return environment.get_template("report.html").render(
        voice=voice,
        say=voice.say,
        printing=printing,
        when=_when,
        verdict=verdict,
        digest=hashlib.sha256(data).hexdigest(),
        story=story,
        too_new=unchecked and bool(printing.advice(verdict)),
        partial=unchecked and not printing.advice(verdict),
    )


def _story(record: OpenRecord, language: Language) -> dict[str, Any]:
    summaries = timeline(record.commits, record.packs, ALL_SEEING, language)
    complaints = [c.action.dispute for c in record.commits if c.action.HasField("dispute")]
    wanted = {complaint.refused.version for complaint in complaints}
    events, past = [], {}
    for match, commit in replay(record.commits, record.packs):
        events.append(shown(match, commit.version, commit.events, ALL_SEEING, language))
        if commit.version in wanted:
            past[commit.version] = match.clone()
    voice = Voice(language, match.names)
    disputes = match.disputes[: DISPUTES_PER_SEAT * match.rules.seats]
    return {
        "game": show_game(match, ALL_SEEING, language),
        "title": voice.read(match.rules.title),
        "player": voice.player,
        "revision": match.creation.revision,
        "key": record.record.keys[-1].public_key if record.record.keys else "",
        "timeline": list(zip(summaries, events, strict=True)),
        "cases": [_case(dispute, record, past, summaries, voice) for dispute in disputes],
    }


def _case(
    dispute: Dispute,
    record: OpenRecord,
    past: dict[int, Match],
    summaries: list[CommitSummary],
    voice: Voice,
) -> _Case:
    case, complaint, language = _Case(dispute), dispute.complaint, voice.language
    if complaint.HasField("refused"):
        then, finding = past[complaint.refused.version], dispute.finding
        case.move = label(then, dispute.seat, complaint.refused.command, language)
        if finding.allowed:
            case.finding = voice.say("The rules allow it.", "ルール上、この手は認められます。")
        else:
            book = then.rules.rule_book()
            why = voice.read(book.sentence(finding.reason))
            cited = book.rules.get(finding.rule)
            rule = printing.citation(cited, voice) if cited else finding.rule
            case.finding = voice.say(f"Refused. {why} {rule}", f"拒否されます。{why} {rule}")
    else:
        sequence = complaint.sequence
        case.explanation = explain(record.commits, record.packs, sequence, ALL_SEEING, language)
    if dispute.HasField("settlement"):
        case.settlement = summaries[dispute.settlement.version - 1].text
    return case


def _when(summary: CommitSummary) -> str:
    return summary.time.ToDatetime().isoformat(" ", "seconds")
