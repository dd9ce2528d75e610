"""Disputes, each with the move and the event that it is about."""

from collections.abc import Sequence
from contextlib import suppress

from google.protobuf.text_format import MessageToString

from gyoji.api.v1.dispute_pb2 import Dispute
from gyoji_cli.output import console, plain
from gyoji_cli.rendering.game import show_commit, show_events
from gyoji_client import Denied, Table
from gyoji_domain.engine.voice import Voice


def show_disputes(disputes: Sequence[Dispute], table: Table | None = None) -> None:
    """Their events are shown too if they are all of one game, and `table` is that game."""
    for dispute in disputes:
        complaint, finding, settled = dispute.complaint, dispute.finding, dispute.settlement
        title = f"[bold]{plain(dispute.game_id)}[/] dispute {dispute.number}"
        filer = Voice("en", dispute.player_names).player(dispute.seat)
        console.print(f"{title}, filed by {plain(filer)}", soft_wrap=True)
        if complaint.statement:
            _line(f"“{complaint.statement}”")
        if complaint.HasField("refused"):
            move = MessageToString(complaint.refused.command, as_one_line=True, as_utf8=True)
            move = dispute.refused_move or move
            verdict = "allowed" if finding.allowed else f"{finding.reason} ({finding.rule})"
            _line(f"The refusal of {move} at version {complaint.refused.version}: {verdict}")
        elif complaint.sequence:
            _line(f"About event {complaint.sequence}{':' if table else '.'}")
            if table:
                _show_event(table, complaint.sequence)
        if dispute.HasField("settlement"):
            _line(f"{settled.judge}: {settled.remedy.WhichOneof('kind')}. {settled.remedy.reason}")
        else:
            _line("Still open.")
    if not disputes:
        console.print("No disputes.")


def _show_event(table: Table, sequence: int) -> None:
    with suppress(Denied):  # The dispute is worth showing without its event.
        explanation = table.explain(sequence)
        show_commit(explanation.origin, Voice("en"))
        show_events(step.event for step in explanation.steps[-1:])


def _line(text: str) -> None:
    console.print(f"  {plain(text)}", soft_wrap=True)
