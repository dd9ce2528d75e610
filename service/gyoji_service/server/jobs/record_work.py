"""What is done, in a worker process, with a record file that a caller sends."""

from itertools import chain

from gyoji.api.v1.audit_pb2 import Explanation, Verdict
from gyoji.api.v1.audit_service_pb2 import (
    GetPositionResponse,
    ReplayRecordResponse,
    VerifyRecordRequest,
)
from gyoji.api.v1.envelopes_pb2 import Position
from gyoji.api.v1.game_pb2 import GAME_STATUS_RUNNING, Perspective
from gyoji.api.v1.replay_pb2 import Review, ReviewedMove
from gyoji_domain.audit.explain import explain
from gyoji_domain.audit.replay import OpenRecord, open_record, untrusted
from gyoji_domain.audit.timeline import retell
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.rendering import show_events, show_game
from gyoji_domain.engine.match.secrecy import viewpoint
from gyoji_domain.engine.viewer import ALL_SEEING, Viewer
from gyoji_domain.engine.voice import Language
from gyoji_domain.games import pack_hash, replay
from gyoji_domain.replays.review import review, review_move
from gyoji_service.replay_page import write_page

_REPLAY_BYTES = 32 * 2**20


def verdict(request: VerifyRecordRequest, language: Language) -> Verdict:
    return verify_record(
        request.record, request.keys, request.receipts, language, request.player_keys, request.kept
    )


def versions(data: bytes, perspective: Perspective, language: Language) -> list[bytes]:
    """Each a serialised ReplayRecordResponse, which takes far less memory than a live one."""
    record = open_record(data)
    viewer, drawn, size = _reader(record, perspective), [], 0
    with untrusted():
        for match, commit, summary in retell(record.commits, record.packs, viewer, language):
            response = ReplayRecordResponse(commit=summary)
            show_game(match, viewer, language, response.game)
            show_events(match, commit, viewer, language, response.events)
            if commit.version == 1:
                wrap(response.catalog, match.rules.catalog())
            if commit.version == len(record.commits):
                response.disputes.extend(record.disputes(viewer, language))
            drawn.append(response.SerializeToString())
            if (size := size + len(drawn[-1])) > _REPLAY_BYTES:
                raise BadInput("This record is too long to replay here. Use `gyoji replay`.")
    return drawn


def explanation(
    data: bytes, sequence: int, perspective: Perspective, language: Language
) -> Explanation:
    record = open_record(data)
    with untrusted():
        viewer = _reader(record, perspective)
        return explain(record.commits, record.packs, sequence, viewer, language)


def page(data: bytes, perspective: Perspective) -> bytes:
    record = open_record(data)
    return write_page(data, record, _reader(record, perspective))


def page_for(data: bytes, viewer: Viewer) -> bytes:
    return write_page(data, open_record(data), viewer)


def game_review(data: bytes) -> Review:
    return review(open_record(data))


def move_review(data: bytes, version: int) -> ReviewedMove:
    return review_move(open_record(data), version)


def position(data: bytes, version: int) -> GetPositionResponse:
    record = open_record(data)
    with untrusted():
        *_, (match, _) = replay(record.commits[: max(1, version)], record.packs)
        if match.version != version or match.status != GAME_STATUS_RUNNING:
            raise BadInput(f"The game was not in play at version {version}. Name another.")
        rules, creation = match.rules, match.creation
        built_in = {*map(pack_hash, rules.built_in_packs()), *chain(*rules.earlier_packs)}
        return GetPositionResponse(
            options=creation.options,
            position=wrap(Position(), rules.position(match.state)),
            packs=[name for name in creation.packs if name not in built_in],
        )


def _reader(record: OpenRecord, perspective: Perspective) -> Viewer:
    """Whoever holds a record may look from anywhere."""
    return viewpoint(perspective, record.match) or ALL_SEEING
