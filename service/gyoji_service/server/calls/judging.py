"""JudgeService, for judges and hosts, and the disputes that come before it."""

from typing import Any, TypeVar

from google.protobuf.message import Message

from gyoji.api.v1 import audit_service_pb2 as audit
from gyoji.api.v1 import judge_service_pb2 as pb
from gyoji.api.v1.record_pb2 import Action, Commit, ExtraTime, Reinvitation, Reissue
from gyoji_domain.engine.match.actions.handler import OFFICIALS
from gyoji_domain.engine.match.narration import outcome_text
from gyoji_domain.engine.match.rendering import label
from gyoji_domain.engine.match.secrecy import show_disputes
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.engine.voice import Voice
from gyoji_service.server.access import credentials
from gyoji_service.server.calls import REPLAYING
from gyoji_service.server.calls.common import answers, validation, writes
from gyoji_service.server.calls.common.acting import act
from gyoji_service.server.calls.common.paging import Pages, page_size
from gyoji_service.server.calls.rematches import revoke_rematch_invite
from gyoji_service.server.context import Call
from gyoji_service.server.games.committer import decided
from gyoji_service.server.node import Node
from gyoji_service.server.prepared import Reply
from gyoji_service.store.read_models import queries
from gyoji_service.store.registry import token_hash
from gyoji_service.store.snapshot import Snapshot

M = TypeVar("M", bound=Message)


async def file_dispute(
    node: Node, request: audit.FileDisputeRequest, call: Call
) -> audit.FileDisputeResponse:
    cached, caller = await node.gate.enter(call, request.game_id)
    validation.text("statement", request.complaint.statement, validation.STATEMENT_LENGTH)
    validation.small("complaint", request.complaint)
    write = writes.act(caller, request, Action(dispute=request.complaint))

    def answer(snapshot: Snapshot) -> audit.FileDisputeResponse:
        signed = answers.receipt(node.keys, snapshot, write)
        return audit.FileDisputeResponse(dispute=snapshot.match.disputes[-1], receipt=signed)

    return await node.committer.write(cached, write, answer, call.party)


async def list_disputes(
    node: Node, request: audit.ListDisputesRequest, call: Call
) -> audit.ListDisputesResponse:
    if request.game_id:
        cached, caller = await node.gate.enter(call, request.game_id)
        match = cached.head.match
        listed = audit.ListDisputesResponse(
            disputes=show_disputes(match.disputes, caller.viewer(match))
        )
        refusals = [d for d in listed.disputes if d.complaint.HasField("refused")]
        node.gate.charge(call, REPLAYING * len(refusals))
        for dispute in refusals:
            move = dispute.complaint.refused
            then = (await node.games.past.at(cached, move.version)).match.clone()
            asked = (then, dispute.seat, move.command, call.language)
            dispute.refused_move = await node.async_store.run(label, *asked)
        return listed
    caller = await node.gate.admit(call)
    caller.acting_as(*OFFICIALS)
    pages = Pages(node.keys, "disputes")
    after, size = pages.place(request.page_token), page_size(request.page_size, 50, 200)
    await node.read_models.need_the_latest()
    host = caller.host or caller.only_for
    found = await node.read_models.query(queries.open_disputes, host, after, size + 1)
    viewer = Viewer(hears_disputes=bool(caller.judge), hears_statements=True)
    return audit.ListDisputesResponse(
        disputes=show_disputes((dispute for _, dispute in found[:size]), viewer),
        next_page_token=pages.token(found[size - 1][0]) if len(found) > size else "",
    )


async def open_game(
    node: Node, request: pb.OpenGameRequest, call: Call
) -> Reply[pb.OpenGameResponse]:
    return await act(node, request, call, Action(open=True), pb.OpenGameResponse())


async def apply_remedy(
    node: Node, request: pb.ApplyRemedyRequest, call: Call
) -> Reply[pb.ApplyRemedyResponse]:
    validation.text("reason", request.remedy.reason, validation.STATEMENT_LENGTH)
    validation.small("remedy", request.remedy)
    return await act(node, request, call, Action(remedy=request.remedy), pb.ApplyRemedyResponse())


async def check_remedy(
    node: Node, request: pb.CheckRemedyRequest, call: Call
) -> pb.CheckRemedyResponse:
    cached, caller = await node.gate.enter(call, request.game_id, cost=0)
    validation.small("remedy", request.remedy)
    before, action = cached.head.match, Action(remedy=request.remedy)
    commit = Commit(time_ms=before.time_ms, actor=caller.actor_for(action), action=action)
    match = await node.async_store.run(decided, before, commit, node.games.past.reader(cached))
    response = pb.CheckRemedyResponse(outcome=match.state.outcome)
    if response.HasField("outcome"):
        voice = Voice(call.language, match.names)
        response.outcome.text = outcome_text(response.outcome, match.rules, voice)
    return response


async def switch_clock(
    node: Node, request: pb.SwitchClockRequest, call: Call
) -> Reply[pb.SwitchClockResponse]:
    validation.given(request, "paused")
    stops = request.paused and request.stop_play
    action = Action(stop_play=True) if stops else Action(pause=request.paused)
    return await act(node, request, call, action, pb.SwitchClockResponse())


async def add_time(node: Node, request: pb.AddTimeRequest, call: Call) -> Reply[pb.AddTimeResponse]:
    validation.given(request, "seat")
    added_ms = validation.duration_ms("time", request.time, 1, 365)
    action = Action(add_time=ExtraTime(seat=request.seat, added_ms=added_ms))
    return await act(node, request, call, action, pb.AddTimeResponse())


async def reissue_token(
    node: Node, request: pb.ReissueTokenRequest, call: Call
) -> Reply[pb.ReissueTokenResponse]:
    # Bound to the caller's own token, so that only they can get it again.
    token = credentials.seat_token(node.keys, request.game_id, call.token, request.request_id)
    action = Action(reissue=Reissue(seat=request.seat, token_hash=token_hash(token)))
    return await _revoke(node, request, call, action, pb.ReissueTokenResponse(token=token))


async def reissue_invite(
    node: Node, request: pb.ReissueInviteRequest, call: Call
) -> Reply[pb.ReissueInviteResponse]:
    invite = credentials.new_invite(node.keys, request.game_id, call.token, request.request_id)
    action = Action(reinvite=Reinvitation(seat=request.seat, invite_hash=token_hash(invite)))
    return await _revoke(node, request, call, action, pb.ReissueInviteResponse(invite=invite))


async def release_record(
    node: Node, request: pb.ReleaseRecordRequest, call: Call
) -> Reply[pb.ReleaseRecordResponse]:
    return await act(node, request, call, Action(release=True), pb.ReleaseRecordResponse())


async def _revoke(node: Node, request: Any, call: Call, action: Action, rest: M) -> Reply[M]:
    """For an action that takes a seat away from whoever had it."""
    validation.given(request, "seat")
    answer = await act(node, request, call, action, rest)
    cached, caller = await node.gate.enter(call, request.game_id, latest=False, cost=0)
    await revoke_rematch_invite(node, cached.head.match, request.seat, caller.judge)
    return answer
