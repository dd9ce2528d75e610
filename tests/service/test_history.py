"""Past versions, pages, and the two streams."""

import asyncio
import threading

from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED
from gyoji.api.v1.game_service_pb2 import PlayRequest
from tests.service.api import CONCEDE, KEEP_HAND, fails, request_for, take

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


class PlayStream:
    def __init__(self, player, after_version, **watch):
        self._player = player
        self._outbox = asyncio.Queue()
        watch |= {"game_id": player.game_id, "after_version": after_version}
        self._outbox.put_nowait(PlayRequest(watch=watch))
        self.responses = player.api.Play(self._requests(), token=player.token)

    def send(self, **fields):
        submit = request_for("SubmitCommand", game_id=self._player.game_id, **fields)
        self._outbox.put_nowait(PlayRequest(submit=submit))

    async def _requests(self):
        while True:
            yield await self._outbox.get()


async def test_a_play_stream_sends_each_version_once_and_its_own_as_answers(api):
    me, other = await api.animals()
    stream = PlayStream(me, after_version=3)
    await other.move(KEEP_HAND)
    stream.send(request_id="mine", expected_version=3, command=KEEP_HAND)
    theirs, mine = await take(stream.responses, 2)
    await other.move(CONCEDE)
    [last] = await take(stream.responses, 1)
    assert [(r.game.version, r.request_id) for r in (theirs, mine, last)] == [
        (4, ""),
        (5, "mine"),
        (6, ""),
    ]
    unary = await me.SubmitCommand(request_id="mine", expected_version=3, command=KEEP_HAND)
    assert (unary.game, unary.events, unary.receipt) == (mine.game, mine.events, mine.receipt)


async def test_moves_sent_ahead_on_a_play_stream_are_answered_in_order(api):
    me, _ = await api.animals()
    stream = PlayStream(me, after_version=2)
    stream.send(request_id="keep", expected_version=3, command=KEEP_HAND)
    stream.send(request_id="offer", expected_version=4, command={"offer_draw": {}})
    stream.send(request_id="leave", expected_version=5, command=CONCEDE)
    answers = [(r.game.version, r.request_id) for r in await take(stream.responses, 4)]
    assert answers == [(3, ""), (4, "keep"), (5, "offer"), (6, "leave")]


async def test_a_move_whose_play_stream_ends_while_it_is_written_is_made_and_seen(
    site, monkeypatch
):
    api = await site.start()
    player, store = await api.sheep(), api.node.store
    writing, go_on, append = threading.Event(), threading.Event(), store.append

    def slowly(rows):
        writing.set()
        go_on.wait(60)
        append(rows)

    monkeypatch.setattr(store, "append", slowly)
    stream = PlayStream(player, after_version=2)
    stream.send(command=CONCEDE)
    reading = asyncio.create_task(take(stream.responses, 1))
    await asyncio.to_thread(writing.wait, 60)
    reading.cancel()
    await asyncio.wait([reading])
    go_on.set()
    # Nothing follows the log in this node, so only the move itself can wake the watcher.
    [update] = await take(player.WatchGame(after_version=2), 1)
    assert update.game.outcome.reason == "CONCEDED"


async def test_a_refused_move_does_not_end_a_play_stream(api):
    player = await api.sheep()
    stream = PlayStream(player, after_version=2)
    stream.send(request_id="bad", expected_version=9, command=KEEP_HAND)
    stream.send(request_id="good", command=CONCEDE)
    [bad] = await take(stream.responses, 1, "problem")
    [good] = await take(stream.responses, 1)
    assert (bad.request_id, bad.code, bad.problem.reason) == ("bad", 10, "STALE_VERSION")
    assert (good.request_id, good.code, good.game.version) == ("good", 0, 3)


async def test_a_spectator_cannot_move_on_a_play_stream(api):
    player = await api.sheep()
    stream = PlayStream(player.as_(""), after_version=2)
    stream.send(command=CONCEDE)
    [answer] = await take(stream.responses, 1, "problem")
    assert answer.problem.reason == "TOKEN_NEEDED"


async def test_a_play_stream_must_begin_by_naming_its_game(api):
    with fails("INVALID_ARGUMENT"):
        await anext(api.Play(iter([PlayRequest(submit={})])))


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
