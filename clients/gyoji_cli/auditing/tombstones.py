"""What a tombstone has to say to a receipt."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from gyoji.api.v1.error_pb2 import Tombstone
from gyoji.api.v1.record_pb2 import Receipt
from gyoji_domain.audit.signatures import is_signed_by_one_of
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.voice import Voice
from gyoji_domain.parsing import quote
from gyoji_service.store import open_store
from gyoji_service.store.rows import GAME_ID


def answers_to(
    receipts: Sequence[Receipt], data: Path | None, db: str | None, voice: Voice
) -> Iterator[tuple[int, str]]:
    """For each game of the receipts, which must have been erased, an exit status and words."""
    with open_store(data, db, create=False) as store:
        store.registry.need_founding()
        keys = {key.public_key for key in store.registry.keys}
        for game in dict.fromkeys(receipt.game_id for receipt in receipts):
            if not (tombstone := GAME_ID.fullmatch(game) and store.log.tombstone(game)):
                raise BadInput(
                    f"Game {quote(game)} was not erased from this store, so --receipt is for its"
                    " record. Export the game first."
                )
            own = [r for r in receipts if r.game_id == game and is_signed_by_one_of(keys, r)]
            yield _answer(tombstone, own, voice)


def _answer(tombstone: Tombstone, receipts: Sequence[Receipt], voice: Voice) -> tuple[int, str]:
    game, version, digest = tombstone.game_id, tombstone.version, tombstone.chain_hash
    fact = voice.say(
        f"Game {game} was erased at version {version}, with the chain hash {digest.hex()}. ",
        f"対戦 {game} はバージョン{version}で消去されました（ハッシュ：{digest.hex()}）。",
    )
    if not receipts:
        return 2, fact + voice.say(
            "No receipt bears this store's signature, so they show nothing.",
            "このストアの署名があるレシートがないため、何も確認できません。",
        )
    last = [r.chain_hash for r in receipts if r.version == version and digest]
    if any(r.version > version for r in receipts) or any(kept != digest for kept in last):
        return 1, fact + voice.say(
            "A receipt contradicts that: the store signed a later version, or another history.",
            "レシートと矛盾します。ストアはそれより後のバージョンか、別の履歴に署名しています。",
        )
    if last:
        return 0, fact + voice.say(
            "The receipt for that version agrees.", "そのバージョンのレシートと一致します。"
        )
    return 2, fact + voice.say(
        "The receipts are for earlier versions, which can be checked only against its record.",
        "レシートはそれ以前のバージョンのもので、対戦の記録がなければ確認できません。",
    )
