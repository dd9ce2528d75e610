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
from gyoji_domain.audit.timeline import retell, shown
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.actions.disputes import DISPUTES_PER_SEAT
from gyoji_domain.engine.match.rendering import show_game
from gyoji_domain.engine.viewer import ALL_SEEING
from gyoji_domain.engine.voice import Language, Voice


@dataclass
class _Case:
    """A dispute, with what it is about spelt out."""

    dispute: Dispute
    explanation: Explanation | None = None
    finding: str = ""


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
    timeline = [
        (summary, shown(then, commit.version, commit.events, ALL_SEEING, language))
        for then, commit, summary in retell(record.commits, record.packs, ALL_SEEING, language)
    ]
    match, voice = record.match, Voice(language, record.match.names)
    disputes = record.disputes(ALL_SEEING, language)[: DISPUTES_PER_SEAT * match.rules.seats]
    return {
        "game": show_game(match, ALL_SEEING, language),
        "title": voice.read(match.rules.title),
        "player": voice.player,
        "key": record.record.keys[-1].public_key if record.record.keys else "",
        "timeline": timeline,
        "cases": [_case(dispute, record, voice) for dispute in disputes],
        "texts": {summary.version: summary.text for summary, _ in timeline},
    }


def _case(dispute: Dispute, record: OpenRecord, voice: Voice) -> _Case:
    complaint, finding = dispute.complaint, dispute.finding
    if not complaint.HasField("refused"):
        why = explain(record.commits, record.packs, complaint.sequence, ALL_SEEING, voice.language)
        return _Case(dispute, why)
    if finding.allowed:
        said = voice.say("The rules allow it.", "ルール上、この手は認められます。")
        return _Case(dispute, finding=said)
    book = record.match.rules.rule_book()
    cited = book.rules.get(finding.rule)
    rule = printing.citation(cited, voice) if cited else finding.rule
    said = f"{voice.read(book.sentence(finding.reason))} {rule}"
    return _Case(dispute, finding=voice.say(f"Refused. {said}", f"拒否されます。{said}"))


def _when(summary: CommitSummary) -> str:
    return summary.time.ToDatetime().isoformat(" ", "seconds")
