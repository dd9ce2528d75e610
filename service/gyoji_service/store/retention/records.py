"""A stored game as a record file, and a record file as a stored game. Both block."""

from collections.abc import Sequence

from gyoji.api.v1.audit_pb2 import CLAIM_RESULT_FAILED, VERDICT_OUTCOME_NOT_SOUND, Verdict
from gyoji.api.v1.record_pb2 import Record
from gyoji.store.v1.store_pb2 import RecordSeal
from gyoji_domain.audit.record_file import read_record, unsealed, write_record
from gyoji_domain.audit.replay import open_record
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.match import Match
from gyoji_domain.games import replay
from gyoji_service.store.errors import Conflict, Damaged, Erased
from gyoji_service.store.keys import Keys
from gyoji_service.store.rows import GAME_ID, Row
from gyoji_service.store.snapshot import summary_of
from gyoji_service.store.store import Store


def record_file(store: Store, keys: Keys, match: Match) -> bytes:
    """That of an imported game is the file that came in, since this store can vouch for no more."""
    store.registry.refresh()  # The record must name every key that has signed a receipt.
    rows, signer = store.games.every_row(match.game_id, 0, match.version), keys.signer
    seal: RecordSeal = rows[0].message.seal
    record = Record(
        game_id=match.game_id,
        keys=seal.keys if match.imported else keys.lineage(signer),
        packs=map(store.packs.get, match.creation.packs),
        links=[row.message.link for row in rows],
    )
    if match.imported:
        data = unsealed(record, seal.format) + seal.signature
        if not rows[0].has_checksum and verify_record(data).outcome == VERDICT_OUTCOME_NOT_SOUND:
            raise Damaged(match.game_id, 1)  # It was sound when it came in.
        return data
    return write_record(record, signer)


def import_record(store: Store, data: bytes, trusted_keys: Sequence[str] = ()) -> Match:
    """Store all of its game or none. Raises BadInput if it is refused."""
    need_soundness(verify_record(data, trusted_keys))
    file, opened = read_record(data), open_record(data)
    record, game_id = file.record, file.record.game_id
    if not GAME_ID.fullmatch(game_id):
        raise BadInput("Its game has no id that a server gives, so no call could name it.")
    if unsealed(record, file.format) != file.sealed:
        raise BadInput("It is not encoded as Gyoji writes records, so its seal could not be kept.")
    _need_to_be_new(store, game_id)
    rows = []
    for (match, _), link in zip(replay(opened.commits, opened.packs), record.links, strict=True):
        match.imported = True
        stored = summary_of(match)
        stored.link.CopyFrom(link)
        rows.append(Row(game_id, match.version, stored))
    rows[0].message.seal.CopyFrom(
        RecordSeal(format=file.format, keys=record.keys, signature=file.seal)
    )
    for pack in record.packs:
        store.packs.put(match.rules.id, pack)
    try:
        store.log.append(rows)
    except Conflict:
        _need_to_be_new(store, game_id)
        raise
    return match


def need_soundness(verdict: Verdict) -> None:
    """Raises BadInput."""
    if verdict.outcome == VERDICT_OUTCOME_NOT_SOUND:
        faults = (claim.text for claim in verdict.claims if claim.result == CLAIM_RESULT_FAILED)
        raise BadInput(f"Its record is not sound. {next(faults, '')}".strip())
    if not verdict.sound:
        raise BadInput("This Gyoji cannot check its record. `gyoji verify` says what to install.")


def _need_to_be_new(store: Store, game_id: str) -> None:
    if tombstone := store.log.tombstone(game_id):
        raise BadInput(f"{Erased(tombstone)} Its id cannot be used here again.")
    if store.log.last_row(game_id):
        raise BadInput(f"Game {game_id} is already in this store.")
