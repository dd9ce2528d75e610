"""What the first release wrote must keep working. The files in format-1/ are never regenerated.

Its keys and tokens belong to this store alone, and guard nothing.
"""

import shutil

import pytest

from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED
from gyoji.api.v1.lobby_service_pb2 import FEED_KIND_DISPUTED
from gyoji_domain.audit.replay import open_record
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.match.rendering import show_game
from gyoji_domain.engine.viewer import ALL_SEEING
from gyoji_domain.games import replay
from tests.released.saved import Saved
from tests.service.api import Seat, connect, take
from tests.support.servers import ServerProcess

SAVED = Saved("format-1")
FILES, MANIFEST, GAMES = SAVED.folder, SAVED.manifest, SAVED.manifest["games"]


@pytest.fixture(scope="module")
def old_server(tmp_path_factory):
    data = shutil.copytree(FILES / "store", tmp_path_factory.mktemp("released") / "data")
    with ServerProcess(data) as server:
        yield server


@pytest.fixture
async def api(old_server):
    async with connect(old_server.address) as connected:
        yield connected


def is_sound(record, name):
    return verify_record(record, MANIFEST["keys"][:1], SAVED.receipts(name)).sound


@pytest.mark.parametrize("name", GAMES)
def test_a_record_verifies_and_replays_to_the_table_that_it_was_saved_at(name):
    assert is_sound(SAVED.record(name), name)
    record = open_record(SAVED.record(name))
    *_, (match, _) = replay(record.commits, record.packs)
    assert show_game(match, ALL_SEEING, "en").view == SAVED.view(name)


@pytest.mark.parametrize("name", GAMES)
async def test_a_stored_game_opens_replays_and_verifies(api, name):
    judge = Seat(api, GAMES[name]["id"], MANIFEST["judge"])
    *_, last = await take(judge.WatchGame(), GAMES[name]["version"])
    assert last.game.view == SAVED.view(name)
    assert is_sound(await judge.record(), name)


@pytest.mark.parametrize("name", ["sheep-in-mid-choice", "animals-in-mid-choice"])
async def test_a_game_that_waits_in_mid_choice_plays_on_to_its_end(api, name):
    seats = [Seat(api, GAMES[name]["id"], token) for token in GAMES[name]["tokens"]]
    game = await seats[0].game()
    assert (await seats[game.waiting_for[0]].game()).choice.candidates
    while game.status != GAME_STATUS_FINISHED:
        game = (await seats[game.waiting_for[0]].move()).game
    assert is_sound(await seats[0].record(), name)


async def test_the_dispute_and_its_rewind_are_found_by_the_hosts_label(api):
    labels = {"name": "animals-disputed-and-rewound"}
    [game] = (await api.ListGames(token=MANIFEST["host"], labels=labels)).games
    [dispute] = (await api.ListDisputes(game_id=game.game_id)).disputes
    assert dispute.settlement.remedy.HasField("rewind")
    assert MANIFEST["pack"] in game.packs


async def test_the_feed_gains_no_items_that_would_move_a_hosts_stored_position(api):
    feed, kinds = api.WatchFeed(token=MANIFEST["host"]), []
    while FEED_KIND_DISPUTED not in kinds:  # By then, games have been joined and have ended.
        kinds += [message.item.kind for message in await take(feed, 1, "item")]
    assert set(kinds) == {1, 2, 3, 4}


@pytest.mark.parametrize("deck_file", ["wetlands.txt", "wetlands.csv"])
async def test_the_pack_and_its_deck_lists_still_make_a_game(api, deck_file):
    pack = {"kind": "animals", "file": (FILES / "wetlands.yaml").read_bytes()}
    deck = {"text": (FILES / deck_file).read_text(encoding="utf-8")}
    for name in (MANIFEST["pack"], (await api.PutPack(pack=pack)).hash):
        created = await api.CreateGame(animals={}, packs=[name])
        assert (await (await api.sit(created, 0, deck=deck)).game()).seats[0].taken
