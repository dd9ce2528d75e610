"""`gyoji audit`: a report that an organiser can read and file."""

from pathlib import Path
from typing import Annotated

import typer

from gyoji_cli.arguments import Lang, output_option
from gyoji_cli.auditing import inputs, printing
from gyoji_cli.auditing.report import write_report
from gyoji_cli.output import printable
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.voice import Voice


def audit(
    file: inputs.RecordPath,
    output: Annotated[Path | None, output_option("Default: the record's name, with .html.")] = None,
    key: inputs.Keys = None,
    receipt: inputs.ReceiptFiles = None,
    player_key: inputs.PlayerKeys = None,
    lang: Lang = "en",
) -> None:
    """Write one HTML page with a record's verdict, its disputes and its timeline.

    Exits as `gyoji verify` does. The report is written whatever the verdict.
    """
    data, voice = inputs.read_record(file), Voice(lang)
    output = output or file.with_suffix(".html")
    receipt_files = (path for _, path in inputs.receipt_files(receipt))
    pinned = (pair.partition("=")[2] for pair in player_key or ())
    inputs.spare(output, file, *receipt_files, *inputs.key_files([*(key or ()), *pinned]))
    keys, kept = inputs.read_keys(key), inputs.read_receipts(receipt)
    verdict = verify_record(data, keys, (), lang, inputs.read_player_keys(player_key), kept)
    output.touch(0o600)  # It tells as much as the record.
    output.write_text(write_report(data, verdict, lang), encoding="utf-8")
    print(verdict.summary)
    print(printable(printing.headline(verdict, voice)))
    print(printable(voice.say(f"Wrote {output}.", f"{output} に書き出しました。")))
    raise typer.Exit(printing.exit_status(verdict))
