"""More than two players on a server (G7): deadlines, the lobby and a host's feed."""

import pytest

from gyoji.api.v1.envelopes_pb2 import Options
from gyoji.api.v1.game_pb2 import GAME_STATUS_RUNNING
from gyoji.api.v1.lobby_service_pb2 import FeedKind
from gyoji_domain.engine.codec.envelopes import wrap
from tests.service.api import CONCEDE, Seat, fails, take
from tests.service.server.calls.test_hosts import is_sound

MINUTE = {"bank": {"seconds": 60}}


@pytest.fixture
def four(eights):
    return wrap(Options(), eights.messages.Options(players=4)).other


async def news_up_to(api, key, last):
    news, feed = [], api.WatchFeed(token=key)
    while not news or news[-1][0] != last:
        [message] = await take(feed, 1, "item")
        item, kind = message.item, FeedKind.Name(message.item.kind).removeprefix("FEED_KIND_")
        if kind not in ("JOINED", "WAITING_CHANGED"):
            out = [number for number, seat in enumerate(item.game.seats) if seat.out]
            news.append((kind, item.seat if item.HasField("seat") else None, out))
    await feed.aclose()
    return news


async def test_the_catalog_gives_each_games_range(site, four):
    api = await site.start()
    kinds = (await api.ListGameKinds()).kinds
    assert {k.id: (k.min_seats, k.seats, k.max_seats, k.seats_option) for k in kinds} == {
        "sheep": (1, 1, 1, ""),
        "animals": (2, 2, 2, ""),
        "eights": (2, 2, 6, "players"),
    }
    assert len((await api.CreateGame(other=four)).invites) == 4
    with fails("INVALID_ARGUMENT") as refusal:
        await api.CreateGame(other=four, seats=[{}] * 5)
    assert "option `players`" in refusal.value.problem.message


async def test_clocks_put_seats_out_one_by_one_across_a_restart(site, four):
    async with site.running() as api:
        created = await api.CreateGame(token=(key := site.host()), other=four, clock=MINUTE)
        players = [await api.sit(created, seat) for seat in range(4)]
        await site.wait(60)
        # Seat 0's time is up, and the server first hears of it through these two.
        conceded = (await players[2].move(CONCEDE)).game
        assert ([s.out for s in conceded.seats], conceded.waiting_for) == ([1, 0, 1, 0], [1])
        with fails("FAILED_PRECONDITION", "SEAT_OUT"):
            await players[0].move(CONCEDE)
        judge = players[0].as_(site.judge())
        rewind = {"reason": "A slip.", "rewind": {"before_version": conceded.version}}
        await judge.ApplyRemedy(remedy=rewind)
    api = await site.start()
    for _ in range(2):
        await site.wait(60)
        await api.node.deadlines.attend()
    outcome = (await players[3].at(api).game()).outcome
    assert (outcome.reason, outcome.winners, outcome.places) == ("TIMED_OUT", [3], [4, 3, 2, 1])
    assert await news_up_to(api, key, "ENDED") == [
        ("STARTED", None, []),
        ("SEAT_OUT", 0, [0]),
        ("SEAT_OUT", 2, [0, 2]),
        ("REWOUND", None, [0]),
        ("SEAT_BACK", 2, [0]),
        ("SEAT_OUT", 1, [0, 1]),
        ("ENDED", None, [0, 1]),
    ]
    assert await is_sound(api, players[0].at(api))


async def test_those_who_came_play_without_those_who_did_not(site, four):
    api, key = await site.start(), site.host()
    policy = {"forfeit_no_shows": True, "listed": True, "hold_record": True}
    created = await api.CreateGame(
        token=key, other=four, seats=[{"open": True}], policy=policy, expires_after={"seconds": 10}
    )
    ben, dee = [await api.sit(created, seat, entropy=f"dice {seat}") for seat in (1, 3)]
    await site.wait(10)
    with fails("FAILED_PRECONDITION", "TOO_LATE"):
        await api.sit(created, 2)
    game = await ben.game()
    assert (game.status, game.waiting_for) == (GAME_STATUS_RUNNING, [1])
    assert [(seat.taken, seat.out) for seat in game.seats] == [(False, True), (True, False)] * 2
    for invite in (created.invites[2], ""):
        with fails("FAILED_PRECONDITION"):
            await api.JoinGame(game_id=created.game_id, invite=invite)
    host, judge = Seat(api, created.game_id, key), Seat(api, created.game_id, site.judge())
    with fails("FAILED_PRECONDITION", "SEAT_OUT"):
        await host.ReissueInvite(seat=2)
    with fails("INVALID_ARGUMENT", "BAD_REWIND"):
        await judge.ApplyRemedy(remedy={"reason": "Late.", "rewind": {"before_version": 4}})
    [listed] = (await api.ListGames(status=GAME_STATUS_RUNNING)).games
    assert [seat.out for seat in listed.seats] == [True, False] * 2
    await ben.move()
    assert (await dee.move(CONCEDE)).game.outcome.places == [3, 1, 3, 2]
    await host.ReleaseRecord()
    news = [kind for kind, *_ in await news_up_to(api, key, "RELEASED")]
    assert news == ["SEAT_OUT", "SEAT_OUT", "STARTED", "ENDED", "RELEASED"]
    assert await is_sound(api, ben, created.receipt)


async def test_one_who_comes_alone_wins_without_a_deal(site, four):
    api = await site.start()
    created = await api.CreateGame(
        other=four, policy={"forfeit_no_shows": True}, expires_after={"seconds": 10}
    )
    cal = await api.sit(created, 2)
    await site.wait(10)
    await api.node.deadlines.attend()
    game = await cal.game()
    assert (game.outcome.reason, game.outcome.winners, game.record_released) == ("NO_SHOW", [2], 0)


async def test_anyone_can_take_the_seat_of_a_no_show_in_a_rematch(site, four):
    api = await site.start()
    created = await api.CreateGame(
        other=four, policy={"forfeit_no_shows": True}, expires_after={"seconds": 10}
    )
    came = [await api.sit(created, seat) for seat in (0, 1, 3)]
    await site.wait(10)
    await api.node.deadlines.attend()
    for seat in came[1:]:
        await seat.move(CONCEDE)
    for seat in came:
        rematch = (await seat.CreateRematch()).rematch
        await api.JoinGame(game_id=rematch.game.game_id, invite=rematch.invite)
    assert [seat.open for seat in rematch.game.seats] == [False, False, True, False]
    joined = await api.JoinGame(game_id=rematch.game.game_id)
    assert (joined.seat, joined.game.status) == (2, GAME_STATUS_RUNNING)
