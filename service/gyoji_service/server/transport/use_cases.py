"""Every RPC with its use case. The type checker holds each function to its RPC's messages."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, TypeVar

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message

from gyoji.api.v1 import audit_service_pb2 as audit_pb
from gyoji.api.v1 import catalog_service_pb2 as catalog_pb
from gyoji.api.v1 import game_service_pb2 as game_pb
from gyoji.api.v1 import judge_service_pb2 as judge_pb
from gyoji.api.v1 import lobby_service_pb2 as lobby_pb
from gyoji_service.server.calls import (
    auditing,
    catalog,
    creating,
    joining,
    judging,
    lobby,
    playing,
    rematches,
    reviewing,
    viewing,
)
from gyoji_service.server.context import Call
from gyoji_service.server.node import Node
from gyoji_service.server.prepared import Reply

Q = TypeVar("Q", bound=Message)
A = TypeVar("A", bound=Message)
Entry = tuple[MethodDescriptor, Callable[..., Any]]


def _unary(
    request: type[Q], _: type[A], run: Callable[[Node, Q, Call], Awaitable[Reply[A]]]
) -> Entry:
    return _rpc(request), run


def _streaming(
    request: type[Q], _: type[A], run: Callable[[Node, Q, Call], AsyncIterator[Reply[A]]]
) -> Entry:
    return _rpc(request), run


def _two_way(
    request: type[Q],
    _: type[A],
    run: Callable[[Node, AsyncIterator[Q], Call], AsyncIterator[Reply[A]]],
) -> Entry:
    return _rpc(request), run


def _rpc(request: type[Message]) -> Any:
    (service,) = request.DESCRIPTOR.file.services_by_name.values()
    return next(rpc for rpc in service.methods if rpc.input_type is request.DESCRIPTOR)


USE_CASES = [
    _unary(game_pb.CreateGameRequest, game_pb.CreateGameResponse, creating.create_game),
    _unary(game_pb.JoinGameRequest, game_pb.JoinGameResponse, joining.join_game),
    _unary(game_pb.RevealEntropyRequest, game_pb.RevealEntropyResponse, joining.reveal_entropy),
    _unary(game_pb.ReplaceKeyRequest, game_pb.ReplaceKeyResponse, joining.replace_key),
    _unary(game_pb.GetGameRequest, game_pb.GetGameResponse, viewing.get_game),
    _unary(game_pb.SubmitCommandRequest, game_pb.SubmitCommandResponse, playing.submit_command),
    _unary(game_pb.ListEventsRequest, game_pb.ListEventsResponse, viewing.list_events),
    _streaming(game_pb.WatchGameRequest, game_pb.WatchGameResponse, viewing.watch_game),
    _two_way(game_pb.PlayRequest, game_pb.PlayResponse, playing.play),
    _unary(game_pb.CheckCommandRequest, game_pb.CheckCommandResponse, playing.check_command),
    _unary(game_pb.GetHintRequest, game_pb.GetHintResponse, playing.get_hint),
    _unary(game_pb.CancelGameRequest, game_pb.CancelGameResponse, creating.cancel_game),
    _unary(game_pb.CreateRematchRequest, game_pb.CreateRematchResponse, rematches.create_rematch),
    _unary(game_pb.GetRematchRequest, game_pb.GetRematchResponse, rematches.get_rematch),
    _unary(
        catalog_pb.ListGameKindsRequest, catalog_pb.ListGameKindsResponse, catalog.list_game_kinds
    ),
    _unary(catalog_pb.GetRuleBookRequest, catalog_pb.GetRuleBookResponse, catalog.get_rule_book),
    _unary(catalog_pb.GetScenarioRequest, catalog_pb.GetScenarioResponse, catalog.get_scenario),
    _unary(catalog_pb.ListCardsRequest, catalog_pb.ListCardsResponse, catalog.list_cards),
    _unary(
        catalog_pb.ListStarterDecksRequest,
        catalog_pb.ListStarterDecksResponse,
        catalog.list_starter_decks,
    ),
    _unary(catalog_pb.CheckDeckRequest, catalog_pb.CheckDeckResponse, catalog.check_deck),
    _unary(catalog_pb.CheckPackRequest, catalog_pb.CheckPackResponse, catalog.check_pack),
    _unary(catalog_pb.PutPackRequest, catalog_pb.PutPackResponse, catalog.put_pack),
    _unary(lobby_pb.ListGamesRequest, lobby_pb.ListGamesResponse, lobby.list_games),
    _streaming(lobby_pb.WatchFeedRequest, lobby_pb.WatchFeedResponse, lobby.watch_feed),
    _unary(lobby_pb.PollFeedRequest, lobby_pb.PollFeedResponse, lobby.poll_feed),
    _unary(
        audit_pb.ListSigningKeysRequest,
        audit_pb.ListSigningKeysResponse,
        auditing.list_signing_keys,
    ),
    _streaming(audit_pb.ExportRecordRequest, audit_pb.ExportRecordResponse, auditing.export_record),
    _unary(audit_pb.VerifyGameRequest, audit_pb.VerifyGameResponse, auditing.verify_game),
    _unary(audit_pb.VerifyRecordRequest, audit_pb.VerifyRecordResponse, auditing.verify_record),
    _streaming(audit_pb.ReplayRecordRequest, audit_pb.ReplayRecordResponse, auditing.replay_record),
    _streaming(audit_pb.ExportPageRequest, audit_pb.ExportPageResponse, reviewing.export_page),
    _unary(audit_pb.ReviewGameRequest, audit_pb.ReviewGameResponse, reviewing.review_game),
    _unary(audit_pb.ReviewMoveRequest, audit_pb.ReviewMoveResponse, reviewing.review_move),
    _unary(audit_pb.GetPositionRequest, audit_pb.GetPositionResponse, reviewing.get_position),
    _unary(audit_pb.ListCommitsRequest, audit_pb.ListCommitsResponse, auditing.list_commits),
    _unary(audit_pb.ExplainEventRequest, audit_pb.ExplainEventResponse, auditing.explain_event),
    _unary(audit_pb.FileDisputeRequest, audit_pb.FileDisputeResponse, judging.file_dispute),
    _unary(audit_pb.ListDisputesRequest, audit_pb.ListDisputesResponse, judging.list_disputes),
    _unary(judge_pb.OpenGameRequest, judge_pb.OpenGameResponse, judging.open_game),
    _unary(judge_pb.ApplyRemedyRequest, judge_pb.ApplyRemedyResponse, judging.apply_remedy),
    _unary(judge_pb.CheckRemedyRequest, judge_pb.CheckRemedyResponse, judging.check_remedy),
    _unary(judge_pb.SwitchClockRequest, judge_pb.SwitchClockResponse, judging.switch_clock),
    _unary(judge_pb.ReissueTokenRequest, judge_pb.ReissueTokenResponse, judging.reissue_token),
    _unary(judge_pb.ReleaseRecordRequest, judge_pb.ReleaseRecordResponse, judging.release_record),
    _unary(judge_pb.AddTimeRequest, judge_pb.AddTimeResponse, judging.add_time),
    _unary(judge_pb.ReissueInviteRequest, judge_pb.ReissueInviteResponse, judging.reissue_invite),
]
SERVICES = list(dict.fromkeys(rpc.containing_service for rpc, _ in USE_CASES))
