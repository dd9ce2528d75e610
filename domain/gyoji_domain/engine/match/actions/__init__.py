"""The house's actions. Each has one handler: who may take it, its check, decision and effect."""

from gyoji.api.v1.record_pb2 import Action
from gyoji_domain.engine.match.actions import disputes, remedies, seating, timing
from gyoji_domain.engine.match.actions.commands import handler_of_command
from gyoji_domain.engine.match.actions.handler import Handler

__all__ = ["Handler", "handler_of"]

_HANDLERS: dict[str | None, Handler] = {
    None: Handler(),
    "create": seating.Create(),
    "join": seating.Join(),
    "reveal": seating.Reveal(),
    "cancel": seating.Cancel(),
    "replace_key": seating.ReplaceKey(),
    "reissue": seating.ReissueToken(),
    "reinvite": seating.ReissueInvite(),
    "rejoin": seating.Rejoin(),
    "time_out": timing.TimeOut(),
    "pause": timing.Pause(),
    "stop_play": timing.StopPlay(),
    "add_time": timing.AddTime(),
    "dispute": disputes.FileDispute(),
    "open": disputes.OpenGame(),
    "release": disputes.ReleaseRecord(),
}


def handler_of(action: Action) -> Handler:
    kind = action.WhichOneof("kind")
    if kind == "command":
        return handler_of_command(action.command)
    if kind == "remedy":
        return remedies.HANDLERS[action.remedy.WhichOneof("kind")]
    return _HANDLERS[kind]
