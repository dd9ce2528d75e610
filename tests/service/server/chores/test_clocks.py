"""Clocks and expiry, with an injected time source."""

import asyncio
import sqlite3
import time
from contextlib import closing, suppress

import pytest

from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING
from gyoji_service.store import open_store
from gyoji_service.store.copying import copy_store
from gyoji_service.store.errors import StoreUnavailable
from gyoji_service.store.uptime import Uptime
from tests.service.api import CONCEDE, END_TURN, KEEP_HAND, fails

CLOCK = {"bank": {"seconds": 20}, "increment": {"seconds": 2}}
MID_GAME = {"animals": {}}


def seconds_left(game):
    return [left.ToMilliseconds() / 1000 for left in game.clock.remaining]


async def test_only_the_clock_of_whoever_is_waited_for_runs(site):
    first, second = await (await site.start()).animals(position=MID_GAME, clock=CLOCK)
    await site.wait(5)
    assert seconds_left(await second.game()) == [15, 20]
    game = (await first.move(END_TURN)).game
    assert seconds_left(game) == [17, 20]
    assert game.clock.server_time.ToMilliseconds() == site.now_ms
    assert game.clock.deadline.ToMilliseconds() == site.now_ms + 20_000
    await site.wait(3)
    assert seconds_left(await first.game()) == [17, 17]
    assert seconds_left(await first.game(at_version=4)) == [17, 20]


async def test_a_dispute_neither_stops_a_clock_nor_earns_the_increment(site):
    player = await (await site.start()).sheep(clock=CLOCK)
    await site.wait(5)
    await player.FileDispute(complaint={"statement": "Stalling.", "sequence": 1})
    await site.wait(5)
    assert seconds_left(await player.game()) == [10]


async def test_a_timeout_fires_once_for_a_game_in_nobodys_cache(any_site):
    api = await any_site.start(cached_games=1)
    first, second = await api.animals(position=MID_GAME, clock=CLOCK)
    await api.sheep()
    await any_site.wait(19.999)
    await api.node.deadlines.attend()
    assert first.game_id not in api.node.games.held
    await any_site.wait(0.001)
    await api.node.deadlines.attend()
    await any_site.wait(10)
    await api.node.deadlines.attend()
    game = await second.game()
    assert (game.version, game.outcome.winners, game.outcome.rule) == (4, [1], "A8.7")
    assert seconds_left(game) == [0, 20]
    assert (await api.VerifyRecord(record=await first.record())).verdict.sound


async def test_a_move_that_comes_too_late_records_the_timeout_instead(site):
    player = await (await site.start()).sheep(clock=CLOCK)
    await site.wait(21)
    with fails("FAILED_PRECONDITION", "TOO_LATE"):
        await player.move()
    game = await player.game()
    assert (game.version, game.outcome.reason, game.outcome.rule) == (3, "TIMED_OUT", "S4.7")


async def test_when_two_clocks_run_the_first_to_run_out_loses_and_a_tie_draws(site):
    api = await site.start()
    tied, (prompt, _) = await api.animals(clock=CLOCK), await api.animals(clock=CLOCK)
    await prompt.move(KEEP_HAND)
    await site.wait(30)
    await api.node.deadlines.attend()
    assert (await tied[0].game()).outcome.draw
    assert (await prompt.game()).outcome.winners == [0]


async def test_nobody_is_charged_for_an_outage(any_site):
    async with any_site.running() as api:
        player = await api.sheep(clock=CLOCK)
        await any_site.wait(6)
    await any_site.wait(3600)
    api = await any_site.start()
    player = player.at(api)
    await api.node.deadlines.attend()
    game = await player.game()
    assert (game.status, seconds_left(game)) == (GAME_STATUS_RUNNING, [14])
    assert game.clock.deadline.ToMilliseconds() == any_site.now_ms + 14_000
    await any_site.wait(14)
    await api.node.deadlines.attend()
    assert (await player.game()).outcome.reason == "TIMED_OUT"
    assert (await api.VerifyRecord(record=await player.record())).verdict.sound


async def test_a_backup_keeps_the_time_that_was_used_since_the_last_move(any_site, tmp_path):
    async with any_site.running() as api:
        player = await api.sheep(clock=CLOCK)
        await any_site.wait(6)
        with open_store(tmp_path / "backup") as backup:
            copy_store(api.node.store, backup, lambda *_: None)
        await any_site.wait(5)
    any_site.db = f"sqlite:{tmp_path}/backup/gyoji.sqlite"
    assert seconds_left(await player.at(await any_site.start()).game()) == [14]


async def test_a_node_stays_up_when_a_backup_is_put_in_its_stores_place(site, tmp_path):
    api = await site.start()
    player = await api.sheep(clock=CLOCK)
    await site.wait(6)
    with open_store(tmp_path / "backup") as backup:
        copy_store(api.node.store, backup, lambda *_: None)
    await site.wait(5)
    saved, live = (sqlite3.connect(at / "gyoji.sqlite") for at in (tmp_path / "backup", site.data))
    with closing(saved), closing(live):
        saved.backup(live)
    await site.wait(1)
    assert api.node.healthy
    assert 13 <= seconds_left(await player.game())[0] <= 14


async def test_a_server_that_was_frozen_charges_nobody_for_it(site):
    player = await (await site.start()).sheep(clock=CLOCK)
    site.now_ms += 60_000
    assert seconds_left((await player.move()).game) == [22]


async def test_one_node_going_down_is_no_outage_and_two_nodes_time_out_once(shared_site):
    async with shared_site.running() as gone:
        player = await gone.sheep(clock=CLOCK)
        nodes = [await shared_site.start(), await shared_site.start()]
    await shared_site.wait(20)
    await asyncio.gather(*(api.node.deadlines.attend() for api in nodes))
    for api in nodes:
        game = await player.at(api).game()
        assert (game.version, game.outcome.reason) == (3, "TIMED_OUT")


async def test_a_judge_can_pause_and_resume_the_clocks(site):
    api = await site.start()
    player = await api.sheep(clock=CLOCK)
    judge = player.as_(site.judge())
    await site.wait(5)
    assert not (await judge.SwitchClock(paused=True)).game.clock.HasField("deadline")
    await site.wait(60)
    await api.node.deadlines.attend()
    with fails("FAILED_PRECONDITION", "CLOCK_UNCHANGED"):
        await judge.SwitchClock(paused=True)
    await judge.SwitchClock(paused=False)
    await site.wait(1)
    assert seconds_left(await player.game()) == [14]
    with fails("FAILED_PRECONDITION", "NO_CLOCK"):
        await (await api.sheep()).as_(judge.token).SwitchClock(paused=True)


async def test_rewinding_a_timeout_gives_the_time_back(site):
    api = await site.start()
    player = await api.sheep(clock=CLOCK, policy={"hold_record": True})
    await site.wait(19.9)
    await player.FileDispute(complaint={"statement": "The lights are out.", "sequence": 1})
    await site.wait(5)
    await api.node.deadlines.attend()
    remedy = {"reason": "The hall's power failed.", "rewind": {"before_version": 4}}
    game = (await player.as_(site.judge()).ApplyRemedy(remedy=remedy)).game
    assert (game.status, seconds_left(game)) == (GAME_STATUS_RUNNING, [20])


async def test_time_never_runs_backwards_in_a_game(site):
    player = await (await site.start()).sheep(clock=CLOCK)
    started, site.now_ms = site.now_ms, site.now_ms - 5000
    game = (await player.move(CONCEDE)).game
    assert game.clock.server_time.ToMilliseconds() == started


async def test_a_game_that_nobody_joins_expires(any_site):
    api = await any_site.start()
    created = await api.CreateGame(sheep={}, expires_after={"seconds": 10})
    joined = await api.sheep(expires_after={"seconds": 10})
    await any_site.wait(10)
    await api.node.deadlines.attend()
    game = (await api.GetGame(game_id=created.game_id)).game
    assert (game.status, game.outcome.reason) == (GAME_STATUS_FINISHED, "EXPIRED")
    assert (await joined.game()).status == GAME_STATUS_RUNNING
    with fails("FAILED_PRECONDITION"):
        await api.sit(created, 0)


async def test_nobody_is_charged_while_the_store_refuses_writes(site, monkeypatch):
    api = await site.start()
    player = await api.sheep(clock=CLOCK)

    def refuse(rows):
        raise StoreUnavailable("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(api.node.store.log, "append", refuse)
        with fails("UNAVAILABLE"):
            await player.move()
        for _ in range(30):
            with suppress(StoreUnavailable):
                await site.wait(1)
        assert not api.node.healthy
    await site.wait(1)
    assert api.node.healthy
    assert seconds_left(await player.game()) == [20]


def test_a_node_on_postgresql_goes_by_the_databases_clock(postgres, monkeypatch):
    true_ms = time.time_ns() // 10**6
    monkeypatch.setattr(time, "time_ns", lambda: (true_ms + 86_400_000) * 10**6)
    with open_store(None, postgres.new_database()) as store:
        uptime = Uptime(store)
        uptime.beat()
        assert abs(uptime.now().time_ms - true_ms) < 3_600_000


@pytest.mark.parametrize("steps", [(-3600,), (3600, -3600)])
async def test_a_step_of_the_system_clock_neither_stops_a_clock_nor_charges_an_outage(
    site, monkeypatch, steps
):
    offset_ms = 0

    def system_clock(_):
        return str(site.now_ms + offset_ms)

    monkeypatch.setattr(Uptime, "_clock_as_sql", system_clock)
    async with site.running() as api:
        player = await api.sheep(clock=CLOCK)
        for seconds in steps:
            offset_ms += seconds * 1000
            await api.node.async_store.beat()
            await site.wait(2)
            await player.FileDispute(complaint={"statement": "What time is it?", "sequence": 1})
    await site.wait(600)
    api = await site.start()
    left = 20 - 2 * len(steps)
    assert seconds_left(await player.at(api).game()) == [left]
    await site.wait(left)
    await api.node.deadlines.attend()
    assert (await player.at(api).game()).outcome.reason == "TIMED_OUT"
    assert (await player.at(api).VerifyGame()).verdict.sound
    later = await api.sheep(clock=CLOCK)
    assert (await later.game()).clock.server_time.ToMilliseconds() == site.now_ms + offset_ms


async def test_a_clock_does_not_run_out_in_a_silence_that_proves_to_be_an_outage(site, monkeypatch):
    api = await site.start()
    player = await api.sheep(clock={"bank": {"seconds": 1}})
    beside_the_log = api.node.store.database.beside_the_log

    def frozen_for_a_minute(*statements):
        site.now_ms += 60_000
        raise StoreUnavailable("It was silent.")

    site.now_ms += 1500
    monkeypatch.setattr(api.node.store.database, "beside_the_log", frozen_for_a_minute)
    with fails("UNAVAILABLE"):
        await player.SubmitCommand(command=CONCEDE)
    monkeypatch.setattr(api.node.store.database, "beside_the_log", beside_the_log)
    await api.node.async_store.beat()
    assert seconds_left(await player.game()) == [1]


async def test_a_move_that_a_frozen_node_stores_late_is_not_charged_to_the_next_player(
    shared_site, monkeypatch
):
    frozen, other = await shared_site.start(), await shared_site.start()
    first, second = await frozen.animals(position=MID_GAME, clock=CLOCK)
    append = frozen.node.store.log.append

    def freeze_for_ten_seconds_first(rows):
        monkeypatch.undo()
        for _ in range(10):
            shared_site.now_ms += 1000
            other.node.async_store.uptime.beat()
        append(rows)

    monkeypatch.setattr(frozen.node.store.log, "append", freeze_for_ten_seconds_first)
    await first.move(END_TURN)
    assert seconds_left(await second.at(other).game())[1] == 20
