"""Finding a card by whatever it is called."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import accumulate

from gyoji.api.animals.v1.card_pb2 import Card
from gyoji_domain.animals.cards.packs.nicknames import nicknames_of
from gyoji_domain.animals.cards.packs.precedence import spellings
from gyoji_domain.parsing import closest, fold

_VERY_ALIKE = 0.74
_ADDED_ENDING = re.compile(f"({'|'.join(map(fold, ('es', 'さん', 'ちゃん', 'くん')))})$")
_WITH_ASIDE = re.compile(r"([^(/\[]+)(?:\(([^()]*)\)|\[([^\[\]]*)\]|/(.*))")
# Japanese has no spaces to tell where a word ends, so each of its letters may begin a name.
_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏ]+(?:['’][A-Za-z]+)?|\d+|[^\W_]")


class Names:
    """Ids and names in both languages. Packs are checked so that no two cards share one."""

    def __init__(self, cards: Mapping[str, Card]) -> None:
        self._spellings = {
            name: card for card in cards.values() for name in spellings(card).values() if name
        }
        self._by_key = {fold(name): card for name, card in self._spellings.items()}
        self._spelt, self._beginnings = _index(tuple(self._spellings))

    def find(self, name: str) -> Card | None:
        """Also takes `Lion (ライオン)` and `Lion (the big one)`, but not `Lion (Tiger)`."""
        if card := self._by_key.get(fold(name)):
            return card
        if parts := _WITH_ASIDE.fullmatch(name.strip()):
            card, aside = self._by_key.get(fold(parts[1])), parts[parts.lastindex or 0]
            other = self._by_key.get(fold(aside))
            is_remark = other is None and parts[4] is None and not re.search(r"\d", aside)
            if other is card or is_remark:
                return card
        return None

    def resembles(self, name: str) -> bool:
        """Whether it is so like a card's name that it is likelier a slip than a heading."""
        return bool(closest(name, self._playable, _VERY_ALIKE))

    def suggest(self, word: str) -> str:
        """The name that was most likely meant: by a child's word for it, or else by spelling."""
        typed = fold(word[:100])
        bare = _ADDED_ENDING.sub("", typed)
        for key in (typed, typed.removesuffix("s"), bare, bare.removeprefix(fold("お"))):
            if card := self._by_word.get(key):
                return card.name.en if key.isascii() else card.name.ja or card.name.en
            if len(key) > 1 and not key.isascii():
                ending = [name for name in self._playable if fold(name).endswith(key)]
                if ending:
                    return min(ending, key=len)
        return closest(word, self._playable)

    @cached_property
    def _playable(self) -> dict[str, Card]:
        return {name: card for name, card in self._spellings.items() if not card.token}

    @cached_property
    def _by_word(self) -> dict[str, Card]:
        """A name's last word says most: `bear` is Brown Bear before it is a nickname."""
        cards = list({card.id: card for card in self._playable.values()}.values())
        ranked = [
            *((card.name.en, card) for card in cards),
            *((word, card) for card in cards for word in card.name.en.split()[-1:]),
            *((word, card) for card in cards for word in nicknames_of(card)),
            *((word, card) for card in cards for word in card.name.en.split()),
        ]
        return {fold(word): card for word, card in reversed(ranked) if fold(word)}

    def mentioned_in(self, text: str) -> str:
        """The longest name that is a word or phrase of the text, or ""."""
        return max(self.mentions(text).values(), key=len, default="")

    def mentions(self, text: str) -> dict[str, str]:
        """The cards that the text names anywhere: their names, by id."""
        words = [fold(word) for word in _WORD.findall(text)]
        found, start = {}, 0
        while start < len(words):
            phrase, longest, after = "", "", start + 1
            for end in range(start, len(words)):
                if (phrase := phrase + words[end]) not in self._beginnings:
                    break
                if phrase in self._by_key:
                    longest, after = phrase, end + 1
            if longest:
                found[self._by_key[longest].id] = self._spelt[longest]
            start = after
        return found


@lru_cache(maxsize=4)
def _index(names: tuple[str, ...]) -> tuple[dict[str, str], set[str]]:
    """The first spelling of each folded name, and every way in which one begins."""
    spelt = {fold(name): name for name in reversed(names)}
    return spelt, {start for key in spelt for start in accumulate(key)}
