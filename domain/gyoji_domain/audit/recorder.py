"""Playing a game with no server, and keeping it as a record that verifies like any other."""

import hashlib
from collections import deque
from collections.abc import Sequence

from google.protobuf.message import Message

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1.dispute_pb2 import Complaint, Remedy
from gyoji.api.v1.envelopes_pb2 import Command, Options, Position
from gyoji.api.v1.game_pb2 import Policy, TimeControl
from gyoji.api.v1.record_pb2 import (
    Action,
    Actor,
    Commit,
    Creation,
    Joining,
    Link,
    Receipt,
    Record,
    SeatPlan,
    SignedIntent,
    SigningKey,
)
from gyoji_domain.audit.chain import CHAIN_START, link_hash
from gyoji_domain.audit.receipt_terms import unsigned_receipt
from gyoji_domain.audit.record_file import write_record
from gyoji_domain.audit.signatures import Signer, request_digest
from gyoji_domain.engine.codec.envelopes import kind_of, wrap
from gyoji_domain.engine.match import referee
from gyoji_domain.engine.match.match import Match, pin
from gyoji_domain.engine.match.seeds import framed, seed_from_text
from gyoji_domain.games import game_named, pack_hash, replay, rules_for


class Recorder:
    """One game, created at once. A call that raises Refused or BadInput changes nothing.

    A text `seed` makes a seeded game, and 32 bytes make one that mixes in the players' entropy.
    `packs` come on top of the built-in ones. Time passes only when `now_ms` is raised.
    """

    def __init__(
        self,
        options: Options,
        packs: Sequence[bytes] = (),
        seed: str | bytes = "",
        *,
        position: Position | None = None,
        clock: TimeControl | None = None,
        policy: Policy | None = None,
        game_id: str = "",
        now_ms: int = 0,
        expires_ms: int = 0,
        revision: int | None = None,
    ) -> None:
        built_in = game_named(kind_of(options)).built_in_packs()
        self._packs = {pack_hash(pack): pack for pack in (*built_in, *packs)}
        self.rules = rules_for(options, list(self._packs.values()), revision)
        self._seed = seed_from_text(seed) if isinstance(seed, str) else seed
        creation = Creation(
            game_id=game_id or f"local-{self._derived('id').hex()[:16]}",
            options=wrap(Options(), self.rules.options),
            packs=self._packs,
            seed=self._seed,
            seeded=isinstance(seed, str),
            seats=[SeatPlan()] * self.rules.seats,
            clock=clock,
            policy=policy,
            position=position,
            expires_ms=expires_ms,
        )
        pin(self.rules, creation)
        self.now_ms = now_ms
        self.commits: list[Commit] = []
        self.links: list[Link] = []
        self.match = Match(creation, self.rules)
        """The game as it stands. Each commit replaces it."""
        self.act(Actor(organiser=True), Action(create=creation))

    def packs(self, name: str) -> bytes:
        """This game's `PackSource`."""
        return self._packs[name]

    def join(
        self, seat: int, name: str = "", deck: Deck | None = None, entropy: str = ""
    ) -> Commit:
        joining = Joining(player_name=name, entropy=entropy)
        if deck is not None:
            joining.deck.extend(self.rules.read_deck(deck))
        return self.act(Actor(seat=seat), Action(join=joining))

    def move(self, seat: int, command: Message) -> Commit:
        """Make a move, given as a `Command` or bare, as `Rules.legal` lists it."""
        envelope = command if isinstance(command, Command) else wrap(Command(), command)
        return self.act(Actor(seat=seat), Action(command=envelope))

    def dispute(self, seat: int, complaint: Complaint) -> Commit:
        return self.act(Actor(seat=seat), Action(dispute=complaint))

    def remedy(self, judge: str, remedy: Remedy) -> Commit:
        return self.act(Actor(judge=judge), Action(remedy=remedy))

    def act(
        self,
        actor: Actor,
        action: Action,
        request: Message | None = None,
        signed: SignedIntent | None = None,
    ) -> Commit:
        """Commit any action. With the API's `request` for it, a write's receipt can be made."""
        commit = Commit(time_ms=self.now_ms, actor=actor, action=action, signed=signed)
        commit.request_digest = request_digest(*_call(request))
        match = self.match.clone()
        referee.decide(match, commit, self.past)
        stored = commit.SerializeToString()
        previous = self.links[-1].hash if self.links else CHAIN_START
        chained = link_hash(self._seed, commit.version, previous, stored)
        self.links.append(Link(commit=stored, hash=chained))
        self.commits.append(commit)
        self.match = match
        return commit

    def past(self, version: int) -> Match:
        return deque(replay(self.commits[:version], self.packs), maxlen=1)[0][0]

    def receipt(
        self,
        signer: Signer,
        version: int = 0,
        request: Message | None = None,
        seat: int | None = None,
    ) -> Receipt:
        """The receipt that a server would give for a version, by default the latest."""
        match = self.past(version) if version else self.match
        actor = self.commits[match.version - 1].actor
        if request is not None and actor.HasField("seat"):
            seat = actor.seat
        receipt = unsigned_receipt(match, self.links[match.version - 1].hash, seat)
        receipt.method, receipt.request = _call(request)
        signer.sign_receipt(receipt)
        return receipt

    def seal(self, signer: Signer | None = None, keys: Sequence[SigningKey] = ()) -> bytes:
        """The record file. With no signer its key comes from the seed, and vouches for nobody."""
        signer = signer or Signer(self._derived("key"))
        record = Record(
            game_id=self.match.game_id,
            keys=keys or [SigningKey(public_key=signer.public_key)],
            packs=self._packs.values(),
            links=self.links,
        )
        return write_record(record, signer)

    def _derived(self, purpose: str) -> bytes:
        return hashlib.sha256(framed("gyoji recorder v1", purpose, self._seed)).digest()


def _call(request: Message | None) -> tuple[str, bytes]:
    if request is None:
        return "", b""
    return request.DESCRIPTOR.name.removesuffix("Request"), request.SerializeToString()
