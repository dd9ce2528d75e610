"""A spreadsheet as a list of protobuf messages, one a row, led by their descriptor.

A column is a field, such as `cost`, or a field of a field, such as `name.ja`. Each row is turned
into the tree that YAML would have given, so both are read and checked by the same code.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice, zip_longest
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.engine.errors import BadInput, fault_of
from gyoji_domain.parsing.document import Document
from gyoji_domain.parsing.faults import Faults, quote
from gyoji_domain.parsing.messages import Adviser, Reader
from gyoji_domain.parsing.near_miss import fold, misspelt
from gyoji_domain.parsing.nodes import MAX_NODES, TOO_MANY_NODES, Node, compose
from gyoji_domain.parsing.shorthand import Field, MessageKind, bare_field, is_text, own_field
from gyoji_domain.parsing.workbooks import column_name

MAX_ROWS = 5000
MAX_COLUMNS = 256

_HEADER_WITHIN = 30
_DELIMITERS = "\t,;|"
_REMARKS = re.compile(r"#.*|(notes?|memo|comments?|remarks?|メモ|備考)", re.IGNORECASE)
_COMMAS = ",;|、，\n"
_FIELDS = re.compile(r"[\[\s-]*\{\s*\W?\w+\W?:")
_TICKS = {
    **dict.fromkeys(("1", "x", "y", *"○〇◯◎●✓✔", "はい"), "true"),
    **dict.fromkeys(("0", "n", *"×✕✖✗", "いいえ"), "false"),
}
_DASHES = "-‐‑–—―−－ーｰ─"


@dataclass(frozen=True, slots=True)
class _Column:
    field: Field
    part: Field | None = None

    @property
    def path(self) -> str:
        return f"{self.field.name}.{self.part.name}" if self.part else str(self.field.name)


def is_sheet(text: str, field: Field) -> bool:
    """Whether a file gives this list field as a table, and not as YAML."""
    if re.search(rf"""^[ \t{{]*["']?{field.name}["']?\s*:|\A\s*{{""", text, re.MULTILINE):
        return False
    has_no_field = not re.search(r"^[ \t-]*\w+[:：]", text, re.MULTILINE)
    has_cells = bool(re.search(r"^[^#\n]*[\t,;]", text, re.MULTILINE))
    return bool(_find_header(text, field.message_type)) or (has_cells and has_no_field)


def read_sheet(
    document: Document[Any], text: str, field: Field, faults: Faults, advise: Adviser | None = None
) -> None:
    """Fill in a list field of the document's message. Raises BadInput if nothing can be read."""
    header = _find_header(text, field.message_type)
    if header is None:
        names = ", ".join(field.message_type.fields_by_name)
        raise BadInput.saying(
            f"This sheet needs a header row that names its columns, from among {names}.",
            f"列の名前を並べた見出し行が必要です。使える名前は {names} です。",
            file=document.file,
        )
    top, delimiter = header
    rows = list(_rows(text, delimiter, document.file))
    titles = rows[top]
    document.columns[""] = ""  # What has no column of its own still has a row.
    columns = _read_header(titles, top + 1, field.message_type, faults)
    faults.raise_any()
    items: list[Node] = []
    size = 0
    for number, row in enumerate(rows[top + 1 :], top + 2):
        if not any(row) or row[0].startswith(("#", "```")) or row == titles:
            continue
        path = f"{field.name}[{len(items)}]"
        item = _Row(number, path, document.columns, faults).read(row, titles, columns)
        if item.items:
            items.append(item)
            size += sum(1 for _ in _walk(item))
        if size > MAX_NODES:
            raise BadInput(fault_of(TOO_MANY_NODES, file=document.file, line=number, row=number))
    root = _pair(field.name, Node(0, None, items))
    Reader(document.lines, faults, advise).document(root, document.message)


def plain_number(cell: str) -> str:
    """4 for the ways in which a spreadsheet writes it, such as '4, 4.0 and 4.00E+00."""
    if re.fullmatch(r"\d(\.\d{1,9})?[eE]\+?0?[0-3]", cell):
        return f"{float(cell):.10g}"
    return re.sub(r"^'|(?<=\d)[.,]0{1,2}$", "", cell)


@cache
def _columns(kind: MessageKind) -> dict[str, _Column]:
    """By folded title. A list can also have a column for each item: `ability 1`, `ability 2`."""
    found = {}
    for field in kind.fields:
        if field.is_repeated:
            found[fold(re.sub("ies$", "y", field.name).removesuffix("s"))] = _Column(field)
        elif field.message_type:
            parts = (_Column(field, part) for part in field.message_type.fields)
            found |= {fold(column.path.removeprefix("own_")): column for column in parts}
    return found | {fold(field.name): _Column(field) for field in kind.fields}


def _column(title: str, kind: MessageKind) -> _Column | None:
    numbered = _columns(kind).get(fold(title).rstrip("0123456789"))
    is_list = numbered is not None and numbered.field.is_repeated
    return (
        None if title.startswith("#") else numbered if is_list else _columns(kind).get(fold(title))
    )


def _item_number(title: str | None) -> int:
    """`ability 2` comes after `ability 1`, wherever its column is."""
    numbered = re.search("[0-9]{1,9}$", fold(title or ""))
    return int(numbered[0]) if numbered else 0


def _find_header(text: str, kind: MessageKind) -> tuple[int, str] | None:
    """The index and delimiter of the first row that names two columns. A title can be above it."""
    for delimiter in _DELIMITERS:
        try:
            for index, row in enumerate(islice(_rows(text, delimiter, ""), _HEADER_WITHIN)):
                if len({_column(title, kind) for title in row} - {None}) > 1:
                    return index, delimiter
        except BadInput:  # Quotes make sense only with the right delimiter.
            continue
    return None


def _rows(text: str, delimiter: str, file: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    number, problem = 0, None
    try:
        for number, row in enumerate(reader, 1):
            cells = [cell.strip() for cell in row]
            if any(cells[MAX_COLUMNS:]) or (number > MAX_ROWS and any(cells)):
                problem = Text(
                    en=f"A sheet can have {MAX_ROWS:,} rows of {MAX_COLUMNS} columns at most.",
                    ja=f"シートは{MAX_ROWS:,}行、{MAX_COLUMNS}列までです。",
                )
                break
            if number <= MAX_ROWS:
                yield cells[:MAX_COLUMNS]
    except csv.Error:
        number += 1
        problem = Text(
            en='A cell here opens with " and does not close with it, or is far too long.',
            ja='" で始まり " で閉じていないセルか、長すぎるセルがあります。',
        )
    if problem is not None:
        raise BadInput(fault_of(problem, file=file, line=number, row=number))


def _read_header(
    titles: list[str], row: int, kind: MessageKind, faults: Faults
) -> list[_Column | None]:
    columns = [_column(title, kind) for title in titles]
    for index, (title, column) in enumerate(zip(titles, columns, strict=True)):
        where: dict[str, Any] = {"line": row, "column": column_name(index)}
        if column and not column.field.is_repeated and column in columns[:index]:
            first = column_name(columns.index(column))
            again = Text(
                en=f"{quote(title)} is already column {first}.",
                ja=f"{quote(title)}は{first}列にすでにあります。",
            )
            faults.add(again, **where)
        elif title and not column and not _REMARKS.fullmatch(title):
            near = misspelt(title, (column.path for column in _columns(kind).values()))
            problem = Text(
                en=f"There is no field {quote(title)}. To leave a column out, put # before it.",
                ja=f"{quote(title)}という項目はありません。"
                "読ませたくない列は、見出しの前に # を付けてください。",
            )
            faults.add(problem, suggestion=near, **where)
    return columns


class _Row:
    """Builds one row's tree, and records the column that each path came from."""

    def __init__(self, number: int, path: str, places: dict[str, str], faults: Faults) -> None:
        self.number = number
        self.path = path
        self.places = places
        self.faults = faults
        self.fields: dict[str, Node] = {}

    def read(self, row: list[str], titles: list[str], columns: list[_Column | None]) -> Node:
        cells = enumerate(zip_longest(row, titles, columns))
        for index, (cell, title, column) in sorted(cells, key=lambda at: _item_number(at[1][1])):
            letter = column_name(index)
            try:
                if column:
                    self.cell(cell or "", column, letter)
                # A first column with no title holds the rows' numbers.
                elif cell and not title and (index or not cell.isdecimal()):
                    raise BadInput.saying(
                        f"{quote(cell)} is in a column that has no title.",
                        f"{quote(cell)}が、見出しのない列にあります。",
                    )
            except BadInput as bad:
                field = f"{self.path}.{column.path}" if column else ""
                self.faults.add(bad.faults[0].text, line=self.number, field=field, column=letter)
        pairs = [node for name, value in self.fields.items() for node in (Node(0, name), value)]
        tree = Node(0, None, pairs, True)
        for node in _walk(tree):
            node.line = self.number
        return tree

    def cell(self, text: str, column: _Column, letter: str) -> None:
        field, path = column.field, f"{self.path}.{column.field.name}"
        self.places.setdefault(path, letter)
        self.places.setdefault(f"{self.path}.{column.path}", letter)
        if not text.strip(_DASHES):
            return
        value = _value(text, column.part or field)
        if column.part:
            value = _pair(column.part.name, value)
        earlier = self.fields.setdefault(field.name, value)
        start = 0
        if earlier is not value:
            start = len(earlier.items or ())
            if earlier.is_mapping != value.is_mapping or earlier.items is None:
                raise BadInput.saying(
                    f'"{field.name}" is already given whole in another column.',
                    f"「{field.name}」は、別の列にまとめて書かれています。",
                )
            earlier.items += value.items or ()
        for index in range(len(value.items or ()) if field.is_repeated else 0):
            self.places[f"{path}[{start + index}]"] = letter


def _value(text: str, field: Field) -> Node:
    """Text is taken as it stands, a list of words has commas, and anything deeper is YAML."""
    if _FIELDS.match(text):
        field = own_field(field) or field
    leaf: Field = bare_field(field.message_type) if field.message_type else field
    if not field.message_type or (leaf and is_text(leaf) and not _FIELDS.match(text)):
        if field.is_repeated:
            words = re.split(
                f"[{_COMMAS}]" if is_text(leaf) else rf"[{_COMMAS}\s]", text.strip("[]")
            )
            return Node(0, None, [_plain(word.strip(' "'), leaf) for word in words if word.strip()])
        return _plain(text, field) if leaf is field else _pair(leaf.name, Node(0, text))
    text = re.sub("(?m)^( *)[–—] ", r"\1- ", text)  # Spreadsheets lengthen a dash as it is typed.
    # A cell has little room, so the outermost brackets and the commas between items can go.
    if text.startswith("{") and field.is_repeated:
        text = "[" + re.sub(r"\}\s*\n\s*\{", "}, {", text) + "]"
    elif all(re.match(r"\w+: .*,", line) for line in text.split("\n")) and _is_one_a_line(text):
        text = ", ".join(f"{{{line}}}" for line in text.split("\n"))
        text = f"[{text}]" if field.is_repeated else text
    tree = compose(text, "")
    is_list = tree.items is not None and not tree.is_mapping
    return Node(0, None, [tree]) if field.is_repeated and not is_list else tree


def _is_one_a_line(text: str) -> bool:
    """As opposed to one message with a field on each line, where no field can come twice."""
    keys = re.findall(r"(?:^|, )(\w+):", re.sub(r"[{\[].*[}\]]", "", text), re.MULTILINE)
    return "\n" not in text or len(set(keys)) < len(keys)


def _plain(text: str, field: Field) -> Node:
    if field.type == FieldDescriptor.TYPE_BOOL:
        text = _TICKS.get(unicodedata.normalize("NFKC", text[:8]).lower(), text)
    elif not is_text(field):
        text = plain_number(text)
    return Node(0, text)


def _pair(name: str, value: Node) -> Node:
    return Node(0, None, [Node(0, name), value], True)


def _walk(node: Node) -> Iterator[Node]:
    yield node
    for item in node.items or ():
        yield from _walk(item)
