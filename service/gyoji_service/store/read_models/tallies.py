"""How long each game is, and how much of the store each payer holds. Every function blocks.

A *payer* is the short hash of a stranger's address that a row carries, or 0.
"""

import zlib
from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from gyoji.store.v1.store_pb2 import StoredPack
from gyoji_service.store.databases.database import Sql
from gyoji_service.store.packs import room_taken_by

TABLES = {
    "gyoji_tallies": """game_id TEXT, payer INTEGER, version BIGINT NOT NULL,
        checksum BIGINT NOT NULL, bytes BIGINT NOT NULL, PRIMARY KEY (game_id, payer)""",
    "gyoji_holdings": "what TEXT, payer INTEGER, amount BIGINT NOT NULL, PRIMARY KEY (what, payer)",
}
BYTES_BESIDE_A_COMMIT = 200
EVERYONE, STRANGERS = -1, -2
"""They stand in a payer's place, for the totals."""


class Held(StrEnum):
    GAMES = "unfinished games"
    BYTES = "bytes of games"
    PACKS = "bytes of packs"


class Holding(NamedTuple):
    what: str
    payer: int


def holders_of_a_game(payer: int, *, hosted: bool) -> list[Holding]:
    return [Holding(Held.GAMES, who) for who in (EVERYONE, *(() if hosted else (STRANGERS, payer)))]


class Tally:
    """What a batch of rows adds."""

    def __init__(self) -> None:
        self.growth: Counter[Holding] = Counter()
        self._versions: dict[tuple[str, int], int] = {}
        self._bytes: Counter[tuple[str, int]] = Counter()

    def add_commit(self, game_id: str, version: int, payer: int, size: int) -> None:
        self._versions[game_id, payer] = version
        if payer > 0:
            size += BYTES_BESIDE_A_COMMIT
            self._bytes[game_id, payer] += size
            self.growth[Holding(Held.BYTES, payer)] += size

    def add_pack(self, sql: Sql, pack: StoredPack) -> None:
        total = Holding(Held.PACKS, STRANGERS)
        if pack.payer:
            for holding in (Holding(Held.PACKS, pack.payer), total):
                self.growth[holding] += room_taken_by(pack.content)
        elif pack.anonymous_bytes:  # Format 2 named no payer, and kept a running total.
            self.growth[total] = pack.anonymous_bytes - holdings(sql, {Held.PACKS: 0})[total]

    def remove_game(self, sql: Sql, game_id: str) -> None:
        self.write(sql)
        query = "SELECT payer, bytes FROM gyoji_tallies WHERE game_id = ?"
        for payer, size in sql.run(query, (game_id,)):
            self.growth[Holding(Held.BYTES, payer)] -= size
        sql.run("DELETE FROM gyoji_tallies WHERE game_id = ?", (game_id,))

    def write(self, sql: Sql) -> None:
        sql.run_many(
            """INSERT INTO gyoji_tallies VALUES (?, ?, ?, ?, ?) ON CONFLICT (game_id, payer)
            DO UPDATE SET version = excluded.version, checksum = excluded.checksum,
            bytes = gyoji_tallies.bytes + excluded.bytes""",
            [
                (game_id, payer, version, _checksum(game_id, version), self._bytes[game_id, payer])
                for (game_id, payer), version in self._versions.items()
            ],
        )
        sql.run_many(
            """INSERT INTO gyoji_holdings VALUES (?, ?, ?) ON CONFLICT (what, payer)
            DO UPDATE SET amount = gyoji_holdings.amount + excluded.amount""",
            [(str(what), payer, amount) for (what, payer), amount in self.growth.items() if amount],
        )
        for written in (self.growth, self._versions, self._bytes):
            written.clear()


def lengths(sql: Sql, game_id: str = "") -> Counter[str]:
    """The newest version that the log has been seen to hold, of that game or of every one."""
    if not sql.has_table("gyoji_tallies"):
        return Counter()
    which, values = ("WHERE game_id = ?", [game_id]) if game_id else ("", [])
    query = f"SELECT game_id, version, checksum FROM gyoji_tallies {which} ORDER BY version"
    rows = sql.run(query, values)
    return Counter({game: end for game, end, checksum in rows if checksum == _checksum(game, end)})


def note_length(sql: Sql, game_id: str, version: int) -> None:
    """Of a game that is known to have had that version, whatever the log now holds."""
    if version > lengths(sql, game_id)[game_id]:
        tally = Tally()
        tally.add_commit(game_id, version, EVERYONE, 0)
        tally.write(sql)


def _checksum(game_id: str, version: int) -> int:
    """Lengths outlast a rebuild, so a damaged one would set a sound game aside for good."""
    return zlib.crc32(f"{game_id} {version}".encode())


def games_of_length(sql: Sql, version: int) -> list[str]:
    query = "SELECT game_id FROM gyoji_tallies GROUP BY game_id HAVING MAX(version) = ?"
    return [game_id for (game_id,) in sql.run(query, (version,))]


def holdings(sql: Sql, least: Mapping[Held, int]) -> Counter[Holding]:
    """Those that come to at least so much."""
    query = "SELECT payer, amount FROM gyoji_holdings WHERE what = ? AND amount >= ?"
    return Counter(
        {
            Holding(what, payer): int(amount)
            for what, floor in least.items()
            for payer, amount in sql.run(query, (str(what), floor))
        }
    )
