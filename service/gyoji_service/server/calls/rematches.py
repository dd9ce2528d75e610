"""CreateRematch and GetRematch.

A rematch is an ordinary game whose id is a keyed hash of the finished game's. So every seat, on
every node, finds the same one. Neither game names the other, so each can be verified, archived
and erased alone. It has the same players' names, so whoever erases a game is told of it.
"""

import secrets
from contextlib import suppress

from grpc import StatusCode

from gyoji.api.v1 import game_service_pb2 as pb
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED
from gyoji.api.v1.record_pb2 import Action, Actor, Commit, Creation, Reinvitation
from gyoji_domain.engine.match.match import Match, pin
from gyoji_domain.engine.match.rendering import show_game
from gyoji_domain.engine.match.seeds import SEED_BYTES
from gyoji_domain.engine.viewer import SPECTATOR
from gyoji_service.server.access import credentials
from gyoji_service.server.calls.catalog import bind
from gyoji_service.server.calls.common import validation
from gyoji_service.server.calls.creating import creating
from gyoji_service.server.context import Call
from gyoji_service.server.errors import ApiError, exhausted, only_imported
from gyoji_service.server.games.committer import Write, unanswered
from gyoji_service.server.node import Node
from gyoji_service.store.registry import token_hash


async def create_rematch(
    node: Node, request: pb.CreateRematchRequest, call: Call
) -> pb.CreateRematchResponse:
    played, seat = await _played(node, request.game_id, call)
    game_id, rematch = await _find(node, played)
    if rematch is None:
        # Every seat makes the very same write, so the second of two is a retry.
        write = Write(creating, "organiser", "rematch", "CreateRematch")
        write.origin = lambda: _new_match(node, played, game_id)
        rematch = await node.committer.write(
            node.games.slot(game_id), write, lambda made: made.match, call.party
        )
    return pb.CreateRematchResponse(rematch=_show(node, played, rematch, seat, call))


async def get_rematch(
    node: Node, request: pb.GetRematchRequest, call: Call
) -> pb.GetRematchResponse:
    played, seat = await _played(node, request.game_id, call)
    _, rematch = await _find(node, played)
    shown = _show(node, played, rematch, seat, call) if rematch else None
    return pb.GetRematchResponse(rematch=shown)


async def revoke_rematch_invite(node: Node, played: Match, seat: int, judge: str) -> None:
    """Whoever had a seat's old token may have taken its invite to the rematch too."""
    if played.creation.host or not played.started:
        return
    with suppress(ApiError):  # There is no rematch, or none in which that seat can still be had.
        game_id, _ = await _find(node, played)
        invite_hash = token_hash(_invite(node, played, game_id, seat))
        action = Action(reinvite=Reinvitation(seat=seat, invite_hash=invite_hash))
        write = Write(lambda _: Commit(actor=Actor(judge=judge), action=action), "rematch")
        write.request_id = invite_hash.hex()
        await node.committer.write(await node.games.get(game_id), write, unanswered, None)


def _invite(node: Node, played: Match, game_id: str, seat: int) -> str:
    if version := played.revoked_at[seat]:
        return credentials.new_invite(node.keys, game_id, f"seat {seat}", str(version))
    return credentials.invite(node.keys, game_id, seat)


async def _played(node: Node, game_id: str, call: Call) -> tuple[Match, int]:
    """A game that can have a rematch, and the caller's seat in it."""
    cached, caller = await node.gate.enter(call, game_id)
    match, seat = cached.head.match, caller.need_seat()
    if match.imported:
        raise only_imported()
    if match.creation.host or node.settings.require_key:
        message = "Only a host can pair these players again. Ask for a new invite."
        raise ApiError(StatusCode.FAILED_PRECONDITION, "HOST_PAIRS_PLAYERS", message)
    if not match.started or match.status != GAME_STATUS_FINISHED:
        message = "Only a game that was played and has ended can have a rematch."
        raise ApiError(StatusCode.FAILED_PRECONDITION, "NOT_PLAYED_OUT", message)
    return match, seat


async def _find(node: Node, played: Match) -> tuple[str, Match | None]:
    """Its id, and its game if that exists. One that came to nothing gives way to the next."""
    for game_id in credentials.rematch_ids(node.keys, played.game_id):
        try:
            match = (await node.games.get(game_id)).head.match
        except ApiError as error:
            if error.reason == "NO_SUCH_GAME":
                return game_id, None
            if error.reason != "GAME_ERASED":
                raise
        else:
            if match.started or match.status != GAME_STATUS_FINISHED:
                return game_id, match
    attempts = credentials.REMATCH_ATTEMPTS
    message = f"This game's {attempts} rematches have come to nothing. Create a new game."
    raise exhausted("TOO_MANY_REMATCHES", message)


def _new_match(node: Node, played: Match, game_id: str) -> Match:
    """Blocks, since it may have to read packs."""
    creation = Creation()
    creation.CopyFrom(played.creation)
    rules = bind(node, creation.options, creation.packs)
    pin(rules, creation)
    creation.game_id = game_id
    # The finished game's seed is no secret any more.
    creation.seed, creation.seeded = secrets.token_bytes(SEED_BYTES), False
    creation.expires_ms = node.async_store.now() + validation.DAY_MS
    creation.organiser_hash = token_hash(credentials.organiser_token(node.keys, game_id))
    # Nobody loses a game that they did not agree to.
    creation.policy.forfeit_no_shows = creation.wait_can_be_put_off = False
    if creation.policy.bar_spectators:  # Its players all get the organiser's token.
        creation.policy.ClearField("broadcast_delay")
    for seat, plan in enumerate(creation.seats):
        if not plan.bot:
            plan.open = played.players[seat] is None  # Nobody can ask for a no-show's invite.
            if plan.open:
                for field in ("player_name", "deck"):
                    plan.ClearField(field)
            plan.invite_hash = token_hash(_invite(node, played, game_id, seat))
    return Match(creation, rules)


def _show(node: Node, played: Match, rematch: Match, seat: int, call: Call) -> pb.Rematch:
    player = played.players[seat]
    return pb.Rematch(
        game=show_game(rematch, SPECTATOR, call.language),
        invite=_invite(node, played, rematch.game_id, seat),
        organiser_token=credentials.organiser_token(node.keys, rematch.game_id),
        cards=player.deck if player else (),
    )
