import random
from copy import deepcopy

import pytest

from gyoji.api.v1.game_service_pb2 import WatchGameResponse
from gyoji_client import Client, Invalid
from gyoji_domain.games import GAMES
from tests.service.api import KEEP_HAND, take
from tests.service.server.calls.test_play_stream import PlayStream

OMISSIONS = [{"text": True}, {"view": True}, {"text": True, "view": True}]


def without(update, text=False, view=False):
    """What the manual says is left of it."""
    update = deepcopy(update)
    game = update.game
    if view:
        game.ClearField("view")
    if text:
        worded = [(event, "text") for event in update.events]
        worded += [(a, field) for a in game.legal_actions for field in ("label", "warning")]
        worded += [(candidate, "label") for candidate in game.choice.candidates]
        worded += [(game.choice, "prompt")] * game.HasField("choice")
        worded += [(game.outcome, "text")] * game.HasField("outcome")
        for message, field in worded:
            message.ClearField(field)
    return update


@pytest.mark.parametrize("kind", ["sheep", "animals"])
async def test_a_lean_update_is_the_full_one_less_exactly_what_was_named(site, kind):
    api, dice = await site.start(), random.Random(1)
    seats = await api.animals(seed="lean") if kind == "animals" else [await api.sheep(seed="lean")]
    while waiting := (game := await seats[0].game()).waiting_for:
        mover = seats[waiting[0]]
        await mover.move(dice.choice((await mover.game()).legal_actions).command)
    for viewer in (seats[0], seats[0].as_("")):
        full = await take(viewer.WatchGame(), game.version)
        assert viewer.token == "" or any(update.game.choice.candidates for update in full)
        for omit in OMISSIONS:
            lean = await take(viewer.WatchGame(omit=omit), game.version)
            assert lean == [without(update, **omit) for update in full]


async def test_getting_a_game_can_omit_the_same_parts(site):
    me, _ = await (await site.start()).animals()
    full = WatchGameResponse(game=await me.game())
    for omit in OMISSIONS:
        assert (await me.GetGame(omit=omit)).game == without(full, **omit).game != full.game


async def test_a_retry_may_omit_other_parts_and_gets_the_same_receipt(site):
    me, _ = await (await site.start()).animals()
    move = {"request_id": "once", "expected_version": 3, "command": KEEP_HAND}
    full = await me.SubmitCommand(**move)
    for omit in OMISSIONS:
        assert await me.SubmitCommand(omit=omit, **move) == without(full, **omit)


async def test_what_nobody_asks_for_is_not_worked_out(site, monkeypatch):
    me, other = await (await site.start()).animals()
    await other.move(KEEP_HAND)
    for method in ("view", "describe", "caption_moves"):
        monkeypatch.setattr(GAMES["animals"], method, None)
    stream = PlayStream(me, after_version=4, omit={"text": True, "view": True})
    stream.send(expected_version=4, command=KEEP_HAND)
    [answer] = await take(stream.responses, 1, "receipt")
    assert answer.game.version == 5
    assert answer.events


@pytest.mark.parametrize("stream", [True, False])
def test_the_sdk_plays_a_whole_game_on_lean_answers(server, stream):
    with Client(server.address, omit=("text", "view"), stream=stream) as client:
        created = client.create_game("sheep", seed="lean")
        seat = client.join(created, created.invites[0])
        end = seat.play_out(lambda game: game.legal_actions[0])
        assert end.outcome.reason
        assert not end.outcome.text
        assert not end.HasField("view")
        assert not any(update.game.HasField("view") for update in seat.watch())
        assert seat.get().outcome.text
        assert seat.verify().sound


def test_the_sdk_names_what_can_be_omitted():
    with pytest.raises(Invalid, match='"labels" cannot be omitted'):
        Client("localhost:1", omit=["labels"])
