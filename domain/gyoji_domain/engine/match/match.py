"""The state of a match, and how commits change it. Nothing here decides anything."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, TypeVar

from google.protobuf.message import Message

from gyoji.api.common.v1.outcome_pb2 import GameEnded
from gyoji.api.v1 import event_pb2 as events
from gyoji.api.v1.dispute_pb2 import Dispute, Settlement
from gyoji.api.v1.game_pb2 import (
    GAME_STATUS_FINISHED,
    GAME_STATUS_RUNNING,
    GAME_STATUS_WAITING,
    GameStatus,
    Offer,
)
from gyoji.api.v1.record_pb2 import Commit, Creation, Joining
from gyoji_domain.engine.chance import Chance
from gyoji_domain.engine.envelopes import BUILT_IN, unwrap
from gyoji_domain.engine.errors import TooNew
from gyoji_domain.engine.match.seat_keys import SeatKeys
from gyoji_domain.engine.match.seeds import chance_key, commitment_to
from gyoji_domain.engine.match.turn_clock import TurnClock
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.table import evolver

T = TypeVar("T")

RESUMING_REMEDIES = ("rewind", "amend")
OFFER_ANSWERS = ("accept_offer", "decline_offer")
OFFER_COMMANDS = ("offer_draw", "ask_takeback", *OFFER_ANSWERS)

Departures = tuple[tuple[int, ...], ...]
"""The seats that are out, in the order in which they went. Some can go together."""


class Match:
    """One game at one version. All but `state` and `chance` is replaced, never changed in place."""

    def __init__(self, creation: Creation, rules: AnyRules) -> None:
        self.creation = creation
        self.rules = rules
        self.game_id = creation.game_id
        self.commitment = commitment_to(creation.seed)
        self.state: Any = rules.new_state()
        self.chance = Chance(b"")
        self.version = 0
        self.sequence = 0
        self.time_ms = 0
        self.last_action = ""
        """The field of `Action`, but "offer" for an offer or answer, "put_out" for that remedy."""
        self.players: tuple[Joining | None, ...] = (None,) * rules.seats
        self.names = ("",) * rules.seats
        self.invites = tuple(plan.invite_hash for plan in creation.seats)
        """The hash of each seat's latest invite."""
        self.vacated: frozenset[int] = frozenset()
        """The seats whose players have a new invite to come back with."""
        self.wait_ms: int | None = None
        """If no-shows forfeit, how much longer they are waited for."""
        self.started = False
        self.departures: Departures = ()
        self.out: frozenset[int] = frozenset()
        self.waiting_for: tuple[int, ...] = ()
        self.fresh_since = (0,) * rules.seats
        """For each seat, the oldest version from which it may still move."""
        self.banks_ms: tuple[int, ...] = ()
        self.increment_ms = creation.clock.increment.ToMilliseconds()
        if creation.HasField("clock"):
            self.banks_ms = (creation.clock.bank.ToMilliseconds(),) * rules.seats
        self.added_ms = (0,) * len(self.banks_ms)
        """All the time that judges and the host have given each seat."""
        self.turn_limit_ms = creation.clock.turn_limit.ToMilliseconds()
        self.turn: TurnClock | None = None
        if self.turn_limit_ms or creation.clock.increment_per_turn:
            self.turn = TurnClock(None, (0,) * rules.seats)
        self.paused = False
        self.stopped_by = ""
        """While play is stopped, "judge" or "host"."""
        self.offer: Offer | None = None
        self.offers_made = (0,) * rules.seats
        self.offer_closed_at = 0
        """The version at which an offer last ceased to stand."""
        self.last_moves = (0,) * rules.seats
        """The version of each seat's last move, if that can be taken back."""
        self.disputes: tuple[Dispute, ...] = ()
        self.opened_to: tuple[str, ...] = ()
        self.released = False
        self.imported = False
        """Set by a server that only shows the game, which was played elsewhere."""
        self.keys = SeatKeys() if creation.policy.signed_moves else None
        self.heading = b""
        """Kept for `rendering`, until something other than a move happens."""

    def clone(self) -> "Match":
        twin = Match.__new__(Match)
        twin.__dict__.update(self.__dict__)
        twin.state = self.state.clone()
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
        return [seat for seat in range(self.rules.seats) if seat not in self.out]

    def is_stale(self, seat: int, expected_version: int) -> bool:
        return not self.fresh_since[seat] <= expected_version <= self.version

    def apply(self, commit: Commit) -> None:
        """Replay a stored commit."""
        self.begin(commit)
        game, evolve, state = self.rules.id, evolver(self.rules), self.state
        is_built_in = game in BUILT_IN
        for stored in commit.events:
            # The first case is `unwrap` for the commonest events, and a tenth quicker over all.
            if is_built_in and (name := (own := getattr(stored, game)).WhichOneof("kind")):
                evolve(state, getattr(own, name))
            elif (event := unwrap(stored, game)) is None:
                raise TooNew(f"Event {stored.sequence} is of a kind that this Gyoji lacks.")
            elif stored.HasField("match"):
                self.evolve(event)
                continue
            else:
                evolve(state, event)
            if stored.rolls:  # Mostly empty, and asking is cheaper than iterating.
                for roll in stored.rolls:
                    self.chance.spend(roll.purpose, roll.seat)
        self.finish(commit)

    def begin(self, commit: Commit) -> None:
        """Take in what a commit holds beside its events: the time, and the seats' secrets."""
        self.version = commit.version
        self.time_ms = commit.time_ms
        action = commit.action
        kind: str = action.WhichOneof("kind") or ""
        if kind == "command" and action.command.WhichOneof("kind") in OFFER_COMMANDS:
            kind = "offer"
        self.last_action = kind
        if self.banks_ms:
            self._charge(commit)
        if self.wait_ms is not None and not self.started:
            self.wait_ms -= commit.charged_ms
        if kind != "command":
            self.heading = b""
        if kind == "command":
            self._note_move(commit.actor.seat)
        elif kind == "create":
            self.names = tuple(plan.player_name for plan in self.creation.seats)
            if self.creation.policy.forfeit_no_shows and self.creation.expires_ms:
                self.wait_ms = max(0, self.creation.expires_ms - self.time_ms)
            for seat, plan in enumerate(self.creation.seats):
                if plan.bot:
                    name = _bot_name(self.creation, seat)
                    self._seat(seat, Joining(player_name=name, deck=plan.deck))
        elif kind == "join":
            self._seat(commit.actor.seat, action.join)
        elif kind == "time_out" and self.wait_ms is not None and not self.started:
            if sum(player is not None for player in self.players) > 1:
                self._start()  # Without those who did not come (G7.5).
        elif kind == "reissue":
            self._set_token(action.reissue.seat, action.reissue.token_hash)
        elif kind == "rejoin":
            self._set_token(commit.actor.seat, action.rejoin.token_hash)
        elif kind == "reinvite":
            seat = action.reinvite.seat
            self.invites = _replaced(self.invites, seat, action.reinvite.invite_hash)
            if self.players[seat] is not None:
                self._set_token(seat, b"")
                self.vacated |= {seat}
        elif kind == "remedy":
            self.fresh_since = (self.version,) * self.rules.seats
            if action.remedy.WhichOneof("kind") in RESUMING_REMEDIES:
                self.state.outcome = None
                self._start_afresh()
            elif action.remedy.HasField("put_out"):
                self.last_action = "put_out"

    def evolve(self, event: Message) -> None:
        """Apply one of the events that any game can have."""
        match event:
            case GameEnded():
                self.state.outcome = event.outcome
                self._close_offer()
                # A game that never started would give away a registered deck for nothing.
                self.released |= self.started and not self.creation.policy.hold_record
            case events.DisputeFiled():
                filed = dispute_from(self.game_id, self.version, self.time_ms, self.names, event)
                self.disputes += (filed,)
            case events.RemedyApplied():
                self.banks_ms = tuple(event.remaining_ms) or self.banks_ms
                self.disputes = tuple(self._settled(d, event) for d in self.disputes)
            case events.GameOpened():
                # No judge's name has brackets.
                name = f"{event.host} (host)" if event.host else event.judge
                self.opened_to += () if name in self.opened_to else (name,)
            case events.ClockSwitched():
                self.paused, self.stopped_by = event.paused, ""
                if event.paused and event.with_play:
                    self.stopped_by = "host" if event.host else "judge"
            case events.RecordReleased():
                self.released = True
            case events.TimeAdded():
                seat, time_ms = event.seat, event.added_ms
                self._credit(seat, time_ms)
                self.added_ms = _replaced(self.added_ms, seat, self.added_ms[seat] + time_ms)
                self.turn = self.turn and self.turn.charged((seat,), -time_ms)
            case events.OfferMade():
                self.offer, seat = copy(event.offer), event.offer.seat
                self.offers_made = _replaced(self.offers_made, seat, self.offers_made[seat] + 1)
            case events.OfferAnswered() if event.accepted and self.offer is not None:
                self.offer = copy(self.offer)
                self.offer.waiting_for.remove(event.seat)
            case events.OfferAnswered():
                self._close_offer()
            case events.SeatsOut() | events.SeatsBack():
                self.departures = departures_after(self.departures, event)
                self.out = frozenset(seat for seats in self.departures for seat in seats)
                self.fresh_since = (self.version,) * self.rules.seats
                self.last_moves = (0,) * self.rules.seats
                self.heading = b""
                self._close_offer()
            case events.MovesTakenBack():
                self.banks_ms = tuple(event.remaining_ms)
                self.fresh_since = (self.version,) * self.rules.seats
                self._start_afresh()

    def finish(self, commit: Commit) -> None:
        """Settle what follows from a commit's events, once they are applied."""
        self.sequence += len(commit.events)
        self.keys = self.keys and self.keys.after(commit)
        running = self.started and self.state.outcome is None
        if running and self.turn:
            self.turn, ended = self.turn.after(self.rules, self.state, self._mover(commit))
            is_by_a_move = self.last_action == "command"
            if ended is not None and is_by_a_move and self.creation.clock.increment_per_turn:
                self._credit(ended, self.increment_ms)
        waits = running and not self.stopped_by
        self.waiting_for = tuple(self.rules.waiting_for(self.state)) if waits else ()

    def _mover(self, commit: Commit) -> int | None:
        """The seat whose move this commit is, if the game was waiting for it."""
        seat = commit.actor.seat
        return seat if self.last_action == "command" and seat in self.waiting_for else None

    def _charge(self, commit: Commit) -> None:
        for seat in self.waiting_for:
            self._credit(seat, -commit.charged_ms)
        self.turn = self.turn and self.turn.charged(self.waiting_for, commit.charged_ms)
        mover = self._mover(commit)
        if mover is not None and not self.creation.clock.increment_per_turn:
            self._credit(mover, self.increment_ms)

    def _credit(self, seat: int, time_ms: int) -> None:
        self.banks_ms = _replaced(self.banks_ms, seat, self.banks_ms[seat] + time_ms)

    def _close_offer(self) -> None:
        if self.offer is not None:
            self.offer, self.offer_closed_at = None, self.version

    def _start_afresh(self) -> None:
        """The position is being replaced, so nothing that was said of the old one holds."""
        self._close_offer()
        self.last_moves = (0,) * self.rules.seats
        self.turn = self.turn and self.turn.restarted(None)

    def _note_move(self, mover: int) -> None:
        version, before = self.version, self.fresh_since
        self.last_moves = _replaced(self.last_moves, mover, version)
        self.fresh_since = (version,) * len(before)
        if len(self.waiting_for) > 1 and mover in self.waiting_for:
            # Seats that are waited for together move independently, as in a redraw.
            for seat in set(self.waiting_for) - {mover}:
                self.fresh_since = _replaced(self.fresh_since, seat, before[seat])
        if self.offer is not None:
            self._close_offer()

    def _set_token(self, seat: int, token_hash: bytes) -> None:
        player = copy(self.players[seat]) or Joining()
        player.token_hash = token_hash
        self._seat(seat, player)
        self.vacated -= {seat}

    def _seat(self, seat: int, player: Joining) -> None:
        self.players = _replaced(self.players, seat, player)
        name = self.creation.seats[seat].player_name or player.player_name
        self.names = _replaced(self.names, seat, name)
        if not self.started and all(self.players):
            self._start()

    def _start(self) -> None:
        self.started = True
        entropies = [player.entropy if player else "" for player in self.players]
        self.chance.key = chance_key(self.creation, entropies)

    def _settled(self, dispute: Dispute, event: events.RemedyApplied) -> Dispute:
        if dispute.number != event.remedy.dispute:
            return dispute
        settled = copy(dispute)
        settled.settlement.CopyFrom(
            Settlement(version=self.version, judge=event.judge, remedy=event.remedy)
        )
        return settled


Past = Callable[[int], Match]
"""Gives this match as it was at an earlier version."""


def departures_after(departures: Departures, event: Message) -> Departures:
    if isinstance(event, events.SeatsOut):
        return (*departures, tuple(event.seats))
    if isinstance(event, events.SeatsBack):
        return tuple(seats for seats in departures if not set(seats) & set(event.seats))
    return departures


def _bot_name(creation: Creation, seat: int) -> str:
    """Two bots of a kind are numbered by seat, but not in a game for two, as it was released."""
    bots = [plan.bot for plan in creation.seats]
    is_numbered = len(bots) > 2 and bots.count(bots[seat]) > 1
    return f"{bots[seat]} bot" + f" {seat + 1}" * is_numbered


def _replaced(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def dispute_from(
    game_id: str, version: int, time_ms: int, names: Sequence[str], event: events.DisputeFiled
) -> Dispute:
    dispute = Dispute(
        player_names=names,
        game_id=game_id,
        number=event.number,
        seat=event.seat,
        version=version,
        complaint=event.complaint,
        finding=event.finding if event.HasField("finding") else None,
    )
    dispute.file_time.FromMilliseconds(time_ms)
    return dispute
