"""Disputes and remedies."""

import pytest

from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING
from gyoji.store.v1.store_pb2 import Role
from gyoji_service.store import games
from tests.service.api import CONCEDE, END_TURN, fails, take

POSITION = {"animals": {"players": [{"hand": ["meat"]}, {"hand": ["fish"], "life": 5}]}}


@pytest.fixture
async def table(site):
    """Two seats and a judge, at version 3, in a game that holds its record."""
    api = await site.start()
    players = await api.animals(position=POSITION, policy={"hold_record": True})
    return *players, players[0].as_(site.judge())


def life(seat, amount):
    return {"amend": {"changes": [{"animals": {"set_life": {"seat": seat, "life": amount}}}]}}


async def remedy(judge, dispute=0, **kind):
    return await judge.ApplyRemedy(remedy={"reason": "Because.", "dispute": dispute, **kind})


async def is_sound(judge):
    await judge.OpenGame()
    return (await judge.api.VerifyRecord(record=await judge.record())).verdict.sound


async def test_only_the_filer_and_judges_read_a_dispute_until_the_release(table):
    filer, other, judge = table
    await filer.FileDispute(complaint={"statement": "I hold the meat.", "sequence": 2})

    async def reads(viewer):
        shown = [await viewer.ListDisputes(), await viewer.ListEvents()]
        assert shown[0].disputes[0].seat == 0
        [answer] = {"I hold the meat." in str(part) for part in shown}
        return answer

    viewers = (filer, judge, other, other.as_(""))
    assert [await reads(viewer) for viewer in viewers] == [True, True, False, False]
    await other.move(CONCEDE)
    assert not await reads(other)
    await judge.ReleaseRecord()
    assert [await reads(viewer) for viewer in viewers] == [True, True, True, False]


async def test_a_dispute_makes_no_move_stale_and_a_remedy_does(table):
    mover, other, judge = table
    await other.FileDispute(complaint={"statement": "Hm.", "sequence": 1})
    await mover.SubmitCommand(expected_version=3, command=END_TURN)
    await remedy(judge, uphold={})
    with fails("ABORTED"):
        await other.SubmitCommand(expected_version=5, command=END_TURN)


async def test_a_disputed_refusal_is_decided_again_at_its_version(table):
    mover, other, _ = table
    await mover.move(END_TURN)
    findings = []
    for version in (3, 4):
        complaint = {"statement": "Why not?", "refused": {"command": END_TURN, "version": version}}
        findings.append((await other.FileDispute(complaint=complaint)).dispute.finding)
    assert [(finding.allowed, finding.rule[:1]) for finding in findings] == [
        (False, "A"),
        (True, ""),
    ]


@pytest.mark.parametrize(
    "complaint",
    [
        {"statement": "No subject."},
        {"statement": " ", "sequence": 1},
        {"statement": "x" * 2001, "sequence": 1},
        {"statement": "Not yet.", "sequence": 999},
        {"statement": "Not yet.", "refused": {"command": END_TURN, "version": 9}},
        {"statement": "No command.", "refused": {"version": 3}},
    ],
)
async def test_a_dispute_must_name_something_that_happened(table, complaint):
    with fails("INVALID_ARGUMENT"):
        await table[0].FileDispute(complaint=complaint)


async def test_each_seat_files_ten_disputes_at_most(table):
    complaint = {"statement": "Again.", "sequence": 1}
    for _ in range(10):
        await table[0].FileDispute(complaint=complaint)
    with fails("RESOURCE_EXHAUSTED"):
        await table[0].FileDispute(complaint=complaint)
    assert (await table[1].FileDispute(complaint=complaint)).dispute.number == 11


async def test_judges_list_the_open_disputes_of_all_games(any_site):
    api = await any_site.start()
    players, token = [await api.sheep() for _ in range(3)], any_site.judge()
    for player in players:
        await player.FileDispute(complaint={"statement": "Look.", "sequence": 1})
    await remedy(players[1].as_(token), dispute=1, uphold={})
    first = await api.ListDisputes(token=token, page_size=1)
    second = await api.ListDisputes(token=token, page_size=1, page_token=first.next_page_token)
    assert [d.game_id for d in (*first.disputes, *second.disputes)] == [
        p.game_id for p in players[::2]
    ]
    assert not second.next_page_token
    assert (await players[1].ListDisputes()).disputes[0].settlement.judge == "Kimura"
    with fails("FAILED_PRECONDITION", "NO_SUCH_DISPUTE"):
        await remedy(players[1].as_(token), dispute=1, uphold={})
    with fails("UNAUTHENTICATED"):
        await api.ListDisputes()


async def test_a_judge_sees_secrets_only_after_a_commit_that_the_players_see(site, table):
    player, _, judge = table
    assert (await judge.game()).view == (await player.as_("").game()).view
    for attempt in (
        judge.record(),
        judge.game(perspective={"all": True}),
        remedy(judge, **life(0, 1)),
    ):
        with fails("FAILED_PRECONDITION", "NOT_OPENED"):
            await attempt
    await judge.OpenGame()
    assert '"fish"' in str((await judge.game()).view)
    assert (await player.events())[-1].match.game_opened.judge == "Kimura"
    assert '"fish"' not in str((await player.as_(site.judge("Shikimori")).game()).view)


async def test_only_a_judge_whose_token_stands_may_judge(table):
    player, _, judge = table
    with fails("PERMISSION_DENIED"):
        await remedy(player, set_result={"winners": [0]})
    judge.api.node.store.registry.revoke(Role.ROLE_JUDGE, "Kimura")
    with fails("UNAUTHENTICATED"):
        await judge.OpenGame()


async def test_a_rewind_is_a_new_commit_that_watchers_follow(table):
    mover, _, judge = table
    before, stream = await mover.game(), mover.WatchGame(after_version=3)
    moved = (await mover.move(END_TURN)).game
    await remedy(judge, rewind={"before_version": 4})
    after = await mover.game()
    assert (after.version, after.view, after.legal_actions) == (
        5,
        before.view,
        before.legal_actions,
    )
    assert [update.game for update in await take(stream, 2)] == [moved, after]
    assert await is_sound(judge)


async def test_a_rewind_never_deals_the_same_shuffle_twice(site):
    api = await site.start()
    player = await api.sheep(seed="rewind", policy={"hold_record": True})
    judge = player.as_(site.judge())
    await player.move(CONCEDE)
    await judge.OpenGame()
    for _ in range(2):
        await remedy(judge, rewind={"before_version": 3})
    shuffles = [event for event in await judge.events() if event.rolls]
    assert [event.rolls[0].count for event in shuffles] == [0, 1, 2]
    assert shuffles[1].sheep != shuffles[2].sheep


@pytest.mark.parametrize("version", [0, 1, 3, 99])
async def test_a_rewind_must_name_a_move(table, version):
    with fails("INVALID_ARGUMENT", "BAD_REWIND"):
        await remedy(table[2], rewind={"before_version": version})


async def test_an_amendment_can_end_a_held_game_and_resume_it(table):
    *_, judge = table
    await judge.OpenGame()
    game = (await remedy(judge, **life(1, 0))).game
    assert (game.outcome.winners, game.outcome.rule) == ([0], "A8.3")
    game = (await remedy(judge, **life(1, 3))).game
    assert (game.status, game.waiting_for) == (GAME_STATUS_RUNNING, [0])
    assert await is_sound(judge)


async def test_an_impossible_amendment_changes_nothing(table):
    *_, judge = table
    before = (await judge.OpenGame()).game
    changes = life(1, 9)["amend"]["changes"] + life(7, 1)["amend"]["changes"]
    with fails("INVALID_ARGUMENT"):
        await remedy(judge, amend={"changes": changes})
    assert await judge.game() == before


async def test_a_released_game_can_get_a_new_result_but_cannot_resume(table):
    loser, _, judge = table
    with fails("FAILED_PRECONDITION", "NOT_FINISHED"):
        await judge.ReleaseRecord()
    await loser.move(CONCEDE)
    with fails("PERMISSION_DENIED"):
        await loser.record()
    await judge.ReleaseRecord()
    for kind in ({"rewind": {"before_version": 4}}, life(0, 9)):
        with fails("FAILED_PRECONDITION", "RECORD_RELEASED"):
            await remedy(judge, **kind)
    game = (await remedy(judge, set_result={"draw": True})).game
    assert (game.status, game.outcome.draw) == (GAME_STATUS_FINISHED, True)
    assert (await loser.api.VerifyRecord(record=await loser.record())).verdict.sound


@pytest.mark.parametrize(
    "given",
    [
        {"uphold": {}},
        {"reason": "Nothing."},
        {"reason": "Both.", "set_result": {"winners": [0], "draw": True}},
        {"reason": "Nobody.", "set_result": {"winners": [2]}},
        {"reason": "No result.", "set_result": {}},
        {"reason": "Empty.", "amend": {}},
        {"reason": "Sheep.", "amend": {"changes": [{"sheep": {"set_enemy": {"enemy": 100}}}]}},
    ],
)
async def test_a_remedy_needs_a_reason_and_must_make_sense(table, given):
    with fails("INVALID_ARGUMENT"):
        await table[2].ApplyRemedy(remedy=given)


async def test_a_new_token_shuts_the_old_one_out_even_in_mid_stream(table):
    lost, _, judge = table
    stream = lost.WatchGame(after_version=3)
    await anext(stream)
    answer = await judge.ReissueToken(request_id="1", seat=0)
    assert await judge.ReissueToken(request_id="1", seat=0) == answer
    for attempt in (lost.game(), anext(stream)):
        with fails("UNAUTHENTICATED"):
            await attempt
    assert (await lost.as_(answer.token).move(END_TURN)).game.opened_to == ["Kimura"]
    assert await is_sound(judge)


async def test_a_judge_can_insist_on_the_version_that_they_saw(table):
    mover, _, judge = table
    await mover.move(END_TURN)
    given = {"reason": "As I saw it.", "set_result": {"draw": True}}
    with fails("ABORTED"):
        await judge.ApplyRemedy(remedy=given, expected_version=3)
    await judge.ApplyRemedy(remedy=given, expected_version=4)


async def test_a_field_left_out_locks_nobody_out(table):
    for call in (table[2].ReissueToken, table[2].SwitchClock):
        with fails("INVALID_ARGUMENT"):
            await call()


async def test_looking_a_little_way_back_in_a_long_game_replays_only_a_little(site, monkeypatch):
    async with site.running() as api:
        seats = await api.animals(seed="long", policy={"hold_record": True})
        judge = seats[0].as_(site.judge())
        for _ in range(100):
            version = (await seats[(await judge.game()).waiting_for[0]].move()).game.version
            await remedy(judge, rewind={"before_version": version})
    api = await site.start()
    judge, before = judge.at(api), await seats[0].at(api).game()
    applied, apply = [], games.apply_commit
    monkeypatch.setattr(games, "apply_commit", lambda *a: applied.append(a) or apply(*a))
    await remedy(judge, rewind={"before_version": version})
    assert 0 < len(applied) < 100 < before.version / 2
    assert (await seats[0].at(api).game()).view.animals.turn == before.view.animals.turn
    assert await is_sound(judge)
