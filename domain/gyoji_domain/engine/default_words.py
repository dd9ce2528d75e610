"""Plain words for a game that writes none, made from the names in its proto file."""

import re
from collections.abc import Callable, Container
from typing import Any

from google.protobuf.message import Message
from google.protobuf.text_format import MessageToString

from gyoji_domain.engine.voice import Voice

Shows = Callable[[str], bool]
"""Whether a field is shown to everyone. One that is hidden reads as 0."""


def spelt(
    message: Message, voice: Voice, shows: Shows = lambda _: True, leaving_out: Container[str] = ()
) -> str:
    """Such as `Play card (card 8♥, suit ♠)`. An empty field is left out, but a true 0 is not."""
    name = re.sub("(?<=[a-z0-9])(?=[A-Z])", " ", message.DESCRIPTOR.name).capitalize()
    given = {field for field, _ in message.ListFields()}
    fields = [
        f"{field.name.replace('_', ' ')} {_value(field, getattr(message, field.name), voice)}"
        for field in message.DESCRIPTOR.fields
        if field.name not in leaving_out
        if field in given or (_can_be_zero(field) and shows(field.name))
    ]
    return f"{name} ({', '.join(fields)})" if fields else name


def _can_be_zero(field: Any) -> bool:
    """Whether it has a meaning when it is not sent, as a bid of 0 or an enum's first value has."""
    if field.is_repeated or field.has_presence:
        return False
    if field.enum_type:
        return not field.enum_type.values[0].name.endswith("UNSPECIFIED")
    return type(field.default_value) is int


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
