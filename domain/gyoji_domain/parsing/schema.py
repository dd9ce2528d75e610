"""A JSON Schema for the YAML that `read_message` takes, for editors to complete and check it."""

from collections.abc import Iterable, Mapping
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from gyoji_domain.engine.reflection import is_map
from gyoji_domain.parsing.shorthand import (
    INTEGER_RANGES,
    Field,
    MessageKind,
    bare_field,
    enum_words,
    flag_fields,
    own_field,
)

Schema = dict[str, Any]

_PLAIN_TYPES = {
    FieldDescriptor.CPPTYPE_STRING: "string",
    FieldDescriptor.CPPTYPE_BOOL: "boolean",
}


def json_schema(
    message_type: type[Message], title: str, words: Mapping[str, Iterable[str]] | None = None
) -> Schema:
    """It describes shape and spelling. Only the reader's caller knows what makes sense.

    `words` lists all that some text fields may hold, by names such as `Card.picture`.
    """
    definitions: Schema = {}
    root = _mapping(message_type.DESCRIPTOR, definitions)
    for field, allowed in (words or {}).items():
        kind, name = field.split(".")
        definitions[kind]["anyOf"][0]["properties"][name] = {"enum": sorted(allowed)}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": title,
        **root,
        "$defs": dict(sorted(definitions.items())),
    }


def _mapping(kind: MessageKind, definitions: Schema) -> Schema:
    schema: Schema = {
        "type": "object",
        "properties": {field.name: _field(field, definitions) for field in kind.fields},
        "additionalProperties": False,
    }
    rivals = {
        field.name: {"propertyNames": {"not": {"enum": others}}}
        for oneof in kind.oneofs
        for field in oneof.fields
        if (others := [other.name for other in oneof.fields if other.name != field.name])
    }
    return schema | {"dependentSchemas": rivals} if rivals else schema


def _field(field: Field, definitions: Schema) -> Schema:
    if is_map(field):
        values = _value(field.message_type.fields[1], definitions)
        return {"type": ["object", "null"], "additionalProperties": values}
    value = _value(field, definitions)
    if own := own_field(field):
        return {"anyOf": [value, _value(own, definitions)]}
    if field.is_repeated:
        return {"anyOf": [{"type": ["array", "null"], "items": value}, value]}
    return value


def _value(field: Field, definitions: Schema) -> Schema:
    kind = field.message_type or field.enum_type
    if kind is None:
        if field.cpp_type in INTEGER_RANGES:
            is_signed = INTEGER_RANGES[field.cpp_type][0] < 0
            return {"type": "integer"} if is_signed else {"type": "integer", "minimum": 0}
        return {"type": _PLAIN_TYPES.get(field.cpp_type, "number")}
    if kind.name not in definitions:
        definitions[kind.name] = {}  # Messages can contain themselves.
        is_enum = field.enum_type is not None
        definitions[kind.name] = (
            {"enum": list(enum_words(kind))} if is_enum else _message(kind, definitions)
        )
    return {"$ref": f"#/$defs/{kind.name}"}


def _message(kind: MessageKind, definitions: Schema) -> Schema:
    forms = [_mapping(kind, definitions), {"type": "null"}]
    if first := bare_field(kind):
        bare = _field(first, definitions)
        forms.append(bare | {"not": {"type": "object"}} if first.message_type else bare)
    if flags := flag_fields(kind):
        forms.append({"enum": list(flags)})
    return {"anyOf": forms}
