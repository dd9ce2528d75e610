"""How protobuf is spelt in YAML: what the reader, the writer and the schema must agree on."""

import re
from functools import cache
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from gyoji_domain.engine.reflection import is_map

Field = Any
"""A field's descriptor. Its class depends on the protobuf runtime, as do the next two."""
MessageKind = Any
EnumKind = Any

INTEGER_RANGES = {
    FieldDescriptor.CPPTYPE_INT32: (-(2**31), 2**31 - 1),
    FieldDescriptor.CPPTYPE_INT64: (-(2**63), 2**63 - 1),
    FieldDescriptor.CPPTYPE_UINT32: (0, 2**32 - 1),
    FieldDescriptor.CPPTYPE_UINT64: (0, 2**64 - 1),
}


@cache
def enum_words(enum: EnumKind) -> dict[str, int]:
    """`TIMING_ON_ENTER` is written `on_enter`. The unspecified value is left unwritten."""
    prefix = re.sub(r"(?<!^)(?=[A-Z])", "_", enum.name).upper() + "_"
    words = {value.name.removeprefix(prefix).lower(): value.number for value in enum.values}
    words.pop("unspecified", None)
    return words


def enum_word(enum: EnumKind, number: int) -> str:
    """The word for a value, or "" if it has none."""
    return next((word for word, value in enum_words(enum).items() if value == number), "")


def own_field(field: Field) -> Field | None:
    """If an enum's list is open, the field beside it that holds a word of the writer's own."""
    return (
        field.containing_type.fields_by_name.get(f"own_{field.name}") if field.enum_type else None
    )


def is_text(field: Field) -> bool:
    return bool(field.type == FieldDescriptor.TYPE_STRING)


@cache
def bare_field(kind: MessageKind) -> Field | None:
    """The field that a lone word or number fills: the first, if it can take one."""
    first = kind.fields[0] if kind.fields else None
    if first is None or is_map(first):
        return None
    if first.message_type:
        # Looking only one level down keeps recursive messages from going round for ever.
        inner = first.message_type.fields
        return first if inner and _takes_a_word(inner[0]) else None
    return first if _takes_a_word(first) else None


@cache
def flag_fields(kind: MessageKind) -> dict[str, Field]:
    """The fields whose name alone says it all: `pass` for `pass: {}`."""
    first = bare_field(kind)
    if first and is_text(first):
        return {}
    taken = enum_words(first.enum_type) if first and first.enum_type else {}
    return {
        field.name: field
        for field in kind.fields
        if field.name not in taken
        and field.containing_oneof
        and not field.containing_oneof.name.startswith("_")
        and (field.message_type or field.type == FieldDescriptor.TYPE_BOOL)
    }


def _takes_a_word(field: Field) -> bool:
    return bool(field.enum_type or is_text(field) or field.cpp_type in INTEGER_RANGES)
