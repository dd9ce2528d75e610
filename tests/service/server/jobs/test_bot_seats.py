"""Bots on the server."""

import asyncio
from contextlib import closing
from types import SimpleNamespace

import pytest

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1.envelopes_pb2 import Options, Position
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED
from gyoji.api.v1.game_service_pb2 import SeatSetup
from gyoji.api.v1.record_pb2 import Creation
from gyoji_domain.engine.chance import Stream
from gyoji_domain.games import GAMES
from gyoji_service.server.calls.creating import _plan_seats
from gyoji_service.server.jobs.bots import BotWorkers, Need
from gyoji_service.server.shares import Party
from tests.service.api import END_TURN, Seat, fails, take
from tests.support.recorder import Recorder


async def last_update(viewer):
    async with asyncio.timeout(120):
        async for update in viewer.WatchGame():
            if update.game.status == GAME_STATUS_FINISHED:
                return update
    raise AssertionError("The stream ended.")


async def test_a_person_gets_an_opponent_for_free(api):
    created = await api.CreateGame(animals={}, seats=[{}, {"bot": "greedy"}])
    assert [bool(invite) for invite in created.invites] == [True, False]
    player = await api.sit(created, 0, deck={"text": "60 meat"})
    async with asyncio.timeout(120):
        async for update in player.WatchGame():
            game = update.game
            if game.status == GAME_STATUS_FINISHED:
                break
            if 0 in game.waiting_for and game.version == (await player.game()).version:
                command = game.legal_actions[0].command
                await player.SubmitCommand(expected_version=game.version, command=command)
    assert (game.outcome.winners, game.outcome.rule) == ([1], "A8.3")
    assert (await player.VerifyGame()).verdict.sound


async def test_a_seeded_game_between_bots_is_the_same_each_time(api):
    histories = []
    for _ in range(2):
        created = await api.CreateGame(sheep={}, seed="bots", seats=[{"bot": "greedy"}])
        spectator = Seat(api, created.game_id, "")
        await last_update(spectator)
        histories.append(await spectator.events())
    assert histories[0] == histories[1]


async def test_after_a_restart_two_nodes_take_a_bots_game_up_and_each_move_is_made_once(
    shared_site,
):
    async with shared_site.running() as api:
        created = await api.CreateGame(sheep={}, seed="restart", seats=[{"bot": "random"}])
    # Room for two: the node that lost the last move may still be thinking when the twin starts.
    nodes = [await shared_site.start(thinking_bots=2) for _ in range(2)]
    spectator = Seat(nodes[0], created.game_id, "")
    assert (await spectator.game()).version == 1
    await shared_site.wait(4)
    for api in nodes:
        api.node.start_housekeeping()
    nodes[1].node.bot_seats.notice(await nodes[1].node.games.get(created.game_id))
    await last_update(spectator)
    undisturbed = await nodes[0].CreateGame(sheep={}, seed="restart", seats=[{"bot": "random"}])
    twin = Seat(nodes[0], undisturbed.game_id, "")
    await last_update(twin)
    assert await spectator.events() == await twin.events()


async def test_a_hint_is_a_legal_move_and_only_where_the_game_allows_it(api):
    mover, other = await api.animals(position={"animals": {}}, policy={"allow_hints": True})
    hint = await mover.GetHint(bot="greedy")
    assert (hint.version, hint.action) == (3, (await mover.game()).legal_actions[0])
    assert hint.action.command == type(hint.action.command)(**END_TURN)
    with fails("FAILED_PRECONDITION", "NOT_YOUR_MOVE"):
        await other.GetHint()
    with fails("FAILED_PRECONDITION", "NO_HINTS"):
        await (await api.sheep()).GetHint()


async def test_games_among_bots_leave_room_for_a_persons_opponent(site):
    api = await site.start(thinking_bots=1)
    crowd = [await api.CreateGame(sheep={}, seats=[{"bot": "random"}]) for _ in range(210)]
    created = await api.CreateGame(animals={}, seats=[{}, {"bot": "random"}])
    player = await api.sit(created, 0, deck={"name": "ocean"})
    [redrawn] = await take(player.WatchGame(after_version=2), 1)
    assert redrawn.game.waiting_for == [0]
    assert 1 in [(await api.GetGame(game_id=game.game_id)).game.version for game in crowd]


def test_a_seed_gives_a_bot_the_starter_deck_that_it_gave_in_the_first_release():
    rules, released = GAMES["animals"](), ("carnivores", "herbivores", "ocean", "omnivores")
    for seed in (bytes([n]) * 32 for n in range(12)):
        creation = Creation(seed=seed, seeded=True)
        _plan_seats(None, creation, rules, [SeatSetup(bot="random")] * 2, {})
        meant = rules.read_deck(Deck(name=released[Stream(seed, "bot deck", 0).below(4)]))
        assert [card.id for card in creation.seats[0].deck] == [card.id for card in meant]


@pytest.mark.parametrize(("revision", "uses_it"), [(1, False), (2, True)])
async def test_a_bot_thinks_under_the_revision_that_its_game_pinned(revision, uses_it):
    """The opponent's field wins the game at once, but only revision 2 lets the bot use it."""
    pack = GAMES["animals"].compile_pack(
        "cards: {id: crater, name: Crater, kind: field, terrain: desert,"
        " abilities: {timing: optional, effects: {damage: 20, target: opponent}}}"
    )
    position = Position(animals={"field": {"card": "crater", "seat": 1}})
    game = Recorder(Options(animals={}), [pack], position=position, revision=revision)
    game.join(0)
    game.join(1)
    packs = SimpleNamespace(get=game.packs)
    store = SimpleNamespace(run=asyncio.to_thread, store=SimpleNamespace(packs=packs))
    with closing(BotWorkers(store, None, 1)) as bots:
        move = await bots.think("greedy", game.match, 0, Party("Ann"), Need.HINT)
    assert move.animals.HasField("use_ability") == uses_it
    game.move(0, move)
