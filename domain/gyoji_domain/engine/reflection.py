"""Looking inside a protobuf message of any type."""

from collections.abc import Iterator
from typing import Any

from google.protobuf.message import Message


def is_map(field: Any) -> bool:
    return bool(field.message_type and field.message_type.GetOptions().map_entry)


def parts(message: Message) -> Iterator[Any]:
    """The message and every message inside it, except those in maps."""
    yield message
    for field, value in message.ListFields():
        if field.message_type and not is_map(field):
            for inner in value if field.is_repeated else [value]:
                yield from parts(inner)
