"""The strangers' share of the store: of its unfinished games, and of its disk."""

from gyoji_service.server.errors import exhausted
from gyoji_service.server.settings import Limits
from gyoji_service.server.shares import Allowance, Party, one_part, strangers_half
from gyoji_service.server.storage.async_store import AsyncStore
from gyoji_service.store.read_models.index import Index

_DAY_SECONDS = 86_400
_BYTES_AT_ONCE = 16 * 2**20
_BYTES_OF_A_DISK_UNSEEN = 64 * 2**30
_LEAST_PART_BYTES = 2**20
_LEAST_BYTES_A_SECOND = 1024
"""However full the disk is, a club can play on."""


class StoreRoom:
    """It is asked only about what no host has made."""

    def __init__(self, async_store: AsyncStore, index: Index, limits: Limits) -> None:
        self._async_store = async_store
        self._index = index
        self._limits = limits
        self._games = Allowance(one_part(limits.games) / _DAY_SECONDS, one_part(limits.games))
        self._bytes = Allowance(1, _BYTES_AT_ONCE)
        self._bytes_of_play = Allowance(1, _BYTES_AT_ONCE)
        """Apart from the rest, so that a neighbour's disputes or packs never cost a move."""
        self._is_half_full = False

    async def measure(self) -> None:
        used, free = await self._async_store.run(self._async_store.store.database.size)
        disk = self._limits.disk_mib << 20 or (
            _BYTES_OF_A_DISK_UNSEEN if free is None else used + free
        )
        self._is_half_full, part = used >= strangers_half(disk), one_part(disk)
        self._bytes.per_second = max(_LEAST_BYTES_A_SECOND, part / _DAY_SECONDS)
        self._bytes.at_once = max(_LEAST_PART_BYTES, min(_BYTES_AT_ONCE, part))
        self._bytes_of_play.per_second = self._bytes.per_second
        self._bytes_of_play.at_once = max(_LEAST_PART_BYTES, part)

    def add_game(self, party: Party, *, hosted: bool) -> None:
        """Raises unless there is room for one more. The index's counts lag a moment behind."""
        limit, index = self._limits.games, self._index
        if index.unfinished_games >= limit:
            raise exhausted(
                "TOO_MANY_GAMES", f"This server has its {limit} unfinished games. Try later."
            )
        if not hosted and not (
            index.unfinished_anonymous_games < strangers_half(limit)
            and self._games.spend(party.name, 1)
        ):
            raise exhausted(
                "TOO_MANY_GAMES",
                f"Without a host key, one address can have {one_part(limit)} unfinished games here,"
                f" and all together {strangers_half(limit)}. Finish one, or use a host key.",
            )

    def end_game(self, party: Party) -> None:
        self._games.spend(party.name, -1)

    def add_bytes(self, party: Party, size: int, *, is_play: bool = False) -> None:
        """Raises unless they fit. Play goes on past half, or a clock could run out."""
        if self._is_half_full and not is_play:
            message = "The rest of this server's disk is kept for hosts' games. Tell its operator."
            raise exhausted("TOO_MUCH_STORED", message)
        if not (self._bytes_of_play if is_play else self._bytes).spend(party.name, size):
            message = "Your address has stored its share for now. Try later, or use a host key."
            raise exhausted("TOO_MUCH_STORED", message)
