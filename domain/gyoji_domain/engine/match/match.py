"""The state of a match. The handlers in `actions` say what changes it."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Any, TypeVar

from google.protobuf.message import Message

from gyoji.api.v1.dispute_pb2 import Dispute
from gyoji.api.v1.game_pb2 import (
    GAME_STATUS_FINISHED,
    GAME_STATUS_RUNNING,
    GAME_STATUS_WAITING,
    GameStatus,
    Offer,
    Team,
)
from gyoji.api.v1.record_pb2 import Creation, Joining
from gyoji_domain.engine.chance import Chance
from gyoji_domain.engine.match.seat_keys import SeatKeys
from gyoji_domain.engine.match.seeds import chance_key, commitment_to
from gyoji_domain.engine.match.turn_clock import TurnClock
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.teams import with_partners

T = TypeVar("T")

Departures = tuple[tuple[int, ...], ...]
"""The seats that are out, in the order in which they went. Some can go together."""


class Match:
    """One game at one version. All but `state` and `chance` is replaced, never changed in place."""

    def __init__(self, creation: Creation, rules: AnyRules) -> None:
        seats, clock = rules.seats, creation.clock
        self.creation = creation
        self.rules = rules
        self.game_id = creation.game_id
        self.commitment = commitment_to(creation.seed)
        self.teams = tuple(tuple(team.seats) for team in creation.teams)
        self.imported = False
        """Set by a server that only shows the game, which was played elsewhere."""

        self.version = 0
        self.sequence = 0
        self.time_ms = 0
        self.after_play = False
        """Whether the last commit was a part of play, which a rewind can take back."""

        self.started = False
        self.state: Any = rules.new_state()
        self.chance = Chance(b"")
        self.waiting_for: tuple[int, ...] = ()
        self.independent: tuple[int, ...] = ()
        """Those of them whose moves do not make each other's stale (G1.4)."""
        self.fresh_since = (0,) * seats
        """For each seat, the oldest version from which it may still move."""

        self.players: tuple[Joining | None, ...] = (None,) * seats
        self.names = ("",) * seats
        self.invites = tuple(plan.invite_hash for plan in creation.seats)
        """The hash of each seat's latest invite."""
        self.revoked_at = (0,) * seats
        """The version at which an official last took each seat's token away."""
        self.vacated: frozenset[int] = frozenset()
        """The seats whose players have a new invite to come back with."""
        self.revealing = False
        """Whether the seats are settled, and the deal waits only for sealed entropy (G6.4)."""
        self.departures: Departures = ()
        self.keys = SeatKeys() if creation.policy.signed_moves else None

        self.wait_ms: int | None = None
        """How long until the seats that have not come, or not revealed, forfeit."""
        self.window_ms: int | None = None
        """How long the game gave its players to come."""
        self.timed_out: frozenset[int] = frozenset()
        self.banks_ms = (clock.bank.ToMilliseconds(),) * seats if creation.HasField("clock") else ()
        self.added_ms = (0,) * len(self.banks_ms)
        """All the time that judges and the host have given each seat."""
        goes_by_turns = clock.turn_limit.ToMilliseconds() or clock.increment_per_turn
        self.turn = TurnClock(None, (0,) * seats) if goes_by_turns else None
        self.paused = False
        self.stopped_by = ""
        """While play is stopped, "judge" or "host"."""

        self.offer: Offer | None = None
        self.offers_made = (0,) * seats
        self.offer_closed_at = 0
        """The version at which an offer last ceased to stand."""
        self.last_moves = (0,) * seats
        """The version of each seat's last move, if that can be taken back."""

        self.disputes: tuple[Dispute, ...] = ()
        self.opened_to: tuple[str, ...] = ()
        self.released = False

    def clone(self) -> "Match":
        twin = Match.__new__(Match)
        twin.__dict__.update(self.__dict__)
        twin.state = self.rules.clone_state(self.state)
        twin.chance = self.chance.clone()
        return twin

    @property
    def status(self) -> GameStatus.ValueType:
        if self.state.outcome is not None:
            return GAME_STATUS_FINISHED
        return GAME_STATUS_RUNNING if self.started else GAME_STATUS_WAITING

    @property
    def bots_to_move(self) -> list[int]:
        return [seat for seat in self.waiting_for if self.creation.seats[seat].bot]

    @property
    def seats_in(self) -> list[int]:
        return [seat for seat in range(self.rules.seats) if not self.is_out(seat)]

    @property
    def sealed(self) -> list[int]:
        """The seats that are in, and have yet to reveal their entropy."""
        # A no-show's partner is about to go out, so the deal does not wait for them.
        leaving = set(with_partners(self.teams, self.timed_out)) - self.timed_out
        players = ((seat, self.players[seat]) for seat in self.seats_in if seat not in leaving)
        return [seat for seat, p in players if p and p.entropy_commitment and not p.entropy]

    @property
    def awaited(self) -> Sequence[int]:
        """The seats that must move, or else reveal."""
        return self.sealed if self.revealing else self.waiting_for

    @property
    def holds_record(self) -> bool:
        return self.creation.policy.hold_record or self.creation.held_from_players

    @property
    def released_to_host(self) -> bool:
        """Whether a host may know the seed, so that play cannot resume (G3.4)."""
        return self.released or (self.creation.held_from_players and self.state.outcome is not None)

    def is_out(self, seat: int) -> bool:
        return bool(self.departures) and any(seat in seats for seats in self.departures)

    def is_stale(self, seat: int, expected_version: int) -> bool:
        return not self.fresh_since[seat] <= expected_version <= self.version

    # Changes that several actions share

    def start(self) -> None:
        self.started, self.revealing = True, False
        entropies = [player.entropy if player else "" for player in self.players]
        self.chance.key = chance_key(self.creation, entropies)

    def credit(self, seat: int, time_ms: int) -> None:
        self.banks_ms = replaced(self.banks_ms, seat, self.banks_ms[seat] + time_ms)

    def outdate_moves(self) -> None:
        """Whatever move was chosen before this version is stale."""
        self.fresh_since = (self.version,) * self.rules.seats

    def close_offer(self) -> None:
        if self.offer is not None:
            self.offer, self.offer_closed_at = None, self.version

    def forget_the_position(self) -> None:
        """It is being replaced, so nothing that was said of it holds."""
        self.close_offer()
        self.timed_out = frozenset()
        self.last_moves = (0,) * self.rules.seats
        self.turn = self.turn and self.turn.restarted(None)


def pin(rules: AnyRules, creation: Creation) -> None:
    """Write in a new game's creation what it keeps to of its rules."""
    creation.revision, creation.keeps_scores = rules.revision, rules.keeps_scores
    del creation.teams[:]
    creation.teams.extend(Team(seats=team) for team in rules.teams)


Past = Callable[[int], Match]
"""Gives this match as it was at an earlier version."""


@singledispatch
def take_effect(event: Message, match: Match) -> None:
    """Apply one of the events that any game can have. Each effect stands beside its action."""


def replaced(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])
