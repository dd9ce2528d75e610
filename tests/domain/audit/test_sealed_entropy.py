"""An operator who knows the seed, holds back joins and has an accomplice cannot choose a deal."""

from functools import cache

import pytest

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1.audit_pb2 import CLAIM_RESULT_PROVED
from gyoji.api.v1.game_pb2 import TimeControl
from gyoji.api.v1.record_pb2 import Action, Actor
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.errors import Refused
from tests.domain.audit import stranger
from tests.domain.audit.games import SEED, SERVER, failed
from tests.domain.audit.signed_games import ANN, BO, empty, settled

OCEAN = Deck(name="ocean")
HOUR_MS = 3_600_000
TIME_OUT = Actor(), Action(time_out=True)
either_seat = pytest.mark.parametrize("accomplice", [0, 1])


def deck_of(game, seat):
    shuffles = (event.animals.deck_shuffled for c in game.commits for event in c.events)
    return next(list(each.order) for each in shuffles if each.order and each.seat == seat)


@cache
def ocean():
    return sorted(deck_of(settled().reveal(0).reveal(1), 0))


def best_entropy(accomplice, victims):
    """The operator's search, given what it takes the victim's entropy to be, and its prize."""
    for attempt in map(str, range(10_000)):
        entropies = [attempt, victims] if accomplice == 0 else [victims, attempt]
        key = stranger.chance_key(SEED, False, "game-1", entropies)
        order = stranger.shuffle(stranger.words(key, "shuffle", accomplice, 0), ocean())
        if order[:2] == [ocean()[0], ocean()[-1]]:
            return attempt, order
    raise AssertionError("No entropy gives that hand.")


def sealed_for(verdict):
    claims = (claim for claim in verdict.claims if claim.name == "sealed_entropy")
    return [claim.seat for claim in claims if claim.result == CLAIM_RESULT_PROVED]


def refusal_of(act, *arguments):
    with pytest.raises(Refused) as refused:
        act(*arguments)
    return refused.value.refusal.reason


@either_seat
def test_open_entropy_lets_the_operator_choose_and_the_verdict_vouches_for_nobody(accomplice):
    victim = 1 - accomplice
    entropy, wanted = best_entropy(accomplice, f"entropy {victim}")
    game = empty().sit(accomplice, (ANN, BO)[accomplice], deck=OCEAN, entropy=entropy)
    game.sit(victim, (ANN, BO)[victim], deck=OCEAN)
    assert deck_of(game, accomplice) == wanted
    assert sealed_for(verify_record(game.seal())) == []


@either_seat
@pytest.mark.parametrize("accomplice_seals", [False, True])
def test_one_sealed_seat_defeats_that_search(accomplice, accomplice_seals):
    victim = 1 - accomplice
    held = empty().sit_sealed(victim).joinings[0]
    assert f"entropy {victim}" not in str(held)
    entropy, wanted = best_entropy(accomplice, held.entropy_commitment)
    game = empty()
    if accomplice_seals:
        game.sit_sealed(accomplice, entropy)
    else:
        game.sit(accomplice, (ANN, BO)[accomplice], deck=OCEAN, entropy=entropy)
    game.sit_sealed(victim).reveal(victim)
    if accomplice_seals:  # Now the operator knows enough, and it is too late.
        better, _ = best_entropy(accomplice, f"entropy {victim}")
        assert refusal_of(game.reveal, accomplice, better) == "WRONG_ENTROPY"
        assert refusal_of(game.do, accomplice, Action(cancel=True)) == "SEATS_SETTLED"
        game.reveal(accomplice, entropy)
    assert deck_of(game, accomplice)[:2] != wanted[:2]
    verdict = verify_record(game.seal())
    assert verdict.sound
    assert victim in sealed_for(verdict)


@either_seat
def test_an_accomplice_who_dislikes_the_deal_can_only_lose(accomplice):
    game = settled(expires_ms=HOUR_MS).reveal(1 - accomplice)
    game.now_ms += HOUR_MS
    outcome = game.unsigned(*TIME_OUT).match.state.outcome
    assert (outcome.reason, outcome.rule, outcome.winners) == ("NO_SHOW", "G6.4", [1 - accomplice])
    assert verify_record(game.seal()).sound


@either_seat
def test_a_server_that_coaxes_a_reveal_too_early_has_signed_its_own_conviction(accomplice):
    victim = 1 - accomplice
    game = empty().sit_sealed(victim)
    assert refusal_of(game.reveal, victim) == "NOTHING_TO_REVEAL"
    lie = game.receipt(SERVER, seat=victim)
    lie.revealing = True
    SERVER.sign_receipt(lie)
    entropy, wanted = best_entropy(accomplice, f"entropy {victim}")
    game.sit_sealed(accomplice, entropy).reveal(accomplice, entropy).reveal(victim)
    assert deck_of(game, accomplice) == wanted
    assert failed(verify_record(game.seal(), receipts=[lie])) == {"sealed_entropy"}


@pytest.mark.parametrize(
    ("clock", "allowed_ms"),
    [
        (None, 24 * HOUR_MS),
        (TimeControl(bank={"seconds": 600}), 600_000),
        (TimeControl(bank={"seconds": 10**6}, turn_limit={"seconds": 48 * 3600}), 48 * HOUR_MS),
    ],
)
def test_a_seat_has_as_long_to_reveal_as_for_a_move_and_its_bank_is_not_charged(clock, allowed_ms):
    game = empty(expires_ms=24 * HOUR_MS, clock=clock).sit_sealed(0)
    game.now_ms = 23 * HOUR_MS
    game.sit_sealed(1).reveal(1)
    game.now_ms += allowed_ms - 1
    assert refusal_of(game.unsigned, *TIME_OUT) == "NOT_DUE"
    late = game.match.clone()
    assert game.reveal(0).match.started
    assert game.match.banks_ms == ((clock.bank.ToMilliseconds(),) * 2 if clock else ())
    assert verify_record(game.seal()).sound
    game.match, game.now_ms = late, game.now_ms + 1
    assert game.unsigned(*TIME_OUT).match.state.outcome.winners == [1]
