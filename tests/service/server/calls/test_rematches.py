"""A finished game's rematch."""

import asyncio

from gyoji.api.v1.game_pb2 import GAME_STATUS_RUNNING
from gyoji_service.store.retention.erasing import Eraser
from tests.service.api import CONCEDE, Seat, fails
from tests.service.server.calls.test_hosts import TABLE, is_sound
from tests.service.server.chores.test_clocks import CLOCK

YAK = "cards: [{id: yak, name: Yak, kind: animal, diet: herbivore, health: 9}]"


async def finished(api, **creation):
    players = await api.animals(**creation)
    await players[0].move(CONCEDE)
    return players


async def sit(api, rematch, **joining):
    game_id = rematch.game.game_id
    joined = await api.JoinGame(game_id=game_id, invite=rematch.invite, **joining)
    return Seat(api, game_id, joined.token, joined.seat)


async def test_it_has_the_same_terms_and_a_new_seed_and_each_seat_may_change_its_deck(site):
    api = await site.start()
    pack = (await api.PutPack(pack={"kind": "animals", "text": YAK})).hash
    policy = {"bar_spectators": True, "allow_hints": True}
    terms = {"clock": CLOCK, "packs": [pack], "policy": policy, "seed": "known"}
    ann, bob = await finished(api, seats=[{}, {"open": True}], **terms)
    before = await ann.game()
    assert not (await bob.GetRematch()).HasField("rematch")

    hers = (await ann.CreateRematch()).rematch
    for part in ("options", "packs", "policy"):
        assert getattr(hers.game, part) == getattr(before, part)
    assert hers.game.clock.control == before.clock.control
    assert not hers.game.seeded
    assert hers.game.seed_commitment != before.seed_commitment
    ann_again = await sit(api, hers, deck={"cards": hers.cards})

    his = (await bob.GetRematch()).rematch
    assert [seat.taken for seat in his.game.seats] == [True, False]
    ocean = (await api.CheckDeck(options={"animals": {}}, deck={"name": "ocean"})).cards
    assert [(c.id, c.count) for c in his.cards] == [(c.id, c.count) for c in ocean]
    with fails("PERMISSION_DENIED", "BAD_INVITE"):
        await api.JoinGame(game_id=his.game.game_id, deck={"name": "ocean"})
    bob_again = await sit(api, his, deck={"text": "60 Yak"})
    assert (ann_again.seat, bob_again.seat) == (0, 1)
    await bob_again.move(CONCEDE)
    assert await is_sound(api, ann_again)
    assert (await ann.game()).version == before.version


async def test_all_who_ask_at_once_on_any_node_get_one_game(shared_site):
    nodes = [await shared_site.start() for _ in range(2)]
    players = await finished(nodes[0], position=TABLE)
    asked = [player.at(node).CreateRematch() for player in players for node in nodes]
    rematches = [answer.rematch for answer in await asyncio.gather(*asked)]
    assert len({rematch.game.game_id for rematch in rematches}) == 1
    assert len({rematch.game.seed_commitment for rematch in rematches}) == 1
    assert len({rematch.invite for rematch in rematches}) == 2


async def test_against_a_bot_it_starts_when_the_player_sits_down(site):
    api = await site.start()
    created = await api.CreateGame(animals={}, seats=[{"bot": "random"}])
    ann = await api.sit(created, 1, deck={"name": "ocean"})
    await ann.move(CONCEDE)
    rematch = (await ann.CreateRematch()).rematch
    game = await (await sit(api, rematch, deck={"cards": rematch.cards})).game()
    assert (game.status, game.seats[0].bot, game.viewer_seat) == (GAME_STATUS_RUNNING, "random", 1)


async def test_one_that_is_declined_expires_or_is_erased_gives_way_five_times(site):
    api = await site.start()
    ann, bob = await finished(api, position=TABLE, policy={"forfeit_no_shows": True})
    lapsed = await sit(api, (await ann.CreateRematch()).rematch)
    site.now_ms += 86_400_001
    with fails("FAILED_PRECONDITION", "TOO_LATE"):
        await sit(api, (await bob.GetRematch()).rematch)
    assert (await lapsed.game()).outcome.winners == []

    erased = (await ann.CreateRematch()).rematch.game.game_id
    Eraser(api.node.store).erase(erased, even_in_play=True)
    await api.node.games.examine(erased)
    seen = {lapsed.game_id, erased}
    for _ in range(3):
        assert not (await bob.GetRematch()).HasField("rematch")
        seen.add(game_id := (await ann.CreateRematch()).rematch.game.game_id)
        await api.CancelGame(
            game_id=game_id, token=(await bob.GetRematch()).rematch.organiser_token
        )
    assert len(seen) == 5
    with fails("RESOURCE_EXHAUSTED", "TOO_MANY_REMATCHES"):
        await ann.CreateRematch()


async def test_only_the_seats_of_a_finished_game_with_no_host_can_ask(site):
    api = await site.start()
    ann, _ = await api.animals(position=TABLE)
    hosted, _ = await finished(api, position=TABLE, token=site.host())
    for method in ("CreateRematch", "GetRematch"):
        with fails("FAILED_PRECONDITION", "NOT_PLAYED_OUT"):
            await getattr(ann, method)()
        with fails("FAILED_PRECONDITION", "HOST_PAIRS_PLAYERS"):
            await getattr(hosted, method)()
    await ann.move(CONCEDE)
    await ann.CreateRematch()
    judge = site.judge()
    with fails("UNAUTHENTICATED", "TOKEN_NEEDED"):
        await ann.as_("").GetRematch()
    with fails("PERMISSION_DENIED", "WRONG_TOKEN"):
        await ann.as_(judge).GetRematch()
    await ann.as_(judge).ReissueToken(seat=0)
    with fails("UNAUTHENTICATED", "UNKNOWN_TOKEN"):
        await ann.GetRematch()


async def test_it_gets_round_neither_the_need_for_a_key_nor_the_limit_on_games(site):
    async with site.running() as api:
        ann, _ = await finished(api, position=TABLE)
        await api.CreateGame(sheep={})
    async with site.running(require_key=True) as api:
        with fails("FAILED_PRECONDITION", "HOST_PAIRS_PLAYERS"):
            await ann.at(api).CreateRematch()
    async with site.running(games=1) as api:
        await api.node.room.count()
        with fails("RESOURCE_EXHAUSTED", "TOO_MANY_GAMES"):
            await ann.at(api).CreateRematch()
