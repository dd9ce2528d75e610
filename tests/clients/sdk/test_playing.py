import asyncio
import inspect
import pickle
import stat

import pytest

import gyoji_client as sdk
from gyoji.api.animals.v1.options_pb2 import Options
from gyoji.api.v1.game_service_pb2 import CreateGameResponse, JoinGameRequest
from gyoji_cli.auditing.inputs import read_receipts
from gyoji_client import AsyncClient, Client, Policy, SeatSetup
from tests.support.sdk_games import FLOCK, METHODS, card, duel, first, solitaire


@pytest.mark.parametrize("name", ["Client", "Table", "Seat", "Judge"])
def test_the_blocking_and_asyncio_classes_have_the_same_methods(name):
    def shape(cls):
        members = inspect.getmembers(cls, inspect.isfunction)
        return {n: inspect.signature(f).parameters for n, f in members if not n.startswith("_")}

    assert shape(getattr(sdk, name)) == shape(getattr(sdk, f"Async{name}"))
    assert set(shape(getattr(sdk, name))) == METHODS[name]


def test_a_seeded_game_goes_the_same_way_by_stream_and_by_unary_calls(server):
    histories = []
    for stream in (True, False):
        with Client(server.address, stream=stream) as client:
            seat = solitaire(client, seed="same")
            assert seat.play_out(first).HasField("outcome")
            histories.append([event.text for event in seat.events()])
    assert histories[0] == histories[1]


def test_a_choice_is_answered_with_candidates_or_their_ids(client):
    seat = solitaire(client, position=FLOCK)
    choice = seat.play(card("merge")).game.choice
    three = next(candidate for candidate in choice.candidates if candidate.copies == 2)
    seat.choose(three, three.id)
    assert "[3][3]" in " ".join(event.text for event in seat.events(3))


@pytest.mark.parametrize("stream", [True, False])
def test_a_refusal_names_its_rule_and_the_game_goes_on(server, stream):
    with Client(server.address, stream=stream) as client:
        seat = solitaire(client, position=FLOCK)
        with pytest.raises(sdk.Refused) as refused:
            seat.play(card("mimic"))
        assert refused.value.rule.id.startswith("S")
        assert seat.check(card("mimic")).problem.reason == refused.value.reason
        assert pickle.loads(pickle.dumps(refused.value)).reason == refused.value.reason
        assert seat.play(card("merge")).game.version == 3


@pytest.mark.parametrize("stream", [True, False])
def test_after_a_stale_move_the_seat_is_up_to_date(server, stream):
    with Client(server.address, stream=stream) as client:
        seat = solitaire(client, position=FLOCK)
        client.resume(seat.game_id, seat.token).play(card("merge"))
        with pytest.raises(sdk.Stale):
            seat.play(card("duplicate"))
        assert seat.game.version == 3
        assert seat.game.HasField("choice")


def test_a_bot_whose_opponent_concedes_while_it_thinks_just_finishes(client):
    ann, ben = duel(client)

    def slow(game):
        ben.concede()
        return first(game)

    assert ann.play_out(slow).outcome.winners == [0]


def test_a_bot_that_makes_an_illegal_move_is_told_so(client):
    with pytest.raises(sdk.Refused):
        solitaire(client, position=FLOCK).play_out(lambda _: card("mimic"))


def test_each_joining_sends_fresh_entropy(client):
    requests = [JoinGameRequest.FromString(seat.receipts[0].request) for seat in duel(client)]
    assert len({request.entropy for request in requests}) == 2
    assert all(len(request.entropy) >= 32 for request in requests)


def test_a_game_whose_commitment_is_not_the_one_first_read_is_refused(client):
    created = client.create_game("sheep")
    promised = CreateGameResponse(game_id=created.game_id, seed_commitment="00" * 32)
    with pytest.raises(sdk.CommitmentChanged):
        client.join(promised, created.invites[0])
    seat = solitaire(client)
    with pytest.raises(sdk.CommitmentChanged):
        client.resume(seat.game_id, seat.token, commitment="00" * 32)


def test_an_invite_is_enough_to_join_a_game_that_bars_spectators(client):
    created = client.create_game("sheep", policy=Policy(bar_spectators=True))
    assert client.join(created.game_id, created.invites[0]).number == 0
    with pytest.raises(sdk.Denied):
        client.table(created.game_id).get()


def test_kept_receipts_cover_every_version_and_the_record_holds_to_them(server, tmp_path):
    file = tmp_path / "receipts.jsonl"
    with Client(server.address, receipts=file) as client:
        seat = solitaire(client, seed="kept")
        last = seat.play_out(first).version
        kept = read_receipts([str(file)])[0].receipts
        assert [receipt.version for receipt in kept] == list(range(1, last + 1))
        assert kept[1:] == seat.receipts
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        record, keys = seat.export(), [key.public_key for key in client.signing_keys()]
        assert client.verify_record(record, keys=keys, receipts=kept).sound
        assert client.replay_record(record, perspective=0)[-1].game.view == seat.game.view
        assert client.explain_record(record, 5).steps[-1].event.sequence == 5


def test_watching_ends_with_the_game_from_any_version(client):
    seat = solitaire(client, position=FLOCK)
    seat.concede()
    seat.dispute(3, "Too few sheep.")
    for after in range(5):
        versions = [update.game.version for update in seat.watch(after)]
        assert versions == list(range(after + 1, 5))


def test_a_clock_that_runs_out_reaches_a_waiting_seat(client):
    assert solitaire(client, clock=0.2).wait().events[0].match.HasField("timed_out")


def test_a_hint_is_a_move_that_the_rules_allow(client):
    seat = solitaire(client, policy=Policy(allow_hints=True))
    assert seat.check(seat.hint("greedy")).allowed


def test_a_games_own_options_message_names_the_game(client):
    created = client.create_game(Options(battle_zone_size=3))
    assert created.game.options.animals.battle_zone_size == 3


@pytest.mark.parametrize("address", ["", "localhost", "127.0.0.1:70000", "http://127.0.0.1:1", []])
def test_a_bad_address_is_refused_before_anything_is_sent(address):
    with pytest.raises(sdk.Invalid, match="HOST:PORT"):
        Client(address)


async def test_a_seat_can_concede_while_another_task_waits_on_it(server):
    async with AsyncClient(server.address) as client:
        created = await client.create_game("sheep")
        seat = await client.join(created, created.invites[0])
        waiting = asyncio.create_task(seat.wait())
        await asyncio.sleep(0)
        conceded = await seat.concede()
        assert (await waiting).game.version == conceded.game.version == 3


async def test_a_seat_plays_on_after_its_wait_is_cancelled(server):
    async with AsyncClient(server.address, language="ja") as client:
        created = await client.create_game("animals", seats=[SeatSetup(), SeatSetup()])
        ann = await client.join(created, created.invites[0], deck="ocean")
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(ann.wait(), 0.05)
        await client.join(created, created.invites[1], deck="ocean")
        game = await anext(ann.turns())
        assert not first(game).label.isascii()
        assert (await ann.play(first(game))).game.version == 4
