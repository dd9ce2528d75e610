"""The parts that many answers share: the game, its new events, and a signed receipt.

A version is signed and rendered once for each viewer and style, however many watch.
"""

from typing import Any, TypeVar

from google.protobuf.message import Message

from gyoji.api.v1.game_service_pb2 import Omit
from gyoji.api.v1.record_pb2 import Receipt
from gyoji_domain.audit.receipt_terms import unsigned_receipt
from gyoji_domain.engine.match.rendering import Rendering, Style
from gyoji_domain.engine.viewer import Viewer
from gyoji_service.server.context import Call
from gyoji_service.server.games.committer import Write
from gyoji_service.server.prepared import Prepared
from gyoji_service.store.keys import Keys
from gyoji_service.store.snapshot import Snapshot

M = TypeVar("M", bound=Message)


def style(call: Call, omit: Omit | None = None) -> Style:
    return Style(call.language, not omit.text, not omit.view) if omit else Style(call.language)


def receipt(
    keys: Keys, snapshot: Snapshot, write: Write | None = None, seat: int | None = None
) -> Receipt:
    """The writer's own receipt names their request. The others share one for each seat."""
    if write is None and (shared := snapshot.shared.get((Receipt, seat))):
        return shared  # type: ignore[no-any-return]
    if write is None:
        signed = unsigned_receipt(snapshot.match, snapshot.hash, seat)
        snapshot.shared[Receipt, seat] = signed
    else:
        actor = snapshot.commit.actor
        seat = actor.seat if actor.HasField("seat") else None
        signed = unsigned_receipt(snapshot.match, snapshot.hash, seat)
        signed.method, signed.request = write.method, write.request
    if not snapshot.match.imported:  # This server did not see it played, and vouches for nothing.
        keys.signer.sign_receipt(signed)
    return signed


def update(
    keys: Keys,
    rest: M,
    snapshot: Snapshot,
    viewer: Viewer,
    style: Style,
    write: Write | None = None,
) -> Prepared[M]:
    """A response that has `game`, `events` and `receipt`, and the other fields of `rest`."""
    if (rendering := snapshot.shared.get(Rendering)) is None:
        rendering = snapshot.shared[Rendering] = Rendering(snapshot.match, snapshot.commit)
    parts: Any = rest
    parts.receipt.CopyFrom(receipt(keys, snapshot, write, viewer.seat))
    return Prepared(rendering.update(viewer, style) + rest.SerializeToString())
