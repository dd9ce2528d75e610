"""What a receipt says of a version. A server signs this, and a verifier expects it."""

from gyoji.api.v1.record_pb2 import Receipt
from gyoji_domain.engine.match import clocks
from gyoji_domain.engine.match.match import Match


def unsigned_receipt(match: Match, chain_hash: bytes, seat: int | None = None) -> Receipt:
    return Receipt(
        game_id=match.game_id,
        seed_commitment=match.commitment,
        seeded=match.creation.seeded,
        version=match.version,
        chain_hash=chain_hash,
        seat=seat,
        time_ms=match.time_ms,
        remaining_ms=match.banks_ms,
        time_left_ms=clocks.time_left(match),
        revealing=match.revealing,
    )
