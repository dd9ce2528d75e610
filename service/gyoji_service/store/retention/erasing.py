"""Erasing games, while servers run. Everything here blocks."""

import time
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from gyoji.api.v1.error_pb2 import Tombstone
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED
from gyoji.store.v1.store_pb2 import Role, StoredTombstone
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.parsing import quote
from gyoji_service.store.errors import Conflict, Damaged, Erased, StoreError
from gyoji_service.store.read_models import erasures, queries, tallies
from gyoji_service.store.read_models.chains import Chains
from gyoji_service.store.read_models.index import Index, lock_progress
from gyoji_service.store.read_models.tags import Tag, has_player
from gyoji_service.store.rows import COMMIT, GAME_ID, REGISTRY, commit_of, decoded
from gyoji_service.store.store import Store

_RACE_SECONDS = 30
_NOTICE_SECONDS = 0.5
"""Twice the time in which a node looks at the end of the log."""


class GameEnd(NamedTuple):
    """How far a stored game has come. It takes no rules, so it is known for a damaged game too."""

    game_id: str
    version: int
    hash: bytes = b""
    in_play: bool = True
    """Unless it is known to be finished or imported."""


class Eraser:
    """Call `finish` after the last erasure, or after a run that was cut short."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._index = Index(store)
        self._erased_at = 0.0

    def games_of(self, player_id: str, host: str | None) -> list[str]:
        """Each host has ids of its own, so one that two hosts use needs the host's name."""
        self._index.catch_up()
        grants = (row.message.granted for row in self._store.log.rows(REGISTRY))
        # Imported games are indexed under no host.
        names = {"", *(grant.name for grant in grants if grant.role == Role.ROLE_HOST)}
        player = has_player(player_id)
        with self._store.database.transaction() as sql:
            tagged = {name: queries.games_tagged(sql, Tag(name, player)) for name in names}
        hosts = {
            game: name or self._first_host(game) for name in sorted(names) for game in tagged[name]
        }
        if host is None and len(users := sorted(set(hosts.values()))) > 1:
            raise BadInput(
                f"Several hosts use that player id: {', '.join(map(quote, users))}."
                " They may not mean the same person. Name one with --host."
            )
        return [game for game, name in hosts.items() if host in (None, name)]

    def end_of(self, game_id: str) -> GameEnd:
        """Raises BadInput if there is no such game, and Erased if there no longer is."""
        last = self._store.log.last_row(game_id) if GAME_ID.fullmatch(game_id) else None
        if last is None and GAME_ID.fullmatch(game_id) and self._known_length(game_id):
            return GameEnd(game_id, 0)
        if last is None:
            raise BadInput(f"There is no game {quote(game_id)} in this store.")
        if last.originator_version == 1 and (tombstone := self._store.log.tombstone(game_id)):
            raise Erased(tombstone)
        with suppress(Damaged):
            if last.topic == COMMIT:
                stored = decoded(last).message
                in_play = stored.status != GAME_STATUS_FINISHED and not stored.imported
                return GameEnd(game_id, last.originator_version, stored.link.hash, in_play)
        return GameEnd(game_id, last.originator_version)

    def erase(self, game_id: str, *, even_in_play: bool) -> Tombstone:
        """Wherever the game has got to. One that is already erased stays as it is."""
        self._take_back_strays(game_id)
        give_up = time.monotonic() + _RACE_SECONDS
        while time.monotonic() < give_up:
            try:
                end = self.end_of(game_id)
            except Erased as already:
                return already.tombstone
            if end.in_play and not even_in_play:
                raise BadInput(f"A judge has just resumed game {game_id}, so it was not erased.")
            with suppress(Conflict):
                return self.erase_at(end)
        raise StoreError(f"Game {game_id} kept moving on, and was not erased. Try again.")

    def erase_at(self, end: GameEnd) -> Tombstone:
        """Raises Conflict unless that is still the game's end."""
        position = self._store.log.last_position()
        self._index.catch_up()
        with self._store.database.transaction() as sql:
            if lock_progress(sql)[1] < position:
                raise Conflict("The read models are being rebuilt.")
            host, blanks = erasures.host_of(sql, end.game_id), erasures.blanks_for(sql, end.game_id)
        tombstone = Tombstone(game_id=end.game_id, version=end.version, chain_hash=end.hash)
        self._store.log.erase(StoredTombstone(tombstone=tombstone, host=host), blanks, end.hash)
        self._erased_at = time.monotonic()
        return tombstone

    def finish(self) -> None:
        """See the erased text out of the read models, the files and the nodes' caches."""
        self._index.catch_up()
        self._store.database.scrub()
        time.sleep(max(0, self._erased_at + _NOTICE_SECONDS - time.monotonic()))

    def _take_back_strays(self, game_id: str) -> None:
        """A row that the game lacks may still be in the log, under an id that has been damaged."""
        log, chains = self._store.log, Chains(self._store.games)
        held = {row.originator_version for row in log.stored_rows(game_id)}
        if len(held) >= max([self._known_length(game_id), *held]):
            return
        seen: Counter[object] = Counter()
        for row in log.scan():
            seen[stream := row.originator_id] += 1
            is_in_its_place = 1 < row.originator_version == seen[stream]
            if is_in_its_place or row.originator_version in held:
                continue
            if chains.owner_of(row, [game_id]):
                self._store.database.move_row(row.id, game_id)

    def _known_length(self, game_id: str) -> int:
        self._index.catch_up()
        with self._store.database.transaction() as sql:
            return tallies.lengths(sql, game_id)[game_id]

    def _first_host(self, game_id: str) -> str:
        """The name of an imported game's host, on the server where it was played."""
        with suppress(Damaged, Erased, IndexError):
            return commit_of(self._store.log.rows(game_id, upto=1)[0]).action.create.host
        return ""
