"""What each commit does to the read models: the lobby, deadlines, open disputes and feeds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from eventsourcing.persistence import Notification

from gyoji.api.v1 import lobby_service_pb2 as lobby
from gyoji.api.v1.event_pb2 import DisputeFiled, MatchEvent
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING, GAME_STATUS_WAITING
from gyoji.api.v1.record_pb2 import Commit
from gyoji.store.v1.store_pb2 import StoredCommit
from gyoji_domain.engine.codec.envelopes import kind_of
from gyoji_domain.engine.match.actions.disputes import dispute_from
from gyoji_domain.engine.match.seeds import commitment_to
from gyoji_service.store.databases.database import Sql
from gyoji_service.store.errors import Damaged
from gyoji_service.store.read_models import erasures, offers
from gyoji_service.store.read_models.news import Before, has_started, match_events, news_of
from gyoji_service.store.read_models.tags import Tag, tags_of
from gyoji_service.store.read_models.tallies import Holding, Tally, holders_of_a_game
from gyoji_service.store.rows import (
    BLANK,
    COMMIT,
    PACK,
    TOMBSTONE,
    Row,
    commit_of,
    decoded,
    is_game,
)

BOT_GRACE_MS = 3000
"""How long the node that made a commit has a bot's answer to itself."""


class BotQueue(NamedTuple):
    """Games that wait for a bot are taken up from separate queues, so that none blocks another."""

    hosted: bool
    has_a_person: bool


BOT_QUEUES = [BotQueue(hosted, person) for hosted in (False, True) for person in (False, True)]


@dataclass
class _Game:
    created: int
    host: str
    payer: int
    due_ms: int | None
    """The store's uptime at which a node must next look at the game's clocks."""
    expires_ms: int | None
    """The time at which it expires, while it waits for players."""
    bot_due_ms: int | None
    """The uptime from which any node may play its bot."""
    summary: lobby.GameSummary
    tags: set[Tag] = field(default_factory=set)
    """Those that the table has."""
    changed: bool = False

    @property
    def in_lobby(self) -> bool:
        game = self.summary
        if not game.policy.listed:
            return False
        if game.status == GAME_STATUS_WAITING:
            return any(seat.open and not seat.taken for seat in game.seats)
        return has_started(game) and not game.policy.bar_spectators


class Projection:
    """One batch of commits, in one transaction."""

    def __init__(self, sql: Sql, streams: set[str]) -> None:
        self._sql = sql
        self._games: dict[str, _Game] = {}
        self._aside: set[str] = set()
        self._feed_ends: dict[str, int] = {}
        self._feed: list[tuple[str, int, str, bytes]] = []
        self.damage: list[Damaged] = []
        """That of the games which this batch has set aside."""
        self.strays: list[Notification] = []
        """Commits of no known game."""
        self.tally = Tally()
        if streams:
            self._read_games(list(streams))
        self._unfinished_before = self._unfinished()

    def take(self, rows: Sequence[Notification], broken: Mapping[int, Damaged]) -> None:
        """`broken` is the damage that is already known, by position."""
        for stored in rows:
            game_id = str(stored.originator_id)
            if stored.topic in (BLANK, TOMBSTONE):
                self._forget(stored)
                continue
            if stored.topic == PACK:
                with suppress(Damaged):
                    self.tally.add_pack(self._sql, decoded(stored).message)
            if game_id in self._aside:
                continue
            continues_a_game = stored.topic == COMMIT and stored.originator_version > 1
            if continues_a_game and game_id not in self._games:
                self.strays.append(stored)
            if not is_game(game_id):
                continue
            if stored.id in broken:
                self.set_aside(broken[stored.id])
                continue
            try:
                self._project(stored.id, decoded(stored))
            except (Damaged, LookupError, ValueError):  # As for a game or seat that is not there.
                self.set_aside(Damaged(game_id, stored.originator_version))
        self.write()

    def set_aside(self, damage: Damaged) -> None:
        if (game_id := damage.stream) not in self._aside:
            self._aside.add(game_id)
            if game := self._games.pop(game_id, None):
                self._write_tags([game])  # So that erasing a player still finds it.
            self.damage.append(damage)
            self._sql.run("INSERT INTO gyoji_damaged (game_id) VALUES (?)", (game_id,))
            for table in ("gyoji_games", "gyoji_disputes"):
                self._sql.run(f"DELETE FROM {table} WHERE game_id = ?", (game_id,))

    def _forget(self, stored: Notification) -> None:
        try:
            row = decoded(stored)
        except Damaged as damage:
            self.set_aside(damage)
            return
        if stored.topic == TOMBSTONE:
            self._games.pop(row.originator_id, None)
            erasures.remove_game(self._sql, row.originator_id)
            self.tally.remove_game(self._sql, row.originator_id)
        for item, mark in erasures.news_of(row):
            self._append(row.message.host, item, mark)

    def _unfinished(self) -> Counter[Holding]:
        return Counter(
            holding
            for game in self._games.values()
            if game.summary.status != GAME_STATUS_FINISHED
            for holding in holders_of_a_game(game.payer, hosted=bool(game.host))
        )

    def _read_games(self, ids: list[str]) -> None:
        among = f"WHERE game_id IN ({','.join('?' * len(ids))})"
        columns = "game_id, created, host, payer, due_ms, expires_ms, bot_due_ms, summary"
        for game_id, *rest, summary in self._sql.run(
            f"SELECT {columns} FROM gyoji_games {among}", ids
        ):
            game = _Game(*rest, lobby.GameSummary.FromString(summary))  # type: ignore[call-arg]
            game.tags = tags_of(game.host, game.summary)
            self._games[game_id] = game
        self._aside = {
            game for (game,) in self._sql.run(f"SELECT game_id FROM gyoji_damaged {among}", ids)
        }

    def _project(self, position: int, row: Row) -> None:
        stored: StoredCommit = row.message
        commit = commit_of(row)
        if row.originator_version == 1 and commit.action.create.game_id == row.originator_id:
            self._create(position, commit, stored)
        game = self._games[row.originator_id]
        self.tally.add_commit(
            row.originator_id, commit.version, stored.payer, len(stored.link.commit)
        )
        if player_id := commit.action.join.player_id:
            game.summary.player_ids[commit.actor.seat] = player_id
            game.changed = True
        if stored.imported:
            return
        before = Before(
            game.summary.status, [*game.summary.waiting_for], game.summary.HasField("offer")
        )
        events = match_events(commit, stored, before)
        if events or stored.status != before.status:
            was = copy(game.summary)
            self._follow_events(position, game.summary, commit, stored, events)
            game.changed |= game.summary != was
        deadlines = _deadlines(commit, stored)
        game.changed |= deadlines != (game.due_ms, game.expires_ms, game.bot_due_ms)
        game.due_ms, game.expires_ms, game.bot_due_ms = deadlines
        # Only a host hears how play stands, so other games' moves need no write.
        if game.host:
            _follow_play(game.summary, commit, stored)
            game.changed = True
            for item in news_of(commit, stored, events, before, game.summary):
                self._append(game.host, item, stored.link.hash)

    def _create(self, position: int, commit: Commit, stored: StoredCommit) -> None:
        creation = commit.action.create
        summary = lobby.GameSummary(
            game_id=creation.game_id,
            kind=kind_of(creation.options),
            clock=creation.clock if creation.HasField("clock") else None,
            policy=creation.policy,
            seed_commitment=commitment_to(creation.seed),
            seeded=creation.seeded,
            player_ids=[plan.player_id for plan in creation.seats],
            labels=creation.labels,
            options=creation.options,
            packs=creation.packs,
            replaced_cards=creation.replaced_cards,
            held_from_players=creation.held_from_players,
        )
        summary.policy.hold_record |= creation.held_from_players
        summary.create_time.FromMilliseconds(commit.time_ms)
        game = self._games[creation.game_id] = _Game(
            position, creation.host, stored.payer, None, None, None, summary
        )
        if stored.imported:  # Only erasing and archiving find it: it is in no list, feed or count.
            game.host, game.changed = "", True
            summary.status, summary.policy.listed = GAME_STATUS_FINISHED, False
        for plan in creation.seats:
            seat = summary.seats.add(bot=plan.bot, open=plan.open, deck_registered=bool(plan.deck))
            seat.player_name, seat.name_fixed = plan.player_name, bool(plan.player_name)

    def _follow_events(
        self,
        position: int,
        summary: lobby.GameSummary,
        commit: Commit,
        stored: StoredCommit,
        events: list[MatchEvent],
    ) -> None:
        if stored.status == GAME_STATUS_RUNNING:
            summary.ClearField("outcome")
        summary.status = stored.status
        for event in events:
            match event.WhichOneof("kind"):
                case "player_joined":
                    seat = summary.seats[event.player_joined.seat]
                    seat.taken, seat.player_name = True, event.player_joined.player_name
                case "seats_out":
                    for number in event.seats_out.seats:
                        summary.seats[number].out = True
                case "seats_back":
                    for number in event.seats_back.seats:
                        summary.seats[number].out = False
                case "game_ended":
                    summary.outcome.CopyFrom(event.game_ended.outcome)
                case "dispute_filed":
                    self._file(position, summary, commit, event.dispute_filed)
                case "remedy_applied":
                    self._sql.run(
                        "DELETE FROM gyoji_disputes WHERE game_id = ? AND number = ?",
                        (summary.game_id, event.remedy_applied.remedy.dispute),
                    )

    def _file(
        self, position: int, game: lobby.GameSummary, commit: Commit, event: DisputeFiled
    ) -> None:
        game_id, names = game.game_id, [seat.player_name for seat in game.seats]
        dispute = dispute_from(game_id, commit.version, commit.time_ms, names, event)
        self._sql.run(
            "INSERT INTO gyoji_disputes VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
            (game_id, event.number, position, dispute.SerializeToString()),
        )

    def _append(self, host: str, item: lobby.FeedItem, mark: bytes) -> None:
        if host not in self._feed_ends:
            self._feed_ends[host] = feed_end(self._sql, host)
        self._feed_ends[host] = item.position = self._feed_ends[host] + 1
        item.cursor = f"{item.position}-{mark[:12].hex()}"
        self._feed.append((host, item.position, item.game.game_id, item.SerializeToString()))

    def write(self) -> None:
        changed = [game for game in self._games.values() if game.changed]
        self.tally.growth.update(self._unfinished())
        self.tally.growth.subtract(self._unfinished_before)
        self.tally.write(self._sql)
        self._sql.run_many(
            """INSERT INTO gyoji_games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (game_id) DO UPDATE SET status = excluded.status,
            in_lobby = excluded.in_lobby,
            due_ms = excluded.due_ms, expires_ms = excluded.expires_ms,
            bot_due_ms = excluded.bot_due_ms, bot_queue = excluded.bot_queue,
            summary = excluded.summary""",
            map(_columns, changed),
        )
        self._write_tags(changed)
        self._sql.run_many("INSERT INTO gyoji_feed VALUES (?, ?, ?, ?)", self._feed)

    def _write_tags(self, games: Sequence[_Game]) -> None:
        lost: list[tuple[str, int]] = []
        gained: list[tuple[str, int, str]] = []
        for game in games:
            had, game.tags = game.tags, tags_of(game.host, game.summary)
            lost += [(tag.key, game.created) for tag in had - game.tags]
            gained += [(tag.key, game.created, game.summary.game_id) for tag in game.tags - had]
        self._sql.run_many("DELETE FROM gyoji_tags WHERE tag = ? AND created = ?", lost)
        self._sql.run_many("INSERT INTO gyoji_tags VALUES (?, ?, ?) ON CONFLICT DO NOTHING", gained)


def feed_end(sql: Sql, host: str) -> int:
    [(position,)] = sql.run("SELECT MAX(place) FROM gyoji_feed WHERE host = ?", (host,))
    return int(position or 0)


def _follow_play(game: lobby.GameSummary, commit: Commit, stored: StoredCommit) -> None:
    game.version = commit.version
    game.waiting_for[:] = stored.waiting_for
    game.ClearField("deadline")
    if stored.deadline_ms and (stored.status == GAME_STATUS_RUNNING or stored.waiting_for):
        game.deadline.FromMilliseconds(stored.deadline_ms)
    offers.follow(game, commit)


def _deadlines(commit: Commit, stored: StoredCommit) -> tuple[int | None, int | None, int | None]:
    """A game's `due_ms`, `expires_ms` and `bot_due_ms`."""
    if stored.status == GAME_STATUS_WAITING:
        return None, stored.deadline_ms or None, None
    due_ms = stored.uptime_ms + stored.deadline_ms - commit.time_ms if stored.deadline_ms else None
    return due_ms, None, stored.uptime_ms + BOT_GRACE_MS if stored.bot_to_move else None


def _columns(game: _Game) -> tuple[object, ...]:
    summary = game.summary
    has_a_person = any(not (seat.bot or seat.out) for seat in summary.seats)
    return (
        summary.game_id,
        game.created,
        summary.kind,
        summary.status,
        int(game.in_lobby),
        game.host,
        game.payer,
        game.due_ms,
        game.expires_ms,
        game.bot_due_ms,
        BOT_QUEUES.index(BotQueue(bool(game.host), has_a_person)),
        summary.SerializeToString(),
    )
