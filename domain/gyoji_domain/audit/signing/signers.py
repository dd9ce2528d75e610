"""What the signatures of a whole game prove, seat by seat."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from gyoji.api.v1.event_pb2 import MatchEvent
from gyoji.api.v1.game_pb2 import OFFER_KIND_DRAW
from gyoji.api.v1.record_pb2 import Commit, Creation, Intent, KeptReceipts, Link, PlayerKey
from gyoji_domain.audit.findings import Findings, file_of
from gyoji_domain.audit.record_file import read_commit
from gyoji_domain.audit.signing import intents
from gyoji_domain.engine.match.seat_keys import SeatKeys

_FAILURES = {
    intents.NEEDED: "signatures.missing",
    intents.UNWANTED: "signatures.unwanted",
    intents.WRONG_KEY: "signatures.forged",
    intents.WRONG_INTENT: "signatures.altered",
    intents.OTHER_HISTORY: "signatures.rewritten",
    intents.OUTDATED: "signatures.reused",
    intents.KEY_NOT_ALLOWED: "signatures.swapped",
}
_MOST_LISTED = 20


@dataclass
class _Tenure:
    """What one key signed."""

    seat: int
    replaces_another: bool
    versions: list[int] = field(default_factory=list)
    countersigned: int = 0


def check_signatures(
    creation: Creation,
    links: Sequence[Link],
    findings: Findings,
    pinned: Sequence[PlayerKey] = (),
    receipted: Mapping[int, Sequence[KeptReceipts]] | None = None,
) -> None:
    """For links that can be decoded. `receipted` says who kept the receipt of each write."""
    keys = SeatKeys() if creation.policy.signed_moves else None
    hashes: list[bytes] = []
    tenures: dict[str, _Tenure] = {}
    unsigned: dict[str, list[int]] = {"timeouts": [], "remedies": []}
    for link in links:
        commit = read_commit(link.commit)
        seat, version = commit.actor.seat, commit.version
        if refusal := intents.check_intent(creation, keys, commit, hashes):
            return findings.failed(_FAILURES[refusal], version)
        if keys and _puts_words_in_a_mouth(creation, commit):
            return findings.failed("signatures.altered", version)
        hashes.append(link.hash)
        keys = keys and keys.after(commit)
        if keys and commit.HasField("signed"):
            tenure = tenures.setdefault(keys.of(seat), _Tenure(seat, len(keys.held[seat]) > 1))
            tenure.versions.append(version)
            seen = Intent.FromString(commit.signed.intent).version
            tenure.countersigned = max(tenure.countersigned, seen)
        elif version > 1 and not commit.actor.HasField("seat"):
            is_timeout = commit.action.HasField("time_out")
            unsigned["timeouts" if is_timeout else "remedies"].append(version)
    known = {(pin.seat, pin.public_key.strip().lower()) for pin in pinned}
    if absent := known - {(tenure.seat, key) for key, tenure in tenures.items()}:
        seat, key = min(absent)
        return findings.failed("signatures.pinned", seat=seat, key=key[:64])
    if keys is None:
        return findings.not_proved("signatures.off")
    for key, tenure in sorted(tenures.items(), key=lambda item: item[1].seat):
        keepers = [each for at in tenure.versions for each in (receipted or {}).get(at, ())]
        _describe(key, tenure, {k for seat, k in known if seat == tenure.seat}, keepers, findings)
    for seat, plan in enumerate(creation.seats):
        if plan.bot:
            findings.not_proved("unsigned.bot", seat=seat)
    for case, versions in unsigned.items():
        if versions:
            more = ", …" * (len(versions) > _MOST_LISTED)
            listed = ", ".join(map(str, versions[:_MOST_LISTED])) + more
            findings.not_proved(f"unsigned.{case}", versions=listed)
    return None


def _puts_words_in_a_mouth(creation: Creation, commit: Commit) -> bool:
    """Whether an event has a seat concede, offer or consent, though that is not what it signed."""
    done = commit.action.command.WhichOneof("kind"), commit.actor.seat
    words = (_word_in(event.match, commit.actor.seat) for event in commit.events)
    # The referee declines for a bot, in the commit that makes the offer (G4.1).
    by_bots = [("decline_offer", seat) for seat, plan in enumerate(creation.seats) if plan.bot]
    return any(word not in (None, done, *by_bots) for word in words)


def _word_in(event: MatchEvent, actor: int) -> tuple[str, int] | None:
    """The command that an event tells of, and whose it is."""
    offer, answer = event.offer_made.offer, event.offer_answered
    match event.WhichOneof("kind"):
        case "conceded":
            return "concede", event.conceded.seat
        case "offer_made":
            return "offer_draw" if offer.kind == OFFER_KIND_DRAW else "ask_takeback", offer.seat
        case "offer_answered":
            return "accept_offer" if answer.accepted else "decline_offer", answer.seat
        case "moves_taken_back":
            return "accept_offer", actor
    return None


def _describe(
    key: str,
    tenure: _Tenure,
    pinned: Collection[str],
    keepers: Sequence[KeptReceipts],
    findings: Findings,
) -> None:
    versions = tenure.versions
    facts = {"seat": tenure.seat, "key": key, "first": versions[0], "last": versions[-1]}
    sentence = "signatures.replaced" if tenure.replaces_another else "signatures.hold"
    findings.proved(sentence, **facts, count=len(versions), seen=tenure.countersigned)
    if key in pinned:
        findings.proved("signers.pinned", **facts)
    elif pinned:
        findings.not_proved("signers.other", **facts)
    elif any(each.HasField("seat") and each.seat == tenure.seat for each in keepers):
        findings.proved("signers.receipted", **facts)
    elif files := [file_of(each) for each in keepers if each.name]:
        findings.not_proved("signers.keeper", **facts, file=", ".join(dict.fromkeys(files[:5])))
    else:
        case = "signers.replaced" if tenure.replaces_another else "signers.unknown"
        findings.not_proved(case, **facts)
