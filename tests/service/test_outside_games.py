"""A server whose game raises, exits, hangs or goes missing."""

import asyncio
import sys
import time
from contextlib import suppress

import pytest
from google.protobuf.any_pb2 import Any
from structlog.testing import capture_logs

from gyoji.api.v1.envelopes_pb2 import Options, Position
from gyoji_domain.engine.envelopes import wrap
from gyoji_domain.games import GAMES
from gyoji_service.server.games import rules_guard
from gyoji_service.server.games.watchdog import run_for_at_most, unwatched
from tests.outside.playing import POSITION
from tests.service.api import fails

MINUTE = {"bank": {"seconds": 60}}


async def create(api, eights, players=2, **settings):
    if players == 2:
        settings["position"] = wrap(Position(), eights.messages.Position(**POSITION))
    options = wrap(Options(), eights.messages.Options(players=players))
    return await api.CreateGame(other=options.other, **settings)


def hang(*_):
    while True:
        with suppress(Exception):
            time.sleep(0.01)


def fail(*_):
    raise KeyError("a fault")


async def bots_rest(node):
    await asyncio.gather(*node.bot_seats._playing.values())


@pytest.mark.parametrize("fault", [hang, lambda *_: sys.exit(3)])
async def test_rules_that_hang_or_exit_fail_one_call_and_are_logged_once(
    site, eights, monkeypatch, fault
):
    api = await site.start()
    created = await create(api, eights)
    ann, _ = [await api.sit(created, seat) for seat in (0, 1)]
    game = await ann.game()
    with monkeypatch.context() as patch, capture_logs() as logs:
        patch.setattr(rules_guard, "DECIDING_SECONDS", 0.1)
        patch.setattr(eights, "decide", fault)
        for _ in range(2):
            with fails("INTERNAL"):
                await ann.move()
    assert [entry["event"] for entry in logs].count("a game's rules failed") == 1
    assert (await ann.move(game.legal_actions[1].command)).game.version == game.version + 1


async def test_a_dry_run_that_hangs_fails_and_is_not_tried_again(site, eights, monkeypatch):
    api = await site.start()
    created = await create(api, eights)
    ann, _ = [await api.sit(created, seat) for seat in (0, 1)]
    first, second, *_ = (action.command for action in (await ann.game()).legal_actions)
    with monkeypatch.context() as patch, capture_logs() as logs:
        patch.setattr(rules_guard, "DECIDING_SECONDS", 0.1)
        patch.setattr(eights, "check", hang)
        for _ in range(2):
            with fails("INTERNAL"):
                await ann.CheckCommand(command=first)
    assert [entry["event"] for entry in logs].count("a game's rules failed") == 1
    assert (await ann.CheckCommand(command=second)).allowed


def test_waiting_for_the_database_is_not_held_against_the_rules():
    def work():
        with unwatched():
            time.sleep(0.4)
        done.append(True)
        hang()

    done = []
    with pytest.raises(TimeoutError):
        run_for_at_most(0.1, work)
    assert done


@pytest.mark.parametrize(("bad", "result"), [("2♠ 4♠", "5♠"), ("2♠ 4♠ 5♠", "CONCEDED")])
async def test_a_bot_makes_a_move_that_works_or_else_concedes(
    site, eights, monkeypatch, bad, result
):
    def decide(rules, table, seat, command, decide=eights.decide):
        (fail if command.card in bad else decide)(rules, table, seat, command)

    monkeypatch.setattr(eights, "decide", decide)
    api = await site.start()
    ben = await api.sit(await create(api, eights, seats=[{"bot": "random"}]), 1)
    await bots_rest(api.node)
    game = await ben.game()
    assert result == (
        game.outcome.reason or eights.messages.View.FromString(game.view.other.value).top
    )


async def test_a_bot_that_cannot_even_concede_is_left_alone(site, eights, monkeypatch):
    for method in ("decide", "seat_out"):
        monkeypatch.setattr(eights, method, fail)
    api = await site.start()
    with capture_logs() as logs:
        await create(api, eights, players=3, seats=[{"bot": "random"}] * 3)
        await bots_rest(api.node)
        assert logs.pop()["event"] == "a bot can neither move nor concede"
        logs.clear()
        await site.wait(30)
        await api.node.deadlines.attend()
        await bots_rest(api.node)
    assert not logs


async def test_a_retry_may_encode_its_move_in_another_way(site, eights):
    api = await site.start()
    created = await create(api, eights)
    ann, _ = [await api.sit(created, seat) for seat in (0, 1)]
    game = await ann.game()
    two, four = (action.command.other for action in game.legal_actions[:2])
    roundabout = Any(type_url=two.type_url, value=four.value + two.value)  # The last counts.

    def send(payload):
        move = {"command": {"other": payload}, "expected_version": game.version}
        return ann.SubmitCommand(request_id="once", **move)

    assert await send(roundabout) == await send(two)
    with fails("ALREADY_EXISTS", "REQUEST_ID_REUSED"):
        await send(four)


@pytest.mark.parametrize(("lack", "seconds"), [("package", 30), ("replay", 90)])
async def test_clocks_stand_still_while_a_game_cannot_be_opened(
    any_site, eights, monkeypatch, lack, seconds
):
    site = any_site
    async with site.running() as api:
        created = await create(api, eights, 3, clock=MINUTE, policy={"listed": True})
        ann, *_ = [await api.sit(created, seat) for seat in range(3)]
    with monkeypatch.context() as patch:
        if lack == "package":
            patch.setitem(GAMES._loaded, "eights", None)
        else:
            patch.setattr(eights, "evolve", fail)
        async with site.running() as api:
            await site.wait(seconds)
            await api.node.deadlines.attend()
            await api.node.deadlines.hold_clocks_of_missing_kinds()
            assert len((await api.ListGames()).games) == (lack == "replay")
    ann = ann.at(api := await site.start())
    await site.wait(10)
    await api.node.deadlines.attend()
    assert (await ann.move()).game.clock.remaining[0].seconds == 50
    assert len((await api.ListGames()).games) == 1
