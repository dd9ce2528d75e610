"""What an operator can make of a signed game, holding everything but the players' keys.

It plays each forgery through the rules, so that only the signatures can give it away.
"""

from gyoji.api.v1.dispute_pb2 import Complaint
from gyoji.api.v1.game_service_pb2 import ReplaceKeyRequest
from gyoji.api.v1.record_pb2 import Action, Actor
from tests.domain.audit.games import SERVER, copy_of, forged
from tests.domain.audit.signed_games import (
    ACCEPT,
    ANN,
    ASK,
    BO,
    CONCEDE,
    DECLINE,
    END_TURN,
    KEEP_HAND,
    NEW,
    OFFER,
    OPERATOR,
    PINS,
    SignedGame,
    settled,
)


def _again(game, version, action=END_TURN, seat=0):
    return game.do(seat, action, game.signed_at(version))


def _kept(action, meanwhile, seat=0):
    """The server says that the write failed, and makes it later."""
    game = SignedGame()
    kept = game.sign(seat, action)
    return meanwhile(game).do(seat, action, kept)


def _rewritten_beneath():
    honest, game = SignedGame().turns(2), SignedGame()
    game.now_ms += 1
    return game.do(0, END_TURN, honest.signed_at(4)).do(1, END_TURN, honest.signed_at(5))


def _edited(game, edit):
    record, commits = copy_of(game)
    edit(commits)
    return forged(record, commits)


def _policy_off(commits):
    commits[0].action.create.policy.signed_moves = False


def _conceded_by_event(commits):
    events = commits[-1].events
    events.add(sequence=events[-1].sequence + 1).match.conceded.seat = 1


def _refusal_made_consent(commits):
    commits[-1].events[0].match.offer_answered.accepted = True


def _consent_kept_for_another_offer():
    game = SignedGame().turns(1).do(0, ASK)
    kept = game.sign(1, ACCEPT)
    return game.do(1, DECLINE).do(0, OFFER).do(1, ACCEPT, kept)


def _offer_kept_from_the_redraws():
    game = SignedGame(position=None)
    kept = game.sign(0, OFFER, simultaneous=True)
    return game.do(0, KEEP_HAND).do(1, KEEP_HAND).turns(2).do(0, OFFER, kept).do(1, ACCEPT)


def _move_kept_over_a_takeback():
    game = SignedGame().turns(2)
    kept = game.sign(0, END_TURN)
    return game.take_back(0).do(0, END_TURN, kept)


def _bo_made_a_bot(commits):
    commits[0].action.create.seats[1].bot = "random"
    del commits[3:]
    commits[1].signed.CopyFrom(SignedGame().sign(None, commits[1].action, ANN, version=0))


def _swapped_at_joining():
    game = SignedGame(keys=[ANN])
    return game.sit(1, OPERATOR, SignedGame().signed_at(3))


def _one_joining_twice():
    game = SignedGame(keys=[ANN])
    game.act(Actor(seat=1), game.commits[1].action, signed=game.signed_at(2))
    return game


DISPUTE = Action(dispute=Complaint(statement="No.", sequence=1))

# Each forgery, the first commit at fault, and words from the reason.
FORGERIES = {
    "a move invented": (
        lambda: SignedGame().unsigned(Actor(seat=0), END_TURN),
        4,
        "no seat signed",
    ),
    "a move signed by the operator": (
        lambda: SignedGame().do(0, END_TURN, key=OPERATOR),
        4,
        "seat's key",
    ),
    "a move signed by the opponent": (
        lambda: SignedGame().do(0, END_TURN, key=BO),
        4,
        "seat's key",
    ),
    "a concession invented": (
        lambda: SignedGame().unsigned(Actor(seat=1), CONCEDE),
        4,
        "no seat signed",
    ),
    "a concession by nobody": (
        lambda: _edited(
            SignedGame().unsigned(Actor(seat=0), CONCEDE),
            lambda commits: commits[-1].ClearField("actor"),
        ),
        4,
        "no seat signed",
    ),
    "a concession among a move's events": (
        lambda: _edited(SignedGame().turns(1), _conceded_by_event),
        4,
        "not what was signed",
    ),
    "a dispute invented": (
        lambda: SignedGame().unsigned(Actor(seat=1), DISPUTE),
        4,
        "no seat signed",
    ),
    "a move changed": (
        lambda: SignedGame().do(0, CONCEDE, SignedGame().sign(0, END_TURN)),
        4,
        "not what was signed",
    ),
    "a move used twice": (lambda: _again(SignedGame().turns(2), 4), 6, "used twice"),
    "a simultaneous move used twice": (
        lambda: _again(SignedGame().do(0, END_TURN, simultaneous=True).turns(1), 4),
        6,
        "used twice",
    ),
    "a dispute used twice": (
        lambda: _again(SignedGame().do(0, DISPUTE), 4, DISPUTE),
        5,
        "used twice",
    ),
    "a reveal invented": (
        lambda: settled().unsigned(Actor(seat=0), Action(reveal="entropy 0")),
        4,
        "no seat signed",
    ),
    "a reveal that was signed before the seats were settled": (
        lambda: settled().reveal(0, version=2),
        4,
        "kept for later",
    ),
    "a joining used twice": (_one_joining_twice, 3, "not what was signed|not allowed"),
    "a move used again after a rewind": (
        lambda: _again(SignedGame().turns(1).rewind(4), 4),
        6,
        "used twice",
    ),
    "a concession used again after a rewind": (
        lambda: _again(SignedGame().do(0, CONCEDE).rewind(4), 4, CONCEDE),
        6,
        "used twice",
    ),
    "a move kept until it was allowed": (
        lambda: _kept(END_TURN, lambda game: game.turns(1), seat=1),
        5,
        "kept for later",
    ),
    "a move kept over a rewind": (
        lambda: _kept(END_TURN, lambda game: game.do(1, CONCEDE).rewind(4)),
        6,
        "kept for later",
    ),
    "a concession kept while its player went on": (
        lambda: _kept(CONCEDE, lambda game: game.turns(3)),
        7,
        "kept for later",
    ),
    "a move from another game": (
        lambda: SignedGame().do(0, END_TURN, SignedGame(game_id="game-2").sign(0, END_TURN)),
        4,
        "not what was signed",
    ),
    "a move from another game of the same id": (
        lambda: SignedGame().do(0, END_TURN, SignedGame(now_ms=1).sign(0, END_TURN)),
        4,
        "another history",
    ),
    "history rewritten beneath a signature": (_rewritten_beneath, 5, "another history"),
    "the policy switched off": (lambda: _edited(SignedGame().turns(1), _policy_off), 2, "policy"),
    "a player made a bot": (
        lambda: _edited(SignedGame().turns(1), _bo_made_a_bot),
        3,
        "does not sign",
    ),
    "a key swapped at joining": (_swapped_at_joining, 3, "seat's key"),
    "a key swapped with no new token": (
        lambda: SignedGame().take_key(0, OPERATOR),
        4,
        "not allowed",
    ),
    "a key swapped after the new token was used": (
        lambda: SignedGame().reissue(0).turns(1).take_key(0, OPERATOR),
        6,
        "not allowed",
    ),
    "a lost key brought back": (
        lambda: SignedGame().reissue(0).take_key(0, NEW).reissue(0).take_key(0, ANN),
        7,
        "not allowed",
    ),
    "an offer invented": (lambda: SignedGame().unsigned(Actor(seat=0), OFFER), 4, "no seat signed"),
    "an acceptance invented": (
        lambda: SignedGame().do(0, OFFER).unsigned(Actor(seat=1), ACCEPT),
        5,
        "no seat signed",
    ),
    "a refusal told as consent": (
        lambda: _edited(SignedGame().do(0, OFFER).do(1, DECLINE), _refusal_made_consent),
        5,
        "not what was signed",
    ),
    "an acceptance kept for another offer": (_consent_kept_for_another_offer, 8, "kept for later"),
    "an offer kept from the redraws": (_offer_kept_from_the_redraws, 8, "kept for later"),
    "an offer used twice": (
        lambda: _again(SignedGame().do(0, OFFER).do(1, DECLINE), 4, OFFER),
        6,
        "used twice",
    ),
    "a move used again after a takeback": (
        lambda: _again(SignedGame().turns(1).take_back(0), 4),
        7,
        "used twice",
    ),
    "a move kept over a takeback": (_move_kept_over_a_takeback, 8, "kept for later"),
    "the opponent's key brought back to a seat": (
        lambda: SignedGame().come_back(0, BO),
        5,
        "not allowed",
    ),
    "a move by a lost key": (
        lambda: SignedGame().reissue(0).take_key(0, NEW).do(0, END_TURN, key=ANN),
        6,
        "seat's key",
    ),
}

# What no record can show by itself: the forgery, and the claim that it leaves unproved for Bo.
DISGUISES = {
    "the policy and every signature taken out": (
        lambda: SignedGame((None, None), signed=False).unsigned(Actor(seat=1), CONCEDE),
        ("signatures", None),
    ),
    "the operator in Bo's seat from the start": (
        lambda: SignedGame((ANN, OPERATOR)).do(1, CONCEDE),
        ("signers", 1),
    ),
}


def taken_over():
    """The operator plays the judge, and takes Bo's seat at version 6."""
    return SignedGame().turns(1).reissue(1).take_key(1, OPERATOR).do(1, CONCEDE)


def swapped_key():
    """That takeover's record, and the receipt that the operator gave itself for the new key."""
    game = SignedGame().turns(1).reissue(1)
    action = Action(replace_key=OPERATOR.public_key)
    signed = game.sign(1, action, OPERATOR)
    request = ReplaceKeyRequest(game_id="game-1", public_key=OPERATOR.public_key, signed=signed)
    game.act(Actor(seat=1), action, request, signed)
    return game.seal(), game.receipt(SERVER, request=request)


# Whose that receipt is said to be, the keys that are pinned, and words from the doubt that stays.
IMPOSTORS_RECEIPTS = {
    "in the opponent's folder": ({"name": "ann/a.jsonl", "seat": 0}, [], "ann/a.jsonl"),
    "in nobody's": ({"name": "pool/a.jsonl"}, [], "pool/a.jsonl"),
    "as Bo's, against Bo's pinned key": ({"seat": 1}, PINS, "not one that you gave"),
}


def file_of(forgery):
    made = forgery()
    return made if isinstance(made, bytes) else made.seal()
