"""Reading a deck list line by line. A line that might mean a card is never dropped unseen."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from gyoji.api.animals.v1.card_pb2 import Card
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.animals.cards.decks import layout
from gyoji_domain.animals.cards.decks.counts import Split, lone_count, splits, whole_number
from gyoji_domain.animals.cards.decks.entries import read_entry, side_by_side
from gyoji_domain.animals.cards.decks.names import Names
from gyoji_domain.animals.cards.decks.spares import Sections
from gyoji_domain.animals.cards.decks.tally import DECK_SIZE, Copies, Heading, Tally
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.parsing import Faults, decode, quote

MAX_LIST_SIZE = 128 * 1024
MAX_LINES = 2000
MAX_LINE_LENGTH = 1000
MAX_HEADINGS = 100

_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|cockatrice_deck)", re.IGNORECASE)
_TITLE = re.compile(r"\bdeck|\blist\b|デッキ|リスト|\bv(er)?\.? ?\d|\b20\d\d\b", re.IGNORECASE)
_DECORATED = re.compile(r"([\[【<《=■□◆◇▼▽★☆_~]|\*\*|--).*|.*:|.*\(\d+ ?\w*\)")


class _Piece(NamedTuple):
    """A line, or the part of it that belongs to one of several lists side by side."""

    text: str
    cells: list[str]
    column: int = 0
    block: layout.Block | None = None

    @property
    def last_column(self) -> int:
        return self.column + max((i for i, cell in enumerate(self.cells) if cell), default=0)


def read_list(text: str, names: Names, faults: Faults) -> Tally:
    text = decode(text, faults.file, MAX_LIST_SIZE).rstrip()
    lines = text.split("\n")
    if _MARKUP.match(text):
        raise BadInput.saying(
            en="This is XML, as from Cockatrice, or a web page. Save the deck as text or CSV.",
            ja="これはCockatriceなどのXMLかウェブページです。テキストかCSVで保存してください。",
        )
    if len(lines) > MAX_LINES:
        raise BadInput.saying(
            en=f"This list has {len(lines):,} lines: the limit is {MAX_LINES:,}.",
            ja=f"リストが{len(lines):,}行あります。上限は{MAX_LINES:,}行です。",
        )
    reader = _ListReader(names, faults)
    for line in reader.records(lines):
        reader.read(line)
    reader.deck.account(names, [spare for spare in reader.sections.spares.values() if spare.cards])
    return reader.deck


class _ListReader:
    def __init__(self, names: Names, faults: Faults) -> None:
        self.names = names
        self.deck = Tally(faults)
        self.sections = Sections(names)
        self.header: layout.Header | None = None
        self.line = 0

    def fault(self, en: str, ja: str, suggestion: str = "") -> None:
        self.deck.faults.add(Text(en=en, ja=ja), line=self.line, suggestion=suggestion)

    def records(self, lines: list[str]) -> Iterator[str]:
        """It keeps `line` up to date. Under a header, a quoted cell may run over several lines."""
        index = 0
        while index < len(lines):
            start = end = index
            if self.header and re.search('(^|[,;\t])"[^"]*$', lines[start].replace('""', "")):
                ahead = range(start + 1, min(start + 10, len(lines)))
                if lines[start].count('"') % 2:
                    end = next((i for i in ahead if lines[i].count('"') % 2), start)
            self.line, index = start + 1, end + 1
            line = " ".join(lines[start:index])[: MAX_LINE_LENGTH + 1]
            is_too_long = len(line) > MAX_LINE_LENGTH
            line = unicodedata.normalize("NFKC", line)
            if is_too_long or len(line) > MAX_LINE_LENGTH:
                self.fault(
                    en=f"This line is too long: the limit is {MAX_LINE_LENGTH:,} characters.",
                    ja=f"この行は長すぎます。上限は{MAX_LINE_LENGTH:,}文字です。",
                )
            else:
                yield re.sub("[\u200b-\u200f\u2060\xad]", "", line).strip(" ")

    def read(self, line: str) -> None:
        self.deck.lines[self.line] = line
        if not re.search(r"\d", line) and (header := layout.read_header(line)):
            self.header = header
            return
        pieces = self.pieces(line)
        for piece in pieces[1:]:
            self.sections.keep(piece.column)
        for piece in pieces:
            if not self.is_outside_the_deck(piece):
                self.piece(piece)

    def pieces(self, line: str) -> list[_Piece]:
        if layout.is_comment(line.strip()):
            return [_Piece(line, [line])] if line.strip() else []
        if self.header and self.header.delimiter in line:
            delimiter, blocks = self.header.delimiter, self.header.blocks
            row = layout.cells(line, delimiter)
            if len(blocks) == 1:
                return [_Piece(line, row, 0, blocks[0])]
            parts = [(block, row[block.columns.start : block.columns.stop]) for block in blocks]
            return [
                _Piece("\t".join(cells), cells, block.columns.start, block)
                for block, cells in parts
                if any(cells)
            ]
        groups = side_by_side(layout.without_comment(line), self.names)
        several = [_Piece("\t".join(cells), cells, column) for column, cells in groups]
        return several or [_Piece(line, layout.cells(line))]

    def is_outside_the_deck(self, piece: _Piece) -> bool:
        """Whether it is a section's heading, a comment or spare cards."""
        is_at_top = not self.deck.copies
        if self.sections.heading(piece.cells, piece.column, self.line, is_at_top=is_at_top):
            return True
        if layout.is_comment(piece.text.strip()):
            return True
        board = piece.block.board(_whole_row(piece)) if piece.block else ""
        text = layout.without_comment(piece.text)
        if spare := self.sections.of(text, board, piece.last_column, self.line):
            cards = self.names.mentions(text)
            spare.cards |= cards
            self.deck.settled[self.line].update(cards)
        return spare is not None

    def piece(self, piece: _Piece) -> None:
        if piece.block and self.under_header(piece, piece.block):
            return
        text = layout.without_trimmings(piece.text)
        row = [cell for cell in layout.cells(text) if cell]
        whole = " ".join(text.split())
        # The last try is for a card whose name looks as if it had a comment in it.
        if not (
            self.entry(whole.strip(' ",;|')) or self.row(row) or self.entry(piece.text.strip())
        ):
            self.no_card(whole, row)

    def entry(self, text: str) -> bool:
        if found := read_entry(text, self.names):
            self.add(found.card, found.copies or "1")
            if not found.copies:
                self.deck.bare.append((self.deck.copies[-1], text))
        return bool(found)

    def add(self, card: Card, count: str) -> None:
        self.deck.settled[self.line].add(card.id)
        number = whole_number(count)
        if number is None:
            self.fault(
                en=f"{quote(count)} is not a number of copies of {card.name.en}.",
                ja=f"{quote(count)}は{card.name.ja}の枚数として読めません。",
            )
        elif number:
            self.deck.copies.append(Copies(card, number, self.line))

    def under_header(self, piece: _Piece, block: layout.Block) -> bool:
        row, line = _whole_row(piece), piece.text
        written = [row[column] for column in block.names if row[column]]
        count = row[block.count]
        if not (written or count):
            return False
        beyond = row[max(i for i, title in enumerate(block.titles) if title) + 1 :]
        is_a_list = any(map(self.names.find, beyond)) and any(map(lone_count, beyond))
        if is_a_list and not beyond[0]:
            self.fault(
                en="This row has a second list, whose columns need titles in the header too.",
                ja="この行には2つ目のリストがあります。その列にも見出しを付けてください。",
            )
        cards = [card for name in written if (card := self.names.find(name))]
        if not written and not self.names.mentioned_in(line):
            self.pass_over(line)
        elif not written:
            self.unreadable(line, self.names.mentioned_in(line))
        elif not cards:
            name = next((name for name in written if not name.isdecimal()), written[0])
            if any(map(layout.is_heading, written)) and not self.names.mentioned_in(name):
                self.heading(f"{name} {count}")
            elif not count:
                return False
            else:
                self.unknown(Split(name, lone_count(count) or ""))
        elif len({card.id for card in cards}) > 1:
            self.fault(
                en=f"This row names both {cards[0].name.en} and {cards[-1].name.en}.",
                ja=f"この行には{cards[0].name.ja}と{cards[-1].name.ja}の両方があります。",
            )
        elif not count:
            self.fault(
                en=f"The count of {cards[0].name.en} is missing. For none, write 0.",
                ja=f"{cards[0].name.ja}の枚数がありません。入れないなら0とします。",
            )
        else:
            self.add(cards[0], lone_count(layout.without_trimmings(count)) or count)
        return True

    def row(self, row: list[str]) -> bool:
        """Cells with no header to say which is which."""
        counts = [count for cell in row if (count := lone_count(cell))]
        entries = [(cell, read_entry(cell, self.names)) for cell in row if not lone_count(cell)]
        # A card can have the name of a heading, as 肉食エナジー has.
        texts = [cell for cell, entry in entries if entry or not layout.is_heading(cell)]
        parsed = [entry for cell, entry in entries if cell in texts]
        found = [entry for entry in parsed if entry]
        if not found or len(row) < 2:
            return False
        for cell in (cell for cell, _ in entries if cell not in texts):
            self.heading(cell)
        cards = {card.id for card, _ in found}
        inline = [count for _, count in found if count]
        strays = [text for text, entry in zip(texts, parsed, strict=True) if not entry]
        if not counts and len(inline) == len(found):
            for card, count in found:
                self.add(card, count)
            for text in strays:
                if split := next(splits(text), None):
                    self.unknown(split)
                elif mentioned := self.names.mentioned_in(text):
                    self.unreadable(text, mentioned)
        elif not parsed[0]:
            self.unknown(Split(texts[0], counts[0] if counts else ""))
        elif len(cards) == 1 and len(counts) == 1 and not inline:
            self.add(found[0][0], counts[0])
        else:
            self.fault(
                en="It is not clear which card and count this row means. Write one card on "
                'each line, or add a header row with "name" and "count".',
                ja="この行のカードと枚数がわかりません。1行に1種類ずつ書くか、"
                "「名前」と「枚数」の見出し行を付けてください。",
            )
        return True

    def no_card(self, text: str, row: list[str]) -> None:
        """A title, a heading, or a card that is misspelt or oddly written."""
        words = [cell for cell in row if not lone_count(cell)]
        if words and all(map(layout.is_heading, words)):
            self.heading(text)
            return
        is_at_top = not self.deck.copies
        counts = [count for cell in row if (count := lone_count(cell))]
        split = Split(words[0], counts[0]) if words and counts else next(splits(text[:200]), None)
        copies = whole_number(split.count) if split else None
        near = self.names.resembles(split.name if split else text)
        mentioned = self.names.mentioned_in(text)
        is_entry = split is not None and (near or not is_at_top or (copies or 0) < DECK_SIZE)
        is_title = is_at_top and (layout.is_labelled(text) or _TITLE.search(text))
        is_heading = not mentioned and (layout.is_labelled(text) or _DECORATED.fullmatch(text))
        if (is_title and not (near and split)) or (is_heading and not near):
            self.pass_over(text)
        elif split and is_entry and (near or not mentioned):
            self.unknown(split)
        elif mentioned and (is_entry or not is_at_top):
            self.unreadable(text, mentioned)
        elif near and not is_at_top:
            self.unknown(Split(text, "1"))
        else:
            self.pass_over(text)

    def heading(self, text: str) -> None:
        """`20 Energy` heads twenty energy cards, or else was meant to be them."""
        if count := layout.count_of_a_sort(text):
            self.deck.headings.append(Heading(self.line, text, count))

    def pass_over(self, text: str) -> None:
        self.deck.headings.append(Heading(self.line, text))
        if len(self.deck.headings) > MAX_HEADINGS:
            raise BadInput.saying(
                en=f"This is not a deck list: over {MAX_HEADINGS} lines name no card.",
                ja=f"デッキリストではないようです。カード名のない行が{MAX_HEADINGS}行を超えています。",
            )

    def unknown(self, split: Split) -> None:
        self.deck.unplaced += whole_number(split.count) or 0
        self.fault(
            en=f"There is no card called {quote(split.name)}.",
            ja=f"{quote(split.name)}というカードはありません。",
            suggestion=self.names.suggest(split.name),
        )

    def unreadable(self, text: str, mentioned: str) -> None:
        self.deck.unplaced += next((whole_number(s.count) or 0 for s in splits(text[:200])), 0)
        self.fault(
            en=f"{quote(text)} is not a count and a card. If it is a note, start it with #.",
            ja=f"{quote(text)}は枚数とカード名として読めません。メモなら # で始めてください。",
            suggestion=mentioned,
        )


def _whole_row(piece: _Piece) -> list[str]:
    """Its cells in their own columns, with a blank for every other column of the header."""
    width = len(piece.block.titles) if piece.block else 0
    return [*[""] * piece.column, *piece.cells, *[""] * width]
