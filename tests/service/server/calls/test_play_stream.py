"""The play stream: the order of its answers, and what can befall it in the middle of a move."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from gyoji.api.v1.error_pb2 import Tombstone
from gyoji.api.v1.game_service_pb2 import PlayRequest
from gyoji.store.v1.store_pb2 import StoredTombstone
from tests.service.api import CONCEDE, KEEP_HAND, eventually, fails, request_for, take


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

    def finish_sending(self):
        self._outbox.put_nowait(None)

    async def _requests(self):
        while request := await self._outbox.get():
            yield request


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


async def test_a_caller_who_has_finished_sending_gets_every_answer_and_then_the_end(api):
    me, _ = await api.animals()
    stream = PlayStream(me, after_version=3)
    stream.send(request_id="keep", expected_version=3, command=KEEP_HAND)
    stream.send(request_id="stale", expected_version=3, command=KEEP_HAND)
    stream.send(request_id="leave", command=CONCEDE)
    stream.finish_sending()
    async with asyncio.timeout(60):
        answers = [(r.request_id, r.game.version) async for r in stream.responses if r.request_id]
    assert answers == [("keep", 4), ("stale", 0), ("leave", 5)]


async def test_a_caller_who_reads_no_answers_makes_no_further_move(site):
    me, other = await (await site.start()).animals()
    stream = PlayStream(me, after_version=3)
    stream.send(expected_version=3, command=KEEP_HAND)
    stream.send(command=CONCEDE)
    await take(stream.responses, 1)
    await other.move(KEEP_HAND)
    assert (await other.game()).version == 5
    assert [r.game.version for r in await take(stream.responses, 2)] == [5, 6]


class MidMove:
    """A play stream whose first move is stuck in the database, with a concession sent behind it."""

    async def begin(self, api, monkeypatch):
        self.node = api.node
        self.me, self.other = await api.animals()
        writing, self.go_on, append = (
            threading.Event(),
            threading.Event(),
            api.node.store.log.append,
        )

        def slowly(rows, removal=None):
            if not removal:
                writing.set()
                self.go_on.wait(60)
            append(rows, removal)

        monkeypatch.setattr(api.node.store.log, "append", slowly)
        self.stream = PlayStream(self.me, after_version=3)
        self.stream.send(request_id="stuck", expected_version=3, command=KEEP_HAND)
        self.stream.send(command=CONCEDE)
        self.answer = asyncio.create_task(take(self.stream.responses, 1, "receipt"))
        await asyncio.to_thread(writing.wait, 60)

    async def ends_at(self, version):
        """The move gets through, the concession does not, and nothing of the stream is left."""
        self.go_on.set()
        cached = self.node.games.held[self.me.game_id]

        async def is_over():
            tasks = (task.get_coro().__qualname__ for task in asyncio.all_tasks())
            return not any(name.startswith(("Committer.", "Inbox.")) for name in tasks)

        await eventually(is_over)
        # Nothing follows the log in this node, so only the move itself can have put it here.
        assert len(cached.hashes) == len(self.node.store.log.rows(cached.game_id)) == version
        assert not cached.listeners


@pytest.fixture
async def mid_move(site, monkeypatch):
    await (stuck := MidMove()).begin(await site.start(), monkeypatch)
    yield stuck
    stuck.go_on.set()


async def test_a_move_is_made_though_its_caller_leaves(mid_move):
    mid_move.answer.cancel()
    await asyncio.wait([mid_move.answer])
    await mid_move.ends_at(4)


async def test_a_move_is_made_though_its_node_drains(mid_move):
    mid_move.node.streams.drain()
    mid_move.go_on.set()
    with fails("UNAVAILABLE", "SHUTTING_DOWN"):
        await mid_move.answer
    await mid_move.ends_at(4)


async def test_a_token_that_is_reissued_in_mid_move_makes_no_later_move(site, mid_move):
    judge = mid_move.me.as_(site.judge())
    reissue = asyncio.create_task(judge.ReissueToken(seat=0))
    lock = mid_move.node.games.held[judge.game_id].lock

    async def is_queued():
        return lock._waiters

    await eventually(is_queued)
    mid_move.go_on.set()
    await reissue
    with fails("UNAUTHENTICATED"):
        await mid_move.answer
        await take(mid_move.stream.responses, 1)
    await mid_move.ends_at(5)


async def test_a_move_is_not_made_on_a_version_that_is_lost_meanwhile(site, mid_move):
    with closing(sqlite3.connect(site.data / "gyoji.sqlite")) as log, log:
        lost = "DELETE FROM stored_events WHERE originator_id = ? AND originator_version = 3"
        log.execute(lost, [mid_move.me.game_id])
    mid_move.go_on.set()
    with fails("ABORTED", "ROLLED_BACK"):
        await mid_move.answer
    await mid_move.ends_at(2)


async def test_a_move_does_not_bring_back_a_game_that_is_erased_meanwhile(mid_move):
    store, game_id = mid_move.node.store, mid_move.me.game_id
    stone = StoredTombstone(tombstone=Tombstone(game_id=game_id, version=3))
    store.log.erase(stone, [], store.games.links(game_id)[-1].hash)
    mid_move.go_on.set()
    with fails("NOT_FOUND", "GAME_ERASED"):
        await mid_move.answer
    assert store.log.last_row(game_id).originator_version == 1
