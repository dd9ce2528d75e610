"""Honest records verify, and forgeries fail even when the forger holds the server's key."""

import re

import pytest

from gyoji.api.v1.dispute_pb2 import Remedy
from gyoji.api.v1.envelopes_pb2 import Command, Options
from gyoji.api.v1.game_pb2 import TimeControl
from gyoji.api.v1.record_pb2 import Action, Actor, Link, Record
from gyoji_domain.audit import record_file, redecide
from gyoji_domain.audit.record_file import write_record
from gyoji_domain.audit.verify import verify_links, verify_record
from gyoji_domain.engine.errors import BadInput, Refused
from gyoji_domain.engine.rule_book import load_data
from gyoji_domain.games import pack_hash
from tests.domain.audit import stranger
from tests.domain.audit.games import (
    OUTSIDER,
    SERVER,
    SUCCESSOR,
    buried_and_rewound,
    copy_of,
    eventful,
    failed,
    forged,
    handed_over,
    play_on,
    results,
    seated,
)
from tests.support.recorder import Recorder

both_games = pytest.mark.parametrize("kind", ["sheep", "animals"])


@both_games
def test_an_honest_record_is_sound_and_says_what_was_not_proved(kind):
    game = eventful(kind)
    verdict = verify_record(game.seal(SERVER))
    proved, wrong, unproved = results(verdict)
    assert (verdict.sound, verdict.version, wrong) == (True, len(game.commits), set())
    assert proved >= {"seal", "commits", "chain", "commitment", "rulings", "clocks", "entropy"}
    assert unproved == {"key", "receipts", "signatures", "sealed_entropy", "operator"}


def test_fair_chance_is_not_claimed_for_a_chosen_seed_or_a_seat_without_entropy():
    silent = Recorder(Options(sheep={}), seed=bytes(32))
    silent.join(0)
    for game in (seated("sheep", seed="puzzle"), silent):
        proved, wrong, unproved = results(verify_record(game.seal()))
        assert not wrong
        assert "entropy" in unproved - proved


def test_a_game_with_cards_of_its_own_says_so():
    rules = type(eventful("animals").rules)
    pack = rules.compile_pack("id: mine\nname: Mine\ncards: {id: x, name: X, kind: equipment}")
    verdict = verify_record(Recorder(Options(animals={}), [pack]).seal())
    assert verdict.sound
    proved, _, unproved = results(verdict)
    assert ("packs" in proved, "cards" in unproved) == (True, True)


def test_a_timeout_verifies_and_an_early_one_cannot_be_recorded():
    game = seated("sheep", clock=TimeControl(bank={"seconds": 5}))
    game.now_ms += 4999
    with pytest.raises(Refused):
        game.act(Actor(), Action(time_out=True))
    game.now_ms += 1
    game.act(Actor(), Action(time_out=True))
    assert verify_record(game.seal()).sound
    record, commits = copy_of(game)
    commits[-1].time_ms -= 1
    assert failed(verify_record(forged(record, commits))) == {"rulings"}


def test_any_changed_dropped_added_or_swapped_byte_fails():
    data = seated("sheep").seal(SERVER)
    for at in range(len(data)):
        before, byte, after = data[:at], data[at : at + 1], data[at + 1 :]
        for damaged in {
            before + bytes([data[at] ^ 1]) + after,
            before + after,
            before + byte + byte + after,
            before + after[:1] + byte + after[1:],
        } - {data}:
            try:
                sound = verify_record(damaged).sound
            except BadInput:
                sound = False
            assert not sound


@pytest.mark.parametrize("order", [[0, 1, 3], [0, 1, 3, 2], [0, 1, 1, 2]], ids=str)
def test_a_dropped_swapped_or_added_commit_fails_however_much_is_redone(order):
    record, commits = copy_of(eventful("animals"))
    links = [record.links[place] for place in order]
    resealed = Record(game_id="game-1", keys=record.keys, packs=record.packs, links=links)
    verdict = verify_record(write_record(resealed, SERVER))
    assert (failed(verdict), verdict.bad_version) == ({"commits", "chain"}, 3)

    _, fresh = copy_of(eventful("animals"))
    moved = [type(commits[0]).FromString(fresh[place].SerializeToString()) for place in order]
    verdict = verify_record(forged(record, moved))
    assert (failed(verdict), verdict.bad_version) == ({"commits"}, 3)

    for version, commit in enumerate(moved, 1):
        commit.version = version
    verdict = verify_record(forged(record, moved))
    assert "rulings" in failed(verdict)
    assert verdict.bad_version == 3


def test_a_stacked_deck_fails_with_both_orders_side_by_side():
    record, commits = copy_of(eventful("sheep"))
    place, event = next(
        (n, e) for n, e in enumerate(commits[1].events) if e.sheep.HasField("deck_shuffled")
    )
    fair = list(event.sheep.deck_shuffled.order)
    event.sheep.deck_shuffled.order.sort()
    verdict = verify_record(forged(record, commits), [SERVER.public_key])
    assert (failed(verdict), verdict.bad_version) == ({"rulings"}, 2)
    assert verdict.expected[place].sheep.deck_shuffled.order == fair
    assert verdict.recorded[place].sheep.deck_shuffled.order == sorted(fair)
    assert f"at event {event.sequence}." in str(verdict)


def _set(message, **fields):
    for name, value in fields.items():
        setattr(message, name, value)


# What is changed in an animals game's commits: the claim that fails, and at which version.
FORGERIES = {
    "an event dropped": (lambda c: c[5].events.pop(), "rulings", 6),
    "an event added": (lambda c: c[5].events.append(c[5].events[0]), "rulings", 6),
    "events reordered": (lambda c: c[2].events.reverse(), "rulings", 3),
    "another rule cited": (lambda c: _set(c[5].events[0], rule="A1.1"), "rulings", 6),
    "another cause": (lambda c: _set(c[5].events[0], cause=1), "rulings", 6),
    "a sentence slipped in": (lambda c: _set(c[5].events[0], text="I win"), "rulings", 6),
    "another's move": (lambda c: _set(c[5].actor, seat=1 - c[5].actor.seat), "rulings", 6),
    "a judge's move": (lambda c: _set(c[5].actor, judge="Kimura"), "rulings", 6),
    "another command": (lambda c: c[5].action.command.concede.SetInParent(), "rulings", 6),
    "entropy replaced": (lambda c: _set(c[1].action.join, entropy="mine"), "rulings", 3),
    "a name replaced": (lambda c: _set(c[1].action.join, player_name="Eve"), "rulings", 2),
    "a short deck": (lambda c: c[1].action.join.deck.pop(), "rulings", 2),
    "passed off as seeded": (lambda c: _set(c[0].action.create, seeded=True), "rulings", 3),
    "time overcharged": (lambda c: _set(c[5], charged_ms=9000), "clocks", 6),
    "time excused": (lambda c: _set(c[5], excused_ms=1), "clocks", 6),
    "time going back": (lambda c: _set(c[5], time_ms=c[4].time_ms - 1), "commits", 6),
    "time beyond dates": (lambda c: _set(c[5], time_ms=2**62), "commits", 6),
    "an unknown field": (lambda c: c[5].events[0].MergeFromString(b"\xf8\x07\x01"), "commits", 6),
    "an undecodable commit": (lambda c: c.insert(5, b"\xff"), "commits", 6),
    "no revision": (lambda c: _set(c[0].action.create, revision=0), "rulings", 1),
    "no game": (lambda c: c[0].action.create.ClearField("options"), "rulings", 1),
    "no commits": (lambda c: c.clear(), "format", 1),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_rechained_and_resealed_forgery_fails_at_its_first_bad_commit(forgery):
    change, claim, version = FORGERIES[forgery]
    record, commits = copy_of(eventful("animals"))
    change(commits)
    verdict = verify_record(forged(record, commits), [SERVER.public_key])
    assert (failed(verdict), verdict.bad_version) == ({claim}, version)
    assert "rulings" not in results(verdict)[0]


def test_another_seed_breaks_the_commitment_and_with_a_new_commitment_the_deal():
    record, commits = copy_of(eventful("sheep"))
    commits[0].action.create.seed = other = bytes(32)
    assert "commitment" in failed(verify_record(forged(record, commits, other)))
    commits[0].events[0].match.game_created.seed_commitment = stranger.commitment(other)
    verdict = verify_record(forged(record, commits, other))
    assert (failed(verdict), verdict.bad_version) == ({"rulings"}, 2)


def test_changed_missing_or_extra_packs_fail():
    for change in (
        lambda packs: packs.__setitem__(0, packs[0][:-1] + b"?"),
        lambda packs: packs.pop(),
        lambda packs: packs.append(b""),
    ):
        record, commits = copy_of(eventful("animals"))
        change(record.packs)
        assert failed(verify_record(forged(record, commits))) == {"packs"}


def test_a_pinned_pack_of_junk_fails():
    record, commits = copy_of(eventful("animals"))
    record.packs[0] = b"\xff junk"
    commits[0].action.create.packs[0] = pack_hash(record.packs[0])
    assert failed(verify_record(forged(record, commits))) == {"rulings"}


def test_a_record_that_names_another_game_or_has_unknown_fields_fails():
    record, commits = copy_of(eventful("sheep"))
    record.keys[0].MergeFromString(b"\xf8\x07\x01")
    assert failed(verify_record(forged(record, commits))) == {"format"}
    record, commits = copy_of(eventful("sheep"))
    record.game_id = "game-2"
    assert failed(verify_record(forged(record, commits))) == {"format"}


def test_a_pinned_key_accepts_its_own_records_and_its_successors_only():
    game, pinned = seated("sheep"), [f" {SERVER.public_key.upper()}\n"]
    rotated = game.seal(SUCCESSOR, handed_over(SERVER, SUCCESSOR))
    for data, keys in ((game.seal(SERVER), pinned), (rotated, [SUCCESSOR.public_key])):
        assert "key" in results(verify_record(data, keys))[0]
    assert {"key", "handovers"} <= results(verify_record(rotated, pinned))[0]
    assert failed(verify_record(game.seal(OUTSIDER), pinned)) == {"key"}

    self_endorsed = [*handed_over(SERVER), handed_over(OUTSIDER, OUTSIDER)[1]]
    assert failed(verify_record(game.seal(OUTSIDER, self_endorsed), pinned)) == {"handovers", "key"}
    merely_listed = game.seal(OUTSIDER, handed_over(OUTSIDER, SERVER))
    assert failed(verify_record(merely_listed, pinned)) == {"seal", "key"}


def test_a_verdict_that_may_not_reveal_is_the_same_whatever_the_secrets():
    verdicts = set()
    for seed in (bytes(32), bytes([1]) * 32):
        game = seated("animals", seed=seed)
        record, commits = copy_of(game)
        commits[2].events[2].rule = "A1.1"
        links = record_file.read_record(forged(record, commits, seed)).record.links
        assert verify_links("game-1", links, game.packs, "en", reveal=True).expected
        verdict = verify_links("game-1", links, game.packs, "en", reveal=False)
        assert (failed(verdict), verdict.bad_version) == ({"rulings"}, 3)
        public = f"{game.match.commitment}|{links[-1].hash.hex()}"
        verdicts.add(re.sub(public, "", str(verdict)))
    assert len(verdicts) == 1


def test_a_refused_commit_gives_its_reason_only_when_revealing():
    game = seated("sheep")
    game.move(0, Command(concede={}))
    record, commits = copy_of(game)
    commits[2].action.command.sheep.turn_up.rank = 1
    links = record_file.read_record(forged(record, commits)).record.links
    for reveal in (True, False):
        verdict = verify_links("game-1", links, game.packs, "en", reveal=reveal)
        assert (verdict.sound, "NOT_FACE_DOWN" in str(verdict)) == (False, reveal)


def test_rewinds_are_verified_without_replaying_from_the_start(monkeypatch):
    game = seated("sheep", seed="rewinds")
    game.move(0, game.rules.legal(game.match.state, 0)[0])
    assert game.match.waiting_for
    for _ in range(20):
        game.remedy("Kimura", Remedy(reason="Again.", rewind={"before_version": 3}))
    monkeypatch.setattr(redecide, "apply_commit", None)
    assert verify_record(game.seal()).sound


@both_games
def test_a_game_that_looks_back_to_more_versions_than_are_kept_is_still_checked(kind, monkeypatch):
    monkeypatch.setattr(redecide, "_MOST_KEPT", 3)
    clock = TimeControl(bank={"seconds": 600})
    game = seated(kind, clock=clock, policy={"hold_record": True})
    for turn in range(8):
        last = play_on(game, 2, seed=turn).commits[-1]
        game.remedy("Kimura", Remedy(reason="Again.", rewind={"before_version": last.version}))
    assert verify_record(game.seal()).sound
    record, commits = copy_of(game)
    commits[-1].events[0].match.remedy_applied.remaining_ms[0] += 1
    assert verify_record(forged(record, commits)).bad_version == len(commits)


def test_more_judges_than_can_be_checked_make_a_record_unreadable_and_not_unsound(monkeypatch):
    monkeypatch.setattr(redecide, "MAX_JUDGES", 2)
    game = seated("sheep")
    for judge in ("Kimura", "Shikimori", "Kimura"):
        game.act(Actor(judge=judge), Action(open=True))
    assert verify_record(game.seal()).sound
    game.act(Actor(judge="Yoshida"), Action(open=True))
    with pytest.raises(BadInput, match="the limit is 2 judges"):
        verify_record(game.seal())


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "not a Gyoji record"),
        (lambda data: b"%PDF-1.7" + data, "not a Gyoji record"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data + b"\n", "followed by other data"),
        (lambda data: data[:7] + b"\0" + data[8:], "format is 0"),
        (lambda data: data + bytes(record_file.MAX_RECORD_BYTES), "too large"),
        (lambda data: write_record(Record(links=[Link()] * 200_001), SERVER), "too large"),
        (lambda data: write_record(Record(links=[{"commit": bytes(2**23 + 1)}]), SERVER), "8 MiB"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(damage, message):
    with pytest.raises(BadInput, match=message):
        verify_record(damage(seated("sheep").seal()))


def test_every_sentence_has_the_same_blanks_in_both_languages():
    for cases in load_data("gyoji_domain.audit", "claims.yaml").values():
        for text in cases.values():
            en, ja = (set(re.findall(r"\{\w+\}", text[language])) for language in ("en", "ja"))
            assert en == ja
            assert not text["ja"].isascii()


def test_a_stacked_shuffle_above_buried_cards_fails_and_so_does_burying_fewer():
    for change in (lambda deck: deck.order.sort(), lambda deck: _set(deck, buried=1)):
        record, commits = copy_of(buried_and_rewound())
        change(commits[-1].events[-1].sheep.deck_shuffled)
        verdict = verify_record(forged(record, commits))
        assert (failed(verdict), verdict.bad_version) == ({"rulings"}, 6)
