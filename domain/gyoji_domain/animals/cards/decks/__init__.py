"""Decks: the starters, and lists as people and spreadsheets write them."""

from gyoji_domain.animals.cards.decks.decks import advise, draft, read_deck, starter_decks
from gyoji_domain.animals.cards.decks.tally import DECK_SIZE

__all__ = ["DECK_SIZE", "advise", "draft", "read_deck", "starter_decks"]
