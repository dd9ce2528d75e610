"""SubmitCommand, Play, CheckCommand and GetHint."""

from collections.abc import AsyncIterator
from contextlib import closing

from grpc import StatusCode

from gyoji.api.v1 import game_service_pb2 as pb
from gyoji.api.v1.game_pb2 import LegalAction
from gyoji_domain.engine.match.actions.commands import check_command as check_move
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.rendering import label, show_ways_to_pay, warning
from gyoji_domain.engine.match.secrecy import seat_in
from gyoji_domain.engine.voice import Voice
from gyoji_service.server.access.callers import Caller
from gyoji_service.server.calls import HEAVY, replay_cost
from gyoji_service.server.calls.common import answers, validation, writes
from gyoji_service.server.calls.common.following import Follower, following
from gyoji_service.server.calls.common.inbox import Inbox
from gyoji_service.server.context import Call
from gyoji_service.server.errors import ApiError, as_api_error, invalid, refused
from gyoji_service.server.games.cached_game import CachedGame
from gyoji_service.server.jobs.bots import Need, known_bot
from gyoji_service.server.node import Node
from gyoji_service.server.prepared import Reply
from gyoji_service.store.snapshot import Snapshot


async def submit_command(
    node: Node, request: pb.SubmitCommandRequest, call: Call
) -> Reply[pb.SubmitCommandResponse]:
    cached, caller = await node.gate.enter(
        call, request.game_id, latest=False, cost=_cost_of(request)
    )
    write, style = writes.move(caller, request), answers.style(call, request.omit)

    def answer(snapshot: Snapshot) -> Reply[pb.SubmitCommandResponse]:
        response = pb.SubmitCommandResponse()
        return answers.update(node.keys, response, snapshot, caller.own_place, style, write)

    return await node.committer.write(cached, write, answer, call.party)


async def play(
    node: Node, requests: AsyncIterator[pb.PlayRequest], call: Call
) -> AsyncIterator[Reply[pb.PlayResponse]]:
    first = await anext(requests, None)
    if first is None or not first.HasField("watch"):
        raise invalid("Begin a play stream with a `watch` that names the game.")
    if first.watch.perspective.broadcast:  # A move's answer cannot wait.
        raise invalid("A play stream has no delay. Follow a broadcast with `WatchGame`.")
    cached, caller = await node.gate.enter(call, first.watch.game_id)
    with (
        following(node, cached, caller, first.watch, call) as follower,
        closing(Inbox(requests, follower.stream.wake)) as inbox,
    ):
        while True:
            if (request := inbox.take()) is not None:
                answer, made = await _move(node, cached, caller, follower, request.submit)
                # Versions go out in order, and a move's own goes out only as its answer.
                earlier = made.version - 1 if made else len(cached.hashes)
                while update := await follower.news(pb.PlayResponse, up_to=earlier):
                    yield update
                follower.sending(made)
                yield answer
            elif update := await follower.news(pb.PlayResponse):
                yield update
            elif inbox.has_ended():
                return
            else:
                await follower.stream.wait()


async def _move(
    node: Node,
    cached: CachedGame,
    caller: Caller,
    follower: Follower,
    request: pb.SubmitCommandRequest,
) -> tuple[Reply[pb.PlayResponse], Snapshot | None]:
    """The answer to a move on a play stream, and what it made unless it was refused."""
    call, request_id = follower.stream.call, request.request_id[: validation.ID_LENGTH]

    def answer(snapshot: Snapshot) -> tuple[Reply[pb.PlayResponse], Snapshot]:
        return follower.update(pb.PlayResponse(request_id=request_id), snapshot, write), snapshot

    try:
        node.gate.charge(call, _cost_of(request))
        if request.game_id != cached.game_id:
            raise invalid("After the `watch`, send only `submit`, with its `game_id`.")
        write = writes.move(caller, request)
        return await node.committer.write(cached, write, answer, call.party)
    except Exception as error:
        failure = as_api_error(error)
        code, problem = failure.code.value[0], failure.problem(call.language)
        return pb.PlayResponse(request_id=request_id, code=code, problem=problem), None


def _cost_of(request: pb.SubmitCommandRequest) -> int:
    """No limit blocks a concession."""
    return 0 if request.command.HasField("concede") else 1


async def check_command(
    node: Node, request: pb.CheckCommandRequest, call: Call
) -> pb.CheckCommandResponse:
    cached, caller = await node.gate.enter(
        call, request.game_id, cost=replay_cost(request.at_version)
    )
    validation.small("command", request.command)
    seat = (
        seat_in(cached.head.match, request.seat) if request.HasField("seat") else caller.need_seat()
    )
    if seat != caller.seat:
        caller.need_the_record(cached.head.match)
    match = (await node.games.past.at(cached, request.at_version)).match
    return await node.async_store.run(_dry_run, match.clone(), seat, request, call)


def _dry_run(
    match: Match, seat: int, request: pb.CheckCommandRequest, call: Call
) -> pb.CheckCommandResponse:
    """Blocks, for as long as the game's rules allow themselves."""
    refusal = check_move(match, seat, request.command)
    response = pb.CheckCommandResponse(
        allowed=refusal is None,
        label=label(match, seat, request.command, call.language),
        problem=refused(refusal, match.rules).problem(call.language) if refusal else None,
    )
    if refusal is None:
        response.warning = warning(match, seat, request.command, call.language)
        show_ways_to_pay(match, seat, request.command, call.language, response.ways_to_pay)
    return response


async def get_hint(node: Node, request: pb.GetHintRequest, call: Call) -> pb.GetHintResponse:
    cached, caller = await node.gate.enter(call, request.game_id, cost=HEAVY)
    seat, match = caller.need_seat(), cached.head.match
    if not match.creation.policy.allow_hints:
        message = "This game allows no hints. Create one with `policy.allow_hints` to get them."
        raise ApiError(StatusCode.FAILED_PRECONDITION, "NO_HINTS", message)
    if not match.waiting_for or match.is_out(seat) or not match.rules.legal(match.state, seat):
        message = "You have no move to make, so there is no hint."
        raise ApiError(StatusCode.FAILED_PRECONDITION, "NOT_YOUR_MOVE", message)
    bot = known_bot(request.bot or "search")
    with node.jobs.places.holding(call.party):
        command = await node.bot_workers.think(bot, match, seat, call.party, Need.HINT)
    if not command.ByteSize():
        waiting = LegalAction(label=Voice(call.language).say("Wait", "見送る"))
        return pb.GetHintResponse(action=waiting, version=match.version)
    name = await node.async_store.run(label, match.clone(), seat, command, call.language)
    return pb.GetHintResponse(
        action=LegalAction(label=name, command=command), version=match.version
    )
