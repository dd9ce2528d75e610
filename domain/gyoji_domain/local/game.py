"""A game in one process, and what one of its seats may see."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message

from gyoji.api.common.v1.choice_pb2 import Choice
from gyoji.api.common.v1.outcome_pb2 import GameEnded, Outcome
from gyoji.api.v1.envelopes_pb2 import Command
from gyoji_domain.engine.chance import Chance, Stream
from gyoji_domain.engine.codec.envelopes import unwrap, wrap
from gyoji_domain.engine.errors import BadInput, Refusal, Refused
from gyoji_domain.engine.match.actions.commands import handler_of_command
from gyoji_domain.engine.match.secrecy import redacted
from gyoji_domain.engine.numbers import AnyNumber, as_they_stand
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.table import Fact, Table, fold, laid_out
from gyoji_domain.engine.viewer import ALL_SEEING, SPECTATOR, Viewer
from gyoji_domain.engine.voice import Language, Voice
from gyoji_domain.local.origin import Origin


class LocalGame:
    """A game with all its secrets. Get one from `deal` or `step_through`.

    Moves, views and events are the game's own messages, without envelopes. A method that takes a
    seat for a move uses, if none is given, the first seat that the game waits for.
    """

    __slots__ = ("_origin", "_seen", "_table", "moves", "rules")

    def __init__(self, table: Table[Any], origin: Origin | None = None) -> None:
        self.rules: AnyRules = table.rules
        self.moves: list[tuple[int, Message]] = []
        """Each seat and move that has been applied."""
        self._table = table
        self._origin = origin
        self._seen: dict[Viewer, list[Message]] = {}

    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over."""
        outcome: Outcome | None = self._table.state.outcome
        return outcome

    @property
    def waiting_for(self) -> Sequence[int]:
        state = self._table.state
        return self.rules.waiting_for(state) if state.outcome is None else ()

    def legal(self, seat: int | None = None) -> Sequence[Message]:
        """A seat's moves. They may be shared with other calls, so copy one before changing it."""
        if self.outcome is not None:
            return ()
        return as_they_stand(self.rules.legal(self._table.state, self._mover(seat)))

    def numbers(self, seat: int | None = None) -> list[AnyNumber]:
        """Those of a seat's moves in which a number is left open, each with its bounds."""
        listed = () if self.outcome else self.rules.legal(self._table.state, self._mover(seat))
        return [entry for entry in listed if isinstance(entry, AnyNumber)]

    def label(self, move: Message, seat: int | None = None, language: Language = "en") -> str:
        state, voice = self._table.state, Voice(language)
        return self.rules.name_command(state, self._mover(seat), self._own(move), voice)

    def apply(self, move: Message, seat: int | None = None) -> None:
        """Make a move. Raises Refused or BadInput, and then nothing has changed."""
        move, seat = self._own(move), self._mover(seat)
        if self.outcome is not None:
            raise Refused(Refusal("GAME_OVER", "G1.3"))
        if refusal := self.rules.check(self._table.state, seat, move):
            raise Refused(refusal)
        self.moves.append((seat, move))
        self._table.play(seat, move)

    def view(self, seat: int | None = None, *, secrets: bool = False) -> Any:
        """The table as a seat sees it, or else a spectator. `secrets` shows everything."""
        return self.rules.view(self._table.state, self._viewer(seat, secrets))

    def events(self, seat: int | None = None, *, secrets: bool = False) -> Sequence[Message]:
        """What has happened in the game, with as much left out as `view` leaves out."""
        viewer = self._viewer(seat, secrets)
        seen = self._seen.setdefault(viewer, [])
        for fact in self._table.facts[len(seen) :]:
            if not isinstance(fact.event, GameEnded):  # Nothing follows that.
                seen.append(copy(redacted(self.rules, fact.event, viewer)))
        return tuple(seen)

    def position(self) -> Any:
        """The whole state, secrets included. `deal` can start from it."""
        return self.rules.position(self._table.state)

    def turn(self, seat: int | None = None) -> "Turn":
        """All that a seat may know, to hand to a bot."""
        table, seat = self._table, self._mover(seat)
        # A key of its own, since the table's would give away the shuffles.
        dice = Stream(table.chance.key, "turn", seat, table.sequence)
        return Turn(
            seat=seat,
            is_waited_for=seat in self.waiting_for,
            view=self.view(seat),
            legal=[copy(move) for move in self.legal(seat)],
            numbers=self.numbers(seat),
            choice=None if self.outcome else self.rules.choice(table.state, seat, Voice()),
            events=self.events(seat),
            rules=self.rules,
            stream=Stream(_key_from(dice), "bot"),
        )

    def clone(self) -> "LocalGame":
        """A copy that goes its own way. It has the same secrets, and the same luck to come."""
        table = self._table
        twin = LocalGame(
            Table(self.rules, table.state.clone(), table.chance.clone(), table.sequence),
            self._origin,
        )
        twin._table.facts, twin.moves = table.facts.copy(), self.moves.copy()
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        """It goes as its events, since a game's own state need not be picklable."""
        table = self._table
        history = table.facts, self.outcome, table.chance, table.sequence
        return _replayed, (self.rules, self._origin, self.moves, *history)

    def record(self, names: Sequence[str] = ()) -> bytes:
        """The game so far as a record file, with the players' names by seat. Raises BadInput."""
        if self._origin is None:
            raise BadInput(
                "Only a game that `deal` began has a record. Deal one from this one's position."
            )
        if names and (isinstance(names, str) or len(names) != self.rules.seats):
            raise BadInput(f"Give a list of {self.rules.seats} names, one for each seat.")
        return self._origin.record(names or [""] * self.rules.seats, self.moves)

    def _mover(self, seat: int | None) -> int:
        return next(iter(self.waiting_for), 0) if seat is None else self._checked(seat)

    def _viewer(self, seat: int | None, secrets: bool) -> Viewer:
        return ALL_SEEING if secrets else SPECTATOR if seat is None else Viewer(self._checked(seat))

    def _checked(self, seat: int) -> int:
        if seat not in range(self.rules.seats):
            raise BadInput(f"There is no seat {seat}. Seats go from 0 to {self.rules.seats - 1}.")
        return seat

    def _own(self, move: Message) -> Message:
        """A copy of one of this game's moves."""
        try:
            own = unwrap(command := wrap(Command(), move), self.rules.id)
        except (AttributeError, LookupError, BadInput):
            own = None
        if own is None or handler_of_command(command).label is not None:
            raise BadInput(f"A {type(move).__name__} is not a move of the game {self.rules.id}.")
        return own


def _replayed(
    rules: AnyRules,
    origin: Origin | None,
    moves: list[tuple[int, Message]],
    facts: list[Fact],
    outcome: Outcome | None,
    chance: Chance,
    sequence: int,
) -> LocalGame:
    state = fold(rules, rules.new_state(), (fact.event for fact in facts))
    table = Table(rules, state, chance.clone(), sequence)
    game = LocalGame(table, origin)
    state.outcome, table.facts, game.moves = outcome, facts.copy(), moves.copy()
    return game


@dataclass(frozen=True, slots=True)
class Turn:
    """What one seat may know when it is to move. Nothing here leads to the game's secrets."""

    seat: int
    is_waited_for: bool
    """If not, a move is an interrupt, and a bot may give None instead."""
    view: Any
    legal: list[Message]
    numbers: list[AnyNumber]
    """Those of `legal` in which a number is left open."""
    choice: Choice | None
    """The question that waits for the seat. It can have more answers than `legal` lists."""
    events: Sequence[Message]
    rules: AnyRules
    stream: Stream
    """Random numbers that are the same whenever the game is."""

    def imagine(self) -> LocalGame:
        """A game that looks the same from this seat. Each call makes up other secrets and luck."""
        key = _key_from(self.stream)
        return LocalGame(laid_out(self.rules, key, self.rules.imagine(self.view, self.stream)))


def _key_from(stream: Stream) -> bytes:
    return b"".join(stream.below(2**32).to_bytes(4) for _ in range(4))
