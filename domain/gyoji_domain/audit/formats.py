"""Which record format a message needs. See docs/record-format.md.

`formats.yaml` lists what each released format can hold. Whatever the protos have gained since then
belongs to the next, so the first new field, kind or enum value raises NEWEST_FORMAT.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Any

from google.protobuf.descriptor import Descriptor, EnumDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from gyoji.api.v1.record_pb2 import Commit, Creation, Record
from gyoji_domain.engine.codec.envelopes import kind_of
from gyoji_domain.engine.rule_book import load_data
from gyoji_domain.games import GAMES

NEWEST_FORMAT = 3
UNKNOWN_FORMAT = NEWEST_FORMAT + 1
"""What a field or an enum value needs if this Gyoji does not have it at all."""


def lowest_format(record: Record) -> int:
    """The format that holds the record, its commits and its packs. What is damaged needs none."""
    commits = [_decoded(Commit, link.commit) for link in record.links]
    creation = commits[0].action.create if commits else Creation()
    return max(format_of(record), format_of_packs(creation, record.packs), *map(format_of, commits))


def format_of_packs(creation: Creation, packs: Iterable[bytes]) -> int:
    kind = kind_of(creation.options)
    return max((_format_of_pack(kind, pack) for pack in packs), default=1)


def format_of(message: Message) -> int:
    """The lowest format that has every field and enum value that is used in it."""
    data = message.SerializeToString()
    for number in range(1, NEWEST_FORMAT + 1):
        read = _as_in_format(message.DESCRIPTOR, number).FromString(data)
        size = read.ByteSize()
        read.DiscardUnknownFields()
        if read.ByteSize() == size:
            return number
    return UNKNOWN_FORMAT


@lru_cache(maxsize=32)
def _format_of_pack(kind: str, pack: bytes) -> int:
    pack_type = GAMES[kind].pack_type if kind in GAMES else None
    return format_of(_decoded(pack_type, pack)) if pack_type else 1


def _decoded(kind: type[Message], data: bytes) -> Any:
    with suppress(DecodeError):
        return kind.FromString(data)
    return kind()


@cache
def _as_in_format(root: Descriptor, number: int) -> type[Message]:
    """A type with only what that format has, so that protobuf's fast parser finds all the rest.

    It is proto2, where a value that an enum lacks is an unknown field too.
    """
    file = FileDescriptorProto(name="format.proto", syntax="proto2")
    names: dict[str, str] = {}

    def has(kind: Descriptor | EnumDescriptor, part: int) -> bool:
        released = (types for brought, types in released_formats().items() if brought <= number)
        return number == NEWEST_FORMAT or any(part in t.get(kind.full_name, ()) for t in released)

    def declare(kind: Descriptor | EnumDescriptor) -> str:
        if kind.full_name in names:
            return names[kind.full_name]
        name = names[kind.full_name] = f"T{len(names)}"
        if isinstance(kind, EnumDescriptor):
            enum = file.enum_type.add(name=name)
            for value in filter(partial(has, kind), kind.values_by_number):
                enum.value.add(name=f"{name}_{len(enum.value)}", number=value)
            return name
        message = file.message_type.add(name=name)
        for field in (field for field in kind.fields if has(kind, field.number)):
            inner = field.message_type or field.enum_type
            message.field.add(
                name=field.name,
                number=field.number,
                type=field.type,
                label="LABEL_REPEATED" if field.is_repeated else "LABEL_OPTIONAL",
                type_name=declare(inner) if inner else None,
            )
        return name

    name, pool = declare(root), DescriptorPool()
    pool.Add(file)
    return GetMessageClass(pool.FindMessageTypeByName(name))


@cache
def released_formats() -> Mapping[int, Mapping[str, list[int]]]:
    """The numbers that each format brought, by the full name of their message or enum."""
    formats: dict[int, dict[str, list[int]]] = load_data(__package__, "formats.yaml")
    return formats
