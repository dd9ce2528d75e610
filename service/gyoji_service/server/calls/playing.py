"""SubmitCommand, Play, CheckCommand and GetHint."""

from collections.abc import AsyncIterator
from contextlib import closing
from functools import partial

from grpc import StatusCode

from gyoji.api.v1 import game_service_pb2 as pb
from gyoji.api.v1.game_pb2 import LegalAction
from gyoji.api.v1.record_pb2 import Actor
from gyoji_domain.engine.match.checks import check_command as check_move
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.rendering import label, show_ways_to_pay
from gyoji_domain.engine.match.secrecy import seat_in
from gyoji_service.server.calls import HEAVY, replay_cost
from gyoji_service.server.calls.common import answers, validation, writes
from gyoji_service.server.calls.common.following import following
from gyoji_service.server.calls.common.mover import Mover, cost_of
from gyoji_service.server.context import Call
from gyoji_service.server.errors import ApiError, invalid, refused
from gyoji_service.server.jobs.bots import known_bot
from gyoji_service.server.node import Node


async def submit_command(
    node: Node, request: pb.SubmitCommandRequest, call: Call
) -> pb.SubmitCommandResponse:
    cached, caller = await node.gate.enter(
        call, request.game_id, latest=False, cost=cost_of(request)
    )
    write = writes.move(caller, request)
    step = await node.committer.write(cached, write)
    signed = answers.receipt(node.keys, step, write)
    style = answers.style(call, request.omit)
    return answers.update(pb.SubmitCommandResponse(), step, caller.own_place, style, signed)


async def play(
    node: Node, requests: AsyncIterator[pb.PlayRequest], call: Call
) -> AsyncIterator[pb.PlayResponse]:
    first = await anext(requests, None)
    if first is None or not first.HasField("watch"):
        raise invalid("Begin a play stream with a `watch` that names the game.")
    cached, caller = await node.gate.enter(call, first.watch.game_id)
    with (
        following(node, cached, caller, first.watch, call) as follower,
        closing(Mover(node, cached, caller, follower, requests)) as mover,
    ):
        while True:
            if update := await follower.news(pb.PlayResponse):
                yield update
            elif mover.has_an_answer:
                yield await mover.answer()
            elif mover.has_ended():
                return
            else:
                await follower.stream.wait()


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
    match = (await node.games.at(cached, request.at_version)).match
    dry_run = partial(_dry_run, match.clone(), seat, request, call)
    asked = Actor(seat=seat), request.command
    return await node.async_store.run(node.committer.guard.run, match, asked, dry_run)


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
        show_ways_to_pay(match, seat, request.command, call.language, response.ways_to_pay)
    return response


async def get_hint(node: Node, request: pb.GetHintRequest, call: Call) -> pb.GetHintResponse:
    cached, caller = await node.gate.enter(call, request.game_id, cost=HEAVY)
    seat, match = caller.need_seat(), cached.head.match
    if not match.creation.policy.allow_hints:
        message = "This game allows no hints. Create one with `policy.allow_hints` to get them."
        raise ApiError(StatusCode.FAILED_PRECONDITION, "NO_HINTS", message)
    if seat not in match.waiting_for:
        message = "The game is not waiting for you. Ask when it is your move."
        raise ApiError(StatusCode.FAILED_PRECONDITION, "NOT_YOUR_MOVE", message)
    with node.jobs.place():
        command = await node.bot_workers.think(known_bot(request.bot or "search"), match, seat)
    action = LegalAction(label=label(match, seat, command, call.language), command=command)
    return pb.GetHintResponse(action=action, version=match.version)
