"""Several seats that can move at once: independently, or in a race for the same table (G1.4)."""

from collections.abc import Iterable, Sequence
from typing import Any

from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.rules import AnyRules


def independent_among(rules: AnyRules, state: Any, waited: Sequence[int]) -> tuple[int, ...]:
    if len(waited) < 2:
        return ()
    return tuple(seat for seat in rules.moving_independently(state) if seat in waited)


def may_interrupt(
    rules: AnyRules, state: Any, waited: Sequence[int], seats: Iterable[int]
) -> list[int]:
    """Those of the seats that have a move, though the game does not wait for them."""
    if rules.has_interrupts is False:
        return []
    return [seat for seat in seats if seat not in waited and rules.legal(state, seat)]


def in_any_order(seats: Sequence[int], sequence: int) -> Sequence[int]:
    """Who is quickest among bots, so that the lowest seat does not win every race."""
    return Stream(b"", "race", 0, sequence).shuffled(seats) if len(seats) > 1 else seats
