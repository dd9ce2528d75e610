"""A cache of things that hold snapshots of games, bounded by the memory that they keep alive."""

from collections.abc import Hashable
from operator import itemgetter
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from gyoji_domain.engine.rules import AnyRules
from gyoji_service.store.snapshot import Snapshot

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class SizedCache(Generic[K, V]):
    def __init__(self, capacity: int, most: int = 2**30) -> None:
        # No entry counts for less than its share, so one bound holds their number and their size.
        self._share = max(1, capacity // most)
        self.entries: LRUCache[K, tuple[V, int]] = LRUCache(capacity, itemgetter(1))
        self._payers: WeakKeyDictionary[AnyRules, K] = WeakKeyDictionary()

    def get(self, key: K) -> V | None:
        entry = self.entries.get(key)
        return entry[0] if entry else None

    def renew(self, key: K, rules: AnyRules) -> bool:
        """Count an entry as just used. False if it or its rules' payer has gone."""
        return self._payers.get(rules) in self.entries and self.get(key) is not None

    def put(self, key: K, value: V, size: int, rules: AnyRules) -> None:
        """Games share their rules and cards, so those count once: with one entry that uses them."""
        payer = self._payers.get(rules, key)
        if payer == key or payer not in self.entries:
            self._payers[rules] = key
            size += rules.memory_estimate()
        self.entries[key] = value, min(max(size, self._share), int(self.entries.maxsize))


def footprint(snapshot: Snapshot) -> int:
    """About how much memory it takes once it is rendered, judged by the size of its position."""
    position = snapshot.match.rules.position(snapshot.match.state)
    return 8192 + 12 * (int(position.ByteSize()) + snapshot.commit.ByteSize())
