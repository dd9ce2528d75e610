"""What is signed: the server's receipts, seals and handovers, and the players' intents.

Each kind has its own label, so that no signature can pass for another. See docs/record-format.md.
"""

import hashlib
import re
from collections.abc import Container
from typing import Any

from nacl.bindings import crypto_sign, crypto_sign_BYTES, crypto_sign_seed_keypair
from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from gyoji.api.v1.record_pb2 import Receipt
from gyoji_domain.engine.match.seeds import framed

PUBLIC_KEY = re.compile("[0-9a-f]{64}")
_NUMBERS: Any = ("seat", "time_ms", "time_left_ms")


class Signer:
    """An Ed25519 private key."""

    def __init__(self, secret: bytes) -> None:
        public_key, self._key = crypto_sign_seed_keypair(secret)
        self.public_key = public_key.hex()

    def sign(self, statement: bytes) -> bytes:
        return crypto_sign(statement, self._key)[:crypto_sign_BYTES]

    def sign_receipt(self, receipt: Receipt) -> None:
        receipt.public_key = self.public_key
        receipt.signature = self.sign(receipt_statement(receipt))


def is_signed(public_key: str, signature: bytes, statement: bytes) -> bool:
    if not PUBLIC_KEY.fullmatch(public_key):
        return False
    try:
        VerifyKey(bytes.fromhex(public_key)).verify(statement, signature)
    except (CryptoError, ValueError):
        return False
    return True


def is_signed_by_one_of(keys: Container[str], receipt: Receipt) -> bool:
    key = receipt.public_key
    return key in keys and is_signed(key, receipt.signature, receipt_statement(receipt))


def request_digest(method: str, request: bytes) -> bytes:
    """Empty when there was no request, as for a watcher's receipt."""
    if not method and not request:
        return b""
    return hashlib.sha256(framed("gyoji request v1", method, request)).digest()


def receipt_statement(receipt: Receipt) -> bytes:
    digest = request_digest(receipt.method, receipt.request)
    common = (receipt.game_id, receipt.seed_commitment, receipt.version, receipt.chain_hash, digest)
    said = (
        "seeded" * receipt.seeded,
        *(str(getattr(receipt, name)) * receipt.HasField(name) for name in _NUMBERS),
        ",".join(map(str, receipt.remaining_ms)),
        "revealing" * receipt.revealing,
        receipt.refusal,
    )
    if any(said[1:]):
        return framed("gyoji receipt v2", *common, *said)
    return framed("gyoji receipt v1", *common, *filter(None, said))


def seal_statement(sealed: bytes) -> bytes:
    return framed("gyoji seal v1", hashlib.sha256(sealed).digest())


def handover_statement(new_public_key: str) -> bytes:
    return framed("gyoji handover v1", new_public_key)


def intent_statement(intent: bytes) -> bytes:
    return framed("gyoji intent v1", intent)
