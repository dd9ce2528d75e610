"""Checking a row against its game's hash chain, where a checksum does not settle the matter."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from heapq import nlargest
from operator import eq

from cachetools import LRUCache
from eventsourcing.persistence import Notification

from gyoji_domain.audit.chain import CHAIN_START
from gyoji_service.store.errors import Conflict, Damaged, Erased
from gyoji_service.store.games import Games
from gyoji_service.store.rows import COMMIT, Row, commit_of, decoded, ends_in_a_checksum
from gyoji_service.store.snapshot import need_link

_GAMES_REMEMBERED = 20_000
_GAMES_TRIED = 1000


class Chains:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._ends: LRUCache[tuple[str, int], tuple[bytes, bytes]] = LRUCache(_GAMES_REMEMBERED)
        """The seed and the hash of a game at a version."""

    def damage_in(self, page: Sequence[Notification]) -> Iterator[tuple[int, Damaged]]:
        """By position, among the rows of formats 1 and 2, which have no checksum."""
        for stored in page:
            if stored.topic == COMMIT and not ends_in_a_checksum(stored.state):
                try:
                    with suppress(Conflict, Erased):  # The log has changed since the page was read.
                        self._check(decoded(stored))
                except Damaged as damage:
                    yield stored.id, damage

    def owner_of(self, stray: Notification, games: Iterable[str]) -> str | None:
        """Which of these games a row comes next in, whose own game's id has changed."""
        likeness = {game: sum(map(eq, game, str(stray.originator_id))) for game in games}
        for game_id in nlargest(_GAMES_TRIED, likeness, likeness.__getitem__):
            with suppress(Conflict, Damaged, Erased):
                self._check(decoded(replace(stray, originator_id=game_id)))
                return game_id
        return None

    def _check(self, row: Row) -> None:
        game_id, version = row.originator_id, row.originator_version
        if version <= 1:
            creation = commit_of(row).action.create
            if creation.game_id != game_id:
                raise Damaged(game_id, version)
            seed, previous = creation.seed, CHAIN_START
        elif known := self._ends.pop((game_id, version - 1), None):
            seed, previous = known
        else:
            [first] = self._games.every_row(game_id, 0, 1)
            [last] = self._games.every_row(game_id, version - 2, version - 1)
            seed, previous = commit_of(first).action.create.seed, last.message.link.hash
        need_link(row, seed, previous)
        self._ends[game_id, version] = seed, row.message.link.hash
