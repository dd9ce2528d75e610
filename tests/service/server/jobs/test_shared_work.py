"""What many callers ask for is made once, and what callers leave behind has a limit."""

import asyncio
from contextlib import AsyncExitStack, suppress

import pytest

from gyoji.store.v1.store_pb2 import StoredPack
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.viewer import SPECTATOR, Viewer
from gyoji_service.server.errors import ApiError
from gyoji_service.server.jobs import timelines
from gyoji_service.server.jobs.shared import Parts, SharedResults
from gyoji_service.server.shares import Party, Standing
from gyoji_service.store import open_store
from gyoji_service.store.rows import Row
from tests.benchmarks.hosting import peak_megabytes
from tests.service.api import CONCEDE, Failure, connect, fails
from tests.service.server.calls.test_catalog import PACK
from tests.service.server.transport import raw
from tests.support.replays import timeline
from tests.support.servers import ServerProcess


@pytest.mark.slow
async def test_unread_exports_share_one_record_and_anonymous_packs_have_a_quota(tmp_path):
    first, second = raw.wordy_pack("a", 800), raw.wordy_pack("b", 800)
    with ServerProcess(tmp_path / "data", "--max-anonymous-packs", 1) as server:
        async with connect(server.address) as api, AsyncExitStack() as stack:
            packs = [(await api.PutPack(pack=first)).hash]
            with fails("RESOURCE_EXHAUSTED", "TOO_MANY_PACKS"):
                await api.PutPack(pack=second)
            packs.append((await api.PutPack(pack=second, token=server.grant("host", "club"))).hash)
            player, _ = await api.animals(packs=packs)
            await player.move(CONCEDE)
            record = await player.record()
            assert len(record) > raw.MIB
            assert verify_record(record).sound

            before = peak_megabytes(server.process.pid)
            slow = await stack.enter_async_context(connect(server.address, None, raw.SMALL_WINDOW))
            exports = [player.at(slow).ExportRecord() for _ in range(300)]
            for export in exports:
                stack.push_async_callback(export.aclose)
            starts = await asyncio.gather(*map(anext, exports))
            assert peak_megabytes(server.process.pid) - before < 100  # A copy each is over 300.
            assert b"".join([starts[0].chunk] + [p.chunk async for p in exports[0]]) == record


async def test_the_quota_is_the_stores_and_counts_what_format_2_let_in(any_site):
    async def put(api, attack):
        with suppress(Failure):
            pack = {"kind": "animals", "text": PACK.format(attack=attack)}
            return (await api.PutPack(pack=pack)).hash

    with open_store(any_site.data, any_site.db) as store:
        store.keys()
        for version, room_left in enumerate((9, 5), 1):  # In the least that a pack counts as.
            total = StoredPack(anonymous_bytes=2**20 - room_left * 4096)
            store.log.append([Row("quota:anonymous-packs", version, total)])
    async with any_site.running(anonymous_pack_mib=1) as api:
        await api.node.room.count()
        names = await asyncio.gather(*(put(api, attack) for attack in range(1, 9)))
    assert sum(map(bool, names)) == 5
    async with any_site.running(anonymous_pack_mib=1) as api:
        assert [await put(api, attack) for attack in range(1, 9)] == names


async def test_each_commit_is_put_into_words_once_however_many_ask(site, monkeypatch):
    api, worded, summarise = await site.start(), [], timelines.summarise
    player = await api.sheep(seed="words")

    def counting(match, commit, *others):
        worded.append(commit.version)
        return summarise(match, commit, *others)

    async def listed(caller, **asking):
        page, commits = await caller.ListCommits(page_size=2, **asking), []
        while commits.extend(page.commits) or page.next_page_token:
            page = await caller.ListCommits(page_size=2, page_token=page.next_page_token, **asking)
        return commits

    def afresh(viewer, language="en"):
        store = api.node.store
        commits = store.games.commits(player.game_id, 0, len(store.log.rows(player.game_id)))
        return timeline(commits, store.packs.get, viewer, language)

    monkeypatch.setattr(timelines, "summarise", counting)
    for _ in range(3):
        await player.move()
        assert (
            await asyncio.gather(*(listed(player) for _ in range(50))) == [afresh(Viewer(0))] * 50
        )
    assert worded == [1, 2, 3, 4, 5]

    rewind = {"reason": "Again.", "rewind": {"before_version": 4}}
    await player.as_(site.judge()).ApplyRemedy(remedy=rewind)
    assert [commit.undone_by for commit in await listed(player)] == [0, 0, 0, 6, 6, 0]
    await player.move()
    assert await listed(player) == afresh(Viewer(0))
    assert await listed(player.as_("")) == afresh(SPECTATOR) != afresh(Viewer(0))
    assert await listed(player, language="ja") == afresh(Viewer(0), "ja")


async def test_a_timeline_of_history_that_was_taken_back_is_not_continued(site):
    api = await site.start()
    player = await api.sheep()
    await player.move()
    store = api.node.store
    head = store.games.load(player.game_id)
    right = timelines.timeline_to(head, None, store, SPECTATOR, "en")
    for versions in (2, 3, 4):
        lost = timelines.Timeline([b""] * versions, hash=b"another chain's")
        assert timelines.timeline_to(head, lost, store, SPECTATOR, "en") == right


async def test_results_in_use_are_limited_and_unused_ones_make_room():
    results, made = SharedResults(250_000), []

    def using(key, host="club"):
        async def make(known):
            return known or made.append(key) or Parts([bytes(100_000)])

        return results.using(Party(host, Standing.OFFICIAL), key, make)

    async with using("a"):
        async with using("b", "league"), using("a"):
            with pytest.raises(ApiError, match="TOO_BUSY"):
                await using("c", "school").__aenter__()
        for key in "bcb":
            async with using(key, "league"):
                pass
    assert made == ["a", "b", "c", "c", "b"]
