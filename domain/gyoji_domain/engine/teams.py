"""Partners share a place and a result, and go out together (G8)."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

Teams = Sequence[Sequence[int]]
"""Every seat once. With no teams at all, each seat is its own."""


def with_partners(teams: Teams, seats: Iterable[int]) -> list[int]:
    """Those seats and their partners, in order."""
    seats = set(seats)
    return sorted(seats.union(*(team for team in teams if seats.intersection(team))))


def count_teams(teams: Teams, seats: Collection[int]) -> int:
    """How many teams those seats are of."""
    return sum(any(seat in seats for seat in team) for team in teams) if teams else len(seats)


def places_by(scores: Sequence[Any]) -> list[int]:
    """Each score's place, the highest first. Ties share one, as in 1, 2, 2, 4."""
    return [1 + sum(other > score for other in scores) for score in scores]


def shared_places(teams: Teams, places: Sequence[int]) -> Sequence[int]:
    """If partners have different places, the teams are ranked again by each one's best."""
    best = {seat: min(places[each] for each in team) for team in teams for seat in team if places}
    if all(places[seat] == place for seat, place in best.items()):
        return places
    return places_by([-best[seat] for seat in range(len(places))])
