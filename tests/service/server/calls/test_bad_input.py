"""A bad call gets the right code and a sentence that says what to do."""

import pytest

from tests.service.api import METHODS, fails, request_for

SHEEP = {"sheep": {}}


@pytest.mark.parametrize(
    ("fields", "hint"),
    [
        ({}, "sheep or animals"),
        ({**SHEEP, "request_id": "short"}, "16 characters"),
        ({**SHEEP, "request_id": "x" * 129}, "128"),
        ({**SHEEP, "seed": "x" * 257}, "seed"),
        ({"sheep": {"cards": ["merge"]}}, "27"),
        ({**SHEEP, "clock": {}}, "clock.bank"),
        ({**SHEEP, "clock": {"bank": {"seconds": -5}}}, "clock.bank"),
        ({**SHEEP, "clock": {"bank": {"seconds": 2**62}}}, "365 days"),
        ({**SHEEP, "clock": {"bank": {"seconds": 5}, "increment": {"nanos": -1}}}, "increment"),
        ({**SHEEP, "expires_after": {"seconds": 10**8}}, "30 days"),
        ({**SHEEP, "seats": [{}, {}]}, "seats"),
        ({**SHEEP, "seats": [{"bot": "clever"}]}, "greedy"),
        ({**SHEEP, "seats": [{"bot": "random", "open": True}]}, "open"),
        ({**SHEEP, "seats": [{"deck": {"name": "ocean"}}]}, "no deck"),
        ({**SHEEP, "seed": "x", "policy": {"listed": True}}, "listed"),
        ({**SHEEP, "packs": ["00"]}, "no card packs"),
        ({**SHEEP, "position": {"animals": {}}}, "position"),
        ({**SHEEP, "position": {"sheep": {"flock": [7]}}}, "7"),
        ({"animals": {}, "packs": ["\0"]}, "PutPack"),
    ],
)
async def test_a_game_that_cannot_be_is_not_created(api, fields, hint):
    with fails("INVALID_ARGUMENT") as caught:
        await api.CreateGame(**fields)
    assert hint in caught.value.problem.message


@pytest.mark.parametrize(
    "fields",
    [
        {"request_id": "short", "deck": {"name": "ocean"}},
        {"player_name": "x" * 65, "deck": {"name": "ocean"}},
        {"player_name": "a\x1b[2J", "deck": {"name": "ocean"}},
        {"entropy": "x" * 257, "deck": {"name": "ocean"}},
        {},
        {"deck": {"name": "oceans"}},
        {"deck": {"text": "59 meat"}},
        {"deck": {"cards": [{"id": "meat", "count": 2**32 - 1}]}},
    ],
)
async def test_a_bad_joining_does_not_spend_the_invite(api, fields):
    created = await api.CreateGame(animals={})
    with fails("INVALID_ARGUMENT"):
        await api.sit(created, 0, **fields)
    assert (await (await api.sit(created, 0, deck={"text": "60 meat"})).game()).version == 2


async def test_an_error_with_very_many_faults_still_reaches_the_caller(api):
    created = await api.CreateGame(animals={})
    deck = {"text": "".join(f"1 存在しないカード{n}番\n" for n in range(60))}
    with fails("INVALID_ARGUMENT") as caught:
        await api.sit(created, 0, deck=deck)
    assert caught.value.problem.faults[0].line == 1
    checked = await api.CheckDeck(options={"animals": {}}, deck=deck)
    assert {fault.line for fault in checked.faults} >= set(range(1, 61))


@pytest.mark.parametrize("game_id", ["nope", "a" * 20, "registry", "\0", "'; --"])
async def test_an_unknown_game_is_not_found(api, game_id):
    with fails("NOT_FOUND"):
        await api.GetGame(game_id=game_id)


async def test_bytes_that_are_no_message_are_an_invalid_argument(api):
    with fails("INVALID_ARGUMENT", "UNDECODABLE"):
        await api.GetGame(b"\xff\xff\xff")


async def test_an_oversized_message_is_refused(api):
    with fails("RESOURCE_EXHAUSTED"):
        await api.GetGame(game_id="x" * 5_000_000)


async def test_an_authorization_that_is_no_bearer_token_is_explained(api):
    player = await api.sheep()
    with fails("UNAUTHENTICATED", "BAD_AUTHORIZATION"):
        await api.unary(
            METHODS["GetGame"], request_for("GetGame", game_id=player.game_id), player.token, "en"
        )
