"""The messages of games from other packages, which travel in the envelopes' member `other`."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, TypeVar

from google.protobuf import descriptor_pool
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from gyoji.api.v1.catalog_service_pb2 import GameKind
from gyoji_client.errors import invalid

M = TypeVar("M", bound=Message)


def messages_of(kind: GameKind) -> SimpleNamespace:
    if not kind.descriptors:
        raise invalid("BUILT_IN", f"The messages of {kind.id} are in gyoji.api.{kind.id}.v1.")
    names = [
        message.name
        for file in FileDescriptorSet.FromString(kind.descriptors).file
        if file.package == kind.proto_package
        for message in file.message_type
    ]
    found = {name: type_named(f"{kind.proto_package}.{name}", [kind]) for name in names}
    return SimpleNamespace(**found)


def type_named(full_name: str, kinds: Iterable[GameKind]) -> Any:
    """The class that the program has imported, or else one made from a game's descriptors."""
    owners = (kind for kind in kinds if full_name.startswith(f"{kind.proto_package}."))
    for pool in (descriptor_pool.Default(), *(_pool_of(kind.descriptors) for kind in owners)):
        with suppress(KeyError):
            return GetMessageClass(pool.FindMessageTypeByName(full_name))
    return None


@lru_cache
def _pool_of(descriptors: bytes) -> descriptor_pool.DescriptorPool:
    """Not the default pool, where they would clash with the program's own generated modules."""
    pool = descriptor_pool.DescriptorPool()
    for file in FileDescriptorSet.FromString(descriptors).file:
        pool.Add(file)
    return pool


def packed(envelope: M, message: Message) -> M:
    holder: Any = envelope
    holder.other.Pack(message, deterministic=True)
    return envelope
