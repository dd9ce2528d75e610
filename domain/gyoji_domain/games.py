"""The installed games, and their rules bound to options and packs."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from threading import Lock

from cachetools import LRUCache, cached

from gyoji.api.v1.envelopes_pb2 import Options
from gyoji.api.v1.record_pb2 import Commit, Creation
from gyoji_domain.engine.boundary import guard, guarded
from gyoji_domain.engine.codec.envelopes import contents, kind_of, wrap
from gyoji_domain.engine.errors import BadInput, NotInstalled, TooNew
from gyoji_domain.engine.match.evolving import apply_commit
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.packages import InstalledGames, check_teams

MOST_BYTES_BOUND = 128 * 2**20
"""Of rules that are kept for the next game with the same options and packs."""

PackSource = Callable[[str], bytes]
"""Gives the compiled pack that has a hash."""


GAMES: Mapping[str, type[AnyRules]] = InstalledGames()
"""Each installed game's `Rules`, by kind."""


def game_named(kind: str | None, revision: int | None = None) -> type[AnyRules]:
    """A game's rules at a revision, by default the newest. Raises BadInput."""
    if kind is None or kind not in GAMES:
        raise BadInput(f"Name a kind of game: {' or '.join(GAMES)}.")
    return GAMES[kind] if revision is None else GAMES[kind].at_revision(revision)


def pack_hash(pack: bytes) -> str:
    return hashlib.sha256(pack).hexdigest()


def has_standard_cards(match: Match) -> bool:
    """Whether it pins just the built-in packs, of this release or of an earlier one."""
    built_in = tuple(map(pack_hash, match.rules.built_in_packs()))
    return tuple(match.creation.packs) in (built_in, *match.rules.earlier_packs)


def default_options(kind: str) -> Options:
    """Raises BadInput."""
    return wrap(Options(), game_named(kind).messages.Options())


def rules_for(options: Options, packs: Sequence[bytes], revision: int | None = None) -> AnyRules:
    """The rules with these options and exactly these packs, by default the newest.

    Raises BadInput.
    """
    return _bind(options.SerializeToString(deterministic=True), tuple(packs), revision)[0]


def guarded_rules(
    options: Options, packs: Sequence[bytes], revision: int | None = None
) -> AnyRules:
    """The same behind the boundary, as a server or a checker calls them."""
    return _bind(options.SerializeToString(deterministic=True), tuple(packs), revision)[1]


def pinned_game(creation: Creation) -> type[AnyRules]:
    """The game at the revision that it pinned. Raises TooNew, or BadInput if it names none."""
    if names_unknown_game(creation):
        raise _lacking(creation)
    return game_named(kind_of(creation.options), creation.revision)


def _lacking(creation: Creation) -> TooNew:
    if kind := kind_of(creation.options):
        return NotInstalled(
            f"The game {kind[:40]!r} is not installed here. Install its package.",
        )
    return TooNew("This Gyoji lacks that kind of game. Install the Gyoji that made it.")


def names_unknown_game(creation: Creation) -> bool:
    return bool(creation.options.ByteSize()) and kind_of(creation.options) not in GAMES


def new_match(creation: Creation, packs: PackSource) -> Match:
    """A match at version 0, ready for the commit that creates it."""
    revision = pinned_game(creation).revision
    pinned = list(map(packs, creation.packs))
    return Match(creation, guarded_rules(creation.options, pinned, revision))


def replay(commits: Iterable[Commit], packs: PackSource) -> Iterator[tuple[Match, Commit]]:
    """Fold commits from the first. It is one match that moves on: clone it to keep a version."""
    match = None
    for commit in commits:
        match = match or new_match(commit.action.create, packs)
        apply_commit(match, commit)
        yield match, commit


@cached(LRUCache(MOST_BYTES_BOUND, getsizeof=lambda both: both[1].memory_estimate()), lock=Lock())
def _bind(
    options: bytes, packs: tuple[bytes, ...], revision: int | None
) -> tuple[AnyRules, AnyRules]:
    envelope = Options.FromString(options)
    rules = guarded(game_named(kind_of(envelope), revision))(contents(envelope), packs)
    guarded(check_teams)(rules)
    return rules, guard(rules)
