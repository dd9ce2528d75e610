"""A server whose game raises, exits, hangs or goes missing."""

import asyncio
import sys
import time
from contextlib import suppress

import pytest
from google.protobuf.any_pb2 import Any
from structlog.testing import capture_logs

from gyoji.api.v1.envelopes_pb2 import Options, Position
from gyoji_domain import games
from gyoji_domain.engine.codec.envelopes import unwrap, wrap
from gyoji_domain.engine.visibility import Visibility
from gyoji_domain.games import GAMES
from gyoji_service.server.chores import time_limit
from tests.service.api import fails, take
from tests.support.outside_games import POSITION

MINUTE = {"bank": {"seconds": 60}}


async def create(api, eights, players=2, **settings):
    if players == 2:
        settings["position"] = wrap(Position(), eights.messages.Position(**POSITION))
    options = wrap(Options(), eights.messages.Options(players=players))
    return await api.CreateGame(other=options.other, **settings)


def hang(*_):
    while True:
        with suppress(Exception):
            time.sleep(0.01)


def fail(*_):
    raise KeyError("a fault")


async def bots_rest(node):
    await asyncio.gather(*node.bot_seats._playing.values())


def hang_stubbornly(*_):
    while True:
        try:
            while True:
                pass
        except:  # noqa: E722
            pass


def hang_and_then_carry_on(*_):
    try:
        hang()
    except BaseException:
        return []


def hang_in_a_generator(*_):
    yield hang()


FAULTS = [fail, lambda *_: sys.exit(3), hang, hang_stubbornly, hang_and_then_carry_on]


@pytest.fixture(autouse=True)
def short_limit(monkeypatch):
    monkeypatch.setattr(time_limit, "SECONDS", 0.5)


async def seated(site, eights):
    api = await site.start()
    created = await create(api, eights)
    return [await api.sit(created, seat) for seat in (0, 1)]


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("method", ["decide", "view"])
async def test_a_fault_in_a_move_or_its_answer_fails_that_call_and_stores_nothing(
    site, eights, monkeypatch, method, fault
):
    ann, _ = await seated(site, eights)
    game = await ann.game()
    move = {"command": game.legal_actions[0].command, "expected_version": game.version}
    with monkeypatch.context() as patch, capture_logs() as logs:
        patch.setattr(eights, method, fault)
        with fails("INTERNAL"):
            await ann.SubmitCommand(**move)
    assert [entry["event"] for entry in logs].count("a game's rules failed") == 1
    assert await ann.game() == game
    assert (await ann.SubmitCommand(**move)).game.version == game.version + 1


@pytest.mark.parametrize("fault", [fail, lambda *_: sys.exit(3), hang])
async def test_every_call_into_the_rules_fails_in_the_same_way(site, eights, monkeypatch, fault):
    ann, _ = await seated(site, eights)
    api, judge, command = (
        ann.api,
        ann.as_(site.judge()),
        (await ann.game()).legal_actions[0].command,
    )
    version = (await ann.move(command)).game.version
    four_seats = wrap(Options(), eights.messages.Options(players=4))
    rewind = {"reason": "Why not?", "rewind": {"before_version": version}}
    calls = {
        "__init__": lambda: api.CreateGame(other=four_seats.other),
        "read_deck": lambda: api.CheckDeck(options=four_seats, deck={"name": "mine"}),
        "catalog": lambda: api.ListCards(kind="eights"),
        "rule_book": lambda: api.GetRuleBook(kind="eights"),
        "check": lambda: ann.CheckCommand(command=command),
        "reshuffle": lambda: judge.CheckRemedy(remedy=rewind),
        "redact": ann.ListEvents,
        "legal": ann.game,
    }
    games._bind.cache_clear()
    for method, call in calls.items():
        with monkeypatch.context() as patch:
            patch.setattr(eights, method, fault)
            with fails("INTERNAL"):
                await call()


@pytest.mark.parametrize(("method", "result"), [("check", False), ("check", ""), ("view", None)])
async def test_a_result_of_the_wrong_type_stores_no_move(site, eights, monkeypatch, method, result):
    ann, _ = await seated(site, eights)
    game = await ann.game()
    move = {"command": game.legal_actions[0].command, "expected_version": game.version}
    with monkeypatch.context() as patch:
        patch.setattr(eights, method, lambda *_: result)
        with fails("INTERNAL"):
            await ann.SubmitCommand(**move)
    assert await ann.game() == game


@pytest.mark.parametrize("method", ["__init__", "starter_decks", "view"])
async def test_a_game_that_hangs_as_the_server_starts_is_left_out(
    site, eights, monkeypatch, caplog, method
):
    others = [kind for kind in GAMES if kind != "eights"]
    monkeypatch.delitem(GAMES._loaded, "eights")
    monkeypatch.setattr(eights, method, hang_stubbornly)
    api = await site.start()
    assert [kind.id for kind in (await api.ListGameKinds()).kinds] == others
    assert "is left out. Its rules ran for too long" in caplog.text


async def test_the_lobby_words_an_outcome_behind_the_boundary(site, eights, monkeypatch):
    api = await site.start()
    created = await create(api, eights, 3, policy={"listed": True})
    for seat in [await api.sit(created, seat) for seat in range(3)][:2]:
        await seat.move({"concede": {}})
    monkeypatch.setattr(eights, "rule_book", lambda *_: sys.exit(3))
    with fails("INTERNAL"):
        await api.ListGames(status="GAME_STATUS_FINISHED")


async def test_a_generator_is_timed_like_any_other_code(site, eights, monkeypatch):
    ann, _ = await seated(site, eights)
    command = (await ann.game()).legal_actions[0].command
    monkeypatch.setattr(eights, "ways_to_pay", hang_in_a_generator)
    with fails("INTERNAL"):
        await ann.CheckCommand(command=command)


@pytest.mark.parametrize("fault", [fail, hang, lambda *_: None, lambda *_: "\ud800"])
async def test_a_fault_in_wording_gives_the_default_words(site, eights, monkeypatch, fault):
    ann, bob = await seated(site, eights)
    game = await ann.game()
    for method in ("describe", "labels"):
        monkeypatch.setattr(eights, method, fault)
    two = game.legal_actions[0].command
    moved = await ann.SubmitCommand(command=two, expected_version=game.version)
    assert [event.text.partition(": ")[2] for event in moved.events] == ["Played (card 2♠, suit ♠)"]
    assert [action.label for action in (await bob.game()).legal_actions] == ["Play (card K♠)"]
    refused = {"version": moved.game.version, "command": two}
    await ann.FileDispute(complaint={"statement": "Again!", "refused": refused})
    [dispute] = (await ann.ListDisputes()).disputes
    assert dispute.refused_move == "Play (card 2♠)"


async def test_a_method_that_was_stopped_is_stopped_sooner_the_next_time(site, eights, monkeypatch):
    ann, _ = await seated(site, eights)
    command = (await ann.game()).legal_actions[0].command
    with monkeypatch.context() as patch:
        patch.setattr(eights, "check", hang)
        for seconds in (0.5, 10**6):
            patch.setattr(time_limit, "SECONDS", seconds)
            with fails("INTERNAL"):
                await ann.CheckCommand(command=command)
    assert (await ann.CheckCommand(command=command)).allowed


async def test_the_built_in_games_are_behind_the_same_boundary(site, monkeypatch):
    player = await (await site.start()).sheep()
    monkeypatch.setattr(GAMES["sheep"], "decide", hang_stubbornly)
    with fails("INTERNAL"):
        await player.move()


async def test_a_move_that_breaks_an_invariant_is_not_stored(site, eights, monkeypatch):
    ann, _ = await seated(site, eights)
    game = await ann.game()
    monkeypatch.setattr(eights, "end_turn", lambda rules, state: state.stock.append("2♠"))
    with fails("INTERNAL"):
        await ann.move()
    assert await ann.game() == game


async def test_a_draw_that_is_hidden_from_its_own_seat_is_hidden_in_its_live_update(
    site, eights, monkeypatch
):
    def to_the_others(event, viewer):
        return eights.messages.Drew(seat=event.seat) if viewer.seat == event.seat else event

    projections = {**eights.visibility.projections, eights.messages.Drew: to_the_others}
    monkeypatch.setattr(eights, "visibility", Visibility(projections))
    api = await site.start()
    created = await create(api, eights, players=3)
    seats = [await api.sit(created, seat) for seat in range(3)]
    for number, viewer in enumerate([*seats, seats[0].as_("")]):
        [*_, deal] = await take(viewer.WatchGame(), 4)
        listed = await viewer.ListEvents(after_version=3)
        assert deal.events == listed.events
        events = (unwrap(event, "eights") for event in deal.events)
        draws = [event for event in events if isinstance(event, eights.messages.Drew)]
        assert [bool(draw.card) for draw in draws] == [seat != number for seat in (0, 1, 2) * 5]


@pytest.mark.parametrize(
    ("omit", "views"), [({"view": True, "text": True}, 0), ({"text": True}, 6), ({"view": True}, 1)]
)
async def test_a_view_is_built_only_for_whoever_takes_it_or_for_a_games_labels(
    site, eights, monkeypatch, omit, views
):
    api = await site.start()
    created = await create(api, eights, players=6, seed="six")
    seats = [await api.sit(created, seat) for seat in range(6)]
    game, view, built = await seats[0].game(), eights.view, []
    monkeypatch.setattr(eights, "view", lambda *given: built.append(1) or view(*given))
    move = {"command": game.legal_actions[0].command, "expected_version": game.version}
    await seats[0].SubmitCommand(omit=omit, **move)
    for seat in seats:
        await take(seat.WatchGame(after_version=game.version, omit=omit), 1)
    assert len(built) == views


async def test_a_bot_whose_move_fails_concedes(site, eights, monkeypatch):
    monkeypatch.setattr(eights, "decide", fail)
    api = await site.start()
    ben = await api.sit(await create(api, eights, seats=[{"bot": "random"}]), 1)
    await bots_rest(api.node)
    outcome = (await ben.game()).outcome
    assert (outcome.reason, outcome.winners) == ("CONCEDED", [1])


async def test_a_bot_that_cannot_even_concede_is_left_alone(site, eights, monkeypatch):
    for method in ("decide", "seat_out"):
        monkeypatch.setattr(eights, method, fail)
    api = await site.start()
    with capture_logs() as logs:
        await create(api, eights, players=3, seats=[{"bot": "random"}] * 3)
        await bots_rest(api.node)
        assert logs.pop()["event"] == "a bot can neither move nor concede"
        logs.clear()
        await site.wait(30)
        await api.node.deadlines.attend()
        await bots_rest(api.node)
    assert not logs


async def test_a_retry_may_encode_its_move_in_another_way(site, eights):
    api = await site.start()
    created = await create(api, eights)
    ann, _ = [await api.sit(created, seat) for seat in (0, 1)]
    game = await ann.game()
    two, four = (action.command.other for action in game.legal_actions[:2])
    roundabout = Any(type_url=two.type_url, value=four.value + two.value)  # The last counts.

    def send(payload):
        move = {"command": {"other": payload}, "expected_version": game.version}
        return ann.SubmitCommand(request_id="once", **move)

    assert await send(roundabout) == await send(two)
    with fails("ALREADY_EXISTS", "REQUEST_ID_REUSED"):
        await send(four)


@pytest.mark.parametrize(("lack", "seconds"), [("package", 30), ("replay", 90)])
async def test_clocks_stand_still_while_a_game_cannot_be_opened(
    any_site, eights, monkeypatch, lack, seconds
):
    site = any_site
    async with site.running() as api:
        created = await create(api, eights, 3, clock=MINUTE, policy={"listed": True})
        ann, *_ = [await api.sit(created, seat) for seat in range(3)]
    with monkeypatch.context() as patch:
        if lack == "package":
            patch.setitem(GAMES._loaded, "eights", None)
        else:
            patch.setattr(eights, "evolve", fail)
        async with site.running() as api:
            await site.wait(seconds)
            await api.node.deadlines.attend()
            await api.node.deadlines.hold_clocks_of_absent_games()
            assert len((await api.ListGames()).games) == (lack == "replay")
    ann = ann.at(api := await site.start())
    await site.wait(10)
    await api.node.deadlines.attend()
    assert (await ann.move()).game.clock.remaining[0].seconds == 50
    assert len((await api.ListGames()).games) == 1
