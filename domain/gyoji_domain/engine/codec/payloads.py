"""The `other` member of the envelopes: a `google.protobuf.Any` that holds a game's own message."""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any, TypeVar

from google.protobuf import descriptor_pool
from google.protobuf.any_pb2 import Any as Payload
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.reflection import parts

M = TypeVar("M", bound=Message)

_PREFIX = "type.googleapis.com/"
_VERSION = re.compile(r"\.v\d+\w*$")


def kind_in(package: str) -> str:
    """The game that a proto package belongs to: `eights` for `acme.eights.v1`."""
    return _VERSION.sub("", package).rpartition(".")[2]


def kind_of(payload: Payload) -> str:
    """It needs none of the game's types, so it works for a game that is not installed."""
    return kind_in(payload.type_url.rpartition("/")[2].rpartition(".")[0])


def type_named(full_name: str) -> Any:
    """The class of a message that this process has loaded. Raises KeyError."""
    return GetMessageClass(descriptor_pool.Default().FindMessageTypeByName(full_name))


def pack(payload: Payload, message: Message) -> None:
    payload.type_url = _PREFIX + message.DESCRIPTOR.full_name
    payload.value = message.SerializeToString(deterministic=True)


def unpack(payload: Payload, name: str = "") -> Any:
    """The message, which must be a game's of that name if one is given. Raises BadInput."""
    full_name, wanted = payload.type_url.removeprefix(_PREFIX), name or "message"
    try:
        # A built-in game has a member of its own, and one way to say a thing is enough.
        if full_name == payload.type_url or full_name.startswith(("gyoji.", "google.")):
            raise KeyError(full_name)
        message = type_named(full_name).FromString(payload.value)
    except (KeyError, TypeError):
        url = payload.type_url[:100]
        raise BadInput(f'`other` has the type "{url}", which no installed game has.') from None
    except DecodeError:
        raise BadInput(f"`other` is not a valid {full_name}.") from None
    if name and message.DESCRIPTOR.name != name:
        raise BadInput(f"`other` must hold the game's {wanted} here, and not {full_name}.")
    size = message.ByteSize()
    message.DiscardUnknownFields()
    if message.ByteSize() != size:
        raise BadInput(f"`other` has a field that {full_name} lacks here.")
    return message


def same(one: Message, other: Message) -> bool:
    """Protobuf can encode a message in many ways, so payloads are compared decoded."""
    return one == other or _encoded_alike(one) == _encoded_alike(other)


def encoded_as_in(model: Message, message: M) -> M:
    """A copy in which each payload that the model also has is in the model's own bytes."""
    twin = deepcopy(message)
    for payload in _payloads(twin):
        for other in _payloads(model):
            if same(payload, other):
                payload.CopyFrom(other)
    return twin


def readable(message: M) -> M:
    """A copy without the payloads of games that are not installed, which JSON cannot show."""
    shown = deepcopy(message)
    for payload in _payloads(shown):
        try:
            unpack(payload)
        except BadInput:
            payload.Clear()
    return shown


def _encoded_alike(message: Message) -> Message:
    twin = deepcopy(message)
    for payload in _payloads(twin):
        with suppress(BadInput):
            pack(payload, unpack(payload))
    return twin


def _payloads(message: Message) -> Iterator[Payload]:
    return (part for part in parts(message) if isinstance(part, Payload))
