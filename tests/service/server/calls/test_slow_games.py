"""What a host of slow games asks: who must act, and what is new."""

import asyncio
import random
from contextlib import suppress
from unittest.mock import patch

import pytest

from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING
from gyoji.api.v1.lobby_service_pb2 import FeedKind
from gyoji_service.store import snapshot
from gyoji_service.store.read_models import projection
from tests.service.api import CONCEDE, END_TURN, KEEP_HAND, Failure, eventually, fails, take
from tests.service.server.calls.test_hosts import CLOCK, HELD, TABLE
from tests.service.server.calls.test_lobby import LISTED, found
from tests.service.server.calls.test_offers import ACCEPT, DECLINE, DRAW, TAKEBACK

IDS = ["u0", "u1", "u2"]
SEATS = [{"player_id": player} for player in IDS]
LONG = {"seconds": 30}


async def three_at_eights(api, eights, **creation):
    options = eights.messages.Options(players=3)
    other = {
        "type_url": "type.googleapis.com/eights.v1.Options",
        "value": options.SerializeToString(),
    }
    created = await api.CreateGame(other=other, seats=SEATS, seed="slow", **creation)
    return [await api.sit(created, seat) for seat in range(3)]


class Feed:
    def __init__(self, api, token):
        self.api, self.token, self.cursor = api, token, ""

    async def poll(self, **fields):
        return (await self.api.PollFeed(token=self.token, after_cursor=self.cursor, **fields)).items

    async def news(self):
        items = await self.poll()
        self.cursor = items[-1].cursor if items else self.cursor
        return [
            FeedKind.Name(item.kind)[10:] + f" {item.seat}" * item.HasField("seat")
            for item in items
        ]


async def test_the_feed_tells_of_offers_takebacks_and_remedies(site):
    api = await site.start()
    feed = Feed(api, site.host())
    first, second = await api.animals(token=feed.token, position=TABLE)
    judge = first.as_(site.judge())
    await judge.OpenGame()
    await feed.news()
    await second.move(DRAW)
    assert (await feed.poll())[0].game.offer.waiting_for == [0]
    await first.move(DECLINE)
    assert await feed.news() == ["OFFERED 1", "OFFER_DECLINED 0"]
    await second.move(DRAW)
    await first.move(END_TURN)
    assert await feed.news() == ["OFFERED 1", "OFFER_LAPSED", "WAITING_CHANGED"]
    await first.move(TAKEBACK)
    await second.move(ACCEPT)
    assert await feed.news() == ["OFFERED 0", "OFFER_ACCEPTED 1", "TAKEN_BACK", "WAITING_CHANGED"]
    moved = (await first.move(END_TURN)).game.version
    await judge.ApplyRemedy(remedy={"reason": "So.", "rewind": {"before_version": moved}})
    assert await feed.news() == ["WAITING_CHANGED", "REWOUND", "WAITING_CHANGED"]
    await first.move(DRAW)
    change = {"animals": {"set_life": {"seat": 1, "life": 7}}}
    await judge.ApplyRemedy(remedy={"reason": "So.", "amend": {"changes": [change]}})
    assert await feed.news() == ["OFFERED 0", "AMENDED", "OFFER_LAPSED"]
    await first.move(DRAW)
    await second.move(ACCEPT)
    assert await feed.news() == ["OFFERED 0", "OFFER_ACCEPTED 1", "ENDED", "RELEASED"]


@pytest.mark.parametrize(("edition", "out"), [(3, ["SEAT_OUT 0"]), (0, [])])
async def test_an_elimination_is_news_unless_an_earlier_release_stored_it(
    eights, site, edition, out
):
    api = await site.start()
    feed = Feed(api, site.host())
    seats = await three_at_eights(api, eights, token=feed.token)
    await feed.news()
    with (
        patch.object(snapshot, "FEED_EDITION", edition),
        patch.object(eights, "eliminated", lambda *_: [0]),
    ):
        await seats[0].move()
    assert await feed.news() == [*out, "WAITING_CHANGED"]


@pytest.mark.parametrize("edition", [3, 0])
async def test_a_list_agrees_with_the_game_whatever_is_done(eights, any_site, edition, monkeypatch):
    monkeypatch.setattr(snapshot, "FEED_EDITION", edition)
    api, chance = await any_site.start(), random.Random(edition)
    club, judge = any_site.host(), any_site.judge()
    waits_for_an_answer = 0
    for _ in range(3):
        seats = await three_at_eights(api, eights, token=club, clock=CLOCK, policy=HELD)
        game, official = await seats[0].game(), seats[0].as_(judge)
        for _ in range(60):
            seat, luck = chance.choice(seats), chance.random()
            with suppress(Failure):
                if luck < 0.1:
                    await official.SwitchClock(paused=luck < 0.03, stop_play=luck < 0.03)
                elif luck < 0.15:
                    rewind = {"before_version": chance.randint(1, game.version)}
                    await official.ApplyRemedy(remedy={"reason": "So.", "rewind": rewind})
                elif luck < 0.17:
                    await seat.move(CONCEDE)
                elif luck < 0.4 and game.waiting_for:
                    await seats[game.waiting_for[0]].move()
                else:
                    await seat.move(chance.choice([DRAW, TAKEBACK, *[ACCEPT] * 4, DECLINE]))
            game = await seats[0].game()
            [listed] = (await api.ListGames(token=club, game_ids=[game.game_id])).games
            for field in ("version", "status", "waiting_for", "offer"):
                assert getattr(listed, field) == getattr(game, field)
            assert listed.HasField("deadline") == bool(game.waiting_for and not game.clock.paused)
            answering = set(game.offer.waiting_for if game.waiting_for else ())
            waits_for_an_answer += bool(answering - set(game.waiting_for))
            for number, player in enumerate(IDS):
                is_found = game.game_id in await found(api, token=club, waiting_for_player=player)
                assert is_found == (number in {*game.waiting_for, *answering})
    assert waits_for_an_answer > 10


async def test_any_filters_give_the_hosts_own_games_that_match_them_all(any_site):
    api, chance = await any_site.start(), random.Random(1)
    club, rival = any_site.host("club"), any_site.host("rival")
    ours, every_id = {}, ["nothing\0", ""]
    for _ in range(30):
        token, player = chance.choice([club, club, rival]), chance.choice(IDS[:2])
        labels = {name: chance.choice("12") for name in "ab"}
        seat = await api.sheep(token=token, seats=[{"player_id": player}], labels=labels)
        status = chance.choice([GAME_STATUS_RUNNING, GAME_STATUS_FINISHED])
        if status == GAME_STATUS_FINISHED:
            await seat.move(CONCEDE)
        every_id.append(seat.game_id)
        if token == club:
            waits = player if status == GAME_STATUS_RUNNING else None
            facts = {"player_id": player, "status": status, "waiting_for_player": waits}
            ours[seat.game_id] = {"kind": "sheep", **facts, **labels}
    choices = {"a": "12", "b": "12", "player_id": IDS[:2], "waiting_for_player": IDS[:2]}
    choices |= {"kind": ["sheep", "sheep", "animals"], "status": [1, 2, 2, 3, 3]}
    for _ in range(100):
        wanted = {name: chance.choice(of) for name, of in choices.items() if chance.random() < 0.3}
        ids = chance.choice([[], chance.sample(every_id, 20)])
        expected = [
            game
            for game in reversed(ours)
            if wanted.items() <= ours[game].items() and game in (ids or every_id)
        ]
        labels = {name: wanted.pop(name) for name in "ab" if name in wanted}
        filters = {"own": True, "labels": labels, "game_ids": ids, "page_size": 3, **wanted}
        seen, token = [], None
        while token != "":
            page = await api.ListGames(token=club, page_token=token, **filters)
            seen, token = seen + [game.game_id for game in page.games], page.next_page_token
        assert seen == expected, filters
    for filters in ({"game_ids": every_id}, {"waiting_for_player": "u0"}):
        with fails("UNAUTHENTICATED"):
            await api.ListGames(**filters)
    with fails("INVALID_ARGUMENT"):
        await api.ListGames(token=club, game_ids=["a"] * 201)


async def test_the_lobby_says_nothing_of_play_and_a_move_with_no_host_writes_nothing(site):
    api = await site.start()
    hosted = await api.animals(token=site.host(), clock=CLOCK, policy=LISTED)
    await hosted[0].move(DRAW)
    first, second = await api.animals(policy=LISTED)
    games = (await api.ListGames()).games
    assert len(games) == 2
    shown = {field.name for game in games for field, _ in game.ListFields()}
    assert not shown & {"waiting_for", "version", "deadline", "offer", "player_ids", "labels"}
    with patch.object(projection, "_columns", wraps=projection._columns) as written:
        await first.move(KEEP_HAND)
        await second.move(DRAW)
        await api.ListGames()
        assert written.call_count == 0
        await second.move(CONCEDE)
        await api.ListGames()
        assert written.call_count == 1


async def waiting(api, feed):
    """A poll that has begun to wait."""

    async def is_counted():
        return api.node.streams.open

    poll = asyncio.create_task(feed.poll(max_wait=LONG))
    await eventually(is_counted)
    return poll


async def test_a_poll_waits_for_its_own_hosts_news_and_gives_what_the_stream_does(any_site):
    api = await any_site.start()
    api.node.start_housekeeping()
    feed = Feed(api, any_site.host())
    assert await feed.poll(max_wait={"nanos": 10**7}) == []
    poll = await waiting(api, feed)
    await api.sheep(token=any_site.host("rival"))
    await api.node.read_models.catch_up()
    await api.sheep(token=feed.token)
    assert await poll == [m.item for m in await take(api.WatchFeed(token=feed.token), 3, "item")]


async def test_a_poll_is_a_stream_only_while_it_waits_and_ends_when_the_node_drains(site):
    api = await site.start(streams=2)
    feed = Feed(api, site.host())
    poll = await waiting(api, feed)
    with fails("RESOURCE_EXHAUSTED", "TOO_MANY_STREAMS"):
        await feed.poll(max_wait=LONG)
    assert await feed.poll() == []
    api.node.streams.drain()
    with fails("UNAVAILABLE", "SHUTTING_DOWN"):
        await poll
    assert not api.node.streams.open


async def test_a_poll_refuses_what_it_cannot_do(site):
    api = await site.start()
    club = site.host()
    for wait in ({"seconds": 30, "nanos": 1}, {"seconds": -1}, {"seconds": 2**62}):
        with fails("INVALID_ARGUMENT"):
            await api.PollFeed(token=club, max_wait=wait)
    with fails("INVALID_ARGUMENT"):
        await api.PollFeed(token=club, after_cursor="7")
    with fails("ABORTED", "ROLLED_BACK"):
        await api.PollFeed(token=club, after_cursor="1-" + "0" * 24)
    with fails("UNAUTHENTICATED"):
        await api.PollFeed()
    with fails("PERMISSION_DENIED"):
        await api.PollFeed(token=site.judge())
