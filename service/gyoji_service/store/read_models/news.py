"""What a host's feed says of a commit."""

from collections.abc import Iterator
from typing import NamedTuple

from gyoji.api.v1 import lobby_service_pb2 as lobby
from gyoji.api.v1.event_pb2 import MatchEvent
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING
from gyoji.api.v1.lobby_service_pb2 import FeedItem, GameSummary
from gyoji.api.v1.record_pb2 import Commit
from gyoji.store.v1.store_pb2 import StoredCommit

# Hosts keep positions in their feeds, so a commit gives for ever the items that it first gave.
_KINDS_OF_EDITION = {
    1: {
        lobby.FEED_KIND_STARTED,
        lobby.FEED_KIND_WAITING_CHANGED,
        lobby.FEED_KIND_ENDED,
        lobby.FEED_KIND_DISPUTED,
    },
    2: range(lobby.FEED_KIND_ERASED + 1),
    3: range(lobby.FEED_KIND_AMENDED + 1),
}
_SUMMARY_SINCE_EDITION_3 = ("waiting_for", "version", "deadline", "offer")
_REMEDIES = {"rewind": lobby.FEED_KIND_REWOUND, "amend": lobby.FEED_KIND_AMENDED}


class Before(NamedTuple):
    """How a game stood before a commit."""

    status: int
    waiting_for: list[int]
    has_an_offer: bool


def news_of(
    commit: Commit,
    stored: StoredCommit,
    events: list[MatchEvent],
    before: Before,
    game: GameSummary,
) -> list[FeedItem]:
    """The items, all but their places in the feed. `game` is as the commit leaves it."""
    edition = stored.feed_edition or (2 if stored.HasField("uptime_ms") else 1)
    news = [
        item
        for item in _of(commit, events, before, game)
        if item.kind in _KINDS_OF_EDITION[edition]
    ]
    for item in news:
        item.version = commit.version
        item.time.FromMilliseconds(commit.time_ms)
        item.waiting_for.extend(game.waiting_for)
        if game.HasField("deadline"):
            item.deadline.CopyFrom(game.deadline)
        item.game.CopyFrom(game)
        if edition < 3:
            for field in _SUMMARY_SINCE_EDITION_3:
                item.game.ClearField(field)  # type: ignore[arg-type]
    return news


def match_events(commit: Commit, stored: StoredCommit, before: Before) -> list[MatchEvent]:
    """Those that the read models heed. Before edition 3 they skipped most commands' events."""
    is_a_command = commit.action.command.WhichOneof("kind") not in (None, "concede")
    if not stored.feed_edition and is_a_command and stored.status == before.status:
        return []
    return [event.match for event in commit.events if event.HasField("match")]


def has_started(game: GameSummary) -> bool:
    """For a game that no longer waits. Its seats can all be taken, and one not have revealed."""
    return game.outcome.reason != "NO_SHOW" and all(seat.taken or seat.out for seat in game.seats)


def _of(
    commit: Commit, events: list[MatchEvent], before: Before, game: GameSummary
) -> Iterator[FeedItem]:
    for event in events:
        yield from _of_event(event, commit)
    is_running = game.status == GAME_STATUS_RUNNING
    is_gone = is_running and before.has_an_offer and not game.HasField("offer")
    if is_gone and not any(event.HasField("offer_answered") for event in events):
        yield FeedItem(kind=lobby.FEED_KIND_OFFER_LAPSED)
    if is_running and before.status != GAME_STATUS_RUNNING:
        yield FeedItem(kind=lobby.FEED_KIND_STARTED)
    has_just_ended = game.status == GAME_STATUS_FINISHED != before.status
    is_held = game.policy.hold_record and not game.held_from_players and has_started(game)
    is_let_go = is_held and any(event.HasField("record_released") for event in events)
    if is_let_go or (has_just_ended and not is_held):
        yield FeedItem(kind=lobby.FEED_KIND_RELEASED)
    if game.waiting_for and game.waiting_for != before.waiting_for:
        yield FeedItem(kind=lobby.FEED_KIND_WAITING_CHANGED)


def _of_event(event: MatchEvent, commit: Commit) -> Iterator[FeedItem]:
    match event.WhichOneof("kind"):
        case "player_joined" if commit.action.HasField("join"):
            yield FeedItem(kind=lobby.FEED_KIND_JOINED, seat=event.player_joined.seat)
        case "game_ended":
            yield FeedItem(kind=lobby.FEED_KIND_ENDED)
        case "seats_out":
            for seat in event.seats_out.seats:
                yield FeedItem(kind=lobby.FEED_KIND_SEAT_OUT, seat=seat)
        case "seats_back":
            for seat in event.seats_back.seats:
                yield FeedItem(kind=lobby.FEED_KIND_SEAT_BACK, seat=seat)
        case "dispute_filed":
            yield FeedItem(kind=lobby.FEED_KIND_DISPUTED)
        case "remedy_applied":
            if number := event.remedy_applied.remedy.dispute:
                yield FeedItem(kind=lobby.FEED_KIND_SETTLED, dispute=number)
            if kind := _REMEDIES.get(commit.action.remedy.WhichOneof("kind") or ""):
                yield FeedItem(kind=kind)
        case "offer_made":
            yield FeedItem(kind=lobby.FEED_KIND_OFFERED, seat=event.offer_made.offer.seat)
        case "offer_answered" if event.offer_answered.accepted:
            yield FeedItem(kind=lobby.FEED_KIND_OFFER_ACCEPTED, seat=event.offer_answered.seat)
        case "offer_answered":
            yield FeedItem(kind=lobby.FEED_KIND_OFFER_DECLINED, seat=event.offer_answered.seat)
        case "moves_taken_back":
            yield FeedItem(kind=lobby.FEED_KIND_TAKEN_BACK)
        case "clock_switched":
            paused = event.clock_switched.paused
            yield FeedItem(kind=lobby.FEED_KIND_PAUSED if paused else lobby.FEED_KIND_RESUMED)
        case "time_added":
            yield FeedItem(kind=lobby.FEED_KIND_TIME_ADDED, seat=event.time_added.seat)
        case "token_reissued":
            yield FeedItem(kind=lobby.FEED_KIND_TOKEN_REISSUED, seat=event.token_reissued.seat)
        case "player_rejoined":
            yield FeedItem(kind=lobby.FEED_KIND_TOKEN_REISSUED, seat=event.player_rejoined.seat)
