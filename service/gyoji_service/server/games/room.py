"""The strangers' share of the store: of its unfinished games, its packs and its disk."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import lru_cache

from gyoji_service.server.errors import exhausted
from gyoji_service.server.settings import Limits
from gyoji_service.server.shares import Allowance, Party, one_part, strangers_half
from gyoji_service.server.storage.async_store import PATIENCE_SECONDS, AsyncStore
from gyoji_service.server.storage.read_models import ReadModels
from gyoji_service.store.keys import Keys
from gyoji_service.store.read_models import tallies
from gyoji_service.store.read_models.tallies import EVERYONE, STRANGERS, Held, Holding

_DAY_SECONDS = 86_400
_BYTES_AT_ONCE = 16 * 2**20
_BYTES_OF_A_DISK_UNSEEN = 64 * 2**30
_LEAST_PART_BYTES = 2**20
_LEAST_BYTES_A_SECOND = 1024
_FULLEST_FOR_PLAY, _FULLEST_FOR_THE_REST = 0.9, 0.5
"""The parts of the disk at which all strangers stop."""
_PAYER_BYTES = 2
"""Enough to tell strangers apart, and too few to give an address away."""
_NEGLIGIBLE = 64
"""Holdings under this fraction of a part are not kept in memory."""


class StoreRoom:
    """What each holds comes from the log, so it is the same on every node and after a restart."""

    def __init__(
        self, async_store: AsyncStore, read_models: ReadModels, keys: Keys, limits: Limits
    ) -> None:
        self._async_store = async_store
        self._read_models = read_models
        self._keys = keys
        self._limits = limits
        self._parts = {
            Held.GAMES: one_part(limits.games),
            Held.PACKS: one_part(limits.anonymous_pack_mib) << 20,
            Held.BYTES: _LEAST_PART_BYTES,
        }
        self._held: Counter[Holding] = Counter()
        self._since_the_count: Counter[Holding] = Counter()
        self._unsaved: Counter[Holding] = Counter()
        self._counting = asyncio.Lock()
        self._counted_at = 0.0
        self._pace = Allowance(1, _BYTES_AT_ONCE)
        """Of all but play, so that a neighbour's disputes or packs never cost a move."""
        self._fullness = 0.0
        self.payer = lru_cache(4096)(self._payer)

    async def measure(self) -> None:
        used, free = await self._async_store.run(self._async_store.store.database.size)
        disk = self._limits.disk_mib << 20 or (
            _BYTES_OF_A_DISK_UNSEEN if free is None else used + free
        )
        self._fullness = used / disk
        self._parts[Held.BYTES] = part = max(_LEAST_PART_BYTES, one_part(disk))
        self._pace.per_second = max(_LEAST_BYTES_A_SECOND, part / _DAY_SECONDS)
        self._pace.at_once = min(_BYTES_AT_ONCE, part)

    async def count(self) -> None:
        """Learn what has ended or been erased, and what other nodes have let in."""
        asked = time.monotonic()
        with suppress(TimeoutError):  # The read models are being rebuilt.
            async with asyncio.timeout(PATIENCE_SECONDS), self._counting:
                if self._counted_at <= asked:
                    began, self._since_the_count = time.monotonic(), Counter()
                    await self._read_models.catch_up()
                    least = {what: part // _NEGLIGIBLE for what, part in self._parts.items()}
                    self._held = await self._read_models.query(tallies.holdings, least)
                    self._held.update(self._since_the_count)
                    self._counted_at = began

    @asynccontextmanager
    async def adding_game(self, payer: int, *, hosted: bool) -> AsyncIterator[None]:
        """Keeps a place while the game is saved. Raises if there is none."""
        holders = tallies.holders_of_a_game(payer, hosted=hosted)
        if not hosted:
            await self._need_a_count()
        if self._lack_of_room(holders):
            await self.count()
        if lack := self._lack_of_room(holders):
            raise exhausted("TOO_MANY_GAMES", lack)
        with self._reserving(Counter(holders)):
            yield

    def add_bytes(self, payer: int, size: int, *, is_play: bool) -> None:
        """Raises unless they fit. Play has more room, or a clock could run out."""
        holding = Holding(Held.BYTES, payer)
        if self._held[holding] >= self._parts[Held.BYTES] * (2 if is_play else 1):
            raise exhausted(
                "TOO_MUCH_STORED",
                "Games from your address take their share of this server's disk. Use a host key,"
                " or ask its operator to archive some.",
            )
        if is_play:
            self._need_less_full_than(_FULLEST_FOR_PLAY)
        else:
            self._keep_pace(payer, size)
        self._add(holding, size)

    @asynccontextmanager
    async def adding_pack(self, payer: int, size: int) -> AsyncIterator[None]:
        """Keeps room while a stranger's pack is saved. Raises if there is none."""
        await self._need_a_count()
        self._keep_pace(payer, size)
        own, total = Holding(Held.PACKS, payer), Holding(Held.PACKS, STRANGERS)
        quota = self._limits.anonymous_pack_mib
        if self._taken(own) >= self._parts[Held.PACKS] or self._taken(total) + size > quota << 20:
            raise exhausted(
                "TOO_MANY_PACKS",
                f"This server keeps {quota} MiB of packs that come without a host key, and"
                f" {one_part(quota)} MiB from one address. There is no room for it. Use a key.",
            )
        with self._reserving(Counter({own: size, total: size})):
            yield

    @contextmanager
    def _reserving(self, amounts: Counter[Holding]) -> Iterator[None]:
        self._unsaved += amounts
        try:
            yield
            for holding, amount in amounts.items():
                self._add(holding, amount)
        finally:
            self._unsaved -= amounts

    def _taken(self, holding: Holding) -> int:
        return self._held[holding] + self._unsaved[holding]

    async def _need_a_count(self) -> None:
        """Read models that are being rebuilt show only a part of what strangers hold."""
        while not self._counted_at:
            await self._read_models.need_the_latest()
            await self.count()

    def _payer(self, party: Party) -> int:
        return 1 + int.from_bytes(self._keys.derive("payer", party.name)[:_PAYER_BYTES])

    def _add(self, holding: Holding, amount: int) -> None:
        self._held[holding] += amount
        self._since_the_count[holding] += amount

    def _need_less_full_than(self, fullness: float) -> None:
        if self._fullness >= fullness:
            message = "The rest of this server's disk is kept for hosts' games. Tell its operator."
            raise exhausted("TOO_MUCH_STORED", message)

    def _keep_pace(self, payer: int, size: int) -> None:
        self._need_less_full_than(_FULLEST_FOR_THE_REST)
        if not self._pace.spend(str(payer), size):
            message = "Your address has stored its share for now. Try later, or use a host key."
            raise exhausted("TOO_MUCH_STORED", message)

    def _lack_of_room(self, holders: list[Holding]) -> str:
        limit, part = self._limits.games, self._parts[Held.GAMES]
        totals = {EVERYONE: limit, STRANGERS: strangers_half(limit)}
        for holding in holders:
            if self._taken(holding) < totals.get(holding.payer, part):
                continue
            if holding.payer == EVERYONE:
                return f"This server has its {limit} unfinished games. Try later."
            return (
                f"Without a host key, one address can have {part} unfinished games here, and all"
                f" together {totals[STRANGERS]}. Finish one, or use a host key."
            )
        return ""
