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


class Budget:
    """The steps that a bot has left for one move. The call that overdraws it is the last."""

    __slots__ = ("effort", "left")

    def __init__(self, appraisal: Appraisal[Any], steps: int) -> None:
        self.effort, self.left = appraisal.effort, steps


class ImaginedTable(Table[Any]):
    __slots__ = ("budget",)

    budget: Budget

    def play(self, seat: int, command: Message) -> None:
        budget, sequence = self.budget, self.sequence
        if budget.left < 0:
            raise Spent
        Table.play(self, seat, command)
        budget.left -= budget.effort(self.state, self.sequence - sequence)

    def legal(self, seat: int) -> Sequence[Message]:
        """An open number is tried at a few of its values."""
        moves = spread_out(self.rules.legal(self.state, seat), _NUMBERS_TRIED)
        self.budget.left -= self.budget.effort(self.state, 0) + len(moves)
        return moves


def imagined(
    appraisal: Appraisal[Any], view: Message, stream: Stream, budget: Budget
) -> ImaginedTable:
    """A table that gives this view, with its secrets and its future luck made up."""
    rules, luck = appraisal.rules, Chance(stream.below(2**32).to_bytes(4))
    with ImaginedTable(rules, rules.new_state(), luck) as table:
        rules.set_position(table, rules.imagine(view, stream), "")
    table.budget = budget
    budget.left -= budget.effort(table.state, 1)
    return table


def after(table: ImaginedTable, seat: int, move: Message) -> ImaginedTable:
    """A copy of the table with the move made. Every copy has the same luck."""
    twin = ImaginedTable(table.rules, table.state.clone(), table.chance.clone())
    twin.budget = table.budget
    if move is not WAIT:
        twin.play(seat, move)
    return twin
