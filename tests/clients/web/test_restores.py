"""The table after the server has been restored from a backup."""

import pytest
from playwright.sync_api import expect

from tests.clients.web.tables import call
from tests.service.faults.cluster import Cluster


@pytest.mark.slow
def test_a_table_goes_back_with_the_server_says_so_and_plays_on(visit):
    with Cluster("sqlite") as cluster:
        ann, bob = (visit("new/sheep", on=cluster.nodes[0]) for _ in range(2))
        # Bob's table learns of his moves from their answers alone.
        bob.page.route("**/WatchGame", lambda route: route.abort())
        for player in (ann, bob):
            player.start(seed="restored")
            expect(player.find(".status.mine")).to_be_visible()
        cluster.back_up()
        before, log = ann.version, ann.log()
        for player in (ann, bob):
            player.play()
            expect(player.find(".table")).not_to_have_attribute("data-version", str(before))
        cluster.restore()
        # A stream that is open when the server notices is told by the server.
        for _ in range(600):
            game = call(cluster.nodes[0], "GameService/GetGame", gameId=bob.game_id)["game"]
            if game["version"] == before:
                break
            bob.page.wait_for_timeout(100)
        bob.page.unroute("**/WatchGame")
        for player in (ann, bob):
            expect(player.find(".notice", has_text="lost the latest moves")).to_be_visible()
            assert (player.version, player.log()) == (before, log)
        ann.play()
        expect(ann.find(".table")).not_to_have_attribute("data-version", str(before))
