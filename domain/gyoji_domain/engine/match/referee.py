"""Turning an action into events. The server and `verify` both decide here."""

from collections.abc import Iterable

from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.engine.errors import BadInput, Refusal, Refused
from gyoji_domain.engine.limits import MAX_COMMIT_BYTES
from gyoji_domain.engine.match import clocks, evolving, leaving
from gyoji_domain.engine.match.actions import Handler, handler_of
from gyoji_domain.engine.match.match import Match, Past, take_effect
from gyoji_domain.engine.match.refusals import NO_SUCH_SEAT, WRONG_ACTOR
from gyoji_domain.engine.table import Fact, Table

_ADDED_BY_CHAINING = 1024


def decide(match: Match, commit: Commit, past: Past) -> None:
    """Complete a commit that has its time, actor and action, and move the match on in place.

    Raises Refused, which leaves the match as it was, or BadInput, which may not.
    """
    handler = handler_of(commit.action)
    if refusal := _check_actor(match, commit, handler) or _check(match, commit, handler, past):
        raise Refused(refusal)
    commit.version = match.version + 1
    commit.charged_ms = clocks.charge(match, commit.time_ms, commit.excused_ms)
    evolving.begin(match, commit, handler)
    # With fewer seats, one that goes out ends the game, and a move is spared this work.
    can_play_on = match.rules.seats > 2
    with Table(match.rules, match.state, match.chance, match.sequence) as table:
        table.teams = match.teams
        handler.decide(match, table, commit, past)
        if can_play_on:
            leaving.move_for_those_out(match, table)
    if can_play_on:
        leaving.place_those_out(match, table)
    if match.creation.keeps_scores:
        leaving.keep_the_scores(match, table)
    add_events(commit, table.facts)
    for fact, stored in zip(table.facts, commit.events, strict=True):
        if stored.HasField("match"):
            take_effect(fact.event, match)
    if commit.ByteSize() > MAX_COMMIT_BYTES - _ADDED_BY_CHAINING:
        raise BadInput(f"This would make a commit of more than {MAX_COMMIT_BYTES >> 20} MiB.")
    evolving.finish(match, commit, handler)


def add_events(commit: Commit, facts: Iterable[Fact]) -> None:
    for fact in facts:
        stored = commit.events.add(
            sequence=fact.sequence, rule=fact.rule, source=fact.source, cause=fact.cause
        )
        if fact.rolls:
            stored.rolls.extend(fact.rolls)
        wrap(stored, fact.event)


def lateness(match: Match, commit: Commit) -> Refusal | None:
    """Why a timeout must be recorded before this commit, if one is due at its time."""
    is_due = match.version and clocks.is_overdue(match, commit.time_ms, commit.excused_ms)
    if is_due and not commit.action.HasField("time_out"):
        return Refusal("TOO_LATE", clocks.lateness_rule(match))
    return None


def rewound_to(commit: Commit) -> int:
    """The first version that a decided commit takes back, by a rewind or by consent, or 0."""
    if commit.action.command.HasField("accept_offer") and len(commit.events) > 1:
        return commit.events[1].match.moves_taken_back.before_version
    return commit.action.remedy.rewind.before_version


def _check_actor(match: Match, commit: Commit, handler: Handler) -> Refusal | None:
    actor = commit.actor
    role = actor.WhichOneof("who")
    if role not in handler.roles or commit.action.HasField("create") != (match.version == 0):
        return WRONG_ACTOR
    if role == "host" and not (actor.host and actor.host == match.creation.host):
        return WRONG_ACTOR
    return NO_SUCH_SEAT if actor.seat >= match.rules.seats else None


def _check(match: Match, commit: Commit, handler: Handler, past: Past) -> Refusal | None:
    return lateness(match, commit) or handler.check(match, commit, past)
