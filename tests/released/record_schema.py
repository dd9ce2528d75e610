"""What a record can hold, read from a release's descriptors or from today's."""

from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet
from google.protobuf.descriptor_pool import DescriptorPool

ROOTS = ["gyoji.api.v1.Record", "gyoji.api.v1.Commit", "gyoji.api.animals.v1.Pack"]
"""A record, and the messages that it holds as bytes."""


BASELINES = {1: "api-0.1.0.binpb", 2: "api.binpb"}
"""For each format, the descriptors of the release that froze it."""


def released_numbers(format):
    pool, baseline = DescriptorPool(), Path(__file__).with_name(BASELINES[format])
    for file in FileDescriptorSet.FromString(baseline.read_bytes()).file:
        pool.Add(file)
    return numbers_in(pool)


def numbers_in(pool):
    """The field numbers of each message that a record reaches, and the values of each enum."""
    found, waiting = {}, list(map(pool.FindMessageTypeByName, ROOTS))
    while waiting:
        message = waiting.pop()
        if message.full_name not in found:
            found[message.full_name] = sorted(message.fields_by_number)
            waiting += [field.message_type for field in message.fields if field.message_type]
            for enum in (field.enum_type for field in message.fields if field.enum_type):
                found[enum.full_name] = sorted(enum.values_by_number)
    return dict(sorted(found.items()))
