"""The published vectors hold for the page's own formulas, and for Gyoji."""

import json
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest
from google.protobuf.json_format import ParseDict

from gyoji.api.v1.record_pb2 import Commit, Creation, PlayerKey, Receipt, Record
from gyoji_client.keys import Signer
from gyoji_domain.audit import signatures
from gyoji_domain.audit.chain import link_hash
from gyoji_domain.audit.record_file import write_record
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.match import seeds
from tests.domain.audit import games, stranger

DOCS = Path(__file__).parents[3] / "docs"
VECTORS = json.loads((DOCS / "test-vectors.json").read_text("utf-8"))
raw = bytes.fromhex


def streams(vector):
    name = raw(vector["key"]), vector["purpose"], vector["seat"], vector["count"]
    return stranger.words(*name), Stream(*name)


def test_framing_seeds_and_commitments():
    assert stranger.frame("ab", 7) == b"\0\0\0\2ab\0\0\0\4\0\0\0\7"
    for v in VECTORS["frames"]:
        assert raw(v["framed"]) == stranger.frame(*v["parts"]) == seeds.framed(*v["parts"])
    for v in VECTORS["seeded"]:
        assert raw(v["seed"]) == stranger.seeded(v["text"]) == seeds.seed_from_text(v["text"])
    for v in VECTORS["commitments"]:
        seed = raw(v["seed"])
        assert v["commitment"] == stranger.commitment(seed) == seeds.commitment_to(seed)


def test_chance_keys():
    for v in VECTORS["chance_keys"]:
        seed, entropies = raw(v["seed"]), v["entropies"]
        creation = Creation(seed=seed, seeded=v["seeded"], game_id=v["game_id"])
        assert raw(v["key"]) == stranger.chance_key(seed, v["seeded"], v["game_id"], entropies)
        assert raw(v["key"]) == seeds.chance_key(creation, entropies)


def test_the_random_function():
    for v in VECTORS["streams"]:
        theirs, ours = streams(v)
        assert v["words"] == list(islice(theirs, 10)) == [ours.below(2**32) for _ in range(10)]
    for v in VECTORS["below"]:
        theirs, ours = streams(v)
        for number in v["numbers"]:
            assert number == stranger.below(theirs, v["bound"]) == ours.below(v["bound"])
    for v in VECTORS["shuffles"]:
        theirs, ours = streams(v)
        assert v["order"] == stranger.shuffle(theirs, v["items"]) == ours.shuffled(v["items"])


def test_one_vector_makes_a_verifier_reject_words():
    v = VECTORS["below"][-1]
    assert [word % v["bound"] for word in islice(streams(v)[0], 10)] != v["numbers"]


def test_the_chain():
    seed, head = raw(VECTORS["chain"]["seed"]), bytes(32)
    for v in VECTORS["chain"]["links"]:
        parts = seed, v["version"], head, raw(v["commit"])
        head = raw(v["hash"])
        assert raw(v["salt"]) == stranger.mac(seed, stranger.frame("gyoji salt v1", v["version"]))
        assert head == stranger.link(*parts) == link_hash(*parts)


def test_receipts():
    for v in VECTORS["receipts"]:
        names = v["game_id"], v["seed_commitment"], v["version"], raw(v["chain_hash"])
        digest = stranger.request_digest(v["method"], raw(v["request"]))
        assert raw(v["request_digest"]) == digest
        assert raw(v["statement"]) == stranger.receipt_statement(*names, digest)
        stranger.require_signature(v["public_key"], raw(v["signature"]), raw(v["statement"]))
        receipt = Receipt(method=v["method"], request=raw(v["request"]))
        receipt.game_id, receipt.seed_commitment, receipt.version, receipt.chain_hash = names
        signatures.Signer(raw(v["secret_key"])).sign_receipt(receipt)
        assert (receipt.public_key, receipt.signature.hex()) == (v["public_key"], v["signature"])


def test_handovers_and_seals():
    v = VECTORS["handover"]
    statement, new = raw(v["statement"]), v["new_public_key"]
    assert statement == stranger.handover_statement(new) == signatures.handover_statement(new)
    assert raw(v["endorsement"]) == stranger.sign(raw(v["secret_key"]), statement)
    assert v["public_key"] == stranger.public_key(raw(v["secret_key"]))
    v = VECTORS["seal"]
    assert raw(v["statement"]) == stranger.seal_statement(raw(v["sealed"]))
    stranger.require_signature(v["public_key"], raw(v["seal"]), raw(v["statement"]))
    signer = signatures.Signer(raw(v["secret_key"]))
    assert write_record(Record(game_id="game-1"), signer).hex() == v["sealed"] + v["seal"]


def test_the_sample_record_verifies_under_the_key_before_its_handover():
    v = VECTORS["sample_record"]
    receipts = [ParseDict(receipt, Receipt()) for receipt in v["receipts"]]
    verdict = verify_record(raw(v["file"]), [v["trusted_key"]], receipts)
    assert games.results(verdict)[1:] == [set(), {"signatures", "sealed_entropy", "operator"}]
    assert (verdict.game_id, verdict.version) == (v["game_id"], v["versions"])
    assert check_without_rules(raw(v["file"]))[:2] == (v["chain_hash"], v["chance_key"])


def test_the_signed_record_holds_the_published_intent_and_verifies():
    v, sample = VECTORS["intent"], VECTORS["signed_record"]
    intent, statement = raw(v["intent"]), raw(v["statement"])
    assert statement == stranger.intent_statement(intent) == signatures.intent_statement(intent)
    assert raw(v["signature"]) == stranger.sign(raw(v["secret_key"]), statement)
    signed = Commit.FromString(
        Record.FromString(raw(sample["file"])[12:-64]).links[2].commit
    ).signed
    assert (signed.intent, signed.signature) == (intent, raw(v["signature"]))
    pins = [PlayerKey(public_key=key) for key in sample["player_keys"]]
    verdict = verify_record(raw(sample["file"]), [sample["trusted_key"]], player_keys=pins)
    assert games.results(verdict)[1:] == [
        set(),
        {"receipts", "unsigned", "sealed_entropy", "operator"},
    ]


def test_sealed_entropy():
    v = VECTORS["sealed_entropy"]
    game_id, signer = v["game_id"], Signer(f"secret_{v['secret_key']}")
    assert v["entropy"] == stranger.own_entropy(raw(v["secret_key"]), game_id)
    assert v["entropy"] == signer.entropy(game_id)
    assert v["entropy_commitment"] == stranger.sealed_entropy(game_id, v["entropy"])
    assert v["entropy_commitment"] == seeds.commitment_to_entropy(game_id, v["entropy"])


def test_the_record_of_two_seats_verifies_and_its_receipts_tell_of_a_late_move():
    v = VECTORS["two_seats"]
    file, receipts = (DOCS / v["file"]).read_bytes(), []
    for each in v["receipts"]:
        receipts.append(receipt := ParseDict(each["receipt"], Receipt()))
        assert raw(each["statement"]) == stranger.timed_receipt_statement(receipt)
        stranger.require_signature(v["trusted_key"], receipt.signature, raw(each["statement"]))
    pins = [PlayerKey(seat=seat, public_key=key) for seat, key in enumerate(v["player_keys"])]
    verdict = verify_record(file, [v["trusted_key"]], receipts, player_keys=pins)
    assert verdict.sound
    assert games.results(verdict)[0] >= {"sealed_entropy", "signers", "lateness", "receipts"}
    assert check_without_rules(file, 3)[1] == v["chance_key"]


def test_the_published_arithmetic_gives_the_charge_of_that_records_timeout():
    v = VECTORS["two_seats"]
    links = Record.FromString((DOCS / v["file"]).read_bytes()[12:-64]).links
    before, timeout = (Commit.FromString(link.commit) for link in links[-2:])
    told = ParseDict(v["receipts"][2]["receipt"], Receipt())
    times = (timeout.time_ms, before.time_ms, timeout.excused_ms)
    assert told.version == before.version
    assert timeout.charged_ms == stranger.charged_ms(told.time_left_ms, *times) > 0


@pytest.mark.parametrize("v", VECTORS["must_fail"], ids=lambda v: v["file"])
def test_a_record_that_must_fail_does(v):
    verdict = verify_record((DOCS / v["file"]).read_bytes())
    assert (games.failed(verdict), verdict.bad_version) == ({v["fails"]}, v["version"])


@pytest.mark.parametrize(("kind", "shuffles", "form"), [("sheep", 2, 1), ("animals", 4, 3)])
def test_a_stranger_can_check_the_shuffles_of_a_game_without_its_rules(kind, shuffles, form):
    """An Animal TCG game has events that no earlier format could hold."""
    counts = check_without_rules(games.eventful(kind).seal(), form)[2]
    assert counts["shuffle", 0] + counts["shuffle", 1] >= shuffles


def check_without_rules(data, form=1):
    assert data[:12] == b"GYOJI\0\0" + bytes([form]) + stranger.u32(len(data) - 76)
    record = Record.FromString(data[12:-64])
    statement = stranger.seal_statement(data[:-64])
    stranger.require_signature(record.keys[-1].public_key, data[-64:], statement)
    commits = [Commit.FromString(link.commit) for link in record.links]
    creation, head = commits[0].action.create, bytes(32)
    for version, link in enumerate(record.links, 1):
        head = stranger.link(creation.seed, version, head, link.commit)
        assert link.hash == head
    given = {c.actor.seat: c.action.join.entropy for c in commits if c.action.HasField("join")}
    given |= {c.actor.seat: c.action.reveal for c in commits if c.action.HasField("reveal")}
    entropies = [given.get(seat, "") for seat in range(len(creation.seats))]
    key = stranger.chance_key(creation.seed, creation.seeded, record.game_id, entropies)
    counts = Counter()
    for event in (event for commit in commits for event in commit.events):
        for roll in event.rolls:
            assert roll.count == counts[roll.purpose, roll.seat]
            counts[roll.purpose, roll.seat] += 1
            stream = stranger.words(key, roll.purpose, roll.seat, roll.count)
            if roll.HasField("picked"):
                assert roll.picked == stranger.below(stream, roll.size)
            else:
                order = getattr(event, event.WhichOneof("kind")).deck_shuffled.order
                assert (roll.size, order) == (len(order), stranger.shuffle(stream, sorted(order)))
    return head.hex(), key.hex(), counts
