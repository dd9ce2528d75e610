"""Seeded random games, kept step by step for the suite to examine."""

import hashlib
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from runpy import run_path
from typing import Any

from google.protobuf.message import Message

from gyoji.api.common.v1.choice_pb2 import Choice, Choose
from gyoji.api.common.v1.deck_pb2 import DeckEntry
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.engine.chance import Chance
from gyoji_domain.engine.numbers import AnyNumber, spread_out
from gyoji_domain.engine.racing import may_interrupt
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.table import Fact, Table
from gyoji_domain.engine.viewer import ALL_SEEING, SPECTATOR, Viewer
from gyoji_domain.engine.voice import LANGUAGES, Voice
from gyoji_domain.packages import check_teams

Fingerprint = tuple[object, ...]


@dataclass(frozen=True)
class Setup:
    """One way to create a game: its rules, and each seat's deck as `read_deck` gave it."""

    rules: AnyRules
    decks: Sequence[Sequence[DeckEntry]] = ()

    def __post_init__(self) -> None:
        check_teams(self.rules)

    def started(self, key: bytes) -> Table[Any]:
        return self.dealt(self.empty_table(key))

    def empty_table(self, key: bytes) -> Table[Any]:
        return Table(self.rules, self.rules.new_state(), Chance(key))

    def dealt(self, table: Table[Any]) -> Table[Any]:
        with table:
            self.rules.start(table, self.decks or [[]] * self.rules.seats)
        return table


@dataclass
class PlayedMove:
    """A command, a clone of the table before it, and what came of it."""

    rules: AnyRules
    state: Any
    chance: Chance
    sequence: int
    seat: int
    command: Message
    before: Fingerprint
    """The live state's fingerprint at the time."""
    facts: list[Fact] = field(default_factory=list)
    after: Fingerprint = ()

    def table(self) -> Table[Any]:
        """A table of its own on which to go on from here."""
        return Table(self.rules, self.state.clone(), self.chance.clone(), self.sequence)


@dataclass
class Playout:
    setup: Setup
    table: Table[Any]
    opening: list[Fact]
    steps: list[PlayedMove]


def viewers(rules: AnyRules) -> list[Viewer]:
    """Everyone from whom something may be hidden."""
    return [*(Viewer(seat) for seat in range(rules.seats)), SPECTATOR]


def voices(rules: AnyRules, names: Sequence[str] = ()) -> list[Voice]:
    """A game that has a Japanese title is held to Japanese throughout."""
    has_japanese = getattr(rules, "title", Text()).ja
    return [Voice(language, names) for language in (LANGUAGES if has_japanese else ("en",))]


def frozen(message: Any) -> tuple[str, bytes]:
    return message.DESCRIPTOR.full_name, message.SerializeToString(deterministic=True)


def fingerprint(rules: AnyRules, state: Any) -> Fingerprint:
    """All that can be told about a state."""
    outcome = frozen(state.outcome) if state.outcome else None
    return frozen(rules.position(state)), frozen(rules.view(state, ALL_SEEING)), outcome


def whole(facts: Sequence[Fact]) -> list[tuple[object, ...]]:
    return [
        (f.sequence, frozen(f.event), f.rule, f.source, f.cause, [*map(frozen, f.rolls)])
        for f in facts
    ]


def table_at(rules: AnyRules, position: Any, chance: Chance) -> Table[Any]:
    """A new table that knows nothing but a position, as stored bytes."""
    stored = type(position).FromString(position.SerializeToString())
    rules.check_position(stored)
    table = Table(rules, rules.new_state(), chance)
    with table:
        rules.set_position(table, stored, "G3.3")
    return table


def any_answer(choice: Choice, rng: Random) -> Choose:
    """An answer that fits what the choice shows, listed or not."""
    pool = [candidate.id for candidate in choice.candidates for _ in range(candidate.copies)]
    return Choose(
        picks=rng.sample(pool, rng.randint(choice.minimum, min(choice.maximum, len(pool))))
    )


def moves_of(rules: AnyRules, state: Any, seat: int) -> list[Message]:
    """What `legal` lists, with each open number at its bounds and a few values between."""
    return list(spread_out(rules.legal(state, seat), 5))


def any_move(rules: AnyRules, state: Any, rng: Random) -> tuple[int, Message]:
    waiting = list(rules.waiting_for(state))
    assert waiting, "a running game waits for nobody"
    eager = may_interrupt(rules, state, waiting, range(rules.seats))
    seat = rng.choice(eager if eager and rng.random() < 0.25 else waiting)
    listed = rules.legal(state, seat)
    assert listed, f"seat {seat} is waited for but has no legal action"
    if rng.random() < 0.25 and (choice := rules.choice(state, seat, Voice())):
        answer = any_answer(choice, rng)
        if rules.check(state, seat, answer) is None:
            return seat, answer
    if isinstance(move := rng.choice(listed), AnyNumber):
        return seat, move.at(rng.randint(move.minimum, move.maximum))
    return seat, move


def play_out(setup: Setup, rng: Random, longest: int) -> Playout:
    rules, table = setup.rules, setup.started(rng.randbytes(32))
    playout = Playout(setup, table, table.facts.copy(), [])
    now = fingerprint(rules, table.state)
    while table.state.outcome is None and len(playout.steps) < longest:
        seat, command = any_move(rules, table.state, rng)
        state, chance, known = table.state.clone(), table.chance.clone(), len(table.facts)
        step = PlayedMove(rules, state, chance, table.sequence, seat, command, now)
        table.play(seat, command)
        step.facts = table.facts[known:]
        step.after = now = fingerprint(rules, table.state)
        playout.steps.append(step)
    return playout


def play_many(game: Any, count: int) -> list[Playout]:
    setups = list(game.setups())
    return [play_out(setups[n % len(setups)], Random(n), game.longest) for n in range(count)]


def digest(playouts: Sequence[Playout]) -> str:
    """One hash of the games' events, states, and legal actions in their order."""
    hashed = hashlib.sha256()
    for playout in playouts:
        hashed.update(repr(whole(playout.table.facts)).encode())
        for step in playout.steps:
            listed = [*map(frozen, moves_of(step.rules, step.state, step.seat))]
            hashed.update(repr((step.after, listed)).encode())
    return hashed.hexdigest()


def print_digest() -> None:
    """For another process, whose arguments are the file and the name of a plugged-in class."""
    _, file, name = sys.argv
    plugged_in = run_path(file)[name]()
    print(digest(play_many(plugged_in, min(plugged_in.games, plugged_in.games_per_hash_seed))))
