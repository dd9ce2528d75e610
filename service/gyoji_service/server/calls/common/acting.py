"""Taking an action that is not a move, and answering with the update that it makes."""

from typing import Any

from gyoji.api.v1.record_pb2 import Action
from gyoji_service.server.calls.common import answers, writes
from gyoji_service.server.calls.common.answers import M
from gyoji_service.server.context import Call
from gyoji_service.server.node import Node
from gyoji_service.server.prepared import Reply
from gyoji_service.store.snapshot import Snapshot


async def act(node: Node, request: Any, call: Call, action: Action, rest: M) -> Reply[M]:
    cached, caller = await node.gate.enter(call, request.game_id, cost=0)
    if not caller.judge:  # No limit blocks a judge.
        node.gate.charge(call, 1)
    write = writes.act(caller, request, action)

    def answer(snapshot: Snapshot) -> Reply[M]:
        viewer, style = caller.viewer(snapshot.match), answers.style(call)
        return answers.update(node.keys, rest, snapshot, viewer, style, write)

    return await node.committer.write(cached, write, answer, call.party)
