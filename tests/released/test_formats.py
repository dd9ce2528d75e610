"""What each release wrote must keep working. The files in format-N/ are never regenerated.

Their keys and tokens belong to those stores alone, and guard nothing.
"""

import json
import shutil
from contextlib import ExitStack
from itertools import product, zip_longest

import pytest

from gyoji.api.v1.lobby_service_pb2 import FEED_KIND_ERASED
from gyoji_client import Client, GyojiError
from gyoji_domain.audit.replay import open_record
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.match.rendering import show_game
from gyoji_domain.engine.viewer import ALL_SEEING
from gyoji_domain.games import has_standard_cards, replay
from tests.clients.web.checker import verdict_of
from tests.released.saved import FORMATS, WITH_PACKAGES, Saved, feed_digest
from tests.support.outside_games import play_on
from tests.support.postgres import Postgres
from tests.support.servers import ServerProcess
from tests.support.terminal import gyoji

SAVED = [Saved(f"format-{format}") for format in FORMATS]
EARLY_FEEDS = {
    "format-1": ("club", [111, "3cea706e5c4d8bf0b205f0195a41be4123f0834957d5ef5ffa4de07db9a71907"]),
    "format-2": (
        "the host",
        [241, "189b6421906a2f2a95bc252d5b3129c0fede8af77cf3c03544f8410c234ce37c"],
    ),
}
"""As release 0.2.0 gave them. Later manifests have their own."""

pytestmark = pytest.mark.usefixtures("packages")
each_format = pytest.mark.parametrize("saved", SAVED, ids=str)


def each_game(wanted=lambda name: True):
    games = [(saved, name) for saved in SAVED for name in saved.games if wanted(name)]
    return pytest.mark.parametrize(("saved", "name"), games, ids=str)


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def addresses(request, tmp_path_factory):
    """A server on each saved store."""
    with ExitStack() as stack:
        postgres = request.param == "postgres" and stack.enter_context(Postgres())
        servers = {}
        for saved in SAVED:
            data = saved.store_in(tmp_path_factory.mktemp("released"))
            flags = ("--db", postgres.new_database()) if postgres else ()
            assert not flags or gyoji("store", "copy", flags[1], "--data", data).status == 0
            server = ServerProcess(data, *flags, "--max-rate", 10**6, environment=WITH_PACKAGES)
            servers[saved] = stack.enter_context(server).address
        yield servers


@each_game()
def test_a_record_is_sound_to_both_checkers_and_replays_to_its_table(package, saved, name):
    assert verify_record(saved.record(name), *saved.evidence(name)).sound
    assert verdict_of(package, saved.record(name), *saved.evidence(name))["outcome"] == "sound"
    record = open_record(saved.record(name))
    *_, (match, _) = replay(record.commits, record.packs)
    assert show_game(match, ALL_SEEING, "en").view == saved.view(name)


@each_format
def test_the_built_in_packs_of_its_release_still_count_as_standard(saved):
    record = open_record(saved.record("animals-in-mid-choice"))
    match, _ = next(replay(record.commits, record.packs))
    assert has_standard_cards(match)


@each_game(lambda name: name != "erased")
def test_a_stored_game_opens_as_it_was_left_plays_on_and_verifies(addresses, saved, name):
    left = saved.games[name]
    with Client(addresses[saved], token=saved.manifest["judge"]) as client:
        judge = client.judge(left["id"])
        game = judge.get(perspective="all")
        assert (game.version, game.view) == (left["version"], saved.view(name))
        is_over = game.HasField("outcome")
        assert is_over == left.get("finished", is_over)
        holds = zip_longest(left["tokens"], left.get("player_keys", ()), fillvalue="")
        seats = [client.resume(left["id"], token, key=key) for token, key in holds]
        assert is_over or play_on(seats, 6).version > left["version"]
        assert verify_record(judge.export(), *saved.evidence(name)).sound


@each_game(lambda name: name in ("animals-disputed-and-rewound", "sheep-rewound"))
def test_a_dispute_and_its_rewind_are_found_by_the_hosts_label(addresses, saved, name):
    with Client(addresses[saved], token=saved.manifest["host"]) as host:
        [game] = host.games(labels={"name": name})
        [dispute] = host.table(game.game_id).disputes()
        assert dispute.settlement.remedy.HasField("rewind")


@each_game(lambda name: name == "erased")
def test_an_erased_game_has_its_tombstone_and_its_place_in_the_feed(addresses, saved, name):
    game_id = saved.games[name]["id"]
    with Client(addresses[saved], token=saved.manifest["host"]) as host:
        with pytest.raises(GyojiError) as gone:
            host.table(game_id).get()
        tombstone, last = gone.value.tombstone, saved.receipts(name)[-1]
        assert (tombstone.version, tombstone.chain_hash) == (last.version, last.chain_hash)
        item = next(item for item in host.feed() if item.game.game_id == game_id)
        assert item.kind == FEED_KIND_ERASED


@each_format
def test_the_packs_and_deck_lists_still_make_a_game(addresses, saved):
    sources = [*saved.folder.glob("wetlands.yaml"), *saved.folder.glob("wetlands-cards.csv")]
    decks = [*saved.folder.glob("wetlands.txt"), *saved.folder.glob("wetlands.csv")]
    assert len(sources + decks) == 3
    with Client(addresses[saved], token=saved.manifest["host"]) as host:
        anew = [
            host.put_pack("animals", each.read_bytes(), file_name=each.name) for each in sources
        ]
        for pack, deck in product((saved.manifest["pack"], *anew), decks):
            created = host.create_game("animals", packs=[pack])
            seat = host.join(created, created.invites[0], deck={"file": deck.read_bytes()})
            assert seat.game.seats[0].taken


@each_format
def test_a_rebuilt_feed_is_the_one_in_which_hosts_keep_their_places(saved, tmp_path):
    host, given = EARLY_FEEDS.get(str(saved)) or ("the host", saved.manifest["feed"])
    assert feed_digest(saved.store_in(tmp_path), host) == given


@each_format
def test_a_seat_file_resumes_its_game_in_a_terminal(saved, tmp_path):
    name = "animals-in-mid-choice" if saved is SAVED[0] else "animals-signed-and-timed"
    data, left, receipts = saved.store_in(tmp_path), saved.games[name], saved.receipts(name)
    record = open_record(saved.record(name))
    *_, (match, _) = replay(record.commits, record.packs)
    mover = match.awaited[0]
    seat = {"game_id": left["id"], "kind": "animals", "server": "", "seat": mover, "invite": ""}
    seat |= {"token": left["tokens"][mover], "commitment": receipts[0].seed_commitment}
    seat |= {"asked_as": "", "finished": False}
    if "player_keys" in left:
        seat["key"] = left["player_keys"][mover]
    for folder in ("seats", "receipts"):
        (data / folder).mkdir()
    (data / f"seats/{left['id']}-{mover}.json").write_text(json.dumps(seat))
    kept = data / f"receipts/{left['id']}.jsonl"
    shutil.copy(saved.folder / f"records/{name}.receipts.jsonl", kept)

    played = gyoji("play", "animals", "--data", data, typed="1\n")
    assert f"Resuming game {left['id']}" in played.out
    assert int(json.loads(kept.read_text().splitlines()[-1])["version"]) == left["version"] + 1


@each_game(lambda name: name == "animals-broadcast")
def test_a_broadcast_shows_both_hands_to_anyone(addresses, saved, name):
    with Client(addresses[saved]) as client:
        table = client.table(saved.games[name]["id"])
        assert all(side.hand for side in table.get(8, perspective="broadcast").view.animals.players)
        assert not any(side.hand for side in table.get(8).view.animals.players)
