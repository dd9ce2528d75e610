"""The verdicts on the games in a store, whose rows may be damaged."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from gyoji.api.v1.error_pb2 import Tombstone
from gyoji.api.v1.record_pb2 import Link
from gyoji_cli.auditing.revisions import CheckedGame, compare_under
from gyoji_cli.each_game import each_game
from gyoji_domain.audit.verify import verify_links
from gyoji_domain.engine.errors import TooNew
from gyoji_domain.engine.voice import Voice
from gyoji_service.store.errors import Damaged, Erased, StoreError, StoreUnavailable
from gyoji_service.store.store import Store

_UNDECODABLE = Link(commit=b"\xff")
"""Stands in for a damaged row, so that the verdict names its version."""


def stored_games(
    data: Path | None, db: str | None, under: int | None, voice: Voice
) -> Iterator[CheckedGame | Tombstone]:
    """Damage makes a game unsound. Raises StoreUnavailable if the database itself fails."""
    return each_game(data, db, partial(_check_some, under, voice), voice.say("Verifying", "検証中"))


def _check_some(
    under: int | None, voice: Voice, store: Store, games: dict[str, int]
) -> list[CheckedGame | Tombstone]:
    return [_check(store, game_id, length, under, voice) for game_id, length in games.items()]


def _check(
    store: Store, game_id: str, length: int, under: int | None, voice: Voice
) -> CheckedGame | Tombstone:
    try:
        links, has_checksums = _links(store, game_id)
    except Erased as gone:
        return gone.tombstone
    if len(links) < length and _UNDECODABLE not in links[-1:]:
        links.append(_UNDECODABLE)  # It has had a row that a server would not find.
    packs = partial(_pack, store)
    verdict = verify_links(game_id, links, packs, voice.language, reveal=True)
    is_sure = has_checksums or not verdict.sound
    if version := 0 if is_sure else _first_that_will_not_load(store, game_id):
        links = [*links[: version - 1], _UNDECODABLE]
        verdict = verify_links(game_id, links, packs, voice.language, reveal=True)
    return compare_under(verdict, links, packs, under, voice)


def _first_that_will_not_load(store: Store, game_id: str) -> int:
    """The version of a row whose commit is sound, but not what it says beside that. Or 0."""
    try:
        with suppress(Erased, TooNew):
            store.games.load(game_id)
    except Damaged as damage:
        return damage.version
    return 0


def _pack(store: Store, name: str) -> bytes:
    with _unless_damaged():
        return store.packs.get(name)
    raise LookupError(name)


def _links(store: Store, game_id: str) -> tuple[list[Link], bool]:
    """And whether their rows are in order and have checksums, which vouch for the rest of each."""
    with _unless_damaged():
        rows = store.log.rows(game_id)
        whole = (row.has_checksum and row.originator_version == n for n, row in enumerate(rows, 1))
        return [row.message.link for row in rows], all(whole)
    links: list[Link] = []
    with _unless_damaged(), suppress(Erased):  # No row may follow a tombstone.
        while rows := store.log.rows(game_id, after=len(links), upto=len(links) + 1):
            links.append(rows[0].message.link)
    return [*links, _UNDECODABLE], False


@contextmanager
def _unless_damaged() -> Iterator[None]:
    try:
        yield
    except (StoreUnavailable, Erased):
        raise
    except (StoreError, AttributeError):  # The second is a row of another kind.
        pass
