"""LobbyService."""

import re
from collections.abc import AsyncIterator

from grpc import StatusCode

from gyoji.api.v1 import lobby_service_pb2 as pb
from gyoji.api.v1.game_pb2 import GameStatus
from gyoji_domain.engine.boundary import guarded
from gyoji_domain.engine.match.narration import outcome_text
from gyoji_domain.engine.voice import Language, Voice
from gyoji_domain.games import GAMES, game_named
from gyoji_service.server.calls.common import validation
from gyoji_service.server.calls.common.paging import Pages, page_size
from gyoji_service.server.context import Call
from gyoji_service.server.errors import ApiError, invalid, rolled_back
from gyoji_service.server.node import Node
from gyoji_service.store.read_models import queries
from gyoji_service.store.read_models.projection import feed_end, tag

_FEED_ITEMS_READ_AT_ONCE = 200
_CURSOR = re.compile("([0-9]{1,18})-[0-9a-f]{24}")


async def list_games(node: Node, request: pb.ListGamesRequest, call: Call) -> pb.ListGamesResponse:
    caller = await node.gate.admit(call)
    host = caller.need_host() if request.own or request.player_id or request.labels else ""
    if request.status not in GameStatus.values():
        raise invalid(f"`status` must be one of {', '.join(GameStatus.keys()[1:])}.")
    validation.labels(request.labels)
    tags = [tag(host, request.player_id)] if request.player_id else []
    tags += [tag(host, *label) for label in sorted(request.labels.items())]
    kind = game_named(request.kind).id if request.kind else ""
    wanted = queries.GameFilter(host, request.status, kind, tags, () if host else list(GAMES))
    pages = Pages(node.keys, "games", host, request.status, kind, *tags)
    before = pages.place(request.page_token)
    size = page_size(request.page_size, default=50, largest=200)
    await node.read_models.need_the_latest()
    found = await node.read_models.query(queries.games, wanted, before, size + 1)
    response = pb.ListGamesResponse(games=[game for _, game in found[:size]])
    if len(found) > size:
        response.next_page_token = pages.token(found[size - 1][0])
    for game in response.games:
        _word_outcome(game, call.language)
        if not host:
            game.ClearField("player_ids")
            game.ClearField("labels")
    return response


async def watch_feed(
    node: Node, request: pb.WatchFeedRequest, call: Call
) -> AsyncIterator[pb.WatchFeedResponse]:
    caller = await node.gate.admit(call)
    host, query = caller.need_host(), node.read_models.query
    position, cursor = _feed_start(request)
    with node.streams.serving(call, node.read_models.listeners) as stream:
        if not cursor:
            await node.read_models.need_the_latest()
            if position > (end := await query(feed_end, host)):
                message = f"This feed has reached position {end}. Ask for that or an earlier one."
                raise ApiError(StatusCode.OUT_OF_RANGE, "NO_SUCH_POSITION", message)
        while True:
            node.gate.check_grant(caller)
            items = await _feed_after(node, host, position, cursor)
            for item in items:
                is_new, position, cursor = item.position > position, item.position, item.cursor
                if is_new:
                    _word_outcome(item.game, call.language)
                    stream.sending()
                    yield pb.WatchFeedResponse(item=item)
            if stream.heartbeat_due:
                beat = pb.WatchFeedResponse()
                beat.heartbeat.server_time.FromMilliseconds(node.async_store.now())
                stream.sending()
                yield beat
            if len(items) < _FEED_ITEMS_READ_AT_ONCE:
                await stream.wait()


def _feed_start(request: pb.WatchFeedRequest) -> tuple[int, str]:
    if not request.after_cursor:
        return request.after_position, ""
    if found := _CURSOR.fullmatch(request.after_cursor):
        return int(found[1]), request.after_cursor
    raise invalid("`after_cursor` is not the `cursor` of a feed item. Give that, as it came.")


async def _feed_after(node: Node, host: str, position: int, cursor: str) -> list[pb.FeedItem]:
    """The item at that position, which must still be the cursor's, and those after it."""
    for is_sure in (False, True):
        if is_sure:  # It may be missing only because the read models are being rebuilt.
            await node.read_models.need_the_latest()
        items = await node.read_models.query(
            queries.feed, host, position - 1, _FEED_ITEMS_READ_AT_ONCE
        )
        if not cursor or (items and items[0].cursor == cursor):
            return items
    raise rolled_back(f"item {position} of this feed", "Read the feed again from its start.")


def _word_outcome(game: pb.GameSummary, language: Language) -> None:
    if game.HasField("outcome") and game.kind in GAMES:
        voice = Voice(language, [seat.player_name for seat in game.seats])
        game.outcome.text = guarded(outcome_text)(game.outcome, GAMES[game.kind], voice)
