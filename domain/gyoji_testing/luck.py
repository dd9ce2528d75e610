"""The same deal or move with slightly other luck, which only some viewers can notice."""

from collections.abc import Iterable
from random import Random
from typing import Any

from gyoji_domain.engine.table import Table


class NudgedTable(Table[Any]):
    """In one of the shuffles and picks to come, two cards change places or another is picked."""

    __slots__ = ("_rng", "_rolls_to_wait")

    def __init__(self, like: Table[Any], rolls: int, rng: Random) -> None:
        """It takes over a table, on which that many rolls are about to be made."""
        super().__init__(like.rules, like.state, like.chance, like.sequence)
        self._rng, self._rolls_to_wait = rng, rng.randrange(rolls)

    def shuffled(self, card_ids: Iterable[str], seat: int) -> list[str]:
        order = super().shuffled(card_ids, seat)
        if self._is_due() and len(order) > 1:
            one, other = self._rng.sample(range(len(order)), 2)
            order[one], order[other] = order[other], order[one]
        return order

    def pick(self, size: int, purpose: str, seat: int = 0) -> int:
        picked = super().pick(size, purpose, seat)
        return self._rng.randrange(size) if self._is_due() else picked

    def _is_due(self) -> bool:
        self._rolls_to_wait -= 1
        return self._rolls_to_wait == -1
