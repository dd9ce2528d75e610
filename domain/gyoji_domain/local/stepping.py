"""Going through a record, one commit at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from google.protobuf.message import Message

from gyoji_domain.audit.replay import open_record
from gyoji_domain.engine.codec.envelopes import unwrap
from gyoji_domain.engine.table import Fact, Table
from gyoji_domain.games import replay
from gyoji_domain.local.game import LocalGame


@dataclass(frozen=True, slots=True)
class Step:
    version: int
    action: str
    """The field of the commit's `Action`, such as "command" or "remedy"."""
    seat: int | None
    """None if a judge, a host or the server acted."""
    move: Message | None
    """The command, if there was one. It can be a concession or an offer."""
    game: LocalGame
    """The game just afterwards. It is the caller's to keep, or to play on."""


def step_through(record: bytes) -> Iterator[Step]:
    """Each version of a record file from the deal on, taken at its word. Raises BadInput."""
    opened = open_record(record)
    facts: list[Fact] = []
    for match, commit in replay(opened.commits, opened.packs):
        rules, actor = match.rules, commit.actor
        for stored in commit.events:
            if not stored.HasField("match") and (event := unwrap(stored, rules.id)) is not None:
                facts.append(Fact(stored.sequence, event, stored.rule, "", stored.cause, ()))
        if match.started:
            table = Table(rules, match.state.clone(), match.chance.clone(), match.sequence)
            table.facts = facts.copy()
            yield Step(
                version=commit.version,
                action=commit.action.WhichOneof("kind") or "",
                seat=actor.seat if actor.HasField("seat") else None,
                move=unwrap(commit.action.command, rules.id),
                game=LocalGame(table),
            )
