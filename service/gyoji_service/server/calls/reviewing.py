"""AuditService's pages, reviews and positions. A stored game is first made into a record."""

import hashlib
from collections.abc import AsyncIterator
from functools import partial

from gyoji.api.v1 import audit_service_pb2 as pb
from gyoji_service.server.calls import HEAVY
from gyoji_service.server.calls.auditing import chunked
from gyoji_service.server.calls.common.sight import Sight
from gyoji_service.server.context import Call
from gyoji_service.server.jobs import record_work
from gyoji_service.server.jobs.shared import Parts
from gyoji_service.server.node import Node
from gyoji_service.store.retention.records import record_file


async def export_page(
    node: Node, request: pb.ExportPageRequest, call: Call
) -> AsyncIterator[pb.ExportPageResponse]:
    if request.HasField("record"):
        await node.gate.admit(call, HEAVY)
        data, write = request.record, partial(record_work.page, perspective=request.perspective)
    else:
        cached, caller = await node.gate.enter(call, request.game_id, cost=HEAVY)
        viewer, head = await Sight(node, cached, caller, request.perspective).at()
        data = await node.async_store.run(record_file, node.store, node.keys, head.match)
        write = partial(record_work.page_for, viewer=viewer)

    async def written(known: Parts | None) -> Parts:
        return known or chunked(await node.jobs.isolate(call.party, write, data))

    key = ("page", hashlib.sha256(data).digest(), repr(write.keywords))
    with node.streams.serving(call, set()) as stream:
        async with node.jobs.results.using(call.party, key, written) as chunks:
            for chunk in chunks.parts:
                stream.sending()
                yield pb.ExportPageResponse(chunk=chunk)


async def review_game(
    node: Node, request: pb.ReviewGameRequest, call: Call
) -> pb.ReviewGameResponse:
    data = await _record(node, request, call)

    async def reviewed(known: Parts | None) -> Parts:
        if known:
            return known
        review = await node.jobs.isolate(call.party, record_work.game_review, data)
        return Parts([pb.ReviewGameResponse(review=review).SerializeToString()])

    key = ("review", hashlib.sha256(data).digest())
    async with node.jobs.results.using(call.party, key, reviewed) as answer:
        return pb.ReviewGameResponse.FromString(answer.parts[0])


async def review_move(
    node: Node, request: pb.ReviewMoveRequest, call: Call
) -> pb.ReviewMoveResponse:
    data = await _record(node, request, call)
    move = await node.jobs.isolate(call.party, record_work.move_review, data, request.version)
    return pb.ReviewMoveResponse(move=move)


async def get_position(
    node: Node, request: pb.GetPositionRequest, call: Call
) -> pb.GetPositionResponse:
    data = await _record(node, request, call)
    return await node.jobs.isolate(call.party, record_work.position, data, request.version)


async def _record(
    node: Node,
    request: pb.ReviewGameRequest | pb.ReviewMoveRequest | pb.GetPositionRequest,
    call: Call,
) -> bytes:
    if request.HasField("record"):
        await node.gate.admit(call, HEAVY)
        return request.record
    cached, caller = await node.gate.enter(call, request.game_id, cost=HEAVY)
    caller.need_the_record(match := cached.head.match)
    return await node.async_store.run(record_file, node.store, node.keys, match)
