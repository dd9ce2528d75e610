"""Games with signed moves, as honest players sign them."""

from functools import cache

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1.dispute_pb2 import Complaint, Remedy
from gyoji.api.v1.envelopes_pb2 import Command, Options, Position
from gyoji.api.v1.game_pb2 import Policy, TimeControl
from gyoji.api.v1.game_service_pb2 import JoinGameRequest
from gyoji.api.v1.record_pb2 import Action, Actor, Intent, Joining, PlayerKey, SignedIntent
from gyoji_domain.audit.signatures import Signer
from tests.domain.audit import stranger
from tests.domain.audit.games import SEED, SERVER
from tests.support.recorder import Recorder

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
