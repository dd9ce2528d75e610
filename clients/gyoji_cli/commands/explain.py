"""`gyoji explain`: why did this happen?"""

from typing import Annotated

import typer

from gyoji_cli.arguments import AsJson, Lang, event_number
from gyoji_cli.auditing import inputs, printing
from gyoji_cli.rendering.as_json import print_json
from gyoji_domain.audit import explain as causes
from gyoji_domain.audit.replay import open_record
from gyoji_domain.engine.voice import Voice


def explain(
    file: inputs.RecordPath,
    sequence: Annotated[
        int,
        typer.Argument(
            parser=event_number, metavar="EVENT", help="As `gyoji replay` shows it: e12, or 12."
        ),
    ],
    seat: Annotated[
        int | None, typer.Option(metavar="N", help="Tell only what this seat knew. From 0.")
    ] = None,
    as_json: AsJson = False,
    lang: Lang = "en",
) -> None:
    """Trace an event back to a command, with the card, the arithmetic and the rule of each step."""
    record = open_record(inputs.read_record(file))
    viewer = inputs.seat_in(record, seat)
    explanation = causes.explain(record.commits, record.packs, sequence, viewer, lang)
    if as_json:
        print_json(explanation)
    else:
        printing.print_explanation(explanation, Voice(lang), record.match.creation.policy)
