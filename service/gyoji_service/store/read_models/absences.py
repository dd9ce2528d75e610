"""Until when a node could not open a game, as when it was damaged or its package was missing.

Every function blocks. Such a node can write nothing to the game. Once it can be opened, its clocks
go on from here.
"""

from collections.abc import Mapping

from gyoji_service.store.databases.database import Sql

TABLE = "gyoji_absences (subject TEXT PRIMARY KEY, uptime_ms BIGINT NOT NULL)"
"""A subject is a kind of game, or one game's id. The log cannot rebuild this, so it is kept."""


def timed_kinds(sql: Sql) -> set[str]:
    """The kinds of which some game has a deadline."""
    query = """SELECT kind FROM gyoji_games WHERE due_ms IS NOT NULL
        UNION SELECT kind FROM gyoji_games WHERE expires_ms IS NOT NULL"""
    return {kind for (kind,) in sql.run(query)}


def note(sql: Sql, until: Mapping[str, int]) -> None:
    """By subject, the uptime at which it was absent."""
    sql.run_many(
        """INSERT INTO gyoji_absences VALUES (?, ?)
        ON CONFLICT (subject) DO UPDATE SET uptime_ms = excluded.uptime_ms""",
        sorted(until.items()),
    )


def every(sql: Sql) -> dict[str, int]:
    rows = sql.run("SELECT subject, uptime_ms FROM gyoji_absences")
    return {str(subject): int(uptime_ms) for subject, uptime_ms in rows}


def last(sql: Sql, kind: str, game_id: str) -> int:
    """The store's uptime when that game was last known to be out of reach, or 0."""
    if not sql.has_table("gyoji_absences"):
        return 0
    query = "SELECT MAX(uptime_ms) FROM gyoji_absences WHERE subject IN (?, ?)"
    [(uptime_ms,)] = sql.run(query, (kind, game_id))
    return int(uptime_ms or 0)
