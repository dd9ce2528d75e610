"""Making a commit: decide on a clone, make it durable, and only then let it be seen."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import NamedTuple, TypeVar

from google.protobuf.message import Message
from grpc import StatusCode

from gyoji.api.v1.envelopes_pb2 import Command
from gyoji.api.v1.game_service_pb2 import SeenVersion
from gyoji.api.v1.record_pb2 import Action, Commit, SignedIntent
from gyoji_domain.audit.receipt_terms import unsigned_receipt
from gyoji_domain.audit.signatures import request_digest
from gyoji_domain.audit.signing.intents import OTHER_HISTORY, check_crossing, check_intent
from gyoji_domain.engine.boundary import RulesFailed
from gyoji_domain.engine.codec.payloads import encoded_as_in
from gyoji_domain.engine.errors import BadInput, Refused
from gyoji_domain.engine.match import clocks, referee
from gyoji_domain.engine.match.actions import handler_of
from gyoji_domain.engine.match.actions.commands import is_stale
from gyoji_domain.engine.match.match import Match, Past
from gyoji_domain.engine.match.refusals import STALE
from gyoji_domain.games import GAMES
from gyoji_service.server.errors import (
    ApiError,
    exhausted,
    no_such_game,
    only_imported,
    refused,
    rolled_back,
)
from gyoji_service.server.games.cache import GameCache
from gyoji_service.server.games.cached_game import NOBODY, CachedGame
from gyoji_service.server.games.room import StoreRoom
from gyoji_service.server.shares import Party
from gyoji_service.server.storage.async_store import AsyncStore, unattended
from gyoji_service.server.streams import in_step
from gyoji_service.store.errors import Conflict
from gyoji_service.store.keys import Keys
from gyoji_service.store.read_models.tallies import BYTES_BESIDE_A_COMMIT
from gyoji_service.store.snapshot import Instant, Snapshot, chained

T = TypeVar("T")
Answer = Callable[[Snapshot], T]

_ATTEMPTS = 20
_REASONS_OF_LATENESS = (
    *("TOO_LATE", "STALE_VERSION", "GAME_OVER", "SEAT_OUT"),
    *("ALREADY_STARTED", "NOTHING_TO_REVEAL"),
)
_LARGEST_REFUSED_REQUEST = 2048  # It travels in gRPC's status, which clients limit to 8 KiB.
_GAME_BYTES = 16 * 2**20


@dataclass(slots=True)
class Write:
    """A request to change a game."""

    draft: Callable[[Match], Commit]
    """Gives the actor and the action, or raises. It is not called for a retry."""
    caller: str = ""
    """Whose request ids these are."""
    request_id: str = ""
    method: str = ""
    request: bytes = b""
    """What the receipt repeats."""
    origin: Callable[[], Match] | None = None
    """For a write that creates the game, the match before it."""
    authorise: Callable[[Match], None] = lambda match: None
    """Raises if the caller has lost the right to write while the request waited."""
    seen: SeenVersion | None = None
    """A version that must be in the history on which the write is made."""
    seat: int | None = None
    """The seat that sends it, if that is known."""
    signed: SignedIntent | None = None
    request_type: type[Message] | None = None
    """Of `request`, if it can hold a game's own messages."""

    @property
    def digest(self) -> bytes:
        return request_digest(self.method, self.request)


class _Before(NamedTuple):
    """The match on which a commit is about to be made, and the store's uptime."""

    match: Match
    uptime_ms: int


TIME_OUT = Write(lambda match: Commit(action=Action(time_out=True)))


def unanswered(snapshot: Snapshot) -> None:
    """The answer to a write that no caller waits for."""


def draft_move(seat: int, command: Command, expected_version: int, match: Match) -> Commit:
    """A seat's move, whether a player or a bot makes it."""
    if is_stale(match, seat, command, expected_version):
        raise refused(STALE, match.rules)
    commit = Commit()
    commit.actor.seat = seat
    commit.action.command.CopyFrom(command)
    commit.DiscardUnknownFields()
    return commit


class Committer:
    def __init__(
        self,
        async_store: AsyncStore,
        games: GameCache,
        keys: Keys,
        room: StoreRoom,
        commit_limit: int,
    ) -> None:
        self._async_store = async_store
        self._games = games
        self._keys = keys
        self._room = room
        self._commit_limit = commit_limit
        self.listeners: list[Callable[[CachedGame], None]] = []

    async def write(
        self, cached: CachedGame, write: Write, answer: Answer[T], party: Party | None
    ) -> T:
        """The answer to what the request made, now or when it was first sent, once it is durable.

        The answer is made first, so that nothing is stored which its sender cannot be shown.
        It must fit the share of the `party`, who is None for the referee's own writes.
        """
        # A caller's deadline must not stop this between the write and the swap.
        return await asyncio.shield(unattended(self._write(cached, write, answer, party)))

    async def _write(
        self, cached: CachedGame, write: Write, answer: Answer[T], party: Party | None
    ) -> T:
        request_hash = b""
        if write.request_id:
            parts = (cached.game_id, write.caller, write.request_id)
            request_hash = self._keys.derive("request", *parts)[:16]
        async with cached.lock:
            up_to_date = bool(cached.recent) and not self._async_store.shared
            for attempt in range(_ATTEMPTS):
                if cached.behind:
                    await self._games.catch_up(cached)
                    up_to_date = True
                if request_hash and (version := cached.requests.get(request_hash)):
                    return answer(_same_request(await self._games.past.at(cached, version), write))
                try:
                    before, commit = await self._prepare(cached, write)
                    commit.request_hash, commit.request_digest = request_hash, write.digest
                    return await self._commit(cached, before, commit, answer, party)
                except Conflict:
                    cached.doubt()
                    if attempt:  # Mostly it is another node's move, but it may be the stamp.
                        await self._async_store.beat()
                except (ApiError, BadInput) as error:
                    if up_to_date:
                        self._sign_if_late(cached, write, error)
                        raise
                    cached.doubt()  # It may be refused only for what this node has not seen.
        raise Conflict("Other nodes kept getting there first.")

    def _sign_if_late(self, cached: CachedGame, write: Write, error: Exception) -> None:
        """So that a seat which ran out of time can show that its request came, and when."""
        if not (isinstance(error, ApiError) and error.reason in _REASONS_OF_LATENESS):
            return
        head = cached.head
        if write.seat in head.match.timed_out and len(write.request) <= _LARGEST_REFUSED_REQUEST:
            error.receipt = signed = unsigned_receipt(head.match, head.hash, write.seat)
            signed.method, signed.request = write.method, write.request
            signed.refusal = error.reason
            signed.time_ms = max(signed.time_ms, self._async_store.now())
            self._keys.signer.sign_receipt(signed)

    async def _prepare(self, cached: CachedGame, write: Write) -> tuple[_Before, Commit]:
        """The write as a commit that is ready to be decided, after any timeout that is due."""
        while True:
            match = await self._latest(cached, write)
            commit = write.draft(match)
            _add_signature(cached, match, commit, write.signed)
            before = _Before(match, await self._stamp(cached, commit))
            if (too_late := referee.lateness(match, commit)) is None:
                return before, commit
            time_out = TIME_OUT.draft(match)
            time_out.time_ms, time_out.excused_ms = commit.time_ms, commit.excused_ms
            after = await self._commit(cached, before, time_out, attrgetter("match"), None)
            if not handler_of(commit.action).survives_a_timeout(after):
                raise refused(too_late, match.rules)

    async def _latest(self, cached: CachedGame, write: Write) -> Match:
        """The match on which the write is made. Raises unless its caller may write there."""
        if cached.recent:
            match = cached.head.match
        elif write.origin is None:
            raise no_such_game()
        else:
            match = await self._async_store.run(write.origin)
        if match.imported:
            raise only_imported()
        if write.seen is not None:
            cached.need_history(write.seen.version, write.seen.chain_hash)
        write.authorise(match)
        return match

    async def _stamp(self, cached: CachedGame, commit: Commit) -> int:
        """Give a commit its time. Returns the store's uptime then."""
        async_store = self._async_store
        previous, now = cached.head if cached.recent else None, await async_store.stamp()
        if (
            previous
            and _has_run_out(previous, now)
            and not _has_run_out(previous, async_store.uptime.confirmed)
        ):
            # The store may have been down since its last heartbeat, and nobody loses to that.
            await async_store.beat()
            now = async_store.uptime.confirmed
        commit.time_ms, commit.excused_ms = previous.timing(now) if previous else (now.time_ms, 0)
        return now.uptime_ms

    async def _commit(
        self,
        cached: CachedGame,
        before: _Before,
        commit: Commit,
        answer: Answer[T],
        party: Party | None,
    ) -> T:
        previous = cached.head if cached.recent else None
        await in_step()
        decide = partial(decided, before.match, commit, self._games.past.reader(cached))
        match = (
            await self._async_store.run(decide)
            if _may_take_long(before.match, commit)
            else decide()
        )
        await in_step()
        hosted, payer = bool(match.creation.host), previous.payer if previous else 0
        if party and party is not NOBODY and not hosted:
            payer = self._room.payer(party)
        snapshot, row = chained(match, commit, previous, before.uptime_ms, payer)
        self._check_limits(snapshot, party)
        answered = answer(snapshot)
        async with nullcontext() if previous else self._room.adding_game(payer, hosted=hosted):
            try:
                await self._async_store.save(row)
            except Exception:
                # It may have happened all the same, or another node's did. The watchers must look.
                cached.doubt(wake=True)
                raise
        cached.last_writer = party or cached.last_writer
        self._games.add(cached, snapshot)
        for listener in self.listeners:
            listener(cached)
        return answered

    def _check_limits(self, snapshot: Snapshot, party: Party | None) -> None:
        commit = snapshot.commit
        role = commit.actor.WhichOneof("who")
        if role in (None, "judge") or handler_of(commit.action).is_a_way_out(commit.action):
            return
        if snapshot.version > self._commit_limit or snapshot.size > _GAME_BYTES:
            raise exhausted(
                "TOO_MANY_COMMITS",
                f"A game holds {self._commit_limit} commits, or {_GAME_BYTES >> 20} MiB of them."
                " Concede, or ask a judge to end it.",
            )
        if party and snapshot.payer:
            size = commit.ByteSize() + BYTES_BESIDE_A_COMMIT
            self._room.add_bytes(snapshot.payer, size, is_play=snapshot.match.after_play)


def decided(before: Match, commit: Commit, past: Past) -> Match:
    """The match after a commit, which this completes. Nothing is stored."""
    match = before.clone()
    try:
        referee.decide(match, commit, past)
    except Refused as no:
        raise refused(no.refusal, match.rules) from None
    # Only where the table has changed, so that a game which is unsound can be disputed and ended.
    if match.state.outcome is None and not all(event.HasField("match") for event in commit.events):
        _need_a_sound_table(match)
    return match


def _need_a_sound_table(match: Match) -> None:
    match.rules.check_invariants(match.state)
    waiting, seats = match.waiting_for, range(match.rules.seats)
    if not (match.stopped_by or (waiting and all(seat in seats for seat in waiting))):
        raise RulesFailed(f"The game {match.rules.id} waits for the seats {list(waiting)}.")


def _add_signature(
    cached: CachedGame, before: Match, commit: Commit, signed: SignedIntent | None
) -> None:
    """Raises unless the commit is then signed just as its game requires."""
    if signed is not None:
        commit.signed.intent, commit.signed.signature = signed.intent, signed.signature
    refusal = check_intent(before.creation, before.keys, commit, cached.hashes)
    if refusal == OTHER_HISTORY:
        raise rolled_back("the history that you signed", "Get the game again.")
    if refusal := refusal or check_crossing(before, commit):
        raise refused(refusal, before.rules)


def _may_take_long(match: Match, commit: Commit) -> bool:
    """An older revision may bound its work more loosely."""
    is_old = match.rules.revision < GAMES[match.rules.id].revision
    return is_old or handler_of(commit.action).looks_back


def _has_run_out(snapshot: Snapshot, now: Instant) -> bool:
    left = clocks.time_left(snapshot.match)
    return left is not None and now.uptime_ms - snapshot.uptime_ms >= left


def _same_request(snapshot: Snapshot, write: Write) -> Snapshot:
    first = snapshot.commit.request_digest
    if write.request_type and write.digest != first:
        # A game's own message can be encoded in many ways. The receipt repeats the first.
        request = encoded_as_in(
            snapshot.commit.action, write.request_type.FromString(write.request)
        )
        write.request = request.SerializeToString(deterministic=True)
    if write.digest != first:
        message = "That request id was used for something else. Give each write a new one."
        raise ApiError(StatusCode.ALREADY_EXISTS, "REQUEST_ID_REUSED", message)
    return snapshot
