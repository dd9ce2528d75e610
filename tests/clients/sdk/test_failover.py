import asyncio
import threading
import time
from contextlib import contextmanager

import pytest

from gyoji_client import AsyncClient, Client, Denied, Tls, Unavailable
from tests.support.certificates import self_signed
from tests.support.relay import Relay
from tests.support.sdk_games import FLOCK, card, first, solitaire
from tests.support.servers import ServerProcess


@contextmanager
def two_nodes(server):
    """Their addresses, and a function that gives the one to which a client has taken a game."""

    def node_of(game_id):
        [node] = [node for node in (one, other) if game_id.encode() in node.asked]
        return node

    with Relay(server) as one, Relay(server) as other:
        yield [one.address, other.address], node_of


@pytest.mark.parametrize("stream", [True, False])
def test_a_move_whose_answer_is_lost_is_made_once_through_the_next_node(server, client, stream):
    joined = solitaire(client, position=FLOCK)
    with (
        two_nodes(server) as (addresses, node_of),
        Client(addresses, stream=stream, timeout=1) as c,
    ):
        seat = c.resume(joined.game_id, joined.token)
        seat.play(card("merge"))
        node_of(seat.game_id).swallows_answers = True
        assert seat.play(first(seat.game)).game.version == seat.get().version == 4


async def test_with_asyncio_too_a_silent_node_is_left_for_the_next(server, client):
    joined = solitaire(client, position=FLOCK)
    with two_nodes(server) as (addresses, node_of):
        async with AsyncClient(", ".join(addresses), timeout=1) as second:
            seat = await second.resume(joined.game_id, joined.token)
            await seat.play(card("merge"))
            node_of(seat.game_id).swallows_answers = True
            assert (await seat.play(first(seat.game))).game.version == 4
            assert (await seat.get()).version == 4


async def test_a_connection_that_falls_silent_is_replaced_though_there_is_no_other_node(server):
    def blocking(address):
        with Client(address) as client:
            seat = solitaire(client, position=FLOCK)
            seat.play(card("merge"))
            both_seated.wait()
            both_seated.wait()
            return seat.play(first(seat.game)).game.version

    both_seated = threading.Barrier(2, timeout=60)
    with Relay(server) as network:
        other = asyncio.create_task(asyncio.to_thread(blocking, network.address))
        async with AsyncClient(network.address) as client:
            created = await client.create_game("sheep", position=FLOCK)
            seat = await client.join(created, created.invites[0])
            await seat.play(card("merge"))
            await asyncio.to_thread(both_seated.wait)
            network.forget_connections()
            await asyncio.to_thread(both_seated.wait)
            assert (await seat.play(first(seat.game))).game.version == await other == 4


def test_a_download_that_outlasts_a_ping_is_not_taken_for_silence(server, client):
    catalog, retries = client.cards("animals"), []
    with Relay(server) as network:
        network.seconds_a_byte = 15 / catalog.ByteSize()
        with Client(network.address, timeout=120, patience=0, on_retry=retries.append) as far:
            assert far.cards("animals") == catalog
    assert retries == []


def test_a_watcher_whose_node_dies_sees_every_version_once(server, client):
    seat = solitaire(client, position=FLOCK)
    with two_nodes(server) as (addresses, node_of), Client(addresses) as spectator:
        updates = spectator.table(seat.game_id).watch()
        seen = [next(updates).game.version for _ in range(2)]
        node_of(seat.game_id).die()
        seat.play(card("merge"))
        seat.concede()
        assert seen + [update.game.version for update in updates] == [1, 2, 3, 4]


def test_a_waiting_seat_whose_node_dies_hears_the_next_move(server, client):
    other = solitaire(client, position=FLOCK)
    with two_nodes(server) as (addresses, node_of), Client(addresses) as second:
        seat = second.resume(other.game_id, other.token)
        other.play(card("merge"))
        assert seat.wait().game.version == 3
        node_of(seat.game_id).die()
        other.concede()
        assert seat.wait().game.version == 4


def test_a_game_goes_back_to_its_node_when_that_answers_again(server, client, monkeypatch):
    monkeypatch.setattr("gyoji_client._wire._RETURN_SECONDS", 0)
    game_id = solitaire(client).game_id
    with two_nodes(server) as (addresses, node_of), Client(addresses, timeout=1) as spectator:
        (table := spectator.table(game_id)).get()
        (own := node_of(game_id)).swallows_answers = True
        assert table.get().version == 2
        own.die()
        with Relay(server, own.port) as again:
            give_up = time.monotonic() + 30
            while game_id.encode() not in again.asked and time.monotonic() < give_up:
                table.get()
                time.sleep(0.05)
            assert game_id.encode() in again.asked


def test_when_patience_runs_out_the_error_names_the_address(server):
    retried = []
    with Relay(server) as node:
        node.swallows_answers = True
        impatient = Client(node.address, timeout=0.1, patience=0.2, on_retry=retried.append)
        with impatient, pytest.raises(Unavailable, match=node.address):
            impatient.kinds()
    assert retried


def test_a_server_with_tls_and_keys_serves_only_a_client_that_has_both(tmp_path):
    certificate, key = self_signed(tmp_path)
    flags = ("--tls-cert", certificate, "--tls-key", key, "--require-key")
    with ServerProcess(tmp_path / "data", *flags) as server:
        address, trusting = f"127.0.0.1:{server.port}", Tls(ca=certificate)
        for tls, advice in ((None, "needs TLS"), (Tls(), "certificate's CA")):
            with (
                Client(address, tls=tls, patience=0) as client,
                pytest.raises(Unavailable, match=advice),
            ):
                client.kinds()
        with Client(address, tls=trusting) as client, pytest.raises(Denied):
            client.create_game("sheep")
        with Client(address, tls=trusting, token=server.grant("host", "shop")) as client:
            assert solitaire(client).concede().game.HasField("outcome")
