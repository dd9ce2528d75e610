"""What a deck list has besides cards: comments, headings, and a spreadsheet's rows and header."""

import csv
import re
from dataclasses import dataclass
from itertools import pairwise

from gyoji_domain.parsing import fold

_DELIMITERS = "\t;|,、"
_WIDEST = 10_000
_COMMENT = re.compile(r"""["']?(?:#|//|※|--\s|;\s|%)""")
_TRAILING_COMMENT = re.compile(r"(?:(?<!^)#|//|※|\s--\s).*")
_BULLET = re.compile(r"^(?:[-*+] |[•・●○◦] ?)")

_COUNT_COLUMN = re.compile(
    "(card|deck)?(count|qty|quantity|copies|amount|n|x)|(number|num|no)of(copies|cards)"
    "|(採用|投入)?枚数|数量|個数|数|枚"
)
_LOOSE_COUNT_COLUMN = re.compile("number|num|no|total|")
_NAME_COLUMN = re.compile(
    "(card|english|japanese)?(name|id|title)(en|ja|jp|english|japanese)?|cards?|en|ja"
    "|english|japanese|カ[ー]?ド(名|id)?|名前|名称|和名|英名|日本語名|英語名|ナマエ"
)
_SORTS = (
    "animals?|creatures?|energy|energies|events?|fields?|items?|equipments?|others?|spells?"
    "|(carni|herbi|omni|pisci)vores?|動物|エナジー|イベント|フィールド|アイテム|装備品?|ソノ他"
    "|肉食|草食|植物食|雑食|魚食"
)
_HEADING = re.compile(
    f"({_SORTS}|main|deck|list|my|the|and|total|sum|subtotal|grand|cards?"
    "|メイン|デッキ|リスト|合計|小計|総数|計|枚|カード){1,4}"
)
_SIDEBOARD = re.compile(
    "((side|maybe)board|サイドボード|メイビーボード).*|sidedeck|side|sb|サイド(デッキ)?"
    "|入レ?替エ?候補"
)
_SPARE = re.compile(
    "maybes?|considering|spares?|reserves?|bench|swaps?|cuts?|wishlist|candidates?|alternat(iv)?es"
    "|removed|out|swapin|upgrades|tobuy|notin(the)?deck|ex(tra)?(deck|デッキ)|抜イタ|外シタ"
    "|(採用|追加|交換)?候補|入レ?替エ?用?|予備|控エ|補欠|検討中?|不採用|保留"
)
_MAIN = re.compile("main(deck|board)?|deck(list)?|メイン(デッキ|ボード)?|デッキ(リスト)?")
_BOARD_COLUMN = re.compile("board|section|zone|category|ボード|区分")
_TICKED = re.compile("yes|y|true|x|○|✓", re.IGNORECASE)
_LABELLED = re.compile(
    r"(deck( ?name)?|title|name|author|by|player|date|version|format|notes?"
    r"|デッキ名?|タイトル|作者|作成者|日付|メモ) ?[:,;\t]",
    re.IGNORECASE,
)


def is_comment(line: str) -> bool:
    """Also true of a ruled line or an empty row. A spreadsheet's `#N/A` is not a comment."""
    is_error_cell = re.match(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!)", line)
    is_empty = not fold(line) or re.fullmatch('"?sep=."?', line)
    return bool(is_empty or (_COMMENT.match(line) and not is_error_cell and not _is_row(line)))


def _is_row(line: str) -> bool:
    """A row whose first cell is empty, such as `; Lion; 4`."""
    return line.startswith(";") and line.count(";") > 1


def without_comment(line: str) -> str:
    return _TRAILING_COMMENT.sub("", line)


def without_trimmings(line: str) -> str:
    """A line without its bullet, its trailing comment and its extra spaces."""
    return _BULLET.sub("", re.sub(" +", " ", without_comment(line))).strip()


def is_heading(text: str) -> bool:
    """Whether it is made of the words that head sections and totals, and of numbers."""
    return bool(_HEADING.fullmatch(re.sub(r"x?\d+", "", fold(text))))


def count_of_a_sort(heading: str) -> int:
    """The 20 of `20 Energy` or `Animals (20)`, but not of `Total: 20`. Otherwise 0."""
    number = re.search(r"\d{1,6}", heading)
    return int(number[0]) if number and re.search(_SORTS, fold(heading)) else 0


def is_sideboard(text: str) -> bool:
    return bool(_SIDEBOARD.fullmatch(_label(text)))


def is_spare(text: str) -> bool:
    """As `is_sideboard`, and also for the words that mean it only as a heading."""
    return is_sideboard(text) or bool(_SPARE.fullmatch(_label(text)))


def is_main(text: str) -> bool:
    return bool(_MAIN.fullmatch(_label(text)))


def is_label(text: str) -> bool:
    return is_heading(text) or is_spare(text)


def _label(text: str) -> str:
    return re.sub(r"x?\d+|cards?$|カード|枚", "", fold(text))


def is_labelled(line: str) -> bool:
    """Such as `Deck: Lion Pride` or `Author: Aki`."""
    return bool(_LABELLED.match(line))


def cells(line: str, delimiter: str = "") -> list[str]:
    outside_quotes = re.sub('"[^"]*"', "", line)
    delimiter = delimiter or next((d for d in _DELIMITERS if d in outside_quotes), ",")
    row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [" ".join(cell.split()) for cell in row]


@dataclass(frozen=True, slots=True)
class Block:
    """The columns of one list. Those that hold neither names nor counts are notes."""

    columns: range
    titles: list[str]
    """Of the whole row."""
    names: tuple[int, ...]
    count: int

    def board(self, row: list[str]) -> str:
        """What the row says of the part of the deck that it is in."""
        for column in self.columns[: len(self.titles) - self.columns.start]:
            title, cell = self.titles[column], row[column]
            if cell and _BOARD_COLUMN.fullmatch(fold(title)):
                return cell
            if is_spare(title) and _TICKED.fullmatch(cell):
                return title
        return ""


@dataclass(frozen=True, slots=True)
class Header:
    delimiter: str
    blocks: list[Block]
    """Several, if lists stand side by side."""


def read_header(line: str) -> Header | None:
    if re.match(r"#+ +\w|//", line):
        return None
    for delimiter in (d for d in _DELIMITERS if d in line):
        row = cells(line, delimiter)
        keys = [fold(re.sub(r"\(.*\)", "", cell)) if cell else "-" for cell in row]
        # Lists that stand side by side each start with the same title.
        first = next((key for key in keys if key != "-" and keys.count(key) > 1), None)
        repeats = [i for i, key in enumerate(keys) if key == first][1:]
        for starts in ([0], [0, *repeats]):
            blocks = [_block(range(*ends), row, keys) for ends in pairwise([*starts, _WIDEST])]
            if all(blocks):
                return Header(delimiter, list(filter(None, blocks)))
    return None


def _block(columns: range, titles: list[str], keys: list[str]) -> Block | None:
    def find(kind: re.Pattern[str]) -> list[int]:
        return [i for i, key in enumerate(keys) if i in columns and kind.fullmatch(key)]

    names, counts = find(_NAME_COLUMN), find(_COUNT_COLUMN) or find(_LOOSE_COUNT_COLUMN)
    return Block(columns, titles, tuple(names), counts[0]) if names and len(counts) == 1 else None
