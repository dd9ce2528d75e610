"""The cards of a game. Each pack is checked and compiled once, for all the games that pin it."""

from collections.abc import Sequence
from threading import Lock
from weakref import WeakValueDictionary

from cachetools import LRUCache, cached

from gyoji.api.animals.v1.card_pb2 import KIND_FIELD, Card
from gyoji.api.animals.v1.catalog_pb2 import CatalogCard
from gyoji_domain.animals.cards.definitions import Definition
from gyoji_domain.animals.cards.packs import limits
from gyoji_domain.animals.cards.packs.loading import check_together, read_compiled
from gyoji_domain.animals.cards.packs.nicknames import nicknames_of
from gyoji_domain.animals.cards.packs.pictures import picture_of
from gyoji_domain.animals.cards.packs.place import worded
from gyoji_domain.animals.cards.packs.precedence import give_way
from gyoji_domain.animals.cards.packs.terms import Cards, names_in
from gyoji_domain.animals.cards.packs.text import ability_text, card_text
from gyoji_domain.engine.errors import BadInput

MOST_BYTES_CACHED = 64 * 2**20
"""Of packs that no game may be using any more."""

# Measured with tracemalloc and the resident size, with the catalog written, and rounded up.
_BYTES_A_BYTE, _BYTES_A_PART, _BYTES_A_CARD, _BYTES_AN_ENTRY = 4, 900, 2500, 200

_Entries = dict[tuple[str, bool], CatalogCard]
"""By a card's id, and whether it is a field that both players share."""


class SharedPack:
    def __init__(self, compiled: bytes, file: str) -> None:
        self.message, count = read_compiled(compiled, file)
        self.size = _BYTES_A_BYTE * len(compiled) + _BYTES_A_PART * count
        self.size += _BYTES_A_CARD * len(self.message.cards)
        self.definitions: dict[str, Definition] = {}
        self._named: list[str] = []
        self._terms: list[tuple[str, str]] = []
        self._last: tuple[object, _Entries] = (None, {})
        """What it referred to when it was last checked, and its catalog entries beside that."""

    def is_checked(self, cards: Cards) -> bool:
        return self._last[0] == self._references(cards)

    def join(self, cards: Cards) -> _Entries:
        """Call this once it has passed its checks among these cards. Gives room for its entries."""
        if not self.definitions:
            made = {card.id: Definition(card) for card in self.message.cards}
            names = {(sort, name) for sort, name in names_in(self.message) if name}
            self._named = sorted({name for sort, name in names if sort == "cards"} - made.keys())
            self._terms = sorted((sort, name) for sort, name in names if sort != "cards")
            self.definitions = made
        last, references = self._last, self._references(cards)
        if last[0] != references:
            self._last = last = (references, {})
        return last[1]

    def _references(self, cards: Cards) -> object:
        """All that its checks and its text read of other packs, in a form that holds none alive."""
        named = [cards.get(card_id, Card()).SerializeToString() for card_id in self._named]
        return named, [getattr(cards, sort).get(name) for sort, name in self._terms]


class CardSet:
    """The cards of compiled packs, whoever compiled them. Raises BadInput."""

    def __init__(self, packs: Sequence[bytes]) -> None:
        if len(packs) > limits.MAX_PACKS:
            raise BadInput(worded("too_many_packs", most=limits.MAX_PACKS))
        if sum(map(len, packs)) > limits.MAX_BYTES_IN_GAME:
            raise BadInput(worded("too_many_bytes_in_game", most=limits.MAX_BYTES_IN_GAME))
        self._packs = shared = [_shared(pack, f"pack {n}") for n, pack in enumerate(packs, 1)]
        for n, settled in enumerate(give_way([pack.message for pack in shared])):
            if settled is not shared[n].message:
                shared[n] = _shared(settled.SerializeToString(deterministic=True), f"pack {n + 1}")
        self.cards = check_together(
            [pack.message for pack in shared], lambda n, cards: shared[n].is_checked(cards)
        )
        self.definitions: dict[str, Definition] = {}
        self._entries: dict[str, _Entries] = {}
        for pack in shared:
            entries = pack.join(self.cards)
            self.definitions.update(pack.definitions)
            self._entries.update(dict.fromkeys(pack.definitions, entries))
        self.size = sum(pack.size for pack in set(shared)) + _BYTES_AN_ENTRY * len(self.cards)

    def entry(self, card_id: str, shared_field: bool) -> CatalogCard:
        """Its texts are written when they are first wanted."""
        entries, cards, card = self._entries[card_id], self.cards, self.cards[card_id]
        key = (card_id, shared_field and card.kind == KIND_FIELD)
        if key not in entries:
            entries[key] = CatalogCard(
                id=card_id,
                name=card.name,
                definition=card,
                text=card_text(card, cards, shared_field),
                ability_texts=[ability_text(ability, cards, card) for ability in card.abilities],
                picture=picture_of(card),
                nicknames=nicknames_of(card),
                makes=_cards_made_by(self.definitions[card_id]),
            )
        return entries[key]


def load_cards(packs: Sequence[bytes]) -> dict[str, Card]:
    """The cards by id. They are shared between calls: copy one before changing it."""
    return CardSet(packs).cards


_in_use: WeakValueDictionary[bytes, SharedPack] = WeakValueDictionary()


@cached(
    LRUCache(MOST_BYTES_CACHED, getsizeof=lambda pack: pack.size),
    key=lambda compiled, file: compiled,
    lock=Lock(),
)
def _shared(compiled: bytes, file: str) -> SharedPack:
    return _in_use.get(compiled) or _in_use.setdefault(compiled, SharedPack(compiled, file))


def _cards_made_by(card: Definition) -> list[str]:
    return sorted({e.card for ability in card.abilities for e in ability.effects if e.card})
