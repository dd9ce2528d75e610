"""What a host can do with its own games, and cannot with another's (G5)."""

import pytest

from gyoji.api.v1.lobby_service_pb2 import FeedKind
from gyoji_service.store.errors import StoreError
from tests.service.api import CONCEDE, END_TURN, Seat, fails, take

CLOCK = {"bank": {"seconds": 600}}
TABLE = {"animals": {}}
HELD = {"hold_record": True}
POWERS = [
    ("SwitchClock", {"paused": True}),
    ("SwitchClock", {"paused": False}),
    ("SwitchClock", {"paused": True, "stop_play": True}),
    ("AddTime", {"seat": 0, "time": {"seconds": 1}}),
    ("ReissueToken", {"seat": 0}),
    ("ReissueInvite", {"seat": 0}),
    ("ReleaseRecord", {}),
]
UPHOLD = {"remedy": {"reason": "So.", "uphold": {}}}
RULINGS = [("OpenGame", {}), ("ApplyRemedy", UPHOLD), ("CheckRemedy", UPHOLD)]
COMPLAINT = {"statement": "Hm.", "sequence": 1}


async def is_sound(api, holder, *receipts):
    return (await api.VerifyRecord(record=await holder.record(), receipts=receipts)).verdict.sound


@pytest.mark.parametrize("owner", ["club", None])
async def test_a_host_and_its_judges_are_strangers_in_any_other_game(any_site, owner):
    api = await any_site.start()
    key = any_site.host(owner) if owner else ""
    strangers = [any_site.host("rival"), any_site.judge("Sato", host="rival")]
    players = await api.animals(token=key, position=TABLE, clock=CLOCK, policy=HELD)
    await players[0].FileDispute(complaint=COMPLAINT)
    waiting = await api.CreateGame(token=key, sheep={})
    barred = await api.sheep(token=key, policy={"bar_spectators": True})
    await players[0].move(CONCEDE)
    for token in strangers:
        stranger = players[0].as_(token)
        for method, fields in POWERS + RULINGS:
            with fails("PERMISSION_DENIED", "WRONG_TOKEN"):
                await getattr(stranger, method)(**fields)
        with fails("PERMISSION_DENIED", "WRONG_TOKEN"):
            await api.CancelGame(token=token, game_id=waiting.game_id)
        with fails("PERMISSION_DENIED", "SPECTATORS_BARRED"):
            await barred.as_(token).game()
        [dispute] = (await stranger.ListDisputes()).disputes
        assert not dispute.HasField("complaint")
        assert not (await api.ListDisputes(token=token)).disputes
        assert await stranger.events() == await stranger.as_("").events()
    await players[0].as_(any_site.judge()).ReleaseRecord()
    for token in strangers:
        with fails("PERMISSION_DENIED", "WRONG_TOKEN"):
            await players[0].as_(token).record()
        with fails("PERMISSION_DENIED", "WRONG_TOKEN"):
            await players[0].as_(token).game(perspective={"all": True})


async def test_neither_a_player_nor_an_organiser_has_a_hosts_powers(site):
    api = await site.start()
    created = await api.CreateGame(token=site.host(), sheep={}, clock=CLOCK)
    player = await api.sit(created, 0)
    for caller in (player, player.as_(created.organiser_token)):
        for method, fields in POWERS:
            with fails("PERMISSION_DENIED", "WRONG_TOKEN"):
                await getattr(caller, method)(**fields)


async def test_a_judge_of_one_host_rules_on_its_games(any_site):
    api = await any_site.start()
    player = await api.sheep(token=any_site.host("club"))
    await player.FileDispute(complaint=COMPLAINT)
    judge = player.as_(any_site.judge("Sato", host="club"))
    [dispute] = (await api.ListDisputes(token=judge.token)).disputes
    assert dispute.complaint.statement == "Hm."
    assert (await judge.OpenGame()).game.opened_to == ["Sato"]
    with pytest.raises(StoreError, match="no host 'clob'"):
        any_site.judge("Ito", host="clob")


async def test_a_host_runs_its_game_and_the_feed_tells_of_it(site):
    api = await site.start()
    key = site.host()
    player = await api.sheep(token=key, clock=CLOCK, policy=HELD)
    host = player.as_(key)
    for method, fields in RULINGS:
        with fails("PERMISSION_DENIED", "WRONG_TOKEN"):
            await getattr(host, method)(**fields)
    with fails("FAILED_PRECONDITION", "NOT_FINISHED"):
        await host.ReleaseRecord()
    await player.FileDispute(complaint=COMPLAINT)
    await player.as_(site.judge()).ApplyRemedy(remedy={"reason": "So.", "dispute": 1, "uphold": {}})
    answers = [await getattr(host, method)(**fields) for method, fields in POWERS[:-1]]
    assert answers[0].events[0].text == "The host club paused the clocks."
    assert answers[3].game.clock.remaining[0].seconds == 601
    back = await api.JoinGame(game_id=host.game_id, invite=answers[-1].invite)
    await player.as_(back.token).move(CONCEDE)
    with fails("PERMISSION_DENIED", "RECORD_NOT_RELEASED"):
        await host.record()
    answers += [back, await host.ReleaseRecord()]
    assert await is_sound(api, host, *(answer.receipt for answer in answers))

    told = """JOINED STARTED WAITING_CHANGED DISPUTED SETTLED PAUSED RESUMED PAUSED TIME_ADDED
        TOKEN_REISSUED TOKEN_REISSUED ENDED RELEASED""".split()  # noqa: SIM905
    items = [message.item for message in await take(api.WatchFeed(token=key), len(told), "item")]
    assert [FeedKind.Name(item.kind)[10:] for item in items] == told
    assert (items[0].HasField("seat"), items[4].dispute) == (True, 1)
    assert len({item.cursor for item in items}) == len(told)


async def test_only_a_judge_releases_a_record_while_a_dispute_is_open(site):
    api = await site.start()
    key = site.host()
    player = await api.sheep(token=key, policy=HELD)
    await player.move(CONCEDE)
    await player.FileDispute(complaint=COMPLAINT)
    with fails("FAILED_PRECONDITION", "DISPUTE_OPEN"):
        await player.as_(key).ReleaseRecord()
    assert (await player.as_(site.judge()).ReleaseRecord()).game.record_released


async def test_a_host_reads_a_statement_but_not_the_cards_that_a_dispute_names(site):
    api = await site.start()
    key = site.host()
    player = await api.sheep(token=key)
    move = (game := await player.game()).legal_actions[0].command
    refused = {"command": move, "version": game.version}
    await player.FileDispute(complaint={"statement": "Why?", "refused": refused})
    host = player.as_(key)
    assert game.hosted
    for seen in (
        (await host.ListDisputes()).disputes[0],
        (await api.ListDisputes(token=key)).disputes[0],
        (await host.events())[-1].match.dispute_filed,
    ):
        assert seen.complaint == type(seen.complaint)(statement="Why?")
        assert not seen.HasField("finding")
    with fails("PERMISSION_DENIED", "RECORD_NOT_RELEASED"):
        await host.game(perspective={"seat": 0})
    await player.move(CONCEDE)
    assert (await host.ListDisputes()).disputes[0].complaint.refused.command == move


async def test_a_new_invite_moves_a_seat_once_and_the_players_see_it(site):
    api = await site.start()
    key = site.host()
    created = await api.CreateGame(token=key, animals={}, position=TABLE)
    first = {"request_id": "the same id twice", "player_name": "Ann"}
    ann, bob = await api.sit(created, 0, **first), await api.sit(created, 1)
    invite = (await ann.as_(key).ReissueInvite(seat=0, request_id="1")).invite
    assert (await ann.as_(key).ReissueInvite(seat=0, request_id="1")).invite == invite
    assert (await bob.game()).opened_to == ["club (host)"]
    assert [event.rule for event in (await bob.events())[-2:]] == ["G5.3", "G5.2"]
    with fails("UNAUTHENTICATED", "UNKNOWN_TOKEN"):
        await ann.game()
    with fails("PERMISSION_DENIED", "BAD_INVITE"):
        await api.sit(created, 0, **first)
    with fails("PERMISSION_DENIED", "RECORD_NOT_RELEASED"):
        await ann.as_(key).game(perspective={"seat": 0})
    again = {**first, "game_id": ann.game_id, "invite": invite, "player_name": "Eve"}
    back = await api.JoinGame(**again)
    assert (await api.JoinGame(**again)).token == back.token != ann.token
    assert (back.seat, back.game.seats[0].player_name) == (0, "Ann")
    with fails("FAILED_PRECONDITION", "SEAT_TAKEN"):
        await api.JoinGame(game_id=ann.game_id, invite=invite)
    await ann.as_(back.token).move(END_TURN)


async def test_a_new_invite_lets_its_holder_look_until_it_is_used(site):
    api, key = await site.start(), site.host()
    ann, bob = await api.animals(token=key, position=TABLE, policy={"bar_spectators": True})
    invited = ann.as_((await ann.as_(key).ReissueInvite(seat=0)).invite)
    assert await invited.game() == await ann.as_(key).game()
    with fails("PERMISSION_DENIED"):
        await invited.game(perspective={"seat": 0})
    for method, fields in POWERS:
        with fails("PERMISSION_DENIED", "WRONG_TOKEN"):
            await getattr(invited, method)(**fields)
    watch = invited.WatchGame()
    await take(watch, (await bob.game()).version)
    await api.JoinGame(game_id=ann.game_id, invite=invited.token)
    for call in (take(watch, 1), invited.game()):
        with fails("UNAUTHENTICATED", "UNKNOWN_TOKEN"):
            await call


async def test_a_lost_invite_is_replaced_and_a_fixed_name_holds(site):
    api = await site.start()
    key, seats = site.host(), [{"player_name": "Ann"}, {"bot": "random"}]
    with fails("UNAUTHENTICATED", "TOKEN_NEEDED"):
        await api.CreateGame(animals={}, seats=seats)
    created = await api.CreateGame(token=key, animals={}, position=TABLE, seats=seats)
    assert (created.game.seats[0].player_name, created.game.seats[0].taken) == ("Ann", False)
    host = Seat(api, created.game_id, key)
    with fails("INVALID_ARGUMENT", "NO_SUCH_SEAT"):
        await host.ReissueInvite(seat=1)
    invite = (await host.ReissueInvite(seat=0)).invite
    with fails("PERMISSION_DENIED", "BAD_INVITE"):
        await api.sit(created, 0)
    joined = await api.JoinGame(game_id=host.game_id, invite=invite, player_name="Real Name")
    assert (joined.game.seats[0].player_name, joined.game.opened_to) == ("Ann", [])
    await host.as_(joined.token).move(CONCEDE)
    assert b"Real Name" not in await host.record()
    assert await is_sound(api, host, created.receipt, joined.receipt)


async def test_a_refused_export_gives_the_real_reason(site):
    api = await site.start()
    player = await api.sheep(policy={"open_record": True, "bar_spectators": True})
    await player.move(CONCEDE)
    with fails("PERMISSION_DENIED", "SPECTATORS_BARRED"):
        await player.as_("").record()
