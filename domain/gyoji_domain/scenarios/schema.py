"""The message that a scenario file is, which for a game from another package is made on demand."""

from functools import cache

from google.protobuf import descriptor_pool
from google.protobuf.descriptor_pb2 import DescriptorProto, FileDescriptorProto

from gyoji.api.v1.envelopes_pb2 import Command
from gyoji.api.v1.scenario_pb2 import ScenarioFile, SheepScenario, SheepStep
from gyoji_domain.engine.envelopes import BUILT_IN
from gyoji_domain.engine.outside.payloads import type_named
from gyoji_domain.games import GAMES

_MODELS = (ScenarioFile, SheepScenario, SheepStep, Command)


@cache
def file_type(kind: str) -> type[ScenarioFile]:
    """`ScenarioFile`, or one like it with the game's messages wherever that has those of sheep."""
    if kind in BUILT_IN or kind not in GAMES:
        return ScenarioFile
    own, package = GAMES[kind].messages.DESCRIPTOR, f"gyoji.scenarios.{kind}"
    file = FileDescriptorProto(
        name=f"gyoji/scenarios/{kind}.proto", package=package, syntax="proto3"
    )
    models = [model.DESCRIPTOR.file for model in _MODELS]
    imports = {own, *models, *(imported for model in models for imported in model.dependencies)}
    file.dependency.extend(sorted(imported.name for imported in imports))
    copies = {f".{m.DESCRIPTOR.full_name}": f".{package}.{m.DESCRIPTOR.name}" for m in _MODELS}
    for model in _MODELS:
        model.DESCRIPTOR.CopyToProto(message := DescriptorProto())
        for field in list(message.field):
            if field.name == "sheep":
                field.name = field.json_name = kind
            elif field.name in (*BUILT_IN, "other"):
                message.field.remove(field)
            name = copies.get(field.type_name, field.type_name)
            if name:
                field.type_name = name.replace(".gyoji.api.sheep.v1.", f".{own.package}.")
        file.message_type.append(message)
    descriptor_pool.Default().AddSerializedFile(file.SerializeToString())
    made: type[ScenarioFile] = type_named(f"{package}.ScenarioFile")
    return made
