"""How long each game is, and how much of the store each payer holds. Every function blocks.

A *payer* is the short hash of a stranger's address that a row carries, or 0.
"""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from gyoji_service.store.databases.database import Sql

TABLES = {
    "gyoji_tallies": """game_id TEXT, payer INTEGER, version BIGINT NOT NULL,
        bytes BIGINT NOT NULL, PRIMARY KEY (game_id, payer)""",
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
        if payer:
            size += BYTES_BESIDE_A_COMMIT
            self._bytes[game_id, payer] += size
            self.growth[Holding(Held.BYTES, payer)] += size

    def remove_game(self, sql: Sql, game_id: str) -> None:
        self.write(sql)
        query = "SELECT payer, bytes FROM gyoji_tallies WHERE game_id = ?"
        for payer, size in sql.run(query, (game_id,)):
            self.growth[Holding(Held.BYTES, payer)] -= size
        sql.run("DELETE FROM gyoji_tallies WHERE game_id = ?", (game_id,))

    def write(self, sql: Sql) -> None:
        sql.run_many(
            """INSERT INTO gyoji_tallies VALUES (?, ?, ?, ?) ON CONFLICT (game_id, payer)
            DO UPDATE SET version = excluded.version,
            bytes = gyoji_tallies.bytes + excluded.bytes""",
            [(*key, version, self._bytes[key]) for key, version in self._versions.items()],
        )
        sql.run_many(
            """INSERT INTO gyoji_holdings VALUES (?, ?, ?) ON CONFLICT (what, payer)
            DO UPDATE SET amount = gyoji_holdings.amount + excluded.amount""",
            [(str(what), payer, amount) for (what, payer), amount in self.growth.items() if amount],
        )
        for written in (self.growth, self._versions, self._bytes):
            written.clear()


def length_of(sql: Sql, game_id: str) -> int:
    """The newest version of it that the log has been seen to hold."""
    [(version,)] = sql.run("SELECT MAX(version) FROM gyoji_tallies WHERE game_id = ?", (game_id,))
    return int(version or 0)


def lengths(sql: Sql) -> dict[str, int]:
    query = "SELECT game_id, MAX(version) FROM gyoji_tallies GROUP BY game_id"
    return {str(game_id): int(version) for game_id, version in sql.run(query)}


def note_length(sql: Sql, game_id: str, version: int) -> None:
    """Of a game that is known to have had that version, whatever the log now holds."""
    sql.run(
        "INSERT INTO gyoji_tallies VALUES (?, ?, ?, 0) ON CONFLICT DO NOTHING",
        (game_id, EVERYONE, version),
    )


def games_of_length(sql: Sql, version: int) -> list[str]:
    query = "SELECT game_id FROM gyoji_tallies GROUP BY game_id HAVING MAX(version) = ?"
    return [game_id for (game_id,) in sql.run(query, (version,))]


def holdings(sql: Sql, least: Mapping[Held, int]) -> Counter[Holding]:
    """Those that come to at least so much."""
    if not sql.has_table("gyoji_holdings"):
        return Counter()
    query = "SELECT payer, amount FROM gyoji_holdings WHERE what = ? AND amount >= ?"
    return Counter(
        {
            Holding(what, payer): int(amount)
            for what, floor in least.items()
            for payer, amount in sql.run(query, (str(what), floor))
        }
    )
