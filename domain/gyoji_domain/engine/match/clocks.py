"""Time limits. Time is only ever a number that the caller or a commit supplies."""

from gyoji.api.v1.game_pb2 import GAME_STATUS_WAITING
from gyoji_domain.engine.match.match import Match


def time_left(match: Match) -> int | None:
    """What the first clock to run out had at the last commit. None if no clock runs."""
    if match.imported:
        return None
    if match.wait_ms is not None and match.status == GAME_STATUS_WAITING:
        return None if match.paused and can_put_off_the_wait(match) else match.wait_ms
    if match.paused or not (match.banks_ms and match.waiting_for):
        return None
    return min(time_of(match, seat) for seat in match.waiting_for)


def can_put_off_the_wait(match: Match) -> bool:
    is_waiting = match.wait_ms is not None and match.status == GAME_STATUS_WAITING
    return is_waiting and (match.revealing or match.creation.wait_can_be_put_off)


def time_of(match: Match, seat: int) -> int:
    """How long a seat can take: its bank, or less if its turn's limit comes first."""
    bank, turn = match.banks_ms[seat], turn_left(match)
    return min(bank, turn[seat]) if turn else bank


def turn_left(match: Match) -> list[int]:
    """What each seat has left of the turn limit, if there is one."""
    if match.turn is None or not (limit_ms := match.creation.clock.turn_limit.ToMilliseconds()):
        return []
    return [limit_ms - used for used in match.turn.used_ms]


def lateness_rule(match: Match) -> str:
    """The rule of the time limit that runs out first."""
    if not match.started:
        return "G6.4" if match.revealing else "G1.5" if match.wait_ms is None else "G1.8"
    left = time_left(match)
    is_a_bank = any(match.banks_ms[seat] == left for seat in match.waiting_for)
    return match.rules.timeout_rule if is_a_bank else "G2.3"


def banks_back_at(then: Match, now: Match) -> list[int]:
    """The banks on going back to an earlier version. Time given since is kept (G2.6)."""
    seats = zip(then.banks_ms, then.added_ms, now.added_ms, strict=True)
    return [bank + added - added_then for bank, added_then, added in seats]


def charge(match: Match, now_ms: int, excused_ms: int) -> int:
    """What each running clock has used since the last commit. They stop when one runs out."""
    left = time_left(match)
    return 0 if left is None else max(0, min(left, now_ms - match.time_ms - excused_ms))


def run(match: Match, charged_ms: int, mover: int | None) -> None:
    """Take a commit's charge off the clocks that ran. `mover` has moved as the game wanted."""
    if match.wait_ms is not None and not match.started:
        match.wait_ms -= charged_ms
    if match.banks_ms:
        for seat in match.waiting_for:
            match.credit(seat, -charged_ms)
        match.turn = match.turn and match.turn.charged(match.waiting_for, charged_ms)
        if mover is not None and not match.creation.clock.increment_per_turn:
            pay_increment(match, mover)


def pay_increment(match: Match, seat: int) -> None:
    match.credit(seat, match.creation.clock.increment.ToMilliseconds())


def deadline(match: Match, excused_ms: int = 0) -> int | None:
    """When the game expires or a clock runs out, if nothing happens first."""
    if (left := time_left(match)) is not None:
        return match.time_ms + excused_ms + left
    expires = match.status == GAME_STATUS_WAITING and match.wait_ms is None and not match.revealing
    return (match.creation.expires_ms or None) if expires else None


def is_overdue(match: Match, now_ms: int, excused_ms: int) -> bool:
    due = deadline(match, excused_ms)
    return due is not None and now_ms >= due
