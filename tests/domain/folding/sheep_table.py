"""A client's own table of sheep, kept by nothing but what the protos' comments say."""

from collections import Counter

from gyoji.api.sheep.v1.position_pb2 import PILE_DECK, PILE_DISCARD, PILE_HAND, PILE_REMOVED
from gyoji.api.sheep.v1.view_pb2 import View


class SheepTable:
    def __init__(self, catalog):
        self.sheep = {pile.rank: pile.count for pile in catalog.sheep}
        self.flock, self.face_down, self.enemy, self.question = [], [], 0, None
        self.hand, self.secret, self.buried, self.discard, self.removed = [], [], [], [], []

    def view(self, has_ended):
        enemy_cards = []
        for rank in sorted(self.sheep, reverse=True):
            enemy_cards += [rank] * ((self.enemy - sum(enemy_cards)) // rank)
        held = Counter(self.flock + self.face_down + enemy_cards)
        return View(
            flock=sorted(self.flock, reverse=True),
            face_down=sorted(self.face_down, reverse=True),
            enemy=self.enemy,
            enemy_cards=enemy_cards,
            stock=[{"rank": r, "count": n - held[r]} for r, n in sorted(self.sheep.items())],
            hand=self.hand,
            deck=sorted(self.secret + self.buried),
            buried=self.buried,
            discard=self.discard,
            removed=self.removed,
            question=None if has_ended else self.question,
        )

    def pile(self, pile):
        piles = {PILE_HAND: self.hand, PILE_DISCARD: self.discard, PILE_REMOVED: self.removed}
        return piles.get(pile, self.buried)

    def move(self, cards, origin, to):
        for card in cards:
            is_secret = origin == PILE_DECK and card in self.secret
            (self.secret if is_secret else self.pile(origin)).remove(card)
            self.pile(to).append(card)

    def exchange(self, lost=(), gained=()):
        for rank in lost:
            self.flock.remove(rank)
        self.flock += gained

    def take_in(self, kind, e):
        if kind in ("choice_made", "sheep_turned_up", "card_moved", "flock_set", "enemy_set"):
            self.question = None
        match kind:
            case "card_played" | "card_discarded":
                self.move([e.card_id], PILE_HAND, PILE_DISCARD)
            case "cards_drawn":
                self.move(e.card_ids, PILE_DECK, PILE_HAND)
            case "card_taken":
                self.move([e.card_id], PILE_DECK, PILE_HAND)
            case "cards_buried":
                self.move(e.card_ids, PILE_HAND, PILE_DECK)
            case "card_moved":
                self.move([e.card_id], e.from_pile, e.to_pile)
            case "deck_removed":
                self.move(e.card_ids, PILE_DECK, PILE_REMOVED)
            case "card_removed":
                pile = self.pile(e.from_pile)
                last = max(place for place, card in enumerate(pile) if card == e.card_id)
                self.removed.append(pile.pop(last))
            case "discards_returned":
                self.secret, self.discard = [*self.secret, *e.card_ids], []
            case "deck_shuffled":
                self.secret, self.buried = e.card_ids[:], self.buried if e.buried else []
            case "choice_asked":
                self.question = e.question
            case "sheep_gained":
                self.exchange(gained=e.ranks)
            case "sheep_lost":
                self.exchange(e.ranks)
            case "sheep_merged":
                self.exchange(e.ranks, [e.new_rank])
            case "sheep_promoted":
                self.exchange(e.ranks, e.new_ranks)
            case "sheep_sheltered":
                self.face_down.append(self.flock.pop(self.flock.index(e.rank)))
            case "sheep_turned_up":
                self.flock.append(self.face_down.pop(self.face_down.index(e.rank)))
            case "enemy_grew" | "enemy_set":
                self.enemy = e.enemy
            case "flock_set":
                self.flock, self.face_down = e.flock[:], e.face_down[:]
            case "position_set":
                for pile in ("flock", "face_down", "hand", "buried", "discard", "removed"):
                    setattr(self, pile, getattr(e.position, pile)[:])
                self.secret, self.enemy = e.deck_list[:], e.position.enemy
                self.question = e.position.question if e.position.HasField("question") else None
