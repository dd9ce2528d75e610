"""What a record can hold, read from a release's descriptors or from today's."""

from contextlib import suppress

from google.protobuf import descriptor_pool
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from gyoji.api.animals.v1.card_pb2 import Pack
from gyoji.api.v1.record_pb2 import Record
from tests.released.saved import FORMATS, HERE

ROOTS = ["v1.Record", "v1.Commit", "v1.Intent", "animals.v1.Pack"]
"""A record, and the messages that it holds as bytes."""

_WHOLE_APIS = {1: "api-0.1.0.binpb", 2: "api-0.2.0.binpb"}
BASELINES = {n: _WHOLE_APIS.get(n, f"format-{n}/schema.binpb") for n in FORMATS}
"""For each format, the descriptors of the release that froze it."""


def todays_descriptors():
    files = FileDescriptorSet()

    def add(file):
        for dependency in file.dependencies:
            add(dependency)
        if all(known.name != file.name for known in files.file):
            file.CopyToProto(files.file.add())

    for root in (Record, Pack):
        add(root.DESCRIPTOR.file)
    return files.SerializeToString()


def brought_since(format):
    old, today = released_numbers(format), numbers_in(descriptor_pool.Default())
    new = {name: sorted({*numbers} - {*old.get(name, ())}) for name, numbers in today.items()}
    return {name: numbers for name, numbers in new.items() if numbers}


def released_numbers(format):
    return numbers_in(released_pool(format))


def released_pool(format):
    pool = descriptor_pool.DescriptorPool()
    for file in FileDescriptorSet.FromString((HERE / BASELINES[format]).read_bytes()).file:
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
