"""The two checkers share no code, and must come to the same outcome on the same file."""

import os
import random
from collections import Counter

import pytest

from gyoji.api.v1.audit_pb2 import CLAIM_RESULT_FAILED, ClaimResult, VerdictOutcome
from gyoji.api.v1.record_pb2 import KeptReceipts
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.games import GAMES
from tests.clients.web import outside_records
from tests.clients.web.bazaar import Bazaar
from tests.clients.web.checker import verdicts_of
from tests.domain.audit import games, mutations, signed_forgeries, signed_games
from tests.domain.audit.signed_forgeries import DISGUISES, FORGERIES, file_of
from tests.domain.audit.signed_games import PINS, SignedGame
from tests.support import snap_games
from tests.support.snap_games import concede

ROUNDS = int(os.environ.get("MUTATIONS", "210"))
NEED_THE_RULES = {"rulings", "clocks"}
ABOUT_SIGNING = {"signatures", "signers", "unsigned", "sealed_entropy"}


def spelt(enum, value):
    return enum.Name(value).split("_", 2)[2].lower().replace("_", "-")


def in_python(file, keys=(), receipts=(), player_keys=(), kept=()):
    """The verdict, in the form that the TypeScript checker gives it."""
    try:
        verdict = verify_record(file, keys, receipts, player_keys=player_keys, kept=kept)
    except BadInput:
        return {"outcome": "unreadable", "claims": []}
    claims = [
        {"name": claim.name, "result": spelt(ClaimResult, claim.result), "detail": claim.text}
        | ({"seat": claim.seat} if claim.HasField("seat") else {})
        for claim in verdict.claims
    ]
    outcome = spelt(VerdictOutcome, verdict.outcome)
    return {"outcome": outcome, "claims": claims, "continuesTo": verdict.continues_to or None}


def in_both(package, cases):
    return zip((in_python(*case) for case in cases), verdicts_of(package, cases), strict=True)


def failures(verdict):
    failed = spelt(ClaimResult, CLAIM_RESULT_FAILED)
    return {c["name"]: c["detail"] for c in verdict["claims"] if c["result"] == failed}


def on_signing(verdict):
    claims = [claim for claim in verdict["claims"] if claim["name"] in ABOUT_SIGNING]
    claims.sort(key=lambda claim: claim["name"] != "sealed_entropy")
    return [(c["name"], c["result"], c["result"] == "failed" or c.get("seat")) for c in claims]


def agreed_outcomes(package, cases):
    outcomes, differences = Counter(), []
    for number, (python, script) in enumerate(in_both(package, cases)):
        # They may differ only in what takes the rules: to see a wrong ruling, or to lack a game.
        lacks_them = any(claim["name"] == "game" for claim in python["claims"])
        takes_rules = (failures(python) or lacks_them) and failures(python).keys() <= NEED_THE_RULES
        if python["outcome"] == script["outcome"]:
            outcomes[python["outcome"]] += 1
        elif not (takes_rules and script["outcome"] == "sound"):
            differences.append(
                (number, python["outcome"], failures(python), script["outcome"], failures(script))
            )
    assert differences == []
    return outcomes


def test_each_edge_of_the_format_has_the_outcome_that_is_specified(package):
    cases = mutations.edge_cases(games.seated("sheep").seal(games.SERVER))
    verdicts = in_both(package, [[file] for file, _ in cases.values()])
    found = {name: [v["outcome"] for v in both] for name, both in zip(cases, verdicts, strict=True)}
    assert found == {name: [outcome] * 2 for name, (_, outcome) in cases.items()}


def test_mutated_and_resealed_records_have_the_same_outcome(package):
    dice = random.Random(17)
    signed = SignedGame().turns(1).reissue(1).take_key(1, signed_games.NEW)
    honest = [games.eventful("sheep"), games.buried_and_rewound(), games.seated("sheep")] * 2
    files = [game.seal(games.SERVER) for game in (*honest, signed)]
    files.append(games.too_new("revision"))
    cases = [[mutations.mutated(dice.choice(files), dice)] for _ in range(ROUNDS)]
    outcomes = agreed_outcomes(package, cases)
    assert len(outcomes) == 4
    assert outcomes.total() > ROUNDS * 0.7


def test_both_fail_each_forgery_of_a_signed_game_at_the_same_commit(package):
    cases = [[file_of(forgery)] for forgery, _, _ in FORGERIES.values()]
    for (name, (_, version, _)), both in zip(
        FORGERIES.items(), in_both(package, cases), strict=True
    ):
        for verdict in both:
            assert verdict["outcome"] == "not-sound", name
            assert f"ommit {version} " in failures(verdict)["signatures"].replace(".", " "), name


def test_both_set_worthless_receipts_aside_and_neither_believes_an_impostors(package):
    game = games.seated("sheep")
    worthless = [
        [game.seal(games.SERVER), (), [make(game)]] for make in games.WORTHLESS_RECEIPTS.values()
    ]
    for both in in_both(package, worthless):
        for verdict in both:
            assert verdict["outcome"] == "sound"
            assert "set_aside" in [claim["name"] for claim in verdict["claims"]]
    file, receipt = signed_forgeries.swapped_key()
    impostors = [
        [file, (), (), pins, [KeptReceipts(receipts=[receipt], **kept)]]
        for kept, pins, _ in signed_forgeries.IMPOSTORS_RECEIPTS.values()
    ]
    for python, script in in_both(package, impostors):
        assert on_signing(python) == on_signing(script)
        assert ("signers", "not-proved", 1) in on_signing(script)


def test_a_seat_that_was_asked_to_reveal_under_a_second_key_is_not_vouched_for(package):
    game = signed_games.settled().reveal(0).reveal(1)
    lie = game.receipt(games.SUCCESSOR, 2)
    lie.revealing = True
    games.SUCCESSOR.sign_receipt(lie)
    cases = [[game.seal(), (), (), (), [KeptReceipts(seat=s, receipts=[lie])]] for s in (0, None)]
    for both, ann in zip(in_both(package, cases), ("not-proved", "proved"), strict=True):
        for verdict in both:
            assert verdict["outcome"] == "sound"
            assert [result for _, result, _ in on_signing(verdict)[:2]] == [ann, "proved"]


def test_both_name_the_same_doubts_and_fail_the_same_disguises(package):
    receipts = [SignedGame().own_receipt(1)]
    disguised = [file_of(forgery) for forgery, _ in DISGUISES.values()]
    caught = [case for file in disguised for case in ([file, (), receipts], [file, (), (), PINS])]
    passed = [[file] for file in (*disguised, signed_games.eventful().seal())]
    consenting = SignedGame().turns(1).take_back(0).come_back(0, signed_games.NEW).turns(1)
    passed += [[signed_games.settled().reveal(1).reveal(0).seal()]]
    passed += [[consenting.come_back(1, signed_games.BO).seal()]]
    passed += [[signed_forgeries.taken_over().seal(), (), receipts, PINS[:1]]]
    verdicts = list(in_both(package, [*caught, *passed]))
    for number, (python, script) in enumerate(verdicts):
        expected = "not-sound" if number < len(caught) else "sound"
        assert (python["outcome"], script["outcome"]) == (expected, expected)
        assert on_signing(python) == on_signing(script)
    assert on_signing(verdicts[-1][1])[-2] == ("signers", "not-proved", 1)


def test_a_record_that_a_receipt_outruns_is_told_apart_from_a_rewritten_one(package):
    game = games.eventful("sheep")
    record, commits = games.copy_of(game)
    early, last = games.forged(record, commits[:4]), game.match.version
    receipts = [game.receipt(games.SERVER, 4), game.receipt(games.SUCCESSOR)]
    commits[3].request_hash = b"rewritten"
    rewritten = games.forged(record, commits[:4])
    keys = [games.SERVER.public_key, games.SUCCESSOR.public_key]
    cases = [[early, keys, receipts], [early, keys, receipts[1:]], [rewritten, keys, receipts]]
    found = [
        [(v["outcome"], v.get("continuesTo")) for v in both] for both in in_both(package, cases)
    ]
    assert found == [[("cannot-be-checked", last)] * 2] * 2 + [[("not-sound", None)] * 2]


@pytest.fixture
def outside_games(eights):
    GAMES._loaded["bazaar"] = Bazaar  # The fixture `eights` puts the registry back.


def test_both_pass_outside_games_of_any_size_and_fail_their_forgeries(package, outside_games):
    honest = {name: game.seal(games.SERVER) for name, game in outside_records.honest().items()}
    for name, both in zip(honest, in_both(package, [[f] for f in honest.values()]), strict=True):
        assert [verdict["outcome"] for verdict in both] == ["sound"] * 2, (name, both)
        assert on_signing(both[0]) == on_signing(both[1]), name
        assert {c["name"]: c["result"] for c in both[1]["claims"]}["rolls"] == "proved", name

    forgeries = outside_records.forgeries()
    verdicts = in_both(package, [[file] for file, _ in forgeries.values()])
    for (name, (_, claim)), (python, script) in zip(forgeries.items(), verdicts, strict=True):
        assert (python["outcome"], list(failures(script))) == ("not-sound", [claim]), name


def test_neither_vouches_for_a_deal_that_went_on_without_a_reveal(package, outside_games):
    game = outside_records.dealt_without_a_reveal()
    assert game.commits[-1].events[0].match.seats_forfeited.unrevealed
    [both] = in_both(package, [[game.seal(games.SERVER)]])
    for verdict in both:
        claims = [claim for claim in verdict["claims"] if claim["name"] == "sealed_entropy"]
        assert verdict["outcome"] == "sound"
        assert [claim["result"] for claim in claims] == ["not-proved"] * 3
        assert all("no reveal from Player 3" in claim["detail"] for claim in claims)


def test_mutated_records_of_outside_games_have_the_same_outcome(package, outside_games):
    dice = random.Random(18)
    _, *short = outside_records.honest().values()
    files = [game.seal(games.SERVER) for game in short]
    cases = [[mutations.mutated(dice.choice(files), dice)] for _ in range(ROUNDS // 3)]
    assert agreed_outcomes(package, cases).total() > ROUNDS / 3 * 0.6


def test_both_checkers_hold_partners_to_one_result(package, parlour):
    def parted(game, change):
        record, commits = games.copy_of(game)
        change([event.match for event in commits[-1].events])
        return games.forged(record, commits)

    ended, goes_on = (concede(snap_games.seated(n, seed=games.SEED), 3) for n in (4, 6))
    files = [
        ended.seal(),
        goes_on.seal(),
        parted(ended, lambda events: events[-1].game_ended.outcome.winners.append(2)),
        parted(ended, lambda events: events[-1].game_ended.outcome.places.__setitem__(3, 4)),
        parted(goes_on, lambda events: events[1].seats_out.seats.pop()),
    ]
    verdicts = in_both(package, [(file,) for file in files])
    outcomes = [(python["outcome"], typescript["outcome"]) for python, typescript in verdicts]
    assert outcomes == [("sound",) * 2] * 2 + [("not-sound",) * 2] * 3
