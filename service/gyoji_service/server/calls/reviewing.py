"""AuditService's pages, reviews and positions. A stored game is first made into a record."""

import hashlib
from collections.abc import AsyncIterator, Callable, Hashable
from functools import partial
from typing import TypeVar

from gyoji.api.v1 import audit_service_pb2 as pb
from gyoji_service.server.calls import HEAVY
from gyoji_service.server.calls.auditing import chunked
from gyoji_service.server.calls.common.sight import Sight
from gyoji_service.server.context import Call
from gyoji_service.server.jobs import record_work
from gyoji_service.server.jobs.shared import Parts
from gyoji_service.server.node import Node
from gyoji_service.server.prepared import Prepared, Reply
from gyoji_service.store.retention.records import record_file
from gyoji_service.store.snapshot import Snapshot

T = TypeVar("T")

Source = bytes | Snapshot
"""A record file that the caller sent, or a stored game as far as they may have it."""


async def export_page(
    node: Node, request: pb.ExportPageRequest, call: Call
) -> AsyncIterator[pb.ExportPageResponse]:
    source: Source
    if request.HasField("record"):
        await node.gate.admit(call, HEAVY)
        source, write = request.record, partial(record_work.page, perspective=request.perspective)
    else:
        cached, caller = await node.gate.enter(call, request.game_id, cost=HEAVY)
        viewer, source = await Sight(node, cached, caller, request.perspective).at()
        write = partial(record_work.page_for, viewer=viewer)

    async def written(known: Parts | None) -> Parts:
        return known or chunked(await _work_on(node, call, source, write))

    key = ("page", _identity(node, source), repr(write.keywords))
    with node.streams.serving(call, set()) as stream:
        async with node.jobs.results.using(call.party, key, written) as chunks:
            for chunk in chunks.parts:
                stream.sending()
                yield pb.ExportPageResponse(chunk=chunk)


async def review_game(
    node: Node, request: pb.ReviewGameRequest, call: Call
) -> Reply[pb.ReviewGameResponse]:
    source = await _source(node, request, call)

    async def reviewed(known: Parts | None) -> Parts:
        if known:
            return known
        review = await _work_on(node, call, source, record_work.game_review)
        return Parts([pb.ReviewGameResponse(review=review).SerializeToString()])

    key = ("review", _identity(node, source))
    async with node.jobs.results.using(call.party, key, reviewed) as answer:
        return Prepared(answer.parts[0])


async def review_move(
    node: Node, request: pb.ReviewMoveRequest, call: Call
) -> pb.ReviewMoveResponse:
    source = await _source(node, request, call)
    move = await _work_on(node, call, source, record_work.move_review, request.version)
    return pb.ReviewMoveResponse(move=move)


async def get_position(
    node: Node, request: pb.GetPositionRequest, call: Call
) -> pb.GetPositionResponse:
    source = await _source(node, request, call)
    return await _work_on(node, call, source, record_work.position, request.version)


async def _source(
    node: Node,
    request: pb.ReviewGameRequest | pb.ReviewMoveRequest | pb.GetPositionRequest,
    call: Call,
) -> Source:
    if request.HasField("record"):
        await node.gate.admit(call, HEAVY)
        return request.record
    cached, caller = await node.gate.enter(call, request.game_id, cost=HEAVY)
    caller.need_the_record(cached.head.match)
    return cached.head


def _identity(node: Node, source: Source) -> Hashable:
    if isinstance(source, bytes):
        return hashlib.sha256(source).digest()
    return source.hash, node.keys.signer.public_key


async def _work_on(node: Node, call: Call, source: Source, work: Callable[..., T], *args: int) -> T:
    """A stored game costs its caller's shares what sending its record would."""
    if isinstance(source, bytes):
        return await node.jobs.isolate(call.party, work, source, *args)
    with node.jobs.uploads.holding(call.party, source.size):
        data = await node.jobs.run(call.party, record_file, node.store, node.keys, source.match)
        return await node.jobs.isolate(call.party, work, data, *args)
