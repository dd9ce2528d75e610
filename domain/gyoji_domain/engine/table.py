"""The table: the only way in which rules change a game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Generic, NoReturn, Self, TypeVar

from google.protobuf.message import Message

from gyoji.api.common.v1.outcome_pb2 import GameEnded, Outcome
from gyoji.api.common.v1.roll_pb2 import Roll
from gyoji.api.common.v1.table_pb2 import PositionReplaced, Shuffled
from gyoji_domain.engine.chance import Chance, Stream
from gyoji_domain.engine.codec import payloads
from gyoji_domain.engine.teams import Teams, shared_places, with_partners


class State:
    """What every game's state has. The engine sets `outcome`; setting a position clears it."""

    __slots__ = ("outcome",)

    outcome: Outcome | None

    def clone(self) -> Self:
        raise NotImplementedError


class PositionState(State):
    """The default state: a game's `Position`, whose fields it has as attributes."""

    __slots__ = ("_position",)

    _position: Message

    def __init__(self, position: Message) -> None:
        """The state takes the message over, and changes it in place."""
        self.replace_position(position)

    def replace_position(self, position: Message) -> None:
        self._position, self.outcome = position, None

    def copy_position(self) -> Any:
        twin = type(self._position)()
        twin.CopyFrom(self._position)
        return twin

    def clone(self) -> "PositionState":
        twin = PositionState(self.copy_position())
        twin.outcome = self.outcome
        return twin

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = getattr(self._position, name)
        # Coming here takes a failed look-up, which costs several times what this shortcut does.
        setattr(PositionState, name, property(attrgetter(f"_position.{name}")))
        return found

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("_position", "outcome"):
            super().__setattr__(name, value)
        else:
            setattr(self._position, name, value)


S = TypeVar("S", bound=State)


def apply_replacement(state: Any, replaced: PositionReplaced) -> None:
    """The engine applies this event itself, so a game's `evolve` never sees it."""
    state.replace_position(payloads.unpack(replaced.position, "Position"))


@dataclass(slots=True)
class Fact:
    """An event with its number and its grounds."""

    sequence: int
    event: Message
    rule: str
    source: str
    """The id of the card whose text did this, or "". Everyone sees it."""
    cause: int
    """The sequence of the event that led to this one, or 0 if the command did."""
    rolls: Sequence[Roll]


def fold(rules: Any, state: S, events: Iterable[Message]) -> S:
    """Apply events that were emitted on another table."""
    for event in events:
        if isinstance(event, GameEnded):
            state.outcome = event.outcome
        elif isinstance(event, PositionReplaced):
            apply_replacement(state, event)
        else:
            rules.evolve(state, event)
    return state


class GameOver(Exception):
    """Unwinds the rules, since nothing happens after the end."""


class Table(Generic[S]):
    """A game's state and chance, and the facts that have been emitted on it."""

    __slots__ = ("_evolve", "_rolls", "chance", "facts", "rules", "sequence", "state", "teams")

    def __init__(self, rules: Any, state: S, chance: Chance, sequence: int = 0) -> None:
        self.rules = rules
        """The game's `Rules`, which are written against this class and so cannot be named here."""
        self.state = state
        self.chance = chance
        self.sequence = sequence
        self.teams: Teams = rules.teams
        self.facts: list[Fact] = []
        self._evolve = rules.evolve
        self._rolls: tuple[Roll, ...] = ()

    def __enter__(self) -> Self:
        """Rules that may end the game run inside `with table:`."""
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        return kind is GameOver

    def play(self, seat: int, command: Message) -> None:
        """Decide, in place, a command that `check` has passed."""
        try:  # noqa: SIM105 (the hot path: a `try` costs nothing, a `with` two calls)
            self.rules.decide(self, seat, command)
        except GameOver:
            pass

    def emit(self, event: Message, rule: str, source: str = "", cause: int = 0) -> int:
        """Record an event, apply it at once and return its sequence. Never change it after."""
        self.sequence = sequence = self.sequence + 1
        self.facts.append(Fact(sequence, event, rule, source, cause, self._rolls))
        self._rolls = ()
        self._evolve(self.state, event)
        return sequence

    def note(self, event: Message, rule: str, source: str = "", cause: int = 0) -> int:
        """Record an event that is the engine's own, which a game's `evolve` never sees."""
        self.sequence += 1
        self.facts.append(Fact(self.sequence, event, rule, source, cause, ()))
        return self.sequence

    def replace_position(self, position: Message, rule: str, cause: int = 0) -> None:
        """Set a `PositionState` to another position, by an event that shows it to nobody."""
        replaced = PositionReplaced()
        payloads.pack(replaced.position, position)
        self.note(replaced, rule, cause=cause)
        self.facts[-1].rolls, self._rolls = self._rolls, ()
        apply_replacement(self.state, replaced)

    def end(
        self,
        reason: str,
        rule: str,
        *,
        winners: Iterable[int] = (),
        draw: bool = False,
        places: Sequence[int] = (),
        scores: Sequence[int] = (),
        source: str = "",
        cause: int = 0,
    ) -> NoReturn:
        """End the game. Whatever the rules were in the middle of does not happen.

        `places` and `scores` go by seat. With places and no winners, those in first place win.
        A winner's partners win too, and partners share the best of their places.
        """
        if any(len(each) != self.rules.seats for each in (places, scores) if each):
            raise ValueError(f"Give a place or a score for each of {self.rules.seats} seats.")
        winners = winners or [seat for seat, n in enumerate(places) if n == 1 and not draw]
        if self.teams:
            winners, places = with_partners(self.teams, winners), shared_places(self.teams, places)
        self.state.outcome = Outcome(
            winners=winners,
            draw=draw,
            places=places,
            scores=scores,
            reason=reason,
            rule=rule,
        )
        self.note(GameEnded(outcome=self.state.outcome), rule, source, cause)
        raise GameOver

    def shuffle(
        self, pile: str, card_ids: Iterable[str], rule: str, seat: int = 0, cause: int = 0
    ) -> int:
        """Shuffle some cards and emit `Shuffled`, which anyone can check without the game."""
        order = self.shuffled(card_ids, seat)
        return self.emit(
            Shuffled(seat=seat, pile=pile, size=len(order), order=order), rule, cause=cause
        )

    def shuffled(self, card_ids: Iterable[str], seat: int) -> list[str]:
        """Sort the cards and shuffle them. The next event must carry the result, as `order`."""
        cards = sorted(card_ids)
        count = self.chance.spend("shuffle", seat)
        self._rolls += (Roll(purpose="shuffle", seat=seat, count=count, size=len(cards)),)
        return Stream(self.chance.key, "shuffle", seat, count).shuffled(cards)

    def pick(self, size: int, purpose: str, seat: int = 0) -> int:
        """A random index below `size`. The next event must carry what came of it."""
        count = self.chance.spend(purpose, seat)
        picked = Stream(self.chance.key, purpose, seat, count).below(size)
        self._rolls += (Roll(purpose=purpose, seat=seat, count=count, size=size, picked=picked),)
        return picked


def dealt(rules: Any, key: bytes, decks: Sequence[Any], sequence: int = 0) -> Table[Any]:
    """A game that has just started, outside any match. `key` is that of its chance."""
    with Table(rules, rules.new_state(), Chance(key), sequence) as table:
        rules.start(table, decks)
    return table


def laid_out(rules: Any, key: bytes, position: Message, sequence: int = 0) -> Table[Any]:
    """Likewise, but from a position, which is not checked."""
    with Table(rules, rules.new_state(), Chance(key), sequence) as table:
        rules.set_position(table, position, "G1.6")
    return table
