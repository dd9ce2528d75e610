"""Past versions, pages, and watching."""

import asyncio

from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED
from tests.service.api import fails, take

FAR_FROM_OVER = {"animals": {"players": [{"deck_size": 60}, {"deck_size": 60}]}}


async def pass_turns(players, count):
    for turn in range(count):
        await players[turn % 2].move({"animals": {"end_turn": {}}})


async def test_a_past_version_is_what_the_seat_saw_then(api):
    player = await api.sheep()
    seen = [await player.game()]
    while seen[-1].status != GAME_STATUS_FINISHED:
        seen.append((await player.move()).game)
    assert [await player.game(at_version=game.version) for game in seen] == seen
    with fails("OUT_OF_RANGE"):
        await player.game(at_version=seen[-1].version + 1)


async def test_pages_of_any_size_add_up_to_the_whole_history(api):
    player = await api.sheep()
    await player.finish()
    whole = await player.events()
    for size, after in ((1, 0), (3, 0), (len(whole), 0), (2, 2)):
        events, token = [], None
        while token != "":
            page = await player.ListEvents(page_size=size, after_version=after, page_token=token)
            assert 0 < len(page.events) <= size
            events, token = [*events, *page.events], page.next_page_token
        assert events == [event for event in whole if event.version > after]


async def test_a_page_token_works_only_for_its_own_list(api):
    player, other = await api.sheep(), await api.sheep()
    token = (await other.ListEvents(page_size=1)).next_page_token
    for bad in (token, "garbage", "ページ", token[:-2]):
        with fails("INVALID_ARGUMENT", "BAD_PAGE_TOKEN"):
            await player.ListEvents(page_token=bad)


async def test_a_watcher_gets_every_version_once_wherever_it_starts(api):
    players = await api.animals(position=FAR_FROM_OVER)
    await pass_turns(players, 40)
    streams = {after: players[0].WatchGame(after_version=after) for after in (0, 7, 42, 43)}
    *watched, _ = await asyncio.gather(
        *(take(stream, 53 - after) for after, stream in streams.items()), pass_turns(players, 10)
    )
    history = await players[0].events()
    for after, updates in zip(streams, watched, strict=True):
        assert [update.game.version for update in updates] == list(range(after + 1, 54))
        assert [e for u in updates for e in u.events] == [e for e in history if e.version > after]
        assert updates[0].game == await players[0].game(at_version=after + 1)
        assert all(update.receipt.version == update.game.version for update in updates)


async def test_a_stream_with_nothing_to_send_begins_with_a_heartbeat(api):
    player = await api.sheep()
    first = await anext(player.WatchGame(after_version=2))
    assert first.HasField("heartbeat")
    assert not first.HasField("game")
    with fails("OUT_OF_RANGE"):
        await anext(player.WatchGame(after_version=3))


async def test_a_record_file_is_replayed_and_explained_as_its_game_is(api):
    player = await api.sheep()
    final = await player.finish()
    record, seat = await player.record(), {"seat": 0}
    versions = [version async for version in api.ReplayRecord(record=record, perspective=seat)]
    assert versions[-1].game == final
    assert [event for version in versions for event in version.events] == await player.events()
    from_file = await api.ExplainEvent(record=record, sequence=5, perspective=seat)
    assert from_file == await player.ExplainEvent(sequence=5)
    for bad in ({"record": record[:-1]}, {"record": record, "perspective": {"seat": 1}}):
        with fails("INVALID_ARGUMENT"):
            await anext(api.ReplayRecord(**bad))
