"""Adds the generated protos to the SDK's distributions."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AddProtos(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        if not (root / "gyoji").is_dir():  # A source distribution has them already.
            build_data["force_include"][str(root.parent / "proto/generated/gyoji")] = "gyoji"
