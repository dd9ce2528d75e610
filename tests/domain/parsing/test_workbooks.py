import io
import zipfile
from random import Random

import pytest

from gyoji_domain.engine.errors import BadInput
from gyoji_domain.parsing import noting
from gyoji_domain.parsing.uploads import text_of
from tests.support.workbooks import with_cells, workbook


def zipped(**files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def test_a_sheet_keeps_its_rows_and_columns():
    rows = [["a", 4.0], [], ["", "two\nlines", True]]
    assert text_of(workbook(rows)) == 'a\t4\n\n\t"two\nlines"\tTrue\n'
    assert text_of(workbook(rows), line_breaks=False) == "a\t4\n\n\ttwo lines\tTrue\n"


def test_the_first_sheet_in_use_is_read_and_the_others_are_named():
    notes = []
    with noting(notes.append):
        assert text_of(workbook([], [["deck"]], [], [["ideas"]])) == "deck\n"
    [note] = notes
    assert note.message.endswith('"Sheet 2" was read. These were left out: "Sheet 4".')


def test_a_cover_sheet_is_passed_over():
    table = [["name", "count"], ["Lion", 4], ["Meat Energy", 56]]
    assert text_of(workbook([["My deck"], ["by Aki"]], table)).startswith("name\tcount\n")


def test_a_formula_gives_its_saved_result_and_is_refused_without_one():
    saved = '<row r="1"><c r="A1"><f>2*2</f><v>4</v></c><c r="B1" t="str"><f>""</f><v/></c></row>'
    assert text_of(with_cells(saved)) == "4\n"
    with pytest.raises(BadInput, match=r"deck\.xlsx, row 2, column B: This formula"):
        text_of(workbook([["name"], ["Lion", "=2*2"]]), "deck.xlsx")


WIDE_ROW = '<row r="{0}"><c r="XFD{0}"><v>1</v></c></row>'


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: with_cells(" " * 9_000_000), "bytes when unpacked"),
        (lambda: with_cells("<row/>" * 200_000), "XML tags"),
        (lambda: with_cells("".join(map(WIDE_ROW.format, range(1, 2000)))), "250,000 cells"),
        (lambda: with_cells(WIDE_ROW.format(1_000_000_000)), "250,000 cells"),
        (lambda: workbook([["x" * 30_000]] * 40), "characters"),
        (lambda: workbook(*[[]] * 51), "50 sheets"),
        (lambda: zipped(**{f"part{n}": "" for n in range(201)}), "files inside"),
        (lambda: with_cells("", zipfile.ZIP_BZIP2), "not an .xlsx"),
        (lambda: zipped(**{"word/document.xml": "<a/>"}), "not an .xlsx"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as .xlsx"),
        (lambda: workbook([["a"]])[:-40], "damaged"),
        (lambda: workbook([]), "no visible sheet"),
    ],
    ids=range(12),
)
def test_a_workbook_that_is_too_large_or_is_none_is_refused_by_name(make, words):
    with pytest.raises(BadInput, match=words):
        text_of(make())


def test_a_damaged_workbook_gives_its_own_text_or_a_fault():
    random, sound = Random(1), workbook([["Lion", 4]])
    for _ in range(25):
        damaged = bytearray(sound)
        damaged[random.randrange(4, len(sound))] ^= 1 << random.randrange(8)
        try:
            text = text_of(bytes(damaged))
        except BadInput:
            continue
        assert text == "Lion\t4\n"


def test_a_workbook_with_0_for_every_formula_has_no_saved_results_if_a_script_wrote_it():
    def row(*results):
        return f"<row>{''.join(f'<c><f>Z9</f><v>{result}</v></c>' for result in results)}</row>"

    with pytest.raises(BadInput, match=r"row 1, column A: .* no saved results"):
        text_of(with_cells(row(0, 0)))
    assert text_of(with_cells(row(0, 4))) == "0\t4\n"
    with zipfile.ZipFile(io.BytesIO(with_cells(row(0, 0)))) as book:
        parts = {n: book.read(n).replace(b'fullCalcOnLoad="1"', b"") for n in book.namelist()}
    assert text_of(zipped(**parts)) == "0\t0\n"
