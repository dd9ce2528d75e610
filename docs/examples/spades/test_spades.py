from spades import Spades

from gyoji_testing import Conformance


class TestSpades(Conformance):
    rules = Spades
    games = 12
    public_fields = (
        *("trick", "played", "turn_seat", "deal", "passing"),
        *("players.bid", "players.tricks", "players.score"),
    )

    def disguise(self, position, viewer, rng):
        others = [p for seat, p in enumerate(position.players) if seat != viewer.seat]
        piles = [pile for player in others for pile in (player.hand, player.passed)]
        cards = [card for pile in piles for card in pile]
        rng.shuffle(cards)
        for pile in piles:
            pile[:] = [cards.pop() for _ in pile]
