"""What `verify` makes of signed games, honest and forged."""

import re

import pytest

from gyoji.api.v1.audit_pb2 import CLAIM_RESULT_FAILED, CLAIM_RESULT_NOT_PROVED, CLAIM_RESULT_PROVED
from gyoji.api.v1.record_pb2 import KeptReceipts, PlayerKey
from gyoji_domain.audit.record_file import read_record
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.viewer import SPECTATOR
from tests.domain.audit.games import failed
from tests.domain.audit.signed_forgeries import (
    DISGUISES,
    FORGERIES,
    IMPOSTORS_RECEIPTS,
    file_of,
    swapped_key,
    taken_over,
)
from tests.domain.audit.signed_games import (
    ANN,
    BO,
    CONCEDE,
    END_TURN,
    KEEP_HAND,
    NEW,
    OPERATOR,
    PINS,
    SignedGame,
    eventful,
    settled,
)
from tests.support.replays import timeline


def claims(verdict, name, result):
    found = (claim for claim in verdict.claims if (claim.name, claim.result) == (name, result))
    return [(claim.seat if claim.HasField("seat") else None, claim.text) for claim in found]


def test_the_verdict_says_what_each_key_signed_and_what_nobody_did():
    file = eventful().seal()
    verdict = verify_record(file)
    assert (verdict.sound, read_record(file).format) == (True, 3)
    ann, bo, new = claims(verdict, "signatures", CLAIM_RESULT_PROVED)
    assert (ann[0], bo[0], new[0]) == (0, 1, 1)
    assert ANN.public_key in ann[1]
    assert BO.public_key in bo[1]
    assert re.search(f"new key at version 11.*{NEW.public_key}", new[1])
    assert [seat for seat, _ in claims(verdict, "signers", CLAIM_RESULT_NOT_PROVED)] == [0, 1, 1]
    timeouts, remedies = (text for _, text in claims(verdict, "unsigned", CLAIM_RESULT_NOT_PROVED))
    assert timeouts.endswith(": 14.")
    assert remedies.endswith(": 9, 10.")
    assert verify_record(file, language="ja", player_keys=PINS).sound


def test_a_receipt_or_a_pin_ties_only_its_own_key_to_a_person():
    game = SignedGame().turns(2)
    kept = KeptReceipts(seat=1, receipts=[game.own_receipt(1)])
    for evidence in ({"kept": [kept]}, {"player_keys": PINS[1:]}):
        verdict = verify_record(game.seal(), **evidence)
        assert [seat for seat, _ in claims(verdict, "signers", CLAIM_RESULT_PROVED)] == [1]
        assert [seat for seat, _ in claims(verdict, "signers", CLAIM_RESULT_NOT_PROVED)] == [0]
    crossed = PlayerKey(seat=0, public_key=BO.public_key)
    assert failed(verify_record(game.seal(), player_keys=[crossed])) == {"signatures"}


@pytest.mark.parametrize("name", IMPOSTORS_RECEIPTS)
def test_an_impostors_receipts_do_not_make_a_swapped_key_the_players(name):
    kept, pins, words = IMPOSTORS_RECEIPTS[name]
    file, receipt = swapped_key()
    verdict = verify_record(file, player_keys=pins, kept=[KeptReceipts(receipts=[receipt], **kept)])
    assert verdict.sound
    assert words in claims(verdict, "signers", CLAIM_RESULT_NOT_PROVED)[-1][1]
    assert not any(
        "version 6" in text for _, text in claims(verdict, "signers", CLAIM_RESULT_PROVED)
    )


def test_a_move_that_was_held_back_is_not_sound_though_it_was_signed_as_simultaneous():
    game = settled().reveal(0).reveal(1)
    dealt = game.match.version
    game.do(0, KEEP_HAND, simultaneous=True).do(1, KEEP_HAND, version=dealt, simultaneous=True)
    assert verify_record(game.seal()).sound
    late = 1 - game.match.waiting_for[0]
    held = game.sign(late, END_TURN, simultaneous=True)
    game.turns(1).do(late, END_TURN, held)
    verdict = verify_record(game.seal())
    assert not verdict.sound
    assert [claim.name for claim in verdict.claims if claim.result == CLAIM_RESULT_FAILED] == [
        "rulings"
    ]


def test_a_concession_may_cross_its_players_own_move():
    assert verify_record(SignedGame().turns(2).do(0, CONCEDE, version=3).seal()).sound


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_fails_from_the_record_alone(name):
    forgery, version, words = FORGERIES[name]
    verdict = verify_record(file_of(forgery))
    [(_, reason)] = claims(verdict, "signatures", CLAIM_RESULT_FAILED)
    assert not verdict.sound
    assert f"ommit {version}" in reason
    assert re.search(words, reason)


@pytest.mark.parametrize("name", DISGUISES)
def test_a_disguise_is_named_and_fails_against_a_receipt_or_a_pinned_key(name):
    forgery, (claim, seat) = DISGUISES[name]
    file = file_of(forgery)
    assert seat in [seat for seat, _ in claims(verify_record(file), claim, CLAIM_RESULT_NOT_PROVED)]
    assert failed(verify_record(file, player_keys=PINS)) == {"signatures"}
    assert failed(verify_record(file, receipts=[SignedGame().own_receipt(1)])) == {"receipts"}


def test_a_key_swapped_by_a_pretended_judge_is_named_whatever_is_pinned():
    game = taken_over()
    verdict = verify_record(game.seal(), receipts=[game.own_receipt(1)], player_keys=PINS)
    [(seat, doubt)] = claims(verdict, "signers", CLAIM_RESULT_NOT_PROVED)
    assert (seat, "from version 6" in doubt) == (1, True)


def test_a_timeline_calls_a_move_signed_only_if_its_seat_signed_it():
    game = SignedGame().turns(1).reissue(0).do(1, END_TURN, key=OPERATOR)
    summaries = timeline(game.commits, game.packs, SPECTATOR, "en")
    assert [summary.version for summary in summaries if summary.signed] == [2, 3, 4]
