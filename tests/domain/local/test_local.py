"""Playing in one process."""

import gc
from pathlib import Path
from random import Random
from types import FunctionType, ModuleType

import pytest

from gyoji.api.animals.v1.command_pb2 import EndTurn
from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji.api.v1.envelopes_pb2 import Concede
from gyoji_client import Client
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.chance import Chance
from gyoji_domain.engine.table import State, Table
from gyoji_domain.local import BadInput, LocalGame, Refused, deal, step_through
from tests.domain.audit.games import eventful

RELEASED = Path(__file__).parents[2] / "released/format-1/records"


def played(game, moves=10_000, seed=0):
    dice = Random(seed)
    while game.outcome is None and len(game.moves) < moves:
        game.apply(dice.choice(game.legal()))
    return game


def test_a_seed_gives_the_deal_that_a_server_gives(server):
    game = deal("animals", 7, decks=["ocean", "carnivores"], options={"first_seat": 1})
    with Client(server.address) as client:
        created = client.create_game(game.rules.options, seed="7")
        ann = client.join(created, created.invites[0], deck="ocean")
        client.join(created, created.invites[1], deck="carnivores")
        assert ann.refresh().view.animals == game.view(0)
        assert [action.label for action in ann.game.legal_actions] == [
            game.label(move, 0) for move in game.legal(0)
        ]
        told = [event.animals for event in ann.events() if event.HasField("animals")]
    assert [getattr(event, event.WhichOneof("kind")) for event in told] == list(game.events(0))
    assert game.view(0) != game.view(1) != game.view() != game.view(secrets=True)


@pytest.mark.parametrize("kind", ["sheep", "animals"])
@pytest.mark.parametrize("moves", [0, 5, 10_000])
def test_a_record_verifies_and_steps_through_the_same_game(kind, moves):
    game = played(deal(kind, "record"), moves)
    record = game.record()
    assert verify_record(record).sound
    first, *steps = step_through(record)
    assert (first.action, first.move) == ("join", None)
    assert [(step.seat, step.move) for step in steps] == game.moves
    assert first.game.position() == deal(kind, "record").position()
    last = [first, *steps][-1].game
    assert (last.position(), last.outcome) == (game.position(), game.outcome)
    assert last.events(0) == game.events(0)


def test_a_clone_goes_its_own_way_with_the_same_luck():
    game = played(deal("sheep", 1), 3)
    before, twin = game.position(), game.clone()
    played(twin)
    assert (game.position(), len(game.moves), game.outcome) == (before, 3, None)
    assert played(game).record() == twin.record()


def test_a_wrong_move_changes_nothing():
    game = played(deal("animals", 1), 6)
    before = game.position()
    with pytest.raises(Refused) as refused:
        game.apply(EndTurn(), seat=1 - game.waiting_for[0])
    assert refused.value.refusal.rule in game.rules.rule_book().rules
    for wrong in (None, "end", 3, Concede(), before, deal("sheep", 1).legal()[0]):
        with pytest.raises(BadInput, match="not a move of the game animals"):
            game.apply(wrong)
    for seat in (-1, 2):
        with pytest.raises(BadInput, match="Seats go from 0 to 1"):
            game.view(seat)
    assert (game.position(), len(game.moves)) == (before, 6)
    with pytest.raises(Refused, match="GAME_OVER"):
        played(game).apply(EndTurn())
    assert (game.legal(), game.waiting_for) == ((), ())


def test_changing_a_move_afterwards_does_not_change_the_record():
    game = deal("animals", 1)
    game.apply(answer := Choose(picks=game.legal()[0].picks))
    answer.picks.append("nonsense")
    assert verify_record(game.record()).sound


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"kind": "chess"}, "Name a kind of game"),
        ({"options": {"colour": 1}}, "colour"),
        ({"options": EndTurn()}, "as a dict"),
        ({"decks": ["ocean"]}, "2 decks"),
        ({"decks": ["ocean", "moon"]}, "moon"),
        ({"decks": ["ocean"] * 2, "position": {}}, "takes no decks"),
    ],
)
def test_a_bad_deal_says_what_is_wrong(arguments, error):
    with pytest.raises(BadInput, match=error):
        deal(**{"kind": "animals", "seed": 1, **arguments})


def test_a_record_with_a_rewind_can_be_stepped_through_and_branched():
    recorded = eventful("animals")
    steps = list(step_through(recorded.seal()))
    assert [(s.action, s.seat) for s in steps if s.action == "remedy"] == [("remedy", None)]
    assert steps[-1].game.outcome == recorded.match.state.outcome
    branch = steps[10].game
    with pytest.raises(BadInput, match="position"):
        branch.record()
    assert verify_record(played(deal("animals", 1, position=branch.position())).record()).sound
    assert played(branch).outcome


def test_a_released_record_is_stepped_through_under_its_own_revision():
    *_, last = step_through((RELEASED / "sheep-finished.gyoji").read_bytes())
    assert (last.game.rules.revision, bool(last.game.outcome)) == (1, True)
    with pytest.raises(BadInput):
        next(step_through(b"Not a record."))


@pytest.mark.usefixtures("eights")
def test_a_game_from_another_package_keeps_its_secrets_and_verifies():
    game = deal("eights", 1, options={"players": 4})
    _, shuffled, *drawn, _ = game.turn().events
    assert (shuffled.pile, shuffled.order, len(drawn)) == ("stock", [], 20)
    assert {event.seat for event in drawn if event.card} == {0}
    assert len(game.events(secrets=True)[1].order) == 52
    assert played(game.turn().imagine()).outcome.places
    *_, last = step_through(played(game).record(["A", "B", "C", "D"]))
    assert (last.game.outcome, last.game.events(2)) == (game.outcome, game.events(2))
    assert verify_record(game.record()).sound


def test_nothing_in_a_turn_leads_to_the_real_game():
    game = played(deal("animals", 1), 8)
    turn = game.turn()
    found, unseen = {}, [turn]
    while unseen:
        thing = unseen.pop()
        if id(thing) not in found and not isinstance(thing, type | ModuleType | FunctionType):
            found[id(thing)] = thing
            unseen += gc.get_referents(thing)
    assert not any(isinstance(t, LocalGame | Table | State | Chance) for t in found.values())
    assert not any(thing is game._table.chance.key for thing in found.values())
    assert (turn.view, turn.events) == (game.view(turn.seat), game.events(turn.seat))
    one, other = turn.imagine(), turn.imagine()
    assert one.view(turn.seat) == other.view(turn.seat) == turn.view
    assert game.position() != one.position() != other.position()
    for move in turn.legal:
        move.Clear()
    assert game.turn().legal == list(game.legal()) != turn.legal
