"""`gyoji explain`: why did this happen?"""

from typing import Annotated

import typer

from gyoji_cli.arguments import AsJson, Lang, event_number
from gyoji_cli.auditing import inputs, printing
from gyoji_cli.output import console, plain
from gyoji_cli.rendering.as_json import print_json
from gyoji_domain.audit import explain as causes
from gyoji_domain.audit.replay import open_record
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.viewer import ALL_SEEING, Viewer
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
    creation = record.commits[0].action.create
    seats = len(creation.seats)
    if seat is not None and not 0 <= seat < seats:
        raise BadInput(f"There is no seat {seat}. This game has {seats}, and they count from 0.")
    viewer = ALL_SEEING if seat is None else Viewer(seat)
    explanation = causes.explain(record.commits, record.packs, sequence, viewer, lang)
    if as_json:
        print_json(explanation)
        return
    voice, origin = Voice(lang), explanation.origin
    version = voice.say(f"Version {origin.version}, ", f"バージョン{origin.version}、")
    console.print(plain(version + origin.text), style="bold")
    if creation.policy.signed_moves:
        console.print(printing.signing(origin, voice), style="dim")
    for clock in origin.clocks:
        console.print(plain(clock.text), soft_wrap=True)
    printing.print_steps(explanation.steps, voice)
    if rewind := origin.undone_by:
        console.print(
            voice.say(
                f"A judge took this back at version {rewind}.",
                f"これはバージョン{rewind}でジャッジが巻き戻しました。",
            )
        )
