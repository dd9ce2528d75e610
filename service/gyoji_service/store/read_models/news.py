"""What a host's feed says of a commit."""

from collections.abc import Iterator

from gyoji.api.v1 import lobby_service_pb2 as lobby
from gyoji.api.v1.event_pb2 import MatchEvent
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING
from gyoji.api.v1.lobby_service_pb2 import FeedItem, GameSummary
from gyoji.api.v1.record_pb2 import Commit
from gyoji.store.v1.store_pb2 import StoredCommit

_KINDS_OF_FORMAT_1 = (lobby.FEED_KIND_STARTED, lobby.FEED_KIND_ENDED, lobby.FEED_KIND_DISPUTED)


def news_of(commit: Commit, stored: StoredCommit, was: int, game: GameSummary) -> list[FeedItem]:
    """Items with their kinds and subjects. `was` is the status before, and `game` is as after."""
    news = [item for event in commit.events for item in _of_event(event.match, commit)]
    if game.status == GAME_STATUS_RUNNING != was:
        news.append(FeedItem(kind=lobby.FEED_KIND_STARTED))
    is_held = game.policy.hold_record and has_started(game)
    if game.status == GAME_STATUS_FINISHED != was and not is_held:
        news.append(FeedItem(kind=lobby.FEED_KIND_RELEASED))
    if stored.HasField("uptime_ms"):
        return news
    # Hosts have kept positions in the feed that this commit was first given, so it gains nothing.
    return [item for item in news if item.kind in _KINDS_OF_FORMAT_1]


def has_started(game: GameSummary) -> bool:
    return all(seat.taken or seat.out for seat in game.seats)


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
        case "remedy_applied" if number := event.remedy_applied.remedy.dispute:
            yield FeedItem(kind=lobby.FEED_KIND_SETTLED, dispute=number)
        case "clock_switched":
            paused = event.clock_switched.paused
            yield FeedItem(kind=lobby.FEED_KIND_PAUSED if paused else lobby.FEED_KIND_RESUMED)
        case "time_added":
            yield FeedItem(kind=lobby.FEED_KIND_TIME_ADDED, seat=event.time_added.seat)
        case "token_reissued":
            yield FeedItem(kind=lobby.FEED_KIND_TOKEN_REISSUED, seat=event.token_reissued.seat)
        case "player_rejoined":
            yield FeedItem(kind=lobby.FEED_KIND_TOKEN_REISSUED, seat=event.player_rejoined.seat)
        case "record_released":
            yield FeedItem(kind=lobby.FEED_KIND_RELEASED)
