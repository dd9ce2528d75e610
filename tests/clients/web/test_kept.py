"""What the table of an earlier release kept in a browser."""

import json
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.released.saved import Saved
from tests.support.servers import ServerProcess


@pytest.mark.parametrize(
    ("format", "name"), [(1, "animals-in-mid-choice"), (2, "animals-signed-and-timed")]
)
def test_its_seat_key_and_receipts_see_a_game_to_a_sound_record(visit, tmp_path, format, name):
    saved = Saved(f"format-{format}")
    game, receipts = saved.games[name], saved.receipts(name)
    held = {"kind": "animals", "since": 1, "tokens": {0: game["tokens"][0]}}
    if "player_keys" in game:
        held["keys"] = {game["tokens"][0]: game["player_keys"][0]}
    kept = {
        "games": {game["id"]: held},
        f"receipts.{game['id']}": [b64encode(r.SerializeToString()).decode() for r in receipts],
    }
    with ServerProcess(saved.store_in(tmp_path)) as server:
        ann = visit(on=server)
        for key, value in kept.items():
            ann.page.evaluate(
                "([k, v]) => localStorage[k] = v", [f"gyoji.{key}", json.dumps(value)]
            )
        ann.page.reload()
        ann.find(f"a[href*='game/{game['id']}']").first.click()
        ann.confirm("Concede")
        ann.reach(game["version"] + 1)
        ann.press("Proof")
        ann.press("Check the record in this browser")
        expect(ann.find(".verdict")).to_have_text(["Sound"] * 2)
        expect(ann.find(".findings .proved", has_text="receipts").first).to_be_visible()
        expect(ann.find(".notice", has_text="signing key has changed")).to_have_count(0)
