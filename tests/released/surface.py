"""What a program can rely on in the public Python and the command line, one fact a line.

At a release, add its facts with `python -m tests.released.surface > tests/released/NAME.txt`.
The messages of `gyoji.api` are guarded by `buf breaking`, so only their modules are listed here.
"""

import dis
import inspect
import pkgutil
from enum import Enum, EnumType
from importlib import import_module
from typing import Literal, get_args, get_origin, is_typeddict

import typer.main

import gyoji.api
import gyoji_client
import gyoji_domain.authoring
import gyoji_domain.local
from gyoji_cli.main import COMMANDS, build
from gyoji_testing import Setup
from gyoji_testing.plug import Plug

PUBLIC = {
    "gyoji_client": gyoji_client.__all__,
    "gyoji_domain.authoring": sorted({*gyoji_domain.authoring.__all__} - {"Rules"}),  # Below.
    "gyoji_domain.bots": ["choose"],
    "gyoji_domain.bots.appraisal": ["Appraisal"],
    "gyoji_domain.engine.chance": ["Chance", "Stream"],
    "gyoji_domain.engine.match.referee": ["decide"],
    "gyoji_domain.engine.rules": ["Rules"],
    "gyoji_domain.engine.table": ["Table"],
    "gyoji_domain.engine.viewer": ["Viewer"],
    "gyoji_domain.local": gyoji_domain.local.__all__,
    "gyoji_domain.games": ["GAMES", "rules_for"],
}
MUST_BE_WRITTEN = "must be written by a subclass"

_PROTOCOLS = {"__init__", "__enter__", "__exit__", "__aenter__", "__aexit__"}
# Programs are handed these and never make one, so their constructors can change.
_MADE_BY_GYOJI = {"AsyncHost", "Host", "LocalGame", "Step", "Turn"}


def facts():
    found = set()
    for module in pkgutil.walk_packages(gyoji.api.__path__, "gyoji.api."):
        found.add(f"{module.name} is a module")
    for module, names in PUBLIC.items():
        for name in names:
            found.update(python_facts(f"{module}.{name}", getattr(import_module(module), name)))
    # Of the kit, the settings, hooks and fixtures that a game's author uses. Its tests can change.
    found.update(python_facts("gyoji_testing.Conformance", Plug))
    found.update(python_facts("gyoji_testing.Setup", Setup.__init__))
    found.update(command_facts("gyoji", typer.main.get_command(build("--help")), deep=False))
    for name in COMMANDS:
        command = typer.main.get_command(build(name)).commands[name]
        found.update(command_facts(f"gyoji {name}", command))
    return found


def python_facts(name, thing):
    yield f"{name} exists"
    if hasattr(thing, "DESCRIPTOR"):
        yield f"{name} is the message {thing.DESCRIPTOR.full_name}"
    elif is_typeddict(thing):
        yield from (f"{name} may hold {key}" for key in thing.__optional_keys__)
    elif inspect.isclass(thing):
        yield from _class_facts(name, thing)
    elif inspect.isroutine(thing):
        yield from _function_facts(name, thing)


def command_facts(name, command, deep=True):
    required = [parameter.name for parameter in command.params if parameter.required]
    yield f"{name} requires ({', '.join(required)})"
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    for place, argument in enumerate(arguments):
        yield from _value_facts(f"{name} argument {place}", argument)
    for option in command.params:
        for flag in [*option.opts, *option.secondary_opts] if option not in arguments else ():
            yield from _value_facts(f"{name} {flag}", option)
    for word, inner in getattr(command, "commands", {}).items() if deep else ():
        yield from command_facts(f"{name} {word}", inner)


def _class_facts(name, cls):
    members = set()
    for base in cls.__mro__:
        if base is not cls and (
            base in (tuple, Exception) or base.__name__ in PUBLIC["gyoji_client"]
        ):
            yield f"{name} is a kind of {base.__name__}"
        if base.__module__.startswith("gyoji"):
            members |= {*vars(base), *inspect.get_annotations(base), *_attributes_set_by(base)}
    for place, field in enumerate(getattr(cls, "_fields", ())):
        yield f"{name} has {field} at {place}"
    if cls.__name__ in _MADE_BY_GYOJI:
        members.discard("__init__")
    for member in members:
        if member in _PROTOCOLS or not member.startswith("_"):
            yield from python_facts(f"{name}.{member}", getattr(cls, member, None))
    for method in getattr(cls, "__abstractmethods__", ()):
        yield f"{name}.{method} {MUST_BE_WRITTEN}"


def _attributes_set_by(cls):
    code = getattr(vars(cls).get("__init__"), "__code__", None)
    steps = dis.get_instructions(code) if code else ()
    return {step.argval for step in steps if step.opname == "STORE_ATTR"}


def _function_facts(name, function):
    awaited = inspect.iscoroutinefunction(function)
    yield f"{name} is {'' if awaited else 'not '}awaited"
    required = []
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            yield f"{name} takes {parameter.kind.description} arguments"
            continue
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{name} takes {parameter.name} at {place}"
        if parameter.default is parameter.empty:
            required.append(parameter.name)
        else:
            yield f"{name} defaults {parameter.name} to {parameter.default!r}"
    yield f"{name} requires ({', '.join(required)})"


def _value_facts(name, parameter):
    default = parameter.default.value if isinstance(parameter.default, Enum) else parameter.default
    kind = parameter.type_descriptor.annotation
    if get_origin(kind) is Literal or isinstance(kind, EnumType):
        yield from (f"{name} accepts {choice}" for choice in get_args(kind) or kind)
        kind = str
    shape = " of ".join(part.__name__ for part in (kind, *get_args(kind)))
    yield f"{name} is {shape}, and defaults to {default!r}"
    variables = parameter.envvar or ()
    for variable in [variables] if isinstance(variables, str) else variables:
        yield f"{name} reads ${variable}"


if __name__ == "__main__":
    print(*sorted(facts()), sep="\n")
