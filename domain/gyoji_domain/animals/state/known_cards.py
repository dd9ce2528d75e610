"""What everyone knows of a hand (A1.11). It follows from open facts alone, never from the hand."""

from collections import Counter

from gyoji.api.animals.v1.card_pb2 import ZONE_HAND
from gyoji.api.animals.v1.event_pb2 import CardMoved
from gyoji_domain.animals.state.game import AnimalsState, Player

SINCE_REVISION = 2


def follow(state: AnimalsState, event: CardMoved) -> None:
    """Take in a move into a hand or out of it."""
    player = state.players[event.seat]
    if event.to_zone == ZONE_HAND:
        if not event.secret and state.revision >= SINCE_REVISION:
            player.known = tuple(sorted((*player.known, event.card)))
    elif event.secret:
        lose_sight(player, 1)
    elif event.card in player.known:
        # It may have been another copy, but nobody else can tell.
        player.known = tuple((Counter(player.known) - Counter([event.card])).elements())


def lose_sight(player: Player, unseen: int) -> None:
    """So many cards have left the hand unseen, and all may have been copies of any known one."""
    copies = Counter(player.known)
    player.known = tuple(card for card in copies for _ in range(copies[card] - unseen))
