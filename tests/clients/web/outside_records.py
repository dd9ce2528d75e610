"""Records of games from other packages: honest ones, and forgeries that need no rules to see."""

from gyoji.api.v1.envelopes_pb2 import Command, Options
from gyoji.api.v1.game_pb2 import Policy, TimeControl
from gyoji.api.v1.record_pb2 import Action, Actor, Joining
from gyoji_domain.audit.signatures import Signer
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.games import GAMES
from tests.domain.audit import stranger
from tests.domain.audit.games import SEED, SERVER, copy_of, forged, play_on
from tests.domain.audit.signed_games import ACCEPT, CONCEDE, OFFER, SignedGame
from tests.support.recorder import Recorder


def options(kind, **fields):
    return wrap(Options(), GAMES[kind].messages.Options(**fields))


def seated(options, **creation):
    game = Recorder(options, seed=SEED, game_id="game-1", **creation)
    for seat in range(game.rules.seats):
        game.join(seat, f"Player {seat}", entropy=f"entropy {seat}")
    return game


class SignedEights(SignedGame):
    """Four seats have joined, at versions 2 to 5."""

    def __init__(self):
        policy = Policy(signed_moves=True)
        Recorder.__init__(self, options("eights", players=4), seed=SEED, policy=policy)
        self.keys = [Signer(bytes([20 + seat]) * 32) for seat in range(4)]
        for seat, key in enumerate(self.keys):
            action = Action(join=Joining(entropy=f"entropy {seat}", public_key=key.public_key))
            self.do(seat, action, self.sign(None, action, key))

    def first_move(self):
        seat = self.match.waiting_for[0]
        return seat, Action(command=wrap(Command(), self.rules.legal(self.match.state, seat)[0]))

    def turns(self, count):
        for _ in range(count):
            self.do(*self.first_move())
        return self


def timed_out(game):
    game.now_ms += 61_000
    game.act(Actor(), Action(time_out=True))
    return game


def dealt_without_a_reveal():
    """Three seats seal their entropy, and the last one's reveal never comes, or is dropped."""
    game, clock = SignedGame(keys=()), TimeControl(bank={"seconds": 60})
    creation = {"seed": SEED, "policy": Policy(signed_moves=True), "clock": clock}
    Recorder.__init__(game, options("eights", players=3), **creation)
    game.keys = [Signer(bytes([20 + seat]) * 32) for seat in range(3)]
    for seat, key in enumerate(game.keys):
        sealed = stranger.sealed_entropy(game.match.game_id, f"entropy {seat}")
        action = Action(join=Joining(entropy_commitment=sealed, public_key=key.public_key))
        game.do(seat, action, game.sign(None, action, key))
    for seat in (0, 1):
        game.do(seat, Action(reveal=f"entropy {seat}"))
    return timed_out(game)


def honest():
    clock = TimeControl(bank={"seconds": 60})
    return {
        "six seats": play_on(seated(options("eights", players=6)), 500),
        "a timeout": play_on(timed_out(seated(options("eights", players=3), clock=clock)), 4),
        "ids beyond ASCII": play_on(seated(options("bazaar")), 2),
        "signed, with a concession and a draw": (
            SignedEights().turns(2).do(2, CONCEDE).turns(2).do(0, OFFER).do(1, ACCEPT).do(3, ACCEPT)
        ),
    }


def _edited(game, edit):
    record, commits = copy_of(game)
    edit(commits)
    return forged(record, commits)


def _stacked(commits):
    (order,) = [e.shuffled.order for c in commits for e in c.events if e.HasField("shuffled")]
    order[0], order[1] = order[1], order[0]


def _other_entropy(commits):
    commits[4].action.join.entropy = "another"


def _other_card():
    game = SignedEights()
    seat, move = game.first_move()
    meant = Action(command=wrap(Command(), GAMES["eights"].messages.Play(card="no such card")))
    return game.do(seat, move, game.sign(seat, meant))


def _move_kept_over_a_concession():
    game = SignedEights()
    seat, move = game.first_move()
    kept = game.sign(seat, move)
    return game.do(2, CONCEDE).do(seat, move, kept)


def forgeries():
    """Each file, with the claim of the TypeScript checker that it fails."""
    four = seated(options("eights", players=4))
    return {
        "a stacked deck": (_edited(four, _stacked), "rolls"),
        "the fourth seat's entropy changed": (_edited(four, _other_entropy), "rolls"),
        "another card than was signed": (_other_card().seal(SERVER), "signatures"),
        "a move kept over a concession": (
            _move_kept_over_a_concession().seal(SERVER),
            "signatures",
        ),
    }
