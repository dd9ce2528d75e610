"""Save what a release writes, for later ones to open: `python -m tests.released.freeze FOLDER`."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from gyoji_client import Client
from tests.released import games, games_3, record_schema
from tests.released.club import Club
from tests.released.saved import FORMATS, WITH_PACKAGES, feed_digest
from tests.support.examples import EXAMPLE
from tests.support.servers import GYOJI, ServerProcess

SOURCES = ("wetlands.yaml", "wetlands-cards.csv", "wetlands.txt")


def freeze(folder, scratch):
    folder.mkdir()  # It fails if the folder is there: what was released is never made again.
    records, data = folder / "records", scratch / "data"
    records.mkdir()
    for name in SOURCES:
        shutil.copy(EXAMPLE.parent / name, folder)
    with ServerProcess(data, "--max-rate", 10**6, environment=WITH_PACKAGES) as server:
        manifest = {role: server.grant(role, f"the {role}") for role in ("judge", "host")}
        with (
            Client(server.address, token=manifest["host"], receipts=scratch) as host,
            Client(server.address, token=manifest["judge"]) as judge,
        ):
            manifest["keys"] = [key.public_key for key in host.signing_keys()]
            manifest["pack"] = host.put_pack("animals", (folder / SOURCES[0]).read_bytes())
            club = Club(host, judge)
            games.play_ordinary_games(club, manifest["pack"])
            games.meet_revision_2(club)
            games.meet_mishaps(club)
            games.meet_remedies(club)
            games.meet_early_ends(club)
            games_3.meet_revision_3(club)
            games_3.use_the_new_cards(club)
            games_3.play_with_partners(club)
            games_3.hold_an_event(club, server.address)
            manifest["games"] = {name: club.save(name, records) for name in club.games}
    for name, game in manifest["games"].items():
        shutil.copy(scratch / f"{game['id']}.jsonl", records / f"{name}.receipts.jsonl")
    erased = manifest["games"]["erased"]["id"]
    subprocess.run([*GYOJI, "store", "erase", erased, "--yes", "--data", data], check=True)
    manifest["feed"] = feed_digest(data, "the host")
    (folder / "schema.binpb").write_bytes(record_schema.todays_descriptors())
    shutil.copytree(data / "keys", folder / "store/keys")
    shutil.copy(data / "gyoji.sqlite", folder / "store")
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        freeze(Path(sys.argv[1]), Path(temporary))
    print("Add this to formats.yaml, under the format's number:")
    for name, numbers in record_schema.brought_since(FORMATS[-1]).items():
        print(f"  {name}: {numbers}")
