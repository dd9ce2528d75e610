"""Who a caller is, and what they may see and do."""

from dataclasses import dataclass
from typing import Any

from grpc import StatusCode

from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_WAITING, Perspective
from gyoji.api.v1.record_pb2 import Action, Actor
from gyoji_domain.engine.match.actions import handler_of
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.secrecy import viewpoint
from gyoji_domain.engine.viewer import ALL_SEEING, BROADCAST, SPECTATOR, Viewer
from gyoji_service.server.errors import ApiError, denied

_PROOFS = {
    "seat": "a seat's token, from JoinGame",
    "judge": "the token of one of this game's judges, from `gyoji judge add`",
    "host": "a host key, from `gyoji key add`, used on that host's own games",
    "organiser": "the organiser's token, from CreateGame",
}


@dataclass(frozen=True, slots=True)
class Caller:
    seat: int | None = None
    judge: str = ""
    host: str = ""
    organiser: bool = False
    token_hash: bytes = b""
    only_for: str = ""
    """For a judge of one host's games, that host."""
    returning: bool = False
    """Whether their token is a new invite to a taken seat, with which they may look first."""

    def within(self, match: Match) -> "Caller":
        """In another host's game, a host and its judges are spectators like any others."""
        # An imported game's host is another server's, whatever its name.
        if (self.host or self.only_for) in ("", "" if match.imported else match.creation.host):
            return self
        return Caller(token_hash=self.token_hash)

    @property
    def name(self) -> str:
        """Whose request ids are whose, within one game."""
        if self.seat is not None:
            return f"seat {self.seat}"
        return f"judge {self.judge}" if self.judge else "organiser"

    @property
    def own_place(self) -> Viewer:
        return Viewer(self.seat)

    @property
    def roles(self) -> dict[str | None, Any]:
        """Each member of `Actor`, with a value if the caller can act so."""
        return {
            "seat": self.seat,
            "judge": self.judge or None,
            "host": self.host or None,
            "organiser": self.organiser or bool(self.host) or None,
        }

    def acting_as(self, *roles: str | None) -> Actor:
        """The caller in the first of these roles that is theirs."""
        own = self.roles
        if (role := next((role for role in roles if own.get(role) is not None), None)) is None:
            raise self._lacks(", or ".join(_PROOFS[role] for role in roles if role))
        return Actor(**{role: own[role]})

    def actor_for(self, action: Action) -> Actor:
        """Within a game, the caller as someone who may take that action."""
        return self.acting_as(*handler_of(action).roles)

    def need_seat(self) -> int:
        return self.acting_as("seat").seat if self.seat is None else self.seat

    def need_host(self) -> str:
        return self.acting_as("host").host

    def may_see_all(self, match: Match) -> bool:
        """Whether they have the right to the record."""
        if self.judge:
            # Nobody can open or release an imported game: its operator has opened it to judges.
            return match.released or match.imported or self.judge in match.opened_to
        if self._hosts(match):
            return match.released_to_host or _ended_unstarted(match)
        if not match.released or self.seat is not None:
            return match.released
        return match.creation.policy.open_record and self.may_watch(match)

    def need_the_record(self, match: Match) -> None:
        if self.may_see_all(match):
            return
        if self.judge:
            message = "Open the game first. The players will see that you did."
            raise ApiError(StatusCode.FAILED_PRECONDITION, "NOT_OPENED", message)
        policy = match.creation.policy
        if self.seat is None and not self._hosts(match):
            if not policy.open_record:
                raise self._lacks("the token of one of this game's players, its host or a judge")
            if policy.bar_spectators and not self.organiser:
                raise _spectators_barred()
        if _ended_unstarted(match):
            raise denied("RECORD_NOT_RELEASED", "This game never started, so it is never released.")
        raise denied(
            "RECORD_NOT_RELEASED",
            "This game's secrets are kept until its record is released, which is when it ends"
            " or, if it holds its record, when a judge or its host says.",
        )

    def viewer(self, match: Match) -> Viewer:
        """Their own place. Give the latest match: rights are those of now."""
        self.check_token(match)
        if not self.may_watch(match):
            raise _spectators_barred()
        if self.judge:
            return ALL_SEEING if self.may_see_all(match) else Viewer(hears_disputes=True)
        return Viewer(
            self.seat, hears_disputes=self.may_see_all(match), hears_statements=self._hosts(match)
        )

    def viewer_from(self, match: Match, perspective: Perspective) -> Viewer:
        """For `Sight`, which also holds a broadcast's viewer to old enough versions."""
        own = self.viewer(match)
        if (wanted := viewpoint(perspective, match)) is None:
            return own
        if wanted == BROADCAST:
            self._need_the_broadcast(match)
        elif wanted not in (SPECTATOR, self.own_place):
            self.need_the_record(match)
        return wanted

    def _need_the_broadcast(self, match: Match) -> None:
        """Where anyone may watch, a player could leave out their token, so none is refused."""
        is_a_player = self.seat is not None or self.returning
        if is_a_player and match.creation.policy.bar_spectators and not match.released:
            raise denied("NOT_FOR_PLAYERS", "This game's broadcast is kept from its players.")
        if match.imported:  # It may still be going on, and this store cannot tell how old it is.
            self.need_the_record(match)

    def check_token(self, match: Match) -> None:
        """A seat's token can be replaced while a call waits or a stream runs."""
        if self.returning and not leads_back(self.token_hash, match):
            raise unknown_token()
        if self.seat is not None:
            player = match.players[self.seat]
            if player is None or player.token_hash != self.token_hash:
                raise unknown_token()

    def _hosts(self, match: Match) -> bool:
        return bool(self.host) and self.host == match.creation.host

    def may_watch(self, match: Match) -> bool:
        has_a_part = self.seat is not None or self.returning or self.judge or self.organiser
        return bool(has_a_part or self._hosts(match) or not match.creation.policy.bar_spectators)

    def is_at_the_door(self, match: Match) -> bool:
        """Whoever may be about to join must read a game's terms, though they may not watch it."""
        return match.status == GAME_STATUS_WAITING and not self.may_watch(match)

    def _lacks(self, what: str) -> ApiError:
        if self.token_hash:
            return denied("WRONG_TOKEN", f"Your token does not allow this. It needs {what}.")
        message = f"This needs {what}. Send it as `authorization: Bearer TOKEN`."
        return ApiError(StatusCode.UNAUTHENTICATED, "TOKEN_NEEDED", message)


ANYONE = Caller()


def unknown_token() -> ApiError:
    message = "That token is not valid here: it is mistyped, replaced, or for another game."
    return ApiError(StatusCode.UNAUTHENTICATED, "UNKNOWN_TOKEN", message)


def _spectators_barred() -> ApiError:
    return denied("SPECTATORS_BARRED", "This game bars spectators. Send a player's token.")


def _ended_unstarted(match: Match) -> bool:
    return match.status == GAME_STATUS_FINISHED and not match.started


def leads_back(invite_hash: bytes, match: Match) -> bool:
    return any(match.invites[seat] == invite_hash for seat in match.vacated)
