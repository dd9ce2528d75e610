"""From a game's secret seed to its commitment and its chance. See docs/record-format.md."""

import hashlib
import hmac
from collections.abc import Iterable

from gyoji.api.v1.record_pb2 import Creation

SEED_BYTES = 32


def framed(*parts: bytes | str | int) -> bytes:
    """Parts joined so that no other parts join to the same bytes: each has its length in front."""
    joined = b""
    for part in parts:
        if type(part) is not bytes:
            part = part.encode() if isinstance(part, str) else int(part).to_bytes(4)
        joined += len(part).to_bytes(4) + part
    return joined


def seed_from_text(text: str) -> bytes:
    return hashlib.sha256(framed("gyoji seeded v1", text)).digest()


def commitment_to(seed: bytes) -> str:
    return hashlib.sha256(framed("gyoji commitment v1", seed)).hexdigest()


def commitment_to_entropy(game_id: str, entropy: str) -> str:
    return hashlib.sha256(framed("gyoji sealed entropy v1", game_id, entropy)).hexdigest()


def chance_key(creation: Creation, entropies: Iterable[str]) -> bytes:
    """A seeded game leaves out its id and the entropy, so that it plays the same anywhere."""
    parts = () if creation.seeded else (creation.game_id, *entropies)
    return hmac.digest(creation.seed, framed("gyoji chance v1", *parts), "sha256")
