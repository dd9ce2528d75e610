"""Identifying callers, and limiting how often each may call."""

from gyoji.api.v1.record_pb2 import SeatPlan
from gyoji.store.v1.store_pb2 import Role
from gyoji_domain.engine.match.match import Match
from gyoji_service.server.access.callers import ANYONE, Caller, leads_back, unknown_token
from gyoji_service.server.context import Call
from gyoji_service.server.errors import ApiError, exhausted
from gyoji_service.server.games.cache import GameCache
from gyoji_service.server.games.cached_game import CachedGame
from gyoji_service.server.shares import Allowance, Party, Standing
from gyoji_service.server.storage.async_store import AsyncStore
from gyoji_service.store.registry import TOKEN_PREFIXES, token_hash

_NAMED = tuple(TOKEN_PREFIXES.values())
_BURST_SECONDS = 2


class Gate:
    def __init__(self, async_store: AsyncStore, games: GameCache, calls_per_second: int) -> None:
        self._async_store = async_store
        self._registry = async_store.store.registry
        self._games = games
        self._calls = Allowance(calls_per_second, calls_per_second * _BURST_SECONDS)

    def recognise(self, call: Call) -> None:
        """Count a call against its host or judge, if this node already knows their token."""
        if call.token.startswith(_NAMED) and (
            grant := self._registry.grants.get(token_hash(call.token))
        ):
            call.party = official(grant.name, grant.role)

    async def admit(self, call: Call, cost: int = 1) -> Caller:
        """For a call that is about no game, where a seat's token counts for nothing."""
        if not call.token.startswith(_NAMED):
            self.charge(call, cost or 1)
            return Caller(token_hash=token_hash(call.token)) if call.token else ANYONE
        self.recognise(call)
        self.charge(call, cost or call.party.is_a_stranger)
        # Read each time, so that a revocation holds at once on every node.
        await self._async_store.run(self._registry.refresh)
        if (grant := self._registry.grants.get(digest := token_hash(call.token))) is None:
            raise unknown_token()
        call.party = official(grant.name, grant.role)
        if grant.role == Role.ROLE_JUDGE:
            return Caller(judge=grant.name, token_hash=digest, only_for=grant.host)
        return Caller(host=grant.name, token_hash=digest)

    async def enter(
        self, call: Call, game_id: str, *, latest: bool = True, cost: int = 1
    ) -> tuple[CachedGame, Caller]:
        """A game, and who the caller is in it."""
        token = call.token
        if not token or token.startswith(_NAMED):
            caller = await self.admit(call, cost)
            cached = await self._games.get(game_id, latest=latest)
            return cached, caller.within(cached.head.match)
        self._spend(token, cost)  # Whose it is can be known only by loading the game.
        try:
            cached = await self._games.get(game_id, latest=latest)
            holder = _holder(token, cached.head.match)
            if holder is None and not latest:
                holder = _holder(token, (await self._games.get(game_id)).head.match)
            if holder is None:
                raise unknown_token()
        except ApiError:
            self.charge(call, 1)
            raise
        self.welcome(call, cached.head.match, holder.seat)
        self.charge(call, cost)
        return cached, holder

    def welcome(self, call: Call, match: Match, seat: int | None) -> None:
        """For the holder of a token or an invite. One that cost nothing leaves them a stranger."""
        plan = SeatPlan() if seat is None else match.creation.seats[seat]
        if match.creation.host and not plan.open and call.party.is_a_stranger:
            call.party = Party(f"{match.game_id} {seat}", Standing.GUEST)

    def charge(self, call: Call, cost: int) -> None:
        self._spend(call.party.name, cost)

    def _spend(self, name: str, cost: int) -> None:
        if not self._calls.spend(name, cost):
            message = f"Slow down: the limit is {self._calls.per_second} calls a second."
            raise exhausted("TOO_MANY_CALLS", message)

    def check_grant(self, caller: Caller) -> None:
        """For streams, which outlive their admission."""
        if (caller.judge or caller.host) and caller.token_hash not in self._registry.grants:
            raise unknown_token()


def official(name: str, role: Role.ValueType) -> Party:
    return Party(f"{Role.Name(role)} {name}", Standing.OFFICIAL)


def _holder(token: str, match: Match) -> Caller | None:
    digest = token_hash(token)
    for seat, player in enumerate(match.players):
        if player is not None and player.token_hash == digest:
            return Caller(seat=seat, token_hash=digest)
    if digest == match.creation.organiser_hash:
        return Caller(organiser=True, token_hash=digest)
    return Caller(returning=True, token_hash=digest) if leads_back(digest, match) else None
