"""Playing one game of a plan, in place, with no server."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from google.protobuf.message import Message

from gyoji.api.common.v1.outcome_pb2 import Outcome
from gyoji_domain.bots import choose, interrupt
from gyoji_domain.bots.appraisal import Summary, appraisal_of
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.errors import BrokenInvariant
from gyoji_domain.engine.numbers import any_of
from gyoji_domain.engine.racing import in_any_order, independent_among, may_interrupt
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.table import Table
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.local import LocalGame
from gyoji_domain.local.origin import Origin
from gyoji_domain.playtest.own_bots import Bot, BotFailed, play_for
from gyoji_domain.playtest.plan import Plan

MOST_DECISIONS = 20_000
"""A game that takes more has stalled."""

Moves = list[tuple[int, Message]]


@dataclass(frozen=True, slots=True)
class Result:
    number: int
    outcome: Outcome
    decisions: int
    summary: Summary
    record: bytes = b""
    """If the plan saves this game."""


@dataclass(frozen=True, slots=True)
class Failure:
    """A game that did not reach its end: always a bug."""

    number: int
    kind: str
    """`crash`, `stall` or `invariant`."""
    message: str
    decisions: int


class Stalled(Exception):
    """The game cannot go on, or will not stop."""


def play(plan: Plan, rules: AnyRules, number: int, own: Mapping[int, Bot] = {}) -> Result | Failure:
    """`own` has the user's bots, by seat. Raises BotFailed."""
    moves: Moves = []
    try:
        game, table = dealt(plan, rules, number)
        moves = game.moves
        play_out(plan, number, game, table, own)
    except BotFailed:
        raise
    except Stalled as error:
        return Failure(number, "stall", str(error), len(moves))
    except BrokenInvariant as error:
        return Failure(number, "invariant", str(error), len(moves))
    except Exception as error:
        return Failure(number, "crash", f"{type(error).__name__}: {error}", len(moves))
    summary = appraisal_of(rules).summarise(table.facts)
    # Repeated fields are copied, since they cannot go to another process.
    summary = replace(summary, played=[list(cards) for cards in summary.played])
    record = game.record(plan.bots) if number in plan.saved else b""
    return Result(number, table.state.outcome, len(moves), summary, record)


def dealt(plan: Plan, rules: AnyRules, number: int) -> tuple[LocalGame, Table[Any]]:
    """The game, and its table, on which the built-in bots play without a check or a copy."""
    decks = [deck.cards if deck.name else () for deck in plan.pairing(number)]
    origin = Origin(rules, plan.packs, plan.seed_of(number), decks)
    table = origin.table()
    return LocalGame(table, origin), table


def play_out(
    plan: Plan, number: int, game: LocalGame, table: Table[Any], own: Mapping[int, Bot] = {}
) -> None:
    rules, moves, bots, check = game.rules, game.moves, plan.bots, plan.check
    streams = [Stream(table.chance.key, "bot", seat) for seat in range(rules.seats)]
    # Between two moves that the game waits for, each other seat has one chance to interrupt.
    may_race = rules.has_interrupts is not False and rules.seats > 1
    everyone: Sequence[int] = range(rules.seats) if may_race else ()
    unasked = everyone
    while len(moves) < MOST_DECISIONS:
        state = table.state
        if check:
            rules.check_invariants(state)
        if state.outcome is not None:
            return
        waiting = rules.waiting_for(state)
        if len(waiting) > 1 and len(independent_among(rules, state, waiting)) < len(waiting):
            waiting = in_any_order(waiting, table.sequence)
        if eager := unasked and may_interrupt(rules, state, waiting, unasked):
            seat = in_any_order(eager, table.sequence)[0]
            unasked = [other for other in unasked if other != seat]
        elif waiting and (legal := rules.legal(state, seat := waiting[0])):
            unasked = everyone
        else:
            raise Stalled("The game has not ended, and nobody has a move.")
        if seat in own:
            who = f"In game {number}, after {len(moves)} decisions, the bot {bots[seat]}"
            play_for(game, seat, own[seat], f"{who} at seat {seat}")
            continue
        move: Message | None
        # The legal moves are open to their seat, so these two need no view.
        if not eager and len(legal) == 1 and isinstance(legal[0], Message):
            move = legal[0]
        elif not eager and bots[seat] == "random":
            move = any_of(legal, streams[seat])
        else:
            view, think = rules.view(state, Viewer(seat)), interrupt if eager else choose
            move = think(bots[seat], rules, seat, view, streams[seat], plan.playouts)
        if move is None:
            continue
        moves.append((seat, move))
        if check and (refusal := rules.check(state, seat, move)):
            raise BrokenInvariant(f"A move that was offered is refused: {refusal.reason}.")
        table.play(seat, move)
    raise Stalled(f"The game has not ended after {MOST_DECISIONS:,} decisions.")
