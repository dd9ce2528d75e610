"""Failures as callers see them: a status code, a stable reason, and what to do."""

from collections.abc import Sequence

import structlog
from google.protobuf.message import Message
from google.rpc.error_details_pb2 import ErrorInfo
from grpc import StatusCode

from gyoji.api.common.v1.rule_book_pb2 import Rule
from gyoji.api.common.v1.text_pb2 import Fault, Text
from gyoji.api.v1.error_pb2 import Problem, Tombstone
from gyoji.api.v1.record_pb2 import Receipt
from gyoji_domain.audit.signing import intents
from gyoji_domain.engine.boundary import RulesFailed
from gyoji_domain.engine.errors import BadInput, NotInstalled, Refusal, TooNew, fault_of, spell_out
from gyoji_domain.engine.match import refusals
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.voice import Language, Voice
from gyoji_service.store.errors import Conflict, Damaged, Erased, KeyMissing, StoreUnavailable

# gRPC clients drop a status of over 8 KiB, and it holds the message three times, once escaped.
_MESSAGE_BYTES = 700
_FAULTS_BYTES = 1500

_CODES = {
    refusals.STALE: StatusCode.ABORTED,
    intents.OUTDATED: StatusCode.ABORTED,
    refusals.WRONG_ACTOR: StatusCode.PERMISSION_DENIED,
    refusals.TOO_MANY_DISPUTES: StatusCode.RESOURCE_EXHAUSTED,
    refusals.TOO_MANY_OFFERS: StatusCode.RESOURCE_EXHAUSTED,
}

log = structlog.get_logger()


class ApiError(Exception):
    def __init__(
        self,
        code: StatusCode,
        reason: str,
        message: str | Text,
        rule: Rule | None = None,
        faults: Sequence[Fault] = (),
        tombstone: Tombstone | None = None,
    ) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason
        self.text = Text(en=message) if isinstance(message, str) else message
        self.rule = rule
        self.faults = faults
        self.tombstone = tombstone
        self.receipt: Receipt | None = None

    def for_a_form(self, en: str, ja: str, field: str = "") -> "ApiError":
        """The same error, with a fault that says it to a player, who knows no field's name."""
        self.faults = [fault_of(Text(en=en, ja=ja), field=field)]
        return self

    def problem(self, language: Language) -> Problem:
        message = _clipped(Voice(language).read(self.text))
        if self.rule is not None:
            message += f" [{self.rule.id}]"
        problem, room = Problem(reason=self.reason, message=message, rule=self.rule), _FAULTS_BYTES
        if self.receipt:
            problem.receipt.CopyFrom(self.receipt)
        if self.tombstone:
            problem.tombstone.CopyFrom(self.tombstone)
        for fault in self.faults:
            if (room := room - fault.ByteSize()) < 0:
                break
            problem.faults.append(fault)
        return problem


def details(problem: Problem) -> list[Message]:
    metadata = {"rule": problem.rule.id} if problem.rule.id else {}
    return [ErrorInfo(reason=problem.reason, domain="gyoji", metadata=metadata), problem]


def refused(refusal: Refusal, rules: AnyRules) -> ApiError:
    book = rules.rule_book()
    usual = StatusCode.INVALID_ARGUMENT if refusal.malformed else StatusCode.FAILED_PRECONDITION
    code = _CODES.get(refusal, usual)
    advice = book.sentence(refusal.reason)
    return ApiError(code, refusal.reason, advice, book.rules.get(refusal.rule))


def invalid(message: str, reason: str = "INVALID_REQUEST") -> ApiError:
    return ApiError(StatusCode.INVALID_ARGUMENT, reason, message)


def undecodable(message_type: str, detail: str = "") -> ApiError:
    return invalid(f"The request is not a valid {message_type}. {detail}".strip(), "UNDECODABLE")


def denied(reason: str, message: str) -> ApiError:
    return ApiError(StatusCode.PERMISSION_DENIED, reason, message)


def exhausted(reason: str, message: str) -> ApiError:
    return ApiError(StatusCode.RESOURCE_EXHAUSTED, reason, message)


def too_busy() -> ApiError:
    return exhausted("TOO_BUSY", "The server has a queue of long jobs. Try again shortly.")


def too_slow(seconds: int) -> ApiError:
    message = f"The request did not all arrive within {seconds} seconds. Send it again."
    return ApiError(StatusCode.DEADLINE_EXCEEDED, "REQUEST_TOO_SLOW", message)


def unavailable(reason: str, cause: str) -> ApiError:
    message = f"{cause} Send the same request again, with the same request id, in a moment."
    return ApiError(StatusCode.UNAVAILABLE, reason, message)


def no_such_game() -> ApiError:
    message = "There is no game with that id on this server. Check the id and the server."
    return ApiError(StatusCode.NOT_FOUND, "NO_SUCH_GAME", message)


def erased(tombstone: Tombstone) -> ApiError:
    message = f"{Erased(tombstone)} The server's operator may have its record in an archive."
    return ApiError(StatusCode.NOT_FOUND, "GAME_ERASED", message, tombstone=tombstone)


def only_imported() -> ApiError:
    message = "This game is a record from another server. It can be looked at, but not changed."
    return ApiError(StatusCode.FAILED_PRECONDITION, "GAME_IMPORTED", message)


def rolled_back(what: str, advice: str) -> ApiError:
    message = f"The store no longer holds {what}: it may have been restored from a backup. {advice}"
    return ApiError(StatusCode.ABORTED, "ROLLED_BACK", message)


def cannot_open(lack: TooNew) -> ApiError:
    if isinstance(lack, NotInstalled):
        message = f"The game is kept, but this server cannot open it. {lack}"
        return ApiError(StatusCode.FAILED_PRECONDITION, "GAME_NOT_INSTALLED", message)
    message = f"The game is kept, but this server is too old to open it. {lack}"
    return ApiError(StatusCode.FAILED_PRECONDITION, "SERVER_TOO_OLD", message)


def as_api_error(error: Exception) -> ApiError:
    """What the caller may be told. Anything unexpected goes to the log instead."""
    match error:
        case ApiError():
            return error
        case BadInput():
            count = f"There are {len(error.faults)} faults. " if len(error.faults) > 1 else ""
            message = count + "\n".join(map(spell_out, error.faults[:50]))
            return ApiError(StatusCode.INVALID_ARGUMENT, "BAD_INPUT", message, faults=error.faults)
        case Erased():
            return erased(error.tombstone)
        case Damaged():
            return ApiError(StatusCode.DATA_LOSS, "DAMAGED", f"{error} Tell the server's operator.")
        case KeyMissing():
            return unavailable("KEY_MISSING", "This node is waiting for the new signing key.")
        case StoreUnavailable() | Conflict():
            return unavailable("STORE_UNAVAILABLE", "The server cannot use its database just now.")
    what = "a game's rules failed" if isinstance(error, RulesFailed) else "a call failed"
    log.error(what, exc_info=error)
    message = "The server failed over this call. Its log has the cause: please report it."
    return ApiError(StatusCode.INTERNAL, "INTERNAL", message)


def _clipped(text: str) -> str:
    data = text.encode(errors="replace")
    return data[:_MESSAGE_BYTES].decode(errors="ignore") + "…" * (len(data) > _MESSAGE_BYTES)
