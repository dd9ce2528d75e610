"""What a built-in game must have outside its own folder."""

import tomllib
from pathlib import Path

import pytest

from gyoji.api.v1 import envelopes_pb2
from gyoji.api.v1.event_pb2 import Event
from gyoji.api.v1.game_service_pb2 import CreateGameRequest
from gyoji_domain.games import GAMES

ENVELOPES = [
    *envelopes_pb2.DESCRIPTOR.message_types_by_name.values(),
    Event.DESCRIPTOR,
    CreateGameRequest.DESCRIPTOR,
]

BUILT_IN = ("sheep", "animals")


@pytest.mark.parametrize("kind", BUILT_IN)
def test_a_registered_game_has_its_own_field_in_every_envelope(kind):
    assert GAMES[kind].id == kind
    for envelope in ENVELOPES:
        if envelope.oneofs:
            held = envelope.fields_by_name[kind].message_type
            assert held.file.package == f"gyoji.api.{kind}.v1"


def test_the_import_rules_guard_every_registered_game():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    contracts = project["tool"]["importlinter"]["contracts"]
    guarded = {name for contract in contracts for name in contract.get("protected_modules", ())}
    assert guarded == {f"gyoji_domain.{kind}" for kind in BUILT_IN}
