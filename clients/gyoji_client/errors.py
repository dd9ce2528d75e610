"""What can go wrong, as one class for each thing that a caller would do about it."""

from collections.abc import Sequence

from grpc import StatusCode

from gyoji.api.common.v1.rule_book_pb2 import Rule
from gyoji.api.common.v1.text_pb2 import Fault
from gyoji.api.v1.error_pb2 import Problem, Tombstone
from gyoji.api.v1.record_pb2 import Receipt


class GyojiError(Exception):
    """A call failed. The message says what to do about it."""

    def __init__(self, code: StatusCode, problem: Problem) -> None:
        super().__init__(code, problem)
        self.code = code
        self.message = problem.message
        self.reason = problem.reason
        """A stable code, such as `STALE_VERSION`. Empty if the server gave no answer."""
        self.rule: Rule | None = problem.rule if problem.HasField("rule") else None
        """The rule that refuses the call, if a rule does."""
        self.faults: Sequence[Fault] = list(problem.faults)
        """What is wrong with a deck, a pack or a position."""
        self.tombstone: Tombstone | None = (
            problem.tombstone if problem.HasField("tombstone") else None
        )
        """The last version and chain hash of a game that has been erased."""
        self.receipt: Receipt | None = problem.receipt if problem.HasField("receipt") else None
        """For a write that came too late, the server's signed word that it refused it."""

    def __str__(self) -> str:
        untold = [_spell(fault) for fault in self.faults if fault.message not in self.message]
        return "\n".join([self.message, *untold])


class Invalid(GyojiError):
    """The request is malformed, whatever the state of the game."""


class Refused(GyojiError):
    """The rules do not allow it now."""


class Stale(GyojiError):
    """The game moved on first. `Seat.game` is up to date again: choose afresh."""


class RolledBack(Stale):
    """The server no longer has what you saw, as after a restore. Keep your receipts."""


class NotFound(GyojiError):
    """There is no such game, pack or scenario."""


class Denied(GyojiError):
    """The token is missing or wrong, or does not give that right."""


class Exhausted(GyojiError):
    """One of the server's limits was reached."""


class Unavailable(GyojiError):
    """No server answered within the client's patience. A write may or may not have been made."""


class CommitmentChanged(GyojiError):
    """The server showed two seed commitments for one game, so its shuffles cannot be trusted."""


_CLASSES = {
    StatusCode.INVALID_ARGUMENT: Invalid,
    StatusCode.OUT_OF_RANGE: Invalid,
    StatusCode.FAILED_PRECONDITION: Refused,
    StatusCode.ALREADY_EXISTS: Refused,
    StatusCode.ABORTED: Stale,
    StatusCode.NOT_FOUND: NotFound,
    StatusCode.UNAUTHENTICATED: Denied,
    StatusCode.PERMISSION_DENIED: Denied,
    StatusCode.RESOURCE_EXHAUSTED: Exhausted,
    StatusCode.UNAVAILABLE: Unavailable,
    StatusCode.DEADLINE_EXCEEDED: Unavailable,
    StatusCode.CANCELLED: Unavailable,
}
_CODES = {code.value[0]: code for code in StatusCode}


def error_for(code: StatusCode | int, problem: Problem) -> GyojiError:
    status = code if isinstance(code, StatusCode) else _CODES.get(code, StatusCode.UNKNOWN)
    # A connection that breaks in mid-call can show as either of these, with no reason.
    if status in (StatusCode.UNKNOWN, StatusCode.INTERNAL) and not problem.reason:
        return Unavailable(status, problem)
    if problem.reason == "ROLLED_BACK":
        return RolledBack(status, problem)
    return _CLASSES.get(status, GyojiError)(status, problem)


def invalid(reason: str, message: str) -> Invalid:
    """A mistake that is caught before anything is sent."""
    return Invalid(StatusCode.INVALID_ARGUMENT, Problem(reason=reason, message=message))


def _spell(fault: Fault) -> str:
    place = [fault.file, f"line {fault.line}" if fault.line else "", fault.card, fault.field]
    hint = f' Did you mean "{fault.suggestion}"?' if fault.suggestion else ""
    return ": ".join(filter(None, [", ".join(filter(None, place)), fault.message])) + hint
