"""What a deck list was found to hold, and what its writer must be told about the rest."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import accumulate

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


@dataclass(frozen=True, slots=True)
class Copies:
    card: Card
    count: int
    line: int


@dataclass(frozen=True, slots=True)
class Claim:
    """A heading that says how many cards of some sort there are."""

    line: int
    text: str
    count: int

    @property
    def is_of_energy(self) -> bool:
        return bool(_ENERGY.search(fold(self.text)))

    def doubt(self, copies: list[Copies]) -> Text | None:
        """Nothing, if the cards just below it or just above it come to its count."""
        if self.is_of_energy:
            copies = [c for c in copies if c.card.kind == KIND_ENERGY]
        below = accumulate(c.count for c in copies if c.line > self.line)
        above = accumulate(c.count for c in reversed(copies) if c.line <= self.line)
        if self.count in (*below, *above):
            return None
        en, ja = "each card", "カード名"
        if self.is_of_energy:
            en = "the energy: Meat Energy, Plant Energy or Fish Energy"
            ja = "肉食エナジー、植物エナジー、魚食エナジーのどれか"
        return Text(
            en=f"{quote(self.text)} was read as a heading, and adds no cards. Name {en}.",
            ja=f"{quote(self.text)}は見出しとして読み、枚数に数えていません。{ja}を書いてください。",
        )


@dataclass(slots=True)
class Tally:
    copies: list[Copies] = field(default_factory=list)
    unplaced: int = 0
    """Copies of cards whose names are unknown: they still count towards the total."""
    passed_over: list[tuple[int, str]] = field(default_factory=list)
    """Lines taken as titles or headings on no better ground than that they name no card."""
    bare: list[tuple[Copies, str]] = field(default_factory=list)
    """The lines that are a name alone, which may have been meant as headings."""
    claims: list[Claim] = field(default_factory=list)
    spares: list[Spare] = field(default_factory=list)
    lines: dict[int, str] = field(default_factory=dict)
    settled: defaultdict[int, set[str]] = field(default_factory=lambda: defaultdict(set))
    """For each line, the ids of the cards that were counted there or set aside as spare."""

    @property
    def total(self) -> int:
        return self.unplaced + sum(copies.count for copies in self.copies)

    def account(self, names: Names, faults: Faults) -> None:
        """See to it that every card that a line names is counted, noted or refused."""
        titles = self._take_out_titles()
        if self.total < DECK_SIZE:
            self._explain_shortage(titles, names, faults)
        elif self.total - len(self.bare) == DECK_SIZE:
            for copies, _ in self.bare:
                name = copies.card.name
                problem = Text(
                    en=f"This counts as one {name.en}. If it is a heading, put # first.",
                    ja=f"{name.ja or name.en}1枚と数えました。見出しなら # で始めてください。",
                )
                faults.add(problem, line=copies.line)
        # An unknown card may be what makes up a claim's count.
        claims = [c for c in self.claims if not self.unplaced or c.is_of_energy]
        for line, remark in (
            *((spare.line, spare.notice()) for spare in self.spares if spare.cards),
            *((claim.line, claim.doubt(self.copies)) for claim in claims),
        ):
            if remark:
                (faults.add if self.total < DECK_SIZE else note)(remark, line=line)
        self._note_doubtful_title()
        if self.total == DECK_SIZE:
            self._note_doubtful_spares(names)
        self._note_the_uncounted(names, {fault.line for fault in faults.found})

    def _take_out_titles(self) -> list[tuple[Copies, str]]:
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
        if len(titles) == len(self.copies):
            return []
        for copies, text in titles:
            self.copies.remove(copies)
            self.bare.remove((copies, text))
            self.settled[copies.line].discard(copies.card.id)
        return titles

    def _explain_shortage(
        self, titles: list[tuple[Copies, str]], names: Names, faults: Faults
    ) -> None:
        """The missing cards may be on the lines that were taken for headings."""
        for copies, text in titles:
            problem = Text(
                en=f"{quote(text)} was read as a title. If it is a card, give it a count.",
                ja=f"{quote(text)}はタイトルとして読みました。カードなら枚数を付けてください。",
            )
            faults.add(problem, line=copies.line)
        for line, text in self.passed_over:
            near = names.suggest(text)
            if near or not self.copies or line > self.copies[0].line:
                problem = Text(
                    en=f"{quote(text)} names no card, so it was read as a heading.",
                    ja=f"{quote(text)}はカード名ではないため、見出しとして読みました。",
                )
                faults.add(problem, line=line, suggestion=near)

    def _note_doubtful_title(self) -> None:
        only_the_first = self.bare and [copies for copies, _ in self.bare] == self.copies[:1]
        if only_the_first and self.total == DECK_SIZE:
            doubt = Text(
                en="This counts as one card. If it is the deck's title, the deck is a card short.",
                ja="この行をカード1枚と数えました。デッキ名なら、カードが1枚足りません。",
            )
            note(doubt, line=self.copies[0].line)

    def _note_doubtful_spares(self, names: Names) -> None:
        """No list of words knows every sideboard, so say where one may have filled the deck."""
        for line, text in self.passed_over[-1:]:
            below = sum(copies.count for copies in self.copies if copies.line > line)
            if 0 < below <= _USUAL_SPARES:
                doubt = Text(
                    en=f"The cards under {quote(text)} count towards the deck's {DECK_SIZE}.",
                    ja=f"{quote(text)}の下のカードも、デッキの{DECK_SIZE}枚に数えました。",
                )
                note(doubt, line=line)
        for line in dict.fromkeys(copies.line for copies in self.copies):
            parts = map(str.strip, _REMARK.split(self.lines[line]))
            *_, last = "", *filter(None, parts)
            heads_a_list = any(spare.line == line and spare.cards for spare in self.spares)
            if layout.is_spare(last) and not (heads_a_list or names.mentions(last)):
                doubt = Text(
                    en=f"This line says {quote(last)}, but counts towards the deck.",
                    ja=f"この行には{quote(last)}とありますが、デッキの枚数に数えました。",
                )
                note(doubt, line=line)

    def _note_the_uncounted(self, names: Names, refused: set[int]) -> None:
        """Whatever a line was taken for: a title, a comment, a remark or a column of notes."""
        for line, text in self.lines.items():
            found = {} if line in refused else names.mentions(text)
            if named := ", ".join(n for card, n in found.items() if card not in self.settled[line]):
                mention = Text(
                    en=f"This line mentions {named}, which it does not add to the deck.",
                    ja=f"この行にある{named}は、枚数に数えていません。",
                )
                note(mention, line=line)
