"""Computer players. A bot is given its seat's view and a stream, and nothing else."""

from collections.abc import Sequence
from contextlib import suppress

from google.protobuf.message import Message

from gyoji_domain.bots import greedy, search
from gyoji_domain.bots.appraisal import appraisal_of
from gyoji_domain.bots.imagining import WAIT, ImaginedTable, Mind, Spent, after
from gyoji_domain.bots.trials import trials
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.numbers import any_of
from gyoji_domain.engine.rules import AnyRules

__all__ = ["BOTS", "check_bot", "choose", "interrupt"]

BOTS: tuple[str, ...] = ("random", "greedy", "search")

STEPS_A_MOVE = 150_000
STEPS_A_PLAYOUT = 40_000
"""What `search` gets on top, for each playout of its budget."""

_SHORT_PLAYOUTS_FOR_ONE = 4
_ROUNDS_SEARCHED = 2
_GREEDY_PLAYOUTS = 24


def check_bot(bot: str) -> None:
    if bot not in BOTS:
        raise BadInput(f'There is no bot "{bot}". The bots are {", ".join(BOTS)}.')


def choose(
    bot: str,
    rules: AnyRules,
    seat: int,
    view: Message,
    stream: Stream,
    playouts: int | None = None,
) -> Message:
    """A bare legal command for a seat that the game waits for. Copy it before changing it.

    `playouts` is the budget of `search`; None is the game's default. Give each move a stream of
    its own, or go on with the last one.
    """
    return _choose(bot, rules, seat, view, stream, playouts, ())


def interrupt(
    bot: str,
    rules: AnyRules,
    seat: int,
    view: Message,
    stream: Stream,
    playouts: int | None = None,
) -> Message | None:
    """As `choose`, for a seat that has moves but is not waited for. None lets the chance go."""
    move = _choose(bot, rules, seat, view, stream, playouts, (WAIT,))
    return None if move is WAIT else move


def _choose(
    bot: str,
    rules: AnyRules,
    seat: int,
    view: Message,
    stream: Stream,
    playouts: int | None,
    waiting: Sequence[Message],
) -> Message:
    check_bot(bot)
    appraisal = appraisal_of(rules)
    by_scores = appraisal.goes_by_scores and (rules.keeps_scores or trials(rules).is_soon_scored)
    if playouts is None:
        playouts = appraisal.playouts * (_SHORT_PLAYOUTS_FOR_ONE if by_scores else 1)
    steps = STEPS_A_MOVE + (STEPS_A_PLAYOUT * playouts if bot == "search" else 0)
    table = Mind(appraisal, view, stream, steps).imagine()
    if table.state.outcome or not (waiting or seat in rules.waiting_for(table.state)):
        raise BadInput(f"The game is not waiting for seat {seat}.")
    if bot == "random":
        return any_of([*rules.legal(table.state, seat), *waiting], stream)
    moves = [*greedy.options(table, seat), *waiting]
    if len(moves) == 1:
        return moves[0]
    if bot == "search":
        rounds = _ROUNDS_SEARCHED
    elif by_scores and not _any_scores_at_once(table, seat, moves):
        playouts, rounds = _GREEDY_PLAYOUTS, 0
    else:
        return greedy.ranked(table, seat, moves)[0]
    return search.best_move(table, seat, moves, playouts, rounds)


def _any_scores_at_once(table: ImaginedTable, seat: int, moves: Sequence[Message]) -> bool:
    """If none does, as when a card is led to a trick, even `greedy` must play on to judge them."""
    scores = table.rules.scores_so_far
    now = list(scores(table.state))
    with suppress(Spent):
        return any(list(scores(after(table, seat, move).state)) != now for move in moves)
    return True
