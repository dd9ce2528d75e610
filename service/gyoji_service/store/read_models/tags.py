"""The keys by which a host finds its games.

A game is filed under each of its terms four times: alone, with its kind, with its status and with
both. So one term with any such filter is one range of one index, whatever a query planner guesses.
"""

import hashlib
from typing import NamedTuple

from gyoji.api.v1.lobby_service_pb2 import GameSummary
from gyoji_domain.engine.match.seeds import framed

Term = tuple[str, ...]
"""Something that is true of a game."""

ANY_GAME: Term = ()


def has_player(player_id: str) -> Term:
    return "player", player_id


def waits_for(player_id: str) -> Term:
    return "waits for", player_id


def has_label(name: str, value: str) -> Term:
    return "label", name, value


class Tag(NamedTuple):
    host: str
    term: Term
    kind: str = ""
    status: int = 0

    @property
    def key(self) -> str:
        parts = framed(self.host, self.kind, str(self.status), *self.term)
        return hashlib.sha256(parts).hexdigest()[:32]


def tags_of(host: str, game: GameSummary) -> set[Tag]:
    terms = [has_player(player_id) for player_id in game.player_ids if player_id]
    if not host:  # An imported game is in no list, but erasing a player must find it.
        return {Tag(host, term) for term in terms}
    terms += [ANY_GAME, *(has_label(*label) for label in game.labels.items())]
    if game.waiting_for:  # While play is stopped, an offer cannot be answered either.
        seats = {*game.waiting_for, *game.offer.waiting_for}
        terms += [
            waits_for(id_) for seat, id_ in enumerate(game.player_ids) if id_ and seat in seats
        ]
    return {
        Tag(host, term, kind, status)
        for term in terms
        for kind in ("", game.kind)
        for status in (0, game.status)
    }
