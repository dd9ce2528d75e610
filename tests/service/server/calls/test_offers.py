"""Draw offers and takebacks (G4)."""

from tests.service.api import CONCEDE, END_TURN, KEEP_HAND, fails
from tests.service.server.calls.test_hosts import TABLE, is_sound
from tests.service.server.chores.test_clocks import CLOCK, seconds_left

DRAW, TAKEBACK = {"offer_draw": {}}, {"ask_takeback": {}}
ACCEPT, DECLINE = {"accept_offer": {}}, {"decline_offer": {}}


async def test_a_draw_needs_the_other_seats_consent(site):
    api = await site.start()
    first, second = await api.animals(position=TABLE)
    offered = await second.move(DRAW)
    assert (offered.game.offer.seat, offered.game.offer.waiting_for) == (1, [0])
    with fails("FAILED_PRECONDITION", "NO_OFFER"):
        await second.move(ACCEPT)
    with fails("FAILED_PRECONDITION", "OFFER_STANDS"):
        await first.move(DRAW)
    agreed = await first.move(ACCEPT)
    outcome = agreed.game.outcome
    assert (outcome.draw, outcome.winners, outcome.rule) == (True, [], "G4.2")
    assert not agreed.game.HasField("offer")
    assert await is_sound(api, first, offered.receipt, agreed.receipt)


async def test_an_offer_makes_no_move_stale_earns_no_time_and_lapses_with_the_next_move(site):
    first, second = await (await site.start()).animals(position=TABLE, clock=CLOCK)
    before = await first.game()
    await second.move(DRAW)
    await first.move(DECLINE)
    await site.wait(3)
    game = (await first.move(DRAW)).game
    assert (game.legal_actions, seconds_left(game)) == (before.legal_actions, [17, 20])
    moved = await first.SubmitCommand(expected_version=before.version, command=END_TURN)
    assert not moved.game.HasField("offer")
    with fails("FAILED_PRECONDITION", "NO_OFFER"):
        await second.move(ACCEPT)


async def test_a_late_answer_is_not_taken_for_a_later_offer(site):
    first, second = await (await site.start()).animals(position=TABLE)
    await first.move(END_TURN)
    seen = (await first.move(TAKEBACK)).game.version
    await second.move(DECLINE)
    await first.move(DRAW)
    with fails("ABORTED", "STALE_VERSION"):
        await second.SubmitCommand(expected_version=seen, command=ACCEPT)


async def test_bots_decline_and_offers_are_limited(site):
    api = await site.start()
    created = await api.CreateGame(animals={}, position=TABLE, seats=[{}, {"bot": "random"}])
    player = await api.sit(created, 0)
    for left in (4, 3, 2, 1, 0):
        answer = await player.move(DRAW)
        assert [seat.offers_left for seat in answer.game.seats] == [left, 5]
        assert (answer.events[-1].text, answer.game.HasField("offer")) == (
            "random bot declined.",
            False,
        )
    with fails("RESOURCE_EXHAUSTED", "TOO_MANY_OFFERS"):
        await player.move(DRAW)
    alone = await api.sheep(position={"sheep": {"hand": ["enemy_grows"] * 3}})
    assert (await alone.move()).game.seats[0].offers_left == 0
    for command in (DRAW, TAKEBACK):
        with fails("FAILED_PRECONDITION", "NOBODY_TO_ASK"):
            await alone.move(command)


async def test_a_takeback_goes_back_reshuffles_and_shows_no_secret(site):
    async with site.running() as api:
        first, second = await api.animals(clock=CLOCK, seed="takeback")
        with fails("FAILED_PRECONDITION", "NOTHING_TO_TAKE_BACK"):
            await first.move(TAKEBACK)
        await first.move(KEEP_HAND)
        if (await second.move(KEEP_HAND)).game.waiting_for == [1]:
            first, second = second, first
        before = await first.game()
        await site.wait(3)
        await first.move(END_TURN)
        await second.move(END_TURN)
        asked = (await first.move(TAKEBACK)).game
        assert asked.offer.before_version == before.version + 1
        accepted = await second.move(ACCEPT)
    api = await site.start()
    first, second = first.at(api), second.at(api)
    after = await first.game()
    assert (after.view, seconds_left(after)) == (before.view, seconds_left(before))
    with fails("ABORTED", "STALE_VERSION"):
        await first.SubmitCommand(expected_version=asked.version, command=END_TURN)
    with fails("FAILED_PRECONDITION", "NOTHING_TO_TAKE_BACK"):
        await second.move(TAKEBACK)
    undone = {c.version: c.undone_by for c in (await first.ListCommits()).commits if c.undone_by}
    assert undone == dict.fromkeys(range(before.version + 1, after.version), after.version)

    await first.move(CONCEDE)
    whole = await first.events(after_version=asked.version, perspective={"all": True})
    restored = whole[2].animals.position_set.position.players
    for seat, shuffle in enumerate(event.animals.deck_shuffled for event in whole[3:5]):
        assert sorted(shuffle.order) == sorted(restored[seat].deck)
        assert shuffle.order != restored[seat].deck
    shown = accepted.events[2].animals.position_set.position.players
    assert not any(side.deck for side in shown)
    assert not shown[first.seat].hand
    assert not any(event.animals.deck_shuffled.order for event in accepted.events)
    assert await is_sound(api, first, accepted.receipt)


async def test_a_judge_can_rewind_an_agreed_draw(site):
    first, second = await (await site.start()).animals(position=TABLE, policy={"hold_record": True})
    await first.move(DRAW)
    version = (await second.move(ACCEPT)).game.version
    remedy = {"reason": "A slip.", "rewind": {"before_version": version}}
    game = (await first.as_(site.judge()).ApplyRemedy(remedy=remedy)).game
    assert (game.waiting_for, game.HasField("offer")) == ([0], False)


async def test_going_back_keeps_the_time_that_was_given_since(site):
    api = await site.start()
    first, second = await api.animals(token=(key := site.host()), position=TABLE, clock=CLOCK)
    host, judge = first.as_(key), first.as_(site.judge())
    await host.AddTime(seat=0, time={"seconds": 100})
    await site.wait(3)
    moved = (await first.move(END_TURN)).game.version
    await host.AddTime(seat=1, time={"seconds": 30})
    await first.move(TAKEBACK)
    taken_back = (await second.move(ACCEPT)).game
    assert seconds_left(taken_back) == [120, 50]
    await host.AddTime(seat=1, time={"seconds": 7})
    remedy = {"reason": "A slip.", "rewind": {"before_version": moved}}
    assert seconds_left((await judge.ApplyRemedy(remedy=remedy)).game) == [120, 57]
    assert (await judge.VerifyGame()).verdict.sound
