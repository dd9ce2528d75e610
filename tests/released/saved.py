"""Reading what a release saved."""

import json
from pathlib import Path

from google.protobuf.json_format import Parse

from gyoji.api.v1.envelopes_pb2 import View
from gyoji.api.v1.record_pb2 import Receipt
from tests.support.examples import EXAMPLE, INSTALLED, environment

PACKAGES = Path(__file__).parent / "installed"
WITH_PACKAGES = environment(EXAMPLE, INSTALLED, PACKAGES)
"""The environment of a process that has every game that was saved."""


class Saved:
    def __init__(self, name):
        self.folder = Path(__file__).parent / name
        self.manifest = json.loads((self.folder / "manifest.json").read_text())

    def record(self, game):
        return self._read(game, "gyoji")

    def view(self, game):
        return View.FromString(self._read(game, "view.binpb"))

    def receipts(self, game):
        return [Parse(line, Receipt()) for line in self._read(game, "receipts.jsonl").splitlines()]

    def _read(self, game, ending):
        return (self.folder / "records" / f"{game}.{ending}").read_bytes()
