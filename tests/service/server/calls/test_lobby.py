"""The lobby, and what a host application gets."""

import asyncio

import pytest

from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING, GAME_STATUS_WAITING
from gyoji.api.v1.lobby_service_pb2 import FeedKind
from tests.service.api import CONCEDE, END_TURN, KEEP_HAND, fails, take

LISTED = {"listed": True}
OPEN = {"animals": {}, "policy": LISTED, "seats": [{}, {"open": True}]}


async def found(api, **filters):
    return [game.game_id for game in (await api.ListGames(**filters)).games]


async def test_the_lobby_shows_what_can_be_joined_or_watched(any_site):
    api = await any_site.start()
    waiting = await api.CreateGame(**OPEN)
    running, finished = await api.sheep(policy=LISTED), await api.sheep(policy=LISTED)
    await finished.move(CONCEDE)
    await api.sheep()
    await api.sheep(policy={**LISTED, "bar_spectators": True})
    await api.CreateGame(sheep={}, policy=LISTED)
    cancelled = await api.CreateGame(**OPEN)
    await api.CancelGame(game_id=cancelled.game_id, token=cancelled.organiser_token)
    assert await found(api) == [finished.game_id, running.game_id, waiting.game_id]
    assert await found(api, status=GAME_STATUS_WAITING) == [waiting.game_id]
    assert await found(api, status=GAME_STATUS_RUNNING, kind="sheep") == [running.game_id]
    assert await found(api, kind="animals") == [waiting.game_id]
    [summary] = (await api.ListGames(status=GAME_STATUS_FINISHED)).games
    assert summary.outcome == (await finished.game()).outcome


async def test_pages_neither_skip_nor_repeat_while_games_are_added(any_site):
    api = await any_site.start()
    games = [(await api.CreateGame(**OPEN)).game_id for _ in range(5)]
    seen, token = [], None
    while token != "":
        page = await api.ListGames(page_size=2, page_token=token)
        seen, token = seen + [game.game_id for game in page.games], page.next_page_token
        await api.CreateGame(**OPEN)
    assert seen == games[::-1]


async def test_bad_filters_and_tokens_are_explained(site):
    api = await site.start()
    for _ in range(2):
        await api.CreateGame(**OPEN)
    token = (await api.ListGames(page_size=1)).next_page_token
    for filters in ({"kind": "chess"}, {"status": 9}, {"page_token": token, "kind": "animals"}):
        with fails("INVALID_ARGUMENT"):
            await api.ListGames(**filters)
    with fails("UNAUTHENTICATED"):
        await api.ListGames(player_id="u1")


async def test_of_strangers_racing_for_an_open_seat_one_gets_it(site):
    api = await site.start()
    created = await api.CreateGame(**OPEN)
    racers = [api.JoinGame(game_id=created.game_id, deck={"name": "ocean"}) for _ in range(3)]
    results = await asyncio.gather(*racers, return_exceptions=True)
    assert sorted(str(getattr(r, "code", None) or r.seat) for r in results) == [
        "1",
        *["FAILED_PRECONDITION"] * 2,
    ]
    assert await found(api) == []


async def test_only_those_with_a_part_in_a_game_cancel_it_and_only_before_it_starts(site):
    api = await site.start()
    player = await api.sit(await api.CreateGame(**OPEN), 0, deck={"name": "ocean"})
    for token, code in (("", "UNAUTHENTICATED"), (site.host(), "PERMISSION_DENIED")):
        with fails(code):
            await player.as_(token).CancelGame()
    assert (await player.CancelGame()).game.outcome.reason == "CANCELLED"
    with fails("FAILED_PRECONDITION", "ALREADY_STARTED"):
        await (await api.sheep()).CancelGame()


@pytest.mark.parametrize("deck", [None, {"name": "ocean"}])
async def test_a_seat_tied_to_a_deck_takes_no_other(site, deck):
    api = await site.start()
    created = await api.CreateGame(animals={}, seats=[{"deck": {"name": "ocean"}}])
    with fails("FAILED_PRECONDITION", "WRONG_DECK"):
        await api.sit(created, 0, deck={"name": "carnivores"})
    player = await api.sit(created, 0, deck=deck)
    await api.sit(created, 1, deck={"text": "60 meat"})
    assert '"fish"' in str((await player.game()).view)


async def test_a_host_finds_its_own_games_by_player_and_label(any_site):
    api = await any_site.start()
    club, rival = any_site.host("club"), any_site.host("rival")

    async def create(token, player, **labels):
        seats = [{"player_id": player}, {"open": True}]
        return (
            await api.CreateGame(token=token, **{**OPEN, "seats": seats}, labels=labels)
        ).game_id

    first = await create(club, "u1", event="cup", round="1")
    second = await create(club, "u2", event="cup", round="2")
    await create(rival, "u1", event="cup")
    await api.JoinGame(token=club, game_id=second, player_id="u3", deck={"name": "ocean"})
    assert await found(api, token=club, own=True) == [second, first]
    assert await found(api, token=club, player_id="u1") == [first]
    assert await found(api, token=club, player_id="u3") == [second]
    assert await found(api, token=club, labels={"event": "cup", "round": "2"}) == [second]
    assert await found(api, token=club, player_id="u1", labels={"round": "2"}) == []
    assert not any(game.labels or game.player_ids for game in (await api.ListGames()).games)
    with fails("UNAUTHENTICATED"):
        await api.CreateGame(sheep={}, labels={"event": "cup"})
    with fails("PERMISSION_DENIED"):
        await api.JoinGame(token=rival, game_id=first, player_id="u9")


async def test_the_feed_tells_a_host_whose_turn_it_is_and_can_be_resumed_or_rebuilt(any_site):
    api = await any_site.start()
    api.node.start_housekeeping()
    club = any_site.host()
    feed = api.WatchFeed(token=club)
    assert (await anext(feed)).HasField("heartbeat")
    await (await api.sheep(token=any_site.host("rival"))).move(CONCEDE)
    players = await api.animals(token=club, seats=[{"player_id": "u0"}, {"player_id": "u1"}])
    await players[0].move(KEEP_HAND)
    [first] = (await players[1].move(KEEP_HAND)).game.waiting_for
    await players[first].move(END_TURN)
    await players[0].FileDispute(complaint={"statement": "Hm.", "sequence": 1})
    await players[0].move(CONCEDE)
    waits = [[0, 1], [1], *([[0]] if first == 0 else []), [1 - first]]
    expected = [
        ("JOINED", []),
        ("JOINED", [0, 1]),
        ("STARTED", [0, 1]),
        *(("WAITING_CHANGED", seats) for seats in waits),
        ("DISPUTED", [1 - first]),
        ("ENDED", []),
        ("RELEASED", []),
    ]
    items = [message.item for message in await take(feed, len(expected), "item")]
    assert [(FeedKind.Name(i.kind)[10:], i.waiting_for) for i in items] == expected
    assert [item.position for item in items] == list(range(1, len(items) + 1))
    assert (items[-1].game.player_ids, items[-1].game.outcome.winners) == (["u0", "u1"], [1])

    listed = await api.ListGames(token=club, own=True)
    await api.node.stop_housekeeping()
    api.node.read_models.index.rebuild()
    resumed = await take(api.WatchFeed(token=club, after_position=2), len(items) - 2, "item")
    assert [message.item for message in resumed] == items[2:]
    assert await api.ListGames(token=club, own=True) == listed
    with fails("OUT_OF_RANGE"):
        await anext(api.WatchFeed(token=club, after_position=99))
    with fails("PERMISSION_DENIED"):
        await anext(api.WatchFeed(token=players[0].token))
