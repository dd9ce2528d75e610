"""A game's proto file: compiling it when the game is imported, and describing it to clients."""

import copyreg
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from importlib.resources import as_file, files
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from google.protobuf import descriptor_pool
from google.protobuf.descriptor import Descriptor, FileDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from gyoji.api.common.v1 import choice_pb2, text_pb2
from gyoji_domain.engine.codec.payloads import type_named

_IMPORTABLE = (choice_pb2.DESCRIPTOR, text_pb2.DESCRIPTOR)
_SECONDS = 60


@cache
def load_proto(package: str, name: str) -> Any:
    """The messages and enum values of a package's proto file, as the attributes of a module.

    Raises ImportError, with the compiler's words.
    """
    # The package's name is part of the file's, since two games may both have a `game.proto`.
    folder = package.replace(".", "/")
    with as_file(files(package) / name) as source, TemporaryDirectory() as scratch:
        ours, theirs = Path(scratch, "ours"), Path(scratch, "theirs")
        ours.write_bytes(descriptors(_IMPORTABLE).SerializeToString())
        flags = [f"--descriptor_set_in={ours}", f"--descriptor_set_out={theirs}"]
        protoc = [sys.executable, "-P", "-m", "grpc_tools.protoc", f"-I{folder}={source.parent}"]
        run = subprocess.run(
            [*protoc, *flags, "--include_imports", source], capture_output=True, timeout=_SECONDS
        )
        if run.returncode:
            raise ImportError(run.stderr.decode(errors="replace").strip())
        compiled = FileDescriptorSet.FromString(theirs.read_bytes())
    pool = descriptor_pool.Default()
    for each in compiled.file:
        if each.name.startswith("google/"):
            import_module(each.name.replace(".proto", "_pb2").replace("/", "."))
        elif not each.name.startswith("gyoji/"):
            file = pool.AddSerializedFile(each.SerializeToString())
            _make_picklable(file.message_types_by_name.values(), package, name)
    module = ModuleType(f"{package}.{Path(name).stem}_pb2")
    vars(module).update(
        {name: GetMessageClass(kind) for name, kind in file.message_types_by_name.items()},
        **{v.name: v.number for enum in file.enum_types_by_name.values() for v in enum.values},
        DESCRIPTOR=file,
    )
    return module


def _make_picklable(kinds: Iterable[Descriptor], package: str, name: str) -> None:
    """Pickle finds a class by its module, and these have none that can be imported."""

    def reduce(message: Message) -> tuple[Any, ...]:
        return _unpickled, (
            package,
            name,
            message.DESCRIPTOR.full_name,
            message.SerializeToString(),
        )

    for kind in kinds:
        copyreg.pickle(GetMessageClass(kind), reduce)
        _make_picklable(kind.nested_types, package, name)


def _unpickled(package: str, name: str, full_name: str, data: bytes) -> Any:
    load_proto(package, name)
    return type_named(full_name).FromString(data)


def descriptors(roots: Iterable[FileDescriptor]) -> FileDescriptorSet:
    """Those files and all that they import, each after its imports."""
    found = FileDescriptorSet()
    seen: set[str] = set()

    def add(file: FileDescriptor) -> None:
        if file.name not in seen:
            seen.add(file.name)
            for imported in file.dependencies:
                add(imported)
            file.CopyToProto(found.file.add())

    for root in roots:
        add(root)
    return found
