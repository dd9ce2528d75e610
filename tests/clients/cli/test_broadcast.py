"""A broadcast on the command line and in the Python SDK."""

import json
from datetime import timedelta
from unittest import mock

from gyoji.api.v1.game_service_pb2 import Omit
from gyoji_client import Client, Policy
from gyoji_client._wire import Wire
from tests.support.sdk_games import duel
from tests.support.terminal import gyoji


def test_watch_and_the_sdk_follow_it_to_the_end_with_both_hands(server):
    with Client(server.address) as client:
        ann, _ = duel(client, policy=Policy(broadcast_delay=timedelta(seconds=1)))
        ann.concede()
        place = [ann.game_id, "--server", server.address, "--json"]
        for options, hands in ((["--broadcast"], 2), ([], 0)):
            lines = gyoji("watch", *place, *options).out.splitlines()
            sides = json.loads(lines[-1])["game"]["view"]["animals"]["players"]
            assert (len(lines), sum(bool(side.get("hand")) for side in sides)) == (4, hands)
        *_, last = client.table(ann.game_id).watch(perspective="broadcast")
        assert all(side.hand for side in last.game.view.animals.players)


def test_watch_takes_no_views_but_the_one_that_it_draws(server):
    with Client(server.address) as client:
        ann, _ = duel(client, policy=Policy(broadcast_delay=timedelta(seconds=1)))
        ann.concede()
    with mock.patch.object(Wire, "follow", autospec=True, side_effect=Wire.follow) as follow:
        out = gyoji("watch", ann.game_id, "--server", server.address, "--broadcast").out
    assert follow.call_args.args[1].omit == Omit(view=True)
    assert out.count("  Hand\n") == 2


def test_a_player_is_told_of_it_before_joining(server, tmp_path):
    place, own = ["--server", server.address], {"GYOJI_DATA": str(tmp_path)}
    terms = ["--broadcast-delay", "10m", "--listed", "--open", 0, "--bot", "1=random"]
    made = gyoji("lobby", "create", "animals", *terms, "--json", *place, variables=own)
    game_id, told = json.loads(made.out)["game_id"], "Every hand is broadcast after 0:10:00."
    assert told in gyoji("lobby", "list", *place, variables=own).out
    joined = gyoji("play", "animals", "--join", game_id, *place, typed="quit\n", variables=own)
    assert joined.out.startswith(told)
