"""Whether one commit is what its seat signed. The server and `verify` both ask here."""

from collections.abc import Sequence

from google.protobuf.message import DecodeError

from gyoji.api.v1.record_pb2 import Action, Commit, Creation, Intent, Joining
from gyoji_domain.audit.formats import NEWEST_FORMAT, format_of
from gyoji_domain.audit.signatures import intent_statement, is_signed
from gyoji_domain.engine.codec.payloads import same
from gyoji_domain.engine.errors import Refusal
from gyoji_domain.engine.match.actions.commands import is_stale
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.refusals import STALE
from gyoji_domain.engine.match.seat_keys import SeatKeys, key_brought_by

NEEDED = Refusal("SIGNATURE_NEEDED", "G6.1")
UNWANTED = Refusal("SIGNATURE_UNWANTED", "G6.1", malformed=True)
WRONG_KEY = Refusal("BAD_SIGNATURE", "G6.1", malformed=True)
WRONG_INTENT = Refusal("WRONG_INTENT", "G6.1", malformed=True)
OTHER_HISTORY = Refusal("ROLLED_BACK", "G6.1")
OUTDATED = Refusal("STALE_VERSION", "G6.2")
KEY_NOT_ALLOWED = Refusal("KEY_NOT_ALLOWED", "G6.3")

_SEATS_ALONE = ("command", "dispute", "join", "rejoin", "replace_key", "reveal")


def check_intent(
    creation: Creation, keys: SeatKeys | None, commit: Commit, hashes: Sequence[bytes] | None
) -> Refusal | None:
    """`keys` and the chain's `hashes` are as before the commit. With no hashes, none is checked."""
    action, seat = commit.action, commit.actor.seat
    brought = key_brought_by(action)
    if keys is None or not _signs(creation, commit):
        if commit.HasField("signed") or brought or action.HasField("replace_key"):
            return UNWANTED
        by_nobody = keys and not commit.actor.HasField("seat")
        return NEEDED if by_nobody and action.WhichOneof("kind") in _SEATS_ALONE else None
    if not commit.HasField("signed"):
        return NEEDED
    key, signed = keys.of(seat) if brought is None else brought, commit.signed
    if not is_signed(key, signed.signature, intent_statement(signed.intent)):
        return WRONG_KEY
    intent = _read(signed.intent)
    if intent is None or not _intends(intent, creation, commit):
        return WRONG_INTENT
    if brought is not None and not _may_take(keys, commit, brought):
        return KEY_NOT_ALLOWED
    if keys.is_new(key) and not (intent.version or intent.chain_hash):
        return None  # A newcomer may have seen nothing yet, and a key is new only once.
    if hashes is not None and list(hashes[intent.version - 1 : intent.version]) != [
        intent.chain_hash
    ]:
        return OTHER_HISTORY
    oldest = keys.oldest_version(seat, action, intent.simultaneous)
    return OUTDATED if intent.version < oldest and not keys.is_new(key) else None


def check_crossing(before: Match, commit: Commit) -> Refusal | None:
    """Whether the rules let a signed command cross the moves that its seat had not seen (G1.4).

    A client signs `simultaneous` on the server's word, so that flag alone proves nothing.
    """
    seat, action = commit.actor.seat, commit.action
    intent = _read(commit.signed.intent) if commit.HasField("signed") else None
    if not (intent and intent.simultaneous and action.HasField("command")):
        return None
    # Format 2 let any seats that were waited for cross. A seat that sealed is of a later game.
    has_sealed = any(p and p.entropy_commitment for p in before.players[seat : seat + 1])
    return STALE if has_sealed and is_stale(before, seat, action.command, intent.version) else None


def _signs(creation: Creation, commit: Commit) -> bool:
    seat, plans = commit.actor.seat, creation.seats
    return commit.actor.HasField("seat") and not (seat < len(plans) and plans[seat].bot)


def _read(data: bytes) -> Intent | None:
    try:
        intent = Intent.FromString(data)
    except DecodeError:
        return None
    return intent if format_of(intent) <= NEWEST_FORMAT else None


def _intends(intent: Intent, creation: Creation, commit: Commit) -> bool:
    action, name = commit.action, commit.action.WhichOneof("kind")
    seat: int | None = commit.actor.seat
    if name in ("join", "rejoin"):
        joining = getattr(action, name)
        signed = Joining(public_key=joining.public_key)
        # Whoever comes back to a seat keeps its name and entropy, and a host can fix a name.
        source = joining if name == "join" else intent.action.join
        signed.player_name, signed.entropy = source.player_name, source.entropy
        signed.entropy_commitment = source.entropy_commitment
        if any(plan.player_name for plan in creation.seats[commit.actor.seat :][:1]):
            signed.player_name = intent.action.join.player_name
        action, seat = Action(join=signed), None
    named = intent.seat if intent.HasField("seat") else None
    return (intent.game_id, named) == (creation.game_id, seat) and same(intent.action, action)


def _may_take(keys: SeatKeys, commit: Commit, key: str) -> bool:
    seat, action = commit.actor.seat, commit.action
    if action.HasField("join"):
        return seat not in keys.held and keys.is_new(key)
    keeps_its_own = key == keys.of(seat) and not action.HasField("replace_key")
    return seat in keys.held and seat in keys.replaceable and (keeps_its_own or keys.is_new(key))
