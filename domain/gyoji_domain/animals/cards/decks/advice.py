"""The energy that a deck needs, and the cards that would make it whole. None of this is a rule."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from gyoji.api.animals.v1.card_pb2 import KIND_ENERGY
from gyoji.api.common.v1.deck_pb2 import DeckNeed
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.animals.cards.decks.tally import DECK_SIZE
from gyoji_domain.animals.cards.definitions import Definition
from gyoji_domain.animals.cards.packs.words import COLOURS

Held = Counter[Definition]

USUAL_ENERGY = 22
"""The starter decks hold 21 to 23."""
_ANY = 0
_MOST_TRIMMED = 4 * DECK_SIZE
"""A larger deck is left as it is, which bounds the work."""
_LAST_RESORT = 0.0001
"""The weight of a card that no fitting starter deck has."""


class Budget:
    """What a deck's cards cost, and the energy that it has for them, by colour."""

    def __init__(self, deck: Held, cards: Mapping[str, Definition]) -> None:
        self.basic = {colour: cards[word.en] for colour, word in COLOURS.items()}
        self.held: Counter[int] = Counter()
        self.spent: Counter[int] = Counter()
        self.dearest: dict[int, Definition] = {}
        for card, count in deck.items():
            if card.kind == KIND_ENERGY:
                self.held[card.colour] += count
            elif card.cost:
                self.spent[card.paid_with] += count * card.cost
                if card.cost > self.most(card.paid_with):
                    self.dearest[card.paid_with] = card
        self.colours = [colour for colour in COLOURS if colour in self.spent]
        self.wanted = self._shared_out()

    def most(self, colour: int) -> int:
        return self.dearest[colour].cost if colour in self.dearest else 0

    def _shared_out(self) -> Counter[int]:
        """Each colour pays for its dearest card, and the rest goes by how much is spent in it."""
        weights = {c: self.spent[c] for c in self.colours} or self.held or dict.fromkeys(COLOURS, 1)
        wanted = Counter({colour: self.most(colour) for colour in weights})
        if not self.colours:  # Any colour will do, so whatever it has counts.
            wanted = self.held.copy()
        while wanted.total() < min(max(USUAL_ENERGY, self.most(_ANY)), DECK_SIZE):
            wanted[max(weights, key=lambda colour: weights[colour] / (wanted[colour] + 1))] += 1
        return wanted

    def needs(self) -> Iterator[DeckNeed]:
        for colour, energy in self.basic.items():
            if self.wanted[colour] or self.held[colour]:
                wanted, held = self.wanted[colour], self.held[colour]
                yield DeckNeed(id=energy.id, name=energy.card.name, wanted=wanted, held=held)

    def shortages(self) -> Iterator[Text]:
        """Where a card cannot be paid for, or the deck has under half of what it wants."""
        for colour in self.colours:
            name = self.basic[colour].card.name
            yield from self._shortage(colour, name, self.held[colour], self.wanted[colour])
        if not self.colours or self.most(_ANY) > max(map(self.most, self.colours)):
            name = Text(en="energy of any colour", ja="エナジー（どの色でも）")
            wanted = max(USUAL_ENERGY, self.most(_ANY))
            yield from self._shortage(_ANY, name, self.held.total(), wanted)

    def _shortage(self, colour: int, name: Text, held: int, wanted: int) -> Iterator[Text]:
        if held < self.most(colour):
            card = self.dearest[colour]
            en = f"This deck cannot pay for {card.names['en']}, which costs {card.cost}"
            ja = f"このデッキでは、コスト{card.cost}の{card.names['ja']}を使えません。"
        elif colour in self.dearest and 2 * held < wanted:
            en = "This deck will seldom be able to pay for its cards"
            ja = "このデッキでは、カードのコストをなかなか払えません。"
        else:
            return
        yield Text(
            en=f"{en}: it has {held or 'no'} {name.en}, and should have about {wanted}.",
            ja=f"{ja}{name.ja}が{held}枚です。{wanted}枚くらい入れましょう。",
        )


def filled(
    deck: Held, cards: Mapping[str, Definition], starters: Sequence[Held], max_copies: int
) -> Held:
    """A whole deck that pays for its cards. It keeps all that are allowed, if energy then fits."""
    limited = (card for card in deck if max_copies and card.kind != KIND_ENERGY)
    deck = deck - Counter({card: max(0, deck[card] - max_copies) for card in limited})
    whole = _topped_up(deck, cards, starters, max_copies)
    is_playable = whole.total() == DECK_SIZE and not any(Budget(whole, cards).shortages())
    if is_playable or deck.total() > _MOST_TRIMMED:
        return whole
    return _topped_up(_trimmed(deck, cards), cards, starters, max_copies)


def _trimmed(deck: Held, cards: Mapping[str, Definition]) -> Held:
    """With room for the energy that it lacks. Spare energy goes first, and then repeated cards."""
    budget = Budget(deck, cards)
    while deck.total() + (budget.wanted - budget.held).total() > DECK_SIZE:
        spare = budget.held - budget.wanted
        energy = [card for card in deck if card.kind == KIND_ENERGY and spare[card.colour]]
        others = [card for card in deck if card.kind != KIND_ENERGY]
        going = max(energy or others or deck, key=lambda card: (deck[card], card.cost))
        budget = Budget(deck := deck - Counter([going]), cards)
    return deck


def _topped_up(
    deck: Held, cards: Mapping[str, Definition], starters: Iterable[Held], max_copies: int
) -> Held:
    """The deck with all its own cards, the energy for them, and cards that this energy pays for."""
    deck, budget = deck.copy(), Budget(deck, cards)
    colours = budget.colours or budget.held
    model = _model({colour: budget.wanted[colour] for colour in colours}, cards, starters)
    while (room := DECK_SIZE - deck.total()) > 0:
        lacking = budget.wanted - budget.held
        allowed = [
            card
            for card in model
            if deck[card] < (max_copies or DECK_SIZE)
            and card.cost <= (budget.wanted[card.paid_with] if card.paid_with else USUAL_ENERGY)
        ]
        if allowed and room > lacking.total():
            deck[_likeliest(allowed, model, deck)] += 1
        else:
            deck[budget.basic[_scarcest(budget)]] += 1
        budget = Budget(deck, cards)
    return deck


def _model(
    shares: Mapping[int, int], cards: Mapping[str, Definition], starters: Iterable[Held]
) -> dict[Definition, float]:
    """The cards that these colours pay for, by how many the starters of each colour hold."""
    model = {
        card: _LAST_RESORT
        for card in cards.values()
        if card.kind != KIND_ENERGY and not card.token and card.paid_with in (_ANY, *shares)
    }
    by_colour: dict[int, Held] = defaultdict(Counter)
    for starter in starters:
        by_colour[max(card.paid_with for card in starter)] += starter
    for colour, share in (shares or {_ANY: 1}).items():
        for card in by_colour[colour].keys() & model.keys():
            model[card] += share * by_colour[colour][card] / by_colour[colour].total()
    return model


def _likeliest(allowed: list[Definition], model: dict[Definition, float], deck: Held) -> Definition:
    """The cost that the deck has least of beside the model, and then likewise the card."""
    curve: dict[int, float] = {}
    for card in allowed:
        curve[card.cost] = curve.get(card.cost, 0) + model[card]
    has = Counter(card.cost for card in deck.elements() if card.kind != KIND_ENERGY)
    cost = max(curve, key=lambda cost: curve[cost] / (has[cost] + 0.5))
    at_that_cost = (card for card in allowed if card.cost == cost)
    return max(at_that_cost, key=lambda card: model[card] / (deck[card] + 0.5))


def _scarcest(budget: Budget) -> int:
    """A colour in which some card cannot be paid for at all comes first."""
    held, wanted = budget.held, +budget.wanted
    return min(wanted, key=lambda c: (held[c] >= budget.most(c), held[c] / wanted[c]))
