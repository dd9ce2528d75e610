"""A broadcast shows every hand, late, and nothing else that is secret."""

import asyncio
from contextlib import nullcontext

import pytest

from gyoji.api.v1.game_service_pb2 import PlayRequest
from gyoji_domain.audit.record_file import read_commit, read_record
from gyoji_service.server.games.past import PastVersions
from gyoji_service.server.transport.use_cases import USE_CASES
from tests.service.api import CONCEDE, END_TURN, KEEP_HAND, fails, take
from tests.support.replays import data_in, frames_in

ON_AIR = {"perspective": {"broadcast": True}}
A_MINUTE = {"broadcast_delay": {"seconds": 60}}
LOOKER = "greater-honeyguide"
DUEL = {"animals": {"players": [{"hand": ["cheetah"]}, {"hand": ["orca"]}]}}


async def page_of(viewer, **fields):
    return b"".join([part.chunk async for part in viewer.ExportPage(**fields)])


async def check_reach(viewer, version):
    """Every call that takes a perspective gives this version, and none gives the next."""
    got = await viewer.GetGame(**ON_AIR)
    assert got.game.version == got.receipt.version == version
    events = await viewer.events(**ON_AIR)
    assert events[-1].version == version
    assert not await viewer.events(after_version=version, **ON_AIR)
    commits = (await viewer.ListCommits(**ON_AIR)).commits
    assert max(max(commit.version, commit.undone_by) for commit in commits) == version
    await viewer.ExplainEvent(sequence=events[-1].sequence, **ON_AIR)
    with fails("INVALID_ARGUMENT"):
        await viewer.ExplainEvent(sequence=events[-1].sequence + 1, **ON_AIR)
    is_the_last = (await viewer.game()).version == version
    with fails("OUT_OF_RANGE") if is_the_last else fails("FAILED_PRECONDITION"):
        await viewer.game(at_version=version + 1, **ON_AIR)
    html = await page_of(viewer, **ON_AIR)
    assert not data_in(html).record
    assert {(place, len(f.games)) for (place, _), f in frames_in(html).items()} == {
        ("broadcast", version)
    }
    # A stream sends all that it has before its first heartbeat.
    assert (await take(viewer.WatchGame(after_version=version - 1, **ON_AIR), 1))[
        0
    ].game == got.game
    beat = await anext(viewer.WatchGame(after_version=version, **ON_AIR))
    assert (beat.HasField("game"), beat.heartbeat.HasField("clock")) == (False, False)
    return got.game


def test_every_call_that_takes_a_perspective_is_tried_here():
    takers = {rpc.name for rpc, _ in USE_CASES if "perspective" in rpc.input_type.fields_by_name}
    tried = {"GetGame", "ListEvents", "WatchGame", "ListCommits", "ExplainEvent", "ExportPage"}
    assert takers == tried | {"ReplayRecord"}  # Its caller has the record already.


async def test_it_stays_behind_across_a_pause_a_takeback_and_a_restart(any_site):
    site = any_site
    async with site.running() as api:
        clock = {"bank": {"seconds": 3600}}
        ann, bob = await api.animals(position=DUEL, policy=A_MINUTE, clock=clock)
        viewer, judge = ann.as_(""), ann.as_(site.judge())
        await site.wait(30)
        await ann.move(END_TURN)  # 4
        await site.wait(29.9)
        with fails("FAILED_PRECONDITION", "NOT_YET_BROADCAST"):
            await viewer.game(**ON_AIR)
        await site.wait(0.1)
        sides = (await check_reach(viewer, 3)).view.animals.players
        assert [side.hand[0].card for side in sides] == ["cheetah", "orca"]

        await judge.SwitchClock(paused=True)  # 5
        await site.wait(40)
        await check_reach(viewer, 4)
        await judge.SwitchClock(paused=False)  # 6
        await ann.move({"ask_takeback": {}})  # 7
        await bob.move({"accept_offer": {}})  # 8
        await site.wait(20)
        await check_reach(viewer, 5)
        await check_reach(bob, 5)
    await site.wait(3600)  # With no server, so it does not count.
    viewer = viewer.at(await site.start())
    await check_reach(viewer, 5)
    await site.wait(40)
    await check_reach(viewer, 8)


async def test_a_second_node_holds_it_back_as_far(shared_site):
    one, other = await shared_site.start(), await shared_site.start()
    ann, _ = await one.animals(position=DUEL, policy=A_MINUTE)
    await shared_site.wait(60)
    await check_reach(viewer := ann.as_("").at(other), 3)
    await ann.move(END_TURN)
    await shared_site.wait(59)
    await check_reach(viewer, 3)
    await shared_site.wait(1)
    await check_reach(viewer, 4)


async def test_it_shows_no_deck_no_roll_no_seed_no_statement_and_no_move_to_make(site):
    api = await site.start()
    ann, bob = await api.animals(policy=A_MINUTE)
    for seat in (ann, bob):
        await seat.move(KEEP_HAND)
    await bob.FileDispute(complaint={"statement": "My deck has four orcas.", "sequence": 1})
    await ann.move(CONCEDE)
    await site.wait(60)
    viewer, record = ann.as_(""), read_record(await ann.record()).record
    seed = read_commit(record.links[0].commit).action.create.seed
    updates = await take(viewer.WatchGame(**ON_AIR), len(record.links))
    page = data_in(await page_of(viewer, **ON_AIR))
    for sent in (*updates, page, await viewer.ListCommits(**ON_AIR), await viewer.ListDisputes()):
        for secret in (seed, seed.hex().encode(), b"four orcas"):
            assert secret not in sent.SerializeToString()
    for update in updates[2:]:
        assert not update.game.legal_actions
        assert not update.game.HasField("choice")
        for side in update.game.view.animals.players:
            assert side.hand
            assert not [*side.deck_order, *side.deck_list, *side.deck_top]
        for event in update.events:
            shuffle = event.animals.deck_shuffled
            assert not [*event.rolls, *shuffle.order, *shuffle.deck_list]
    for call in (viewer.ReviewGame(), viewer.ReviewMove(version=4), viewer.GetPosition(version=4)):
        with fails("UNAUTHENTICATED"):
            await call
    with fails("UNAUTHENTICATED"):
        await viewer.CheckCommand(seat=0, command=END_TURN, at_version=4)
    with fails("UNAUTHENTICATED"):
        await viewer.GetHint()
    with fails("UNAUTHENTICATED"):
        await page_of(viewer, perspective={"all": True})


async def test_the_cards_that_a_player_looks_at_in_their_deck_are_not_shown(site):
    api = await site.start()
    deck = ["giraffe", "orca", "sailfish", "pteranodon", "meat", "meat"]
    side = {"hand": [LOOKER], "deck": deck, "ready_energy": {"meat": 3, "plant": 3, "fish": 3}}
    ann, _ = await api.animals(position={"animals": {"players": [side, {}]}}, policy=A_MINUTE)
    looking = await ann.move({"animals": {"play": {"card": LOOKER}}})
    assert looking.game.view.animals.players[0].deck_top[:2] == deck[:2]
    await site.wait(60)
    viewer = ann.as_("")
    for sent in (
        await viewer.GetGame(**ON_AIR),
        await viewer.ListEvents(**ON_AIR),
        await viewer.ListCommits(**ON_AIR),
    ):
        assert not any(card in str(sent).lower() for card in deck[:4])


async def test_a_play_stream_cannot_be_used_to_see_a_move_at_once(site):
    api = await site.start()
    ann, _ = await api.animals(position=DUEL, policy=A_MINUTE)

    async def requests():
        yield PlayRequest(watch={"game_id": ann.game_id, **ON_AIR})

    with fails("INVALID_ARGUMENT"):
        await anext(api.Play(requests(), token=ann.token))


async def test_where_spectators_are_barred_it_is_for_the_organiser_and_not_the_players(site):
    api = await site.start()
    policy = A_MINUTE | {"bar_spectators": True}
    created = await api.CreateGame(animals={}, position=DUEL, policy=policy)
    terms = (await api.GetGame(game_id=created.game_id)).game.policy
    assert terms.broadcast_delay.seconds == 60
    with fails("PERMISSION_DENIED", "SPECTATORS_BARRED"):
        await api.GetGame(game_id=created.game_id, **ON_AIR)
    ann, _ = [await api.sit(created, seat) for seat in (0, 1)]
    await site.wait(60)
    await check_reach(ann.as_(created.organiser_token), 3)
    with fails("PERMISSION_DENIED", "NOT_FOR_PLAYERS"):
        await ann.game(**ON_AIR)
    with fails("PERMISSION_DENIED", "SPECTATORS_BARRED"):
        await ann.as_("").game(**ON_AIR)


@pytest.mark.parametrize("is_barred", [False, True])
async def test_a_rematch_gives_its_players_no_broadcast_that_was_kept_from_them(site, is_barred):
    api = await site.start()
    ann, _ = await api.animals(position=DUEL, policy=A_MINUTE | {"bar_spectators": is_barred})
    await ann.move(CONCEDE)
    rematch = (await ann.CreateRematch()).rematch
    await site.wait(60)
    assert rematch.game.policy.HasField("broadcast_delay") != is_barred
    with fails("INVALID_ARGUMENT") if is_barred else nullcontext():
        await api.GetGame(game_id=rematch.game.game_id, token=rematch.organiser_token, **ON_AIR)


async def test_a_new_commit_is_not_shown_by_the_age_of_one_that_had_its_number(site, monkeypatch):
    api = await site.start()
    ann, _ = await api.animals(position=DUEL, policy=A_MINUTE)
    await site.wait(60)
    await ann.move(END_TURN)

    async def before_a_restore(self, cached):
        return [0] * 4

    monkeypatch.setattr(PastVersions, "uptimes", before_a_restore)
    viewer = ann.as_("")
    assert (await viewer.game(at_version=3, **ON_AIR)).version == 3
    for call in (viewer.game(**ON_AIR), anext(viewer.WatchGame(after_version=3, **ON_AIR))):
        with fails("ABORTED", "ROLLED_BACK"):
            await call


async def test_a_game_with_no_delay_has_no_broadcast(api):
    ann, _ = await api.animals(position=DUEL)
    with fails("INVALID_ARGUMENT"):
        await ann.as_("").game(**ON_AIR)


@pytest.mark.parametrize("seconds", [0, -5, 31 * 86400])
async def test_a_delay_has_limits(api, seconds):
    with fails("INVALID_ARGUMENT"):
        await api.CreateGame(animals={}, policy={"broadcast_delay": {"seconds": seconds}})


async def test_a_stream_sends_each_version_when_it_is_old_enough(api):
    ann, _ = await api.animals(position=DUEL, policy={"broadcast_delay": {"seconds": 1}})
    stream = ann.as_("").WatchGame(**ON_AIR)
    assert [update.game.version for update in await take(stream, 3)] == [1, 2, 3]
    before = asyncio.get_running_loop().time()
    await ann.move(END_TURN)
    assert (await take(stream, 1))[0].game.version == 4
    assert asyncio.get_running_loop().time() - before > 0.9
