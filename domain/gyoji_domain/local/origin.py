"""How a local game began. With its moves, that is all that its record needs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message

from gyoji.api.common.v1.deck_pb2 import Deck, DeckEntry
from gyoji.api.v1.envelopes_pb2 import Options, Position
from gyoji.api.v1.record_pb2 import Creation
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.engine.match.seeds import chance_key, seed_from_text
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.table import Table, dealt, laid_out


@dataclass(frozen=True, slots=True)
class Origin:
    rules: AnyRules
    packs: Sequence[bytes]
    seed: str
    decks: Sequence[Sequence[DeckEntry]]
    position: Message | None = None

    def table(self) -> Table[Any]:
        """The table that a server would deal, with its events numbered as they would be there."""
        rules = self.rules
        key = chance_key(Creation(seed=seed_from_text(self.seed), seeded=True), ())
        creation_and_joins = 1 + rules.seats
        if self.position is None:
            return dealt(rules, key, self.decks, creation_and_joins)
        return laid_out(rules, key, self.position, creation_and_joins)

    def record(self, names: Sequence[str], moves: Iterable[tuple[int, Message]]) -> bytes:
        """The referee decides every move again, as it would on a server."""
        from gyoji_domain.audit.recorder import Recorder  # Only this needs the signing library.

        recorder = Recorder(
            wrap(Options(), self.rules.options),
            self.packs,
            self.seed,
            position=None if self.position is None else wrap(Position(), self.position),
        )
        for seat, (name, cards) in enumerate(zip(names, self.decks, strict=True)):
            recorder.join(seat, name, Deck(cards=cards) if cards else None)
        for seat, move in moves:
            recorder.move(seat, move)
        return recorder.seal()
