"""What every game's drawing is made of."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from google.protobuf.message import Message
from rich.table import Table

from gyoji.api.v1.envelopes_pb2 import Catalog
from gyoji_cli.output import plain
from gyoji_domain.engine.codec.envelopes import contents
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.voice import Voice


class Cards:
    """A game's catalog, in one language. All that it returns is safe as markup."""

    def __init__(self, catalog: Catalog, voice: Voice) -> None:
        self.catalog: Any = readable_contents(catalog)
        self.by_id: dict[str, Any] = {c.id: c for c in getattr(self.catalog, "cards", ())}
        self._voice = voice

    def name(self, card_id: str) -> str:
        card = self.by_id.get(card_id)
        return plain(self._voice.read(card.name) if card else card_id)

    def text(self, card_id: str) -> str:
        card = self.by_id.get(card_id)
        return "\n".join(map(plain, self._voice.read(card.text).split("\n"))) if card else ""

    def names(self, card_ids: Iterable[str]) -> str:
        counted = Counter(card_ids).items()
        return listed(self._voice, (self.name(card) + copies(count) for card, count in counted))


def readable_contents(envelope: Message) -> Any:
    """None if only another version of the game's package than the one here could read it."""
    try:
        return contents(envelope)
    except BadInput:
        return None


def copies(count: int) -> str:
    return f" x{count}" if count > 1 else ""


def listed(voice: Voice, items: Iterable[str]) -> str:
    return voice.say(", ", "、").join(filter(None, items))


def grid(rows: Iterable[Iterable[str]]) -> Table:
    """Columns that line up by their width on screen. Only the last one wraps, if that will do."""
    cells = [list(row) for row in rows]
    table = Table.grid(padding=(0, 2))
    for _ in range(max(map(len, cells), default=0)):
        table.add_column(overflow="fold")
    for row in cells:
        table.add_row(*row)
    return table
