"""Excel workbooks for tests."""

import csv
import io
import zipfile

from openpyxl import Workbook


def workbook(*sheets):
    """Each sheet is a list of rows, or CSV. Numbers are stored as numbers."""
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet {number}")
        for row in csv.reader(io.StringIO(rows)) if isinstance(rows, str) else rows:
            sheet.append([int(cell) if str(cell).isdecimal() else cell or None for cell in row])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def with_cells(xml, method=zipfile.ZIP_DEFLATED):
    """A workbook whose sheet has these rows, as no spreadsheet program would write them."""
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook([]))) as blank,
        zipfile.ZipFile(saved, "w", method) as book,
    ):
        for name in blank.namelist():
            content = blank.read(name).decode()
            if name.endswith("sheet1.xml"):
                start, end = content.index("<sheetData"), content.index("<pageMargins")
                content = f"{content[:start]}<sheetData>{xml}</sheetData>{content[end:]}"
            book.writestr(name, content)
    return saved.getvalue()
