"""Pages, reviews and positions: who may have them, and that a position can be played on."""

import threading

import pytest

from gyoji_service.server.calls import reviewing
from tests.service.api import CONCEDE, END_TURN, KEEP_HAND, fails
from tests.support.replays import data_in, frames_in

ALL = {"perspective": {"all": True}}


async def page_of(stream):
    return b"".join([part.chunk async for part in stream])


async def test_nothing_that_needs_the_record_is_given_before_its_release(api):
    ann, bob = await api.animals(policy={"hold_record": True})
    await ann.move(KEEP_HAND)
    await bob.move(CONCEDE)
    for ask in (
        ann.ReviewGame,
        lambda: ann.ReviewMove(version=4),
        lambda: ann.GetPosition(version=4),
        lambda: page_of(ann.ExportPage(**ALL)),
        lambda: page_of(ann.ExportPage(perspective={"seat": 1})),
    ):
        with fails("PERMISSION_DENIED", "RECORD_NOT_RELEASED"):
            await ask()
    for viewer, place in ((ann, "0"), (bob, "1"), (ann.as_(""), "spectator")):
        html = await page_of(viewer.ExportPage())
        assert (list(frames_in(html)), data_in(html).record) == (
            [(place, "en"), (place, "ja")],
            b"",
        )


async def test_a_page_holds_what_its_place_sees_and_not_what_its_maker_may_read(site):
    api = await site.start()
    ann, bob = await api.animals()
    await bob.FileDispute(complaint={"statement": "I hold four orcas.", "sequence": 1})
    judge = ann.as_(site.judge())
    assert "four orcas" in str(await judge.ListDisputes())
    frames = frames_in(await page_of(judge.ExportPage()))
    assert (len(frames["spectator", "en"].disputes), "four orcas" in str(frames)) == (1, False)
    assert "four orcas" in str(frames_in(await page_of(bob.ExportPage())))


async def test_a_strangers_pages_read_the_game_once_and_within_their_share_of_jobs(
    site, monkeypatch
):
    api = await site.start()
    threads, record_file = [], reviewing.record_file

    def noted(*arguments):
        threads.append(threading.current_thread().name.partition("_")[0])
        return record_file(*arguments)

    monkeypatch.setattr(reviewing, "record_file", noted)
    stranger = (ann := await api.sheep()).as_("")
    [page] = {await page_of(stranger.ExportPage()) for _ in range(3)}
    assert threads == ["gyoji-jobs"]
    await ann.move(CONCEDE)
    assert await page_of(stranger.ExportPage()) != page


async def test_a_record_file_gives_what_its_stored_game_gives(api):
    ann = await api.sheep(seed="reviewed")
    await ann.finish()
    record = await ann.record()
    assert await page_of(api.ExportPage(record=record)) == await page_of(ann.ExportPage(**ALL))
    assert await api.ReviewGame(record=record) == await ann.ReviewGame()
    assert await api.ReviewMove(record=record, version=3) == await ann.ReviewMove(version=3)
    assert await api.GetPosition(record=record, version=2) == await ann.GetPosition(version=2)
    with fails("INVALID_ARGUMENT"):
        await api.ReviewGame(record=record[:-99])


@pytest.mark.parametrize("version", [3, 4, 5, 6])
async def test_a_game_goes_on_from_any_version_in_play_with_the_same_table(api, version):
    seats = await api.animals(seed="from here")
    for seat in seats:
        await seat.move(KEEP_HAND)
    await seats[(await seats[0].game()).waiting_for[0]].move(END_TURN)
    await seats[0].move(CONCEDE)
    found = await seats[0].GetPosition(version=version)
    assert not found.packs
    for old, new in zip(seats, await api.animals(position=found.position), strict=True):
        then, now = await old.game(at_version=version), await new.game()
        assert (now.view, now.legal_actions) == (then.view, then.legal_actions)


@pytest.mark.parametrize("version", [0, 1, 3, 4])
async def test_there_is_no_position_before_the_deal_or_after_the_end(api, version):
    await (ann := await api.sheep()).move(CONCEDE)
    with fails("INVALID_ARGUMENT"):
        await ann.GetPosition(version=version)
