"""What the second release wrote must keep working. The files in format-2/ are never regenerated.

Its keys and tokens belong to this store alone, and guard nothing.
"""

import json
import shutil
from pathlib import Path

import pytest
from google.protobuf.json_format import Parse

from gyoji.api.v1.envelopes_pb2 import View
from gyoji.api.v1.lobby_service_pb2 import FEED_KIND_ERASED
from gyoji.api.v1.record_pb2 import Receipt
from gyoji_client import Client, GyojiError
from gyoji_domain.audit.comparing import compare
from gyoji_domain.audit.record_file import read_record
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.games import pack_hash
from tests.examples import WITH_EIGHTS
from tests.outside.playing import play_on
from tests.servers import ServerProcess
from tests.web.checker import verdict_of

FILES = Path(__file__).parent / "format-2"
MANIFEST = json.loads((FILES / "manifest.json").read_text())
GAMES = MANIFEST["games"]
STORED = [name for name in GAMES if name != "erased"]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    data = shutil.copytree(FILES / "store", tmp_path_factory.mktemp("released") / "data")
    with ServerProcess(data, "--max-rate", 10**6, environment=WITH_EIGHTS) as server:
        yield server.address


def kept(name, ending):
    return (FILES / "records" / f"{name}.{ending}").read_bytes()


def receipts(name):
    return [Parse(line, Receipt()) for line in kept(name, "receipts.jsonl").splitlines()]


@pytest.mark.parametrize("name", GAMES)
def test_a_record_is_sound_to_both_checkers(eights, package, name):
    case = (kept(name, "gyoji"), MANIFEST["keys"], receipts(name))
    assert verify_record(*case).sound
    assert verdict_of(package, *case)["outcome"] == "sound"


@pytest.mark.parametrize(
    ("name", "rule"),
    [("sheep-buried-and-rewound", "S1.7"), ("animals-shared-field-known-card", "A3.8r")],
)
def test_a_game_of_each_kind_depends_on_revision_2(name, rule):
    record = read_record(kept(name, "gyoji")).record
    packs = {pack_hash(pack): pack for pack in record.packs}
    assert compare(record.links, packs.__getitem__, 1, "en").rule.id == rule


@pytest.mark.parametrize("name", STORED)
def test_a_stored_game_opens_as_it_was_left_plays_on_and_verifies(eights, address, name):
    left = GAMES[name]
    with Client(address, token=MANIFEST["judge"]) as client:
        judge = client.judge(left["id"])
        game = judge.get(perspective="all")
        assert (game.version, game.view) == (
            left["version"],
            View.FromString(kept(name, "view.binpb")),
        )
        assert game.HasField("outcome") == left["finished"]
        holds = zip(left["tokens"], left["player_keys"], strict=True)
        seats = [client.resume(left["id"], token, key=key) for token, key in holds]
        assert left["finished"] or play_on(seats, 6).version > left["version"]
        assert verify_record(judge.export(), MANIFEST["keys"], receipts(name)).sound


def test_the_erased_game_has_its_tombstone_and_its_place_in_the_feed(address):
    left = GAMES["erased"]
    with Client(address, token=MANIFEST["host"]) as host:
        with pytest.raises(GyojiError) as gone:
            host.table(left["id"]).get()
        tombstone, last = gone.value.tombstone, receipts("erased")[-1]
        assert (tombstone.version, tombstone.chain_hash) == (last.version, last.chain_hash)
        item = next(item for item in host.feed() if item.game.game_id == left["id"])
        assert item.kind == FEED_KIND_ERASED


@pytest.mark.parametrize("source", ["wetlands.yaml", "wetlands-cards.csv"])
def test_the_pack_and_its_deck_list_still_make_a_game(address, source):
    with Client(address, token=MANIFEST["host"]) as host:
        anew = host.put_pack("animals", (FILES / source).read_bytes(), file_name=source)
        for pack in (MANIFEST["pack"], anew):
            created = host.create_game("animals", packs=[pack])
            deck = {"file": (FILES / "wetlands.txt").read_bytes()}
            assert host.join(created, created.invites[0], deck=deck).game.seats[0].taken
