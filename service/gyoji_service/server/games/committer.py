"""Making a commit: decide on a clone, make it durable, and only then let it be seen."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from google.protobuf.message import Message
from grpc import StatusCode

from gyoji.api.v1.envelopes_pb2 import Command
from gyoji.api.v1.game_service_pb2 import SeenVersion
from gyoji.api.v1.record_pb2 import Action, Commit, SignedIntent
from gyoji_domain.audit.signatures import request_digest
from gyoji_domain.audit.signing.intents import OTHER_HISTORY, check_intent
from gyoji_domain.engine.errors import BadInput, Refused
from gyoji_domain.engine.match import clocks
from gyoji_domain.engine.match.checks import STALE, is_stale
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.outside.payloads import encoded_as_in
from gyoji_domain.games import GAMES
from gyoji_service.server.errors import (
    ApiError,
    exhausted,
    no_such_game,
    only_imported,
    refused,
    rolled_back,
)
from gyoji_service.server.games.async_store import AsyncStore, unattended
from gyoji_service.server.games.cache import GameCache
from gyoji_service.server.games.cached_game import CachedGame
from gyoji_service.server.games.rules_guard import RulesGuard
from gyoji_service.server.games.streams import in_step
from gyoji_service.store.errors import Conflict
from gyoji_service.store.keys import Keys
from gyoji_service.store.step import Instant, Step, chained

_ATTEMPTS = 20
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
    signed: SignedIntent | None = None
    request_type: type[Message] | None = None
    """Of `request`, if it can hold a game's own messages."""


TIME_OUT = Write(lambda match: Commit(action=Action(time_out=True)))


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
        commit_limit: int,
    ) -> None:
        self._async_store = async_store
        self._games = games
        self._keys = keys
        self._commit_limit = commit_limit
        self.guard = RulesGuard()
        self.listeners: list[Callable[[CachedGame], None]] = []

    async def write(self, cached: CachedGame, write: Write) -> Step:
        """The durable step that the request made, now or when it was first sent."""
        # A caller's deadline must not stop this between the write and the swap.
        return await asyncio.shield(unattended(self.write_unshielded(cached, write)))

    async def write_unshielded(self, cached: CachedGame, write: Write) -> Step:
        """The same for a task that is never cancelled meanwhile, which spares making another."""
        request_hash = b""
        if write.request_id:
            parts = (cached.game_id, write.caller, write.request_id)
            request_hash = self._keys.derive("request", *parts)[:16]
        digest = request_digest(write.method, write.request)
        async with cached.lock:
            up_to_date = bool(cached.recent) and not self._async_store.shared
            for attempt in range(_ATTEMPTS):
                if cached.behind:
                    await self._games.catch_up(cached)
                    up_to_date = True
                if request_hash and (version := cached.requests.get(request_hash)):
                    return _same_request(await self._games.at(cached, version), write, digest)
                try:
                    if step := await self._attempt(cached, write, request_hash, digest):
                        return step
                except Conflict:
                    cached.doubt()
                    if attempt:  # Mostly it is another node's move, but it may be the stamp.
                        await self._async_store.beat()
                except (ApiError, BadInput):
                    if up_to_date:
                        raise
                    cached.doubt()  # It may be refused only for what this node has not seen.
        raise Conflict("Other nodes kept getting there first.")

    async def _attempt(
        self, cached: CachedGame, write: Write, request_hash: bytes, digest: bytes
    ) -> Step | None:
        """None if a timeout had to be recorded first, and the write can be tried again."""
        if cached.recent:
            before = cached.head.match
        elif write.origin is None:
            raise no_such_game()
        else:
            before = await self._async_store.run(write.origin)
        if before.imported:
            raise only_imported()
        if write.seen is not None:
            cached.need_history(write.seen.version, write.seen.chain_hash)
        write.authorise(before)
        commit = write.draft(before)
        _add_signature(cached, before, commit, write.signed)
        commit.request_hash, commit.request_digest = request_hash, digest
        try:
            return await self._commit(cached, before, commit)
        except Refused as no:
            if no.refusal.reason == "TOO_LATE":
                after = (await self._commit(cached, before, TIME_OUT.draft(before))).match
                concedes = commit.action.command.HasField("concede") and after.waiting_for
                if concedes or commit.action.WhichOneof("kind") not in ("command", "join"):
                    return None
            raise refused(no.refusal, before.rules) from None

    async def _commit(self, cached: CachedGame, before: Match, commit: Commit) -> Step:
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
        await in_step()
        match = before.clone()
        past = partial(async_store.store.games.match_at, cached.game_id)
        if _may_take_long(before, commit.action):
            await async_store.run(self.guard.decide, match, commit, past)
        else:
            self.guard.decide(match, commit, past)
        await in_step()
        step, row = chained(match, commit, previous, now.uptime_ms)
        self._check_limits(step)
        try:
            await async_store.save(row)
        except Exception:
            # It may have happened all the same, or another node's did. The watchers must look.
            cached.doubt(wake=True)
            raise
        self._games.add(cached, step)
        for listener in self.listeners:
            listener(cached)
        return step

    def _check_limits(self, step: Step) -> None:
        if step.version <= self._commit_limit and step.size <= _GAME_BYTES:
            return
        commit = step.commit
        action = commit.action
        resumes = action.HasField("pause") and not action.pause
        is_a_way_out = action.command.HasField("concede") or action.release or resumes
        if commit.actor.WhichOneof("who") in ("seat", "host") and not is_a_way_out:
            raise exhausted(
                "TOO_MANY_COMMITS",
                f"A game holds {self._commit_limit} commits, or {_GAME_BYTES >> 20} MiB of them."
                " Concede, or ask a judge to end it.",
            )


def _add_signature(
    cached: CachedGame, before: Match, commit: Commit, signed: SignedIntent | None
) -> None:
    """Raises unless the commit is then signed just as its game requires."""
    if signed is not None:
        commit.signed.intent, commit.signed.signature = signed.intent, signed.signature
    refusal = check_intent(before.creation, before.keys, commit, cached.hashes)
    if refusal == OTHER_HISTORY:
        raise rolled_back("the history that you signed", "Get the game again.")
    if refusal:
        raise refused(refusal, before.rules)


def _may_take_long(match: Match, action: Action) -> bool:
    """Some actions replay the past, and an older revision may bound its work more loosely."""
    return (
        action.WhichOneof("kind") in ("dispute", "remedy")
        or action.command.HasField("accept_offer")
        or match.rules.revision < GAMES[match.rules.id].revision
    )


def _has_run_out(step: Step, now: Instant) -> bool:
    left = clocks.time_left(step.match)
    return left is not None and now.uptime_ms - step.uptime_ms >= left


def _same_request(step: Step, write: Write, digest: bytes) -> Step:
    first = step.commit.request_digest
    if write.request_type and digest != first:
        # A game's own message can be encoded in many ways. The receipt repeats the first.
        request = encoded_as_in(step.commit.action, write.request_type.FromString(write.request))
        write.request = request.SerializeToString(deterministic=True)
        digest = request_digest(write.method, write.request)
    if digest != first:
        message = "That request id was used for something else. Give each write a new one."
        raise ApiError(StatusCode.ALREADY_EXISTS, "REQUEST_ID_REUSED", message)
    return step
