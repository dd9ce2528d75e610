"""Plain words for a game that writes none, made from the names in its proto file."""

import re
from collections.abc import Container
from typing import Any

from google.protobuf.message import Message
from google.protobuf.text_format import MessageToString

from gyoji_domain.engine.voice import Voice


def spelt(message: Message, voice: Voice, leaving_out: Container[str] = ()) -> str:
    """Such as `Play card (card 8♥, suit ♠)`. A field that is not set is left out."""
    name = re.sub("(?<=[a-z0-9])(?=[A-Z])", " ", message.DESCRIPTOR.name).capitalize()
    fields = [
        f"{field.name.replace('_', ' ')} {_value(field, value, voice)}"
        for field, value in message.ListFields()
        if field.name not in leaving_out
    ]
    return f"{name} ({', '.join(fields)})" if fields else name


def _value(field: Any, value: Any, voice: Voice) -> str:
    def one(item: Any) -> str:
        if field.message_type:
            return "{" + MessageToString(item, as_one_line=True, as_utf8=True) + "}"
        if field.enum_type and item in field.enum_type.values_by_number:
            return str(field.enum_type.values_by_number[item].name.lower())
        return voice.say("yes", "はい") if item is True else str(item)

    if field.message_type and field.message_type.GetOptions().map_entry:
        values = field.message_type.fields[1]
        return " ".join(f"{key}={_value(values, value[key], voice)}" for key in sorted(value))
    return " ".join(map(one, value)) if field.is_repeated else one(value)
