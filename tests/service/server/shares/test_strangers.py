"""No stranger can take what others need. Each address here is another stranger."""

import asyncio
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from itertools import count
from unittest import mock

import pytest

from gyoji_service.server.errors import ApiError
from gyoji_service.server.jobs.bots import BotWorkers
from tests.service.api import CONCEDE, connect, eventually, fails, take
from tests.service.server.calls.test_catalog import PACK
from tests.service.server.transport import raw
from tests.support.servers import ServerProcess
from tests.support.terminal import gyoji

ADDRESSES = [f"192.0.2.{n}" for n in range(1, 10)]
LIST = {"text": "30 meat\n30 Lion"}


@pytest.fixture
def serving(tmp_path):
    starts = count()

    @asynccontextmanager
    async def start(*flags, **options):
        with ServerProcess(tmp_path / "data", "--trust-proxy", "127.0.0.1", *flags) as server:
            async with connect(server.address, **options) as api:
                api.server, api.key = server, server.grant("host", f"club {next(starts)}")
                await api.ListGames(token=api.key, own=True)
                yield api

    return start


async def until_refused(attempt, reason, most=2000):
    """How often it worked."""
    done = 0
    with fails("RESOURCE_EXHAUSTED", reason):
        while done < most:
            await attempt()
            done += 1
    return done


async def test_free_tokens_buy_no_streams_and_strangers_leave_half_to_hosts(serving):
    async with serving("--max-streams", 16) as api, AsyncExitStack() as streams:

        async def watch(player):
            await anext(await streams.enter_async_context(aclosing(player.WatchGame())))

        async def watched(stranger, **creation):
            async def watch_another_game():
                await watch(await stranger.sheep(**creation))

            return await until_refused(watch_another_game, "TOO_MANY_STREAMS")

        assert [await watched(api.calling_from(each)) for each in ADDRESSES[:3]] == [4, 4, 0]
        open_seat = await api.CreateGame(token=api.key, sheep={}, seats=[{"open": True}])
        joined = await api.JoinGame(game_id=open_seat.game_id)
        with fails("RESOURCE_EXHAUSTED", "TOO_MANY_STREAMS"):
            await anext(api.WatchGame(game_id=open_seat.game_id, token=joined.token))
        assert await watched(api.calling_from(ADDRESSES[0]), token=api.key) == 8


async def test_strangers_games_leave_half_to_hosts_and_a_finished_one_gives_its_place_back(serving):
    async with serving("--max-games", 16) as api:
        first, second, third = map(api.calling_from, ADDRESSES[:3])
        finished = await first.sheep()
        assert await until_refused(first.sheep, "TOO_MANY_GAMES") == 3
        await finished.move(CONCEDE)
        await first.sheep()
        assert await until_refused(second.sheep, "TOO_MANY_GAMES") == 4
        with fails("RESOURCE_EXHAUSTED", "TOO_MANY_GAMES"):
            await third.sheep()
        for _ in range(8):
            await api.sheep(token=api.key)


async def test_disputes_cannot_fill_the_disk_or_stop_play_at_their_address(serving):
    async def dispute(caller, **creation):
        complaint = {"sequence": 1, "statement": "異" * 2000}
        await (await caller.sheep(**creation)).FileDispute(complaint=complaint)

    async with serving("--max-disk", 16) as api:
        flooder, other = map(api.calling_from, ADDRESSES[:2])
        players = [await flooder.sheep(seed="plays on") for _ in range(5)]
        # A sixteenth of the disk is 1 MiB, and a dispute stores its 6,000 bytes twice.
        assert 60 < await until_refused(lambda: dispute(flooder), "TOO_MUCH_STORED") < 88
        for player in players:
            await player.move()
        await player.SubmitCommand(command=CONCEDE)
        await dispute(other)
        await dispute(flooder, token=api.key)


async def test_a_share_of_games_outlasts_a_restart_and_comes_back_whoever_ends_a_game(serving):
    async with serving("--max-games", 16) as api:
        first = api.calling_from(ADDRESSES[0])
        joined = await first.CreateGame(sheep={}, seats=[{"open": True}])
        assert await until_refused(first.sheep, "TOO_MANY_GAMES") == 3
    async with serving("--max-games", 16) as api:
        first, second = map(api.calling_from, ADDRESSES[:2])
        assert await until_refused(first.sheep, "TOO_MANY_GAMES") == 0
        await (await second.sit(joined, 0)).move(CONCEDE)
        assert await until_refused(first.sheep, "TOO_MANY_GAMES") == 1


async def test_shares_hold_from_the_first_call_after_a_start(any_site):
    async with any_site.running(games=16) as api:
        assert await until_refused(api.sheep, "TOO_MANY_GAMES") == 4
    with fails("RESOURCE_EXHAUSTED", "TOO_MANY_GAMES"):
        await (await any_site.start(games=16)).sheep()


async def test_shares_hold_while_a_new_node_builds_its_read_models(site):
    async with site.running(games=16) as api:
        assert await until_refused(api.sheep, "TOO_MANY_GAMES") == 4
    (site.data / "gyoji.sqlite.index").unlink()
    with fails("RESOURCE_EXHAUSTED", "TOO_MANY_GAMES"):
        await (await site.start(games=16)).sheep()


async def test_a_game_among_bots_ends_when_its_stranger_has_no_room_left(site):
    async def outcome():
        return (await api.GetGame(game_id=created.game_id)).game.outcome.reason

    api = await site.start(disk_mib=1600)
    created = await api.CreateGame(
        animals={}, seats=[{"bot": "random", "deck": {"name": "ocean"}}] * 2
    )
    api.node.room.add_bytes(
        api.node.games.held[created.game_id].head.payer, 200 << 20, is_play=True
    )
    assert await eventually(outcome) == "CONCEDED"


async def test_games_that_are_asked_for_at_once_keep_to_the_share(any_site):
    api = await any_site.start(games=64)
    made = await asyncio.gather(*(api.sheep() for _ in range(40)), return_exceptions=True)
    assert sum(not isinstance(each, Exception) for each in made) == 16


async def test_a_share_of_the_disk_comes_back_only_when_its_games_are_erased(any_site):
    async def dispute():
        games.append(player := await api.sheep())
        await player.FileDispute(complaint={"sequence": 1, "statement": "異" * 2000})

    games = []
    async with any_site.running(disk_mib=1000) as api:
        for _ in range(100):  # 1.2 MB, which is over a sixteenth of the disk below.
            await dispute()
    api = await any_site.start(disk_mib=16)
    with mock.patch.object(api.node.store.database, "size", return_value=(0, None)):
        await api.node.room.measure()
    await api.node.room.count()
    assert await until_refused(api.sheep, "TOO_MUCH_STORED") == 0
    await games[-1].at(api).move()
    erasing = ("store", "erase", "--yes", "--unfinished", "--data", any_site.data)
    erased = await asyncio.to_thread(gyoji, *erasing, *(game.game_id for game in games[:50]))
    assert erased.status == 0
    await api.node.room.count()
    await dispute()


async def test_play_has_a_second_part_of_the_disk_and_no_more(site):
    room = (await site.start(disk_mib=1600)).node.room
    for mebibytes in (199, 2):  # Whoever has any room left may overdraw it once.
        room.add_bytes(1, mebibytes * 2**20, is_play=True)
    with pytest.raises(ApiError, match="TOO_MUCH_STORED"):
        room.add_bytes(1, 1, is_play=True)


async def test_one_address_leaves_room_for_the_packs_of_others(serving):
    async def send(caller, number):
        beast = f"kind: animal, diet: omnivore, health: 1, fact: {{en: {'x' * 400}}}"
        cards = (f"- {{id: b{n}, name: {{en: Beast {number} {n}}}, {beast}}}" for n in range(500))
        text = "\n".join(["cards:", *cards])
        await caller.PutPack(pack={"kind": "animals", "text": text})

    numbers = count()
    async with serving("--max-anonymous-packs", 4) as api:
        first = api.calling_from(ADDRESSES[0])
        # Its part is 1 MiB, and each pack has over 200 kB of facts.
        assert 0 < await until_refused(lambda: send(first, next(numbers)), "TOO_MANY_PACKS") < 7
    async with serving("--max-anonymous-packs", 4) as api:
        first, second = map(api.calling_from, ADDRESSES[:2])
        await send(second, next(numbers))
        await send(first, 0)
        with fails("RESOURCE_EXHAUSTED", "TOO_MANY_PACKS"):
            await send(first, next(numbers))


async def test_a_pack_that_is_already_stored_is_accepted_when_no_other_is(site, monkeypatch):
    api = await site.start(disk_mib=1000)
    stored, new = ({"kind": "animals", "text": PACK.format(attack=n)} for n in (1, 2))
    name = (await api.PutPack(pack=stored)).hash
    monkeypatch.setattr(api.node.store.database, "size", lambda: (500 * 2**20, None))
    await api.node.room.measure()
    with fails("RESOURCE_EXHAUSTED", "TOO_MUCH_STORED"):
        await api.PutPack(pack=new)
    assert (await api.PutPack(pack=stored)).hash == name


async def test_strangers_stop_at_half_of_the_disk(any_site, monkeypatch):
    api = await any_site.start(disk_mib=1000)
    player, database = await api.sheep(), api.node.store.database
    assert database.size()[0] > 0
    monkeypatch.setattr(database, "size", lambda: (500 * 2**20, None))
    await api.node.room.measure()
    for call in (api.sheep(), player.FileDispute(complaint={"sequence": 1, "statement": "Why?"})):
        with fails("RESOURCE_EXHAUSTED", "TOO_MUCH_STORED"):
            await call
    await player.move()
    await (await api.sheep(token=any_site.host())).move()


async def test_the_last_tenth_of_the_disk_is_for_hosts_games(site, monkeypatch):
    api = await site.start(disk_mib=1000)
    stranger, guest = await api.sheep(), await api.sheep(token=site.host())
    monkeypatch.setattr(api.node.store.database, "size", lambda: (900 * 2**20, None))
    await api.node.room.measure()
    with fails("RESOURCE_EXHAUSTED", "TOO_MUCH_STORED"):
        await stranger.move()
    await guest.move()


async def test_replays_that_are_not_read_keep_nobody_from_joining_or_judging(serving):
    async with serving("--require-key", options=raw.SMALL_WINDOW) as api, AsyncExitStack() as stack:
        ann, _ = await api.animals(token=api.key)
        await ann.move(CONCEDE)
        record = b"".join([part.chunk async for part in ann.ExportRecord()])
        for _ in range(40):
            unread = api.calling_from(ADDRESSES[0]).ReplayRecord(record=record)
            await anext(await stack.enter_async_context(aclosing(unread)))
        created = await api.CreateGame(token=api.key, animals={})
        await api.calling_from(ADDRESSES[0]).sit(created, 0, deck=LIST)
        assert (await ann.as_(api.server.grant("judge", "Kimura")).ListCommits()).commits


async def test_a_bots_move_goes_before_a_queue_of_hints(serving):
    async with serving("--thinking-bots", 1) as api:
        asker = await api.calling_from(ADDRESSES[0]).sheep(policy={"allow_hints": True})
        hints = [asyncio.create_task(asker.GetHint(bot="search")) for _ in range(32)]
        await asyncio.wait(hints, return_when=asyncio.FIRST_COMPLETED)
        other = api.calling_from(ADDRESSES[1])
        created = await other.CreateGame(animals={}, seats=[{"bot": "random"}, {}])
        person = await other.sit(created, 1, deck={"name": "ocean"})
        [update] = await take(person.WatchGame(after_version=2), 1)
        assert update.game.waiting_for == [1]
        assert sum(hint.done() for hint in hints) < 16
        for hint in hints:
            hint.cancel()


async def test_games_among_bots_that_wait_for_room_are_not_loaded(site, monkeypatch):
    go_on, think = asyncio.Event(), BotWorkers.think

    async def think_later(*given):
        await go_on.wait()
        return await think(*given)

    monkeypatch.setattr(BotWorkers, "think", think_later)
    api = await site.start(cached_games=1)
    for _ in range(24):
        await api.CreateGame(sheep={}, seats=[{"bot": "random"}])
    for _ in range(3):
        await site.wait(10)
        await api.node.deadlines.attend()
    loads, load = [], api.node.store.games.load
    monkeypatch.setattr(api.node.store.games, "load", lambda *a: loads.append(a) or load(*a))
    for _ in range(3):
        await site.wait(10)
        await api.node.deadlines.attend()
    assert (len(api.node.bot_seats._playing), loads) == (16, [])
    go_on.set()

    async def all_have_ended():
        await site.wait(10)
        await api.node.deadlines.attend()
        return not api.node.read_models.index.unfinished_games

    await eventually(all_have_ended)
