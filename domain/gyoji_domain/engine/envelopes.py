"""Putting a game's bare messages into the API's envelopes, and taking them out."""

from collections.abc import Callable
from functools import cache, partial
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from google.protobuf.descriptor import Descriptor
from google.protobuf.message import Message

from gyoji.api.v1.envelopes_pb2 import Options
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.outside import payloads

M = TypeVar("M", bound=Message)

BUILT_IN = tuple(field.name for field in Options.DESCRIPTOR.fields if field.name != "other")
"""The games that have a member of their own in the envelopes. All the rest share `other`."""


def wrap(envelope: M, content: Message) -> M:
    """Copy the content into the envelope's oneof, or into the oneof inside that."""
    _slot(type(envelope), type(content))(envelope).CopyFrom(content)  # type: ignore[arg-type]
    return envelope


def own_type(game: Any, envelope: type[Message]) -> Any:
    """The class that a game's `Rules` put in such an envelope: its own `Options` or `Command`."""
    if game.id in BUILT_IN:
        return type(getattr(envelope(), game.id))
    return getattr(game.messages, envelope.__name__)


def kind_of(envelope: Any) -> str:
    """The game whose message the envelope's oneof `game` holds, or ""."""
    name: str = envelope.WhichOneof("game") or ""
    return payloads.kind_of(envelope.other) if name == "other" else name


def contents(envelope: Any, oneof: str = "game") -> Any:
    """What the envelope's oneof holds, or None. What `other` holds is a copy. Raises BadInput."""
    name = envelope.WhichOneof(oneof)
    if name == "other":
        return payloads.unpack(envelope.other, _held_by(envelope.DESCRIPTOR))
    return getattr(envelope, name) if name else None


def unwrap(envelope: Message, game: str, oneof: str = "kind") -> Message | None:
    """The bare command, event or amendment inside, unless it is empty or another game's."""
    name = envelope.WhichOneof(oneof)
    if name is None:
        return None
    inner: Any = getattr(envelope, name)
    if name not in (game, "match"):
        if name != "other":
            return None if inner.DESCRIPTOR.oneofs else inner
        if payloads.kind_of(inner) != game:
            return None
        try:
            inner = contents(envelope, oneof)
        except BadInput:
            return None
    name = inner.WhichOneof("kind")
    return getattr(inner, name) if name else None


class _Other(NamedTuple):
    """Stands for the place of a message inside `other`, which can only be written whole."""

    holder: type[Message]
    member: str
    envelope: Any

    def CopyFrom(self, content: Message) -> None:
        held = self.holder(**{self.member: content}) if self.member else content
        payloads.pack(self.envelope.other, held)


@cache
def _slot(envelope_type: Any, content_type: Any) -> Callable[[Message], Any]:
    envelope, content = envelope_type.DESCRIPTOR, content_type.DESCRIPTOR
    if content == envelope:
        return lambda itself: itself
    paths: dict[Descriptor, str] = {}
    for outer in _members(envelope):
        paths[outer.message_type] = outer.name
        for inner in _members(outer.message_type):
            paths.setdefault(inner.message_type, f"{outer.name}.{inner.name}")
    if content in paths:
        return attrgetter(paths[content])
    holder = payloads.type_named(f"{content.file.package}.{_held_by(envelope)}")
    members = {field.message_type: field.name for field in _members(holder.DESCRIPTOR)}
    return partial(_Other, holder, "" if content == holder.DESCRIPTOR else members[content])


def _held_by(envelope: Descriptor) -> str:
    return "Options" if envelope.name == "CreateGameRequest" else envelope.name


def _members(message: Descriptor) -> list[Any]:
    return [field for oneof in message.oneofs for field in oneof.fields if field.message_type]
