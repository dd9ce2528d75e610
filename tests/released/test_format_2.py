"""What the second release wrote must keep working. The files in format-2/ are never regenerated.

Its keys and tokens belong to this store alone, and guard nothing.
"""

import shutil

import pytest

from gyoji.api.v1.lobby_service_pb2 import FEED_KIND_ERASED
from gyoji_client import Client, GyojiError
from gyoji_domain.audit.comparing import compare
from gyoji_domain.audit.record_file import read_record
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.games import pack_hash
from tests.clients.web.checker import verdict_of
from tests.released.saved import PACKAGES, WITH_PACKAGES, Saved
from tests.support.outside_games import play_on
from tests.support.servers import ServerProcess

SAVED = Saved("format-2")
FILES, MANIFEST, GAMES = SAVED.folder, SAVED.manifest, SAVED.manifest["games"]
STORED = [name for name in GAMES if name != "erased"]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    data = shutil.copytree(FILES / "store", tmp_path_factory.mktemp("released") / "data")
    with ServerProcess(data, "--max-rate", 10**6, environment=WITH_PACKAGES) as server:
        yield server.address


@pytest.fixture
def packages(monkeypatch, request):
    monkeypatch.syspath_prepend(PACKAGES)
    request.getfixturevalue("eights")


@pytest.mark.parametrize("name", GAMES)
def test_a_record_is_sound_to_both_checkers(packages, package, name):
    case = (SAVED.record(name), MANIFEST["keys"], SAVED.receipts(name))
    assert verify_record(*case).sound
    assert verdict_of(package, *case)["outcome"] == "sound"


@pytest.mark.parametrize(
    ("name", "rule"),
    [("sheep-buried-and-rewound", "S1.7"), ("animals-shared-field-known-card", "A3.8r")],
)
def test_a_game_of_each_kind_depends_on_revision_2(name, rule):
    record = read_record(SAVED.record(name)).record
    packs = {pack_hash(pack): pack for pack in record.packs}
    assert compare(record.links, packs.__getitem__, 1, "en").rule.id == rule


@pytest.mark.parametrize("name", STORED)
def test_a_stored_game_opens_as_it_was_left_plays_on_and_verifies(packages, address, name):
    left = GAMES[name]
    with Client(address, token=MANIFEST["judge"]) as client:
        judge = client.judge(left["id"])
        game = judge.get(perspective="all")
        assert (game.version, game.view) == (left["version"], SAVED.view(name))
        assert game.HasField("outcome") == left["finished"]
        holds = zip(left["tokens"], left["player_keys"], strict=True)
        seats = [client.resume(left["id"], token, key=key) for token, key in holds]
        assert left["finished"] or play_on(seats, 6).version > left["version"]
        assert verify_record(judge.export(), MANIFEST["keys"], SAVED.receipts(name)).sound


def test_the_erased_game_has_its_tombstone_and_its_place_in_the_feed(address):
    left = GAMES["erased"]
    with Client(address, token=MANIFEST["host"]) as host:
        with pytest.raises(GyojiError) as gone:
            host.table(left["id"]).get()
        tombstone, last = gone.value.tombstone, SAVED.receipts("erased")[-1]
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
