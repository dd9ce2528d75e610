"""An Excel workbook as tab-separated text, so that readers need to know only text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from typing import Any

from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.engine.errors import BadInput, fault_of
from gyoji_domain.parsing.faults import note, quote
from gyoji_domain.parsing.text import MAX_SIZE

MAX_UNPACKED = 8 * 1024 * 1024
MAX_PARTS = 200
MAX_SHEETS = 50
MAX_TAGS = 200_000
MAX_CELLS = 250_000
"""Blank ones count too, up to the last that is in use or formatted."""

_COVER = 5
"""A sheet with no more cells filled than this may be only a cover for the next."""
_SEARCHED = 30_000
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TO_BE_WORKED_OUT = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")
_UNREADABLE = Text(
    en="This is not an .xlsx workbook, or it is damaged or has a password. "
    "Save it as .xlsx or CSV.",
    ja=".xlsx のブックではないか、壊れているか、パスワード付きです。"
    ".xlsx かCSVで保存してください。",
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def workbook_text(data: bytes, *, line_breaks: bool) -> str:
    """The first visible sheet that is more than a cover, row for row. Raises BadInput."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Of formatting that openpyxl leaves out.
            rows = _rows(_unpacked(data))
    except BadInput:
        raise
    except Exception:  # openpyxl answers a damaged file with errors of every kind.
        raise BadInput(_UNREADABLE) from None
    if not line_breaks:
        rows = [[" ".join(cell.split()) for cell in row] for row in rows]
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def column_name(index: int) -> str:
    """A for 0, and AA for 26."""
    more, letter = divmod(index, 26)
    return (column_name(more - 1) if more else "") + chr(ord("A") + letter)


def _unpacked(data: bytes) -> io.BytesIO:
    """The same archive without compression. The sizes that an archive states are not trusted."""
    plain, room, tags = io.BytesIO(), MAX_UNPACKED, 0
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(plain, "w") as copy:
        _limit(len(packed.infolist()), MAX_PARTS, "files inside it", "中のファイルの数")
        for part in packed.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadInput(_UNREADABLE)  # Other methods cannot be stopped part-way.
            with packed.open(part) as opened:
                content = opened.read(room + 1)
            room, tags = room - len(content), tags + content.count(b"<")
            _limit(MAX_UNPACKED - room, MAX_UNPACKED, "bytes when unpacked", "展開後のバイト数")
            _limit(tags, MAX_TAGS, "XML tags", "XMLタグの数")
            copy.writestr(part.filename, content)
    return plain


def _rows(archive: io.BytesIO) -> list[list[str]]:
    from openpyxl import load_workbook  # Slow to import, and few commands need it.

    sheets = load_workbook(archive, read_only=True, data_only=True, keep_links=False).worksheets
    _limit(len(sheets), MAX_SHEETS, "sheets", "シートの数")
    used = {sheet: filled for sheet in sheets if (filled := _filled(sheet))}
    visible = (sheet for sheet in used if sheet.sheet_state == "visible")
    chosen = min(visible, key=lambda sheet: used[sheet] <= _COVER, default=None)
    if chosen is None:
        raise BadInput.saying(
            "This workbook has no visible sheet with anything in it.",
            "表示されているシートに、内容のあるものがありません。",
        )
    if others := ", ".join(quote(sheet.title) for sheet in used if sheet is not chosen):
        note(
            Text(
                en=f"Only the sheet {quote(chosen.title)} was read. These were left out: {others}.",
                ja=f"シート{quote(chosen.title)}だけを読みました。"
                f"次のシートは読んでいません：{others}",
            )
        )
    formulas = load_workbook(archive, read_only=True, keep_links=False)[chosen.title]
    rows, cells, size = [], 0, 0
    results: list[tuple[Any, Any]] = []
    for values, sources in zip(_cells(chosen), _cells(formulas), strict=True):
        _limit(cells := cells + (len(values) or 1), MAX_CELLS, "cells", "セルの数")
        row = [_text(cell.value) for cell in values]
        results += [pair for pair in zip(values, sources, strict=True) if pair[1].data_type == "f"]
        # One long text can stand in any number of cells.
        _limit(
            size := size + sum(map(len, row)), MAX_SIZE, "characters in its cells", "セルの文字数"
        )
        rows.append(row[: max((i + 1 for i, cell in enumerate(row) if cell), default=0)])
    _check_results(results, archive)
    return rows


def _check_results(results: list[tuple[Any, Any]], archive: io.BytesIO) -> None:
    """A script works out no formula. It saves nothing or 0 for each, and asks Excel to do them."""
    unsaved = [source for cell, source in results if cell.value is None and cell.data_type == "n"]
    if results and all(cell.value == 0 for cell, _ in results):
        with zipfile.ZipFile(archive) as parts:
            if any(_TO_BE_WORKED_OUT.search(parts.read(name)) for name in parts.namelist()):
                unsaved = [source for _, source in results]
    if unsaved:
        message = Text(
            en="This formula cannot be read, as the workbook has no saved results. "
            "Open it in a spreadsheet program and save it again.",
            ja="この数式には計算結果が保存されていません。ブックを開いて保存し直してください。",
        )
        row, column = unsaved[0].row, unsaved[0].column_letter
        raise BadInput(fault_of(message, line=row, row=row, column=column))


def _cells(sheet: Any) -> Iterable[tuple[Any, ...]]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    return sheet.iter_rows() or ()


def _filled(sheet: Any) -> int:
    """How many cells have something in them, as far as it matters."""
    filled = 0
    for seen, cell in enumerate(cell for row in _cells(sheet) for cell in row or [None]):
        filled += cell is not None and cell.value is not None
        if filled > _COVER or seen > _SEARCHED:
            return _COVER + 1
    return filled


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # Excel writes a carriage return inside a cell in this way.
    return "" if value is None else str(value).replace("_x000D_", "")


def _limit(amount: int, most: int, en: str, ja: str) -> None:
    if amount > most:
        raise BadInput.saying(
            f"This workbook is too large: the limit is {most:,} {en}.",
            f"ブックが大きすぎます。{ja}の上限は{most:,}です。",
        )
