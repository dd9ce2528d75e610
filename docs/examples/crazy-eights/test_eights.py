from crazy_eights import CrazyEights

from gyoji_testing import Conformance


class TestEights(Conformance):
    rules = CrazyEights
    public_fields = ("discards", "suit", "turn", "has_drawn", "moves")

    def disguise(self, position, viewer, rng):
        """Deal again all the cards that this viewer cannot see."""
        hands = [p.hand for seat, p in enumerate(position.players) if seat != viewer.seat]
        cards = [card for pile in (position.stock, *hands) for card in pile]
        rng.shuffle(cards)
        for pile in (position.stock, *hands):
            pile[:] = [cards.pop() for _ in pile]
