"""A record states the lowest format that holds it, and is not unsound for being too new."""

import re
from pathlib import Path

import pytest
import yaml
from google.protobuf import descriptor_pool
from google.protobuf.message_factory import GetMessageClass

from gyoji.api.animals.v1.card_pb2 import Pack
from gyoji.api.v1.audit_pb2 import VERDICT_OUTCOME_CANNOT_BE_CHECKED
from gyoji.api.v1.record_pb2 import Commit, Record
from gyoji_domain.audit import formats
from gyoji_domain.audit.formats import NEWEST_FORMAT, format_of, lowest_format, released_formats
from gyoji_domain.audit.record_file import read_record, take_apart
from gyoji_domain.audit.replay import open_record
from gyoji_domain.audit.verify import verify_links, verify_record
from gyoji_domain.engine.errors import TooNew
from gyoji_domain.games import GAMES, pack_hash
from tests.domain.audit.games import (
    SERVER,
    UNKNOWN_FIELD,
    buried_and_rewound,
    copy_of,
    eventful,
    failed,
    forged,
    play_on,
    rechained_wrongly,
    results,
    seated,
    too_new,
)
from tests.released.record_schema import BASELINES, numbers_in, released_numbers

ROOT = Path(__file__).parents[3]
RELEASED = sorted(ROOT.glob("tests/released/format-1/records/*.gyoji"))
whatever_is_lacking = pytest.mark.parametrize("what", ["format", "game", "revision"])


def test_each_frozen_list_is_what_its_release_had():
    listed = {}
    assert list(released_formats()) == list(BASELINES)
    for format, types in released_formats().items():
        for name, numbers in types.items():
            listed[name] = sorted([*listed.get(name, ()), *numbers])
        assert listed == {name: found for name, found in released_numbers(format).items() if found}


def test_a_new_format_is_opened_exactly_when_records_outgrow_the_last_release():
    """A checker that claimed a format before it was settled would call honest records unsound."""
    frozen = max(BASELINES)
    has_grown = numbers_in(descriptor_pool.Default()) != released_numbers(frozen)
    assert frozen + has_grown == NEWEST_FORMAT


def test_the_typescript_checker_knows_the_same_formats_and_revisions():
    source = (ROOT / "clients/web/src/checker/known.ts").read_text()
    constants = re.findall(r"export const (\w+)[^=]*= ([^;]+);", source)
    assert {name: yaml.safe_load(value) for name, value in constants} == {
        "NEWEST_FORMAT": NEWEST_FORMAT,
        "REVISIONS": {kind: GAMES[kind].revision for kind in ("sheep", "animals")},
        "RELEASED_FORMATS": {n: released_formats()[n] for n in range(1, NEWEST_FORMAT)},
    }


def uses(kind, released, seen):
    """For each field and enum value in a type: a message with it alone, and whether it is new."""
    seen.add(kind.DESCRIPTOR)
    for field in kind.DESCRIPTOR.fields:
        inner, enum = field.message_type, field.enum_type
        if inner and inner.GetOptions().map_entry:
            getattr(message := kind(), field.name)["key"]  # Reading an entry makes it.
            yield message, field.number not in released.get(kind.DESCRIPTOR.full_name, ())
            continue
        if inner:
            values = [(GetMessageClass(inner)(), False)]
            values += uses(GetMessageClass(inner), released, seen) if inner not in seen else ()
        elif enum:
            old = released.get(enum.full_name, ())
            values = [(number, number not in old) for number in enum.values_by_number if number]
        else:
            values = [({field.TYPE_STRING: "x", field.TYPE_BYTES: b"x"}.get(field.type, 1), False)]
        is_new = field.number not in released.get(kind.DESCRIPTOR.full_name, ())
        for value, holds_new in values:
            yield kind(**{field.name: [value] if field.is_repeated else value}), is_new or holds_new


@pytest.mark.parametrize("kind", [Record, Commit, Pack])
@pytest.mark.parametrize("format", BASELINES)
def test_whatever_a_release_lacked_needs_a_later_format_and_nothing_else_does(kind, format):
    for message, is_new in uses(kind, released_numbers(format), set()):
        assert format_of(message) <= NEWEST_FORMAT, message
        assert (format_of(message) > format) == is_new, message


def test_every_game_with_packs_says_what_they_are():
    assert all(game.pack_type or not game.built_in_packs() for game in GAMES.values())


def test_a_game_that_uses_nothing_new_is_format_1_whatever_its_revision():
    assert {lowest_format(read_record(file.read_bytes()).record) for file in RELEASED} == {1}
    game = eventful("sheep")
    assert (game.rules.revision, read_record(game.seal()).format) == (3, 1)
    assert {format_of(commit) for commit in play_on(seated("animals", revision=2), 30).commits} == {
        1
    }


def test_a_new_field_makes_format_2_and_is_malformed_in_format_1():
    game = buried_and_rewound()
    assert (read_record(game.seal()).format, verify_record(game.seal()).sound) == (2, True)
    verdict = verify_record(forged(*copy_of(game), stated_format=1))
    assert (failed(verdict), verdict.bad_version) == ({"commits"}, 6)
    assert read_record(buried_and_rewound(revision=1).seal()).format == 1


def test_a_pinned_pack_counts_towards_the_format(monkeypatch):
    record, commits = copy_of(seated("animals", revision=2))
    monkeypatch.setattr(formats, "_format_of_pack", lambda kind, pack: 2)
    assert lowest_format(record) == 2
    assert failed(verify_record(forged(record, commits, stated_format=1))) == {"format"}


def test_what_no_format_has_is_malformed_in_a_file_but_may_be_newer_in_a_store():
    def in_a_pack(record, commits):
        record.packs[0] += UNKNOWN_FIELD
        commits[0].action.create.packs[0] = pack_hash(record.packs[0])

    def in_a_field(record, commits):
        commits[2].MergeFromString(UNKNOWN_FIELD)

    def in_an_enum(record, commits):
        commits[2].events[1].animals.card_moved.move = 999

    for change in (in_a_pack, in_a_field, in_an_enum):
        record, commits = copy_of(seated("animals"))
        change(record, commits)
        data = forged(record, commits, stated_format=2)
        assert failed(verify_record(data)) & {"format", "commits"}
        packs = {pack_hash(pack): pack for pack in record.packs}.__getitem__
        verdict = verify_links("game-1", take_apart(data).record.links, packs, "en", reveal=True)
        assert verdict.outcome == VERDICT_OUTCOME_CANNOT_BE_CHECKED


def receipt_for(data, version):
    receipt = seated("sheep").receipt(SERVER)
    receipt.version, receipt.chain_hash = version, take_apart(data).record.links[version - 1].hash
    SERVER.sign_receipt(receipt)
    return receipt


@whatever_is_lacking
def test_a_record_that_is_too_new_is_checked_as_far_as_it_can_be(what):
    data = too_new(what)
    verdict = verify_record(data, [SERVER.public_key], [receipt_for(data, 6)])
    proved, wrong, unproved = results(verdict)
    assert (verdict.outcome, verdict.sound) == (VERDICT_OUTCOME_CANNOT_BE_CHECKED, False)
    assert (wrong, unproved - {"signatures"}) == (set(), {what, "rulings", "operator"})
    assert proved == {"seal", "key", "commits", "chain", "commitment", "receipts"}
    assert "Install" in next(claim.text for claim in verdict.claims if claim.name == what)
    with pytest.raises(TooNew, match="Install"):
        open_record(data)


@whatever_is_lacking
def test_being_too_new_excuses_no_broken_chain_or_receipt(what):
    assert failed(verify_record(rechained_wrongly(too_new(what)))) == {"chain"}
    kept = receipt_for(eventful("sheep").seal(), 4)
    assert failed(verify_record(too_new(what), receipts=[kept])) == {"receipts"}


@pytest.mark.parametrize("what", ["game", "revision"])
def test_an_unknown_game_or_revision_excuses_no_broken_seal(what):
    assert failed(verify_record(too_new(what)[:-64] + bytes(64))) == {"seal"}


def test_a_later_format_that_is_laid_out_or_sealed_otherwise_cannot_be_checked():
    for data in (b"GYOJI\0\0\x63 any other layout", too_new("format")[:-64] + bytes(64)):
        verdict = verify_record(data)
        assert verdict.outcome == VERDICT_OUTCOME_CANNOT_BE_CHECKED
        assert results(verdict) == [set(), set(), {"format", "seal"}]
