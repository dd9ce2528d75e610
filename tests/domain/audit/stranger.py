"""docs/record-format.md, written from that page alone: it imports nothing of Gyoji's."""

import hashlib
import hmac
import itertools
import struct

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey


def u32(number):
    return struct.pack(">I", number)


def sha(message):
    return hashlib.sha256(message).digest()


def mac(key, message):
    return hmac.new(key, message, hashlib.sha256).digest()


def frame(*parts):
    joined = b""
    for part in parts:
        data = u32(part) if type(part) is int else part.encode() if type(part) is str else part
        joined += u32(len(data)) + data
    return joined


def seeded(text):
    return sha(frame("gyoji seeded v1", text))


def commitment(seed):
    return sha(frame("gyoji commitment v1", seed)).hex()


def link(seed, version, previous, commit):
    return sha(frame("gyoji link v1", previous, mac(seed, frame("gyoji salt v1", version)), commit))


def chance_key(seed, is_seeded, game_id, entropies):
    return mac(seed, frame("gyoji chance v1", *([] if is_seeded else [game_id, *entropies])))


def own_entropy(secret, game_id):
    return mac(secret, frame("gyoji entropy v1", game_id)).hex()


def sealed_entropy(game_id, entropy):
    return sha(frame("gyoji sealed entropy v1", game_id, entropy)).hex()


def words(key, purpose, seat, count):
    for i in itertools.count():
        block = mac(key, purpose.encode() + b"\x00" + u32(seat) + u32(count) + u32(i))
        for at in range(0, 32, 4):
            yield int.from_bytes(block[at : at + 4], "big")


def below(stream, bound):
    return next(word for word in stream if word < 2**32 - 2**32 % bound) % bound


def shuffle(stream, items):
    items = list(items)
    for last in reversed(range(1, len(items))):
        other = below(stream, last + 1)
        items[last], items[other] = items[other], items[last]
    return items


def charged_ms(time_left, time_ms, previous_time_ms, excused_ms):
    return min(time_left, max(0, time_ms - previous_time_ms - excused_ms))


def request_digest(method, request):
    return sha(frame("gyoji request v1", method, request)) if method or request else b""


def receipt_statement(game_id, seed_commitment, version, chain_hash, digest):
    return frame("gyoji receipt v1", game_id, seed_commitment, version, chain_hash, digest)


def timed_receipt_statement(receipt):
    """For a receipt that has any field after `seeded`."""
    digest = request_digest(receipt.method, receipt.request)
    seat, time_ms, time_left_ms = (
        str(getattr(receipt, name)) if receipt.HasField(name) else ""
        for name in ("seat", "time_ms", "time_left_ms")
    )
    return frame(
        *("gyoji receipt v2", receipt.game_id, receipt.seed_commitment, receipt.version),
        *(receipt.chain_hash, digest, "seeded" if receipt.seeded else ""),
        *(seat, time_ms, time_left_ms, ",".join(map(str, receipt.remaining_ms))),
        *("revealing" if receipt.revealing else "", receipt.refusal),
    )


def seal_statement(sealed):
    return frame("gyoji seal v1", sha(sealed))


def handover_statement(public_key):
    return frame("gyoji handover v1", public_key)


def intent_statement(intent):
    return frame("gyoji intent v1", intent)


def sign(secret, statement):
    return Ed25519PrivateKey.from_private_bytes(secret).sign(statement)


def public_key(secret):
    return Ed25519PrivateKey.from_private_bytes(secret).public_key().public_bytes_raw().hex()


def require_signature(key, signature, statement):
    Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(signature, statement)
