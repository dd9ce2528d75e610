"""Something that is used up and grows back, such as calls a second."""

import time

from cachetools import LRUCache

_NAMES_REMEMBERED = 50_000


class Allowance:
    """For each name, the time at which all that it has used will have grown back."""

    def __init__(self, per_second: float, at_once: float) -> None:
        self.per_second, self.at_once = per_second, at_once
        self._whole_at: LRUCache[str, float] = LRUCache(_NAMES_REMEMBERED)

    def spend(self, name: str, amount: float) -> bool:
        """False, with nothing spent, if none is left. An amount below 0 gives some back."""
        now = time.monotonic()
        owed_seconds = max(0.0, self._whole_at.get(name, now) - now)
        if amount > 0 and owed_seconds * self.per_second > self.at_once - 1:
            return False
        self._whole_at[name] = now + owed_seconds + amount / self.per_second
        return True
