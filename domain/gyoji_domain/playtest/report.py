"""What a playtest found. These fields are the JSON that `gyoji simulate` prints."""

from dataclasses import dataclass

from gyoji_domain.playtest.playing import Failure
from gyoji_domain.playtest.rates import Rate, Spread


@dataclass(frozen=True, slots=True)
class SeatReport:
    seat: int
    bot: str
    decks: list[str]
    wins: Rate
    mean_place: float | None
    """Over the games whose outcomes have places."""
    mean_score: float | None


@dataclass(frozen=True, slots=True)
class Ending:
    reason: str
    games: Rate
    example: int
    """The number of the first game that ended so."""


@dataclass(frozen=True, slots=True)
class Matchup:
    """How one deck did against another, from either seat."""

    deck: str
    against: str
    wins: Rate
    draws: int


@dataclass(frozen=True, slots=True)
class CardReport:
    """One card in one deck. A deck that sits on both sides of a game counts twice."""

    deck: str
    id: str
    name: dict[str, str]
    copies: int
    plays: int
    played: Rate
    """The deck's games in which the card was played at least once."""
    wins_when_played: Rate


@dataclass(frozen=True, slots=True)
class Report:
    game: str
    seed: str
    games: int
    """Those that reached their end, as in every figure below."""
    wins: list[int]
    draws: int
    decisions: int
    seconds: float
    seats: list[SeatReport]
    first_player_wins: Rate | None
    """Among the games that someone won."""
    turns: Spread | None
    decisions_per_game: Spread | None
    shortest_game: int | None
    longest_game: int | None
    endings: list[Ending]
    matchups: list[Matchup]
    cards: list[CardReport]
    failures: list[Failure]
