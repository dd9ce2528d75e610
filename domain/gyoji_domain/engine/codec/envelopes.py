"""Putting a game's bare messages into the API's envelopes, and taking them out.

A game for which the envelopes have no member of its own travels in `other`: see `payloads`.
"""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message

from gyoji.api.v1.catalog_service_pb2 import GameKind
from gyoji.api.v1.envelopes_pb2 import Options
from gyoji_domain.engine.codec import payloads
from gyoji_domain.engine.codec.protos import descriptors
from gyoji_domain.engine.errors import BadInput

M = TypeVar("M", bound=Message)

_OTHER = Options.DESCRIPTOR.fields_by_name["other"]
_OWN_MEMBERS = {field.name: field for field in Options.DESCRIPTOR.fields if field != _OTHER}


def member_for(kind: str) -> FieldDescriptor:
    """The member of `Options` that a game uses. Every envelope's has that name."""
    member: FieldDescriptor = _OWN_MEMBERS.get(kind, _OTHER)
    return member


def wrap(envelope: M, content: Message) -> M:
    """Copy the content into the envelope's oneof, or into the oneof inside that."""
    place, holder, member = _way_in(type(envelope), type(content))  # type: ignore[arg-type]
    if holder is None:
        place(envelope).CopyFrom(content)
    else:
        payloads.pack(place(envelope), holder(**{member: content}) if member else content)
    return envelope


def kind_of(envelope: Any) -> str:
    """The game whose message the envelope's oneof `game` holds, or ""."""
    name: str = envelope.WhichOneof("game") or ""
    return payloads.kind_of(envelope.other) if name == "other" else name


def contents(envelope: Any, oneof: str = "game") -> Any:
    """What the envelope's oneof holds, or None. It may be a copy. Raises BadInput."""
    name = envelope.WhichOneof(oneof)
    if name == "other":
        return payloads.unpack(envelope.other, _held_by(envelope.DESCRIPTOR))
    return getattr(envelope, name) if name else None


def unwrap(envelope: Any, game: str, oneof: str = "kind") -> Message | None:
    """The bare command, event or amendment inside, unless it is empty or another game's."""
    if game in _OWN_MEMBERS and (name := (own := getattr(envelope, game)).WhichOneof("kind")):
        return getattr(own, name)  # type: ignore[no-any-return]
    name = envelope.WhichOneof(oneof)
    if name is None:
        return None
    inner: Any = getattr(envelope, name)
    if name == "other":
        try:
            inner = contents(envelope, oneof)
        except BadInput:
            return None
        if payloads.kind_of(envelope.other) != game:
            return None
    elif name != "match":
        return None if inner.DESCRIPTOR.oneofs else inner
    name = inner.WhichOneof("kind")
    return getattr(inner, name) if name else None


def type_beside(options: Options, envelope: type[Message]) -> Any:
    """What the game of these options puts in such an envelope. Raises KeyError if it has none.

    It needs the game's messages to be known to this process, but not the game.
    """
    package = contents(options).DESCRIPTOR.file.package
    return payloads.type_named(f"{package}.{envelope.DESCRIPTOR.name}")


def add_schema(listed: GameKind) -> None:
    """Give a client what it needs to read that game's messages, beyond the API's own files."""
    if listed.defaults.HasField("other"):
        file = contents(listed.defaults).DESCRIPTOR.file
        listed.proto_package = file.package
        listed.descriptors = descriptors([file]).SerializeToString()


@cache
def _way_in(envelope_type: Any, content_type: Any) -> tuple[Callable[[Any], Any], Any, str]:
    """Where the content goes. For `other`, also the game's own envelope and any member of that."""
    envelope, content = envelope_type.DESCRIPTOR, content_type.DESCRIPTOR
    if content == envelope:
        return lambda itself: itself, None, ""
    paths: dict[Descriptor, str] = {}
    for outer in _members(envelope):
        paths[outer.message_type] = outer.name
        for inner in _members(outer.message_type):
            paths.setdefault(inner.message_type, f"{outer.name}.{inner.name}")
    if content in paths:
        return attrgetter(paths[content]), None, ""
    holder = payloads.type_named(f"{content.file.package}.{_held_by(envelope)}")
    members = {field.message_type: field.name for field in _members(holder.DESCRIPTOR)}
    return attrgetter("other"), holder, "" if content == holder.DESCRIPTOR else members[content]


def _held_by(envelope: Descriptor) -> str:
    return "Options" if envelope.name == "CreateGameRequest" else envelope.name


def _members(message: Descriptor) -> list[Any]:
    return [field for oneof in message.oneofs for field in oneof.fields if field.message_type]
