"""LobbyService."""

import asyncio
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
from gyoji_service.store.read_models import queries, tags
from gyoji_service.store.read_models.projection import feed_end

_FEED_ITEMS_READ_AT_ONCE = 200
_LARGEST_PAGE = 200
_LONGEST_WAIT_SECONDS = 30
"""Well within the minute for which proxies commonly let a request be silent."""
_FOR_THE_HOST_ALONE = ("player_ids", "labels", "waiting_for", "version", "deadline", "offer")
_CURSOR = re.compile("([0-9]{1,18})-[0-9a-f]{24}")


async def list_games(node: Node, request: pb.ListGamesRequest, call: Call) -> pb.ListGamesResponse:
    caller = await node.gate.admit(call)
    terms, game_ids = _terms(request), sorted(request.game_ids)
    host = caller.need_host() if request.own or terms or game_ids else ""
    if request.status not in GameStatus.values():
        raise invalid(f"`status` must be one of {', '.join(GameStatus.keys()[1:])}.")
    if len(game_ids) > _LARGEST_PAGE:
        raise invalid(f"Give at most {_LARGEST_PAGE} `game_ids`.")
    kind = game_named(request.kind).id if request.kind else ""
    wanted = [tags.Tag(host, term, kind, request.status) for term in terms or [tags.ANY_GAME]]
    pages = Pages(node.keys, "games", *(tag.key for tag in wanted), *game_ids)
    before = pages.place(request.page_token)
    size = page_size(request.page_size, default=50, largest=_LARGEST_PAGE)
    await node.read_models.need_the_latest()
    query = node.read_models.query
    if game_ids:
        found = await query(queries.games_among, game_ids, wanted, before, size + 1)
    elif host:
        found = await query(queries.games_with, wanted, before, size + 1)
    else:
        found = await query(queries.lobby, kind, request.status, list(GAMES), before, size + 1)
    response = pb.ListGamesResponse(games=[game for _, game in found[:size]])
    if len(found) > size:
        response.next_page_token = pages.token(found[size - 1][0])
    for game in response.games:
        _word_outcome(game, call.language)
        for field in () if host else _FOR_THE_HOST_ALONE:
            game.ClearField(field)  # type: ignore[arg-type]
        for seat in game.seats if game.policy.bar_spectators and not host else ():
            seat.ClearField("player_name")
    return response


def _terms(request: pb.ListGamesRequest) -> list[tags.Term]:
    validation.labels(request.labels)
    terms = [tags.has_label(*label) for label in sorted(request.labels.items())]
    if request.player_id:
        terms.append(tags.has_player(request.player_id))
    if request.waiting_for_player:
        terms.append(tags.waits_for(request.waiting_for_player))
    return terms


async def poll_feed(node: Node, request: pb.PollFeedRequest, call: Call) -> pb.PollFeedResponse:
    caller = await node.gate.admit(call)
    host, cursor = caller.need_host(), request.after_cursor
    position = _position_of(cursor) if cursor else 0
    seconds = request.max_wait.seconds + request.max_wait.nanos / 1e9
    if not 0 <= seconds <= _LONGEST_WAIT_SECONDS:
        raise invalid(f"`max_wait` must be from 0 to {_LONGEST_WAIT_SECONDS} seconds.")
    until = asyncio.get_running_loop().time() + seconds

    async def news() -> list[pb.FeedItem]:
        node.gate.check_grant(caller)
        items = await _feed_after(node, host, position, cursor)
        return [item for item in items if item.position > position]

    await node.read_models.need_the_latest()
    if not (items := await news()) and seconds:
        with node.streams.serving(call, node.read_models.listeners) as stream:
            # It looks again first, for news that came before it was listening.
            while not (items := await news()) and await stream.wait_until(until):
                pass
    for item in items:
        _word_outcome(item.game, call.language)
    return pb.PollFeedResponse(items=items)


async def watch_feed(
    node: Node, request: pb.WatchFeedRequest, call: Call
) -> AsyncIterator[pb.WatchFeedResponse]:
    caller = await node.gate.admit(call)
    host, query = caller.need_host(), node.read_models.query
    cursor = request.after_cursor
    position = _position_of(cursor) if cursor else request.after_position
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


def _position_of(cursor: str) -> int:
    if found := _CURSOR.fullmatch(cursor):
        return int(found[1])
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
