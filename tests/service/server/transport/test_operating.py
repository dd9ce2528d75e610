"""Real server processes: starting, dying, draining, and a disk that fills up."""

import asyncio
import json
import resource
import signal
import ssl
import sys
import urllib.error
import urllib.request

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from gyoji_service.store import open_store
from tests.service.api import CONCEDE, Failure, connect, eventually, fails, take
from tests.support.certificates import self_signed
from tests.support.servers import ServerProcess
from tests.support.terminal import gyoji

MID_CHOICE = {"sheep": {"flock": [3, 3, 3, 1], "hand": ["merge", "gain_three"]}}


def complaint(data, *flags):
    """What a server that cannot start says. These flags come last, and so name its ports."""
    server = ServerProcess(data, *flags).launch()
    try:
        assert server.process.wait(60) != 0
    finally:
        server.kill()
    assert "Traceback" not in server.log
    return server.log


def http_status(url, **options):
    try:
        with urllib.request.urlopen(url, **options) as response:
            return response.status
    except urllib.error.HTTPError as error:
        return error.code


async def is_serving(api):
    reply = await health_pb2_grpc.HealthStub(api.channel).Check(health_pb2.HealthCheckRequest())
    return reply.status == reply.SERVING


async def answer_to(call):
    """None while the server is unavailable."""
    try:
        return await call
    except Failure as failure:
        if failure.code != "UNAVAILABLE":
            raise
        return None


async def test_kill_9_in_mid_choice_loses_nothing_and_charges_nobody(tmp_path):
    with ServerProcess(tmp_path / "data") as server:
        async with connect(server.address) as api:
            player = await api.sheep(position=MID_CHOICE)
            move = {
                "expected_version": 2,
                "command": {"sheep": {"play_card": {"card_id": "merge"}}},
            }
            asked = await player.SubmitCommand(request_id="1", **move)
            timed = await api.sheep(clock={"bank": {"seconds": 3}})
            server.kill()
            await asyncio.sleep(3)
            server.start()
            assert await eventually(lambda: answer_to(player.game())) == asked.game
            assert await player.SubmitCommand(request_id="1", **move) == asked
            assert asked.game.choice.candidates
            await player.finish()
            assert (await api.VerifyRecord(record=await player.record())).verdict.sound
            [ended] = await take(timed.WatchGame(after_version=2), 1)
            assert ended.game.outcome.reason == "TIMED_OUT"
    with open_store(server.data) as store:
        [timeout] = store.games.commits(timed.game_id, 2, 3)
    assert timeout.charged_ms == 3000
    assert timeout.excused_ms >= 3000


def test_a_second_server_on_the_same_file_or_port_says_why_it_cannot_start(server, tmp_path):
    assert "Another server is using" in complaint(server.data)
    assert "another --port" in complaint(tmp_path / "data", "--port", server.port)
    assert "another --http-port" in complaint(tmp_path / "data", "--http-port", server.http_port)


async def test_no_clock_runs_out_while_a_server_drains(tmp_path):
    silence = asyncio.Event()

    async def say_nothing():
        await silence.wait()
        yield None

    with ServerProcess(tmp_path / "data") as server:
        async with connect(server.address) as api:
            dawdler = asyncio.create_task(anext(api.Play(say_nothing())))
            player = await api.sheep(clock={"bank": {"seconds": 3}})
            server.process.send_signal(signal.SIGTERM)
            await asyncio.sleep(4)
            dawdler.cancel()
    with open_store(server.data) as store:
        assert store.games.load(player.game_id).version == 2


async def test_sigterm_sends_watchers_on_and_the_log_holds_no_secret(tmp_path):
    with ServerProcess(tmp_path / "data", "--log-json", "--log-level", "debug") as server:
        async with connect(server.address) as api:
            created = await api.CreateGame(sheep={}, seed="a seed to keep quiet")
            player = await api.sit(created, 0)
            with fails("UNAUTHENTICATED"):
                await player.as_(player.token + "x").game()
            stream = player.WatchGame(after_version=2)
            await anext(stream)
            server.process.send_signal(signal.SIGTERM)
            with fails("UNAVAILABLE", "SHUTTING_DOWN"):
                await anext(stream)
        assert server.process.wait(30) == 0
    events = [json.loads(line)["event"] for line in server.log.splitlines() if line.startswith("{")]
    assert events == ["serving", "refused", "draining", "refused"]
    for secret in (player.token, created.invites[0], "a seed to keep quiet"):
        assert secret not in server.log


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process.")
async def test_a_full_disk_gives_an_error_and_the_server_recovers(tmp_path):
    with ServerProcess(tmp_path / "data") as server:
        async with connect(server.address) as api:
            player = await api.sheep()
            full = (server.data / "gyoji.sqlite-wal").stat().st_size
            resource.prlimit(
                server.process.pid, resource.RLIMIT_FSIZE, (full, resource.RLIM_INFINITY)
            )
            with fails("UNAVAILABLE"):
                await player.move(CONCEDE, request_id="1")
            assert (await player.game()).version == 2
            resource.prlimit(
                server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2
            )
            assert (await player.move(CONCEDE, request_id="1")).game.version == 3
            await eventually(lambda: is_serving(api))
            assert (await player.VerifyGame()).verdict.sound


async def test_nodes_start_together_serve_each_others_games_and_ride_out_a_crash(
    tmp_path, postgres
):
    url = postgres.new_database()
    servers = [ServerProcess(tmp_path / "data", "--db", url).launch() for _ in range(3)]
    try:
        first, second, _ = [server.wait_until_ready() for server in servers]
        async with connect(first.address) as one, connect(second.address) as other:
            player = await one.sheep(seed="nodes")
            stream = player.at(other).WatchGame(after_version=2)
            await anext(stream)
            moved = await player.move()
            assert [update.game for update in await take(stream, 1)] == [moved.game]

            postgres.crash()
            try:

                async def is_down():
                    return not await is_serving(one)

                await eventually(is_down)
                assert http_status(f"{first.http_url}/healthz") == 503
                with fails("UNAVAILABLE"):
                    await player.SubmitCommand(request_id="1", command=CONCEDE)
            finally:
                postgres.start()
            await eventually(
                lambda: answer_to(player.SubmitCommand(request_id="1", command=CONCEDE))
            )
            assert (await take(stream, 1))[0].game.outcome.reason == "CONCEDED"
            await eventually(lambda: is_serving(one))
            assert http_status(f"{first.http_url}/healthz") == 200
    finally:
        for server in servers:
            server.stop()


async def test_tls_guards_both_ports(tmp_path):
    certificate, key = self_signed(tmp_path)
    with ServerProcess(tmp_path / "data", "--tls-cert", certificate, "--tls-key", key) as server:
        async with connect(
            server.address, grpc.ssl_channel_credentials(certificate.read_bytes())
        ) as api:
            assert (await api.ListGameKinds()).kinds
        async with connect(server.address) as api:
            with fails("UNAVAILABLE"):
                await api.ListGameKinds()
        trust = ssl.create_default_context(cafile=certificate)
        assert server.http_url.startswith("https://")
        assert http_status(f"{server.http_url}/healthz", context=trust) == 200


def test_tls_files_that_do_not_fit_are_explained(tmp_path):
    certificate, _ = self_signed(tmp_path)
    given = (tmp_path / "data", "--tls-cert", certificate)
    assert "both --tls-cert and --tls-key" in complaint(*given)
    assert "not a PEM certificate and its" in complaint(*given, "--tls-key", certificate)


async def test_an_operator_grants_revokes_rotates_and_backs_up_while_the_server_runs(tmp_path):
    with ServerProcess(tmp_path / "data", "--require-key") as server:
        at = ("--data", server.data)
        async with connect(server.address) as api:
            with fails("UNAUTHENTICATED"):
                await api.sheep()
            with fails("UNAUTHENTICATED"):
                await api.PutPack(pack={"kind": "animals", "text": "cards: []"})
            key = gyoji("key", "add", "club", *at).out.strip()
            player = await api.sheep(token=key)
            receipt = (await player.move(CONCEDE)).receipt
            old_record = await player.record()
            new_key = gyoji("key", "rotate", *at).out.strip()

            async def signs_anew():
                return (await api.CreateGame(token=key, sheep={})).receipt.public_key == new_key

            await eventually(signs_anew)
            for record in (old_record, await player.record()):
                checked = await api.VerifyRecord(
                    record=record, keys=[receipt.public_key], receipts=[receipt]
                )
                assert checked.verdict.sound
            assert gyoji("key", "revoke", "club", *at).status == 0
            with fails("UNAUTHENTICATED", "UNKNOWN_TOKEN"):
                await api.sheep(token=key)
            assert gyoji("store", "copy", tmp_path / "backup", *at).status == 0
            assert "already holds" in gyoji("store", "copy", server.data, *at).err
            final = await player.game()
    with ServerProcess(tmp_path / "backup") as backup:
        async with connect(backup.address) as api:
            assert await player.at(api).game() == final
