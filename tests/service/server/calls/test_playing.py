"""Creating, joining and moving, over gRPC against a real server."""

import asyncio
import uuid

import pytest

from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING, GAME_STATUS_WAITING
from tests.service.api import CONCEDE, END_TURN, KEEP_HAND, Failure, Seat, fails


async def test_a_client_that_knows_no_rule_finishes_a_game(api):
    player = await api.sheep()
    game = await player.finish()
    book = (await api.GetRuleBook(kind="sheep")).rule_book
    rules = {rule.id for section in book.sections for rule in section.rules}
    events = await player.events()
    assert [event.sequence for event in events] == list(range(1, len(events) + 1))
    assert all(event.rule in rules and event.text for event in events)
    assert game.outcome.rule.startswith("S4.")
    assert not game.legal_actions


async def test_a_game_waits_until_its_last_seat_is_taken(api):
    created = await api.CreateGame(animals={})
    first = await api.sit(created, 1, deck={"name": "ocean"}, player_name="Aoi")
    game = await first.game()
    assert (game.status, game.version, game.viewer_seat) == (GAME_STATUS_WAITING, 2, 1)
    assert [seat.player_name for seat in game.seats] == ["", "Aoi"]
    with fails("FAILED_PRECONDITION", "NOT_STARTED"):
        await first.move(KEEP_HAND)
    await api.sit(created, 0, deck={"name": "ocean"})
    game = await first.game()
    assert (game.status, game.seed_commitment) == (GAME_STATUS_RUNNING, created.seed_commitment)


async def test_an_invite_works_once_and_only_in_its_own_game(api):
    created, other = await api.CreateGame(sheep={}), await api.CreateGame(sheep={})
    for invite in ("", "guess", other.invites[0]):
        with fails("PERMISSION_DENIED", "BAD_INVITE"):
            await api.JoinGame(game_id=created.game_id, invite=invite)
    await api.sit(created, 0)
    with fails("FAILED_PRECONDITION", "SEAT_TAKEN"):
        await api.sit(created, 0)


async def test_only_a_seats_own_token_moves(api):
    created = await api.CreateGame(sheep={})
    player, stranger = await api.sit(created, 0), await api.sheep()
    for token, code in (
        ("", "UNAUTHENTICATED"),
        ("nonsense", "UNAUTHENTICATED"),
        (stranger.token, "UNAUTHENTICATED"),
        (created.invites[0], "UNAUTHENTICATED"),
        (created.organiser_token, "PERMISSION_DENIED"),
    ):
        with fails(code):
            await player.as_(token).SubmitCommand(expected_version=2, command=CONCEDE)
    assert (await player.game()).version == 2


async def test_every_retry_gets_the_first_answer_again(api):
    ids = [str(uuid.uuid4()) for _ in range(2)]
    created = await api.CreateGame(request_id=ids[0], sheep={})
    joining = {"request_id": ids[1], "game_id": created.game_id, "invite": created.invites[0]}
    joined = await api.JoinGame(**joining)
    player = Seat(api, created.game_id, joined.token)
    move = {"expected_version": 2, "command": joined.game.legal_actions[0].command}
    moved = await player.SubmitCommand(request_id="1", **move)
    final = await player.finish()
    assert await api.CreateGame(request_id=ids[0], sheep={}) == created
    assert await api.JoinGame(**joining) == joined
    assert await player.SubmitCommand(request_id="1", **move) == moved
    assert await player.game() == final


async def test_a_request_id_cannot_be_used_for_something_else(api):
    request_id = str(uuid.uuid4())
    player = await api.sheep(request_id=request_id)
    with fails("ALREADY_EXISTS"):
        await api.CreateGame(request_id=request_id, animals={})
    await player.move(request_id="1")
    with fails("ALREADY_EXISTS"):
        await player.move(CONCEDE, request_id="1")


async def test_the_seats_request_ids_do_not_clash(api):
    for player in await api.animals():
        answer = await player.move(KEEP_HAND, request_id="1")
        assert answer.game.viewer_seat == player.seat
    assert answer.game.version == 5


async def test_a_move_from_an_old_or_future_version_is_stale_but_a_concession_never_is(api):
    player = await api.sheep(seed="stale")
    game = (await player.move()).game
    for version in (2, 4):
        with fails("ABORTED", "STALE_VERSION") as caught:
            await player.SubmitCommand(
                expected_version=version, command=game.legal_actions[0].command
            )
        assert caught.value.problem.rule.id == "G1.4"
    game = (await player.SubmitCommand(expected_version=1, command=CONCEDE)).game
    assert (game.status, game.outcome.rule, game.outcome.winners) == (
        GAME_STATUS_FINISHED,
        "S4.6",
        [],
    )


async def test_the_opponents_redraw_does_not_make_mine_stale(api):
    players = await api.animals()
    answers = await asyncio.gather(
        *(player.SubmitCommand(expected_version=3, command=KEEP_HAND) for player in players)
    )
    assert sorted(answer.game.version for answer in answers) == [4, 5]


async def test_the_other_seat_wins_by_a_concession_out_of_turn(api):
    players = await api.animals(position={"animals": {"turn_seat": 0}})
    outcome = (await players[1].move(CONCEDE)).game.outcome
    assert (outcome.winners, outcome.rule, outcome.reason) == ([0], "A8.7", "CONCEDED")
    with fails("FAILED_PRECONDITION", "GAME_OVER"):
        await players[0].move(CONCEDE)


async def test_of_racing_moves_exactly_one_wins(api):
    player = await api.sheep()
    move = {"expected_version": 2, "command": (await player.game()).legal_actions[0].command}
    racers = [player.SubmitCommand(**move) for _ in range(8)]
    results = await asyncio.gather(*racers, return_exceptions=True)
    assert [r.code for r in results if isinstance(r, Failure)] == ["ABORTED"] * 7
    assert (await player.game()).version == 3


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ({}, "INVALID_ARGUMENT"),
        ({"sheep": {}}, "INVALID_ARGUMENT"),
        (END_TURN, "INVALID_ARGUMENT"),
        ({"sheep": {"turn_up": {"rank": 1}}}, "FAILED_PRECONDITION"),
        ({"choose": {"picks": ["1"]}}, "FAILED_PRECONDITION"),
        ({"choose": {"picks": ["1"] * 10_000}}, "RESOURCE_EXHAUSTED"),
    ],
)
async def test_a_bad_command_stores_nothing_and_the_game_goes_on(api, command, code):
    player = await api.sheep()
    before = await player.GetGame()
    with fails(code):
        await player.move(command, request_id="1")
    assert await player.GetGame() == before
    assert (await player.move(request_id="1")).game.version == 3


async def test_a_refusal_cites_its_rule_in_the_callers_language(api):
    player = await api.sheep()
    with fails("FAILED_PRECONDITION") as caught:
        await player.move({"sheep": {"turn_up": {"rank": 1}}}, language="fr, ja;q=0.9, en;q=0.8")
    problem = caught.value.problem
    assert problem.rule.id.startswith("S3.")
    assert problem.rule.text.en
    assert not problem.message.isascii()


async def test_the_same_seed_gives_the_same_events_whatever_the_entropy(api):
    histories = []
    for entropy in ("a", "b"):
        created = await api.CreateGame(sheep={}, seed="puzzle")
        player = await api.sit(created, 0, entropy=entropy)
        assert (await player.finish()).seeded
        histories.append(await player.events(perspective={"all": True}))
    assert histories[0] == histories[1]


async def test_a_game_from_a_position_says_so(api):
    player = await api.sheep(position={"sheep": {"flock": [300, 30], "hand": ["merge"]}})
    game = await player.game()
    assert game.from_position
    assert len(game.legal_actions) == 1


async def test_a_dry_run_answers_for_any_version_and_changes_nothing(api):
    hand = ["gain_three", "merge"]
    player = await api.sheep(position={"sheep": {"hand": hand, "rest": "PILE_REMOVED"}})
    command = {"sheep": {"play_card": {"card_id": "gain_three"}}}
    await player.move(command)
    then, now = [await player.CheckCommand(command=command, at_version=v) for v in (2, 0)]
    assert (then.allowed, now.allowed, now.problem.rule.id) == (True, False, "S2.1")
    assert (await player.game()).version == 3
