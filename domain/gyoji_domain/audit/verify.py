"""The verdict on a record file or a stored game: what holds, what fails, what cannot be known."""

from collections.abc import Sequence
from contextlib import suppress

from gyoji.api.v1.audit_pb2 import Verdict
from gyoji.api.v1.record_pb2 import KeptReceipts, Link, PlayerKey, Receipt, Record, SigningKey
from gyoji_domain.audit.findings import Findings
from gyoji_domain.audit.formats import NEWEST_FORMAT, format_of
from gyoji_domain.audit.game_check import GameCheck
from gyoji_domain.audit.receipts import ReceiptCheck
from gyoji_domain.audit.record_file import RecordFile, format_stated_by, take_apart
from gyoji_domain.audit.replay import packs_of
from gyoji_domain.audit.signatures import PUBLIC_KEY, handover_statement, is_signed
from gyoji_domain.audit.signing.signers import check_signatures
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.voice import Language
from gyoji_domain.games import PackSource, names_unknown_game, pack_hash


def verify_record(
    data: bytes,
    keys: Sequence[str] = (),
    receipts: Sequence[Receipt] = (),
    language: Language = "en",
    player_keys: Sequence[PlayerKey] = (),
    kept: Sequence[KeptReceipts] = (),
) -> Verdict:
    """Check a file against trusted keys and kept receipts. Raises BadInput if it cannot be read."""
    stated = format_stated_by(data)
    newer = stated > NEWEST_FORMAT
    file = _sealed_as_known(data) if newer else take_apart(data)
    record, trusted = file.record if file else Record(), {key.strip().lower() for key in keys}
    findings = Findings(record.game_id, len(record.links), language)
    if newer:
        findings.lacking("format.newer", found=stated, known=NEWEST_FORMAT)
    if file is None:
        findings.not_proved("seal.newer")
        return findings.conclude()
    _check_seal(file, trusted, findings)
    if format_of(record) > stated:
        findings.failed("format.exceeded", stated=stated)
    game = GameCheck(record.links, packs_of(record), findings, stated)
    kept = [KeptReceipts(receipts=receipts), *kept]
    game.terms = dict.fromkeys(receipt.version for each in kept for receipt in each.receipts)
    signers = trusted | {key.public_key for key in record.keys}
    game.misled = _asked_by_a_stranger(record.game_id, kept, signers)
    creation = game.run(carried=[pack_hash(pack) for pack in record.packs])
    if creation is not None:
        foreign = newer or names_unknown_game(creation)
        receipted = ReceiptCheck(game, creation, foreign).run(kept, signers)
        if game.legible and game.chained:
            check_signatures(creation, record.links, findings, player_keys, receipted)
    findings.not_proved("operator.trusted")
    return findings.conclude()


def verify_links(
    game_id: str, links: Sequence[Link], packs: PackSource, language: Language, *, reveal: bool
) -> Verdict:
    """Check a stored game, running or not. Unless `reveal`, the verdict tells no secret."""
    findings = Findings(game_id, len(links), language, reveal)
    game = GameCheck(links, packs, findings)
    if (creation := game.run()) is not None and game.legible and game.chained:
        check_signatures(creation, links, findings)
    findings.not_proved("receipts.none")
    findings.not_proved("operator.trusted")
    return findings.conclude()


def _asked_by_a_stranger(game_id: str, kept: Sequence[KeptReceipts], keys: set[str]) -> set[int]:
    """A server can hand over to a key that it leaves out of the record, and lie under that one."""
    return {
        each.seat
        for each in kept
        if each.HasField("seat")
        for receipt in each.receipts
        if receipt.revealing and receipt.game_id == game_id and receipt.public_key not in keys
    }


def _sealed_as_known(data: bytes) -> RecordFile | None:
    """A later format that keeps the seal keeps the keys, the chain and the receipts too."""
    with suppress(BadInput):
        if (file := take_apart(data)).seal_holds():
            return file
    return None


def _check_seal(file: RecordFile, trusted: set[str], findings: Findings) -> None:
    keys = file.record.keys
    sealed, stray = file.seal_holds(), _first_stray_key(keys)
    if sealed:
        findings.proved("seal.holds")
    else:
        findings.failed("seal.broken")
    if stray:
        findings.failed("handovers.broken", number=stray)
    elif len(keys) > 1:
        findings.proved("handovers.hold", count=len(keys))
    if sealed and not stray and trusted.intersection(key.public_key for key in keys):
        findings.proved("key.pinned")
    elif trusted:
        findings.failed("key.foreign")
    elif sealed and not stray:
        findings.not_proved("key.unpinned", key=keys[-1].public_key)


def _first_stray_key(keys: Sequence[SigningKey]) -> int:
    """Its number from 1, or 0 if each key follows from the one before."""
    before = ""
    for number, key in enumerate(keys, 1):
        statement = handover_statement(key.public_key)
        follows = is_signed(before, key.endorsement, statement) if before else not key.endorsement
        if not (follows and PUBLIC_KEY.fullmatch(key.public_key)):
            return number
        before = key.public_key
    return 0
