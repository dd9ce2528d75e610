"""Interrupts, moves that cross, and numbers, on a real server."""

import asyncio
from unittest.mock import AsyncMock

import pytest

from gyoji.api.v1.envelopes_pb2 import Options, Position
from gyoji.api.v1.game_pb2 import LegalAction, Policy
from gyoji.api.v1.record_pb2 import Commit, Intent
from gyoji_client import Client, Invalid, Stale
from gyoji_domain.audit.record_file import read_record
from gyoji_domain.engine.codec.envelopes import contents, wrap
from gyoji_service.server.errors import exhausted
from gyoji_service.server.games.cached_game import NOBODY
from gyoji_service.server.jobs import bot_seats
from gyoji_service.server.jobs.bot_seats import BotSeats
from gyoji_service.server.jobs.bots import BotWorkers
from tests.service.api import Seat, take
from tests.support.snap_games import A_JACK_IS_UP

BOT = {"bot": "greedy"}


@pytest.fixture
def client(parlour_server):
    with Client(parlour_server.address) as client:
        yield client


def seated(client, options, position=None, **settings):
    if position:
        settings["position"] = Position()
        settings["position"].other.Pack(client.messages("snap").Position(**position))
    created = client.create_game(options, **settings)
    seats = [client.join(created, invite) for invite in created.invites if invite]
    for seat in seats:
        while not seat.refresh().legal_actions and not seat.game.waiting_for:
            seat.wait()
    return seats


def play(seat, label):
    return seat.play(next(a for a in seat.game.legal_actions if a.label == label)).game


@pytest.mark.parametrize("waits_for_all", [True, False])
def test_a_slap_is_never_applied_to_a_card_that_its_player_did_not_see(client, waits_for_all):
    options = client.messages("snap").Options(waits_for_all=waits_for_all)
    ann, ben = seated(client, options, A_JACK_IS_UP)
    play(ann, "Flip")
    with pytest.raises(Stale, match="version"):
        play(ben, "Slap")
    assert client.unpack(ben.game.view).scores == [0, 0]
    assert client.unpack(play(ben, "Slap").view).scores[1] in (3, -1)


@pytest.mark.parametrize("signed", [False, True])
def test_independent_moves_can_cross(client, signed):
    options = client.messages("spades").Options()
    seats = seated(client, options, policy=Policy(signed_moves=signed))
    assert [seat.game.independent for seat in seats] == [[0, 1, 2, 3]] * 4
    for seat in seats:
        game = seat.play(seat.game.legal_actions[0]).game
    assert (len(game.waiting_for), game.independent) == (1, [])
    assert seats[0].concede().game.outcome.winners == [1, 3]
    assert client.verify_record(seats[0].export()).sound


def test_a_signed_slap_is_good_for_one_table_only(client):
    options = client.messages("snap").Options(waits_for_all=True)
    ann, ben = seated(client, options, A_JACK_IS_UP, policy=Policy(signed_moves=True))
    play(ben, "Slap")
    assert ann.concede().game.outcome.scores == [0, 3]
    slap = Commit.FromString(read_record(ben.export()).record.links[-2].commit)
    assert slap.actor.seat == 1
    assert not Intent.FromString(slap.signed.intent).simultaneous


def test_a_bot_slaps_though_the_game_does_not_wait_for_it(client):
    (ann,) = seated(client, client.messages("snap").Options(), A_JACK_IS_UP, seats=[{}, BOT])
    while client.unpack(ann.game.view).top:
        ann.wait()
    assert client.unpack(ann.game.view).scores == [0, 3]


@pytest.mark.parametrize("top", ["J♠", ""], ids=["who can slap", "who cannot"])
def test_a_bot_leaves_a_person_time_and_so_does_not_tell_whether_they_can_slap(client, top):
    position = A_JACK_IS_UP | {"top": top}
    (ben,) = seated(client, client.messages("snap").Options(), position, seats=[BOT, {}])
    while ben.game.version < 3:
        ben.wait()
    ben.concede()
    times = [
        Commit.FromString(link.commit).time_ms for link in read_record(ben.export()).record.links
    ]
    assert times[2] - times[1] >= 1000


@pytest.mark.parametrize("top", ["J♠", ""], ids=["who can slap", "who cannot"])
@pytest.mark.parametrize("declared", [None, True])
async def test_interrupts_that_trials_miss_pause_a_bot_only_if_declared(
    parlour, site, monkeypatch, declared, top
):
    monkeypatch.setattr(BotWorkers, "is_a_game_of_interrupts", AsyncMock(return_value=False))
    moved = asyncio.Event()
    monkeypatch.setattr(BotSeats, "_move", AsyncMock(side_effect=lambda *_: moved.set()))
    monkeypatch.setattr(bot_seats, "_leave_time_to_react", paused := AsyncMock())
    api, pb = await site.start(), parlour["snap"].messages
    created = await api.CreateGame(
        other=wrap(Options(), pb.Options()).other,
        position=wrap(Position(), pb.Position(**A_JACK_IS_UP | {"top": top})),
        seats=[BOT, {}],
    )
    rules = api.node.games.held[created.game_id].head.match.rules
    monkeypatch.setattr(rules, "has_interrupts", declared)
    await api.sit(created, 1)
    await asyncio.wait_for(moved.wait(), 60)
    assert paused.called == bool(declared)


async def test_bots_leave_time_when_the_trial_games_took_too_long(parlour, site, monkeypatch):
    api = await site.start()
    created = await api.CreateGame(
        other=wrap(Options(), parlour["spades"].messages.Options()).other
    )
    workers, match = api.node.bot_workers, api.node.games.held[created.game_id].head.match
    too_long = exhausted("TOO_MUCH_WORK", "It took too long.")
    monkeypatch.setattr(workers._workers, "run", AsyncMock(side_effect=[too_long, False]))
    assert await workers.is_a_game_of_interrupts(match, NOBODY)
    workers._interrupting.expire(workers._interrupting.timer() + 601)
    assert not await workers.is_a_game_of_interrupts(match, NOBODY)


async def test_a_bot_makes_an_interrupt_that_a_restart_cut_off(parlour, site):
    pb = parlour["snap"].messages
    async with site.running() as api:
        await api.node.bot_seats.close()
        created = await api.CreateGame(
            other=wrap(Options(), pb.Options()).other,
            position=wrap(Position(), pb.Position(**A_JACK_IS_UP)),
            seats=[{}, BOT],
        )
        token = (await api.sit(created, 0)).token
    ann = Seat(await site.start(), created.game_id, token)
    (slapped,) = await take(ann.WatchGame(after_version=(await ann.game()).version), 1)
    assert contents(slapped.game.view).scores == [0, 3]


def test_a_hint_says_whether_to_interrupt(client):
    options, policy = client.messages("snap").Options(), Policy(allow_hints=True)
    _, ben = seated(client, options, A_JACK_IS_UP, policy=policy)
    assert ben.hint("greedy") == ben.game.legal_actions[0]
    _, ben = seated(client, options, A_JACK_IS_UP | {"top": "2♠"}, policy=policy)
    assert [action.label for action in ben.game.legal_actions] == ["Slap"]
    assert ben.hint("greedy") == LegalAction(label="Wait")


def test_turns_can_stop_once_at_each_chance_to_interrupt(client):
    ann, ben = seated(client, client.messages("snap").Options(), A_JACK_IS_UP)
    turns = ben.turns(interrupts=True)
    first = next(turns)
    assert ([action.label for action in first.legal_actions], first.waiting_for) == (["Slap"], [0])
    play(ann, "Flip")
    assert next(turns).version == first.version + 1
    ann.concede()
    assert list(turns) == []


def test_a_signature_that_says_simultaneous_does_not_let_a_slap_cross_a_flip(client):
    options = client.messages("snap").Options(waits_for_all=True)
    ann, ben = seated(client, options, A_JACK_IS_UP, policy=Policy(signed_moves=True))
    # Ben signs for the jack, as if told that he is independent, but it is sent for the next card.
    ben.game.independent.append(1)
    ben.game.version = play(ann, "Flip").version
    with pytest.raises(Stale):
        play(ben, "Slap")
    assert client.unpack(ben.game.view).scores == [0, 0]


def test_a_number_is_sent_through_the_sdk(client):
    ann, _ = seated(client, client.messages("snap").Options())
    (action,) = ann.game.legal_actions
    with pytest.raises(Invalid, match="from -5 to 500, and not 501"):
        client.with_number(action, 501)
    assert client.unpack(ann.play(client.with_number(action, 137)).game.view).stake == 137
