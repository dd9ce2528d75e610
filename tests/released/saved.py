"""Reading what a release saved."""

import hashlib
import json
import shutil
from pathlib import Path

from google.protobuf.json_format import Parse

from gyoji.api.v1.envelopes_pb2 import View
from gyoji.api.v1.record_pb2 import Receipt
from gyoji_service.store import open_store
from gyoji_service.store.read_models import queries
from gyoji_service.store.read_models.index import Index
from tests.support.examples import EXAMPLE, INSTALLED, environment

HERE = Path(__file__).parent
FORMATS = sorted(int(file.parent.name.split("-")[1]) for file in HERE.glob("*/manifest.json"))
PACKAGES = HERE / "installed"
WITH_PACKAGES = environment(EXAMPLE, INSTALLED, PACKAGES)
"""The environment of a process that has every game that was saved."""


class Saved:
    def __init__(self, name):
        self.folder = HERE / name
        self.manifest = json.loads((self.folder / "manifest.json").read_text())
        self.games = self.manifest["games"]

    def __str__(self):
        return self.folder.name

    def store_in(self, folder):
        return shutil.copytree(self.folder / "store", folder / "data")

    def evidence(self, game):
        """The server's first key and the players' receipts."""
        return self.manifest["keys"][:1], self.receipts(game)

    def record(self, game):
        return self._read(game, "gyoji")

    def view(self, game):
        return View.FromString(self._read(game, "view.binpb"))

    def receipts(self, game):
        return [Parse(line, Receipt()) for line in self._read(game, "receipts.jsonl").splitlines()]

    def _read(self, game, ending):
        return (self.folder / "records" / f"{game}.{ending}").read_bytes()


def feed_digest(data, host):
    """How many items a host's feed has, and the hash of their bytes."""
    with open_store(data) as store:
        Index(store).catch_up()
        with store.database.transaction() as sql:
            items = queries.feed(sql, host, 0, 10_000)
    content = b"".join(item.SerializeToString(deterministic=True) for item in items)
    return [len(items), hashlib.sha256(content).hexdigest()]
