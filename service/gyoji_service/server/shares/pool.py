"""Something that is held for a while and given back, such as streams or memory."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gyoji_service.server.shares.parties import Party, Standing, one_part, strangers_half


class Pool:
    def __init__(self, size: int, refusal: Callable[[], Exception]) -> None:
        self._size = size
        self._refusal = refusal
        self._held: Counter[Party] = Counter()
        self._uses: Counter[tuple[Party, object]] = Counter()
        self._by_all = self._by_strangers = 0

    def room_for(self, party: Party) -> int:
        is_official = party.standing is Standing.OFFICIAL
        own = strangers_half(self._size) if is_official else one_part(self._size)
        return min(own - self._held[party], self._room_beside_others(party))

    @contextmanager
    def holding(self, party: Party, amount: int = 1, shared: object = None) -> Iterator[None]:
        """Raises the refusal. A party's only holding may be larger than its part.

        Something `shared` counts once for a party, however often they hold it.
        """
        use = party, id(shared) if shared else object()
        if use not in self._uses:
            room = self.room_for(party) if party in self._held else self._room_beside_others(party)
            if amount > room:
                raise self._refusal()
            self._count(party, amount)
        self._uses[use] += 1
        try:
            yield
        finally:
            self._uses[use] -= 1
            if not self._uses[use]:
                del self._uses[use]
                self._count(party, -amount)

    def _room_beside_others(self, party: Party) -> int:
        room = self._size - self._by_all
        if party.is_a_stranger:
            return min(room, strangers_half(self._size) - self._by_strangers)
        return room

    def _count(self, party: Party, amount: int) -> None:
        self._by_all += amount
        self._by_strangers += amount * party.is_a_stranger
        self._held[party] += amount
        if not self._held[party]:
            del self._held[party]
