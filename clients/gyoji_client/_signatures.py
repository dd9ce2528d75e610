"""Checking what a server signs. See docs/record-format.md."""

import hashlib
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from gyoji.api.v1.record_pb2 import Receipt, SigningKey
from gyoji_client.keys import framed

_NUMBERS: Any = ("seat", "time_ms", "time_left_ms")


def is_signed(receipt: Receipt) -> bool:
    request = framed("gyoji request v1", receipt.method, receipt.request)
    digest = hashlib.sha256(request).digest() if receipt.method or receipt.request else b""
    common = (receipt.game_id, receipt.seed_commitment, receipt.version.to_bytes(4))
    said = (
        "seeded" * receipt.seeded,
        *(str(getattr(receipt, name)) * receipt.HasField(name) for name in _NUMBERS),
        ",".join(map(str, receipt.remaining_ms)),
        "revealing" * receipt.revealing,
        receipt.refusal,
    )
    label, rest = ("v2", said) if any(said[1:]) else ("v1", tuple(filter(None, said)))
    statement = framed(f"gyoji receipt {label}", *common, receipt.chain_hash, digest, *rest)
    return _holds(receipt.public_key, receipt.signature, statement)


def handed_over(keys: Sequence[SigningKey], *wanted: str) -> bool:
    """Whether all those keys are in one unbroken line of handovers."""
    return set(wanted) <= {key.public_key for key in keys} and all(
        _holds(old.public_key, new.endorsement, framed("gyoji handover v1", new.public_key))
        for old, new in pairwise(keys)
    )


def _holds(public_key: str, signature: bytes, statement: bytes) -> bool:
    try:
        VerifyKey(bytes.fromhex(public_key)).verify(statement, signature)
    except (CryptoError, ValueError):
        return False
    return True
