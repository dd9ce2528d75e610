"""What the API shows to whom. The games' own suites cover the rules' side of it."""

import re

import pytest

from tests.service.api import CONCEDE, END_TURN, KEEP_HAND, Failure, fails, take


async def everything_shown_to(viewer):
    """All that one can ask about a running game, less its id and its hashes."""
    game, events = await viewer.game(), await viewer.events()
    shown = [await viewer.game(at_version=version) for version in range(1, game.version + 1)]
    shown += [*events, await viewer.ListDisputes(), await viewer.VerifyGame()]
    shown += [await viewer.ExplainEvent(sequence=event.sequence) for event in events]
    shown += [commit.text for commit in (await viewer.ListCommits()).commits]
    for update in await take(viewer.WatchGame(), game.version):
        shown += [update.game, *update.events]
    for card in ("lion", "meat", "fish", "no_such_card"):
        try:
            shown.append(await viewer.CheckCommand(command={"animals": {"play": {"card": card}}}))
        except Failure as failure:
            shown.append(failure.problem)
    return [re.sub(f"{viewer.game_id}|[0-9a-f]{{64}}", "…", str(part)) for part in shown]


@pytest.mark.parametrize("seat", [0, 1])
async def test_nothing_shown_depends_on_the_other_seats_secrets(site, seat):
    api, outputs = await site.start(), []
    for their_deck in ("carnivores", "ocean"):
        decks = ["herbivores", their_deck] if seat == 0 else [their_deck, "herbivores"]
        players = await api.animals(decks, seed="secrets")
        me, them = players[seat], players[1 - seat]
        await me.move(KEEP_HAND)
        choice = (await them.game()).choice
        picks = [c.id for c in choice.candidates for _ in range(c.copies)][:2]
        await them.move({"choose": {"picks": picks}})
        for _ in range(4):
            await players[(await me.game()).waiting_for[0]].move(END_TURN)
        await them.FileDispute(complaint={"statement": their_deck, "sequence": len(their_deck)})
        outputs.append([await everything_shown_to(viewer) for viewer in (me, me.as_(""), them)])
    for viewer in (0, 1):
        for first, second in zip(outputs[0][viewer], outputs[1][viewer], strict=True):
            assert first == second
    assert outputs[0][2] != outputs[1][2]


async def test_no_other_perspective_and_no_record_before_the_end(api):
    me, _ = await api.animals()
    for perspective in ({"seat": 1}, {"all": True}):
        for ask in (me.GetGame, me.ListEvents, me.ListCommits):
            with fails("PERMISSION_DENIED"):
                await ask(perspective=perspective)
        with fails("PERMISSION_DENIED"):
            await me.ExplainEvent(sequence=1, perspective=perspective)
        with fails("PERMISSION_DENIED"):
            await anext(me.WatchGame(perspective=perspective))
    with fails("PERMISSION_DENIED"):
        await me.CheckCommand(command=KEEP_HAND, seat=1)
    with fails("PERMISSION_DENIED", "RECORD_NOT_RELEASED"):
        await me.record()


async def test_after_the_end_the_seats_may_see_everything_and_spectators_may_not(api):
    me, them = await api.animals()
    their_view = await them.game()
    await me.move(CONCEDE)
    assert await me.game(at_version=3, perspective={"seat": 1}) == their_view
    assert (await api.VerifyRecord(record=await me.record())).verdict.sound
    with fails("UNAUTHENTICATED"):
        await me.as_("").record()
    with fails("UNAUTHENTICATED"):
        await me.as_("").game(perspective={"all": True})


async def test_a_caller_is_told_whether_they_may_now_see_everything(site):
    player = await (await site.start()).sheep()
    judge = player.as_(site.judge("Kimura"))

    async def told(**request):
        callers = (player, player.as_(""), judge)
        return [(await caller.GetGame(**request)).may_see_all for caller in callers]

    assert await told() == [False, False, False]
    await judge.OpenGame()
    assert await told() == [False, False, True]
    await player.move(CONCEDE)
    assert await told() == await told(at_version=1) == [True, False, True]


async def test_an_open_record_goes_to_spectators_but_only_after_the_end(api):
    player = await api.sheep(policy={"open_record": True})
    with fails("PERMISSION_DENIED"):
        await player.as_("").record()
    await player.move(CONCEDE)
    assert await player.as_("").record() == await player.record()


async def test_barred_spectators_can_read_the_commitment_and_no_more(api):
    created = await api.CreateGame(sheep={}, policy={"bar_spectators": True})
    shown = await api.GetGame(game_id=created.game_id)
    assert shown.game.seed_commitment == created.seed_commitment
    with fails("PERMISSION_DENIED"):
        await take(api.WatchGame(game_id=created.game_id), 1)
    player = await api.sit(created, 0)
    spectator = player.as_("")
    for ask in ("GetGame", "ListEvents", "ListCommits", "ListDisputes", "ListCards", "VerifyGame"):
        with fails("PERMISSION_DENIED", "SPECTATORS_BARRED"):
            await getattr(spectator, ask)()
    with fails("PERMISSION_DENIED"):
        await anext(spectator.WatchGame(after_version=999))
    assert (await player.as_(created.organiser_token).game()).version == 2


async def test_a_record_holds_no_credential(api):
    ids = ["the request id of the creation", "the request id of the joining"]
    created = await api.CreateGame(request_id=ids[0], sheep={})
    player = await api.sit(created, 0, request_id=ids[1])
    await player.move(CONCEDE)
    record = await player.record()
    for credential in (*ids, created.invites[0], created.organiser_token, player.token):
        assert credential.encode() not in record


async def test_cancelling_a_game_reveals_no_registered_deck(site):
    api, seats = await site.start(), [{}, {"deck": {"name": "ocean"}}]
    player = await api.sit(await api.CreateGame(animals={}, seats=seats), 0, deck={"name": "ocean"})
    await player.CancelGame()
    with fails("PERMISSION_DENIED"):
        await player.record()
    hosted = await api.CreateGame(token=site.host(), animals={}, seats=seats)
    with fails("PERMISSION_DENIED"):
        await (await api.sit(hosted, 1)).CancelGame()


@pytest.mark.parametrize("policy", [{}, {"open_record": True}, {"hold_record": True}])
async def test_a_stream_shows_each_viewer_just_what_asking_does(site, policy):
    api = await site.start()
    filer, other = await api.animals(policy=policy)
    judge, opener = (filer.as_(site.judge(name)) for name in ("Kimura", "Shikimori"))
    await filer.move(KEEP_HAND)
    await other.move(KEEP_HAND)
    await filer.FileDispute(complaint={"statement": "Hm.", "sequence": 2})
    await opener.OpenGame()

    async def compare():
        for viewer in (filer, other, filer.as_(""), judge, opener):
            updates = await take(viewer.WatchGame(), (await viewer.game()).version)
            assert [event for u in updates for event in u.events] == await viewer.events()
            for update in updates:
                assert update.game == await viewer.game(at_version=update.game.version)

    await compare()
    await other.move(CONCEDE)
    await compare()
