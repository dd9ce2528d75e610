"""No-shows, clocks that go by the turn, and stopping play (G1.8, G2.3 to G2.6)."""

import pytest

from gyoji.api.v1.game_pb2 import GAME_STATUS_WAITING
from tests.service.api import CONCEDE, END_TURN, Seat, fails
from tests.service.server.calls.test_hosts import is_sound
from tests.service.server.chores.test_clocks import seconds_left

FORFEIT = {"animals": {}, "policy": {"forfeit_no_shows": True}, "expires_after": {"seconds": 10}}
OCEAN = {"name": "ocean"}
TABLE = {"animals": {"players": [{"hand": ["meat"]}, {}]}}
CHARGE = {"animals": {"charge": {"card": "meat"}}}
BY_TURN = {"bank": {"seconds": 60}, "increment": {"seconds": 5}, "increment_per_turn": True}
LIMITED = {"bank": {"seconds": 60}, "turn_limit": {"seconds": 10}}
FLOCK = {"sheep": {"flock": [10, 3, 3, 1], "hand": ["merge", "duplicate"]}}


def turn_left(game):
    return [left.seconds for left in game.clock.turn_remaining]


@pytest.mark.parametrize("came", [[], [1]])
async def test_a_seat_that_never_joins_forfeits(site, came):
    api = await site.start()
    created = await api.CreateGame(token=(key := site.host()), **FORFEIT)
    await site.wait(4)
    players = [await api.sit(created, seat, deck=OCEAN) for seat in came]
    await site.wait(6)
    await api.node.deadlines.attend()
    host = Seat(api, created.game_id, key)
    outcome = (await host.game()).outcome
    assert (outcome.winners, outcome.draw, outcome.reason) == (came, False, "NO_SHOW")
    assert await is_sound(api, host, created.receipt)
    for player in players:  # It would show them the other seat's registered deck.
        with fails("PERMISSION_DENIED", "RECORD_NOT_RELEASED") as refusal:
            await player.record()
        assert "never started" in refusal.value.problem.message


async def test_an_outage_costs_no_forfeit_and_no_turn(site):
    async with site.running() as api:
        created = await api.CreateGame(**FORFEIT)
        player = await api.sheep(clock=LIMITED)
        await site.wait(4)
    await site.wait(100)
    api = await site.start()
    await site.wait(5)
    await api.node.deadlines.attend()
    assert (await api.GetGame(game_id=created.game_id)).game.status == GAME_STATUS_WAITING
    assert turn_left(await player.at(api).game()) == [1]
    await site.wait(5)
    await api.node.deadlines.attend()
    assert (await api.GetGame(game_id=created.game_id)).game.outcome.rule == "G1.8"
    assert (await player.at(api).game()).outcome.rule == "G2.3"


async def test_a_judge_can_score_a_game_that_expired_and_that_needs_format_2(site):
    api = await site.start()
    created = await api.CreateGame(animals={}, expires_after={"seconds": 1})
    judge, result = Seat(api, created.game_id, site.judge()), {"winners": [1]}
    with fails("FAILED_PRECONDITION", "NOT_STARTED"):
        await judge.ApplyRemedy(remedy={"reason": "Early.", "set_result": result})
    await site.wait(1)
    ruled = await judge.ApplyRemedy(remedy={"reason": "Absent.", "set_result": result})
    assert (ruled.game.outcome.winners, ruled.game.record_released) == ([1], False)
    assert ruled.events[0].match.remedy_applied.unplayed
    assert (await judge.VerifyGame()).verdict.sound


async def test_the_increment_can_be_paid_once_a_turn(site):
    api = await site.start()
    first, second = await api.animals(position=TABLE, clock=BY_TURN)
    assert seconds_left((await first.move(CHARGE)).game) == [60, 60]
    assert seconds_left((await first.move(END_TURN)).game) == [65, 60]
    assert seconds_left((await second.move(END_TURN)).game) == [65, 65]


async def test_in_a_solitaire_a_turn_is_a_move_with_its_choices(site):
    api = await site.start()
    player = await api.sheep(position=FLOCK, clock=BY_TURN | LIMITED)
    await site.wait(3)
    game = (await player.move({"sheep": {"play_card": {"card_id": "merge"}}})).game
    assert (game.HasField("choice"), seconds_left(game), turn_left(game)) == (True, [57], [7])
    while game.HasField("choice"):
        game = (await player.move()).game
    assert (seconds_left(game), turn_left(game)) == ([62], [10])


async def test_a_turn_has_a_limit_that_moves_do_not_renew(site):
    api = await site.start()
    first, second = await api.animals(position=TABLE, clock=LIMITED, policy={"hold_record": True})
    judge = first.as_(site.judge())
    await site.wait(6)
    game = (await first.move(CHARGE)).game
    assert (turn_left(game), game.clock.deadline.ToMilliseconds()) == ([4, 10], site.now_ms + 4000)
    assert turn_left((await judge.AddTime(seat=0, time={"seconds": 2})).game) == [6, 10]
    await site.wait(5)
    assert turn_left((await first.move(END_TURN)).game) == [10, 10]
    await site.wait(10)
    await api.node.deadlines.attend()
    game = await second.game()
    assert (game.outcome.winners, game.outcome.rule, seconds_left(game)) == ([0], "G2.3", [51, 50])
    remedy = {"reason": "Her network failed.", "rewind": {"before_version": game.version}}
    assert turn_left((await judge.ApplyRemedy(remedy=remedy)).game) == [10, 10]
    assert (await judge.VerifyGame()).verdict.sound


@pytest.mark.parametrize("clock", [None, LIMITED])
async def test_nobody_moves_while_play_is_stopped(site, clock):
    api = await site.start()
    first, second = await api.animals(token=(key := site.host()), position=TABLE, clock=clock)
    judge, host = first.as_(site.judge()), first.as_(key)
    await host.SwitchClock(paused=True, stop_play=True)
    await judge.SwitchClock(paused=True, stop_play=True)
    await site.wait(20)
    game = await first.game()
    assert (game.play_stopped, game.waiting_for, game.legal_actions) == (True, [], [])
    for command in (END_TURN, {"offer_draw": {}}):
        with fails("FAILED_PRECONDITION", "PLAY_STOPPED"):
            await first.move(command)
    with fails("FAILED_PRECONDITION", "STOPPED_BY_JUDGE"):
        await host.SwitchClock(paused=False)
    with fails("FAILED_PRECONDITION", "ALREADY_STOPPED"):
        await host.SwitchClock(paused=True, stop_play=True)
    await judge.SwitchClock(paused=False)
    moved = await first.SubmitCommand(expected_version=game.version, command=END_TURN)
    assert seconds_left(moved.game) == ([60, 60] if clock else [])
    await host.SwitchClock(paused=True, stop_play=True)
    assert (await second.move(CONCEDE)).game.outcome.winners == [0]
    assert await is_sound(api, host)


async def test_extra_time_has_bounds(site):
    api = await site.start()
    year = {"seconds": 365 * 86_400}
    judge = (await api.sheep(clock={"bank": year})).as_(site.judge())
    await judge.AddTime(seat=0, time=year)
    with fails("FAILED_PRECONDITION", "BAD_EXTRA_TIME"):
        await judge.AddTime(seat=0, time={"seconds": 1})
    for mistake in ({"seat": 1, "time": year}, {"seat": 0}, {"time": year}):
        with fails("INVALID_ARGUMENT"):
            await judge.AddTime(**mistake)
    with fails("FAILED_PRECONDITION", "NO_CLOCK"):
        await (await api.sheep()).as_(judge.token).AddTime(seat=0, time=year)
