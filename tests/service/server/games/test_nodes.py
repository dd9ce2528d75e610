"""Two nodes on one PostgreSQL. Their housekeeping is not started, so neither hears of the other."""

import asyncio

import pytest

from gyoji_service.store.errors import StoreUnavailable
from tests.service.api import CONCEDE, END_TURN, Failure, fails, take


@pytest.fixture
async def nodes(shared_site):
    return await shared_site.start(), await shared_site.start()


async def test_each_node_catches_up_before_it_reads_or_refuses(nodes):
    one, other = nodes
    created = await one.CreateGame(animals={}, position={"animals": {}})
    await other.GetGame(game_id=created.game_id)
    first, second = await other.sit(created, 0), await one.sit(created, 1)
    for turn, seat in enumerate((first.at(one), second.at(other), first.at(one), second.at(other))):
        await seat.SubmitCommand(expected_version=3 + turn, command=END_TURN)
    assert await first.at(one).game() == await first.at(other).game()


async def test_a_watcher_gets_another_nodes_move_from_the_row_that_announced_it(nodes, monkeypatch):
    one, other = nodes
    players = await one.animals(position={"animals": {}})
    watching = players[1].at(other).WatchGame(after_version=3)
    await take(watching, 1, "heartbeat")
    await players[0].move(END_TURN)
    monkeypatch.setattr(other.node.store.log, "rows", None)
    await other.node.log_tail.look()
    assert await take(watching, 1) == await take(players[1].WatchGame(after_version=3), 1)


async def test_a_row_of_another_history_is_not_taken_for_the_next(shared_site, postgres, nodes):
    one, other = nodes
    players = await one.animals(position={"animals": {}})
    await other.node.log_tail.look()
    await players[0].move(END_TURN)
    watching = players[1].at(other).WatchGame(after_version=4)
    await take(watching, 1, "heartbeat")
    lost = f"originator_id = '{players[0].game_id}' AND originator_version = 4"
    postgres.run(shared_site.db, f"DELETE FROM gyoji_events WHERE {lost}")
    await players[0].move({"offer_draw": {}})
    await players[0].move(END_TURN)
    await other.node.log_tail.look()
    with fails("ABORTED", "ROLLED_BACK"):
        await take(watching, 1)


async def test_racing_commands_on_two_nodes_have_exactly_one_winner(nodes):
    players = await nodes[0].animals(position={"animals": {}})
    for turn in range(12):
        move = {"expected_version": 3 + turn, "command": END_TURN}
        racers = [players[turn % 2].at(api).SubmitCommand(**move) for api in nodes * 2]
        results = await asyncio.gather(*racers, return_exceptions=True)
        assert [r.code for r in results if isinstance(r, Failure)] == ["ABORTED"] * 3
    assert (await players[0].game()).version == 15


async def test_one_request_sent_to_both_nodes_at_once_gets_one_answer(nodes):
    creation = {"request_id": "the same on both nodes", "sheep": {}}
    created, again = await asyncio.gather(*(api.CreateGame(**creation) for api in nodes))
    assert created == again
    player = await nodes[0].sit(created, 0)
    retries = [player.at(api).SubmitCommand(request_id="1", command=CONCEDE) for api in nodes]
    answer, again = await asyncio.gather(*retries)
    assert answer == again
    assert (await player.game()).version == 3


async def test_a_token_replaced_on_one_node_is_dead_on_the_other(shared_site, nodes):
    one, other = nodes
    player = await one.sheep()
    await player.at(other).game()
    await player.as_(shared_site.judge()).ReissueToken(seat=0)
    with fails("UNAUTHENTICATED"):
        await player.at(other).SubmitCommand(command=CONCEDE)


async def test_a_node_that_is_stuck_in_setting_up_holds_up_no_node_that_serves(nodes, monkeypatch):
    one, other = nodes
    await one.ListGames()
    with monkeypatch.context() as patch, fails("UNAVAILABLE"):
        patch.setattr(one.node.store.log, "page", fail)
        await one.ListGames()
    with other.node.store.database.alone():
        await one.sheep(policy={"listed": True})
        assert len((await one.ListGames()).games) == 1


def fail(*_):
    raise StoreUnavailable("The connection broke.")
