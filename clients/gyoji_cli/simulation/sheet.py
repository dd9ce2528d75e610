"""A playtest's report as one table of CSV, with a row for each figure."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import asdict

from gyoji_cli.output import printable
from gyoji_domain.playtest.report import Report

_COLUMNS = (
    *("measure", "deck", "subject", "name_en", "name_ja"),
    *("value", "count", "total", "rate", "low", "high"),
)
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# What starts with a letter and still is not read as text: truth values and dates, Japanese too.
_LOOKS_LIKE_A_VALUE = re.compile(
    rf"true|false|({_MONTH})[a-z]*[\s\d,./-]*\d|([mtshr]|明治|大正|昭和|平成|令和)[\d元]+[./年-].+",
    re.IGNORECASE,
)

Row = dict[str, object]


def sheet(report: Report) -> bytes:
    """With a byte order mark, without which Excel garbles Japanese."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    for row in _rows(report):
        writer.writerow({k: as_text(v) if isinstance(v, str) else v for k, v in row.items()})
    return text.getvalue().encode("utf-8-sig")


def as_text(text: str) -> str:
    """A cell that a spreadsheet takes for neither a formula, a number nor a date."""
    text = printable(text)
    seen = unicodedata.normalize("NFKC", text).strip()
    # Where the semicolon divides cells, a formula could start in the middle of this one.
    text = re.sub(r';(?=[\s"]*[=+@-])', ";'", text)
    safe = not seen or (seen[0].isalpha() and not _LOOKS_LIKE_A_VALUE.fullmatch(seen))
    return text if safe else f"'{text}"


def _rows(report: Report) -> Iterator[Row]:
    for measure in ("games", "draws", "decisions", "seconds"):
        yield {"measure": measure, "value": getattr(report, measure)}
    for seat in report.seats:
        subject = f"seat {seat.seat} ({seat.bot})"
        decks = ", ".join(seat.decks)
        yield {"measure": "wins", "deck": decks, "subject": subject, **asdict(seat.wins)}
        for measure in ("mean_place", "mean_score"):
            if (mean := getattr(seat, measure)) is not None:
                yield {"measure": measure, "deck": decks, "subject": subject, "value": mean}
    if report.first_player_wins:
        yield {"measure": "first_player_wins", **asdict(report.first_player_wins)}
    for measure in ("turns", "decisions_per_game"):
        if spread := getattr(report, measure):
            for name, value in asdict(spread).items():
                yield {"measure": measure, "subject": name, "value": value}
    for ending in report.endings:
        yield {"measure": "ending", "subject": ending.reason, **asdict(ending.games)}
    for each in report.matchups:
        yield {"measure": "matchup", "deck": each.deck, "subject": each.against} | asdict(each.wins)
    for failure in report.failures:
        yield {"measure": "failure", "subject": failure.kind, "value": failure.number}
    yield from _card_rows(report)


def _card_rows(report: Report) -> Iterator[Row]:
    for card in report.cards:
        names = {f"name_{language}": name for language, name in card.name.items()}
        which: Row = {"deck": card.deck, "subject": card.id, **names}
        yield {"measure": "card_played", "value": card.plays, **which, **asdict(card.played)}
        yield {"measure": "card_wins_when_played", **which, **asdict(card.wins_when_played)}
