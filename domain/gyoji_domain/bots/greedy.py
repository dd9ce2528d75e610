"""Looking one move ahead: make each move on an imagined table, and score what comes of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import itemgetter

from google.protobuf.message import Message

from gyoji.api.common.v1.choice_pb2 import Choice, Choose
from gyoji_domain.bots.imagining import WAIT, ImaginedTable, Spent, after
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.voice import Voice

Scored = tuple[float, Message]

_WIN = 1e9
# A move must gain this much to beat passing, so a bounded score allows only so many in a turn.
_LEAST_GAIN = 0.01
# These bound the work, whatever a pack's cards ask.
_MOST_ANSWERS_COMPARED = 64
_MOST_STEPS_TO_SETTLE = 24
_MOST_ANSWERS_INVENTED = 120


def best_of(table: ImaginedTable, seat: int, moves: Sequence[Message], stream: Stream) -> Message:
    """The best of just these moves: for playouts, which invent no answers."""
    if len(moves) == 1:
        return moves[0]
    return max(_scored(table, seat, moves, stream), key=itemgetter(0))[1]


def options(table: ImaginedTable, seat: int) -> Sequence[Message]:
    """The moves that deserve a thought."""
    appraisal, moves = table.mind.appraisal, table.legal(seat)
    if len(moves) == 1:
        return moves
    instinct = appraisal.instinct(table.state, seat, moves)
    return appraisal.worth_trying(table.state, seat, moves) if instinct is None else (instinct,)


def ranked(table: ImaginedTable, seat: int, moves: Sequence[Message]) -> list[Message]:
    """The moves, best first, with any better answers that can be put together."""
    scored = _scored(table, seat, moves, table.mind.stream)
    with suppress(Spent):
        scored += _better_answers(table, seat, scored)
    return [move for _, move in sorted(scored, key=itemgetter(0), reverse=True)]


def _scored(
    table: ImaginedTable, seat: int, moves: Sequence[Message], stream: Stream
) -> list[Scored]:
    # Ties go to the earliest, so start anywhere.
    appraisal, start = table.mind.appraisal, stream.below(len(moves))
    scored: list[Scored] = []
    try:
        for move in (*moves[start:], *moves[:start]):
            scored.append((_score_of(table, seat, move), move))
    except Spent:
        # Passing must stay in the running, or the turn might never end.
        standing = appraisal.score(table.state, seat) + _LEAST_GAIN
        scored += [(standing, move) for move in moves if move is WAIT or appraisal.is_pass(move)]
    return scored or [(0.0, moves[start])]


def _score_of(table: ImaginedTable, seat: int, move: Message) -> float:
    appraisal = table.mind.appraisal
    if move is WAIT or not appraisal.is_pass(move):
        return _settle(after(table, seat, move), seat, _MOST_ANSWERS_COMPARED)
    if appraisal.unsettled(table.state):
        return _settle(after(table, seat, move), seat, 1) + _LEAST_GAIN
    return appraisal.score(table.state, seat) + _LEAST_GAIN


def _settle(table: ImaginedTable, seat: int, allowance: int) -> float:
    """The score once the move is over, with the seat's choices made well and all others idly."""
    state, rules, appraisal = table.state, table.rules, table.mind.appraisal
    for _ in range(_MOST_STEPS_TO_SETTLE):
        if state.outcome is not None or not appraisal.unsettled(state):
            break
        mover = rules.waiting_for(state)[0]
        moves = options(table, mover)
        idle = next(filter(appraisal.is_pass, moves), None)
        if idle is None and mover == seat and len(moves) > 1 and allowance > 1:
            moves = moves[:allowance]
            share = allowance // len(moves)
            return max(_settle(after(table, seat, m), seat, share) for m in moves)
        table.play(mover, moves[0] if idle is None else idle)
        state = table.state
    if state.outcome is None:
        return appraisal.score(state, seat)
    # A draw is worth having only where the game looks bad.
    return (2 * appraisal.odds(state, seat) - 1) * _WIN


def _better_answers(table: ImaginedTable, seat: int, listed: Sequence[Scored]) -> list[Scored]:
    """Climb from the best listed answer, changing a pick at a time."""
    answers = [(score, move) for score, move in listed if isinstance(move, Choose)]
    if not any(len(answer.picks) > 1 for _, answer in answers):
        return []
    choice = table.rules.choice(table.state, seat, Voice())
    if choice is None:
        return []
    arrange = list if choice.ordered else sorted
    seen = {tuple(arrange(answer.picks)) for _, answer in answers}
    limit = len(seen) + _MOST_ANSWERS_INVENTED
    best_score, best = max(answers, key=itemgetter(0))
    found: list[Scored] = []
    start = None
    while best is not start:
        start = best
        for picks in (tuple(arrange(picks)) for picks in nearby(start.picks, choice)):
            if picks in seen or len(seen) >= limit:
                continue
            seen.add(picks)
            answer = Choose(picks=picks)
            if table.rules.check(table.state, seat, answer) is None:
                score = _score_of(table, seat, answer)
                if score > best_score:
                    best_score, best = score, answer
                    found.append((score, answer))
    return found


def nearby(picks: Sequence[str], choice: Choice) -> Iterator[tuple[str, ...]]:
    """The answers that have one pick more, one fewer, or one changed."""
    taken = Counter(picks)
    spare = [each.id for each in choice.candidates if taken[each.id] < each.copies]
    if len(picks) < choice.maximum:
        yield from ((*picks, extra) for extra in spare)
    for pick in taken:
        rest = list(picks)
        rest.remove(pick)
        if len(rest) >= choice.minimum:
            yield tuple(rest)
        yield from ((*rest, other) for other in spare if other != pick)
