"""What a game may tell the bots about itself. With none of it they still play, only worse."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, ClassVar, Generic

from google.protobuf.message import Message

from gyoji.api.common.v1.deck_pb2 import DeckEntry
from gyoji_domain.bots.trials import standing
from gyoji_domain.engine.rules import AnyRules, Rules, package_of
from gyoji_domain.engine.table import Fact, S


@dataclass(frozen=True, slots=True)
class Summary:
    """What a playtest wants to know about a finished game, beyond its outcome."""

    played: Sequence[Sequence[str]]
    """For each seat the ids of the cards that it played, one entry a play."""
    turns: int | None = None
    first_seat: int | None = None


class Appraisal(Generic[S]):
    """One game's knowledge of good play. No rule depends on it, and it sees only imagined deals."""

    playouts: ClassVar[int] = 64
    """The default budget of `search`. It is four times this where random playouts are short."""
    breadth: ClassVar[int] = 8
    """How many moves `search` shares its budget among."""
    horizon: ClassVar[int | None] = None
    """After how many changes of `turn` a playout is scored as it stands. None plays it out."""
    weights: Mapping[str, float] = {}
    """What each of the `features` adds to the log-odds. `tools/fit_weights.py` fits them."""

    def __init__(self, rules: Rules[S, Any, Any]) -> None:
        self.rules = rules

    def score(self, state: S, seat: int) -> float:
        """How well an unfinished game stands for the seat.

        It must be bounded: a bot passes once no move raises it, and so cannot loop for ever.
        By default it is the lead of the seat's team in `scores_so_far`.
        """
        return standing(self.rules, state, seat)

    @property
    def goes_by_scores(self) -> bool:
        """Whether it knows no more of a state than the game's scores say."""
        own, plain = type(self), Appraisal
        return (own.score, own.log_odds, own.odds) == (plain.score, plain.log_odds, plain.odds)

    def log_odds(self, state: S, seat: int) -> float:
        """How likely the seat is to win, asked where a playout stops: as a turn begins."""
        return self.score(state, seat)

    def features(self, state: S, seat: int) -> Sequence[tuple[str, float]]:
        """Figures of the state, by the names of their `weights`. A name can come more than once."""
        return ()

    def weigh(self, state: S, seat: int) -> float:
        """The log-odds, as the `weights` have them."""
        weights = self.weights
        return math.fsum([weights[name] * value for name, value in self.features(state, seat)])

    def odds(self, state: S, seat: int) -> float:
        """The seat's chance of winning, from 0 to 1."""
        if outcome := state.outcome:
            return 0.5 if outcome.draw else float(seat in outcome.winners)
        return (1 + math.tanh(self.log_odds(state, seat) / 2)) / 2

    def turn(self, state: S) -> int:
        """A number that goes up by one with each turn."""
        return 0

    def unsettled(self, state: S) -> bool:
        """Whether a move is still being carried out, so that it is too early to score it."""
        return False

    def is_pass(self, move: Message) -> bool:
        """Whether the move only says that the seat has nothing more to do."""
        return False

    def instinct(self, state: S, seat: int, moves: Sequence[Message]) -> Message | None:
        """A legal command to send without looking ahead, where looking ahead would not help."""
        return None

    def worth_trying(self, state: S, seat: int, moves: Sequence[Message]) -> Sequence[Message]:
        """The moves without those that repeat another or are plainly worse. At least one."""
        return moves

    def effort(self, state: S, events: int) -> int:
        """The steps of work in the rules' last call on this state, which led to so many events.

        A bot stops thinking once these pass its budget. Leave it at 0 if no call can be costly.
        """
        return 0

    # For playtests

    def house_deck(self) -> Sequence[DeckEntry]:
        """The cards to report on, in a game to which players bring no deck."""
        return ()

    def summarise(self, facts: Sequence[Fact]) -> Summary:
        return Summary(played=[()] * self.rules.seats)


def appraisal_of(rules: AnyRules) -> Appraisal[Any]:
    """A new one each time: a cache of them would keep their rules alive."""
    game: type = type(rules)
    return _appraisal_for(game)(rules)


@cache
def _appraisal_for(game: type) -> type[Appraisal[Any]]:
    """The `APPRAISAL` in the `appraisal.py` beside the game's rules, or else the plain one."""
    module = f"{package_of(game)}.appraisal"
    has_one = not module.startswith(".") and find_spec(module)
    appraisal: type[Appraisal[Any]] = import_module(module).APPRAISAL if has_one else Appraisal
    return appraisal
