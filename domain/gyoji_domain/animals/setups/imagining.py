"""Making up what a viewer cannot see."""

from collections import Counter
from collections.abc import Iterable, Mapping

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1.position_pb2 import Position
from gyoji.api.animals.v1.view_pb2 import PlayerView, View
from gyoji_domain.animals.cards.definitions import Definition
from gyoji_domain.engine.chance import Stream

_COLOURS = (pb.COLOUR_MEAT, pb.COLOUR_PLANT, pb.COLOUR_FISH)
_ENERGY_IN_FIVE = 2


class Imagination:
    def __init__(self, cards: Mapping[str, Definition], max_copies: int) -> None:
        self._cards, self._max_copies = cards, max_copies
        self._usable = [card for card in cards.values() if not card.token]
        self._pools: dict[frozenset[int], tuple[list[str], list[str]]] = {}

    def position(self, view: View, stream: Stream) -> Position:
        position = Position(turn=view.turn, turn_seat=view.turn_seat, next_id=view.next_id)
        for shown in view.players:
            hand, deck = [held.card for held in shown.hand], shown.deck_order[:]
            hand = hand or shown.known_cards[:]
            if not deck:
                unknown = shown.deck_list[:]
                for card in shown.deck_top:
                    unknown.remove(card)
                deck = [*shown.deck_top, *stream.shuffled(unknown)]
            if unseen := shown.hand_size + shown.deck_size - len(hand) - len(deck):
                made_up = self._make_up(shown, unseen, stream)
                if self._max_copies:
                    self._keep_to_the_limit(made_up, [*hand, *deck], shown, view, stream)
                held = shown.hand_size - len(hand)
                hand, deck = hand + made_up[:held], made_up[held:]
            position.players.add(
                life=shown.life,
                hand=hand,
                known_cards=shown.known_cards,
                deck=deck,
                seen_top=shown.seen_top,
                seen_bottom=shown.seen_bottom,
                animals=shown.animals,
                energy=shown.energy,
                equipment=shown.equipment,
                drop_zone=shown.drop_zone,
                excluded=shown.excluded,
                instant_energy=shown.ready_energy.instant,
                charged=shown.charged,
                attacked=shown.attacked,
                passed=shown.passed,
                may_redraw=shown.may_redraw,
                fallen=shown.fallen,
                protections=shown.protections,
            )
        for name in ("field", "playing", "pause"):
            if view.HasField(name):
                getattr(position, name).CopyFrom(getattr(view, name))
        return position

    def _make_up(self, shown: PlayerView, count: int, stream: Stream) -> list[str]:
        """Two in five are energy, one is like a card already seen, and all fit the colours seen."""
        seen = [self._cards[p.card] for p in (*shown.animals, *shown.energy, *shown.drop_zone)]
        colours = frozenset(card.colour or card.paid_with for card in seen) - {0}
        energy, others = self._pool(colours or frozenset({_COLOURS[stream.below(3)]}))
        again = [card.id for card in seen if card.kind != pb.KIND_ENERGY and not card.token]
        pools = [energy] * _ENERGY_IN_FIVE + [again or others, others, others]
        made_up = []
        for _ in range(count):
            place, which = divmod(stream.below(2**32), len(pools))
            made_up.append(pools[which][place % len(pools[which])])
        return made_up

    def _keep_to_the_limit(
        self, made_up: list[str], known: list[str], shown: PlayerView, view: View, stream: Stream
    ) -> None:
        """Swap each copy too many for another card that fits, or else for energy (A1.2)."""
        pieces = [*shown.animals, *shown.energy, *shown.equipment, *shown.drop_zone]
        pieces += [view.field, view.playing]  # They may be the other's, which only leaves room.
        copies = Counter([*known, *shown.excluded, *(piece.card for piece in pieces)])
        cards = [self._cards[card] for card in made_up]
        colours = frozenset(card.colour or card.paid_with for card in cards) - {0}
        energy, others = self._pool(colours or frozenset(_COLOURS))
        for place, card in enumerate(cards):
            if card.kind != pb.KIND_ENERGY and copies[card.id] >= self._max_copies:
                spare = [other for other in others if copies[other] < self._max_copies] or energy
                made_up[place] = spare[stream.below(len(spare))]
            copies[made_up[place]] += 1

    def _pool(self, colours: frozenset[int]) -> tuple[list[str], list[str]]:
        if colours not in self._pools:
            energy = (c for c in self._usable if c.colour in colours)
            others = (c for c in self._usable if not c.colour and c.paid_with in {0, *colours})
            self._pools[colours] = self._ids(energy), self._ids(others)
        return self._pools[colours]

    def _ids(self, cards: Iterable[Definition]) -> list[str]:
        return [card.id for card in list(cards) or self._usable]
