"""What a deck list was found to hold, and what its writer must be told about the rest."""

import re
from collections import Counter, defaultdict
from itertools import accumulate
from typing import NamedTuple

from gyoji.api.animals.v1.card_pb2 import KIND_ENERGY, Card
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.animals.cards.decks import layout
from gyoji_domain.animals.cards.decks.names import Names
from gyoji_domain.animals.cards.decks.spares import Spare
from gyoji_domain.parsing import Faults, fold, quote
from gyoji_domain.parsing.faults import note

DECK_SIZE = 60
_USUAL_SPARES = 15

_ENERGY = re.compile("energ|エナジー")
_REMARK = re.compile(r"[()\[\]【】#※,;、\t|←]|//| [-–—] |(?<=[\d枚]) ")
_AS_A_TITLE = re.compile(r"[\[【<《〈「『=■□◆◇▼▽★☆_~*-].*[\]】>》〉」』=■□◆◇▼▽★☆_~*-]|.*:")


class Copies(NamedTuple):
    card: Card
    number: int
    line: int


class Heading(NamedTuple):
    """A line that was taken for a title or a heading, though it may have meant cards."""

    line: int
    text: str
    number: int = 0
    """The 20 of `20 Energy`."""


class Tally:
    def __init__(self, faults: Faults) -> None:
        self.faults = faults
        self.copies: list[Copies] = []
        self.unplaced = 0
        """Copies of cards whose names are unknown: they still count towards the total."""
        self.headings: list[Heading] = []
        self.bare: list[tuple[Copies, str]] = []
        """The lines that are a name alone, which may have been meant as headings."""
        self.lines: dict[int, str] = {}
        self.settled: defaultdict[int, set[str]] = defaultdict(set)
        """For each line, the ids of the cards that were counted there or set aside as spare."""

    @property
    def total(self) -> int:
        return self.unplaced + sum(copies.number for copies in self.copies)

    def account(self, names: Names, spares: list[Spare]) -> None:
        """See to it that every card that a line names is counted, noted or refused."""
        last_unknown = [heading for heading in self.headings if not heading.number][-1:]
        self._take_out_titles()
        # What was left out may be what a short deck lacks.
        tell = self.faults.add if self.total < DECK_SIZE else note
        for spare in spares:
            tell(spare.notice(), line=spare.line)
        for line, text, number in self.headings:
            if number and not self._bears_out(line, text, number):
                tell(_read_as_a_heading(text), line=line)
            elif not number and self.total < DECK_SIZE:
                near = names.suggest(text)
                if near or not self.copies or line > self.copies[0].line:
                    self.faults.add(_read_as_a_heading(text), line=line, suggestion=near)
        if self.total - len(self.bare) == DECK_SIZE:
            for (card, _, line), _ in self.bare:
                en = f"This counts as one {card.name.en}. If it is a heading, put # first."
                name = card.name.ja or card.name.en
                ja = f"{name}1枚と数えました。見出しなら # で始めてください。"
                self.faults.add(Text(en=en, ja=ja), line=line)
        if self.total == DECK_SIZE:
            self._note_doubtful_cards(names, last_unknown, {spare.line for spare in spares})
        self._note_the_uncounted(names)

    def _take_out_titles(self) -> None:
        """`【Lion】` alone is a title, unless counted cards are written in that way too."""
        alone = {copies.line for copies, _ in self.bare}
        starts = Counter(self.lines[c.line].strip()[0] for c in self.copies if c.line not in alone)
        titles = [
            (copies, text)
            for copies, text in self.bare
            if _AS_A_TITLE.fullmatch(text)
            and (text.endswith(":") or not starts[text[0]])
            and (text[0] not in "*_" or copies is self.copies[0])  # Lower down, that is emphasis.
        ]
        for copies, text in titles if len(titles) < len(self.copies) else ():
            self.copies.remove(copies)
            self.bare.remove((copies, text))
            self.settled[copies.line].discard(copies.card.id)
            self.headings.append(Heading(copies.line, text))

    def _bears_out(self, line: int, heading: str, number: int) -> bool:
        """Whether the cards just below a heading, or just above it, come to its number."""
        cards = self.copies
        if _ENERGY.search(fold(heading)):
            cards = [copies for copies in cards if copies.card.kind == KIND_ENERGY]
        elif self.unplaced:
            return True
        below = accumulate(copies.number for copies in cards if copies.line > line)
        above = accumulate(copies.number for copies in reversed(cards) if copies.line <= line)
        return number in (*below, *above)

    def _note_doubtful_cards(self, names: Names, last: list[Heading], heads: set[int]) -> None:
        """No list of words knows every title or sideboard, so say where one may fill the deck."""
        if [copies for copies, _ in self.bare] == self.copies[:1] != []:
            en = "This counts as one card. If it is the deck's title, the deck is a card short."
            ja = "この行をカード1枚と数えました。デッキ名なら、カードが1枚足りません。"
            note(Text(en=en, ja=ja), line=self.copies[0].line)
        for line, text, _ in last:
            if 0 < sum(c.number for c in self.copies if c.line > line) <= _USUAL_SPARES:
                en = f"The cards under {quote(text)} count towards the deck's {DECK_SIZE}."
                ja = f"{quote(text)}の下のカードも、デッキの{DECK_SIZE}枚に数えました。"
                note(Text(en=en, ja=ja), line=line)
        for line in sorted({copies.line for copies in self.copies} - heads):
            *_, remark = "", *filter(None, map(str.strip, _REMARK.split(self.lines[line])))
            if layout.is_spare(remark) and not names.mentions(remark):
                en = f"This line says {quote(remark)}, but counts towards the deck."
                ja = f"この行には{quote(remark)}とありますが、デッキの枚数に数えました。"
                note(Text(en=en, ja=ja), line=line)

    def _note_the_uncounted(self, names: Names) -> None:
        """Whatever a line was taken for: a title, a comment, a remark or a column of notes."""
        for line in sorted(self.lines.keys() - {fault.line for fault in self.faults.found}):
            found = names.mentions(self.lines[line])
            if named := ", ".join(n for card, n in found.items() if card not in self.settled[line]):
                en = f"This line mentions {named}, which it does not add to the deck."
                note(Text(en=en, ja=f"この行にある{named}は、枚数に数えていません。"), line=line)


def _read_as_a_heading(text: str) -> Text:
    en, ja = "To add cards, give a count and a card's name.", "枚数とカード名"
    if _ENERGY.search(fold(text)):
        en = "Name the energy: Meat Energy, Plant Energy or Fish Energy."
        ja = "肉食エナジー、植物エナジー、魚食エナジーのどれか"
    return Text(
        en=f"{quote(text)} was read as a heading. {en}",
        ja=f"{quote(text)}は見出しとして読みました。カードを入れるなら、{ja}を書いてください。",
    )
