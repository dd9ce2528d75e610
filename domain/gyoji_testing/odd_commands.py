"""Commands that nobody offered, made from descriptors and from commands seen elsewhere."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from google.protobuf.descriptor import FieldDescriptor as Field
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji_domain.engine.numbers import AnyNumber, Listed
from gyoji_testing.playouts import frozen

_NUMBERS = [0, 1, 2, 3, 7, 99, 2**31 - 1]
_STRINGS = ["", "0", "1", "01", "-1", "２", "²", "nonsense", "{player}", "%s", "羊", "x" * 300]


def kinds(envelope: Any) -> list[type[Message]]:
    """The message classes in a `Command`'s or an `Event`'s oneof."""
    fields = envelope.DESCRIPTOR.oneofs_by_name["kind"].fields
    return [GetMessageClass(field.message_type) for field in fields]


def just_outside(listed: Sequence[Listed]) -> Iterator[Message]:
    """Each open number, one beyond either bound."""
    for entry in (entry for entry in listed if isinstance(entry, AnyNumber)):
        for number in (entry.minimum - 1, entry.maximum + 1):
            with suppress(ValueError):  # The field cannot hold it.
                yield entry.at(number)


class OddCommands:
    def __init__(self, envelope: Any, seen: Iterable[Message]) -> None:
        self.kinds = [*kinds(envelope), Choose]
        self.seen = list({frozen(command): command for command in seen}.values())
        self.values: dict[str, list[Any]] = defaultdict(list)
        for command in self.seen:
            self._learn(command)

    def around(self, listed: Sequence[Message], rng: Random) -> Iterator[Message]:
        """Blank, made-up and once-legal commands, and near misses of the listed ones."""
        yield from (kind() for kind in self.kinds)
        yield from (self._changed(kind(), rng, times=3) for kind in self.kinds)
        yield from rng.sample(self.seen, min(10, len(self.seen)))
        for command in rng.sample(list(listed), min(6, len(listed))):
            yield self._changed(command, rng)

    def _learn(self, message: Any) -> None:
        for field, value in message.ListFields():
            for item in value if field.is_repeated else [value]:
                if field.message_type:
                    self._learn(item)
                else:
                    self.values[field.full_name].append(item)

    def _changed(self, original: Message, rng: Random, times: int = 1) -> Any:
        message = type(original).FromString(original.SerializeToString())
        fields: Sequence[Any] = message.DESCRIPTOR.fields
        for field in rng.choices(fields, k=times) if fields else ():
            value = getattr(message, field.name)
            if field.is_repeated and value and rng.random() < 0.4:
                del value[rng.randrange(len(value))]
            elif field.message_type:
                if not field.message_type.GetOptions().map_entry:
                    inner = value.add() if field.is_repeated else value
                    inner.CopyFrom(self._changed(inner, rng))
            elif field.is_repeated:
                again = value and rng.random() < 0.4
                value.append(rng.choice(value) if again else self._value(field, rng))
            else:
                setattr(message, field.name, self._value(field, rng))
        return message

    def _value(self, field: Any, rng: Random) -> Any:
        if self.values[field.full_name] and rng.random() < 0.7:
            return rng.choice(self.values[field.full_name])
        if field.type == Field.TYPE_BOOL:
            return rng.random() < 0.5
        if field.type == Field.TYPE_BYTES:
            return rng.choice(_STRINGS).encode()
        return rng.choice(_STRINGS if field.type == Field.TYPE_STRING else _NUMBERS)
