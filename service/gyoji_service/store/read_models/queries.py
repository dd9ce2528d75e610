"""Questions put to the read models. Every function blocks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gyoji.api.v1.dispute_pb2 import Dispute
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED
from gyoji.api.v1.lobby_service_pb2 import FeedItem, GameSummary
from gyoji_service.store.databases.database import Sql
from gyoji_service.store.read_models.index import lock_progress
from gyoji_service.store.read_models.projection import BOT_QUEUES, BotQueue
from gyoji_service.store.snapshot import Instant


@dataclass(frozen=True)
class GameFilter:
    host: str = ""
    """Whose games, or "" for the public lobby."""
    status: int = 0
    kind: str = ""
    tags: Sequence[str] = ()
    playable: Sequence[str] = ()
    """If any are given, only games of these kinds."""


def games(sql: Sql, wanted: GameFilter, before: int, limit: int) -> list[tuple[int, GameSummary]]:
    """Newest first, each with its place in the list. `before` is such a place, or 0."""
    source, place = "gyoji_games g", "g.created"
    # The literal conditions are what lets the database use its partial indexes.
    conditions = ["g.host <> ''" if wanted.host else "g.in_lobby = 1"]
    values: list[object] = []
    if wanted.tags:
        source, place = "gyoji_tags t CROSS JOIN gyoji_games g", "t.created"
        conditions += ["g.game_id = t.game_id", "t.tag = ?"]
        also = "EXISTS (SELECT 1 FROM gyoji_tags WHERE tag = ? AND created = g.created)"
        conditions += [also] * (len(wanted.tags) - 1)
        values += wanted.tags
    if wanted.playable:  # As an expression, so that it does not change which index is used.
        conditions.append(f"g.kind || '' IN ({', '.join('?' * len(wanted.playable))})")
        values += wanted.playable
    for condition, value in (
        ("g.host = ?", wanted.host),
        ("g.status = ?", wanted.status),
        ("g.kind = ?", wanted.kind),
        (f"{place} < ?", before),
    ):
        if value:
            conditions.append(condition)
            values.append(value)
    rows = sql.run(
        f"""SELECT {place}, g.summary FROM {source} WHERE {" AND ".join(conditions)}
        ORDER BY {place} DESC LIMIT ?""",
        [*values, limit],
    )
    return [(created, GameSummary.FromString(summary)) for created, summary in rows]


def open_disputes(sql: Sql, host: str, after: int, limit: int) -> list[tuple[int, Dispute]]:
    """Those of one host's games, or for "" of all."""
    query = """SELECT d.filed, d.dispute FROM gyoji_disputes d CROSS JOIN gyoji_games g
        WHERE g.game_id = d.game_id AND ? IN ('', g.host) AND d.filed > ?
        ORDER BY d.filed LIMIT ?"""
    rows = sql.run(query, (host, after, limit))
    return [(filed, Dispute.FromString(data)) for filed, data in rows]


def games_tagged(sql: Sql, tag: str) -> list[str]:
    query = "SELECT game_id FROM gyoji_tags WHERE tag = ? ORDER BY created"
    return [game_id for (game_id,) in sql.run(query, (tag,))]


def finished_games(sql: Sql, after: int, limit: int) -> list[tuple[int, GameSummary]]:
    """Of every host, each with its place, from the oldest on."""
    query = f"""SELECT created, summary FROM gyoji_games
        WHERE status = {GAME_STATUS_FINISHED} AND created > ? ORDER BY created LIMIT ?"""
    rows = sql.run(query, (after, limit))
    return [(created, GameSummary.FromString(summary)) for created, summary in rows]


def feed(sql: Sql, host: str, after: int, limit: int) -> list[FeedItem]:
    query = "SELECT item FROM gyoji_feed WHERE host = ? AND place > ? ORDER BY place LIMIT ?"
    return [FeedItem.FromString(item) for (item,) in sql.run(query, (host, after, limit))]


def lease_due_games(
    sql: Sql, now: Instant, lease_ms: int, limit: int, room_for_bots: Mapping[BotQueue, int]
) -> list[str]:
    """Take on games that need attention. They fall due again if this node dies over them."""
    uptime_ms, select = now.uptime_ms, "SELECT game_id FROM gyoji_games WHERE"
    timed = f"{select} due_ms <= ? UNION ALL {select} expires_ms <= ? LIMIT ?"
    for_bots = f"{select} bot_queue = ? AND bot_due_ms <= ? ORDER BY bot_due_ms LIMIT ?"
    wanted = [("due_ms = ?, expires_ms = NULL", timed, (uptime_ms, now.time_ms, limit))]
    wanted += [
        ("bot_due_ms = ?", for_bots, (BOT_QUEUES.index(queue), uptime_ms, room))
        for queue, room in room_for_bots.items()
        if room > 0
    ]
    leased: list[str] = []
    for lease, query, values in wanted:
        if sql.run(query, values):
            lock_progress(sql)
            games = [game_id for (game_id,) in sql.run(query, values)]
            sql.run_many(
                f"UPDATE gyoji_games SET {lease} WHERE game_id = ?",
                [(uptime_ms + lease_ms, game_id) for game_id in games],
            )
            leased += games
    return leased
