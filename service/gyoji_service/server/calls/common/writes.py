"""Turning requests into writes."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from google.protobuf.message import DecodeError, Message

from gyoji.api.v1.game_service_pb2 import SubmitCommandRequest
from gyoji.api.v1.record_pb2 import Action, Commit, Intent, SignedIntent
from gyoji_domain.engine.codec.payloads import same
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.refusals import STALE
from gyoji_service.server.access.callers import Caller
from gyoji_service.server.calls.common import validation
from gyoji_service.server.errors import refused
from gyoji_service.server.games.committer import Write, draft_move
from gyoji_service.server.settings import MAX_COMMAND_BYTES

_SIGNED_BYTES = MAX_COMMAND_BYTES + 1024


def move(caller: Caller, request: SubmitCommandRequest) -> Write:
    seat = caller.need_seat()
    validation.small("command", request.command)
    _encode_as_signed(request.command, request, lambda action: action.command)
    draft = partial(draft_move, seat, request.command, request.expected_version)
    write = _write(caller, request, "SubmitCommand", draft)
    write.seen = request.seen
    return write


def act(caller: Caller, request: Any, action: Action) -> Write:
    """The write for a request whose action does not depend on the state of the game."""
    actor = caller.actor_for(action)
    if action.HasField("dispute"):
        _encode_as_signed(request.complaint, request, lambda signed: signed.dispute)
        action.dispute.CopyFrom(request.complaint)
    expects_a_version = action.HasField("remedy") and request.HasField("expected_version")

    def draft(latest: Match) -> Commit:
        if expects_a_version and any(
            latest.is_stale(seat, request.expected_version) for seat in range(latest.rules.seats)
        ):
            raise refused(STALE, latest.rules)
        commit = Commit(actor=actor, action=action)
        commit.DiscardUnknownFields()
        return commit

    return _write(caller, request, request.DESCRIPTOR.name.removesuffix("Request"), draft)


def _write(caller: Caller, request: Any, method: str, draft: Callable[[Match], Commit]) -> Write:
    request_id, repeated = validation.request_id(request.request_id), request_bytes(request)
    return Write(
        draft,
        caller.name,
        request_id,
        method,
        repeated,
        authorise=caller.check_token,
        seat=caller.seat,
        signed=signature(request),
        request_type=type(request),
    )


def _encode_as_signed(asked: Message, request: Any, part: Callable[[Action], Message]) -> None:
    """So that a checker which lacks the game's types can compare the two by their bytes."""
    if signed := signature(request):
        with suppress(DecodeError):  # The committer refuses it.
            intended = part(Intent.FromString(signed.intent).action)
            if same(intended, asked):
                asked.CopyFrom(intended)


def signature(request: Any) -> SignedIntent | None:
    if not ("signed" in request.DESCRIPTOR.fields_by_name and request.HasField("signed")):
        return None
    signed: SignedIntent = request.signed
    validation.small("signed", signed, _SIGNED_BYTES)
    return signed


def request_bytes(request: Message) -> bytes:
    """A request as its receipt repeats it: what was understood, less what is no part of the act."""
    understood: Any = type(request)()
    understood.CopyFrom(request)
    understood.DiscardUnknownFields()
    fields = request.DESCRIPTOR.fields_by_name
    for field in ("request_id", "invite", "seen", "omit"):
        if field in fields:
            understood.ClearField(field)
    data: bytes = understood.SerializeToString(deterministic=True)
    return data
