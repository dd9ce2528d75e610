"""AuditService's records, verdicts and explanations."""

import hashlib
from collections.abc import AsyncIterator

from gyoji.api.v1 import audit_service_pb2 as pb
from gyoji.api.v1.audit_pb2 import Verdict
from gyoji_domain.audit import verify
from gyoji_domain.audit.explain import explain
from gyoji_service.server.calls import HEAVY, REPLAYING
from gyoji_service.server.calls.common.paging import Pages, page_size
from gyoji_service.server.calls.common.sight import Sight
from gyoji_service.server.context import Call
from gyoji_service.server.jobs import record_work
from gyoji_service.server.jobs.shared import Parts
from gyoji_service.server.jobs.timelines import Timeline, timeline_to
from gyoji_service.server.node import Node
from gyoji_service.server.prepared import Prepared, Reply
from gyoji_service.store.retention.records import record_file

_CHUNK_BYTES = 32 * 2**10
"""An export that is not being read holds a few copies of one."""


def chunked(data: bytes) -> Parts:
    return Parts([data[at : at + _CHUNK_BYTES] for at in range(0, len(data), _CHUNK_BYTES)])


async def list_signing_keys(
    node: Node, request: pb.ListSigningKeysRequest, call: Call
) -> pb.ListSigningKeysResponse:
    await node.gate.admit(call)
    return pb.ListSigningKeysResponse(keys=node.store.registry.keys)


async def export_record(
    node: Node, request: pb.ExportRecordRequest, call: Call
) -> AsyncIterator[pb.ExportRecordResponse]:
    cached, caller = await node.gate.enter(call, request.game_id, cost=REPLAYING)
    head, signer = cached.head, node.keys.signer
    match = head.match
    caller.need_the_record(match)

    def seal() -> Parts:
        return chunked(record_file(node.store, node.keys, match))

    async def sealed(known: Parts | None) -> Parts:
        return known or await node.async_store.run(seal)

    key = ("record", head.hash, signer.public_key)
    with node.streams.serving(call, set()) as stream:
        async with node.jobs.results.using(call.party, key, sealed) as chunks:
            for chunk in chunks.parts:
                cached.need_to_be_unerased()
                stream.sending()
                yield pb.ExportRecordResponse(chunk=chunk)


async def verify_game(
    node: Node, request: pb.VerifyGameRequest, call: Call
) -> pb.VerifyGameResponse:
    cached, caller = await node.gate.enter(call, request.game_id, cost=HEAVY)
    match = cached.head.match
    caller.viewer(match)
    reveal = caller.may_see_all(match)

    def check() -> Verdict:
        links, packs = node.store.games.links(match.game_id, match.version), node.store.packs.get
        return verify.verify_links(match.game_id, links, packs, call.language, reveal=reveal)

    return pb.VerifyGameResponse(verdict=await node.jobs.run(call.party, check))


async def verify_record(
    node: Node, request: pb.VerifyRecordRequest, call: Call
) -> pb.VerifyRecordResponse:
    await node.gate.admit(call, HEAVY)
    verdict = await node.jobs.isolate(call.party, record_work.verdict, request, call.language)
    return pb.VerifyRecordResponse(verdict=verdict)


async def replay_record(
    node: Node, request: pb.ReplayRecordRequest, call: Call
) -> AsyncIterator[Reply[pb.ReplayRecordResponse]]:
    await node.gate.admit(call, HEAVY)
    work = (record_work.versions, request.record, request.perspective, call.language)

    async def replayed(known: Parts | None) -> Parts:
        return known or Parts(await node.jobs.isolate(call.party, *work))

    key = ("replay", hashlib.sha256(request.SerializeToString()).digest(), call.language)
    with node.streams.serving(call, set()) as stream:
        async with node.jobs.results.using(call.party, key, replayed) as versions:
            for version in versions.parts:
                stream.sending()
                yield Prepared(version)


async def list_commits(
    node: Node, request: pb.ListCommitsRequest, call: Call
) -> Reply[pb.ListCommitsResponse]:
    cached, caller = await node.gate.enter(call, request.game_id)
    sight = Sight(node, cached, caller, request.perspective)
    viewer, last_seen = await sight.at()
    match = last_seen.match
    pages = Pages(node.keys, "commits", match.game_id)
    start = pages.place(request.page_token)
    end = min(start + page_size(request.page_size, default=500, largest=1000), match.version)

    async def up_to_date(known: Timeline | None) -> Timeline:
        _, head = await sight.at()
        if known and known.hash == head.hash:
            return known
        node.gate.charge(call, REPLAYING)
        return await node.jobs.run(
            call.party, timeline_to, head, known, node.store, viewer, call.language
        )

    key = ("timeline", match.game_id, viewer, call.language)
    async with node.jobs.results.using(call.party, key, up_to_date) as timeline:
        rest = pb.ListCommitsResponse(next_page_token=pages.token(end) * (end < match.version))
        return Prepared(b"".join([*timeline.parts[start:end], rest.SerializeToString()]))


async def explain_event(
    node: Node, request: pb.ExplainEventRequest, call: Call
) -> pb.ExplainEventResponse:
    sequence = request.sequence
    if request.HasField("record"):
        await node.gate.admit(call, HEAVY)
        found = await node.jobs.isolate(
            call.party,
            record_work.explanation,
            request.record,
            sequence,
            request.perspective,
            call.language,
        )
    else:
        cached, caller = await node.gate.enter(call, request.game_id, cost=REPLAYING)
        viewer, head = await Sight(node, cached, caller, request.perspective).at()
        commits = node.store.games.commits(cached.game_id, 0, head.version)
        found = await node.jobs.run(
            call.party, explain, commits, node.store.packs.get, sequence, viewer, call.language
        )
    return pb.ExplainEventResponse(explanation=found)
