"""A forgery that is consistent with itself still fails against what a player kept."""

import pytest

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1.audit_service_pb2 import FileDisputeRequest
from gyoji.api.v1.envelopes_pb2 import Command, Options
from gyoji.api.v1.game_pb2 import TimeControl
from gyoji.api.v1.game_service_pb2 import CreateGameRequest, JoinGameRequest, SubmitCommandRequest
from gyoji.api.v1.judge_service_pb2 import ApplyRemedyRequest, OpenGameRequest
from gyoji.api.v1.record_pb2 import Action, Actor, KeptReceipts, Receipt, SeatPlan
from gyoji_domain.audit.signatures import request_digest
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.match.seeds import seed_from_text
from tests.domain.audit.games import (
    SEED,
    SERVER,
    SUCCESSOR,
    WORTHLESS_RECEIPTS,
    copy_of,
    eventful,
    failed,
    forged,
    handed_over,
    play_on,
    results,
    seated,
)
from tests.domain.audit.signed_games import SignedGame
from tests.support.recorder import Recorder


def check(game, *receipts):
    return verify_record(game.seal(SERVER), [SERVER.public_key], receipts)


def test_the_last_receipt_proves_the_whole_game_and_an_earlier_one_its_start():
    game = eventful("sheep")
    always = {"signatures", "sealed_entropy", "operator"}
    assert results(check(game, game.receipt(SERVER)))[1:] == [set(), always]
    proved, wrong, unproved = results(check(game, game.receipt(SERVER, 3)))
    assert ("receipts" in proved, wrong, unproved) == (True, set(), {"remainder", *always})


def test_a_game_played_again_with_other_commands_fails_against_a_kept_receipt():
    honest, rewritten = play_on(seated("sheep"), 1), seated("sheep")
    rewritten.move(0, Command(concede={}))
    assert check(rewritten).sound
    verdict = check(rewritten, honest.receipt(SERVER, 3), honest.receipt(SERVER, 2))
    assert (failed(verdict), verdict.bad_version) == ({"receipts"}, 3)


def test_a_game_played_again_from_another_seed_fails_against_a_kept_receipt():
    rewritten = seated("sheep", seed=bytes(32))
    assert check(rewritten).sound
    verdict = check(rewritten, seated("sheep").receipt(SERVER))
    assert (failed(verdict), verdict.bad_version) == ({"receipts"}, 1)


def test_a_record_that_stops_before_a_receipt_is_sound_only_as_far_as_it_goes():
    game = eventful("sheep")
    record, commits = copy_of(game)
    shortened = forged(record, commits[:-1])
    assert verify_record(shortened).sound
    verdict = verify_record(shortened, [], [game.receipt(SERVER)])
    assert (verdict.sound, failed(verdict), verdict.continues_to) == (False, set(), len(commits))
    assert results(verdict)[2] >= {"receipts", "ending"}


def test_keeping_the_old_hashes_over_changed_commits_proves_nothing():
    game = seated("sheep")
    receipt = game.receipt(SERVER)
    game.commits[1].request_hash = b"changed"
    game.links[1].commit = game.commits[1].SerializeToString()
    proved, wrong, _ = results(check(game, receipt))
    assert ("receipts" in proved, wrong) == (False, {"chain"})


def test_a_receipt_counts_if_a_key_of_the_record_or_a_trusted_one_signed_it():
    game = seated("sheep")
    rotated = game.seal(SUCCESSOR, handed_over(SERVER, SUCCESSOR))
    both = [SERVER.public_key, SUCCESSOR.public_key]
    for verdict in (
        verify_record(rotated, [], [game.receipt(SERVER)]),
        verify_record(game.seal(SERVER), both, [game.receipt(SUCCESSOR)]),
    ):
        assert "receipts" in results(verdict)[0]


@pytest.mark.parametrize("name", WORTHLESS_RECEIPTS)
def test_a_receipt_that_the_server_did_not_sign_is_set_aside_by_name_and_changes_nothing(name):
    game = seated("sheep")
    honest = KeptReceipts(name="ann.jsonl", receipts=[game.receipt(SERVER)])
    worthless = KeptReceipts(name="bo.jsonl", receipts=[WORTHLESS_RECEIPTS[name](game)])
    for others in ([], [honest]):
        without = verify_record(game.seal(SERVER), kept=others)
        verdict = verify_record(game.seal(SERVER), kept=[*others, worthless])
        [aside] = [claim for claim in verdict.claims if claim.name == "set_aside"]
        assert '"bo.jsonl"' in aside.text
        verdict.claims.remove(aside)
        assert verdict == without
        assert verdict.sound


@pytest.mark.parametrize(
    "lie", [{"time_ms": 1}, {"remaining_ms": [61_000, 60_000]}, {"time_left_ms": 61_000}]
)
def test_a_server_that_told_a_player_another_time_is_caught_by_its_receipt(lie):
    game = SignedGame(clock=TimeControl(bank={"seconds": 60}))
    told = game.receipt(SERVER, seat=0)
    assert (told.remaining_ms, told.time_left_ms) == ([60_000, 60_000], 60_000)
    assert check(game, told).sound
    told.ClearField(*lie)
    told.MergeFrom(Receipt(**lie))
    SERVER.sign_receipt(told)
    assert failed(check(game, told)) == {"clocks"}


def test_receipts_of_other_games_are_ignored_and_counted_but_one_must_be_this_games():
    game, foreign = seated("sheep"), Recorder(Options(sheep={})).receipt(SERVER)
    verdict = check(game, foreign, game.receipt(SERVER))
    assert verdict.sound
    assert "other games were ignored: 1" in str(verdict)
    assert failed(check(game, foreign)) == {"receipts"}


def test_a_game_played_again_under_another_id_and_seed_fails_against_a_kept_receipt():
    replaced = Recorder(Options(sheep={}), seed=bytes(32), game_id="game-2")
    assert check(replaced).sound
    assert failed(check(replaced, seated("sheep").receipt(SERVER))) == {"receipts"}


def test_a_fair_game_under_another_id_still_answers_to_its_receipts():
    for seed, wrong in ((SEED, {"receipts"}), ("shared by many puzzles", set())):
        renamed = Recorder(Options(sheep={}), seed=seed, game_id="game-2")
        kept = seated("sheep", seed).receipt(SERVER, 1)
        assert failed(check(renamed, kept, renamed.receipt(SERVER))) == wrong


@pytest.mark.parametrize("game_id", ["game-1", "game-2"])
def test_a_fair_game_dealt_again_as_seeded_fails_against_a_joiners_receipt(game_id):
    fair = seated("sheep", seed=seed_from_text("picked"))
    flipped = Recorder(Options(sheep={}), seed="picked", game_id=game_id)
    flipped.join(0, "Alice", entropy="entropy 0")
    assert (flipped.match.commitment, check(flipped).sound) == (fair.match.commitment, True)
    assert failed(check(flipped, fair.receipt(SERVER))) == {"receipts"}


def test_a_joiner_who_was_told_that_a_seeded_game_was_fair_can_prove_it():
    game = seated("sheep", seed="picked")
    told_fair = game.receipt(SERVER)
    told_fair.seeded = False
    SERVER.sign_receipt(told_fair)
    assert failed(check(game, told_fair)) == {"receipts"}
    assert "whether the game is seeded" in str(check(game, told_fair))


def test_a_game_that_was_seeded_from_the_start_says_whose_entropy_it_ignored():
    game = seated("animals", seed="picked")
    verdict = check(game, game.receipt(SERVER))
    assert "entropy" in results(verdict)[2] - results(verdict)[0]
    assert any('entropy of "Alice" and "Bob" was not used' in c.text for c in verdict.claims)


def joining(**asked):
    game = Recorder(Options(animals={}), seed=SEED, game_id="game-1")
    commit = game.join(0, "Alice", Deck(name="ocean"), "dice")
    fields = {"player_name": "Alice", "entropy": "dice", "deck": {"cards": commit.action.join.deck}}
    return game, JoinGameRequest(game_id="game-1", **fields | asked)


def creating(**asked):
    game = Recorder(Options(animals={"max_copies": 4}), seed="puzzle", game_id="game-1")
    return game, CreateGameRequest(**{"animals": {"max_copies": 4}, "seed": "puzzle"} | asked)


def acting(actor, action, request_type, **fields):
    def case(**asked):
        game = seated("sheep")
        game.act(actor, action)
        return game, request_type(**{"game_id": "game-1"} | fields | asked)

    return case


SEAT, JUDGE, CONCEDE = Actor(seat=0), Actor(judge="Kimura"), Command(concede={})
COMPLAINT, UPHOLD = {"statement": "No.", "sequence": 1}, {"reason": "Yes.", "uphold": {}}
moving = acting(SEAT, Action(command=CONCEDE), SubmitCommandRequest, command=CONCEDE)
disputing = acting(SEAT, Action(dispute=COMPLAINT), FileDisputeRequest, complaint=COMPLAINT)
judging = acting(JUDGE, Action(remedy=UPHOLD), ApplyRemedyRequest, remedy=UPHOLD)


def playing(**asked):
    game = play_on(seated("sheep"), 1)
    command = game.commits[-1].action.command
    return game, SubmitCommandRequest(game_id="game-1", command=command, **asked)


def signed_for(game, request):
    """The verdict when the server chained and signed its last commit as the answer to a request."""
    record, commits = copy_of(game)
    receipt = game.receipt(SERVER, request=request)
    commits[-1].request_digest = request_digest(receipt.method, receipt.request)
    data = forged(record, commits, commits[0].action.create.seed)
    receipt.chain_hash = type(record).FromString(data[12:-64]).links[-1].hash
    SERVER.sign_receipt(receipt)
    return verify_record(data, [], [receipt])


@pytest.mark.parametrize(
    ("case", "asked"),
    [
        (moving, {"command": {"choose": {}}}),
        (playing, {"expected_version": 3}),
        (joining, {"deck": None}),
        (creating, {"labels": {"round": "1"}}),
        (creating, {"seats": [{"player_id": "alice"}]}),
        (moving, {"game_id": "game-2"}),
        (joining, {"entropy": "other dice"}),
        (joining, {"player_name": "Alicia"}),
        (joining, {"deck": {"cards": [{"id": "meat", "count": 60}]}}),
        (creating, {"seed": None}),
        (creating, {"seed": "another puzzle"}),
        (creating, {"animals": {}}),
        (creating, {"clock": {"bank": {"seconds": 60}}}),
        (creating, {"policy": {"hold_record": True}}),
        (creating, {"seats": [{"bot": "random"}]}),
        (disputing, {"complaint": {"statement": "No!", "sequence": 1}}),
        (judging, {"remedy": {"reason": "Yes.", "set_result": {"all_lose": True}}}),
    ],
)
def test_a_server_that_did_other_than_it_was_asked_is_caught_by_its_own_receipt(case, asked):
    assert "receipts" in results(signed_for(*case()))[0]
    game, request = case(**asked)
    verdict = signed_for(game, request)
    assert (failed(verdict), verdict.bad_version) == ({"receipts"}, game.match.version)


def test_a_player_cannot_frame_the_server_by_conceding_at_a_version_yet_to_come():
    assert "receipts" in results(signed_for(*moving(expected_version=99)))[0]


@pytest.mark.parametrize("field", ["open", "player_id", "deck"])
def test_a_seat_that_the_creator_left_out_must_be_a_plain_one(field):
    game, request = creating()
    deck = [{"id": c.id, "count": c.count} for c in game.rules.read_deck(Deck(name="ocean"))]
    plan = SeatPlan(**{field: {"open": True, "player_id": "eve", "deck": deck}[field]})
    game.commits[0].action.create.seats[1].CopyFrom(plan)
    game.links[0].commit = game.commits[0].SerializeToString()
    assert failed(signed_for(game, request)) == {"receipts"}


def test_a_receipt_for_another_call_or_another_digest_fails():
    game, request = moving()
    assert failed(signed_for(game, OpenGameRequest(game_id="game-1"))) == {"receipts"}
    assert failed(check(game, game.receipt(SERVER, request=request))) == {"receipts"}


def test_a_list_that_only_an_older_gyoji_took_is_not_called_a_forgery():
    verdict = signed_for(*joining(deck={"text": "58 Meat Energy\nSideboard\n2 Lion"}))
    assert verdict.sound
    assert "refuses that list" in str(verdict)
    assert failed(signed_for(*joining(deck={"text": "60 Meat Energy"}))) == {"receipts"}


def test_a_starter_deck_that_has_since_changed_is_not_called_a_forgery():
    assert "starter deck" not in str(signed_for(*joining(deck={"name": "ocean"})))
    verdict = signed_for(*joining(deck={"name": "carnivores"}))
    assert verdict.sound
    assert "starter deck" in str(verdict)
