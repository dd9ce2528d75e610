"""What a seat does at the table: a game's own moves, and conceding."""

from typing import Any, ClassVar

from google.protobuf.message import Message

from gyoji.api.common.v1.text_pb2 import Text
from gyoji.api.v1 import event_pb2 as events
from gyoji.api.v1.envelopes_pb2 import Command
from gyoji.api.v1.game_pb2 import GAME_STATUS_RUNNING, GAME_STATUS_WAITING
from gyoji.api.v1.record_pb2 import Action, Commit
from gyoji_domain.engine.codec.envelopes import unwrap
from gyoji_domain.engine.errors import Refusal
from gyoji_domain.engine.match import leaving
from gyoji_domain.engine.match.actions.handler import Handler
from gyoji_domain.engine.match.match import Match, Past, replaced
from gyoji_domain.engine.match.refusals import GAME_OVER, NOT_STARTED, SEAT_OUT
from gyoji_domain.engine.table import Table


class CommandHandler(Handler):
    """For an action that is a `Command`."""

    roles = ("seat",)
    label: ClassVar[Text | None] = None
    """Its name, unless that is for the game to give."""
    needs_play_to_go_on: ClassVar[bool] = True

    def check(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        return self.check_command(match, commit.actor.seat, commit.action.command)

    def check_command(self, match: Match, seat: int, command: Command) -> Refusal | None:
        move = unwrap(command, match.rules.id)
        if move is None:
            return Refusal("UNKNOWN_COMMAND", "G1.3", malformed=True)
        if match.status != GAME_STATUS_RUNNING:
            return NOT_STARTED if match.status == GAME_STATUS_WAITING else GAME_OVER
        if match.is_out(seat):
            return SEAT_OUT
        if match.stopped_by and self.needs_play_to_go_on:
            return Refusal("PLAY_STOPPED", "G2.5")
        return self.check_move(match, seat, move)

    def check_move(self, match: Match, seat: int, move: Message) -> Refusal | None:
        """For a seat that is in, while play goes on."""
        return None

    def is_stale(self, match: Match, seat: int, expected_version: int) -> bool:
        """Whether it was chosen at a version that the game has left behind (G1.4)."""
        return match.is_stale(seat, expected_version)

    def is_play(self, before: Match) -> bool:
        return True

    def survives_a_timeout(self, after: Match) -> bool:
        return False


class Move(CommandHandler):
    is_a_move = True

    def check_move(self, match: Match, seat: int, move: Message) -> Refusal | None:
        return match.rules.check(match.state, seat, move)

    def take_in(self, match: Match, commit: Commit) -> None:
        mover, before = commit.actor.seat, match.fresh_since
        match.last_moves = replaced(match.last_moves, mover, match.version)
        match.outdate_moves()
        if mover in match.independent:
            for seat in set(match.independent) - {mover}:
                match.fresh_since = replaced(match.fresh_since, seat, before[seat])
        match.close_offer()

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        move = unwrap(commit.action.command, match.rules.id)
        assert move is not None
        table.play(commit.actor.seat, move)


class EmptyCommand(Move):
    def is_stale(self, match: Match, seat: int, expected_version: int) -> bool:
        return False  # It is refused for what it lacks, which is more use to its sender.


class Concede(Move):
    label = Text(en="Concede", ja="投了する")
    needs_play_to_go_on = False

    def check_move(self, match: Match, seat: int, move: Message) -> Refusal | None:
        return None

    def is_stale(self, match: Match, seat: int, expected_version: int) -> bool:
        return False

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        seat, rule = commit.actor.seat, match.rules.concession_rule
        cause = table.note(events.Conceded(seat=seat), rule)
        leaving.put_out(match, table, [seat], "CONCEDED", rule, cause)

    def survives_a_timeout(self, after: Match) -> bool:
        return bool(after.waiting_for)

    def is_a_way_out(self, action: Action) -> bool:
        return True
