"""The games that installed packages offer, and why one is left out."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from inspect import isabstract
from typing import TYPE_CHECKING, Any

from google.protobuf.message import Message

from gyoji.api.common.v1.text_pb2 import Text
from gyoji.api.v1.envelopes_pb2 import Command, Options
from gyoji.api.v1.scenario_pb2 import ScenarioFile
from gyoji_domain.engine.boundary import RulesFailed, RulesOverran, guarded
from gyoji_domain.engine.codec.envelopes import contents, kind_of, member_for, wrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.rules import AnyRules, Rules
from gyoji_domain.engine.viewer import SPECTATOR

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "gyoji.games"
"""The entry points. Each has a kind of game as its name, and a subclass of `Rules` as its value."""

MOST_SEATS = 16

_MESSAGES = ("Command", "Event", "Options", "Position", "View")
_KIND = re.compile("[a-z][a-z0-9_]{0,31}")
# A kind is also a key of scenario files and of the commands in them.
_RESERVED = {"match", "game", "kind"}.union(
    ["other"],
    (f.name for m in (ScenarioFile, Command) for f in m.DESCRIPTOR.fields if f.number < 10),
)


class Unfit(Exception):
    """A package's game cannot be served."""


class InstalledGames(Mapping[str, type[AnyRules]]):
    """Imports a game when it is first wanted, so that a command pays only for its own."""

    def __init__(self) -> None:
        self._loaded: dict[str, type[AnyRules] | None] = {}

    def __getitem__(self, kind: str) -> type[AnyRules]:
        if kind not in self._loaded and kind in self._claims:
            self._loaded[kind] = self._load(kind)
        if game := self._loaded.get(kind):
            return game
        raise KeyError(kind)

    def __iter__(self) -> Iterator[str]:
        return (kind for kind in self._claims if kind in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    @cached_property
    def _claims(self) -> "dict[str, list[EntryPoint]]":
        """In the envelopes' order. Of two claims to a kind, Gyoji's or the first by name leads."""
        from importlib.metadata import entry_points  # Slow, and many commands need no game.

        def order(entry: "EntryPoint") -> tuple[int, bool, str]:
            return member_for(entry.name).number, _package(entry) != "gyoji", _package(entry)

        claims: dict[str, list[EntryPoint]] = {}
        for entry in sorted(entry_points(group=GROUP), key=order):
            claims.setdefault(entry.name, []).append(entry)
        return claims

    def _load(self, kind: str) -> type[AnyRules] | None:
        game, owner = None, ""
        for entry in self._claims[kind]:
            if game:
                _leave_out(entry, f"The package {owner} has taken that kind.")
            else:
                game, owner = _loaded(entry), _package(entry)
        return game


def _loaded(entry: "EntryPoint") -> type[AnyRules] | None:
    try:
        return _vetted(entry.name, entry)
    except (Exception, SystemExit) as error:
        _leave_out(entry, _why(error))
    return None


def _why(error: BaseException) -> str:
    if isinstance(error, RulesOverran):
        return "Its rules ran for too long as they were tried."
    if isinstance(error, RulesFailed) and error.__cause__:
        return _why(error.__cause__)
    return str(error) if isinstance(error, Unfit | BadInput) else f"{type(error).__name__}: {error}"


def _leave_out(entry: "EntryPoint", why: str) -> None:
    message = "The game %s of the package %s is left out. %s"
    logging.getLogger("gyoji").warning(message, entry.name, _package(entry), why)


def _vetted(kind: str, entry: "EntryPoint") -> type[AnyRules]:
    if not _KIND.fullmatch(kind) or kind in _RESERVED:
        raise Unfit("A kind is up to 32 small letters, digits and _, and no word of Gyoji's own.")
    game: Any = entry.load()
    if not (isinstance(game, type) and issubclass(game, Rules)):
        raise Unfit(f"{entry.value} is not a subclass of Rules.")
    if getattr(game, "id", kind) != kind:
        raise Unfit(f'Its `id` is "{game.id}", and must be the name of its entry point.')
    vet(game)
    return game


def vet(game: type[AnyRules]) -> None:
    """Try what a server does with every game as it starts, or lists them.

    Raises Unfit, BadInput or RulesFailed.
    """
    lacking = [name for name in ("id", "title", "messages") if getattr(game, name, None) is None]
    if lacking or isabstract(game):
        raise Unfit(f"It lacks {', '.join([*lacking, *sorted(game.__abstractmethods__)])}.")
    if not (isinstance(game.title, Text) and isinstance(game.summary, Text)):
        raise Unfit("Its `title` and `summary` must each be a Text.")
    _vet_messages(game)
    fewest, most = game.seat_range or (game.seats, game.seats)
    if not 1 <= fewest <= game.seats <= most <= MOST_SEATS:
        raise Unfit(f"It must have 1 to {MOST_SEATS} seats, and `seats` within any `seat_range`.")
    book = game.rule_book()
    cited = (*game.primer, game.concession_rule, game.timeout_rule)
    if unknown := [rule for rule in cited if rule not in book.rules]:
        raise Unfit(f"Its rule book lacks {', '.join(unknown)}.")
    guarded(_try_rules)(game, game.built_in_packs())


def _try_rules(game: type[AnyRules], packs: Sequence[bytes]) -> None:
    rules = game(None, packs)
    rules.starter_decks()
    check_teams(rules)
    state = rules.new_state()
    made = {
        "Options": rules.options,
        "View": rules.view(state, SPECTATOR),
        "Position": rules.position(state),
    }
    for name, message in made.items():
        if not isinstance(message, getattr(game.messages, name)):
            raise Unfit(f"It gives {type(message).__name__} where its {name} is due.")


def check_teams(rules: AnyRules) -> None:
    """Raises BadInput, since the teams can come of the options that a caller chose."""
    teams = rules.teams
    if isinstance(teams, Sequence) and all(isinstance(t, Sequence) and t for t in teams):
        seats = [seat for team in teams for seat in team]
        if not teams or (len(seats) == rules.seats and set(seats) == set(range(rules.seats))):
            return
    raise BadInput(
        f"The game {rules.id} cannot be played with these options: "
        f"its `teams` must be tuples of seats, with each of {rules.seats} seats in one."
    )


def _vet_messages(game: type[AnyRules]) -> None:
    messages = game.messages
    if lacking := [name for name in _MESSAGES if not hasattr(messages, name)]:
        raise Unfit(f"Its proto file lacks {', '.join(lacking)}.")
    file = messages.Options.DESCRIPTOR.file
    if not _travels_as(game.id, messages.Options()):
        raise Unfit(f"The package of its proto file must be {game.id}.v1, or end so.")
    if any(imported.name == "google/protobuf/any.proto" for imported in file.dependencies):
        raise Unfit("Its messages may not hold an Any, which no client could be sure to read.")
    for name in filter(partial(hasattr, messages), ("Command", "Event", "Amendment")):
        fields = getattr(messages, name).DESCRIPTOR.fields
        own = {
            f.message_type
            for f in fields
            if f.message_type and f.message_type.file.package == file.package
        }
        oneofs = {field.containing_oneof and field.containing_oneof.name for field in fields}
        if len(own) < len(fields) or oneofs != {"kind"}:
            raise Unfit(f"Its {name} must be one oneof, `kind`, of different messages of its own.")


def _travels_as(kind: str, options: Message) -> bool:
    envelope = wrap(Options(), options)
    with suppress(BadInput):
        return kind_of(envelope) == kind and contents(envelope) == options
    return False


def _package(entry: "EntryPoint") -> str:
    return entry.dist.name if entry.dist else entry.module
