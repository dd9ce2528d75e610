"""GetGame, ListEvents and WatchGame."""

from collections.abc import AsyncIterator

from gyoji.api.v1 import game_service_pb2 as pb
from gyoji_domain.engine.match.rendering import show_events, show_game
from gyoji_domain.engine.viewer import SPECTATOR
from gyoji_service.server.calls import replay_cost
from gyoji_service.server.calls.common import answers
from gyoji_service.server.calls.common.following import clock_now, following
from gyoji_service.server.calls.common.paging import Pages, page_size
from gyoji_service.server.calls.common.sight import Sight
from gyoji_service.server.calls.joining import seat_of_invite
from gyoji_service.server.context import Call
from gyoji_service.server.node import Node
from gyoji_service.server.prepared import Reply


async def get_game(node: Node, request: pb.GetGameRequest, call: Call) -> pb.GetGameResponse:
    cached, caller = await node.gate.enter(
        call, request.game_id, cost=replay_cost(request.at_version)
    )
    cached.need_history(request.seen.version, request.seen.chain_hash)
    sight = Sight(node, cached, caller, request.perspective)
    asks_for_more = request.perspective.WhichOneof("place") not in (None, "spectator")
    if is_at_the_door := caller.is_at_the_door(cached.head.match) and not asks_for_more:
        viewer, snapshot = SPECTATOR, await node.games.past.at(cached, request.at_version)
    else:
        viewer, snapshot = await sight.at(request.at_version)
    response = pb.GetGameResponse(
        receipt=answers.receipt(node.keys, snapshot, seat=viewer.seat),
        may_see_all=caller.may_see_all(cached.head.match),
    )
    text, view = not request.omit.text, not request.omit.view
    show_game(snapshot.match, viewer, call.language, response.game, text=text, view=view)
    if request.invite and (seat := seat_of_invite(cached.head.match, request.invite)) is not None:
        response.invited_seat = seat
    elif is_at_the_door:
        for shown in response.game.seats:
            shown.ClearField("player_name")
    is_now = not (request.at_version or sight.is_delayed)
    if is_now and (clock := clock_now(node, snapshot)) is not None:
        response.game.clock.CopyFrom(clock)
    return response


async def list_events(
    node: Node, request: pb.ListEventsRequest, call: Call
) -> pb.ListEventsResponse:
    cached, caller = await node.gate.enter(call, request.game_id)
    viewer, last_seen = await Sight(node, cached, caller, request.perspective).at()
    match = last_seen.match
    cached.need_version(request.after_version)
    size = page_size(request.page_size, default=500, largest=1000)
    pages = Pages(node.keys, "events", cached.game_id)
    # A page can end inside a commit, so a token holds a version and a sequence.
    version, sequence = divmod(pages.place(request.page_token), 2**32)

    def read() -> pb.ListEventsResponse:
        page = pb.ListEventsResponse(seeded=match.creation.seeded)
        events = page.events
        after = version - 1 if version else request.after_version
        for commit in node.store.games.commits(match.game_id, after, match.version):
            del commit.events[: sum(event.sequence <= sequence for event in commit.events)]
            del commit.events[size - len(events) :]
            show_events(match, commit, viewer, call.language, events)
            if len(events) == size:
                if (last := events[-1].sequence) < match.sequence:
                    page.next_page_token = pages.token(commit.version << 32 | last)
                break
        return page

    return await node.async_store.run(read)


async def watch_game(
    node: Node, request: pb.WatchGameRequest, call: Call
) -> AsyncIterator[Reply[pb.WatchGameResponse]]:
    cached, caller = await node.gate.enter(call, request.game_id)
    with following(node, cached, caller, request, call) as follower:
        while True:
            while update := await follower.news(pb.WatchGameResponse):
                yield update
            await follower.stream.wait()
