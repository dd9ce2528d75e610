"""JoinGame, RevealEntropy and ReplaceKey."""

from grpc import StatusCode

from gyoji.api.common.v1.text_pb2 import Fault, Text
from gyoji.api.v1 import game_service_pb2 as pb
from gyoji.api.v1.catalog_service_pb2 import CheckDeckResponse
from gyoji.api.v1.record_pb2 import Action, Actor, Commit, Joining
from gyoji_domain.engine.errors import fault_of
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.rendering import show_game
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.parsing.uploads import check_deck
from gyoji_service.server.access import credentials
from gyoji_service.server.calls.catalog import read_list
from gyoji_service.server.calls.common import answers, validation, writes
from gyoji_service.server.calls.common.acting import act
from gyoji_service.server.calls.creating import stored_deck
from gyoji_service.server.context import Call
from gyoji_service.server.errors import ApiError, denied, invalid
from gyoji_service.server.games.committer import Write
from gyoji_service.server.node import Node
from gyoji_service.server.prepared import Reply
from gyoji_service.store.registry import token_hash
from gyoji_service.store.snapshot import Snapshot


async def join_game(node: Node, request: pb.JoinGameRequest, call: Call) -> pb.JoinGameResponse:
    caller = await node.gate.admit(call)
    cached = await node.games.get(request.game_id)
    validation.request_id(request.request_id, credential=True)
    match = cached.head.match
    if request.player_id and caller.need_host() != match.creation.host:
        raise denied("WRONG_TOKEN", "Only the host that created a game can name its players.")
    invited = _invited_seat(match, request.invite)
    if invited is not None:
        node.gate.welcome(call, match, invited)
    joiner = "anyone" if invited is None else _holder_of_invite(match, invited)
    token = credentials.seat_token(node.keys, cached.game_id, joiner, request.request_id)
    joining = Joining(
        player_name=validation.name("player_name", request.player_name),
        entropy=validation.text("entropy", request.entropy, validation.ENTROPY_LENGTH),
        player_id=validation.name("player_id", request.player_id, validation.ID_LENGTH),
        token_hash=token_hash(token),
        public_key=request.public_key,
        entropy_commitment=request.entropy_commitment,
    )
    checked = CheckDeckResponse()
    if request.deck.text or request.deck.file:
        checked = await read_list(node, match.rules, request.deck, call)
    elif request.deck.ByteSize():  # Guessing what an unknown name was meant to be takes a while.
        checked = await node.async_store.run(check_deck, match.rules, request.deck)
    joining.deck.extend(stored_deck(checked))

    def draft(latest: Match) -> Commit:
        _invited_seat(latest, request.invite)  # It can have been replaced meanwhile.
        seat = _open_seat(latest) if invited is None else invited
        plan = latest.creation.seats[seat]
        if joining.player_id and plan.player_id not in ("", joining.player_id):
            raise invalid("That seat was created for another `player_id`.")
        if seat in latest.vacated:
            back = Joining(token_hash=joining.token_hash, public_key=joining.public_key)
            return Commit(actor=Actor(seat=seat), action=Action(rejoin=back))
        commit = Commit(actor=Actor(seat=seat))
        commit.action.join.CopyFrom(joining)
        commit.action.join.player_name = plan.player_name or joining.player_name
        if not joining.deck:
            commit.action.join.deck.extend(plan.deck)
        return commit

    def answer(snapshot: Snapshot) -> pb.JoinGameResponse:
        seat = snapshot.commit.actor.seat
        return pb.JoinGameResponse(
            seat=seat,
            token=token,
            receipt=answers.receipt(node.keys, snapshot, write),
            game=show_game(snapshot.match, Viewer(seat), call.language),
            notes=[*checked.notes, *_replaced_cards_note(snapshot.match)],
        )

    write = Write(draft, joiner, request.request_id, "JoinGame", writes.request_bytes(request))
    write.seat, write.signed = invited, writes.signature(request)
    return await node.committer.write(cached, write, answer, call.party)


def _replaced_cards_note(match: Match) -> list[Fault]:
    if not (names := match.rules.replaced_cards):
        return []
    en, ja = ", ".join(name.en for name in names), "、".join(name.ja or name.en for name in names)
    note = Text(
        en=f"This game's packs change these built-in cards, in every deck: {en}.",
        ja=f"この対戦のパックは、すべてのデッキで次の標準カードを置き換えます：{ja}。",
    )
    return [fault_of(note)]


async def reveal_entropy(
    node: Node, request: pb.RevealEntropyRequest, call: Call
) -> Reply[pb.RevealEntropyResponse]:
    action = Action(reveal=validation.text("entropy", request.entropy, validation.ENTROPY_LENGTH))
    return await act(node, request, call, action, pb.RevealEntropyResponse())


async def replace_key(
    node: Node, request: pb.ReplaceKeyRequest, call: Call
) -> Reply[pb.ReplaceKeyResponse]:
    action = Action(replace_key=request.public_key)
    return await act(node, request, call, action, pb.ReplaceKeyResponse())


def seat_of_invite(match: Match, invite: str) -> int | None:
    digest = token_hash(invite.strip())
    return match.invites.index(digest) if digest in match.invites else None


def _invited_seat(match: Match, invite: str) -> int | None:
    plans = match.creation.seats
    if not invite and any(plan.open for plan in plans):
        return None
    if (seat := seat_of_invite(match, invite)) is not None:
        return seat
    advice = "Use one that its CreateGame returned or, if that was replaced, the new one."
    raise denied("BAD_INVITE", f"This game needs an invite. {advice}")


def _holder_of_invite(match: Match, seat: int) -> str:
    """Whose request ids these are. A new invite never leads to the token of an old one."""
    is_new = match.invites[seat] != match.creation.seats[seat].invite_hash
    return f"invite {match.invites[seat].hex() if is_new else seat}"


def _open_seat(match: Match) -> int:
    for seat, plan in enumerate(match.creation.seats):
        if plan.open and match.players[seat] is None:
            return seat
    message = "No open seat is left in this game. Join another, or use an invite."
    raise ApiError(StatusCode.FAILED_PRECONDITION, "NO_OPEN_SEAT", message)
