"""Questions put to the read models. Every function blocks."""

from collections.abc import Mapping, Sequence

from gyoji.api.v1.dispute_pb2 import Dispute
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED
from gyoji.api.v1.lobby_service_pb2 import FeedItem, GameSummary
from gyoji_service.store.databases.database import Sql
from gyoji_service.store.read_models.index import lock_progress
from gyoji_service.store.read_models.projection import BOT_QUEUES, BotQueue
from gyoji_service.store.read_models.tags import Tag
from gyoji_service.store.rows import GAME_ID
from gyoji_service.store.snapshot import Instant

Listed = list[tuple[int, GameSummary]]
"""Games, each with its place in the list."""

_AFTER_ALL = 2**62


def lobby(
    sql: Sql, kind: str, status: int, playable: Sequence[str], before: int, limit: int
) -> Listed:
    """The public games of the playable kinds, newest first. `before` is a place, or 0."""
    # The literal lets the database use its partial indexes, and the expression chooses none.
    conditions = ["in_lobby = 1", f"kind || '' IN ({_marks(playable)})"]
    values: list[object] = [*playable]
    for condition, value in (("status = ?", status), ("kind = ?", kind), ("created < ?", before)):
        if value:
            conditions.append(condition)
            values.append(value)
    query = f"""SELECT created, summary FROM gyoji_games WHERE {" AND ".join(conditions)}
        ORDER BY created DESC LIMIT ?"""
    return _listed(sql.run(query, [*values, limit]))


def games_with(sql: Sql, tags: Sequence[Tag], before: int, limit: int) -> Listed:
    """Those that have all of these tags, newest first."""
    # Each step goes to the oldest of the tags' next games, since no game between has them all.
    # So the rarest tag sets the pace, and one that no game has ends the walk at once.
    query = f"""WITH RECURSIVE wanted (tag) AS (VALUES {", ".join(["(?)"] * len(tags))}),
        walk (place) AS (
            SELECT CAST(? AS BIGINT) UNION ALL SELECT (
                SELECT MIN(COALESCE((
                    SELECT created FROM gyoji_tags WHERE tag = wanted.tag AND created < walk.place
                    ORDER BY created DESC LIMIT 1
                ), 0)) FROM wanted
            ) FROM walk WHERE place > 0
        )
        SELECT place, summary FROM (
            SELECT place, (
                SELECT summary FROM gyoji_games WHERE game_id = (
                    SELECT game_id FROM gyoji_tags WHERE tag = ? AND created = place
                )
            ) AS summary FROM walk WHERE place < ? AND {_has_all(tags, "place")}
        ) found WHERE summary IS NOT NULL LIMIT ?"""
    keys, before = [tag.key for tag in tags], before or _AFTER_ALL
    return _listed(sql.run(query, [*keys, before, keys[0], before, *keys, limit]))


def games_among(
    sql: Sql, game_ids: Sequence[str], tags: Sequence[Tag], before: int, limit: int
) -> Listed:
    """The same, but only of these games."""
    if not (game_ids := list(filter(GAME_ID.fullmatch, game_ids))):
        return []
    query = f"""SELECT created, summary FROM gyoji_games g WHERE game_id IN ({_marks(game_ids)})
        AND created < ? AND {_has_all(tags, "g.created")} ORDER BY created DESC LIMIT ?"""
    keys = [tag.key for tag in tags]
    return _listed(sql.run(query, [*game_ids, before or _AFTER_ALL, *keys, limit]))


def _has_all(tags: Sequence[Tag], place: str) -> str:
    # Not EXISTS, which PostgreSQL may turn into a join that reads all of a tag's games.
    has_one = f"(SELECT 1 FROM gyoji_tags WHERE tag = ? AND created = {place}) = 1"
    return " AND ".join([has_one] * len(tags))


def _marks(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))


def _listed(rows: Sequence[tuple[int, bytes]]) -> Listed:
    return [(place, GameSummary.FromString(summary)) for place, summary in rows]


def open_disputes(sql: Sql, host: str, after: int, limit: int) -> list[tuple[int, Dispute]]:
    """Those of one host's games, or for "" of all."""
    query = """SELECT d.filed, d.dispute FROM gyoji_disputes d CROSS JOIN gyoji_games g
        WHERE g.game_id = d.game_id AND ? IN ('', g.host) AND d.filed > ?
        ORDER BY d.filed LIMIT ?"""
    rows = sql.run(query, (host, after, limit))
    return [(filed, Dispute.FromString(data)) for filed, data in rows]


def games_tagged(sql: Sql, tag: Tag) -> list[str]:
    query = "SELECT game_id FROM gyoji_tags WHERE tag = ? ORDER BY created"
    return [game_id for (game_id,) in sql.run(query, (tag.key,))]


def finished_games(sql: Sql, after: int, limit: int) -> Listed:
    """Of every host, each with its place, from the oldest on."""
    query = f"""SELECT created, summary FROM gyoji_games
        WHERE status = {GAME_STATUS_FINISHED} AND created > ? ORDER BY created LIMIT ?"""
    return _listed(sql.run(query, (after, limit)))


def damaged_games(sql: Sql) -> list[str]:
    return [game_id for (game_id,) in sql.run("SELECT game_id FROM gyoji_damaged ORDER BY 1")]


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
