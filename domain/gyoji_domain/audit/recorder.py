"""Playing a game with no server, and keeping it as a record that verifies like any other."""

import hashlib
from collections import deque
from collections.abc import Sequence

from google.protobuf.message import Message

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1.envelopes_pb2 import Command, Options, Position
from gyoji.api.v1.record_pb2 import (
    Action,
    Actor,
    Commit,
    Creation,
    Joining,
    Link,
    Record,
    SeatPlan,
)
from gyoji_domain.audit.chain import CHAIN_START, link_hash
from gyoji_domain.audit.record_file import write_record
from gyoji_domain.audit.signatures import Signer
from gyoji_domain.engine.codec.envelopes import kind_of, wrap
from gyoji_domain.engine.match import referee
from gyoji_domain.engine.match.match import Match, pin
from gyoji_domain.engine.match.seeds import framed, seed_from_text
from gyoji_domain.games import game_named, pack_hash, replay, rules_for


class Recorder:
    """One game, created at once. A call that raises Refused or BadInput changes nothing.

    A text `seed` makes a seeded game, and 32 bytes make one that mixes in the players' entropy.
    `packs` come on top of the built-in ones, and `terms` are more fields of its creation.
    """

    def __init__(
        self,
        options: Options,
        packs: Sequence[bytes] = (),
        seed: str | bytes = "",
        *,
        position: Position | None = None,
        revision: int | None = None,
        terms: Creation | None = None,
    ) -> None:
        built_in = game_named(kind_of(options)).built_in_packs()
        self._packs = {pack_hash(pack): pack for pack in (*built_in, *packs)}
        self.rules = rules_for(options, list(self._packs.values()), revision)
        self._seed = seed_from_text(seed) if isinstance(seed, str) else seed
        creation = Creation(
            game_id=f"local-{self._derived('id').hex()[:16]}",
            options=wrap(Options(), self.rules.options),
            packs=self._packs,
            seed=self._seed,
            seeded=isinstance(seed, str),
            seats=[SeatPlan()] * self.rules.seats,
            position=position,
        )
        creation.MergeFrom(terms or Creation())
        pin(self.rules, creation)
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

    def act(self, actor: Actor, action: Action) -> Commit:
        return self.commit(Commit(actor=actor, action=action))

    def commit(self, commit: Commit) -> Commit:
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

    def seal(self) -> bytes:
        """The record file. Its key comes from the seed, and vouches for nobody."""
        signer = Signer(self._derived("key"))
        record = Record(game_id=self.match.game_id, packs=self._packs.values(), links=self.links)
        record.keys.add(public_key=signer.public_key)
        return write_record(record, signer)

    def _derived(self, purpose: str) -> bytes:
        return hashlib.sha256(framed("gyoji recorder v1", purpose, self._seed)).digest()
