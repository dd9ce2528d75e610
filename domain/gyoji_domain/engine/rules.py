"""What a game implements: eight methods, and any others whose defaults it can better.

Commands, events and amendments are the bare messages from inside the game's oneofs (and the
shared `Choose`); the engine puts them into envelopes and takes them out. The engine also handles
conceding, offers and clocks, and calls `check`, `legal`, `choice`, `waiting_for` and `whose_turn`
only on a game that has started and not ended.
"""

import pickle
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from functools import cache, cached_property, lru_cache
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from google.protobuf.message import Message

from gyoji.api.common.v1.choice_pb2 import Choice, Choose
from gyoji.api.common.v1.deck_pb2 import Deck, DeckDraft, DeckEntry, StarterDeck
from gyoji.api.common.v1.text_pb2 import Text
from gyoji.api.v1.envelopes_pb2 import Catalog
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.choices import answers
from gyoji_domain.engine.default_words import spelt
from gyoji_domain.engine.errors import BadInput, BrokenInvariant, Refusal, TooNew
from gyoji_domain.engine.numbers import Listed, is_listed
from gyoji_domain.engine.rule_book import RuleBook, has_rule_book, load_rule_book
from gyoji_domain.engine.table import PositionState, S, Table
from gyoji_domain.engine.teams import Teams
from gyoji_domain.engine.view_scores import reader_of_scores
from gyoji_domain.engine.viewer import ALL_SEEING, SPECTATOR, Viewer
from gyoji_domain.engine.visibility import Visibility, public
from gyoji_domain.engine.voice import Voice

Position = TypeVar("Position", bound=Message)
View = TypeVar("View", bound=Message)


class Rules(ABC, Generic[S, Position, View]):
    """One game's rules, bound to a revision, options and packs. Immutable, so games share one."""

    id: ClassVar[str]
    """The kind of game, which is also the name of its entry point."""
    messages: ClassVar[Any]
    """The module that has its `Options`, `Command`, `Event`, `Position` and `View`."""
    title: ClassVar[Text]
    summary: ClassVar[Text] = Text()
    primer: ClassVar[Sequence[str]] = ()
    """The ids of the few rules that a newcomer needs, the goal first."""
    seats: int = 2
    """How many play. With a `seat_range`, the class has the default and `count_seats` the rest."""
    seat_range: ClassVar[tuple[int, int] | None] = None
    """The fewest and the most seats, if an option chooses."""
    seats_option: ClassVar[str] = "players"
    """The field of `Options` that chooses."""
    teams: Teams = ()
    """Tuples of partners' seats, with every seat in one. If options choose, `__init__` sets it."""
    has_interrupts: ClassVar[bool | None] = None
    """False says that bots need not look for interrupts, which saves asking `legal`.
    True makes a server's bots leave time for interrupts. With None, trial games decide that."""
    revision: ClassVar[int] = 1
    """Raised by any change to the events that a command gives. See `at_revision`."""
    concession_rule: ClassVar[str] = "G1.10"
    timeout_rule: ClassVar[str] = "G1.10"
    visibility: ClassVar[Visibility] = Visibility({})
    """Who sees which fields of each type of event. Whatever it leaves out is hidden."""
    pack_type: ClassVar[type[Message] | None] = None
    """The message that a compiled pack is, if the game has packs."""
    earlier_packs: ClassVar[Sequence[tuple[str, ...]]] = ()
    """For each earlier release, the hashes of its built-in packs."""
    added_details: ClassVar[Mapping[type[Message], Sequence[str]]] = {}
    """The fields of events that a revision added without changing what happens."""

    options: Message
    """The game's `Options`, with every default written out."""

    _arguments: tuple[tuple[Any, ...], dict[str, Any]]

    def __new__(cls, *args: Any, **named: Any) -> Self:
        rules = super().__new__(cls)
        rules._arguments = deepcopy((args, named))
        return rules

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process binds the rules afresh, so nothing that they hold need be picklable."""
        game = vars(type(self)).get("_newest", type(self))
        return _bound_again, (game, self.revision, pickle.dumps(self._arguments))

    def __init__(self, options: Any = None, packs: Sequence[bytes] | None = None) -> None:
        """No options means the defaults; no packs, the built-in ones. Raises BadInput."""
        self.options = self.messages.Options() if options is None else deepcopy(options)
        self.count_seats()

    def count_seats(self) -> None:
        """For `__init__`: set `seats` from `options`, or write the default. Raises BadInput."""
        if self.seat_range is None:
            return
        fewest, most = self.seat_range
        seats = getattr(self.options, self.seats_option) or type(self).seats
        if not fewest <= seats <= most:
            raise BadInput(
                f"The game {self.id} is for {fewest} to {most} players, "
                f"but the option `{self.seats_option}` is {seats}."
            )
        self.seats = seats
        setattr(self.options, self.seats_option, seats)

    @classmethod
    def at_revision(cls, revision: int) -> type[Self]:
        """These rules as they were: the same code, with a lower `revision` to branch on."""
        if not 1 <= revision <= cls.revision:
            lacking = f"This Gyoji has no revision {revision} of the game {cls.id}"
            if revision < 1:
                raise BadInput(f"{lacking}. Revisions count from 1.")
            raise TooNew(f"{lacking}: its newest is {cls.revision}. Install a newer Gyoji.")
        return cls if revision == cls.revision else _older(cls, revision)

    @classmethod
    def rule_book(cls) -> RuleBook:
        """The `rule_book.yaml` beside the game's module at this revision, then the house rules."""
        return _rule_book(package_of(cls), cls.revision)

    def revised_rules(self, event: Message, source: str) -> Sequence[str]:
        """Changed rules that shape an event which cites another, or refuse this command."""
        return ()

    def memory_estimate(self) -> int:
        """Roughly how many bytes these rules keep alive, for caches that are bounded by size.

        It is cheap and never changes. What several bindings share is counted in each.
        """
        return 2**18

    # Cards and decks

    @classmethod
    def built_in_packs(cls) -> Sequence[bytes]:
        """The compiled packs that every game of this kind pins."""
        return ()

    @classmethod
    def compile_pack(cls, source: bytes | str, file: str = "") -> bytes:
        """Check a pack as a designer saved it, and compile it. Raises BadInput."""
        raise BadInput(f"The game {cls.id} takes no card packs.")

    @classmethod
    def cards_in_pack(cls, pack: bytes) -> Sequence[str]:
        """The ids of a compiled pack's cards, by which a client tells what a deck needs."""
        return ()

    def catalog(self, card_ids: Sequence[str] | None = None) -> Message:
        """The game's `Catalog`. Its `cards`, all or those named, have `id`, `name` and `text`."""
        return Catalog()  # An empty envelope.

    replaced_cards: Sequence[Text] = ()
    """The names of the built-in cards that these rules' packs replace, for `__init__` to set."""

    def starter_decks(self) -> Sequence[StarterDeck]:
        """None, for a game to which players bring no deck."""
        return ()

    def read_deck(self, deck: Deck) -> list[DeckEntry]:
        """A legal deck as named entries, one a card, sorted by id. Raises BadInput."""
        if deck.ByteSize():
            raise BadInput(f"Players bring no deck to the game {self.id}. Leave it out.")
        return []

    def advise_on_deck(self, cards: Sequence[DeckEntry]) -> Iterable[Text]:
        """What a deck from `read_deck` lacks to play well. It refuses nothing."""
        return ()

    def draft_deck(self, deck: Deck) -> DeckDraft | None:
        """Help with a deck that may not be legal yet. Raises BadInput if it cannot be read."""
        return None

    # Playing

    def new_state(self) -> S:
        """The empty table, before `start`. It can be viewed. By default it is a `Position`.

        A game with a state of another class writes `position`, `check_position` and
        `set_position` too.
        """
        return cast(S, PositionState(self.messages.Position()))

    def clone_state(self, state: S) -> S:
        return state.clone()

    @abstractmethod
    def start(self, table: Table[S], decks: Sequence[Sequence[DeckEntry]]) -> None:
        """Set the game up, given each seat's deck from `read_deck`."""

    def check(self, state: S, seat: int, command: Message) -> Refusal | None:
        """Why the command is not allowed, if it is not. Changes nothing and draws nothing."""
        if is_listed(command, self.legal(state, seat)):
            return None
        if isinstance(command, Choose) and (choice := self.choice(state, seat, Voice())):
            copies = {candidate.id: candidate.copies for candidate in choice.candidates}
            if answers(command.picks, copies, choice.minimum, choice.maximum):
                return None
        return Refusal("NOT_LEGAL" if seat in self.waiting_for(state) else "NOT_YOUR_MOVE", "G1.9")

    @abstractmethod
    def decide(self, table: Table[S], seat: int, command: Message) -> None:
        """Carry out a command that `check` has passed. Never refuses."""

    @abstractmethod
    def evolve(self, state: S, event: Message) -> None:
        """Apply one event in place. Decides nothing, draws nothing, reads no card's ability."""

    @abstractmethod
    def waiting_for(self, state: S) -> Sequence[int]:
        """Whose move it is. Their clocks run. A move that `legal` gives another is an interrupt."""

    def moving_independently(self, state: S) -> Iterable[int]:
        """Of several seats that are waited for, those whose moves cannot affect each other's.

        Any other move is stale once the table has changed (G1.4).
        """
        return ()

    def scores_so_far(self, state: S) -> Sequence[int]:
        """Each seat's score as everyone may know it, for bots and for a game that is cut short.

        By default these are a spectator's view's `scores`, or the `score` of each of its `players`.
        """
        read = reader_of_scores(self.messages.View)
        scores = read(self.view(state, SPECTATOR)) if read else ()
        return scores if len(scores) == self.seats else ()

    def masks_scores(self, state: S) -> bool:
        """Whether the default `scores_so_far` reads a blank where the view hides a score."""
        if self._has_its_own_scores or not (read := reader_of_scores(self.messages.View)):
            return False
        return list(read(self.view(state, SPECTATOR))) != list(read(self.view(state, ALL_SEEING)))

    @cached_property
    def keeps_scores(self) -> bool:
        return self._has_its_own_scores or reader_of_scores(self.messages.View) is not None

    @property
    def _has_its_own_scores(self) -> bool:
        return type(self).scores_so_far is not Rules.scores_so_far

    def seat_out(self, table: Table[S], seat: int, cause: int) -> None:
        """A seat has gone out, and two or more are still in. Emit what follows, or end the game.

        If the game still waits for that seat, now or later, the referee moves for it at random.
        Whatever the game's outcome says, a seat that is out does not win and is placed last.
        """

    def eliminated(self, state: S) -> Iterable[int]:
        """The seats that these rules have knocked out for good, among more than two (G7.6)."""
        return ()

    def whose_turn(self, state: S) -> int | None:
        """For clocks that go by the turn: a turn ends when this changes.

        While it is None, each move is a turn of its own, with the choices that it raises. Override
        it if a seat can be asked something in another's turn.
        """
        waited_for = self.waiting_for(state)
        return waited_for[0] if len(waited_for) == 1 and self.seats > 1 else None

    def takes_no_turn(self, command: Message) -> bool:
        """Whether a move leaves the mover's turn running, though `whose_turn` is None."""
        return False

    @abstractmethod
    def legal(self, state: S, seat: int) -> Sequence[Listed]:
        """What `check` would accept, but for further answers to a choice or ways to pay.

        An `AnyNumber` stands for a move with any number between two bounds.
        The messages may be shared between calls: copy one before changing it.
        """

    def ways_to_pay(self, state: S, seat: int, command: Message) -> Iterable[Message]:
        """A command that `check` has passed, once for each way of paying its price."""
        return ()

    def check_invariants(self, state: S) -> None:
        """Raise BrokenInvariant if a state between two commands is impossible."""

    # Showing

    @abstractmethod
    def view(self, state: S, viewer: Viewer) -> View:
        """The table as that viewer may see it."""

    def redact(self, event: Message, viewer: Viewer) -> Message:
        """The event as that viewer may see it: see `Visibility`."""
        return self.visibility.redact(event, viewer)

    @cached_property
    def public_events(self) -> frozenset[type]:
        """The types of event that are known to be the same for every viewer."""
        declared = self.visibility.projections if type(self).redact is Rules.redact else {}
        return frozenset(kind for kind, projection in declared.items() if projection is public)

    def choice(self, state: S, seat: int, voice: Voice) -> Choice | None:
        """The choice that waits for that seat, if one does."""
        return None

    def describe(self, event: Message, voice: Voice) -> str:
        """A redacted event as a sentence."""

        def shows(field: str) -> bool:
            probe: Any = type(event)
            return bool(getattr(self.redact(probe(**{field: 1}), SPECTATOR), field))

        seat: Any = getattr(event, "seat", None)
        if type(seat) is int and shows("seat"):
            return f"{voice.player(seat)}: {spelt(event, voice, shows, leaving_out=['seat'])}"
        return spelt(event, voice, shows)

    def working(self, event: Message, voice: Voice) -> str:
        """The arithmetic behind a redacted event, if it has any."""
        return ""

    def labels(self, view: View, commands: Sequence[Message], voice: Voice) -> list[str]:
        """A name for each command, from its sender's view. A refused command gets one too."""
        return [spelt(command, voice) for command in commands]

    def warning(self, view: View, command: Message, voice: Voice) -> str:
        """What a person should agree to before making a legal move, from their own view."""
        return ""

    def caption_moves(
        self, state: S, seat: int, moves: Sequence[Message], voice: Voice, view: Callable[[], View]
    ) -> list[tuple[str, str]]:
        """The label and the warning of each of a seat's allowed moves. `view` gives that seat's.

        Override this and `name_command` to word moves with no view. Tell only what the seat knows.
        """
        has_words = (type(self).labels, type(self).warning) != (Rules.labels, Rules.warning)
        labels = self.labels(seen := view() if has_words else self.messages.View(), moves, voice)
        warnings = [self.warning(seen, move, voice) for move in moves]
        return list(zip(labels, warnings, strict=True))

    def name_command(self, state: S, seat: int, command: Message, voice: Voice) -> str:
        """The label of any command that a seat may send, a refused one too."""
        return self.labels(self.view(state, Viewer(seat)), [command], voice)[0]

    # Positions

    def position(self, state: S) -> Position:
        """The whole state but its outcome, secrets and any waiting choice included."""
        return cast(Position, cast(PositionState, state).copy_position())

    def check_position(self, position: Position) -> None:
        """Raise BadInput unless `set_position` can take this, whoever wrote it."""
        state = cast(S, PositionState(deepcopy(position)))
        try:
            self.check_invariants(state)
            for seat in range(self.seats):
                self.view(state, Viewer(seat))
            waiting = self.waiting_for(state)
            if not (waiting and all(s < self.seats and self.legal(state, s) for s in waiting)):
                raise BrokenInvariant("It must wait for a seat that has a move.")
        except Exception as error:
            why = error if isinstance(error, BrokenInvariant) else "Something is missing from it."
            raise BadInput(f"The game cannot go on from this position. {why}") from error

    def set_position(self, table: Table[S], position: Position, rule: str, cause: int = 0) -> None:
        """Replace the state, filling in what a hand-written position leaves out."""
        table.replace_position(position, rule, cause)

    @abstractmethod
    def imagine(self, view: View, stream: Stream) -> Position:
        """A position that gives this very view, with everything hidden from it made up."""

    @abstractmethod
    def reshuffle(self, table: Table[S], rule: str, cause: int) -> None:
        """Shuffle what is secret of every deck, as a rewind does."""

    def amend(self, table: Table[S], amendments: Sequence[Message], rule: str, cause: int) -> None:
        """Make a judge's changes, then let the rules act on the result. Raises BadInput.

        The game may have just ended: the engine has then cleared its outcome, and it goes on.
        """
        raise BadInput(f"The game {self.id} takes no amendments. Rewind it, or set its result.")


AnyRules = Rules[Any, Any, Any]


@cache
def package_of(game: type) -> str:
    """Where a game's rule book, scenarios and appraisal are. A subclass can share its base's."""
    modules = [sys.modules.get(base.__module__) for base in game.__mro__]
    packages = [getattr(module, "__package__", "") or "" for module in modules]
    own = packages[: packages.index(__package__)]
    return next(filter(has_rule_book, own), packages[0])


@cache
def _rule_book(package: str, revision: int) -> RuleBook:
    house = load_rule_book(__package__)
    return load_rule_book(package, revision) + house if has_rule_book(package) else house


@cache
def _older(game: type, revision: int) -> Any:
    members = {"revision": revision, "_newest": game, "__module__": game.__module__}
    return type(game.__name__, (game,), members)


@lru_cache(maxsize=8)
def _bound_again(game: type[AnyRules], revision: int, arguments: bytes) -> AnyRules:
    args, named = pickle.loads(arguments)
    return game.at_revision(revision)(*args, **named)
