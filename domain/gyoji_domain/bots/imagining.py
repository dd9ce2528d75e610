"""Tables that exist only in a bot's head, and the budget of work that they share."""

from collections.abc import Sequence
from typing import Any

from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import Message

from gyoji_domain.bots.appraisal import Appraisal
from gyoji_domain.engine.chance import Chance, Stream
from gyoji_domain.engine.numbers import spread_out
from gyoji_domain.engine.table import Table

WAIT = Empty()
"""What a seat that could interrupt weighs against its moves."""

_NUMBERS_TRIED = 16


class Spent(Exception):
    """The budget has run out."""


class Mind:
    """What a bot has for one move. The call that overdraws its steps is the last."""

    def __init__(
        self, appraisal: Appraisal[Any], view: Message, stream: Stream, steps: int
    ) -> None:
        self.appraisal, self.view, self.stream, self.steps = appraisal, view, stream, steps

    def imagine(self) -> "ImaginedTable":
        """A table that gives the view, with its secrets and its future luck made up."""
        rules, luck = self.appraisal.rules, Chance(self.stream.below(2**32).to_bytes(4))
        with ImaginedTable(rules, rules.new_state(), luck) as table:
            rules.set_position(table, rules.imagine(self.view, self.stream), "")
        table.mind = self
        self.steps -= self.appraisal.effort(table.state, 1)
        return table


class ImaginedTable(Table[Any]):
    __slots__ = ("mind",)

    mind: Mind

    def play(self, seat: int, command: Message) -> None:
        mind, sequence = self.mind, self.sequence
        if mind.steps < 0:
            raise Spent
        Table.play(self, seat, command)
        mind.steps -= mind.appraisal.effort(self.state, self.sequence - sequence)

    def legal(self, seat: int) -> Sequence[Message]:
        """An open number is tried at a few of its values."""
        moves = spread_out(self.rules.legal(self.state, seat), _NUMBERS_TRIED)
        self.mind.steps -= self.mind.appraisal.effort(self.state, 0) + len(moves)
        return moves


def after(table: ImaginedTable, seat: int, move: Message) -> ImaginedTable:
    """A copy of the table with the move made. Every copy has the same luck."""
    twin = ImaginedTable(table.rules, table.state.clone(), table.chance.clone())
    twin.mind = table.mind
    if move is not WAIT:
        twin.play(seat, move)
    return twin
