"""The verdicts on the games in a store, whose rows may be damaged."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from rich.progress import track

from gyoji.api.v1.error_pb2 import Tombstone
from gyoji.api.v1.record_pb2 import Link, Receipt
from gyoji_cli.auditing import tombstones
from gyoji_cli.auditing.revisions import CheckedGame
from gyoji_cli.output import error_console
from gyoji_domain.audit.verify import verify_links
from gyoji_domain.engine.errors import BadInput, TooNew
from gyoji_domain.engine.voice import Voice
from gyoji_domain.parsing import quote
from gyoji_service.store import open_store
from gyoji_service.store.errors import Damaged, Erased, StoreError, StoreUnavailable
from gyoji_service.store.read_models.index import Index
from gyoji_service.store.rows import GAME_ID
from gyoji_service.store.store import Store

_UNDECODABLE = Link(commit=b"\xff")
"""Stands in for a damaged row, so that the verdict names its version."""


def stored_games(
    data: Path | None, db: str | None, voice: Voice, erased: list[Tombstone]
) -> Iterator[CheckedGame]:
    """Damage makes a game unsound, and erased games are added to `erased`.

    Raises StoreUnavailable if the database itself fails.
    """
    with open_store(data, db, create=False) as store:
        store.registry.need_founding()
        games, packs = store.games.row_counts(), partial(_pack, store)
        for damage in Index(store).games_cut_short(games):
            games[damage.stream] += 1
        title, quiet = voice.say("Verifying", "検証中"), not error_console.is_terminal
        for game in track(games, title, console=error_console, transient=True, disable=quiet):
            try:
                links = _links(store, game)
            except Erased as gone:
                erased.append(gone.tombstone)
                continue
            if len(links) < games[game] and _UNDECODABLE not in links[-1:]:
                links.append(_UNDECODABLE)  # It has had a row that a server would not find.
            verdict = verify_links(game, links, packs, voice.language, reveal=True)
            if verdict.sound and (version := _first_that_will_not_load(store, game)):
                links = [*links[: version - 1], _UNDECODABLE]
                verdict = verify_links(game, links, packs, voice.language, reveal=True)
            yield CheckedGame(verdict, links, packs)


def answers_to(
    receipts: Sequence[Receipt], data: Path | None, db: str | None, voice: Voice
) -> Iterator[tuple[int, str]]:
    """For each game of the receipts, which must have been erased, an exit status and words."""
    with open_store(data, db, create=False) as store:
        store.registry.need_founding()
        keys = {key.public_key for key in store.registry.keys}
        for game in dict.fromkeys(receipt.game_id for receipt in receipts):
            if tombstone := GAME_ID.fullmatch(game) and store.log.tombstone(game):
                kept = [receipt for receipt in receipts if receipt.game_id == game]
                yield tombstones.answer(tombstone, kept, keys, voice)
            else:
                raise BadInput(
                    f"Game {quote(game)} was not erased from this store, so --receipt is for its"
                    " record. Export the game first."
                )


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


def _links(store: Store, game_id: str) -> list[Link]:
    with _unless_damaged():
        return store.games.links(game_id)
    links: list[Link] = []
    with _unless_damaged(), suppress(Erased):  # No row may follow a tombstone.
        while rows := store.log.rows(game_id, after=len(links), upto=len(links) + 1):
            links.append(rows[0].message.link)
    return [*links, _UNDECODABLE]


@contextmanager
def _unless_damaged() -> Iterator[None]:
    try:
        yield
    except (StoreUnavailable, Erased):
        raise
    except (StoreError, AttributeError):  # The second is a row of another kind.
        pass
