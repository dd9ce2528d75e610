"""What a record can hold, read from a release's descriptors or from today's."""

from contextlib import suppress
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet
from google.protobuf.descriptor_pool import DescriptorPool

ROOTS = ["v1.Record", "v1.Commit", "v1.Intent", "animals.v1.Pack"]
"""A record, and the messages that it holds as bytes."""


BASELINES = {1: "api-0.1.0.binpb", 2: "api.binpb"}
"""For each format, the descriptors of the release that froze it."""


def released_numbers(format):
    return numbers_in(released_pool(format))


def released_pool(format):
    pool, baseline = DescriptorPool(), Path(__file__).with_name(BASELINES[format])
    for file in FileDescriptorSet.FromString(baseline.read_bytes()).file:
        pool.Add(file)
    return pool


def numbers_in(pool):
    """The field numbers of each message that a record reaches, and the values of each enum."""
    found, roots = {}, []
    for name in ROOTS:
        with suppress(KeyError):  # The first release had no intents.
            roots.append(pool.FindMessageTypeByName(f"gyoji.api.{name}"))
    for message in reached(roots):
        found[message.full_name] = sorted(message.fields_by_number)
        for enum in (field.enum_type for field in message.fields if field.enum_type):
            found[enum.full_name] = sorted(enum.values_by_number)
    return dict(sorted(found.items()))


def reached(roots):
    """These types of message, and all that they can hold."""
    found, waiting = set(), list(roots)
    while waiting:
        if (message := waiting.pop()) not in found:
            found.add(message)
            waiting += [field.message_type for field in message.fields if field.message_type]
    return found
