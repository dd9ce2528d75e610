"""Sideboards and their like: cards that a list names, but keeps out of the deck."""

import re
from dataclasses import dataclass, field

from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.animals.cards.decks import layout
from gyoji_domain.animals.cards.decks.names import Names
from gyoji_domain.parsing import quote

_SEGMENT = re.compile(r"[()\[\]【】:,;、\t|]| [-–—] ")


@dataclass(slots=True)
class Spare:
    title: str
    line: int
    is_comment: bool = False
    cards: dict[str, str] = field(default_factory=dict)
    """Their names, by id."""

    def notice(self) -> Text:
        named = ", ".join(self.cards.values())
        return Text(
            en=f"The spare cards under {quote(self.title)} were left out of the deck: {named}.",
            ja=f"{quote(self.title)}のカードはデッキに入れていません：{named}",
        )


class Sections:
    """Follows the headings of a list. A heading holds for its column and those to its right."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.spares: dict[str, Spare] = {}
        self._open: dict[int, Spare | None] = {}

    def at(self, column: int) -> Spare | None:
        return self._open.get(max((c for c in self._open if c <= column), default=0))

    def keep(self, column: int) -> None:
        """A list that goes on here is not affected by a new heading to its left."""
        self._open[column] = self.at(column)

    def heading(self, cells: list[str], first: int, line: int, *, is_at_top: bool) -> bool:
        """Open or close a section, if these cells are its heading."""
        text = " ".join(cells)
        is_comment = layout.is_comment(text.strip())
        if is_comment and (spare := self.at(first)) and spare.is_comment and not spare.cards:
            self._open.clear()  # Its cards were comments too.
        if self.names.mentions(text):
            return False
        # "Maybe" is a likely title or comment, so there only the plainest words count.
        is_spare = layout.is_sideboard if is_comment or is_at_top else layout.is_spare
        found = {i: cell for i, cell in enumerate(cells, first) if is_spare(cell)}
        mains = [i for i, cell in enumerate(cells, first) if layout.is_main(cell)]
        if found and (re.search(r"(?<!\d)0(?!\d)", text) or (mains and re.search(r"\d", text))):
            return True  # A summary, such as "Main: 60, Sideboard: 2".
        for column in mains:
            self._open = {c: spare for c, spare in self._open.items() if c < column} | {
                column: None
            }
        for column, title in found.items():
            # Over a list's second column, such as its names, it still means the whole list.
            self._open[first if column == first + 1 and not mains else column] = self._spare(
                title, line, is_comment
            )
        return bool(found or mains)

    def of(self, text: str, board: str, column: int, line: int) -> Spare | None:
        """The spare section of a line of cards, by its own label or else by its heading."""
        segments = [segment.strip() for segment in _SEGMENT.split(text) if segment.strip()]
        labels = [segment for segment in segments if not self.names.mentions(segment)]
        title = board if layout.is_spare(board) else next(filter(layout.is_sideboard, labels), "")
        if title:
            spare = self._spare(title, line)
            if segments[0] == title and title.upper() != "SB" and not board:
                self._open[0] = spare
            return spare
        if any(map(layout.is_main, [board, *labels[:1]])):
            return None
        return self.at(column)

    def _spare(self, title: str, line: int, is_comment: bool = False) -> Spare:
        return self.spares.setdefault(title, Spare(title, line, is_comment))
