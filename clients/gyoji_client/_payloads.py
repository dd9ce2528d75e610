"""The messages of games from other packages, which travel in the envelopes' member `other`."""

from contextlib import suppress
from types import SimpleNamespace
from typing import Any, TypeVar

from google.protobuf import descriptor_pool
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from gyoji.api.v1.catalog_service_pb2 import GameKind
from gyoji_client.errors import invalid

M = TypeVar("M", bound=Message)


def learn(kind: GameKind) -> None:
    """Make a game's messages known to all of protobuf in this process, unless they are."""
    pool = descriptor_pool.Default()
    for file in FileDescriptorSet.FromString(kind.descriptors).file:
        # Protobuf refuses a second version of a file. The first still passes unknown fields on.
        with suppress(TypeError):
            pool.AddSerializedFile(file.SerializeToString())


def messages_of(kind: GameKind) -> SimpleNamespace:
    """Of a kind that has been learnt."""
    if not kind.descriptors:
        raise invalid("BUILT_IN", f"The messages of {kind.id} are in gyoji.api.{kind.id}.v1.")
    names = [
        message.name
        for file in FileDescriptorSet.FromString(kind.descriptors).file
        if file.package == kind.proto_package
        for message in file.message_type
    ]
    found = {name: type_named(f"{kind.proto_package}.{name}") for name in names}
    return SimpleNamespace(**{name: each for name, each in found.items() if each})


def type_named(full_name: str) -> Any:
    try:
        return GetMessageClass(descriptor_pool.Default().FindMessageTypeByName(full_name))
    except KeyError:
        return None


def packed(envelope: M, message: Message) -> M:
    holder: Any = envelope
    holder.other.Pack(message, deterministic=True)
    return envelope
