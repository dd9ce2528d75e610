"""Limits answer at once, and never stand in the way of a game's end."""

import asyncio
import re
from functools import partial

import pytest

from gyoji_service.server.errors import ApiError
from gyoji_service.server.jobs.workers import Workers
from gyoji_service.server.shares import Party
from tests.service.api import CONCEDE, END_TURN, Failure, connect, eventually, fails, take
from tests.support.servers import ServerProcess


async def test_a_full_game_takes_no_move_but_can_still_be_ended(site):
    api = await site.start(commits=2)
    conceder, timed, judged = [await api.sheep(clock={"bank": {"seconds": 5}}) for _ in range(3)]
    with fails("RESOURCE_EXHAUSTED", "TOO_MANY_COMMITS"):
        await conceder.move()
    await conceder.move(CONCEDE)
    await judged.as_(site.judge()).ApplyRemedy(
        remedy={"reason": "Too long.", "set_result": {"all_lose": True}}
    )
    await site.wait(5)
    await api.node.deadlines.attend()
    reasons = [(await player.game()).outcome.reason for player in (conceder, timed, judged)]
    assert reasons == ["CONCEDED", "TIMED_OUT", "JUDGE_DECIDED"]


async def test_a_full_server_takes_a_new_game_when_one_ends(site):
    api = await site.start(games=1)
    player = await api.sheep(request_id="a request that may be retried")
    await api.node.deadlines.attend()
    with fails("RESOURCE_EXHAUSTED", "TOO_MANY_GAMES"):
        await api.sheep()
    await api.CreateGame(request_id="a request that may be retried", sheep={})
    await player.move(CONCEDE)
    await api.node.deadlines.attend()
    await api.sheep()


async def test_a_closed_stream_gives_its_place_back(site):
    player = await (await site.start(streams=1)).sheep()
    stream = player.WatchGame()
    await anext(stream)
    with fails("RESOURCE_EXHAUSTED", "TOO_MANY_STREAMS"):
        await anext(player.WatchGame())
    await stream.aclose()
    await anext(player.WatchGame())


async def test_one_callers_flood_does_not_use_up_anothers_rate(site):
    api = await site.start(calls_per_second=5)
    flooder, other = await api.sheep(), await api.calling_from("192.0.2.1").sheep()
    results = await asyncio.gather(*(flooder.game() for _ in range(50)), return_exceptions=True)
    assert {r.problem.reason for r in results if isinstance(r, Failure)} == {"TOO_MANY_CALLS"}
    assert not any(isinstance(result, Failure) for result in results[:7])
    await other.move()
    await flooder.SubmitCommand(command=CONCEDE)


async def test_made_up_tokens_do_not_buy_more_calls(site):
    player = await (await site.start(calls_per_second=5)).sheep()
    guesses = [player.as_(f"guess {n}").game() for n in range(50)]
    assert (await asyncio.gather(*guesses, return_exceptions=True))[-1].code == "RESOURCE_EXHAUSTED"


async def test_a_watcher_that_never_reads_is_cut_off_and_resumes_with_no_gap(tmp_path):
    side = {"deck_size": 100, "hand": ["meat"] * 100}
    tiny_window = [("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)]
    with ServerProcess(tmp_path / "data", "--max-stall", 1, "--max-streams", 1) as server:
        async with (
            connect(server.address) as api,
            connect(server.address, options=tiny_window) as slow,
        ):
            players = await api.animals(position={"animals": {"players": [side, side]}})
            stream = players[0].at(slow).WatchGame()
            seen = await take(stream, 1)
            for turn in range(150):
                await players[turn % 2].SubmitCommand(expected_version=3 + turn, command=END_TURN)

            async def place_is_free():
                probe = players[1].WatchGame(after_version=153)
                try:
                    return await anext(probe)
                except Failure:
                    return None
                finally:
                    await probe.aclose()

            async def read_on():
                async for update in stream:
                    seen.append(update)

            async def resumed():
                try:
                    resume = players[0].WatchGame(after_version=seen[-1].game.version)
                    return await take(resume, 153 - len(seen))
                except Failure:
                    return None

            await eventually(place_is_free)
            with fails("RESOURCE_EXHAUSTED", "STREAM_NOT_READ"):
                await read_on()
            seen += await eventually(resumed)
    assert [update.game.version for update in seen] == list(range(1, 154))


async def test_work_that_would_never_end_is_stopped_and_the_worker_serves_on():
    workers = Workers(1, seconds=0.05)
    try:
        with pytest.raises(ApiError, match="TOO_MUCH_WORK"):
            await workers.run(Party("Ann"), partial(re.match, "(a+)+$", "a" * 64 + "b"))
        assert await workers.run(Party("Ann"), partial(sum, [1, 2])) == 3
    finally:
        workers.close()


async def test_a_bot_concedes_a_game_that_is_full(site):
    api = await site.start(commits=1)
    created = await api.CreateGame(sheep={}, seats=[{"bot": "random"}])
    [update] = await take(api.WatchGame(game_id=created.game_id, after_version=1), 1)
    assert update.game.outcome.reason == "CONCEDED"
