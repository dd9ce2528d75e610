"""From a `Deck` in any of its forms to a legal list of cards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from gyoji.api.animals.v1.card_pb2 import KIND_ENERGY, Card
from gyoji.api.common.v1.deck_pb2 import Deck, DeckDraft, DeckEntry, StarterDeck
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.animals.cards.decks.advice import Budget, Held, filled
from gyoji_domain.animals.cards.decks.lists import MAX_LINES, read_list
from gyoji_domain.animals.cards.decks.names import Names
from gyoji_domain.animals.cards.decks.tally import DECK_SIZE, Copies, Tally
from gyoji_domain.animals.cards.definitions import Definition
from gyoji_domain.animals.cards.packs import built_in_packs, load_cards
from gyoji_domain.animals.cards.packs.place import card_data
from gyoji_domain.animals.cards.packs.precedence import plays_alike
from gyoji_domain.engine.errors import BadInput, fault_of
from gyoji_domain.parsing import Faults, closest, fold, noting, quote, read_message
from gyoji_domain.parsing.uploads import as_text


def read_deck(deck: Deck, cards: Mapping[str, Card], max_copies: int) -> list[DeckEntry]:
    """A legal deck as named entries, sorted by id. `max_copies` 0 is no limit. Raises BadInput."""
    faults = Faults()
    return _legal(_listed(deck, cards, faults), cards, max_copies, faults)


def advise(entries: Sequence[DeckEntry], definitions: Mapping[str, Definition]) -> list[Text]:
    return list(Budget(_held(entries, definitions), definitions).shortages())


def draft(
    deck: Deck, cards: Mapping[str, Card], definitions: Mapping[str, Definition], max_copies: int
) -> DeckDraft:
    """It reads past the faults that `read_deck` gives. Raises BadInput for what is no list."""
    held: Held = Counter()
    if deck.ByteSize():
        with noting(lambda _: None):
            for copies in _listed(deck, cards, Faults()).copies:
                card = definitions[copies.card.id]
                held[card] = min(held[card] + copies.number, DECK_SIZE)
    starters = [_held(starter.cards, definitions) for starter in starter_decks(cards)]
    return DeckDraft(
        cards=_entries(held),
        full_size=DECK_SIZE,
        needs=Budget(held, definitions).needs(),
        filled=_entries(filled(held, definitions, starters, max_copies)),
    )


def _held(entries: Sequence[DeckEntry], definitions: Mapping[str, Definition]) -> Held:
    return Counter({definitions[entry.id]: entry.count for entry in entries})


def _entries(held: Held) -> list[DeckEntry]:
    cards = sorted(held, key=lambda card: card.id)
    return [DeckEntry(id=card.id, count=held[card], name=card.card.name) for card in cards]


def _listed(deck: Deck, cards: Mapping[str, Card], faults: Faults) -> Tally:
    deck = as_text(deck)
    if deck.name:
        return _by_id(_starter(deck.name, cards), cards, faults)
    if deck.text.lstrip("\ufeff \t\r\n").startswith("{"):
        return _by_id(read_message(deck.text, Deck), cards, faults)
    return read_list(deck.text, Names(cards), faults) if deck.text else _by_id(deck, cards, faults)


def starter_decks(cards: Mapping[str, Card]) -> list[StarterDeck]:
    """The starter decks that can be made of these cards."""
    decks = [deck for deck in _starters().values() if not _lacking(deck, cards)]
    return [StarterDeck.FromString(deck.SerializeToString()) for deck in decks]


def _lacking(deck: StarterDeck, cards: Mapping[str, Card]) -> list[str]:
    """The names of its cards that a game does not have. Another card of the same id will not do."""
    meant = _built_in_cards()
    return [
        entry.name.en
        for entry in deck.cards
        if entry.id not in cards or not plays_alike(cards[entry.id], meant[entry.id])
    ]


@cache
def _built_in_cards() -> Mapping[str, Card]:
    return load_cards(built_in_packs())


@cache
def _starters() -> dict[str, StarterDeck]:
    folder = files("gyoji_domain.animals.cards") / "data" / "decks"
    cards = _built_in_cards()
    names, decks = Names(cards), {}
    for name, about in card_data("decks/starters.yaml").items():
        faults = Faults(f"{name}.txt")
        with noting(lambda _: None):  # They are not about the list that a player sent.
            listed = read_list((folder / faults.file).read_text("utf-8"), names, faults)
        decks[name] = StarterDeck(name=name, cards=_legal(listed, cards, 0, faults), **about)
    return decks


def _starter(name: str, cards: Mapping[str, Card]) -> StarterDeck:
    key = fold(name[:100])
    for deck in _starters().values():
        if key in map(fold, (deck.name, deck.title.en, deck.title.ja)):
            if lacking := _lacking(deck, cards):
                raise BadInput.saying(
                    en=f"The starter deck {quote(deck.name)} needs the built-in card "
                    f"{lacking[0]}. "
                    "This game is older than that card, or one of its packs has replaced it.",
                    ja=f"スターターデッキ{quote(deck.name)}には、"
                    f"組み込みのカード {lacking[0]} が必要です。"
                    "この対戦がそのカードより古いか、パックがそのカードを置き換えています。",
                )
            return deck
    starters = [deck.name for deck in starter_decks(cards)]
    problem = Text(
        en=f"There is no starter deck {quote(name)}. The choices are {', '.join(starters)}.",
        ja=f"スターターデッキ{quote(name)}はありません。選べるのは {', '.join(starters)} です。",
    )
    raise BadInput(fault_of(problem, suggestion=closest(name, starters)))


def _by_id(deck: Deck | StarterDeck, cards: Mapping[str, Card], faults: Faults) -> Tally:
    if len(deck.cards) > MAX_LINES:
        raise BadInput.saying(
            en=f"This deck has {len(deck.cards):,} entries: the limit is {MAX_LINES:,}.",
            ja=f"項目が{len(deck.cards):,}件あります。上限は{MAX_LINES:,}件です。",
        )
    listed, names = Tally(faults), cache(lambda: Names(cards))
    for index, entry in enumerate(deck.cards):
        card = cards.get(entry.id) or names().find(entry.id[:200])
        if card is None:
            listed.unplaced += entry.count
            problem = Text(
                en=f"There is no card with the id {quote(entry.id)}.",
                ja=f"IDが{quote(entry.id)}のカードはありません。",
            )
            meant = names().find(names().suggest(entry.id))
            faults.add(problem, field=f"cards[{index}].id", suggestion=meant.id if meant else "")
        elif not entry.count:
            missing = Text(en="The count is missing.", ja=f"{card.name.ja}の枚数がありません。")
            faults.add(missing, card=card.id, field=f"cards[{index}].count")
        else:
            listed.copies.append(Copies(card, entry.count, 0))
    return listed


def _legal(
    listed: Tally, cards: Mapping[str, Card], max_copies: int, faults: Faults
) -> list[DeckEntry]:
    counts: Counter[str] = Counter()
    last_line: dict[str, int] = {}
    for copies in listed.copies:
        counts[copies.card.id] += copies.number
        last_line[copies.card.id] = copies.line
    entries = []
    for card_id, count in sorted(counts.items()):
        card, problem = cards[card_id], None
        if card.token:
            problem = Text(
                en=f"{card.name.en} is a token, and no deck can hold one (A1.10).",
                ja=f"{card.name.ja}はトークンなので、デッキには入れられません（A1.10）。",
            )
        elif 0 < max_copies < count and card.kind != KIND_ENERGY:
            problem = Text(
                en=f"There are {count} of {card.name.en}; this game allows {max_copies} (A1.2).",
                ja=f"{card.name.ja}が{count}枚あります。"
                f"この対戦では{max_copies}枚までです（A1.2）。",
            )
        if problem:
            faults.add(problem, line=last_line[card_id], card=card_id)
        entries.append(DeckEntry(id=card_id, count=min(count, DECK_SIZE), name=card.name))
    if (total := listed.total) != DECK_SIZE:
        has = "1 card" if total == 1 else f"{total} cards"
        faults.add(
            Text(
                en=f"This deck has {has}, and a deck has exactly {DECK_SIZE} (A1.1).",
                ja=f"デッキが{total}枚です。ちょうど{DECK_SIZE}枚にしてください（A1.1）。",
            )
        )
    faults.raise_any()
    return entries
