"""A scenario as YAML: what an envelope holds is written bare, as the game's own message."""

from collections.abc import Mapping
from typing import Any

from google.protobuf.any_pb2 import Any as Payload

from gyoji.api.v1.envelopes_pb2 import Command, Options, Position, View
from gyoji.api.v1.event_pb2 import Event
from gyoji.api.v1.scenario_pb2 import ScenarioFile
from gyoji_domain.engine.codec import payloads
from gyoji_domain.engine.codec.envelopes import contents, wrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.games import GAMES
from gyoji_domain.parsing import Document, Faults
from gyoji_domain.parsing.messages import Reader
from gyoji_domain.parsing.nodes import Node, compose
from gyoji_domain.parsing.shorthand import Field
from gyoji_domain.parsing.writing import Writer

_ENVELOPES = (Options, Position, View, Event)
# These two have a key that is the game's kind. It stands for this field.
_GAMES_FIELD = {
    ScenarioFile.DESCRIPTOR: ScenarioFile.DESCRIPTOR.fields_by_name["play"],
    Command.DESCRIPTOR: Command.DESCRIPTOR.fields_by_name["other"],
}
_FIRST_GAMES_NUMBER = 10


def read_scenario(text: str, file: str) -> tuple[str, Document[ScenarioFile]]:
    """The kind of game, and the file. Raises BadInput."""
    root, faults, document = compose(text, file), Faults(file), Document(ScenarioFile(), file, {})
    keys = [key.text for key, _ in root.pairs()] if root.is_mapping else []
    kind, *others = dict.fromkeys(key for key in keys if key and key in GAMES) or [""]
    if others:
        raise BadInput(document.fault("", f'Give "{kind}:" or "{others[0]}:", not both.'))
    _ScenarioReader(kind, document.lines, faults).document(root, document.message)
    faults.raise_any()
    if not kind:
        games = " or ".join(f'"{kind}:"' for kind in GAMES)
        problem = f"A scenario needs {games}, with its position and steps inside."
        raise BadInput(document.fault("", problem))
    for envelope in (document.message.play.options, document.message.play.position):
        wrap(envelope, contents(envelope) or _own_message(kind, envelope))
    return kind, document


def write_scenario(kind: str, file: ScenarioFile) -> str:
    return _ScenarioWriter(kind).text(file)


def _own_message(kind: str, envelope: Any) -> Any:
    """An empty message of the type that a game puts in such an envelope."""
    return getattr(GAMES[kind].messages, envelope.DESCRIPTOR.name)()


class _ScenarioReader(Reader):
    def __init__(self, kind: str, lines: dict[str, int], faults: Faults) -> None:
        super().__init__(lines, faults)
        self.kind = kind

    def fields_of(self, message: Any) -> Mapping[str, Field]:
        fields = super().fields_of(message)
        if (games := _GAMES_FIELD.get(message.DESCRIPTOR)) is None:
            return fields
        common = {name: f for name, f in fields.items() if f.number < _FIRST_GAMES_NUMBER}
        return common | dict.fromkeys([self.kind] if self.kind else GAMES, games)

    def field(self, node: Node, message: Any, field: Field, path: str) -> None:
        if field == _GAMES_FIELD[Command.DESCRIPTOR]:
            self._held(node, message, path)
        else:
            super().field(node, message, field, path)

    def message(self, node: Node, message: Any, path: str) -> None:
        read = self._held if isinstance(message, _ENVELOPES) else super().message
        read(node, message, path)

    def _held(self, node: Node, envelope: Any, path: str) -> None:
        self.message(node, own := _own_message(self.kind, envelope), path)
        wrap(envelope, own)


class _ScenarioWriter(Writer):
    def __init__(self, kind: str) -> None:
        self.kind = kind

    def key(self, field: Field) -> str:
        is_the_games = field.containing_type in _GAMES_FIELD and field.number >= _FIRST_GAMES_NUMBER
        return self.kind if is_the_games else super().key(field)

    def shortest(self, message: Any) -> Any:
        if isinstance(message, Payload):
            return super().shortest(payloads.unpack(message))
        return super().shortest(contents(message) if isinstance(message, _ENVELOPES) else message)
