"""Games with signed moves, and an operator who holds everything but the players' keys.

The operator plays each forgery through the rules, so that only its signatures can give it away.
"""

from functools import cache

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1.dispute_pb2 import Complaint, Remedy
from gyoji.api.v1.envelopes_pb2 import Command, Options, Position
from gyoji.api.v1.game_pb2 import Policy, TimeControl
from gyoji.api.v1.game_service_pb2 import JoinGameRequest, ReplaceKeyRequest
from gyoji.api.v1.record_pb2 import Action, Actor, Intent, Joining, PlayerKey, SignedIntent
from gyoji_domain.audit.recorder import Recorder
from gyoji_domain.audit.signatures import Signer
from tests.domain.audit import stranger
from tests.domain.audit.games import SEED, SERVER, copy_of, forged

ANN, BO, NEW, OPERATOR = (Signer(bytes([n]) * 32) for n in (11, 12, 13, 14))
PINS = [PlayerKey(seat=seat, public_key=key.public_key) for seat, key in enumerate((ANN, BO))]
END_TURN = Action(command=Command(animals={"end_turn": {}}))
CONCEDE = Action(command=Command(concede={}))
KEEP_HAND = Action(command=Command(choose={}))
OFFER, ASK, ACCEPT, DECLINE = (
    Action(command=Command(**{kind: {}}))
    for kind in ("offer_draw", "ask_takeback", "accept_offer", "decline_offer")
)
JUDGE = Actor(judge="Kimura")
BOARD = Position(animals={})


class SignedGame(Recorder):
    """The Animal TCG after Ann and Bo have joined, at versions 2 and 3. Ann moves first."""

    def __init__(self, keys=(ANN, BO), game_id="game-1", position=BOARD, signed=True, **creation):
        policy = Policy(signed_moves=signed, hold_record=True)
        creation |= {"position": position, "policy": policy, "game_id": game_id}
        super().__init__(Options(animals={}), seed=SEED, **creation)
        self.keys, self.joinings = list(keys), []
        for seat, key in enumerate(keys):
            self.sit(seat, key, deck=None if position else Deck(name="ocean"))

    def sit(self, seat, key, signed=None, deck=None, **entropy):
        said = {"player_name": ("Ann", "Bo")[seat], **(entropy or {"entropy": f"entropy {seat}"})}
        joining = Joining(**said, public_key=key.public_key if key else "")
        signed = signed or (key and self.sign(None, Action(join=joining), key))
        joining.deck.extend(self.rules.read_deck(deck) if deck else ())
        request = JoinGameRequest(
            game_id=self.match.game_id, **said, public_key=joining.public_key, signed=signed
        )
        if deck:
            request.deck.CopyFrom(deck)
        self.joinings.append(request)
        self.act(Actor(seat=seat), Action(join=joining), request, signed)
        return self

    def sit_sealed(self, seat, entropy=None):
        sealed = stranger.sealed_entropy(self.match.game_id, entropy or f"entropy {seat}")
        return self.sit(seat, (ANN, BO)[seat], deck=Deck(name="ocean"), entropy_commitment=sealed)

    def reveal(self, seat, entropy=None, **how):
        action = Action(reveal=entropy or f"entropy {seat}")
        return self.do(seat, action, key=(ANN, BO)[seat], **how)

    def sign(self, seat, action, key=None, version=None, **more):
        version = self.match.version if version is None else version
        intent = Intent(game_id=self.match.game_id, seat=seat, version=version, action=action)
        intent.chain_hash = self.links[version - 1].hash if version else b""
        intent.MergeFrom(Intent(**more))
        data = intent.SerializeToString()
        signature = (key or self.keys[seat]).sign(stranger.intent_statement(data))
        return SignedIntent(intent=data, signature=signature)

    def do(self, seat, action, signed=None, **how):
        self.act(Actor(seat=seat), action, signed=signed or self.sign(seat, action, **how))
        return self

    def turns(self, count):
        for _ in range(count):
            self.do(self.match.waiting_for[0], END_TURN)
        return self

    def unsigned(self, actor, action):
        self.act(actor, action)
        return self

    def rewind(self, version):
        self.remedy("Kimura", Remedy(reason="A slip.", rewind={"before_version": version}))
        return self

    def reissue(self, seat):
        return self.unsigned(JUDGE, Action(reissue={"seat": seat}))

    def take_key(self, seat, key):
        self.keys[seat] = key
        return self.do(seat, Action(replace_key=key.public_key))

    def take_back(self, seat):
        return self.do(seat, ASK).do(1 - seat, ACCEPT)

    def come_back(self, seat, key):
        self.unsigned(JUDGE, Action(reinvite={"seat": seat}))
        self.keys[seat], joining = key, Joining(public_key=key.public_key)
        return self.do(seat, Action(rejoin=joining), self.sign(None, Action(join=joining), key))

    def signed_at(self, version):
        return self.commits[version - 1].signed

    def own_receipt(self, seat):
        return self.receipt(SERVER, 2 + seat, self.joinings[seat])

    def seal(self, signer=SERVER, keys=()):
        return super().seal(signer, keys)


@cache
def eventful():
    """Redraws at once, a late dispute, a rewind, a new key at version 11, and a timeout."""
    game = SignedGame(position=None, clock=TimeControl(bank={"seconds": 60}))
    game.do(0, KEEP_HAND, simultaneous=True).do(1, KEEP_HAND, version=3, simultaneous=True)
    game.turns(2).do(0, Action(dispute=Complaint(statement="No.", sequence=1)), version=2)
    game.rewind(7).reissue(1).take_key(1, NEW).turns(2)
    game.now_ms += 61_000
    return game.unsigned(Actor(), Action(time_out=True))


def empty(**creation):
    """A game that will be dealt by chance, before anyone has joined."""
    game = SignedGame(keys=(), position=None, **creation)
    game.keys = [ANN, BO]
    return game


def settled(**creation):
    """Both have joined with sealed entropy, at versions 2 and 3."""
    return empty(**creation).sit_sealed(0).sit_sealed(1)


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
