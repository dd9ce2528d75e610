"""Any protobuf message as tidy YAML that `read_message` reads back the same."""

import base64
from typing import Any

import yaml
from google.protobuf.message import Message

from gyoji_domain.engine.reflection import is_map
from gyoji_domain.parsing.shorthand import Field, bare_field, enum_word, flag_fields

_WIDEST_INLINE = 72


class _Dumper(yaml.SafeDumper):
    """Short values go on one line, and lists are indented under their key."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_data(self, data: Any) -> Any:
        node = super().represent_data(data)
        if isinstance(node, yaml.CollectionNode):
            is_list_of_fields = isinstance(data, list) and any(isinstance(i, dict) for i in data)
            node.flow_style = len(repr(data)) <= _WIDEST_INLINE and not is_list_of_fields
        elif isinstance(node, yaml.ScalarNode) and not str(data).isprintable():
            node.style = '"'  # The only style in which every line end survives.
        return node

    def serialize(self, node: Any) -> None:
        node.flow_style = False
        super().serialize(node)


def write_message(message: Message) -> str:
    return Writer().text(message)


class Writer:
    def text(self, message: Message) -> str:
        fields = self.fields(message)
        return yaml.dump(fields, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10**6)

    def fields(self, message: Message) -> dict[str, Any]:
        written: dict[str, Any] = {}
        for field, value in sorted(message.ListFields(), key=lambda pair: pair[0].index):
            if is_map(field):
                values = field.message_type.fields[1]  # type: ignore[union-attr]
                written[field.name] = {key: self.value(values, value[key]) for key in sorted(value)}
            elif field.is_repeated:
                written[field.name] = [self.value(field, item) for item in value]
            else:
                written[self.key(field)] = self.value(field, value)
        return written

    def key(self, field: Field) -> str:
        return str(field.name)

    def value(self, field: Field, value: Any) -> Any:
        if field.message_type:
            return self.shortest(value)
        if field.enum_type:
            return enum_word(field.enum_type, value) or "unspecified"
        return base64.b64encode(value).decode() if isinstance(value, bytes) else value

    def shortest(self, message: Message) -> Any:
        fields = self.fields(message)
        if len(fields) != 1:
            return fields
        [(name, value)] = fields.items()
        first, flags = bare_field(message.DESCRIPTOR), flag_fields(message.DESCRIPTOR)
        if first and first.name == name and not isinstance(value, dict | list):
            return fields if first.message_type and value in flags else value
        return name if name in flags and (value == {} or value is True) else fields
